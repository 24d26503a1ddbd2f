//! Drives any engine's controllers through a scene, and measures what they give back.

use std::rc::Rc;

use crumple_scenes::character::WalkerScene;
use crumple_scenes::character::quality::{self, Tally};
use crumple_scenes::cloth::quality::largest;
use crumple_scenes::{FRAME_TIME, GRAVITY};
use glam::Vec3;

use crate::Result;
use crate::race::{Outcome, Trial};

/// Where a move left a walker.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Stance {
    pub feet: Vec3,
    pub grounded: bool,
}

/// An engine with a scene's walkers in it.
pub trait WalkerEngine {
    /// Moves each walker at its velocity for a frame, and updates its stance.
    fn frame(&mut self, velocities: &[Vec3], stances: &mut [Stance]) -> Result<()>;
}

pub struct WalkerTrial {
    scene: Rc<WalkerScene>,
    engine: Box<dyn WalkerEngine>,
    velocities: Vec<Vec3>,
    stances: Vec<Stance>,
    /// The last frame that was prepared, and the feet before it.
    frame: u32,
    before: Vec<Vec3>,
    tally: Tally,
    airborne: usize,
    depth: f32,
}

impl WalkerTrial {
    pub fn new(scene: Rc<WalkerScene>, engine: Box<dyn WalkerEngine>) -> Self {
        let before: Vec<Vec3> = scene.walkers.iter().map(|walker| walker.start).collect();
        let stances = before.iter().map(|&feet| Stance { feet, grounded: false }).collect();
        let (velocities, tally) = (vec![Vec3::ZERO; before.len()], Tally::default());
        Self {
            scene,
            engine,
            velocities,
            stances,
            frame: 0,
            before,
            tally,
            airborne: 0,
            depth: 0.0,
        }
    }

    fn feet(&self) -> Vec<Vec3> {
        self.stances.iter().map(|stance| stance.feet).collect()
    }

    fn count_last_frame(&mut self) {
        let (after, moves) = (self.feet(), self.tally.moves);
        self.tally.add(&self.scene, self.frame, &self.before, &after);
        if self.tally.moves > moves {
            self.airborne += self.stances.iter().filter(|stance| !stance.grounded).count();
        }
        self.before = after;
    }
}

impl Trial for WalkerTrial {
    fn prepare(&mut self, frame: u32) {
        self.count_last_frame();
        self.frame = frame;
        let walkers = self.scene.walkers.iter().zip(&self.stances);
        for (velocity, (walker, stance)) in self.velocities.iter_mut().zip(walkers) {
            let falling = if stance.grounded { 0.0 } else { velocity.y };
            *velocity = walker.velocity(frame).with_y(falling) + GRAVITY * FRAME_TIME;
        }
    }

    fn frame(&mut self) -> Result<()> {
        self.engine.frame(&self.velocities, &mut self.stances)
    }

    fn sample(&mut self) {
        self.depth = largest([self.depth, quality::depth(&self.scene.ground, &self.feet())]);
    }

    fn finish(mut self: Box<Self>) -> Result<Outcome> {
        self.count_last_frame();
        let quality = vec![
            ("stalls", self.tally.stalls as f32),
            ("lurches", self.tally.lurches as f32),
            ("slowing_pct", self.tally.slowing() * 100.0),
            ("airborne_pct", self.airborne as f32 / self.tally.moves.max(1) as f32 * 100.0),
            ("depth_mm", self.depth * 1e3),
        ];
        Ok(Outcome { quality, bytes_per_particle: None })
    }
}
