//! Ragdolls: rigid bodies and joints that move a skeleton.
//!
//! An asset is cooked from a rig, or built from a [`RagdollData`] as here. Each frame the host sets
//! the animation, steps the world, and reads the pose to show.
//!
//! ```
//! use crumple::glam::Vec3;
//! use crumple::ragdoll::*;
//! use crumple::skeleton::{Bone, Skeleton, Space, Transform};
//! use crumple::{Stages, World};
//!
//! // An arm that is held out along x, and whose elbow bends down.
//! let bone = |parent, x| Bone { parent, bind: Transform::at(Vec3::X * x), ..Default::default() };
//! let skeleton = Skeleton::new(vec![bone(None, 0.0), bone(Some(0), 0.3), bone(Some(1), 0.3)], Space::Local)?;
//! let capsule = |x: f32| ShapeData::Capsule { from: Vec3::X * x, to: Vec3::X * (x + 0.3), radius: 0.04 };
//! let elbow = JointData::new(0, JointKind::Hinge, Vec3::X, Vec3::NEG_Y);
//! let bodies = vec![BodyData::new(0, capsule(0.0), 2.0, None), BodyData::new(1, capsule(0.3), 1.5, Some(elbow))];
//! let asset = RagdollAsset::new(RagdollData::new(skeleton, bodies))?;
//!
//! let mut world = World::default();
//! let arm = world.create_ragdoll(&asset, &RagdollDesc { mode: Mode::Kinematic, ..Default::default() })?;
//! world.ragdoll_mut(arm)?.set_mode(Part::Below(1), Mode::Dynamic, 0.0)?;
//! (0..180).try_for_each(|_| world.step(1.0 / 60.0, Stages::ALL))?;
//!
//! let mut pose = [Transform::IDENTITY; 3];
//! world.ragdoll(arm)?.read_pose(&mut pose, Space::Model, 1.0)?;
//! assert!(pose[2].translation.distance(Vec3::new(0.3, -0.3, 0.0)) < 0.02);
//! # Ok::<(), crumple::Error>(())
//! ```

mod asset;
mod ballast;
mod bones;
mod check;
mod control;
mod data;
mod drive;
mod effort;
mod fade;
mod instance;
mod limb;
mod object;
mod pose;
mod report;
mod settings;
mod switch;
mod system;

pub use asset::RagdollAsset;
pub use control::RagdollMut;
pub use data::{
    BodyData, JointData, JointKind, MAX_BODIES, MAX_SHAPES, Muscle, RagdollData, ShapeData,
};
pub use instance::Ragdoll;
pub use report::{BodyState, Posture, RagdollRef};
pub use settings::{Blow, MAX_STRENGTH, Mode, Part, RagdollDesc};
pub(crate) use system::RagdollSystem;
pub use system::{RagdollEvent, RagdollEventKind};

pub use crate::skeleton::Animation;
