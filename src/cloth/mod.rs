//! Cloth: a cooked [`ClothAsset`], and the [`Cloth`] instances that share it.
//!
//! ```
//! use crumple::cloth::ClothDesc;
//! use crumple::cook::{self, ClothCookSettings, ClothSource};
//! use crumple::glam::Vec3;
//! use crumple::{Stages, World};
//!
//! let positions = [Vec3::ZERO, Vec3::X, Vec3::NEG_Y, Vec3::X - Vec3::Y];
//! let triangles = [[0, 2, 1], [1, 2, 3]];
//! let source = ClothSource { positions: &positions, triangles: &triangles, ..Default::default() };
//! let asset = cook::cloth(&source, &ClothCookSettings::default())?;
//!
//! let mut world = World::default();
//! let flag = world.create_cloth(&asset, &ClothDesc::default())?;
//! world.step(1.0 / 60.0, Stages::ALL)?;
//!
//! let corners: Vec<_> = world.cloth(flag)?.surface(1.0)?.positions().collect();
//! assert_eq!(corners[1], Vec3::X.into());
//! # Ok::<(), crumple::Error>(())
//! ```

mod air;
mod anatomy;
mod animation;
mod asset;
mod attach;
mod bake;
mod binding;
mod classic;
mod data;
mod detail;
mod extras;
mod frame;
mod guide;
mod instance;
mod limits;
mod material;
mod object;
mod plan;
mod playback;
mod pressure;
mod report;
mod settings;
mod skin;
mod solver;
mod surface;
mod surroundings;
mod system;
mod task;
mod tear;
mod transfer;

pub use asset::ClothAsset;
pub use bake::ClothBake;
#[doc(hidden)]
pub use binding::{Binding, Tie};
pub use data::{ClothData, MAX_EXTENT, MAX_TRIANGLES, MAX_VERTICES, Tether};
pub use instance::{Cloth, ClothDesc};
pub use playback::{MAX_RECORDED, Playback};
pub use report::ClothCookReport;
pub use settings::{ClothSettings, Fabric, MAX_LAYER, Method};
pub use skin::{BoneCollider, PARTICLE_INFLUENCES, Paint, Skin};
pub use surface::Surface;
pub use system::{ClothEvent, ClothEventKind};
pub(crate) use system::{ClothSystem, StepContext};

pub use crate::deform::{MAX_COLLIDER_SETS, Teleport};
#[doc(hidden)]
pub use crate::xpbd::{Hinge, Link};
