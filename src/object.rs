//! What a world asks of every kind of object, and does alike for all of them.

use std::any::Any;
use std::sync::{Arc, LazyLock};

use glam::DVec3;
use parking_lot::RwLock;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::archive::{self, Payload, Sink};
use crate::budget::{Auction, Level, Standing};
use crate::debug::{Item, Layers, Pen, System};
use crate::error::{Result, check_limit, check_name, error};
use crate::handle::{Handle, MAX_OBJECTS, Shelf, Table};

/// Working memory that is made on first use, so that a system costs a world little until then.
pub(crate) type OnDemand<T> = LazyLock<Box<T>>;

/// What a creator says of any object. None of it affects the simulation or the hash.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Label {
    /// Shown in captures and logs.
    pub name: Arc<str>,
    /// Carried by the object's events.
    pub user_data: u64,
    /// Keeps the object out of snapshots and hashes. It then cannot act on one that is in them.
    pub cosmetic: bool,
}

/// Cooked data that instances share, and that a snapshot names by its content.
pub trait Asset: Any + Send + Sync {
    /// The checksum of the asset's bytes.
    fn content_hash(&self) -> u64;
}

/// Finds the asset that a snapshot names.
pub(crate) fn find_asset<A: Asset>(assets: &[Arc<dyn Asset>], hash: u64) -> Result<Arc<A>> {
    (assets.iter().filter(|asset| asset.content_hash() == hash))
        .find_map(|asset| (asset.clone() as Arc<dyn Any + Send + Sync>).downcast().ok())
        .ok_or_else(|| {
            error!(MissingAsset, "the snapshot needs the asset {hash:016x}: load it first")
        })
}

/// A kind of thing that lives in a world.
pub(crate) trait Object: Sized {
    const SYSTEM: System;
    /// What messages call one.
    const NAME: &'static str;

    fn label(&self) -> &Label;

    /// Writes all that affects later steps and reads, except handles. This is what is hashed.
    fn write_state(&self, sink: &mut impl Sink);

    /// Writes the handles that it holds, which a snapshot needs and a hash must not see.
    fn write_handles(&self, _out: &mut Vec<u8>) {}

    /// Reads, and checks, what the two above wrote.
    fn read(label: Label, payload: &mut Payload<'_>, assets: &[Arc<dyn Asset>]) -> Result<Self>;

    /// The asset that it is an instance of.
    fn asset(&self) -> Option<Arc<dyn Asset>> {
        None
    }

    /// Any other assets that its state names.
    fn collect_more_assets(&self, _assets: &mut Vec<Arc<dyn Asset>>) {}

    /// Keeps its place while the world's origin moves by `offset`.
    fn shift_origin(&mut self, offset: DVec3);

    fn draw(&self, pen: &mut Pen<'_>);

    /// Its place in the budget, if it has levels of detail. Only a cosmetic object's level changes.
    fn standing(&mut self) -> Option<&mut Standing> {
        None
    }

    /// Its work a second at a level, if it offers that level.
    fn work(&self, _level: Level) -> Option<f32> {
        None
    }

    /// Follows a change of its standing's level.
    fn take_level(&mut self) {}
}

/// A world's objects of one kind. Each has its own lock, so that threads can write and read
/// different ones at once.
pub(crate) type Objects<T> = Table<T, RwLock<T>>;

impl<T: Object> Objects<T> {
    pub fn empty() -> Self {
        Self::new(T::NAME)
    }

    pub fn add(&mut self, object: T) -> Result<Handle<T>> {
        let Label { name, cosmetic, .. } = object.label();
        check_name("name", name).map_err(|error| error.inside(T::NAME))?;
        let cosmetic = *cosmetic;
        self.insert(RwLock::new(object), cosmetic)
    }
}

/// [`Objects`] of any kind.
pub(crate) trait Population {
    fn system(&self) -> System;

    fn hash(&self, hasher: &mut Xxh3Default);

    fn save(&self, out: &mut Vec<u8>);

    /// Reads what [`Population::save`] wrote, or takes it that there was nothing. The objects are
    /// replaced only by calling the result, so that a restore is all or nothing.
    fn prepare_restore(
        &mut self,
        payload: Option<&mut Payload<'_>>,
        assets: &[Arc<dyn Asset>],
    ) -> Result<Box<dyn FnOnce() + '_>>;

    fn collect_assets(&self, assets: &mut Vec<Arc<dyn Asset>>);

    fn shift_origin(&mut self, offset: DVec3);

    fn draw(&self, layers: Layers, items: &mut Vec<Item>);

    /// As [`Population::shift_origin`], for the objects that a restore leaves alone.
    fn shift_cosmetics(&mut self, _offset: DVec3) {}

    /// Visits the standing of the object whose handle has these bits, if it is here and has one.
    fn visit_standing(&self, _object: u64, _visit: &mut dyn FnMut(&mut Standing)) {}

    /// Enters each cosmetic object that has a standing.
    fn bid(&mut self, _auction: &mut Auction) {}

    /// Gives each of those the next of `levels`.
    fn take_levels(&mut self, _levels: &mut std::slice::Iter<'_, Level>) {}
}

impl<T: Object> Population for Objects<T> {
    fn system(&self) -> System {
        T::SYSTEM
    }

    fn hash(&self, hasher: &mut Xxh3Default) {
        // An empty system adds nothing, so a release that adds systems keeps old hashes.
        for (_, object) in self.tracked() {
            archive::write(hasher, &T::SYSTEM);
            object.read().write_state(hasher);
        }
    }

    fn save(&self, out: &mut Vec<u8>) {
        archive::write(out, &self.tracked().len());
        for (handle, object) in self.tracked() {
            let object = object.read();
            archive::write(out, &(handle, object.label()));
            object.write_state(out);
            object.write_handles(out);
        }
    }

    fn prepare_restore(
        &mut self,
        payload: Option<&mut Payload<'_>>,
        assets: &[Arc<dyn Asset>],
    ) -> Result<Box<dyn FnOnce() + '_>> {
        let mut entries = Vec::new();
        if let Some(payload) = payload {
            let count: usize = payload.read()?;
            check_limit(format_args!("{}s", T::NAME), count, MAX_OBJECTS)?;
            for _ in 0..count {
                let (handle, label): (Handle<T>, Label) = payload.read()?;
                entries.push((handle, RwLock::new(T::read(label, payload, assets)?)));
            }
        }
        let shelf = Shelf::revive(entries)?;
        Ok(Box::new(move || self.replace_tracked(shelf)))
    }

    fn collect_assets(&self, assets: &mut Vec<Arc<dyn Asset>>) {
        assets.extend(self.iter().filter_map(|(_, object)| object.read().asset()));
        self.iter().for_each(|(_, object)| object.read().collect_more_assets(assets));
    }

    fn shift_origin(&mut self, offset: DVec3) {
        self.iter_mut().for_each(|(_, object)| object.get_mut().shift_origin(offset));
    }

    fn shift_cosmetics(&mut self, offset: DVec3) {
        self.cosmetic_mut().for_each(|object| object.get_mut().shift_origin(offset));
    }

    fn visit_standing(&self, object: u64, visit: &mut dyn FnMut(&mut Standing)) {
        if let Some(object) = self.find(Handle::from_bits(object)) {
            object.write().standing().into_iter().for_each(visit);
        }
    }

    fn bid(&mut self, auction: &mut Auction) {
        for object in self.cosmetic_mut().map(RwLock::get_mut) {
            if let Some(&mut standing) = object.standing() {
                auction.enter(&standing, &|level| object.work(level));
            }
        }
    }

    fn take_levels(&mut self, levels: &mut std::slice::Iter<'_, Level>) {
        for object in self.cosmetic_mut().map(RwLock::get_mut) {
            if let Some(standing) = object.standing()
                && let Some(&level) = levels.next()
                && std::mem::replace(&mut standing.level, level) != level
            {
                object.take_level();
            }
        }
    }

    fn draw(&self, layers: Layers, items: &mut Vec<Item>) {
        if layers.systems & T::SYSTEM.bit() == 0 {
            return;
        }
        for (handle, object) in self.iter() {
            let object = object.read();
            let (details, name) = (layers.details, &object.label().name);
            object.draw(&mut Pen {
                items,
                details,
                system: T::SYSTEM,
                object: handle.to_bits(),
                name,
            });
        }
    }
}
