//! Meshes and height fields.

use std::ffi::c_void;
use std::ptr::null;
use std::sync::Arc;

use super::call::call;
use super::memory::{Elements, check_flags, growable, read_sized, write_sized};
use super::shape::create_shape;
use super::view::{Content, View};
use super::{CrumpleInput, CrumpleMaterial, CrumpleResult, CrumpleShape};
use crate::collision::{
    HeightFieldDesc, MAX_MATERIALS, MAX_SAMPLES, MAX_TRIANGLES, Material, MeshDesc, Shape,
};
use crate::error::{Result, check_index, check_limit, ensure};

/// Triangles that block from both sides. Open shells, split seams, any winding, and faces that
/// repeat or have no area are all welcome. Its parts are the triangles, in the order given.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleMeshDesc {
    /// Set by `crumple_mesh_desc_init`.
    pub struct_size: u32,
    /// Vertices this close become one, in metres from 0 to 1. Default 1e-4.
    pub weld_distance: f32,
    /// Up to 25165824 vertices, in metres within ±1e5 once transformed.
    pub positions: CrumpleInput,
    /// Three for each of up to 8388608 triangles.
    pub indices: CrumpleInput,
    /// For each triangle, an index into `materials`: `U8`, `U16` or `U32`. If it is empty, all have
    /// the first.
    pub triangle_materials: CrumpleInput,
    /// With none, there is one default material.
    pub materials: *const CrumpleMaterial,
    /// Must be null.
    pub reserved: *const c_void,
    /// Up to 65536.
    pub material_count: u32,
    /// `sizeof(CrumpleMaterial)`.
    pub material_stride: u32,
}

/// Ground as a grid of heights. It begins at the origin, runs along +x and +z, and rises along y.
///
/// Samples and cells are listed along x first. Each cell is cut from its lowest x and z to its
/// highest. Cell `i` has the parts `2i`, which is the triangle towards +z, and `2i + 1`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleHeightFieldDesc {
    /// Set by `crumple_height_field_desc_init`.
    pub struct_size: u32,
    /// The samples along x: at least 2.
    pub columns: u32,
    /// The samples along z: at least 2.
    pub rows: u32,
    /// The size of a cell along x and z, in metres. Default (1, 1).
    pub spacing: [f32; 2],
    /// Metres in one unit of `heights`. Default 1.
    pub height_scale: f32,
    /// The height of a sample of zero, in metres. Default 0.
    pub height_offset: f32,
    /// Must be 0.
    pub flags: u32,
    /// One for each of up to 8193 × 8193 samples: `F32` or `U16`.
    pub heights: CrumpleInput,
    /// For each cell, other than 0 to leave it out: `U8`, `U16` or `U32`. May be empty.
    pub holes: CrumpleInput,
    /// For each cell, an index into `materials`: `U8`, `U16` or `U32`. If it is empty, all have the
    /// first.
    pub cell_materials: CrumpleInput,
    /// With none, there is one default material.
    pub materials: *const CrumpleMaterial,
    /// Must be null.
    pub reserved: *const c_void,
    /// Up to 65536.
    pub material_count: u32,
    /// `sizeof(CrumpleMaterial)`.
    pub material_stride: u32,
}

growable!(CrumpleMeshDesc, CrumpleHeightFieldDesc);

impl Default for CrumpleMeshDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            weld_distance: MeshDesc::default().weld_distance,
            positions: CrumpleInput::default(),
            indices: CrumpleInput::default(),
            triangle_materials: CrumpleInput::default(),
            materials: null(),
            reserved: null(),
            material_count: 0,
            material_stride: 0,
        }
    }
}

impl Default for CrumpleHeightFieldDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            columns: 0,
            rows: 0,
            spacing: HeightFieldDesc::default().spacing.into(),
            height_scale: 1.0,
            height_offset: 0.0,
            flags: 0,
            heights: CrumpleInput::default(),
            holes: CrumpleInput::default(),
            cell_materials: CrumpleInput::default(),
            materials: null(),
            reserved: null(),
            material_count: 0,
            material_stride: 0,
        }
    }
}

unsafe fn read_materials(
    first: *const CrumpleMaterial,
    count: u32,
    stride: u32,
) -> Result<Vec<Material>> {
    check_limit("materials", count as usize, MAX_MATERIALS)?;
    Ok(unsafe { Elements::new("materials", first, count, stride) }?.map(Material::from).collect())
}

unsafe fn read_material_indices(
    name: &str,
    input: &CrumpleInput,
    limit: usize,
) -> Result<Vec<u16>> {
    let narrow = |(place, index): (usize, u32)| {
        check_index(format_args!("{name}[{place}]"), index, MAX_MATERIALS).map(|()| index as u16)
    };
    let view = unsafe { View::input(name, input, Content::Labels, limit) }?;
    view.integers().enumerate().map(narrow).collect()
}

impl CrumpleMeshDesc {
    unsafe fn build(&self) -> Result<Arc<Shape>> {
        ensure!(self.reserved.is_null(), InvalidArgument, "mesh.reserved must be null");
        let view =
            |name, input, content| unsafe { View::input(name, input, content, 3 * MAX_TRIANGLES) };
        let positions = view("mesh.positions", &self.positions, Content::Positions)?;
        let indices = view("mesh.indices", &self.indices, Content::Indices)?;
        let materials =
            unsafe { read_materials(self.materials, self.material_count, self.material_stride) };
        let triangle_materials = unsafe {
            read_material_indices(
                "mesh.triangle_materials",
                &self.triangle_materials,
                MAX_TRIANGLES,
            )
        }?;
        Shape::mesh(&MeshDesc {
            triangles: &indices.read_triangles("mesh.indices", positions.mirrors())?,
            positions: &positions.read_positions(),
            materials: &materials.map_err(|error| error.inside("mesh"))?,
            triangle_materials: &triangle_materials,
            weld_distance: self.weld_distance,
        })
    }
}

impl CrumpleHeightFieldDesc {
    unsafe fn build(&self) -> Result<Arc<Shape>> {
        ensure!(self.reserved.is_null(), InvalidArgument, "height_field.reserved must be null");
        check_flags("height_field.flags", self.flags, 0)?;
        let Self { height_scale, height_offset, .. } = *self;
        for (name, value) in [("height_scale", height_scale), ("height_offset", height_offset)] {
            let finite = value.is_finite();
            ensure!(finite, InvalidArgument, "height_field.{name} must be finite, got {value}");
        }
        let view = |name, input, content| unsafe { View::input(name, input, content, MAX_SAMPLES) };
        let heights = view("height_field.heights", &self.heights, Content::Heights)?;
        let holes = view("height_field.holes", &self.holes, Content::Labels)?;
        let materials =
            unsafe { read_materials(self.materials, self.material_count, self.material_stride) };
        let cell_materials = unsafe {
            read_material_indices("height_field.cell_materials", &self.cell_materials, MAX_SAMPLES)
        }?;

        let mut heights = heights.read_scalars();
        heights.iter_mut().for_each(|height| *height = *height * height_scale + height_offset);
        Shape::height_field(&HeightFieldDesc {
            columns: self.columns,
            rows: self.rows,
            spacing: self.spacing.into(),
            heights: &heights,
            holes: &Vec::from_iter(holes.integers().map(|hole| hole != 0)),
            materials: &materials.map_err(|error| error.inside("height_field"))?,
            cell_materials: &cell_materials,
        })
    }
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_mesh_desc_init(
    desc: *mut CrumpleMeshDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Makes a mesh, for a static or kinematic body. This welds it and builds its tree, so for a large
/// level call it on a worker thread, or load one that was saved.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_shape_create_mesh(
    desc: *const CrumpleMeshDesc,
    shape: *mut CrumpleShape,
) -> CrumpleResult {
    unsafe { create_shape(shape, || read_sized("desc", desc)?.build()) }
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_height_field_desc_init(
    desc: *mut CrumpleHeightFieldDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Makes a height field, for a static or kinematic body.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_shape_create_height_field(
    desc: *const CrumpleHeightFieldDesc,
    shape: *mut CrumpleShape,
) -> CrumpleResult {
    unsafe { create_shape(shape, || read_sized("desc", desc)?.build()) }
}
