//! Shapes and their materials.

use std::ffi::c_void;
use std::sync::Arc;

use glam::{Quat, Vec3};

use super::call::call;
use super::memory::{
    Elements, Out, check_flags, growable, read_bytes, read_sized_or_default, read_value,
    write_bytes, write_sized,
};
use super::registry::SHAPES;
use super::view::{Content, View};
use super::{CrumpleInput, CrumpleResult};
use crate::collision::{Child, MAX_CHILDREN, MAX_HULL_POINTS, Material, Shape, ShapeType};
use crate::error::{Result, check_index, check_limit};
use crate::{Asset, Isometry};

/// Geometry with its materials. It never changes, belongs to no world, and is shared by bodies. Its
/// sizes are from 1e-5 to 1e5 metres.
///
/// It has numbered parts: a compound's children, or the triangles of a mesh or height field. Any
/// other shape is its own part 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleShape {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// How a surface grips and bounces.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleMaterial {
    /// Set by `crumple_material_init`. In an array, the stride stands for it.
    pub struct_size: u32,
    /// Coulomb's coefficient, from 0 to 1000. Default 0.6.
    pub friction: f32,
    /// The share of the speed of approach that a bounce returns, from 0 to 1. Default 0.
    pub restitution: f32,
    /// The game's own name for the surface, carried by hits and contacts. Default 0.
    pub user_id: u32,
}

/// One shape of a compound.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleShapeChild {
    /// A sphere, capsule, box, cylinder, hull or compound.
    pub shape: CrumpleShape,
    /// Where its origin lies in the compound, in metres.
    pub position: [f32; 3],
    /// A unit quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// Must be 0.
    pub reserved: u32,
}

/// A shape's kind: from `crumple_shape_create_sphere`.
pub const CRUMPLE_SHAPE_SPHERE: u32 = 1;
/// From `crumple_shape_create_capsule`.
pub const CRUMPLE_SHAPE_CAPSULE: u32 = 2;
/// From `crumple_shape_create_box`.
pub const CRUMPLE_SHAPE_BOX: u32 = 3;
/// From `crumple_shape_create_cylinder`.
pub const CRUMPLE_SHAPE_CYLINDER: u32 = 4;
/// From `crumple_shape_create_hull`.
pub const CRUMPLE_SHAPE_HULL: u32 = 5;
/// From `crumple_shape_create_compound`.
pub const CRUMPLE_SHAPE_COMPOUND: u32 = 6;
/// From `crumple_shape_create_plane`.
pub const CRUMPLE_SHAPE_PLANE: u32 = 7;
/// From `crumple_shape_create_mesh`.
pub const CRUMPLE_SHAPE_MESH: u32 = 8;
/// From `crumple_shape_create_height_field`.
pub const CRUMPLE_SHAPE_HEIGHT_FIELD: u32 = 9;

/// Facts about a shape, in its own frame.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleShapeInfo {
    /// Set by `crumple_shape_get_info`.
    pub struct_size: u32,
    /// A `CRUMPLE_SHAPE_*`. Later releases may add more.
    pub kind: u32,
    /// Equal for shapes of the same geometry and materials.
    pub content_hash: u64,
    /// The parts that it was given, with any holes and dropped triangles.
    pub part_count: u32,
    /// Triangles of a mesh that were left out, having no area or repeating another.
    pub dropped_triangle_count: u32,
    /// The lowest corner of the box around it. A plane's reaches past any place in a world.
    pub bounds_min: [f32; 3],
    /// The highest corner.
    pub bounds_max: [f32; 3],
    /// In m³, and so its mass at a density of 1. This and what follows are zero for a plane, mesh
    /// or height field. Where a compound's children overlap, each counts.
    pub volume: f32,
    /// Its centre of mass.
    pub centre: [f32; 3],
    /// About the centre, column by column, at a density of 1: multiply by yours for kg·m².
    pub inertia: [f32; 9],
    /// Always 0.
    pub reserved: u32,
}

growable!(CrumpleMaterial, CrumpleShapeChild, CrumpleShapeInfo);

impl Default for CrumpleMaterial {
    fn default() -> Self {
        Material::default().into()
    }
}

impl From<Material> for CrumpleMaterial {
    fn from(Material { friction, restitution, user_id }: Material) -> Self {
        Self { struct_size: size_of::<Self>() as u32, friction, restitution, user_id }
    }
}

impl From<CrumpleMaterial> for Material {
    fn from(CrumpleMaterial { friction, restitution, user_id, .. }: CrumpleMaterial) -> Self {
        Self { friction, restitution, user_id }
    }
}

impl CrumpleShapeChild {
    fn child(self) -> Result<Child> {
        check_flags("reserved", self.reserved, 0)?;
        let (position, rotation) = (self.position.into(), Quat::from_array(self.rotation));
        Ok(Child { shape: SHAPES.get(self.shape.id)?, frame: Isometry { position, rotation } })
    }
}

/// Runs the body of a C function that makes a shape.
pub(super) unsafe fn create_shape(
    shape: *mut CrumpleShape,
    make: impl FnOnce() -> Result<Arc<Shape>>,
) -> CrumpleResult {
    call(|| {
        let out = unsafe { Out::new("shape", shape) }?;
        out.set(CrumpleShape { id: SHAPES.insert(make()?)? });
        Ok(())
    })
}

unsafe fn read_material(material: *const CrumpleMaterial) -> Result<Material> {
    unsafe { read_sized_or_default("material", material) }.map(Material::from)
}

/// Fills in the defaults. `size` is `sizeof(*material)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_material_init(
    material: *mut CrumpleMaterial,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("material", material, size, Default::default()) })
}

/// Makes a ball about the origin. Here and below, a null `material` gives the defaults.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_shape_create_sphere(
    radius: f32,
    material: *const CrumpleMaterial,
    shape: *mut CrumpleShape,
) -> CrumpleResult {
    unsafe { create_shape(shape, || Shape::sphere(radius, read_material(material)?)) }
}

/// Makes all that is within `radius` of the segment between ±`half_height` on y, which may be 0.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_shape_create_capsule(
    radius: f32,
    half_height: f32,
    material: *const CrumpleMaterial,
    shape: *mut CrumpleShape,
) -> CrumpleResult {
    unsafe { create_shape(shape, || Shape::capsule(radius, half_height, read_material(material)?)) }
}

/// Makes a box about the origin, from half its size along each axis.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_shape_create_box(
    half_x: f32,
    half_y: f32,
    half_z: f32,
    material: *const CrumpleMaterial,
    shape: *mut CrumpleShape,
) -> CrumpleResult {
    let half_extents = Vec3::new(half_x, half_y, half_z);
    unsafe { create_shape(shape, || Shape::cuboid(half_extents, read_material(material)?)) }
}

/// Makes a true cylinder, with its caps at ±`half_height` on y.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_shape_create_cylinder(
    radius: f32,
    half_height: f32,
    material: *const CrumpleMaterial,
    shape: *mut CrumpleShape,
) -> CrumpleResult {
    unsafe {
        create_shape(shape, || Shape::cylinder(radius, half_height, read_material(material)?))
    }
}

/// Makes the convex hull of up to 4194304 positions, which may repeat or lie inside it. It keeps
/// the 256 that stand out furthest. Points in one plane make a plate a thousandth as thick as it is
/// wide, and points on one line are an error.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_shape_create_hull(
    points: *const CrumpleInput,
    material: *const CrumpleMaterial,
    shape: *mut CrumpleShape,
) -> CrumpleResult {
    unsafe {
        create_shape(shape, || {
            let points = read_value("points", points)?;
            let points = View::input("points", &points, Content::Positions, MAX_HULL_POINTS)?;
            Shape::hull(&points.read_positions(), read_material(material)?)
        })
    }
}

/// Fixes up to 65536 convex shapes together. Each keeps its material. Parts are numbered in the
/// order given, and a nested compound takes a number for each of its own. `stride` is
/// `sizeof(*children)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_shape_create_compound(
    children: *const CrumpleShapeChild,
    count: u32,
    stride: u32,
    shape: *mut CrumpleShape,
) -> CrumpleResult {
    unsafe {
        create_shape(shape, || {
            check_limit("children", count as usize, MAX_CHILDREN)?;
            let mut found = Vec::new();
            Elements::new("children", children, count, stride)?
                .check_each("children", |given| given.child().map(|child| found.push(child)))?;
            Shape::compound(&found)
        })
    }
}

/// Makes all that lies behind the plane `offset` metres from the origin along a normal of any
/// length.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_shape_create_plane(
    normal_x: f32,
    normal_y: f32,
    normal_z: f32,
    offset: f32,
    material: *const CrumpleMaterial,
    shape: *mut CrumpleShape,
) -> CrumpleResult {
    let normal = Vec3::new(normal_x, normal_y, normal_z);
    unsafe { create_shape(shape, || Shape::plane(normal, offset, read_material(material)?)) }
}

/// Makes a copy that is stretched about its origin along its own axes, by factors from 1e-6 to 1e6
/// in size. A negative one mirrors it. A mesh or height field shares its data with the original.
///
/// What is round must stay round: a sphere or capsule takes factors of one size, and a cylinder
/// those of one size on x and z. In a compound, that goes for each child along its own axes.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_shape_create_scaled(
    original: CrumpleShape,
    x: f32,
    y: f32,
    z: f32,
    shape: *mut CrumpleShape,
) -> CrumpleResult {
    unsafe { create_shape(shape, || Shape::scaled(&SHAPES.get(original.id)?, Vec3::new(x, y, z))) }
}

/// Loads what `crumple cook level` or `crumple_shape_save` wrote, after checking all of it. It
/// builds nothing, so a level streams in at about the speed of a copy. The bytes are not needed
/// afterwards.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_shape_load(
    bytes: *const c_void,
    size: u64,
    shape: *mut CrumpleShape,
) -> CrumpleResult {
    unsafe { create_shape(shape, || Shape::from_bytes(read_bytes("bytes", bytes, size)?)) }
}

/// Writes the shape as a file holds it. `size` gets its length, also when that is more than
/// `capacity` and the call fails. A null `buffer` with no capacity only asks for the length.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_shape_save(
    shape: CrumpleShape,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> CrumpleResult {
    call(|| unsafe { write_bytes(&SHAPES.get(shape.id)?.to_bytes(), buffer, capacity, size) })
}

/// Retires the handle. The shape lives on for as long as a body or a compound uses it.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_shape_destroy(shape: CrumpleShape) -> CrumpleResult {
    call(|| SHAPES.remove(shape.id).map(drop))
}

/// Copies out facts about the shape. `size` is `sizeof(*info)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_shape_get_info(
    shape: CrumpleShape,
    info: *mut CrumpleShapeInfo,
    size: u32,
) -> CrumpleResult {
    call(|| {
        let shape = SHAPES.get(shape.id)?;
        let (solid, report) = (shape.mass_properties(1.0), shape.mesh_report().unwrap_or_default());
        let facts = CrumpleShapeInfo {
            struct_size: size,
            kind: match shape.shape_type() {
                ShapeType::Sphere => CRUMPLE_SHAPE_SPHERE,
                ShapeType::Capsule => CRUMPLE_SHAPE_CAPSULE,
                ShapeType::Cuboid => CRUMPLE_SHAPE_BOX,
                ShapeType::Cylinder => CRUMPLE_SHAPE_CYLINDER,
                ShapeType::Hull => CRUMPLE_SHAPE_HULL,
                ShapeType::Compound => CRUMPLE_SHAPE_COMPOUND,
                ShapeType::Plane => CRUMPLE_SHAPE_PLANE,
                ShapeType::Mesh => CRUMPLE_SHAPE_MESH,
                ShapeType::HeightField => CRUMPLE_SHAPE_HEIGHT_FIELD,
            },
            content_hash: shape.content_hash(),
            part_count: shape.part_count() as u32,
            dropped_triangle_count: report
                .degenerate_triangles
                .saturating_add(report.duplicate_triangles),
            bounds_min: shape.bounds().min.into(),
            bounds_max: shape.bounds().max.into(),
            volume: solid.map_or(0.0, |solid| solid.mass),
            centre: solid.map_or([0.0; 3], |solid| solid.centre.into()),
            inertia: solid.map_or([0.0; 9], |solid| solid.inertia.to_cols_array()),
            reserved: 0,
        };
        unsafe { write_sized("info", info, size, facts) }
    })
}

/// Copies out the material of one part. `size` is `sizeof(*material)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_shape_get_material(
    shape: CrumpleShape,
    part: u32,
    material: *mut CrumpleMaterial,
    size: u32,
) -> CrumpleResult {
    call(|| {
        let shape = SHAPES.get(shape.id)?;
        check_index("part", part, shape.part_count())?;
        unsafe { write_sized("material", material, size, shape.material(part).into()) }
    })
}
