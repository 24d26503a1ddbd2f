//! What Crumple cooked, in the form that the peers take.

use std::collections::BTreeSet;

use crumple::cloth::{ClothAsset, Tether};
use crumple_scenes::cloth::ClothScene;
use glam::Vec3;

use super::ours::Asset;
use crate::Result;

/// A distance constraint, or a tether from pin `a`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Link {
    a: u32,
    b: u32,
    length: f32,
}

/// The fields are described in `peers/cloth.h`.
pub struct Fabric {
    pub positions: Vec<Vec3>,
    pub inverse_masses: Vec<f32>,
    pub max_distances: Vec<f32>,
    pub links: Vec<Link>,
    pub colour_ends: Vec<u32>,
    pub tethers: Vec<Link>,
    /// The particle that each of the scene's vertices follows.
    pub vertex_particles: Vec<u32>,
}

impl Fabric {
    pub fn new(asset: &Asset, scene: &ClothScene) -> Result<Self> {
        let asset = ClothAsset::from_bytes(&asset.to_bytes()?)?;
        let data = asset.data();
        let (count, free) = (data.rest_positions.len(), data.free_count as usize);

        // Pins come last, and the asset holds none of these for them.
        let mut inverse_masses: Vec<f32> =
            data.areas[..free].iter().map(|area| 1.0 / (area * scene.density)).collect();
        inverse_masses.resize(count, 0.0);
        let mut max_distances = data.max_distances.clone();
        max_distances.resize(if max_distances.is_empty() { 0 } else { count }, 0.0);
        let tether = |b: u32| match data.tethers.get(b as usize) {
            Some(&Some(Tether { pin, length })) => Link { a: pin, b, length },
            _ => Link { a: b, b, length: 0.0 },
        };

        // In the order that Crumple solves them, on which strain depends.
        let links: Vec<Link> = ([&data.bend, &data.shear, &data.stretch].into_iter().flatten())
            .map(|link| Link {
                a: link.particles[0],
                b: link.particles[1],
                length: link.rest_length,
            })
            .collect();
        Ok(Self {
            positions: data.rest_positions.clone(),
            inverse_masses,
            max_distances,
            colour_ends: colour_ends(&links),
            links,
            tethers: (0..count as u32).filter(|_| scene.tethers).map(tether).collect(),
            vertex_particles: data.vertex_particles.clone(),
        })
    }
}

/// Cuts the links into the longest runs that use no particle twice.
fn colour_ends(links: &[Link]) -> Vec<u32> {
    let (mut ends, mut used) = (Vec::new(), BTreeSet::new());
    for (index, link) in (0..).zip(links) {
        if used.contains(&link.a) || used.contains(&link.b) {
            ends.push(index);
            used.clear();
        }
        used.extend([link.a, link.b]);
    }
    ends.push(links.len() as u32);
    ends
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sheet_has_every_side_diagonal_and_skip_that_can_move() {
        let sheet = crumple_scenes::cloth::sheet();
        let fabric = Fabric::new(&Asset::cook(&sheet).unwrap(), &sheet).unwrap();
        let between_pins = 63 + 62;
        assert_eq!(fabric.links.len(), 2 * 64 * 63 + 2 * 63 * 63 + 2 * 64 * 62 - between_pins);
        assert_eq!(fabric.inverse_masses.iter().filter(|&&w| w == 0.0).count(), 64);
    }

    #[test]
    fn a_colour_ends_where_a_particle_comes_again() {
        let links =
            [[0, 1], [2, 3], [1, 2], [3, 4], [5, 4]].map(|[a, b]| Link { a, b, length: 1.0 });
        assert_eq!(colour_ends(&links), [2, 4, 5]);
    }
}
