//! The frame that pins follow, moved smoothly across a step's substeps.

use glam::{DVec3, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::math::Pose;
use crate::simd::{Lanes, Vector};
use crate::xpbd::Layout;

/// A pose as the last step left it, and as the next is to leave it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Anchor {
    pub from: Pose,
    pub to: Pose,
}

impl Anchor {
    pub fn still(pose: Pose) -> Self {
        Self { from: pose, to: pose }
    }

    /// The change of the quaternion's components, the shorter way round.
    fn turn(&self) -> Quat {
        let (from, to) = (self.from.rotation, self.to.rotation);
        if from.dot(to) < 0.0 { to + from } else { to - from }
    }
}

/// Anchors in lanes: where each ends the frame, and how far it goes to get there.
#[derive(Clone, Copy)]
pub(crate) struct AnchorPath<L> {
    position: Vector<L>,
    travel: Vector<L>,
    rotation: (Vector<L>, L),
    turn: (Vector<L>, L),
    scale: L,
}

impl<L: Lanes> AnchorPath<L> {
    /// Takes each instance's anchor and local origin, and the size of what each carries.
    #[inline(always)]
    pub fn new<Y: Layout<L = L>>(all: &[(Anchor, DVec3)], scale: L) -> Self {
        Self {
            scale,
            position: Y::each_vector(all, |(a, origin)| (a.to.position - *origin).as_vec3()),
            travel: Y::each_vector(all, |(a, _)| (a.to.position - a.from.position).as_vec3()),
            rotation: (
                Y::each_vector(all, |(a, _)| a.to.rotation.xyz()),
                Y::each(all, |(a, _)| a.to.rotation.w),
            ),
            turn: (Y::each_vector(all, |(a, _)| a.turn().xyz()), Y::each(all, |(a, _)| a.turn().w)),
        }
    }

    /// The anchors with a share of the frame `remaining`. With none, they are exactly at their end.
    #[inline(always)]
    pub fn at(&self, remaining: L) -> Placement<L> {
        let q = self.rotation.0 - self.turn.0 * remaining;
        let w = self.rotation.1 - self.turn.1 * remaining;
        // Dividing by |q|² here stands for normalising the blend.
        let doubled = q * (L::splat(2.0) / (q.length_squared() + w * w));
        let mut axes = [Vector::splat(Vec3::X), Vector::splat(Vec3::Y), Vector::splat(Vec3::Z)];
        for axis in &mut axes {
            *axis = (*axis + doubled.cross(q.cross(*axis) + *axis * w)) * self.scale;
        }
        Placement { axes, position: self.position - self.travel * remaining }
    }
}

/// Anchors in lanes, at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Placement<L> {
    axes: [Vector<L>; 3],
    pub position: Vector<L>,
}

impl<L: Lanes> Placement<L> {
    #[inline(always)]
    pub fn transform(&self, point: Vector<L>) -> Vector<L> {
        self.turn(point) + self.position
    }

    /// It scales the vector too.
    #[inline(always)]
    pub fn turn(&self, vector: Vector<L>) -> Vector<L> {
        self.axes[0] * vector.x + self.axes[1] * vector.y + self.axes[2] * vector.z
    }
}
