//! Destructible assets: chunks, their meshes and hulls, and bonds.

use std::ffi::c_void;

use glam::DVec3;

use super::call::call;
use super::memory::{
    Out, Slots, check_flags, growable, read_bytes, read_or_default, read_sized, write_bytes,
    write_sized,
};
use super::registry::DESTRUCTIBLE_ASSETS;
use super::view::{Content, View};
use super::{CRUMPLE_NO_INDEX, CrumpleOutput, CrumpleResult};
use crate::Asset;
use crate::collision::Kind;
use crate::destruction::{Chunk, DestructibleAsset};
use crate::error::{Result, check_index, error};

/// A fractured object. It never changes, belongs to no world, and is shared by its instances.
///
/// Its chunks form trees, whose leaves are joined by bonds. Meshes, hulls and masses are all in the
/// frame of the source mesh, so a chunk's transform is the pose of the piece that it is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleDestructibleAsset {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// Facts about a destructible asset, and what cooking repaired.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleDestructibleAssetInfo {
    /// Set by `crumple_destructible_asset_get_info`.
    pub struct_size: u32,
    /// On all levels.
    pub chunk_count: u32,
    /// What snapshots know it by.
    pub content_hash: u64,
    /// The chunks that are not cut further: the most pieces that it can break into.
    pub leaf_count: u32,
    /// With those to the world.
    pub bond_count: u32,
    /// Of all chunks.
    pub hull_count: u32,
    /// The material of the faces that the source did not have.
    pub interior_material: u32,
    /// In kg.
    pub mass: f32,
    /// Of its leaves, in m³.
    pub volume: f32,
    /// Of the mesh once repaired, in m³.
    pub source_volume: f32,
    /// Of the crumbs that were too small to keep, in m³.
    pub dropped_volume: f32,
    /// The lowest corner of the box around it.
    pub bounds_min: [f32; 3],
    /// The highest corner.
    pub bounds_max: [f32; 3],
    /// Sites that were too near an earlier one to have a cell.
    pub merged_site_count: u32,
    /// Triangles that were repeated, had no area, or lay back to back inside the mesh.
    pub dropped_triangle_count: u32,
    /// Triangles that faced inwards.
    pub flipped_triangle_count: u32,
    /// Holes that were given a lid.
    pub filled_hole_count: u32,
    /// Open parts that were given a thickness.
    pub thickened_part_count: u32,
    /// Meshes, or artist's pieces, whose parts overlapped and were made one solid.
    pub united_mesh_count: u32,
    /// Those in which that failed. Their chunks are closed, but overlap.
    pub overlapping_mesh_count: u32,
    /// Vertices that were joined to another across a seam.
    pub welded_vertex_count: u32,
}

/// A solid part of an asset. Chunks are in depth-first order.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleChunk {
    /// The chunk that it was cut from, or `CRUMPLE_NO_INDEX`.
    pub parent: u32,
    /// How many chunks lie above it.
    pub level: u32,
    /// The leaves that it is cut into, or 0 if it is one.
    pub leaf_count: u32,
    /// Of its mesh.
    pub vertex_count: u32,
    /// Three for each triangle of its mesh.
    pub index_count: u32,
    /// At least 1.
    pub hull_count: u32,
    /// In m³.
    pub volume: f32,
    /// In kg.
    pub mass: f32,
    /// Its centre of mass.
    pub centre: [f32; 3],
    /// About that, in kg·m².
    pub inertia: [f32; 9],
}

/// What holds a leaf to another, or to the world.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleBond {
    /// The second is `CRUMPLE_NO_INDEX` for the world.
    pub chunks: [u32; 2],
    /// Of the face that they share, in m².
    pub area: f32,
    /// The damage that breaks it. It may be infinite.
    pub health: f32,
    /// Of that face.
    pub centre: [f32; 3],
    /// Unit, from the first to the second.
    pub normal: [f32; 3],
}

/// Where to write a chunk's render mesh. Each view is empty, or has room for all.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleChunkMeshOutput {
    /// Set by `crumple_chunk_mesh_output_init`.
    pub struct_size: u32,
    /// Must be 0.
    pub reserved: u32,
    /// In the unbroken object, and so also the coordinates in a 3D texture. If their transform
    /// mirrors, triangles are turned so that they stay anticlockwise from outside.
    pub positions: CrumpleOutput,
    /// Unit.
    pub normals: CrumpleOutput,
    /// Unit, along rising u, in a format for normals.
    pub tangents: CrumpleOutput,
    /// `CRUMPLE_FORMAT_F32`: 1 if v rises along normal × tangent, or -1. It follows a mirroring
    /// transform of `tangents`.
    pub tangent_signs: CrumpleOutput,
    /// `CRUMPLE_FORMAT_F32X2`. On a cut they are a projection, the same for all chunks along it.
    pub uvs: CrumpleOutput,
    /// Three for each triangle.
    pub indices: CrumpleOutput,
    /// `CRUMPLE_FORMAT_U16` or `_U32`: one for each triangle. They come in rising order.
    pub materials: CrumpleOutput,
}

growable!(CrumpleDestructibleAssetInfo, CrumpleChunk, CrumpleBond, CrumpleChunkMeshOutput);

fn chunk_at(asset: &DestructibleAsset, chunk: u32) -> Result<&Chunk> {
    let chunks = &asset.data().chunks;
    check_index("chunk", chunk, chunks.len()).map(|()| &chunks[chunk as usize])
}

/// Checks that a view is empty or has room.
unsafe fn room(
    name: &str,
    output: &CrumpleOutput,
    content: Content,
    needed: usize,
) -> Result<View> {
    let view = unsafe { View::output(name, output, content) }?;
    view.check_room(name, needed).map(|()| view)
}

/// Writes as many indices as fit, and counts them all.
pub(super) unsafe fn list_indices(
    name: &str,
    output: *const CrumpleOutput,
    count: *mut u32,
    indices: impl Iterator<Item = u32> + Clone,
) -> Result<()> {
    let view = unsafe { View::output(name, &read_or_default(output), Content::Indices) }?;
    let count = unsafe { Out::new("count", count) }?;
    view.write_indices(0, indices.clone())?;
    count.set(indices.count() as u32);
    Ok(())
}

/// Loads what `crumple cook fracture` or `crumple_destructible_asset_save` wrote, after checking all
/// of it. The bytes are not needed afterwards.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_asset_load(
    bytes: *const c_void,
    size: u64,
    asset: *mut CrumpleDestructibleAsset,
) -> CrumpleResult {
    call(|| {
        let (bytes, out) =
            unsafe { (read_bytes("bytes", bytes, size)?, Out::new("asset", asset)?) };
        let id = DESTRUCTIBLE_ASSETS.insert(DestructibleAsset::from_bytes(bytes)?)?;
        out.set(CrumpleDestructibleAsset { id });
        Ok(())
    })
}

/// Writes the asset as a file holds it, as `crumple_cloth_asset_save` does a cloth.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_asset_save(
    asset: CrumpleDestructibleAsset,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> CrumpleResult {
    call(|| unsafe {
        write_bytes(&DESTRUCTIBLE_ASSETS.get(asset.id)?.to_bytes(), buffer, capacity, size)
    })
}

/// Retires the handle. The asset lives on for as long as an instance uses it.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_destructible_asset_destroy(
    asset: CrumpleDestructibleAsset,
) -> CrumpleResult {
    call(|| DESTRUCTIBLE_ASSETS.remove(asset.id).map(drop))
}

/// Copies out facts about the asset. `size` is `sizeof(*info)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_asset_get_info(
    asset: CrumpleDestructibleAsset,
    info: *mut CrumpleDestructibleAssetInfo,
    size: u32,
) -> CrumpleResult {
    call(|| {
        let asset = DESTRUCTIBLE_ASSETS.get(asset.id)?;
        let (data, report) = (asset.data(), asset.data().report);
        let facts = CrumpleDestructibleAssetInfo {
            struct_size: size,
            chunk_count: data.chunks.len() as u32,
            content_hash: asset.content_hash(),
            leaf_count: asset.leaves().len() as u32,
            bond_count: data.bonds.len() as u32,
            hull_count: data.hulls.len() as u32,
            interior_material: data.interior_material,
            mass: asset.mass().mass,
            volume: asset.volume(),
            source_volume: report.source_volume,
            dropped_volume: report.dropped_volume,
            bounds_min: asset.bounds().min.into(),
            bounds_max: asset.bounds().max.into(),
            merged_site_count: report.merged_sites,
            dropped_triangle_count: report.dropped_triangles,
            flipped_triangle_count: report.flipped_triangles,
            filled_hole_count: report.filled_holes,
            thickened_part_count: report.thickened_parts,
            united_mesh_count: report.united_meshes,
            overlapping_mesh_count: report.overlapping_meshes,
            welded_vertex_count: report.welded_vertices,
        };
        unsafe { write_sized("info", info, size, facts) }
    })
}

/// Writes as many chunks as fit. `count` gets how many there are.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_asset_read_chunks(
    asset: CrumpleDestructibleAsset,
    chunks: *mut CrumpleChunk,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> CrumpleResult {
    call(|| unsafe {
        let asset = DESTRUCTIBLE_ASSETS.get(asset.id)?;
        let all = (0..).zip(&asset.data().chunks).map(|(index, chunk)| CrumpleChunk {
            parent: chunk.parent.unwrap_or(CRUMPLE_NO_INDEX),
            level: asset.level(index).unwrap_or(0),
            leaf_count: asset.leaves_of(index).iter().filter(|&&leaf| leaf != index).count() as u32,
            vertex_count: chunk.mesh.vertices.len() as u32,
            index_count: 3 * chunk.mesh.triangles.len() as u32,
            hull_count: chunk.hulls.len() as u32,
            volume: chunk.volume,
            mass: chunk.mass,
            centre: chunk.centre.into(),
            inertia: chunk.inertia.to_cols_array(),
        });
        Slots::new("chunks", chunks, capacity, stride)?.list(all, Out::new("count", count)?);
        Ok(())
    })
}

/// Writes as many bonds as fit. `count` gets how many there are.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_asset_read_bonds(
    asset: CrumpleDestructibleAsset,
    bonds: *mut CrumpleBond,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> CrumpleResult {
    call(|| unsafe {
        let asset = DESTRUCTIBLE_ASSETS.get(asset.id)?;
        let all = asset.data().bonds.iter().map(|bond| CrumpleBond {
            chunks: [bond.chunk, bond.other.unwrap_or(CRUMPLE_NO_INDEX)],
            area: bond.area,
            health: bond.health,
            centre: bond.centre.into(),
            normal: bond.normal.into(),
        });
        Slots::new("bonds", bonds, capacity, stride)?.list(all, Out::new("count", count)?);
        Ok(())
    })
}

/// Makes every view empty. `size` is `sizeof(*mesh)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chunk_mesh_output_init(
    mesh: *mut CrumpleChunkMeshOutput,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("mesh", mesh, size, Default::default()) })
}

/// Writes a chunk's render mesh, which is closed.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_asset_read_mesh(
    asset: CrumpleDestructibleAsset,
    chunk: u32,
    mesh: *const CrumpleChunkMeshOutput,
) -> CrumpleResult {
    call(|| unsafe {
        let (asset, out) = (DESTRUCTIBLE_ASSETS.get(asset.id)?, read_sized("mesh", mesh)?);
        check_flags("mesh.reserved", out.reserved, 0)?;
        let mesh = &chunk_at(&asset, chunk)?.mesh;
        let (count, faces) = (mesh.vertices.len(), mesh.triangles.len());
        let positions = room("mesh.positions", &out.positions, Content::Positions, count)?;
        let normals = room("mesh.normals", &out.normals, Content::Normals, count)?;
        let tangents = room("mesh.tangents", &out.tangents, Content::Normals, count)?;
        let signs = room("mesh.tangent_signs", &out.tangent_signs, Content::Scalars, count)?;
        let uvs = room("mesh.uvs", &out.uvs, Content::Uvs, count)?;
        let indices = room("mesh.indices", &out.indices, Content::Indices, 3 * faces)?;
        let materials = room("mesh.materials", &out.materials, Content::Indices, faces)?;

        let highest = mesh.materials.last().map_or(0, |&material| material as usize);
        materials.write_indices(highest.saturating_add(1), mesh.materials.iter().copied())?;
        let wind = |&[a, b, c]: &[u32; 3]| if positions.mirrors() { [a, c, b] } else { [a, b, c] };
        indices.write_indices(count, mesh.triangles.iter().flat_map(wind))?;
        let (vertices, hand) = (mesh.vertices.iter(), if tangents.mirrors() { -1.0 } else { 1.0 });
        positions.write_positions(DVec3::ZERO, vertices.clone().map(|vertex| vertex.position));
        normals.write_directions(false, vertices.clone().map(|vertex| vertex.normal));
        tangents.write_directions(true, vertices.clone().map(|vertex| vertex.tangent.truncate()));
        signs.write_scalars(vertices.clone().map(|vertex| vertex.tangent.w * hand));
        uvs.write_uvs(vertices.map(|vertex| vertex.uv));
        Ok(())
    })
}

/// Writes the indices of as many of a chunk's hulls as fit. `count` gets how many it has. A concave
/// chunk that is cut further shares its children's.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_asset_read_chunk_hulls(
    asset: CrumpleDestructibleAsset,
    chunk: u32,
    hulls: *const CrumpleOutput,
    count: *mut u32,
) -> CrumpleResult {
    call(|| unsafe {
        let asset = DESTRUCTIBLE_ASSETS.get(asset.id)?;
        list_indices("hulls", hulls, count, chunk_at(&asset, chunk)?.hulls.iter().copied())
    })
}

/// Writes a convex hull, for a host that makes the bodies: at most 256 points, of which `count` gets
/// the number, and 6 × (`count` - 2) indices of triangles. Each view is null, empty, or has room.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_asset_read_hull(
    asset: CrumpleDestructibleAsset,
    hull: u32,
    points: *const CrumpleOutput,
    indices: *const CrumpleOutput,
    count: *mut u32,
) -> CrumpleResult {
    call(|| unsafe {
        let (asset, out) = (DESTRUCTIBLE_ASSETS.get(asset.id)?, Out::new("count", count)?);
        check_index("hull", hull, asset.data().hulls.len())?;
        let Kind::Hull(shape) = asset.data().hulls[hull as usize].kind() else {
            return Err(error!(Unsupported, "hull {hull} is round, and has no points"));
        };
        let count = shape.vertices().len();
        let points = room("points", &read_or_default(points), Content::Positions, count)?;
        let indices =
            room("indices", &read_or_default(indices), Content::Indices, 6 * (count - 2))?;
        let wind = |[a, b, c]: [u8; 3]| if points.mirrors() { [a, c, b] } else { [a, b, c] };
        indices.write_indices(count, shape.triangles().flat_map(wind).map(u32::from))?;
        points.write_positions(DVec3::ZERO, shape.vertices().iter().copied());
        out.set(count as u32);
        Ok(())
    })
}
