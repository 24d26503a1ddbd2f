//! Surfaces to fill.

use std::f32::consts::TAU;

use crumple::glam::{Quat, Vec3};
use crumple_scenes::mesh::Mesh;

pub fn block(min: Vec3, size: Vec3) -> Mesh {
    let corner = |i: u32| Vec3::from([0, 1, 2].map(|axis| (i >> axis & 1) as f32));
    let faces =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    Mesh {
        positions: (0..8).map(|i| min + corner(i) * size).collect(),
        triangles: faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect(),
    }
}

pub fn torus(radius: f32, tube: f32) -> Mesh {
    let mut mesh = Mesh::cylinder(32, 64, tube, 1.0);
    for position in &mut mesh.positions {
        let turn = Quat::from_rotation_z(TAU * position.y.fract());
        *position = turn * (position.with_y(0.0) + Vec3::X * radius);
    }
    mesh
}

/// A top of 1 × 0.1 × 1, on four legs of 0.1 × 0.6 × 0.1 that reach half way into it.
pub fn table() -> Mesh {
    let leg = |[x, z]: [f32; 2]| block(Vec3::new(x, 0.0, z), Vec3::new(0.1, 0.65, 0.1));
    let legs = [[0.05, 0.05], [0.85, 0.05], [0.05, 0.85], [0.85, 0.85]].map(leg);
    legs.into_iter().fold(block(Vec3::Y * 0.6, Vec3::new(1.0, 0.1, 1.0)), join)
}

pub fn join(mut first: Mesh, second: Mesh) -> Mesh {
    let start = first.positions.len() as u32;
    first.triangles.extend(second.triangles.iter().map(|it| it.map(|vertex| start + vertex)));
    first.positions.extend(second.positions);
    first
}

pub fn moved(mut mesh: Mesh, place: impl Fn(Vec3) -> Vec3) -> Mesh {
    mesh.positions.iter_mut().for_each(|position| *position = place(*position));
    mesh
}

pub fn inside_out(mut mesh: Mesh) -> Mesh {
    mesh.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    mesh
}
