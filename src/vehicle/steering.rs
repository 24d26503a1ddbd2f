//! From the driver's steering to each wheel's angle. Angles are positive to the right.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Wheel;
use crate::error::Result;

/// The furthest that the driver turns a wheel, in radians.
const MAX_ANGLE: f32 = 1.5;

/// How a vehicle steers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Steering {
    /// The angle at full lock of a wheel midway between the steered ones, in radians.
    pub lock: f32,
    /// 1 has the wheels roll round one centre, and 0 keeps them parallel.
    pub ackermann: f32,
    /// From the middle to full lock, in seconds.
    pub time: f32,
}

impl Default for Steering {
    fn default() -> Self {
        Self { lock: 0.6, ackermann: 1.0, time: 0.2 }
    }
}

/// What steering needs to know of where the wheels are.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Linkage {
    /// The point that goes straight ahead in a slow turn: amid the wheels that do not steer.
    pub pivot: Vec3,
    /// The curvature of its path for each unit of the steering angle's tangent: 1 / wheelbase.
    pub curvature: f32,
}

impl Linkage {
    pub fn of(wheels: &[Wheel]) -> Self {
        let middle = |wanted: fn(&&Wheel) -> bool| {
            let (sum, count) = (wheels.iter().filter(wanted))
                .fold((Vec3::ZERO, 0.0), |(sum, count), wheel| (sum + wheel.position, count + 1.0));
            (count > 0.0).then(|| sum / count)
        };
        let pivot = middle(|wheel| wheel.steering == 0.0).or(middle(|_| true)).unwrap_or_default();
        let leader = wheels.iter().max_by(|a, b| a.steering.abs().total_cmp(&b.steering.abs()));
        let curvature = leader.map_or(0.0, |wheel| wheel.steering / (wheel.position.z - pivot.z));
        Self { pivot, curvature: if curvature.abs() < 1e3 { curvature } else { 0.0 } }
    }
}

impl Steering {
    pub(super) fn validate(&self) -> Result<()> {
        check_fields!(self; lock: 0.0..=MAX_ANGLE, ackermann: 0.0..=1.0, time: 0.0..=10.0);
        Ok(())
    }

    /// Where the steering is, from −1 to 1, after `dt` seconds on its way to where it is wanted.
    pub(super) fn turned(&self, now: f32, wanted: f32, dt: f32) -> f32 {
        if (wanted - now).abs() * self.time <= dt {
            return wanted;
        }
        now + (dt / self.time).copysign(wanted - now)
    }

    /// A wheel's angle, when the middle's is `angle`.
    pub(super) fn wheel_angle(&self, linkage: &Linkage, wheel: &Wheel, angle: f32) -> f32 {
        let (parallel, arm) = (angle * wheel.steering, wheel.position - linkage.pivot);
        if parallel == 0.0 || self.ackermann == 0.0 || arm.z == 0.0 {
            return parallel;
        }
        // The centre is L / tan δ to the right of the pivot, and x further from this wheel.
        let tangent = libm::tanf(parallel);
        let exact = libm::atan2f(tangent, 1.0 + arm.x * tangent / arm.z);
        parallel + (exact - parallel) * self.ackermann
    }
}
