//! Solving any joint's rows. The commonest kinds go to `pivots` instead.
//!
//! The rows are made orthogonal to the joint's rigid locks, weighted by inverse mass. One pass then
//! solves the locks exactly, however long the arms, and a drive or a limit feels the inertia about
//! the joint instead of that about the centre of mass.
//!
//! # Safety
//! While a method runs, no other thread may write the joint's bodies, or read the movable ones.

use glam::{DVec3, Quat, Vec3};

use super::bodies::flush;
use super::{Members, Timing};
use crate::rigid::joint::{Frames, Row, RowKind, SLOTS, describe};
use crate::rigid::mass::rotated;
use crate::rigid::system::Entry;
use crate::rigid::{Joint, Velocity};

/// A rigid row that is out by more than this, in metres or radians, is astray. A spring would fling
/// its bodies together, so they are moved instead, and get no velocity from it.
pub(super) const ASTRAY: f32 = 0.03;
/// The share of such an error that a substep removes.
pub(super) const RETURN_SHARE: f32 = 0.2;
/// The fastest that it moves and turns a body, in m/s and rad/s.
pub(super) const RETURN_SPEEDS: (f32, f32) = (10.0, 20.0);
/// A row that keeps less than this share of its mobility repeats the locks, and is left out.
pub(super) const REDUNDANT: f32 = 1e-6;

/// A row in terms of one substep. Its impulse λ changes by −`mass` (velocity + `bias`) − `leak` λ.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SolverRow {
    linear: Vec3,
    angular: [Vec3; 2],
    /// The spin that a unit impulse gives each body.
    spin: [Vec3; 2],
    error: f32,
    /// For the pass that relaxes, and for the one that corrects.
    gains: [Gains; 2],
    range: [f32; 2],
    sign: f32,
    /// Whether it is a rigid lock, or a rigid limit that is passed.
    violated: bool,
    /// What moves the bodies back if it is astray: an impulse times a time.
    shove: f32,
    slot: u8,
}

#[derive(Clone, Copy, Debug, Default)]
struct Gains {
    mass: f32,
    bias: f32,
    leak: f32,
}

/// A joint inside the solver.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Coupling {
    slots: [u32; 2],
    /// Each frame and arm in the axes of its slot's rotation.
    frames: [(Quat, Vec3); 2],
    /// From the first centre of mass to the second, as the collision step began.
    span: Vec3,
    inverse_masses: [f32; 2],
    /// To the joint, from the second body's centre of mass.
    arm: Vec3,
    row_count: usize,
    astray: bool,
    impulses: [f32; SLOTS],
    /// The sum of all substeps' impulses on the second body, about the joint.
    total: Velocity,
}

impl Coupling {
    pub unsafe fn prepare(
        &mut self,
        joint: &Joint,
        slots: [u32; 2],
        bodies: &[Entry],
        rows: &mut [SolverRow],
        members: Members<'_>,
        timing: Timing,
    ) {
        let (frames, span) = ends(joint, slots, bodies);
        *self = Self {
            slots,
            frames,
            span,
            impulses: joint.state.forces.map(|force| force * timing.h),
            ..Self::default()
        };
        // SAFETY: see the module.
        unsafe { self.build(joint, rows, members, timing) };
    }

    /// Makes the rows for where the bodies are now.
    unsafe fn build(
        &mut self,
        joint: &Joint,
        rows: &mut [SolverRow],
        members: Members<'_>,
        timing: Timing,
    ) {
        let slots = self.slots.map(|slot| slot as usize);
        // SAFETY: see the module.
        let (inertials, travel) = unsafe {
            (
                slots.map(|slot| members.inertials.get(slot)),
                slots.map(|slot| members.motions.get(slot).travel.xyz()),
            )
        };
        let inertias = inertials.map(|it| rotated(&it.local_inverse_inertia, it.rotation()));
        let arms = [0, 1].map(|end| inertials[end].rotation() * self.frames[end].1);
        let frames = Frames {
            rotations: [0, 1].map(|end| inertials[end].rotation() * self.frames[end].0),
            offset: self.span + (travel[1] - travel[0]) + (arms[1] - arms[0]),
            arms,
        };
        (self.inverse_masses, self.arm) =
            (inertials.map(|inertial| inertial.inverse_mass), arms[1]);
        let linear_mobility = self.inverse_masses[0] + self.inverse_masses[1];

        let (mut count, mut locks, mut used, mut astray) = (0, 0, 0_u32, false);
        describe(joint.settings(), &frames, |row| {
            let spin = [0, 1].map(|end| inertias[end] * row.angular[end]);
            let Row { linear, angular, error, slot, .. } = row;
            let mut new =
                SolverRow { linear, angular, spin, error, slot, sign: 1.0, ..Default::default() };
            let rigid_lock = row.kind == RowKind::Lock && row.compliance == 0.0;
            let alone = new.overlap(&new, linear_mobility);
            for lock in &rows[..locks] {
                new.subtract(
                    lock,
                    new.overlap(lock, linear_mobility) * lock.gains[0].mass,
                    rigid_lock,
                );
            }
            let mobility = new.overlap(&new, linear_mobility);
            if mobility > REDUNDANT * alone {
                new.tune(&row, mobility, timing);
                astray |= is_violated(&row) && row.error.abs() > ASTRAY;
                new.violated = is_violated(&row);
                rows[count] = new;
                if rigid_lock {
                    rows.swap(locks, count);
                    locks += 1;
                }
                (count, used) = (count + 1, used | 1 << slot);
            }
        });
        (self.row_count, self.astray) = (count, astray);
        if astray {
            rows[..count]
                .iter_mut()
                .filter(|row| row.violated)
                .for_each(|row| row.go_astray(linear_mobility, timing.h));
        }
        (0..SLOTS).filter(|slot| used >> slot & 1 == 0).for_each(|slot| self.impulses[slot] = 0.0);
    }

    pub unsafe fn warm_start(&mut self, rows: &[SolverRow], members: Members<'_>) {
        // SAFETY: see the module.
        unsafe { self.each_row(rows, members, |_, _, impulse| (0.0, impulse)) };
    }

    pub unsafe fn solve(&mut self, rows: &[SolverRow], members: Members<'_>, correct: bool) {
        let step = |row: &SolverRow, velocity: f32, impulse: f32| {
            let Gains { mass, bias, leak } = row.gains[usize::from(correct)];
            (impulse, impulse - mass * (velocity + bias) - leak * impulse)
        };
        // SAFETY: see the module.
        unsafe { self.each_row(rows, members, step) };
    }

    /// Moves the bodies of a joint that is astray back towards their place.
    pub unsafe fn shove(&self, rows: &[SolverRow], members: Members<'_>) {
        for end in (0..2).filter(|&end| self.astray && self.slots[end] >= members.first_movable) {
            let (mut travel, mut turn) = (Vec3::ZERO, Vec3::ZERO);
            for row in &rows[..self.row_count] {
                let shove = if end == 0 { -row.shove } else { row.shove };
                travel += row.linear * (shove * self.inverse_masses[end]);
                turn += row.spin[end] * shove;
            }
            // SAFETY: see the module.
            unsafe { members.displace(self.slots[end], travel, turn) };
        }
    }

    /// Ends a substep, and leaves the rows ready for the next.
    pub unsafe fn relax(
        &mut self,
        joint: &Joint,
        rows: &mut [SolverRow],
        members: Members<'_>,
        timing: Timing,
    ) {
        // SAFETY: see the module.
        unsafe {
            self.build(joint, rows, members, timing);
            self.solve(rows, members, false);
        }
        for row in &rows[..self.row_count] {
            let impulse = self.impulses[row.slot as usize] * row.sign;
            self.total.linear += row.linear * impulse;
            self.total.angular += (row.angular[1] - self.arm.cross(row.linear)) * impulse;
        }
    }

    /// `step` takes a row's velocity and impulse, and gives how much of the impulse the bodies already
    /// have, and what it should become.
    #[inline]
    unsafe fn each_row(
        &mut self,
        rows: &[SolverRow],
        members: Members<'_>,
        step: impl Fn(&SolverRow, f32, f32) -> (f32, f32),
    ) {
        // SAFETY: see the module.
        let motions = self.slots.map(|slot| unsafe { members.motions.get(slot as usize) });
        let (mut linear, mut angular) =
            (motions.map(|m| m.linear.xyz()), motions.map(|m| m.angular.xyz()));
        for row in &rows[..self.row_count] {
            let velocity = row.linear.dot(linear[1] - linear[0]) + row.angular[1].dot(angular[1])
                - row.angular[0].dot(angular[0]);
            let stored = &mut self.impulses[row.slot as usize];
            let (applied, wanted) = step(row, velocity, *stored * row.sign);
            let impulse = wanted.max(row.range[0]).min(row.range[1]);
            *stored = impulse * row.sign;
            for (end, change) in [applied - impulse, impulse - applied].into_iter().enumerate() {
                linear[end] += row.linear * (change * self.inverse_masses[end]);
                angular[end] += row.spin[end] * change;
            }
        }
        for end in (0..2).filter(|&end| self.slots[end] >= members.first_movable) {
            // SAFETY: see the module.
            let motion = unsafe { &mut *members.motions.pointer(self.slots[end] as usize) };
            (motion.linear, motion.angular) = (linear[end].into(), angular[end].into());
        }
    }

    pub fn store(&self, joint: &mut Joint, timing: Timing) {
        store_forces(joint, &self.impulses, self.total, timing);
    }
}

/// A joint's frames and arms in the axes of its slots' rotations, and the way from the first centre
/// of mass to the second.
#[inline]
pub(super) fn ends(joint: &Joint, slots: [u32; 2], bodies: &[Entry]) -> ([(Quat, Vec3); 2], Vec3) {
    let ((first, from), (second, to)) =
        (end(joint, 0, slots[0], bodies), end(joint, 1, slots[1], bodies));
    ([first, second], (to - from).as_vec3())
}

#[inline(always)]
fn end(joint: &Joint, end: usize, slot: u32, bodies: &[Entry]) -> ((Quat, Vec3), DVec3) {
    let frame = joint.state.frames[end];
    match joint.indices[end].map(|index| &bodies[index as usize].1) {
        Some(body) if slot != 0 => {
            ((frame.rotation, frame.position.as_vec3() - body.mass().centre), body.centre())
        }
        // What does not move is taken to have its centre at the joint.
        body => {
            let frame = body.map_or(frame, |body| body.pose() * frame);
            ((frame.rotation, Vec3::ZERO), frame.position)
        }
    }
}

/// Takes the last substep's impulses, and the sum of all on the second body.
#[inline]
pub(super) fn store_forces(
    joint: &mut Joint,
    impulses: &[f32; SLOTS],
    total: Velocity,
    timing: Timing,
) {
    let per = |time: f32| {
        let rate = 1.0 / time;
        move |impulse: f32| if impulse.is_finite() { flush(impulse * rate) } else { 0.0 }
    };
    let mean = per(timing.h * timing.count as f32);
    joint.state.forces = impulses.map(per(timing.h));
    joint.state.load =
        Velocity { linear: total.linear.map(mean), angular: total.angular.map(mean) };
}

fn is_violated(row: &Row) -> bool {
    let passed = matches!(row.kind, RowKind::Limit { .. }) && row.error < 0.0;
    row.compliance == 0.0 && (row.kind == RowKind::Lock || passed)
}

impl SolverRow {
    /// Makes it hold velocities only, and leaves its error to a shove.
    fn go_astray(&mut self, linear_mobility: f32, h: f32) {
        let spin = self.spin[0].length().max(self.spin[1].length());
        let speed = self.linear.length() * linear_mobility;
        let most = h / (speed / RETURN_SPEEDS.0).max(spin / RETURN_SPEEDS.1);
        self.shove = (-RETURN_SHARE * self.error * self.gains[0].mass).min(most).max(-most);
        self.gains[1] = self.gains[0];
    }

    /// The velocity that a unit impulse of one row gives the other.
    #[inline]
    fn overlap(&self, other: &Self, linear_mobility: f32) -> f32 {
        self.linear.dot(other.linear) * linear_mobility
            + self.angular[0].dot(other.spin[0])
            + self.angular[1].dot(other.spin[1])
    }

    /// A spring's or a limit's error is the user's own coordinate, and stays that.
    #[inline]
    fn subtract(&mut self, lock: &Self, share: f32, with_error: bool) {
        self.linear -= lock.linear * share;
        for end in 0..2 {
            self.angular[end] -= lock.angular[end] * share;
            self.spin[end] -= lock.spin[end] * share;
        }
        if with_error {
            self.error -= lock.error * share;
        }
    }

    #[inline]
    fn tune(&mut self, row: &Row, mobility: f32, timing: Timing) {
        let (h, soft, mass, error) = (timing.h, timing.joint, 1.0 / mobility, self.error);
        let mut target = 0.0;
        self.range = match row.kind {
            RowKind::Lock => [f32::NEG_INFINITY, f32::INFINITY],
            RowKind::Limit { sign } => {
                self.sign = sign;
                [0.0, f32::INFINITY]
            }
            RowKind::Drive { velocity, max_force } => {
                target = velocity;
                [-max_force * h, max_force * h]
            }
        };
        let exact = |bias: f32| Gains { mass, bias, leak: 0.0 };
        let open = matches!(row.kind, RowKind::Limit { .. }) && error > 0.0;

        self.gains = if row.compliance == 0.0 && open {
            // A gap may close within the substep, and no faster.
            [exact(error / h); 2]
        } else if row.compliance == 0.0 {
            let bias = (soft.bias * error).clamp(-RETURN_SPEEDS.0, RETURN_SPEEDS.0) - target;
            [exact(-target), Gains { mass: mass * soft.mass, bias, leak: soft.leak }]
        } else if row.damping == f32::INFINITY {
            [exact(-target); 2]
        } else {
            // Implicit Euler on a spring k and a damper c. Its velocity is real, and is not relaxed.
            let (k, c) = (1.0 / row.compliance, if open { 0.0 } else { row.damping });
            let firmness = h * (c + h * k);
            let leak = 1.0 / (1.0 + firmness * mobility);
            [
                Gains::default(),
                Gains { mass: firmness * leak, bias: (k * error - c * target) / (c + h * k), leak },
            ]
        };
    }
}
