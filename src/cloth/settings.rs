//! What an instance is made of, and how finely it is solved.

use serde::{Deserialize, Serialize};

use crate::error::{Result, check_positive, check_range};

/// A compliance at which a constraint does nothing that can be seen.
const MAX_COMPLIANCE: f32 = 1e9;

/// A cloth's material and solver settings. All can change between steps.
///
/// Compliances belong to the fabric, not to its edges, so a finer mesh stretches just as far.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClothSettings {
    /// Mass per area, in kg/m².
    pub density: f32,
    /// Strain per tension along the weave, in m/N. Zero is as stiff as the substeps allow.
    pub stretch_compliance: f32,
    /// Shear strain per tension, in m/N. It acts where triangles pair up into quads.
    pub shear_compliance: f32,
    /// Curvature per moment and width, in 1/(N·m).
    pub bend_compliance: f32,
    /// The rate at which velocity in the world decays, in 1/s, as in still air.
    pub damping: f32,
    /// Viscosity over stiffness, in seconds. It calms stretching and bending, and leaves flight and
    /// spin alone. Above zero, constraints cost up to twice as much.
    pub internal_damping: f32,
    /// Coulomb's coefficient against colliders.
    pub friction: f32,
    /// How far particles stay from colliders, in metres.
    pub thickness: f32,
    /// Multiplies the asset's maximum distances.
    pub max_distance_scale: f32,
    /// Substeps a second, whatever the frame rate. Twice as many cost twice as much, and make cloth
    /// of zero compliance four times as stiff. A multiple of the frame rate saves a pass.
    pub substep_rate: u32,
    /// Whether each particle is kept within its rest distance, over the surface, of its nearest pin.
    pub tethers: bool,
}

impl Default for ClothSettings {
    /// A light cotton.
    fn default() -> Self {
        Self {
            density: 0.2,
            stretch_compliance: 0.0,
            shear_compliance: 0.1,
            bend_compliance: 1e5,
            damping: 1.0,
            internal_damping: 0.0,
            friction: 0.3,
            thickness: 0.005,
            max_distance_scale: 1.0,
            substep_rate: 960,
            tethers: true,
        }
    }
}

impl ClothSettings {
    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        check_positive("cloth.density", self.density, 1e4)?;
        check_range("cloth.stretch_compliance", self.stretch_compliance, 0.0..=MAX_COMPLIANCE)?;
        check_range("cloth.shear_compliance", self.shear_compliance, 0.0..=MAX_COMPLIANCE)?;
        check_range("cloth.bend_compliance", self.bend_compliance, 0.0..=MAX_COMPLIANCE)?;
        check_range("cloth.damping", self.damping, 0.0..=1e4)?;
        check_range("cloth.internal_damping", self.internal_damping, 0.0..=10.0)?;
        check_range("cloth.friction", self.friction, 0.0..=100.0)?;
        check_range("cloth.thickness", self.thickness, 0.0..=10.0)?;
        check_range("cloth.max_distance_scale", self.max_distance_scale, 0.0..=1e4)?;
        check_range("cloth.substep_rate", self.substep_rate, 10..=100_000)
    }
}
