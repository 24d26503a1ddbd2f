//! Distance by Gilbert, Johnson and Keerthi (1988), and sweeps by van den Bergen's ray cast
//! against the same difference (2004).

use glam::DVec3;

use super::simplex::{Simplex, Vertex};
use super::{Convex, epa};

/// How well a distance is known, in metres. On a cylinder, a normal is only as good as its root.
const TOLERANCE: f64 = 1e-10;
/// Cores nearer than this, in metres, overlap: the way between them is rounding.
const TOUCHING: f64 = 1e-9;
/// Things with no radius are swept as if they had this one, in metres, so that their cores stay
/// apart and give a normal.
const MIN_RADIUS: f64 = 1e-7;
/// Polyhedra take a handful. A cylinder gains two bits in each, and a grazing sweep one.
const MAX_ITERATIONS: usize = 96;

/// How two convex things lie.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    /// Between the surfaces. Below zero, it is the least that either must move to part them.
    pub distance: f64,
    /// A unit vector: the way for `a` to leave `b`.
    pub normal: DVec3,
    /// The point of `b` that is nearest to `a`, or deepest in it.
    pub on_b: DVec3,
}

impl Separation {
    /// Its like on `a`.
    #[inline]
    pub fn on_a(&self) -> DVec3 {
        self.on_b + self.normal * self.distance
    }
}

/// The nearest points of two things, or the deepest if they overlap. There is no result if they
/// are more than `max_distance` apart.
pub(crate) fn separation(a: &Convex<'_>, b: &Convex<'_>, max_distance: f64) -> Option<Separation> {
    let radius = a.radius + b.radius;
    let reach = (max_distance + radius).max(0.0);
    let mut simplex = Simplex::default();
    simplex.push(Vertex::furthest(a, b, b.centre - a.centre));
    let mut nearest = simplex.reduce(DVec3::ZERO);
    let mut length = nearest.length();
    for _ in 0..MAX_ITERATIONS {
        if length <= TOUCHING || simplex.count == 4 {
            break;
        }
        let vertex = Vertex::furthest(a, b, -nearest);
        let gap = nearest.dot(vertex.difference);
        if gap > reach * length {
            return None;
        }
        if gap >= (length - TOLERANCE) * length || simplex.has(&vertex) {
            break;
        }
        simplex.push(vertex);
        nearest = simplex.reduce(DVec3::ZERO);
        if std::mem::replace(&mut length, nearest.length()) <= length {
            break;
        }
    }
    let cores = match length <= TOUCHING {
        true => epa::penetration(a, b, simplex),
        false => Separation { distance: length, normal: nearest / length, on_b: simplex.on_b() },
    };
    let (distance, on_b) = (cores.distance - radius, cores.on_b + cores.normal * b.radius);
    (distance <= max_distance).then_some(Separation { distance, on_b, ..cores })
}

/// How a sweep ends.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sweep {
    Miss,
    /// They touch or overlap before any motion: ask [`separation`] how.
    Start,
    /// The normal points out of `b`.
    Hit {
        fraction: f64,
        normal: DVec3,
        on_b: DVec3,
    },
}

/// Moves `a` by up to `limit` times `translation`, until it meets `b`. It only ever advances to a
/// plane that parts them, so it cannot pass a hit.
pub(crate) fn sweep(a: &Convex<'_>, translation: DVec3, b: &Convex<'_>, limit: f64) -> Sweep {
    let radius = (a.radius + b.radius).max(MIN_RADIUS);
    let mut simplex = Simplex::default();
    let (mut fraction, mut nearest) = (0.0, a.centre - b.centre);
    let (mut length, mut parting) = (nearest.length(), DVec3::ZERO);
    for _ in 0..MAX_ITERATIONS {
        if length <= radius + TOLERANCE || simplex.count == 4 {
            break;
        }
        let normal = nearest * (1.0 / length);
        let vertex = Vertex::furthest(a, b, -nearest);
        let gap = normal.dot(vertex.difference + translation * fraction) - radius;
        let before = fraction;
        if gap > 0.0 {
            let closing = -normal.dot(translation);
            if gap > closing * (limit - fraction) || closing <= 0.0 {
                return Sweep::Miss;
            }
            (fraction, parting) = (fraction + gap / closing, normal);
        }
        if !simplex.has(&vertex) {
            simplex.push(vertex);
        } else if fraction == before {
            break;
        }
        nearest = simplex.reduce(translation * fraction);
        length = nearest.length();
    }
    if fraction == 0.0 {
        return Sweep::Start;
    }
    let normal = if length > radius / 2.0 { nearest / length } else { parting };
    Sweep::Hit { fraction, normal, on_b: simplex.on_b() + normal * b.radius }
}
