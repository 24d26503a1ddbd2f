//! Suspension: from a wheel's place in its travel to its load.

use std::f32::consts::TAU;

use bytemuck::Zeroable;
use serde::{Deserialize, Serialize};

use super::batch::Each;
use super::wheel::Corner;
use super::{MAX_LENGTH, MAX_LOAD, Wheel};
use crate::error::{Result, check_index, check_range, ensure};
use crate::simd::{Lanes, Vector};

/// The most stiffness and damping that a force which is held for an interval can have, for a unit
/// of mass and a unit interval. A road car's springs are a hundredth of this.
const MAX_STIFFNESS: f32 = 0.3;
const MAX_DAMPING: f32 = 0.6;
/// A bump stop's damping, with the damper's, in the same units.
const STOP_DAMPING: f32 = 0.9;
/// The share of its distance from the stop that a wheel may cover in an interval.
const STOP_RATE: f32 = 0.24;
/// The fastest that a stop pushes back, in m/s, so that a kerb does not launch the vehicle.
const STOP_SPEED: f32 = 2.0;

/// A spring and its damper.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spring {
    /// By their rates.
    Rates {
        /// In N/m.
        stiffness: f32,
        /// The damping as it is compressed, in N·s/m.
        bump: f32,
        /// The damping as it extends.
        rebound: f32,
    },
    /// By how they bear the wheel's sprung mass, which they follow if it changes.
    Tuned {
        /// In Hz. It sags by g / (2π × this)².
        frequency: f32,
        /// The damping ratio as it is compressed.
        bump: f32,
        /// The damping ratio as it extends.
        rebound: f32,
    },
}

/// A wheel's suspension. Its lengths are from its mount down to the wheel's centre, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Suspension {
    /// Where the spring has no force. More than `max_length` preloads it.
    pub rest_length: f32,
    /// Where it meets its bump stop.
    pub min_length: f32,
    /// Where the wheel hangs in the air.
    pub max_length: f32,
    /// It pushes, and never pulls.
    pub spring: Spring,
}

impl Default for Suspension {
    fn default() -> Self {
        let spring = Spring::Tuned { frequency: 1.5, bump: 0.35, rebound: 0.5 };
        Self { rest_length: 0.25, min_length: 0.0, max_length: 0.25, spring }
    }
}

/// A bar that resists a difference between the compressions of two wheels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AntiRollBar {
    /// Their indices.
    pub wheels: [u32; 2],
    /// The force on each for a metre of difference, in N/m.
    pub stiffness: f32,
}

/// The suspensions of a batch.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Struts {
    /// Where each starts, and the way that it extends.
    pub mount: Vector<Each>,
    pub down: Vector<Each>,
    pub min_length: Each,
    pub max_length: Each,
    rest_length: Each,
    /// The spring's stiffness, bump and rebound.
    rates: [Each; 3],
}

/// Those as one interval finds them.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    /// What would put the wheel on the ground, however far past a limit that is.
    pub length: Each,
    /// How fast the mount nears the ground, in m/s.
    pub speed: Each,
    /// The mass that the suspension may act on as if it were alone, over the interval, in kg/s.
    pub impedance: Each,
}

impl Spring {
    /// Stiffness, bump and rebound, under a sprung mass.
    pub(super) fn rates(&self, mass: f32) -> [f32; 3] {
        match *self {
            Self::Rates { stiffness, bump, rebound } => [stiffness, bump, rebound],
            Self::Tuned { frequency, bump, rebound } => {
                let omega = TAU * frequency;
                [omega, 2.0 * bump, 2.0 * rebound].map(|factor| factor * omega * mass)
            }
        }
    }
}

impl Suspension {
    pub(super) fn validate(&self) -> Result<()> {
        check_fields!(self;
            min_length: 0.0..=MAX_LENGTH,
            max_length: self.min_length..=MAX_LENGTH,
            rest_length: 0.0..=MAX_LENGTH,
        );
        let (bump, rebound, most) = match self.spring {
            Spring::Rates { stiffness, bump, rebound } => {
                check_range("stiffness", stiffness, 0.0..=MAX_LOAD)?;
                (bump, rebound, MAX_LOAD)
            }
            Spring::Tuned { frequency, bump, rebound } => {
                check_range("frequency", frequency, 0.0..=100.0)?;
                (bump, rebound, 100.0)
            }
        };
        check_range("bump", bump, 0.0..=most).and(check_range("rebound", rebound, 0.0..=most))
    }
}

impl Struts {
    #[inline]
    pub fn set(&mut self, lane: usize, wheel: &Wheel, corner: &Corner) {
        self.mount.set(lane, wheel.position);
        self.down.set(lane, corner.down);
        self.min_length.set(lane, wheel.suspension.min_length);
        self.max_length.set(lane, wheel.suspension.max_length);
        self.rest_length.set(lane, wheel.suspension.rest_length);
        for (rates, rate) in self.rates.iter_mut().zip(corner.bearing.rates) {
            rates.set(lane, rate);
        }
    }

    /// A length, kept within the limits.
    #[inline(always)]
    pub fn limited(&self, length: Each) -> Each {
        length.max(self.min_length).min(self.max_length)
    }

    /// How far the spring is compressed, with the wheel kept within its limits.
    #[inline(always)]
    pub fn compression(&self, length: Each) -> Each {
        self.rest_length - self.limited(length)
    }

    /// The load on a wheel that is on the ground, with what its bars add, over `h` seconds.
    #[inline(always)]
    pub fn load(&self, Stroke { length, speed, impedance }: Stroke, bars: Each, h: f32) -> Each {
        let ([stiffness, bump, rebound], all, zero) = (self.rates, Each::splat, Each::zero());
        let stiffness = stiffness.min(all(MAX_STIFFNESS) * impedance / all(h));
        let damping = zero.lt(speed).select(bump, rebound).min(all(MAX_DAMPING) * impedance);
        // The force is held, so it is that of the interval's middle.
        let spring = stiffness * (self.compression(length) + all(0.5 * h) * speed);

        let allowed = ((length - self.min_length) * all(STOP_RATE / h)).max(all(-STOP_SPEED));
        let stop = (all(STOP_DAMPING) * impedance - damping) * (speed - allowed).max(zero);
        (spring + damping * speed + bars + stop).max(zero)
    }
}

impl AntiRollBar {
    pub(super) fn validate(&self, wheel_count: usize) -> Result<()> {
        let [first, second] = self.wheels;
        check_index("wheels[0]", first, wheel_count)?;
        check_index("wheels[1]", second, wheel_count)?;
        ensure!(first != second, InvalidArgument, "wheels must differ, got {first} twice");
        check_range("stiffness", self.stiffness, 0.0..=MAX_LOAD)
    }

    /// What it adds to the first wheel's load and takes from the second's.
    #[inline]
    pub(super) fn force(&self, compressions: [f32; 2], impedance: f32, h: f32) -> f32 {
        self.stiffness.min(0.5 * MAX_STIFFNESS * impedance / h)
            * (compressions[0] - compressions[1])
    }
}
