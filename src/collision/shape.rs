//! A shape, its constructors and its extent.

use std::sync::Arc;

use glam::{Quat, Vec3};
use xxhash_rust::xxh3::Xxh3Default;

use super::{Child, Compound, HeightFieldDesc, Hull, Material, MeshDesc, MeshReport, Triangles};
use crate::error::{Result, check_range};
use crate::math::{Bounds, Isometry, MAX_COORDINATE, checked_direction};
use crate::object::Asset;

/// How far a shape may reach from its own origin, in metres along each axis.
pub const MAX_EXTENT: f32 = 1e5;
/// The smallest radius, half extent or hull, in metres.
pub const MIN_SIZE: f32 = 1e-5;
/// Stands for a plane's endless reach, in metres. It is finite so that sums of bounds are too.
const PLANE_REACH: f32 = 4.0 * MAX_COORDINATE as f32;

/// Geometry with its materials. It never changes, belongs to no world, and is shared by bodies.
///
/// A shape has numbered parts: a compound's children, or the triangles of a mesh or height field.
/// Any other shape is its own part 0.
#[derive(Debug)]
pub struct Shape {
    pub(super) kind: Kind,
    /// Unused where parts have their own.
    pub(super) material: Material,
    pub(super) bounds: Bounds,
    pub(super) inner_radius: f32,
    pub(super) content_hash: u64,
}

/// What a [`Shape`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShapeType {
    /// From [`Shape::sphere`].
    Sphere,
    /// From [`Shape::capsule`].
    Capsule,
    /// From [`Shape::cylinder`].
    Cylinder,
    /// From [`Shape::cuboid`].
    Cuboid,
    /// From [`Shape::hull`].
    Hull,
    /// From [`Shape::compound`].
    Compound,
    /// From [`Shape::plane`].
    Plane,
    /// From [`Shape::mesh`].
    Mesh,
    /// From [`Shape::height_field`].
    HeightField,
}

/// A shape's geometry, with any scale applied.
#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Sphere {
        radius: f32,
    },
    /// The centres of its caps are at ±`half_height` on y.
    Capsule {
        radius: f32,
        half_height: f32,
    },
    /// Its caps are at ±`half_height` on y.
    Cylinder {
        radius: f32,
        half_height: f32,
    },
    /// A cuboid too.
    Hull(Hull),
    Compound(Compound),
    Plane(Plane),
    /// A mesh or a height field.
    Triangles(Triangles),
}

/// The boundary of the solid in which `normal · x ≤ offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plane {
    pub normal: Vec3,
    pub offset: f32,
}

impl Plane {
    /// Negative inside.
    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }

    fn bounds(&self) -> Bounds {
        let mut bounds = Bounds { min: Vec3::splat(-PLANE_REACH), max: Vec3::splat(PLANE_REACH) };
        for (axis, unit) in Vec3::AXES.into_iter().enumerate() {
            if self.normal == unit {
                bounds.max[axis] = self.offset;
            } else if self.normal == -unit {
                bounds.min[axis] = -self.offset;
            }
        }
        bounds
    }
}

impl Shape {
    /// A ball about the origin.
    pub fn sphere(radius: f32, material: Material) -> Result<Arc<Self>> {
        Self::new(Kind::Sphere { radius }, material)
    }

    /// All within `radius` of the segment from −`half_height` to `half_height` on y.
    pub fn capsule(radius: f32, half_height: f32, material: Material) -> Result<Arc<Self>> {
        Self::new(Kind::Capsule { radius, half_height }, material)
    }

    /// A true cylinder, with its caps at ±`half_height` on y.
    pub fn cylinder(radius: f32, half_height: f32, material: Material) -> Result<Arc<Self>> {
        Self::new(Kind::Cylinder { radius, half_height }, material)
    }

    /// A box about the origin.
    pub fn cuboid(half_extents: Vec3, material: Material) -> Result<Arc<Self>> {
        Self::new(Kind::Hull(Hull::cuboid(half_extents)?), material)
    }

    /// The convex hull of some points, which may repeat or lie inside it.
    ///
    /// It keeps the [`MAX_HULL_VERTICES`](super::MAX_HULL_VERTICES) that stand out furthest.
    /// Points in one plane make a plate a thousandth as thick as it is wide; points on one line
    /// are an error.
    pub fn hull(points: &[Vec3], material: Material) -> Result<Arc<Self>> {
        Self::limited_hull(points, super::MAX_HULL_VERTICES, material)
    }

    /// As [`Shape::hull`], with at most `limit` vertices.
    pub(crate) fn limited_hull(
        points: &[Vec3],
        limit: usize,
        material: Material,
    ) -> Result<Arc<Self>> {
        Self::new(Kind::Hull(Hull::around(points, limit)?), material)
    }

    /// Convex shapes, or compounds of them, fixed together. Each keeps its material.
    ///
    /// Parts are numbered in the order given. A nested compound takes a number for each of its own.
    pub fn compound(children: &[Child]) -> Result<Arc<Self>> {
        Self::new(Kind::Compound(Compound::flatten(children)?), Material::default())
    }

    /// All that lies behind the plane `offset` metres from the origin along `normal`.
    pub fn plane(normal: Vec3, offset: f32, material: Material) -> Result<Arc<Self>> {
        let normal = checked_direction("plane.normal", normal)?;
        Self::new(Kind::Plane(Plane { normal, offset }), material)
    }

    /// Triangles that block from both sides. Parts are their indices in `desc`.
    pub fn mesh(desc: &MeshDesc<'_>) -> Result<Arc<Self>> {
        Self::new(Kind::Triangles(Triangles::mesh(desc)?), Material::default())
    }

    /// Ground given as a grid of heights. Cell `i` has the parts `2i` and `2i + 1`.
    pub fn height_field(desc: &HeightFieldDesc<'_>) -> Result<Arc<Self>> {
        Self::new(Kind::Triangles(Triangles::height_field(desc)?), Material::default())
    }

    pub(super) fn new(kind: Kind, material: Material) -> Result<Arc<Self>> {
        material.validate()?;
        kind.validate()?;
        let (bounds, inner_radius) = (kind.bounds(), kind.inner_radius());
        let mut shape = Self { kind, material, bounds, inner_radius, content_hash: 0 };
        let mut hasher = Xxh3Default::new();
        shape.write(&mut hasher);
        shape.content_hash = hasher.digest();
        Ok(Arc::new(shape))
    }

    #[inline]
    pub(crate) fn kind(&self) -> &Kind {
        &self.kind
    }

    /// Which constructor made it.
    pub fn shape_type(&self) -> ShapeType {
        match &self.kind {
            Kind::Sphere { .. } => ShapeType::Sphere,
            Kind::Capsule { .. } => ShapeType::Capsule,
            Kind::Cylinder { .. } => ShapeType::Cylinder,
            Kind::Hull(hull) if hull.half_extents().is_some() => ShapeType::Cuboid,
            Kind::Hull(_) => ShapeType::Hull,
            Kind::Compound(_) => ShapeType::Compound,
            Kind::Plane(_) => ShapeType::Plane,
            Kind::Triangles(triangles) if triangles.report().is_some() => ShapeType::Mesh,
            Kind::Triangles(_) => ShapeType::HeightField,
        }
    }

    /// Whether it is a sphere, capsule, cylinder, cuboid or hull.
    pub fn is_convex(&self) -> bool {
        !matches!(self.kind, Kind::Compound(_) | Kind::Plane(_) | Kind::Triangles(_))
    }

    /// Whether it is convex or a compound, and so can have a mass and be cast.
    pub fn has_volume(&self) -> bool {
        !matches!(self.kind, Kind::Plane(_) | Kind::Triangles(_))
    }

    /// How many parts it was given, with any holes and dropped triangles.
    pub fn part_count(&self) -> usize {
        match &self.kind {
            Kind::Compound(compound) => compound.children().len(),
            Kind::Triangles(triangles) => triangles.part_count(),
            _ => 1,
        }
    }

    /// The material of a part. A number past the last part gives that of the first material.
    #[inline]
    pub fn material(&self, part: u32) -> Material {
        match &self.kind {
            Kind::Compound(compound) => {
                let children = compound.children();
                children.get(part as usize).unwrap_or(&children[0]).shape.material
            }
            Kind::Triangles(triangles) => triangles.material(part),
            _ => self.material,
        }
    }

    /// What building a mesh kept and mended. Other shapes have none.
    pub fn mesh_report(&self) -> Option<MeshReport> {
        match &self.kind {
            Kind::Triangles(triangles) => triangles.report(),
            _ => None,
        }
    }

    /// The box around it, in its own frame. A plane's reaches past any place in a world.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// A box around it when turned about its origin: the smallest, if it is convex.
    pub fn bounds_at(&self, rotation: Quat) -> Bounds {
        let about_origin = |reach: Vec3| Bounds { min: -reach, max: reach };
        match self.kind {
            Kind::Sphere { .. } => self.bounds,
            Kind::Capsule { radius, half_height } => {
                about_origin((rotation * Vec3::Y).abs() * half_height + radius)
            }
            Kind::Cylinder { radius, half_height } => {
                let [x, y, z] = Vec3::AXES.map(|axis| rotation * axis);
                about_origin(y.abs() * half_height + (x * x + z * z).map(f32::sqrt) * radius)
            }
            Kind::Hull(ref hull) if hull.half_extents().is_none() => hull.bounds_at(rotation),
            Kind::Compound(ref compound) => compound.bounds_at(rotation),
            Kind::Plane(plane) => Plane { normal: rotation * plane.normal, ..plane }.bounds(),
            _ => self.bounds.transformed(&Isometry { position: Vec3::ZERO, rotation }),
        }
    }

    /// The radius of a ball that fits inside it, or inside each child of a compound: how far it
    /// can move in a step and be sure to pass through nothing. Triangles have none.
    #[inline]
    pub fn inner_radius(&self) -> f32 {
        self.inner_radius
    }

    /// The radius of a ball about a point of its frame that holds all of it.
    pub fn outer_radius(&self, about: Vec3) -> f32 {
        let across = (about.x * about.x + about.z * about.z).sqrt();
        let hypot = |a: f32, b: f32| (a * a + b * b).sqrt();
        match self.kind {
            Kind::Sphere { radius } => about.length() + radius,
            Kind::Capsule { radius, half_height } => {
                hypot(across, about.y.abs() + half_height) + radius
            }
            Kind::Cylinder { radius, half_height } => {
                hypot(across + radius, about.y.abs() + half_height)
            }
            Kind::Hull(ref hull) => {
                hull.vertices().iter().map(|v| v.distance_squared(about)).fold(0.0, f32::max).sqrt()
            }
            Kind::Compound(ref compound) => compound.outer_radius(about),
            _ => (self.bounds.max - about).max(about - self.bounds.min).length(),
        }
    }
}

impl Asset for Shape {
    fn content_hash(&self) -> u64 {
        self.content_hash
    }
}

impl Kind {
    fn validate(&self) -> Result<()> {
        let size = |name: &str, value: f32| check_range(name, value, MIN_SIZE..=MAX_EXTENT);
        match *self {
            Self::Sphere { radius } => size("sphere.radius", radius),
            Self::Capsule { radius, half_height } => {
                size("capsule.radius", radius)?;
                check_range("capsule.half_height", half_height, 0.0..=MAX_EXTENT)
            }
            Self::Cylinder { radius, half_height } => {
                size("cylinder.radius", radius)?;
                size("cylinder.half_height", half_height)
            }
            Self::Plane(plane) => {
                check_range("plane.normal's length", plane.normal.length(), 0.9999..=1.0001)?;
                check_range("plane.offset", plane.offset, -MAX_EXTENT..=MAX_EXTENT)
            }
            Self::Hull(_) | Self::Compound(_) | Self::Triangles(_) => Ok(()),
        }
    }

    fn bounds(&self) -> Bounds {
        let upright = |r: f32, y: f32| Bounds { min: -Vec3::new(r, y, r), max: Vec3::new(r, y, r) };
        match *self {
            Self::Sphere { radius } => upright(radius, radius),
            Self::Capsule { radius, half_height } => upright(radius, half_height + radius),
            Self::Cylinder { radius, half_height } => upright(radius, half_height),
            Self::Hull(ref hull) => Bounds::of(hull.vertices().iter().copied()),
            Self::Compound(ref compound) => compound.bounds(),
            Self::Plane(plane) => plane.bounds(),
            Self::Triangles(ref triangles) => triangles.bounds(),
        }
    }

    pub(super) fn inner_radius(&self) -> f32 {
        let least = |a: f32, b: f32| a.min(b);
        match *self {
            Self::Sphere { radius } | Self::Capsule { radius, .. } => radius,
            Self::Cylinder { radius, half_height } => radius.min(half_height),
            Self::Hull(ref hull) => (hull.planes().iter())
                .map(|plane| (-plane.distance(hull.centre())).max(0.0))
                .fold(f32::MAX, least),
            Self::Compound(ref compound) => {
                compound.parts().map(|part| compound.gauge(part).inner_radius).fold(f32::MAX, least)
            }
            Self::Plane(_) => PLANE_REACH,
            Self::Triangles(_) => 0.0,
        }
    }
}
