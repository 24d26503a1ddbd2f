//! Settings of one destructible, and of all debris.

use serde::{Deserialize, Serialize};

use super::MAX_HEALTH;
use crate::collision::MAX_EXTENT;
use crate::error::{Result, check_positive, check_range};
use crate::handle::MAX_OBJECTS;
use crate::math::Pose;
use crate::object::Label;
use crate::rigid::{BodySettings, Velocity};

/// How damage fades with the distance d: it is whole within `min_radius`, none past `max_radius`,
/// and between them ((max − d) / (max − min)) to the power of `exponent`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Falloff {
    /// In metres. The default is 0.1.
    pub min_radius: f32,
    /// In metres, and no less than `min_radius`. The default is 0.5.
    pub max_radius: f32,
    /// From 0 to 100. The default is 1.
    pub exponent: f32,
}

impl Default for Falloff {
    fn default() -> Self {
        Self { min_radius: 0.1, max_radius: 0.5, exponent: 1.0 }
    }
}

impl Falloff {
    /// The share of the damage that is left at a distance.
    pub fn share(&self, distance: f32) -> f32 {
        let Self { min_radius, max_radius, exponent } = *self;
        match distance {
            d if d <= min_radius => 1.0,
            d if d < max_radius => {
                libm::powf((max_radius - d) / (max_radius - min_radius), exponent)
            }
            _ => 0.0,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        check_range("min_radius", self.min_radius, 0.0..=MAX_EXTENT)?;
        check_range("max_radius", self.max_radius, self.min_radius..=MAX_EXTENT)?;
        check_range("exponent", self.exponent, 0.0..=100.0)
    }
}

/// How a destructible breaks. All can change between steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DestructibleSettings {
    /// The impulse, in N·s, that does one unit of damage. The default is 100.
    pub hardness: f32,
    /// Of an impact's damage.
    pub falloff: Falloff,
    /// A slower contact, in m/s, is no impact. At least 0.01, and 1 by default.
    pub impact_speed: f32,
    /// Whether the bonds of what is anchored carry its weight and loads. The default is no.
    pub stress: bool,
    /// What breaks a bond by crushing it, in Pa. The default is 30 MPa, like concrete.
    pub compression_limit: f32,
    /// By pulling or bending it. The default is 3 MPa.
    pub tension_limit: f32,
    /// By shearing or twisting it. The default is 5 MPa.
    pub shear_limit: f32,
    /// Passes over the bonds in a step while stress is unsolved. More make a collapse start sooner.
    /// The default is 16.
    pub stress_iterations: u32,
}

impl Default for DestructibleSettings {
    fn default() -> Self {
        Self {
            hardness: 100.0,
            falloff: Falloff::default(),
            impact_speed: 1.0,
            stress: false,
            compression_limit: 3e7,
            tension_limit: 3e6,
            shear_limit: 5e6,
            stress_iterations: 16,
        }
    }
}

impl DestructibleSettings {
    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        let check = || {
            check_range("hardness", self.hardness, 1e-9..=MAX_HEALTH)?;
            self.falloff.check()?;
            check_range("impact_speed", self.impact_speed, 0.01..=1e5)?;
            check_positive("compression_limit", self.compression_limit, f32::INFINITY)?;
            check_positive("tension_limit", self.tension_limit, f32::INFINITY)?;
            check_positive("shear_limit", self.shear_limit, f32::INFINITY)?;
            check_range("stress_iterations", self.stress_iterations, 1..=10_000)
        };
        check().map_err(|error| error.inside("destructible"))
    }
}

/// How a destructible starts.
#[derive(Clone, Debug, PartialEq)]
pub struct DestructibleDesc {
    /// Its name and user data, which its bodies share. It cannot be cosmetic.
    pub label: Label,
    /// Where the asset's frame is.
    pub pose: Pose,
    /// Unused if it is anchored.
    pub velocity: Velocity,
    /// Whether the asset's bonds to the world hold. The default is that they do.
    pub anchored: bool,
    /// Whether the host makes the pieces' bodies, and reports their impacts. The default is no.
    pub hosted: bool,
    /// How it breaks.
    pub settings: DestructibleSettings,
    /// Of its body. A piece takes those of the one that it broke from.
    pub body: BodySettings,
}

impl Default for DestructibleDesc {
    fn default() -> Self {
        Self {
            label: Label::default(),
            pose: Pose::IDENTITY,
            velocity: Velocity::ZERO,
            anchored: true,
            hosted: false,
            settings: DestructibleSettings::default(),
            // Pieces have events of their own, and would flood those of contacts.
            body: BodySettings { reports_contacts: false, ..BodySettings::default() },
        }
    }
}

/// A world's budget for debris: the pieces that have broken loose and whose bodies are Crumple's.
/// A piece's size is the longest side of its box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DebrisSettings {
    /// Past this many, the oldest go, and of those the lightest. The default is 2000.
    pub max_count: u32,
    /// Smaller debris goes as it is born, in metres. The default is 0.
    pub min_size: f32,
    /// A larger piece is not debris, and no budget touches it. The default is infinite.
    pub max_size: f32,
    /// Older debris goes, in seconds. The default is infinite.
    pub max_age: f32,
    /// Whether debris hits debris. The default is that it does.
    pub collides: bool,
    /// How many pieces memory is set aside for, so that breaking takes none. The default is 256.
    pub reserve: u32,
}

impl Default for DebrisSettings {
    fn default() -> Self {
        let never = f32::INFINITY;
        Self {
            max_count: 2000,
            min_size: 0.0,
            max_size: never,
            max_age: never,
            collides: true,
            reserve: 256,
        }
    }
}

impl DebrisSettings {
    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        check_range("debris.max_count", self.max_count, 0..=MAX_OBJECTS as u32)?;
        check_range("debris.min_size", self.min_size, 0.0..=MAX_EXTENT)?;
        check_range("debris.max_size", self.max_size, self.min_size..=f32::INFINITY)?;
        check_positive("debris.max_age", self.max_age, f32::INFINITY)?;
        check_range("debris.reserve", self.reserve, 0..=1 << 14)
    }
}
