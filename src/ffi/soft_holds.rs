//! What holds a soft body: its anchor, bones, rigid bodies and a grab.

use super::call::shared;
use super::memory::{Elements, Out, check_span, growable, read_value, write_sized};
use super::view::{Content, View};
use super::{CrumpleBody, CrumpleInput, CrumplePose, CrumpleResult, CrumpleSoft, CrumpleWorld};
use crate::Pose;
use crate::error::Result;
use crate::soft::MAX_TETS;

/// Where a soft body's anchor is at the end of the next step.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleSoftAnchor {
    /// The soft body.
    pub soft: CrumpleSoft,
    /// Its pins go there smoothly.
    pub pose: CrumplePose,
}

/// A soft body's grab.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleSoftGrabInfo {
    /// Set by `crumple_soft_get_grab`.
    pub struct_size: u32,
    /// 1 if it is grabbed. If not, the rest means nothing.
    pub held: u32,
    /// As last set.
    pub hand: CrumplePose,
    /// What the hand felt in the last step, in N.
    pub force: [f32; 3],
    /// Always 0.
    pub reserved: u32,
}

growable!(CrumpleSoftAnchor, CrumpleSoftGrabInfo);

unsafe fn read_nodes(nodes: *const CrumpleInput) -> Result<Vec<u32>> {
    let view =
        unsafe { View::input("nodes", &read_value("nodes", nodes)?, Content::Indices, MAX_TETS) }?;
    Ok(view.integers().collect())
}

/// Sets many anchors, or none if any is invalid. `stride` is `sizeof(*anchors)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_set_anchors(
    world: CrumpleWorld,
    anchors: *const CrumpleSoftAnchor,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let mut anchors = unsafe { Elements::new("anchors", anchors, count, stride) }?;
        anchors.check_each("anchors", |it| {
            hosted.world.soft(it.soft.into())?;
            Pose::from(it.pose).checked("pose").map(drop)
        })?;
        anchors.try_for_each(|it| hosted.world.soft_mut(it.soft.into())?.set_anchor(it.pose.into()))
    })
}

/// Says where up to 4096 bones are at the end of the next step, in world space. A bone that is new
/// starts there, and one that is left out lets go of its nodes.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_set_bones(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    poses: *const CrumplePose,
    count: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        check_span("poses", poses, count.into(), size_of::<CrumplePose>() as u64)?;
        let read = |bone: usize| Pose::from(unsafe { poses.add(bone).read_unaligned() });
        hosted.world.soft_mut(soft.into())?.set_bones((0..count as usize).map(read))
    })
}

/// Writes up to `capacity` of the bones that were last set. `count` gets the number that there are.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_get_bones(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    poses: *mut CrumplePose,
    capacity: u32,
    count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let soft = hosted.world.soft(soft.into())?;
        check_span("poses", poses, capacity.into(), size_of::<CrumplePose>() as u64)?;
        unsafe { Out::new("count", count) }?.set(soft.bones().len() as u32);
        for (bone, pose) in soft.bones().take(capacity as usize).enumerate() {
            unsafe { poses.add(bone).write_unaligned(pose.into()) };
        }
        Ok(())
    })
}

/// Fixes some nodes, given as indices, to a bone, where they now are. The bone feels nothing.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_attach_to_bone(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    nodes: *const CrumpleInput,
    bone: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        hosted.world.soft_mut(soft.into())?.attach_to_bone(&unsafe { read_nodes(nodes) }?, bone)
    })
}

/// Fixes some nodes, given as indices, to a rigid body, where they now are. Each pulls on the other,
/// unless the soft one is cosmetic. They part when either is destroyed. A null body frees the nodes
/// from whatever holds them, but for the asset's pins.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_attach(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    nodes: *const CrumpleInput,
    body: CrumpleBody,
) -> CrumpleResult {
    shared(world, |hosted| {
        let nodes = unsafe { read_nodes(nodes) }?;
        match body.id {
            0 => hosted.world.soft_mut(soft.into())?.detach(&nodes),
            _ => hosted.world.attach_soft(soft.into(), &nodes, body.into()),
        }
    })
}

/// Takes hold of the free nodes within `radius` metres of a hand, or else the nearest, with a force
/// of at most `strength` newtons, which may be infinite. It ends any earlier grab.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_grab(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    hand: *const CrumplePose,
    radius: f32,
    strength: f32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let hand = unsafe { read_value("hand", hand) }?;
        hosted.world.soft_mut(soft.into())?.grab(hand.into(), radius, strength)
    })
}

/// Says where the hand is at the end of the next step.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_move_grab(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    hand: *const CrumplePose,
) -> CrumpleResult {
    shared(world, |hosted| {
        let hand = unsafe { read_value("hand", hand) }?;
        hosted.world.soft_mut(soft.into())?.move_grab(hand.into())
    })
}

/// Ends a grab, if there is one.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_soft_release_grab(
    world: CrumpleWorld,
    soft: CrumpleSoft,
) -> CrumpleResult {
    shared(world, |hosted| hosted.world.soft_mut(soft.into()).map(|mut soft| soft.release()))
}

/// Copies out the grab, and what the hand feels. `size` is `sizeof(*info)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_get_grab(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    info: *mut CrumpleSoftGrabInfo,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let mut facts = CrumpleSoftGrabInfo { struct_size: size, ..Default::default() };
        if let Some((hand, force)) = hosted.world.soft(soft.into())?.grabbed() {
            (facts.held, facts.hand, facts.force) = (1, hand.into(), force.into());
        }
        unsafe { write_sized("info", info, size, facts) }
    })
}
