//! The Rust side of the C++ vehicle adapter. The structs mirror `peers/vehicle.h`.

use std::ffi::c_void;

use crumple_scenes::shape::Pose;
use crumple_scenes::vehicle::{Build, CarScene};
use crumple_scenes::{FRAME_TIME, GRAVITY};
use glam::Vec3;

use super::trial::{Car, CarEngine};
use crate::native::{Adapter, MeshView, Span, adapter, span};
use crate::race::Entry;

#[repr(C)]
struct Desc<'a> {
    level: MeshView<'a>,
    starts: Span<'a, Pose>,
    build: Build,
    gravity: Vec3,
    frame_time: f32,
}

unsafe extern "C" {
    fn bench_cars_frame(peer: *mut c_void, controls: *const [f32; 2], cars: *mut Car) -> bool;
    fn bench_cars_destroy(peer: *mut c_void);
}

type Create = unsafe extern "C" fn(&Desc) -> *mut c_void;

/// Builds the scene in Jolt.
pub fn jolt(scene: &CarScene) -> Entry<Box<dyn CarEngine>> {
    let adapter: Result<Adapter<Create>, _> =
        adapter!(jolt, bench_jolt_version, bench_jolt_cars_create(&Desc), "JOLT_DIR is not set");
    let Adapter { version, create } = adapter?;
    let desc = Desc {
        level: scene.ground.mesh().into(),
        starts: span(&scene.starts),
        build: scene.build,
        gravity: GRAVITY,
        frame_time: FRAME_TIME,
    };
    // SAFETY: every span is of a live array, and the adapter copies what it keeps.
    Ok((version, Box::new(Peer { adapter: unsafe { create(&desc) }, cars: scene.starts.len() })))
}

struct Peer {
    adapter: *mut c_void,
    cars: usize,
}

impl CarEngine for Peer {
    fn frame(&mut self, controls: &[[f32; 2]], cars: &mut [Car]) -> crate::Result<()> {
        assert!(controls.len() == self.cars && cars.len() == self.cars);
        // SAFETY: the adapter is alive, and both arrays have an element for each of its cars.
        let complete =
            unsafe { bench_cars_frame(self.adapter, controls.as_ptr(), cars.as_mut_ptr()) };
        if complete { Ok(()) } else { Err("the peer dropped contacts".into()) }
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // SAFETY: the adapter is alive, and is not used again.
        unsafe { bench_cars_destroy(self.adapter) }
    }
}
