//! Tying the mesh that is drawn to the one that is simulated.

use glam::Vec3;

use super::RenderMesh;
use crate::cloth::{Binding, ClothData, Tie};
use crate::collision::{MeshDesc, Shape};
use crate::error::Result;
use crate::mesh::weld;

/// Ties each vertex to the nearest triangle. `are_source` says that they are the source's own, whose
/// particles are known: they then keep to their own sheet, however near another is.
pub(super) fn bind(
    render: &RenderMesh<'_>,
    data: &ClothData,
    are_source: bool,
    weld_distance: f32,
) -> Result<Binding> {
    let (positions, triangles) = (&data.rest_positions, &data.triangles);
    let shape =
        Shape::mesh(&MeshDesc { positions, triangles, weld_distance: 0.0, ..MeshDesc::default() })?;
    let mut fans = vec![Vec::new(); positions.len()];
    for (triangle, corners) in (0u32..).zip(triangles) {
        corners.iter().for_each(|&corner| fans[corner as usize].push(triangle));
    }
    let corners =
        |triangle: u32| triangles[triangle as usize].map(|corner| positions[corner as usize]);
    let nearest_around = |particle: u32, point: Vec3| {
        let gap = |triangle: u32| {
            Tie::blend(corners(triangle), weights(corners(triangle), point)).distance(point)
        };
        let near = fans[particle as usize].iter().map(|&it| (gap(it), it));
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, triangle)| triangle)
    };

    let particle_normals = normal_sums(positions, triangles, |corner| corner);
    let leaders = weld(render.positions, weld_distance);
    let smooth = smooth_normals(render, &leaders);
    let tie = |(vertex, &position): (usize, &Vec3)| {
        // Twins across a seam are tied alike, so that it never opens.
        let (leader, point) =
            (leaders[vertex] as usize, render.positions[leaders[vertex] as usize]);
        let triangle = match are_source {
            true => nearest_around(data.vertex_particles[leader], point),
            false => shape.closest_point(point.into(), f64::MAX).map(|nearest| nearest.part),
        };
        let particles = triangles[triangle.unwrap_or(0) as usize];
        let weights = weights(corners(triangle.unwrap_or(0)), point);
        let mut tie =
            Tie { particles, weights, offset: Vec3::ZERO, normal: Vec3::Z, tangent: Vec3::X };
        let (base, axes) = tie.frame(
            |it| positions[it as usize],
            |it| particle_normals[it as usize].normalize_or_zero(),
        );
        let local =
            |given: Option<&Vec3>| given.and_then(|way| (axes.transpose() * *way).try_normalize());
        tie.offset = axes.transpose() * (position - base);
        tie.normal =
            local(render.normals.get(vertex)).or(local(Some(&smooth[vertex]))).unwrap_or(Vec3::Z);
        tie.tangent =
            local(render.tangents.get(vertex)).unwrap_or(tie.normal.any_orthonormal_vector());
        tie
    };
    let vertices = render.positions.iter().enumerate().map(tie).collect();
    Ok(Binding { vertices, triangles: render.triangles.to_vec() })
}

/// For each vertex, or whichever `leader` stands for it, the area vectors of its triangles.
pub(super) fn normal_sums(
    positions: &[Vec3],
    triangles: &[[u32; 3]],
    leader: impl Fn(u32) -> u32,
) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; positions.len()];
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| positions[corner as usize]);
        corners.iter().for_each(|&corner| sums[leader(corner) as usize] += (b - a).cross(c - a));
    }
    sums
}

/// Smooth across seams, but not between the two sides of a double-sided mesh.
fn smooth_normals(render: &RenderMesh<'_>, leaders: &[u32]) -> Vec<Vec3> {
    let own = normal_sums(render.positions, render.triangles, |corner| corner);
    let side = |vertex: usize| own[vertex].dot(own[leaders[vertex] as usize]).signum();
    let mut sums = vec![Vec3::ZERO; own.len()];
    (0..own.len()).for_each(|vertex| sums[leaders[vertex] as usize] += own[vertex] * side(vertex));
    (0..own.len()).map(|vertex| sums[leaders[vertex] as usize] * side(vertex)).collect()
}

/// The shares of its second and third corners in the place of a triangle that is nearest to a point.
fn weights([a, b, c]: [Vec3; 3], point: Vec3) -> [f32; 2] {
    let (normal, offset) = ((b - a).cross(c - a).as_dvec3(), point - a);
    let share = |span: Vec3| (span.as_dvec3().dot(normal) / normal.length_squared()) as f32;
    let [u, v] = [share(offset.cross(c - a)), share((b - a).cross(offset))];
    if u >= 0.0 && v >= 0.0 && u + v <= 1.0 {
        return [u, v];
    }
    let along = |from: Vec3, to: Vec3| {
        ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)
    };
    let gap = |weights: &[f32; 2]| Tie::blend([a, b, c], *weights).distance_squared(point);
    let on_edges = [[along(a, b), 0.0], [0.0, along(a, c)], [1.0 - along(b, c), along(b, c)]];
    on_edges.into_iter().min_by(|x, y| gap(x).total_cmp(&gap(y))).unwrap_or_default()
}
