//! Kinematic character controllers, on a world's own bodies and on a host's scene alike.
//!
//! ```
//! use crumple::World;
//! use crumple::character::{CharacterDesc, Move};
//! use crumple::collision::{Material, Shape};
//! use crumple::glam::Vec3;
//! use crumple::rigid::{BodyDesc, BodyKind};
//!
//! let mut world = World::default();
//! let floor = Shape::plane(Vec3::Y, 0.0, Material::default())?;
//! world.create_body(&floor, &BodyDesc { kind: BodyKind::Static, ..Default::default() })?;
//! let capsule = Shape::capsule(0.3, 0.6, Material::default())?;
//! let hero = world.create_character(&capsule, &CharacterDesc::default())?;
//!
//! world.move_character(&Move::by(hero, Vec3::new(0.05, -0.01, 0.0)), 1.0 / 60.0)?;
//! let hero = world.character(hero)?;
//! assert!(hero.is_grounded() && hero.pose().position.y.abs() < 1e-6);
//! # Ok::<(), crumple::Error>(())
//! ```

mod build;
mod crowd;
mod instance;
mod loads;
mod motor;
mod mover;
mod object;
mod planes;
mod report;
mod request;
mod settings;
mod system;

pub use instance::{Character, CharacterDesc, MAX_CHARACTER_HITS};
pub use report::{CharacterEvent, CharacterEventKind, Footing, Ground, Sides};
pub use request::{Intent, MAX_MOVE, Move};
pub use settings::{CharacterSettings, MotorSettings};
pub(crate) use system::{CharacterSystem, Context};
