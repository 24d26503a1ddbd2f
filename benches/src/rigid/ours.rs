//! A rigid scene in Crumple, through its C functions.

use std::ptr::null_mut;

use crumple::ffi::*;
use crumple_scenes::rigid::{RigidScene, Shape, Solid};
use crumple_scenes::shape::Pose;
use glam::{DVec3, Quat, Vec3};

use super::trial::RigidEngine;
use crate::Result;
use crate::host::{World, check, input, pose, size};

/// A world with a scene's bodies in it.
pub struct Bodies {
    world: World,
    bodies: Vec<CrumpleBody>,
    states: Vec<CrumpleBodyState>,
}

impl Bodies {
    pub fn new(world: World, scene: &RigidScene) -> Result<Self> {
        for solid in &scene.level {
            add(&world, scene, solid, CRUMPLE_BODY_STATIC)?;
        }
        let bodies =
            scene.bodies.iter().map(|solid| add(&world, scene, solid, CRUMPLE_BODY_DYNAMIC));
        let bodies: Vec<CrumpleBody> = bodies.collect::<Result<_>>()?;
        Self::of(world, bodies)
    }

    /// Takes over a world, and reads these of its bodies.
    pub fn of(world: World, bodies: Vec<CrumpleBody>) -> Result<Self> {
        Ok(Self { states: fetch(&world, &bodies)?, world, bodies })
    }

    /// As the peers have them.
    pub fn settings() -> CrumpleBodySettings {
        CrumpleBodySettings {
            linear_damping: 0.0,
            angular_damping: 0.0,
            can_sleep: 0,
            reports_contacts: 0,
            ..Default::default()
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Reads the poses anew, for an owner that steps the world itself.
    pub fn fresh_poses(&self) -> Result<Vec<Pose>> {
        Ok(fetch(&self.world, &self.bodies)?.iter().map(pose_of).collect())
    }
}

impl RigidEngine for Bodies {
    fn frame(&mut self) -> Result<()> {
        self.world.step()?;
        read(&self.world, &self.bodies, &mut self.states)
    }

    fn poses(&self) -> Vec<Pose> {
        self.states.iter().map(pose_of).collect()
    }

    fn masses(&self) -> Result<Vec<f32>> {
        let mass = |&body: &CrumpleBody| {
            let (mut info, size) = (CrumpleBodyInfo::default(), size::<CrumpleBodyInfo>());
            // SAFETY: the pointer is to a live local of that size.
            check(unsafe { crumple_body_get_info(self.world.handle, body, &mut info, size) })?;
            Ok(info.mass)
        };
        self.bodies.iter().map(mass).collect()
    }

    /// A body that blew up is parked, where its quality would look perfect.
    fn finish(self: Box<Self>) -> Result<()> {
        let (mut event, mut waiting) = (CrumpleBodyEvent::default(), 0);
        loop {
            let (world, stride) = (self.world.handle, size::<CrumpleBodyEvent>());
            // SAFETY: there is room for one event, and `lost` may be null.
            check(unsafe {
                crumple_body_read_events(world, &mut event, 1, stride, &mut waiting, null_mut())
            })?;
            if waiting == 0 {
                return Ok(());
            }
            if event.kind == CRUMPLE_BODY_EVENT_PARKED {
                return Err(format!("a body blew up in frame {}", event.tick).into());
            }
        }
    }
}

fn read(world: &World, bodies: &[CrumpleBody], states: &mut [CrumpleBodyState]) -> Result<()> {
    let (count, stride) = (bodies.len().min(states.len()) as u32, size::<CrumpleBodyState>());
    let (bodies, states) = (bodies.as_ptr(), states.as_mut_ptr());
    // SAFETY: both arrays have that count, and the states that stride.
    check(unsafe { crumple_body_read(world.handle, bodies, states, count, stride, 1.0) })
}

fn fetch(world: &World, bodies: &[CrumpleBody]) -> Result<Vec<CrumpleBodyState>> {
    let mut states = vec![CrumpleBodyState::default(); bodies.len()];
    read(world, bodies, &mut states).map(|()| states)
}

fn pose_of(state: &CrumpleBodyState) -> Pose {
    Pose {
        position: DVec3::from_array(state.pose.position).as_vec3(),
        rotation: Quat::from_array(state.pose.rotation),
    }
}

fn add(world: &World, scene: &RigidScene, solid: &Solid, kind: u32) -> Result<CrumpleBody> {
    let shape = shape(&solid.shape, scene.friction)?;
    let mass = CrumpleMassDesc { density: scene.density, ..Default::default() };
    let settings = Bodies::settings();
    let desc = CrumpleBodyDesc {
        kind,
        shape,
        pose: pose(&solid.pose),
        mass: &mass,
        settings: &settings,
        ..Default::default()
    };
    let mut body = CrumpleBody::default();
    // SAFETY: every pointer is to a live local.
    let created = check(unsafe { crumple_body_create(world.handle, &desc, &mut body) });
    check(crumple_shape_destroy(shape))?;
    created.map(|()| body)
}

fn shape(shape: &Shape, friction: f32) -> Result<CrumpleShape> {
    let material = CrumpleMaterial { friction, ..Default::default() };
    let mut handle = CrumpleShape::default();
    // SAFETY: every pointer is to a live local, and the view is of the points.
    check(unsafe {
        match *shape {
            Shape::Cuboid(Vec3 { x, y, z }) => {
                crumple_shape_create_box(x, y, z, &material, &mut handle)
            }
            Shape::Hull(ref points) => {
                let points = input(points, CRUMPLE_FORMAT_F32X3);
                crumple_shape_create_hull(&points, &material, &mut handle)
            }
        }
    })?;
    Ok(handle)
}
