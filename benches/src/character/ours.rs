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

/// Every walker is on this one, and is not blocked by it.
const WALKER_LAYER: u32 = 2;

/// A world with a scene's walkers in it.
pub struct Crowd {
    world: World,
    moves: Vec<CrumpleCharacterMove>,
    states: Vec<CrumpleCharacterState>,
}

impl Crowd {
    pub fn new(world: World, scene: &WalkerScene, level: &Mesh) -> Result<Self> {
        world.add_level(level, 0.0, !WALKER_LAYER)?;
        let build = scene.build;
        let settings = CrumpleCharacterSettings {
            skin: build.skin,
            slope_limit: build.slope_limit,
            step_height: build.step_height,
            snap_distance: build.snap_distance,
            layers: WALKER_LAYER,
            mask: !WALKER_LAYER,
            ..Default::default()
        };
        let size = (build.radius, build.height / 2.0 - build.radius);
        let add = |walker: &Walker| {
            let character = add_capsule(&world, size, walker.start, &settings)?;
            Ok(CrumpleCharacterMove { character, ..Default::default() })
        };
        let moves = scene.walkers.iter().map(add).collect::<Result<_>>()?;
        Ok(Self { world, moves, states: vec![Default::default(); scene.walkers.len()] })
    }
}

impl WalkerEngine for Crowd {
    fn frame(&mut self, velocities: &[Vec3], stances: &mut [Stance]) -> Result<()> {
        for (request, &velocity) in self.moves.iter_mut().zip(velocities) {
            request.displacement = (velocity * FRAME_TIME).into();
        }
        move_all(&self.world, &self.moves, FRAME_TIME, &mut self.states)?;
        for (stance, state) in stances.iter_mut().zip(&self.states) {
            stance.feet = DVec3::from_array(state.pose.position).as_vec3();
            stance.grounded = state.footing == CRUMPLE_FOOTING_GROUND;
        }
        Ok(())
    }
}

pub fn add_capsule(
    world: &World,
    (radius, half_height): (f32, f32),
    feet: Vec3,
    settings: &CrumpleCharacterSettings,
) -> Result<CrumpleCharacter> {
    let pose = pose(&Pose { position: feet, ..Pose::default() });
    let mut desc = CrumpleCharacterDesc { pose, settings, ..Default::default() };
    let mut character = CrumpleCharacter::default();
    // SAFETY: every pointer is to a live local, but for the material, which may be null.
    let created = unsafe {
        check(crumple_shape_create_capsule(
            radius,
            half_height,
            std::ptr::null(),
            &mut desc.shape,
        ))?;
        check(crumple_character_create(world.handle, &desc, &mut character))
    };
    created.and(check(crumple_shape_destroy(desc.shape))).map(|()| character)
}

pub fn move_all(
    world: &World,
    moves: &[CrumpleCharacterMove],
    dt: f32,
    states: &mut [CrumpleCharacterState],
) -> Result<()> {
    assert_eq!(moves.len(), states.len());
    let (count, stride) = (moves.len() as u32, size::<CrumpleCharacterMove>());
    let (states, state_stride) = (states.as_mut_ptr(), size::<CrumpleCharacterState>());
    // SAFETY: both arrays have that count, and those strides.
    check(unsafe {
        crumple_character_move(
            world.handle,
            moves.as_ptr(),
            count,
            stride,
            dt,
            states,
            state_stride,
        )
    })
}
