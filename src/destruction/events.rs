//! What happens to destructibles.

use glam::{DVec3, Vec3};

use super::Destructible;
use crate::events::EventQueue;
use crate::handle::Handle;
use crate::rigid::Body;

/// A piece came, went or fell asleep.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PieceEvent {
    /// Which.
    pub kind: PieceEventKind,
    /// The world's tick after the step, or when the call was made.
    pub tick: u64,
    /// Whose piece it is.
    pub destructible: Handle<Destructible>,
    /// The destructible's.
    pub user_data: u64,
    /// The piece's number.
    pub piece: u32,
    /// That of the piece that it broke from.
    pub parent: Option<u32>,
    /// Its body, or the null handle if it never had one.
    pub body: Handle<Body>,
    /// In kg.
    pub mass: f32,
    /// The lowest and highest corners, in world space, of a box around what changed: the piece, or
    /// after a split all that came loose.
    pub bounds: [DVec3; 2],
}

/// What can happen to a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PieceEventKind {
    /// It broke up and is gone. Its chunks are in the pieces whose births follow.
    Split,
    /// It is new. What stays anchored after a split is new too.
    Born,
    /// It came to rest.
    Asleep,
    /// It is gone with its chunks, for the budget or by request.
    Removed,
}

/// A bond broke, or a piece was hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DamageEvent {
    /// Which.
    pub kind: DamageEventKind,
    /// The world's tick after the step, or when the call was made.
    pub tick: u64,
    /// Whose piece it is.
    pub destructible: Handle<Destructible>,
    /// The destructible's.
    pub user_data: u64,
    /// The number of the piece, as it was then.
    pub piece: u32,
    /// In world space.
    pub point: DVec3,
    /// The bond's, or the direction of the blow.
    pub normal: Vec3,
}

/// What can damage do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DamageEventKind {
    /// A bond's health ran out, or its stress passed a limit.
    BondBroken {
        /// Its index in the asset.
        bond: u32,
    },
    /// A piece met another body faster than its `impact_speed`.
    PieceHit {
        /// The other body.
        other: Handle<Body>,
        /// In N·s.
        impulse: f32,
        /// In m/s.
        speed: f32,
    },
}

/// Pieces have their own queue, so that a flood of bonds cannot lose one.
#[derive(Debug)]
pub(crate) struct Events {
    pub pieces: EventQueue<PieceEvent>,
    pub damage: EventQueue<DamageEvent>,
}
