//! Figures as meshes, for hosts that draw nothing else.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec3;

use super::{Figure, Mesh, Primitive};

const SEGMENTS: u32 = 16;
const RINGS_PER_CAP: u32 = 6;
/// Half the side of the square that stands for a plane, in metres.
const PLANE_REACH: f32 = 5.0;

impl Figure {
    /// The figure as a mesh. A plane becomes a 10 m square.
    pub fn into_mesh(self) -> Mesh {
        match self {
            Self::Mesh(mesh) => mesh,
            Self::Capsule { a, b, radius_a, radius_b } => capsule([a, b], [radius_a, radius_b]),
            Self::Plane { point, normal } => {
                let (u, v) = normal.any_orthonormal_pair();
                let corners = [u + v, v - u, -u - v, u - v].map(|c| point + c * PLANE_REACH);
                triangles(corners.to_vec(), [0, 1, 2, 0, 2, 3].into_iter())
            }
        }
    }
}

fn triangles(positions: Vec<Vec3>, indices: impl Iterator<Item = u32>) -> Mesh {
    Mesh {
        primitive: Primitive::Triangles,
        positions: positions.into(),
        indices: indices.collect(),
        values: Default::default(),
    }
}

fn capsule(centres: [Vec3; 2], radii: [f32; 2]) -> Mesh {
    let (axis, length) = (centres[1] - centres[0]).normalize_and_length();
    let (u, v) = axis.any_orthonormal_pair();
    // The latitude at which the cone touches both spheres.
    let seam =
        libm::asinf(((radii[0] - radii[1]) / length.max(f32::MIN_POSITIVE)).clamp(-1.0, 1.0));

    let mut positions = Vec::new();
    for (end, [from, to]) in [[-FRAC_PI_2, seam], [seam, FRAC_PI_2]].into_iter().enumerate() {
        for ring in 0..=RINGS_PER_CAP {
            let latitude = from + (to - from) * ring as f32 / RINGS_PER_CAP as f32;
            let (rise, reach) = libm::sincosf(latitude);
            positions.extend((0..SEGMENTS).map(|segment| {
                let (sin, cos) = libm::sincosf(TAU * segment as f32 / SEGMENTS as f32);
                centres[end] + ((u * cos + v * sin) * reach + axis * rise) * radii[end]
            }));
        }
    }
    let quads = (0..positions.len() as u32 - SEGMENTS).flat_map(|i| {
        let next = i - i % SEGMENTS + (i + 1) % SEGMENTS;
        [i, next, next + SEGMENTS, i, next + SEGMENTS, i + SEGMENTS]
    });
    triangles(positions, quads)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_capsule_faces_outwards_and_has_its_volume() {
        let mesh = capsule([Vec3::ZERO, Vec3::new(0.0, 1.2, 1.6)], [0.5, 0.5]);
        let volume: f32 = (mesh.indices.as_chunks::<3>().0.iter())
            .map(|corners| corners.map(|i| mesh.positions[i as usize]))
            .map(|[a, b, c]| a.dot(b.cross(c)) / 6.0)
            .sum();
        let exact = std::f32::consts::PI * 0.25 * (2.0 + 4.0 / 3.0 * 0.5);
        assert!((0.95..1.0).contains(&(volume / exact)), "{volume} of {exact}");
    }
}
