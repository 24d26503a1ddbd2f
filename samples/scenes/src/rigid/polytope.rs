//! Convex geometry for judging engines. It shares nothing with any of them: it works in `f64`, and
//! finds faces by trying every three points.

use glam::{DVec3, Vec3};

use super::Shape;
use crate::shape::Pose;

/// A point this near a plane lies in it, in metres: above `f64` rounding, below `f32` spacing.
const COPLANAR: f64 = 1e-10;

/// A convex solid with flat faces.
#[derive(Clone, Debug)]
pub struct Polytope {
    vertices: Vec<DVec3>,
    faces: Vec<Face>,
    edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug)]
struct Face {
    /// Outward, of unit length.
    normal: DVec3,
    /// A bit for each vertex in the face.
    corners: u64,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    ends: [usize; 2],
    faces: [usize; 2],
}

impl Polytope {
    /// The polytope of a shape, in the shape's frame.
    ///
    /// # Panics
    /// If a hull has more than 64 points.
    pub fn new(shape: &Shape) -> Self {
        let vertices: Vec<DVec3> = match shape {
            Shape::Cuboid(half) => (0..8)
                .map(|i| {
                    Vec3::from_array([1, 2, 4].map(|bit| if i & bit == 0 { -1.0 } else { 1.0 }))
                })
                .map(|signs| (signs * half).as_dvec3())
                .collect(),
            Shape::Hull(points) => points.iter().copied().map(Vec3::as_dvec3).collect(),
        };
        assert!(vertices.len() <= 64, "a polytope has at most 64 points");
        let faces = faces(&vertices);
        Self { edges: edges(&faces), vertices, faces }
    }

    /// The points that it was made from.
    pub fn vertices(&self) -> &[DVec3] {
        &self.vertices
    }

    /// The same solid, moved by `pose`.
    pub fn at(&self, pose: &Pose) -> Self {
        let (rotation, position) = (pose.rotation.as_dquat().normalize(), pose.position.as_dvec3());
        let turn = |face: &Face| Face { normal: rotation * face.normal, ..*face };
        Self {
            vertices: self.vertices.iter().map(|&vertex| position + rotation * vertex).collect(),
            faces: self.faces.iter().map(turn).collect(),
            edges: self.edges.clone(),
        }
    }

    /// In m³.
    pub fn volume(&self) -> f64 {
        // Fans each face from its first corner, and joins each triangle to one vertex of the solid.
        let from_apex = |vertex: usize| self.vertices[vertex] - self.vertices[0];
        let tetrahedron = |[a, b]: [usize; 2], face: usize| {
            let corner = from_apex(self.faces[face].corners.trailing_zeros() as usize);
            from_apex(a).cross(from_apex(b)).dot(corner).abs() / 6.0
        };
        self.edges.iter().flat_map(|edge| edge.faces.map(|face| tetrahedron(edge.ends, face))).sum()
    }

    /// The shortest move that would part two solids, in metres; zero if they are apart. By the
    /// separating axis theorem it is along a face's normal, or across an edge of each.
    pub fn depth(&self, other: &Self) -> f64 {
        let overlap = |axis: DVec3| self.reach(axis) + other.reach(-axis);
        let mut least = f64::INFINITY;
        let normals = self.faces.iter().map(|face| face.normal);
        for axis in normals.chain(other.faces.iter().map(|face| -face.normal)) {
            least = least.min(overlap(axis));
            if least <= 0.0 {
                return 0.0;
            }
        }
        // Two edges can only touch if each is on its solid's outline, seen along the other.
        let outlined = |[a, b]: [DVec3; 2], view: DVec3| a.dot(view) * b.dot(view) <= 0.0;
        let others: Vec<_> = other.creases().collect();
        for (u, ours) in self.creases() {
            for &(v, theirs) in &others {
                if outlined(ours, v)
                    && outlined(theirs, u)
                    && let Some(axis) = u.cross(v).try_normalize()
                {
                    least = least.min(overlap(axis * axis.dot(ours[0] + ours[1]).signum()));
                }
            }
        }
        least.max(0.0)
    }

    fn reach(&self, axis: DVec3) -> f64 {
        self.vertices.iter().map(|vertex| vertex.dot(axis)).fold(f64::NEG_INFINITY, f64::max)
    }

    /// Each edge's direction, and the normals on either side.
    fn creases(&self) -> impl Iterator<Item = (DVec3, [DVec3; 2])> {
        self.edges.iter().map(|&Edge { ends: [a, b], faces }| {
            (self.vertices[b] - self.vertices[a], faces.map(|face| self.faces[face].normal))
        })
    }
}

fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(|b| (0..b).map(move |a| [a, b]))
}

/// The planes through three points that have no point in front of them.
fn faces(points: &[DVec3]) -> Vec<Face> {
    let mut faces: Vec<Face> = Vec::new();
    for (c, &origin) in points.iter().enumerate() {
        for [a, b] in pairs(c) {
            let normal = (points[a] - origin).cross(points[b] - origin).try_normalize();
            for normal in normal.into_iter().flat_map(|normal| [normal, -normal]) {
                let corners = points.iter().enumerate().try_fold(0, |corners, (index, point)| {
                    let height = normal.dot(point - origin);
                    (height <= COPLANAR).then(|| corners | u64::from(height >= -COPLANAR) << index)
                });
                if let Some(corners) = corners.filter(|&c| faces.iter().all(|f| f.corners != c)) {
                    faces.push(Face { normal, corners });
                }
            }
        }
    }
    faces
}

/// Where two faces share two vertices.
fn edges(faces: &[Face]) -> Vec<Edge> {
    let edge = |[a, b]: [usize; 2]| {
        let shared = faces[a].corners & faces[b].corners;
        (shared.count_ones() >= 2).then(|| Edge {
            ends: [shared.trailing_zeros() as usize, shared.ilog2() as usize],
            faces: [a, b],
        })
    };
    pairs(faces.len()).filter_map(edge).collect()
}
