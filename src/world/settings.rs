//! What all of a world's systems share.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::error::{Result, check_positive};
use crate::math::check_vector;
use crate::rigid::RigidSettings;

/// A world's settings. They can change between steps, and are saved with it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WorldSettings {
    /// In m/s², in any direction.
    pub gravity: Vec3,
    /// The most time that one step simulates, in seconds. The rest is dropped and reported, so that
    /// one slow frame cannot make the next slower.
    pub max_dt: f32,
    /// How bodies are solved.
    pub bodies: RigidSettings,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self { gravity: Vec3::new(0.0, -9.81, 0.0), max_dt: 0.1, bodies: RigidSettings::default() }
    }
}

impl WorldSettings {
    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        check_vector("world.gravity", self.gravity, 1e5)?;
        check_positive("world.max_dt", self.max_dt, 10.0)?;
        self.bodies.validate()
    }
}
