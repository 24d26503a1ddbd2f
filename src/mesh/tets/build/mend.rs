//! Mending slivers, with no change to the boundary, the volume or the regions.

use glam::DVec3;

use super::flip::{Judge, MAX_STAR};
use super::{EDGES, SLIVER_ANGLE, Tet, TetMesh};

/// Each gives a sliver's neighbours the chance to make room for it.
const ROUNDS: usize = 8;
/// A tet of a higher cost is all but flat, and its winding says nothing.
const FLAT: f64 = 1e4;
/// The steps of a node's search for a better place.
const STEPS: usize = 24;

/// Judges a tet by the sine of its worst dihedral angle.
pub(super) struct Angles;

impl Judge for Angles {
    fn cost(&self, tet: &Tet) -> f64 {
        let (volume, areas) = (tet.volume(), tet.normals().map(DVec3::length_squared));
        let squares = (0..6).map(|edge| {
            let ([a, b], [c, d]) = (EDGES[edge], EDGES[5 - edge]);
            areas[c] * areas[d] / tet.0[a].distance_squared(tet.0[b])
        });
        if volume > 0.0 {
            squares.fold(0.0, f64::max).sqrt() / (6.0 * volume)
        } else {
            f64::INFINITY
        }
    }
}

/// The same, where the count of tets must stay.
struct Swaps;

impl Judge for Swaps {
    fn cost(&self, tet: &Tet) -> f64 {
        Angles.cost(tet)
    }

    fn keeps_count(&self) -> bool {
        true
    }
}

/// Flips the tets about each sliver, and moves those of its inner nodes that are not `fixed`. The
/// tets must be wound alike, but for flat ones, which may go even if it `keeps_count`.
pub(crate) fn mend(mesh: &mut TetMesh, fixed: &[u32], keeps_count: bool) {
    let mut held = mesh.outer.clone();
    fixed.iter().for_each(|&node| held[node as usize] = true);
    // A little over, so that rounding to floats leaves them mended.
    let limit = 1.0 / libm::sin((1.01 * SLIVER_ANGLE).to_radians());
    let is_bad = |mesh: &TetMesh, nodes: [u32; 4]| {
        let tet = mesh.shape(nodes);
        Angles.cost(&tet) > limit && tet.dihedral_range()[0] < 1.01 * SLIVER_ANGLE
    };
    for _ in 0..ROUNDS {
        let mut changed = false;
        for tet in 0..mesh.tets.len() as u32 {
            let Some(nodes) = mesh.get(tet).filter(|&nodes| is_bad(mesh, nodes)) else { continue };
            let must_stay = keeps_count && Angles.cost(&mesh.shape(nodes)) <= FLAT;
            if mesh.flip(tet, if must_stay { &Swaps } else { &Angles }) {
                changed = true;
                continue;
            }
            for node in nodes.into_iter().filter(|&node| !held[node as usize]) {
                changed |= is_bad(mesh, nodes) && shift(mesh, node);
            }
        }
        if !changed {
            break;
        }
    }
}

/// Moves an inner node to where the worst of its tets is better, unless regions meet at it.
fn shift(mesh: &mut TetMesh, node: u32) -> bool {
    let star = &mesh.stars[node as usize];
    let region = |&tet: &u32| mesh.regions[tet as usize];
    if star.len() > MAX_STAR || star.iter().any(|tet| region(tet) != region(&star[0])) {
        return false;
    }
    let link: Vec<_> = mesh.link(node).map(|face| face.map(|corner| mesh.at(corner))).collect();
    let worst = |at: DVec3| {
        link.iter().map(|&[a, b, c]| Angles.cost(&Tet([at, a, b, c]))).fold(0.0, f64::max)
    };
    // In a star that folds over itself, the faces' areas do not cancel, and a move changes volume.
    let areas = link.iter().map(|&[a, b, c]| (b - a).cross(c - a));
    let is_sound =
        areas.clone().sum::<DVec3>().length() < 1e-9 * areas.map(DVec3::length).sum::<f64>();
    let (start, mut best) = (mesh.at(node), (worst(mesh.at(node)), mesh.at(node)));
    if best.0 > FLAT || !is_sound {
        return false;
    }
    let mut step = link.iter().map(|face| face[0].distance(start)).fold(f64::MAX, f64::min) / 4.0;
    for _ in 0..STEPS {
        let from = best.1;
        let diagonals = [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]];
        for way in DVec3::AXES.into_iter().chain(diagonals.map(|it| DVec3::from(it) * 0.6)) {
            for to in [from + way * step, from - way * step] {
                let cost = worst(to);
                best = if cost < 0.999 * best.0 { (cost, to) } else { best };
            }
        }
        step /= if best.1 == from { 2.0 } else { 1.0 };
    }
    mesh.nodes[node as usize] = best.1;
    best.1 != start
}
