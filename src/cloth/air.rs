//! The air around a cloth, in lanes: it damps, drags and lifts, and may go along with the anchor.

use std::ops::Deref;

use super::Cloth;
use crate::simd::{Lanes, Vector};
use crate::xpbd::{Layout, TINY};

/// At sea level and 20 °C, in kg/m³.
const AIR_DENSITY: f32 = 1.2;

/// All in terms of one substep.
pub(super) struct Air<'a, L> {
    h: L,
    /// The share of velocity that damping leaves.
    decay: L,
    /// Of the frame that the cloth is carried along in, about its anchor.
    velocity: Vector<L>,
    spin: Vector<L>,
    wind: Vector<L>,
    /// ½ρCh / density for drag and lift, in s/m.
    drag: L,
    lift: L,
    /// Each particle's unit normal as the frame began. With none, nothing is blown.
    pub facing: &'a mut [Vector<L>],
}

impl<'a, L: Lanes> Air<'a, L> {
    #[inline(always)]
    pub fn new<Y: Layout<L = L>>(
        cloths: &[impl Deref<Target = Cloth>],
        h: f32,
        facing: &'a mut [Vector<L>],
    ) -> Self {
        let per_speed = Y::each(cloths, |c| 0.5 * AIR_DENSITY * h / c.settings.density);
        Self {
            h: L::splat(h),
            decay: Y::each(cloths, |c| libm::expf(-c.settings.damping * h)),
            velocity: Y::each_vector(cloths, |c| c.memory.carriage[0]),
            spin: Y::each_vector(cloths, |c| c.memory.carriage[1]),
            wind: Y::each_vector(cloths, |c| c.wind),
            drag: Y::each(cloths, |c| c.settings.drag) * per_speed,
            lift: Y::each(cloths, |c| c.settings.lift) * per_speed,
            facing,
        }
    }

    /// The velocity of a group of particles after a substep in it. `arm` leads to them from the anchor.
    #[inline(always)]
    pub fn act(&self, group: usize, arm: Vector<L>, velocity: Vector<L>) -> Vector<L> {
        let swirl = self.spin.cross(arm);
        // Velocities are those of half a substep before and after, between which the frame turns.
        let inwards = self.spin.cross(swirl) * (self.h * L::splat(0.5));
        let mut relative = (velocity - self.velocity - swirl + inwards) * self.decay;
        if let Some(&normal) = self.facing.get(group) {
            relative = self.wind + self.deflect(relative - self.wind, normal);
        }
        let coriolis = self.spin.cross(relative + relative) * self.h;
        self.velocity + swirl + inwards + relative + coriolis
    }

    /// A flat plate at an angle θ between its normal and its way through the air has the drag
    /// ½ρv²C cos θ, and the lift ½ρv²C cos θ sin θ. Both are implicit, so no wind is too strong.
    #[inline(always)]
    fn deflect(&self, flow: Vector<L>, normal: Vector<L>) -> Vector<L> {
        let (one, tiny) = (L::splat(1.0), L::splat(TINY));
        let (square, through) = (flow.length_squared(), flow.dot(normal));
        let lift = self.lift * square.sqrt();
        let sideways = normal - flow * (through / (square + tiny));
        let turned = flow - sideways * (through * lift / (one + lift));
        // Lift does no work.
        let keep = (square / (turned.length_squared() + tiny)).sqrt();
        turned * (keep / (one + self.drag * through.abs()))
    }
}
