//! A character's settings.

use super::CrumpleResult;
use super::call::call;
use super::memory::{growable, read_switch, write_sized};
use crate::character::{CharacterSettings, MotorSettings};
use crate::error::{Error, Result};

/// How a character meets its surroundings. All can change between moves. The fields from
/// `acceleration` to `slide_friction` are its motor's, for moves with `CRUMPLE_MOVE_DRIVEN`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleCharacterSettings {
    /// Set by `crumple_character_settings_init`.
    pub struct_size: u32,
    /// The gap that it keeps from everything, in metres from 0.001 to 10. A host's rough answers
    /// need 0.01 or more. Default 0.02.
    pub skin: f32,
    /// The steepest ground that it walks on, in radians from 0 to pi / 2. Default pi / 4.
    pub slope_limit: f32,
    /// The highest thing that it steps onto, in metres from 0 to 1000. Default 0.3.
    pub step_height: f32,
    /// The least room that a step must have on top, so that a ladder is no stair, in metres from
    /// 1e-4 to 1000. Default 0.1.
    pub step_depth: f32,
    /// How far down it follows ground that drops away, in metres from 0 to 1000. Default 0.3.
    pub snap_distance: f32,
    /// The time in which `camera_offset` makes up 63% of a step, in seconds from 0 to 10.
    /// Default 0.08.
    pub step_smoothing: f32,
    /// What it weighs on dynamic and mirrored bodies with, in kg from 0 to 1e9. Default 70.
    pub mass: f32,
    /// The most that it pushes one with, in N from 0 to 1e12. Default 500.
    pub strength: f32,
    /// The layers that it is on, as bits. Default 1.
    pub layers: u32,
    /// The layers that block it. A body or a character must also have one of its layers in their
    /// own mask. Default all.
    pub mask: u32,
    /// Of those, the layers that only bear it from above. Default 0.
    pub one_way_layers: u32,
    /// 1 slides it down steep ground; 0 holds it where it lands. Default 1.
    pub slides: u32,
    /// 1 turns it about its up as its ground turns; 0 does not. Default 1.
    pub turns_with_ground: u32,
    /// Towards the wanted velocity on the ground, in m/s² from 0 to 1e9. Default 40.
    pub acceleration: f32,
    /// In its place when the wanted velocity is the slower. Default 60.
    pub braking: f32,
    /// The share of `acceleration` that it has in the air, from 0 to 1. Default 0.25.
    pub air_control: f32,
    /// Multiplies the strength of the world's gravity, which pulls against the character's up, from
    /// 0 to 1000. Default 1.
    pub gravity_scale: f32,
    /// The fastest that it falls, in m/s from 0 to 1000. Default 55.
    pub fall_speed: f32,
    /// What a jump starts with, in m/s from 0 to 1000: sqrt(2 g h) for a height h. Default 4.5.
    pub jump_speed: f32,
    /// How long after leaving the ground it can still jump, in seconds from 0 to 10. Default 0.1.
    pub coyote_time: f32,
    /// How long a jump that came too early waits for the ground, in seconds from 0 to 10.
    /// Default 0.1.
    pub jump_buffer: f32,
    /// The coefficient of friction while it slides down steep ground, from 0 to 10. Default 0.
    pub slide_friction: f32,
    /// 1 if `host_id` is given, or else 0. Default 0.
    pub has_host_id: u32,
    /// The id of the host's own collider for this character, which must not block it.
    pub host_id: u64,
}

growable!(CrumpleCharacterSettings);

impl Default for CrumpleCharacterSettings {
    fn default() -> Self {
        CharacterSettings::default().into()
    }
}

impl From<CharacterSettings> for CrumpleCharacterSettings {
    fn from(settings: CharacterSettings) -> Self {
        let motor = settings.motor;
        Self {
            struct_size: size_of::<Self>() as u32,
            skin: settings.skin,
            slope_limit: settings.slope_limit,
            step_height: settings.step_height,
            step_depth: settings.step_depth,
            snap_distance: settings.snap_distance,
            step_smoothing: settings.step_smoothing,
            mass: settings.mass,
            strength: settings.strength,
            layers: settings.layers,
            mask: settings.mask,
            one_way_layers: settings.one_way_layers,
            slides: settings.slides.into(),
            turns_with_ground: settings.turns_with_ground.into(),
            acceleration: motor.acceleration,
            braking: motor.braking,
            air_control: motor.air_control,
            gravity_scale: motor.gravity_scale,
            fall_speed: motor.fall_speed,
            jump_speed: motor.jump_speed,
            coyote_time: motor.coyote_time,
            jump_buffer: motor.jump_buffer,
            slide_friction: motor.slide_friction,
            has_host_id: settings.host_id.is_some().into(),
            host_id: settings.host_id.unwrap_or(0),
        }
    }
}

impl TryFrom<CrumpleCharacterSettings> for CharacterSettings {
    type Error = Error;

    fn try_from(settings: CrumpleCharacterSettings) -> Result<Self> {
        let has_host_id = read_switch("character.has_host_id", settings.has_host_id)?;
        let turns = read_switch("character.turns_with_ground", settings.turns_with_ground)?;
        Ok(Self {
            skin: settings.skin,
            slope_limit: settings.slope_limit,
            step_height: settings.step_height,
            step_depth: settings.step_depth,
            snap_distance: settings.snap_distance,
            step_smoothing: settings.step_smoothing,
            mass: settings.mass,
            strength: settings.strength,
            layers: settings.layers,
            mask: settings.mask,
            one_way_layers: settings.one_way_layers,
            slides: read_switch("character.slides", settings.slides)?,
            turns_with_ground: turns,
            host_id: has_host_id.then_some(settings.host_id),
            motor: MotorSettings {
                acceleration: settings.acceleration,
                braking: settings.braking,
                air_control: settings.air_control,
                gravity_scale: settings.gravity_scale,
                fall_speed: settings.fall_speed,
                jump_speed: settings.jump_speed,
                coyote_time: settings.coyote_time,
                jump_buffer: settings.jump_buffer,
                slide_friction: settings.slide_friction,
            },
        })
    }
}

/// Fills in the defaults. `size` is `sizeof(*settings)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_character_settings_init(
    settings: *mut CrumpleCharacterSettings,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("settings", settings, size, Default::default()) })
}
