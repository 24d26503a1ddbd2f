//! Drives any engine through a rigid scene, and measures what it gives back.

use std::rc::Rc;

use crumple_scenes::FRAME_TIME;
use crumple_scenes::cloth::quality::largest;
use crumple_scenes::rigid::quality::{Gauge, Penetration};
use crumple_scenes::shape::Pose;

use crate::Result;
use crate::race::{Outcome, Trial};

/// How far a mass may be from the scene's, as a fraction: hull builders merge nearly flat faces.
const MASS_TOLERANCE: f32 = 0.02;

/// An engine with a rigid scene in it.
pub trait RigidEngine {
    /// Steps, and copies every body's pose out, as a renderer would need.
    fn frame(&mut self) -> Result<()>;
    /// What was last copied out, in the scene's order.
    fn poses(&self) -> Vec<Pose>;
    /// What the engine takes each body to weigh, in kg.
    fn masses(&self) -> Result<Vec<f32>>;
    /// Ends the run, with an error if the engine knows that its results are void.
    fn finish(self: Box<Self>) -> Result<()> {
        Ok(())
    }
}

pub struct RigidTrial {
    gauge: Rc<Gauge>,
    engine: Box<dyn RigidEngine>,
    last_frame: u32,
    before_last_frame: Vec<Pose>,
    latest: Penetration,
    /// The deepest overlap of any sample.
    peak: f32,
}

impl RigidTrial {
    /// Refuses an engine whose masses show that it was given another scene.
    pub fn new(gauge: Rc<Gauge>, engine: Box<dyn RigidEngine>, last_frame: u32) -> Result<Self> {
        for (body, (mass, due)) in engine.masses()?.into_iter().zip(gauge.masses()).enumerate() {
            if !(-MASS_TOLERANCE..=MASS_TOLERANCE).contains(&(mass / due - 1.0)) {
                return Err(format!("body {body} weighs {mass} kg, and should weigh {due}").into());
            }
        }
        let (before_last_frame, latest) = Default::default();
        Ok(Self { gauge, engine, last_frame, before_last_frame, latest, peak: 0.0 })
    }
}

impl Trial for RigidTrial {
    fn prepare(&mut self, frame: u32) {
        if frame == self.last_frame {
            self.before_last_frame = self.engine.poses();
        }
    }

    fn frame(&mut self) -> Result<()> {
        self.engine.frame()
    }

    fn sample(&mut self) {
        self.latest = self.gauge.penetration(&self.engine.poses());
        self.peak = largest([self.peak, self.latest.bodies.max, self.latest.level.max]);
    }

    fn finish(self: Box<Self>) -> Result<Outcome> {
        let (poses, Penetration { bodies, level }) = (self.engine.poses(), self.latest);
        let speed = self.gauge.residual_speed(&self.before_last_frame, &poses, FRAME_TIME);
        let quality = vec![
            ("depth_mean_mm", bodies.mean * 1e3),
            ("depth_max_mm", bodies.max * 1e3),
            ("level_mean_mm", level.mean * 1e3),
            ("level_max_mm", level.max * 1e3),
            ("peak_mm", self.peak * 1e3),
            ("escaped", self.gauge.escaped(&poses) as f32),
            ("residual_mean_mm_s", speed.mean * 1e3),
            ("residual_mm_s", speed.max * 1e3),
        ];
        self.engine.finish()?;
        Ok(Outcome { quality, bytes_per_particle: None })
    }
}
