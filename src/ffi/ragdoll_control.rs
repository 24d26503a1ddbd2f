//! Changing a ragdoll between steps.

use super::body::read_velocity;
use super::call::{call, exclusive};
use super::memory::{check_flags, growable, read_or_default, read_sized, read_value, write_sized};
use super::ragdoll::{bones_of, read_mode};
use super::skeleton::BoneView;
use super::{
    CRUMPLE_LOAD_AT_POINT, CRUMPLE_TELEPORT_KEEP, CRUMPLE_TELEPORT_RESET, CrumpleBodySettings,
    CrumpleBonesInput, CrumplePose, CrumpleRagdoll, CrumpleResult, CrumpleWorld,
};
use crate::error::{Result, error};
use crate::ragdoll::{Animation, Blow, Part, RagdollMut};

/// A part of a ragdoll: all its bodies. The bone is ignored.
pub const CRUMPLE_PART_WHOLE: u32 = 0;
/// The body that carries the bone.
pub const CRUMPLE_PART_BODY: u32 = 1;
/// The bodies of the bone and of its descendants, and all that hang from them.
pub const CRUMPLE_PART_BELOW: u32 = 2;

/// An impulse that a ragdoll flinches from.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleRagdollBlow {
    /// Set by `crumple_ragdoll_blow_init`.
    pub struct_size: u32,
    /// Bits of `CRUMPLE_LOAD_*`. Default none.
    pub flags: u32,
    /// In world space. It is ignored without `CRUMPLE_LOAD_AT_POINT`.
    pub point: [f64; 3],
    /// In N·s, in world axes.
    pub impulse: [f32; 3],
    /// The index of the bone that is struck.
    pub bone: u32,
    /// How much the joints of its body give way, from 0 (not at all) to 1 (limp). Default 1.
    pub weakness: f32,
    /// How many further joints give way, each less than the last, towards the root and away from
    /// it. Default 2.
    pub spread: u32,
    /// The seconds in which they regain their strength, up to 3600. Default 0.6.
    pub recovery: f32,
    /// Must be 0.
    pub reserved: u32,
}

growable!(CrumpleRagdollBlow);

impl Default for CrumpleRagdollBlow {
    fn default() -> Self {
        let Blow { bone, weakness, spread, recovery, .. } = Blow::new(0, glam::Vec3::ZERO);
        let (struct_size, point, impulse) = (size_of::<Self>() as u32, [0.0; 3], [0.0; 3]);
        Self {
            struct_size,
            flags: 0,
            point,
            impulse,
            bone,
            weakness,
            spread,
            recovery,
            reserved: 0,
        }
    }
}

fn read_part(part: u32, bone: u32) -> Result<Part> {
    match part {
        CRUMPLE_PART_WHOLE => Ok(Part::Whole),
        CRUMPLE_PART_BODY => Ok(Part::Body(bone)),
        CRUMPLE_PART_BELOW => Ok(Part::Below(bone)),
        _ => Err(error!(InvalidArgument, "part must be a CRUMPLE_PART_*, got {part}")),
    }
}

fn change(
    world: CrumpleWorld,
    ragdoll: CrumpleRagdoll,
    body: impl FnOnce(&mut RagdollMut<'_>) -> Result<()>,
) -> CrumpleResult {
    exclusive(world, |hosted| body(&mut hosted.world.ragdoll_mut(ragdoll.into())?))
}

/// Changes what moves a part, which keeps its pose and its velocity. `part` is a `CRUMPLE_PART_*`,
/// and `mode` and `strength` are as in `CrumpleRagdollDesc`.
///
/// Its strength fades over `seconds`, up to 3600, from 1 if it was kinematic. A part that becomes
/// kinematic takes that long to blend into the animation, which is how a ragdoll gets up, and with
/// no time jumps there. What is severed stays limp.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_ragdoll_set_mode(
    world: CrumpleWorld,
    ragdoll: CrumpleRagdoll,
    part: u32,
    bone: u32,
    mode: u32,
    strength: f32,
    seconds: f32,
) -> CrumpleResult {
    change(world, ragdoll, |it| {
        it.set_mode(read_part(part, bone)?, read_mode(mode, strength)?, seconds)
    })
}

/// Fades a part's physics weight over `seconds`, up to 3600: 0 shows the animation, and 1, as at
/// first, the simulation. It changes only what is read.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_ragdoll_set_weight(
    world: CrumpleWorld,
    ragdoll: CrumpleRagdoll,
    part: u32,
    bone: u32,
    weight: f32,
    seconds: f32,
) -> CrumpleResult {
    change(world, ragdoll, |it| it.set_weight(read_part(part, bone)?, weight, seconds))
}

/// Changes how the bodies of a part behave: their layers, damping and so on.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_set_body_settings(
    world: CrumpleWorld,
    ragdoll: CrumpleRagdoll,
    part: u32,
    bone: u32,
    settings: *const CrumpleBodySettings,
) -> CrumpleResult {
    change(world, ragdoll, |it| {
        let settings = unsafe { read_sized("settings", settings) }?.try_into()?;
        it.set_body_settings(read_part(part, bone)?, &settings)
    })
}

/// Fills in the defaults. `size` is `sizeof(*blow)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_blow_init(
    blow: *mut CrumpleRagdollBlow,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("blow", blow, size, Default::default()) })
}

/// Pushes a body, and weakens the joints around it for a while. Kinematic limbs flinch too: they
/// are powered until they have recovered. A kinematic root does not move.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_hit(
    world: CrumpleWorld,
    ragdoll: CrumpleRagdoll,
    blow: *const CrumpleRagdollBlow,
) -> CrumpleResult {
    change(world, ragdoll, |it| {
        let blow = unsafe { read_sized("blow", blow) }?;
        check_flags("blow.flags", blow.flags, CRUMPLE_LOAD_AT_POINT)?;
        check_flags("blow.reserved", blow.reserved, 0)?;
        let CrumpleRagdollBlow { bone, weakness, spread, recovery, .. } = blow;
        let point = (blow.flags == CRUMPLE_LOAD_AT_POINT).then_some(blow.point.into());
        it.hit(&Blow { bone, impulse: blow.impulse.into(), point, weakness, spread, recovery })
    })
}

/// Cuts the joint of the body that carries a bone. All that hangs from it goes limp.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_ragdoll_sever(
    world: CrumpleWorld,
    ragdoll: CrumpleRagdoll,
    bone: u32,
) -> CrumpleResult {
    change(world, ragdoll, |it| it.sever(bone))
}

/// Sets the velocity of all of a ragdoll as one rigid body, about its centre of mass, and wakes it.
/// Each is three floats in world space, or null for zero.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_set_velocity(
    world: CrumpleWorld,
    ragdoll: CrumpleRagdoll,
    velocity: *const f32,
    angular_velocity: *const f32,
) -> CrumpleResult {
    change(world, ragdoll, |it| {
        let [linear, angular] =
            [velocity, angular_velocity].map(|v| unsafe { read_or_default(v.cast()) });
        it.set_velocity(read_velocity(linear, angular))
    })
}

/// Gives each body the velocity that the animation has, if it had this root and this pose `seconds`
/// ago, up to 10: for a ragdoll that is only spawned as its character falls. A null pose is the
/// present one.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_set_velocity_from(
    world: CrumpleWorld,
    ragdoll: CrumpleRagdoll,
    root: *const CrumplePose,
    pose: *const CrumpleBonesInput,
    seconds: f32,
) -> CrumpleResult {
    change(world, ragdoll, |it| {
        let (root, view) = unsafe {
            (read_value("root", root)?, BoneView::input("pose", &read_or_default(pose))?)
        };
        let pose = Vec::from_iter(bones_of(view, it.asset()));
        it.set_velocity_from(
            &Animation { root: root.into(), pose: &pose, space: view.space },
            seconds,
        )
    })
}

/// Moves the animation's root at once. With `CRUMPLE_TELEPORT_KEEP` the bodies go along, with their
/// poses and their motion. With `CRUMPLE_TELEPORT_RESET` it starts again in the animation's pose,
/// still and whole.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_teleport(
    world: CrumpleWorld,
    ragdoll: CrumpleRagdoll,
    root: *const CrumplePose,
    mode: u32,
) -> CrumpleResult {
    change(world, ragdoll, |it| {
        let root = unsafe { read_value("root", root) }?.into();
        match mode {
            CRUMPLE_TELEPORT_KEEP => it.teleport(root),
            CRUMPLE_TELEPORT_RESET => it.reset(root),
            _ => Err(error!(InvalidArgument, "mode must be a CRUMPLE_TELEPORT_*, got {mode}")),
        }
    })
}

/// Wakes a ragdoll, if it sleeps.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_ragdoll_wake(
    world: CrumpleWorld,
    ragdoll: CrumpleRagdoll,
) -> CrumpleResult {
    change(world, ragdoll, |it| it.wake())
}
