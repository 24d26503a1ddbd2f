//! What is done to each cloth before and after its substeps: following its anchor, and sleep.

use std::f32::consts::TAU;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Cloth;
use crate::math::rotation_vector;
use crate::simd::Point;

/// How far a cloth may get from its local origin before the origin follows, in metres.
pub(super) const RECENTRE_DISTANCE: f64 = 1.0;
/// How long it must be still before it sleeps, in seconds.
const SLEEP_DELAY: f32 = 0.5;
/// A body that it speeds up by about this much, in m/s², keeps it awake.
const LEAST_BURDEN: f32 = 0.25;
/// A gust is a sum of sines: each one's whole turns in a cycle of [`GUST_CYCLE`], and its weight.
const GUSTS: [(f32, f32); 3] = [(7.0, 0.3), (16.0, 0.5), (37.0, 0.2)];
/// How many gusts pass before they repeat.
const GUST_CYCLE: f32 = 16.0;

/// What one frame leaves to the next, beside the particles.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Memory {
    /// The part of its anchor's velocity and spin that it was carried along with.
    pub carriage: [Vec3; 2],
    /// From 0 to 1 in a cycle of gusts.
    pub gust_phase: f32,
    /// Seconds for which it has been still.
    pub still_time: f32,
    /// A digest of what acted on it then.
    pub stimulus: u64,
}

impl Cloth {
    /// Whether it is resting at no cost, until something that acts on it changes.
    pub fn is_asleep(&self) -> bool {
        self.memory.still_time >= SLEEP_DELAY
    }

    pub(super) fn wake(&mut self) {
        self.memory.still_time = 0.0;
    }

    /// Wakes it if `stimulus`, a digest of its anchor, gravity and colliders, has changed.
    pub(super) fn listen(&mut self, stimulus: impl FnOnce(&Self) -> u64) {
        if self.memory.still_time > 0.0 {
            let now = stimulus(self);
            if std::mem::replace(&mut self.memory.stimulus, now) != now {
                self.wake();
            }
        }
    }

    /// Whether it needs the pass of [`Air`](super::air::Air).
    pub(super) fn feels_air(&self) -> bool {
        self.is_blown() || self.settings.linear_inertia < 1.0 || self.settings.angular_inertia < 1.0
    }

    pub(super) fn is_blown(&self) -> bool {
        self.settings.drag > 0.0 || self.settings.lift > 0.0
    }

    /// Begins a step of `dt` seconds: what is shown becomes the frame before.
    pub(super) fn begin_frame(&mut self, dt: f32) {
        self.catch_teleport();
        std::mem::swap(&mut self.shown, &mut self.shown_before);
        self.origin_before = self.origin;
        self.recentre();
        if !self.is_simulated() {
            return;
        }
        self.go_along(dt);
        self.blow(dt);
        if let Some(animation) = self.animation.as_mut().filter(|_| self.asset.has_backstops) {
            animation.find_normals(&self.asset);
        }
    }

    pub(super) fn end_frame(&mut self, dt: f32) {
        self.show_animation(dt);
        self.tore_at = if self.is_simulated() { self.tear() } else { None };
        let (settings, most) = (&self.settings, self.settings.sleep_speed);
        let is_gusty = self.is_blown() && settings.gust > 0.0 && settings.wind != Vec3::ZERO;
        let is_slow = |velocity: &Point| velocity.xyz().length_squared() < most * most;
        let is_playing = self.playback.as_ref().is_some_and(|playback| playback.weight > 0.0);
        let is_busy = self.detail.is_changing()
            || is_gusty
            || is_playing
            || self.tore_at.is_some()
            || self.bears_a_body(dt);
        let is_still = !is_busy && self.velocities.iter().all(is_slow);
        self.memory.still_time = if is_still { self.memory.still_time + dt } else { 0.0 };
        if self.is_asleep() {
            self.velocities.fill(Point::default());
            self.forget_frame_before();
        }
    }

    /// Whether a body would move if it slept.
    fn bears_a_body(&self, dt: f32) -> bool {
        let props = self.extras.iter().flat_map(|extras| &extras.surroundings.props);
        let mut leads = props.filter_map(|prop| prop.mount.finish(dt)?.1);
        leads.any(|lead| lead.surplus.linear.length() > LEAST_BURDEN * dt)
    }

    fn catch_teleport(&mut self) {
        let (from, to, settings) = (self.anchor.from, self.anchor.to, &self.settings);
        let turn = || rotation_vector(to.rotation * from.rotation.conjugate()).length();
        self.jumped = from.position.distance(to.position) > settings.teleport_distance.into()
            || settings.teleport_angle.is_finite() && turn() > settings.teleport_angle;
        if self.jumped {
            self.jump(to, settings.teleport);
        }
    }

    fn recentre(&mut self) {
        // Follow a pin if there is one, since a loose part may fall for ever.
        let count = self.asset.particle_count();
        let away = self.positions[count - 1].xyz();
        if f64::from(away.abs().max_element()) > RECENTRE_DISTANCE {
            // Whole metres subtract from nearby floats with little or no rounding.
            let shift: Vec3 = away.round();
            self.origin += shift.as_dvec3();
            self.positions[..count]
                .iter_mut()
                .for_each(|point| *point = (point.xyz() - shift).into());
        }
    }

    /// Gives the particles the change in the part of the anchor's motion that they are not to feel.
    fn go_along(&mut self, dt: f32) {
        let (from, to, settings) = (self.anchor.from, self.anchor.to, &self.settings);
        let shares = [1.0 - settings.linear_inertia, 1.0 - settings.angular_inertia];
        // A jump hides how the anchor moved, so it is taken to have gone on as it was.
        if self.jumped || shares == [0.0; 2] {
            self.memory.carriage =
                [0, 1].map(|i| if shares[i] > 0.0 { self.memory.carriage[i] } else { Vec3::ZERO });
            return;
        }
        let travel = (to.position - from.position).as_vec3();
        let turn = rotation_vector(to.rotation * from.rotation.conjugate());
        let now = [travel * (shares[0] / dt), turn * (shares[1] / dt)];
        let before = std::mem::replace(&mut self.memory.carriage, now);
        let (centre, free) =
            ((from.position - self.origin).as_vec3(), self.asset.data().free_count);
        for (velocity, point) in self.velocities.iter_mut().zip(&self.positions).take(free as usize)
        {
            *velocity +=
                (now[0] - before[0] + (now[1] - before[1]).cross(point.xyz() - centre)).into();
        }
    }

    /// Works out the wind in the middle of the frame, and which way each particle faces it.
    fn blow(&mut self, dt: f32) {
        if !self.is_blown() {
            return;
        }
        let advance = dt * self.settings.gust_frequency / GUST_CYCLE;
        let phase = self.memory.gust_phase + 0.5 * advance;
        let swell: f32 =
            GUSTS.iter().map(|(turns, weight)| weight * libm::sinf(TAU * turns * phase)).sum();
        self.wind = self.settings.wind * (1.0 + self.settings.gust * swell);
        self.memory.gust_phase = (self.memory.gust_phase + advance).fract();
        self.asset.sum_normals(&self.positions, &mut self.facing);
    }
}
