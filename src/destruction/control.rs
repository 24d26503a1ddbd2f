//! Damaging and changing a destructible between steps.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;

use super::damage::{Toll, local};
use super::instance::{Motion, Stage};
use super::stress::Stress;
use super::{
    Damage, Destructible, DestructibleAsset, DestructibleSettings, DestructionSystem,
    PieceEventKind,
};
use crate::error::{Result, check_index, ensure, error};
use crate::handle::Handle;
use crate::math::{Pose, check_vector};
use crate::rigid::{RigidSystem, Velocity};
use crate::simd::StandardFloats;

/// What some damage did.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// How many bonds broke.
    pub broken_bonds: u32,
    /// The numbers of the pieces that were born. Each replaces part of its parent, which is gone.
    pub born: Range<u32>,
    /// What of an impact's impulse the object did not take, because the leaf that was struck came
    /// away. A host whose solver stopped the projectile gives this back to it.
    pub unspent_impulse: Vec3,
}

/// A destructible that can be changed. Pieces come and go at once.
#[derive(Debug)]
pub struct DestructibleMut<'a> {
    pub(super) system: &'a mut DestructionSystem,
    pub(super) rigid: &'a mut RigidSystem,
    pub(super) handle: Handle<Destructible>,
    pub(super) tick: u64,
}

impl DestructibleMut<'_> {
    pub(super) fn parts(&mut self) -> Result<(&mut Destructible, Stage<'_>)> {
        self.system.on_stage(self.rigid, self.handle, self.tick)
    }

    /// Changes how it breaks. Turning stress off forgets its loads.
    pub fn set_settings(&mut self, settings: &DestructibleSettings) -> Result<()> {
        settings.validate()?;
        let (object, _) = self.parts()?;
        let before = std::mem::replace(&mut object.state.settings, *settings);
        if before.stress != settings.stress {
            object.stress = Stress::new(if settings.stress { object.islands.len() } else { 0 });
        } else if before != *settings {
            object.stress.invalidate();
        }
        Ok(())
    }

    /// Damages one piece, or with `None` all, and splits what no longer holds together.
    pub fn damage(&mut self, piece: Option<u32>, damage: &Damage) -> Result<Outcome> {
        let _floats = StandardFloats::enter();
        let (object, mut stage) = self.parts()?;
        damage.check(object).map_err(|error| error.inside("damage"))?;
        let targets = match piece {
            Some(piece) => object.index_of(piece).map(|index| index..index + 1)?,
            None => 0..object.pieces.len(),
        };
        let struck = match *damage {
            Damage::Impact { point, impulse } => {
                object.nearest(targets.clone(), point, stage.rigid).map(|(_, leaf)| (leaf, impulse))
            }
            _ => None,
        };
        let (first, mut toll) = (object.state.born, Toll::default());
        for index in targets {
            let Toll { bonds, strongest } = object.hurt(index, damage, &mut stage);
            toll = Toll { bonds: toll.bonds + bonds, strongest: toll.strongest.max(strongest) };
        }
        object.split_cracked(&mut stage);
        let born = first..object.state.born;
        object.scatter(damage, piece, first, &mut stage);

        let stays = |&(leaf, _): &(u32, Vec3)| {
            let mut kept = object.pieces.iter().filter(|piece| piece.anchored || piece.id < first);
            kept.any(|piece| object.leaves_of(piece).binary_search(&leaf).is_ok())
        };
        let unspent_impulse = struck.filter(|it| !stays(it)).map_or(Vec3::ZERO, |(_, impulse)| {
            let spent = toll.strongest * object.settings().hardness;
            impulse.normalize_or_zero() * (impulse.length() - spent).max(0.0)
        });
        self.system.trim_debris(self.rigid, self.tick);
        Ok(Outcome { broken_bonds: toll.bonds, born, unspent_impulse })
    }

    /// Says where the host's body for a piece is, and how its centre of mass moves. Damage, drawing
    /// and the velocities of new pieces go by the last such call.
    pub fn set_piece_motion(&mut self, piece: u32, pose: Pose, velocity: Velocity) -> Result<()> {
        let (object, _) = self.parts()?;
        let (index, pose) = object.check_motion(piece, pose, velocity)?;
        object.pieces[index].motion = Motion { pose, velocity };
        Ok(())
    }

    /// Removes a piece, with its chunks and its body.
    pub fn remove_piece(&mut self, piece: u32) -> Result<()> {
        let (object, mut stage) = self.parts()?;
        object.remove(object.index_of(piece)?, &mut stage);
        Ok(())
    }

    /// Sets a lasting force on a leaf, in N and world axes, for stress to carry. The weight of
    /// Crumple's own bodies is found without it.
    pub fn set_load(&mut self, chunk: u32, force: Vec3) -> Result<()> {
        let (object, _) = self.parts()?;
        ensure!(object.settings().stress, InvalidArgument, "a load needs destructible.stress");
        check_index("chunk", chunk, object.islands.len())?;
        ensure!(
            object.asset.leaves_of(chunk) == [chunk],
            InvalidArgument,
            "chunk {chunk} must be a leaf"
        );
        check_vector("force", force, 1e18)?;
        object.stress.set_load(chunk, force);
        Ok(())
    }

    /// Swaps in another fracture of the same object, such as one made around an impact. It must
    /// still be in one piece. It keeps its body, pose and velocity, and its bonds start whole.
    pub fn set_asset(&mut self, asset: &Arc<DestructibleAsset>) -> Result<()> {
        let _floats = StandardFloats::enter();
        let (object, mut stage) = self.parts()?;
        let whole = object.pieces.first().filter(|piece| piece.run.len() == object.leaves.len());
        let piece = whole.ok_or_else(|| {
            error!(InvalidArgument, "the destructible must be in one piece to change its asset")
        })?;
        let (body, motion) = (piece.body, piece.motion(stage.rigid));
        let mut fresh = Destructible::new(object.label.clone(), asset, object.state);
        fresh.add_whole(None, motion);
        if !fresh.is_hosted() {
            fresh.inherit_body(0, body, &mut stage)?;
        }
        // Last, so that the old asset's shape is not kept as a spare.
        fresh.stock_shapes(stage.debris.reserve as usize);
        object.announce(PieceEventKind::Removed, 0, &mut stage);
        *object = fresh;
        object.announce(PieceEventKind::Born, 0, &mut stage);
        Ok(())
    }
}

impl Destructible {
    pub(super) fn index_of(&self, piece: u32) -> Result<usize> {
        self.find(piece).ok_or_else(|| {
            error!(InvalidArgument, "piece {piece} has split, was removed, or never was")
        })
    }

    /// The piece's index, and the pose with a unit rotation.
    pub(crate) fn check_motion(
        &self,
        piece: u32,
        pose: Pose,
        velocity: Velocity,
    ) -> Result<(usize, Pose)> {
        ensure!(
            self.is_hosted(),
            InvalidArgument,
            "the destructible is not hosted: move its bodies"
        );
        velocity.validate()?;
        Ok((self.index_of(piece)?, pose.checked("pose")?))
    }

    /// Among the pieces at some indices, the one nearest to a place in the world, and its nearest leaf.
    pub(super) fn nearest(
        &self,
        indices: Range<usize>,
        point: glam::DVec3,
        rigid: &RigidSystem,
    ) -> Option<(u32, u32)> {
        let found = self.pieces[indices].iter().map(|piece| {
            let point = local(piece.motion(rigid).pose, point);
            let (leaf, gap) = self.nearest_leaf(piece, point);
            (gap, self.asset.chunk(leaf).centre.distance(point), (piece.id, leaf))
        });
        found.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|found| found.2)
    }

    /// Throws the loose pieces that some damage reaches. Those from number `first` on are new.
    fn scatter(&mut self, damage: &Damage, only: Option<u32>, first: u32, stage: &mut Stage<'_>) {
        for index in 0..self.pieces.len() {
            let piece = &self.pieces[index];
            let (Motion { pose, velocity }, new) = (piece.motion(stage.rigid), piece.id >= first);
            let reached = !piece.anchored && (new || only.is_none_or(|only| only == piece.id));
            let kick = if reached { self.kick(index, damage, new, pose) } else { Vec3::ZERO };
            if kick != Vec3::ZERO {
                let velocity = Velocity { linear: velocity.linear + kick, ..velocity }.limited();
                if self.is_hosted() {
                    self.pieces[index].motion.velocity = velocity;
                } else {
                    _ = stage
                        .rigid
                        .body_mut(piece.body)
                        .and_then(|mut it| it.set_velocity(velocity));
                }
            }
        }
    }
}
