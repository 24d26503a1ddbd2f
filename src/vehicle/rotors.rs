//! All that turns between the engine and the ground.
//!
//! Open differentials need no equation: torque is shared in fixed parts, so the shaft turns at the
//! mean of its wheels' spins, weighted alike. The clutch, the other differentials and the brakes
//! are each a friction that closes a difference of spins, and are solved in turn (Gauss–Seidel).

use arrayvec::ArrayVec;

use super::batch::{Each, MAX_BATCHES, WIDTH, add_up, place};
use super::{MAX_VEHICLE_PARTS, WheelSet};
use crate::simd::Lanes;

/// The most passes in an interval. What they leave, the next interval takes up.
const MAX_PASSES: usize = 8;
/// A pass that changes spins by less than this, in rad/s, is the last.
const SETTLED: f32 = 1e-3;

/// A friction between two sets of rotors.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Coupling {
    /// By how much it would have the first outrun the second, in rad/s.
    pub lead: f32,
    /// The most that it moves from one to the other: this, and `locking` × their drive.
    torque: f32,
    locking: f32,
    /// Of each rotor's spin, in the difference of their means.
    weights: [[f32; WIDTH]; MAX_BATCHES],
}

/// A coupling in one interval.
struct Grasp {
    /// The change in that difference for a N·m throughout the interval, and one over it.
    give: f32,
    firmness: f32,
    /// Its rotors' share of the drive.
    share: f32,
    /// The torque that it has moved so far.
    moved: f32,
}

/// The wheels of a batch in one interval. A track is its first wheel.
#[derive(Clone, Copy)]
pub(super) struct Rotors {
    pub spin: Each,
    /// With what its tyre adds by resisting a change of spin.
    pub inertia: Each,
    /// From the ground and the caller.
    pub torque: Each,
    /// Its share of the drive.
    pub share: Each,
    /// The most torque of its brake, which slows it to `brake_spin` and no further.
    pub brake: Each,
    pub brake_spin: Each,
    /// The most torque of all that would stop it.
    pub hold: Each,
    // These are worked out.
    /// The change of spin for a N·m throughout the interval.
    pub give: Each,
    /// What its brakes have taken off its spin.
    pub braking: Each,
}

/// The engine, as its clutch meets the wheels.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shaft {
    /// With the interval's torque already in it.
    pub speed: f32,
    pub inertia: f32,
    pub ratio: f32,
    pub efficiency: f32,
    /// The most torque that the clutch passes.
    pub clutch: f32,
}

/// Has the first wheel of a track take in the others, which are left idle.
pub(super) fn join(rotors: &mut [Rotors], track: WheelSet) {
    let mut wheels = track.indices().map(place);
    let Some((first, first_lane)) = wheels.next() else { return };
    for (batch, lane) in wheels {
        let idle = [1.0, 0.0, 0.0, 0.0, 0.0];
        let taken = rotors[batch].pooled(lane).map(|value| *value);
        rotors[batch].pooled(lane).into_iter().zip(idle).for_each(|(value, idle)| *value = idle);
        rotors[first].pooled(first_lane).into_iter().zip(taken).for_each(|(sum, it)| *sum += it);
    }
}

/// Gives the other wheels of a track the spin of its first.
pub(super) fn spread(rotors: &mut [Rotors], track: WheelSet) {
    let mut wheels = track.indices().map(place);
    let Some(spin) = wheels.next().map(|(batch, lane)| rotors[batch].spin.get(lane)) else {
        return;
    };
    wheels.for_each(|(batch, lane)| rotors[batch].spin.set(lane, spin));
}

/// Turns everything for `h` seconds. Returns the torque through the clutch.
#[inline]
pub(super) fn turn(rotors: &mut [Rotors], shaft: &Shaft, couplings: &[Coupling], h: f32) -> f32 {
    let (gearing, mut driven_give) = (shaft.ratio * shaft.efficiency, 0.0);
    for it in &mut *rotors {
        it.give = Each::splat(h) / it.inertia;
        it.spin = it.spin + it.torque * it.give;
        it.brake();
        driven_give = add_up(driven_give, it.share * it.share * it.give);
    }
    let engine_give = h / shaft.inertia;
    let firmness = 1.0 / (engine_give + shaft.ratio * gearing * driven_give);
    let mut grasps = ArrayVec::<_, { MAX_VEHICLE_PARTS + 1 }>::new();
    couplings.iter().for_each(|coupling| grasps.push(coupling.grasp(rotors)));

    let mut clutch = 0.0;
    for _ in 0..MAX_PASSES {
        if shaft.clutch > 0.0 {
            let driven = rotors.iter().fold(0.0, |sum, it| add_up(sum, it.share * it.spin));
            let slip = shaft.speed - clutch * engine_give - shaft.ratio * driven;
            let wanted = limited(clutch + slip * firmness, shaft.clutch);
            let drive = Each::splat((wanted - std::mem::replace(&mut clutch, wanted)) * gearing);
            rotors.iter_mut().for_each(|it| it.spin = it.spin + drive * (it.share * it.give));
        }
        let mut change = 0.0;
        for (coupling, grasp) in couplings.iter().zip(&mut grasps) {
            change += coupling.solve(rotors, clutch * gearing, grasp);
        }
        change += rotors.iter_mut().fold(0.0, |sum, it| add_up(sum, it.brake()));
        if change < SETTLED {
            break;
        }
    }
    clutch
}

impl Rotors {
    /// What the wheels of a track add together.
    fn pooled(&mut self, lane: usize) -> [&mut f32; 5] {
        let Self { inertia, torque, share, brake, hold, .. } = self;
        [inertia, torque, share, brake, hold].map(|each| &mut each.lanes_mut()[lane])
    }

    /// Returns by how much that changed the spins.
    #[inline(always)]
    fn brake(&mut self) -> Each {
        let (zero, free) = (Each::zero(), self.spin + self.braking);
        let limited = |value: Each, most: Each| value.min(most).max(zero - most);
        let mut spin = free - limited(free, self.hold * self.give);
        if zero.lt(self.brake).any() {
            let allowed = spin.max(self.brake_spin.min(zero)).min(self.brake_spin.max(zero));
            spin = spin + limited(allowed - spin, self.brake * self.give);
        }
        self.braking = free - spin;
        (spin - std::mem::replace(&mut self.spin, spin)).abs()
    }
}

/// Within ±`most`. It is two instructions, which `f32::clamp` is not.
#[inline(always)]
fn limited(value: f32, most: f32) -> f32 {
    let value = if value < most { value } else { most };
    if value > -most { value } else { -most }
}

impl Coupling {
    pub fn new(sides: [WheelSet; 2], torque: f32, locking: f32) -> Self {
        let mut weights = [[0.0; WIDTH]; MAX_BATCHES];
        for (side, sign) in sides.into_iter().zip([1.0, -1.0]) {
            let weight = sign / side.0.count_ones() as f32;
            side.indices().map(place).for_each(|(batch, lane)| weights[batch][lane] = weight);
        }
        Self { lead: 0.0, torque, locking, weights }
    }

    #[inline(always)]
    fn weights(&self) -> impl Iterator<Item = Each> {
        self.weights.iter().map(|weights| Each::load(weights))
    }

    #[inline(always)]
    fn grasp(&self, rotors: &[Rotors]) -> Grasp {
        let (mut give, mut share) = (0.0, 0.0);
        for (it, weight) in rotors.iter().zip(self.weights()) {
            give = add_up(give, weight * weight * it.give);
            share = add_up(share, Each::zero().lt(weight.abs()) & it.share);
        }
        Grasp { give, firmness: 1.0 / give, share, moved: 0.0 }
    }

    /// Changes the torque that it has moved, and returns by how much that changed the spins.
    #[inline(always)]
    fn solve(&self, rotors: &mut [Rotors], drive: f32, grasp: &mut Grasp) -> f32 {
        let terms = rotors.iter().zip(self.weights()).map(|(it, weight)| weight * it.spin);
        let most = self.torque + self.locking * grasp.share * drive.abs();
        let wanted = limited(grasp.moved + terms.fold(-self.lead, add_up) * grasp.firmness, most);
        let change = wanted - std::mem::replace(&mut grasp.moved, wanted);
        for (it, weight) in rotors.iter_mut().zip(self.weights()) {
            it.spin = it.spin - Each::splat(change) * (weight * it.give);
        }
        (change * grasp.give).abs()
    }
}
