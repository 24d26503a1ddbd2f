//! What a surface is made of.

use serde::{Deserialize, Serialize};

use crate::error::{Result, check_range};

/// The most materials in one mesh or height field.
pub const MAX_MATERIALS: usize = 1 << 16;
/// Far above rubber's, and low enough that products of it stay finite.
const MAX_FRICTION: f32 = 1000.0;

/// How a surface grips and bounces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Material {
    /// Coulomb's coefficient, from 0 to 1000. The default is 0.6.
    pub friction: f32,
    /// The share of the speed of approach that a bounce returns, from 0 (the default) to 1.
    pub restitution: f32,
    /// The game's own name for the surface, carried by hits and contacts.
    pub user_id: u32,
}

impl Default for Material {
    fn default() -> Self {
        Self { friction: 0.6, restitution: 0.0, user_id: 0 }
    }
}

impl Material {
    /// Checks that every field is in its range.
    pub fn validate(&self) -> Result<()> {
        self.check().map_err(|error| error.inside("material"))
    }

    pub(super) fn check(&self) -> Result<()> {
        check_range("friction", self.friction, 0.0..=MAX_FRICTION)?;
        check_range("restitution", self.restitution, 0.0..=1.0)
    }
}
