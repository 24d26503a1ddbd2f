//! What a character is asked to do.

use glam::Vec3;

use super::Character;
use crate::error::Result;
use crate::handle::Handle;
use crate::math::check_vector;

/// The longest displacement along each axis, in metres, and the fastest velocity, in m/s.
pub const MAX_MOVE: f32 = 1e4;

/// One move of one character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// Which.
    pub character: Handle<Character>,
    /// Where to.
    pub intent: Intent,
    /// Whether it lets itself down through the one-way platform that it stands on.
    pub drop_through: bool,
}

/// Who works out a move's displacement.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Intent {
    /// The game, in metres. Nothing is added, not even gravity. Any part upwards leaves the ground.
    Displace(Vec3),
    /// The motor.
    Drive {
        /// What it is to reach over its ground, in m/s. The part along its up is not used.
        velocity: Vec3,
        /// Whether jump was pressed since the last move.
        jump: bool,
    },
}

impl Move {
    /// By a displacement, in metres.
    pub fn by(character: Handle<Character>, displacement: Vec3) -> Self {
        Self { character, intent: Intent::Displace(displacement), drop_through: false }
    }

    /// By the motor, towards a velocity in m/s.
    pub fn driven(character: Handle<Character>, velocity: Vec3, jump: bool) -> Self {
        Self { character, intent: Intent::Drive { velocity, jump }, drop_through: false }
    }

    /// The same, and down through a one-way platform.
    pub fn dropping(self) -> Self {
        Self { drop_through: true, ..self }
    }

    pub(super) fn validate(&self) -> Result<()> {
        match self.intent {
            Intent::Displace(by) => check_vector("displacement", by, MAX_MOVE.into()),
            Intent::Drive { velocity, .. } => check_vector("velocity", velocity, MAX_MOVE.into()),
        }
    }
}
