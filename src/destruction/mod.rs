//! Destruction: objects that break into chunks, and fall.
//!
//! An asset holds a tree of *chunks*, whose leaves are joined by *bonds*. An instance starts as one
//! *piece*. Damage breaks bonds, and each island of leaves that comes loose is a new piece, with a
//! rigid body.
//!
//! ```
//! use crumple::cook::{self, Anchor, FractureSettings, FractureSource};
//! use crumple::destruction::Damage;
//! use crumple::glam::{DVec3, Vec3};
//! use crumple::{Stages, World};
//!
//! let positions = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
//! let triangles = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
//! let source = FractureSource { positions: &positions, triangles: &triangles, ..Default::default() };
//! let settings = FractureSettings { anchors: vec![Anchor::Side(Vec3::NEG_Y)], ..Default::default() };
//! let asset = cook::fracture(&source, &settings)?;
//!
//! let mut world = World::default();
//! let spire = world.create_destructible(&asset, &Default::default())?;
//! let cut = Damage::Cut { point: DVec3::Y * 0.4, normal: Vec3::Y, radius: 10.0, damage: 1.0 };
//! world.destructible_mut(spire)?.damage(None, &cut)?;
//! world.step(1.0 / 60.0, Stages::ALL)?;
//!
//! assert!(world.destructible(spire)?.pieces().any(|piece| !piece.is_anchored()));
//! # Ok::<(), crumple::Error>(())
//! ```

mod asset;
mod control;
mod damage;
mod data;
mod debris;
mod events;
mod impacts;
mod instance;
mod object;
mod punch;
mod record;
mod report;
mod settings;
mod split;
mod stress;
mod system;

pub use asset::DestructibleAsset;
pub use control::{DestructibleMut, Outcome};
pub use damage::Damage;
#[cfg(feature = "cook")]
pub(crate) use data::check_health;
pub use data::{
    Bond, Chunk, ChunkMesh, DestructibleData, FractureReport, MAX_BONDS, MAX_CHUNKS, MAX_HEALTH,
    MAX_LEVELS, Vertex,
};
pub use events::{DamageEvent, DamageEventKind, PieceEvent, PieceEventKind};
pub use instance::Destructible;
pub use report::{DestructibleRef, PieceRef, VisibleChunk};
pub use settings::{DebrisSettings, DestructibleDesc, DestructibleSettings, Falloff};
pub use stress::BondStress;
pub(crate) use system::DestructionSystem;
