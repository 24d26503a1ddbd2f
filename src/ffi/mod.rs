//! The C API. These comments become `crumple.h`, which is its reference manual.
//!
//! Each function checks its pointers, converts, and calls the safe API.
//!
//! # Safety
//! One rule covers every function: a pointer is null, or is valid for as many bytes as its type,
//! `struct_size`, or count and stride say, until the call returns. Strings end with a zero. Nothing
//! needs to be aligned, and nothing is kept after the call but callbacks and their user pointers.

#![allow(clippy::missing_safety_doc, reason = "the rule above covers every function")]
#![allow(
    clippy::undocumented_unsafe_blocks,
    reason = "blocks here only pass that rule on; any other has its own comment"
)]

mod allocator;
mod body;
mod body_batch;
mod body_events;
mod body_settings;
mod budget;
mod call;
mod chain;
mod chain_asset;
mod chain_rigid;
mod chain_settings;
mod character;
mod character_batch;
mod character_settings;
mod cloth;
mod cloth_animation;
mod cloth_asset;
mod cloth_bake;
mod cloth_cook;
mod cloth_settings;
mod cloth_ties;
mod colliders;
mod deform;
mod destructible;
mod destructible_asset;
mod destructible_damage;
mod destructible_events;
mod destructible_pieces;
mod destructible_settings;
mod field;
mod fracture;
mod host;
mod host_allocator;
mod jobs;
mod joint;
mod joint_settings;
mod library;
mod memory;
mod mirror;
mod observe;
mod query;
mod ragdoll;
mod ragdoll_asset;
mod ragdoll_control;
mod ragdoll_cook;
mod ragdoll_parts;
mod registry;
mod result;
mod shape;
mod shape_triangles;
mod skeleton;
mod snapshot;
mod soft;
mod soft_asset;
mod soft_cook;
mod soft_holds;
mod soft_mesh;
mod soft_settings;
mod soft_tools;
mod solids;
#[cfg(feature = "test-hooks")]
#[doc(hidden)]
pub mod test_hooks;
mod types;
mod vehicle;
mod vehicle_batch;
mod vehicle_parts;
mod vehicle_settings;
mod vehicle_wheels;
mod vehicle_wings;
mod view;
#[cfg(feature = "cook")]
mod weights;
mod world;

pub use allocator::*;
pub use body::*;
pub use body_batch::*;
pub use body_events::*;
pub use body_settings::*;
pub use budget::*;
pub use chain::*;
pub use chain_asset::*;
pub use chain_rigid::*;
pub use chain_settings::*;
pub use character::*;
pub use character_batch::*;
pub use character_settings::*;
pub use cloth::*;
pub use cloth_animation::*;
pub use cloth_asset::*;
pub use cloth_bake::*;
pub use cloth_cook::*;
pub use cloth_settings::*;
pub use cloth_ties::*;
pub use colliders::*;
pub use destructible::*;
pub use destructible_asset::*;
pub use destructible_damage::*;
pub use destructible_events::*;
pub use destructible_pieces::*;
pub use destructible_settings::*;
pub use field::*;
pub use fracture::*;
pub use host::*;
#[doc(hidden)]
pub use host_allocator::HostAllocator;
pub use jobs::*;
pub use joint::*;
pub use joint_settings::*;
pub use library::*;
pub use mirror::*;
pub use observe::*;
pub use query::*;
pub use ragdoll::*;
pub use ragdoll_asset::*;
pub use ragdoll_control::*;
pub use ragdoll_cook::*;
pub use ragdoll_parts::*;
pub use result::*;
pub use shape::*;
pub use shape_triangles::*;
pub use skeleton::*;
pub use snapshot::*;
pub use soft::*;
pub use soft_asset::*;
pub use soft_cook::*;
pub use soft_holds::*;
pub use soft_mesh::*;
pub use soft_settings::*;
pub use soft_tools::*;
pub use solids::*;
pub use types::*;
pub use vehicle::*;
pub use vehicle_batch::*;
pub use vehicle_parts::*;
pub use vehicle_settings::*;
pub use vehicle_wheels::*;
pub use vehicle_wings::*;
pub use world::*;
