//! What keeps the tree tight and shallow.

use super::{NONE, Node, Tree};
use crate::math::Bounds;

/// The tallest that a subtree may be: about twice the least possible, so rebuilds are rare.
pub(super) const fn max_height(leaves: u32) -> u32 {
    2 * leaves.ilog2() + 2
}

impl Tree {
    /// The node beside which `bounds` adds the least area, along one greedy path.
    pub(super) fn best_sibling(&self, bounds: &Bounds) -> u32 {
        let own = area(bounds);
        let mut node = self.node(self.root);
        let mut joined = area(&node.bounds.union(bounds));
        let (mut best, mut best_cost) = (self.root, joined);
        // What the ancestors grow by.
        let mut inherited = 0.0;
        while node.height > 0 {
            inherited += joined - area(&node.bounds);
            if inherited + own > best_cost {
                break;
            }
            let [left, right] = node.children.map(|index| {
                let child = self.node(index);
                let joined = area(&child.bounds.union(bounds));
                if inherited + joined <= best_cost {
                    (best, best_cost) = (index, inherited + joined);
                }
                // Of two children that both hold the box, the nearer is the likelier home.
                let offset = (child.bounds.min + child.bounds.max) - (bounds.min + bounds.max);
                let growth = joined - area(&child.bounds);
                (child, joined, (growth, offset.length_squared(), child.leaves))
            });
            (node, joined, _) = if left.2 < right.2 { left } else { right };
        }
        best
    }

    /// Refits from `index` to the root, rotating if asked, and rebuilds what has grown too tall.
    pub(super) fn mend<const ROTATE: bool>(&mut self, mut index: u32) {
        while index != NONE {
            if ROTATE {
                self.rotate(index);
            }
            self.refit(index);
            let Node { height, leaves, parent, .. } = *self.node(index);
            index = if height > max_height(leaves) { self.rebuild(index) } else { parent };
        }
    }

    /// Swaps a child with a child of its sibling, if that makes the sibling smaller.
    fn rotate(&mut self, index: u32) {
        let [left, right] = self.node(index).children;
        let (mut best, mut best_gain) = (None, 0.0);
        for (lowered, sibling) in [(left, right), (right, left)] {
            let Node { bounds, children: [first, second], height, .. } = *self.node(sibling);
            if height == 0 {
                continue;
            }
            for (raised, kept) in [(first, second), (second, first)] {
                let (a, b) = (self.node(lowered), self.node(kept));
                let gain = area(&bounds) - area(&a.bounds.union(&b.bounds));
                if gain > best_gain && a.height.max(b.height) < max_height(a.leaves + b.leaves) {
                    (best, best_gain) = (Some((sibling, [lowered, kept], raised)), gain);
                }
            }
        }
        if let Some((sibling, children, raised)) = best {
            self.join(sibling, children);
            self.join(index, [sibling, raised]);
        }
    }

    /// Gives a subtree the least height, and returns its parent.
    #[cold]
    fn rebuild(&mut self, index: u32) -> u32 {
        let parent = self.node(index).parent;
        let mut loose = std::mem::take(&mut self.loose);
        self.dismantle(index, &mut loose);
        let rebuilt = self.build(&mut loose);
        self.replace_child(parent, index, rebuilt);
        loose.clear();
        self.loose = loose;
        parent
    }

    fn dismantle(&mut self, index: u32, loose: &mut Vec<u32>) {
        let Node { children, height, .. } = *self.node(index);
        if height == 0 {
            loose.push(index);
            return;
        }
        for child in children {
            self.dismantle(child, loose);
        }
        self.release(index);
    }

    /// Splits at the median along the axis on which the centres spread most.
    fn build(&mut self, leaves: &mut [u32]) -> u32 {
        if let [only] = leaves {
            return *only;
        }
        let centre = |leaf: &u32| self.node(*leaf).bounds.min + self.node(*leaf).bounds.max;
        let axis = Bounds::of(leaves.iter().map(centre)).size().max_position();
        let half = leaves.len() / 2;
        leaves.select_nth_unstable_by(half, |a, b| centre(a)[axis].total_cmp(&centre(b)[axis]));
        let (left, right) = leaves.split_at_mut(half);
        let children = [self.build(left), self.build(right)];
        let index = self.allocate(*self.node(children[0]));
        self.join(index, children);
        index
    }
}

/// Half the surface area.
#[inline]
pub(super) fn area(bounds: &Bounds) -> f32 {
    let size = bounds.max - bounds.min;
    size.x * size.y + size.y * size.z + size.z * size.x
}
