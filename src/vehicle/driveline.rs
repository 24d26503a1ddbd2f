//! All that turns between the engine and the ground.
//!
//! Open differentials need no equation: torque is shared in fixed parts, so the shaft turns at the
//! mean of its wheels' spins, weighted alike. The clutch, the other differentials and the brakes
//! are each a friction that closes a difference of spins, and are solved in turn (Gauss–Seidel).

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{MAX_LOAD, MAX_VEHICLE_PARTS};
use crate::error::{Result, check_range, ensure};

/// The most passes in an interval. What they leave, the next interval takes up.
const MAX_PASSES: usize = 8;
/// A pass that changes spins by less than this, in rad/s, is the last.
const SETTLED: f32 = 1e-3;

/// Some of a vehicle's wheels: bit i stands for wheel i.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct WheelSet(pub u64);

impl WheelSet {
    /// The wheels that have these indices, which are below [`MAX_VEHICLE_PARTS`].
    pub fn of(indices: impl IntoIterator<Item = u32>) -> Self {
        Self(indices.into_iter().fold(0, |bits, index| bits | 1_u64.unbounded_shl(index)))
    }

    /// Its wheels' indices, from the lowest.
    #[inline]
    pub fn indices(self) -> impl Iterator<Item = usize> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let index = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(index)
        })
    }

    /// The set of its lowest wheel.
    pub(super) fn first(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }
}

/// How a differential resists a difference between its sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DifferentialKind {
    /// Not at all, as between driven wheels that no differential names.
    #[default]
    Open,
    /// Its sides' torques may differ by `preload` + `locking` × their sum.
    LimitedSlip {
        /// In N·m.
        preload: f32,
        /// From 0 to 1.
        locking: f32,
    },
    /// Its sides turn as one.
    Locked,
}

/// A differential between two wheels, or between two groups of them, such as axles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Differential {
    /// Each turns at the mean of its wheels' spins.
    pub sides: [WheelSet; 2],
    /// How it resists.
    pub kind: DifferentialKind,
}

/// Two tracks. The road wheels in each have one radius, turn as one, and pool their shares of the
/// drive and their brakes. Steering drives one track ahead of the other, and so pivots at rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tracks {
    /// The left and the right.
    pub sides: [WheelSet; 2],
    /// By how much their speeds differ at full lock, in m/s.
    pub steering_speed: f32,
    /// The most that steering adds to one and takes from the other, in N·m.
    pub steering_torque: f32,
}

fn check_sides(sides: [WheelSet; 2], wheel_count: usize) -> Result<()> {
    let [WheelSet(first), WheelSet(second)] = sides;
    let known = (first | second).unbounded_shr(wheel_count as u32) == 0;
    ensure!(
        known && first != 0 && second != 0 && first & second == 0,
        InvalidArgument,
        "sides must each have some of the {wheel_count} wheels, and share none, got {first:#b} and {second:#b}"
    );
    Ok(())
}

impl Differential {
    pub(super) fn validate(&self, wheel_count: usize) -> Result<()> {
        if let DifferentialKind::LimitedSlip { preload, locking } = self.kind {
            check_range("preload", preload, 0.0..=MAX_LOAD)?;
            check_range("locking", locking, 0.0..=1.0)?;
        }
        check_sides(self.sides, wheel_count)
    }

    pub(super) fn coupling(&self) -> Option<Coupling> {
        let (torque, locking) = match self.kind {
            DifferentialKind::Open => return None,
            DifferentialKind::LimitedSlip { preload, locking } => (0.5 * preload, 0.5 * locking),
            DifferentialKind::Locked => (f32::INFINITY, 0.0),
        };
        let [first, second] = self.sides.map(|side| 1.0 / side.0.count_ones() as f32);
        Some(Coupling { sides: self.sides, weights: [first, -second], lead: 0.0, torque, locking })
    }
}

impl Tracks {
    pub(super) fn validate(&self, wheel_count: usize) -> Result<()> {
        check_fields!(self; steering_speed: 0.0..=100.0, steering_torque: 0.0..=MAX_LOAD);
        check_sides(self.sides, wheel_count)
    }

    /// A track's first wheel has its rotor.
    pub(super) fn coupling(&self, steer: f32, radius: f32) -> Coupling {
        let (sides, lead) = (self.sides.map(WheelSet::first), steer * self.steering_speed / radius);
        Coupling { sides, weights: [1.0, -1.0], lead, torque: self.steering_torque, locking: 0.0 }
    }
}

/// A friction between two sets of rotors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Coupling {
    sides: [WheelSet; 2],
    /// Of each of their spins, in the difference of their means.
    weights: [f32; 2],
    /// By how much it would have the first outrun the second, in rad/s.
    lead: f32,
    /// The most that it moves from one to the other: this, and `locking` × their drive.
    torque: f32,
    locking: f32,
}

/// A wheel, or a track, in one interval.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rotor {
    pub spin: f32,
    /// With what its tyre adds by resisting a change of spin.
    pub inertia: f32,
    /// From the ground and the caller.
    pub torque: f32,
    /// Its share of the drive.
    pub share: f32,
    /// The most torque of its brake, which slows it to `brake_spin` and no further.
    pub brake: f32,
    pub brake_spin: f32,
    /// The most torque of all that would stop it.
    pub hold: f32,
}

impl Rotor {
    /// Stands for a wheel that has joined another.
    pub const IDLE: Self = Self {
        spin: 0.0,
        inertia: 1.0,
        torque: 0.0,
        share: 0.0,
        brake: 0.0,
        brake_spin: 0.0,
        hold: 0.0,
    };

    /// Takes in another wheel of its track.
    pub fn join(&mut self, other: &Self) {
        self.inertia += other.inertia;
        self.torque += other.torque;
        self.share += other.share;
        self.brake += other.brake;
        self.hold += other.hold;
    }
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

/// What a rotor ends an interval with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turning {
    pub spin: f32,
    /// The change of spin for a N·m throughout the interval.
    give: f32,
    /// What its brakes have taken off its spin.
    braking: f32,
}

pub(super) type Turnings = ArrayVec<Turning, MAX_VEHICLE_PARTS>;

/// Turns everything for `h` seconds. Returns the torque through the clutch.
pub(super) fn turn(
    rotors: &[Rotor],
    shaft: &Shaft,
    couplings: &[Coupling],
    h: f32,
    out: &mut Turnings,
) -> f32 {
    out.clear();
    let (gearing, mut driven_give) = (shaft.ratio * shaft.efficiency, 0.0);
    for rotor in rotors {
        let give = h / rotor.inertia;
        let mut turning = Turning { spin: rotor.spin + rotor.torque * give, give, braking: 0.0 };
        brake(rotor, &mut turning);
        driven_give += rotor.share * rotor.share * give;
        out.push(turning);
    }
    let engine_give = h / shaft.inertia;
    let firmness = 1.0 / (engine_give + shaft.ratio * gearing * driven_give);
    let mut moved = ArrayVec::<f32, { MAX_VEHICLE_PARTS + 1 }>::new();
    moved.extend(couplings.iter().map(|_| 0.0));

    let mut clutch = 0.0;
    for _ in 0..MAX_PASSES {
        if shaft.clutch > 0.0 {
            let driven: f32 = rotors.iter().zip(&*out).map(|(r, t)| r.share * t.spin).sum();
            let slip = shaft.speed - clutch * engine_give - shaft.ratio * driven;
            let wanted = limited(clutch + slip * firmness, shaft.clutch);
            let drive = (wanted - std::mem::replace(&mut clutch, wanted)) * gearing;
            rotors.iter().zip(&mut *out).for_each(|(r, t)| t.spin += drive * r.share * t.give);
        }
        let mut change = 0.0;
        for (coupling, moved) in couplings.iter().zip(&mut moved) {
            change += coupling.solve(rotors, clutch * gearing, moved, out);
        }
        change += rotors.iter().zip(&mut *out).map(|(r, t)| brake(r, t)).sum::<f32>();
        if change < SETTLED {
            break;
        }
    }
    clutch
}

/// Returns by how much that changed the spin.
#[inline]
fn brake(rotor: &Rotor, turning: &mut Turning) -> f32 {
    let free = turning.spin + turning.braking;
    let mut spin = free - limited(free, rotor.hold * turning.give);
    if rotor.brake > 0.0 {
        let allowed = spin.max(rotor.brake_spin.min(0.0)).min(rotor.brake_spin.max(0.0));
        spin += limited(allowed - spin, rotor.brake * turning.give);
    }
    turning.braking = free - spin;
    (spin - std::mem::replace(&mut turning.spin, spin)).abs()
}

/// Within ±`most`. It is two instructions, which `f32::clamp` is not.
#[inline(always)]
fn limited(value: f32, most: f32) -> f32 {
    let value = if value < most { value } else { most };
    if value > -most { value } else { -most }
}

impl Coupling {
    /// Changes the torque that it has `moved`, and returns by how much that changed the spins.
    #[inline]
    fn solve(&self, rotors: &[Rotor], drive: f32, moved: &mut f32, out: &mut [Turning]) -> f32 {
        let sides = [(self.sides[0], self.weights[0]), (self.sides[1], self.weights[1])];
        let (mut excess, mut give, mut share) = (-self.lead, 0.0, 0.0);
        for (side, weight) in sides {
            for index in side.indices() {
                excess += weight * out[index].spin;
                give += weight * weight * out[index].give;
                share += rotors[index].share;
            }
        }
        let most = self.torque + self.locking * share * drive.abs();
        let wanted = limited(*moved + excess / give, most);
        let change = wanted - std::mem::replace(moved, wanted);
        for (side, weight) in sides {
            side.indices().for_each(|index| out[index].spin -= change * weight * out[index].give);
        }
        (change * give).abs()
    }
}
