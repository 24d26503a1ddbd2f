//! A cloth's settings.

use super::CrumpleResult;
use super::call::call;
use super::memory::{growable, read_switch, write_sized};
use crate::cloth::ClothSettings;
use crate::error::{Error, Result};

/// A cloth's material and solver settings. All can change between steps, and the defaults are a
/// light cotton. Compliances belong to the fabric, so a finer mesh stretches just as far.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleClothSettings {
    /// Set by `crumple_cloth_settings_init`.
    pub struct_size: u32,
    /// Mass per area, in kg/m²: above 0, up to 1e4. Default 0.2.
    pub density: f32,
    /// Strain per tension along the weave, in m/N, from 0 to 1e9. Default 0: as stiff as the
    /// substeps allow.
    pub stretch_compliance: f32,
    /// Shear strain per tension, in m/N, from 0 to 1e9. It acts where triangles pair up into quads.
    /// Default 0.1.
    pub shear_compliance: f32,
    /// Curvature per moment and width, in 1/(N·m), from 0 to 1e9. Default 1e5.
    pub bend_compliance: f32,
    /// The rate at which velocity in the world decays, in 1/s, from 0 to 1e4. Default 1.
    pub damping: f32,
    /// Viscosity over stiffness, in seconds, from 0 to 10. It calms stretching and bending, and
    /// leaves flight and spin alone. Above 0, constraints cost up to twice as much. Default 0.
    pub internal_damping: f32,
    /// Coulomb's coefficient against colliders, from 0 to 100. Default 0.3.
    pub friction: f32,
    /// How far particles stay from colliders, in metres, from 0 to 10. Default 0.005.
    pub thickness: f32,
    /// Multiplies the asset's maximum distances, from 0 to 1e4. Default 1.
    pub max_distance_scale: f32,
    /// Substeps a second, whatever the frame rate, from 10 to 100000. Twice as many cost twice as
    /// much, and make cloth of zero compliance four times as stiff. Default 960.
    pub substep_rate: u32,
    /// 1 keeps each particle within its rest distance, over the surface, of its nearest pin; 0 does
    /// not. Default 1.
    pub tethers: u32,
}

growable!(CrumpleClothSettings);

impl Default for CrumpleClothSettings {
    fn default() -> Self {
        ClothSettings::default().into()
    }
}

impl From<ClothSettings> for CrumpleClothSettings {
    fn from(settings: ClothSettings) -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            density: settings.density,
            stretch_compliance: settings.stretch_compliance,
            shear_compliance: settings.shear_compliance,
            bend_compliance: settings.bend_compliance,
            damping: settings.damping,
            internal_damping: settings.internal_damping,
            friction: settings.friction,
            thickness: settings.thickness,
            max_distance_scale: settings.max_distance_scale,
            substep_rate: settings.substep_rate,
            tethers: settings.tethers.into(),
        }
    }
}

impl TryFrom<CrumpleClothSettings> for ClothSettings {
    type Error = Error;

    fn try_from(settings: CrumpleClothSettings) -> Result<Self> {
        Ok(Self {
            density: settings.density,
            stretch_compliance: settings.stretch_compliance,
            shear_compliance: settings.shear_compliance,
            bend_compliance: settings.bend_compliance,
            damping: settings.damping,
            internal_damping: settings.internal_damping,
            friction: settings.friction,
            thickness: settings.thickness,
            max_distance_scale: settings.max_distance_scale,
            substep_rate: settings.substep_rate,
            tethers: read_switch("cloth.tethers", settings.tethers)?,
        })
    }
}

/// Fills in the defaults. `size` is `sizeof(*settings)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_settings_init(
    settings: *mut CrumpleClothSettings,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("settings", settings, size, Default::default()) })
}
