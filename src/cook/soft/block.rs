//! A box of tets.

use glam::{UVec3, Vec3};

use crate::error::{Result, check_limit, check_positive, check_range};
use crate::mesh::tets;
use crate::simd::StandardFloats;
use crate::soft::{MAX_TETS, SoftData, SoftMaterial};

/// A box about the origin, of six tets a cell, to change further or to give to
/// [`SoftAsset::new`](crate::soft::SoftAsset::new).
///
/// The node at `[x, y, z]` has the index `x + (cells[0] + 1) * (y + (cells[1] + 1) * z)`. Each cell
/// mirrors its neighbours, so that the box leans no way.
pub fn soft_box(size: Vec3, cells: [u32; 3], material: SoftMaterial) -> Result<SoftData> {
    let _floats = StandardFloats::enter();
    material.validate().map_err(|error| error.inside("material"))?;
    for axis in 0..3 {
        check_positive(format_args!("size[{axis}]"), size[axis], 2e4)?;
        check_range(format_args!("cells[{axis}]"), cells[axis], 1..=MAX_TETS as u32)?;
    }
    let count = cells.iter().fold(6_usize, |count, &cells| count.saturating_mul(cells as usize));
    check_limit("tets", count, MAX_TETS)?;
    let (nodes, tets) = tets::grid(UVec3::from(cells));
    let nodes = nodes.into_iter().map(|node| (node * size.as_dvec3()).as_vec3()).collect();
    Ok(SoftData { nodes, tets, materials: vec![material], ..SoftData::default() })
}
