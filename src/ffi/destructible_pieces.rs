//! The pieces of a destructible, and the chunks to draw.

use super::body::read_velocity;
use super::call::{exclusive, shared};
use super::destructible_asset::list_indices;
use super::memory::{Elements, Out, Slots, check_flags, growable, read_handles};
use super::{
    CRUMPLE_NO_INDEX, CrumpleBody, CrumpleDestructible, CrumpleOutput, CrumplePose, CrumpleResult,
    CrumpleWorld,
};
use crate::destruction::PieceRef;
use crate::math::{MAX_COORDINATE, check_vector};

/// Chunks that move as one: all that a host needs to make its body.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumplePiece {
    /// Its number, which is never used again in its destructible.
    pub piece: u32,
    /// That of the piece that it broke from, or `CRUMPLE_NO_INDEX`.
    pub parent: u32,
    /// It can be read, pushed and joined like any other, but only its destructible can destroy it.
    /// It is null if the host makes the bodies.
    pub body: CrumpleBody,
    /// Where the asset's frame is, for its chunks and hulls.
    pub pose: CrumplePose,
    /// Of its centre of mass, in m/s.
    pub velocity: [f32; 3],
    /// In rad/s.
    pub angular_velocity: [f32; 3],
    /// In kg.
    pub mass: f32,
    /// Its centre of mass, in the asset's frame.
    pub centre: [f32; 3],
    /// About that, in the asset's frame, in kg·m².
    pub inertia: [f32; 9],
    /// 1 if the world holds it, and it is static; or else 0.
    pub anchored: u32,
    /// The fewest chunks that it is made of.
    pub chunk_count: u32,
    /// Their hulls.
    pub hull_count: u32,
}

/// A chunk to draw.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleVisibleChunk {
    /// Whose it is.
    pub destructible: CrumpleDestructible,
    /// The destructible's.
    pub user_data: u64,
    /// Its index in the asset.
    pub chunk: u32,
    /// The number of the piece that it is in.
    pub piece: u32,
    /// From its mesh to the world.
    pub pose: CrumplePose,
}

/// Where the host's body for a piece is.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumplePieceMotion {
    /// A hosted one.
    pub destructible: CrumpleDestructible,
    /// The piece's number.
    pub piece: u32,
    /// Must be 0.
    pub reserved: u32,
    /// Of the asset's frame.
    pub pose: CrumplePose,
    /// Of the piece's centre of mass, in m/s within ±1e4.
    pub velocity: [f32; 3],
    /// In rad/s within ±1000.
    pub angular_velocity: [f32; 3],
}

growable!(CrumplePiece, CrumpleVisibleChunk, CrumplePieceMotion);

impl From<PieceRef<'_>> for CrumplePiece {
    fn from(piece: PieceRef<'_>) -> Self {
        Self {
            piece: piece.id(),
            parent: piece.parent().unwrap_or(CRUMPLE_NO_INDEX),
            body: piece.body().unwrap_or_default().into(),
            pose: piece.pose().into(),
            velocity: piece.velocity().linear.into(),
            angular_velocity: piece.velocity().angular.into(),
            mass: piece.mass().mass,
            centre: piece.mass().centre.into(),
            inertia: piece.mass().inertia.to_cols_array(),
            anchored: piece.is_anchored().into(),
            chunk_count: piece.chunks().len() as u32,
            hull_count: piece.hulls().count() as u32,
        }
    }
}

/// Writes the fewest chunks that show all that is left of some destructibles, or with null of all in
/// the world. As many are written as fit, and `count` gets how many there are. A `blend` of 1 is the
/// end of the last step, and 0 its start.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_read_visible(
    world: CrumpleWorld,
    destructibles: *const CrumpleDestructible,
    destructible_count: u32,
    chunks: *mut CrumpleVisibleChunk,
    capacity: u32,
    stride: u32,
    blend: f32,
    count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| unsafe {
        let (world, mut slots) = (&hosted.world, Slots::new("chunks", chunks, capacity, stride)?);
        let (out, mut total) = (Out::new("count", count)?, 0);
        let exists = |it: CrumpleDestructible| world.destructible(it.into()).map(drop);
        let listed = read_handles("destructibles", destructibles, destructible_count, &exists)?;
        let all = world.destructibles().take_while(|_| destructibles.is_null());
        for destructible in listed.chain(all.map(Into::into)) {
            let object = world.destructible(destructible.into())?;
            for visible in object.visible_chunks(blend)? {
                let (user_data, chunk, piece) =
                    (object.label().user_data, visible.chunk, visible.piece);
                let pose = visible.pose.into();
                slots.push(&CrumpleVisibleChunk { destructible, user_data, chunk, piece, pose });
                total += 1;
            }
        }
        out.set(total);
        Ok(())
    })
}

/// Writes the pieces whose numbers are at least `first`, oldest first: with an outcome's `first_born`,
/// the new islands. As many are written as fit, and `count` gets how many there are.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_read_pieces(
    world: CrumpleWorld,
    destructible: CrumpleDestructible,
    first: u32,
    pieces: *mut CrumplePiece,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| unsafe {
        let object = hosted.world.destructible(destructible.into())?;
        let (slots, out) =
            (Slots::new("pieces", pieces, capacity, stride)?, Out::new("count", count)?);
        out.set(object.pieces_from(first).len() as u32);
        slots.fill(object.pieces_from(first).map(Into::into));
        Ok(())
    })
}

/// Writes the indices of as many of a piece's chunks as fit. `count` gets how many it has.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_read_piece_chunks(
    world: CrumpleWorld,
    destructible: CrumpleDestructible,
    piece: u32,
    chunks: *const CrumpleOutput,
    count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| unsafe {
        let object = hosted.world.destructible(destructible.into())?;
        list_indices("chunks", chunks, count, object.piece(piece)?.chunks().iter().copied())
    })
}

/// Writes the indices of as many of a piece's hulls as fit. `count` gets how many it has.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_read_piece_hulls(
    world: CrumpleWorld,
    destructible: CrumpleDestructible,
    piece: u32,
    hulls: *const CrumpleOutput,
    count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| unsafe {
        let object = hosted.world.destructible(destructible.into())?;
        list_indices("hulls", hulls, count, object.piece(piece)?.hulls().map(|(index, _)| index))
    })
}

/// Says where the host's bodies for some pieces are: all of them, or after an error none. Damage,
/// drawing and the velocities of new pieces go by the last such call.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_write_motions(
    world: CrumpleWorld,
    motions: *const CrumplePieceMotion,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let mut motions = unsafe { Elements::new("motions", motions, count, stride) }?;
        let velocity = |it: &CrumplePieceMotion| read_velocity(it.velocity, it.angular_velocity);
        motions.check_each("motions", |it| {
            check_flags("reserved", it.reserved, 0)?;
            let object = hosted.world.destructible(it.destructible.into())?;
            object.check_motion(it.piece, it.pose.into(), velocity(&it)).map(drop)
        })?;
        motions.try_for_each(|it| {
            let mut object = hosted.world.destructible_mut(it.destructible.into())?;
            object.set_piece_motion(it.piece, it.pose.into(), velocity(&it))
        })
    })
}

/// Removes a piece, with its chunks and its body.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_destructible_remove_piece(
    world: CrumpleWorld,
    destructible: CrumpleDestructible,
    piece: u32,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        hosted.world.destructible_mut(destructible.into())?.remove_piece(piece)
    })
}

/// Finds the destructible that a body is a piece of, and the piece's number: what a ray has hit. Any
/// other body gives null and `CRUMPLE_NO_INDEX`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_find_piece(
    world: CrumpleWorld,
    body: CrumpleBody,
    destructible: *mut CrumpleDestructible,
    piece: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let outs = unsafe { (Out::new("destructible", destructible)?, Out::new("piece", piece)?) };
        hosted.world.body(body.into())?;
        let found = hosted.world.destructible_piece(body.into());
        outs.0.set(found.map_or_else(Default::default, |found| found.0.into()));
        outs.1.set(found.map_or(CRUMPLE_NO_INDEX, |found| found.1));
        Ok(())
    })
}

/// Finds the leaf at or nearest to a place in the world. With no piece left it is `CRUMPLE_NO_INDEX`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_find_leaf(
    world: CrumpleWorld,
    destructible: CrumpleDestructible,
    x: f64,
    y: f64,
    z: f64,
    chunk: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let (point, out) = (glam::DVec3::new(x, y, z), unsafe { Out::new("chunk", chunk) }?);
        check_vector("the point", point, MAX_COORDINATE)?;
        let found = hosted.world.destructible(destructible.into())?.leaf_near(point);
        out.set(found.map_or(CRUMPLE_NO_INDEX, |found| found.1));
        Ok(())
    })
}
