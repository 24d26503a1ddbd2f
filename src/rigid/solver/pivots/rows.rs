//! Making the rows of pivots.
//!
//! # Safety
//! As in the parent module.

use super::angles::rotation_vector;
use super::{Pivots, Places, Turn};
use crate::rigid::solver::Members;
use crate::rigid::solver::joints::{ASTRAY, REDUNDANT};
use crate::rigid::solver::pair::Pair;
use crate::simd::{Lanes, Tensor, Vector, outlined};
use crate::xpbd::TINY;

/// Rows are made anew once a body has turned, or the joint has opened, by this many radians or
/// metres. Their errors are by then out by a micrometre or two.
const STALE: f32 = 0.004;
/// In radians. A heavy body bends a light one's limits by less, and shoving it back would lift it.
const ASTRAY_ANGLE: f32 = 0.1;

impl<L: Lanes> Turn<L> {
    /// `free` is the mobility with nothing held.
    #[inline(always)]
    fn weigh(&mut self, present: L, held: &Tensor<L>, free: L) {
        self.response = held * self.axis;
        let mobility = self.axis.dot(self.response);
        self.mass =
            present & (free * L::splat(REDUNDANT)).lt(mobility) & (L::splat(1.0) / mobility);
    }
}

impl<L: Lanes> Pivots<L> {
    /// Brings the rows up to date. While a joint's bodies have hardly moved, that is only a matter
    /// of moving its errors along its rows, as a contact does.
    #[inline(always)]
    pub(super) unsafe fn follow(&mut self, pair: &Pair<L>, members: Members<'_>) {
        // SAFETY: see the module.
        let (travel, turn) = unsafe { pair.displacements(members) };
        let turned = [turn[0] - self.built.turn[0], turn[1] - self.built.turn[1]];
        let mut opened = (travel[1] - self.built.travel[1]) - (travel[0] - self.built.travel[0])
            + turned[1].cross(self.arms[1])
            - turned[0].cross(self.arms[0]);
        let mut twisted = turned[1] - turned[0];
        let most =
            turned[0].length_squared().max(turned[1].length_squared()).max(opened.length_squared());
        let stale = L::splat(STALE * STALE).lt(most);
        if stale.any() {
            // SAFETY: see the module.
            let rotations = unsafe { pair.rotations(members) };
            for end in 0..2 {
                let rotation = &mut self.built.rotations[end];
                rotation.xyz.replace(stale, rotations[end].xyz);
                rotation.w = stale.select(rotations[end].w, rotation.w);
                self.built.travel[end].replace(stale, travel[end]);
                self.built.turn[end].replace(stale, turn[end]);
            }
            // The other lanes get the rows that they had, bit for bit.
            self.build();
            opened.replace(stale, Vector::uniform(L::zero()));
            twisted.replace(stale, Vector::uniform(L::zero()));
        }

        let opened = opened.onto(&self.locks);
        let twisted = twisted - opened.along(&self.reactions);
        self.lock_errors = self.built_locks + opened;
        for i in 0..3 {
            self.bounds[i].error = self.built_bounds[i] + self.bounds[i].axis.dot(twisted);
            self.turns[i].error = self.built_turns[i] + self.turns[i].axis.dot(twisted);
        }
    }

    /// Makes the rows for the places in `built`.
    #[inline(always)]
    pub(super) fn build(&mut self) {
        outlined!(L, self.make_rows());
        self.built_locks = self.lock_errors;
        for i in 0..3 {
            (self.built_bounds[i], self.built_turns[i]) =
                (self.bounds[i].error, self.turns[i].error);
        }
    }

    #[inline(always)]
    fn make_rows(&mut self) {
        let Places { travel, rotations, .. } = self.built;
        for (end, rotation) in rotations.iter().enumerate() {
            let axes = rotation.axes();
            self.arms[end] = self.local_arms[end].along(&axes);
            self.mobility[end].inertia = self.local_inertias[end].out_of(&axes);
        }
        let frames = [rotations[0] * self.frames[0], rotations[1] * self.frames[1]];
        let (axes, turn) = ([frames[0].axes(), frames[1].axes()], frames[1].seen_from(frames[0]));
        let offset = self.span + (travel[1] - travel[0]) + (self.arms[1] - self.arms[0]);
        let free = self.mobility[0].inertia + self.mobility[1].inertia;
        let held = self.build_locks(&axes[0], offset, free);

        let (zero, mut worst) = (L::zero(), L::zero());
        let mut alone = [zero; 3];
        for (i, bound) in self.ranges.bounds(&axes[0], axes[1][0], turn).iter().enumerate() {
            let (is_held, row) = (self.ranges.held[i], &mut self.bounds[i]);
            let passed = self.ranges.limited[i] & (zero - bound.error);
            worst = worst.max(is_held.select(bound.error.abs(), passed));
            let shared = bound.axis.onto(&self.reactions).dot(self.lock_errors);
            (row.axis, row.error) = (bound.axis, bound.error - (is_held & shared));
            alone[i] = bound.axis.dot(&free * bound.axis);
            self.bound_impulses[i] = self.bound_impulses[i] * self.signs[i] * bound.sign;
            self.signs[i] = bound.sign;
        }
        self.astray =
            L::splat(ASTRAY).lt(offset.length().max(worst * L::splat(ASTRAY / ASTRAY_ANGLE)));

        let sprung = self.motors[0].stiffness + self.motors[1].stiffness + self.motors[2].stiffness;
        let errors = match zero.lt(sprung).any() {
            true => rotation_vector(turn.seen_from(self.target)),
            false => Vector::uniform(zero),
        };
        for (i, error) in [errors.x, errors.y, errors.z].into_iter().enumerate() {
            (self.turns[i].axis, self.turns[i].error) = (axes[1][i], error);
        }

        for (i, alone) in alone.into_iter().enumerate() {
            if self.ranges.held[i].any() {
                self.bounds[i].weigh(self.ranges.held[i], &held, alone);
                self.eliminate(i);
            }
        }
        for i in 0..3 {
            let (bound, motor) = (&mut self.bounds[i], &mut self.motors[i]);
            let present = self.ranges.held[i].select(self.ranges.held[i], self.ranges.limited[i]);
            bound.weigh(present, &held, alone[i]);
            self.bound_impulses[i] = zero.lt(bound.mass) & self.bound_impulses[i];
            if motor.on.any() {
                self.turns[i].weigh(motor.on, &held, axes[1][i].dot(&free * axes[1][i]));
                let kept = zero.lt(self.turns[i].mass);
                (motor.drive, motor.friction) = (kept & motor.drive, kept & motor.friction);
            }
        }
    }

    /// Returns what is left of the angular mobility once the point is held.
    #[inline(always)]
    fn build_locks(
        &mut self,
        axes: &[Vector<L>; 3],
        offset: Vector<L>,
        mut held: Tensor<L>,
    ) -> Tensor<L> {
        let ([a, b], [to_a, to_b]) = (&self.mobility, self.arms);
        let mut masses = [L::zero(); 3];
        self.locks = *axes;
        for (i, mass) in masses.iter_mut().enumerate() {
            let lock = self.locks[i];
            let spins = [a.spin(to_a.cross(lock)), b.spin(to_b.cross(lock))];
            let response = lock * (a.mass + b.mass) + spins[0].cross(to_a) + spins[1].cross(to_b);
            *mass = L::splat(1.0) / (lock.dot(response) + L::splat(TINY));
            for later in &mut self.locks[i + 1..] {
                *later = *later - lock * (later.dot(response) * *mass);
            }
            self.reactions[i] = (spins[0] + spins[1]) * *mass;
            held.reduce(spins[0] + spins[1], self.reactions[i]);
        }
        self.lock_masses = Vector::new(masses[0], masses[1], masses[2]);
        self.lock_errors = offset.onto(&self.locks);
        held
    }

    /// Makes the other angular rows orthogonal to one, in the lanes where that is a lock.
    #[inline(always)]
    fn eliminate(&mut self, i: usize) {
        let lock = self.bounds[i];
        let unit = lock.response * lock.mass;
        for (j, row) in self.bounds.iter_mut().enumerate() {
            let (share, is_held) = (row.axis.dot(unit), self.ranges.held[j]);
            let share = if j > i { share } else { is_held.select(L::zero(), share) };
            row.axis = row.axis - lock.axis * share;
            row.error = row.error - (is_held & (lock.error * share));
        }
        for (row, motor) in self.turns.iter_mut().zip(&self.motors) {
            if motor.on.any() {
                row.axis = row.axis - lock.axis * row.axis.dot(unit);
            }
        }
    }
}
