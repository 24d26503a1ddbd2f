//! A destructible's damage, small enough for a saved game or a late joiner.

use serde::{Deserialize, Serialize};

use super::instance::Motion;
use super::split::ANCHORED;
use super::{Destructible, DestructibleMut, DestructibleRef, PieceEventKind};
use crate::archive::{self, Format};
use crate::error::{Result, ensure};
use crate::math::{Isometry, Pose};
use crate::object::Asset;
use crate::rigid::Velocity;
use crate::simd::StandardFloats;
use crate::sort::Arrange;

/// Pieces are the islands that the bonds leave, so their leaves need not be listed.
#[derive(Serialize, Deserialize)]
struct Record {
    asset: u64,
    /// A bit for each bond, without the zero bytes at the end.
    broken: Vec<u8>,
    /// The bonds that are neither whole nor broken.
    hurt: Vec<(u32, f32)>,
    /// Whether it has yet to split.
    whole: bool,
    /// In the order of their leaves. An island that is not here was removed.
    pieces: Vec<Placement>,
}

#[derive(Serialize, Deserialize)]
struct Placement {
    /// The piece's lowest.
    leaf: u32,
    /// From where the destructible was created, if it has left there.
    pose: Option<Isometry>,
    /// In the axes of that place, if it is moving.
    velocity: Option<Velocity>,
}

fn turned(Velocity { linear, angular }: Velocity, by: glam::Quat) -> Velocity {
    Velocity { linear: by * linear, angular: by * angular }
}

impl DestructibleRef<'_> {
    /// Replaces the contents of `bytes` with its bonds' health and its pieces' places: a bit for
    /// each bond, and about 30 bytes for each piece that has come to rest elsewhere.
    pub fn save_damage(&self, bytes: &mut Vec<u8>) {
        let _floats = StandardFloats::enter();
        let byte =
            |bonds: &[f32]| bonds.iter().rfold(0, |byte, &it| byte << 1 | u8::from(it == 0.0));
        let mut broken: Vec<u8> = self.health.chunks(8).map(byte).collect();
        while broken.pop_if(|byte| *byte == 0).is_some() {}
        let bonds = (0..).zip(self.health.iter().copied());
        let hurt = bonds
            .filter(|&(i, left)| left > 0.0 && left < self.asset.data().bonds[i as usize].health);

        let home = self.state.home;
        let place = |piece: super::PieceRef<'_>| Placement {
            leaf: piece.leaves()[0],
            pose: (piece.pose() != home).then(|| piece.pose().seen_from(&home).near()),
            velocity: Some(turned(piece.velocity(), home.rotation.conjugate()))
                .filter(|&v| v != Velocity::ZERO),
        };
        let mut pieces: Vec<Placement> = self.pieces().map(place).collect();
        pieces.arrange_by_key(|piece| piece.leaf);
        let whole = self.pieces().any(|piece| piece.parent().is_none());
        let record = Record {
            asset: self.asset.content_hash(),
            broken,
            hurt: hurt.collect(),
            whole,
            pieces,
        };
        bytes.clear();
        Format::DAMAGE.seal(bytes, |out| archive::write(out, &record));
    }
}

impl DestructibleMut<'_> {
    /// Takes the state that [`DestructibleRef::save_damage`] gave for an instance of the same
    /// asset, about the place where this one was created. All its pieces go, and new ones are born.
    pub fn load_damage(&mut self, mut bytes: &[u8]) -> Result<()> {
        let (_floats, name) = (StandardFloats::enter(), Format::DAMAGE.name);
        let record: Record = Format::DAMAGE.open(&mut bytes)?.read()?;
        ensure!(bytes.is_empty(), InvalidData, "{} bytes follow the {name}", bytes.len());
        let (object, mut stage) = self.parts()?;
        let fits = record.asset == object.asset.content_hash();
        ensure!(fits, MissingAsset, "the {name} is of another asset, {:016x}", record.asset);
        let mut fresh = record.rebuild(object).map_err(|error| error.in_stored(name))?;

        (0..object.pieces.len()).rev().for_each(|index| object.remove(index, &mut stage));
        for index in 0..fresh.pieces.len() {
            _ = fresh.embody(index, None, &mut stage);
            fresh.announce(PieceEventKind::Born, index, &mut stage);
        }
        fresh.stock_shapes(stage.debris.reserve as usize);
        *object = fresh;
        Ok(())
    }
}

impl Record {
    /// A successor to a destructible, whose pieces have no bodies yet.
    fn rebuild(&self, old: &Destructible) -> Result<Destructible> {
        let mut object = Destructible::new(old.label.clone(), &old.asset, old.state);
        for (index, (health, bond)) in
            object.health.iter_mut().zip(&old.asset.data().bonds).enumerate()
        {
            let broken =
                self.broken.get(index / 8).is_some_and(|byte| byte >> (index % 8) & 1 != 0);
            *health = if broken { 0.0 } else { bond.health };
        }
        for &(bond, left) in &self.hurt {
            let sound = left > 0.0 && object.health.get(bond as usize).is_some_and(|&it| left < it);
            ensure!(sound, InvalidArgument, "bond {bond} cannot have the health {left}");
            object.health[bond as usize] = left;
        }

        let home = old.state.home;
        let motion = |placement: &Placement| -> Result<Motion> {
            let pose =
                placement.pose.map_or(Ok(home), |it| (home * Pose::from(it)).checked("a pose"))?;
            let velocity = turned(placement.velocity.unwrap_or_default(), home.rotation);
            ensure!(
                velocity.linear.is_finite() && velocity.angular.is_finite(),
                InvalidArgument,
                "a velocity must be finite"
            );
            Ok(Motion { pose, velocity })
        };
        let mut rest = 0..object.leaves.len();
        if let (true, [only]) = (self.whole, &self.pieces[..]) {
            object.add_whole(None, motion(only)?);
            return Ok(object);
        }
        object.find_islands(rest.clone());
        while let Some((run, island)) = object.first_island(rest.clone()) {
            rest.start = run.end;
            let leaf = object.leaves[run.start];
            if let Ok(found) = self.pieces.binary_search_by_key(&leaf, |piece| piece.leaf) {
                let form = object.form(run.clone());
                object.add_piece(
                    (run, form),
                    island == ANCHORED,
                    Some(0),
                    motion(&self.pieces[found])?,
                );
            }
        }
        let matched = object.pieces.len() == self.pieces.len();
        ensure!(matched, InvalidArgument, "its pieces are not what its bonds leave");
        Ok(object)
    }
}
