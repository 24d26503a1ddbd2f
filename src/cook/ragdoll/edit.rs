//! Changes to a description that touch more than one of its fields.

use crate::error::{Result, check_index, error};
use crate::ragdoll::RagdollData;

impl RagdollData {
    /// Takes a body away, and moves the later ones down by one. Its parent takes its mass, its
    /// children and the bones that it carried. The root cannot be removed.
    pub fn remove_body(&mut self, index: u32) -> Result<()> {
        check_index("body", index, self.bodies.len())?;
        let joint = self.bodies[index as usize].joint.filter(|joint| joint.parent != index);
        let parent =
            joint.ok_or_else(|| error!(InvalidArgument, "body {index} is the root"))?.parent;
        check_index("joint.parent", parent, self.bodies.len())?;

        let gone = self.bodies.remove(index as usize);
        let moved = |body: u32| {
            let body = if body == index { parent } else { body };
            body - u32::from(body > index)
        };
        let has_body = |bone: u32| self.bodies.iter().any(|body| body.bone == bone);
        let adrift = !self.skeleton.ancestors(gone.bone).any(has_body);
        let heir = &mut self.bodies[moved(parent) as usize];
        heir.mass += gone.mass;
        heir.followers.extend(gone.followers.into_iter().chain(adrift.then_some(gone.bone)));
        let joints = self.bodies.iter_mut().filter_map(|body| body.joint.as_mut());
        joints.for_each(|joint| joint.parent = moved(joint.parent));
        self.ignored_pairs.retain(|pair| !pair.contains(&index));
        self.ignored_pairs.iter_mut().for_each(|pair| *pair = pair.map(moved));
        Ok(())
    }
}
