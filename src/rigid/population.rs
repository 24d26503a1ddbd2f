//! Bodies, joints and contacts as the world sees them: saved, hashed, shifted and drawn.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use xxhash_rust::xxh3::Xxh3Default;

use super::body::State;
use super::broadphase::{Broadphase, world_bounds};
use super::contact::Contact;
use super::{Body, Group, RigidSystem};
use crate::archive::{self, Payload};
use crate::debug::{Detail, Figure, Item, Layers, Pen, Primitive, System};
use crate::error::Result;
use crate::math::Isometry;
use crate::object::{Asset, Population};

/// How long a contact's normal is drawn, in metres.
const NORMAL_LENGTH: f32 = 0.1;

impl Population for RigidSystem {
    fn system(&self) -> System {
        System::Bodies
    }

    fn hash(&self, hasher: &mut Xxh3Default) {
        if self.created == 0 {
            return;
        }
        let counts = (self.bodies.tracked().len(), self.joints.tracked().len());
        archive::write(hasher, &(System::Bodies, self.created, counts, self.contacts.len()));
        self.contacts.iter().for_each(|contact| contact.write(hasher));
        for (_, body) in self.bodies.tracked() {
            archive::write(hasher, &(body.shape.content_hash(), &body.state));
        }
        self.joints.tracked().iter().for_each(|(_, joint)| archive::write(hasher, joint.state()));
    }

    fn save(&self, out: &mut Vec<u8>) {
        self.write_snapshot(out);
    }

    fn prepare_restore(
        &mut self,
        payload: Option<&mut Payload<'_>>,
        assets: &[Arc<dyn Asset>],
    ) -> Result<Box<dyn FnOnce() + '_>> {
        let saved = self.read_snapshot(payload, assets)?;
        Ok(Box::new(move || self.take_snapshot(saved)))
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
