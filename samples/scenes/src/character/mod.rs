//! Character scenes: [`walkers`].

mod ground;
pub mod quality;

use std::f32::consts::{FRAC_PI_4, TAU};

use glam::Vec3;

pub use self::ground::Ground;
use crate::FRAME_TIME;
use crate::random::Random;

/// Upright capsules that walk in circles, and pass through each other. Nothing in the level should
/// stop one.
#[derive(Clone, Debug, PartialEq)]
pub struct WalkerScene {
    /// What they walk on.
    pub ground: Ground,
    /// What they all are.
    pub build: Build,
    /// Where each goes.
    pub walkers: Vec<Walker>,
}

/// A controller's size and limits, in metres, laid out so that C can read them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Build {
    /// Of the capsule.
    pub radius: f32,
    /// Of the whole capsule.
    pub height: f32,
    /// The gap that it keeps around itself.
    pub skin: f32,
    /// The highest step that it climbs.
    pub step_height: f32,
    /// The furthest that it follows the ground down.
    pub snap_distance: f32,
    /// The steepest ground that it walks on, in radians.
    pub slope_limit: f32,
}

/// One walker's way, which takes no notice of where it has got to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walker {
    /// Its feet, a little above the ground.
    pub start: Vec3,
    /// In radians about +Y, from +Z.
    pub heading: f32,
    /// In rad/s.
    pub turn_rate: f32,
}

/// Of every walker, in m/s.
pub const SPEED: f32 = 3.0;
/// The range of the circles' radii, in metres.
const RADII: (f32, f32) = (2.0, 6.0);
/// How far from the middle a walker may start, in metres: no circle then comes near the edge.
const SPREAD: f32 = 33.0;

impl Walker {
    /// The level velocity that it asks for in a frame, in m/s.
    pub fn velocity(&self, frame: u32) -> Vec3 {
        let (sin, cos) = libm::sincosf(self.heading + self.turn_rate * frame as f32 * FRAME_TIME);
        Vec3::new(sin, 0.0, cos) * SPEED
    }
}

/// 500 capsules that circle at 3 m/s over bumps and stairs of 35,000 triangles.
pub fn walkers() -> WalkerScene {
    walkers_of(500)
}

/// [`walkers`] with any number of them, on the same ground.
pub fn walkers_of(count: u32) -> WalkerScene {
    let ground = Ground::new();
    let build = Build {
        radius: 0.3,
        height: 1.8,
        skin: 0.02,
        step_height: 0.4,
        snap_distance: 0.5,
        slope_limit: FRAC_PI_4,
    };
    let mut random = Random::new(1);
    let walker = |index: u32| {
        let place = random.vector(-SPREAD, SPREAD);
        let hand = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
        Walker {
            // A capsule reaches over no more than one step.
            start: place.with_y(ground.height(place).unwrap_or(0.0) + ground::RISE + 0.1),
            heading: random.between(0.0, TAU),
            turn_rate: hand * SPEED / random.between(RADII.0, RADII.1),
        }
    };
    let walkers = (0..count).map(walker).collect();
    WalkerScene { ground, build, walkers }
}
