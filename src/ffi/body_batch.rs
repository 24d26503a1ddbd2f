//! Writing, pushing and reading many bodies.

use super::body::read_velocity;
use super::call::{exclusive, shared};
use super::memory::{Elements, Out, Slots, check_flags, growable, read_handles};
use super::{CrumpleBody, CrumplePose, CrumpleResult, CrumpleWorld};
use crate::error::{Result, check_range, ensure};
use crate::rigid::{Body, BodyMut, Velocity, check_load};
use crate::{Handle, Pose, World};

/// A body write's flag: the body jumps to `pose` at once, and sweeps nothing along.
pub const CRUMPLE_SET_POSE: u32 = 1;
/// The body, which must be kinematic, reaches `pose` at the end of the next step. It moves at an
/// even pace, pushing and carrying what it meets, and then stops. No other flag goes with this one.
pub const CRUMPLE_SET_TARGET: u32 = 2;
/// The body takes `velocity`, unless it is static.
pub const CRUMPLE_SET_VELOCITY: u32 = 4;
/// The body takes `angular_velocity`, unless it is static.
pub const CRUMPLE_SET_ANGULAR_VELOCITY: u32 = 8;

/// A change to one body's motion. Fields that its flags do not name are ignored.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleBodyWrite {
    /// The body to write.
    pub body: CrumpleBody,
    /// Bits of `CRUMPLE_SET_*`.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
    /// Of its shape's frame, in world space.
    pub pose: CrumplePose,
    /// Of the centre of mass, in world space, in m/s within ±1e4.
    pub velocity: [f32; 3],
    /// In world space, in rad/s within ±1000.
    pub angular_velocity: [f32; 3],
}

/// A load's flag: `linear` acts at `point`, and not at the centre of mass.
pub const CRUMPLE_LOAD_AT_POINT: u32 = 1;

/// A force and a torque on one body, or an impulse and an angular one. All is in world space.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleBodyLoad {
    /// The body to push.
    pub body: CrumpleBody,
    /// Bits of `CRUMPLE_LOAD_*`.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
    /// In N, or N·s, within ±1e18.
    pub linear: [f32; 3],
    /// In N·m, or N·m·s, within ±1e18.
    pub angular: [f32; 3],
    /// In metres. It is ignored without `CRUMPLE_LOAD_AT_POINT`.
    pub point: [f64; 3],
}

/// One body's motion, in world space.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleBodyState {
    /// Whose it is.
    pub body: CrumpleBody,
    /// The body's.
    pub user_data: u64,
    /// Of its shape's frame, at the blend that was asked for.
    pub pose: CrumplePose,
    /// Of the centre of mass, in m/s, whatever the blend.
    pub velocity: [f32; 3],
    /// In rad/s, whatever the blend.
    pub angular_velocity: [f32; 3],
    /// 1 if it is asleep, or else 0.
    pub asleep: u32,
    /// 1 if the last step changed its pose, or else 0.
    pub moved: u32,
}

growable!(CrumpleBodyWrite, CrumpleBodyLoad, CrumpleBodyState);

impl CrumpleBodyWrite {
    fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// The velocities that it names, over those of a body.
    fn velocity(&self, body: &Body) -> Option<Velocity> {
        let (old, new) = (body.velocity(), read_velocity(self.velocity, self.angular_velocity));
        self.has(CRUMPLE_SET_VELOCITY | CRUMPLE_SET_ANGULAR_VELOCITY).then(|| Velocity {
            linear: if self.has(CRUMPLE_SET_VELOCITY) { new.linear } else { old.linear },
            angular: if self.has(CRUMPLE_SET_ANGULAR_VELOCITY) { new.angular } else { old.angular },
        })
    }

    fn check(&self, body: &Body) -> Result<()> {
        let velocities = CRUMPLE_SET_VELOCITY | CRUMPLE_SET_ANGULAR_VELOCITY;
        check_flags("flags", self.flags, CRUMPLE_SET_POSE | CRUMPLE_SET_TARGET | velocities)?;
        check_flags("reserved", self.reserved, 0)?;
        if self.has(CRUMPLE_SET_TARGET) {
            let alone = self.flags == CRUMPLE_SET_TARGET;
            ensure!(alone, InvalidArgument, "flags must have CRUMPLE_SET_TARGET alone");
            body.check_can_take_target()?;
        }
        if self.has(CRUMPLE_SET_POSE | CRUMPLE_SET_TARGET) {
            Pose::from(self.pose).checked("pose")?;
        }
        self.velocity(body).map_or(Ok(()), |velocity| velocity.validate())
    }

    fn apply(&self, mut body: BodyMut<'_>) -> Result<()> {
        if self.has(CRUMPLE_SET_POSE) {
            body.teleport(self.pose.into())?;
        } else if self.has(CRUMPLE_SET_TARGET) {
            body.move_to(self.pose.into())?;
        }
        self.velocity(&body).map_or(Ok(()), |velocity| body.set_velocity(velocity))
    }
}

impl CrumpleBodyLoad {
    fn about_centre(&self, body: &Body) -> Result<Velocity> {
        check_flags("flags", self.flags, CRUMPLE_LOAD_AT_POINT)?;
        check_flags("reserved", self.reserved, 0)?;
        let mut load = read_velocity(self.linear, self.angular);
        if self.flags == CRUMPLE_LOAD_AT_POINT {
            load.angular += body.load_at(load.linear, self.point.into())?.angular;
        }
        check_load(&load, ["linear", "angular"]).map(|()| load)
    }
}

impl CrumpleBodyState {
    /// `blend` must have been checked.
    fn of(handle: Handle<Body>, body: &Body, blend: f32) -> Self {
        Self {
            body: handle.into(),
            user_data: body.label().user_data,
            pose: body.pose_at(blend).unwrap_or(body.pose()).into(),
            velocity: body.velocity().linear.into(),
            angular_velocity: body.velocity().angular.into(),
            asleep: body.is_asleep().into(),
            moved: body.moved().into(),
        }
    }
}

fn add_loads(
    world: &mut World,
    name: &str,
    mut loads: Elements<CrumpleBodyLoad>,
    add: impl Fn(&mut BodyMut<'_>, Velocity) -> Result<()>,
) -> Result<()> {
    loads.check_each(name, |load| load.about_centre(world.body(load.body.into())?).map(drop))?;
    loads.try_for_each(|load| {
        let mut body = world.body_mut(load.body.into())?;
        let load = load.about_centre(&body)?;
        add(&mut body, load)
    })
}

/// Writes many bodies in order, or none if any write is invalid. `stride` is `sizeof(*writes)`.
/// Queries see a new pose at once.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_body_write(
    world: CrumpleWorld,
    writes: *const CrumpleBodyWrite,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let mut writes = unsafe { Elements::new("writes", writes, count, stride) }?;
        writes.check_each("writes", |write| write.check(hosted.world.body(write.body.into())?))?;
        writes.try_for_each(|write| write.apply(hosted.world.body_mut(write.body.into())?))
    })
}

/// Adds many forces, or none if any is invalid. They act throughout the next step of bodies, and
/// only on dynamic ones. `stride` is `sizeof(*forces)`.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_body_add_forces(
    world: CrumpleWorld,
    forces: *const CrumpleBodyLoad,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let forces = unsafe { Elements::new("forces", forces, count, stride) }?;
        add_loads(&mut hosted.world, "forces", forces, |body, force| body.add_force(force))
    })
}

/// Gives many impulses at once, or none if any is invalid. A mirrored body hands its own on to the
/// host, and static and kinematic ones feel nothing. `stride` is `sizeof(*impulses)`.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_body_add_impulses(
    world: CrumpleWorld,
    impulses: *const CrumpleBodyLoad,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let impulses = unsafe { Elements::new("impulses", impulses, count, stride) }?;
        add_loads(&mut hosted.world, "impulses", impulses, |body, kick| body.add_impulse(kick))
    })
}

/// Writes the state of each of `count` bodies, or of none if any handle is invalid. `stride` is
/// `sizeof(*states)`. A `blend` of 1 gives the last step, 0 the one before, and others lie between.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_body_read(
    world: CrumpleWorld,
    bodies: *const CrumpleBody,
    states: *mut CrumpleBodyState,
    count: u32,
    stride: u32,
    blend: f32,
) -> CrumpleResult {
    shared(world, |hosted| {
        check_range("blend", blend, 0.0..=1.0)?;
        let slots = unsafe { Slots::new("states", states, count, stride) }?;
        let find = |body: CrumpleBody| hosted.world.body(body.into());
        let bodies =
            unsafe { read_handles("bodies", bodies, count, &|body| find(body).map(drop)) }?;
        let state = |body| Some(CrumpleBodyState::of(Handle::from(body), find(body).ok()?, blend));
        slots.fill(bodies.filter_map(state));
        Ok(())
    })
}

/// Writes the states of up to `capacity` bodies that the last step of bodies moved, as
/// `crumple_body_read` does. `count` gets the number that there are, which may exceed `capacity`. A
/// jump by `CRUMPLE_SET_POSE` is no move.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_body_read_moved(
    world: CrumpleWorld,
    states: *mut CrumpleBodyState,
    capacity: u32,
    stride: u32,
    blend: f32,
    count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        check_range("blend", blend, 0.0..=1.0)?;
        let (slots, count) =
            unsafe { (Slots::new("states", states, capacity, stride)?, Out::new("count", count)?) };
        let moved = hosted.world.bodies().filter(|(_, body)| body.moved());
        slots.list(moved.map(|(handle, body)| CrumpleBodyState::of(handle, body, blend)), count);
        Ok(())
    })
}
