//! Drives any engine through a cloth scene, and measures what it gives back.

use std::rc::Rc;

use crumple_scenes::FRAME_TIME;
use crumple_scenes::cloth::quality::{self, Strain};
use crumple_scenes::cloth::{ClothInputs, ClothScene};
use glam::Vec3;

use crate::Result;
use crate::race::{Outcome, Trial};

/// A vertex this near a capsule counts as touching it, in metres.
const TOUCH_MARGIN: f32 = 0.002;

/// An engine with a cloth scene in it.
pub trait ClothEngine {
    /// Writes the inputs, steps, and copies the positions out, as a renderer would need.
    fn frame(&mut self, inputs: &ClothInputs) -> Result<()>;
    /// What was last copied out for an instance, as the scene's vertices in world space.
    fn vertices(&self, instance: usize) -> Vec<Vec3>;
    /// Ends the run, and returns the bytes held for each particle, if they are known.
    fn finish(self: Box<Self>) -> Result<Option<f32>> {
        Ok(None)
    }
}

pub struct ClothTrial {
    scene: Rc<ClothScene>,
    engine: Box<dyn ClothEngine>,
    inputs: ClothInputs,
    last_frame: u32,
    before_last_frame: Vec<Vec<Vec3>>,
    strains: Vec<f32>,
    /// One for each sample of each instance.
    penetrations: Vec<f32>,
    touching: usize,
    /// In each sample, if the cloth collides with itself.
    crossings: Vec<f32>,
}

impl ClothTrial {
    pub fn new(scene: Rc<ClothScene>, engine: Box<dyn ClothEngine>, last_frame: u32) -> Self {
        Self {
            engine,
            inputs: scene.inputs(0),
            last_frame,
            before_last_frame: Vec::new(),
            strains: Vec::new(),
            penetrations: Vec::new(),
            touching: 0,
            crossings: Vec::new(),
            scene,
        }
    }

    fn vertices(&self) -> Vec<Vec<Vec3>> {
        (0..self.scene.mounts.len()).map(|instance| self.engine.vertices(instance)).collect()
    }
}

impl Trial for ClothTrial {
    fn prepare(&mut self, frame: u32) {
        self.inputs = self.scene.inputs(frame);
        if frame == self.last_frame && self.scene.settles() {
            self.before_last_frame = self.vertices();
        }
    }

    fn frame(&mut self) -> Result<()> {
        self.engine.frame(&self.inputs)
    }

    fn sample(&mut self) {
        let ClothScene { mesh, structural_edges, .. } = &*self.scene;
        if self.scene.settles() {
            // Only the strain at rest counts.
            self.strains.clear();
        }
        for (instance, positions) in self.vertices().into_iter().enumerate() {
            let capsules = self.inputs.capsules_of(instance);
            self.strains.extend(quality::edge_strains(
                structural_edges,
                &mesh.positions,
                &positions,
            ));
            self.penetrations.push(quality::penetration(&positions, capsules));
            self.touching += quality::touching(&positions, capsules, TOUCH_MARGIN);
            if self.scene.self_thickness > 0.0 {
                let count = quality::crossings(
                    (&positions, &mesh.edges()),
                    (&positions, &mesh.triangles),
                    true,
                );
                self.crossings.push(count as f32);
            }
        }
    }

    fn finish(self: Box<Self>) -> Result<Outcome> {
        let last_frame = self.vertices();
        let strain = Strain::summarise(self.strains);
        let mut figures = vec![
            ("strain_mean_pct", strain.mean * 100.0),
            ("strain_p99_pct", strain.p99 * 100.0),
            ("strain_max_pct", strain.max * 100.0),
        ];
        if self.scene.settles() {
            let speeds = (self.before_last_frame.iter().zip(&last_frame))
                .map(|(before, after)| quality::residual_speed(before, after, FRAME_TIME));
            figures.push(("residual_mm_s", quality::largest(speeds) * 1e3));
        } else {
            let samples = self.penetrations.len() as f32;
            figures.extend([
                ("depth_mean_mm", self.penetrations.iter().sum::<f32>() / samples * 1e3),
                ("depth_max_mm", quality::largest(self.penetrations) * 1e3),
                ("contacts", self.touching as f32 / samples),
            ]);
        }
        if let Some(&last) = self.crossings.last() {
            let mean = self.crossings.iter().sum::<f32>() / self.crossings.len() as f32;
            figures.extend([("crossings_mean", mean), ("crossings_last", last)]);
        }
        Ok(Outcome { quality: figures, bytes_per_particle: self.engine.finish()? })
    }
}
