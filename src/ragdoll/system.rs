//! All the ragdolls of a world.

use std::sync::Arc;

use glam::Vec3;

use super::{Ragdoll, RagdollAsset, RagdollDesc, RagdollMut, RagdollRef};
use crate::collision::Shape;
use crate::debug::System;
use crate::error::{Result, check_name, ensure};
use crate::events::EventQueue;
use crate::handle::Handle;
use crate::object::Objects;
use crate::rigid::{Body, BodyDesc, BodyKind, Group, Membership, RigidSystem};

/// A ragdoll is still while no body is faster than this, in m/s and rad/s.
const REST_SPEEDS: (f32, f32) = (0.05, 0.5);
/// It is at rest once it has been still for this many seconds.
const REST_TIME: f32 = 0.25;

/// Something that happened to a ragdoll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RagdollEvent {
    /// What.
    pub kind: RagdollEventKind,
    /// The world's tick after the step.
    pub tick: u64,
    /// To which.
    pub ragdoll: Handle<Ragdoll>,
    /// The ragdoll's.
    pub user_data: u64,
}

/// What can happen to a ragdoll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RagdollEventKind {
    /// It came to rest.
    Rested,
    /// The last of its limbs that were blending into the animation has arrived.
    Rejoined,
}

#[derive(Debug)]
pub(crate) struct RagdollSystem {
    pub ragdolls: Objects<Ragdoll>,
    pub events: EventQueue<RagdollEvent>,
}

impl RagdollSystem {
    pub fn new(event_capacity: u32) -> Self {
        Self { ragdolls: Objects::empty(), events: EventQueue::new(event_capacity) }
    }

    pub fn create(
        &mut self,
        rigid: &mut RigidSystem,
        asset: &Arc<RagdollAsset>,
        desc: &RagdollDesc<'_>,
    ) -> Result<Handle<Ragdoll>> {
        ensure!(
            !desc.label.cosmetic,
            Unsupported,
            "a ragdoll cannot be cosmetic: keep it in a second world, which can share the level's shapes"
        );
        let mut ragdoll = Ragdoll::new(desc.label.clone(), asset, desc.scale, desc.mode)?;
        (check_name("name", &desc.label.name).and(desc.velocity.validate()))
            .and_then(|()| ragdoll.animate(&desc.animation))
            .map_err(|error| error.inside("ragdoll"))?;
        ragdoll.catch_up();

        let describe = |(index, limb): (usize, &super::limb::Limb)| {
            let kinematic = ragdoll.limbs[index].kinematic;
            let body = BodyDesc {
                label: desc.label.clone(),
                kind: if kinematic { BodyKind::Kinematic } else { BodyKind::Dynamic },
                pose: ragdoll.animated(index) * ragdoll.body_frame(index).into(),
                mass: limb.mass_desc(desc.scale),
                settings: desc.settings,
                ..BodyDesc::default()
            };
            Ok((Shape::scaled(&limb.shape, Vec3::splat(desc.scale))?, body))
        };
        let parts: Vec<_> = asset.limbs.iter().enumerate().map(describe).collect::<Result<_>>()?;
        // There is a body for each ragdoll, so if these fit in their table, it fits in its own.
        for (state, body) in ragdoll.limbs.iter_mut().zip(rigid.create_bodies(&parts)?) {
            state.body = body;
        }
        let handle = self.ragdolls.add(ragdoll)?;
        let mut ragdoll = self.get_mut(rigid, handle)?;
        ragdoll.ragdoll.enrol(ragdoll.rigid, handle);
        ragdoll.ragdoll.switch(ragdoll.rigid, 0.0)?;
        ragdoll.set_velocity(desc.velocity).map(|()| handle)
    }

    pub fn destroy(&mut self, rigid: &mut RigidSystem, handle: Handle<Ragdoll>) -> Result<()> {
        let mut ragdoll = self.ragdolls.remove(handle)?.into_inner();
        (0..ragdoll.limbs.len()).try_for_each(|limb| ragdoll.drop_joint(rigid, limb))?;
        ragdoll
            .bodies()
            .try_for_each(|body| rigid.enrol_body(body, None).and(rigid.destroy_body(body)))
    }

    pub fn get<'a>(
        &'a self,
        rigid: &'a RigidSystem,
        gravity: Vec3,
        handle: Handle<Ragdoll>,
    ) -> Result<RagdollRef<'a>> {
        Ok(RagdollRef { ragdoll: self.ragdolls.get(handle)?.read_recursive(), rigid, gravity })
    }

    pub fn get_mut<'a>(
        &'a mut self,
        rigid: &'a mut RigidSystem,
        handle: Handle<Ragdoll>,
    ) -> Result<RagdollMut<'a>> {
        Ok(RagdollMut { ragdoll: self.ragdolls.get_mut(handle)?.get_mut(), rigid })
    }

    /// The ragdoll that a body is part of, and the index of its bone.
    pub fn bone_of(&self, body: &Body) -> Option<(Handle<Ragdoll>, u32)> {
        let member = body.membership().filter(|member| member.group.system == System::Ragdolls)?;
        let handle = Handle::from_bits(member.group.object);
        let ragdoll = self.ragdolls.find(handle)?.read_recursive();
        Some((handle, ragdoll.asset.data().bodies[usize::from(member.index)].bone))
    }

    /// Marks the bodies and joints of a restored world as their ragdolls'.
    pub fn enrol(&mut self, rigid: &mut RigidSystem) {
        self.ragdolls.iter_mut().for_each(|(handle, it)| it.get_mut().enrol(rigid, handle));
    }

    /// Readies the bodies and joints for a step of `dt` seconds.
    pub fn drive(&mut self, rigid: &mut RigidSystem, dt: f32, tick: u64) {
        for (handle, ragdoll) in self.ragdolls.iter_mut() {
            let ragdoll = ragdoll.get_mut();
            let was_blending = ragdoll.is_blending();
            // This fails only for an animation that leaves the world's range, which is not followed.
            _ = ragdoll.drive(rigid, group(handle), dt);
            if was_blending && !ragdoll.is_blending() {
                self.events.push(ragdoll.event(RagdollEventKind::Rejoined, handle, tick));
            }
        }
    }

    /// Looks at what a step did.
    pub fn publish(&mut self, rigid: &RigidSystem, dt: f32, tick: u64) {
        for (handle, ragdoll) in self.ragdolls.iter_mut() {
            let ragdoll = ragdoll.get_mut();
            let was_at_rest = ragdoll.is_at_rest();
            let time = (ragdoll.state.still_time + dt).min(REST_TIME);
            ragdoll.state.still_time = if ragdoll.is_still(rigid) { time } else { 0.0 };
            if ragdoll.is_at_rest() && !was_at_rest {
                self.events.push(ragdoll.event(RagdollEventKind::Rested, handle, tick));
            }
        }
    }
}

fn group(handle: Handle<Ragdoll>) -> Group {
    Group { system: System::Ragdolls, object: handle.to_bits() }
}

impl Ragdoll {
    pub(super) fn is_at_rest(&self) -> bool {
        self.state.still_time >= REST_TIME
    }

    fn is_still(&self, rigid: &RigidSystem) -> bool {
        let slow = |body: &Body| {
            let velocity = body.velocity();
            velocity.linear.length() < REST_SPEEDS.0 && velocity.angular.length() < REST_SPEEDS.1
        };
        let mut attached = self.limbs.iter().filter(|limb| !limb.detached);
        !self.limbs[self.asset.order[0]].kinematic
            && attached.all(|limb| rigid.bodies.find(limb.body).is_some_and(slow))
    }

    fn is_blending(&self) -> bool {
        self.limbs.iter().any(|limb| limb.kinematic && limb.hold.left > 0.0)
    }

    fn event(&self, kind: RagdollEventKind, ragdoll: Handle<Self>, tick: u64) -> RagdollEvent {
        RagdollEvent { kind, tick, ragdoll, user_data: self.label.user_data }
    }

    /// Only a forged snapshot lacks a body or a joint, and each call that needs it then fails.
    fn enrol(&self, rigid: &mut RigidSystem, handle: Handle<Self>) {
        let group = group(handle);
        for (index, (state, limb)) in (0..=u8::MAX).zip(self.limbs.iter().zip(&self.asset.limbs)) {
            _ = rigid
                .enrol_body(state.body, Some(Membership { group, index, ignored: limb.ignored }));
            _ = state.joint.map(|joint| rigid.enrol_joint(joint, Some(group)));
        }
    }
}
