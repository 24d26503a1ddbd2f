//! The best axis of every convex pair but two hulls.
//!
//! `a` is at the origin, unrotated, and ranks no lower than `b`. Each case tries the axes that have
//! a closed form, and leaves the rest to the general search.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::clip::{Axis, Clipper, Pair, nearest_shares};
use super::solid::{Form, highest, lesser};
use crate::collision::Hull;

/// Cores nearer than this many slops give a direction that is mostly rounding.
const TOUCHING: f32 = 0.1;

/// Leaves the points in `clipper`, unless the pair is further apart than its margin.
pub(super) fn touch(pair: &Pair<'_>, clipper: &mut Clipper) -> Option<Axis> {
    let axis = match (pair.a.form, pair.b.form) {
        (Form::Segment(a), Form::Segment(b)) => segments(pair, a, b),
        (Form::Segment(a), Form::Triangle(corners, _)) => segment_and_triangle(pair, a, corners),
        (Form::Hull(hull), Form::Segment(ends)) => return hull_and_ring(pair, hull, ends, clipper),
        (Form::Hull(hull), Form::Triangle(corners, _)) => {
            return hull_and_ring(pair, hull, corners, clipper);
        }
        (Form::Cylinder { radius, half_height }, Form::Segment([p, q])) if p == q => {
            cylinder_and_point(pair, Vec2::new(radius, half_height), p)
        }
        _ => return with_cylinder(pair, clipper),
    };
    settle(pair, axis, clipper)
}

/// Takes an axis if it is borne out, and otherwise searches.
fn settle(pair: &Pair<'_>, axis: Axis, clipper: &mut Clipper) -> Option<Axis> {
    if axis.separation > pair.margin {
        return None;
    }
    if axis.separation > f32::MIN && clipper.spread(pair, axis) {
        return Some(axis);
    }
    Some(clipper.spread_around(pair, pair.search(pair.margin)?))
}

/// The shortest way from one segment to another.
#[inline]
fn bridge(a: [Vec3; 2], b: [Vec3; 2]) -> Vec3 {
    let [s, t] = nearest_shares(a, b);
    (b[0] + (b[1] - b[0]) * t) - (a[0] + (a[1] - a[0]) * s)
}

/// The axis along the shortest of some bridges between cores, unless they touch.
#[inline]
fn across(pair: &Pair<'_>, bridges: impl Iterator<Item = Vec3>) -> Option<Axis> {
    let shortest =
        bridges.reduce(|a, b| if b.length_squared() < a.length_squared() { b } else { a })?;
    let length = shortest.length();
    let separation = length - pair.a.radius - pair.b.radius;
    (length > TOUCHING * pair.slop).then(|| Axis { normal: shortest / length, separation })
}

fn segments(pair: &Pair<'_>, a: [Vec3; 2], b: [Vec3; 2]) -> Axis {
    across(pair, [bridge(a, b)].into_iter()).unwrap_or_else(|| {
        // `a` lies along y.
        let normal = Vec3::Y.cross(b[1] - b[0]).normalize_or(Vec3::X);
        Axis { normal, separation: -pair.a.radius - pair.b.radius }
    })
}

/// The nearest edge. A mesh has already tried the face.
fn segment_and_triangle(pair: &Pair<'_>, a: [Vec3; 2], [p, q, r]: [Vec3; 3]) -> Axis {
    let bridges = [[p, q], [q, r], [r, p]].into_iter().map(|edge| bridge(a, edge));
    across(pair, bridges).filter(|axis| is_clear(pair, axis)).unwrap_or(Axis::NONE)
}

/// Whether no face is in the way of a bridge from an edge, as when a core ends over one.
fn is_clear(pair: &Pair<'_>, axis: &Axis) -> bool {
    pair.along(axis.normal).separation >= axis.separation - pair.slop
}

fn cylinder_and_point(pair: &Pair<'_>, size: Vec2, point: Vec3) -> Axis {
    let outside = Vec2::new(point.xz().length(), point.y.abs()) - size;
    let nearer_side = if outside.x > outside.y { Vec2::X } else { Vec2::Y };
    let profile = outside.max(Vec2::ZERO).normalize_or(nearer_side);
    let radial = point.xz().normalize_or(Vec2::X) * profile.x;
    let normal = Vec3::new(radial.x, profile.y.copysign(point.y), radial.y);
    Axis { normal, separation: profile.dot(outside) - pair.b.radius }
}

/// A hull against a core of two or three corners, by separating axes.
fn hull_and_ring<const N: usize>(
    pair: &Pair<'_>,
    hull: &Hull,
    corners: [Vec3; N],
    clipper: &mut Clipper,
) -> Option<Axis> {
    let (planes, radius) = (hull.planes(), pair.b.radius);
    let heights = |face: usize| corners.map(|corner| planes[face].distance(corner));
    let lowest = |heights: [f32; N]| heights.into_iter().fold(f32::MAX, lesser);
    let (index, gap) = highest((0..planes.len()).map(|face| lowest(heights(face))));
    let mut face = Axis { normal: planes[index].normal, separation: gap - radius };
    if let Form::Triangle(_, plane) = pair.b.form {
        let own = pair.along(-plane.normal);
        face = if own.separation + pair.slop >= face.separation { own } else { face };
    }
    if face.separation > pair.margin {
        return None;
    }
    // A way out of one triangle that merely works may lead into the next.
    let is_sure = face.separation + radius > -if N == 2 { pair.shallow() } else { pair.slop };
    if is_sure && clipper.spread(pair, face) {
        return Some(face);
    }

    // An edge gives an axis with a side of the ring when one of its faces looks along that side
    // and the other looks back.
    let mut best = face;
    for edge in hull.edges() {
        let [first, second] = edge.faces.map(usize::from);
        let (h, k) = (heights(first), heights(second));
        for from in 0..if N == 2 { 1 } else { N } {
            let (x, y) = (h[(from + 1) % N] - h[from], k[(from + 1) % N] - k[from]);
            if x * y < 0.0 {
                let (x, y) = (x.abs() / (x - y).abs(), y.abs() / (x - y).abs());
                let normal = planes[first].normal * y + planes[second].normal * x;
                let scale = normal.length_recip();
                let gap = lowest(std::array::from_fn(|i| h[i] * y + k[i] * x)) * scale;
                best = best.or_better(Axis { normal: normal * scale, separation: gap - radius });
            }
        }
    }
    if !is_sure && face.separation + pair.slop >= best.separation && clipper.spread(pair, face) {
        return Some(face);
    }
    if let Form::Segment(ends) = pair.b.form
        && best.separation <= pair.margin
        && best.separation + radius > 0.0
    {
        let is_seen = |face: &u16| heights(usize::from(*face)).iter().any(|&height| height > 0.0);
        let seen = hull.edges().iter().filter(|edge| edge.faces.iter().any(is_seen));
        let bridges = seen
            .map(|edge| bridge(edge.vertices.map(|end| hull.vertices()[usize::from(end)]), ends));
        best = across(pair, bridges).filter(|axis| is_clear(pair, axis)).unwrap_or(best);
    }
    settle(pair, best, clipper)
}

/// Faces, caps and sides are tried first, as they are exact and what things rest on. Rims against
/// edges have no closed form.
fn with_cylinder(pair: &Pair<'_>, clipper: &mut Clipper) -> Option<Axis> {
    let mut best = Axis::NONE;
    let mut offer = |axis: Axis| {
        if axis.separation > best.separation + pair.slop {
            best = axis;
        }
    };
    if let Form::Hull(hull) = pair.a.form {
        let planes = hull.planes();
        let (face, separation) =
            highest(planes.iter().map(|p| -pair.b.reach(-p.normal) - p.offset));
        offer(Axis { normal: planes[face].normal, separation });
    }
    let mut spines = [None; 2];
    for (solid, spine) in [pair.a, pair.b].into_iter().zip(&mut spines) {
        match solid.form {
            Form::Cylinder { half_height, .. } => {
                offer(pair.along(solid.turn.y_axis).or_better(pair.along(-solid.turn.y_axis)));
                *spine = Some([-half_height, half_height].map(|y| solid.place(Vec3::Y * y)));
            }
            Form::Segment(ends) => *spine = Some(ends),
            Form::Hull(_) | Form::Triangle(..) => {}
        }
    }
    if let [Some(a), Some(b)] = spines
        && let Some(normal) = bridge(a, b).try_normalize()
    {
        offer(pair.along(normal));
    }
    if best.separation > pair.margin {
        return None;
    }
    if best.separation + pair.b.radius > -pair.shallow() && clipper.spread(pair, best) {
        return Some(best);
    }
    let found = pair.search(pair.margin)?;
    if best.separation + pair.slop >= found.0.separation && clipper.spread(pair, best) {
        return Some(best);
    }
    Some(clipper.spread_around(pair, found))
}
