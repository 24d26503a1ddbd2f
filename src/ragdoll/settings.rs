//! What a host says to a ragdoll.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::error::{Result, check_range};
use crate::math::{MAX_COORDINATE, check_vector};
use crate::object::Label;
use crate::rigid::{BodySettings, Velocity, check_load};
use crate::skeleton::Animation;

/// The most that a muscle's strength can be multiplied by.
pub const MAX_STRENGTH: f32 = 100.0;
/// The longest fade, in seconds.
const MAX_SECONDS: f32 = 3600.0;

/// What moves a body of a ragdoll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mode {
    /// The animation, exactly: a hit box. It pushes others, and nothing pushes it.
    Kinematic,
    /// Forces, contacts and its joint: it is limp.
    #[default]
    Dynamic,
    /// Those, and its joint's muscle, which pulls towards the animation. The root has no joint, and
    /// is pulled to the animation's place in the world instead.
    Powered {
        /// Multiplies the muscle's stiffness and its cap: 1 is as the asset has it, and 0 is limp.
        strength: f32,
    },
}

impl Mode {
    pub(super) fn validate(self) -> Result<()> {
        check_range("strength", self.strength(), 0.0..=MAX_STRENGTH)
    }

    /// A kinematic body has its full strength for when it is let go.
    pub(super) fn strength(self) -> f32 {
        match self {
            Self::Kinematic => 1.0,
            Self::Dynamic => 0.0,
            Self::Powered { strength } => strength,
        }
    }
}

/// Some of a ragdoll's bodies, named by the index of a bone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// All of them.
    Whole,
    /// The one that carries this bone.
    Body(u32),
    /// Those of this bone and of its descendants, and all that hang from them.
    Below(u32),
}

/// How a ragdoll starts.
#[derive(Clone, Debug, PartialEq)]
pub struct RagdollDesc<'a> {
    /// Its name and user data, which its bodies have too. A ragdoll cannot be cosmetic.
    pub label: Label,
    /// Where it is, and in what pose.
    pub animation: Animation<'a>,
    /// Of the whole of it, as one rigid body, in m/s and rad/s.
    pub velocity: Velocity,
    /// Of all its bodies.
    pub mode: Mode,
    /// How many times as tall as its asset it is, from 0.01 to 100. Mass and strength follow. Poses
    /// stay in the asset's size, as they are under an engine's scaled root.
    pub scale: f32,
    /// Of each of its bodies.
    pub settings: BodySettings,
}

impl Default for RagdollDesc<'_> {
    fn default() -> Self {
        Self {
            label: Label::default(),
            animation: Animation::default(),
            velocity: Velocity::ZERO,
            mode: Mode::default(),
            scale: 1.0,
            settings: BodySettings::default(),
        }
    }
}

/// An impulse that a ragdoll flinches from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    /// The index of the bone that is struck.
    pub bone: u32,
    /// In N·s, in world axes.
    pub impulse: Vec3,
    /// Where in the world it acts, if not at the body's centre of mass.
    pub point: Option<DVec3>,
    /// How much the joints of that body give way, from 0 (not at all) to 1 (limp).
    pub weakness: f32,
    /// How many further joints give way, each less than the last, towards the root and away from it.
    pub spread: u32,
    /// The seconds in which they regain their strength.
    pub recovery: f32,
}

impl Blow {
    /// A blow from which the limb recovers in 0.6 s.
    pub fn new(bone: u32, impulse: Vec3) -> Self {
        Self { bone, impulse, point: None, weakness: 1.0, spread: 2, recovery: 0.6 }
    }

    pub(super) fn validate(&self) -> Result<()> {
        check_load(&Velocity { linear: self.impulse, ..Velocity::ZERO }, ["blow.impulse", ""])?;
        check_vector("blow.point", self.point.unwrap_or_default(), MAX_COORDINATE)?;
        check_range("blow.weakness", self.weakness, 0.0..=1.0)?;
        check_seconds("blow.recovery", self.recovery)
    }
}

pub(super) fn check_seconds(name: &str, seconds: f32) -> Result<()> {
    check_range(name, seconds, 0.0..=MAX_SECONDS)
}

pub(super) fn check_scale(scale: f32) -> Result<()> {
    check_range("ragdoll.scale", scale, 0.01..=100.0)
}
