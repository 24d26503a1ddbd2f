//! From a chunk's surface to its render mesh.

use glam::{DVec3, Vec2, Vec3, Vec4};
use rustc_hash::FxHashMap;

use super::{FractureSettings, FractureSource};
use crate::destruction::{ChunkMesh, Vertex};
use crate::mesh::{Facet, Surface, weld};

/// Where the source has no normals, it is smooth across edges whose cosine is above this: 30°.
const SMOOTH: f32 = 0.866;
/// Corners at one point share a vertex if their directions and UVs round to the same such steps.
const STEPS: (f32, f32) = (1e3, 1e5);

pub(super) struct Painter<'a> {
    source: &'a FractureSource<'a>,
    /// Of each corner of each triangle.
    normals: Vec<[Vec3; 3]>,
    /// How u and v rise at each vertex.
    gradients: Vec<[Vec3; 2]>,
    pub interior_material: u32,
    uv_scale: f64,
}

impl<'a> Painter<'a> {
    pub fn new(
        source: &'a FractureSource<'a>,
        settings: &FractureSettings,
        weld_distance: f32,
    ) -> Self {
        let highest = source.triangle_materials.iter().copied().max().unwrap_or(0);
        let normals = match source.normals {
            [] => smooth_normals(source, weld_distance),
            given => source.triangles.iter().map(|t| t.map(|v| given[v as usize])).collect(),
        };
        Self {
            source,
            normals,
            gradients: gradients(source),
            interior_material: settings.interior_material.unwrap_or(highest.saturating_add(1)),
            uv_scale: settings.interior_uv_scale.into(),
        }
    }

    /// `face` gives the normal of one of the surface's faces, and the source triangle that it is in.
    pub fn paint(
        &self,
        surface: &Surface,
        face: impl Fn(u32) -> (DVec3, Option<u32>),
    ) -> ChunkMesh {
        let material = |facet: &&Facet| {
            let of = |t: u32| self.source.triangle_materials.get(t as usize).copied().unwrap_or(0);
            face(facet.face).1.map_or(self.interior_material, of)
        };
        let mut facets: Vec<&Facet> = surface.facets.iter().collect();
        facets.sort_by_key(material);

        let (mut mesh, mut known) = (ChunkMesh::default(), FxHashMap::default());
        for facet in facets {
            let (normal, triangle) = face(facet.face);
            let corners = facet.corners.map(|point| {
                let position = surface.points[point as usize];
                let vertex = match triangle {
                    Some(triangle) => self.outer(position, normal.as_vec3(), triangle as usize),
                    None => self.inner(position, normal.normalize_or(DVec3::Y)),
                };
                let key = (
                    point,
                    (vertex.normal * STEPS.0).round().as_ivec3(),
                    (vertex.tangent * STEPS.0).round().as_ivec4(),
                    (vertex.uv * STEPS.1).round().to_array().map(|step| (step + 0.0).to_bits()),
                );
                *known.entry(key).or_insert_with(|| {
                    mesh.vertices.push(vertex);
                    mesh.vertices.len() as u32 - 1
                })
            });
            mesh.triangles.push(corners);
            mesh.materials.push(material(&facet));
        }
        mesh
    }

    /// Both sides of a cut get the same UVs, whichever chunks they are on.
    fn inner(&self, position: DVec3, normal: DVec3) -> Vertex {
        // No usual plane is at right angles to this, so rounding cannot swap its sides.
        const SKEW: DVec3 = DVec3::new(0.312, 0.537, 0.784);
        let side = 1.0_f64.copysign(normal.dot(SKEW));
        let up = if normal.y.abs() > 0.9 { DVec3::NEG_Z } else { DVec3::Y };
        let u = up.cross(normal * side).normalize();
        let v = (normal * side).cross(u);
        Vertex {
            position: position.as_vec3(),
            normal: normal.as_vec3(),
            uv: (glam::DVec2::new(position.dot(u), position.dot(v)) * self.uv_scale).as_vec2(),
            tangent: u.extend(side).as_vec4(),
        }
    }

    fn outer(&self, position: DVec3, facing: Vec3, triangle: usize) -> Vertex {
        let FractureSource { positions, uvs, tangents, triangles, .. } = self.source;
        let vertices = triangles[triangle].map(|vertex| vertex as usize);
        let weights = barycentric(vertices.map(|vertex| positions[vertex].into()), position);
        fn blend<T: std::ops::Mul<f32, Output = T> + std::iter::Sum>(
            values: [T; 3],
            by: [f32; 3],
        ) -> T {
            values.into_iter().zip(by).map(|(value, weight)| value * weight).sum()
        }

        let normal =
            blend(self.normals[triangle], weights).normalize_or(facing.normalize_or(Vec3::Y));
        // The triangle may have been turned over, or be the back of a thickened sheet.
        let turned = self.normals[triangle].iter().sum::<Vec3>().dot(facing) < 0.0;
        let side = if turned { -1.0 } else { 1.0 };
        let tangent = if tangents.is_empty() {
            let [u, v] = [0, 1].map(|i| blend(vertices.map(|v| self.gradients[v][i]), weights));
            u.extend(normal.cross(u).dot(v))
        } else {
            blend::<Vec4>(vertices.map(|vertex| tangents[vertex]), weights)
        };
        let along = tangent.truncate().reject_from_normalized(normal).try_normalize();
        Vertex {
            position: position.as_vec3(),
            normal: normal * side,
            uv: if uvs.is_empty() { Vec2::ZERO } else { blend(vertices.map(|v| uvs[v]), weights) },
            tangent: (along.unwrap_or_else(|| normal.any_orthonormal_vector()))
                .extend(if tangent.w < 0.0 { -side } else { side }),
        }
    }
}

/// The weights of a triangle's corners at a point that is in it, or nearly.
fn barycentric(corners: [DVec3; 3], point: DVec3) -> [f32; 3] {
    let [a, b, c] = corners.map(|corner| corner - point);
    let normal = (b - a).cross(c - a);
    let weights = DVec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|area| area.dot(normal)));
    let weights = weights.max(DVec3::ZERO);
    let weights = weights / weights.element_sum();
    if weights.is_finite() { weights.as_vec3().into() } else { [1.0, 0.0, 0.0] }
}

fn smooth_normals(source: &FractureSource<'_>, weld_distance: f32) -> Vec<[Vec3; 3]> {
    let area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|vertex| source.positions[vertex as usize]);
        let area = (b - a).cross(c - a);
        (area, area.normalize_or_zero())
    };
    let areas: Vec<(Vec3, Vec3)> = source.triangles.iter().map(area).collect();
    let leaders = weld(source.positions, weld_distance);
    let corners = source.triangles.iter().flatten().map(|&vertex| leaders[vertex as usize]);
    let mut corners: Vec<(u32, usize)> = corners.zip(0..).collect();
    corners.sort_unstable();

    let mut normals = vec![[Vec3::ZERO; 3]; areas.len()];
    for fan in corners.chunk_by(|a, b| a.0 == b.0) {
        for &(_, corner) in fan {
            let around = fan.iter().map(|&(_, other)| areas[other / 3]);
            let alike = around.filter(|(_, unit)| unit.dot(areas[corner / 3].1) > SMOOTH);
            normals[corner / 3][corner % 3] = alike.map(|a| a.0).sum::<Vec3>().normalize_or_zero();
        }
    }
    normals
}

fn gradients(source: &FractureSource<'_>) -> Vec<[Vec3; 2]> {
    let mut sums = vec![[Vec3::ZERO; 2]; source.positions.len()];
    for triangle in source.triangles.iter().take_while(|_| !source.uvs.is_empty()) {
        let [a, b, c] = triangle.map(|vertex| source.positions[vertex as usize]);
        let [p, q, r] = triangle.map(|vertex| source.uvs[vertex as usize]);
        let (q, r) = (q - p, r - p);
        let along = [(b - a) * r.y - (c - a) * q.y, (c - a) * q.x - (b - a) * r.x];
        let weight = (b - a).cross(c - a).length().copysign(q.perp_dot(r));
        for (&vertex, axis) in triangle.iter().flat_map(|vertex| [(vertex, 0), (vertex, 1)]) {
            sums[vertex as usize][axis] += along[axis].normalize_or_zero() * weight;
        }
    }
    sums.into_iter().map(|pair| pair.map(Vec3::normalize_or_zero)).collect()
}
