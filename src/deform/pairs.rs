//! Pairs of particles that keep apart, in lanes.

use super::Moving;
use super::touch::RECOVERY;
use crate::simd::{Kernel, Lanes, MAX_WIDTH, Vector};
use crate::xpbd::{Index, Layout, Solo, TINY};

/// The pairs are gone through again while one is pushed by more than this share of its distance.
const DEEP: f32 = 0.05;
const MAX_PASSES: u32 = 4;
/// Pairs are dealt from so many places of their list in turn, so that those in flight share no particle.
const SPREAD: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    pub particles: [u32; 2],
    pub distance: f32,
}

/// Pairs that share no particle, a field at a time. A spare lane has no distance.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
struct Batch {
    particles: [[Index; MAX_WIDTH]; 2],
    /// How much of a push each of the two takes, with its sign.
    shares: [[f32; MAX_WIDTH]; 2],
    distance: [f32; MAX_WIDTH],
    /// The way that the first came from, or zero while they are apart. It is kept while they overlap,
    /// or one could wedge through the gap between four.
    normal: [[f32; MAX_WIDTH]; 3],
}

#[derive(Debug, Default)]
pub(super) struct Pairs {
    batches: Vec<Batch>,
    /// For each particle, how many batches there were when it was last put in one. No batch holds an
    /// index beyond these, which the kernel relies on.
    stamps: Vec<usize>,
}

impl Pairs {
    pub fn set(&mut self, pairs: &[Pair], inverse_masses: &[f32]) {
        let empty = Batch {
            particles: [[Index::new(0); MAX_WIDTH]; 2],
            shares: Default::default(),
            distance: Default::default(),
            normal: Default::default(),
        };
        self.batches.clear();
        self.stamps.clear();
        self.stamps.resize(inverse_masses.len(), 0);
        let (stride, mut lane) = (pairs.len().div_ceil(SPREAD), MAX_WIDTH);
        for first in 0..stride {
            for pair in pairs[first..].iter().step_by(stride) {
                let [a, b] = [pair.particles[0] as usize, pair.particles[1] as usize];
                let total = inverse_masses[a] + inverse_masses[b];
                if total == 0.0 {
                    continue;
                }
                if lane == MAX_WIDTH || self.stamps[a].max(self.stamps[b]) == self.batches.len() {
                    self.batches.push(empty);
                    lane = 0;
                }
                let count = self.batches.len();
                let (batch, share) = (&mut self.batches[count - 1], inverse_masses[a] / total);
                (batch.particles[0][lane], batch.particles[1][lane]) =
                    (Index::new(a as u32), Index::new(b as u32));
                (batch.shares[0][lane], batch.shares[1][lane]) = (share, share - 1.0);
                (batch.distance[lane], self.stamps[a], self.stamps[b]) =
                    (pair.distance, count, count);
                lane += 1;
            }
        }
    }
}

/// Pushes apart the pairs that are too near, as [`Moving::part`] would.
pub(super) struct Part<'a, 'b>(pub &'a mut Pairs, pub &'a mut Moving<'b>);

impl Kernel for Part<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self(Pairs { batches, stamps }, particles) = self;
        assert!(stamps.len() <= particles.positions.len().min(particles.previous.len()));
        for _ in 0..MAX_PASSES {
            let mut is_deep = false;
            for batch in batches.iter_mut() {
                for step in 0..MAX_WIDTH / L::WIDTH {
                    // SAFETY: the indices lie within the stamps, and so within both arrays.
                    is_deep |= unsafe { batch.part::<L>(step * L::WIDTH, particles) };
                }
            }
            if !is_deep {
                break;
            }
        }
    }
}

impl Batch {
    /// Says whether any was deep.
    ///
    /// # Safety
    /// The indices must lie within the particles, both as they are and as they were.
    #[inline(always)]
    unsafe fn part<L: Lanes>(&mut self, lane: usize, particles: &mut Moving<'_>) -> bool {
        let (a, b, zero) = (&self.particles[0][lane..], &self.particles[1][lane..], L::zero());
        let (now, then) = (&*particles.positions, particles.previous);
        // SAFETY: the caller vouches for the indices.
        let (offset, before) = unsafe {
            (
                Solo::<L>::vector(Solo::difference(Solo::gather(now, a), Solo::gather(now, b))),
                Solo::<L>::vector(Solo::difference(Solo::gather(then, a), Solo::gather(then, b))),
            )
        };
        let distance = L::load(&self.distance[lane..]);
        let overlap = offset.length_squared().lt(distance * distance);

        let [x, y, z] = &mut self.normal;
        let mut normal = Vector::new(L::load(&x[lane..]), L::load(&y[lane..]), L::load(&z[lane..]));
        let is_new = overlap & normal.length_squared().lt(L::splat(0.5));
        normal.replace(is_new, before * (L::splat(1.0) / (before.length() + L::splat(TINY))));
        normal = Vector::new(overlap & normal.x, overlap & normal.y, overlap & normal.z);
        for (stored, value) in [(x, normal.x), (y, normal.y), (z, normal.z)] {
            stored[lane..][..L::WIDTH].copy_from_slice(value.lanes());
        }

        let relative = offset - before;
        let rise = relative.dot(normal);
        let most = L::splat(RECOVERY * particles.h) - rise;
        let pressed = overlap & (distance - normal.dot(offset)).min(most).max(zero);
        let mut push = normal * pressed;
        if particles.friction > 0.0 {
            let slip = relative - normal * rise;
            let grip = L::splat(particles.friction) * pressed / (slip.length() + L::splat(TINY));
            push = push - slip * grip.min(L::splat(1.0));
        }
        let rows = Solo::<L>::rows(push);
        for (end, shares) in [a, b].into_iter().zip(&self.shares) {
            // SAFETY: as above.
            unsafe {
                Solo::displace(
                    particles.positions,
                    end,
                    Solo::scaled(rows, L::load(&shares[lane..])),
                )
            };
        }
        (distance * L::splat(DEEP)).lt(pressed).any()
    }
}
