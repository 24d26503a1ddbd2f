//! Bodies, joints and contacts as the world sees them: saved, hashed, shifted and drawn.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

use super::body::State;
use super::broadphase::{Broadphase, world_bounds};
use super::contact::{Contact, PairSet};
use super::{Body, BodyKind, Group, Joint, RigidSystem};
use crate::archive::{self, Payload};
use crate::collision::Shape;
use crate::debug::{Detail, Figure, Item, Layers, Pen, Primitive, System};
use crate::error::{Result, check_index, check_limit, check_range, ensure};
use crate::handle::{Handle, MAX_OBJECTS, Shelf};
use crate::math::{Bounds, Isometry};
use crate::object::{Asset, Label, Population};

/// How long a contact's normal is drawn, in metres.
const NORMAL_LENGTH: f32 = 0.1;

/// Stands in a snapshot for the shape of a fragment, which its owner gives back.
const OWNERS_SHAPE: u32 = u32::MAX;

/// All that a snapshot holds of the system.
#[derive(Default)]
struct Saved {
    created: u64,
    bodies: Vec<(Handle<Body>, Body)>,
    joints: Vec<(Handle<Joint>, Joint)>,
    contacts: Vec<Contact>,
}

impl Population for RigidSystem {
    fn system(&self) -> System {
        System::Bodies
    }

    fn hash(&self, hasher: &mut Xxh3Default) {
        if self.created == 0 {
            return;
        }
        let counts = (self.bodies.tracked().len(), self.joints.tracked().len());
        archive::write(hasher, &(System::Bodies, self.created, counts, &self.contacts));
        for (_, body) in self.bodies.tracked() {
            archive::write(hasher, &(body.shape.content_hash(), &body.state));
        }
        self.joints.tracked().iter().for_each(|(_, joint)| archive::write(hasher, joint.state()));
    }

    fn save(&self, out: &mut Vec<u8>) {
        archive::write(out, &(self.created, self.bodies.tracked().len()));
        // Each shape is stored by the first body that has it.
        let mut shapes = FxHashMap::default();
        for (handle, body) in self.bodies.tracked() {
            if body.fragment.is_some() {
                archive::write(out, &(handle, &body.label, &body.state, OWNERS_SHAPE));
                continue;
            }
            let known = shapes.len();
            let shape = *shapes.entry(body.shape.content_hash()).or_insert(known);
            archive::write(out, &(handle, &body.label, &body.state, shape));
            if shape == known {
                body.shape.write(out);
            }
        }
        archive::write(out, &(self.joints.tracked(), &self.contacts));
        for contact in &self.contacts {
            archive::write(out, &(contact.links.handles, contact.links.user_data));
        }
    }

    fn prepare_restore(
        &mut self,
        payload: Option<&mut Payload<'_>>,
        assets: &[Arc<dyn Asset>],
    ) -> Result<Box<dyn FnOnce() + '_>> {
        let saved = payload.map_or(Ok(Saved::default()), |payload| Saved::read(payload, assets))?;
        let Saved { created, mut bodies, joints, contacts } = saved;
        let (mut broadphase, mut paired) = (Broadphase::default(), PairSet::default());
        bodies.iter_mut().for_each(|(handle, body)| broadphase.restore(*handle, body));
        let mut bodies = Shelf::revive(bodies)?;

        for (_, joint) in &joints {
            joint.validate()?;
            for handle in joint.bodies().into_iter().flatten() {
                let body = bodies.get_mut(handle);
                ensure!(body.is_some(), InvalidArgument, "a joint holds no body");
                body.into_iter().for_each(|body| body.jointed = true);
            }
        }
        for contact in &contacts {
            let [first, second] = contact.links.handles;
            let sound = first != second && paired.insert(contact.keys);
            ensure!(sound, InvalidArgument, "a contact is repeated");
        }
        let joints = Shelf::revive(joints)?;
        Ok(Box::new(move || {
            self.bodies.replace_tracked(bodies);
            self.joints.replace_tracked(joints);
            (self.created, self.contacts) = (created, contacts);
            (self.broadphase, self.paired, self.reshuffled) = (broadphase, paired, true);
        }))
    }

    fn collect_assets(&self, assets: &mut Vec<Arc<dyn Asset>>) {
        // Shapes with a volume are in the snapshot itself.
        let named = self.bodies.iter().filter(|(_, body)| !body.shape.has_volume());
        assets.extend(named.map(|(_, body)| body.shape.clone() as Arc<dyn Asset>));
    }

    fn shift_origin(&mut self, offset: DVec3) {
        self.broadphase = Broadphase::default();
        for (handle, body) in self.bodies.iter_mut() {
            let State { pose, pose_before, target, .. } = &mut body.state;
            [pose, pose_before].into_iter().chain(target).for_each(|pose| pose.position -= offset);
            body.bounds = world_bounds(&body.shape, &body.state.pose);
            self.broadphase.add(handle, body);
        }
        self.joints.iter_mut().for_each(|(_, joint)| joint.shift_origin(offset));
    }

    fn draw(&self, layers: Layers, items: &mut Vec<Item>) {
        let (details, wanted) =
            (layers.details, |owner: &Group| layers.systems & owner.system.bit() != 0);
        // Characters and pieces draw themselves, since not all of those have a body.
        let drawn = |body: &Body| !body.stands_in() && body.fragment.is_none();
        for (handle, body) in self.bodies.iter().filter(|(_, body)| drawn(body)) {
            let own = Group { system: System::Bodies, object: handle.to_bits() };
            if let Some(Group { system, object }) = body.group().or(Some(own)).filter(wanted) {
                body.draw(&mut Pen { items, details, system, object, name: &body.label.name });
            }
        }
        if layers.systems & System::Bodies.bit() != 0 && details & Detail::Constraints.bit() != 0 {
            self.contacts.iter().for_each(|contact| self.draw_contact(contact, items));
        }
        for (handle, joint) in self.joints.iter() {
            let own = Group { system: System::Joints, object: handle.to_bits() };
            if let Some(Group { system, object }) = joint.group.or(Some(own)).filter(wanted) {
                let name = &joint.label().name;
                joint.draw(&self.bodies, &mut Pen { items, details, system, object, name });
            }
        }
    }
}

impl RigidSystem {
    fn draw_contact(&self, contact: &Contact, items: &mut Vec<Item>) {
        let handle = contact.links.handles[0];
        let Some(body) = self.bodies.find(handle).filter(|_| contact.is_solid()) else { return };
        let normals = contact.patches.iter().flat_map(|patch| {
            patch
                .points
                .iter()
                .flat_map(|point| [point.arm, point.arm - patch.normal * NORMAL_LENGTH])
        });
        let (object, name) = (handle.to_bits(), &body.label.name);
        let mut pen = Pen { items, details: u32::MAX, system: System::Bodies, object, name };
        pen.draw(Detail::Constraints, body.centre(), || {
            Figure::list(Primitive::Lines, normals.collect())
        });
    }
}

impl Body {
    fn draw(&self, pen: &mut Pen<'_>) {
        let (origin, rotation) = (self.pose().position, self.pose().rotation);
        let outline = || Figure::outline(self.shape.bounds_at(rotation));
        let bounded = !matches!(self.shape.kind(), crate::collision::Kind::Plane(_));
        if self.settings().sensor {
            // A solid would hide what is inside it.
            if bounded {
                pen.draw(Detail::Surfaces, origin, outline);
            }
        } else if pen.details & Detail::Surfaces.bit() != 0 {
            let frame = Isometry { position: Vec3::ZERO, rotation };
            self.shape.draw(&frame, &mut |figure| pen.draw(Detail::Surfaces, origin, || figure));
        }
        if bounded {
            pen.draw(Detail::Bounds, origin, outline);
        }
    }
}

impl Saved {
    fn read(payload: &mut Payload<'_>, assets: &[Arc<dyn Asset>]) -> Result<Self> {
        let (created, count): (u64, usize) = payload.read()?;
        check_range("the count of bodies", created, 0..=u64::MAX / 2)?;
        check_limit("bodies", count, MAX_OBJECTS)?;
        let (mut shapes, mut bodies) = (Vec::new(), Vec::new());
        let placeholder = Shape::sphere(1.0, Default::default())?;
        for _ in 0..count {
            let (handle, label, state, shape): (Handle<Body>, Label, State, u32) =
                payload.read()?;
            if shape as usize == shapes.len() {
                shapes.push(Shape::read(payload, assets)?);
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
        let (joints, mut contacts): (_, Vec<Contact>) = payload.read()?;
        for contact in &mut contacts {
            (contact.links.handles, contact.links.user_data) = payload.read()?;
        }
        Ok(Self { created, bodies, joints, contacts })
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
