//! A mesh that has been repaired.

use glam::Vec3;

/// A mesh in which every point is used, and no triangle is degenerate or repeated.
#[derive(Debug)]
pub(crate) struct Mesh {
    pub points: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub fn point(&self, index: u32) -> Vec3 {
        self.points[index as usize]
    }

    /// Along the triangle's normal, and twice as long as its area.
    pub fn area_vector(&self, triangle: u32) -> Vec3 {
        let [a, b, c] = self.triangles[triangle as usize].map(|corner| self.point(corner));
        (b - a).cross(c - a)
    }

    pub fn area(&self, triangle: u32) -> f32 {
        self.area_vector(triangle).length() / 2.0
    }

    pub fn distance(&self, [a, b]: [u32; 2]) -> f32 {
        self.point(a).distance(self.point(b))
    }

    /// The points of each piece that is joined to no other.
    pub fn parts(&self) -> Vec<Vec<u32>> {
        let links = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c]]);
        crate::graph::islands(self.points.len(), links)
    }
}
