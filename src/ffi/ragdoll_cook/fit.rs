//! From the descriptor to the cooker, in a build that has one.

use glam::Vec3;

use super::*;
use crate::cook::BoneRole::{self, *};
use crate::cook::{BodyPlan, MAX_SKIN_ELEMENTS, RagdollCookSettings, RagdollSource, fit_ragdoll};
use crate::error::{Result, ensure, error};
use crate::ffi::skeleton::read_skeleton;
use crate::ffi::view::{Content, View};
use crate::ffi::weights::read_weights;
use crate::skeleton::MAX_BONES;

/// In the order of the `CRUMPLE_ROLE_*`.
#[rustfmt::skip]
const ROLES: [BoneRole; 19] = [
    Body, Merged, Ignored, Hips, Spine, Chest, Head,
    LeftUpperArm, LeftLowerArm, LeftHand, RightUpperArm, RightLowerArm, RightHand,
    LeftUpperLeg, LeftLowerLeg, LeftFoot, RightUpperLeg, RightLowerLeg, RightFoot,
];

impl CrumpleRagdollCookDesc {
    pub(super) unsafe fn cook(&self) -> Result<Cooked> {
        let (settings, skeleton) = (self.settings()?, unsafe { read_skeleton(self.skeleton) }?);
        let view = |name, input, content, most| unsafe { View::input(name, input, content, most) };
        let positions =
            view("fit.positions", &self.positions, Content::Positions, MAX_SKIN_ELEMENTS)?;
        let indices = view("fit.indices", &self.indices, Content::Indices, 3 * MAX_SKIN_ELEMENTS)?;
        let roles = read_roles(&view("fit.roles", &self.roles, Content::Indices, 2 * MAX_BONES)?)?;

        let skin = [&self.bones, &self.weights];
        let (bones, weights) =
            unsafe { read_weights("fit", skin, self.positions.count, self.influences) }?;
        let source = RagdollSource {
            skeleton: &skeleton,
            roles: &roles,
            positions: &positions.read_positions(),
            triangles: &indices.read_triangles("fit.indices", false)?,
            bones: &bones,
            weights: &weights,
        };
        let fit = fit_ragdoll(&source, &settings)?;

        let mut report = CrumpleRagdollCookReport {
            plan: if fit.humanoid { CRUMPLE_PLAN_HUMANOID } else { CRUMPLE_PLAN_CREATURE },
            facing_is_guessed: fit.facing_is_guessed.into(),
            ..Default::default()
        };
        for (body, role) in report.bodies.iter_mut().zip(ROLES).filter(|(_, role)| *role != Body) {
            let index = fit.roles.iter().position(|&played| played == role);
            *body = index.map_or(CRUMPLE_NO_INDEX, |index| index as u32);
        }
        Ok((RagdollAsset::new(fit.data)?, report))
    }

    fn settings(&self) -> Result<RagdollCookSettings> {
        ensure!(
            self.reserved_pointer.is_null(),
            InvalidArgument,
            "fit.reserved_pointer must be null"
        );
        let plan = match self.plan {
            CRUMPLE_PLAN_AUTO => BodyPlan::Auto,
            CRUMPLE_PLAN_HUMANOID => BodyPlan::Humanoid,
            CRUMPLE_PLAN_CREATURE => BodyPlan::Creature,
            other => {
                return Err(error!(
                    InvalidArgument,
                    "fit.plan must be a CRUMPLE_PLAN_*, got {other}"
                ));
            }
        };
        let [up, forward] =
            [self.up, self.forward].map(|way| (way != [0.0; 3]).then(|| Vec3::from(way)));
        let mass = (self.mass != 0.0).then_some(self.mass);
        Ok(RagdollCookSettings {
            unit: self.unit,
            mass,
            plan,
            max_bodies: self.max_bodies,
            up,
            forward,
        })
    }
}

fn read_roles(view: &View) -> Result<Vec<(u32, BoneRole)>> {
    let numbers: Vec<u32> = view.integers().collect();
    let (pairs, odd) = numbers.as_chunks();
    ensure!(odd.is_empty(), InvalidArgument, "fit.roles.count must be even, got {}", view.count);
    let read = |&[bone, role]: &[u32; 2]| match ROLES.get(role as usize) {
        Some(&role) => Ok((bone, role)),
        None => Err(error!(
            InvalidArgument,
            "fit.roles must give bone {bone} a CRUMPLE_ROLE_*, got {role}"
        )),
    };
    pairs.iter().map(read).collect()
}

#[test]
fn the_defaults_are_those_of_the_cooker() {
    assert_eq!(CrumpleRagdollCookDesc::default().settings(), Ok(Default::default()));
}
