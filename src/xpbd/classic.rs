//! The two older ways to meet the same constraints, one at a time.
//!
//! PBD is that of Müller et al. 2007, "Position Based Dynamics". Springs are damped, and change only
//! velocities; moving by those afterwards is Verlet's method in its leapfrog form.

use glam::Vec3;

use super::{Hinge, Link, TINY};
use crate::simd::Point;

/// How a list of links differs from what was cooked.
#[derive(Clone, Copy)]
pub(crate) struct Fibres {
    /// Multiplies the rest lengths.
    pub length: f32,
    /// The strains between which they give way, and their compliance there.
    pub range: [f32; 2],
    pub compliance: f32,
}

/// A constraint at one moment.
pub(crate) struct Linear<const N: usize> {
    particles: [u32; N],
    gradients: [Vec3; N],
    error: f32,
    /// What makes the error a strain.
    unit: f32,
    flex: f32,
}

impl Link {
    #[inline]
    pub(crate) fn linear(&self, points: &[Point], length: f32) -> Linear<2> {
        let [a, b] = self.particles.map(|particle| points[particle as usize].xyz());
        let (distance, rest) = (a.distance(b), self.rest_length * length);
        let direction = (b - a) * (1.0 / (distance + TINY));
        let Self { particles, flex, .. } = *self;
        Linear {
            particles,
            gradients: [-direction, direction],
            error: distance - rest,
            unit: rest,
            flex,
        }
    }
}

impl Hinge {
    #[inline]
    pub(crate) fn linear(&self, points: &[Point]) -> Linear<4> {
        let (error, gradients) =
            self.error(self.particles.map(|particle| points[particle as usize].xyz()));
        Linear { particles: self.particles, gradients, error, unit: 1.0, flex: self.flex }
    }
}

impl<const N: usize> Linear<N> {
    #[inline]
    fn apply(&self, points: &mut [Point], inverse_masses: &[f32], lambda: f32) {
        for (&particle, gradient) in self.particles.iter().zip(self.gradients) {
            points[particle as usize] +=
                (gradient * (lambda * inverse_masses[particle as usize])).into();
        }
    }

    /// Undoes a `share` of the error beyond a `range` of strains, and returns the strain that it was.
    #[inline]
    pub fn project(
        &self,
        points: &mut [Point],
        inverse_masses: &[f32],
        share: f32,
        range: [f32; 2],
    ) -> f32 {
        let error = self.error - self.error.clamp(range[0] * self.unit, range[1] * self.unit);
        let weigh = |i: usize| {
            inverse_masses[self.particles[i] as usize] * self.gradients[i].length_squared()
        };
        self.apply(
            points,
            inverse_masses,
            -share * error / ((0..N).map(weigh).sum::<f32>() + TINY),
        );
        error.abs() / (self.unit + TINY)
    }

    /// The force of a spring with a damper, which is `lag` seconds of its rate, at a `compliance`.
    #[inline]
    pub fn force(&self, velocities: &[Point], lag: f32, compliance: f32, fibres: &Fibres) -> f32 {
        let rate = |i: usize| self.gradients[i].dot(velocities[self.particles[i] as usize].xyz());
        let error = self.error + lag * (0..N).map(rate).sum::<f32>();
        let give = error * (fibres.compliance / (fibres.compliance + compliance));
        let slack = give.clamp(fibres.range[0] * self.unit, fibres.range[1] * self.unit);
        (slack - error) / (compliance * self.flex + TINY)
    }

    /// Adds what an impulse along it does to the velocities.
    #[inline]
    pub fn kick(&self, velocities: &mut [Point], inverse_masses: &[f32], impulse: f32) {
        self.apply(velocities, inverse_masses, impulse);
    }

    /// Adds its rows of Gershgorin's bound on ω², at a compliance of 1.
    pub fn bound(&self, sums: &mut [f32], inverse_masses: &[f32]) {
        let total: f32 = self.gradients.iter().map(|gradient| gradient.length()).sum();
        for (&particle, gradient) in self.particles.iter().zip(self.gradients) {
            let particle = particle as usize;
            sums[particle] +=
                inverse_masses[particle] * gradient.length() * total / (self.flex + TINY);
        }
    }
}
