//! Baking a signed distance field from a mesh.

use std::sync::Arc;

use glam::{DVec2, DVec3, UVec3, Vec3};

use crate::collision::{MeshDesc, Shape};
use crate::deform::{DistanceField, Grid, MAX_FIELD_SIDE};
use crate::error::{Result, check_range};
use crate::math::Bounds;
use crate::simd::StandardFloats;

/// The cells between the mesh and each side of its field.
const MARGIN: u32 = 2;
/// Moves the lines that crossings are counted along off the edges of a regular mesh, in cells.
const SKEW: DVec2 = DVec2::new(1.234_567e-4, 2.718_281e-4);

/// Bakes the solid that a mesh encloses, with `resolution` cells along its longest side, from 4 to 500.
///
/// A sample is inside if the mesh winds round it as seen along most of the six directions, so holes,
/// overlapping parts and a mesh that is inside out all work.
pub fn distance_field(
    positions: &[Vec3],
    triangles: &[[u32; 3]],
    resolution: u32,
) -> Result<Arc<DistanceField>> {
    let _floats = StandardFloats::enter();
    check_range("resolution", resolution, 4..=MAX_FIELD_SIDE - 12)?;
    let surface = Shape::mesh(&MeshDesc { positions, triangles, ..MeshDesc::default() })?;
    let bounds: Bounds = surface.bounds();
    let spacing = bounds.size().max_element() / resolution as f32;
    let counts = (bounds.size() / spacing).ceil().as_uvec3() + (2 * MARGIN + 1);
    let origin = bounds.centre() - (counts - 1).as_vec3() * (0.5 * spacing);
    let grid = Grid { origin, spacing, counts };

    let mut votes = vec![0; counts.element_product() as usize];
    if let Some(repaired) = crate::mesh::repair(positions, triangles, 1e-3 * spacing) {
        let in_cells = |point: u32| ((repaired.mesh.point(point) - origin) / spacing).as_dvec3();
        let faces = Vec::from_iter(repaired.mesh.triangles.iter().map(|face| face.map(in_cells)));
        (0..3).for_each(|axis| vote(&grid, &faces, axis, &mut votes));
    }
    let distance = |(node, votes): (UVec3, u8)| {
        let nearest = surface.closest_point(grid.place(node).into(), f64::INFINITY);
        nearest.map_or(f32::NAN, |it| if votes > 3 { -it.distance } else { it.distance } as f32)
    };
    DistanceField::new(grid, grid.nodes().zip(votes).map(distance).collect())
}

/// Gives each sample a vote for each end of `axis` from which it is enclosed.
fn vote(grid: &Grid, faces: &[[DVec3; 3]], axis: usize, votes: &mut [u8]) {
    let [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    // At each sample, the crossings since the one before: +1 for those one way, and −1 for the others.
    let mut windings = vec![0i32; votes.len()];
    for face in faces {
        let [a, b, c] = face.map(|corner| DVec2::new(corner[u], corner[v]) - SKEW);
        let (low, high) = (a.min(b).min(c).ceil().as_uvec2(), a.max(b).max(c).as_uvec2());
        for (i, j) in (low.x..=high.x).flat_map(|i| (low.y..=high.y).map(move |j| (i, j))) {
            let [a, b, c] = [a, b, c].map(|corner| corner - DVec2::new(i.into(), j.into()));
            let shares = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            if shares.min_element() > 0.0 || shares.max_element() < 0.0 {
                let depth =
                    shares.dot(DVec3::from(face.map(|corner| corner[axis]))) / shares.element_sum();
                let node = UVec3::AXES[u] * i
                    + UVec3::AXES[v] * j
                    + UVec3::AXES[axis] * depth.ceil() as u32;
                windings[grid.index(node.min(grid.counts - 1))] += shares.x.signum() as i32;
            }
        }
    }
    for start in grid.nodes().filter(|node| node[axis] == 0) {
        let line =
            || (0..grid.counts[axis]).map(|step| grid.index(start + UVec3::AXES[axis] * step));
        let (total, mut behind) = (line().map(|index| windings[index]).sum::<i32>(), 0);
        for index in line() {
            behind += windings[index];
            votes[index] += u8::from(behind != 0) + u8::from(behind != total);
        }
    }
}
