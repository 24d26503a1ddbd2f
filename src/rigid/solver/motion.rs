//! The free motion of a body in each lane.

use super::bodies::{Inertial, Motion};
use crate::rigid::{Body, BodyKind};
use crate::simd::{Lanes, Rotation, Tensor, Vector, lanes_struct};

lanes_struct! {
    /// What stays the same for a collision step.
    pub(super) struct Flight<L> {
        /// What gravity and forces add to velocity and spin in a substep.
        gains: [Vector<L>; 2],
        /// The shares of velocity and spin that a substep's damping leaves.
        decay: [L; 2],
        /// In its own axes.
        inertia: Tensor<L>,
        inverse_inertia: Tensor<L>,
        /// A mask.
        gyroscopic: L,
    }
}

impl<L: Lanes> Flight<L> {
    #[inline(always)]
    pub fn set(&mut self, lane: usize, body: Option<&Body>, inertial: &Inertial, h: f32) {
        let dynamic = body.filter(|body| body.kind() == BodyKind::Dynamic);
        let settings = dynamic.map(Body::settings);
        let rates = settings.map_or([0.0; 2], |it| [it.linear_damping, it.angular_damping]);
        for (decay, rate) in self.decay.iter_mut().zip(rates) {
            decay.lanes_mut()[lane] = if rate > 0.0 { libm::expf(-rate * h) } else { 1.0 };
        }
        self.gains[0].set(lane, inertial.acceleration.linear * h);
        self.gains[1].set(lane, inertial.acceleration.angular * h);
        self.inertia.set(lane, dynamic.map_or(&glam::Mat3::ZERO, |body| &body.mass().inertia));
        self.inverse_inertia.set(lane, &inertial.local_inverse_inertia);
        self.gyroscopic.set_mask(lane, settings.is_some_and(|it| it.gyroscopic));
    }

    /// Applies a substep's forces.
    #[inline(always)]
    pub fn accelerate(&self, motions: &mut [Motion], inertials: &[Inertial], h: f32) {
        let (motions, inertials) = (&mut motions[..L::WIDTH], &inertials[..L::WIDTH]);
        let linear = Vector::from_rows(L::gather(|lane| &motions[lane].linear));
        let mut spin = Vector::from_rows(L::gather(|lane| &motions[lane].angular));
        if self.gyroscopic.any() {
            let rotation = Rotation::from_rows(L::gather(|lane| &inertials[lane].orientation));
            self.precess(&mut spin, &rotation.axes(), L::splat(h));
        }
        let (linear, spin) =
            (linear * self.decay[0] + self.gains[0], spin * self.decay[1] + self.gains[1]);
        L::scatter(linear.to_rows(), |lane, point| motions[lane].linear = point);
        L::scatter(spin.to_rows(), |lane, point| motions[lane].angular = point);
    }

    /// A midpoint step of Euler's equations, scaled so that it adds no energy.
    #[inline(always)]
    fn precess(&self, spin: &mut Vector<L>, axes: &[Vector<L>; 3], h: L) {
        let before = spin.onto(axes);
        let after = before + self.rate(before + self.rate(before) * (h * L::splat(0.5))) * h;
        let scale = (before.dot(&self.inertia * before) / after.dot(&self.inertia * after)).sqrt();
        let precessed = *spin + (after * scale - before).along(axes);
        spin.replace(self.gyroscopic & scale.lt(L::splat(f32::INFINITY)), precessed);
    }

    #[inline(always)]
    fn rate(&self, spin: Vector<L>) -> Vector<L> {
        &self.inverse_inertia * (&self.inertia * spin).cross(spin)
    }
}

/// Moves the bodies on by a substep, as [`Inertial::displace`] would.
#[inline(always)]
pub(super) fn advance<L: Lanes>(motions: &mut [Motion], inertials: &mut [Inertial], h: f32) {
    let (motions, inertials) = (&mut motions[..L::WIDTH], &mut inertials[..L::WIDTH]);
    let (mut travel, mut turn) =
        (L::gather(|lane| &motions[lane].linear), L::gather(|lane| &motions[lane].angular));
    for row in travel.iter_mut().chain(&mut turn) {
        *row = *row * L::splat(h);
    }
    L::scatter(travel, |lane, point| motions[lane].travel += point);
    L::scatter(turn, |lane, point| motions[lane].turn += point);

    let turn = Vector::from_rows(turn);
    let half = turn * (L::splat(0.5) + turn.length_squared() * L::splat(1.0 / 24.0));
    let Rotation { xyz, w } = Rotation { xyz: half, w: L::splat(1.0) }
        * Rotation::from_rows(L::gather(|lane| &inertials[lane].orientation));
    let scale = L::splat(1.0) / (xyz.length_squared() + w * w).sqrt();
    let rows = L::transpose([xyz.x * scale, xyz.y * scale, xyz.z * scale, w * scale]);
    L::scatter(rows, |lane, point| inertials[lane].orientation = point);
}
