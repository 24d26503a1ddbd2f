//! Rapier's kinematic character controller.

use crumple_scenes::FRAME_TIME;
use crumple_scenes::character::Build;
use crumple_scenes::mesh::Mesh;
use glam::Vec3;
use rapier3d::control::CharacterLength::Absolute;
use rapier3d::control::{CharacterAutostep, KinematicCharacterController};
use rapier3d::math::Pose;
use rapier3d::prelude::{Capsule, PhysicsWorld};

use super::trial::{Stance, WalkerEngine};
use crate::rigid::rapier::{self, vector};

/// The least tread that it steps onto, in metres. The default is about a whole one of the scene's.
const MIN_TREAD: f32 = 0.1;

pub struct Walkers {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    capsule: Capsule,
}

impl Walkers {
    pub fn new(build: Build, level: &Mesh) -> Result<Self, &'static str> {
        let mut world = rapier::world();
        world.insert_collider(rapier::level(level)?, None);
        // Queries find only what a step has seen.
        world.step();
        let controller = KinematicCharacterController {
            offset: Absolute(build.skin),
            autostep: Some(CharacterAutostep {
                max_height: Absolute(build.step_height),
                min_width: Absolute(MIN_TREAD),
                include_dynamic_bodies: false,
            }),
            max_slope_climb_angle: build.slope_limit,
            min_slope_slide_angle: build.slope_limit,
            snap_to_ground: Some(Absolute(build.snap_distance)),
            ..Default::default()
        };
        let [low, high] = [build.radius, build.height - build.radius].map(|y| vector(Vec3::Y * y));
        Ok(Self { world, controller, capsule: Capsule::new(low, high, build.radius) })
    }
}

impl WalkerEngine for Walkers {
    fn frame(&mut self, velocities: &[Vec3], stances: &mut [Stance]) -> crate::Result<()> {
        let queries = self.world.query_pipeline();
        for (&velocity, stance) in velocities.iter().zip(stances) {
            let (from, way) =
                (Pose::from_translation(vector(stance.feet)), vector(velocity * FRAME_TIME));
            let moved =
                self.controller.move_shape(FRAME_TIME, &queries, &self.capsule, &from, way, drop);
            stance.feet += Vec3::from_array(moved.translation.to_array());
            stance.grounded = moved.grounded;
        }
        Ok(())
    }
}
