//! Differentials and tracks: how wheels are made to turn together.

use serde::{Deserialize, Serialize};

use super::MAX_LOAD;
use super::rotors::Coupling;
use crate::error::{Result, check_range, ensure};

/// Some of a vehicle's wheels: bit i stands for wheel i.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct WheelSet(pub u64);

impl WheelSet {
    /// The wheels that have these indices, which are below [`MAX_VEHICLE_PARTS`](super::MAX_VEHICLE_PARTS).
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
        Some(Coupling::new(self.sides, torque, locking))
    }
}

impl Tracks {
    pub(super) fn validate(&self, wheel_count: usize) -> Result<()> {
        check_fields!(self; steering_speed: 0.0..=100.0, steering_torque: 0.0..=MAX_LOAD);
        check_sides(self.sides, wheel_count)
    }

    /// A track's first wheel has its rotor.
    pub(super) fn coupling(&self) -> Coupling {
        Coupling::new(self.sides.map(WheelSet::first), self.steering_torque, 0.0)
    }
}
