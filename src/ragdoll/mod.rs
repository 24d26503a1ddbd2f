//! Ragdolls: rigid bodies and joints that move a skeleton.

mod asset;
mod check;
mod data;

pub use asset::RagdollAsset;
pub use data::{
    BodyData, JointData, JointKind, MAX_BODIES, MAX_SHAPES, Muscle, RagdollData, ShapeData,
};
