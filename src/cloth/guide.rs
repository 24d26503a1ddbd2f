//! A cloth's animated pose in lanes, and what holds its particles to that.

use std::f32::consts::TAU;
use std::ops::Deref;

use super::{Cloth, ClothAsset, limits};
use crate::deform::Placement;
use crate::simd::{Lanes, Vector};
use crate::xpbd::{Layout, TINY};

pub(super) struct Guide<'a, L> {
    /// In the anchor's frame: where each particle's place ends the frame, and where it began it.
    pub to: &'a mut [Vector<L>],
    pub from: &'a mut [Vector<L>],
    /// Empty if there are no backstops.
    pub normals: &'a mut [Vector<L>],
    /// The share of the frame that is left.
    pub remaining: L,
    /// (ωh)² of the pull.
    pull: L,
    backstop_radius: L,
    scale: L,
}

impl<'a, L: Lanes> Guide<'a, L> {
    #[inline(always)]
    pub fn new<Y: Layout<L = L>>(
        cloths: &[impl Deref<Target = Cloth>],
        h: f32,
        [to, from, normals]: [&'a mut [Vector<L>]; 3],
    ) -> Self {
        let turn = Y::each(cloths, |c| TAU * c.settings.pull_frequency * h);
        let backstop_radius = Y::each(cloths, |c| c.settings.backstop_radius);
        let (remaining, scale) = (L::zero(), Y::each(cloths, |c| c.settings.scale));
        Self { to, from, normals, remaining, pull: turn * turn, backstop_radius, scale }
    }

    /// The animated places of a group of particles, in the anchor's frame.
    #[inline(always)]
    pub fn place(&self, group: usize) -> Vector<L> {
        self.to[group] + (self.from[group] - self.to[group]) * self.remaining
    }

    /// Pulls a chunk towards its places unless `pulls` is 0, and keeps it near and in front of them.
    #[inline(always)]
    pub fn hold<Y: Layout<L = L>>(
        &self,
        points: &mut [Vector<L>],
        (asset, index): (&ClothAsset, usize),
        anchor: &Placement<L>,
        reach_scale: L,
        pulls: L,
    ) {
        let (chunk, paint) = (&asset.chunks[index], asset.paint_chunks.get(index));
        for (step, point) in points[..Y::STEPS].iter_mut().enumerate() {
            let (group, at) = (index * Y::STEPS + step, step * Y::SPAN);
            let place = anchor.transform(self.place(group));
            let mut pull = self.pull * pulls;
            if let Some(paint) = paint {
                pull = pull * Y::shared(&paint.pull[at..]);
            }
            *point = *point + (place - *point) * (pull / (L::splat(1.0) + pull));
            *point =
                limits::within(*point, place, Y::shared(&chunk.max_distance[at..]) * reach_scale);
            if let (Some(paint), Some(&normal)) = (paint, self.normals.get(group)) {
                self.stop(point, place, anchor.turn(normal), Y::shared(&paint.backstop[at..]));
            }
        }
    }

    /// Keeps points out of a ball whose top is `behind` their places. It stands for the body there.
    /// `normal` is as long as the scale.
    #[inline(always)]
    fn stop(&self, point: &mut Vector<L>, place: Vector<L>, normal: Vector<L>, behind: L) {
        let radius = self.backstop_radius;
        let offset = *point - place + normal * (behind + radius);
        let square = offset.length_squared();
        // A particle whose triangles have no area has no normal, and so no ball.
        let inside = square.lt(radius * radius * normal.length_squared());
        point.replace(
            inside,
            *point
                + offset * (radius * self.scale / (square.sqrt() + L::splat(TINY)) - L::splat(1.0)),
        );
    }
}
