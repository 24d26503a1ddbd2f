//! The handles of what belongs to no world.

use std::any::Any;
use std::marker::PhantomData;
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

/// Declares a registry for each kind of asset, and what acts on them all.
macro_rules! assets {
    ($($registry:ident: $kind:ty = $name:literal),+ $(,)?) => {
        $(pub(super) static $registry: Registry<$kind> = Registry::new($name);)+

        pub(super) fn all_assets() -> Vec<Arc<dyn Asset>> {
            let mut assets = Vec::<Arc<dyn Asset>>::new();
            $($registry.all().for_each(|asset| assets.push(asset));)+
            assets
        }

        pub(super) fn clear_assets() {
            $($registry.clear();)+
        }
    };
}

assets! {
    CLOTH_ASSETS: ClothAsset = "cloth asset",
    CLOTH_BAKES: ClothBake = "cloth bake",
    FIELDS: DistanceField = "distance field",
    RAGDOLL_ASSETS: RagdollAsset = "ragdoll asset",
    CHAIN_ASSETS: ChainAsset = "chain asset",
    DESTRUCTIBLE_ASSETS: DestructibleAsset = "destructible asset",
    SOFT_ASSETS: SoftAsset = "soft asset",
    SHAPES: Shape = "shape",
}

pub(super) struct Registry<T>(Untyped, PhantomData<T>);

impl<T: Any + Send + Sync> Registry<T> {
    const fn new(name: &'static str) -> Self {
        Self(Untyped { name, table: RwLock::new(Table::new(name)) }, PhantomData)
    }

    pub fn insert(&self, value: Arc<T>) -> Result<u64> {
        self.0.insert(value)
    }

    pub fn get(&self, id: u64) -> Result<Arc<T>> {
        self.0.get(id).map(Self::typed)
    }

    pub fn remove(&self, id: u64) -> Result<Arc<T>> {
        self.0.remove(id).map(Self::typed)
    }

    pub fn all(&self) -> impl Iterator<Item = Arc<T>> + use<T> {
        self.0.all().into_iter().map(Self::typed)
    }

    /// Retires every handle, and frees the table itself.
    pub fn clear(&self) {
        self.0.clear();
    }

    fn typed(entry: Entry) -> Arc<T> {
        entry.downcast().expect("a registry takes one type")
    }
}

type Entry = Arc<dyn Any + Send + Sync>;

/// All registries share this code, and a program links nothing of a type that it never makes.
struct Untyped {
    name: &'static str,
    table: RwLock<Table<(), Entry>>,
}

impl Untyped {
    fn insert(&self, entry: Entry) -> Result<u64> {
        Ok(self.table.write().insert(entry, false)?.to_bits())
    }

    fn get(&self, id: u64) -> Result<Entry> {
        self.table.read().get(Handle::from_bits(id)).cloned()
    }

    fn remove(&self, id: u64) -> Result<Entry> {
        self.table.write().remove(Handle::from_bits(id))
    }

    fn all(&self) -> Vec<Entry> {
        self.table.read().iter().map(|(_, entry)| entry.clone()).collect()
    }

    fn clear(&self) {
        let table = std::mem::replace(&mut *self.table.write(), Table::new(self.name));
        drop(table);
    }
}
