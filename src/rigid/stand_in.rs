//! Kinematic bodies that stand for characters, and the forces that characters exert.

use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::broadphase::world_bounds;
use super::{Body, BodyKind, BodySettings, Group, Membership, RigidSystem, Velocity};
use crate::collision::Shape;
use crate::debug::System;
use crate::error::Result;
use crate::handle::Handle;
use crate::math::Pose;

/// How many more moves like its last a stand-in's box has room for.
const MOVES_AHEAD: f32 = 16.0;

impl RigidSystem {
    /// Makes a body stand for the character whose handle has these bits.
    pub fn enrol_stand_in(&mut self, body: Handle<Body>, object: u64) {
        let group = Group { system: System::Characters, object };
        _ = self
            .enrol_body(body, Some(Membership { group, index: 0, ignored: Default::default() }));
    }

    pub fn refit_stand_in(
        &mut self,
        body: Handle<Body>,
        shape: &Arc<Shape>,
        settings: BodySettings,
    ) -> Result<()> {
        let mut body = self.body_mut(body)?;
        if !Arc::ptr_eq(body.shape(), shape) || *body.settings() != settings {
            body.body.state.settings = settings;
            body.rebuild(BodyKind::Kinematic, shape.clone(), &Default::default())?;
        }
        Ok(())
    }

    /// Like a teleport, but its box has room for more moves of the kind.
    pub fn place_stand_in(&mut self, body: Handle<Body>, pose: Pose) {
        let Ok(body) = self.bodies.get_mut(body) else { return };
        let state = &mut body.state;
        (state.pose_before, state.target) = (pose, None);
        let before = std::mem::replace(&mut state.pose, pose);
        if before != pose {
            state.disturbed = true;
            body.bounds = world_bounds(&body.shape, &pose);
            let lead = ((pose.position - before.position).as_vec3() * MOVES_AHEAD)
                .clamp_length_max(body.radius);
            self.broadphase.fit_ahead(body, lead);
        }
    }

    pub fn set_stand_in_velocity(&mut self, body: Handle<Body>, linear: Vec3) {
        if let Ok(body) = self.bodies.get_mut(body) {
            body.state.velocity = Velocity { linear, angular: Vec3::ZERO }.limited();
        }
    }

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
    /// Whether it stands for a character.
    #[inline]
    pub(crate) fn stands_in(&self) -> bool {
        self.group().is_some_and(|group| group.system == System::Characters)
    }

    /// Whether it can push a character along: it is kinematic, and no character itself.
    pub(crate) fn is_machinery(&self) -> bool {
        self.kind() == BodyKind::Kinematic && !self.stands_in()
    }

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
