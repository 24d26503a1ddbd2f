//! A joint's axes, and the presets for them.

use super::CrumpleResult;
use super::call::call;
use super::memory::{growable, read_switch, write_sized};
use crate::error::{Error, Result, error};
use crate::rigid::{Axis, Drive, Freedom, JointSettings};

/// A joint's axis: along the first frame's x, in metres and newtons. A slider moves on this one.
pub const CRUMPLE_AXIS_LINEAR_X: u32 = 0;
/// Along its y.
pub const CRUMPLE_AXIS_LINEAR_Y: u32 = 1;
/// Along its z.
pub const CRUMPLE_AXIS_LINEAR_Z: u32 = 2;
/// The twist about x, in radians and newton-metres. A hinge turns on this one.
pub const CRUMPLE_AXIS_ANGULAR_X: u32 = 3;
/// The swing about y.
pub const CRUMPLE_AXIS_ANGULAR_Y: u32 = 4;
/// The swing about z.
pub const CRUMPLE_AXIS_ANGULAR_Z: u32 = 5;
/// Between the frames' origins, in metres and newtons. It cannot be held at 0.
pub const CRUMPLE_AXIS_DISTANCE: u32 = 6;
/// The number of axes.
pub const CRUMPLE_AXIS_COUNT: u32 = 7;

/// An axis's freedom: it may go anywhere.
pub const CRUMPLE_FREEDOM_FREE: u32 = 0;
/// It stays between `min` and `max`, which may be equal.
pub const CRUMPLE_FREEDOM_LIMITED: u32 = 1;
/// It stays at zero.
pub const CRUMPLE_FREEDOM_LOCKED: u32 = 2;

/// How a joint's second frame may lie in its first. All can change between steps. Each array is
/// indexed by `CRUMPLE_AXIS_*`; messages call those `linear[0]` to `angular[2]`, and `distance`.
///
/// The rotation is a twist about x, and then a swing that tilts x, stated as a rotation vector. If
/// both swings are limited, they make a cone of four quarter ellipses, with the compliance and
/// damping of the first. Stiffness does not change with the step.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleJointSettings {
    /// Set by `crumple_joint_settings_init`, and by each preset.
    pub struct_size: u32,
    /// 1 lets its two bodies collide; 0 does not. Default 0.
    pub collide: u32,
    /// The force at which it breaks, in N, from 0. Default `INFINITY`.
    pub break_force: f32,
    /// The torque at which it breaks, in N·m, from 0. Default `INFINITY`.
    pub break_torque: f32,
    /// A `CRUMPLE_FREEDOM_*`. By default all are locked but the distance, which is free.
    pub freedom: [u32; 7],
    /// The lower limit: within ±1e6 metres or ±pi radians, and from 0 for the distance. It is
    /// ignored, and reads back as 0, unless the axis is limited.
    pub min: [f32; 7],
    /// The upper limit, likewise.
    pub max: [f32; 7],
    /// How far the lock or the limits give for each unit of force, from 0 to 1e9. By default 0:
    /// rigid.
    pub compliance: [f32; 7],
    /// Their force for each unit of speed, if they have a compliance, from 0 (the default) to 1e15.
    pub damping: [f32; 7],
    /// The force that it takes to move the axis at all, from 0 (the default).
    pub friction: [f32; 7],
    /// The most force that the axis's drive gives. Zero, the default, turns it off, and infinity
    /// leaves it uncapped.
    pub drive_max_force: [f32; 7],
    /// One over the stiffness of the drive's spring, in m/N or rad/(N·m). Zero is rigid, and
    /// infinity, the default, is no spring.
    pub drive_compliance: [f32; 7],
    /// The drive's force for each unit of speed away from `drive_velocity`, from 0 (the default).
    /// Infinity makes a motor that keeps to that velocity.
    pub drive_damping: [f32; 7],
    /// Where the spring pulls to, within ±1e6. By default 0.
    pub drive_target: [f32; 7],
    /// What the damper pulls to, within ±1e4. By default 0.
    pub drive_velocity: [f32; 7],
}

growable!(CrumpleJointSettings);

impl Default for CrumpleJointSettings {
    fn default() -> Self {
        JointSettings::default().into()
    }
}

impl From<JointSettings> for CrumpleJointSettings {
    fn from(settings: JointSettings) -> Self {
        let ([x, y, z], [twist, swing_y, swing_z]) = (settings.linear, settings.angular);
        let axes = [x, y, z, twist, swing_y, swing_z, settings.distance];
        let freedoms = axes.map(|axis| match axis.freedom {
            Freedom::Free => (CRUMPLE_FREEDOM_FREE, 0.0, 0.0),
            Freedom::Limited { min, max } => (CRUMPLE_FREEDOM_LIMITED, min, max),
            Freedom::Locked => (CRUMPLE_FREEDOM_LOCKED, 0.0, 0.0),
        });
        Self {
            struct_size: size_of::<Self>() as u32,
            collide: settings.collide.into(),
            break_force: settings.break_force,
            break_torque: settings.break_torque,
            freedom: freedoms.map(|(freedom, _, _)| freedom),
            min: freedoms.map(|(_, min, _)| min),
            max: freedoms.map(|(_, _, max)| max),
            compliance: axes.map(|axis| axis.compliance),
            damping: axes.map(|axis| axis.damping),
            friction: axes.map(|axis| axis.friction),
            drive_max_force: axes.map(|axis| axis.drive.max_force),
            drive_compliance: axes.map(|axis| axis.drive.compliance),
            drive_damping: axes.map(|axis| axis.drive.damping),
            drive_target: axes.map(|axis| axis.drive.target),
            drive_velocity: axes.map(|axis| axis.drive.velocity),
        }
    }
}

impl CrumpleJointSettings {
    fn axis(&self, i: usize) -> Result<Axis> {
        let freedom = match self.freedom[i] {
            CRUMPLE_FREEDOM_FREE => Freedom::Free,
            CRUMPLE_FREEDOM_LIMITED => Freedom::Limited { min: self.min[i], max: self.max[i] },
            CRUMPLE_FREEDOM_LOCKED => Freedom::Locked,
            other => {
                return Err(error!(
                    InvalidArgument,
                    "joint.freedom[{i}] must be a CRUMPLE_FREEDOM_*, got {other}"
                ));
            }
        };
        Ok(Axis {
            freedom,
            compliance: self.compliance[i],
            damping: self.damping[i],
            friction: self.friction[i],
            drive: Drive {
                max_force: self.drive_max_force[i],
                compliance: self.drive_compliance[i],
                damping: self.drive_damping[i],
                target: self.drive_target[i],
                velocity: self.drive_velocity[i],
            },
        })
    }
}

impl TryFrom<CrumpleJointSettings> for JointSettings {
    type Error = Error;

    fn try_from(settings: CrumpleJointSettings) -> Result<Self> {
        Ok(Self {
            linear: [settings.axis(0)?, settings.axis(1)?, settings.axis(2)?],
            angular: [settings.axis(3)?, settings.axis(4)?, settings.axis(5)?],
            distance: settings.axis(6)?,
            break_force: settings.break_force,
            break_torque: settings.break_torque,
            collide: read_switch("joint.collide", settings.collide)?,
        })
    }
}

/// A preset's axis: free between the two infinities, and otherwise limited.
fn between(min: f32, max: f32) -> Axis {
    let endless = min == f32::NEG_INFINITY && max == f32::INFINITY;
    if endless { Axis::free() } else { Axis::limited(min, max) }
}

unsafe fn init(to: *mut CrumpleJointSettings, size: u32, preset: JointSettings) -> CrumpleResult {
    call(|| {
        preset.validate()?;
        unsafe { write_sized("settings", to, size, preset.into()) }
    })
}

/// Fills in the defaults, which are those of a fixed joint. `size` is `sizeof(*settings)`, here and
/// in each preset.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_joint_settings_init(
    settings: *mut CrumpleJointSettings,
    size: u32,
) -> CrumpleResult {
    unsafe { init(settings, size, JointSettings::default()) }
}

/// Fills in a fixed joint: no motion at all.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_joint_settings_init_fixed(
    settings: *mut CrumpleJointSettings,
    size: u32,
) -> CrumpleResult {
    unsafe { init(settings, size, JointSettings::fixed()) }
}

/// Fills in a ball joint: any rotation about one point.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_joint_settings_init_ball(
    settings: *mut CrumpleJointSettings,
    size: u32,
) -> CrumpleResult {
    unsafe { init(settings, size, JointSettings::ball()) }
}

/// Fills in a hinge: rotation about x, from `min` to `max` radians. `-INFINITY` and `INFINITY`
/// together leave it free.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_joint_settings_init_hinge(
    settings: *mut CrumpleJointSettings,
    size: u32,
    min: f32,
    max: f32,
) -> CrumpleResult {
    unsafe { init(settings, size, JointSettings::hinge(between(min, max))) }
}

/// Fills in a slider: motion along x, from `min` to `max` metres. `-INFINITY` and `INFINITY`
/// together leave it free.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_joint_settings_init_slider(
    settings: *mut CrumpleJointSettings,
    size: u32,
    min: f32,
    max: f32,
) -> CrumpleResult {
    unsafe { init(settings, size, JointSettings::slider(between(min, max))) }
}

/// Fills in a joint that keeps two points from `min` to `max` metres apart: a rod if they are
/// equal, and a rope if `min` is 0. `-INFINITY` and `INFINITY` together leave it free, for a drive
/// to make a spring of. Its bodies collide.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_joint_settings_init_distance(
    settings: *mut CrumpleJointSettings,
    size: u32,
    min: f32,
    max: f32,
) -> CrumpleResult {
    unsafe { init(settings, size, JointSettings::distance(between(min, max))) }
}

/// Fills in a ball joint whose x stays in an elliptical cone, of half angles `swing_y` about y and
/// `swing_z` about z, and that twists as a hinge turns. For a lopsided cone, change `min` or `max`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_joint_settings_init_cone(
    settings: *mut CrumpleJointSettings,
    size: u32,
    swing_y: f32,
    swing_z: f32,
    min_twist: f32,
    max_twist: f32,
) -> CrumpleResult {
    let [swing_y, swing_z] = [swing_y, swing_z].map(|swing| between(-swing, swing));
    let angular = [between(min_twist, max_twist), swing_y, swing_z];
    unsafe { init(settings, size, JointSettings { angular, ..JointSettings::ball() }) }
}
