//! The structs that every system shares: poses, transforms and views.

use std::ffi::c_void;

use glam::Quat;

use crate::Pose;

/// A position and a rotation. This struct never grows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct CrumplePose {
    /// In metres from the world's origin, within ±1e9.
    pub position: [f64; 3],
    /// A unit quaternion: x, y, z, w.
    pub rotation: [f32; 4],
}

impl Default for CrumplePose {
    fn default() -> Self {
        Pose::IDENTITY.into()
    }
}

impl From<Pose> for CrumplePose {
    fn from(pose: Pose) -> Self {
        Self { position: pose.position.into(), rotation: pose.rotation.into() }
    }
}

impl From<CrumplePose> for Pose {
    fn from(pose: CrumplePose) -> Self {
        Self { position: pose.position.into(), rotation: Quat::from_array(pose.rotation) }
    }
}

/// Takes (x, y, z) to `x * x_axis + y * y_axis + z * z_axis + origin`: a change of axes, units or
/// space. It may mirror, and must not flatten. This struct never grows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct CrumpleTransform {
    /// Where (1, 0, 0) points.
    pub x_axis: [f64; 3],
    /// Where (0, 1, 0) points.
    pub y_axis: [f64; 3],
    /// Where (0, 0, 1) points.
    pub z_axis: [f64; 3],
    /// Where (0, 0, 0) goes.
    pub origin: [f64; 3],
}

/// A view's format: three floats, for positions or normals.
pub const CRUMPLE_FORMAT_F32X3: u32 = 1;
/// Three doubles, for positions.
pub const CRUMPLE_FORMAT_F64X3: u32 = 2;
/// Three `int16_t` with 32767 for 1, for normals.
pub const CRUMPLE_FORMAT_SNORM16X3: u32 = 3;
/// Three `int8_t` with 127 for 1, for normals.
pub const CRUMPLE_FORMAT_SNORM8X3: u32 = 4;
/// One float.
pub const CRUMPLE_FORMAT_F32: u32 = 5;
/// One `uint16_t`, for indices or heights.
pub const CRUMPLE_FORMAT_U16: u32 = 6;
/// One `uint32_t`, for indices.
pub const CRUMPLE_FORMAT_U32: u32 = 7;
/// One `uint8_t`, for materials and holes.
pub const CRUMPLE_FORMAT_U8: u32 = 8;
/// Two floats, for UVs.
pub const CRUMPLE_FORMAT_F32X2: u32 = 9;

/// Elements that Crumple reads from the caller's buffer. All zeros is an empty view. This struct
/// never grows.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleInput {
    /// The first element. It need not be aligned.
    pub data: *const c_void,
    /// From the caller's space to Crumple's, for positions. Null for none.
    pub transform: *const CrumpleTransform,
    /// The number of elements.
    pub count: u32,
    /// Bytes from one element to the next, or 0 if they are packed.
    pub stride: u32,
    /// A `CRUMPLE_FORMAT_*`.
    pub format: u32,
    /// Must be 0.
    pub reserved: u32,
}

/// Room for elements in the caller's buffer. The bytes between elements are not touched. All zeros
/// is an empty view. This struct never grows.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleOutput {
    /// The first element. It need not be aligned.
    pub data: *mut c_void,
    /// From Crumple's space to the caller's. Null for none. Positions take it in doubles, so a far
    /// cloth read into local space loses nothing. Normals stay unit, and normal to the surface.
    pub transform: *const CrumpleTransform,
    /// The number of elements that fit.
    pub count: u32,
    /// Bytes from one element to the next, or 0 if they are packed.
    pub stride: u32,
    /// A `CRUMPLE_FORMAT_*`.
    pub format: u32,
    /// Must be 0.
    pub reserved: u32,
}

/// An object's flag: keeps it out of snapshots and hashes, and so out of rollback. A cosmetic object
/// cannot act on one that is not.
pub const CRUMPLE_OBJECT_COSMETIC: u32 = 1;
