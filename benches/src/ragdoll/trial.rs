//! Drives any engine through a ragdoll scene, and measures what it gives back.

use std::rc::Rc;

use crumple_scenes::FRAME_TIME;
use crumple_scenes::cloth::quality::largest;
use crumple_scenes::ragdoll::{RagdollScene, quality};
use crumple_scenes::shape::Pose;

use crate::Result;
use crate::race::{Outcome, Trial};
use crate::rigid::RigidEngine;

/// How far a ragdoll's mass may be from the scene's, as a fraction.
const MASS_TOLERANCE: f32 = 1e-3;

pub struct RagdollTrial {
    scene: Rc<RagdollScene>,
    engine: Box<dyn RigidEngine>,
    /// Before the last frame that was prepared.
    before: Vec<Pose>,
    /// The widest gap of any frame.
    peak: f32,
}

impl RagdollTrial {
    /// Refuses an engine whose masses show that it was given another scene.
    pub fn new(scene: Rc<RagdollScene>, engine: Box<dyn RigidEngine>) -> Result<Self> {
        let due: f32 = scene.parts.iter().map(|part| part.mass).sum();
        for (ragdoll, masses) in engine.masses()?.chunks(scene.parts.len()).enumerate() {
            let mass: f32 = masses.iter().sum();
            if !(-MASS_TOLERANCE..=MASS_TOLERANCE).contains(&(mass / due - 1.0)) {
                return Err(format!("ragdoll {ragdoll} weighs {mass} kg, not {due}").into());
            }
        }
        Ok(Self { scene, engine, before: Vec::new(), peak: 0.0 })
    }
}

impl Trial for RagdollTrial {
    /// A joint is widest for a frame or two, which samples would miss.
    fn prepare(&mut self, _frame: u32) {
        self.before = self.engine.poses();
        self.peak = largest([self.peak, quality::gaps(&self.scene, &self.before).max]);
    }

    fn frame(&mut self) -> Result<()> {
        self.engine.frame()
    }

    fn sample(&mut self) {}

    fn finish(self: Box<Self>) -> Result<Outcome> {
        let (scene, poses) = (&*self.scene, self.engine.poses());
        let (gaps, overruns) = (quality::gaps(scene, &poses), quality::overruns(scene, &poses));
        let depths = quality::depths(scene, &poses);
        let speeds = quality::speeds(scene, &self.before, &poses, FRAME_TIME);
        let quality = vec![
            ("gap_peak_mm", largest([self.peak, gaps.max]) * 1e3),
            ("gap_mean_mm", gaps.mean * 1e3),
            ("overrun_mean_deg", overruns.mean.to_degrees()),
            ("overrun_max_deg", overruns.max.to_degrees()),
            ("depth_mean_mm", depths.mean * 1e3),
            ("depth_max_mm", depths.max * 1e3),
            ("residual_mean_mm_s", speeds.mean * 1e3),
        ];
        self.engine.finish()?;
        Ok(Outcome { quality, bytes_per_particle: None })
    }
}
