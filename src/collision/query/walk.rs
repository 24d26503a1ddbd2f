//! Finding the pieces of a shape that a query might meet.

use glam::{DVec3, Vec3};

use super::piece::Piece;
use crate::collision::bvh::{Leaf, Node};
use crate::collision::convex::enclosing;
use crate::collision::{Compound, Convex, Kind, Shape};
use crate::math::Bounds;

/// Boxes are tested in floats, and grown by this share of the coordinates in play to cover that.
const ROUNDING: f64 = 1e-6;
/// Stands for no motion along an axis, so that dividing by it stays finite.
const STILL: f64 = 1e-25;

/// The lowest and highest corner of a box.
type Extent = [DVec3; 2];

impl Shape {
    /// Visits the pieces whose boxes may meet `extent`.
    #[inline]
    pub(super) fn pieces_in(&self, extent: Extent, mut visit: impl FnMut(u32, Piece<'_>)) {
        let bounds = enclosing(padded(extent));
        match self.kind() {
            Kind::Triangles(triangles) => {
                triangles.visit(&bounds, &mut |triangle| {
                    visit(triangle.part, Piece::Triangle(triangle))
                });
            }
            Kind::Compound(compound) => {
                compound.bvh.overlap(&bounds, |leaf| visit_child(compound, leaf, &mut visit));
            }
            _ => self.whole(visit),
        }
    }

    /// Visits the pieces that a box may meet along `limit` times `translation`, roughly in order.
    /// A visit returns the new limit.
    #[inline]
    pub(super) fn pieces_along(
        &self,
        extent: Extent,
        translation: DVec3,
        mut limit: f64,
        mut visit: impl FnMut(u32, Piece<'_>) -> f64,
    ) {
        match self.kind() {
            Kind::Triangles(triangles) => {
                let scale = triangles.inverse_scale();
                let [a, b] = extent.map(|corner| corner * scale);
                let (extent, translation) = ([a.min(b), a.max(b)], translation * scale);
                let Some(path) = Path::new(extent, translation, &triangles.bvh().bounds()) else {
                    return;
                };
                let stay = path.time_across(triangles.leaf_size());
                let rank = |node: &Node| path.entries(node);
                triangles.bvh().search(path.local(limit), rank, |leaf, entry| {
                    let swept = path.swept(entry, path.local(limit).min(entry + stay));
                    triangles.visit_leaf(leaf, &swept, &mut |triangle| {
                        limit = visit(triangle.part, Piece::Triangle(triangle));
                    });
                    path.local(limit)
                });
            }
            Kind::Compound(compound) => {
                let Some(path) = Path::new(extent, translation, &self.bounds()) else { return };
                let rank = |node: &Node| path.entries(node);
                compound.bvh.search(path.local(limit), rank, |leaf, _| {
                    visit_child(compound, leaf, |part, piece| limit = visit(part, piece));
                    path.local(limit)
                });
            }
            _ => self.whole(|part, piece| _ = visit(part, piece)),
        }
    }

    /// Visits the pieces that may lie within `reach` of a box, roughly from the nearest. A visit
    /// returns the new reach.
    #[inline]
    pub(super) fn pieces_near(
        &self,
        extent: Extent,
        mut reach: f64,
        mut visit: impl FnMut(u32, Piece<'_>) -> f64,
    ) {
        let extent = padded(extent);
        let bounds = enclosing(extent);
        let padded_reach = |reach: f64| reach.max(0.0) * (1.0 + ROUNDING);
        let limit = |reach: f64| (padded_reach(reach) * padded_reach(reach)) as f32;
        match self.kind() {
            Kind::Triangles(triangles) => {
                let rank = |node: &Node| squared_gaps(node, triangles.scale(), &bounds);
                triangles.bvh().search(limit(reach), rank, |leaf, _| {
                    let around = [extent[0] - padded_reach(reach), extent[1] + padded_reach(reach)];
                    let unscaled = triangles.unscaled(&enclosing(around));
                    triangles.visit_leaf(leaf, &unscaled, &mut |triangle| {
                        reach = visit(triangle.part, Piece::Triangle(triangle));
                    });
                    limit(reach)
                });
            }
            Kind::Compound(compound) => {
                let rank = |node: &Node| squared_gaps(node, Vec3::ONE, &bounds);
                compound.bvh.search(limit(reach), rank, |leaf, _| {
                    visit_child(compound, leaf, |part, piece| reach = visit(part, piece));
                    limit(reach)
                });
            }
            _ => self.whole(|part, piece| _ = visit(part, piece)),
        }
    }

    /// Visits a shape that is one piece.
    #[inline]
    fn whole(&self, mut visit: impl FnMut(u32, Piece<'_>)) {
        if let Kind::Plane(plane) = *self.kind() {
            visit(0, Piece::Plane(plane));
        } else if let Some(convex) = Convex::placed(self, DVec3::ZERO, glam::DQuat::IDENTITY) {
            visit(0, Piece::Convex(&convex));
        }
    }
}

#[inline]
fn visit_child(compound: &Compound, leaf: Leaf, mut visit: impl FnMut(u32, Piece<'_>)) {
    let child = compound.child(leaf.first);
    if let Some(convex) = child.and_then(|child| Convex::of(&child.shape, &child.frame)) {
        visit(leaf.first, Piece::Convex(&convex));
    }
}

#[inline]
pub(super) fn padded([min, max]: Extent) -> Extent {
    let pad = ROUNDING * (1.0 + max.max(-min).max_element());
    [min - pad, max + pad]
}

#[inline]
fn squared_gaps(node: &Node, scale: Vec3, bounds: &Bounds) -> [f32; 4] {
    let mut sums = [0.0; 4];
    for axis in 0..3 {
        let (low, high) =
            if scale[axis] < 0.0 { (&node.max, &node.min) } else { (&node.min, &node.max) };
        for (slot, sum) in sums.iter_mut().enumerate() {
            let above = low[axis][slot] * scale[axis] - bounds.max[axis];
            let below = bounds.min[axis] - high[axis][slot] * scale[axis];
            let gap = greater(greater(above, below), 0.0);
            *sum += gap * gap;
        }
    }
    sums
}

/// One instruction, which `f32::max` is not.
#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// A moving box, in floats. Its time runs from where it enters a tree, so that a far start costs no
/// precision.
struct Path {
    /// The fraction at which its time is 0.
    start: f64,
    /// The time at which it has left the tree, or stopped.
    end: f32,
    bounds: Bounds,
    translation: Vec3,
    inverse: Vec3,
}

impl Path {
    #[inline]
    fn new(extent: Extent, translation: DVec3, tree: &Bounds) -> Option<Self> {
        let moves = translation.abs().cmpgt(DVec3::splat(STILL));
        let inverse = DVec3::select(moves, translation, DVec3::splat(STILL)).recip();
        let [min, max] = padded(extent);
        let [low, high] = padded([tree.min.into(), tree.max.into()]);
        let (a, b) = ((low - max) * inverse, (high - min) * inverse);
        let (start, end) = (a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0));
        if start > end {
            return None;
        }
        let pad = ROUNDING * (end - start) * translation.abs().max_element();
        let [min, max] = padded(extent.map(|corner| corner + translation * start));
        Some(Self {
            start,
            end: (end - start) as f32 * (1.0 + f32::EPSILON),
            bounds: Bounds { min: (min - pad).as_vec3(), max: (max + pad).as_vec3() },
            translation: translation.as_vec3(),
            inverse: inverse.as_vec3(),
        })
    }

    /// The time of a fraction, rounded up.
    #[inline]
    fn local(&self, fraction: f64) -> f32 {
        ((fraction - self.start) as f32 * (1.0 + f32::EPSILON)).min(self.end)
    }

    /// The longest that it can take to cross a box of some size.
    #[inline]
    fn time_across(&self, size: Vec3) -> f32 {
        ((size + self.bounds.size()) * self.inverse.abs()).min_element() * 1.001
    }

    #[inline]
    fn swept(&self, from: f32, to: f32) -> Bounds {
        let (a, b) = (self.translation * from, self.translation * to);
        Bounds { min: self.bounds.min + a.min(b), max: self.bounds.max + a.max(b) }
    }

    /// When it enters each of a node's boxes: infinity if never.
    #[inline(always)]
    fn entries(&self, node: &Node) -> [f32; 4] {
        let (mut enter, mut leave) = ([0.0; 4], [self.end; 4]);
        for axis in 0..3 {
            for slot in 0..4 {
                let a = (node.min[axis][slot] - self.bounds.max[axis]) * self.inverse[axis];
                let b = (node.max[axis][slot] - self.bounds.min[axis]) * self.inverse[axis];
                let (near, far) = (if a < b { a } else { b }, greater(a, b));
                enter[slot] = greater(near, enter[slot]);
                leave[slot] = if far < leave[slot] { far } else { leave[slot] };
            }
        }
        std::array::from_fn(
            |slot| if enter[slot] <= leave[slot] { enter[slot] } else { f32::INFINITY },
        )
    }
}
