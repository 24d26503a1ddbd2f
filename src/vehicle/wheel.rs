//! One wheel: its settings, its state, and what follows from the chassis that it is on.

use std::f32::consts::FRAC_1_SQRT_2;
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::chassis::Build;
use super::footing::Footing;
use super::ground::Surface;
use super::tyre::Tread;
use super::{MAX_LENGTH, MAX_LOAD, Suspension, Tyre, WheelInput};
use crate::collision::{Material, Shape};
use crate::error::Result;
use crate::math::{check_vector, checked_rotation};

/// Takes a cylinder's axis to a wheel's.
pub(super) const ON_AXLE: Quat = Quat::from_xyzw(0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2);

/// How a wheel finds the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Sensor {
    /// The cheapest. It drops into any crack, and meets a kerb only when over it.
    Ray,
    /// A ball of its radius, which rolls over both, but reaches out to the sides.
    Sphere,
    /// Its own shape. A host is asked about the capsule around it.
    #[default]
    Cylinder,
}

/// A wheel, with its suspension, tyre and brakes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wheel {
    /// Of its suspension's mount, in metres.
    pub position: Vec3,
    /// Of its suspension, which hangs down y with the axle along x: for caster, camber and toe.
    pub rotation: Quat,
    /// In metres.
    pub radius: f32,
    /// In metres.
    pub width: f32,
    /// About its axle, in kg·m².
    pub inertia: f32,
    /// How it finds the ground.
    pub sensor: Sensor,
    /// Its share of the steering angle: 1 at the front, 0 for none, and down to −1 at the back.
    pub steering: f32,
    /// Its part of the engine's torque, in proportion to the other wheels'.
    pub drive: f32,
    /// In N·m at full pedal. These set the brakes' bias.
    pub brake_torque: f32,
    /// In N·m.
    pub handbrake_torque: f32,
    /// What it hangs on.
    pub suspension: Suspension,
    /// What it rolls on.
    pub tyre: Tyre,
}

impl Default for Wheel {
    /// A road car's, neither steered nor driven.
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            radius: 0.33,
            width: 0.22,
            inertia: 1.2,
            sensor: Sensor::default(),
            steering: 0.0,
            drive: 0.0,
            brake_torque: 2000.0,
            handbrake_torque: 0.0,
            suspension: Suspension::default(),
            tyre: Tyre::default(),
        }
    }
}

impl Wheel {
    pub(super) fn validate(&self) -> Result<()> {
        check_vector("position", self.position, MAX_LENGTH.into())?;
        checked_rotation("rotation", self.rotation)?;
        check_fields!(self;
            radius: 1e-3..=MAX_LENGTH,
            width: 1e-3..=MAX_LENGTH,
            inertia: 1e-9..=MAX_LOAD,
            steering: -1.0..=1.0,
            drive: 0.0..=1e3,
            brake_torque: 0.0..=MAX_LOAD,
            handbrake_torque: 0.0..=MAX_LOAD,
        );
        self.suspension.validate().map_err(|error| error.inside("suspension"))?;
        self.tyre.validate().map_err(|error| error.inside("tyre"))
    }

    /// What it is swept as, unless it is a ray.
    pub(super) fn probe(&self) -> Result<Option<Arc<Shape>>> {
        match self.sensor {
            Sensor::Ray => Ok(None),
            Sensor::Sphere => Shape::sphere(self.radius, Material::default()).map(Some),
            Sensor::Cylinder => {
                Shape::cylinder(self.radius, self.width / 2.0, Material::default()).map(Some)
            }
        }
    }
}

/// What is saved and hashed of a wheel.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct WheelState {
    pub input: WheelInput,
    /// In rad/s, forwards.
    pub spin: f32,
    /// How far it has rolled, in radians within ±π.
    pub roll: f32,
    pub steer_angle: f32,
    /// Of its suspension, within the limits.
    pub length: f32,
    pub tread: Tread,
    /// In N, in the last interval: zero in the air.
    pub load: f32,
    pub force: Vec2,
    /// Where that acted, in the vehicle's frame.
    pub patch: Vec3,
    /// The ground within its reach, as the last collision step began.
    pub surface: Option<Surface>,
}

impl WheelState {
    pub fn is_finite(&self) -> bool {
        let Tread { strain, sliding } = self.tread;
        (strain + sliding + self.force).is_finite()
            && self.patch.is_finite()
            && (self.spin + self.roll + self.steer_angle + self.length + self.load).is_finite()
    }
}

/// A wheel in use. All but its state is worked out again from that, the settings and the chassis.
#[derive(Debug, Default)]
pub(super) struct Corner {
    pub state: WheelState,
    pub probe: Option<Arc<Shape>>,
    /// Of the drive. All of a vehicle's add up to 1, or to 0.
    pub share: f32,
    /// Of its suspension, as a unit quaternion, and the way that this extends.
    pub rotation: Quat,
    pub down: Vec3,
    /// Its own rotation, but for its roll.
    pub steered: Quat,
    /// Where that takes x.
    pub axle: Vec3,
    pub bearing: Bearing,
    // These last a collision step.
    pub footing: Option<Footing>,
    /// What stability control adds to its brake, in N·m.
    pub correction: f32,
}

/// How a wheel bears its chassis.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bearing {
    pub sprung_mass: f32,
    /// The spring's stiffness, bump and rebound.
    pub rates: [f32; 3],
    /// One over the masses that its suspension and its tread may act on as if no other wheel did.
    pub mobility: Vec2,
}

impl Corner {
    pub fn bear(&mut self, wheel: &Wheel, build: &Build, sprung_mass: f32, wheel_count: usize) {
        let arm = wheel.position + self.down * (wheel.suspension.max_length + wheel.radius)
            - build.centre;
        let [across, up, along] = Vec3::AXES.map(|axis| build.mobility(arm, self.rotation * axis));
        self.bearing = Bearing {
            sprung_mass,
            rates: wheel.suspension.spring.rates(sprung_mass),
            mobility: Vec2::new(up, along.max(across)) * wheel_count as f32,
        };
    }

    /// Turns it to an angle.
    pub fn steer(&mut self, angle: f32) {
        self.state.steer_angle = angle;
        self.steered = self.rotation;
        if angle != 0.0 {
            self.steered *= Quat::from_rotation_y(-angle);
        }
        self.axle = self.steered * Vec3::X;
    }
}
