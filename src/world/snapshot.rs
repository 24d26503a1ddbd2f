//! The hash, save and restore of everything that is not cosmetic.

use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use super::{State, World};
use crate::archive::{self, Format};
use crate::debug::System;
use crate::deform::ColliderSet;
use crate::error::{Result, check_range, ensure};
use crate::handle::Handle;
use crate::math::{MAX_COORDINATE, check_vector};
use crate::object::Asset;

impl World {
    /// A digest of the state. Worlds given the same calls have the same hash, on any processor,
    /// lane width and thread count.
    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        archive::write(&mut hasher, &self.state);
        self.populations().into_iter().for_each(|objects| objects.hash(&mut hasher));
        let mut hash_sets = |sets: &[Handle<ColliderSet>]| {
            for &set in sets {
                archive::write(&mut hasher, &self.collider_sets.index_of(set));
            }
            // Ends the list, with a byte that begins no entry.
            hasher.update(&[2]);
        };
        self.cloth.cloths.tracked().iter().for_each(|(_, it)| hash_sets(it.read().collider_sets()));
        self.chains
            .chains
            .tracked()
            .iter()
            .for_each(|(_, it)| hash_sets(it.read().collider_sets()));
        hasher.digest()
    }

    /// Replaces the contents of `snapshot` with the state. Reusing one buffer saves allocating.
    pub fn save(&self, snapshot: &mut Vec<u8>) {
        snapshot.clear();
        Format::SNAPSHOT.seal(snapshot, |out| {
            let systems = self.populations().map(|objects| objects.system());
            archive::write(out, &(&self.state, systems.as_slice()));
            self.populations().into_iter().for_each(|objects| objects.save(out));
        });
    }

    /// Goes back to a snapshot of this world or of another. The saved handles are valid again,
    /// those of later objects never are, and events are cleared. Cosmetic objects are left alone.
    ///
    /// The snapshot's assets must be in use in this world, or be among `assets`.
    pub fn restore(&mut self, mut snapshot: &[u8], assets: &[Arc<dyn Asset>]) -> Result<()> {
        let name = Format::SNAPSHOT.name;
        let mut payload = Format::SNAPSHOT.open(&mut snapshot)?;
        let (state, systems): (State, Vec<System>) = payload.read()?;
        state.validate().map_err(|error| error.in_stored(name))?;

        let mut assets = assets.to_vec();
        self.populations().into_iter().for_each(|objects| objects.collect_assets(&mut assets));
        assets.sort_unstable_by_key(|asset| asset.content_hash());
        assets.dedup_by_key(|asset| asset.content_hash());

        // A snapshot from before a system existed does not list it.
        let mut listed = systems.into_iter().peekable();
        let mut commits = Vec::new();
        for objects in self.populations_mut() {
            let saved = listed.next_if_eq(&objects.system()).map(|_| &mut payload);
            let commit = objects.prepare_restore(saved, &assets);
            commits.push(commit.map_err(|error| error.in_stored(name))?);
        }
        ensure!(listed.next().is_none(), InvalidData, "the {name} lists its systems out of order");

        commits.into_iter().for_each(|commit| commit());
        self.state = state;
        self.events.clear();
        self.cloth.events.clear();
        self.rigid.events.clear();
        self.characters.events.clear();
        self.characters.enrol(&mut self.rigid);
        self.chains.events.clear();
        self.vehicles.events.clear();
        self.ragdolls.events.clear();
        self.ragdolls.enrol(&mut self.rigid);
        self.destruction.revive(&mut self.rigid);
        self.reserve_for_debris();
        Ok(())
    }
}

impl State {
    fn validate(&self) -> Result<()> {
        self.settings.validate()?;
        check_vector("world.origin", self.origin, MAX_COORDINATE)?;
        check_range("world.tick", self.tick, 0..=u64::MAX / 2)
    }
}
