//! What helps a driver, from a road car's electronics to an arcade game's unseen hand.
//!
//! Yaw is about the vehicle's y, and so positive to the left. A slide is the angle by which the
//! wheels that do not steer move to the left of where they point.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::batch::Each;
use super::chassis::Build;
use crate::error::Result;
use crate::simd::Lanes;

/// Below this speed, in m/s, slip means little: brakes may lock, and nothing corrects a slide.
pub(super) const WALKING_PACE: f32 = 2.0;
/// The time in which traction control takes back too much wheelspin, in seconds.
const TRACTION_TIME: f32 = 0.04;
/// The yaw in rad/s, and the slide in radians, that stability control lets pass.
const FREE_YAW: f32 = 0.04;
const FREE_SLIDE: f32 = 0.07;
/// The slide that drift assist holds a vehicle to, in radians.
const DRIFT_ANGLE: f32 = 0.45;
/// The spin that air control reaches at full input, in rad/s.
const AIR_SPIN: f32 = 3.0;
/// How fast a vehicle is rolled back onto its wheels, in rad/s.
const RIGHTING_SPIN: f32 = 2.5;
/// How quickly a two-wheeler takes up its lean, in rad/s.
const BALANCE_FREQUENCY: f32 = 9.0;

/// A vehicle's aids. Zero turns each off, which is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Aids {
    /// The slip that anti-lock brakes hold a wheel to, up to 1. Tyres grip best near 0.12.
    pub anti_lock_slip: f32,
    /// The slip that traction control holds the driven wheels to, up to 1, by easing the throttle.
    pub traction_slip: f32,
    /// How firmly it brakes an outer wheel and eases the throttle as the tail slides, up to 1.
    pub stability: f32,
    /// The speed at which the steering's lock is halved, in m/s. It falls as the square beyond.
    pub steering_speed: f32,
    /// How far it steers into a slide, and keeps that from becoming a spin, up to 1.
    pub drift_assist: f32,
    /// How hard pitch, roll and steering turn it while no wheel is down, in rad/s².
    pub air_control: f32,
    /// After lying overturned for this many seconds, it is rolled back onto its wheels.
    pub righting_delay: f32,
    /// Keeps a two-wheeler up, and leans it into turns by at most this, in radians up to 1.2.
    pub max_lean: f32,
}

impl Aids {
    pub(super) fn validate(&self) -> Result<()> {
        check_fields!(self;
            anti_lock_slip: 0.0..=1.0,
            traction_slip: 0.0..=1.0,
            stability: 0.0..=1.0,
            steering_speed: 0.0..=1e3,
            drift_assist: 0.0..=1.0,
            air_control: 0.0..=100.0,
            righting_delay: 0.0..=1e3,
            max_lean: 0.0..=1.2,
        );
        Ok(())
    }

    /// The least rim speed that the brakes may slow a wheel to, at a speed over the ground.
    #[inline]
    pub(super) fn braked_speed(&self, speed: Each) -> Each {
        let share = if self.anti_lock_slip > 0.0 { 1.0 - self.anti_lock_slip } else { 0.0 };
        Each::splat(WALKING_PACE).lt(speed.abs()) & (speed * Each::splat(share))
    }

    /// The most force that may drive some wheels. They need a force to slip as they do, are
    /// `sliding` forwards in m/s, and with the engine are as hard to speed up as a `mass`.
    #[inline]
    pub(super) fn most_traction(&self, needed: f32, sliding: f32, speed: f32, mass: f32) -> f32 {
        let allowed = self.traction_slip * (speed.abs() + sliding.max(0.0)).max(2.0 * WALKING_PACE);
        (needed + mass * (allowed - sliding) / TRACTION_TIME).max(0.0)
    }

    /// The share of the steering that is left at a speed.
    pub(super) fn steering_share(&self, speed: f32) -> f32 {
        let pace = if self.steering_speed > 0.0 { speed / self.steering_speed } else { 0.0 };
        1.0 / (1.0 + pace * pace)
    }

    /// The angle that it steers into a slide by.
    pub(super) fn countersteer(&self, slide: f32) -> f32 {
        -self.drift_assist * beyond(slide, FREE_SLIDE)
    }

    /// The yaw in rad/s that stability control wants rid of.
    pub(super) fn oversteer(&self, yaw: f32, wanted: f32, slide: f32) -> f32 {
        let allowed = yaw.max(wanted.min(0.0) - FREE_YAW).min(wanted.max(0.0) + FREE_YAW);
        self.stability * (yaw - allowed - 4.0 * beyond(slide, FREE_SLIDE))
    }

    /// The yaw acceleration that keeps a drift from becoming a spin.
    pub(super) fn drift_hold(&self, yaw: f32, slide: f32) -> f32 {
        let excess = beyond(slide, DRIFT_ANGLE);
        self.drift_assist * (40.0 * excess - 8.0 * yaw * (5.0 * excess.abs()).min(1.0))
    }

    /// The angular acceleration for some input about each axis, from −1 to 1.
    pub(super) fn air_turn(&self, input: Vec3, spin: Vec3) -> Vec3 {
        (input - spin / AIR_SPIN).clamp_length_max(1.0) * self.air_control
    }
}

/// The torque that turns a vehicle's y to `up`, about an edge at up to `reach` from its centre.
pub(super) fn righting(
    build: &Build,
    up: Vec3,
    spin: Vec3,
    weight: f32,
    reach: f32,
    h: f32,
) -> Vec3 {
    // From its roof, the way round its length is the shortest.
    let axis = if up.y < -0.5 { Vec3::Z * -1.0_f32.copysign(up.x) } else { Vec3::Y.cross(up) };
    let wanted = axis.normalize_or_zero() * RIGHTING_SPIN * (2.0 * (1.0 - up.y)).min(1.0);
    (build.inertia * (wanted - spin) * (0.5 / h)).clamp_length_max(weight * reach)
}

/// The torque about z that leans a two-wheeler, whose centre is `height` above its tyres, by an
/// angle more to the right.
pub(super) fn balance(build: &Build, height: f32, error: f32, roll_rate: f32, h: f32) -> f32 {
    let own = build.inertia.z_axis.z;
    let about_tyres = own + build.mass * height * height;
    let damping = (2.0 * BALANCE_FREQUENCY * about_tyres).min(0.8 * own / h);
    damping * (BALANCE_FREQUENCY * error - roll_rate)
}

/// The yaw acceleration by which a rider keeps a two-wheeler to the turn that it leans for.
pub(super) fn ride(yaw: f32, wanted: f32, slide: f32) -> f32 {
    12.0 * (wanted - yaw) + 60.0 * slide
}

/// By how much a value is outside ±`free`.
fn beyond(value: f32, free: f32) -> f32 {
    value - value.clamp(-free, free)
}
