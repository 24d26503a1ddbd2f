//! Joints.

use std::ffi::c_char;
use std::ptr::null;

use glam::Quat;

use super::call::{call, exclusive, shared};
use super::memory::{
    Elements, Growable, Out, Slots, check_flags, growable, read_label, read_sized,
    read_sized_or_default, write_sized,
};
use super::{
    CRUMPLE_AXIS_COUNT, CrumpleBody, CrumpleJointSettings, CrumplePose, CrumpleResult, CrumpleWorld,
};
use crate::error::{Result, check_index, error};
use crate::math::checked_rotation;
use crate::rigid::{Body, Joint, JointDesc, JointEvent, JointEventKind, JointSettings};
use crate::{Handle, Pose, World};

/// Holds two bodies, or a body and the world, together. Destroying either body destroys it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleJoint {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// A space for a joint's frames: each is given in its own body's frame.
pub const CRUMPLE_SPACE_BODY: u32 = 0;
/// Both are given in world space, with the bodies where they now are.
pub const CRUMPLE_SPACE_WORLD: u32 = 1;

/// How a joint starts.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleJointDesc {
    /// Set by `crumple_joint_desc_init`.
    pub struct_size: u32,
    /// Bits of `CRUMPLE_OBJECT_*`, but a joint cannot be cosmetic. Default none.
    pub flags: u32,
    /// Carried by its events.
    pub user_data: u64,
    /// Shown in captures and logs: up to 1024 bytes of UTF-8, or null.
    pub name: *const c_char,
    /// Null for the defaults: a fixed joint.
    pub settings: *const CrumpleJointSettings,
    /// What it joins. They must differ, and a null one is the world.
    pub bodies: [CrumpleBody; 2],
    /// The joint's frame on the first body. Default the identity.
    pub first_frame: CrumplePose,
    /// Its frame on the second. Where the two coincide, every axis is at zero. Default the
    /// identity.
    pub second_frame: CrumplePose,
    /// The `CRUMPLE_SPACE_*` that the frames are given in. Default `CRUMPLE_SPACE_BODY`.
    pub space: u32,
    /// Must be 0.
    pub reserved: u32,
}

/// Facts about a joint.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleJointInfo {
    /// Set by `crumple_joint_get_info`.
    pub struct_size: u32,
    /// 1 if it has broken and holds no longer, or else 0.
    pub broken: u32,
    /// As it was created with.
    pub user_data: u64,
    /// What it joins. A null one is the world.
    pub bodies: [CrumpleBody; 2],
    /// Its frame on the first body, in that body's frame.
    pub first_frame: CrumplePose,
    /// Its frame on the second, in that body's frame.
    pub second_frame: CrumplePose,
    /// Where each `CRUMPLE_AXIS_*` stands, in metres or in radians within ±pi.
    pub coordinates: [f32; 7],
    /// The mean force on the second body as it was last solved, in world space, in N.
    pub force: [f32; 3],
    /// The torque on it about the joint, in N·m.
    pub torque: [f32; 3],
    /// Always 0.
    pub reserved: u32,
}

/// Where one axis's drive pulls to.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleJointTarget {
    /// The joint to drive.
    pub joint: CrumpleJoint,
    /// A `CRUMPLE_AXIS_*`.
    pub axis: u32,
    /// Its new `drive_target`.
    pub target: f32,
    /// Its new `drive_velocity`.
    pub velocity: f32,
    /// Must be 0.
    pub reserved: u32,
}

/// Where one joint's three angular drives pull to.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleJointTargetRotation {
    /// The joint to drive.
    pub joint: CrumpleJoint,
    /// Of the second frame in the first, as a unit quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// The new `drive_velocity` of the twist and of each swing.
    pub velocity: [f32; 3],
    /// Must be 0.
    pub reserved: u32,
}

/// A joint event's kind: it bore more than it can, and holds no longer. Its handle stays valid.
pub const CRUMPLE_JOINT_EVENT_BROKE: u32 = 1;

/// Something that happened to a joint.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleJointEvent {
    /// The world's tick after the step.
    pub tick: u64,
    /// A `CRUMPLE_JOINT_EVENT_*`. Skip those that you do not know.
    pub kind: u32,
    /// Always 0.
    pub reserved: u32,
    /// It may since have been destroyed.
    pub joint: CrumpleJoint,
    /// The joint's.
    pub user_data: u64,
}

growable!(
    CrumpleJointDesc,
    CrumpleJointInfo,
    CrumpleJointTarget,
    CrumpleJointTargetRotation,
    CrumpleJointEvent
);

impl Default for CrumpleJointDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            flags: 0,
            user_data: 0,
            name: null(),
            settings: null(),
            bodies: [CrumpleBody::default(); 2],
            first_frame: CrumplePose::default(),
            second_frame: CrumplePose::default(),
            space: CRUMPLE_SPACE_BODY,
            reserved: 0,
        }
    }
}

impl From<CrumpleJoint> for Handle<Joint> {
    fn from(joint: CrumpleJoint) -> Self {
        Self::from_bits(joint.id)
    }
}

impl From<JointEvent> for CrumpleJointEvent {
    fn from(JointEvent { kind, tick, joint, user_data }: JointEvent) -> Self {
        let kind = match kind {
            JointEventKind::Broke => CRUMPLE_JOINT_EVENT_BROKE,
        };
        Self { tick, kind, reserved: 0, joint: CrumpleJoint { id: joint.to_bits() }, user_data }
    }
}

impl CrumpleJointDesc {
    fn bodies(&self) -> [Option<Handle<Body>>; 2] {
        self.bodies.map(|body| (body.id != 0).then(|| body.into()))
    }

    /// Each in its own body's frame.
    fn frames(&self, world: &World) -> Result<[Pose; 2]> {
        let local = |name: &str, frame: CrumplePose, body: Option<Handle<Body>>| {
            let frame = Pose::from(frame).checked(name)?;
            match (self.space, body) {
                (CRUMPLE_SPACE_WORLD, Some(body)) => Ok(frame.seen_from(&world.body(body)?.pose())),
                (CRUMPLE_SPACE_BODY | CRUMPLE_SPACE_WORLD, _) => Ok(frame),
                (other, _) => Err(error!(
                    InvalidArgument,
                    "joint.space must be a CRUMPLE_SPACE_*, got {other}"
                )),
            }
        };
        let [first, second] = self.bodies();
        Ok([
            local("joint.first_frame", self.first_frame, first)?,
            local("joint.second_frame", self.second_frame, second)?,
        ])
    }
}

/// An element of a batch that changes where drives pull to.
trait Aim: Growable {
    fn joint(&self) -> Handle<Joint>;
    fn aim(&self, settings: &mut JointSettings) -> Result<()>;

    fn aimed(&self, world: &World) -> Result<JointSettings> {
        let mut settings = *world.joint(self.joint())?.settings();
        self.aim(&mut settings).map(|()| settings)
    }
}

impl Aim for CrumpleJointTarget {
    fn joint(&self) -> Handle<Joint> {
        self.joint.into()
    }

    fn aim(&self, settings: &mut JointSettings) -> Result<()> {
        check_flags("reserved", self.reserved, 0)?;
        check_index("axis", self.axis, CRUMPLE_AXIS_COUNT as usize)?;
        let axis = match self.axis as usize {
            index @ 0..3 => &mut settings.linear[index],
            index @ 3..6 => &mut settings.angular[index - 3],
            _ => &mut settings.distance,
        };
        (axis.drive.target, axis.drive.velocity) = (self.target, self.velocity);
        axis.drive.check_aim()
    }
}

impl Aim for CrumpleJointTargetRotation {
    fn joint(&self) -> Handle<Joint> {
        self.joint.into()
    }

    fn aim(&self, settings: &mut JointSettings) -> Result<()> {
        check_flags("reserved", self.reserved, 0)?;
        settings
            .set_target_rotation(checked_rotation("rotation", Quat::from_array(self.rotation))?);
        settings.angular.iter_mut().zip(self.velocity).try_for_each(|(axis, velocity)| {
            axis.drive.velocity = velocity;
            axis.drive.check_aim()
        })
    }
}

unsafe fn set_targets<T: Aim>(
    world: CrumpleWorld,
    targets: *const T,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let mut targets = unsafe { Elements::new("targets", targets, count, stride) }?;
        targets.check_each("targets", |target| target.aimed(&hosted.world).map(drop))?;
        targets.try_for_each(|target| {
            let settings = target.aimed(&hosted.world)?;
            hosted.world.set_joint_settings(target.joint(), &settings)
        })
    })
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_joint_desc_init(
    desc: *mut CrumpleJointDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Adds a joint, and wakes its bodies.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_joint_create(
    world: CrumpleWorld,
    desc: *const CrumpleJointDesc,
    joint: *mut CrumpleJoint,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let (desc, out) = unsafe { (read_sized("desc", desc)?, Out::new("joint", joint)?) };
        check_flags("joint.reserved", desc.reserved, 0)?;
        let label = unsafe { read_label(desc.name, desc.user_data, desc.flags) };
        let desc = JointDesc {
            label: label.map_err(|error| error.inside("joint"))?,
            bodies: desc.bodies(),
            frames: desc.frames(&hosted.world)?,
            settings: unsafe { read_sized_or_default("joint.settings", desc.settings) }?
                .try_into()?,
        };
        out.set(CrumpleJoint { id: hosted.world.create_joint(&desc)?.to_bits() });
        Ok(())
    })
}

/// Removes a joint, and wakes its bodies.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_joint_destroy(world: CrumpleWorld, joint: CrumpleJoint) -> CrumpleResult {
    exclusive(world, |hosted| hosted.world.destroy_joint(joint.into()))
}

/// Copies out facts about a joint. `size` is `sizeof(*info)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_joint_get_info(
    world: CrumpleWorld,
    joint: CrumpleJoint,
    info: *mut CrumpleJointInfo,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let coordinates = hosted.world.joint_coordinates(joint.into())?;
        let joint = hosted.world.joint(joint.into())?;
        let [first_frame, second_frame] = joint.frames().map(CrumplePose::from);
        let facts = CrumpleJointInfo {
            struct_size: size,
            broken: joint.is_broken().into(),
            user_data: joint.label().user_data,
            bodies: joint.bodies().map(|body| body.unwrap_or_default().into()),
            first_frame,
            second_frame,
            coordinates,
            force: joint.load().linear.into(),
            torque: joint.load().angular.into(),
            reserved: 0,
        };
        unsafe { write_sized("info", info, size, facts) }
    })
}

/// Copies out a joint's settings. `size` is `sizeof(*settings)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_joint_get_settings(
    world: CrumpleWorld,
    joint: CrumpleJoint,
    settings: *mut CrumpleJointSettings,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let current = *hosted.world.joint(joint.into())?.settings();
        unsafe { write_sized("settings", settings, size, current.into()) }
    })
}

/// Changes a joint's settings. A change wakes its bodies.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_joint_set_settings(
    world: CrumpleWorld,
    joint: CrumpleJoint,
    settings: *const CrumpleJointSettings,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let settings = unsafe { read_sized("settings", settings) }?.try_into()?;
        hosted.world.set_joint_settings(joint.into(), &settings)
    })
}

/// Aims many drives, or none if any target is invalid. `stride` is `sizeof(*targets)`. Only a drive
/// that the settings turn on acts. A target that has not changed wakes nothing.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_joint_set_targets(
    world: CrumpleWorld,
    targets: *const CrumpleJointTarget,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    unsafe { set_targets(world, targets, count, stride) }
}

/// Aims the angular drives of many joints at rotations, as `crumple_joint_set_targets` does one
/// axis.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_joint_set_target_rotations(
    world: CrumpleWorld,
    targets: *const CrumpleJointTargetRotation,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    unsafe { set_targets(world, targets, count, stride) }
}

/// Takes the oldest joint events, as `crumple_world_read_events` does the world's.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_joint_read_events(
    world: CrumpleWorld,
    events: *mut CrumpleJointEvent,
    capacity: u32,
    stride: u32,
    count: *mut u32,
    lost: *mut u32,
) -> CrumpleResult {
    exclusive(world, |hosted| unsafe {
        let slots = Slots::new("events", events, capacity, stride)?;
        slots.drain(hosted.world.joint_events(), Out::new("count", count)?, Out::optional(lost));
        Ok(())
    })
}
