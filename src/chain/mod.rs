//! Bone chains: hair, tails, skirts and pendants. A pose goes in, and a pose comes out.
//!
//! One [`ChainAsset`] holds any number of a skeleton's chains, with the links between them and the
//! colliders on its other bones. A [`Chain`] is an instance of all that.
//!
//! ```
//! use crumple::chain::{ChainAsset, ChainData, ChainDesc, Fibre};
//! use crumple::glam::Vec3;
//! use crumple::skeleton::{Bone, Skeleton, Space, Transform};
//! use crumple::{Stages, World};
//!
//! // A tail that is held out along x.
//! let bone = |parent| Bone { parent, bind: Transform::at(Vec3::X * 0.1), ..Default::default() };
//! let mut data = ChainData::new(Skeleton::new(vec![bone(None), bone(Some(0)), bone(Some(1))], Space::Local)?);
//! let limp = Fibre { stiffness: 0.0, ..Fibre::default() };
//! data.grow(0, [limp, limp], 0.0)?;
//!
//! let mut world = World::default();
//! let tail = world.create_chain(&ChainAsset::new(data)?, &ChainDesc::default())?;
//! (0..300).try_for_each(|_| world.step(1.0 / 60.0, Stages::ALL))?;
//!
//! let mut pose = [Transform::IDENTITY; 3];
//! world.chain(tail)?.read_pose(&mut pose, Space::Model)?;
//! assert!(pose[2].translation.distance(Vec3::new(0.1, -0.2, 0.0)) < 0.002);
//! # Ok::<(), crumple::Error>(())
//! ```

mod asset;
mod contact;
mod data;
mod frame;
mod instance;
mod object;
mod obstacle;
mod pose;
mod settings;
mod solver;
mod system;

pub use asset::ChainAsset;
pub use data::{BoneCollider, ChainBone, ChainData, ChainLink, Fibre, MAX_LINKS, Tail};
pub use instance::Chain;
pub use settings::{ChainDesc, ChainSettings};
pub use system::{ChainEvent, ChainEventKind};
pub(crate) use system::{ChainSystem, StepContext};

pub use crate::deform::Teleport;
