//! Joints that turn about one point, one in each lane: hinges, balls and welds.
//!
//! They are solved as `joints` solves any other, with the same stored forces. Once the point's three
//! locks are eliminated, what is left is a problem in the relative spin alone, so an angular row is
//! two vectors.
//!
//! # Safety
//! While a method runs, no other thread may write its joints' bodies, or read the movable ones.

use glam::Vec3;

use super::angles::{Ranges, rotation_vector};
use super::joints::{ASTRAY, REDUNDANT, RETURN_SHARE, RETURN_SPEEDS, ends, store_forces};
use super::pair::{Mobility, Pair};
use super::plan::PlannedPivot;
use super::{Members, Softness, Timing};
use crate::handle::Handle;
use crate::jobs::Shared;
use crate::rigid::joint::SLOTS;
use crate::rigid::system::Entry;
use crate::rigid::{Axis, Body, Freedom, Joint, Velocity};
use crate::simd::{Lanes, Rotation, Tensor, Vector, lanes_struct};
use crate::xpbd::TINY;

/// The most that a body's arm may multiply its mobility by. Past it, as for a small weight on a
/// long rod, eliminating the point would leave too few digits.
const MAX_LEVERAGE: f32 = 1000.0;

/// One for each lane, if the lane is in use.
pub(super) type Planned<'a> = &'a [Option<PlannedPivot>];

/// Whether a joint between these bodies can be solved here.
pub(super) fn is_pivot(joint: &Joint, bodies: [Option<&Body>; 2]) -> bool {
    let settings = joint.settings();
    let idle = |axis: &Axis| !axis.drive.is_on() && axis.friction == 0.0;
    let pins =
        |axis: &Axis| axis.freedom == Freedom::Locked && axis.compliance == 0.0 && idle(axis);
    let turns = |Axis { drive, compliance, .. }: &Axis| {
        *compliance == 0.0 && (!drive.is_on() || drive.compliance > 1e-20 && drive.damping < 1e20)
    };
    let stout = |end: usize| {
        bodies[end].filter(|body| body.kind().has_mass()).is_none_or(|body| {
            let arm = joint.state.frames[end].position.as_vec3() - body.mass().centre;
            let inverse = body.mass.inverse_inertia;
            let trace = inverse.x_axis.x + inverse.y_axis.y + inverse.z_axis.z;
            arm.length_squared() * trace < MAX_LEVERAGE * body.mass.inverse
        })
    };
    settings.linear.iter().all(pins)
        && settings.angular.iter().all(turns)
        && (settings.distance.freedom == Freedom::Free && idle(&settings.distance))
        && (stout(0) && stout(1))
}

lanes_struct! {
    /// An angular row, made orthogonal to the locks.
    struct Turn<L> {
        axis: Vector<L>,
        /// The relative spin that a unit impulse gives, with the point held.
        response: Vector<L>,
        /// Zero for a row that a lane lacks.
        mass: L,
        error: L,
    }
}

lanes_struct! {
    /// The drive and the friction of one axis, which share a row. Forces are times a substep.
    struct Motor<L> {
        /// The mask of lanes with either.
        on: L,
        stiffness: L,
        damping: L,
        velocity: L,
        max_drive: L,
        max_friction: L,
        drive: L,
        friction: L,
    }
}

lanes_struct! {
    pub(super) struct Pivots<L> {
        // Each frame, arm and inverse inertia, in the axes of its slot's rotation.
        frames: [Rotation<L>; 2],
        local_arms: [Vector<L>; 2],
        local_inertias: [Tensor<L>; 2],
        /// From the first centre of mass to the second, as the collision step began.
        span: Vector<L>,
        ranges: Ranges<L>,
        target: Rotation<L>,
        motors: [Motor<L>; 3],

        // The rows, for where the bodies are now.
        mobility: [Mobility<L>; 2],
        arms: [Vector<L>; 2],
        /// The directions of the point's locks, orthogonal by mobility.
        locks: [Vector<L>; 3],
        lock_masses: Vector<L>,
        lock_errors: Vector<L>,
        /// What each lock must give to hold the point against a unit angular impulse.
        reactions: [Vector<L>; 3],
        bounds: [Turn<L>; 3],
        turns: [Turn<L>; 3],
        astray: L,

        lock_impulses: Vector<L>,
        /// Along each bound's axis, which its sign turns over at an upper limit.
        bound_impulses: [L; 3],
        signs: [L; 3],
        /// All of those, at the joint: linear, then angular.
        impulse: [Vector<L>; 2],
        /// The same, summed over the substeps.
        total: [Vector<L>; 2],
    }
}

#[inline(always)]
fn times<L: Lanes>(a: Vector<L>, b: Vector<L>) -> Vector<L> {
    Vector::new(a.x * b.x, a.y * b.y, a.z * b.z)
}

#[inline(always)]
fn within<L: Lanes>(value: L, most: L) -> L {
    value.min(most).max(L::zero() - most)
}

impl<L: Lanes> Turn<L> {
    /// `free` is the mobility with nothing held.
    #[inline(always)]
    fn weigh(&mut self, present: L, held: &Tensor<L>, free: L) {
        self.response = held * self.axis;
        let mobility = self.axis.dot(self.response);
        self.mass =
            present & (free * L::splat(REDUNDANT)).lt(mobility) & (L::splat(1.0) / mobility);
    }

    /// Changes an impulse of this row, and with it the relative spin and the sum of the changes.
    #[inline(always)]
    fn change(&self, impulse: &mut L, to: L, [spin, moment]: &mut [Vector<L>; 2]) {
        let change = to - std::mem::replace(impulse, to);
        (*spin, *moment) = (*spin + self.response * change, *moment + self.axis * change);
    }
}

impl<L: Lanes> Pivots<L> {
    #[inline(always)]
    pub unsafe fn prepare(
        &mut self,
        planned: Planned<'_>,
        joints: Shared<'_, (Handle<Joint>, Joint)>,
        bodies: &[Entry],
        members: Members<'_>,
        h: f32,
    ) {
        *self = bytemuck::Zeroable::zeroed();
        for (lane, planned) in planned.iter().enumerate() {
            if let Some(PlannedPivot { slots, joint }) = *planned {
                // SAFETY: see the module.
                unsafe {
                    self.fill(lane, &joints.get(joint as usize).1, slots, bodies, members, h)
                };
            }
        }
        self.signs = [L::splat(1.0); 3];
        // SAFETY: see the module.
        unsafe { self.build(&Pair::of_pivots(planned, members), members) };
        for i in 0..3 {
            let (impulse, motor) = (&mut self.bound_impulses[i], &mut self.motors[i]);
            *impulse = self.ranges.held[i].select(*impulse, impulse.max(L::zero()));
            motor.drive = within(motor.drive, motor.max_drive);
            motor.friction = within(motor.friction, motor.max_friction);
        }
        self.sum_impulses();
    }

    #[inline(always)]
    unsafe fn fill(
        &mut self,
        lane: usize,
        joint: &Joint,
        slots: [u32; 2],
        bodies: &[Entry],
        members: Members<'_>,
        h: f32,
    ) {
        let set = |lanes: &mut L, value: f32| lanes.lanes_mut()[lane] = value;
        let (frames, span) = ends(joint, slots, bodies);
        self.span.set(lane, span);
        for (end, (rotation, arm)) in frames.into_iter().enumerate() {
            // SAFETY: see the module.
            let inertial = unsafe { members.inertials.get(slots[end] as usize) };
            self.frames[end].set(lane, rotation);
            self.local_arms[end].set(lane, arm);
            self.local_inertias[end].set(lane, &inertial.local_inverse_inertia);
            set(&mut self.mobility[end].mass, inertial.inverse_mass);
        }

        let (settings, forces) = (joint.settings(), &joint.state.forces);
        self.ranges.set(lane, settings);
        self.lock_impulses.set(lane, Vec3::new(forces[0], forces[3], forces[6]) * h);
        let mut sprung = false;
        for (i, Axis { drive, friction, .. }) in settings.angular.iter().enumerate() {
            let (motor, forces) = (&mut self.motors[i], &forces[9 + 3 * i..]);
            set(&mut self.bound_impulses[i], forces[0] * h);
            if drive.is_on() {
                sprung |= drive.compliance.is_finite();
                set(&mut motor.stiffness, h / drive.compliance);
                set(&mut motor.damping, h * drive.damping);
                set(&mut motor.velocity, drive.velocity);
                set(&mut motor.max_drive, h * drive.max_force);
                set(&mut motor.drive, forces[1] * h);
            }
            if drive.is_on() || *friction > 0.0 {
                motor.on.set_mask(lane, true);
                set(&mut motor.max_friction, h * friction);
                set(&mut motor.friction, forces[2] * h);
            }
        }
        if sprung {
            self.target.set(lane, settings.target_rotation());
        }
    }

    /// Makes the rows for where the bodies are now.
    #[inline(always)]
    unsafe fn build(&mut self, pair: &Pair<L>, members: Members<'_>) {
        // SAFETY: see the module.
        let (travel, rotations) = unsafe { pair.places(members) };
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

        let (zero, mut worst) = (L::zero(), offset.length());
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
        self.astray = L::splat(ASTRAY).lt(worst);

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
        for row in &mut self.turns {
            row.axis = row.axis - lock.axis * row.axis.dot(unit);
        }
    }

    #[inline(always)]
    fn sum_impulses(&mut self) {
        let mut moment = Vector::uniform(L::zero());
        for (i, motor) in self.motors.iter().enumerate() {
            moment = moment
                + self.bounds[i].axis * self.bound_impulses[i]
                + self.turns[i].axis * (motor.drive + motor.friction);
        }
        self.impulse = self.at_joint(self.lock_impulses, moment);
    }

    /// The impulses of the point's locks and of the angular rows, as a linear and an angular one.
    #[inline(always)]
    fn at_joint(&self, locks: Vector<L>, moment: Vector<L>) -> [Vector<L>; 2] {
        [(locks - moment.onto(&self.reactions)).along(&self.locks), moment]
    }

    #[inline(always)]
    fn apply(&self, pair: &mut Pair<L>, [linear, angular]: [Vector<L>; 2]) {
        let moments = [self.arms[0].cross(linear) + angular, self.arms[1].cross(linear) + angular];
        pair.apply(&self.mobility, linear, moments);
    }

    #[inline(always)]
    pub unsafe fn warm_start(&self, planned: Planned<'_>, members: Members<'_>) {
        // SAFETY: see the module.
        unsafe {
            let mut pair = Pair::of_pivots(planned, members);
            self.apply(&mut pair, self.impulse);
            pair.store(members);
        }
    }

    #[inline(always)]
    pub unsafe fn correct(&mut self, planned: Planned<'_>, members: Members<'_>, timing: Timing) {
        // SAFETY: see the module.
        unsafe {
            let mut pair = Pair::of_pivots(planned, members);
            self.solve(&mut pair, timing, true);
            pair.store(members);
            if self.astray.any() {
                self.shove(pair, planned, members, timing.h);
            }
        }
    }

    /// Corrects once more, with no give.
    #[inline(always)]
    pub unsafe fn tighten(&mut self, planned: Planned<'_>, members: Members<'_>, timing: Timing) {
        let timing = Timing { joint: Softness { mass: 1.0, leak: 0.0, ..timing.joint }, ..timing };
        // SAFETY: see the module.
        unsafe {
            let mut pair = Pair::of_pivots(planned, members);
            self.solve(&mut pair, timing, true);
            pair.store(members);
        }
    }

    /// Ends a substep, and leaves the rows ready for the next.
    #[inline(always)]
    pub unsafe fn relax(&mut self, planned: Planned<'_>, members: Members<'_>, timing: Timing) {
        // SAFETY: see the module.
        unsafe {
            let mut pair = Pair::of_pivots(planned, members);
            self.build(&pair, members);
            self.solve(&mut pair, timing, false);
            pair.store(members);
        }
        self.sum_impulses();
        self.total = [self.total[0] + self.impulse[0], self.total[1] + self.impulse[1]];
    }

    #[inline(always)]
    fn solve(&mut self, pair: &mut Pair<L>, timing: Timing, correct: bool) {
        let (zero, one, fastest) = (L::zero(), L::splat(1.0), L::splat(RETURN_SPEEDS.0));
        // A joint that is astray holds velocities only, and leaves its error to a shove.
        let soft = if correct { self.astray.select(zero, one) } else { zero };
        let (leak, rate) = (soft * L::splat(timing.joint.leak), soft * L::splat(timing.joint.bias));

        let slip = pair.linear[1] - pair.linear[0] + pair.angular[1].cross(self.arms[1])
            - pair.angular[0].cross(self.arms[0]);
        let slip = slip.onto(&self.locks);
        let bias = (self.lock_errors * rate)
            .min(Vector::uniform(fastest))
            .max(Vector::uniform(zero - fastest));
        let locks = times(self.lock_masses, slip + bias) * (leak - one) - self.lock_impulses * leak;
        self.lock_impulses = self.lock_impulses + locks;

        let spin = pair.angular[1] - pair.angular[0] - slip.along(&self.reactions);
        let mut state = [spin, Vector::uniform(zero)];
        for (row, motor) in self.turns.iter().zip(&mut self.motors) {
            if correct && zero.lt(motor.max_drive).any() {
                // Implicit Euler on a spring and a damper. Its velocity is real, and is not relaxed.
                let firmness = motor.damping + motor.stiffness * L::splat(timing.h);
                let pull = motor.damping * motor.velocity - motor.stiffness * row.error;
                let excess = motor.drive + firmness * row.axis.dot(state[0]) - pull;
                let drive =
                    motor.drive - excess * (row.mass / (row.mass + firmness + L::splat(TINY)));
                row.change(&mut motor.drive, within(drive, motor.max_drive), &mut state);
            }
            if zero.lt(motor.max_friction).any() {
                let friction = motor.friction - row.mass * row.axis.dot(state[0]);
                row.change(&mut motor.friction, within(friction, motor.max_friction), &mut state);
            }
        }
        for (i, (row, impulse)) in self.bounds.iter().zip(&mut self.bound_impulses).enumerate() {
            // A gap may close within the substep, and no faster.
            let open = self.ranges.limited[i] & zero.lt(row.error);
            let bias = open
                .select(row.error * L::splat(1.0 / timing.h), within(row.error * rate, fastest));
            let wanted = (*impulse - row.mass * (row.axis.dot(state[0]) + bias))
                * open.select(one, one - leak);
            row.change(impulse, self.ranges.held[i].select(wanted, wanted.max(zero)), &mut state);
        }
        self.apply(pair, self.at_joint(locks, state[1]));
    }

    /// Moves the bodies of the joints that are astray back towards their place.
    #[inline(always)]
    unsafe fn shove(&self, mut pair: Pair<L>, planned: Planned<'_>, members: Members<'_>, h: f32) {
        let (zero, back) = (Vector::uniform(L::zero()), L::splat(-RETURN_SHARE));
        let mut moment = zero;
        for (row, is_held) in self.bounds.iter().zip(self.ranges.held) {
            let error = is_held.select(row.error, row.error.min(L::zero()));
            moment = moment + row.axis * (error * row.mass * back);
        }
        (pair.linear, pair.angular) = ([zero; 2], [zero; 2]);
        self.apply(
            &mut pair,
            self.at_joint(times(self.lock_errors, self.lock_masses) * back, moment),
        );
        let travel = (pair.linear[1] - pair.linear[0]).length() * L::splat(1.0 / RETURN_SPEEDS.0);
        let turn = pair.angular[0].length().max(pair.angular[1].length());
        let time = travel.max(turn * L::splat(1.0 / RETURN_SPEEDS.1));
        let share = L::splat(h) / time.max(L::splat(h));

        for (lane, planned) in planned.iter().enumerate() {
            let astray = self.astray.lanes()[lane].to_bits() != 0;
            let Some(PlannedPivot { slots, .. }) = planned.filter(|_| astray) else { continue };
            for end in (0..2).filter(|&end| slots[end] >= members.first_movable) {
                let (travel, turn) = (pair.linear[end].get(lane), pair.angular[end].get(lane));
                let share = share.lanes()[lane];
                // SAFETY: see the module.
                unsafe { members.displace(slots[end], travel * share, turn * share) };
            }
        }
    }

    /// Gives a lane's joint its new forces.
    #[inline(always)]
    pub fn store(&self, lane: usize, joint: &mut Joint, timing: Timing) {
        let mut impulses = [0.0; SLOTS];
        [impulses[0], impulses[3], impulses[6]] = self.lock_impulses.get(lane).to_array();
        for (i, motor) in self.motors.iter().enumerate() {
            let of = |lanes: &L| lanes.lanes()[lane];
            let bound = of(&self.bound_impulses[i]) * of(&self.signs[i]);
            impulses[9 + 3 * i..][..3].copy_from_slice(&[
                bound,
                of(&motor.drive),
                of(&motor.friction),
            ]);
        }
        let total = Velocity { linear: self.total[0].get(lane), angular: self.total[1].get(lane) };
        store_forces(joint, &impulses, total, timing);
    }
}
