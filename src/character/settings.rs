//! How a character walks, and how its motor drives it.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use serde::{Deserialize, Serialize};

use crate::error::{Result, check_range};

/// How a character meets its surroundings. All can change between moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CharacterSettings {
    /// The gap that it keeps from everything, in metres from 0.001 to 10. A host's rough answers
    /// need 0.01 or more.
    pub skin: f32,
    /// The steepest ground that it walks on, in radians from 0 to a right angle.
    pub slope_limit: f32,
    /// The highest thing that it steps onto, in metres.
    pub step_height: f32,
    /// The least room that a step must have on top, in metres above 0, so that a ladder is no stair.
    pub step_depth: f32,
    /// How far down it follows ground that drops away, in metres.
    pub snap_distance: f32,
    /// The time in which the camera makes up 63% of a step, in seconds. With 0 it does so at once.
    pub step_smoothing: f32,
    /// What it weighs on dynamic bodies with, in kg.
    pub mass: f32,
    /// The most that it pushes a dynamic body with, in N.
    pub strength: f32,
    /// The layers that it is on, as bits.
    pub layers: u32,
    /// The layers that block it. A body or a character must also have one of its layers in theirs.
    pub mask: u32,
    /// Of those, the layers that only bear it from above.
    pub one_way_layers: u32,
    /// Whether it slides down steep ground, or is held where it lands.
    pub slides: bool,
    /// Whether it turns about its up as its ground does.
    pub turns_with_ground: bool,
    /// The host's id for its own stand-in for this character, which must not block it.
    pub host_id: Option<u64>,
    /// For moves with [`Intent::Drive`](super::Intent::Drive).
    pub motor: MotorSettings,
}

impl Default for CharacterSettings {
    fn default() -> Self {
        Self {
            skin: 0.02,
            slope_limit: FRAC_PI_4,
            step_height: 0.3,
            step_depth: 0.1,
            snap_distance: 0.3,
            step_smoothing: 0.08,
            mass: 70.0,
            strength: 500.0,
            layers: 1,
            mask: u32::MAX,
            one_way_layers: 0,
            slides: true,
            turns_with_ground: true,
            host_id: None,
            motor: MotorSettings::default(),
        }
    }
}

impl CharacterSettings {
    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        check_range("character.skin", self.skin, 1e-3..=10.0)?;
        check_range("character.slope_limit", self.slope_limit, 0.0..=FRAC_PI_2)?;
        check_range("character.step_height", self.step_height, 0.0..=1e3)?;
        check_range("character.step_depth", self.step_depth, 1e-4..=1e3)?;
        check_range("character.snap_distance", self.snap_distance, 0.0..=1e3)?;
        check_range("character.step_smoothing", self.step_smoothing, 0.0..=10.0)?;
        check_range("character.mass", self.mass, 0.0..=1e9)?;
        check_range("character.strength", self.strength, 0.0..=1e12)?;
        self.motor.validate()
    }
}

/// How the motor turns a wanted velocity and a jump into motion.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MotorSettings {
    /// Towards the wanted velocity on the ground, in m/s².
    pub acceleration: f32,
    /// In its place when the wanted velocity is the slower, in m/s².
    pub braking: f32,
    /// The share of `acceleration` that it has in the air, from 0 to 1.
    pub air_control: f32,
    /// Multiplies the strength of the world's gravity, which pulls against the character's up.
    pub gravity_scale: f32,
    /// The fastest that it falls, in m/s.
    pub fall_speed: f32,
    /// What a jump starts with, in m/s: √(2gh) for a height h.
    pub jump_speed: f32,
    /// How long after leaving the ground it can still jump, in seconds.
    pub coyote_time: f32,
    /// How long a jump that came too early waits for the ground, in seconds.
    pub jump_buffer: f32,
    /// The coefficient of friction while it slides down steep ground.
    pub slide_friction: f32,
}

impl Default for MotorSettings {
    fn default() -> Self {
        Self {
            acceleration: 40.0,
            braking: 60.0,
            air_control: 0.25,
            gravity_scale: 1.0,
            fall_speed: 55.0,
            jump_speed: 4.5,
            coyote_time: 0.1,
            jump_buffer: 0.1,
            slide_friction: 0.0,
        }
    }
}

impl MotorSettings {
    fn validate(&self) -> Result<()> {
        check_range("character.acceleration", self.acceleration, 0.0..=1e9)?;
        check_range("character.braking", self.braking, 0.0..=1e9)?;
        check_range("character.air_control", self.air_control, 0.0..=1.0)?;
        check_range("character.gravity_scale", self.gravity_scale, 0.0..=1e3)?;
        check_range("character.fall_speed", self.fall_speed, 0.0..=1e3)?;
        check_range("character.jump_speed", self.jump_speed, 0.0..=1e3)?;
        check_range("character.coyote_time", self.coyote_time, 0.0..=10.0)?;
        check_range("character.jump_buffer", self.jump_buffer, 0.0..=10.0)?;
        check_range("character.slide_friction", self.slide_friction, 0.0..=10.0)
    }
}
