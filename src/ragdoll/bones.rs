//! Which limb carries each bone of the skeleton, and how.

use super::RagdollData;
use crate::sort::Arrange;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// No limb carries it, so it keeps its animation.
    Free,
    /// A limb's own. It is `chained` if the parent limb carries its parent.
    Body { limb: usize, chained: bool },
    /// On the way from a limb's bone to that of one of its children.
    Between(usize),
    /// Carried by a limb from whose bone it does not descend.
    Follower(usize),
    /// It keeps its animation, under a bone that a limb carries.
    Leaf(usize),
}

impl Role {
    pub fn limb(self) -> Option<usize> {
        match self {
            Self::Free => None,
            Self::Body { limb, .. }
            | Self::Between(limb)
            | Self::Follower(limb)
            | Self::Leaf(limb) => Some(limb),
        }
    }
}

#[derive(Debug)]
pub(super) struct Bones {
    pub roles: Vec<Role>,
    /// Every bone, after all that its pose depends on.
    pub order: Vec<u32>,
}

impl Bones {
    /// `limb_order` has each limb after its parent.
    pub fn new(data: &RagdollData, limb_order: &[usize]) -> Self {
        let skeleton = &data.skeleton;
        let mut roles = vec![Role::Free; skeleton.bones().len()];
        for (limb, body) in data.bodies.iter().enumerate() {
            roles[body.bone as usize] = Role::Body { limb, chained: false };
            body.followers.iter().for_each(|&bone| roles[bone as usize] = Role::Follower(limb));
        }
        let carrier_above =
            |roles: &[Role], bone: u32| roles[skeleton.ancestors(bone).next()? as usize].limb();
        for &bone in skeleton.order() {
            if let (Role::Free, Some(limb)) = (roles[bone as usize], carrier_above(&roles, bone)) {
                roles[bone as usize] = Role::Leaf(limb);
            }
        }
        for (limb, body) in data.bodies.iter().enumerate() {
            let parent = body.joint.map(|joint| joint.parent as usize);
            if let Some(parent) = parent.filter(|_| parent == carrier_above(&roles, body.bone)) {
                roles[body.bone as usize] = Role::Body { limb, chained: true };
                for bone in skeleton.ancestors(body.bone) {
                    match &mut roles[bone as usize] {
                        role @ Role::Leaf(_) => *role = Role::Between(parent),
                        _ => break,
                    }
                }
            }
        }

        let mut ranks = vec![0; limb_order.len()];
        limb_order.iter().enumerate().for_each(|(rank, &limb)| ranks[limb] = rank);
        let mut order = skeleton.order().to_vec();
        order.arrange_by_key(|&bone| {
            let role = roles[bone as usize];
            (role.limb().map(|limb| ranks[limb]), !matches!(role, Role::Body { .. }))
        });
        Self { roles, order }
    }
}
