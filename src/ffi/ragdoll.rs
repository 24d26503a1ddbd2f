//! Ragdoll instances, and their poses.

use std::ffi::c_char;
use std::ptr::null;

use super::body::read_velocity;
use super::call::{call, exclusive, shared};
use super::memory::{
    Elements, Out, Slots, growable, read_label, read_sized, read_sized_or_default, write_sized,
};
use super::registry::RAGDOLL_ASSETS;
use super::skeleton::BoneView;
use super::{
    CRUMPLE_NO_INDEX, CrumpleBody, CrumpleBodySettings, CrumpleBonesInput, CrumpleBonesOutput,
    CrumplePose, CrumpleRagdollAsset, CrumpleResult, CrumpleWorld,
};
use crate::error::{Result, check_range, error};
use crate::ragdoll::{
    Animation, BodyState, Mode, Ragdoll, RagdollAsset, RagdollDesc, RagdollEvent, RagdollEventKind,
};
use crate::skeleton::Transform;
use crate::{Asset, Handle};

/// An instance of a ragdoll asset, in a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleRagdoll {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// What moves a ragdoll's body: forces, contacts and its joint. It is limp.
pub const CRUMPLE_RAGDOLL_DYNAMIC: u32 = 1;
/// The animation, exactly: a hit box. It pushes others, and nothing pushes it.
pub const CRUMPLE_RAGDOLL_KINEMATIC: u32 = 2;
/// It is dynamic, and its joint's muscle pulls towards the animation. The root has no joint, and is
/// pulled to the animation's place in the world instead.
pub const CRUMPLE_RAGDOLL_POWERED: u32 = 3;

/// How a ragdoll starts.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleRagdollDesc {
    /// Set by `crumple_ragdoll_desc_init`.
    pub struct_size: u32,
    /// Bits of `CRUMPLE_OBJECT_*`, but a ragdoll cannot be cosmetic. Default none.
    pub flags: u32,
    /// Carried by its events, and by those of its bodies.
    pub user_data: u64,
    /// Shown in captures and logs: up to 1024 bytes of UTF-8, or null.
    pub name: *const c_char,
    /// Of each of its bodies. Null for the defaults.
    pub body_settings: *const CrumpleBodySettings,
    /// What it is an instance of. Must be set.
    pub asset: CrumpleRagdollAsset,
    /// Where the model's frame is. Default the identity.
    pub root: CrumplePose,
    /// Its animation's pose. With none, it is the bind pose.
    pub pose: CrumpleBonesInput,
    /// Of its centre of mass, in world space, in m/s within ±1e4. Default zero.
    pub velocity: [f32; 3],
    /// Of all of it as one rigid body, in rad/s within ±1000. Default zero.
    pub angular_velocity: [f32; 3],
    /// Of all its bodies. Default `CRUMPLE_RAGDOLL_DYNAMIC`.
    pub mode: u32,
    /// If it is powered, multiplies each muscle's stiffness and cap: from 0 to 100. Default 1.
    pub strength: f32,
    /// How many times as tall as its asset it is, from 0.01 to 100. Mass and strength follow, and
    /// poses stay in the asset's size. Default 1.
    pub scale: f32,
    /// Must be 0.
    pub reserved: u32,
}

/// Facts about a ragdoll. Up is against gravity.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleRagdollInfo {
    /// Set by `crumple_ragdoll_get_info`.
    pub struct_size: u32,
    /// The bones in each of its poses.
    pub bone_count: u32,
    /// As it was created with.
    pub user_data: u64,
    /// The content hash of its asset.
    pub asset_hash: u64,
    /// The animation's root, as last set.
    pub root: CrumplePose,
    /// Where to put the root to get up: upright, level with its lowest point, and turned so that
    /// the animation's root body lies over its own. Set the first frame of the clip before asking.
    pub standing_root: CrumplePose,
    /// The lowest corner of the box around it, in world space.
    pub bounds_min: [f64; 3],
    /// The highest corner.
    pub bounds_max: [f64; 3],
    /// The rig's forward as its root body now has it, in world axes.
    pub forward: [f32; 3],
    /// The rig's up likewise, which tells whether an animal is on its back.
    pub up: [f32; 3],
    /// 1 if `forward` points above the horizon, or else 0.
    pub face_up: u32,
    /// 1 if its root is simulated and it has been still for a moment, or else 0.
    pub at_rest: u32,
    /// 1 if it has simulated bodies and all are asleep, or else 0.
    pub asleep: u32,
    /// As it was created with.
    pub scale: f32,
}

/// One frame of a ragdoll's animation, after the host's IK.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleRagdollAnimation {
    /// The ragdoll to animate.
    pub ragdoll: CrumpleRagdoll,
    /// Where the model's frame is in the world.
    pub root: CrumplePose,
    /// With every bone, or with none to leave the pose as it was.
    pub pose: CrumpleBonesInput,
}

/// Where to write the pose that one ragdoll shows.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleRagdollRead {
    /// The ragdoll to read.
    pub ragdoll: CrumpleRagdoll,
    /// With room for every bone. It is under the animation's root, and may be the animation's buffer.
    pub pose: CrumpleBonesOutput,
}

/// The state of one body of a ragdoll.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleRagdollBodyState {
    /// Its rigid body, which can be read, pushed, joined and ignored in queries like any other. Only
    /// the ragdoll can destroy it or change its kind or shape.
    pub body: CrumpleBody,
    /// The index of its bone.
    pub bone: u32,
    /// As last set: `CRUMPLE_RAGDOLL_DYNAMIC`, `_KINEMATIC` or `_POWERED`.
    pub mode: u32,
    /// What its muscle has now, after fades and blows.
    pub strength: f32,
    /// Its physics weight now.
    pub weight: f32,
    /// 1 if it is cut off from the root, or else 0.
    pub severed: u32,
    /// Its joint's angle from the bind pose, in radians. This and what follows are 0 with no joint.
    pub bend: f32,
    /// Likewise.
    pub spread: f32,
    /// Likewise.
    pub twist: f32,
    /// How far its joint has slid or opened, in metres.
    pub gap: f32,
    /// What its joint gave it in the last collision step, in world axes and N·m.
    pub torque: [f32; 3],
}

/// A ragdoll event's kind: it came to rest.
pub const CRUMPLE_RAGDOLL_EVENT_RESTED: u32 = 1;
/// The last of its limbs that were blending into the animation has arrived.
pub const CRUMPLE_RAGDOLL_EVENT_REJOINED: u32 = 2;

/// Something that happened to a ragdoll.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleRagdollEvent {
    /// The world's tick after the step.
    pub tick: u64,
    /// A `CRUMPLE_RAGDOLL_EVENT_*`. Skip those that you do not know.
    pub kind: u32,
    /// Always 0.
    pub reserved: u32,
    /// It may since have been destroyed.
    pub ragdoll: CrumpleRagdoll,
    /// The ragdoll's.
    pub user_data: u64,
}

growable!(
    CrumpleRagdollDesc,
    CrumpleRagdollInfo,
    CrumpleRagdollAnimation,
    CrumpleRagdollRead,
    CrumpleRagdollBodyState,
    CrumpleRagdollEvent
);

impl Default for CrumpleRagdollDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            flags: 0,
            user_data: 0,
            name: null(),
            body_settings: null(),
            asset: CrumpleRagdollAsset::default(),
            root: CrumplePose::default(),
            pose: CrumpleBonesInput::default(),
            velocity: [0.0; 3],
            angular_velocity: [0.0; 3],
            mode: CRUMPLE_RAGDOLL_DYNAMIC,
            strength: 1.0,
            scale: 1.0,
            reserved: 0,
        }
    }
}

impl From<CrumpleRagdoll> for Handle<Ragdoll> {
    fn from(ragdoll: CrumpleRagdoll) -> Self {
        Self::from_bits(ragdoll.id)
    }
}

impl From<RagdollEvent> for CrumpleRagdollEvent {
    fn from(RagdollEvent { kind, tick, ragdoll, user_data }: RagdollEvent) -> Self {
        let kind = match kind {
            RagdollEventKind::Rested => CRUMPLE_RAGDOLL_EVENT_RESTED,
            RagdollEventKind::Rejoined => CRUMPLE_RAGDOLL_EVENT_REJOINED,
        };
        Self {
            tick,
            kind,
            reserved: 0,
            ragdoll: CrumpleRagdoll { id: ragdoll.to_bits() },
            user_data,
        }
    }
}

impl CrumpleRagdollBodyState {
    fn of(bone: u32, state: BodyState) -> Self {
        let BodyState { strength, weight, bend, spread, twist, gap, .. } = state;
        let mode = match state.mode {
            Mode::Dynamic => CRUMPLE_RAGDOLL_DYNAMIC,
            Mode::Kinematic => CRUMPLE_RAGDOLL_KINEMATIC,
            Mode::Powered { .. } => CRUMPLE_RAGDOLL_POWERED,
        };
        let (body, severed, torque) =
            (state.body.into(), state.severed.into(), state.torque.into());
        Self { body, bone, mode, strength, weight, severed, bend, spread, twist, gap, torque }
    }
}

pub(super) fn read_mode(mode: u32, strength: f32) -> Result<Mode> {
    match mode {
        CRUMPLE_RAGDOLL_DYNAMIC => Ok(Mode::Dynamic),
        CRUMPLE_RAGDOLL_KINEMATIC => Ok(Mode::Kinematic),
        CRUMPLE_RAGDOLL_POWERED => Ok(Mode::Powered { strength }),
        _ => Err(error!(
            InvalidArgument,
            "mode must be CRUMPLE_RAGDOLL_DYNAMIC, _KINEMATIC or _POWERED, got {mode}"
        )),
    }
}

/// The bones of a view, however many it has.
pub(super) fn bones_of(
    view: BoneView,
    asset: &RagdollAsset,
) -> impl ExactSizeIterator<Item = Transform> {
    view.bones(asset.data().skeleton.bind_pose(view.space))
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_desc_init(
    desc: *mut CrumpleRagdollDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Adds a ragdoll, with a rigid body for each of its asset's. It is stepped with the bodies.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_create(
    world: CrumpleWorld,
    desc: *const CrumpleRagdollDesc,
    ragdoll: *mut CrumpleRagdoll,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let (desc, out) = unsafe { (read_sized("desc", desc)?, Out::new("ragdoll", ragdoll)?) };
        super::memory::check_flags("ragdoll.reserved", desc.reserved, 0)?;
        let asset = RAGDOLL_ASSETS.get(desc.asset.id)?;
        let label = unsafe { read_label(desc.name, desc.user_data, desc.flags) };
        let view = unsafe { BoneView::input("ragdoll.pose", &desc.pose) }?;
        let pose: Vec<Transform> = bones_of(view, &asset).collect();
        let desc = RagdollDesc {
            label: label.map_err(|error| error.inside("ragdoll"))?,
            animation: Animation { root: desc.root.into(), pose: &pose, space: view.space },
            velocity: read_velocity(desc.velocity, desc.angular_velocity),
            mode: read_mode(desc.mode, desc.strength).map_err(|error| error.inside("ragdoll"))?,
            scale: desc.scale,
            settings: unsafe {
                read_sized_or_default("ragdoll.body_settings", desc.body_settings)
            }?
            .try_into()?,
        };
        out.set(CrumpleRagdoll { id: hosted.world.create_ragdoll(&asset, &desc)?.to_bits() });
        Ok(())
    })
}

/// Removes a ragdoll, its bodies, and any joints that hold them.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_ragdoll_destroy(
    world: CrumpleWorld,
    ragdoll: CrumpleRagdoll,
) -> CrumpleResult {
    exclusive(world, |hosted| hosted.world.destroy_ragdoll(ragdoll.into()))
}

/// Copies out facts about a ragdoll. `size` is `sizeof(*info)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_get_info(
    world: CrumpleWorld,
    ragdoll: CrumpleRagdoll,
    info: *mut CrumpleRagdollInfo,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let ragdoll = hosted.world.ragdoll(ragdoll.into())?;
        let (posture, bounds, animation) =
            (ragdoll.posture()?, ragdoll.bounds(), ragdoll.animation());
        let facts = CrumpleRagdollInfo {
            struct_size: size,
            bone_count: animation.pose.len() as u32,
            user_data: ragdoll.label().user_data,
            asset_hash: ragdoll.asset().content_hash(),
            root: animation.root.into(),
            standing_root: posture.root.into(),
            bounds_min: bounds.min.as_dvec3().into(),
            bounds_max: bounds.max.as_dvec3().into(),
            forward: posture.forward.into(),
            up: posture.up.into(),
            face_up: posture.face_up.into(),
            at_rest: posture.at_rest.into(),
            asleep: ragdoll.is_asleep().into(),
            scale: ragdoll.scale(),
        };
        unsafe { write_sized("info", info, size, facts) }
    })
}

/// Sets what many ragdolls' animations are at the end of the next step of bodies, or none if any is
/// invalid. Reads show them at once. `stride` is `sizeof(*animations)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_animate(
    world: CrumpleWorld,
    animations: *const CrumpleRagdollAnimation,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let mut animations = unsafe { Elements::new("animations", animations, count, stride) }?;
        animations.check_each("animations", |animation| {
            let ragdoll = hosted.world.ragdoll(animation.ragdoll.into())?;
            let view = unsafe { BoneView::input("pose", &animation.pose) }?;
            ragdoll.check_animation(animation.root.into(), bones_of(view, ragdoll.asset()))
        })?;
        animations.try_for_each(|animation| {
            let mut ragdoll = hosted.world.lock_ragdoll(animation.ragdoll.into())?;
            let (view, asset) =
                (unsafe { BoneView::input("pose", &animation.pose) }?, ragdoll.asset().clone());
            ragdoll.set_animation(animation.root.into(), bones_of(view, &asset), view.space)
        })
    })
}

/// Writes the poses that many ragdolls show, or none if any read is invalid. `stride` is
/// `sizeof(*reads)`. A `blend` of 1 gives the last step, 0 the one before, and others lie between.
/// What is animated has the pose last set, whatever the blend.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_read(
    world: CrumpleWorld,
    reads: *const CrumpleRagdollRead,
    count: u32,
    stride: u32,
    blend: f32,
) -> CrumpleResult {
    shared(world, |hosted| {
        check_range("blend", blend, 0.0..=1.0)?;
        let mut reads = unsafe { Elements::new("reads", reads, count, stride) }?;
        let open = |read: CrumpleRagdollRead| {
            let ragdoll = hosted.world.ragdoll(read.ragdoll.into())?;
            let bones = ragdoll.animation().pose.len();
            unsafe { BoneView::output("pose", &read.pose, bones) }.map(|view| (ragdoll, view))
        };
        reads.check_each("reads", |read| open(read).map(drop))?;
        reads.try_for_each(|read| {
            let (ragdoll, view) = open(read)?;
            ragdoll.with_pose(view.space, blend, |pose| view.write(pose))
        })
    })
}

/// Writes the states of up to `capacity` of a ragdoll's bodies, in the order of its asset's.
/// `stride` is `sizeof(*states)`. `count` gets the number that there are.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_read_bodies(
    world: CrumpleWorld,
    ragdoll: CrumpleRagdoll,
    states: *mut CrumpleRagdollBodyState,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let ragdoll = hosted.world.ragdoll(ragdoll.into())?;
        let (slots, count) =
            unsafe { (Slots::new("states", states, capacity, stride)?, Out::new("count", count)?) };
        let state =
            |bone: u32| Some(CrumpleRagdollBodyState::of(bone, ragdoll.body_state(bone).ok()?));
        slots.list(ragdoll.asset().data().bodies.iter().filter_map(|body| state(body.bone)), count);
        Ok(())
    })
}

/// Names what a ray or a contact has hit: the ragdoll that a body is part of, and the index of its
/// bone. For any other body, or one that is gone, they are null and `CRUMPLE_NO_INDEX`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_find_bone(
    world: CrumpleWorld,
    body: CrumpleBody,
    ragdoll: *mut CrumpleRagdoll,
    bone: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let (ragdoll, bone) = unsafe { (Out::new("ragdoll", ragdoll)?, Out::new("bone", bone)?) };
        let (handle, index) =
            hosted.world.ragdoll_bone(body.into()).unwrap_or((Handle::default(), CRUMPLE_NO_INDEX));
        ragdoll.set(CrumpleRagdoll { id: handle.to_bits() });
        bone.set(index);
        Ok(())
    })
}

/// Takes the oldest ragdoll events, as `crumple_world_read_events` does the world's.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_read_events(
    world: CrumpleWorld,
    events: *mut CrumpleRagdollEvent,
    capacity: u32,
    stride: u32,
    count: *mut u32,
    lost: *mut u32,
) -> CrumpleResult {
    exclusive(world, |hosted| unsafe {
        let slots = Slots::new("events", events, capacity, stride)?;
        slots.drain(hosted.world.ragdoll_events(), Out::new("count", count)?, Out::optional(lost));
        Ok(())
    })
}
