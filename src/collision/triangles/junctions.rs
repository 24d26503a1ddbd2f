//! Edges that run along a neighbour's without sharing its ends: T-junctions, where a large face
//! meets several small ones.

use glam::{DVec3, Vec3};

use super::edges::{ALL_ACTIVE, hidden_by};
use super::mesh::Mesh;
use crate::collision::bvh::{Bvh, Node};
use crate::math::Bounds;

/// The most leaves searched at one place, and the most places along one edge, so that a heap of
/// overlapping triangles is not quadratic. An edge can only be left active by these.
const MAX_LEAVES: usize = 64;
const MAX_PLACES: usize = 1024;
/// Corners may miss a line by this share of their coordinates, through rounding alone.
const ROUNDING: f64 = 3e-7;

/// The bits of a triangle's open edge that neighbours hide all along it.
pub(super) fn hidden_along(mesh: &Mesh, bvh: &Bvh, index: usize, edge: usize, weld: f32) -> u8 {
    let corners = mesh.corners(index);
    let [from, to] = [edge, (edge + 1) % 3].map(|corner| corners[corner].as_dvec3());
    let (direction, length) = (to - from).normalize_and_length();
    let tolerance = f64::from(weld).max(ROUNDING * from.abs().max(to.abs()).max_element());
    let along = |point: DVec3| (point - from).dot(direction);

    let (mut hidden, mut covered) = (ALL_ACTIVE, 0.0);
    for _ in 0..MAX_PLACES {
        let at = (covered + 2.0 * tolerance).min((covered + length) / 2.0);
        let place = from + direction * at;
        let (mut here, mut until) = (0, length);
        each_near(mesh, bvh, place, tolerance, |other| {
            for side in (0..3).filter(|_| other != corners) {
                let [a, b] = [side, (side + 1) % 3].map(|corner| other[corner].as_dvec3());
                let (low, high) = (along(a).min(along(b)), along(a).max(along(b)));
                // Only where they overlap: past the end of a short edge, its line is not known well.
                let is_close = |at: f64| {
                    let theirs = a.lerp(b, (at - along(a)) / (along(b) - along(a)));
                    theirs.distance(from + direction * at) <= tolerance
                };
                if low < at && at < high && is_close(low.max(0.0)) && is_close(high.min(length)) {
                    here |= hidden_by(corners, edge, other[(side + 2) % 3]);
                    until = until.min(high);
                }
            }
        });
        (hidden, covered) = (hidden & here, until);
        if hidden == 0 || covered >= length - 2.0 * tolerance {
            return hidden;
        }
    }
    0
}

fn each_near(mesh: &Mesh, bvh: &Bvh, place: DVec3, reach: f64, mut visit: impl FnMut([Vec3; 3])) {
    let around = Bounds { min: (place - reach).as_vec3(), max: (place + reach).as_vec3() };
    let rank = |node: &Node| [0, 1, 2, 3].map(|slot| f32::from(!node.slot(slot).meets(&around)));
    let mut leaves = 0;
    bvh.search(0.0, rank, |leaf, _| {
        mesh.leaf(leaf).for_each(|triangle| visit(triangle.corners));
        leaves += 1;
        if leaves < MAX_LEAVES { 0.0 } else { -1.0 }
    });
}
