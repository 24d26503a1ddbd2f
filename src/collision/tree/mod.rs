//! A tree of boxes that come, go and move: the broad phase.
//!
//! A leaf goes where it adds the least surface area, and rotations on the way back up undo what
//! the order of arrival got wrong (Kopta et al., "Fast, effective BVH updates for animated
//! scenes", 2012). Area alone can grow a chain, so a subtree that is too tall for its leaves is
//! rebuilt (Andersson, "General balanced trees", 1999).

mod balance;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use glam::Vec3;

use crate::math::Bounds;
use crate::room::make_room;
use crate::simd::{Basic, Lanes};

const NONE: u32 = u32::MAX;

/// A walk keeps at most one node waiting at each level.
const MAX_WAITING: usize = balance::max_height(u32::MAX) as usize + 1;

/// A box in a [`Tree`], until it is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leaf(u32);

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Bounds,
    /// In a leaf, the payload and nothing.
    children: [u32; 2],
    /// In a free node, the next free one.
    parent: u32,
    /// Zero in a leaf.
    height: u32,
    /// How many are at or below this node: zero in a free one.
    leaves: u32,
}

/// Boxes, each with a payload. The order of a query's results depends on the tree's history.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    root: u32,
    free: u32,
    /// The leaves of a subtree while it is rebuilt.
    loose: Vec<u32>,
}

impl Default for Tree {
    fn default() -> Self {
        Self { nodes: Vec::new(), root: NONE, free: NONE, loose: Vec::new() }
    }
}

impl Tree {
    pub fn reserve(&mut self, leaves: usize) {
        make_room!(2 * leaves; self.nodes);
        make_room!(leaves; self.loose);
    }

    pub fn insert(&mut self, bounds: Bounds, payload: u32) -> Leaf {
        let node = Node { bounds, children: [payload, NONE], parent: NONE, height: 0, leaves: 1 };
        let leaf = self.allocate(node);
        // Now, so that no update allocates.
        self.loose.reserve(self.nodes.len().div_ceil(2));
        self.attach(leaf);
        Leaf(leaf)
    }

    pub fn remove(&mut self, leaf: Leaf) {
        assert_eq!(self.node(leaf.0).leaves, 1, "the leaf was removed");
        self.detach(leaf.0);
        self.release(leaf.0);
    }

    pub fn update(&mut self, leaf: Leaf, bounds: Bounds) {
        let node = self.node_mut(leaf.0);
        assert_eq!(node.leaves, 1, "the leaf was removed");
        node.bounds = bounds;
        let parent = node.parent;
        if parent == NONE || self.node(parent).bounds.contains(&bounds) {
            self.shrink(parent);
        } else {
            self.detach(leaf.0);
            self.attach(leaf.0);
        }
    }

    #[cfg(test)]
    pub fn bounds(&self, leaf: Leaf) -> Bounds {
        self.node(leaf.0).bounds
    }

    /// Visits each leaf that overlaps or touches `bounds`, until `visit` breaks.
    pub fn query(&self, bounds: Bounds, mut visit: impl FnMut(u32) -> ControlFlow<()>) {
        if self.root == NONE || !self.node(self.root).bounds.meets(&bounds) {
            return;
        }
        let sieve = Sieve::new(&bounds);
        // One spare, as a child is written before it is known to count.
        let mut waiting = [self.root; MAX_WAITING + 1];
        let mut count = 1;
        while count > 0 {
            count -= 1;
            let node = self.node(waiting[count]);
            if node.height > 0 {
                for child in node.children {
                    waiting[count] = child;
                    count += usize::from(sieve.meets(&self.node(child).bounds));
                }
            } else if visit(node.children[0]).is_break() {
                return;
            }
        }
    }

    /// Visits the leaves that a box meets as its centre moves from `origin` by `displacement`,
    /// the nearer branch first.
    ///
    /// `visit` returns the fraction of the way past which nothing more is wanted: 1 for all of it,
    /// and below 0 to stop. Leaves met at just that fraction are still visited, so the caller can
    /// break ties by a rule of its own.
    pub fn cast(
        &self,
        origin: Vec3,
        displacement: Vec3,
        half_extents: Vec3,
        mut visit: impl FnMut(u32) -> f32,
    ) {
        if self.root == NONE {
            return;
        }
        let sweep = Sweep::new(origin, displacement, half_extents);
        let reach = |index: u32| (sweep.entry(&self.node(index).bounds), index);
        let mut limit = 1.0;
        let mut waiting = ArrayVec::<_, MAX_WAITING>::new();
        waiting.push(reach(self.root));
        while let Some((entry, index)) = waiting.pop() {
            if entry > limit {
                continue;
            }
            let node = self.node(index);
            if node.height == 0 {
                limit = visit(node.children[0]).min(limit);
                continue;
            }
            let [first, second] = node.children.map(reach);
            let far_to_near = if first.0 < second.0 { [second, first] } else { [first, second] };
            waiting.extend(far_to_near.into_iter().filter(|child| child.0 <= limit));
        }
    }

    fn attach(&mut self, leaf: u32) {
        if self.root == NONE {
            self.replace_child(NONE, NONE, leaf);
            return;
        }
        let sibling = self.best_sibling(&self.node(leaf).bounds);
        let above = self.node(sibling).parent;
        let parent = self.allocate(*self.node(sibling));
        self.replace_child(above, sibling, parent);
        self.join(parent, [sibling, leaf]);
        self.mend::<true>(parent);
    }

    fn detach(&mut self, leaf: u32) {
        let parent = self.node(leaf).parent;
        if parent == NONE {
            self.root = NONE;
            return;
        }
        let Node { children, parent: above, .. } = *self.node(parent);
        self.replace_child(above, parent, children[usize::from(children[0] == leaf)]);
        self.release(parent);
        self.mend::<false>(above);
    }

    /// Tightens the boxes from `index` up, as far as they change.
    fn shrink(&mut self, mut index: u32) {
        while index != NONE {
            let Node { bounds, children: [left, right], parent, .. } = *self.node(index);
            let tight = self.node(left).bounds.union(&self.node(right).bounds);
            if tight == bounds {
                return;
            }
            self.node_mut(index).bounds = tight;
            index = parent;
        }
    }

    /// Makes `index` the parent of `children`.
    #[inline]
    fn join(&mut self, index: u32, children: [u32; 2]) {
        for child in children {
            self.node_mut(child).parent = index;
        }
        self.node_mut(index).children = children;
        self.refit(index);
    }

    #[inline]
    fn refit(&mut self, index: u32) {
        let [left, right] = self.node(index).children.map(|child| *self.node(child));
        let node = self.node_mut(index);
        node.bounds = left.bounds.union(&right.bounds);
        node.height = left.height.max(right.height) + 1;
        node.leaves = left.leaves + right.leaves;
    }

    fn replace_child(&mut self, parent: u32, old: u32, new: u32) {
        self.node_mut(new).parent = parent;
        if parent == NONE {
            self.root = new;
        } else {
            let children = &mut self.node_mut(parent).children;
            children[usize::from(children[1] == old)] = new;
        }
    }

    fn allocate(&mut self, node: Node) -> u32 {
        if self.free == NONE {
            self.nodes.push(node);
            return self.nodes.len() as u32 - 1;
        }
        let index = self.free;
        self.free = std::mem::replace(self.node_mut(index), node).parent;
        index
    }

    fn release(&mut self, index: u32) {
        let next = std::mem::replace(&mut self.free, index);
        let node = self.node_mut(index);
        (node.parent, node.leaves) = (next, 0);
    }

    #[inline]
    fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    #[inline]
    fn node_mut(&mut self, index: u32) -> &mut Node {
        &mut self.nodes[index as usize]
    }
}

/// A box, ready to be tested against many in lanes. Of their six numbers, the first four must not be
/// above its ceiling, nor the last four below its floor.
struct Sieve {
    ceiling: [f32; 4],
    floor: [f32; 4],
}

impl Sieve {
    #[inline]
    fn new(Bounds { min, max }: &Bounds) -> Self {
        let (ceiling, floor) =
            (max.extend(f32::INFINITY), [f32::NEG_INFINITY, min.x, min.y, min.z]);
        Self { ceiling: ceiling.into(), floor }
    }

    #[inline(always)]
    fn meets(&self, Bounds { min, max }: &Bounds) -> bool {
        let (low, high) = ([min.x, min.y, min.z, max.x], [min.z, max.x, max.y, max.z]);
        let mut apart = 0;
        for first in (0..4 / Basic::WIDTH).map(|set| set * Basic::WIDTH) {
            let [ceiling, floor] = [&self.ceiling[first..], &self.floor[first..]];
            apart |= Basic::load(ceiling).lt(Basic::load(&low[first..])).bits();
            apart |= Basic::load(&high[first..]).lt(Basic::load(floor)).bits();
        }
        apart == 0
    }
}

/// A moving box, ready for slab tests.
struct Sweep {
    origin: Vec3,
    half_extents: Vec3,
    inverse: Vec3,
}

impl Sweep {
    /// The share by which a slab is widened, to cover the rounding of its test.
    const SLACK: f32 = 4.0 * f32::EPSILON;

    fn new(origin: Vec3, displacement: Vec3, half_extents: Vec3) -> Self {
        Self { origin, half_extents, inverse: displacement.recip() }
    }

    /// The fraction at which it first touches `bounds`, or infinity.
    #[inline]
    fn entry(&self, bounds: &Bounds) -> f32 {
        let low = (bounds.min - self.origin - self.half_extents) * self.inverse;
        let high = (bounds.max - self.origin + self.half_extents) * self.inverse;
        let (mut entry, mut exit) = (0.0_f32, f32::MAX);
        for axis in 0..3 {
            let forward = self.inverse[axis] > 0.0;
            let (near, far) =
                if forward { (low[axis], high[axis]) } else { (high[axis], low[axis]) };
            // Sliding along a side gives 0 × ∞, and these comparisons pass over the NaN.
            entry = if near > entry { near } else { entry };
            exit = if far < exit { far } else { exit };
        }
        entry *= 1.0 - Self::SLACK;
        if entry <= exit { entry } else { f32::INFINITY }
    }
}
