//! What a soft asset is built from.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{SoftCookReport, SoftMaterial};
use crate::error::{Result, check_index, check_limit, ensure};
use crate::math::check_vector;

/// The most tets in an asset, and the most nodes, render vertices and render triangles.
pub const MAX_TETS: usize = 1 << 21;
/// The most materials in an asset.
pub const MAX_REGIONS: usize = 256;

/// How far from its origin a node may rest, in metres.
const MAX_EXTENT: f64 = 1e4;
/// Six times a tet's volume over its longest edge cubed, below which floats cannot invert its shape.
const MIN_PLUMPNESS: f64 = 1e-5;

/// A mesh of tetrahedra at rest, in metres.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SoftData {
    /// The corners. One that no tet uses has no mass, and stays with the body's anchor.
    pub nodes: Vec<Vec3>,
    /// Four nodes each, in any winding.
    pub tets: Vec<[u32; 4]>,
    /// At least one.
    pub materials: Vec<SoftMaterial>,
    /// Each tet's material, or empty if all have the first.
    pub regions: Vec<u8>,
    /// The nodes that follow the body's anchor.
    pub pins: Vec<u32>,
    /// What is shown. With none, that is the tets' own surface.
    pub render: Option<RenderMesh>,
    /// What cooking repaired.
    pub report: SoftCookReport,
}

/// A mesh that the tets carry along.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RenderMesh {
    /// At rest, in the frame of the nodes.
    pub positions: Vec<Vec3>,
    /// One for each position, of unit length.
    pub normals: Vec<Vec3>,
    /// For each position, the tet that holds it or is nearest.
    pub tets: Vec<u32>,
    /// Anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

impl SoftData {
    /// The index of a tet's material.
    pub fn region(&self, tet: usize) -> usize {
        self.regions.get(tet).map_or(0, |&region| region.into())
    }

    /// A tet's volume in m³, which is negative if it is wound the other way.
    pub fn signed_volume(&self, tet: usize) -> f64 {
        let [a, b, c, d] = self.tets[tet].map(|node| self.nodes[node as usize].as_dvec3());
        (b - a).cross(c - a).dot(d - a) / 6.0
    }

    /// Whether a tet is too flat to simulate. The cooker mends or drops those.
    pub fn is_flat(&self, tet: usize) -> bool {
        let [a, b, c, d] = self.tets[tet].map(|node| self.nodes[node as usize].as_dvec3());
        let edges = [b - a, c - a, d - a, c - b, d - b, d - c];
        let longest = edges.iter().fold(0.0, |longest, edge| edge.length().max(longest));
        let volume = self.signed_volume(tet).abs();
        6.0 * volume <= MIN_PLUMPNESS * longest * longest * longest || volume < 1e-18
    }

    /// In kilograms.
    pub(super) fn mass(&self) -> f64 {
        let density = |tet| f64::from(self.materials[self.region(tet)].density);
        (0..self.tets.len()).map(|tet| self.signed_volume(tet) * density(tet)).sum()
    }

    /// The side of a cube that holds six tets of the mean volume.
    pub(super) fn cell_size(&self) -> f32 {
        let volume: f64 = (0..self.tets.len()).map(|tet| self.signed_volume(tet)).sum();
        libm::cbrt(6.0 * volume / self.tets.len() as f64) as f32
    }

    pub(super) fn validate(&self) -> Result<()> {
        let Self { nodes, tets, materials, regions, pins, render, .. } = self;
        ensure!(!tets.is_empty(), InvalidArgument, "tets must not be empty");
        ensure!(!materials.is_empty(), InvalidArgument, "materials must not be empty");
        check_limit("tets", tets.len(), MAX_TETS)?;
        check_limit("nodes", nodes.len(), MAX_TETS)?;
        check_limit("materials", materials.len(), MAX_REGIONS)?;
        check_points("nodes", nodes)?;
        check_indices("tets", tets.as_flattened(), 4, nodes.len())?;
        check_indices("pins", pins, 1, nodes.len())?;
        for (index, material) in materials.iter().enumerate() {
            material.validate().map_err(|e| e.inside(format_args!("materials[{index}]")))?;
        }
        if !regions.is_empty() {
            check_count("regions", regions.len(), tets.len())?;
        }
        for tet in 0..tets.len() {
            check_index(format_args!("regions[{tet}]"), self.region(tet) as u32, materials.len())?;
            ensure!(!self.is_flat(tet), InvalidArgument, "tets[{tet}] must not be flat");
        }
        render.iter().try_for_each(|mesh| mesh.validate(tets.len()).map_err(|e| e.inside("render")))
    }
}

impl RenderMesh {
    fn validate(&self, tets: usize) -> Result<()> {
        let count = self.positions.len();
        check_limit("positions", count, MAX_TETS)?;
        check_limit("triangles", self.triangles.len(), MAX_TETS)?;
        check_count("normals", self.normals.len(), count)?;
        check_count("tets", self.tets.len(), count)?;
        check_points("positions", &self.positions)?;
        check_points("normals", &self.normals)?;
        check_indices("tets", &self.tets, 1, tets)?;
        check_indices("triangles", self.triangles.as_flattened(), 3, count)
    }
}

fn check_count(name: &str, count: usize, wanted: usize) -> Result<()> {
    ensure!(count == wanted, InvalidArgument, "{name} must number {wanted}, got {count}");
    Ok(())
}

fn check_points(name: &str, points: &[Vec3]) -> Result<()> {
    let check = |(index, &point)| check_vector(format_args!("{name}[{index}]"), point, MAX_EXTENT);
    points.iter().enumerate().try_for_each(check)
}

fn check_indices(name: &str, indices: &[u32], group: usize, count: usize) -> Result<()> {
    let check = |(at, &index)| check_index(format_args!("{name}[{}]", at / group), index, count);
    indices.iter().enumerate().try_for_each(check)
}
