//! The nearest point that some planes allow.

use glam::DVec3;

/// A point may lie this far behind a plane, in metres.
const TOLERANCE: f64 = 1e-9;
/// Directions within this sine of each other are parallel.
const PARALLEL_SINE: f64 = 1e-4;

/// Allows the points x with `normal · x ≥ offset`. The normal is a unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub normal: DVec3,
    pub offset: f64,
}

impl Plane {
    /// How far a point is from being allowed.
    fn depth(&self, point: DVec3) -> f64 {
        self.offset - self.normal.dot(point)
    }

    fn forbids(&self, point: DVec3) -> bool {
        self.depth(point) > TOLERANCE
    }
}

/// The allowed point nearest to `target`, if there is any. It is Seidel's incremental method (1991):
/// if the next plane forbids the best point so far, the new best lies on that plane.
pub(super) fn nearest_allowed(target: DVec3, planes: &[Plane]) -> Option<DVec3> {
    planes.iter().enumerate().try_fold(target, |best, (index, plane)| match plane.forbids(best) {
        true => on_plane(target, plane, &planes[..index]),
        false => Some(best),
    })
}

fn on_plane(target: DVec3, on: &Plane, planes: &[Plane]) -> Option<DVec3> {
    let start = target + on.normal * on.depth(target);
    planes.iter().enumerate().try_fold(start, |best, (index, plane)| {
        if !plane.forbids(best) {
            return Some(best);
        }
        let (crease, sine) = on.normal.cross(plane.normal).normalize_and_length();
        if sine < PARALLEL_SINE {
            // The same plane again, or one that faces it.
            return (on.normal.dot(plane.normal) > 0.0).then_some(best);
        }
        let start = start + crease.cross(on.normal) * (plane.depth(start) / sine);
        on_line(start, crease, &planes[..index])
    })
}

fn on_line(start: DVec3, along: DVec3, planes: &[Plane]) -> Option<DVec3> {
    let (mut least, mut most) = (f64::MIN, f64::MAX);
    for plane in planes {
        match plane.normal.dot(along) {
            rate if rate > PARALLEL_SINE => least = least.max(plane.depth(start) / rate),
            rate if rate < -PARALLEL_SINE => most = most.min(plane.depth(start) / rate),
            _ if plane.forbids(start) => return None,
            _ => {}
        }
    }
    (least <= most + TOLERANCE).then(|| start + along * least.max(most.min(0.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plane(x: f64, y: f64, z: f64, offset: f64) -> Plane {
        Plane { normal: DVec3::new(x, y, z).normalize(), offset }
    }

    #[test]
    fn the_nearest_point_is_on_a_face_a_crease_or_a_corner() {
        let planes = [plane(1., 0., 0., 1.), plane(0., 1., 0., 2.), plane(0., 0., 1., 3.)];
        for target in [[0., 5., 5.], [0., 0., 5.], [0., 0., 0.], [5., 5., 5.]].map(DVec3::from) {
            let expected = target.max(DVec3::new(1.0, 2.0, 3.0));
            assert!(nearest_allowed(target, &planes).unwrap().abs_diff_eq(expected, 1e-12));
        }
    }

    #[test]
    fn a_plane_that_a_later_one_makes_idle_is_let_go() {
        let planes = [plane(1., 0., 0., 0.1), plane(1., 1., 0., 2f64.sqrt())];
        let found = nearest_allowed(DVec3::ZERO, &planes).unwrap();
        assert!(found.abs_diff_eq(DVec3::new(1.0, 1.0, 0.0), 1e-12));
    }

    #[test]
    fn planes_that_face_each_other_too_closely_allow_nothing() {
        let planes = [plane(0., 1., 0., 0.0), plane(0., -1., 0., 0.1)];
        assert_eq!(nearest_allowed(DVec3::ZERO, &planes), None);
    }
}
