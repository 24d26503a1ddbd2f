//! Vehicle scenes: [`cars`].

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::random::Random;
use crate::shape::Pose;
use crate::terrain::Terrain;

/// Cars that drive in circles over bumps, each on its own patch.
#[derive(Clone, Debug, PartialEq)]
pub struct CarScene {
    /// What they drive on, with a friction of 1.
    pub ground: Terrain,
    /// What they all are.
    pub build: Build,
    /// Where each starts, a little above the ground.
    pub starts: Vec<Pose>,
}

/// A box on four wheels that are found by rays, in SI units, laid out so that C can read it. The
/// front two steer. An engine drives the rear two through an automatic gearbox and a limited-slip
/// differential. Each axle has an anti-roll bar. Its z is ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Build {
    /// Of the box, about the centre of mass.
    pub half_extents: Vec3,
    /// Spread evenly in the box.
    pub mass: f32,
    /// Of the front left wheel's mount. The others mirror it.
    pub mount: Vec3,
    /// Of a wheel.
    pub radius: f32,
    /// From the mount down to where the spring has no force.
    pub travel: f32,
    /// Of each spring.
    pub stiffness: f32,
    /// Of each damper.
    pub damping: f32,
    /// Of each anti-roll bar.
    pub bar_stiffness: f32,
    /// The steering's full angle.
    pub lock: f32,
    /// The engine's most.
    pub torque: f32,
}

/// What each driver keeps to, in m/s.
pub const SPEED: f32 = 5.0;
/// Between the middles of two patches, in metres.
const PITCH: f32 = 26.0;

/// The throttle and the steering to the right of the car that has an index and a speed.
pub fn controls(index: usize, speed: f32) -> [f32; 2] {
    [(0.5 * (SPEED - speed)).clamp(0.0, 0.6), if index.is_multiple_of(2) { 0.6 } else { -0.6 }]
}

/// 100 cars that circle at 5 m/s over bumps of 80,000 triangles.
pub fn cars() -> CarScene {
    let build = Build {
        half_extents: Vec3::new(0.9, 0.3, 2.1),
        mass: 1500.0,
        mount: Vec3::new(0.8, -0.2, 1.35),
        radius: 0.33,
        travel: 0.3,
        stiffness: 35e3,
        damping: 3500.0,
        bar_stiffness: 5e3,
        lock: 0.6,
        torque: 300.0,
    };
    let mut random = Random::new(1);
    let start = |index: usize| {
        let middle = Vec3::new((index % 10) as f32 - 4.5, 0.0, (index / 10) as f32 - 4.5) * PITCH;
        let rotation = Quat::from_rotation_y(random.between(0.0, TAU));
        // The circle's centre is some 7.2 m to the side that it steers to.
        let aside = Vec3::X * 7.2_f32.copysign(controls(index, 0.0)[1]);
        Pose { rotation, position: middle + rotation * aside + Vec3::Y }
    };
    CarScene { ground: Terrain::new(200, 1.4, 0.15), build, starts: (0..100).map(start).collect() }
}
