//! A mesh that is drawn, and rides on the particles of another.

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::{MAX_EXTENT, MAX_VERTICES};
use crate::error::{Result, check_index, check_limit, check_range};
use crate::math::check_vector;

/// The mesh that reads of a cloth give, where that is not the one that is simulated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Binding {
    /// In the order that they were given.
    pub vertices: Vec<Tie>,
    /// Of those vertices.
    pub triangles: Vec<[u32; 3]>,
}

/// How one vertex follows a triangle of particles.
///
/// It is fixed in a frame at a place of the triangle. The frame's z is the smooth normal there, and
/// its x lies along the triangle's first side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tie {
    /// The triangle's corners.
    pub particles: [u32; 3],
    /// The shares of the second and the third in the place.
    pub weights: [f32; 2],
    /// The vertex in that frame, in metres.
    pub offset: Vec3,
    /// Its unit normal there.
    pub normal: Vec3,
    /// Its unit tangent there.
    pub tangent: Vec3,
}

impl Tie {
    #[inline]
    pub(crate) fn blend([a, b, c]: [Vec3; 3], [u, v]: [f32; 2]) -> Vec3 {
        a + (b - a) * u + (c - a) * v
    }

    /// The frame's origin and axes, given each particle's position and unit normal.
    #[inline]
    pub(crate) fn frame(
        &self,
        position: impl Fn(u32) -> Vec3,
        normal: impl Fn(u32) -> Vec3,
    ) -> (Vec3, Mat3) {
        let corners = self.particles.map(position);
        let z = Self::blend(self.particles.map(normal), self.weights).normalize_or(Vec3::Z);
        let y = z
            .cross(corners[1] - corners[0])
            .try_normalize()
            .unwrap_or_else(|| z.any_orthonormal_vector());
        (Self::blend(corners, self.weights), Mat3::from_cols(y.cross(z), y, z))
    }
}

impl Binding {
    pub(super) fn validate(&self, particles: usize) -> Result<()> {
        check_limit("vertices", self.vertices.len(), MAX_VERTICES)?;
        for tie in &self.vertices {
            tie.particles.iter().try_for_each(|&it| check_index("a particle", it, particles))?;
            tie.weights.iter().try_for_each(|&it| check_range("a weight", it, 0.0..=1.0))?;
            check_vector("an offset", tie.offset, 4.0 * f64::from(MAX_EXTENT))?;
            check_vector("a normal", tie.normal, 2.0).and(check_vector(
                "a tangent",
                tie.tangent,
                2.0,
            ))?;
        }
        self.triangles
            .iter()
            .flatten()
            .try_for_each(|&it| check_index("a vertex", it, self.vertices.len()))
    }
}
