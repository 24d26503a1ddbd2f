//! The Rust side of the C++ rigid-body adapters. The structs mirror `peers/rigid.h`.

use std::ffi::c_void;
use std::slice;

use crumple_scenes::rigid::{self, RigidScene, Shape};
use crumple_scenes::shape::Pose;
use crumple_scenes::{FRAME_TIME, GRAVITY};
use glam::Vec3;

use super::trial::RigidEngine;
use crate::native::{Adapter, Span, adapter, span};
use crate::options::Engine;
use crate::race::Entry;

#[repr(u32)]
enum ShapeKind {
    Cuboid,
    Hull,
}

#[repr(C)]
struct Solid<'a> {
    pose: Pose,
    kind: ShapeKind,
    points: Span<'a, Vec3>,
}

impl<'a> From<&'a rigid::Solid> for Solid<'a> {
    fn from(solid: &'a rigid::Solid) -> Self {
        let (kind, points) = match &solid.shape {
            Shape::Cuboid(half_extents) => (ShapeKind::Cuboid, slice::from_ref(half_extents)),
            Shape::Hull(points) => (ShapeKind::Hull, &points[..]),
        };
        Self { pose: solid.pose, kind, points: span(points) }
    }
}

#[repr(C)]
struct Desc<'a> {
    level: Span<'a, Solid<'a>>,
    bodies: Span<'a, Solid<'a>>,
    gravity: Vec3,
    frame_time: f32,
    density: f32,
    friction: f32,
}

unsafe extern "C" {
    fn bench_rigid_frame(peer: *mut c_void, poses: *mut Pose) -> bool;
    fn bench_rigid_mass(peer: *const c_void, body: usize) -> f32;
    fn bench_rigid_destroy(peer: *mut c_void);
}

type Create = unsafe extern "C" fn(&Desc) -> *mut c_void;

fn adapter(engine: Engine) -> Result<Adapter<Create>, &'static str> {
    match engine {
        Engine::Box3d => {
            adapter!(box3d, bench_box3d_version, bench_box3d_create(&Desc), "BOX3D_DIR is not set")
        }
        Engine::Jolt => {
            adapter!(
                jolt,
                bench_jolt_version,
                bench_jolt_rigid_create(&Desc),
                "JOLT_DIR is not set"
            )
        }
        Engine::Rapier => Err("the feature `rapier` is off"),
        _ => Err("it has no rigid-body adapter"),
    }
}

/// Builds the scene in a peer.
pub fn build(engine: Engine, scene: &RigidScene) -> Entry<Box<dyn RigidEngine>> {
    #[cfg(feature = "rapier")]
    if engine == Engine::Rapier {
        return Ok((super::rapier::version(), Box::new(super::rapier::Rapier::new(scene)?)));
    }
    let Adapter { version, create } = adapter(engine)?;
    let level: Vec<Solid> = scene.level.iter().map(Solid::from).collect();
    let bodies: Vec<Solid> = scene.bodies.iter().map(Solid::from).collect();
    let desc = Desc {
        level: span(&level),
        bodies: span(&bodies),
        gravity: GRAVITY,
        frame_time: FRAME_TIME,
        density: scene.density,
        friction: scene.friction,
    };
    // SAFETY: every span is of a live array, and the adapter copies what it keeps.
    Ok((version, Box::new(unsafe { Peer::new(create(&desc), scene.poses()) })))
}

/// A C++ peer with bodies in it.
pub struct Peer {
    adapter: *mut c_void,
    poses: Vec<Pose>,
}

impl Peer {
    /// # Safety
    /// It takes over a live `RigidPeer`, which must have a body for each pose.
    pub unsafe fn new(adapter: *mut c_void, poses: Vec<Pose>) -> Self {
        Self { adapter, poses }
    }
}

impl RigidEngine for Peer {
    fn frame(&mut self) -> crate::Result<()> {
        // SAFETY: the adapter is alive, and there is a pose for each of its bodies.
        let complete = unsafe { bench_rigid_frame(self.adapter, self.poses.as_mut_ptr()) };
        if complete { Ok(()) } else { Err("a peer dropped contacts or bodies".into()) }
    }

    fn poses(&self) -> Vec<Pose> {
        self.poses.clone()
    }

    fn masses(&self) -> crate::Result<Vec<f32>> {
        // SAFETY: the adapter is alive, and has a body for each pose.
        let mass = |body| unsafe { bench_rigid_mass(self.adapter, body) };
        Ok((0..self.poses.len()).map(mass).collect())
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // SAFETY: the adapter is alive, and is not used again.
        unsafe { bench_rigid_destroy(self.adapter) }
    }
}
