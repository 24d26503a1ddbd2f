//! The four points that best stand for many.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::ManifoldPoint;
use super::solid::{greater, lesser};

/// A direction that few edges are square to. Of level points, the furthest along it leads.
const SKEW: Vec3 = Vec3::new(0.811, 0.337, 0.478);
/// The slope, in radians, by which that also breaks ties in depth.
const TIE_SLOPE: f32 = 1e-4;
/// How many slops deeper a later point must be to lead.
const TIE_DEPTH: f32 = 0.02;
/// A point that adds no more than this many slops to the outline is not worth solving.
const NEGLIGIBLE: f32 = 4.0;
/// Points that touch carry the body, and count double. This many slops off, half of that is gone.
const FADE: f32 = 10.0;
/// A later point must score this many times an earlier one, so that rounding does not choose among
/// those of a regular polygon.
const CLEAR_LEAD: f32 = 1.004;

/// All of the points if they fit, or else the best.
#[inline]
pub(super) fn to_four(
    points: &[ManifoldPoint],
    normal: Vec3,
    slop: f32,
) -> ArrayVec<ManifoldPoint, 4> {
    ArrayVec::try_from(points).unwrap_or_else(|_| spanning(points, normal, slop))
}

/// The deepest of at least one point, and up to three more that span the most area with it. Close
/// calls go to the earlier point.
pub(super) fn spanning(
    points: &[ManifoldPoint],
    normal: Vec3,
    slop: f32,
) -> ArrayVec<ManifoldPoint, 4> {
    let depths = points.iter().map(|point| point.separation);
    let least = depths.clone().fold(f32::MAX, lesser);
    let is_level = depths.fold(f32::MIN, greater) - least <= slop;
    let (mut first, mut bar) = (points[0], f32::MIN);
    for point in points {
        let along = (point.position - points[0].position).dot(SKEW);
        let lead = if is_level { along } else { along * TIE_SLOPE - point.separation };
        if lead > bar {
            (first, bar) = (*point, lead + TIE_DEPTH * slop);
        }
    }
    let mut choice =
        Choice { points, chosen: ArrayVec::new(), touching: least + slop, fade: FADE * slop };
    choice.chosen.push(first);
    choice.widen(first.position, normal, NEGLIGIBLE * slop);
    choice.chosen
}

struct Choice<'a> {
    points: &'a [ManifoldPoint],
    chosen: ArrayVec<ManifoldPoint, 4>,
    /// The separation up to which a point counts double.
    touching: f32,
    fade: f32,
}

impl Choice<'_> {
    /// Adds to the point at `p` those that widen the outline most, and by more than `least`.
    #[inline]
    fn widen(&mut self, p: Vec3, normal: Vec3, least: f32) -> Option<Vec3> {
        let span = |from: Vec3, to: Vec3| (to - from).cross(normal).length_squared();
        let q = self.add(least * least, |x| span(p, x))?;
        let (length, left) = (span(p, q).sqrt(), normal.cross(q - p));
        let Some(r) = self.add(least * length, |x| left.dot(x - p).abs()) else {
            // They lie on a line, and the deepest may be inside it.
            return self.add((length + least) * (length + least), |x| span(q, x));
        };
        let up = normal * 1.0_f32.copysign(left.dot(r - p));
        let sides = [(p, q), (q, r), (r, p)].map(|(from, to)| (from, (to - from).cross(up)));
        self.add(least * length, |x| {
            sides.iter().map(|&(from, outwards)| outwards.dot(x - from)).fold(0.0, greater)
        })
    }

    /// Adds the best point with a new id, if any scores above `least`.
    #[inline]
    fn add(&mut self, least: f32, score: impl Fn(Vec3) -> f32) -> Option<Vec3> {
        let (mut best, mut bar) = (None, 0.0);
        for point in self.points {
            let (score, clear) =
                (score(point.position), greater(point.separation - self.touching, 0.0));
            let worth = score + score * self.fade / (self.fade + clear);
            if score > least && worth > bar && self.chosen.iter().all(|other| other.id != point.id)
            {
                (best, bar) = (Some(*point), worth * CLEAR_LEAD);
            }
        }
        self.chosen.extend(best);
        best.map(|point| point.position)
    }
}
