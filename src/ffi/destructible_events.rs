//! Events of pieces and of damage.

use super::call::exclusive;
use super::memory::{Out, Slots, growable};
use super::{CRUMPLE_NO_INDEX, CrumpleBody, CrumpleDestructible, CrumpleResult, CrumpleWorld};
use crate::destruction::{DamageEvent, DamageEventKind, PieceEvent, PieceEventKind};

/// A piece event's kind: it broke up and is gone. Its chunks are in the pieces whose births follow.
pub const CRUMPLE_PIECE_EVENT_SPLIT: u32 = 1;
/// It is new. What stays anchored after a split is new too.
pub const CRUMPLE_PIECE_EVENT_BORN: u32 = 2;
/// It came to rest.
pub const CRUMPLE_PIECE_EVENT_ASLEEP: u32 = 3;
/// It is gone with its chunks, for the budget or by request.
pub const CRUMPLE_PIECE_EVENT_REMOVED: u32 = 4;

/// A piece came, went or fell asleep.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumplePieceEvent {
    /// The world's tick after the step, or when the call was made.
    pub tick: u64,
    /// A `CRUMPLE_PIECE_EVENT_*`. Skip those that you do not know.
    pub kind: u32,
    /// The piece's number.
    pub piece: u32,
    /// It may since have been destroyed.
    pub destructible: CrumpleDestructible,
    /// The destructible's.
    pub user_data: u64,
    /// The piece's, or null if it never had one. After a split, the anchored or heaviest island has it.
    pub body: CrumpleBody,
    /// The lowest corner, in world space, of a box around what changed: the piece, or after a split
    /// all that came loose.
    pub bounds_min: [f64; 3],
    /// The highest corner.
    pub bounds_max: [f64; 3],
    /// The number of the piece that it broke from, or `CRUMPLE_NO_INDEX`.
    pub parent: u32,
    /// In kg.
    pub mass: f32,
}

/// A damage event's kind: a bond's health ran out, or its stress passed a limit.
pub const CRUMPLE_DAMAGE_EVENT_BOND_BROKEN: u32 = 1;
/// A piece met another body faster than its `impact_speed`.
pub const CRUMPLE_DAMAGE_EVENT_PIECE_HIT: u32 = 2;

/// A bond broke, or a piece was hit.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleDamageEvent {
    /// The world's tick after the step, or when the call was made.
    pub tick: u64,
    /// A `CRUMPLE_DAMAGE_EVENT_*`. Skip those that you do not know.
    pub kind: u32,
    /// The number of the piece, as it was then.
    pub piece: u32,
    /// It may since have been destroyed.
    pub destructible: CrumpleDestructible,
    /// The destructible's.
    pub user_data: u64,
    /// What the piece hit, or null.
    pub other: CrumpleBody,
    /// In world space.
    pub point: [f64; 3],
    /// The bond's, or the direction of the blow.
    pub normal: [f32; 3],
    /// The index of the bond, or `CRUMPLE_NO_INDEX`.
    pub bond: u32,
    /// Of a hit, in N·s.
    pub impulse: f32,
    /// Of a hit, in m/s.
    pub speed: f32,
}

growable!(CrumplePieceEvent, CrumpleDamageEvent);

impl From<PieceEvent> for CrumplePieceEvent {
    fn from(event: PieceEvent) -> Self {
        let PieceEvent { tick, piece, user_data, mass, bounds: [min, max], .. } = event;
        let kind = match event.kind {
            PieceEventKind::Split => CRUMPLE_PIECE_EVENT_SPLIT,
            PieceEventKind::Born => CRUMPLE_PIECE_EVENT_BORN,
            PieceEventKind::Asleep => CRUMPLE_PIECE_EVENT_ASLEEP,
            PieceEventKind::Removed => CRUMPLE_PIECE_EVENT_REMOVED,
        };
        Self {
            tick,
            kind,
            piece,
            destructible: event.destructible.into(),
            user_data,
            body: event.body.into(),
            bounds_min: min.into(),
            bounds_max: max.into(),
            parent: event.parent.unwrap_or(CRUMPLE_NO_INDEX),
            mass,
        }
    }
}

impl From<DamageEvent> for CrumpleDamageEvent {
    fn from(event: DamageEvent) -> Self {
        let common = Self {
            tick: event.tick,
            piece: event.piece,
            destructible: event.destructible.into(),
            user_data: event.user_data,
            point: event.point.into(),
            normal: event.normal.into(),
            bond: CRUMPLE_NO_INDEX,
            ..Self::default()
        };
        match event.kind {
            DamageEventKind::BondBroken { bond } => {
                Self { kind: CRUMPLE_DAMAGE_EVENT_BOND_BROKEN, bond, ..common }
            }
            DamageEventKind::PieceHit { other, impulse, speed } => Self {
                kind: CRUMPLE_DAMAGE_EVENT_PIECE_HIT,
                other: other.into(),
                impulse,
                speed,
                ..common
            },
        }
    }
}

/// Takes the oldest piece events, as `crumple_world_read_events` does the world's.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_piece_read_events(
    world: CrumpleWorld,
    events: *mut CrumplePieceEvent,
    capacity: u32,
    stride: u32,
    count: *mut u32,
    lost: *mut u32,
) -> CrumpleResult {
    exclusive(world, |hosted| unsafe {
        let slots = Slots::new("events", events, capacity, stride)?;
        slots.drain(hosted.world.piece_events(), Out::new("count", count)?, Out::optional(lost));
        Ok(())
    })
}

/// Takes the oldest damage events, as `crumple_world_read_events` does the world's.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_damage_read_events(
    world: CrumpleWorld,
    events: *mut CrumpleDamageEvent,
    capacity: u32,
    stride: u32,
    count: *mut u32,
    lost: *mut u32,
) -> CrumpleResult {
    exclusive(world, |hosted| unsafe {
        let slots = Slots::new("events", events, capacity, stride)?;
        slots.drain(hosted.world.damage_events(), Out::new("count", count)?, Out::optional(lost));
        Ok(())
    })
}
