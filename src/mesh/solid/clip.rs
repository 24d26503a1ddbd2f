//! Cutting a solid with a plane.

use glam::DVec3;

use super::{Edge, Solid, compact};
use crate::mesh::Extent;

/// The cosine of the angle within which a face lies along a plane.
const PARALLEL: f64 = 1.0 - 1e-6;
/// A cut passes a point by this share of the tolerance, so that the corners that it makes differ.
const CLEARANCE: f64 = 0.01;

/// All points with `normal · x ≤ offset`, for a unit normal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HalfSpace {
    pub normal: DVec3,
    pub offset: f64,
}

impl HalfSpace {
    pub fn behind(point: DVec3, normal: DVec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    pub fn opposite(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    pub fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

/// Cuts solids, and numbers the faces that it makes.
#[derive(Debug)]
pub(crate) struct Cutter {
    /// Of every face of every solid.
    pub normals: Vec<DVec3>,
    /// A point this near a plane lies in it.
    pub tolerance: f64,
}

/// Where a face's boundary leaves the half space, or comes back.
struct Crossing {
    face: u32,
    returns: bool,
    /// Along the line in which the face meets the plane.
    place: f64,
    point: u32,
}

impl Cutter {
    /// A box, with six new faces.
    pub fn block(&mut self, Extent { min, max }: Extent) -> Solid {
        let first = self.normals.len() as u32;
        self.normals.extend(DVec3::AXES.into_iter().flat_map(|axis| [-axis, axis]));
        let high = |corner: u32, axis: u32| corner >> axis & 1;
        let point = |i| DVec3::select([0, 1, 2].map(|axis| high(i, axis) == 1).into(), max, min);
        let starts = (0..3).flat_map(|axis| (0..8).map(move |corner| (corner, axis)));
        let edges =
            starts.filter(|&(corner, axis)| high(corner, axis) == 0).map(|(corner, axis)| {
                let [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
                let [a, b] = [u, v].map(|across| first + 2 * across + high(corner, across));
                let faces = if high(corner, u) == high(corner, v) { [a, b] } else { [b, a] };
                Edge { ends: [corner, corner | 1 << axis], faces }
            });
        Solid { points: (0..8).map(point).collect(), edges: edges.collect() }
    }

    /// Keeps what lies in a half space. Returns the face that closes the cut, if there is one.
    pub fn clip(&mut self, solid: &mut Solid, space: HalfSpace) -> Option<u32> {
        if solid.points.iter().all(|&point| space.height(point) <= self.tolerance) {
            return None;
        }
        if solid.points.iter().all(|&point| space.height(point) >= -self.tolerance) {
            *solid = Solid::default();
            return None;
        }
        let (heights, cap) = (self.heights(solid, space), self.normals.len() as u32);
        self.normals.push(space.normal);

        let Solid { points, edges } = solid;
        let mut crossings = Vec::new();
        edges.retain_mut(|edge| {
            let [from, to] = edge.ends.map(|end| heights[end as usize]);
            if (from < 0.0) != (to < 0.0) {
                let [a, b] = edge.ends.map(|end| points[end as usize]);
                let (position, point) = (a + (b - a) * (from / (from - to)), points.len() as u32);
                points.push(position);
                edge.ends[usize::from(to > 0.0)] = point;
                for (face, returns) in edge.faces.into_iter().zip([from > 0.0, to > 0.0]) {
                    let place = self.normals[face as usize].cross(space.normal).dot(position);
                    crossings.push(Crossing { face, returns, place, point });
                }
            }
            from < 0.0 || to < 0.0
        });

        // A loop comes back as often as it leaves, so these pair up in whatever order they fall.
        crossings.sort_by(|a, b| {
            (a.face, a.returns).cmp(&(b.face, b.returns)).then(a.place.total_cmp(&b.place))
        });
        for of_face in crossings.chunk_by(|a, b| a.face == b.face) {
            let (exits, returns) = of_face.split_at(of_face.len() / 2);
            let joined = exits.iter().zip(returns);
            edges.extend(
                joined.map(|(a, b)| Edge { ends: [a.point, b.point], faces: [a.face, cap] }),
            );
        }
        *points = compact(points, edges.iter_mut().flat_map(|edge| &mut edge.ends));
        Some(cap)
    }

    /// Keeps what lies in a box.
    pub fn crop(&mut self, solid: &mut Solid, extent: Extent) {
        for axis in DVec3::AXES {
            self.clip(solid, HalfSpace::behind(extent.max, axis));
            self.clip(solid, HalfSpace::behind(extent.min, -axis));
        }
    }

    /// How far each point is above the plane, and never zero. One that lies in the plane counts as
    /// outside, which leaves no flap without thickness, unless its face can close the cut itself.
    fn heights(&self, solid: &Solid, space: HalfSpace) -> Vec<f64> {
        let mut heights: Vec<f64> = solid.points.iter().map(|&p| space.height(p)).collect();
        let lies_in = |height: &f64| height.abs() <= self.tolerance;
        if !heights.iter().any(lies_in) {
            return heights;
        }
        let mut closing = vec![false; heights.len()];
        let closes = |&face: &u32| self.normals[face as usize].dot(space.normal) > PARALLEL;
        let rims = solid.edges.iter().filter(|edge| edge.faces.iter().any(closes));
        rims.flat_map(|edge| edge.ends).for_each(|end| closing[end as usize] = true);
        let least = CLEARANCE * self.tolerance;
        for (height, closing) in heights.iter_mut().zip(closing).filter(|it| lies_in(it.0)) {
            *height = if closing { height.min(-least) } else { height.max(least) };
        }
        heights
    }
}
