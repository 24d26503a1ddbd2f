//! Signed distance fields.

use std::ffi::c_void;
use std::sync::Arc;

use super::call::call;
use super::memory::{Out, read_bytes, write_bytes};
use super::registry::FIELDS;
use super::{CrumpleInput, CrumpleResult};
use crate::{DistanceField, Result};

/// A solid of any form, as its distance at the corners of a grid. It never changes, and belongs to no
/// world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleField {
    /// Opaque. Zero is null.
    pub id: u64,
}

#[cfg(feature = "cook")]
unsafe fn cook(
    positions: &CrumpleInput,
    indices: &CrumpleInput,
    resolution: u32,
) -> Result<Arc<DistanceField>> {
    use super::view::{Content, View};
    use crate::collision::MAX_TRIANGLES;

    let positions =
        unsafe { View::input("positions", positions, Content::Positions, 3 * MAX_TRIANGLES) }?;
    let indices = unsafe { View::input("indices", indices, Content::Indices, 3 * MAX_TRIANGLES) }?;
    crate::cook::distance_field(
        &positions.read_positions(),
        &indices.read_triangles("indices", false)?,
        resolution,
    )
}

#[cfg(not(feature = "cook"))]
unsafe fn cook(_: &CrumpleInput, _: &CrumpleInput, _: u32) -> Result<Arc<DistanceField>> {
    Err(crate::error::error!(
        Unsupported,
        "this build lacks the cook feature: load a cooked field instead"
    ))
}

/// Bakes the solid that a mesh encloses, with `resolution` cells along its longest side, from 4 to 500.
/// The mesh may have holes and overlapping parts. Fails with `CRUMPLE_ERROR_UNSUPPORTED` in a build
/// without the `cook` feature.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_field_cook(
    positions: *const CrumpleInput,
    indices: *const CrumpleInput,
    resolution: u32,
    field: *mut CrumpleField,
) -> CrumpleResult {
    call(|| unsafe {
        let out = Out::new("field", field)?;
        let [positions, indices] =
            [positions, indices].map(|view| super::memory::read_or_default(view));
        out.set(CrumpleField { id: FIELDS.insert(cook(&positions, &indices, resolution)?)? });
        Ok(())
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
