//! Distances over a surface, by unfolding triangles as a front spreads (Novotni and Klein 2002).
//! Paths along edges alone would be up to 41% too long.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use arrayvec::ArrayVec;
use glam::DVec2;

use super::Mesh;

/// The sources that each point remembers. A triangle unfolds only when two corners know the same
/// source, and along a rim of sources neighbours differ in their nearest.
const REMEMBERED: usize = 4;
/// A path must be shorter by this share to be worth spreading again.
const IMPROVEMENT: f32 = 1e-4;

/// For each point that can reach one, the nearest of `sources` and the distance to it.
pub(crate) fn nearest_sources(
    mesh: &Mesh,
    sources: impl Iterator<Item = u32>,
) -> Vec<Option<(u32, f32)>> {
    let mut fans = vec![Vec::new(); mesh.points.len()];
    for &[a, b, c] in &mesh.triangles {
        for [hub, left, right] in [[a, b, c], [b, c, a], [c, a, b]] {
            fans[hub as usize].push([left, right]);
        }
    }
    let mut known = vec![Known::default(); mesh.points.len()];
    // Floats that are not negative sort as their bits do.
    let mut front: BinaryHeap<_> = sources.map(|source| Reverse((0, source, source))).collect();

    while let Some(Reverse((bits, point, source))) = front.pop() {
        let distance = f32::from_bits(bits);
        if !known[point as usize].learn(source, distance) {
            continue;
        }
        for &[left, right] in &fans[point as usize] {
            for (target, other) in [(left, right), (right, left)] {
                let across = known[other as usize].distance(source).and_then(|other_distance| {
                    unfold(mesh, [point, other, target], [distance, other_distance])
                });
                let reach = across.unwrap_or(distance + mesh.distance([point, target]));
                // Unfolding a curved surface can undercut even the straight line.
                let reach = reach.max(mesh.distance([source, target]));
                if known[target as usize].wants(source, reach) {
                    front.push(Reverse((reach.to_bits(), target, source)));
                }
            }
        }
    }
    known.iter().map(|known| known.0.iter().copied().min_by(|a, b| a.1.total_cmp(&b.1))).collect()
}

/// Sources, and the shortest way yet to each.
#[derive(Clone, Default)]
struct Known(ArrayVec<(u32, f32), REMEMBERED>);

impl Known {
    fn distance(&self, source: u32) -> Option<f32> {
        self.0.iter().find(|entry| entry.0 == source).map(|entry| entry.1)
    }

    fn wants(&self, source: u32, distance: f32) -> bool {
        self.distance(source).map_or(!self.0.is_full(), |old| distance < old * (1.0 - IMPROVEMENT))
    }

    fn learn(&mut self, source: u32, distance: f32) -> bool {
        let wanted = self.wants(source, distance);
        if wanted {
            self.0.retain(|entry| entry.0 != source);
            self.0.push((source, distance));
        }
        wanted
    }
}

/// The distance to `c` from a source that is at the given distances from `a` and `b`, if the
/// straight way crosses between them.
fn unfold(mesh: &Mesh, [a, b, c]: [u32; 3], to_source: [f32; 2]) -> Option<f32> {
    let base = f64::from(mesh.distance([a, b]));
    // In a plane with `a` at the origin and `b` along x.
    let place = |distances: [f32; 2]| {
        let [from_a, from_b] = distances.map(f64::from);
        let x = (from_a * from_a - from_b * from_b + base * base) / (2.0 * base);
        DVec2::new(x, (from_a * from_a - x * x).sqrt())
    };
    let corner = place([mesh.distance([a, c]), mesh.distance([b, c])]);
    let source = place(to_source) * DVec2::new(1.0, -1.0);
    let crossing = source.x + (corner.x - source.x) * source.y / (source.y - corner.y);
    // Distances that make no triangle give NaN, which is in no range.
    (0.0..=base).contains(&crossing).then(|| source.distance(corner) as f32)
}
