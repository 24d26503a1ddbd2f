//! The Rust side of the C++ cloth adapters. The structs mirror `peers/cloth.h`.

use std::ffi::c_void;

use crumple_scenes::cloth::{ClothInputs, ClothScene};
use crumple_scenes::shape::{Capsule, Pose};
use crumple_scenes::{FRAME_TIME, GRAVITY};
use glam::Vec3;

use super::fabric::{Fabric, Link};
use super::trial::ClothEngine;
use crate::native::{Adapter, Span, adapter, span};
use crate::options::Engine;

#[repr(C)]
struct Desc<'a> {
    positions: Span<'a, Vec3>,
    inverse_masses: Span<'a, f32>,
    max_distances: Span<'a, f32>,
    links: Span<'a, Link>,
    colour_ends: Span<'a, u32>,
    tethers: Span<'a, Link>,
    gravity: Vec3,
    frame_time: f32,
    substeps: u32,
    damping: f32,
    friction: f32,
    jolt_compliance: f32,
    self_distance: f32,
    floor: u32,
}

#[repr(C)]
struct Inputs<'a> {
    anchors: Span<'a, Pose>,
    capsules: Span<'a, Capsule>,
}

impl<'a> From<&'a ClothInputs> for Inputs<'a> {
    fn from(inputs: &'a ClothInputs) -> Self {
        Self { anchors: span(&inputs.anchors), capsules: span(&inputs.capsules) }
    }
}

unsafe extern "C" {
    fn bench_cloth_frame(peer: *mut c_void, inputs: &Inputs, out: *mut Vec3, spaces: *mut Pose);
    fn bench_cloth_destroy(peer: *mut c_void);
}

type Create = unsafe extern "C" fn(&Desc, &Inputs) -> *mut c_void;

fn adapter(engine: Engine, scene: &ClothScene) -> Result<Adapter<Create>, &'static str> {
    match engine {
        Engine::Nvcloth => {
            adapter!(
                nvcloth,
                bench_nvcloth_version,
                bench_nvcloth_create(&Desc, &Inputs),
                "NVCLOTH_DIR is not set"
            )
        }
        _ if scene.self_thickness > 0.0 => Err("only NvCloth's adapter has self-collision"),
        Engine::Jolt => {
            adapter!(
                jolt,
                bench_jolt_version,
                bench_jolt_cloth_create(&Desc, &Inputs),
                "JOLT_DIR is not set"
            )
        }
        Engine::Bullet if scene.settles() && scene.mounts.len() == 1 => adapter!(
            bullet,
            bench_bullet_version,
            bench_bullet_cloth_create(&Desc, &Inputs),
            "pkg-config does not find it"
        ),
        Engine::Bullet => Err("it has no tethers or maximum distances"),
        _ => Err("it has no cloth adapter"),
    }
}

/// A peer with a cloth scene in it.
pub struct Peer {
    adapter: *mut c_void,
    vertex_particles: Vec<u32>,
    /// Of particles, an instance at a time.
    positions: Vec<Vec3>,
    /// From each instance's positions to the world.
    spaces: Vec<Pose>,
    capsules: usize,
    pub version: String,
}

impl Peer {
    /// Builds the scene in a peer, or says why that peer is left out.
    pub fn new(
        engine: Engine,
        scene: &ClothScene,
        fabric: &Fabric,
        jolt_compliance: f32,
    ) -> Result<Self, &'static str> {
        let Adapter { version, create } = adapter(engine, scene)?;
        let desc = Desc {
            positions: span(&fabric.positions),
            inverse_masses: span(&fabric.inverse_masses),
            max_distances: span(&fabric.max_distances),
            links: span(&fabric.links),
            colour_ends: span(&fabric.colour_ends),
            tethers: span(&fabric.tethers),
            gravity: GRAVITY,
            frame_time: FRAME_TIME,
            substeps: scene.substeps,
            damping: scene.damping,
            friction: scene.friction,
            jolt_compliance,
            self_distance: scene.self_thickness,
            floor: scene.floor.into(),
        };
        let start = scene.inputs(0);
        Ok(Self {
            // SAFETY: the fabric's indices are those of its particles, and the adapter
            // copies what it keeps.
            adapter: unsafe { create(&desc, &Inputs::from(&start)) },
            vertex_particles: fabric.vertex_particles.clone(),
            positions: fabric.positions.repeat(start.anchors.len()),
            spaces: start.anchors.clone(),
            capsules: start.capsules.len(),
            version,
        })
    }
}

impl ClothEngine for Peer {
    fn frame(&mut self, inputs: &ClothInputs) -> crate::Result<()> {
        assert_eq!(
            [inputs.anchors.len(), inputs.capsules.len()],
            [self.spaces.len(), self.capsules]
        );
        let (positions, spaces) = (self.positions.as_mut_ptr(), self.spaces.as_mut_ptr());
        // SAFETY: the adapter is alive, and every array has the length that it was created for.
        unsafe { bench_cloth_frame(self.adapter, &inputs.into(), positions, spaces) };
        Ok(())
    }

    fn vertices(&self, instance: usize) -> Vec<Vec3> {
        let particles = &self.positions[instance * self.positions.len() / self.spaces.len()..];
        let place = |&particle: &u32| self.spaces[instance].transform(particles[particle as usize]);
        self.vertex_particles.iter().map(place).collect()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // SAFETY: the adapter is alive, and is not used again.
        unsafe { bench_cloth_destroy(self.adapter) }
    }
}
