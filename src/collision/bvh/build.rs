//! Building a tree from the top down.

use std::ops::Range;

use glam::UVec2;

use super::{Bvh, LEAF_SIZE, Leaf, MAX_DEPTH, Node};
use crate::math::Bounds;
use crate::sort::Arrange;

const BINS: usize = 16;
/// From this depth runs are halved by count, which ends any tree within [`MAX_DEPTH`].
const BALANCED_DEPTH: usize = MAX_DEPTH / 2;

type Item = (Bounds, u32);

/// What one slot of a node holds.
enum Content<P> {
    Leaf(Leaf, Bounds),
    /// Up to four pieces.
    Node(Vec<P>),
}

impl Bvh {
    /// A tree whose leaves each name one of `boxes`.
    pub fn of_items(boxes: &[Bounds]) -> Self {
        let mut items: Vec<Item> = boxes.iter().copied().zip(0..).collect();
        Self::grow(0..items.len(), |run, depth| match items[run.clone()] {
            [(bounds, first)] => Content::Leaf(Leaf { first, count: 1 }, bounds),
            _ => Content::Node(quarter(&mut items, run, 1, depth)),
        })
    }

    /// An order for `boxes`, and a tree whose leaves are runs of that order.
    pub fn of_runs(boxes: &[Bounds]) -> (Self, Vec<u32>) {
        let mut items: Vec<Item> = boxes.iter().copied().zip(0..).collect();
        let bvh = Self::grow(0..items.len(), |run, depth| match run.len() {
            ..=LEAF_SIZE => {
                let leaf = Leaf { first: run.start as u32, count: run.len() as u32 };
                Content::Leaf(leaf, union(&items[run]))
            }
            _ => Content::Node(quarter(&mut items, run, LEAF_SIZE, depth)),
        });
        (bvh, items.into_iter().map(|(_, index)| index).collect())
    }

    /// A tree whose leaves each name one tile of a grid, counted along x first.
    pub fn of_grid(size: UVec2, bounds: impl Fn(u32) -> Bounds) -> Self {
        Self::grow((UVec2::ZERO, size), |(low, high), _| {
            let longest = (high - low).max_element();
            if longest == 1 {
                let first = low.y * size.x + low.x;
                return Content::Leaf(Leaf { first, count: 1 }, bounds(first));
            }
            let half = longest.next_power_of_two() / 2;
            let starts = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|at| low + at * half);
            let inside = starts.into_iter().filter(|start| start.cmplt(high).all());
            Content::Node(inside.map(|start| (start, high.min(start + half))).collect())
        })
    }

    fn grow<P>(whole: P, mut divide: impl FnMut(P, usize) -> Content<P>) -> Self {
        let mut bvh = Self { nodes: Vec::new(), bounds: Bounds::of([]) };
        let (bounds, link) = bvh.add(whole, 0, &mut divide);
        if bvh.nodes.is_empty() {
            bvh.nodes.push(Node::EMPTY);
            bvh.nodes[0].set(0, bounds, link);
        }
        bvh.bounds = bvh.nodes[0].bounds();
        bvh.nodes.shrink_to_fit();
        bvh
    }

    fn add<P>(
        &mut self,
        piece: P,
        depth: usize,
        divide: &mut impl FnMut(P, usize) -> Content<P>,
    ) -> (Bounds, u32) {
        match divide(piece, depth) {
            Content::Leaf(leaf, bounds) => (bounds, leaf.link()),
            Content::Node(pieces) => {
                let index = self.nodes.len();
                self.nodes.push(Node::EMPTY);
                for (slot, piece) in pieces.into_iter().enumerate() {
                    let (bounds, link) = self.add(piece, depth + 1, divide);
                    self.nodes[index].set(slot, bounds, link);
                }
                (self.nodes[index].bounds(), index as u32)
            }
        }
    }
}

fn union(items: &[Item]) -> Bounds {
    items.iter().fold(Bounds::of([]), |all, (bounds, _)| all.union(bounds))
}

/// Splits the longest run until there are four, or each fits a leaf.
fn quarter(items: &mut [Item], run: Range<usize>, leaf: usize, depth: usize) -> Vec<Range<usize>> {
    let mut runs = vec![run];
    while runs.len() < 4
        && let Some(longest) = (0..runs.len()).max_by_key(|&index| runs[index].len())
        && runs[longest].len() > leaf
    {
        let Range { start, end } = runs[longest];
        let items = &mut items[start..end];
        let cheapest = if depth < BALANCED_DEPTH { split_by_area(items) } else { None };
        let middle = start + cheapest.unwrap_or_else(|| split_by_count(items));
        runs[longest].end = middle;
        runs.insert(longest + 1, middle..end);
    }
    runs
}

/// The binned surface area heuristic (Wald, 2007). Returns how many items went to the front.
fn split_by_area(items: &mut [Item]) -> Option<usize> {
    let centres = Bounds::of(items.iter().map(|(bounds, _)| bounds.centre()));
    let density = BINS as f32 / centres.size().max(glam::Vec3::splat(1e-20));
    let bin = |bounds: &Bounds, axis: usize| {
        (((bounds.centre()[axis] - centres.min[axis]) * density[axis]) as usize).min(BINS - 1)
    };
    let empty = (Bounds::of([]), 0usize);
    let join = |a: (Bounds, usize), b: (Bounds, usize)| (a.0.union(&b.0), a.1 + b.1);
    let cost = |(bounds, count): (Bounds, usize)| {
        let size = bounds.size();
        (size.x * size.y + size.y * size.z + size.z * size.x) * count as f32
    };

    let mut best = (f32::INFINITY, None);
    for axis in 0..3 {
        let mut bins = [empty; BINS];
        for (bounds, _) in &*items {
            let bin = &mut bins[bin(bounds, axis)];
            *bin = join(*bin, (*bounds, 1));
        }
        let mut above = bins;
        (0..BINS - 1).rev().for_each(|i| above[i] = join(above[i], above[i + 1]));
        let mut below = empty;
        for cut in 1..BINS {
            below = join(below, bins[cut - 1]);
            if below.1 > 0 && above[cut].1 > 0 && cost(below) + cost(above[cut]) < best.0 {
                best = (cost(below) + cost(above[cut]), Some((axis, cut)));
            }
        }
    }
    let (axis, cut) = best.1?;
    let mut front = 0;
    for index in 0..items.len() {
        if bin(&items[index].0, axis) < cut {
            items.swap(front, index);
            front += 1;
        }
    }
    Some(front)
}

fn split_by_count(items: &mut [Item]) -> usize {
    let axis = union(items).size().max_position();
    let key = |(bounds, _): &Item| bounds.centre()[axis] + 0.0;
    items.arrange_by(|a, b| key(a).total_cmp(&key(b)));
    items.len() / 2
}
