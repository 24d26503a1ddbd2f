//! A pose, and where it stands.

use super::{Space, Transform};
use crate::math::Pose;

/// One frame of the host's animation, after its IK.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Animation<'a> {
    /// Where the model's frame is in the world.
    pub root: Pose,
    /// A transform for each bone, in the rig's unit. If it is empty, the pose stays as it was.
    pub pose: &'a [Transform],
    /// What they are relative to.
    pub space: Space,
}

impl Animation<'_> {
    /// Moves the root, and leaves the pose as it was: at first, the bind pose.
    pub fn at(root: Pose) -> Self {
        Self { root, ..Self::default() }
    }
}
