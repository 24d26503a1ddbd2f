//! The hash, save and restore.

use std::ffi::c_void;
use std::sync::Arc;

use super::call::{exclusive, shared};
use super::memory::{Out, read_bytes, write_bytes};
use super::registry::{
    CHAIN_ASSETS, CLOTH_ASSETS, CLOTH_BAKES, DESTRUCTIBLE_ASSETS, FIELDS, RAGDOLL_ASSETS, SHAPES,
};
use super::{CrumpleResult, CrumpleWorld};
use crate::Asset;

/// A digest of all that is not cosmetic. Worlds given the same calls have the same hash, on x86-64
/// and ARM64, with any lane width and thread count. Handles, names and user data are not in it.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_world_get_hash(
    world: CrumpleWorld,
    hash: *mut u64,
) -> CrumpleResult {
    shared(world, |hosted| {
        unsafe { Out::new("hash", hash) }?.set(hosted.world.hash());
        Ok(())
    })
}

/// Writes a snapshot of all that is not cosmetic. `size` gets its length, also when that is more
/// than `capacity` and the call fails. A null `buffer` with no capacity only asks for the length.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_world_save(
    world: CrumpleWorld,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> CrumpleResult {
    shared(world, |hosted| {
        let mut snapshot = hosted.snapshot.lock();
        hosted.world.save(&mut snapshot);
        unsafe { write_bytes(&snapshot, buffer, capacity, size) }
    })
}

/// Goes back to a snapshot of this world or of another. The saved handles are valid again, those of
/// later objects never are, and events are cleared. Cosmetic objects are left alone.
///
/// A snapshot names its assets, meshes and height fields by content. Each must be
/// loaded, or be in use in this world. It holds all other shapes itself.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_world_restore(
    world: CrumpleWorld,
    snapshot: *const c_void,
    size: u64,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let cloths = CLOTH_ASSETS.all().into_iter().map(|asset| asset as Arc<dyn Asset>);
        let ragdolls = RAGDOLL_ASSETS.all().into_iter().map(|asset| asset as Arc<dyn Asset>);
        let chains = CHAIN_ASSETS.all().into_iter().map(|asset| asset as Arc<dyn Asset>);
        let levels = SHAPES.all().into_iter().filter(|shape| !shape.has_volume());
        let assets: Vec<_> = cloths
            .chain(ragdolls)
            .chain(DESTRUCTIBLE_ASSETS.all().into_iter().map(|asset| asset as Arc<dyn Asset>))
            .chain(chains)
            .chain(CLOTH_BAKES.all().into_iter().map(|bake| bake as Arc<dyn Asset>))
            .chain(FIELDS.all().into_iter().map(|field| field as Arc<dyn Asset>))
            .chain(levels.map(|shape| shape as Arc<dyn Asset>))
            .collect();
        hosted.world.restore(unsafe { read_bytes("snapshot", snapshot, size) }?, &assets)
    })
}
