//! The depth of two overlapping cores, by expanding a polytope (van den Bergen, 2001).

use arrayvec::ArrayVec;
use glam::DVec3;

use super::simplex::{Simplex, Vertex};
use super::{Convex, Separation};

/// How well a depth is known, in metres.
const TOLERANCE: f64 = 1e-8;
/// A point must be this far above a facet, in metres, to replace it. Those of one flat face then
/// agree on it, whatever their rounding.
const ABOVE: f64 = 1e-11;
/// Only cylinders that nearly share an axis use them all, and then any way out is nearly the best.
const MAX_VERTICES: usize = 96;
const MAX_FACETS: usize = 2 * MAX_VERTICES;

#[derive(Clone, Copy)]
struct Facet {
    /// Anticlockwise from outside.
    corners: [u8; 3],
    normal: DVec3,
    /// From the origin.
    distance: f64,
}

struct Polytope {
    vertices: ArrayVec<Vertex, MAX_VERTICES>,
    facets: ArrayVec<Facet, MAX_FACETS>,
}

/// `simplex` holds the origin. Moving by the result always parts the cores, even when the search
/// for the shortest such move is cut off.
#[inline(never)]
pub(super) fn penetration(a: &Convex<'_>, b: &Convex<'_>, mut simplex: Simplex) -> Separation {
    let on_b = simplex.on_b();
    if let Some(normal) = inflate(a, b, &mut simplex) {
        let normal = if normal.dot(a.centre - b.centre) < 0.0 { -normal } else { normal };
        return Separation { distance: 0.0, normal, on_b };
    }
    let mut polytope = Polytope::new(simplex.vertices);
    let mut best = Separation { distance: f64::MIN, normal: DVec3::Y, on_b };
    let mut least_doubt = f64::MAX;
    while let Some(facet) = polytope.nearest() {
        let vertex = Vertex::furthest(a, b, facet.normal);
        let depth = facet.normal.dot(vertex.difference);
        let found = depth - facet.distance <= TOLERANCE;
        // A facet far below the surface may face the right way, but its points say nothing.
        let doubt = depth + (depth - facet.distance);
        if found || doubt < least_doubt {
            least_doubt = doubt;
            let on_b = polytope.on_b(&facet);
            best = Separation { distance: -depth, normal: -facet.normal, on_b };
        }
        if found || polytope.expand(vertex).is_none() {
            break;
        }
    }
    best
}

/// Grows a simplex to a tetrahedron. If the whole difference is flat, returns its normal instead.
fn inflate(a: &Convex<'_>, b: &Convex<'_>, simplex: &mut Simplex) -> Option<DVec3> {
    while simplex.count < 4 {
        let [origin, p, q, _] = simplex.vertices.map(|vertex| vertex.difference);
        let (directions, count) = match simplex.count {
            0 | 1 => ([DVec3::Y, DVec3::X, DVec3::Z], 3),
            2 => {
                let (u, v) = (p - origin).normalize_or(DVec3::X).any_orthonormal_pair();
                ([u, v, v], 2)
            }
            _ => ([(p - origin).cross(q - origin).normalize_or(DVec3::Y); 3], 1),
        };
        let found = directions[..count].iter().flat_map(|&d| [d, -d]).find_map(|direction| {
            let vertex = Vertex::furthest(a, b, direction);
            (direction.dot(vertex.difference - origin) > TOLERANCE).then_some(vertex)
        });
        match found {
            Some(vertex) => simplex.push(vertex),
            None => return Some(directions[0]),
        }
    }
    None
}

impl Polytope {
    fn new(mut vertices: [Vertex; 4]) -> Self {
        let [a, b, c, d] = vertices.map(|vertex| vertex.difference);
        if (b - a).cross(c - a).dot(d - a) > 0.0 {
            vertices.swap(1, 2);
        }
        let mut polytope =
            Self { vertices: vertices.into_iter().collect(), facets: ArrayVec::new() };
        for corners in [[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]] {
            polytope.add(corners);
        }
        polytope
    }

    fn points(&self, corners: [u8; 3]) -> [DVec3; 3] {
        corners.map(|corner| self.vertices[usize::from(corner)].difference)
    }

    fn add(&mut self, corners: [u8; 3]) -> Option<()> {
        let [a, b, c] = self.points(corners);
        let normal = (b - a).cross(c - a).try_normalize()?;
        self.facets.try_push(Facet { corners, normal, distance: normal.dot(a) }).ok()
    }

    fn nearest(&self) -> Option<Facet> {
        self.facets.iter().reduce(|a, b| if b.distance < a.distance { b } else { a }).copied()
    }

    /// Replaces the facets that a new vertex sees. It fails when full, or torn by rounding.
    fn expand(&mut self, vertex: Vertex) -> Option<()> {
        let apex = self.vertices.len() as u8;
        self.vertices.try_push(vertex).ok()?;
        let mut horizon = ArrayVec::<[u8; 2], { 3 * MAX_FACETS }>::new();
        self.facets.retain(|facet| {
            let seen = facet.normal.dot(vertex.difference) - facet.distance > ABOVE;
            let [a, b, c] = facet.corners;
            for [from, to] in [[a, b], [b, c], [c, a]].into_iter().filter(|_| seen) {
                match horizon.iter().position(|&side| side == [to, from]) {
                    Some(twin) => _ = horizon.swap_remove(twin),
                    None => horizon.push([from, to]),
                }
            }
            !seen
        });
        horizon.into_iter().try_for_each(|[from, to]| self.add([from, to, apex]))
    }

    /// The point of the second core under the origin's foot on a facet. A flat face is several
    /// facets, and the foot may be on any of them.
    fn on_b(&self, facet: &Facet) -> DVec3 {
        let foot = facet.normal * facet.distance;
        let mut best = (f64::MAX, DVec3::ZERO);
        let alike = |other: &&Facet| other.normal.dot(facet.normal) > 1.0 - TOLERANCE;
        for other in self.facets.iter().filter(alike) {
            let mut simplex = Simplex::default();
            other.corners.iter().for_each(|&c| simplex.push(self.vertices[usize::from(c)]));
            let miss = simplex.reduce(-foot).length_squared();
            if miss < best.0 {
                best = (miss, simplex.on_b());
            }
        }
        best.1
    }
}
