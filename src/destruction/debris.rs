//! Keeping debris within its budget.

use super::{DebrisSettings, DestructionSystem};
use crate::error::Result;
use crate::rigid::RigidSystem;
use crate::sort::Arrange;

/// A piece of debris, which sorts before those that should outlast it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    /// The bits of floats that are not negative sort as those do.
    age: std::cmp::Reverse<u32>,
    mass: u32,
    /// Its destructible's place in the table.
    object: usize,
    piece: u32,
}

impl DestructionSystem {
    pub fn debris(&self) -> &DebrisSettings {
        &self.debris
    }

    pub fn set_debris(&mut self, rigid: &mut RigidSystem, settings: &DebrisSettings) -> Result<()> {
        settings.validate()?;
        self.debris = *settings;
        for (handle, object) in self.objects.iter_mut() {
            for piece in &object.get_mut().pieces {
                rigid.update_fragment(piece.body, piece.fragment(handle, settings));
            }
        }
        Ok(())
    }

    /// Removes the debris that is too small, too old or too many.
    pub(super) fn trim_debris(&mut self, rigid: &mut RigidSystem, tick: u64) {
        let (mut candidates, mut place) = (std::mem::take(&mut self.candidates), 0);
        self.for_each(rigid, tick, |object, stage| {
            let (debris, hosted) = (stage.debris, object.is_hosted());
            for index in (0..object.pieces.len()).rev().take_while(|_| !hosted) {
                let piece = &object.pieces[index];
                if !piece.is_debris(debris) {
                    continue;
                }
                if piece.age >= debris.max_age || piece.size() < debris.min_size {
                    object.remove(index, stage);
                } else {
                    let (age, mass) = (piece.age.to_bits(), piece.form.mass.mass.to_bits());
                    let age = std::cmp::Reverse(age);
                    candidates.push(Candidate { age, mass, object: place, piece: piece.id });
                }
            }
            place += 1;
        });
        let excess = candidates.len().saturating_sub(self.debris.max_count as usize);
        if excess > 0 {
            candidates.order_by_key(|&candidate| candidate);
        }
        for Candidate { object, piece, .. } in candidates.drain(..).take(excess) {
            if let Ok((object, mut stage)) =
                self.on_stage(rigid, self.objects.tracked()[object].0, tick)
                && let Some(index) = object.find(piece)
            {
                object.remove(index, &mut stage);
            }
        }
        self.candidates = candidates;
    }
}
