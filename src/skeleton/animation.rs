//! A pose, and where it stands.

use super::{Skeleton, Space, Transform};
use crate::error::Result;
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

impl Skeleton {
    /// Checks a frame of animation, whose pose may be empty.
    pub(crate) fn check_animation(
        &self,
        root: Pose,
        pose: impl ExactSizeIterator<Item = Transform>,
    ) -> Result<()> {
        root.checked("root")?;
        if pose.len() > 0 {
            self.check_count("pose", pose.len())?;
        }
        pose.enumerate().try_for_each(|(i, bone)| bone.checked(format_args!("pose[{i}]")).map(drop))
    }
}
