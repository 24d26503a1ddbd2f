//! Measures of how well controllers walked, from their feet alone. Feet that are not a number count
//! as stalled and as lost, so that a blow-up cannot pass for a good result.

use glam::Vec3;

use super::{Ground, SPEED, WalkerScene};
use crate::FRAME_TIME;
use crate::cloth::quality::largest;

/// A move that covers less than this share of what was asked for is a stall. A walker that only
/// slides up the steepest walkable slope still covers half.
const STALL: f32 = 0.25;
/// The frames that walkers have to land in, before their moves count.
const LANDING_FRAMES: u32 = 20;

/// What the moves of a run add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// The moves that count.
    pub moves: u32,
    /// Those that covered less than a quarter of the way that was asked for.
    pub stalls: u32,
    /// Those that covered over a tenth more than it.
    pub lurches: u32,
    /// What they fell short by, in moves.
    shortfall: f64,
}

impl Tally {
    /// Counts one frame, from every walker's feet before and after it.
    pub fn add(&mut self, scene: &WalkerScene, frame: u32, before: &[Vec3], after: &[Vec3]) {
        assert!(before.len() == scene.walkers.len() && after.len() == before.len());
        if frame <= LANDING_FRAMES {
            return;
        }
        for (walker, (&from, &to)) in scene.walkers.iter().zip(before.iter().zip(after)) {
            let share = (to - from).dot(walker.velocity(frame)) / (SPEED * SPEED * FRAME_TIME);
            self.moves += 1;
            self.stalls += u32::from(share < STALL || share.is_nan());
            self.lurches += u32::from(share > 1.1);
            self.shortfall += f64::from(1.0 - share.clamp(0.0, 1.0));
        }
    }

    /// The share of the way that was asked for and not covered.
    pub fn slowing(&self) -> f32 {
        (self.shortfall / f64::from(self.moves.max(1))) as f32
    }
}

/// How far the lowest of these feet is under the ground, in metres. It is infinite if one has left
/// the level.
pub fn depth(ground: &Ground, feet: &[Vec3]) -> f32 {
    largest(feet.iter().map(|&foot| ground.height(foot).map_or(f32::INFINITY, |y| y - foot.y)))
}
