//! The handles of what belongs to no world.

use std::sync::Arc;

use parking_lot::RwLock;

use super::call::Seat;
use crate::chain::ChainAsset;
use crate::cloth::{ClothAsset, ClothBake};
use crate::collision::Shape;
use crate::destruction::DestructibleAsset;
use crate::error::Result;
use crate::handle::{Handle, Table};
use crate::ragdoll::RagdollAsset;
use crate::soft::SoftAsset;
use crate::{Asset, DistanceField, ThreadPool};

pub(super) static WORLDS: Registry<Seat> = Registry::new("world");
pub(super) static THREAD_POOLS: Registry<ThreadPool> = Registry::new("thread pool");
pub(super) static CLOTH_ASSETS: Registry<ClothAsset> = Registry::new("cloth asset");
pub(super) static CLOTH_BAKES: Registry<ClothBake> = Registry::new("cloth bake");
pub(super) static FIELDS: Registry<DistanceField> = Registry::new("distance field");
pub(super) static RAGDOLL_ASSETS: Registry<RagdollAsset> = Registry::new("ragdoll asset");
pub(super) static CHAIN_ASSETS: Registry<ChainAsset> = Registry::new("chain asset");
pub(super) static DESTRUCTIBLE_ASSETS: Registry<DestructibleAsset> =
    Registry::new("destructible asset");
pub(super) static SOFT_ASSETS: Registry<SoftAsset> = Registry::new("soft asset");
pub(super) static SHAPES: Registry<Shape> = Registry::new("shape");

/// What a snapshot may name, and a shutdown clears.
pub(super) static ASSETS: &[&dyn Assets] = &[
    &CLOTH_ASSETS,
    &CLOTH_BAKES,
    &FIELDS,
    &RAGDOLL_ASSETS,
    &CHAIN_ASSETS,
    &DESTRUCTIBLE_ASSETS,
    &SOFT_ASSETS,
    &SHAPES,
];

/// A [`Registry`] of any kind of asset.
pub(super) trait Assets: Sync {
    fn collect(&self, assets: &mut Vec<Arc<dyn Asset>>);

    fn clear(&self);
}

impl<T: Asset> Assets for Registry<T> {
    fn collect(&self, assets: &mut Vec<Arc<dyn Asset>>) {
        assets.extend(self.table.read().iter().map(|(_, asset)| asset.clone() as Arc<dyn Asset>));
    }

    fn clear(&self) {
        Registry::clear(self);
    }
}

/// Shared things by handle. Each lives on while a call, an instance or a world still holds it.
pub(super) struct Registry<T> {
    name: &'static str,
    table: RwLock<Table<T, Arc<T>>>,
}

impl<T> Registry<T> {
    const fn new(name: &'static str) -> Self {
        Self { name, table: RwLock::new(Table::new(name)) }
    }

    pub fn insert(&self, value: Arc<T>) -> Result<u64> {
        Ok(self.table.write().insert(value, false)?.to_bits())
    }

    pub fn get(&self, id: u64) -> Result<Arc<T>> {
        self.table.read().get(Handle::from_bits(id)).cloned()
    }

    pub fn remove(&self, id: u64) -> Result<Arc<T>> {
        self.table.write().remove(Handle::from_bits(id))
    }

    pub fn all(&self) -> Vec<Arc<T>> {
        self.table.read().iter().map(|(_, value)| value.clone()).collect()
    }

    /// Retires every handle, and frees the table itself.
    pub fn clear(&self) {
        let table = std::mem::replace(&mut *self.table.write(), Table::new(self.name));
        drop(table);
    }
}
