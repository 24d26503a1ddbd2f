//! The stiffness of volume that is averaged at the nodes. It joins nodes two edges apart, so it is
//! applied tet by tet, and never assembled.

use super::block::Block;
use super::springs::outer;
use crate::simd::{MAX_WIDTH, Point};
use crate::soft::SoftAsset;

/// The share of what its tets alone would put on a node's diagonal that the preconditioner is given.
const HINTED: f32 = 4.0;

/// √λ V ∇J / 4 at each corner of a batch's tets.
pub(super) type Swells = [[Point; MAX_WIDTH]; 4];

/// Adds the stiffness times `vector` to `product`. `pressures` is working memory.
pub(super) fn multiply(
    (asset, swells): (&SoftAsset, &[Swells]),
    vector: &[Point],
    product: &mut [Point],
    pressures: &mut Vec<f32>,
) {
    pressures.clear();
    pressures.resize(asset.elements.padded, 0.0);
    let tets = || {
        let batches = asset.elements.batches.iter().zip(swells);
        batches.flat_map(|(batch, swells)| {
            (0..MAX_WIDTH).map(move |lane| {
                let corner = |at: usize| (batch.nodes[at][lane] as usize, swells[at][lane]);
                [corner(0), corner(1), corner(2), corner(3)]
            })
        })
    };
    for corners in tets() {
        let sum =
            corners.iter().fold(Point::default(), |sum, &(node, swell)| sum + swell * vector[node]);
        corners.iter().for_each(|&(node, _)| pressures[node] += sum.xyz().element_sum());
    }
    pressures
        .iter_mut()
        .zip(&asset.node_volumes)
        .for_each(|(pressure, volume)| *pressure /= volume);
    for corners in tets() {
        let pressure: f32 = corners.iter().map(|&(node, _)| pressures[node]).sum();
        corners.iter().for_each(|&(node, swell)| product[node] += swell * pressure);
    }
}

pub(super) fn hint((asset, swells): (&SoftAsset, &[Swells]), hints: &mut [Block]) {
    for (_, batch, lane) in asset.elements.lanes() {
        let tets = &asset.elements.batches[batch];
        for (nodes, swells) in tets.nodes.iter().zip(&swells[batch]) {
            let (node, swell) = (nodes[lane] as usize, swells[lane].xyz());
            hints[node] = hints[node] + outer(swell, swell * (HINTED / tets.volume[lane])).into();
        }
    }
}
