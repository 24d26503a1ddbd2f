//! How a destructible breaks, and a world's budget for debris.

use super::call::{call, exclusive, shared};
use super::memory::{growable, read_sized, read_switch, write_sized};
use super::{CrumpleResult, CrumpleWorld};
use crate::destruction::{DebrisSettings, DestructibleSettings, Falloff};
use crate::error::{Error, Result};

/// How a destructible breaks. All can change between steps.
///
/// An impact's damage is D = impulse / `hardness`. A bond whose centre is d from it takes D within
/// `min_radius`, none past `max_radius`, and between them D × ((max - d) / (max - min))^`falloff`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleDestructibleSettings {
    /// Set by `crumple_destructible_settings_init`.
    pub struct_size: u32,
    /// The impulse that does one unit of damage, in N·s from 1e-9 to 1e18. Default 100.
    pub hardness: f32,
    /// In metres. Default 0.1.
    pub min_radius: f32,
    /// In metres, and no less than `min_radius`. Default 0.5.
    pub max_radius: f32,
    /// From 0 to 100. Default 1.
    pub falloff: f32,
    /// A slower contact is no impact, in m/s from 0.01. Default 1.
    pub impact_speed: f32,
    /// 1 has the bonds of what is anchored carry its weight and loads; 0 does not. Default 0.
    pub stress: u32,
    /// What breaks a bond by crushing it, in Pa. It may be infinite. Default 3e7.
    pub compression_limit: f32,
    /// By pulling or bending it. Default 3e6.
    pub tension_limit: f32,
    /// By shearing or twisting it. Default 5e6.
    pub shear_limit: f32,
    /// Passes over the bonds in a step while stress is unsolved, from 1 to 10000. More make a
    /// collapse start sooner. Default 16.
    pub stress_iterations: u32,
}

/// A world's budget for debris: the pieces that have broken loose and whose bodies are Crumple's. A
/// piece's size is the longest side of its box.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleDebrisSettings {
    /// Set by `crumple_debris_settings_init`.
    pub struct_size: u32,
    /// Past this many, the oldest go, and of those the lightest. Default 2000.
    pub max_count: u32,
    /// Smaller debris goes as it is born, in metres. Default 0.
    pub min_size: f32,
    /// A larger piece is not debris, and no budget touches it. Default infinite.
    pub max_size: f32,
    /// Older debris goes, in seconds. Default infinite.
    pub max_age: f32,
    /// 1 has debris hit debris; 0 lets it pass through, which is much cheaper. Default 1.
    pub collides: u32,
    /// How many pieces memory is set aside for, so that breaking takes none: up to 16384. Default 256.
    pub reserve: u32,
}

growable!(CrumpleDestructibleSettings, CrumpleDebrisSettings);

impl Default for CrumpleDestructibleSettings {
    fn default() -> Self {
        DestructibleSettings::default().into()
    }
}

impl From<DestructibleSettings> for CrumpleDestructibleSettings {
    fn from(settings: DestructibleSettings) -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            hardness: settings.hardness,
            min_radius: settings.falloff.min_radius,
            max_radius: settings.falloff.max_radius,
            falloff: settings.falloff.exponent,
            impact_speed: settings.impact_speed,
            stress: settings.stress.into(),
            compression_limit: settings.compression_limit,
            tension_limit: settings.tension_limit,
            shear_limit: settings.shear_limit,
            stress_iterations: settings.stress_iterations,
        }
    }
}

impl TryFrom<CrumpleDestructibleSettings> for DestructibleSettings {
    type Error = Error;

    fn try_from(settings: CrumpleDestructibleSettings) -> Result<Self> {
        let CrumpleDestructibleSettings { min_radius, max_radius, falloff, .. } = settings;
        Ok(Self {
            hardness: settings.hardness,
            falloff: Falloff { min_radius, max_radius, exponent: falloff },
            impact_speed: settings.impact_speed,
            stress: read_switch("destructible.stress", settings.stress)?,
            compression_limit: settings.compression_limit,
            tension_limit: settings.tension_limit,
            shear_limit: settings.shear_limit,
            stress_iterations: settings.stress_iterations,
        })
    }
}

impl Default for CrumpleDebrisSettings {
    fn default() -> Self {
        DebrisSettings::default().into()
    }
}

impl From<DebrisSettings> for CrumpleDebrisSettings {
    fn from(settings: DebrisSettings) -> Self {
        let DebrisSettings { max_count, min_size, max_size, max_age, collides, reserve } = settings;
        let (struct_size, collides) = (size_of::<Self>() as u32, collides.into());
        Self { struct_size, max_count, min_size, max_size, max_age, collides, reserve }
    }
}

/// Fills in the defaults. `size` is `sizeof(*settings)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_settings_init(
    settings: *mut CrumpleDestructibleSettings,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("settings", settings, size, Default::default()) })
}

/// Fills in the defaults. `size` is `sizeof(*settings)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_debris_settings_init(
    settings: *mut CrumpleDebrisSettings,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("settings", settings, size, Default::default()) })
}

/// Copies out the world's budget for debris. `size` is `sizeof(*settings)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_debris_get_settings(
    world: CrumpleWorld,
    settings: *mut CrumpleDebrisSettings,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| unsafe {
        write_sized("settings", settings, size, (*hosted.world.debris_settings()).into())
    })
}

/// Changes the budget. Debris that no longer fits it goes in the next step.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_debris_set_settings(
    world: CrumpleWorld,
    settings: *const CrumpleDebrisSettings,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let CrumpleDebrisSettings {
            max_count, min_size, max_size, max_age, collides, reserve, ..
        } = unsafe { read_sized("settings", settings) }?;
        let collides = read_switch("debris.collides", collides)?;
        let settings = DebrisSettings { max_count, min_size, max_size, max_age, collides, reserve };
        hosted.world.set_debris_settings(&settings)
    })
}
