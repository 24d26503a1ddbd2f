//! The budget, and the levels of detail of cosmetic objects.

use super::call::{exclusive, shared};
use super::memory::{Elements, Out, Slots, growable, read_handles, write_sized};
use super::{CrumpleResult, CrumpleWorld};
use crate::error::{Result, error};
use crate::{Handle, Level, Lod};

/// A level of detail: as the object's settings say. An object offers only some of the others, and goes
/// from one to another without a jump.
pub const CRUMPLE_LOD_FULL: u32 = 0;
/// Half the substeps.
pub const CRUMPLE_LOD_HALF: u32 = 1;
/// A quarter of the rate, down to 30 a second. Frames between substeps are extrapolated, but a soft
/// body takes at least one in each.
pub const CRUMPLE_LOD_QUARTER: u32 = 2;
/// Not simulated: a cloth's animation, and the bake that it plays.
pub const CRUMPLE_LOD_BAKED: u32 = 3;
/// A cloth's or a chain's animation alone.
pub const CRUMPLE_LOD_SKINNED: u32 = 4;
/// A cloth or a soft body keeps its shape and goes along with its anchor, whatever its bones do.
pub const CRUMPLE_LOD_FROZEN: u32 = 5;

/// What a cosmetic object asks of the budget. At first it has an importance of 1, and may have any
/// level from full to skinned.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleLod {
    /// The `id` of its handle: a `CrumpleCloth`, a `CrumpleChain` or a `CrumpleSoft`.
    pub id: u64,
    /// From 0 to 1e9, such as its height on the screen. Only its ratio to the others' matters.
    pub importance: f32,
    /// The finest `CRUMPLE_LOD_*` that it may have. If it lacks that one, it has the next finer.
    pub finest: u32,
    /// The coarsest that it may be given.
    pub coarsest: u32,
    /// The level that the last step gave it. It is ignored when setting.
    pub level: u32,
}

/// A world's budget, and what came of it. Work is counted and never timed, for each second of game
/// time. Its unit is what one particle of plain cloth costs in one substep.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleBudget {
    /// Set by `crumple_world_get_budget`.
    pub struct_size: u32,
    /// As last set. At first it is infinite.
    pub limit: f32,
    /// What the cosmetic objects took in the last step. It passes `limit` only if all are as coarse
    /// as they may be.
    pub work: f32,
    /// What they would have taken, each at the finest level that it may have.
    pub finest_work: f32,
}

growable!(CrumpleLod, CrumpleBudget);

fn object(id: u64) -> Handle<()> {
    Handle::from_bits(id)
}

impl CrumpleLod {
    fn read(&self) -> Result<Lod> {
        let level = |name: &str, level: u32| {
            let unknown = || error!(InvalidArgument, "{name} must be a CRUMPLE_LOD_*, got {level}");
            Level::ALL.get(level as usize).copied().ok_or_else(unknown)
        };
        let (finest, coarsest) = (level("finest", self.finest)?, level("coarsest", self.coarsest)?);
        Ok(Lod { importance: self.importance, finest, coarsest })
    }
}

/// Limits the work of the world's cosmetic objects, from the next step: from 0 to infinity. The least
/// important give up detail first. It is not saved, and no hash depends on it.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_world_set_budget(world: CrumpleWorld, limit: f32) -> CrumpleResult {
    exclusive(world, |hosted| hosted.world.set_budget(limit))
}

/// Copies out the budget, and the work of the last step. `size` is `sizeof(*budget)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_world_get_budget(
    world: CrumpleWorld,
    budget: *mut CrumpleBudget,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let (limit, work) = (hosted.world.budget(), hosted.world.work());
        let facts =
            CrumpleBudget { struct_size: size, limit, work: work.chosen, finest_work: work.finest };
        unsafe { write_sized("budget", budget, size, facts) }
    })
}

/// Gives the limit to set next, if the last frame took `measured` milliseconds and should take `target`.
/// Both are above 0. Set after each frame, it arrives in about half a second, and one slow frame moves
/// it little.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_world_suggest_budget(
    world: CrumpleWorld,
    measured: f32,
    target: f32,
    limit: *mut f32,
) -> CrumpleResult {
    shared(world, |hosted| {
        unsafe { Out::new("limit", limit) }?.set(hosted.world.suggest_budget(measured, target)?);
        Ok(())
    })
}

/// Says what many cosmetic objects ask of the budget, or none if any is invalid. `stride` is
/// `sizeof(*lods)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_world_set_lods(
    world: CrumpleWorld,
    lods: *const CrumpleLod,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let mut lods = unsafe { Elements::new("lods", lods, count, stride) }?;
        lods.check_each("lods", |lod| {
            hosted.world.lod(object(lod.id)).and(lod.read()?.validate())
        })?;
        lods.try_for_each(|lod| hosted.world.set_lod(object(lod.id), &lod.read()?))
    })
}

/// Copies out what each of `count` objects asks and the level that it has, or none if any id is invalid.
/// `stride` is `sizeof(*lods)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_world_get_lods(
    world: CrumpleWorld,
    ids: *const u64,
    lods: *mut CrumpleLod,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| unsafe {
        let (world, mut slots) = (&hosted.world, Slots::new("lods", lods, count, stride)?);
        for id in read_handles("ids", ids, count, &|id| world.lod(object(id)).map(drop))? {
            let (Lod { importance, finest, coarsest }, level) =
                (world.lod(object(id))?, world.level(object(id))?);
            let [finest, coarsest, level] = [finest, coarsest, level].map(|level| level as u32);
            slots.push(&CrumpleLod { id, importance, finest, coarsest, level });
        }
        Ok(())
    })
}
