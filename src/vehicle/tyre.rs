//! Tyres: from slip to force.
//!
//! A tread is a damped spring in series with a slider, which gives way by the slip that the tyre's
//! curve asks for the force. Rolling, it settles on that curve. At rest the slider is locked, so a
//! parked vehicle hangs on springs and cannot creep. Vectors are (along, across to the left).

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Curve, MAX_LOAD};
use crate::error::{Result, check_range, ensure};
use crate::rigid::flush;

/// Slip is measured against at least this speed, in m/s, so that it stays finite at rest.
const CRAWL: f32 = 0.5;
/// A tread's natural frequency, in radians an interval, and its damping ratio. They are as high as
/// forces that are held for an interval allow, with the suspension acting on the same body.
const FREQUENCY: f32 = 0.33;
const DAMPING_RATIO: f32 = 0.5;
/// The share of a change in force that goes into the spring in an interval.
const SPRINGINESS: f32 = FREQUENCY / (FREQUENCY + 2.0 * DAMPING_RATIO);
/// Below this share of the slip at which it would peak, every curve is a straight line.
const STRAIGHT: f32 = 0.01;

/// How a tyre's force in one direction follows from its slip, on a surface of friction 1. Another
/// surface scales the peak, and leaves the slope at no slip as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Grip {
    /// Stiffness × slip, up to friction × load.
    Linear {
        /// In N for a slip of 1, or in N/rad.
        stiffness: f32,
        /// The coefficient.
        friction: f32,
    },
    /// Pacejka's Magic Formula, D sin(C atan(Bs − E (Bs − atan Bs))).
    Magic {
        /// BCD over the load.
        stiffness: f32,
        /// D over the load.
        friction: f32,
        /// C, from 1 to 1.9. With more, less grip is left in a slide.
        shape: f32,
        /// E, from −10 to 1.
        curvature: f32,
    },
    /// Force over load, by slip. It starts at (0, 0), and rises from there.
    Curve(Curve),
}

/// A tyre. Slip along it is the difference between the speeds of its tread and of the ground, over
/// the greater of the two. Slip across it is the tangent of its slip angle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tyre {
    /// In driving and braking.
    pub along: Grip,
    /// In cornering.
    pub across: Grip,
    /// The force against rolling, over the load.
    pub rolling_resistance: f32,
    /// From 0 to 1. At n times its resting load, it has 1 + this × (n − 1) times less grip for each
    /// newton, so that the axle with the stiffer anti-roll bar slides first.
    pub load_sensitivity: f32,
}

impl Default for Tyre {
    /// A road car's.
    fn default() -> Self {
        Self {
            along: Grip::Magic { stiffness: 22.0, friction: 1.15, shape: 1.5, curvature: 0.4 },
            across: Grip::Magic { stiffness: 20.0, friction: 1.05, shape: 1.3, curvature: 0.0 },
            rolling_resistance: 0.012,
            load_sensitivity: 0.1,
        }
    }
}

/// What a tyre remembers.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tread {
    /// The force in its spring, in N.
    pub strain: Vec2,
    /// How fast the ground passed its tread in the last interval, in m/s.
    pub sliding: Vec2,
}

/// Where a tyre meets the ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    /// In N, above 0.
    pub load: f32,
    pub resting_load: f32,
    /// The surface's coefficient.
    pub friction: f32,
    /// Of the hub over the ground, in m/s.
    pub velocity: Vec2,
    /// Spin × radius.
    pub rim_speed: f32,
    /// The mass that the tread may act on as if it were alone, over the interval, in kg/s.
    pub impedance: f32,
}

/// A tyre's force over an interval, as the wheel's spin at its end will have it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Response {
    /// If the spin does not change, and friction has no limit.
    pub force: Vec2,
    /// What each m/s more of rim speed adds along it.
    pub gain: f32,
    /// The semi-axes of the ellipse that friction allows.
    pub peak: Vec2,
}

impl Grip {
    /// Its slope at no slip and its peak, in N under a load.
    #[inline]
    fn scale(&self, load: f32) -> (f32, f32) {
        match *self {
            Self::Linear { stiffness, friction } => (stiffness, friction * load),
            Self::Magic { stiffness, friction, .. } => (stiffness * load, friction * load),
            Self::Curve(ref curve) => (first_slope(curve) * load, curve.peak() * load),
        }
    }

    /// The share of its first slope's force that it gives at a slip, which is 1 where that slope
    /// reaches the peak.
    #[inline(always)]
    fn secant(&self, slip: f32) -> f32 {
        match *self {
            _ if slip < STRAIGHT => 1.0,
            Self::Linear { .. } => 1.0 / slip.max(1.0),
            Self::Magic { shape, curvature, .. } => {
                let x = slip / shape;
                let bent = if curvature == 0.0 { x } else { x - curvature * (x - arctangent(x)) };
                sine(shape * arctangent(bent)) / slip
            }
            Self::Curve(ref curve) => {
                let level = slip * curve.peak();
                curve.at(level / first_slope(curve)) / level
            }
        }
    }

    fn validate(&self) -> Result<()> {
        let check_friction = |friction: f32| check_range("friction", friction, 1e-3..=100.0);
        match *self {
            Self::Linear { stiffness, friction } => {
                check_range("stiffness", stiffness, 1e-3..=MAX_LOAD).and(check_friction(friction))
            }
            Self::Magic { stiffness, friction, shape, curvature } => {
                check_range("stiffness", stiffness, 0.1..=1e3).and(check_friction(friction))?;
                check_range("shape", shape, 1.0..=1.9)?;
                check_range("curvature", curvature, -10.0..=1.0)
            }
            Self::Curve(ref curve) => {
                curve.check("curve", 2, [[0.0; 2], [1e3, 100.0]])?;
                let rises = curve.0[0] == [0.0; 2] && (1e-3..=1e4).contains(&first_slope(curve));
                ensure!(
                    rises,
                    InvalidArgument,
                    "curve must start at (0, 0), with a slope from 0.001 to 10000"
                );
                Ok(())
            }
        }
    }
}

impl Tyre {
    pub(super) fn validate(&self) -> Result<()> {
        self.along.validate().map_err(|error| error.inside("along"))?;
        self.across.validate().map_err(|error| error.inside("across"))?;
        check_fields!(self; rolling_resistance: 0.0..=1.0, load_sensitivity: 0.0..=1.0);
        Ok(())
    }

    /// Its coefficient of friction in cornering.
    pub(super) fn side_friction(&self) -> f32 {
        self.across.scale(1.0).1
    }

    /// The two slips combine by their length, each in units of where it would peak (Pacejka, "Tyre
    /// and Vehicle Dynamics", the similarity method).
    #[inline]
    pub(super) fn respond(&self, tread: &Tread, patch: &Patch) -> Response {
        let overload = (patch.load / patch.resting_load - 1.0).max(0.0);
        let load = patch.load / (1.0 + self.load_sensitivity * overload);
        let (along, across) = (self.along.scale(load), self.across.scale(load));
        let slope = Vec2::new(along.0, across.0);
        let peak = Vec2::new(along.1, across.1) * patch.friction;

        let rolling = patch.rolling_speed();
        let sliding = Vec2::new(patch.rim_speed, 0.0) - patch.velocity;
        // The spin was solved for the hub's last velocity, and lags the new one by an interval.
        let slip = Vec2::new(tread.sliding.x, sliding.y) / rolling.max(CRAWL);
        let slip = (slip * slope / peak).length();
        let stiffness = slope * Vec2::new(self.along.secant(slip), self.across.secant(slip));

        let firmness = patch.impedance * (FREQUENCY * (FREQUENCY + 2.0 * DAMPING_RATIO));
        let held = stiffness / (stiffness + firmness * rolling + f32::MIN_POSITIVE);
        Response {
            force: (tread.strain + sliding * firmness) * held,
            gain: firmness * held.x,
            peak,
        }
    }
}

impl Patch {
    #[inline]
    fn rolling_speed(&self) -> f32 {
        self.velocity.x.abs().max(self.rim_speed.abs())
    }
}

impl Response {
    /// The force after a change of rim speed, and whether friction cut it short.
    #[inline]
    pub fn after(&self, change: f32) -> (Vec2, bool) {
        let force = self.force + Vec2::new(self.gain * change, 0.0);
        // With no grip this is not a number, and so not above 1.
        let usage = (force / self.peak).length_squared();
        if usage > 1.0 { (force / usage.sqrt(), true) } else { (force, false) }
    }
}

impl Tread {
    /// After an interval under a force. `pace` is that interval's share of the longest.
    #[inline]
    pub fn strained(&self, force: Vec2, sliding: Vec2, pace: f32) -> Self {
        let strain = self.strain + (force - self.strain) * (SPRINGINESS * pace);
        Self { strain: strain.map(flush), sliding: sliding.map(flush) }
    }

    /// The slip ratio and the slip angle, at a rim speed.
    pub fn slip(&self, rim_speed: f32) -> (f32, f32) {
        let ground_speed = (rim_speed - self.sliding.x).abs().max(CRAWL);
        let ratio = self.sliding.x / ground_speed.max(rim_speed.abs());
        (ratio, libm::atanf(self.sliding.y / ground_speed))
    }
}

fn first_slope(curve: &Curve) -> f32 {
    curve.0[1][1] / curve.0[1][0]
}

/// For an x from 0, to 2e-5 (Abramowitz and Stegun 4.4.47), at a fraction of `libm`'s cost.
#[inline]
fn arctangent(x: f32) -> f32 {
    let t = if x > 1.0 { 1.0 / x } else { x };
    let s = t * t;
    let angle = t
        * ((0.999_866 - 0.330_299_5 * s) + s * s * (0.180_141 + s * (0.020_835_1 * s - 0.085_133)));
    if x > 1.0 { FRAC_PI_2 - angle } else { angle }
}

/// For an x from 0 to π, to 2e-4, by Taylor's series.
#[inline]
fn sine(x: f32) -> f32 {
    let t = if x < FRAC_PI_2 { x } else { PI - x };
    let s = t * t;
    t * ((1.0 - s * (1.0 / 6.0)) + s * s * (1.0 / 120.0 - s * (1.0 / 5040.0)))
}
