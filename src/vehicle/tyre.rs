//! A tyre's settings, and what it remembers. Vectors are (along, across to the left).

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Curve, MAX_LOAD};
use crate::error::{Result, check_range, ensure};

/// Slip is measured against at least this speed, in m/s, so that it stays finite at rest.
pub(super) const CRAWL: f32 = 0.5;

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

impl Grip {
    /// Its slope at no slip, over the load unless it is linear, and its peak over the load.
    #[inline]
    pub(super) fn scale(&self) -> (f32, f32) {
        match *self {
            Self::Linear { stiffness, friction } | Self::Magic { stiffness, friction, .. } => {
                (stiffness, friction)
            }
            Self::Curve(ref curve) => (first_slope(curve), curve.peak()),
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
        self.across.scale().1
    }
}

impl Tread {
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
