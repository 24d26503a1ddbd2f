//! The hash, save and restore.

use std::ffi::c_void;

use super::call::{exclusive, shared};
use super::memory::{Out, read_bytes, write_bytes};
use super::registry::all_assets;
use super::{CrumpleResult, CrumpleWorld};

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

/// A digest of the objects of some `CRUMPLE_SYSTEM_*`, to find where two worlds differ. Joints count
/// with bodies. With no systems, it is of the world's settings, origin and clocks.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_world_get_systems_hash(
    world: CrumpleWorld,
    systems: u32,
    hash: *mut u64,
) -> CrumpleResult {
    shared(world, |hosted| {
        unsafe { Out::new("hash", hash) }?.set(hosted.world.hash_systems(systems));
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

/// Saves some `CRUMPLE_SYSTEM_*` as `crumple_world_save` does all, with the world's settings, origin
/// and tick. Systems go in two groups, and one brings its whole group: collider sets, cloth and chains;
/// and all the rest. While a cloth acts on a body, it is an error to save only one group.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_world_save_systems(
    world: CrumpleWorld,
    systems: u32,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> CrumpleResult {
    shared(world, |hosted| {
        let mut snapshot = hosted.snapshot.lock();
        hosted.world.save_systems(systems, &mut snapshot)?;
        unsafe { write_bytes(&snapshot, buffer, capacity, size) }
    })
}

/// Goes back to a snapshot of this world or of another. The saved handles are valid again, those of
/// later objects never are, and events are cleared. Cosmetic objects, and systems that were not
/// saved, stay where they are.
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
        let assets = all_assets();
        hosted.world.restore(unsafe { read_bytes("snapshot", snapshot, size) }?, &assets)
    })
}
