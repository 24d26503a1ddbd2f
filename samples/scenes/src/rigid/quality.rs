//! Measures of how well rigid bodies were simulated, from their poses alone. A pose that is not a
//! number spoils each measure, so that a blow-up cannot pass for a good result.

use glam::{DVec3, Vec3};

use super::{Polytope, RigidScene};
use crate::cloth::quality::largest;
use crate::shape::Pose;

/// A summary of one figure for each body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spread {
    /// The average.
    pub mean: f32,
    /// The largest.
    pub max: f32,
}

impl Spread {
    pub(crate) fn of(values: &[f32]) -> Self {
        let sum: f64 = values.iter().copied().map(f64::from).sum();
        let mean = (sum / values.len().max(1) as f64) as f32;
        Self { mean, max: largest(values.iter().copied()) }
    }
}

/// Each body's deepest overlap, in metres. A body that overlaps nothing counts as zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Penetration {
    /// With another body.
    pub bodies: Spread,
    /// With the level. The mean is over the bodies that overlap it, as most are nowhere near.
    pub level: Spread,
}

/// Measures one scene. Each method takes a pose for each of its bodies, and panics otherwise.
#[derive(Clone, Debug)]
pub struct Gauge {
    /// In world space.
    level: Vec<Boxed>,
    /// Each in its own frame.
    bodies: Vec<Polytope>,
    density: f32,
    bounds: [Vec3; 2],
}

impl Gauge {
    /// Works out the scene's geometry.
    pub fn new(scene: &RigidScene) -> Self {
        let level = scene.level.iter().map(|solid| Polytope::new(&solid.shape).at(&solid.pose));
        Self {
            level: level.map(Boxed::new).collect(),
            bodies: scene.bodies.iter().map(|body| Polytope::new(&body.shape)).collect(),
            density: scene.density,
            bounds: scene.bounds,
        }
    }

    /// What each body should weigh, in kg.
    pub fn masses(&self) -> impl Iterator<Item = f32> {
        self.bodies.iter().map(|body| body.volume() as f32 * self.density)
    }

    /// How deep the bodies are in each other, and in the level.
    pub fn penetration(&self, poses: &[Pose]) -> Penetration {
        if !poses.iter().all(|pose| pose.position.is_finite() && pose.rotation.is_finite()) {
            let spoilt = Spread::of(&[f32::NAN]);
            return Penetration { bodies: spoilt, level: spoilt };
        }
        let mut bodies: Vec<Boxed> = self.placed(poses).map(Boxed::new).collect();
        bodies.sort_by(|a, b| a.low.x.total_cmp(&b.low.x));

        let mut deepest = vec![0.0_f32; bodies.len()];
        for (a, body) in bodies.iter().enumerate() {
            for b in (a + 1..bodies.len()).take_while(|&b| bodies[b].low.x < body.high.x) {
                let depth = body.depth(&bodies[b]);
                deepest[a] = deepest[a].max(depth);
                deepest[b] = deepest[b].max(depth);
            }
        }
        let sunk = |body: &Boxed| largest(self.level.iter().map(|solid| body.depth(solid)));
        let sunk: Vec<f32> = bodies.iter().map(sunk).filter(|&depth| depth > 0.0).collect();
        Penetration { bodies: Spread::of(&deepest), level: Spread::of(&sunk) }
    }

    /// How many bodies have their origin outside the scene's bounds.
    pub fn escaped(&self, poses: &[Pose]) -> usize {
        assert_eq!(poses.len(), self.bodies.len());
        let [low, high] = self.bounds;
        let inside = |point: Vec3| point.cmpge(low).all() && point.cmple(high).all();
        poses.iter().filter(|pose| !inside(pose.position)).count()
    }

    /// The speed of each body's fastest vertex between two moments `dt` seconds apart, in m/s.
    pub fn residual_speed(&self, before: &[Pose], after: &[Pose], dt: f32) -> Spread {
        let speed = |(before, after): (Polytope, Polytope)| {
            let moves = before.vertices().iter().zip(after.vertices());
            largest(moves.map(|(a, b)| a.distance(*b) as f32)) / dt
        };
        Spread::of(&self.placed(before).zip(self.placed(after)).map(speed).collect::<Vec<_>>())
    }

    fn placed(&self, poses: &[Pose]) -> impl Iterator<Item = Polytope> {
        assert_eq!(poses.len(), self.bodies.len());
        self.bodies.iter().zip(poses).map(|(body, pose)| body.at(pose))
    }
}

/// A polytope and the box around it.
#[derive(Clone, Debug)]
struct Boxed {
    polytope: Polytope,
    low: DVec3,
    high: DVec3,
}

impl Boxed {
    fn new(polytope: Polytope) -> Self {
        let vertices = || polytope.vertices().iter().copied();
        let low = vertices().fold(DVec3::INFINITY, DVec3::min);
        let high = vertices().fold(DVec3::NEG_INFINITY, DVec3::max);
        Self { polytope, low, high }
    }

    fn depth(&self, other: &Self) -> f32 {
        let near = self.low.cmplt(other.high).all() && other.low.cmplt(self.high).all();
        if near { self.polytope.depth(&other.polytope) as f32 } else { 0.0 }
    }
}
