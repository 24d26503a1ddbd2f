//! Settings of one body, and of them all.

use serde::{Deserialize, Serialize};

use crate::error::{Result, check_range};

/// How a body behaves. All can change between steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BodySettings {
    /// The layers that it is on, as bits.
    pub layers: u32,
    /// The layers that it collides with. Two bodies collide if each is on a layer in the other's mask.
    pub mask: u32,
    /// Multiplies the world's gravity.
    pub gravity_scale: f32,
    /// The rate at which its velocity decays, in 1/s.
    pub linear_damping: f32,
    /// The rate at which its spin decays, in 1/s.
    pub angular_damping: f32,
    /// Whether it only reports what overlaps it, and pushes nothing.
    pub sensor: bool,
    /// Whether it may fall asleep, once all that it touches has been still for a while.
    pub can_sleep: bool,
    /// Whether it is swept when fast, so that it passes through nothing.
    pub continuous: bool,
    /// Whether it precesses and tumbles, keeping its angular momentum instead of its spin.
    pub gyroscopic: bool,
    /// Whether its contacts make events. One body of a pair is enough.
    pub reports_contacts: bool,
}

impl Default for BodySettings {
    fn default() -> Self {
        Self {
            layers: 1,
            mask: u32::MAX,
            gravity_scale: 1.0,
            linear_damping: 0.0,
            angular_damping: 0.05,
            sensor: false,
            can_sleep: true,
            continuous: true,
            gyroscopic: true,
            reports_contacts: true,
        }
    }
}

impl BodySettings {
    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        check_range("body.gravity_scale", self.gravity_scale, -1e3..=1e3)?;
        check_range("body.linear_damping", self.linear_damping, 0.0..=1e4)?;
        check_range("body.angular_damping", self.angular_damping, 0.0..=1e4)
    }
}

/// How a world solves its bodies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RigidSettings {
    /// The least substeps a second. Twice as many make stacks and joints four times as stiff.
    pub substep_rate: u32,
    /// Slower impacts than this, in m/s, do not bounce.
    pub bounce_speed: f32,
    /// The fastest that overlap is pushed out, in m/s.
    pub push_out_speed: f32,
    /// A body none of whose points is faster than this, in m/s, is still. Zero keeps all awake.
    pub sleep_speed: f32,
}

impl Default for RigidSettings {
    fn default() -> Self {
        Self { substep_rate: 480, bounce_speed: 0.5, push_out_speed: 3.0, sleep_speed: 0.03 }
    }
}

impl RigidSettings {
    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        check_range("world.body_substep_rate", self.substep_rate, 60..=20_000)?;
        check_range("world.bounce_speed", self.bounce_speed, 0.0..=1e3)?;
        check_range("world.push_out_speed", self.push_out_speed, 0.0..=1e3)?;
        check_range("world.sleep_speed", self.sleep_speed, 0.0..=1e3)
    }
}
