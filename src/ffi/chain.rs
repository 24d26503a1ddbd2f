//! Bone chains in a world, and their poses.

use std::ffi::c_char;
use std::ptr::null;

use super::call::{call, exclusive, shared};
use super::deform::{read_collider_sets, read_teleport, write_collider_sets};
use super::memory::{
    Elements, Out, Slots, growable, read_label, read_sized, read_sized_or_default, read_value,
    write_sized,
};
use super::registry::CHAIN_ASSETS;
use super::skeleton::BoneView;
use super::{
    CrumpleBonesInput, CrumpleBonesOutput, CrumpleChainAsset, CrumpleChainSettings,
    CrumpleColliderSet, CrumplePose, CrumpleResult, CrumpleWorld,
};
use crate::chain::{Chain, ChainDesc, ChainEvent, ChainEventKind};
use crate::deform::MAX_COLLIDER_SETS;
use crate::skeleton::Animation;
use crate::{Asset, Handle};

/// An instance of a chain asset, in a world: all the chains of one character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleChain {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// How a chain starts. It shows the animation up to the end of its first step, and then sets off at
/// the animation's velocity.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleChainDesc {
    /// Set by `crumple_chain_desc_init`.
    pub struct_size: u32,
    /// Bits of `CRUMPLE_OBJECT_*`. Default none.
    pub flags: u32,
    /// Carried by its events.
    pub user_data: u64,
    /// Shown in captures and logs: up to 1024 bytes of UTF-8, or null.
    pub name: *const c_char,
    /// Null for the defaults.
    pub settings: *const CrumpleChainSettings,
    /// What it is an instance of. Must be set.
    pub asset: CrumpleChainAsset,
    /// Where the model's frame is. Default the identity.
    pub root: CrumplePose,
    /// Its animation's pose. With none, it is the bind pose.
    pub pose: CrumpleBonesInput,
    /// What it collides with, beside its asset's colliders. Null handles are skipped.
    pub collider_sets: [CrumpleColliderSet; 8],
}

/// Facts about a chain.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleChainInfo {
    /// Set by `crumple_chain_get_info`.
    pub struct_size: u32,
    /// The bones in each of its poses.
    pub bone_count: u32,
    /// As it was created with.
    pub user_data: u64,
    /// The content hash of its asset.
    pub asset_hash: u64,
    /// The animation's root, as last set.
    pub root: CrumplePose,
    /// Of its fastest tail, in m/s, without what the root carries it by.
    pub max_speed: f32,
    /// 1 if it is asleep, or else 0.
    pub asleep: u32,
}

/// One frame of a chain's animation.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleChainAnimation {
    /// The chain to animate.
    pub chain: CrumpleChain,
    /// Where the model's frame is in the world.
    pub root: CrumplePose,
    /// With every bone, or with none to leave the pose as it was. It must not hold what the last
    /// read wrote: the chains are pulled to it.
    pub pose: CrumpleBonesInput,
}

/// Where to write the pose that one chain shows.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleChainRead {
    /// The chain to read.
    pub chain: CrumpleChain,
    /// With room for every bone. It is under the animation's root.
    pub pose: CrumpleBonesOutput,
}

/// A chain event's kind: it blew up, and was put back on its animation.
pub const CRUMPLE_CHAIN_EVENT_RESET: u32 = 1;
/// Its root jumped, which it took for a teleport.
pub const CRUMPLE_CHAIN_EVENT_TELEPORTED: u32 = 2;

/// Something that happened to a chain.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleChainEvent {
    /// The world's tick after the step.
    pub tick: u64,
    /// A `CRUMPLE_CHAIN_EVENT_*`. Skip those that you do not know.
    pub kind: u32,
    /// Always 0.
    pub reserved: u32,
    /// It may since have been destroyed.
    pub chain: CrumpleChain,
    /// The chain's.
    pub user_data: u64,
}

growable!(
    CrumpleChainDesc,
    CrumpleChainInfo,
    CrumpleChainAnimation,
    CrumpleChainRead,
    CrumpleChainEvent
);

impl Default for CrumpleChainDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            flags: 0,
            user_data: 0,
            name: null(),
            settings: null(),
            asset: CrumpleChainAsset::default(),
            root: CrumplePose::default(),
            pose: CrumpleBonesInput::default(),
            collider_sets: [CrumpleColliderSet::default(); MAX_COLLIDER_SETS],
        }
    }
}

impl From<CrumpleChain> for Handle<Chain> {
    fn from(chain: CrumpleChain) -> Self {
        Self::from_bits(chain.id)
    }
}

impl From<ChainEvent> for CrumpleChainEvent {
    fn from(ChainEvent { kind, chain, user_data, tick }: ChainEvent) -> Self {
        let kind = match kind {
            ChainEventKind::Reset => CRUMPLE_CHAIN_EVENT_RESET,
            ChainEventKind::Teleported => CRUMPLE_CHAIN_EVENT_TELEPORTED,
        };
        Self { tick, kind, reserved: 0, chain: CrumpleChain { id: chain.to_bits() }, user_data }
    }
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_desc_init(
    desc: *mut CrumpleChainDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Adds a chain. It is stepped with `CRUMPLE_STAGE_CLOTH`.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_create(
    world: CrumpleWorld,
    desc: *const CrumpleChainDesc,
    chain: *mut CrumpleChain,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let (desc, out) = unsafe { (read_sized("desc", desc)?, Out::new("chain", chain)?) };
        let asset = CHAIN_ASSETS.get(desc.asset.id)?;
        let label = unsafe { read_label(desc.name, desc.user_data, desc.flags) };
        let view = unsafe { BoneView::input("chain.pose", &desc.pose) }?;
        let pose = Vec::from_iter(view.bones(asset.data().skeleton.bind_pose(view.space)));
        let sets = desc.collider_sets.into_iter().filter(|set| set.id != 0);
        let desc = ChainDesc {
            label: label.map_err(|error| error.inside("chain"))?,
            animation: Animation { root: desc.root.into(), pose: &pose, space: view.space },
            settings: unsafe { read_sized_or_default("chain.settings", desc.settings) }?
                .try_into()?,
            collider_sets: sets.map(Handle::from).collect(),
        };
        out.set(CrumpleChain { id: hosted.world.create_chain(&asset, &desc)?.to_bits() });
        Ok(())
    })
}

/// Removes a chain.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_chain_destroy(world: CrumpleWorld, chain: CrumpleChain) -> CrumpleResult {
    exclusive(world, |hosted| hosted.world.destroy_chain(chain.into()))
}

/// Copies out facts about a chain. `size` is `sizeof(*info)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_get_info(
    world: CrumpleWorld,
    chain: CrumpleChain,
    info: *mut CrumpleChainInfo,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let chain = hosted.world.chain(chain.into())?;
        let facts = CrumpleChainInfo {
            struct_size: size,
            bone_count: chain.animation().pose.len() as u32,
            user_data: chain.label().user_data,
            asset_hash: chain.asset().content_hash(),
            root: chain.animation().root.into(),
            max_speed: chain.max_speed(),
            asleep: chain.is_asleep().into(),
        };
        unsafe { write_sized("info", info, size, facts) }
    })
}

/// Copies out a chain's settings. `size` is `sizeof(*settings)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_get_settings(
    world: CrumpleWorld,
    chain: CrumpleChain,
    settings: *mut CrumpleChainSettings,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let current = *hosted.world.chain(chain.into())?.settings();
        unsafe { write_sized("settings", settings, size, current.into()) }
    })
}

/// Changes a chain's settings, and wakes it if they differ. It does not feel a change of scale.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_set_settings(
    world: CrumpleWorld,
    chain: CrumpleChain,
    settings: *const CrumpleChainSettings,
) -> CrumpleResult {
    shared(world, |hosted| {
        let settings = unsafe { read_sized("settings", settings) }?.try_into()?;
        hosted.world.chain_mut(chain.into())?.set_settings(&settings)
    })
}

/// Replaces the sets that a chain collides with, by up to 8. Null handles are skipped.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_set_collider_sets(
    world: CrumpleWorld,
    chain: CrumpleChain,
    sets: *const CrumpleColliderSet,
    count: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        hosted
            .world
            .set_chain_collider_sets(chain.into(), &unsafe { read_collider_sets(sets, count) }?)
    })
}

/// Writes up to `capacity` of the sets that a chain was given. `count` gets the number that there are.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_get_collider_sets(
    world: CrumpleWorld,
    chain: CrumpleChain,
    sets: *mut CrumpleColliderSet,
    capacity: u32,
    count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let chain = hosted.world.chain(chain.into())?;
        unsafe { write_collider_sets(chain.collider_sets(), sets, capacity, count) }
    })
}

/// Sets what many chains' animations are at the end of the next step, or none if any is invalid.
/// `stride` is `sizeof(*animations)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_animate(
    world: CrumpleWorld,
    animations: *const CrumpleChainAnimation,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let mut animations = unsafe { Elements::new("animations", animations, count, stride) }?;
        animations.check_each("animations", |animation| {
            let chain = hosted.world.chain(animation.chain.into())?;
            let view = unsafe { BoneView::input("pose", &animation.pose) }?;
            chain.check_animation(
                animation.root.into(),
                view.bones(chain.asset().data().skeleton.bind_pose(view.space)),
            )
        })?;
        animations.try_for_each(|animation| {
            let mut chain = hosted.world.chain_mut(animation.chain.into())?;
            let (view, asset) =
                (unsafe { BoneView::input("pose", &animation.pose) }?, chain.asset().clone());
            let bones = view.bones(asset.data().skeleton.bind_pose(view.space));
            chain.set_animation(animation.root.into(), bones, view.space)
        })
    })
}

/// Moves a chain's root at once, without the chain feeling it. `mode` is a `CRUMPLE_TELEPORT_*`.
/// After a reset it starts as a new chain does.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_teleport(
    world: CrumpleWorld,
    chain: CrumpleChain,
    root: *const CrumplePose,
    mode: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let (root, mode) = (unsafe { read_value("root", root) }?, read_teleport("mode", mode)?);
        hosted.world.chain_mut(chain.into())?.teleport(root.into(), mode)
    })
}

/// Writes the poses that many chains show, or none if any read is invalid. Each is the animation
/// last set, with the swinging bones turned. `stride` is `sizeof(*reads)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_read(
    world: CrumpleWorld,
    reads: *const CrumpleChainRead,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let mut reads = unsafe { Elements::new("reads", reads, count, stride) }?;
        let open = |read: CrumpleChainRead| {
            let chain = hosted.world.chain(read.chain.into())?;
            let bones = chain.animation().pose.len();
            unsafe { BoneView::output("pose", &read.pose, bones) }.map(|view| (chain, view))
        };
        reads.check_each("reads", |read| open(read).map(drop))?;
        reads.try_for_each(|read| {
            open(read).map(|(chain, view)| chain.with_pose(view.space, |pose| view.write(pose)))
        })
    })
}

/// Takes the oldest chain events, as `crumple_world_read_events` does the world's.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_read_events(
    world: CrumpleWorld,
    events: *mut CrumpleChainEvent,
    capacity: u32,
    stride: u32,
    count: *mut u32,
    lost: *mut u32,
) -> CrumpleResult {
    exclusive(world, |hosted| unsafe {
        let slots = Slots::new("events", events, capacity, stride)?;
        slots.drain(hosted.world.chain_events(), Out::new("count", count)?, Out::optional(lost));
        Ok(())
    })
}
