//! Finding the inner side of a garment that was modelled with a thickness.

use glam::Vec3;

use crate::collision::{MeshDesc, Shape, StartOverlap};
use crate::error::Result;
use crate::graph;
use crate::mesh::{Edges, Mesh};

/// Triangles face apart if the cosine between their normals is below this.
const OPPOSITE: f32 = -0.8;
/// Neighbours with a greater cosine are on one side of the garment.
const SAME_SIDE: f32 = 0.5;
/// A part is thick if this share of it has another side. With less, it only has pleats.
const THICK_SHARE: f32 = 0.7;

/// The triangles that are left when, of two sides up to `thickness` apart, the smaller is dropped.
pub(super) fn without_lining(mesh: &Mesh, thickness: f32) -> Result<Vec<[u32; 3]>> {
    let all = || 0..mesh.triangles.len() as u32;
    let normals = Vec::from_iter(all().map(|triangle| mesh.area_vector(triangle).normalize()));
    let mut twins = twins(mesh, &normals, thickness)?;
    let area =
        |triangles: &mut dyn Iterator<Item = &u32>| triangles.map(|&it| mesh.area(it)).sum::<f32>();

    let edges = Edges::new(&mesh.triangles);
    let neighbours = || {
        edges.iter().flat_map(|sides| sides.windows(2)).map(|it| [it[0].triangle, it[1].triangle])
    };
    for part in graph::islands(twins.len(), neighbours()) {
        let backed = area(&mut part.iter().filter(|&&it| twins[it as usize].is_some()));
        if backed < THICK_SHARE * area(&mut part.iter()) {
            part.iter().for_each(|&triangle| twins[triangle as usize] = None);
        }
    }

    let is_one_side = |pair: &[u32; 2]| {
        let [a, b] = pair.map(|triangle| triangle as usize);
        twins[a].is_some() && twins[b].is_some() && normals[a].dot(normals[b]) > SAME_SIDE
    };
    let sides = graph::islands(twins.len(), neighbours().filter(is_one_side));
    let mut sides = Vec::from_iter(sides.into_iter().map(|side| (area(&mut side.iter()), side)));
    sides.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut kept = vec![false; twins.len()];
    for (size, side) in sides {
        let is_covered =
            |triangle: &&u32| twins[**triangle as usize].is_some_and(|twin| kept[twin as usize]);
        if area(&mut side.iter().filter(is_covered)) < 0.5 * size {
            side.iter().for_each(|&triangle| kept[triangle as usize] = true);
        }
    }
    Ok(mesh
        .triangles
        .iter()
        .zip(kept)
        .filter_map(|(corners, kept)| kept.then_some(*corners))
        .collect())
}

/// For each triangle, one that lies just behind or before it and faces the other way.
fn twins(mesh: &Mesh, normals: &[Vec3], thickness: f32) -> Result<Vec<Option<u32>>> {
    let Mesh { points: positions, triangles } = mesh;
    let shape =
        Shape::mesh(&MeshDesc { positions, triangles, weld_distance: 0.0, ..MeshDesc::default() })?;
    let twin = |(corners, &normal): (&[u32; 3], &Vec3)| {
        let middle =
            corners.iter().map(|&corner| mesh.point(corner).as_dvec3()).sum::<glam::DVec3>() / 3.0;
        [-thickness, thickness].into_iter().find_map(|depth| {
            let way = (normal * depth).as_dvec3();
            let hit = shape.cast_ray(middle + way * 0.01, way, StartOverlap::Ignore)?;
            (normals[hit.part as usize].dot(normal) < OPPOSITE).then_some(hit.part)
        })
    };
    Ok(triangles.iter().zip(normals).map(twin).collect())
}
