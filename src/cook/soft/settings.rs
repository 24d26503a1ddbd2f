//! What the cooker of soft bodies is given.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::error::{Result, check_index, check_limit, check_positive, check_range, ensure};
use crate::math::{check_vector, checked_direction};
use crate::soft::{MAX_REGIONS, MAX_TETS, SoftMaterial};

/// The most tets that a surface is filled with.
pub const MAX_FILL_TETS: u32 = 1 << 20;
/// How far from its origin a point may lie, in metres.
const MAX_EXTENT: f32 = 1e4;

/// Tets, a surface to fill with them, or tets and a surface for them to carry. All are in metres.
#[derive(Clone, Copy, Debug, Default)]
pub struct SoftSource<'a> {
    /// The corners of `tets`. They keep their order and count, and none is welded to another.
    pub nodes: &'a [Vec3],
    /// In any winding. With none, the surface is filled.
    pub tets: &'a [[u32; 4]],
    /// The vertices of the surface that is shown. They keep their order and count.
    pub positions: &'a [Vec3],
    /// Anticlockwise from outside. They may be open, inside out, or parts that overlap.
    pub triangles: &'a [[u32; 3]],
    /// One for each of `positions`, of any length. Smooth ones stand in for zeros, or for none.
    pub normals: &'a [Vec3],
    /// One for each region. With none, there is one region of the default material.
    pub materials: &'a [SoftMaterial],
    /// An index into `materials` for each of `tets`, or none. When a surface is filled, there is one
    /// for each triangle, and a tet takes that of the nearest on the innermost shell around it.
    pub regions: &'a [u32],
    /// The `nodes` to fix to the anchor. When a surface is filled, they are indices of `positions`,
    /// and each fixes the nearest node.
    pub pins: &'a [u32],
}

/// What to do about given tets that have a dihedral angle under 10°. None of these changes the shape,
/// the volume or the regions, and all drop flat and repeated tets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Slivers {
    /// Nothing.
    Keep,
    /// Move inner nodes, and swap tets for as many others. Each tet that is not swapped keeps its
    /// index, and so whatever else was stored for it.
    #[default]
    Mend,
    /// Also swap tets for more or fewer, which mends more.
    Remesh,
}

/// How to cook a soft body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SoftCookSettings {
    /// About how many tets fill a surface, from 6 to [`MAX_FILL_TETS`].
    pub tet_count: u32,
    /// Gives each open part of that surface this thickness, in metres, as a bowl should have. With
    /// none, holes get lids, and a flat sheet gets 3% of the mesh's size.
    pub thickness: Option<f32>,
    /// What to do about the slivers among given tets.
    pub slivers: Slivers,
    /// Pins the end that lies furthest in this direction.
    pub pin_side: Option<Vec3>,
    /// The depth of that end, as a share of the body's length that way.
    pub pin_band: f32,
}

impl Default for SoftCookSettings {
    fn default() -> Self {
        Self {
            tet_count: 2000,
            thickness: None,
            slivers: Slivers::default(),
            pin_side: None,
            pin_band: 0.02,
        }
    }
}

impl SoftCookSettings {
    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        check_range("cook.tet_count", self.tet_count, 6..=MAX_FILL_TETS)?;
        self.thickness.map_or(Ok(()), |it| check_positive("cook.thickness", it, MAX_EXTENT))?;
        self.pin_side.map(|side| checked_direction("cook.pin_side", side)).transpose()?;
        check_range("cook.pin_band", self.pin_band, 0.0..=1.0)
    }
}

impl SoftSource<'_> {
    pub(super) fn validate(&self) -> Result<()> {
        let Self { nodes, tets, positions, triangles, normals, materials, regions, pins } = *self;
        let has_either = !tets.is_empty() || !triangles.is_empty();
        ensure!(has_either, InvalidArgument, "tets or triangles must not be empty");
        check_limit("tets", tets.len(), MAX_TETS)?;
        check_limit("triangles", triangles.len(), MAX_TETS)?;
        check_limit("materials", materials.len(), MAX_REGIONS)?;
        for (index, material) in materials.iter().enumerate() {
            material.validate().map_err(|e| e.inside(format_args!("materials[{index}]")))?;
        }
        for (name, points) in [("nodes", nodes), ("positions", positions), ("normals", normals)] {
            check_limit(name, points.len(), MAX_TETS)?;
            for (index, &point) in points.iter().enumerate() {
                check_vector(format_args!("{name}[{index}]"), point, MAX_EXTENT.into())?;
            }
        }
        let [points, cells] = match tets.is_empty() {
            true => [positions.len(), triangles.len()],
            false => [nodes.len(), tets.len()],
        };
        for (name, given, wanted) in
            [("normals", normals.len(), positions.len()), ("regions", regions.len(), cells)]
        {
            let fits = given == 0 || given == wanted;
            ensure!(fits, InvalidArgument, "{name} must number 0 or {wanted}, got {given}");
        }
        for (name, indices, width, count) in [
            ("tets", tets.as_flattened(), 4, nodes.len()),
            ("triangles", triangles.as_flattened(), 3, positions.len()),
            ("regions", regions, 1, materials.len().max(1)),
            ("pins", pins, 1, points),
        ] {
            for (at, &index) in indices.iter().enumerate() {
                check_index(format_args!("{name}[{}]", at / width), index, count)?;
            }
        }
        Ok(())
    }
}
