//! A tree of boxes that never changes, four to a node, and is stored as it lies in memory.

mod build;

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::MAX_EXTENT;
use crate::archive::{self, Payload, Sink};
use crate::error::{Result, ensure};
use crate::math::Bounds;
use crate::simd::prefetch;

/// The most levels of nodes, which sizes a walk's stack.
const MAX_DEPTH: usize = 32;
const STACK: usize = 3 * MAX_DEPTH + 1;
/// The most items in a leaf.
pub(super) const LEAF_SIZE: usize = 4;
/// Marks a link to a leaf. Below it lie the first item, then two bits for the count less one.
const LEAF: u32 = 1 << 31;
/// A link to nothing. Its box is inside out, so nothing meets it.
const VACANT: u32 = u32::MAX;

/// A run of the items that a tree was built over.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leaf {
    pub first: u32,
    pub count: u32,
}

impl Leaf {
    #[inline]
    fn from_link(link: u32) -> Self {
        Self { first: (link & !LEAF) >> 2, count: (link & 3) + 1 }
    }

    fn link(self) -> u32 {
        LEAF | self.first << 2 | (self.count - 1)
    }

    #[inline]
    pub fn range(self) -> std::ops::Range<usize> {
        self.first as usize..(self.first + self.count) as usize
    }
}

/// Four boxes, an axis at a time.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(16))]
pub(super) struct Node {
    pub min: [[f32; 4]; 3],
    pub max: [[f32; 4]; 3],
    links: [u32; 4],
}

impl Node {
    const EMPTY: Self =
        Self { min: [[f32::INFINITY; 4]; 3], max: [[f32::NEG_INFINITY; 4]; 3], links: [VACANT; 4] };

    pub fn slot(&self, slot: usize) -> Bounds {
        let corner = |rows: &[[f32; 4]; 3]| Vec3::from(rows.map(|row| row[slot]));
        Bounds { min: corner(&self.min), max: corner(&self.max) }
    }

    fn set(&mut self, slot: usize, bounds: Bounds, link: u32) {
        for axis in 0..3 {
            // Adding zero turns −0 into 0: platforms differ on which of them is the lesser.
            self.min[axis][slot] = bounds.min[axis] + 0.0;
            self.max[axis][slot] = bounds.max[axis] + 0.0;
        }
        self.links[slot] = link;
    }

    fn bounds(&self) -> Bounds {
        (1..4).fold(self.slot(0), |all, slot| all.union(&self.slot(slot)))
    }
}

/// The root comes first, and each node before its children.
#[derive(Clone, Debug)]
pub(super) struct Bvh {
    nodes: Vec<Node>,
    bounds: Bounds,
}

impl Bvh {
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Asks for the node that a link leads to, if it is no leaf.
    #[inline]
    fn fetch(&self, link: u32) {
        if let Some(node) = self.nodes.get(link as usize) {
            prefetch(&node.min);
            prefetch(&node.links);
        }
    }

    /// Visits the leaves whose boxes meet `bounds`.
    #[inline]
    pub fn overlap(&self, bounds: &Bounds, mut visit: impl FnMut(Leaf)) {
        let mut stack = ArrayVec::<u32, STACK>::new();
        stack.push(0);
        while let Some(index) = stack.pop() {
            let node = &self.nodes[index as usize];
            let mut meets = [true; 4];
            for axis in 0..3 {
                for (slot, meets) in meets.iter_mut().enumerate() {
                    *meets &= (node.min[axis][slot] <= bounds.max[axis])
                        & (node.max[axis][slot] >= bounds.min[axis]);
                }
            }
            // A loop over set bits is mispredicted once, where four tests would be twice.
            let mut left = (0..4).fold(0u32, |bits, slot| bits | u32::from(meets[slot]) << slot);
            while left != 0 {
                match node.links[left.trailing_zeros() as usize % 4] {
                    VACANT => {}
                    link @ LEAF.. => visit(Leaf::from_link(link)),
                    link => {
                        self.fetch(link);
                        stack.push(link);
                    }
                }
                left &= left - 1;
            }
        }
    }

    /// Visits leaves by rising `rank`, more or less, and skips every box ranked above `limit`.
    /// A visit is given the leaf's rank, and returns the new limit.
    #[inline]
    pub fn search(
        &self,
        mut limit: f32,
        rank: impl Fn(&Node) -> [f32; 4],
        mut visit: impl FnMut(Leaf, f32) -> f32,
    ) {
        let mut stack = ArrayVec::<(f32, u32), STACK>::new();
        stack.push((f32::MIN, 0));
        while let Some((key, link)) = stack.pop() {
            if key > limit {
                continue;
            }
            if link >= LEAF {
                limit = visit(Leaf::from_link(link), key);
                continue;
            }
            let (node, base) = (&self.nodes[link as usize], stack.len());
            for (key, link) in rank(node).into_iter().zip(node.links) {
                if key <= limit && link != VACANT {
                    self.fetch(link);
                    let mut place = stack.len();
                    stack.push((key, link));
                    while place > base && stack[place - 1].0 < key {
                        stack.swap(place - 1, place);
                        place -= 1;
                    }
                }
            }
        }
    }

    pub fn write(&self, sink: &mut impl Sink) {
        archive::write_slice(sink, &self.nodes);
    }

    /// Reads a tree, and checks that it is one. `holds` says whether a leaf's items exist and lie
    /// in a box.
    pub fn read(payload: &mut Payload<'_>, holds: impl Fn(Leaf, &Bounds) -> bool) -> Result<Self> {
        let nodes: Vec<Node> = payload.read_vec()?;
        ensure!(!nodes.is_empty(), InvalidArgument, "its tree must have a root");
        let everything = Bounds { min: Vec3::splat(-MAX_EXTENT), max: Vec3::splat(MAX_EXTENT) };
        // Zero until a node's one parent has been seen.
        let mut depths = vec![0u8; nodes.len()];
        depths[0] = 1;
        for (index, node) in nodes.iter().enumerate() {
            let depth = depths[index];
            let is_sound = |slot: usize| {
                let (bounds, link) = (node.slot(slot), node.links[slot]);
                match link {
                    VACANT => slot > 0 && bounds == Node::EMPTY.slot(0),
                    _ if !everything.contains(&bounds) => false,
                    LEAF.. => holds(Leaf::from_link(link), &bounds),
                    _ => nodes.get(link as usize).is_some_and(|child| {
                        std::mem::replace(&mut depths[link as usize], depth + 1) == 0
                            && bounds.contains(&child.bounds())
                    }),
                }
            };
            let sound = (1..=MAX_DEPTH).contains(&depth.into()) && (0..4).all(is_sound);
            ensure!(sound, InvalidArgument, "node {index} of its tree does not hold its children");
        }
        Ok(Self { bounds: nodes[0].bounds(), nodes })
    }
}
