//! A scene of walkers in Crumple, through its C functions.

use crumple::ffi::*;
use crumple_scenes::FRAME_TIME;
use crumple_scenes::character::{Walker, WalkerScene};
use crumple_scenes::mesh::Mesh;
use crumple_scenes::shape::Pose;
use glam::{DVec3, Vec3};

use super::trial::{Stance, WalkerEngine};
use crate::Result;
use crate::host::{World, check, pose, size};

/// The level is on the first layer, and is all that blocks a walker.
const WALKER_LAYER: u32 = 2;

/// A world with a scene's walkers in it.
pub struct Crowd {
    world: World,
    moves: Vec<CrumpleCharacterMove>,
    states: Vec<CrumpleCharacterState>,
}

impl Crowd {
    pub fn new(world: World, scene: &WalkerScene, level: &Mesh) -> Result<Self> {
        world.add_level(level, 0.0)?;
        let (build, mut shape) = (scene.build, CrumpleShape::default());
        let half_height = build.height / 2.0 - build.radius;
        // SAFETY: the pointer is to a live local, and the material may be null.
        check(unsafe {
            crumple_shape_create_capsule(build.radius, half_height, std::ptr::null(), &mut shape)
        })?;
        let settings = CrumpleCharacterSettings {
            skin: build.skin,
            slope_limit: build.slope_limit,
            step_height: build.step_height,
            snap_distance: build.snap_distance,
            layers: WALKER_LAYER,
            mask: !WALKER_LAYER,
            ..Default::default()
        };
        let add = |walker: &Walker| {
            let pose = pose(&Pose { position: walker.start, ..Pose::default() });
            let desc =
                CrumpleCharacterDesc { shape, pose, settings: &settings, ..Default::default() };
            let mut request = CrumpleCharacterMove::default();
            // SAFETY: every pointer is to a live local.
            check(unsafe {
                crumple_character_create(world.handle, &desc, &mut request.character)
            })?;
            Ok(request)
        };
        let moves: Result<Vec<CrumpleCharacterMove>> = scene.walkers.iter().map(add).collect();
        check(crumple_shape_destroy(shape))?;
        Ok(Self { world, moves: moves?, states: vec![Default::default(); scene.walkers.len()] })
    }
}

impl WalkerEngine for Crowd {
    fn frame(&mut self, velocities: &[Vec3], stances: &mut [Stance]) -> Result<()> {
        for (request, &velocity) in self.moves.iter_mut().zip(velocities) {
            request.displacement = (velocity * FRAME_TIME).into();
        }
        // SAFETY: both arrays have that count, and those strides.
        check(unsafe {
            crumple_character_move(
                self.world.handle,
                self.moves.as_ptr(),
                self.moves.len() as u32,
                size::<CrumpleCharacterMove>(),
                FRAME_TIME,
                self.states.as_mut_ptr(),
                size::<CrumpleCharacterState>(),
            )
        })?;
        for (stance, state) in stances.iter_mut().zip(&self.states) {
            stance.feet = DVec3::from_array(state.pose.position).as_vec3();
            stance.grounded = state.footing == CRUMPLE_FOOTING_GROUND;
        }
        Ok(())
    }
}
