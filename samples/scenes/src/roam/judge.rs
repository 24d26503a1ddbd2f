//! Geometry by brute force, which shares nothing with the engine that it judges.

use glam::DVec3;

use crate::mesh::Mesh;

/// A level's triangles, each with the corners of its box.
pub(super) struct Judge(Vec<([DVec3; 3], [DVec3; 2])>);

impl Judge {
    pub fn new(level: &Mesh) -> Self {
        let boxed = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|vertex| level.positions[vertex as usize].as_dvec3());
            ([a, b, c], [a.min(b).min(c), a.max(b).max(c)])
        };
        Self(level.triangles.iter().map(boxed).collect())
    }

    /// The distance from a segment to the level, or `most` if that is less.
    pub fn distance(&self, [a, b]: [DVec3; 2], most: f64) -> f64 {
        let (low, high) = (a.min(b) - most, a.max(b) + most);
        let near =
            self.0.iter().filter(|(_, [min, max])| (min.cmple(high) & low.cmple(*max)).all());
        near.map(|(triangle, _)| to_triangle([a, b], *triangle)).fold(most, f64::min)
    }
}

fn to_triangle([p, q]: [DVec3; 2], [a, b, c]: [DVec3; 3]) -> f64 {
    let edges = [[a, b], [b, c], [c, a]];
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let is_over =
        |point: DVec3| edges.iter().all(|&[u, v]| (v - u).cross(point - u).dot(normal) > 0.0);
    let heights = [p, q].map(|end| normal.dot(end - a));
    if heights[0] * heights[1] < 0.0 && is_over(p.lerp(q, heights[0] / (heights[0] - heights[1]))) {
        return 0.0;
    }
    let ends = [p, q].into_iter().zip(heights).filter(|(end, _)| is_over(*end));
    (ends.map(|(_, height)| height.abs()))
        .chain(edges.map(|edge| between_segments([p, q], edge)))
        .fold(f64::MAX, f64::min)
}

fn between_segments([p, q]: [DVec3; 2], [a, b]: [DVec3; 2]) -> f64 {
    let to_segment = |point: DVec3, from: DVec3, to: DVec3| {
        let share = (point - from).dot(to - from) / (to - from).length_squared().max(1e-30);
        point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
    };
    // Where the two lines come nearest, if they are not parallel.
    let square = (q - p).cross(b - a);
    let share = (a - p).cross(b - a).dot(square) / square.length_squared().max(1e-30);
    [p, q, p.lerp(q, share.clamp(0.0, 1.0))]
        .map(|point| to_segment(point, a, b))
        .into_iter()
        .chain([a, b].map(|point| to_segment(point, p, q)))
        .fold(f64::MAX, f64::min)
}
