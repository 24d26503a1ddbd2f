//! Debug geometry: what [`World::draw`](crate::World::draw) gives and a capture stores.

mod tessellate;

use std::sync::Arc;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::math::Bounds;

/// The part of Crumple that an [`Item`] belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum System {
    /// Collider sets.
    Colliders,
    /// Cloth.
    Cloth,
    /// Rigid bodies and their contacts.
    Bodies,
    /// Joints.
    Joints,
    /// Character controllers.
    Characters,
    /// Ragdolls, with their bodies and joints.
    Ragdolls,
    /// Bone chains.
    Chains,
    /// Vehicles' wheels, wings and propellers. A chassis is among the bodies.
    Vehicles,
    /// Destructibles: their chunks and bonds.
    Destruction,
    /// Soft bodies, and their probes.
    SoftBodies,
}

impl System {
    /// Its bit in [`Layers::systems`].
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Colliders => "colliders",
            Self::Cloth => "cloth",
            Self::Bodies => "bodies",
            Self::Joints => "joints",
            Self::Characters => "characters",
            Self::Ragdolls => "ragdolls",
            Self::Chains => "chains",
            Self::Vehicles => "vehicles",
            Self::Destruction => "destruction",
            Self::SoftBodies => "soft bodies",
        }
    }
}

/// The side of an object that an [`Item`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Detail {
    /// What it looks like.
    Surfaces,
    /// What holds it together.
    Constraints,
    /// What it is fixed to.
    Anchors,
    /// The box around it.
    Bounds,
    /// Its surface again, with the von Mises stress in Pa as its values.
    Stress,
}

impl Detail {
    /// Its bit in [`Layers::details`].
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Surfaces => "surfaces",
            Self::Constraints => "constraints",
            Self::Anchors => "anchors",
            Self::Bounds => "bounds",
            Self::Stress => "stress",
        }
    }
}

/// What to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers {
    /// Bits of [`System`].
    pub systems: u32,
    /// Bits of [`Detail`].
    pub details: u32,
}

impl Layers {
    /// Everything.
    pub const ALL: Self = Self { systems: u32::MAX, details: u32::MAX };
}

impl Default for Layers {
    /// The surfaces and anchors of every system.
    fn default() -> Self {
        Self { details: Detail::Surfaces.bit() | Detail::Anchors.bit(), ..Self::ALL }
    }
}

/// What a mesh's indices join.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Primitive {
    /// One index each.
    Points,
    /// Two indices each.
    Lines,
    /// Three indices each, anticlockwise from the front.
    Triangles,
}

impl Primitive {
    /// The indices in one.
    pub const fn corners(self) -> usize {
        self as usize + 1
    }
}

/// Indexed points, lines or triangles.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    /// What the indices join.
    pub primitive: Primitive,
    /// In metres. In a capture, a figure shares them from frame to frame until it changes.
    pub positions: Arc<[Vec3]>,
    /// In a capture, frames with the same indices share them.
    pub indices: Arc<[u32]>,
    /// One for each position, at least 0, to colour it by. Most meshes have none.
    pub values: Arc<[f32]>,
}

/// A shape, in metres from its item's origin.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// Points, lines or triangles.
    Mesh(Mesh),
    /// The hull of two spheres.
    Capsule {
        /// One centre.
        a: Vec3,
        /// The other.
        b: Vec3,
        /// The radius about `a`.
        radius_a: f32,
        /// The radius about `b`.
        radius_b: f32,
    },
    /// An endless plane.
    Plane {
        /// Any point on it.
        point: Vec3,
        /// A unit vector out of the solid side.
        normal: Vec3,
    },
}

impl Figure {
    #[inline(never)]
    pub(crate) fn mesh(primitive: Primitive, positions: Vec<Vec3>, indices: Arc<[u32]>) -> Self {
        Self::Mesh(Mesh { primitive, positions: positions.into(), indices, values: Arc::default() })
    }

    #[inline(never)]
    pub(crate) fn with_values(self, values: Vec<f32>) -> Self {
        match self {
            Self::Mesh(mesh) => Self::Mesh(Mesh { values: values.into(), ..mesh }),
            other => other,
        }
    }

    /// A mesh that uses each position once, in order.
    #[inline(never)]
    pub(crate) fn list(primitive: Primitive, positions: Vec<Vec3>) -> Self {
        let indices = (0..positions.len() as u32).collect();
        Self::mesh(primitive, positions, indices)
    }

    #[inline(never)]
    pub(crate) fn outline(bounds: Bounds) -> Self {
        let corner = |i: u32| {
            Vec3::select(
                glam::BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0),
                bounds.max,
                bounds.min,
            )
        };
        let edges = (0..8).flat_map(|i| [1, 2, 4].map(|axis| [i, i | axis]));
        let indices = edges.filter(|[a, b]| a != b).flatten().collect();
        Self::mesh(Primitive::Lines, (0..8).map(corner).collect(), indices)
    }
}

/// One figure of one object. An object may have several, even of one detail.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// The bits of the object's handle.
    pub object: u64,
    /// The name that its creator gave it: any text, or none.
    pub name: Arc<str>,
    /// Whose it is.
    pub system: System,
    /// What it shows.
    pub detail: Detail,
    /// What the figure's coordinates are measured from.
    pub origin: DVec3,
    /// Its shape.
    pub figure: Figure,
}

/// Collects the items of one object that the layers ask for.
pub(crate) struct Pen<'a> {
    pub items: &'a mut Vec<Item>,
    pub details: u32,
    pub system: System,
    pub object: u64,
    pub name: &'a Arc<str>,
}

impl Pen<'_> {
    /// Adds a figure, which is only built if it is wanted.
    pub fn draw(&mut self, detail: Detail, origin: DVec3, figure: impl FnOnce() -> Figure) {
        if self.details & detail.bit() != 0 {
            self.add(detail, origin, figure());
        }
    }

    #[inline(never)]
    fn add(&mut self, detail: Detail, origin: DVec3, figure: Figure) {
        let (object, name, system) = (self.object, self.name.clone(), self.system);
        self.items.push(Item { object, name, system, detail, origin, figure });
    }
}
