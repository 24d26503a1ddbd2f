//! The measures of one tetrahedron.

use glam::DVec3;

/// A tet with a dihedral angle under this, in degrees, is a sliver.
pub(crate) const SLIVER_ANGLE: f64 = 10.0;

/// The corners of each edge. The edge across from the first is the last, and so on inwards.
pub(super) const EDGES: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
/// The corners of the face across from each corner, anticlockwise from outside.
pub(super) const FACES: [[usize; 3]; 4] = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tet(pub [DVec3; 4]);

impl Tet {
    /// Negative if it is wound the other way.
    pub fn volume(&self) -> f64 {
        let [a, b, c, d] = self.0;
        (b - a).cross(c - a).dot(d - a) / 6.0
    }

    /// Out of the face across from each corner, and twice as long as its area.
    pub fn normals(&self) -> [DVec3; 4] {
        FACES.map(|[a, b, c]| (self.0[b] - self.0[a]).cross(self.0[c] - self.0[a]))
    }

    /// The least distance from a corner to the plane across from it.
    pub fn height(&self) -> f64 {
        let largest = self.normals().map(DVec3::length_squared).into_iter().fold(0.0, f64::max);
        6.0 * self.volume().abs() / largest.sqrt()
    }

    /// The least and the greatest angle between two faces, in degrees.
    pub fn dihedral_range(&self) -> [f64; 2] {
        let normals = self.normals().map(DVec3::normalize_or_zero);
        let cosines = EDGES.map(|[i, j]| -normals[i].dot(normals[j]));
        [cosines.into_iter().fold(-1.0, f64::max), cosines.into_iter().fold(1.0, f64::min)]
            .map(|cosine| libm::acos(cosine.clamp(-1.0, 1.0)).to_degrees())
    }
}
