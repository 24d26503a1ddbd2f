//! The angular coordinates of a joint in each lane. They are those of `joint::describe`.

use std::f32::consts::{PI, TAU};

use crate::rigid::{JointSettings, cone_centre};
use crate::simd::{Lanes, Rotation, Vector, atan2, lanes_struct};
use crate::xpbd::TINY;

lanes_struct! {
    /// How far the twist and the two swings may go.
    pub(super) struct Ranges<L> {
        /// Masks. With neither, an axis is free. A cone takes the first swing's place, and frees the second.
        pub held: [L; 3],
        pub limited: [L; 3],
        cone: L,
        min: [L; 3],
        max: [L; 3],
        /// Of the twist's range, and of the cone.
        middle: [L; 3],
    }
}

/// A coordinate that must be zero, or must not be negative.
#[derive(Clone, Copy)]
pub(super) struct Bound<L> {
    /// Its rate is the relative spin about this.
    pub axis: Vector<L>,
    pub error: L,
    /// −1 at an upper limit, and else 1.
    pub sign: L,
}

impl<L: Lanes> Ranges<L> {
    #[inline(always)]
    pub fn set(&mut self, lane: usize, settings: &JointSettings) {
        let set = |lanes: &mut L, value: f32| lanes.lanes_mut()[lane] = value;
        let cone = settings.cone().is_some();
        self.cone.set_mask(lane, cone);
        for (i, axis) in settings.angular.iter().enumerate() {
            let Some([min, max]) = axis.range() else { continue };
            self.held[i].set_mask(lane, min == max);
            self.limited[i].set_mask(lane, min < max && !(cone && i == 2));
            set(&mut self.min[i], min);
            set(&mut self.max[i], max);
            let middle = if i == 0 { (min + max) / 2.0 } else { cone_centre([min, max]) };
            set(&mut self.middle[i], middle);
        }
    }

    /// `axes` are the first frame's, `tilted` is the second's x, and `turn` the second in the first.
    #[inline(always)]
    pub fn bounds(
        &self,
        axes: &[Vector<L>; 3],
        tilted: Vector<L>,
        turn: Rotation<L>,
    ) -> [Bound<L>; 3] {
        let (one, two) = (L::splat(1.0), L::splat(2.0));
        let (Vector { x, y, z }, w) = (turn.xyz, turn.w);
        let (across, along) = ((y * y + z * z).sqrt(), (x * x + w * w).sqrt());
        let (cos, sin) = (along * along - across * across, two * along * across);
        let (twist, angle) = (two * atan2(x, w), two * atan2(across, along));
        let off_middle = twist - self.middle[0];
        let twist = twist - (L::splat(PI).lt(off_middle) & L::splat(TAU))
            + (off_middle.lt(L::splat(-PI)) & L::splat(TAU));

        let (swung, scale) = (L::splat(TINY).lt(sin), two / sin);
        let direction =
            [swung.select((w * y - x * z) * scale, one), swung & ((w * z + x * y) * scale)];
        let about = axes[1] * direction[0] + axes[2] * direction[1];
        let beside = axes[2] * direction[0] - axes[1] * direction[1];
        let stretch = L::splat(0.999).lt(cos).select(one, angle / sin.max(L::splat(0.04)));
        let around = (beside * cos + axes[0] * sin) * stretch;
        let gradients = [
            about * direction[0] - around * direction[1],
            about * direction[1] + around * direction[0],
        ];
        let swing = [direction[0] * angle, direction[1] * angle];

        let mut first = self.nearer_side(1, gradients[0], swing[0]);
        if self.cone.any() {
            let (room, inward) = self.room_in_cone(swing);
            first.axis.replace(self.cone, gradients[0] * inward[0] + gradients[1] * inward[1]);
            first.error = self.cone.select(room, first.error);
            first.sign = self.cone.select(one, first.sign);
        }
        let twisting = (axes[0] + tilted) * (one / (one + cos).max(L::splat(0.05)));
        [self.nearer_side(0, twisting, twist), first, self.nearer_side(2, gradients[1], swing[1])]
    }

    #[inline(always)]
    fn nearer_side(&self, i: usize, gradient: Vector<L>, value: L) -> Bound<L> {
        let (above, below) = (value - self.min[i], self.max[i] - value);
        let upper = self.limited[i] & below.lt(above);
        let sign = upper.select(L::splat(-1.0), L::splat(1.0));
        Bound { axis: gradient * sign, error: upper.select(below, above), sign }
    }

    /// How far a swing is inside a cone of four quarter ellipses, and the way further in.
    #[inline(always)]
    fn room_in_cone(&self, swing: [L; 2]) -> (L, [L; 2]) {
        let (zero, one) = (L::zero(), L::splat(1.0));
        let (mut semi_axes, mut shares, mut gradient) = ([zero; 2], [zero; 2], [zero; 2]);
        for i in 0..2 {
            let (offset, middle) = (swing[i] - self.middle[i + 1], self.middle[i + 1]);
            let edge = offset.lt(zero).select(self.min[i + 1], self.max[i + 1]);
            semi_axes[i] = (edge - middle).abs().max(L::splat(1e-4));
            let inverse = one / semi_axes[i];
            shares[i] = offset * inverse;
            gradient[i] = shares[i] * inverse;
        }
        let level = (shares[0] * shares[0] + shares[1] * shares[1]).sqrt();
        let steepness = (gradient[0] * gradient[0] + gradient[1] * gradient[1]).sqrt();
        let (sloped, inward) = (L::splat(TINY).lt(steepness), L::splat(-1.0) / steepness);
        let room = sloped.select((level - one) * level * inward, semi_axes[0]);
        (room, [sloped.select(gradient[0] * inward, zero - one), sloped & (gradient[1] * inward)])
    }
}

/// The axis of a rotation whose w is not negative, times the angle.
#[inline(always)]
pub(super) fn rotation_vector<L: Lanes>(rotation: Rotation<L>) -> Vector<L> {
    let sin = rotation.xyz.length();
    let per_sine = L::splat(1e-6).lt(sin).select(atan2(sin, rotation.w) / sin, L::splat(1.0));
    rotation.xyz * (per_sine + per_sine)
}
