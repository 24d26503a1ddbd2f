//! Measures of how well a cloth was simulated. A position that is not a number spoils the measure
//! too, so that a blow-up cannot pass for a good result.

use glam::{DVec3, Vec3};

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

/// How many `edges` of some `points` pass through a triangle of a mesh. If `same`, the points are the
/// mesh's, and an edge never crosses a triangle that it shares one with.
pub fn crossings(
    (points, edges): (&[Vec3], &[[u32; 2]]),
    (positions, triangles): (&[Vec3], &[[u32; 3]]),
    same: bool,
) -> usize {
    let corners = |triangle: &[u32; 3]| triangle.map(|corner| positions[corner as usize]);
    let perimeter = |[a, b, c]: [Vec3; 3]| a.distance(b) + b.distance(c) + c.distance(a);
    let size =
        0.5 * triangles.iter().map(corners).map(perimeter).sum::<f32>() / triangles.len() as f32;
    let cells = |[a, b, c]: [Vec3; 3]| {
        let [low, high] =
            [a.min(b).min(c), a.max(b).max(c)].map(|it| (it / size).floor().as_ivec3());
        let row = move |(x, y)| (low.z..=high.z).map(move |z| [x, y, z]);
        (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |y| (x, y))).flat_map(row)
    };
    let mut grid = Vec::from_iter(
        triangles.iter().flat_map(|it| cells(corners(it)).map(move |cell| (cell, it))),
    );
    grid.sort_unstable_by_key(|entry| entry.0);

    let crosses = |edge: &&[u32; 2]| {
        let [from, to] = edge.map(|end| points[end as usize]);
        let within = |cell| {
            grid[grid.partition_point(|it| it.0 < cell)..].iter().take_while(move |it| it.0 == cell)
        };
        let mut near = cells([from, to, to]).flat_map(within).map(|entry| entry.1);
        near.any(|it| {
            !(same && it.iter().any(|end| edge.contains(end))) && pierces([from, to], corners(it))
        })
    };
    edges.iter().filter(crosses).count()
}

fn pierces(segment: [Vec3; 2], triangle: [Vec3; 3]) -> bool {
    let ([from, to], [a, b, c]) = (segment.map(DVec3::from), triangle.map(DVec3::from));
    let side = |[p, q, r, s]: [DVec3; 4]| (q - p).cross(r - p).dot(s - p);
    let around = DVec3::from([[a, b], [b, c], [c, a]].map(|[p, q]| side([from, to, p, q])));
    side([a, b, c, from]) * side([a, b, c, to]) < 0.0
        && (around.min_element() >= 0.0 || around.max_element() <= 0.0)
}
