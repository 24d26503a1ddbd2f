//! The optional motor: gravity, acceleration and jumps, above the moves of a character.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::instance::State;
use super::{Footing, MAX_MOVE, MotorSettings, Sides};
use crate::scene::Hit;

/// A timer with less than this left, in seconds, has run out.
const TIME_TOLERANCE: f32 = 1e-6;
/// Slower than this upwards, in m/s, is rounding and no launch.
const LAUNCH_SPEED: f32 = 1e-3;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Motor {
    /// What it steers, in m/s.
    own: Vec3,
    /// What the ground that it left had across its up, which steering must not use up.
    inherited: Vec3,
    /// Of the ground that it walks on, if it does.
    floor: Option<Vec3>,
    /// Seconds left in which it can jump though it has no ground.
    grace: f32,
    /// Seconds for which a jump still waits.
    waiting: f32,
}

/// What a motor is asked for, and under what conditions.
pub(super) struct Drive<'a> {
    pub settings: &'a MotorSettings,
    pub up: Vec3,
    /// In m/s², against `up`.
    pub gravity: f32,
    pub dt: f32,
}

impl Motor {
    pub fn velocity(&self) -> Vec3 {
        self.own + self.inherited
    }

    pub fn set_velocity(&mut self, velocity: Vec3) {
        (self.own, self.inherited) = (velocity, Vec3::ZERO);
    }

    pub fn is_sound(&self) -> bool {
        let velocities = [self.own, self.inherited, self.floor.unwrap_or_default()];
        velocities.iter().all(|velocity| velocity.is_finite())
            && (self.grace + self.waiting).is_finite()
    }

    /// Forgets its ground, as after a teleport.
    pub fn unfloor(&mut self) {
        (self.floor, self.grace) = (None, 0.0);
    }

    /// Keeps in step with a move that the game worked out, so that it can take over from there.
    pub fn follow(&mut self, state: &State, up: Vec3) {
        let floor = state.ground.filter(|_| state.footing == Footing::Ground);
        let own = if floor.is_some() { across(state.velocity, up) } else { state.velocity };
        *self = Self { own, floor: floor.map(|ground| ground.velocity), ..Self::default() };
    }

    /// The displacement of the next move.
    pub fn plan(&mut self, state: &State, wanted: Vec3, jump: bool, drive: &Drive<'_>) -> Vec3 {
        let Drive { settings, up, dt, .. } = *drive;
        self.meet_ground(state, drive);
        if (jump || self.waiting > TIME_TOLERANCE)
            && (self.floor.is_some() || self.grace > TIME_TOLERANCE)
        {
            self.own = across(self.own, up) + up * settings.jump_speed;
            (self.waiting, self.grace) = (0.0, 0.0);
        } else if jump {
            self.waiting = settings.jump_buffer + dt;
        }
        // Its ground has carried it for this move already.
        let mut carried = Vec3::ZERO;
        if let Some(floor) = self.floor.filter(|_| self.own.dot(up) > LAUNCH_SPEED) {
            self.take_off(up);
            (self.grace, carried) = (0.0, floor);
        }
        (self.waiting, self.grace) = ((self.waiting - dt).max(0.0), (self.grace - dt).max(0.0));

        // The mean of the velocities before and after is exact at any rate.
        let before = self.velocity();
        self.steer(state, across(wanted, up), drive);
        if self.floor.is_none() {
            self.fall(state, drive);
        }
        self.own = self.own.clamp_length_max(MAX_MOVE);
        ((before + self.velocity()) * 0.5 - carried) * dt
    }

    /// Loses the velocity that a move's hits blocked.
    pub fn absorb(&mut self, state: &State, hits: &[Hit], drive: &Drive<'_>) {
        let up = drive.up;
        for hit in hits.iter().filter(|_| state.sides.any(Sides::AROUND | Sides::ABOVE)) {
            let is_ground = state.ground.is_some_and(|ground| ground.normal == hit.normal);
            let overhangs = hit.normal.dot(up) < 0.0 && self.floor.is_none();
            if overhangs {
                self.block(hit.normal, hit.velocity);
            } else if !is_ground {
                self.block(across(hit.normal, up).normalize_or_zero(), hit.velocity);
            }
        }
        match (state.footing, state.ground) {
            (Footing::Sliding, Some(ground)) => {
                self.block(across(ground.normal, up).normalize_or_zero(), Vec3::ZERO);
                self.block(ground.normal, Vec3::ZERO);
            }
            (Footing::Held, _) if self.own.dot(up) < 0.0 => self.own = across(self.own, up),
            _ => {}
        }
        self.meet_ground(state, drive);
    }

    /// Lands or takes off, as the character has.
    fn meet_ground(&mut self, state: &State, drive: &Drive<'_>) {
        let up = drive.up;
        let ground = state.ground.filter(|_| state.footing == Footing::Ground);
        match (self.floor, ground) {
            (Some(_), None) => {
                self.take_off(up);
                self.grace = drive.settings.coyote_time;
            }
            (Some(_), Some(ground)) => self.floor = Some(ground.velocity),
            // A jump that only brushes the ground goes on.
            (None, Some(ground)) if (self.own - ground.velocity).dot(up) <= LAUNCH_SPEED => {
                // It is not flung along by a platform that it lands on.
                let over = across(self.velocity() - ground.velocity, up);
                self.set_velocity(over.clamp_length_max(across(self.own, up).length()));
                self.floor = Some(ground.velocity);
            }
            (None, _) => {}
        }
    }

    fn take_off(&mut self, up: Vec3) {
        let floor = self.floor.take().unwrap_or_default();
        self.inherited = across(floor, up);
        self.own += up * floor.dot(up);
    }

    fn steer(&mut self, state: &State, wanted: Vec3, drive: &Drive<'_>) {
        let Drive { settings, up, dt, .. } = *drive;
        let own = across(self.own, up);
        let has_grip = self.floor.is_some() || state.footing == Footing::Held;
        let rate = match (has_grip, wanted.length_squared() < own.length_squared()) {
            (true, true) => settings.braking,
            (true, false) => settings.acceleration,
            // Letting go does not brake a flight.
            (false, _) if wanted == Vec3::ZERO => 0.0,
            (false, _) => settings.acceleration * settings.air_control,
        };
        let mut change = (wanted - own).clamp_length_max(rate * dt);
        if let (Footing::Sliding, Some(ground)) = (state.footing, state.ground) {
            // It can steer across a slide, but not hold itself up.
            let downhill = across(ground.normal, up).normalize_or_zero();
            change -= downhill * change.dot(downhill).min(0.0);
        }
        self.own = if self.floor.is_some() { own } else { self.own } + change;
    }

    fn fall(&mut self, state: &State, drive: &Drive<'_>) {
        let Drive { settings, up, gravity, dt } = *drive;
        let room = (self.own.dot(up) + settings.fall_speed).max(0.0);
        let pull = (gravity * settings.gravity_scale * dt).min(room);
        self.own -= up * pull;
        if let (Footing::Sliding, Some(ground)) = (state.footing, state.ground) {
            let grip = settings.slide_friction * pull * ground.normal.dot(up);
            self.own -= across(self.own, ground.normal).clamp_length_max(grip.max(0.0));
        }
    }

    /// Goes into a surface no faster than that gives way.
    fn block(&mut self, normal: Vec3, surface: Vec3) {
        let retreat = (surface - self.floor.unwrap_or_default()).dot(normal).min(0.0);
        if self.velocity().dot(normal) < retreat {
            self.own = across(self.own, normal) + normal * retreat;
            self.inherited = across(self.inherited, normal);
        }
    }
}

/// The part of a vector that is square to a unit one.
fn across(vector: Vec3, unit: Vec3) -> Vec3 {
    vector - unit * vector.dot(unit)
}
