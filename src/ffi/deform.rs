//! What cloth, chains and soft bodies convert alike.

use arrayvec::ArrayVec;

use super::memory::{Out, check_span, read_handles};
use super::{CRUMPLE_TELEPORT_KEEP, CRUMPLE_TELEPORT_RESET, CrumpleColliderSet};
use crate::deform::{MAX_COLLIDER_SETS, Teleport};
use crate::error::{Result, check_limit, error};
use crate::{ColliderSet, Handle};

pub(super) fn read_teleport(name: &str, mode: u32) -> Result<Teleport> {
    match mode {
        CRUMPLE_TELEPORT_KEEP => Ok(Teleport::Keep),
        CRUMPLE_TELEPORT_RESET => Ok(Teleport::Reset),
        _ => Err(error!(InvalidArgument, "{name} must be a CRUMPLE_TELEPORT_*, got {mode}")),
    }
}

pub(super) fn write_teleport(mode: Teleport) -> u32 {
    match mode {
        Teleport::Keep => CRUMPLE_TELEPORT_KEEP,
        Teleport::Reset => CRUMPLE_TELEPORT_RESET,
    }
}

/// The sets in a caller's array that are not null.
pub(super) unsafe fn read_collider_sets(
    sets: *const CrumpleColliderSet,
    count: u32,
) -> Result<ArrayVec<Handle<ColliderSet>, MAX_COLLIDER_SETS>> {
    check_limit("sets", count as usize, MAX_COLLIDER_SETS)?;
    let given = unsafe { read_handles("sets", sets, count, &|_| Ok(())) }?;
    Ok(given.filter(|set| set.id != 0).map(Handle::from).collect())
}

/// Writes as many of `used` as fit, and counts them all.
pub(super) unsafe fn write_collider_sets(
    used: &[Handle<ColliderSet>],
    sets: *mut CrumpleColliderSet,
    capacity: u32,
    count: *mut u32,
) -> Result<()> {
    check_span("sets", sets, capacity.into(), size_of::<CrumpleColliderSet>() as u64)?;
    unsafe { Out::new("count", count) }?.set(used.len() as u32);
    for (index, set) in used.iter().take(capacity as usize).enumerate() {
        unsafe { sets.add(index).write_unaligned(CrumpleColliderSet { id: set.to_bits() }) };
    }
    Ok(())
}
