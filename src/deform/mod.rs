//! What deformable things share: anchors that carry them, and colliders that push them.

mod anchor;
mod colliders;
mod contact;
mod teleport;

pub(crate) use anchor::{Anchor, AnchorPath, Placement};
pub use colliders::{Collider, ColliderSet, MAX_COLLIDER_SETS, MAX_COLLIDERS};
#[cfg(feature = "cook")]
pub(crate) use contact::CLUSTER;
pub(crate) use contact::Obstacles;
pub use teleport::Teleport;
