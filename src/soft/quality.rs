//! How good a mesh of tets is, and what cooking did to it.

use serde::{Deserialize, Serialize};

use super::SoftData;
use crate::graph::Sets;
use crate::mesh::tets::{SLIVER_ANGLE, Tet};

/// What the cooker found and repaired. It is all zeros for an asset that was not cooked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SoftCookReport {
    /// Of the tets that were given, or of the surface once repaired, in m³.
    pub source_volume: f32,
    /// Tets that had no volume, and are gone.
    pub flat_tets: u32,
    /// Tets that repeated another, and are gone.
    pub repeated_tets: u32,
    /// How many fewer slivers there are than were given.
    pub mended_slivers: u32,
    /// Triangles that were repeated or had no area. They are still shown.
    pub dropped_triangles: u32,
    /// Triangles that faced inwards. They are shown as they were given.
    pub flipped_triangles: u32,
    /// Holes in the surface that were given a lid.
    pub filled_holes: u32,
    /// Open parts that were given a thickness.
    pub thickened_parts: u32,
}

/// The shapes and sizes of a mesh's tets.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct SoftQuality {
    /// The least angle between two faces of a tet, in degrees. A regular tet's are 70.5°.
    pub min_dihedral_angle: f32,
    /// The greatest.
    pub max_dihedral_angle: f32,
    /// The tets with such an angle under 10°, which are stiffer than their material.
    pub slivers: Vec<u32>,
    /// The least distance from a tet's corner to the face across from it, in metres. The substeps
    /// that the fast solver needs rise as it falls.
    pub min_height: f32,
    /// That of the median tet.
    pub median_height: f32,
    /// Of the smallest tet, in m³.
    pub min_volume: f32,
    /// Of the largest.
    pub max_volume: f32,
    /// Pieces that share no node.
    pub parts: u32,
    /// Nodes that are in no tet.
    pub unused_nodes: u32,
}

impl SoftQuality {
    /// Measures data that has been checked.
    pub(super) fn of(data: &SoftData) -> Self {
        let (mut angles, mut volumes) = ([180.0_f64, 0.0], [f64::INFINITY, 0.0]);
        let (mut heights, mut slivers) = (Vec::with_capacity(data.tets.len()), Vec::new());
        let (mut used, mut parts) = (vec![false; data.nodes.len()], Sets::default());
        parts.reset(data.nodes.len());
        for (index, nodes) in (0..).zip(&data.tets) {
            let tet = Tet(nodes.map(|node| data.nodes[node as usize].into()));
            let ([least, most], volume) = (tet.dihedral_range(), tet.volume().abs());
            angles = [angles[0].min(least), angles[1].max(most)];
            volumes = [volumes[0].min(volume), volumes[1].max(volume)];
            // Positive floats sort as their bits do.
            heights.push((tet.height() as f32).to_bits());
            slivers.extend((least < SLIVER_ANGLE).then_some(index));
            for &node in nodes {
                used[node as usize] = true;
                parts.join([nodes[0], node]);
            }
        }
        heights.sort_unstable();
        let firsts = (0..).zip(&used).filter(|&(node, &used)| used && parts.first(node) == node);
        Self {
            min_dihedral_angle: angles[0] as f32,
            max_dihedral_angle: angles[1] as f32,
            slivers,
            min_height: f32::from_bits(heights[0]),
            median_height: f32::from_bits(heights[heights.len() / 2]),
            min_volume: volumes[0] as f32,
            max_volume: volumes[1] as f32,
            parts: firsts.count() as u32,
            unused_nodes: used.iter().filter(|&&used| !used).count() as u32,
        }
    }
}
