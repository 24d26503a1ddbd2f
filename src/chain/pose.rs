//! From the swings back to the whole skeleton. Bones only turn, and from the animation last set,
//! so none stretches and none lags.

use glam::Quat;

use super::Chain;
use crate::error::Result;
use crate::simd::StandardFloats;
use crate::skeleton::{Space, Transform};

impl Chain {
    /// Writes the pose to show, under the animation's root. Bones that no chain moves are exactly
    /// as they were given.
    pub fn read_pose(&self, pose: &mut [Transform], space: Space) -> Result<()> {
        self.asset.data().skeleton.check_count("pose", pose.len())?;
        self.write_pose(pose, space);
        Ok(())
    }

    /// Lends the pose to show.
    pub(crate) fn with_pose<R>(&self, space: Space, read: impl FnOnce(&[Transform]) -> R) -> R {
        let mut pose = self.shown.lock();
        pose.resize(self.local.len(), Transform::IDENTITY);
        self.write_pose(&mut pose, space);
        read(&pose)
    }

    fn write_pose(&self, pose: &mut [Transform], space: Space) {
        let _floats = StandardFloats::enter();
        pose.copy_from_slice(if space == Space::Local { &self.local } else { &self.model });
        let (bones, weight) = (self.asset.data().skeleton.bones(), self.weight());
        if weight == 0.0 {
            return;
        }
        for &(bone, segment) in &self.asset.moved {
            let parent = bones[bone].parent.map(|parent| parent as usize);
            let mut local = self.local[bone];
            if let Some(swing) = segment.map(|segment| self.swings[segment]) {
                let swing = if weight < 1.0 { Quat::IDENTITY.slerp(swing, weight) } else { swing };
                let animated = self.model[bone];
                let swung = Transform { rotation: swing * animated.rotation, ..animated };
                let swung = parent.map_or(swung, |parent| swung.seen_from(&self.model[parent]));
                local.rotation = swung.rotation.normalize();
            }
            pose[bone] = match (space, parent) {
                (Space::Model, Some(parent)) => pose[parent] * local,
                _ => local,
            };
        }
    }
}
