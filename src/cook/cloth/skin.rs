//! From what each vertex was given to what each particle has: bones and paint.

use super::{ClothSource, Particles};
use crate::cloth::{PARTICLE_INFLUENCES, Paint, Skin};
use crate::error::{Result, ensure};
use crate::mesh::Repaired;

/// For each particle, the first vertex that lies at it.
pub(super) fn particle_vertices(repaired: &Repaired, particles: &Particles) -> Vec<u32> {
    let mut firsts = vec![u32::MAX; repaired.mesh.points.len()];
    for (vertex, &point) in (0..).zip(&repaired.vertex_points) {
        if repaired.vertex_used[vertex as usize] {
            firsts[point as usize] = firsts[point as usize].min(vertex);
        }
    }
    particles.all(&firsts).collect()
}

/// The paint of those vertices, or none if nothing is painted.
pub(super) fn paint(source: &ClothSource<'_>, vertices: &[u32]) -> Vec<Paint> {
    let plain = Paint::default();
    let of = |&vertex: &u32| {
        let given = |values: &[f32], plain: f32| *values.get(vertex as usize).unwrap_or(&plain);
        Paint {
            backstop: given(source.backstops, plain.backstop),
            pull: given(source.pulls, plain.pull),
            blend: given(source.blends, plain.blend),
        }
    };
    let paint = Vec::from_iter(vertices.iter().map(of));
    if paint.iter().all(|paint| *paint == plain) { Vec::new() } else { paint }
}

/// The heaviest bones of those vertices.
pub(super) fn skin(source: &ClothSource<'_>, vertices: &[u32]) -> Result<Option<Skin>> {
    let Some(skeleton) = source.skeleton else { return Ok(None) };
    let each = source.bones.len() / source.positions.len();
    let of = |&vertex: &u32| {
        let first = vertex as usize * each;
        let given = (first..first + each).map(|index| (source.bones[index], source.weights[index]));
        let mut heaviest = Vec::from_iter(given.filter(|&(_, weight)| weight > 0.0));
        ensure!(
            !heaviest.is_empty(),
            InvalidArgument,
            "cook.weights must give vertex {vertex} a bone"
        );
        heaviest.sort_by(|a, b| b.1.total_cmp(&a.1));
        heaviest.resize(PARTICLE_INFLUENCES, (heaviest[0].0, 0.0));
        let total: f32 = heaviest.iter().map(|(_, weight)| weight).sum();
        Ok(std::array::from_fn(|index| (heaviest[index].0, heaviest[index].1 / total)))
    };
    let influences = vertices.iter().map(of).collect::<Result<_>>()?;
    Ok(Some(Skin { skeleton: skeleton.clone(), influences, colliders: source.colliders.to_vec() }))
}
