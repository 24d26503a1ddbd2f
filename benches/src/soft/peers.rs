//! The Rust side of the C++ soft-body adapters. The struct mirrors `peers/soft.h`.

use std::ffi::c_void;

use crumple_scenes::soft::{JellyScene, Matter};
use crumple_scenes::{FRAME_TIME, GRAVITY};
use glam::Vec3;

use super::trial::JellyEngine;
use crate::native::{Adapter, Span, adapter, span};
use crate::options::Engine;
use crate::race::Entry;

#[repr(C)]
struct Desc<'a> {
    nodes: Span<'a, Vec3>,
    masses: Span<'a, f32>,
    tets: Span<'a, [u32; 4]>,
    matter: Matter,
    gravity: Vec3,
    frame_time: f32,
    substeps: u32,
}

unsafe extern "C" {
    fn bench_jelly_frame(peer: *mut c_void, nodes: *mut Vec3);
    fn bench_jelly_destroy(peer: *mut c_void);
}

type Create = unsafe extern "C" fn(&Desc) -> *mut c_void;

/// Builds the scene in a peer. Rapier keeps its own steps.
pub fn build(engine: Engine, scene: &JellyScene, substeps: u32) -> Entry<Box<dyn JellyEngine>> {
    let adapter: Result<Adapter<Create>, _> = match engine {
        Engine::Jolt => adapter!(
            jolt,
            bench_jolt_version,
            bench_jolt_jelly_create(&Desc),
            "JOLT_DIR is not set"
        ),
        Engine::Bullet => adapter!(
            bullet,
            bench_bullet_version,
            bench_bullet_jelly_create(&Desc),
            "pkg-config found none"
        ),
        #[cfg(feature = "rapier")]
        Engine::Rapier => {
            return Ok((
                crate::rigid::rapier::version(),
                Box::new(super::rapier::Jelly::new(scene)),
            ));
        }
        _ => Err("the feature rapier is off"),
    };
    let (Adapter { version, create }, masses) = (adapter?, scene.masses());
    let desc = Desc {
        nodes: span(&scene.nodes),
        masses: span(&masses),
        tets: span(&scene.tets),
        matter: scene.matter,
        gravity: GRAVITY,
        frame_time: FRAME_TIME,
        substeps,
    };
    // SAFETY: every span is of a live array, and the adapter copies what it keeps.
    Ok((version, Box::new(Peer { adapter: unsafe { create(&desc) }, nodes: masses.len() })))
}

struct Peer {
    adapter: *mut c_void,
    nodes: usize,
}

impl JellyEngine for Peer {
    fn frame(&mut self, nodes: &mut [Vec3]) -> crate::Result<u32> {
        assert_eq!(nodes.len(), self.nodes);
        // SAFETY: the adapter is alive, and the array has an element for each of its nodes.
        unsafe { bench_jelly_frame(self.adapter, nodes.as_mut_ptr()) };
        Ok(0)
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // SAFETY: the adapter is alive, and is not used again.
        unsafe { bench_jelly_destroy(self.adapter) }
    }
}
