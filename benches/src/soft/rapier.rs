//! A jelly in Rapier's finite-element solver.

use crumple_scenes::soft::JellyScene;
use glam::Vec3;
use rapier3d::dynamics::{SoftBodyBuilder, SoftBodyCellModel, SoftBodyMaterial, SoftBodySolver};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

use super::trial::JellyEngine;
use crate::rigid::rapier::{self, vector};

pub struct Jelly(PhysicsWorld);

impl Jelly {
    pub fn new(scene: &JellyScene) -> Self {
        let (mut world, matter) = (rapier::world(), scene.matter);
        let floor = ColliderBuilder::cuboid(10.0, 1.0, 10.0).translation(vector(Vec3::NEG_Y));
        world.insert_collider(floor.friction(matter.friction), None);
        let material = SoftBodyMaterial {
            young_modulus: matter.youngs_modulus,
            poisson_ratio: matter.poisson_ratio,
            ..Default::default()
        };
        let body = SoftBodyBuilder::new(scene.nodes.iter().copied().map(vector).collect())
            .cells(scene.tets.clone())
            .masses(scene.masses())
            .material(material)
            .cell_model(SoftBodyCellModel::NeoHookean)
            .solver(SoftBodySolver::Fem)
            .self_contacts(false)
            .can_sleep(false);
        world.insert_soft_body(body);
        Self(world)
    }
}

impl JellyEngine for Jelly {
    fn frame(&mut self, nodes: &mut [Vec3]) -> crate::Result<u32> {
        self.0.step();
        let (_, body) = self.0.soft_bodies().next().ok_or("Rapier lost the jelly")?;
        nodes
            .iter_mut()
            .zip(body.particle_positions())
            .for_each(|(node, it)| *node = it.to_array().into());
        Ok(0)
    }
}
