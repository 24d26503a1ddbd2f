//! Drops any engine's jelly, and measures what it gives back.

use std::rc::Rc;

use crumple_scenes::soft::{JellyScene, volume};
use glam::Vec3;

use crate::Result;
use crate::race::{Outcome, Trial};

/// The last looks, over which a wobble that remains is averaged away.
const SETTLED_LOOKS: usize = 12;

/// An engine with a scene's jelly in it.
pub trait JellyEngine {
    /// Steps, and reads the nodes back. Gives the iterations of conjugate gradients, if it knows them.
    fn frame(&mut self, nodes: &mut [Vec3]) -> Result<u32>;
}

pub struct JellyTrial {
    scene: Rc<JellyScene>,
    engine: Box<dyn JellyEngine>,
    nodes: Vec<Vec3>,
    iterations: Vec<u32>,
    /// The volume and the mean height at each look.
    looks: Vec<[f64; 2]>,
}

impl JellyTrial {
    pub fn new(scene: Rc<JellyScene>, engine: Box<dyn JellyEngine>) -> Self {
        Self {
            nodes: scene.nodes.clone(),
            scene,
            engine,
            iterations: Vec::new(),
            looks: Vec::new(),
        }
    }

    fn volumes(&self) -> impl Iterator<Item = f64> {
        self.scene.tets.iter().map(|&tet| volume(&self.nodes, tet))
    }
}

impl Trial for JellyTrial {
    fn prepare(&mut self, _: u32) {
        self.iterations.reserve(1);
    }

    fn frame(&mut self) -> Result<()> {
        self.engine.frame(&mut self.nodes).map(|iterations| self.iterations.push(iterations))
    }

    fn sample(&mut self) {
        let heights = self.nodes.iter().map(|node| f64::from(node.y));
        let (sum, lowest) = (heights.clone().sum::<f64>(), heights.fold(f64::INFINITY, f64::min));
        self.looks.push([self.volumes().sum(), sum / self.nodes.len() as f64 - lowest]);
    }

    fn finish(self: Box<Self>) -> Result<Outcome> {
        let last = &self.looks[self.looks.len().saturating_sub(SETTLED_LOOKS)..];
        let [volume, height] =
            [0, 1].map(|at| last.iter().map(|it| it[at]).sum::<f64>() / last.len() as f64);
        let iterations = self.iterations.iter().sum::<u32>() as f32 / self.iterations.len() as f32;
        let quality = vec![
            ("volume_pct", 100.0 * volume as f32),
            ("volume_error_pct", 100.0 * (volume - self.scene.resting_volume()).abs() as f32),
            ("sag_mm", 1000.0 * (0.5 - height) as f32),
            ("inverted", self.volumes().filter(|&it| it <= 0.0).count() as f32),
            ("iterations", iterations),
        ];
        Ok(Outcome { quality, bytes_per_particle: None })
    }
}
