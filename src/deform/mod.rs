//! What deformable things share: anchors that carry them, and all that they collide with.
//!
//! Capsules and planes are met in lanes, by [`Obstacles`]. The rest works on one thing's particles as
//! they lie in memory.

mod anchor;
mod clusters;
mod colliders;
mod contact;
mod field;
mod folds;
mod layer;
mod mount;
mod near;
mod pairs;
mod rod;
mod sheet;
mod solid;
mod sweep;
mod teleport;
mod touch;

pub(crate) use anchor::{Anchor, AnchorPath, Placement};
pub(crate) use colliders::MAX_RADIUS;
pub use colliders::{Collider, ColliderSet, MAX_COLLIDER_SETS, MAX_COLLIDERS};
pub(crate) use contact::{CLUSTER, Obstacles};
pub use field::{DistanceField, Grid, MAX_FIELD_SIDE};
pub(crate) use folds::{Folds, Swarm};
pub(crate) use layer::{Garment, Layer, Renewal};
pub(crate) use mount::{Lead, Mount};
pub(crate) use near::{between_segments, blend, on_triangle, pierce};
pub(crate) use rod::Rod;
pub(crate) use sheet::{NONE, Sheet, corners};
pub use solid::{Form, Solid};
pub(crate) use sweep::Sweeps;
pub use teleport::Teleport;
pub(crate) use touch::{Arrived, Moving};
