//! Reading a destructible.

use std::ops::Deref;
use std::sync::Arc;

use glam::DVec3;
use parking_lot::RwLockReadGuard;

use super::Destructible;
use super::instance::Piece;
use crate::collision::{MassProperties, Shape};
use crate::error::{Result, check_range};
use crate::handle::Handle;
use crate::math::Pose;
use crate::rigid::{Body, RigidSystem, Velocity};

/// A destructible, and the bodies that carry its pieces.
#[derive(Debug)]
pub struct DestructibleRef<'a> {
    pub(super) object: RwLockReadGuard<'a, Destructible>,
    pub(super) rigid: &'a RigidSystem,
}

/// Chunks that move as one.
#[derive(Clone, Copy, Debug)]
pub struct PieceRef<'a> {
    object: &'a Destructible,
    piece: &'a Piece,
    rigid: &'a RigidSystem,
}

/// A chunk to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VisibleChunk {
    /// Its index in the asset.
    pub chunk: u32,
    /// The number of the piece that it is in.
    pub piece: u32,
    /// From its mesh to the world.
    pub pose: Pose,
}

impl Deref for DestructibleRef<'_> {
    type Target = Destructible;

    fn deref(&self) -> &Destructible {
        &self.object
    }
}

impl DestructibleRef<'_> {
    /// Its pieces, oldest first.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = PieceRef<'_>> + Clone {
        self.pieces_from(0)
    }

    /// Those whose numbers are at least `first`: after damage, the new ones.
    pub fn pieces_from(&self, first: u32) -> impl ExactSizeIterator<Item = PieceRef<'_>> + Clone {
        let pieces = &self.object.pieces;
        let later = pieces[pieces.partition_point(|piece| piece.id < first)..].iter();
        later.map(|piece| PieceRef { object: &self.object, piece, rigid: self.rigid })
    }

    /// The piece that has a number.
    pub fn piece(&self, piece: u32) -> Result<PieceRef<'_>> {
        let piece = &self.object.pieces[self.index_of(piece)?];
        Ok(PieceRef { object: &self.object, piece, rigid: self.rigid })
    }

    /// The fewest chunks that show all that is left, within the last step: a `blend` of 1 is its
    /// end, and 0 its start.
    pub fn visible_chunks(&self, blend: f32) -> Result<impl Iterator<Item = VisibleChunk>> {
        check_range("blend", blend, 0.0..=1.0)?;
        Ok(self.pieces().flat_map(move |piece| {
            let (pose, id) = (piece.pose_at(blend), piece.id());
            piece.chunks().iter().map(move |&chunk| VisibleChunk { chunk, piece: id, pose })
        }))
    }

    /// The number of the piece at or nearest to a place in the world, and its leaf there.
    pub fn leaf_near(&self, point: DVec3) -> Option<(u32, u32)> {
        self.nearest(0..self.object.pieces.len(), point, self.rigid)
    }
}

impl<'a> PieceRef<'a> {
    /// Its number. The first piece is 0, and no number is used twice.
    pub fn id(&self) -> u32 {
        self.piece.id
    }

    /// The number of the piece that it broke from.
    pub fn parent(&self) -> Option<u32> {
        self.piece.parent
    }

    /// Whether the world holds it. Its body is then static.
    pub fn is_anchored(&self) -> bool {
        self.piece.anchored
    }

    /// Its body, unless the host makes those.
    pub fn body(&self) -> Option<Handle<Body>> {
        (!self.object.is_hosted()).then_some(self.piece.body)
    }

    /// The fewest chunks that it is made of.
    pub fn chunks(&self) -> &'a [u32] {
        self.object.chunks_of(self.piece)
    }

    /// Its leaves, in rising order.
    pub fn leaves(&self) -> &'a [u32] {
        self.object.leaves_of(self.piece)
    }

    /// The indices in the asset of the hulls that it collides as, and those hulls.
    pub fn hulls(&self) -> impl Iterator<Item = (u32, &'a Arc<Shape>)> + Clone + use<'a> {
        let asset = &self.object.asset;
        let hulls = self.chunks().iter().flat_map(|&chunk| &asset.chunk(chunk).hulls);
        hulls.map(|&hull| (hull, &asset.data().hulls[hull as usize]))
    }

    /// In the asset's frame.
    pub fn mass(&self) -> &'a MassProperties {
        &self.piece.form.mass
    }

    /// Where the asset's frame is, for its chunks.
    pub fn pose(&self) -> Pose {
        self.piece.motion(self.rigid).pose
    }

    /// Of its centre of mass, and about it.
    pub fn velocity(&self) -> Velocity {
        self.piece.motion(self.rigid).velocity
    }

    /// The lowest and highest corners of a box around it, in world space.
    pub fn bounds(&self) -> [DVec3; 2] {
        self.piece.world_bounds(self.pose())
    }

    fn pose_at(&self, blend: f32) -> Pose {
        let (now, centre) = (self.pose(), self.mass().centre);
        let body =
            self.rigid.bodies.find(self.piece.body).filter(|body| blend < 1.0 && body.moved());
        let Some(before) = body.and_then(|body| body.pose_at(0.0).ok()) else { return now };
        // It is the centre that goes straight: the frame's origin may be metres away.
        let place = before.transform(centre).lerp(now.transform(centre), blend.into());
        let rotation = before.rotation.lerp(now.rotation, blend);
        Pose {
            position: place - Pose { position: DVec3::ZERO, rotation }.transform(centre),
            rotation,
        }
    }
}
