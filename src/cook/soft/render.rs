//! The surface that the tets carry.

use glam::{DVec3, Vec3};

use super::{SoftSource, shape};
use crate::mesh::{self, tets};
use crate::soft::{RenderMesh, SoftData};

/// Vertices in one place are shaded alike if their own normals are within 30°.
const SMOOTH_COSINE: f64 = 0.866;
/// Places differ by rounding if they are nearer than this share of the largest coordinate.
const ROUNDING: f32 = 2e-7;

pub(super) fn embed(source: &SoftSource<'_>, data: &SoftData) -> RenderMesh {
    let given = |vertex: usize| source.normals.get(vertex)?.try_normalize();
    let normals = smooth_normals(source).into_iter().enumerate();
    RenderMesh {
        positions: source.positions.to_vec(),
        normals: normals.map(|(vertex, smooth)| given(vertex).unwrap_or(smooth)).collect(),
        tets: holders(data, source.positions),
        triangles: source.triangles.to_vec(),
    }
}

/// For each point, the tet that holds it or is nearest.
pub(super) fn holders(data: &SoftData, points: &[Vec3]) -> Vec<u32> {
    if points.is_empty() {
        return Vec::new();
    }
    let shapes = Vec::from_iter(data.tets.iter().map(|&tet| shape(&data.nodes, tet)));
    tets::nearest_tets(&shapes, &Vec::from_iter(points.iter().map(|&point| point.into())))
}

/// From each vertex's triangles by their angles, and from those across a seam that is no crease.
fn smooth_normals(source: &SoftSource<'_>) -> Vec<Vec3> {
    let mut own = vec![DVec3::ZERO; source.positions.len()];
    let reach = source.positions.iter().map(|it| it.abs().max_element()).fold(0.0, f32::max);
    let leaders = mesh::weld(source.positions, ROUNDING * reach);
    for triangle in source.triangles {
        // One that has all but closed, as at a ball's pole, may face any way.
        let [a, b, c] = triangle.map(|vertex| leaders[vertex as usize]);
        if a == b || b == c || c == a {
            continue;
        }
        let at = triangle.map(|vertex| source.positions[vertex as usize].as_dvec3());
        let normal = (at[1] - at[0]).cross(at[2] - at[0]);
        for (corner, &vertex) in triangle.iter().enumerate() {
            let cosine = (at[(corner + 1) % 3] - at[corner]).dot(at[(corner + 2) % 3] - at[corner]);
            own[vertex as usize] +=
                normal.normalize_or_zero() * libm::atan2(normal.length(), cosine);
        }
    }
    let mut shared = vec![DVec3::ZERO; own.len()];
    leaders.iter().zip(&own).for_each(|(&leader, &normal)| shared[leader as usize] += normal);
    let choose = |(own, leader): (DVec3, u32)| {
        let shared = shared[leader as usize].normalize_or(DVec3::Y);
        let own = own.normalize_or(shared);
        if own.dot(shared) > SMOOTH_COSINE { shared } else { own }.as_vec3()
    };
    own.into_iter().zip(leaders).map(choose).collect()
}
