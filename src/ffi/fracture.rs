//! Fracturing a mesh.

#[cfg(feature = "cook")]
mod read;

use std::ffi::c_void;
use std::ptr::null;

use super::call::call;
use super::memory::{Out, growable, read_sized, write_sized};
use super::registry::DESTRUCTIBLE_ASSETS;
use super::{
    CRUMPLE_NO_INDEX, CrumpleDestructibleAsset, CrumpleInput, CrumpleMaterial, CrumpleResult,
};

/// Where a level's cuts go: round the Voronoi cells of sites that are spread through the solid.
pub const CRUMPLE_PATTERN_UNIFORM: u32 = 1;
/// Of sites in a few clumps: fine rubble among large blocks.
pub const CRUMPLE_PATTERN_CLUSTERED: u32 = 2;
/// Of sites on spokes and widening rings: glass.
pub const CRUMPLE_PATTERN_RADIAL: u32 = 3;
/// Of the level's `points`.
pub const CRUMPLE_PATTERN_SITES: u32 = 4;
/// Along a grid of planes.
pub const CRUMPLE_PATTERN_SLICES: u32 = 5;
/// Along the planes of the level's `points` and `normals`.
pub const CRUMPLE_PATTERN_PLANES: u32 = 6;

/// Where a level's sites may lie: anywhere in the chunk.
pub const CRUMPLE_REGION_WHOLE: u32 = 1;
/// In a box along the mesh's axes, of half extents `region_size`.
pub const CRUMPLE_REGION_BOX: u32 = 2;
/// In a cylinder along `axis`, of radius `region_size[0]` and half height `region_size[1]`.
pub const CRUMPLE_REGION_CYLINDER: u32 = 3;
/// In a ball of radius `region_size[0]`.
pub const CRUMPLE_REGION_SPHERE: u32 = 4;

/// One round of cutting, which is applied to every chunk of the round before. Places are in metres.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleFractureLevel {
    /// Set by `crumple_fracture_level_init`. In an array, the stride stands for it.
    pub struct_size: u32,
    /// Default `CRUMPLE_PATTERN_UNIFORM`.
    pub pattern: u32,
    /// The caller's sites, or a point on each of up to 1024 planes.
    pub points: CrumpleInput,
    /// The normal of each plane.
    pub normals: CrumpleInput,
    /// How many sites each chunk gets, from 1 to 32768. A cell that falls into separate parts gives
    /// a chunk for each. Default 20.
    pub chunks: u32,
    /// 1 makes cells prisms along `axis`, right through a pane or a wall; 0 does not. Default 0.
    pub flat: u32,
    /// Of flat and radial cells and of a cylinder. Zero is the way in which the chunk is thinnest.
    pub axis: [f32; 3],
    /// Default `CRUMPLE_REGION_WHOLE`.
    pub region: u32,
    /// See the region.
    pub region_size: [f32; 3],
    /// 1 uses `centre`; 0 uses the chunk's centre of mass. Default 0.
    pub has_centre: u32,
    /// Of the region, the bias and the radial pattern: where the impact is.
    pub centre: [f32; 3],
    /// From 0 to 1: how much sites crowd towards the centre. Default 0.
    pub bias: f32,
    /// How many clusters there are. Default 3.
    pub clusters: u32,
    /// How many spokes the radial pattern has, or 0 to suit `chunks`. Default 0.
    pub spokes: u32,
    /// How many slabs slices make along x, y and z, from 1 to 1024. Default 2 each.
    pub slices: [u32; 3],
    /// From 0 to 1: how far radial sites and slices stray from regular places. Default 0.5.
    pub jitter: f32,
    /// The least damage that the bonds made by this level's cuts feel. Default 0.
    pub threshold: f32,
    /// Must be 0.
    pub reserved: u32,
}

/// An anchor's kind: the end of the mesh that lies furthest along `direction`.
pub const CRUMPLE_ANCHOR_SIDE: u32 = 1;
/// The box from `min` to `max`.
pub const CRUMPLE_ANCHOR_BOX: u32 = 2;

/// A place where a destructible is fixed to the world. Each leaf that reaches it gets a bond.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleFractureAnchor {
    /// A `CRUMPLE_ANCHOR_*`.
    pub kind: u32,
    /// Down, for a wall that stands on the ground.
    pub direction: [f32; 3],
    /// The lowest corner, in the asset's frame.
    pub min: [f32; 3],
    /// The highest corner.
    pub max: [f32; 3],
}

/// A render mesh, and how to fracture it. It may be open, inside out, or made of parts that overlap.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleDestructibleCookDesc {
    /// Set by `crumple_destructible_cook_desc_init`.
    pub struct_size: u32,
    /// With no `levels`, it is cut into so many uniform cells, or with 0 not at all. Default 20.
    pub chunks: u32,
    /// The same seed gives the same chunks. Default 0.
    pub seed: u64,
    /// Up to 4,194,304, in metres once transformed.
    pub positions: CrumpleInput,
    /// Three for each triangle.
    pub indices: CrumpleInput,
    /// One for each vertex. With none, edges flatter than 30 degrees are smooth.
    pub normals: CrumpleInput,
    /// `CRUMPLE_FORMAT_F32X2`: one for each vertex, or none.
    pub uvs: CrumpleInput,
    /// One for each vertex. With none, they follow from the UVs.
    pub tangents: CrumpleInput,
    /// `CRUMPLE_FORMAT_F32`: each tangent's w. With none, all are 1.
    pub tangent_signs: CrumpleInput,
    /// The game's own number for each triangle's material. With none, all have 0.
    pub triangle_materials: CrumpleInput,
    /// For each triangle, any number that names the piece that an artist put it in. Pieces are the
    /// top chunks, in the order of their numbers. With none, the mesh is one.
    pub triangle_pieces: CrumpleInput,
    /// Up to 7, or null.
    pub levels: *const CrumpleFractureLevel,
    /// Up to 1024, or null.
    pub anchors: *const CrumpleFractureAnchor,
    /// Of every hull. Null for the defaults.
    pub material: *const CrumpleMaterial,
    /// Must be null.
    pub reserved: *const c_void,
    /// The number of `levels`.
    pub level_count: u32,
    /// Bytes from one to the next.
    pub level_stride: u32,
    /// The number of `anchors`.
    pub anchor_count: u32,
    /// Bytes from one to the next.
    pub anchor_stride: u32,
    /// In kg/m³, from 0.001 to 1e6. Default 2400.
    pub density: f32,
    /// Of new faces, or none for one more than the source's highest. Default `CRUMPLE_NO_INDEX`.
    pub interior_material: u32,
    /// How many times the texture of new faces repeats in a metre. Default 1.
    pub interior_uv_scale: f32,
    /// Vertices this close become one, in metres up to 1. Below 0, it is a hundred-thousandth of the
    /// mesh's size. Default -1.
    pub weld_distance: f32,
    /// What an open part that encloses nothing is given behind its faces, in metres. Default 0.01.
    pub thickness: f32,
    /// 1 thickens every open part, as a vase should be; 0 fills the holes of those with a volume.
    /// Default 0.
    pub thicken_open_parts: u32,
    /// The most hulls of a leaf, from 1 to 64. Default 4.
    pub max_hulls: u32,
    /// The most vertices of a hull, from 8 to 256. More fit better and collide slower. Default 48.
    pub max_hull_vertices: u32,
    /// A leaf gets more hulls while they pass its volume by this share. Default 0.2.
    pub concavity: f32,
    /// The health of a bond of no area. It may be infinite. Default 1.
    pub bond_health: f32,
    /// What each m² adds to that. Default 0.
    pub bond_health_per_area: f32,
    /// An artist's pieces bond across a gap or an overlap of up to this, in metres. Default 0.001.
    pub bond_distance: f32,
    /// The health of a bond to the world. Default infinite.
    pub anchor_health: f32,
    /// The least damage that the bonds between an artist's pieces, and to the world, feel. Default 0.
    pub piece_threshold: f32,
}

growable!(CrumpleFractureLevel, CrumpleFractureAnchor, CrumpleDestructibleCookDesc);

impl Default for CrumpleFractureLevel {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            pattern: CRUMPLE_PATTERN_UNIFORM,
            points: CrumpleInput::default(),
            normals: CrumpleInput::default(),
            chunks: 20,
            flat: 0,
            axis: [0.0; 3],
            region: CRUMPLE_REGION_WHOLE,
            region_size: [0.0; 3],
            has_centre: 0,
            centre: [0.0; 3],
            bias: 0.0,
            clusters: 3,
            spokes: 0,
            slices: [2; 3],
            jitter: 0.5,
            threshold: 0.0,
            reserved: 0,
        }
    }
}

impl Default for CrumpleDestructibleCookDesc {
    fn default() -> Self {
        let none = CrumpleInput::default();
        Self {
            struct_size: size_of::<Self>() as u32,
            chunks: 20,
            seed: 0,
            positions: none,
            indices: none,
            normals: none,
            uvs: none,
            tangents: none,
            tangent_signs: none,
            triangle_materials: none,
            triangle_pieces: none,
            levels: null(),
            anchors: null(),
            material: null(),
            reserved: null(),
            level_count: 0,
            level_stride: 0,
            anchor_count: 0,
            anchor_stride: 0,
            density: 2400.0,
            interior_material: CRUMPLE_NO_INDEX,
            interior_uv_scale: 1.0,
            weld_distance: -1.0,
            thickness: 0.01,
            thicken_open_parts: 0,
            max_hulls: 4,
            max_hull_vertices: 48,
            concavity: 0.2,
            bond_health: 1.0,
            bond_health_per_area: 0.0,
            bond_distance: 1e-3,
            anchor_health: f32::INFINITY,
            piece_threshold: 0.0,
        }
    }
}

#[cfg(not(feature = "cook"))]
impl CrumpleDestructibleCookDesc {
    unsafe fn cook(&self) -> crate::Result<std::sync::Arc<crate::destruction::DestructibleAsset>> {
        Err(crate::error::error!(
            Unsupported,
            "this build lacks the cook feature: load a cooked asset instead"
        ))
    }
}

/// Fills in the defaults. `size` is `sizeof(*level)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_fracture_level_init(
    level: *mut CrumpleFractureLevel,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("level", level, size, Default::default()) })
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_cook_desc_init(
    desc: *mut CrumpleDestructibleCookDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Repairs a mesh and cuts it into closed chunks with hulls and bonds: at most 32768 on all levels.
/// It gives the same bytes on every platform, and touches no world, so a game can call it on a thread
/// of its own. Fails with `CRUMPLE_ERROR_UNSUPPORTED` in a build without the `cook` feature.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_asset_cook(
    desc: *const CrumpleDestructibleCookDesc,
    asset: *mut CrumpleDestructibleAsset,
) -> CrumpleResult {
    call(|| {
        let (desc, out) = unsafe { (read_sized("desc", desc)?, Out::new("asset", asset)?) };
        out.set(CrumpleDestructibleAsset {
            id: DESTRUCTIBLE_ASSETS.insert(unsafe { desc.cook() }?)?,
        });
        Ok(())
    })
}
