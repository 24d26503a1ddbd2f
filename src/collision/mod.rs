//! Shapes, and the geometry between them. Nothing here knows of worlds or bodies.
//!
//! ```
//! use crumple::Pose;
//! use crumple::collision::{Material, Probe, Shape, StartOverlap};
//! use crumple::glam::{DVec3, Vec3};
//!
//! let floor = Shape::cuboid(Vec3::new(10.0, 0.5, 10.0), Material::default())?;
//! let body = Shape::capsule(0.3, 0.6, Material::default())?;
//!
//! let probe = Probe::new(&body, Pose::at(DVec3::Y * 2.4));
//! let hit = floor.cast_shape(&probe, DVec3::NEG_Y * 2.0, StartOverlap::Report).unwrap();
//! assert!((hit.fraction - 0.5).abs() < 1e-6);
//! # Ok::<(), crumple::Error>(())
//! ```

mod bvh;
mod compound;
pub(crate) mod contact;
mod convex;
mod draw;
mod hull;
mod mass;
mod material;
mod query;
#[cfg(test)]
mod random;
mod scale;
mod selection;
mod shape;
mod stored;
mod tree;
mod triangles;

pub(crate) use compound::Compound;
pub use compound::{Child, MAX_CHILDREN};
pub(crate) use convex::{Convex, Core, Separation, separation};
pub(crate) use hull::{Edge, Hull};
pub use hull::{MAX_HULL_POINTS, MAX_HULL_VERTICES};
pub use mass::MassProperties;
pub use material::{MAX_MATERIALS, Material};
pub use query::{Hit, Motion, Probe, Proximity, StartOverlap, TOUCH_DISTANCE};
pub(crate) use query::{Nearby, Trail};
pub(crate) use shape::{Kind, Plane};
pub use shape::{MAX_EXTENT, MIN_SIZE, Shape, ShapeType};
pub(crate) use tree::{Leaf, Tree};
pub use triangles::{HeightFieldDesc, MAX_SAMPLES, MAX_TRIANGLES, MeshDesc, MeshReport};
pub(crate) use triangles::{Triangle, Triangles};
