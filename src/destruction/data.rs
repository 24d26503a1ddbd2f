//! What a destructible asset is made of.

use std::ops::Range;
use std::sync::Arc;

use glam::{Mat3, Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

use crate::collision::{MAX_CHILDREN, MAX_EXTENT, Shape};
use crate::error::{Result, check_index, check_limit, check_positive, check_range, ensure};
use crate::math::check_vector;
use crate::sort::Arrange;

/// The most chunks in an asset, on all levels together.
pub const MAX_CHUNKS: usize = 1 << 15;
/// The most levels of chunks, with the uncut one.
pub const MAX_LEVELS: usize = 8;
/// The most bonds in an asset.
pub const MAX_BONDS: usize = 1 << 20;
/// The most health or damage, short of the infinite health of what never breaks.
pub const MAX_HEALTH: f32 = 1e18;

/// Chunks, their hulls, and the bonds between them. All of it is in one frame, the source mesh's,
/// so a chunk's transform is the pose of the piece that it is in.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DestructibleData {
    /// Depth first: each is followed by all that it is cut into. Those with no children are leaves.
    pub chunks: Vec<Chunk>,
    /// Between leaves, or from a leaf to the world.
    pub bonds: Vec<Bond>,
    /// Convex shapes, which chunks name by index.
    #[serde(skip)]
    pub hulls: Vec<Arc<Shape>>,
    /// For each level, the least damage that the bonds between its chunks feel.
    pub thresholds: Vec<f32>,
    /// The material of the faces that the source did not have.
    pub interior_material: u32,
    /// What cooking found.
    pub report: FractureReport,
}

/// A solid part of the object.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    /// The chunk that it was cut from. The whole mesh, or an artist's piece, has none.
    pub parent: Option<u32>,
    /// In m³.
    pub volume: f32,
    /// In kg.
    pub mass: f32,
    /// Its centre of mass.
    pub centre: Vec3,
    /// About that, in kg·m².
    pub inertia: Mat3,
    /// What it collides as: at least one. A concave chunk with children shares theirs.
    pub hulls: Vec<u32>,
    /// What it looks like.
    pub mesh: ChunkMesh,
}

/// A closed render mesh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ChunkMesh {
    /// Split wherever an attribute jumps.
    pub vertices: Vec<Vertex>,
    /// Anticlockwise from outside, and in the order of their materials.
    pub triangles: Vec<[u32; 3]>,
    /// One for each triangle.
    pub materials: Vec<u32>,
}

/// A corner of a [`ChunkMesh`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vertex {
    /// Where it lies in the unbroken object, and so also its coordinate in a 3D texture.
    pub position: Vec3,
    /// A unit vector.
    pub normal: Vec3,
    /// The source's, or on a cut a projection that is the same for all chunks along it.
    pub uv: Vec2,
    /// Along rising u. Its w is ±1: v rises along w × normal × tangent.
    pub tangent: Vec4,
}

/// What holds a leaf to another, or to the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bond {
    /// One leaf.
    pub chunk: u32,
    /// The other, or none for the world.
    pub other: Option<u32>,
    /// Of the face that they share, in m².
    pub area: f32,
    /// Of that face.
    pub centre: Vec3,
    /// A unit vector from `chunk` to `other`.
    pub normal: Vec3,
    /// The damage that breaks it. It may be infinite.
    pub health: f32,
}

/// What cooking found in a mesh, and what it did about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FractureReport {
    /// Of the mesh once repaired, in m³.
    pub source_volume: f32,
    /// Of the crumbs that were too small to keep, in m³.
    pub dropped_volume: f32,
    /// How many there were.
    pub dropped_chunks: u32,
    /// Sites that were too near an earlier one to have a cell.
    pub merged_sites: u32,
    /// Vertices that were joined to another across a seam.
    pub welded_vertices: u32,
    /// Triangles that were repeated, had no area, or lay back to back inside the mesh.
    pub dropped_triangles: u32,
    /// Triangles that faced inwards.
    pub flipped_triangles: u32,
    /// Holes that were given a lid.
    pub filled_holes: u32,
    /// Open parts that were given a thickness.
    pub thickened_parts: u32,
    /// Meshes, or artist's pieces, whose parts overlapped and were made one solid.
    pub united_meshes: u32,
    /// Those in which that failed. Their chunks are closed, but overlap, and weigh too much.
    pub overlapping_meshes: u32,
}

impl ChunkMesh {
    /// Whether every edge has exactly two triangles, which run along it in opposite directions.
    /// Vertices at one position count as one.
    pub fn is_closed(&self) -> bool {
        let place = |vertex: u32| {
            self.vertices.get(vertex as usize).map(|v| v.position.to_array().map(f32::to_bits))
        };
        let sides = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let mut sides: Vec<_> = sides.map(|side| side.map(place)).collect();
        sides.arrange();
        sides.windows(2).all(|pair| pair[0] != pair[1])
            && sides.iter().all(|&[a, b]| a != b && sides.binary_search(&[b, a]).is_ok())
    }

    fn check(&self) -> Result<()> {
        for vertex in &self.vertices {
            check_vector("mesh.position", vertex.position, MAX_EXTENT.into())?;
            let sound = vertex.normal.is_finite() && vertex.uv.is_finite();
            ensure!(sound && vertex.tangent.is_finite(), InvalidArgument, "mesh must be finite");
        }
        let count = self.vertices.len();
        self.triangles.iter().flatten().try_for_each(|&i| check_index("mesh.index", i, count))?;
        let matched = self.materials.len() == self.triangles.len() && self.materials.is_sorted();
        ensure!(matched, InvalidArgument, "mesh.materials must be one a triangle, in rising order");
        Ok(())
    }
}

impl Chunk {
    fn check(&self, hull_count: usize) -> Result<()> {
        check_positive("volume", self.volume, f32::MAX)?;
        check_range("mass", self.mass, 1e-12..=1e15 / MAX_CHUNKS as f32)?;
        check_vector("centre", self.centre, MAX_EXTENT.into())?;
        let wide = self.inertia.as_dmat3();
        let minor = wide.x_axis.x * wide.y_axis.y - wide.x_axis.y * wide.y_axis.x;
        let sound = wide == wide.transpose()
            && wide.inverse().as_mat3().is_finite()
            && [wide.x_axis.x, minor, wide.determinant()].iter().all(|&value| value > 0.0);
        ensure!(sound, InvalidArgument, "inertia must be symmetric and positive definite");
        ensure!(!self.hulls.is_empty(), InvalidArgument, "hulls must not be empty");
        self.hulls.iter().try_for_each(|&hull| check_index("hulls", hull, hull_count))?;
        self.mesh.check()
    }
}

pub(crate) fn check_health(name: impl std::fmt::Display, health: f32) -> Result<()> {
    if health == f32::INFINITY { Ok(()) } else { check_positive(name, health, MAX_HEALTH) }
}

impl DestructibleData {
    /// Checks everything, and returns each chunk's level and the indices of its subtree.
    pub(super) fn check(&self) -> Result<Vec<(u8, Range<u32>)>> {
        let count = self.chunks.len();
        ensure!(count > 0, InvalidArgument, "destructible.chunks must not be empty");
        check_limit("destructible.chunks", count, MAX_CHUNKS)?;
        check_limit("destructible.bonds", self.bonds.len(), MAX_BONDS)?;
        check_limit("destructible.hulls", self.hulls.len(), MAX_CHILDREN)?;
        check_limit("destructible.thresholds", self.thresholds.len(), MAX_LEVELS)?;
        let convex = self.hulls.iter().all(|hull| hull.is_convex());
        ensure!(convex, InvalidArgument, "destructible.hulls must be convex");
        for &threshold in &self.thresholds {
            check_range("destructible.thresholds", threshold, 0.0..=MAX_HEALTH)?;
        }

        let (mut places, mut lineage) = (Vec::<(u8, Range<u32>)>::new(), Vec::new());
        for (index, chunk) in (0..).zip(&self.chunks) {
            let name = format_args!("destructible.chunks[{index}]");
            chunk.check(self.hulls.len()).map_err(|error| error.inside(name))?;
            while lineage.pop_if(|last| Some(*last) != chunk.parent).is_some() {}
            let ordered = lineage.last() == chunk.parent.as_ref() && lineage.len() < MAX_LEVELS;
            ensure!(
                ordered,
                InvalidArgument,
                "{name} must follow its parent, in {MAX_LEVELS} levels"
            );
            places.push((lineage.len() as u8, index..index));
            lineage.push(index);
            lineage.iter().for_each(|&above| places[above as usize].1.end = index + 1);
        }

        let is_leaf =
            |chunk: u32| places.get(chunk as usize).is_some_and(|place| place.1.len() == 1);
        for (index, bond) in self.bonds.iter().enumerate() {
            let name = format_args!("destructible.bonds[{index}]");
            let joins =
                is_leaf(bond.chunk) && bond.other.is_none_or(|o| is_leaf(o) && o != bond.chunk);
            ensure!(joins, InvalidArgument, "{name} must join a leaf to another, or to the world");
            check_positive(format_args!("{name}.area"), bond.area, f32::MAX)?;
            check_vector(format_args!("{name}.centre"), bond.centre, MAX_EXTENT.into())?;
            ensure!(bond.normal.is_normalized(), InvalidArgument, "{name}.normal must be a unit");
            check_health(format_args!("{name}.health"), bond.health)?;
        }
        Ok(places)
    }
}
