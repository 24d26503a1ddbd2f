//! Solids to fracture, and the wall of the `shatter` benchmark.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::mesh::Mesh;

/// A box whose sides share no vertices: four vertices and two triangles for each of −x, +x, −y, +y,
/// −z and +z.
pub fn block(min: Vec3, max: Vec3) -> Mesh {
    let mut mesh = Mesh::default();
    for (axis, high) in (0..3).flat_map(|axis| [(axis, false), (axis, true)]) {
        let first = mesh.positions.len() as u32;
        mesh.positions.extend([(false, false), (true, false), (true, true), (false, true)].map(
            |(u, v)| {
                let mut sides = [high; 3];
                (sides[(axis + 1) % 3], sides[(axis + 2) % 3]) = if high { (u, v) } else { (v, u) };
                Vec3::select(sides.into(), max, min)
            },
        ));
        mesh.triangles.extend([[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|i| first + i)));
    }
    mesh
}

/// What an anticlockwise outline of radii and heights sweeps as it turns about y in `sides` steps.
pub fn lathe(outline: &[Vec2], sides: u32) -> Mesh {
    let (count, mut mesh) = (outline.len() as u32, Mesh::default());
    for side in 0..sides {
        let (sin, cos) = libm::sincosf(TAU * side as f32 / sides as f32);
        mesh.positions.extend(outline.iter().map(|p| Vec3::new(p.x * sin, p.y, p.x * cos)));
        for point in 0..count {
            let at = |turn: u32, step: u32| (side + turn) % sides * count + (point + step) % count;
            mesh.triangles.extend([[at(0, 0), at(1, 0), at(1, 1)], [at(0, 0), at(1, 1), at(0, 1)]]);
        }
    }
    mesh
}

/// A pipe that stands on the origin.
pub fn tube([inner, outer]: [f32; 2], length: f32, sides: u32) -> Mesh {
    let outline = [(inner, 0.0), (outer, 0.0), (outer, length), (inner, length)];
    lathe(&outline.map(Vec2::from), sides)
}

/// A ring about y.
pub fn torus(radius: f32, thickness: f32, sides: u32) -> Mesh {
    let point = |i: u32| Vec2::X * radius + Vec2::from_angle(TAU * i as f32 / 8.0) * thickness;
    lathe(&Vec::from_iter((0..8).map(point)), sides)
}

/// Several meshes as one.
pub fn together(parts: impl IntoIterator<Item = Mesh>) -> Mesh {
    let mut whole = Mesh::default();
    for part in parts {
        let first = whole.positions.len() as u32;
        whole.positions.extend(part.positions);
        whole.triangles.extend(part.triangles.iter().map(|corners| corners.map(|i| first + i)));
    }
    whole
}

/// `shatter`: a wall that stands on the origin, anchored along its foot, and a ball that flies at
/// it along −z.
pub mod shatter {
    use glam::Vec3;

    /// The wall's width, height and thickness.
    pub const SIZE: Vec3 = Vec3::new(8.0, 5.0, 0.2);
    /// Voronoi cells, right through it.
    pub const CHUNKS: u32 = 1000;
    /// An impact breaks every bond within this of it, which frees about 200 chunks.
    pub const DAMAGE_RADIUS: f32 = 1.67;
    /// In N·s for each bond's health.
    pub const HARDNESS: f32 = 1000.0;
    /// In metres.
    pub const BALL_RADIUS: f32 = 0.4;
    /// In kg.
    pub const BALL_MASS: f32 = 2000.0;
    /// Where the ball starts.
    pub const BALL_START: Vec3 = Vec3::new(0.0, 2.6, 4.0);
    /// In m/s.
    pub const BALL_VELOCITY: Vec3 = Vec3::new(0.0, 0.0, -15.0);

    /// The wall's mesh.
    pub fn wall() -> crate::mesh::Mesh {
        super::block(-SIZE.with_y(0.0) / 2.0, (SIZE / 2.0).with_y(SIZE.y))
    }
}
