//! An engine or an electric motor, and its clutch.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};

use super::{Curve, MAX_CURVE_POINTS, MAX_LOAD};
use crate::error::Result;

/// Revolutions a minute in a radian a second.
pub(super) const RPM: f32 = 60.0 / TAU;
pub(super) const MAX_RPM: f32 = 1e6;

/// What drives the wheels. It never stalls: its clutch opens as it slows to idle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Engine {
    /// N·m at full throttle, by rpm.
    pub torque: Curve,
    /// Of all that turns with it, in kg·m².
    pub inertia: f32,
    /// With 0 it is an electric motor, which pulls from rest with its clutch closed.
    pub idle_rpm: f32,
    /// Where the limiter holds it.
    pub max_rpm: f32,
    /// What it drags with at `max_rpm` and no throttle, in N·m. It falls with the speed.
    pub braking: f32,
    /// What the clutch bears, in multiples of the peak torque, from twice the idle speed upwards.
    pub clutch_strength: f32,
}

impl Default for Engine {
    /// A petrol engine of 135 kW.
    fn default() -> Self {
        Self {
            torque: [[800.0, 150.0], [2000.0, 230.0], [4500.0, 260.0], [6500.0, 200.0]].into(),
            inertia: 0.2,
            idle_rpm: 800.0,
            max_rpm: 6500.0,
            braking: 60.0,
            clutch_strength: 1.5,
        }
    }
}

impl Engine {
    /// An electric motor that gives a torque in N·m, until that reaches a power in W.
    pub fn electric(torque: f32, power: f32, max_rpm: f32) -> Self {
        let corner = power / torque * RPM;
        let steps = if corner < 0.99 * max_rpm { MAX_CURVE_POINTS as u32 - 1 } else { 0 };
        let point = |step: u32| {
            let ratio = libm::powf(max_rpm / corner, step as f32 / steps.max(1) as f32);
            [corner * ratio, torque / ratio]
        };
        Self {
            torque: Curve((0..=steps).map(point).collect()),
            inertia: 2e-4 * torque,
            idle_rpm: 0.0,
            max_rpm,
            braking: 0.2 * torque,
            clutch_strength: 4.0,
        }
    }

    pub(super) fn validate(&self) -> Result<()> {
        self.torque.check("torque", 1, [[0.0; 2], [MAX_RPM, MAX_LOAD]])?;
        check_fields!(self;
            inertia: 1e-9..=MAX_LOAD,
            max_rpm: 1.0..=MAX_RPM,
            idle_rpm: 0.0..=self.max_rpm / 2.0,
            braking: 0.0..=MAX_LOAD,
            clutch_strength: 0.0..=1e3,
        );
        Ok(())
    }

    /// Its torque for `h` seconds from a speed in rad/s, of which a driver's aid allows `most`.
    #[inline]
    pub(super) fn output(&self, speed: f32, throttle: f32, most: f32, h: f32) -> f32 {
        let rpm = speed * RPM;
        let to_reach = |target: f32| (target - rpm) * self.inertia / (RPM * h);
        let full = self.torque.at(rpm.abs().max(self.idle_rpm));
        let drag = (self.braking / self.max_rpm).min(self.inertia / (RPM * h)) * rpm;
        let asked = (throttle * full - (1.0 - throttle) * drag).min(most);
        let governed = asked.min(to_reach(self.max_rpm).max(-drag));
        if self.idle_rpm > 0.0 { governed.max(to_reach(self.idle_rpm).min(full)) } else { governed }
    }

    /// The most torque that the clutch passes for `h` seconds, between two speeds in rad/s.
    #[inline]
    pub(super) fn clutch(&self, speed: f32, shaft_speed: f32, h: f32) -> f32 {
        let (idle, full) = (self.idle_rpm / RPM, self.clutch_strength * self.torque.peak());
        if idle == 0.0 {
            return full;
        }
        // A little above idle, so that rounding cannot make it creep.
        let bite = ((speed.max(shaft_speed) - 1.01 * idle) / idle).clamp(0.0, 1.0);
        let before_stalling = (speed - idle).max(0.0) * self.inertia / h;
        if shaft_speed < idle { (full * bite).min(before_stalling) } else { full * bite }
    }
}
