//! Baked cloth.

use std::ffi::c_void;

use super::call::{call, shared};
use super::memory::{Out, growable, read_bytes, write_bytes, write_sized};
use super::registry::CLOTH_BAKES;
use super::{CrumpleCloth, CrumpleResult, CrumpleWorld};
use crate::Asset;
use crate::cloth::{ClothBake, Playback};

/// Cloth that was recorded, to be played in a loop. It never changes, and belongs to no world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleClothBake {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// Facts about a bake.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleClothBakeInfo {
    /// Set by `crumple_cloth_bake_get_info`.
    pub struct_size: u32,
    /// Of one loop, in seconds.
    pub duration: f32,
    /// What snapshots know it by.
    pub content_hash: u64,
    /// The content hash of the cloth asset that it is for.
    pub asset_hash: u64,
    /// The particles that it moves.
    pub particle_count: u32,
    /// The poses that it holds, at three bytes a particle.
    pub key_count: u32,
}

/// What a cloth plays. With no bake, all is zero.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleClothPlayback {
    /// Set by `crumple_cloth_get_playback`.
    pub struct_size: u32,
    /// Always 0.
    pub reserved: u32,
    /// The content hash of the bake.
    pub bake_hash: u64,
    /// Where it now is in its loop, in seconds.
    pub time: f32,
    /// How much of it is added to the animation.
    pub weight: f32,
}

growable!(CrumpleClothBakeInfo, CrumpleClothPlayback);

/// Records a cloth as it is now and after every step, up to 67108864 particles times frames. A
/// snapshot holds none of it.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_cloth_start_recording(
    world: CrumpleWorld,
    cloth: CrumpleCloth,
) -> CrumpleResult {
    shared(world, |hosted| hosted.world.cloth_mut(cloth.into()).map(|mut it| it.start_recording()))
}

/// Ends a recording, and makes it a loop. It keeps as few keys as stay within `tolerance` metres, or
/// else one a frame.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_stop_recording(
    world: CrumpleWorld,
    cloth: CrumpleCloth,
    tolerance: f32,
    bake: *mut CrumpleClothBake,
) -> CrumpleResult {
    shared(world, |hosted| {
        let out = unsafe { Out::new("bake", bake) }?;
        let baked = hosted.world.cloth_mut(cloth.into())?.stop_recording(tolerance)?;
        out.set(CrumpleClothBake { id: CLOTH_BAKES.insert(baked)? });
        Ok(())
    })
}

/// Plays a bake of the cloth's asset from `time` seconds, round and round; a null one stops. `weight`,
/// from 0 to 1, is how much of it is added to the animation. That shows as far as the cloth's `blend`
/// leaves room for it, and at a blend of 0 the cloth is not simulated at all.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_cloth_play(
    world: CrumpleWorld,
    cloth: CrumpleCloth,
    bake: CrumpleClothBake,
    time: f32,
    weight: f32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let bake = (bake.id != 0).then(|| CLOTH_BAKES.get(bake.id)).transpose()?;
        hosted.world.cloth_mut(cloth.into())?.play(bake.map(|bake| Playback { bake, time, weight }))
    })
}

/// Copies out what a cloth plays. `size` is `sizeof(*playback)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_get_playback(
    world: CrumpleWorld,
    cloth: CrumpleCloth,
    playback: *mut CrumpleClothPlayback,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let played = hosted.world.cloth(cloth.into())?.playback().map(|it| CrumpleClothPlayback {
            bake_hash: it.bake.content_hash(),
            time: it.time,
            weight: it.weight,
            ..Default::default()
        });
        unsafe { write_sized("playback", playback, size, played.unwrap_or_default()) }
    })
}

/// Copies out facts about a bake. `size` is `sizeof(*info)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_bake_get_info(
    bake: CrumpleClothBake,
    info: *mut CrumpleClothBakeInfo,
    size: u32,
) -> CrumpleResult {
    call(|| {
        let bake = CLOTH_BAKES.get(bake.id)?;
        let facts = CrumpleClothBakeInfo {
            struct_size: size,
            duration: bake.duration(),
            content_hash: bake.content_hash(),
            asset_hash: bake.asset_hash(),
            particle_count: bake.particle_count() as u32,
            key_count: bake.key_count() as u32,
        };
        unsafe { write_sized("info", info, size, facts) }
    })
}

/// Loads what `crumple cook bake` or `crumple_cloth_bake_save` wrote, after checking all of it. The
/// bytes are not needed afterwards.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_bake_load(
    bytes: *const c_void,
    size: u64,
    bake: *mut CrumpleClothBake,
) -> CrumpleResult {
    call(|| {
        let (bytes, out) = unsafe { (read_bytes("bytes", bytes, size)?, Out::new("bake", bake)?) };
        out.set(CrumpleClothBake { id: CLOTH_BAKES.insert(ClothBake::from_bytes(bytes)?)? });
        Ok(())
    })
}

/// Writes it as a file holds it, as `crumple_cloth_asset_save` does.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_bake_save(
    bake: CrumpleClothBake,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> CrumpleResult {
    call(|| unsafe { write_bytes(&CLOTH_BAKES.get(bake.id)?.to_bytes(), buffer, capacity, size) })
}

/// Retires the handle. The bake lives on for as long as a world uses it.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_cloth_bake_destroy(bake: CrumpleClothBake) -> CrumpleResult {
    call(|| CLOTH_BAKES.remove(bake.id).map(drop))
}
