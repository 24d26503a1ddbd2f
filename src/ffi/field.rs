//! Signed distance fields.

use std::ffi::c_void;
use std::sync::Arc;

use super::call::call;
use super::memory::{Out, growable, read_bytes, read_sized, write_bytes, write_sized};
use super::registry::FIELDS;
use super::{CrumpleInput, CrumpleResult};
use crate::{Asset, DistanceField, Result};

/// A solid of any form, as its distance at the corners of a grid. It never changes, and belongs to no
/// world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleField {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// A mesh that encloses a solid. It may have holes and overlapping parts.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleFieldCookDesc {
    /// Set by `crumple_field_cook_desc_init`.
    pub struct_size: u32,
    /// The cells along its longest side, from 4 to 500. Default 48.
    pub resolution: u32,
    /// In metres once transformed.
    pub positions: CrumpleInput,
    /// Three for each triangle.
    pub indices: CrumpleInput,
}

/// Facts about a field.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleFieldInfo {
    /// Set by `crumple_field_get_info`.
    pub struct_size: u32,
    /// From one sample to the next, in metres.
    pub spacing: f32,
    /// What snapshots know it by.
    pub content_hash: u64,
    /// Where its first sample is, in metres.
    pub origin: [f32; 3],
    /// Its samples along each axis.
    pub sample_counts: [u32; 3],
}

growable!(CrumpleFieldCookDesc, CrumpleFieldInfo);

impl Default for CrumpleFieldCookDesc {
    fn default() -> Self {
        let (struct_size, none) = (size_of::<Self>() as u32, CrumpleInput::default());
        Self { struct_size, resolution: 48, positions: none, indices: none }
    }
}

#[cfg(feature = "cook")]
unsafe fn cook(desc: &CrumpleFieldCookDesc) -> Result<Arc<DistanceField>> {
    use super::view::{Content, View};
    use crate::collision::MAX_TRIANGLES;

    let positions = unsafe {
        View::input("positions", &desc.positions, Content::Positions, 3 * MAX_TRIANGLES)
    }?;
    let indices =
        unsafe { View::input("indices", &desc.indices, Content::Indices, 3 * MAX_TRIANGLES) }?;
    crate::cook::distance_field(
        &positions.read_positions(),
        &indices.read_triangles("indices", false)?,
        desc.resolution,
    )
}

#[cfg(not(feature = "cook"))]
unsafe fn cook(_: &CrumpleFieldCookDesc) -> Result<Arc<DistanceField>> {
    Err(crate::error::error!(
        Unsupported,
        "this build lacks the cook feature: load a cooked field instead"
    ))
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_field_cook_desc_init(
    desc: *mut CrumpleFieldCookDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Bakes the solid that a mesh encloses. Fails with `CRUMPLE_ERROR_UNSUPPORTED` in a build without the
/// `cook` feature.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_field_cook(
    desc: *const CrumpleFieldCookDesc,
    field: *mut CrumpleField,
) -> CrumpleResult {
    call(|| unsafe {
        let (desc, out) = (read_sized("desc", desc)?, Out::new("field", field)?);
        out.set(CrumpleField { id: FIELDS.insert(cook(&desc)?)? });
        Ok(())
    })
}

/// Copies out facts about a field. `size` is `sizeof(*info)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_field_get_info(
    field: CrumpleField,
    info: *mut CrumpleFieldInfo,
    size: u32,
) -> CrumpleResult {
    call(|| {
        let field = FIELDS.get(field.id)?;
        let grid = field.grid();
        let facts = CrumpleFieldInfo {
            struct_size: size,
            spacing: grid.spacing,
            content_hash: field.content_hash(),
            origin: grid.origin.into(),
            sample_counts: grid.counts.into(),
        };
        unsafe { write_sized("info", info, size, facts) }
    })
}

/// Loads what `crumple cook field` or `crumple_field_save` wrote, after checking all of it. The
/// bytes are not needed afterwards.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_field_load(
    bytes: *const c_void,
    size: u64,
    field: *mut CrumpleField,
) -> CrumpleResult {
    call(|| {
        let (bytes, out) =
            unsafe { (read_bytes("bytes", bytes, size)?, Out::new("field", field)?) };
        out.set(CrumpleField { id: FIELDS.insert(DistanceField::from_bytes(bytes)?)? });
        Ok(())
    })
}

/// Writes it as a file holds it, as `crumple_cloth_asset_save` does.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_field_save(
    field: CrumpleField,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> CrumpleResult {
    call(|| unsafe { write_bytes(&FIELDS.get(field.id)?.to_bytes(), buffer, capacity, size) })
}

/// Retires the handle. The field lives on for as long as a world uses it.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_field_destroy(field: CrumpleField) -> CrumpleResult {
    call(|| FIELDS.remove(field.id).map(drop))
}
