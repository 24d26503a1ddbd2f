//! Crumple's worlds and results, as a C host sees them.

use std::ffi::CStr;

use crumple::ffi::*;
use crumple_scenes::mesh::Mesh;
use crumple_scenes::shape::Pose;
use crumple_scenes::{FRAME_TIME, GRAVITY};

use crate::options::{Engine, Options};
use crate::race::{Entrant, Field, Trial};
use crate::{Result, memory};

/// Turns a failure into its message.
pub fn check(result: CrumpleResult) -> Result<()> {
    if result == CRUMPLE_OK {
        return Ok(());
    }
    // SAFETY: the message is terminated, and lasts until this thread's next failure.
    Err(unsafe { CStr::from_ptr(crumple_last_error()) }.to_string_lossy().into())
}

/// A struct's size, or an array's stride.
pub const fn size<T>() -> u32 {
    size_of::<T>() as u32
}

pub fn pose(pose: &Pose) -> CrumplePose {
    CrumplePose { position: pose.position.as_dvec3().into(), rotation: pose.rotation.into() }
}

/// A view of a packed array.
pub fn input<T>(items: &[T], format: u32) -> CrumpleInput {
    CrumpleInput {
        data: items.as_ptr().cast(),
        count: items.len() as u32,
        format,
        ..Default::default()
    }
}

/// Enters Crumple once for each lane width and thread count. `fill` sets the scene up in a world.
pub fn enter(
    field: &mut Field,
    options: &Options,
    thread_counts: &[u32],
    fill: impl Fn(World) -> Result<Box<dyn Trial>>,
) -> Result<()> {
    for &threads in thread_counts.iter().filter(|_| options.wants(Engine::Crumple)) {
        for &lanes in &options.lanes {
            let world = World::new(lanes, threads)?;
            if world.lanes()? != lanes {
                field
                    .absences
                    .push(format!("crumple left out: no {lanes} lanes on this processor"));
                continue;
            }
            let version = version();
            let entrant = Entrant { engine: Engine::Crumple, version, lanes: Some(lanes), threads };
            field.trials.push((entrant, fill(world)?));
        }
    }
    Ok(())
}

pub fn version() -> String {
    let number = crumple_version();
    format!("{}.{}.{}", number / 10_000, number / 100 % 100, number % 100)
}

/// Owns a world and its threads.
#[derive(Default)]
pub struct World {
    pub handle: CrumpleWorld,
    pool: CrumpleThreadPool,
}

impl World {
    pub fn new(max_lanes: u32, threads: u32) -> Result<Self> {
        let mut world = Self::default();
        if threads > 1 {
            // SAFETY: the pointer is to a live handle.
            check(unsafe { crumple_thread_pool_create(threads, &mut world.pool) })?;
        }
        let settings = CrumpleWorldSettings { gravity: GRAVITY.into(), ..Default::default() };
        let desc = CrumpleWorldDesc {
            max_lanes,
            settings: &settings,
            thread_pool: world.pool,
            ..Default::default()
        };
        // SAFETY: every pointer is to a live local.
        check(unsafe { crumple_world_create(&desc, &mut world.handle) })?;
        Ok(world)
    }

    pub fn step(&self) -> Result<()> {
        check(crumple_world_step(self.handle, FRAME_TIME, CRUMPLE_STAGE_ALL))
    }

    /// Adds a mesh as a static body.
    pub fn add_level(&self, mesh: &Mesh, friction: f32, layers: u32) -> Result<()> {
        let material = CrumpleMaterial { friction, ..Default::default() };
        let mesh = CrumpleMeshDesc {
            positions: input(&mesh.positions, CRUMPLE_FORMAT_F32X3),
            indices: input(mesh.triangles.as_flattened(), CRUMPLE_FORMAT_U32),
            materials: &material,
            material_count: 1,
            material_stride: size::<CrumpleMaterial>(),
            ..Default::default()
        };
        let settings = CrumpleBodySettings { layers, reports_contacts: 0, ..Default::default() };
        let mut desc = CrumpleBodyDesc {
            kind: CRUMPLE_BODY_STATIC,
            settings: &settings,
            ..Default::default()
        };
        // SAFETY: every pointer is to a live local, and the views are of the mesh.
        let created = unsafe {
            check(crumple_shape_create_mesh(&mesh, &mut desc.shape))?;
            check(crumple_body_create(self.handle, &desc, &mut CrumpleBody::default()))
        };
        created.and(check(crumple_shape_destroy(desc.shape)))
    }

    /// Destroys the world, and returns the bytes that this freed. Assets that still have a handle
    /// are not among them.
    pub fn weigh(mut self) -> Result<usize> {
        let before = memory::live_bytes();
        check(crumple_world_destroy(std::mem::take(&mut self.handle)))?;
        Ok(before.saturating_sub(memory::live_bytes()))
    }

    fn lanes(&self) -> Result<u32> {
        let mut info = CrumpleWorldInfo::default();
        // SAFETY: the pointer is to a live local of that size.
        check(unsafe {
            crumple_world_get_info(self.handle, &mut info, size::<CrumpleWorldInfo>())
        })?;
        Ok(info.lanes)
    }
}

impl Drop for World {
    fn drop(&mut self) {
        // A null handle is only refused.
        crumple_world_destroy(self.handle);
        crumple_thread_pool_destroy(self.pool);
    }
}
