//! A tree of boxes over particles in the cooker's order, which keeps every run of 8 × 2ⁿ compact.

use glam::Vec3;

use super::CLUSTER;
use crate::math::Bounds;
use crate::simd::Point;

const EMPTY: Bounds = Bounds { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

/// Node 1 is the root, and node i has the children 2i and 2i + 1. The second half are the clusters.
#[derive(Debug, Default)]
pub(super) struct Clusters(Vec<Bounds>);

impl Clusters {
    /// Takes the box of each cluster.
    pub fn fit(&mut self, boxes: impl ExactSizeIterator<Item = Bounds>) {
        let leaves = boxes.len().next_power_of_two();
        self.0.clear();
        self.0.resize(leaves, EMPTY);
        self.0.extend(boxes);
        self.0.resize(2 * leaves, EMPTY);
        for node in (1..leaves).rev() {
            self.0[node] = self.0[2 * node].union(&self.0[2 * node + 1]);
        }
    }

    pub fn fit_points(&mut self, points: &[Point]) {
        self.fit(points.chunks(CLUSTER).map(|run| Bounds::of(run.iter().map(|point| point.xyz()))));
    }

    fn leaves(&self) -> usize {
        self.0.len() / 2
    }

    pub fn bounds(&self, cluster: usize) -> &Bounds {
        &self.0[self.leaves() + cluster]
    }

    /// Visits each cluster with itself, and each two whose boxes meet, the lower first.
    pub fn each_pair(&self, visit: &mut impl FnMut(usize, usize)) {
        let leaves = self.leaves();
        (1..leaves).for_each(|node| self.between(2 * node, 2 * node + 1, visit));
        (0..leaves).filter(|&it| self.bounds(it).min.x.is_finite()).for_each(|it| visit(it, it));
    }

    /// The two nodes are at one depth.
    fn between(&self, a: usize, b: usize, visit: &mut impl FnMut(usize, usize)) {
        let leaves = self.leaves();
        if a >= leaves {
            if self.0[a].meets(&self.0[b]) {
                visit(a - leaves, b - leaves);
            }
            return;
        }
        let mut meets = 0u32;
        for pair in 0..4 {
            meets |= u32::from(self.0[2 * a + pair / 2].meets(&self.0[2 * b + pair % 2])) << pair;
        }
        // A loop over set bits is mispredicted less than four tests are.
        for (a, b) in bits(meets).map(|pair| (2 * a + pair / 2, 2 * b + pair % 2)) {
            if a >= leaves { visit(a - leaves, b - leaves) } else { self.between(a, b, visit) }
        }
    }

    /// The nearest of the `points` that it was fitted to, if within `reach`. A good `guess` saves time.
    pub fn nearest(&self, points: &[Point], to: Vec3, reach: f32, guess: usize) -> Option<usize> {
        let guessed = points[guess].xyz().distance_squared(to);
        let mut best =
            if guessed < reach * reach { (guessed, Some(guess)) } else { (reach * reach, None) };
        self.descend(1, points, to, &mut best);
        best.1
    }

    fn descend(&self, node: usize, points: &[Point], to: Vec3, best: &mut (f32, Option<usize>)) {
        if let Some(cluster) = node.checked_sub(self.leaves()) {
            for (index, point) in points.iter().enumerate().skip(cluster * CLUSTER).take(CLUSTER) {
                let square = point.xyz().distance_squared(to);
                if square < best.0 {
                    *best = (square, Some(index));
                }
            }
            return;
        }
        let gaps = [2 * node, 2 * node + 1].map(|child| {
            let Bounds { min, max } = self.0[child];
            (min - to).max(to - max).max(Vec3::ZERO).length_squared()
        });
        let nearer = usize::from(gaps[1] < gaps[0]);
        for side in [nearer, 1 - nearer] {
            if gaps[side] < best.0 {
                self.descend(2 * node + side, points, to, best);
            }
        }
    }
}

/// The places of the set bits.
#[inline]
pub(super) fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
