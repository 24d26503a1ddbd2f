//! How the faces of a deformable surface hang together.

use glam::Vec3;

use crate::simd::Point;
use crate::sort::Arrange;
use crate::xpbd::CHUNK;

/// No face.
pub(crate) const NONE: u32 = u32::MAX;
/// Particles keep this much more than the radius of a face from each other, so that none gets through.
const OVERLAP: f32 = 1.13;

/// Triangles of particles. A rope's segments are triangles whose last two corners are one.
#[derive(Debug)]
pub(crate) struct Sheet {
    /// In the order of their lowest corners.
    pub faces: Vec<[u32; 3]>,
    /// The face beyond the side that is opposite each corner.
    pub across: Vec<[u32; 3]>,
    /// One of each particle's faces.
    pub homes: Vec<u32>,
    /// How far others must keep from each particle, or they could slip through its faces.
    pub guards: Vec<f32>,
}

impl Sheet {
    pub fn new(rest: &[Vec3], mut faces: Vec<[u32; 3]>) -> Self {
        faces.arrange_by_key(lowest);
        let (mut homes, mut guards) = (vec![NONE; rest.len()], vec![0.0f32; rest.len()]);
        let mut sides = Vec::with_capacity(3 * faces.len());
        for (face, corners) in (0..).zip(&faces) {
            let [a, b, c] = corners.map(|corner| rest[corner as usize]);
            let lengths = Vec3::new(b.distance(c), c.distance(a), a.distance(b));
            let circumradius = lengths.element_product() / (2.0 * (b - a).cross(c - a).length());
            // `min` passes over the NaN of a segment.
            let radius = circumradius.min(0.6 * lengths.max_element());
            for (apex, &corner) in corners.iter().enumerate() {
                homes[corner as usize] = face;
                guards[corner as usize] = guards[corner as usize].max(OVERLAP * radius);
                let [from, to] = [1, 2].map(|step| corners[(apex + step) % 3]);
                sides.push(([from.min(to), from.max(to)], face, apex));
            }
        }

        sides.arrange();
        let mut across = vec![[NONE; 3]; faces.len()];
        for edge in sides.chunk_by(|a, b| a.0 == b.0).filter(|edge| edge.len() > 1) {
            for (&(_, face, apex), next) in edge.iter().zip(edge.iter().cycle().skip(1)) {
                across[face as usize][apex] = next.1;
            }
        }

        // A few huge faces must not blow the cloth around them up.
        let mut sorted = Vec::from_iter(guards.iter().map(|guard| guard.to_bits()));
        sorted.sort_unstable();
        let median = f32::from_bits(sorted[rest.len() / 2]);
        guards.iter_mut().for_each(|guard| *guard = guard.min(2.0 * median));
        Self { faces, across, homes, guards }
    }

    /// The length of the longest side.
    pub fn longest(&self, points: &[Point]) -> f32 {
        let square = |&face: &[u32; 3]| {
            let [a, b, c] = corners(points, face);
            Vec3::new(a.distance_squared(b), b.distance_squared(c), c.distance_squared(a))
                .max_element()
        };
        self.faces.iter().map(square).fold(0.0, f32::max).sqrt()
    }

    /// The faces whose lowest corner is in a chunk of particles.
    pub fn faces_of(&self, chunk: usize) -> &[[u32; 3]] {
        let first = |chunk| self.faces.partition_point(|it| (lowest(it) as usize) < chunk * CHUNK);
        &self.faces[first(chunk)..first(chunk + 1)]
    }

    /// Fills `normals` with each particle's unit normal, times its entry in `sides`.
    pub fn find_normals(&self, points: &[Point], sides: &[f32], normals: &mut Vec<Point>) {
        normals.clear();
        normals.resize(sides.len(), Point::default());
        for &face in &self.faces {
            let [a, b, c] = corners(points, face);
            let weighted = Point::from((b - a).cross(c - a));
            face.iter().for_each(|&corner| normals[corner as usize] += weighted);
        }
        for (normal, side) in normals.iter_mut().zip(sides) {
            *normal = (normal.xyz().normalize_or_zero() * side).into();
        }
    }
}

#[inline]
pub(crate) fn corners(points: &[Point], [a, b, c]: [u32; 3]) -> [Vec3; 3] {
    [points[a as usize].xyz(), points[b as usize].xyz(), points[c as usize].xyz()]
}

fn lowest(&[a, b, c]: &[u32; 3]) -> u32 {
    a.min(b).min(c)
}
