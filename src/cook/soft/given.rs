//! Tets that another tool made.

use rustc_hash::FxHashSet;

use super::{Slivers, SoftCookSettings, SoftSource, drop_flat, shape};
use crate::error::{Result, ensure};
use crate::mesh::tets::{self, SLIVER_ANGLE, TetMesh};
use crate::soft::SoftData;

pub(super) fn cook(source: &SoftSource<'_>, settings: &SoftCookSettings) -> Result<SoftData> {
    let (nodes, pins) = (source.nodes.to_vec(), source.pins.to_vec());
    let mut data = SoftData { nodes, pins, ..SoftData::default() };
    let (mut known, mut volume) = (FxHashSet::default(), 0.0);
    for (index, &(mut tet)) in source.tets.iter().enumerate() {
        let mut key = tet;
        key.sort_unstable();
        if key.windows(2).any(|pair| pair[0] == pair[1]) {
            data.report.flat_tets += 1;
        } else if !known.insert(key) {
            data.report.repeated_tets += 1;
        } else {
            let signed = shape(source.nodes, tet).volume();
            tet.swap(2, if signed < 0.0 { 3 } else { 2 });
            data.tets.push(tet);
            data.regions.push(source.regions.get(index).map_or(0, |&region| region as u8));
            data.report.flat_tets += u32::from(data.is_flat(data.tets.len() - 1));
            volume += signed.abs();
        }
    }
    data.report.source_volume = volume as f32;

    // Flat tets stay in for this: one that is flipped away leaves no crack.
    if settings.slivers != Slivers::Keep {
        let before = slivers(&data);
        let nodes = data.nodes.iter().map(|&node| node.into()).collect();
        let mut mesh = TetMesh::new(nodes, data.tets, data.regions);
        tets::mend(&mut mesh, source.pins, settings.slivers == Slivers::Mend);
        (data.tets, data.regions) = mesh.tets().unzip();
        data.nodes = mesh.nodes.iter().map(|node| node.as_vec3()).collect();
        data.report.mended_slivers = before.saturating_sub(slivers(&data));
    }
    drop_flat(&mut data);
    ensure!(!data.tets.is_empty(), InvalidArgument, "cook.tets must hold one that has volume");
    Ok(data)
}

fn slivers(data: &SoftData) -> u32 {
    let is_sliver = |&tet: &usize| {
        shape(&data.nodes, data.tets[tet]).dihedral_range()[0] < SLIVER_ANGLE && !data.is_flat(tet)
    };
    (0..data.tets.len()).filter(is_sliver).count() as u32
}
