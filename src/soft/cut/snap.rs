//! Sliding the nodes of a cut onto its blade, through the material.

use glam::Vec3;

use super::{Blade, Flesh};
use crate::soft::surface::FACES;

/// A tet keeps at least this share of its volume.
const LEAST_VOLUME: f64 = 0.4;
/// A node of the surface may change the volume around it by this share, which lets it slide along a
/// flat face or a straight ridge, and hardly anywhere else.
const MOST_CHANGE: f64 = 0.01;

/// `held` nodes stay.
pub(super) fn flatten(
    flesh: &mut Flesh,
    blade: &Blade,
    beyond: &[[Option<u32>; 4]],
    severed: &[(usize, usize, usize)],
    held: &[u32],
) {
    let (tets, count) = (flesh.data.tets.clone(), flesh.positions.len());
    let (mut is_cut, mut is_outside) = (vec![false; count], vec![false; count]);
    let mark = |marks: &mut [bool], tet: usize, side: usize| {
        FACES[side].iter().for_each(|&at| marks[tets[tet][at] as usize] = true)
    };
    severed.iter().for_each(|&(tet, side, _)| mark(&mut is_cut, tet, side));
    held.iter().for_each(|&node| is_cut[node as usize] = false);
    let mut stars = vec![Vec::new(); count];
    for (tet, sides) in beyond.iter().enumerate() {
        (0..4)
            .filter(|&side| sides[side].is_none())
            .for_each(|side| mark(&mut is_outside, tet, side));
        tets[tet]
            .iter()
            .filter(|&&node| is_cut[node as usize])
            .for_each(|&node| stars[node as usize].push(tet));
    }
    let volumes: Vec<f64> = (0..tets.len()).map(|tet| flesh.data.signed_volume(tet)).collect();

    // A second turn lets a node follow where its neighbours have made room.
    for (node, star) in stars.iter().enumerate().chain(stars.iter().enumerate()) {
        let (height, rest) = (blade.height(flesh.positions[node]), flesh.data.nodes[node]);
        let volume =
            |flesh: &Flesh| star.iter().map(|&tet| flesh.data.signed_volume(tet)).sum::<f64>();
        let (before, mut best) = (volume(flesh), None::<(f32, usize, f32)>);
        for other in star.iter().flat_map(|&tet| tets[tet]).map(|other| other as usize) {
            let rise = height - blade.height(flesh.positions[other]);
            if rise * height <= 0.0 || is_outside[node] && !is_outside[other] {
                continue;
            }
            for share in [1.0, 0.7, 0.4].map(|part| (part * height / rise).min(0.6)) {
                let way = (flesh.data.nodes[other] - rest) * share;
                flesh.data.nodes[node] = rest + way;
                let data = &flesh.data;
                let is_plump = |&tet: &usize| {
                    data.signed_volume(tet) > LEAST_VOLUME * volumes[tet] && !data.is_flat(tet)
                };
                let score = (height - rise * share).abs() + 0.1 * way.length();
                let fits = star.iter().all(is_plump)
                    && (volume(flesh) - before).abs() < MOST_CHANGE * before;
                if fits && score < best.map_or(height.abs(), |best| best.0) {
                    best = Some((score, other, share));
                }
            }
        }
        flesh.data.nodes[node] = rest;
        if let Some((_, other, share)) = best {
            let lists: [&mut Vec<Vec3>; 3] =
                [&mut flesh.data.nodes, &mut flesh.positions, &mut flesh.velocities];
            lists.into_iter().for_each(|list| list[node] = list[node].lerp(list[other], share));
        }
    }
}
