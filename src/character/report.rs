//! What a character says of its last move.

use std::ops::{BitOr, BitOrAssign};

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::Character;
use crate::collision::Material;
use crate::handle::Handle;
use crate::scene::{Hit, Owner};

/// Where a move was blocked, as bits. They have the values of Unity's `CollisionFlags`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sides(pub u32);

impl Sides {
    /// Nowhere.
    pub const NONE: Self = Self(0);
    /// By a wall, or ground too steep to walk up.
    pub const AROUND: Self = Self(1);
    /// By a ceiling.
    pub const ABOVE: Self = Self(2);
    /// By ground, however steep.
    pub const BELOW: Self = Self(4);

    /// Whether it holds any of these.
    pub fn any(self, these: Self) -> bool {
        self.0 & these.0 != 0
    }
}

impl BitOr for Sides {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Sides {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// What bears a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Footing {
    /// Nothing.
    #[default]
    Air,
    /// Walkable ground, the edge of a step, or steep sides that it is wedged between.
    Ground,
    /// Steep ground, on which it stays.
    Held,
    /// Steep ground, down which it slides.
    Sliding,
}

/// The surface under a character.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ground {
    /// Whose it is.
    #[serde(skip, default = "nobody")]
    pub owner: Owner,
    /// The body's user data, or the host's id.
    #[serde(skip)]
    pub user_data: u64,
    /// Where they touch, in world space.
    pub point: DVec3,
    /// From there towards the character. It tilts as a capsule rounds an edge.
    pub normal: Vec3,
    /// Of the face that it stands on: at a step's edge, the tread.
    pub face_normal: Vec3,
    /// Of the surface at `point`, in m/s.
    pub velocity: Vec3,
    /// Of its owner, in rad/s.
    pub angular_velocity: Vec3,
    /// The child or triangle.
    pub part: u32,
    /// The part's.
    pub material: Material,
}

/// Stands for an owner until a snapshot's handles are read.
pub(super) fn nobody() -> Owner {
    Owner::Body(Handle::default())
}

impl From<&Hit> for Ground {
    fn from(hit: &Hit) -> Self {
        let Hit { owner, user_data, point, normal, face_normal, .. } = *hit;
        let Hit { velocity, angular_velocity, part, material, .. } = *hit;
        Self {
            owner,
            user_data,
            point,
            normal,
            face_normal,
            velocity,
            angular_velocity,
            part,
            material,
        }
    }
}

/// Something that happened to a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterEvent {
    /// What.
    pub kind: CharacterEventKind,
    /// The world's tick.
    pub tick: u64,
    /// To which.
    pub character: Handle<Character>,
    /// The character's.
    pub user_data: u64,
    /// What did it.
    pub other: Owner,
    /// That body's user data, or the host's id.
    pub other_user_data: u64,
}

/// What can happen to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CharacterEventKind {
    /// Something came through its skin, and it has nowhere to go.
    Crushed,
}
