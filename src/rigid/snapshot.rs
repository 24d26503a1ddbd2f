//! Bodies, joints and contacts in a snapshot.
//!
//! A rollback goes back a few steps, to a state much like the present one. So a restore keeps the
//! shapes, the broad phase and the memory that the world has, and changes only what differs.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable, bytes_of};
use glam::Vec3;
use rustc_hash::FxHashMap;

use super::body::State;
use super::contact::{Contact, Links, Parting, Patch, PatchPoint, Patches};
use super::{Body, BodyKind, Joint, RigidSystem};
use crate::archive::{self, Payload, Sink};
use crate::collision::Shape;
use crate::error::{Result, check_index, check_limit, check_range, ensure};
use crate::handle::{Handle, MAX_OBJECTS, Shelf};
use crate::math::Bounds;
use crate::object::{Asset, Label};

/// Stands for the shape of a fragment, which its owner gives back.
const OWNERS_SHAPE: u32 = u32::MAX;
const PARTINGS: [Option<Parting>; 3] = [None, Some(Parting::End), Some(Parting::Exit)];

/// A snapshot that has been checked.
pub(super) struct Saved {
    created: u64,
    bodies: Shelf<Body, Body>,
    joints: Shelf<Joint, Joint>,
    contacts: Vec<Contact>,
}

// Contacts outnumber all else, so they are stored as they lie in memory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ContactHead {
    keys: [u64; 2],
    slack: f32,
    patch_count: u16,
    parting: u8,
    sensing: u8,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PatchHead {
    normal: Vec3,
    friction: Vec3,
    parts: [u32; 2],
    numbers: [f32; 5],
    point_count: u32,
}

impl Contact {
    /// Writes all but its links.
    pub fn write(&self, sink: &mut impl Sink) {
        let Self { keys, ref cache, ref patches, parting, sensing, slack, links: _ } = *self;
        let parting = PARTINGS.iter().position(|&it| it == parting).unwrap_or(0) as u8;
        let (patch_count, sensing) = (patches.len() as u16, sensing.into());
        sink.write_raw(bytes_of(&ContactHead { keys, slack, patch_count, parting, sensing }));
        archive::write(sink, cache);
        for patch in patches {
            let Patch {
                normal,
                ref points,
                parts,
                grip,
                restitution,
                friction,
                twist,
                impulse,
                speed,
            } = *patch;
            let (numbers, point_count) =
                ([grip, restitution, twist, impulse, speed], points.len() as u32);
            sink.write_raw(bytes_of(&PatchHead { normal, friction, parts, numbers, point_count }));
            sink.write_raw(bytemuck::cast_slice(points));
        }
    }

    /// Reads that, and then the handles and user data of its bodies.
    fn read(payload: &mut Payload<'_>) -> Result<Self> {
        let ContactHead { keys, slack, patch_count, parting, sensing } = payload.read_pod()?;
        let (cache, mut patches) = (payload.read()?, Patches::new());
        for _ in 0..patch_count {
            let PatchHead { normal, friction, parts, numbers, point_count } = payload.read_pod()?;
            let [grip, restitution, twist, impulse, speed] = numbers;
            let mut points = arrayvec::ArrayVec::from([PatchPoint::zeroed(); 4]);
            ensure!(
                (1..=4).contains(&point_count),
                InvalidArgument,
                "a patch has {point_count} points"
            );
            points.truncate(point_count as usize);
            payload.read_raw(&mut points)?;
            patches.push(Patch {
                normal,
                points,
                parts,
                grip,
                restitution,
                friction,
                twist,
                impulse,
                speed,
            });
        }
        let [[first, second], user_data]: [[u64; 2]; 2] = payload.read_pod()?;
        let sound = first != second && usize::from(parting) < PARTINGS.len();
        ensure!(sound, InvalidArgument, "a contact cannot have been saved");
        let handles = [Handle::from_bits(first), Handle::from_bits(second)];
        let (parting, links) =
            (PARTINGS[usize::from(parting)], Links { handles, user_data, ..Links::default() });
        Ok(Self { keys, cache, patches, parting, sensing: sensing != 0, slack, links })
    }
}

impl RigidSystem {
    pub(super) fn write_snapshot(&self, out: &mut Vec<u8>) {
        archive::write(out, &(self.created, self.bodies.tracked().len()));
        // Each shape is stored by the first body that has it.
        let mut shapes = FxHashMap::default();
        for (handle, body) in self.bodies.tracked() {
            if body.fragment.is_some() {
                archive::write(out, &(handle, &body.label, &body.state, OWNERS_SHAPE));
                continue;
            }
            let (known, hash) = (shapes.len(), body.shape.content_hash());
            let shape = *shapes.entry(hash).or_insert(known);
            archive::write(out, &(handle, &body.label, &body.state, shape));
            if shape == known {
                out.write_raw(bytes_of(&hash));
                archive::write_section(out, |out| body.shape.write(out));
            }
        }
        archive::write(out, &(self.joints.tracked(), self.contacts.len()));
        for contact in &self.contacts {
            let Links { handles: [first, second], user_data, .. } = contact.links;
            contact.write(out);
            out.write_raw(bytes_of(&[[first.to_bits(), second.to_bits()], user_data]));
        }
    }

    /// With no payload, it gives an empty system.
    pub(super) fn read_snapshot(
        &mut self,
        payload: Option<&mut Payload<'_>>,
        assets: &[Arc<dyn Asset>],
    ) -> Result<Saved> {
        let (mut bodies, mut joints) = (Vec::new(), Vec::<(Handle<Joint>, Joint)>::new());
        let (mut created, mut contacts) = (0, std::mem::take(&mut self.spare_contacts));
        if let Some(payload) = payload {
            created = payload.read()?;
            check_range("the count of bodies", created, 0..=u64::MAX / 2)?;
            bodies = self.read_bodies(payload, assets)?;
            joints = payload.read()?;
            for _ in 0..payload.read::<usize>()? {
                contacts.push(Contact::read(payload)?);
            }
        }

        let mut bodies = Shelf::revive(bodies)?;
        for (_, joint) in &joints {
            joint.validate()?;
            for handle in joint.bodies().into_iter().flatten() {
                let body = bodies.get_mut(handle);
                ensure!(body.is_some(), InvalidArgument, "a joint holds no body");
                body.into_iter().for_each(|body| body.jointed = true);
            }
        }
        Ok(Saved { created, bodies, joints: Shelf::revive(joints)?, contacts })
    }

    fn read_bodies(
        &self,
        payload: &mut Payload<'_>,
        assets: &[Arc<dyn Asset>],
    ) -> Result<Vec<(Handle<Body>, Body)>> {
        let count: usize = payload.read()?;
        check_limit("bodies", count, MAX_OBJECTS)?;
        let mut bodies = Vec::with_capacity(count.min(2 * self.bodies.tracked().len()));
        let (mut shapes, placeholder) = (Vec::new(), Shape::sphere(1.0, Default::default())?);
        for _ in 0..count {
            let (handle, label, state, shape): (Handle<Body>, Label, State, u32) =
                payload.read()?;
            if shape as usize == shapes.len() {
                let (hash, mut section): (u64, _) = (payload.read_pod()?, payload.read_section()?);
                shapes.push(match self.bodies.find(handle) {
                    Some(body) if body.shape.content_hash() == hash => body.shape.clone(),
                    _ => Shape::read(&mut section, assets)?,
                });
            }
            let shape = match shape {
                OWNERS_SHAPE => &placeholder,
                _ => {
                    check_index("a shape", shape, shapes.len()).map(|()| &shapes[shape as usize])?
                }
            };
            state.validate()?;
            bodies.push((handle, Body::new(label, shape.clone(), state)?));
        }
        Ok(bodies)
    }

    pub(super) fn take_snapshot(&mut self, Saved { created, mut bodies, joints, contacts }: Saved) {
        for (handle, old) in self.bodies.iter_mut() {
            self.broadphase.hand_over(old, bodies.get_mut(handle));
        }
        self.bodies.replace_tracked(bodies);
        for (handle, body) in self.bodies.iter_mut().filter(|(_, body)| body.proxy.is_none()) {
            self.broadphase.restore(handle, body);
        }
        self.joints.replace_tracked(joints);

        let mut old = std::mem::replace(&mut self.contacts, contacts);
        let stays = |index: usize, contact: &Contact, others: &[Contact]| {
            others.get(index).is_some_and(|other| other.keys == contact.keys)
        };
        for (index, contact) in old.iter_mut().enumerate() {
            self.spares.take_back(std::mem::take(&mut contact.patches));
            if !stays(index, contact, &self.contacts) {
                self.paired.remove(contact.keys);
            }
        }
        for (index, contact) in self.contacts.iter().enumerate() {
            if !stays(index, contact, &old) {
                self.paired.insert(contact.keys);
            }
        }
        old.clear();
        (self.created, self.spare_contacts, self.reshuffled) = (created, old, true);
    }
}

impl State {
    fn validate(&self) -> Result<()> {
        for pose in [self.pose, self.pose_before].into_iter().chain(self.target) {
            pose.checked("body.pose")?;
        }
        let pushed = self.force.linear.is_finite() && self.force.angular.is_finite();
        let [min, max] = self.roomy_bounds;
        let boxed =
            min.is_finite() && max.is_finite() && Bounds { min, max }.size().min_element() >= 0.0;
        let sleeps_soundly = !self.asleep || self.kind == BodyKind::Dynamic && self.island != 0;
        ensure!(
            pushed && boxed && sleeps_soundly,
            InvalidArgument,
            "a body's state cannot have been saved"
        );
        Ok(())
    }
}
