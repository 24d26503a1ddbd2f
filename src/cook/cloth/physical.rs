//! Making the mesh that is simulated from a finer one.

use super::lining::without_lining;
use crate::error::Result;
use crate::mesh::{self, Repaired};

/// No mesh is made coarser than this many points.
const FEWEST: usize = 16;

/// One side of a mesh that may be up to `thickness` thick.
pub(super) fn single_sided(repaired: Repaired, thickness: f32) -> Result<Repaired> {
    let triangles = without_lining(&repaired.mesh, thickness)?;
    Ok(reduced(repaired, &triangles, |point| point))
}

/// A mesh of about `count` of its points, with its pins among them. `reaches` are its points'
/// maximum distances, and become those of the result.
pub(super) fn coarse(repaired: Repaired, count: usize, reaches: &mut Vec<f32>) -> Repaired {
    let count = count.max(FEWEST);
    if count >= repaired.mesh.points.len() {
        return repaired;
    }
    let coarse = mesh::coarsen(&repaired.mesh, count, |point| reaches[point] == 0.0);
    let fine_points = repaired.vertex_points.clone();
    let result = reduced(repaired, &coarse.triangles, |point| coarse.cells[point as usize]);
    let mut kept = vec![f32::INFINITY; result.mesh.points.len()];
    for (vertex, &point) in result.vertex_points.iter().enumerate() {
        if result.vertex_used[vertex] {
            kept[point as usize] = reaches[fine_points[vertex] as usize];
        }
    }
    *reaches = kept;
    result
}

/// The mesh that other triangles make of the same points, or the same if they make none. A vertex
/// whose point is gone follows that point's `heir`.
fn reduced(repaired: Repaired, triangles: &[[u32; 3]], heir: impl Fn(u32) -> u32) -> Repaired {
    let Some(next) = mesh::repair(&repaired.mesh.points, triangles, 0.0) else { return repaired };
    let vertices = || repaired.vertex_points.iter().copied().zip(&repaired.vertex_used);
    Repaired {
        vertex_points: vertices()
            .map(|(point, _)| next.vertex_points[heir(point) as usize])
            .collect(),
        vertex_used: vertices()
            .map(|(point, &used)| used && next.vertex_used[point as usize])
            .collect(),
        mesh: next.mesh,
        ..repaired
    }
}
