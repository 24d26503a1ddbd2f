//! Up to four points of the difference of two cores, and the nearest to the origin between them.

use glam::DVec3;

use super::Convex;

/// A triangle whose squared sine is below this is a line, and a tetrahedron likewise a triangle.
const FLAT: f64 = 1e-24;

/// A point of the first core less a point of the second.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vertex {
    pub difference: DVec3,
    pub on_b: DVec3,
}

impl Vertex {
    /// The one that lies furthest along `direction`.
    #[inline]
    pub fn furthest(a: &Convex<'_>, b: &Convex<'_>, direction: DVec3) -> Self {
        let on_b = b.support(-direction);
        Self { difference: a.support(direction) - on_b, on_b }
    }
}

#[derive(Debug, Default)]
pub(super) struct Simplex {
    pub vertices: [Vertex; 4],
    weights: [f64; 4],
    pub count: usize,
}

/// A point, and its share of each of a simplex's vertices.
type Blend = (DVec3, [f64; 4]);

impl Simplex {
    #[inline]
    pub fn has(&self, vertex: &Vertex) -> bool {
        self.vertices[..self.count].iter().any(|held| held.difference == vertex.difference)
    }

    #[inline]
    pub fn push(&mut self, vertex: Vertex) {
        self.vertices[self.count] = vertex;
        self.count += 1;
    }

    /// Returns its nearest point to the origin when moved by `shift`, and drops the vertices that
    /// have no share in that. All four stay only if they enclose the origin.
    #[inline]
    pub fn reduce(&mut self, shift: DVec3) -> DVec3 {
        let points = self.vertices.map(|vertex| vertex.difference + shift);
        let (nearest, weights) = match self.count {
            1 => (points[0], [1.0, 0.0, 0.0, 0.0]),
            2 => on_segment(&points, [0, 1]),
            3 => on_triangle(&points, [0, 1, 2]),
            _ => in_tetrahedron(&points),
        };
        let count = std::mem::take(&mut self.count);
        for (index, &weight) in weights[..count].iter().enumerate() {
            if weight > 0.0 {
                self.weights[self.count] = weight;
                self.push(self.vertices[index]);
            }
        }
        nearest
    }

    /// Where the nearest point lies on the second core.
    #[inline]
    pub fn on_b(&self) -> DVec3 {
        (0..self.count).map(|index| self.vertices[index].on_b * self.weights[index]).sum()
    }
}

#[inline]
fn on_segment(points: &[DVec3; 4], [i, j]: [usize; 2]) -> Blend {
    let (a, side) = (points[i], points[j] - points[i]);
    let (along, length_squared) = (-a.dot(side), side.length_squared());
    let mut weights = [0.0; 4];
    if along <= 0.0 || along >= length_squared {
        let end = if along <= 0.0 { i } else { j };
        weights[end] = 1.0;
        return (points[end], weights);
    }
    let inverse = 1.0 / length_squared;
    (weights[i], weights[j]) = ((length_squared - along) * inverse, along * inverse);
    // Square to the side however near the origin, which a blend of the ends is not.
    (side.cross(a.cross(side)) * inverse, weights)
}

#[inline]
fn on_triangle(points: &[DVec3; 4], [i, j, k]: [usize; 3]) -> Blend {
    let [a, b, c] = [points[i], points[j], points[k]];
    let normal = (b - a).cross(c - a);
    let area_squared = normal.length_squared();
    let flat = area_squared <= FLAT * (b - a).length_squared() * (c - a).length_squared();
    let shares = [b.cross(c - b), c.cross(a - c), a.cross(b - a)].map(|area| area.dot(normal));
    if !flat && shares.iter().all(|&share| share > 0.0) {
        let (mut weights, inverse) = ([0.0; 4], 1.0 / (shares[0] + shares[1] + shares[2]));
        [weights[i], weights[j], weights[k]] = shares.map(|share| share * inverse);
        return (normal * (a.dot(normal) / area_squared), weights);
    }
    let sides = [[j, k], [k, i], [i, j]];
    nearest((0..3).filter(|&n| flat || shares[n] <= 0.0).map(|n| on_segment(points, sides[n])))
}

fn in_tetrahedron(points: &[DVec3; 4]) -> Blend {
    let faces = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];
    let shares =
        faces.map(|[i, j, k]| points[i].dot((points[j] - points[i]).cross(points[k] - points[i])));
    let [u, v, w] = [1, 2, 3].map(|corner| points[corner] - points[0]);
    let volume = u.dot(v.cross(w));
    let flat =
        volume * volume <= FLAT * u.length_squared() * v.length_squared() * w.length_squared();
    if !flat && shares.iter().all(|share| share * volume > 0.0) {
        return (DVec3::ZERO, shares.map(|share| share / volume));
    }
    let facing = (0..4).filter(|&n| flat || shares[n] * volume <= 0.0);
    nearest(facing.map(|n| on_triangle(points, faces[n])))
}

#[inline]
fn nearest(blends: impl Iterator<Item = Blend>) -> Blend {
    let closer =
        |a: Blend, b: Blend| if b.0.length_squared() < a.0.length_squared() { b } else { a };
    blends.fold((DVec3::INFINITY, [1.0, 0.0, 0.0, 0.0]), closer)
}
