//! A jelly in Crumple, through its C functions.

use std::ptr::null;

use crumple::ffi::*;
use crumple_scenes::FRAME_TIME;
use crumple_scenes::soft::{JellyScene, Matter};
use glam::Vec3;

use super::Method;
use super::trial::JellyEngine;
use crate::Result;
use crate::host::{World, check, input, size};

pub struct Jelly {
    world: World,
    soft: CrumpleSoft,
}

impl Jelly {
    pub fn new(world: World, scene: &JellyScene, (solver, substeps): Method) -> Result<Self> {
        let Matter { density, youngs_modulus, poisson_ratio, friction } = scene.matter;
        let material =
            CrumpleSoftMaterial { density, youngs_modulus, poisson_ratio, ..Default::default() };
        let cook = CrumpleSoftCookDesc {
            nodes: input(&scene.nodes, CRUMPLE_FORMAT_F32X3),
            tets: input(scene.tets.as_flattened(), CRUMPLE_FORMAT_U32),
            materials: &material,
            material_count: 1,
            material_stride: size::<CrumpleSoftMaterial>(),
            ..Default::default()
        };
        let settings = CrumpleSoftSettings {
            solver,
            substep_rate: (substeps as f32 / FRAME_TIME).round() as u32,
            friction,
            self_collision: 0,
            can_sleep: 0,
            ..Default::default()
        };
        let grip = CrumpleMaterial { friction, ..Default::default() };
        let mut floor = CrumpleBodyDesc { kind: CRUMPLE_BODY_STATIC, ..Default::default() };
        let mut desc = CrumpleSoftDesc { settings: &settings, ..Default::default() };
        let mut soft = CrumpleSoft::default();
        // SAFETY: every pointer is to a live local, and the views are of the scene.
        unsafe {
            check(crumple_shape_create_plane(0.0, 1.0, 0.0, 0.0, &grip, &mut floor.shape))?;
            check(crumple_body_create(world.handle, &floor, &mut CrumpleBody::default()))?;
            check(crumple_soft_asset_cook(&cook, &mut desc.asset))?;
            check(crumple_soft_create(world.handle, &desc, &mut soft))?;
        }
        check(crumple_shape_destroy(floor.shape))
            .and(check(crumple_soft_asset_destroy(desc.asset)))?;
        Ok(Self { world, soft })
    }
}

impl JellyEngine for Jelly {
    fn frame(&mut self, nodes: &mut [Vec3]) -> Result<u32> {
        let (data, count, format) =
            (nodes.as_mut_ptr().cast(), nodes.len() as u32, CRUMPLE_FORMAT_F32X3);
        let view = CrumpleOutput { data, count, format, ..Default::default() };
        let (world, mut info) = (self.world.handle, CrumpleSoftInfo::default());
        self.world.step()?;
        // SAFETY: the view is of the nodes, and the info is a live local of that size.
        unsafe {
            check(crumple_soft_read_nodes(world, self.soft, &view, null()))?;
            check(crumple_soft_get_info(world, self.soft, &mut info, size::<CrumpleSoftInfo>()))?;
        }
        Ok(info.iteration_count)
    }
}
