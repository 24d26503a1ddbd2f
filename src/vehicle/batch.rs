//! A vehicle's wheels side by side in lanes, for one collision step.
//!
//! A batch is filled from its wheels as the step begins, is all that the intervals read and write
//! of them, and gives them their new state as it ends. Sums over wheels go in the wheels' order, so
//! no result depends on how many lanes there are.

use std::fmt;

use bytemuck::Zeroable;
use glam::Vec2;

use super::footing::Footings;
use super::suspension::Struts;
use super::tread::{Treads, Tyres};
use super::tyre::Tread;
use super::wheel::Corner;
use super::{MAX_VEHICLE_PARTS, Vehicle, Wheel};
use crate::simd::{Basic, Lanes, Vector};

/// A number, or a mask, for each wheel of a batch.
pub(super) type Each = Basic;
pub(super) const WIDTH: usize = Each::WIDTH;
pub(super) const MAX_BATCHES: usize = MAX_VEHICLE_PARTS / WIDTH;

/// A wheel's batch, and its lane there.
#[inline(always)]
pub(super) fn place(wheel: usize) -> (usize, usize) {
    (wheel / WIDTH, wheel % WIDTH)
}

/// The lanes that are set in the bits of a mask.
#[inline(always)]
pub(super) fn lanes_in(bits: u32) -> impl Iterator<Item = usize> {
    super::WheelSet(bits.into()).indices()
}

/// A running sum, with the lanes added in order.
#[inline(always)]
pub(super) fn add_up(sum: f32, terms: Each) -> f32 {
    terms.lanes().iter().fold(sum, |sum, term| sum + term)
}

/// Up to [`WIDTH`] wheels. A spare lane is an idle wheel in the air, which adds zero to every sum.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Batch {
    pub struts: Struts,
    pub tyres: Tyres,
    pub footings: Footings,
    pub radius: Each,
    pub inertia: Each,
    pub axle: Vector<Each>,
    /// As a [`Bearing`](super::wheel::Bearing) has it, with that of loose ground.
    pub mobility: [Each; 2],
    /// Of the drive.
    pub share: Each,
    /// In N·m: the caller's drive, the brake that anti-lock may ease, and those that it may not.
    pub torque: Each,
    pub brake: Each,
    pub hold: Each,
    // As in a `WheelState`.
    pub spin: Each,
    pub roll: Each,
    pub length: Each,
    pub treads: Treads,
    pub load: Each,
    pub force: [Each; 2],
    pub patch: Vector<Each>,
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Batch")
    }
}

impl Batch {
    /// Empty ones for so many wheels.
    pub fn for_wheels(count: usize) -> Vec<Self> {
        let idle = Self { radius: Each::splat(1.0), inertia: Each::splat(1.0), ..Self::zeroed() };
        vec![idle; count.div_ceil(WIDTH)]
    }

    #[inline]
    fn fill(&mut self, lane: usize, wheel: &Wheel, corner: &Corner, [brake, handbrake]: [f32; 2]) {
        let (state, bearing) = (&corner.state, &corner.bearing);
        self.struts.set(lane, wheel, corner);
        self.tyres.set(lane, &wheel.tyre, bearing.sprung_mass);
        self.footings.set(lane, corner.footing.as_ref());
        self.radius.set(lane, wheel.radius);
        self.inertia.set(lane, wheel.inertia);
        self.axle.set(lane, corner.axle);
        self.share.set(lane, corner.share);
        self.torque.set(lane, state.input.drive_torque);
        self.brake.set(lane, wheel.brake_torque * brake + corner.correction);
        self.hold.set(lane, wheel.handbrake_torque * handbrake + state.input.brake_torque);
        self.spin.set(lane, state.spin);
        self.roll.set(lane, state.roll);
        self.length.set(lane, state.length);
        self.patch.set(lane, state.patch);
        for axis in 0..2 {
            self.mobility[axis].set(lane, bearing.mobility[axis]);
            self.force[axis].set(lane, state.force[axis]);
            self.treads.strain[axis].set(lane, state.tread.strain[axis]);
            self.treads.sliding[axis].set(lane, state.tread.sliding[axis]);
        }
    }

    #[inline]
    fn empty(&self, lane: usize, Corner { state, .. }: &mut Corner) {
        let pair = |[x, y]: &[Each; 2]| Vec2::new(x.get(lane), y.get(lane));
        (state.spin, state.roll) = (self.spin.get(lane), self.roll.get(lane));
        (state.length, state.load) = (self.length.get(lane), self.load.get(lane));
        (state.force, state.patch) = (pair(&self.force), self.patch.get(lane));
        state.tread =
            Tread { strain: pair(&self.treads.strain), sliding: pair(&self.treads.sliding) };
    }
}

impl Vehicle {
    /// Puts its wheels in their batches, once they have their commands and their ground.
    pub(super) fn fill_batches(&mut self) {
        let brakes = [self.commands.brake, self.state.input.handbrake];
        for (index, (wheel, corner)) in self.settings.wheels.iter().zip(&self.corners).enumerate() {
            let (batch, lane) = place(index);
            self.batches[batch].fill(lane, wheel, corner, brakes);
        }
    }

    /// Keeps what the intervals made of its wheels.
    pub(super) fn empty_batches(&mut self) {
        for (index, corner) in self.corners.iter_mut().enumerate() {
            let (batch, lane) = place(index);
            self.batches[batch].empty(lane, corner);
        }
    }

    /// The sum of something over its wheels.
    #[inline(always)]
    pub(super) fn total(&self, term: impl Fn(&Batch) -> Each) -> f32 {
        self.batches.iter().fold(0.0, |sum, batch| add_up(sum, term(batch)))
    }
}
