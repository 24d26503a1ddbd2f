//! The nearest points of segments and triangles, as weights of their corners.

use glam::{DVec3, Vec3};

use crate::xpbd::TINY;

#[inline]
pub(crate) fn blend([a, b, c]: [Vec3; 3], weights: Vec3) -> Vec3 {
    a + (b - a) * weights.y + (c - a) * weights.z
}

/// How far along a segment it is nearest to a point.
#[inline]
pub(super) fn on_segment([a, b]: [Vec3; 2], point: Vec3) -> f32 {
    ((point - a).dot(b - a) / (a.distance_squared(b) + TINY)).clamp(0.0, 1.0)
}

/// How far along each of two segments they are nearest.
#[inline]
pub(crate) fn between_segments(first: [Vec3; 2], second: [Vec3; 2]) -> [f32; 2] {
    let (u, v) = (first[1] - first[0], second[1] - second[0]);
    let across = u.cross(v);
    let free = (second[0] - first[0]).cross(v).dot(across) / (across.length_squared() + TINY);
    let t = on_segment(second, first[0] + u * free.clamp(0.0, 1.0));
    [on_segment(first, second[0] + v * t), t]
}

/// The foot of a point on a triangle's plane. With no area, it is beyond the first side.
#[inline]
pub(super) fn on_plane([a, b, c]: [Vec3; 3], point: Vec3) -> Vec3 {
    let (u, v, offset) = (b - a, c - a, point - a);
    let normal = u.cross(v);
    let square = normal.length_squared();
    if square < TINY {
        return Vec3::new(1.0, 1.0, -1.0);
    }
    let dual = offset.cross(normal) * (1.0 / square);
    let (y, z) = (-dual.dot(v), dual.dot(u));
    Vec3::new(1.0 - y - z, y, z)
}

/// The point of a triangle that is nearest to another, given that one's `foot` on its plane.
#[inline]
pub(super) fn from_foot(corners: [Vec3; 3], point: Vec3, foot: Vec3) -> Vec3 {
    let (mut best, mut least) = (foot, f32::INFINITY);
    for apex in (0..3).filter(|&apex| foot[apex] < 0.0) {
        let (from, to) = ((apex + 1) % 3, (apex + 2) % 3);
        let share = on_segment([corners[from], corners[to]], point);
        let weights = Vec3::AXES[from] * (1.0 - share) + Vec3::AXES[to] * share;
        let square = blend(corners, weights).distance_squared(point);
        if square < least {
            (best, least) = (weights, square);
        }
    }
    best
}

#[inline]
pub(crate) fn on_triangle(corners: [Vec3; 3], point: Vec3) -> Vec3 {
    from_foot(corners, point, on_plane(corners, point))
}

/// The share of `way` at which a segment goes through a triangle, from either side, and the weights
/// there. One that meets an edge goes through both of its triangles.
pub(crate) fn pierce([a, b, c]: [DVec3; 3], from: DVec3, way: DVec3) -> Option<(f64, DVec3)> {
    let [a, b, c] = [a - from, b - from, c - from];
    let volumes = DVec3::new(way.dot(b.cross(c)), way.dot(c.cross(a)), way.dot(a.cross(b)));
    let weights = volumes / volumes.element_sum();
    let share = (a * weights.x + b * weights.y + c * weights.z).dot(way) / way.length_squared();
    (weights.cmpge(DVec3::splat(-1e-9)).all() && (0.0..=1.0).contains(&share))
        .then_some((share, weights))
}
