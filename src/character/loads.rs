//! What characters do to bodies: they push them, weigh on them, and are in their way.
//!
//! Each is a force throughout a step of bodies, so it does not depend on how often a character
//! moves, and static friction holds against it.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::report::nobody;
use super::{Character, CharacterSystem, Footing};
use crate::rigid::RigidSystem;
use crate::scene::Owner;

/// A body bears at most this many times its own weight, or a trodden pebble would be shot away.
const MAX_BURDEN: f32 = 20.0;
/// Slower ground than this, in m/s, leaves a stand-in at rest, so that the ground can fall asleep.
const MIN_CARRIAGE: f32 = 0.01;
/// A body is pushed to these shares of the character's speed, while they touch and once it has got
/// ahead, so that they stay in touch.
const PACES: [f32; 2] = [0.99, 0.95];
/// The share of what is missing that one step makes up. With more, a row of bodies overshoots.
const GAIN: f32 = 0.3;

/// A body that a character's last move ran into.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Push {
    #[serde(skip, default = "nobody")]
    pub owner: Owner,
    pub point: DVec3,
    /// Square to the character's up.
    pub direction: Vec3,
    /// What the character meant to go at along it, over its ground, in m/s.
    pub speed: f32,
    /// For how many more seconds, if no move follows.
    pub time: f32,
    /// For how long the character has been out of touch with it, in seconds.
    pub missed: f32,
    /// The force in the last step, in N, and the speed that the body had before it.
    pub last: Option<(f32, f32)>,
}

impl CharacterSystem {
    /// Acts on bodies for the step of `dt` seconds that they have begun.
    pub fn load(&mut self, rigid: &mut RigidSystem, gravity: Vec3, dt: f32) {
        for (_, character) in self.characters.tracked_mut() {
            let character = character.get_mut();
            let carriage = character.ground_velocity(rigid);
            if let Some(body) = character.body {
                // Or it would stand in the way of all that rides beside it.
                let is_carried = carriage.length() > MIN_CARRIAGE;
                rigid.set_stand_in_velocity(body, if is_carried { carriage } else { Vec3::ZERO });
            }
            character.weigh(rigid, gravity, dt);
            character.push(rigid, carriage, dt);
        }
    }
}

impl Character {
    fn ground_velocity(&self, rigid: &RigidSystem) -> Vec3 {
        let Some(ground) = &self.state.ground else { return Vec3::ZERO };
        match ground.owner {
            Owner::Body(body) => {
                rigid.bodies.find(body).map_or(Vec3::ZERO, |body| body.velocity_at(ground.point))
            }
            Owner::Host(_) => ground.velocity,
        }
    }

    fn weigh(&mut self, rigid: &mut RigidSystem, gravity: Vec3, dt: f32) {
        let stirred = std::mem::take(&mut self.state.stirred);
        let Some(ground) = &self.state.ground else { return };
        let Owner::Body(handle) = ground.owner else { return };
        let Some(body) = rigid.bodies.find(handle) else { return };
        let weight = gravity * self.settings.mass.min(MAX_BURDEN * body.mass().mass);
        let force = match self.state.footing {
            Footing::Sliding => ground.normal * weight.dot(ground.normal).min(0.0),
            _ => weight,
        };
        rigid.press(handle, force, ground.point, dt, stirred);
    }

    fn push(&mut self, rigid: &mut RigidSystem, carriage: Vec3, dt: f32) {
        let Some(push) = self.state.push.take().filter(|push| push.time > 0.0) else { return };
        let Owner::Body(handle) = push.owner else { return };
        let Some(body) = rigid.bodies.find(handle) else { return };
        let speed = (body.velocity_at(push.point) - carriage).dot(push.direction);
        let per_speed = body.mass_along(push.direction, push.point) / dt;
        // What the last force did not turn into speed, friction or other bodies took.
        let resistance =
            push.last.map_or(0.0, |(force, before)| force - (speed - before) * per_speed);
        let needed = resistance.max(0.0)
            + GAIN * (PACES[usize::from(push.missed > 0.0)] * push.speed - speed) * per_speed;
        let force = needed.clamp(0.0, self.settings.strength);
        rigid.press(handle, push.direction * force, push.point, dt, true);
        self.state.push = Some(Push { time: push.time - dt, last: Some((force, speed)), ..push });
    }
}
