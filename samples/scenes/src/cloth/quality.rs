//! Measures of how well a cloth was simulated. A position that is not a number spoils the measure
//! too, so that a blow-up cannot pass for a good result.

use glam::Vec3;

use crate::shape::Capsule;

/// A summary of edge strains, as fractions of rest length.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Strain {
    /// The average.
    pub mean: f32,
    /// The 99th percentile.
    pub p99: f32,
    /// The largest.
    pub max: f32,
}

impl Strain {
    /// The strain of one cloth at one moment.
    pub fn measure(edges: &[[u32; 2]], rest: &[Vec3], positions: &[Vec3]) -> Self {
        Self::summarise(edge_strains(edges, rest, positions).collect())
    }

    /// Summarises [`edge_strains`], which may come from many cloths and frames.
    pub fn summarise(mut strains: Vec<f32>) -> Self {
        let count = strains.len();
        if count == 0 {
            return Self::default();
        }
        let mean = (strains.iter().copied().map(f64::from).sum::<f64>() / count as f64) as f32;
        let max = largest(strains.iter().copied());
        let p99 = *strains.select_nth_unstable_by((count * 99).div_ceil(100) - 1, f32::total_cmp).1;
        Self { mean, p99, max }
    }
}

/// How far each edge is from its rest length, stretched or squashed, as a fraction of that length.
pub fn edge_strains(
    edges: &[[u32; 2]],
    rest: &[Vec3],
    positions: &[Vec3],
) -> impl Iterator<Item = f32> {
    let length =
        |points: &[Vec3], [a, b]: [u32; 2]| points[a as usize].distance(points[b as usize]);
    edges.iter().map(move |&edge| (length(positions, edge) / length(rest, edge) - 1.0).abs())
}

/// The depth of the vertex that is deepest in a capsule, in metres; zero if all are outside.
pub fn penetration(positions: &[Vec3], capsules: &[Capsule]) -> f32 {
    largest(positions.iter().flat_map(|&p| capsules.iter().map(move |capsule| capsule.depth(p))))
}

/// How many vertices are inside a capsule, or within `margin` metres of one.
pub fn touching(positions: &[Vec3], capsules: &[Capsule], margin: f32) -> usize {
    positions.iter().filter(|&&p| capsules.iter().any(|c| c.depth(p) >= -margin)).count()
}

/// The speed of the fastest vertex between two moments `dt` seconds apart, in m/s.
pub fn residual_speed(before: &[Vec3], after: &[Vec3], dt: f32) -> f32 {
    largest(before.iter().zip(after).map(|(a, b)| a.distance(*b))) / dt
}

/// The largest value, or zero if that is larger. Unlike `f32::max`, it keeps a NaN.
pub fn largest(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(0.0, |most, x| if x > most || x.is_nan() { x } else { most })
}
