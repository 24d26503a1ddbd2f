//! The Rust side of the C++ character adapters. The structs mirror `peers/character.h`.

use std::ffi::c_void;

use crumple_scenes::character::{Build, WalkerScene};
use crumple_scenes::mesh::Mesh;
use crumple_scenes::{FRAME_TIME, GRAVITY};
use glam::Vec3;

use super::trial::{Stance, WalkerEngine};
use crate::native::{Adapter, MeshView, Span, adapter, span};
use crate::options::Engine;
use crate::race::Entry;

#[repr(C)]
struct Desc<'a> {
    level: MeshView<'a>,
    feet: Span<'a, Vec3>,
    build: Build,
    gravity: Vec3,
    frame_time: f32,
}

unsafe extern "C" {
    fn bench_walkers_frame(peer: *mut c_void, velocities: *const Vec3, stances: *mut Stance);
    fn bench_walkers_destroy(peer: *mut c_void);
}

type Create = unsafe extern "C" fn(&Desc) -> *mut c_void;

fn adapter(engine: Engine) -> Result<Adapter<Create>, &'static str> {
    match engine {
        Engine::Jolt => {
            adapter!(
                jolt,
                bench_jolt_version,
                bench_jolt_walkers_create(&Desc),
                "JOLT_DIR is not set"
            )
        }
        Engine::Rapier => Err("the feature `rapier` is off"),
        _ => Err("it has no character adapter"),
    }
}

/// Builds the scene in a peer.
pub fn build(engine: Engine, scene: &WalkerScene, level: &Mesh) -> Entry<Box<dyn WalkerEngine>> {
    #[cfg(feature = "rapier")]
    if engine == Engine::Rapier {
        let walkers = super::rapier::Walkers::new(scene.build, level)?;
        return Ok((crate::rigid::rapier::version(), Box::new(walkers)));
    }
    let Adapter { version, create } = adapter(engine)?;
    let feet: Vec<Vec3> = scene.walkers.iter().map(|walker| walker.start).collect();
    let desc = Desc {
        level: level.into(),
        feet: span(&feet),
        build: scene.build,
        gravity: GRAVITY,
        frame_time: FRAME_TIME,
    };
    // SAFETY: every span is of a live array, and the adapter copies what it keeps.
    Ok((version, Box::new(Peer { adapter: unsafe { create(&desc) }, walkers: feet.len() })))
}

struct Peer {
    adapter: *mut c_void,
    walkers: usize,
}

impl WalkerEngine for Peer {
    fn frame(&mut self, velocities: &[Vec3], stances: &mut [Stance]) -> crate::Result<()> {
        assert!(velocities.len() == self.walkers && stances.len() == self.walkers);
        // SAFETY: the adapter is alive, and both arrays have an element for each of its walkers.
        unsafe { bench_walkers_frame(self.adapter, velocities.as_ptr(), stances.as_mut_ptr()) };
        Ok(())
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // SAFETY: the adapter is alive, and is not used again.
        unsafe { bench_walkers_destroy(self.adapter) }
    }
}
