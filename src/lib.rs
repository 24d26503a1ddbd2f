//! Physics middleware for games that already have an engine.
//!
//! Cook a mesh into an asset with [`cook`], make instances of it in a [`World`], write their
//! inputs, [`World::step`], and read the results. [`cloth`] opens with an example. Units are SI,
//! axes are right-handed, and any direction can be up.
//!
//! The same calls give the same bits on x86-64 and ARM64, with any lane width and thread count.
//!
//! Make settings and descriptors with `..Default::default()`, as later releases add fields.

mod archive;
mod budget;
pub mod capture;
pub mod chain;
pub mod character;
mod clock;
pub mod cloth;
pub mod collision;
#[cfg(feature = "cook")]
pub mod cook;
pub mod debug;
mod deform;
pub mod destruction;
mod error;
mod events;
pub mod ffi;
mod graph;
mod handle;
mod jobs;
mod math;
mod mesh;
mod monitor;
mod object;
pub mod ragdoll;
#[cfg(feature = "cook")]
mod random;
pub mod rigid;
mod room;
pub mod scene;
mod simd;
pub mod skeleton;
pub mod soft;
mod sort;
pub mod vehicle;
mod world;
mod xpbd;

pub use budget::{Level, Lod, Work};
pub use deform::{
    Collider, ColliderSet, DistanceField, Form, Grid, MAX_COLLIDERS, MAX_FIELD_SIDE, Solid,
};
pub use error::{Error, ErrorKind, MAX_NAME_LENGTH, Result};
pub use events::EventQueue;
pub use glam;
pub use handle::{Handle, MAX_OBJECTS};
pub use jobs::{MAX_WORKERS, Scheduler, ThreadPool};
pub use math::{Bounds, Isometry, MAX_COORDINATE, Pose};
pub use monitor::{LogLevel, Monitor};
pub use object::{Asset, Label};
pub use simd::InstructionSet;
pub use world::{
    Phase, Stages, SweptBounds, Timings, World, WorldDesc, WorldEvent, WorldEventKind,
    WorldSettings,
};
