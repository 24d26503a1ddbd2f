//! The mesh that is shown, and how the tets carry it.

use std::sync::Arc;

use glam::{DMat3, Vec3};

use super::elements::{Elements, sorted};
use super::surface::{Surface, normal};
use super::{RenderMesh, SoftData};
use crate::simd::Point;

/// Faces of the tets' own surface are shaded as one if their normals have a cosine above this.
const SMOOTH_COSINE: f32 = 0.7;

#[derive(Debug)]
pub(super) struct Skin {
    pub vertices: Vec<Embedded>,
    /// Three for each triangle.
    pub indices: Arc<[u32]>,
}

/// A vertex in its tet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Embedded {
    pub nodes: [u32; 4],
    /// Of the edges from the first node.
    place: Vec3,
    /// Of the areas that those edges span.
    normal: Vec3,
}

impl Skin {
    pub fn new(data: &SoftData, elements: &Elements, surface: &Surface) -> Self {
        let own = data.render.is_none().then(|| outside(data, elements, surface));
        let mesh = data.render.as_ref().or(own.as_ref()).expect("there is one or the other");
        let embed = |((position, normal), &tet): ((&Vec3, &Vec3), &u32)| {
            let corners = data.tets[tet as usize];
            let [a, b, c, d] = corners.map(|node| data.nodes[node as usize].as_dvec3());
            let edges = DMat3::from_cols(b - a, c - a, d - a);
            Embedded {
                nodes: corners.map(|node| elements.slots[node as usize]),
                place: (edges.inverse() * (position.as_dvec3() - a)).as_vec3(),
                normal: (edges.transpose() * normal.as_dvec3() / edges.determinant()).as_vec3(),
            }
        };
        let vertices =
            mesh.positions.iter().zip(&mesh.normals).zip(&mesh.tets).map(embed).collect();
        Self { vertices, indices: mesh.triangles.as_flattened().into() }
    }
}

impl Embedded {
    /// The weight of each node.
    #[inline]
    pub fn weights(&self) -> [f32; 4] {
        [1.0 - self.place.element_sum(), self.place.x, self.place.y, self.place.z]
    }

    /// Its position and its unit normal, when `node` gives those of the nodes.
    #[inline]
    pub fn placed(&self, node: impl Fn(usize) -> Point) -> (Vec3, Vec3) {
        let [first, b, c, d] = self.nodes;
        let first = node(first as usize);
        let edge = |to: u32| (node(to as usize) - first).xyz();
        let (a, b, c, Self { place: p, normal: n, .. }) = (edge(b), edge(c), edge(d), *self);
        let normal = b.cross(c) * n.x + c.cross(a) * n.y + a.cross(b) * n.z;
        (first.xyz() + a * p.x + b * p.y + c * p.z, normal.normalize_or(Vec3::Y))
    }
}

/// The tets' own surface, with a vertex for each smooth patch at each node.
fn outside(data: &SoftData, elements: &Elements, surface: &Surface) -> RenderMesh {
    let rest = |slot: u32| data.nodes[elements.nodes[slot as usize] as usize];
    let slots = surface.faces.as_flattened();
    let corners = sorted(slots.iter().copied().zip(0..));
    let mut mesh = RenderMesh { triangles: surface.faces.clone(), ..RenderMesh::default() };
    for around in corners.chunk_by(|&a, &b| slots[a as usize] == slots[b as usize]) {
        let first = mesh.normals.len();
        for &corner in around {
            let face = corner as usize / 3;
            let normal = normal(surface.faces[face].map(rest));
            let is_alike = |sum: &Vec3| sum.normalize_or_zero().dot(normal) > SMOOTH_COSINE;
            let vertex = mesh.normals[first..]
                .iter()
                .position(is_alike)
                .map_or(mesh.normals.len(), |at| first + at);
            if vertex == mesh.normals.len() {
                mesh.positions.push(rest(slots[corner as usize]));
                mesh.normals.push(Vec3::ZERO);
                mesh.tets.push(surface.tets[face]);
            }
            mesh.normals[vertex] += normal;
            mesh.triangles[face][corner as usize % 3] = vertex as u32;
        }
    }
    mesh.normals.iter_mut().for_each(|sum| *sum = sum.normalize_or(Vec3::Y));
    mesh
}
