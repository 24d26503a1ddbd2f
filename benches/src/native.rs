//! What the families share to call their C++ adapters. The layouts mirror `peers/types.h`.

use std::marker::PhantomData;

use crumple_scenes::mesh::Mesh;
use crumple_scenes::shape::{Capsule, Pose};
use glam::Vec3;

// glam pads a quaternion unless its `scalar-math` feature is on.
const _: () = assert!(size_of::<Pose>() == 28 && size_of::<Capsule>() == 28);

#[repr(C)]
pub struct Span<'a, T>(*const T, usize, PhantomData<&'a [T]>);

pub fn span<T>(items: &[T]) -> Span<'_, T> {
    Span(items.as_ptr(), items.len(), PhantomData)
}

#[repr(C)]
pub struct MeshView<'a> {
    positions: Span<'a, Vec3>,
    triangles: Span<'a, [u32; 3]>,
}

impl<'a> From<&'a Mesh> for MeshView<'a> {
    fn from(mesh: &'a Mesh) -> Self {
        Self { positions: span(&mesh.positions), triangles: span(&mesh.triangles) }
    }
}

/// An adapter that was built.
pub struct Adapter<Create> {
    pub version: String,
    pub create: Create,
}

/// The [`Adapter`] whose `cfg` the build script set, or else why it is absent.
macro_rules! adapter {
    ($peer:ident, $version:ident, $create:ident($($argument:ty),*), $absence:literal) => {{
        #[cfg(not($peer))]
        let adapter = Err($absence);
        #[cfg($peer)]
        let adapter = {
            unsafe extern "C" {
                fn $version() -> *const std::ffi::c_char;
                fn $create($(_: $argument),*) -> *mut std::ffi::c_void;
            }
            // SAFETY: each adapter returns a terminated string that lives for good.
            let version = unsafe { std::ffi::CStr::from_ptr($version()) };
            Ok(Adapter { version: version.to_string_lossy().into(), create: $create as _ })
        };
        adapter
    }};
}
pub(crate) use adapter;
