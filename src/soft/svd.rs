//! The singular value decomposition of a 3 × 3 matrix in each lane, by one-sided Jacobi rotations.

use glam::Vec3;

use super::elements::Columns;
use crate::simd::{Lanes, Vector, outlined};

/// Each squares the error. Three leave about what a float resolves.
const SWEEPS: usize = 3;
/// Gives a direction to a column that has none, and is lost in any other.
const NUDGE: f32 = 1e-12;

/// F = U Σ Vᵀ. Both U and V are rotations, so the last and least σ is negative where F turns inside out.
#[derive(Clone, Copy)]
pub(super) struct Svd<L> {
    pub u: Columns<L>,
    pub sigma: [L; 3],
    pub v: Columns<L>,
}

impl<L: Lanes> Svd<L> {
    #[inline(always)]
    pub fn of(f: &Columns<L>) -> Self {
        outlined!(L, decompose(f))
    }

    /// U diag(`values`) Vᵀ.
    #[inline(always)]
    pub fn compose(&self, values: [L; 3]) -> Columns<L> {
        let ([a, b, c], [p, q, r]) = (self.u, self.v);
        let (a, b, c) = (a * values[0], b * values[1], c * values[2]);
        [a * p.x + b * q.x + c * r.x, a * p.y + b * q.y + c * r.y, a * p.z + b * q.z + c * r.z]
    }
}

#[inline(always)]
fn decompose<L: Lanes>(f: &Columns<L>) -> Svd<L> {
    let mut b = *f;
    let mut v = [Vector::splat(Vec3::X), Vector::splat(Vec3::Y), Vector::splat(Vec3::Z)];
    for _ in 0..SWEEPS {
        square_up(&mut b, &mut v, 0, 1);
        square_up(&mut b, &mut v, 0, 2);
        square_up(&mut b, &mut v, 1, 2);
    }
    // Only the shortest must be in its place. A quarter turn swaps two columns and keeps V a rotation.
    for long in 0..2 {
        let swapped = b[long].length_squared().lt(b[2].length_squared());
        for m in [&mut b, &mut v] {
            let (first, last) = (m[long], m[2]);
            m[long].replace(swapped, last);
            m[2].replace(swapped, first * L::splat(-1.0));
        }
    }
    let x = unit(b[0] + Vector::splat(Vec3::X * NUDGE));
    let z = unit(x.cross(b[1]) + x.cross(Vector::splat(Vec3::new(0.36, 0.48, 0.8) * NUDGE)));
    let y = z.cross(x);
    Svd { u: [x, y, z], sigma: [x.dot(b[0]), y.dot(b[1]), z.dot(b[2])], v }
}

/// Turns two columns of both matrices until those of `b` are at right angles.
#[inline(always)]
fn square_up<L: Lanes>(b: &mut Columns<L>, v: &mut Columns<L>, p: usize, q: usize) {
    // Rounded, or it would square its way down into denormals.
    let bias = L::splat(1.0 / 1024.0);
    let across = (b[p].dot(b[q]) + bias) - bias;
    let (across, gap) = (across + across, b[q].length_squared() - b[p].length_squared());
    let root = (gap * gap + across * across).sqrt() + L::splat(NUDGE);
    let tan = across / gap.lt(L::zero()).select(gap - root, gap + root);
    let cos = L::splat(1.0) / (L::splat(1.0) + tan * tan).sqrt();
    let sin = cos * tan;
    for m in [b, v] {
        (m[p], m[q]) = (m[p] * cos - m[q] * sin, m[p] * sin + m[q] * cos);
    }
}

#[inline(always)]
fn unit<L: Lanes>(vector: Vector<L>) -> Vector<L> {
    vector * (L::splat(1.0) / vector.length().max(L::splat(NUDGE * NUDGE)))
}
