//! What characters and soft bodies do to the bodies that they lean on.

use glam::{DVec3, Vec3};

use super::{Body, BodyKind, RigidSystem, Velocity};
use crate::handle::Handle;
use crate::math::Pose;

impl RigidSystem {
    /// Lists the bodies that something with no mass holds up: each one's key, and the way of that push.
    pub fn find_supports(&self, supports: &mut Vec<(u64, Vec3)>) {
        supports.clear();
        for contact in self.contacts.iter().filter(|contact| contact.is_solid()) {
            let bearer = self.bodies.find(contact.links.handles[1]);
            if bearer.is_some_and(|bearer| !bearer.kind().has_mass()) {
                let borne =
                    contact.patches.iter().filter(|it| it.points.iter().any(|it| it.force > 0.0));
                supports.extend(borne.map(|patch| (contact.keys[0], -patch.normal)));
            }
        }
    }

    /// Moves a body back along the way that it has just come.
    pub fn draw_back(&mut self, body: Handle<Body>, back: Vec3) {
        let Ok(mut body) = self.body_mut(body) else { return };
        let (before, Pose { position, rotation }) = (body.pose_before(), body.pose());
        _ = body.teleport(Pose { position: position + back.as_dvec3(), rotation });
        body.body.state.pose_before = before;
    }

    /// Exerts a force at a point throughout a step of `dt` seconds. Unless it `wakes` the body, it
    /// is a steady load, under which that can fall asleep.
    pub fn press(&mut self, body: Handle<Body>, force: Vec3, point: DVec3, dt: f32, wakes: bool) {
        let Ok(mut body) = self.body_mut(body) else { return };
        let Ok(Velocity { linear, angular }) = body.load_at(force, point) else { return };
        match body.kind() {
            BodyKind::Mirrored => {
                _ = body.add_impulse(Velocity { linear: linear * dt, angular: angular * dt });
            }
            BodyKind::Dynamic if wakes => _ = body.add_force(Velocity { linear, angular }),
            BodyKind::Dynamic if !body.is_asleep() => {
                body.body.state.force.linear += linear;
                body.body.state.force.angular += angular;
            }
            _ => {}
        }
    }
}

impl Body {
    /// The impulse at a point, along a unit direction, that changes that point's speed by 1 m/s.
    pub(crate) fn mass_along(&self, direction: Vec3, point: DVec3) -> f32 {
        if !self.kind().has_mass() {
            return 0.0;
        }
        let lever = (point - self.centre()).as_vec3().cross(direction);
        let lever = self.pose().rotation.conjugate() * lever;
        1.0 / (self.mass.inverse + lever.dot(self.mass.inverse_inertia * lever))
    }
}
