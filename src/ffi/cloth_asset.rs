//! Cloth assets.

use std::ffi::c_void;
use std::sync::Arc;

use glam::DVec3;

use super::call::call;
use super::memory::{Out, growable, read_bytes, read_or_default, write_bytes, write_sized};
use super::registry::CLOTH_ASSETS;
use super::view::{Content, View};
use super::{CrumpleOutput, CrumpleResult};
use crate::cloth::{Cloth, ClothAsset};
use crate::{Asset, Bounds, Result};

/// A cooked cloth. It never changes, belongs to no world, and is shared by its instances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleClothAsset {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// Facts about a cloth asset.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleClothAssetInfo {
    /// Set by `crumple_cloth_asset_get_info`.
    pub struct_size: u32,
    /// The vertices of the mesh that was cooked, and of every read.
    pub vertex_count: u32,
    /// What snapshots know it by.
    pub content_hash: u64,
    /// Three for each triangle of that mesh.
    pub index_count: u32,
    /// What is simulated, once seams are welded. Pins are among them.
    pub particle_count: u32,
    /// The particles that are fixed to the anchor.
    pub pin_count: u32,
    /// Of stretch, shear and bend.
    pub constraint_count: u32,
    /// Pieces that are not joined to each other.
    pub part_count: u32,
    /// Pieces with no pin, which will fall.
    pub unpinned_part_count: u32,
    /// Triangles that are not simulated, having no area or repeating another.
    pub dropped_triangle_count: u32,
    /// In m².
    pub area: f32,
    /// The lowest corner of the box around it at rest, in the anchor's frame.
    pub bounds_min: [f32; 3],
    /// The highest corner.
    pub bounds_max: [f32; 3],
}

growable!(CrumpleClothAssetInfo);

/// Loads what `crumple cook cloth` or `crumple_cloth_asset_save` wrote, after checking all of it.
/// The bytes are not needed afterwards.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_asset_load(
    bytes: *const c_void,
    size: u64,
    asset: *mut CrumpleClothAsset,
) -> CrumpleResult {
    call(|| {
        let (bytes, out) =
            unsafe { (read_bytes("bytes", bytes, size)?, Out::new("asset", asset)?) };
        out.set(CrumpleClothAsset { id: CLOTH_ASSETS.insert(ClothAsset::from_bytes(bytes)?)? });
        Ok(())
    })
}

/// Writes the asset as a file holds it. `size` gets its length, also when that is more than
/// `capacity` and the call fails. A null `buffer` with no capacity only asks for the length.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_asset_save(
    asset: CrumpleClothAsset,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> CrumpleResult {
    call(|| unsafe { write_bytes(&CLOTH_ASSETS.get(asset.id)?.to_bytes(), buffer, capacity, size) })
}

/// Retires the handle. The asset lives on for as long as an instance uses it.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_cloth_asset_destroy(asset: CrumpleClothAsset) -> CrumpleResult {
    call(|| CLOTH_ASSETS.remove(asset.id).map(drop))
}

/// Copies out facts about the asset. `size` is `sizeof(*info)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_asset_get_info(
    asset: CrumpleClothAsset,
    info: *mut CrumpleClothAssetInfo,
    size: u32,
) -> CrumpleResult {
    call(|| {
        let asset = CLOTH_ASSETS.get(asset.id)?;
        let (data, report) = (asset.data(), asset.data().report);
        let bounds = Bounds::of(data.rest_positions.iter().copied());
        let facts = CrumpleClothAssetInfo {
            struct_size: size,
            vertex_count: asset.vertex_count() as u32,
            content_hash: asset.content_hash(),
            index_count: data.render_triangles().as_flattened().len() as u32,
            particle_count: asset.particle_count() as u32,
            pin_count: data.pin_count() as u32,
            constraint_count: data.constraint_count() as u32,
            part_count: report.parts,
            unpinned_part_count: report.unpinned_parts,
            dropped_triangle_count: report
                .degenerate_triangles
                .saturating_add(report.duplicate_triangles),
            area: data.area(),
            bounds_min: bounds.min.into(),
            bounds_max: bounds.max.into(),
        };
        unsafe { write_sized("info", info, size, facts) }
    })
}

/// Writes the mesh that reads give: each vertex at rest in the anchor's frame, and the indices.
/// Each view is null, empty, or has room for all. If the transform of `positions` mirrors, the
/// triangles are turned so that they stay anticlockwise from the front.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_asset_read_mesh(
    asset: CrumpleClothAsset,
    positions: *const CrumpleOutput,
    indices: *const CrumpleOutput,
) -> CrumpleResult {
    call(|| unsafe { write_mesh(&CLOTH_ASSETS.get(asset.id)?, positions, indices) })
}

pub(super) unsafe fn write_mesh(
    asset: &Arc<ClothAsset>,
    positions: *const CrumpleOutput,
    indices: *const CrumpleOutput,
) -> Result<()> {
    let triangles = asset.data().render_triangles();
    let positions =
        unsafe { roomy_view("positions", positions, Content::Positions, asset.vertex_count()) }?;
    let indices = unsafe { roomy_view("indices", indices, Content::Indices, 3 * triangles.len()) }?;

    let mirrors = positions.mirrors();
    let wind = |&[a, b, c]: &[u32; 3]| if mirrors { [a, c, b] } else { [a, b, c] };
    indices.write_indices(asset.vertex_count(), triangles.iter().flat_map(wind))?;
    let at_rest = Cloth::new(asset, &Default::default())?;
    positions.write_positions(DVec3::ZERO, at_rest.surface(1.0)?.offsets());
    Ok(())
}

/// A view that is null, empty, or has room for `needed`.
pub(super) unsafe fn roomy_view(
    name: &str,
    output: *const CrumpleOutput,
    content: Content,
    needed: usize,
) -> Result<View> {
    let view = unsafe { View::output(name, &read_or_default(output), content) }?;
    view.check_room(name, needed).map(|()| view)
}
