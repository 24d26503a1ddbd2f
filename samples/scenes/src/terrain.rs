//! Bumpy ground, as triangles and as heights.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::mesh::Mesh;
use crate::random::Random;

/// A square of rolling ground, centred on the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    mesh: Mesh,
    cells: u32,
    spacing: f32,
}

impl Terrain {
    /// `cells` × `cells` squares of `spacing` metres, with two triangles each. No point is further
    /// than `amplitude` from y = 0.
    pub fn new(cells: u32, spacing: f32, amplitude: f32) -> Self {
        let width = cells as f32 * spacing;
        let mut mesh = Mesh::grid(cells + 1, cells + 1, Vec3::X * width, Vec3::Z * width);
        let mut random = Random::new(1);
        for point in &mut mesh.positions {
            point.z -= width / 2.0;
            // Swells, and over them a roughness that leaves no two triangles in one plane.
            let swell = libm::sinf(0.9 * point.x) * libm::cosf(0.7 * point.z);
            point.y = amplitude * (0.8 * swell + random.between(-0.2, 0.2));
        }
        Self { mesh, cells, spacing }
    }

    /// Its triangles, which face up.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// The height of the triangle that is over or under a point, if there is one.
    pub fn height(&self, point: Vec3) -> Option<f32> {
        let size = Vec2::splat(self.cells as f32);
        let place = point.xz() / self.spacing + size / 2.0;
        (place.cmpge(Vec2::ZERO).all() && place.cmplt(size).all()).then(|| {
            let (cell, Vec2 { x: u, y: v }) = (place.as_uvec2(), place.fract());
            let corner = |x: u32, z: u32| {
                self.mesh.positions[((cell.y + z) * (self.cells + 1) + cell.x + x) as usize].y
            };
            if u + v <= 1.0 {
                corner(0, 0) * (1.0 - u - v) + corner(1, 0) * u + corner(0, 1) * v
            } else {
                corner(1, 1) * (u + v - 1.0) + corner(1, 0) * (1.0 - v) + corner(0, 1) * (1.0 - u)
            }
        })
    }
}
