//! The triangles around a probe, found once for many casts from about one place.
//!
//! Each keeps a plane that parts it from the probe. Most casts never cross that plane, and pass
//! over the triangle for two dot products.

use glam::DVec3;

use super::cast::Cast;
use super::piece::Piece;
use super::{Hit, Probe, StartOverlap, TOUCH_DISTANCE};
use crate::collision::{Convex, Core, Kind, Shape, Triangle, separation};

/// With more triangles than this about, the shape's own tree is the quicker.
const MAX_NEARBY: usize = 192;

/// A triangle, and how it lay to the probe that gathered it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearby {
    triangle: Triangle,
    /// Towards the probe.
    normal: DVec3,
    /// Along that, without the probe's margin, in metres.
    clearance: f64,
}

impl Shape {
    /// Adds the triangles that a convex probe may meet within `range` of where it is. It adds none
    /// and says no if this is no mesh or height field, or if they are too many.
    pub(crate) fn gather(
        &self,
        probe: &Probe<'_>,
        range: [DVec3; 2],
        out: &mut Vec<Nearby>,
    ) -> bool {
        let (Kind::Triangles(_), Some((_, convex))) = (self.kind(), probe.parts().next()) else {
            return false;
        };
        let ([min, max], first) = (convex.extent(), out.len());
        let margin = f64::from(probe.margin);
        let mut room = MAX_NEARBY as isize;
        let per_half = match convex.core {
            Core::Segment { half } => half / half.length_squared().max(f64::EPSILON),
            _ => DVec3::ZERO,
        };
        self.pieces_in([min + range[0], max + range[1]], |_, piece| {
            room -= 1;
            if let (Piece::Triangle(&triangle), 0..) = (piece, room) {
                let (normal, clearance) = parting(&convex, per_half, &triangle);
                let advance = (normal * range[0]).min(normal * range[1]).element_sum();
                if clearance + advance <= TOUCH_DISTANCE {
                    out.push(Nearby { triangle, normal, clearance: clearance + margin });
                }
            }
        });
        if room < 0 {
            out.truncate(first);
        }
        room >= 0
    }
}

impl Nearby {
    /// No more than the gap to the probe, once that has moved by `offset` and taken a margin.
    #[inline]
    fn least_gap(&self, offset: DVec3, margin: f32) -> f64 {
        self.clearance + self.normal.dot(offset) - f64::from(margin) - TOUCH_DISTANCE
    }

    /// Whether the probe may then overlap any of them.
    pub fn may_overlap(triangles: &[Self], offset: DVec3, margin: f32) -> bool {
        triangles.iter().any(|near| near.least_gap(offset, margin) <= 0.0)
    }

    /// As [`Shape::cast_shape`], for the probe that gathered them, now `offset` from where it was.
    pub fn cast(
        triangles: &[Self],
        probe: &Probe<'_>,
        offset: DVec3,
        translation: DVec3,
        start: StartOverlap,
    ) -> Option<Hit> {
        let entry = |near: &Self| {
            let (gap, closing) =
                (near.least_gap(offset, probe.margin), -near.normal.dot(translation));
            if gap > closing.max(0.0) { f64::INFINITY } else { (gap / closing.abs()).max(0.0) }
        };
        // The likeliest goes first, since its hit rules out most of the rest.
        let entries = triangles.iter().map(entry).enumerate();
        let (likeliest, _) =
            entries.filter(|&(_, at)| at <= 1.0).min_by(|a, b| a.1.total_cmp(&b.1))?;

        let (_, convex) = probe.parts().next()?;
        let mut cast = Cast::new(translation, start);
        let rest = triangles[..likeliest].iter().chain(&triangles[likeliest + 1..]);
        for near in [&triangles[likeliest]].into_iter().chain(rest) {
            if entry(near) <= cast.limit {
                cast.try_piece(&convex, Piece::Triangle(&near.triangle), [near.triangle.part, 0]);
            }
        }
        cast.best
    }
}

/// A direction from a triangle to a convex thing, and their gap along it. Any direction is safe,
/// and the nearer to the shortest way the more it rules out.
/// `per_half` is a capsule's half axis over its length squared.
#[inline(always)]
fn parting(convex: &Convex<'_>, per_half: DVec3, triangle: &Triangle) -> (DVec3, f64) {
    let [a, b, c] = triangle.corners;
    let corners = [a.into(), b.into(), c.into()];
    let (normal, bottom) = match convex.core {
        Core::Point => round_parting(convex.centre, DVec3::ZERO, per_half, corners),
        Core::Segment { half } => round_parting(convex.centre, half, per_half, corners),
        _ => {
            let found = separation(convex, &Convex::triangle(triangle.corners), f64::MAX);
            let normal = found.map_or(DVec3::Y, |found| found.normal);
            (normal, normal.dot(convex.support(-normal)))
        }
    };
    let [a, b, c] = [normal.dot(corners[0]), normal.dot(corners[1]), normal.dot(corners[2])];
    let top = if a > b { a } else { b };
    (normal, bottom - convex.radius - if top > c { top } else { c })
}

/// The direction for a segment, and how far along it the segment begins.
#[inline(always)]
fn round_parting(centre: DVec3, half: DVec3, per_half: DVec3, corners: [DVec3; 3]) -> (DVec3, f64) {
    let middle = (corners[0] + corners[1] + corners[2]) * (1.0 / 3.0);
    let point = centre + half * (middle - centre).dot(per_half).clamp(-1.0, 1.0);
    let normal = way_from(corners, point).normalize_or(DVec3::Y);
    (normal, normal.dot(centre) - normal.dot(half).abs())
}

/// Along the shortest way from a triangle to a point. It takes no branch, as none could be foreseen.
#[inline(always)]
fn way_from(corners: [DVec3; 3], point: DVec3) -> DVec3 {
    let face = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    let (mut ways, mut best, mut least) = ([face * face.dot(point - corners[0]); 4], 3, f64::MAX);
    for start in 0..3 {
        let (edge, offset) = (corners[(start + 1) % 3] - corners[start], point - corners[start]);
        ways[start] = offset - edge * (edge.dot(offset) / edge.length_squared()).clamp(0.0, 1.0);
        let square = ways[start].length_squared();
        let is_nearer = (edge.cross(face).dot(offset) > 0.0) & (square < least);
        (best, least) = std::hint::select_unpredictable(is_nearer, (start, square), (best, least));
    }
    ways[best]
}
