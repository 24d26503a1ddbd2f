//! Choosing what to push in the steps of bodies that follow a move.

use glam::DVec3;

use super::sweep::Touch;
use super::{Mover, WALL_SINE};
use crate::character::loads::Push;
use crate::character::{Intent, MAX_MOVE};

/// A push outlasts its touch by this many seconds, or a body that got a little ahead would stall.
const FOLLOW_THROUGH: f32 = 0.2;

impl Mover<'_> {
    /// Pushes what it has run into from `at`, if that can be moved.
    pub(super) fn lean_on(&mut self, touch: &Touch, at: DVec3) {
        let body = self.vicinity.body(touch.hit.owner).filter(|body| body.kind().has_mass());
        let Some(body) = body else { return };
        let direction = -self.across(touch.normal).normalize_or_zero().as_vec3();
        let (owner, mut point) = (touch.hit.owner, touch.hit.point);
        if touch.rise.abs() < WALL_SINE {
            // Side against side, they touch at any height: take the one that tips it least.
            let height = (body.centre() - at).dot(self.up).clamp(0.0, self.build.height);
            point += self.up * (height - (point - at).dot(self.up));
        }
        self.state.push =
            Some(Push { owner, point, direction, speed: 0.0, time: 0.0, missed: 0.0, last: None });
    }

    /// Gives its push a pace, and carries on from the push `before` this move.
    pub(super) fn keep_pushing(&mut self, before: Option<Push>, intent: Intent) {
        let push = match (self.state.push, before) {
            (Some(new), Some(old)) if new.owner == old.owner => Push { last: old.last, ..new },
            (Some(new), _) => new,
            (None, Some(old)) => Push { missed: old.missed + self.dt, ..old },
            (None, None) => return,
        };
        let speed = match intent {
            Intent::Displace(displacement) => displacement.dot(push.direction) / self.dt,
            Intent::Drive { velocity, .. } => velocity.dot(push.direction),
        };
        let lasts = self.dt > 0.0 && speed > 0.0 && push.missed <= FOLLOW_THROUGH;
        self.state.push =
            lasts.then_some(Push { speed: speed.min(MAX_MOVE), time: self.dt, ..push });
    }
}
