//! Changing a ragdoll between steps.

use std::ops::Deref;

use glam::{DVec3, Vec3};

use super::asset::lineage;
use super::fade::Fade;
use super::settings::check_seconds;
use super::{Animation, Blow, Mode, Part, Ragdoll};
use crate::error::{Result, check_index, check_positive, check_range, ensure, error};
use crate::math::{Pose, rotation_vector};
use crate::rigid::{BodySettings, MemberSet, RigidSystem, Velocity};

/// A ragdoll that can be changed.
#[derive(Debug)]
pub struct RagdollMut<'a> {
    pub(super) ragdoll: &'a mut Ragdoll,
    pub(super) rigid: &'a mut RigidSystem,
}

impl Deref for RagdollMut<'_> {
    type Target = Ragdoll;

    fn deref(&self) -> &Ragdoll {
        self.ragdoll
    }
}

impl RagdollMut<'_> {
    /// Changes what moves a part. It keeps its pose and its velocity.
    ///
    /// Its strength fades over `seconds`, from 1 if it was kinematic. A part that becomes kinematic
    /// takes that long to blend into the animation, which is how a ragdoll gets up, and with no time
    /// jumps there. What is severed stays limp.
    pub fn set_mode(&mut self, part: Part, mode: Mode, seconds: f32) -> Result<()> {
        mode.validate().and(check_seconds("seconds", seconds))?;
        let chosen = self.choose(part)?;
        for (limb, state) in self.ragdoll.limbs.iter_mut().enumerate() {
            // A host may well ask for the same every frame.
            if chosen.has(limb) && std::mem::replace(&mut state.mode, mode) != mode {
                let at_once = mode == Mode::Kinematic;
                state.strength.head_for(mode.strength(), if at_once { 0.0 } else { seconds });
            }
        }
        self.ragdoll.switch(self.rigid, seconds)
    }

    /// Fades a part's physics weight over `seconds`: 0 shows the animation, and 1, as at first, the
    /// simulation. It changes only what is read.
    pub fn set_weight(&mut self, part: Part, weight: f32, seconds: f32) -> Result<()> {
        check_range("weight", weight, 0.0..=1.0).and(check_seconds("seconds", seconds))?;
        let chosen = self.choose(part)?;
        for (limb, state) in self.ragdoll.limbs.iter_mut().enumerate() {
            if chosen.has(limb) && (state.weight.goal != weight || seconds == 0.0) {
                state.weight.head_for(weight, seconds);
            }
        }
        Ok(())
    }

    /// Changes how the bodies of a part behave: their layers, damping and so on.
    pub fn set_body_settings(&mut self, part: Part, settings: &BodySettings) -> Result<()> {
        let chosen = settings.validate().and(self.choose(part))?;
        let mut bodies = self.ragdoll.bodies().enumerate().filter(|(limb, _)| chosen.has(*limb));
        bodies.try_for_each(|(_, body)| self.rigid.body_mut(body)?.set_settings(settings))
    }

    /// Pushes a body, and weakens the joints around it for a while. Kinematic limbs flinch too: they
    /// are powered until they have recovered. A kinematic root does not move.
    pub fn hit(&mut self, blow: &Blow) -> Result<()> {
        blow.validate()?;
        let struck = self.carrier(blow.bone).map_err(|error| error.inside("blow"))?;
        let handle = self.limbs[struck].body;
        let body = self.rigid.bodies.get(handle)?;
        let load = body.load_at(blow.impulse, blow.point.unwrap_or(body.centre()))?;
        crate::rigid::check_load(&load, ["blow.impulse", "blow's angular impulse"])?;

        let Ragdoll { asset, limbs, .. } = &mut *self.ragdoll;
        for (limb, state) in
            limbs.iter_mut().enumerate().filter(|(limb, _)| *limb != asset.order[0])
        {
            let above = lineage(&asset.limbs, struck).position(|other| other == limb);
            let below = || lineage(&asset.limbs, limb).skip(1).position(|other| other == struck);
            let Some(joints) = above.or_else(below) else { continue };
            let weakness = blow.weakness * (1.0 - joints as f32 / (blow.spread as f32 + 1.0));
            if weakness > state.weakness.value && blow.recovery > 0.0 {
                state.weakness = Fade::between(weakness, 0.0, blow.recovery);
            }
        }
        self.ragdoll.switch(self.rigid, 0.0)?;
        self.rigid.body_mut(handle)?.add_impulse(load)
    }

    /// Cuts the joint of the body that carries a bone. All that hangs from it goes limp.
    pub fn sever(&mut self, bone: u32) -> Result<()> {
        let limb = self.carrier(bone)?;
        let jointed = self.asset.limbs[limb].link.is_some();
        ensure!(jointed, InvalidArgument, "bone {bone} is carried by the root, which has no joint");
        self.ragdoll.drop_joint(self.rigid, limb)?;
        self.ragdoll.limbs[limb].severed = true;
        self.ragdoll.switch(self.rigid, 0.0)
    }

    /// Sets the velocity of all of it as one rigid body, about its centre of mass.
    pub fn set_velocity(&mut self, velocity: Velocity) -> Result<()> {
        velocity.validate()?;
        let (mut moment, mut mass) = (DVec3::ZERO, 0.0);
        for body in self.ragdoll.bodies() {
            let body = self.rigid.bodies.get(body)?;
            moment += body.centre() * f64::from(body.mass().mass);
            mass += f64::from(body.mass().mass);
        }
        self.ragdoll.bodies().try_for_each(|body| {
            let mut body = self.rigid.body_mut(body)?;
            let arm: Vec3 = (body.centre() - moment / mass).as_vec3();
            let linear = velocity.linear + velocity.angular.cross(arm);
            body.set_velocity(Velocity { linear, ..velocity }.limited())
        })
    }

    /// Gives each body the velocity that the animation has, if it was `earlier` `seconds` ago: for
    /// a ragdoll that is only spawned as its character falls.
    pub fn set_velocity_from(&mut self, earlier: &Animation<'_>, seconds: f32) -> Result<()> {
        check_positive("seconds", seconds, 10.0)?;
        let mut then = Ragdoll::new(self.label.clone(), &self.asset, self.scale(), Mode::Dynamic)?;
        then.animate(&self.animation())?;
        then.animate(earlier)?;
        for limb in 0..self.limbs.len() {
            let centre = self.asset.limbs[limb].centre() * self.scale();
            let (from, to) = (then.animated(limb), self.animated(limb));
            let velocity = Velocity {
                linear: (to.transform(centre) - from.transform(centre)).as_vec3() / seconds,
                angular: rotation_vector(to.rotation * from.rotation.conjugate()) / seconds,
            };
            if velocity.linear.is_finite() && velocity.angular.is_finite() {
                self.rigid
                    .body_mut(self.ragdoll.limbs[limb].body)?
                    .set_velocity(velocity.limited())?;
            }
        }
        Ok(())
    }

    /// Moves the animation's root at once. The bodies go along, with their poses and their motion.
    pub fn teleport(&mut self, root: Pose) -> Result<()> {
        let (root, old) = (root.checked("root")?, self.state.root);
        let carry = |pose: Pose| (root * pose.seen_from(&old)).checked("a teleported body");
        for body in self.ragdoll.bodies() {
            carry(self.rigid.bodies.get(body)?.pose())?;
        }
        let (turn, before) = (root.rotation * old.rotation.conjugate(), self.state.root_before);
        for limb in 0..self.limbs.len() {
            if self.ragdoll.holds_a_pose(limb) {
                self.ragdoll.limbs[limb].held = carry(self.limbs[limb].held).unwrap_or(root);
            }
            let mut body = self.rigid.body_mut(self.ragdoll.limbs[limb].body)?;
            let Velocity { linear, angular } = body.velocity();
            body.teleport(carry(body.pose())?)?;
            body.set_velocity(
                Velocity { linear: turn * linear, angular: turn * angular }.limited(),
            )?;
        }
        let state = &mut self.ragdoll.state;
        (state.root, state.root_before) = (root, carry(before).unwrap_or(root));
        Ok(())
    }

    /// Starts it again in the animation's pose at a root, still and whole. Modes and weights stay.
    pub fn reset(&mut self, root: Pose) -> Result<()> {
        let root = root.checked("root")?;
        let pose_of = |ragdoll: &Ragdoll, limb: usize| {
            let frame = ragdoll.limbs[limb].animated * ragdoll.body_frame(limb);
            (root * frame.into()).checked("the animation of a body")
        };
        (0..self.limbs.len()).try_for_each(|limb| pose_of(self.ragdoll, limb).map(drop))?;

        (self.ragdoll.state.root, self.ragdoll.state.still_time) = (root, 0.0);
        self.ragdoll.catch_up();
        for limb in 0..self.limbs.len() {
            self.ragdoll.drop_joint(self.rigid, limb)?;
            let pose = pose_of(self.ragdoll, limb)?;
            let state = &mut self.ragdoll.limbs[limb];
            (state.severed, state.tone) = (false, Fade::steady(1.0));
            (state.weakness, state.hold) = (Fade::steady(0.0), Fade::steady(0.0));
            let mut body = self.rigid.body_mut(state.body)?;
            body.teleport(pose).and(body.set_velocity(Velocity::ZERO))?;
        }
        self.ragdoll.switch(self.rigid, 0.0)
    }

    /// Wakes it, if it sleeps.
    pub fn wake(&mut self) -> Result<()> {
        self.ragdoll.bodies().try_for_each(|body| self.rigid.body_mut(body).map(|mut b| b.wake()))
    }
}

impl Ragdoll {
    /// The limb that carries a bone.
    pub(super) fn carrier(&self, bone: u32) -> Result<usize> {
        check_index("bone", bone, self.local.len())?;
        let limb = self.asset.bones.roles[bone as usize].limb();
        limb.ok_or_else(|| error!(InvalidArgument, "bone {bone} is carried by no body"))
    }

    /// Whether what a limb holds is a pose in the world, and not a strain.
    pub(super) fn holds_a_pose(&self, limb: usize) -> bool {
        self.limbs[limb].kinematic
            && self.link(limb).is_none_or(|link| !self.limbs[link.parent].kinematic)
    }

    fn choose(&self, part: Part) -> Result<MemberSet> {
        let mut chosen = MemberSet::default();
        match part {
            Part::Whole => chosen = MemberSet::ALL,
            Part::Body(bone) => chosen.set(self.carrier(bone)?, true),
            Part::Below(top) => {
                check_index("bone", top, self.local.len())?;
                let data = self.asset.data();
                for &limb in &self.asset.order {
                    let (bone, parent) = (data.bodies[limb].bone, self.asset.limbs[limb].parent());
                    let below = bone == top || data.skeleton.ancestors(bone).any(|up| up == top);
                    chosen.set(limb, below || parent.is_some_and(|parent| chosen.has(parent)));
                }
                let any = chosen != MemberSet::default();
                ensure!(any, InvalidArgument, "bone {top} has no body at or below it");
            }
        }
        Ok(chosen)
    }
}
