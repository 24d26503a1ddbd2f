//! Cooking levels.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::collision::{Material, MeshDesc, Shape};
use crate::error::{Result, check_positive, check_range};
use crate::simd::StandardFloats;

/// From micrometres to megametres.
const MAX_SCALE: f32 = 1e6;

/// A level's triangles, as an artist made them.
#[derive(Clone, Copy, Debug, Default)]
pub struct LevelSource<'a> {
    /// In any unit: see [`LevelCookSettings::scale`].
    pub positions: &'a [Vec3],
    /// Indices into `positions`, in any winding.
    pub triangles: &'a [[u32; 3]],
    /// With none, there is one default material.
    pub materials: &'a [Material],
    /// An index into `materials` for each triangle. With none, all have the first.
    pub triangle_materials: &'a [u16],
}

/// How a level is cooked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LevelCookSettings {
    /// Metres in one of the source's units. The default is 1.
    pub scale: f32,
    /// Vertices this close after scaling become one, in metres from 0 to 1. The default is 0.1 mm.
    pub weld_distance: f32,
}

impl Default for LevelCookSettings {
    fn default() -> Self {
        Self { scale: 1.0, weld_distance: MeshDesc::default().weld_distance }
    }
}

impl LevelCookSettings {
    /// Checks that every field is in its range.
    pub fn validate(&self) -> Result<()> {
        check_positive("cook.scale", self.scale, MAX_SCALE)?;
        check_range("cook.weld_distance", self.weld_distance, 0.0..=1.0)
    }
}

/// Cooks any triangles into a mesh shape, in metres. Its parts are the source's triangles.
///
/// Store it with [`Shape::to_bytes`]. [`Shape::from_bytes`] needs no cooking, and builds nothing.
pub fn level(source: &LevelSource<'_>, settings: &LevelCookSettings) -> Result<Arc<Shape>> {
    let _floats = StandardFloats::enter();
    settings.validate()?;
    let LevelSource { positions, triangles, materials, triangle_materials } = *source;
    Shape::mesh(&MeshDesc {
        positions: &Vec::from_iter(positions.iter().map(|&position| position * settings.scale)),
        triangles,
        materials,
        triangle_materials,
        weld_distance: settings.weld_distance,
    })
}
