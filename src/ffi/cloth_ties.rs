//! Cloth that is attached to bodies, or torn.

use super::call::shared;
use super::cloth_asset::{roomy_view, write_mesh};
use super::memory::read_or_default;
use super::view::{Content, View};
use super::{CrumpleBody, CrumpleCloth, CrumpleInput, CrumpleOutput, CrumpleResult, CrumpleWorld};
use crate::cloth::MAX_VERTICES;

/// Fixes the vertices with these indices to a body, where they now are; a null body frees them. None may
/// be pinned. Cloth and body pull on each other, and the cloth is stepped with the bodies, unless it is
/// cosmetic. They part when either is destroyed.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_attach(
    world: CrumpleWorld,
    cloth: CrumpleCloth,
    vertices: *const CrumpleInput,
    body: CrumpleBody,
) -> CrumpleResult {
    shared(world, |hosted| {
        let vertices = unsafe {
            View::input("vertices", &read_or_default(vertices), Content::Indices, MAX_VERTICES)
        }?;
        match body.id {
            0 => hosted.world.cloth_mut(cloth.into())?.detach(vertices.integers()),
            _ => hosted.world.attach_cloth(cloth.into(), vertices.integers(), body.into()),
        }
    })
}

/// As `crumple_cloth_asset_read_mesh`, for a cloth that may have torn. Its triangles keep their order,
/// and its vertices begin with the asset's. `sources` gets, for each vertex, the asset's that it is or
/// is a copy of: take its texture coordinates from there. It is null, empty, or has room for all.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_read_mesh(
    world: CrumpleWorld,
    cloth: CrumpleCloth,
    positions: *const CrumpleOutput,
    indices: *const CrumpleOutput,
    sources: *const CrumpleOutput,
) -> CrumpleResult {
    shared(world, |hosted| {
        let cloth = hosted.world.cloth(cloth.into())?;
        let (count, limit) = (cloth.asset().vertex_count(), cloth.whole_asset().vertex_count());
        let sources = unsafe { roomy_view("sources", sources, Content::Indices, count) }?;
        sources.write_indices(limit, std::iter::empty())?;
        unsafe { write_mesh(cloth.asset(), positions, indices) }?;
        sources.write_indices(limit, cloth.vertex_sources())
    })
}
