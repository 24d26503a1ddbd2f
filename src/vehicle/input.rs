//! What a driver does.

use std::f32::consts::PI;

use serde::{Deserialize, Serialize};

use super::{MAX_GEARS, MAX_LOAD};
use crate::error::Result;

/// A vehicle's controls. They stay as they are until set again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VehicleInput {
    /// From −1 to 1. Against the way that it is going, an automatic brakes, and then goes the other
    /// way. A manual gearbox ignores the sign, and a propeller reverses.
    pub throttle: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// From 0 to 1. It passes by the anti-lock brakes.
    pub handbrake: f32,
    /// From −1 for full left to 1 for full right: wheels, tracks and rudders.
    pub steer: f32,
    /// The pedal, from 0 to 1 for no drive.
    pub clutch: f32,
    /// Of a manual gearbox: −1 for reverse, 0 for neutral, and 1 for first. Past the top is the top.
    pub gear: i32,
    /// From −1 to 1 for nose up: elevators, and air control.
    pub pitch: f32,
    /// From −1 to 1 for right side down: ailerons, and air control.
    pub roll: f32,
    /// From 0 to 1.
    pub flaps: f32,
}

/// What a caller does to one wheel, on top of what the engine, the brakes and the steering do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WheelInput {
    /// In N·m, forwards.
    pub drive_torque: f32,
    /// In N·m, from 0.
    pub brake_torque: f32,
    /// In radians to the right, within ±π.
    pub steer_angle: f32,
}

impl VehicleInput {
    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        check_fields!(self;
            throttle: -1.0..=1.0,
            brake: 0.0..=1.0,
            handbrake: 0.0..=1.0,
            steer: -1.0..=1.0,
            clutch: 0.0..=1.0,
            gear: -1..=MAX_GEARS as i32,
            pitch: -1.0..=1.0,
            roll: -1.0..=1.0,
            flaps: 0.0..=1.0,
        );
        Ok(())
    }
}

impl WheelInput {
    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        check_fields!(self;
            drive_torque: -MAX_LOAD..=MAX_LOAD,
            brake_torque: 0.0..=MAX_LOAD,
            steer_angle: -PI..=PI,
        );
        Ok(())
    }
}
