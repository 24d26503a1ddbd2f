//! Timings, debug geometry and captures.

use std::ffi::{c_char, c_void};
use std::ptr::null;

use super::call::{call, exclusive, shared};
use super::memory::{
    Out, Slots, check_span, growable, read_or_default, read_sized_or_default, read_text,
    write_sized,
};
use super::view::{Content, View};
use super::{CrumpleOutput, CrumpleResult, CrumpleWorld};
use crate::Phase;
use crate::capture::CaptureSettings;
use crate::debug::{Layers, Primitive};
use crate::error::error;

/// A phase of the step: taking in what the host wrote, and sharing out the work.
pub const CRUMPLE_PHASE_INPUTS: u32 = 0;
/// Solving cloth.
pub const CRUMPLE_PHASE_CLOTH: u32 = 1;
/// Resets and events.
pub const CRUMPLE_PHASE_PUBLISH: u32 = 2;
/// Finding the contacts of bodies.
pub const CRUMPLE_PHASE_COLLIDE: u32 = 3;
/// Solving bodies, joints and vehicles.
pub const CRUMPLE_PHASE_BODIES: u32 = 4;
/// Carrying and pushing characters.
pub const CRUMPLE_PHASE_CHARACTERS: u32 = 5;
/// Solving bone chains.
pub const CRUMPLE_PHASE_CHAINS: u32 = 6;
/// Damage, stress, and making and removing pieces.
pub const CRUMPLE_PHASE_DESTRUCTION: u32 = 7;
/// Solving soft bodies, and their contacts.
pub const CRUMPLE_PHASE_SOFT_BODIES: u32 = 8;

/// How long one phase of the last step took.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleTiming {
    /// A `CRUMPLE_PHASE_*`. Later releases add more; `crumple_phase_name` knows them all.
    pub phase: u32,
    /// By the wall clock. Zero if the phase did not run.
    pub milliseconds: f32,
}

/// A system: collider sets.
pub const CRUMPLE_SYSTEM_COLLIDERS: u32 = 1;
/// Cloth.
pub const CRUMPLE_SYSTEM_CLOTH: u32 = 2;
/// Rigid bodies and their contacts.
pub const CRUMPLE_SYSTEM_BODIES: u32 = 4;
/// Joints.
pub const CRUMPLE_SYSTEM_JOINTS: u32 = 8;
/// Characters.
pub const CRUMPLE_SYSTEM_CHARACTERS: u32 = 16;
/// Ragdolls, with their bodies and joints.
pub const CRUMPLE_SYSTEM_RAGDOLLS: u32 = 32;
/// Bone chains.
pub const CRUMPLE_SYSTEM_CHAINS: u32 = 64;
/// Vehicles' wheels and wings. A chassis is among the bodies.
pub const CRUMPLE_SYSTEM_VEHICLES: u32 = 128;
/// Destructibles: their chunks and bonds.
pub const CRUMPLE_SYSTEM_DESTRUCTION: u32 = 256;
/// Soft bodies, and their probes.
pub const CRUMPLE_SYSTEM_SOFT_BODIES: u32 = 512;
/// Every system, of this release and of later ones.
pub const CRUMPLE_SYSTEM_ALL: u32 = 0xFFFF_FFFF;

/// A detail to draw: what objects look like, as triangles.
pub const CRUMPLE_DETAIL_SURFACES: u32 = 1;
/// What holds them together, as lines.
pub const CRUMPLE_DETAIL_CONSTRAINTS: u32 = 2;
/// What they are fixed to, as points.
pub const CRUMPLE_DETAIL_ANCHORS: u32 = 4;
/// The boxes around them, as lines.
pub const CRUMPLE_DETAIL_BOUNDS: u32 = 8;
/// The surfaces of soft bodies again, which a capture keeps with their stress.
pub const CRUMPLE_DETAIL_STRESS: u32 = 16;
/// Every detail, of this release and of later ones.
pub const CRUMPLE_DETAIL_ALL: u32 = 0xFFFF_FFFF;

/// A primitive: one vertex each.
pub const CRUMPLE_PRIMITIVE_POINTS: u32 = 1;
/// Two vertices each.
pub const CRUMPLE_PRIMITIVE_LINES: u32 = 2;
/// Three vertices each, anticlockwise from the front, under a mirroring transform too.
pub const CRUMPLE_PRIMITIVE_TRIANGLES: u32 = 3;

/// What a capture records.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleCaptureDesc {
    /// Set by `crumple_capture_desc_init`.
    pub struct_size: u32,
    /// Bits of `CRUMPLE_SYSTEM_*`. Default all.
    pub systems: u32,
    /// Bits of `CRUMPLE_DETAIL_*`. Default surfaces and anchors.
    pub details: u32,
    /// Steps from one frame to the next, from 1. Default 1.
    pub interval: u32,
    /// While this many bytes are unread, frames are skipped. Default 256 MiB.
    pub max_unread_bytes: u64,
    /// Shown on the page: up to 1024 bytes of UTF-8, or null.
    pub title: *const c_char,
    /// Must be null.
    pub reserved: *const c_void,
}

growable!(CrumpleTiming, CrumpleCaptureDesc);

impl Default for CrumpleCaptureDesc {
    fn default() -> Self {
        let CaptureSettings { layers, interval, max_unread_bytes, .. } = CaptureSettings::default();
        Self {
            struct_size: size_of::<Self>() as u32,
            systems: layers.systems,
            details: layers.details,
            interval,
            max_unread_bytes,
            title: null(),
            reserved: null(),
        }
    }
}

/// A phase's name, such as "cloth". The text is static.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_phase_name(phase: u32) -> *const c_char {
    let known = Phase::ALL.iter().find(|&&known| known as u32 == phase);
    known.map_or(c"unknown phase", |phase| phase.name()).as_ptr()
}

/// Writes up to `capacity` timings of the last step, in the order that the phases run. `stride` is
/// `sizeof(*timings)`, and `count` gets the number of phases.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_world_read_timings(
    world: CrumpleWorld,
    timings: *mut CrumpleTiming,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let slots = unsafe { Slots::new("timings", timings, capacity, stride) }?;
        unsafe { Out::new("count", count) }?.set(Phase::ALL.len() as u32);
        slots.fill(Phase::ALL.iter().map(|&phase| CrumpleTiming {
            phase: phase as u32,
            milliseconds: hosted.world.timings().of(phase).as_secs_f32() * 1e3,
        }));
        Ok(())
    })
}

/// Writes the debug geometry that is of one `CRUMPLE_PRIMITIVE_*`, as a plain list of positions in
/// world space. `systems` and `details` are masks. Only whole primitives are written, and `count`
/// gets the number of vertices that there are, which may be more than fit. Null `vertices` only
/// ask for that.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_world_draw(
    world: CrumpleWorld,
    systems: u32,
    details: u32,
    primitive: u32,
    vertices: *const CrumpleOutput,
    count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let primitive = match primitive {
            CRUMPLE_PRIMITIVE_POINTS => Primitive::Points,
            CRUMPLE_PRIMITIVE_LINES => Primitive::Lines,
            CRUMPLE_PRIMITIVE_TRIANGLES => Primitive::Triangles,
            _ => {
                return Err(error!(
                    InvalidArgument,
                    "primitive must be a CRUMPLE_PRIMITIVE_*, got {primitive}"
                ));
            }
        };
        let out = unsafe { Out::new("count", count) }?;
        let mut view =
            unsafe { View::output("vertices", &read_or_default(vertices), Content::Positions) }?;
        view.count -= view.count % primitive.corners();

        let mut total = 0;
        for item in hosted.world.draw(Layers { systems, details }) {
            let mesh = item.figure.into_mesh();
            if mesh.primitive == primitive {
                let mut indices = mesh.indices.to_vec();
                if view.mirrors() {
                    indices.chunks_mut(primitive.corners()).for_each(<[u32]>::reverse);
                }
                let corners = indices.iter().map(|&index| mesh.positions[index as usize]);
                view.skip(total).write_positions(item.origin, corners);
                total += indices.len();
            }
        }
        out.set(u32::try_from(total).unwrap_or(u32::MAX));
        Ok(())
    })
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_capture_desc_init(
    desc: *mut CrumpleCaptureDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Starts recording the world after each step, for `crumple view`. A null `desc` gives the defaults.
/// What is unread of an earlier capture is dropped. While one runs, it fails with
/// `CRUMPLE_ERROR_BUSY`.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_capture_start(
    world: CrumpleWorld,
    desc: *const CrumpleCaptureDesc,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let desc = unsafe { read_sized_or_default("desc", desc) }?;
        crate::error::ensure!(
            desc.reserved.is_null(),
            InvalidArgument,
            "capture.reserved must be null"
        );
        hosted.world.start_capture(CaptureSettings {
            title: unsafe { read_text("capture.title", desc.title) }?.to_owned(),
            layers: Layers { systems: desc.systems, details: desc.details },
            interval: desc.interval,
            max_unread_bytes: desc.max_unread_bytes,
        })?;
        hosted.stopped_capture = None;
        Ok(())
    })
}

/// Takes up to `capacity` bytes of the capture, running or stopped, to append to a file or send
/// anywhere. `size` gets the number that were waiting, which may exceed `capacity`. A file that is
/// cut short opens up to its last whole frame.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_capture_read(
    world: CrumpleWorld,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        check_span("buffer", buffer, capacity, 1)?;
        let out = unsafe { Out::new("size", size) }?;
        let recorder = hosted.world.recorder().or(hosted.stopped_capture.as_deref_mut());
        let recorder = recorder.ok_or_else(|| error!(InvalidArgument, "no capture was started"))?;

        let unread = recorder.unread();
        let taken = unread.len().min(capacity as usize);
        out.set(unread.len() as u64);
        unsafe { buffer.cast::<u8>().copy_from_nonoverlapping(unread.as_ptr(), taken) };
        recorder.consume(taken);
        Ok(())
    })
}

/// Stops recording. What is unread can still be read. `skipped_frames`, unless null, gets the number
/// of frames that were left out because too much was unread.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_capture_stop(
    world: CrumpleWorld,
    skipped_frames: *mut u32,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let recorder = hosted.world.stop_capture();
        let recorder = recorder.ok_or_else(|| error!(InvalidArgument, "no capture is running"))?;
        unsafe { Out::optional(skipped_frames) }.set(recorder.skipped_frames());
        hosted.stopped_capture = Some(Box::new(recorder));
        Ok(())
    })
}

// cbindgen needs literals, so the safe API's values are checked here.
const _: () = {
    use crate::debug::{Detail, System};
    assert!(CRUMPLE_SYSTEM_COLLIDERS == System::Colliders.bit());
    assert!(CRUMPLE_SYSTEM_CLOTH == System::Cloth.bit());
    assert!(CRUMPLE_SYSTEM_BODIES == System::Bodies.bit());
    assert!(CRUMPLE_SYSTEM_JOINTS == System::Joints.bit());
    assert!(CRUMPLE_DETAIL_SURFACES == Detail::Surfaces.bit());
    assert!(CRUMPLE_DETAIL_CONSTRAINTS == Detail::Constraints.bit());
    assert!(CRUMPLE_DETAIL_ANCHORS == Detail::Anchors.bit());
    assert!(CRUMPLE_DETAIL_BOUNDS == Detail::Bounds.bit());
    assert!(CRUMPLE_SYSTEM_RAGDOLLS == System::Ragdolls.bit());
    assert!(CRUMPLE_SYSTEM_CHAINS == System::Chains.bit());
    assert!(CRUMPLE_SYSTEM_DESTRUCTION == System::Destruction.bit());
    assert!(CRUMPLE_PHASE_DESTRUCTION == Phase::Destruction as u32);
    assert!(CRUMPLE_PHASE_CHAINS == Phase::Chains as u32);
    assert!(CRUMPLE_SYSTEM_VEHICLES == System::Vehicles.bit());
    assert!(CRUMPLE_SYSTEM_CHARACTERS == System::Characters.bit());
    assert!(CRUMPLE_PHASE_CHARACTERS == Phase::Characters as u32);
    assert!(super::CRUMPLE_STAGE_CHARACTERS == crate::Stages::CHARACTERS.0);
    assert!(CRUMPLE_SYSTEM_SOFT_BODIES == System::SoftBodies.bit());
    assert!(CRUMPLE_PHASE_SOFT_BODIES == Phase::SoftBodies as u32);
    assert!(CRUMPLE_DETAIL_STRESS == Detail::Stress.bit());
    assert!(CRUMPLE_PHASE_INPUTS == Phase::Inputs as u32);
    assert!(CRUMPLE_PHASE_CLOTH == Phase::Cloth as u32);
    assert!(CRUMPLE_PHASE_PUBLISH == Phase::Publish as u32);
    assert!(CRUMPLE_PHASE_COLLIDE == Phase::Collide as u32);
    assert!(CRUMPLE_PHASE_BODIES == Phase::Bodies as u32);
    assert!(super::CRUMPLE_STAGE_BODIES == crate::Stages::BODIES.0);
    assert!(super::CRUMPLE_STAGE_CLOTH == crate::Stages::CLOTH.0);
};
