//! What moves through air or water: a body's drag, wings and propellers.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Curve, MAX_LENGTH, MAX_LOAD, VehicleInput};
use crate::error::Result;
use crate::math::{check_vector, checked_direction, checked_rotation};

const MAX_AREA: f32 = MAX_LENGTH * MAX_LENGTH;
/// The angle past the end of its curve in which a wing comes to act as a flat plate, in radians.
const STALL_WIDTH: f32 = 0.15;
/// The drag coefficient of a plate that is square to the flow.
const PLATE_DRAG: f32 = 1.6;

/// The air, and how a vehicle's body meets it. An area is a coefficient × its reference area.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Air {
    /// In kg/m³.
    pub density: f32,
    /// In m/s, in the world's axes.
    pub wind: Vec3,
    /// In m². The drag is ½ × density × this × speed², through the centre of mass.
    pub drag_area: f32,
    /// Likewise for the force down its y, from its speed along z. Below zero, it lifts.
    pub downforce_area: f32,
    /// Where the downforce acts, in metres.
    pub downforce_position: Vec3,
}

impl Default for Air {
    /// Still air at sea level, which does nothing to the body.
    fn default() -> Self {
        Self {
            density: 1.225,
            wind: Vec3::ZERO,
            drag_area: 0.0,
            downforce_area: 0.0,
            downforce_position: Vec3::ZERO,
        }
    }
}

/// What a wing or a propeller works in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fluid {
    /// Always.
    #[default]
    Air,
    /// Only while it is under the vehicle's [`Water`](super::Water).
    Water,
}

/// A lifting surface. It meets the flow along its z, and lifts along its y.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wing {
    /// Where its force acts, in metres.
    pub position: Vec3,
    /// For incidence and dihedral, or to stand it up as a fin.
    pub rotation: Quat,
    /// What it works in.
    pub fluid: Fluid,
    /// In m².
    pub area: f32,
    /// From front to back, in metres. It is drawn with this, and takes as far to go under water.
    pub chord: f32,
    /// The lift coefficient by the angle of attack in radians. Past its ends, it stalls.
    pub lift: Curve,
    /// The drag coefficient with no lift.
    pub drag: f32,
    /// What the square of the lift coefficient adds to that: 1 / (π × efficiency × aspect ratio).
    pub induced_drag: f32,
    /// What a full input of pitch adds to the lift coefficient: below 0 on a tail.
    pub pitch: f32,
    /// Likewise of roll: above 0 on a left wing.
    pub roll: f32,
    /// Likewise of steering.
    pub steer: f32,
    /// Likewise of flaps.
    pub flaps: f32,
    /// What a propeller ahead of it adds to its speed at full throttle, in m/s.
    pub wash: f32,
}

impl Default for Wing {
    /// A square metre of a symmetric section.
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            fluid: Fluid::Air,
            area: 1.0,
            chord: 0.5,
            lift: [[-0.3, -1.2], [0.3, 1.2]].into(),
            drag: 0.01,
            induced_drag: 0.08,
            pitch: 0.0,
            roll: 0.0,
            steer: 0.0,
            flaps: 0.0,
            wash: 0.0,
        }
    }
}

/// A propeller or a jet, which the throttle works.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Propeller {
    /// In metres.
    pub position: Vec3,
    /// The way that it pushes, of any length.
    pub direction: Vec3,
    /// What it works in.
    pub fluid: Fluid,
    /// At rest and full throttle, in N.
    pub thrust: f32,
    /// The speed at which its thrust has fallen to nothing, in m/s. A jet's is very high.
    pub top_speed: f32,
    /// The share of its thrust that it has in reverse.
    pub reverse: f32,
    /// How far full right steering swings its push to the left, in radians, as an outboard's does.
    pub steer_angle: f32,
}

impl Default for Propeller {
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            direction: Vec3::Z,
            fluid: Fluid::Air,
            thrust: 1000.0,
            top_speed: 100.0,
            reverse: 0.0,
            steer_angle: 0.0,
        }
    }
}

impl Air {
    pub(super) fn validate(&self) -> Result<()> {
        check_fields!(self;
            density: 0.0..=1e5,
            drag_area: 0.0..=MAX_AREA,
            downforce_area: -MAX_AREA..=MAX_AREA,
        );
        check_vector("wind", self.wind, 1e3)?;
        check_vector("downforce_position", self.downforce_position, MAX_LENGTH.into())
    }

    /// The drag, which is at most `impedance` × speed, and the downforce, at a velocity through it.
    #[inline]
    pub(super) fn forces(&self, velocity: Vec3, impedance: f32) -> [Vec3; 2] {
        let half = 0.5 * self.density;
        let drag = -velocity * (half * self.drag_area * velocity.length()).min(impedance);
        [drag, Vec3::NEG_Y * (half * self.downforce_area * velocity.z * velocity.z)]
    }
}

impl Wing {
    pub(super) fn validate(&self) -> Result<()> {
        check_vector("position", self.position, MAX_LENGTH.into())?;
        checked_rotation("rotation", self.rotation)?;
        check_fields!(self;
            area: 0.0..=MAX_AREA,
            chord: 1e-3..=MAX_LENGTH,
            drag: 0.0..=10.0,
            induced_drag: 0.0..=10.0,
            pitch: -10.0..=10.0,
            roll: -10.0..=10.0,
            steer: -10.0..=10.0,
            flaps: -10.0..=10.0,
            wash: 0.0..=1e3,
        );
        self.lift.check("lift", 2, [[-PI, -10.0], [PI, 10.0]])
    }

    /// Its force at a velocity through a fluid, and how far it has stalled, from 0 to 1.
    pub(super) fn force(&self, velocity: Vec3, density: f32, input: &VehicleInput) -> (Vec3, f32) {
        let rotation = self.rotation.normalize();
        // Flow along the span does nothing.
        let flow = (rotation.conjugate() * velocity).with_x(0.0)
            + Vec3::Z * (self.wash * input.throttle.max(0.0));
        let speed = flow.length();
        if speed == 0.0 {
            return (Vec3::ZERO, 0.0);
        }
        let (sin, cos) = (-flow.y / speed, flow.z / speed);
        let angle = libm::atan2f(sin, cos);
        let [low, high] = [0, self.lift.0.len() - 1].map(|end| self.lift.0[end][0]);
        let stall = ((low - angle).max(angle - high) / STALL_WIDTH).clamp(0.0, 1.0);

        let control = self.pitch * input.pitch
            + self.roll * input.roll
            + self.steer * input.steer
            + self.flaps * input.flaps;
        let attached = self.lift.at(angle) + control;
        let mix = |flying: f32, plate: f32| flying + (plate - flying) * stall;
        // A control surface still deflects a stalled flow, and works backwards going astern.
        let lift = mix(attached, (PLATE_DRAG * sin + 0.5 * control * cos.abs()) * cos);
        let drag = self.drag + mix(self.induced_drag * attached * attached, PLATE_DRAG * sin * sin);
        let force = Vec3::new(0.0, flow.z, -flow.y) * lift - flow * drag;
        (rotation * force * (0.5 * density * self.area * speed), stall)
    }
}

impl Propeller {
    pub(super) fn validate(&self) -> Result<()> {
        check_vector("position", self.position, MAX_LENGTH.into())?;
        checked_direction("direction", self.direction)?;
        check_fields!(self;
            thrust: 0.0..=MAX_LOAD,
            top_speed: 0.01..=1e6,
            reverse: 0.0..=1.0,
            steer_angle: -FRAC_PI_2..=FRAC_PI_2,
        );
        Ok(())
    }

    /// Its force at a velocity through its fluid.
    pub(super) fn force(&self, velocity: Vec3, input: &VehicleInput) -> Vec3 {
        let direction = self.direction.as_dvec3().normalize().as_vec3();
        let direction = Quat::from_rotation_y(self.steer_angle * input.steer) * direction;
        let (direction, throttle) = match input.throttle {
            ..0.0 => (-direction, -input.throttle * self.reverse),
            _ => (direction, input.throttle),
        };
        let left = (1.0 - velocity.dot(direction) / self.top_speed).clamp(0.0, 1.0);
        direction * (self.thrust * throttle * left)
    }
}
