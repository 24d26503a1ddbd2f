//! Rigid bodies in Rapier.

use crumple_scenes::mesh::Mesh;
use crumple_scenes::rigid::{RigidScene, Shape, Solid};
use crumple_scenes::shape::Pose;
use crumple_scenes::{FRAME_TIME, GRAVITY};
use glam::{Quat, Vec3};
use rapier3d::math::{self, Rotation, Vector};
use rapier3d::prelude::{
    ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, TriMeshFlags,
};

use super::trial::RigidEngine;

pub struct Rapier {
    pub world: PhysicsWorld,
    pub bodies: Vec<RigidBodyHandle>,
    pub poses: Vec<Pose>,
}

impl Rapier {
    pub fn new(scene: &RigidScene) -> Result<Self, &'static str> {
        let mut world = world();
        let mut add = |solid: &Solid, body: RigidBodyBuilder| -> Result<_, &'static str> {
            let collider = collider(&solid.shape).ok_or("Rapier refused a hull")?;
            let body = body.pose(pose(&solid.pose)).can_sleep(false);
            Ok(world.insert(body, collider.density(scene.density).friction(scene.friction)).0)
        };
        for solid in &scene.level {
            add(solid, RigidBodyBuilder::fixed())?;
        }
        let bodies = scene.bodies.iter().map(|solid| add(solid, RigidBodyBuilder::dynamic()));
        Ok(Self { bodies: bodies.collect::<Result<_, _>>()?, poses: scene.poses(), world })
    }
}

pub fn version() -> String {
    format!("{} simd{}", rapier3d::VERSION, math::SIMD_WIDTH)
}

pub fn world() -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = vector(GRAVITY);
    world.integration_parameters.dt = FRAME_TIME;
    world
}

/// A mesh with its inner edges smoothed over, as the other engines' are.
pub fn level(mesh: &Mesh) -> Result<ColliderBuilder, &'static str> {
    let points = mesh.positions.iter().copied().map(vector).collect();
    let flags = TriMeshFlags::FIX_INTERNAL_EDGES;
    ColliderBuilder::trimesh_with_flags(points, mesh.triangles.clone(), flags)
        .map_err(|_| "Rapier refused the mesh")
}

impl RigidEngine for Rapier {
    fn frame(&mut self) -> crate::Result<()> {
        self.world.step();
        for (pose, &body) in self.poses.iter_mut().zip(&self.bodies) {
            let place = self.world.bodies[body].position();
            pose.position = Vec3::from_array(place.translation.to_array());
            pose.rotation = Quat::from_array(place.rotation.to_array());
        }
        Ok(())
    }

    fn poses(&self) -> Vec<Pose> {
        self.poses.clone()
    }

    fn masses(&self) -> crate::Result<Vec<f32>> {
        Ok(self.bodies.iter().map(|&body| self.world.bodies[body].mass()).collect())
    }
}

fn collider(shape: &Shape) -> Option<ColliderBuilder> {
    match shape {
        Shape::Cuboid(half) => Some(ColliderBuilder::cuboid(half.x, half.y, half.z)),
        Shape::Hull(points) => {
            ColliderBuilder::convex_hull(&points.iter().copied().map(vector).collect::<Vec<_>>())
        }
    }
}

// Rapier's glam is another version than ours. If they were one, it would inherit our `scalar-math`.
pub fn vector(v: Vec3) -> Vector {
    Vector::from_array(v.to_array())
}

pub fn pose(pose: &Pose) -> math::Pose {
    math::Pose::from_parts(vector(pose.position), Rotation::from_array(pose.rotation.to_array()))
}

const _: () = assert!(align_of::<Rotation>() == 16, "Rapier's glam has lost its SIMD");
