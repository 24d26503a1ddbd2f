//! Kinematic bodies that stand for characters.

use std::sync::Arc;

use glam::Vec3;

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
}
