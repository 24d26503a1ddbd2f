//! What a description must meet.

use std::f32::consts::PI;

use super::{BodyData, JointData, MAX_BODIES, MAX_SHAPES, Muscle, RagdollData};
use crate::collision::MAX_EXTENT;
use crate::error::{Result, check_index, check_limit, check_range, ensure};
use crate::math::{check_vector, checked_direction};
use crate::skeleton::parents_first;

/// The sine of the least angle between two directions that are to span a plane.
const LEAST_SINE: f32 = 0.01;
/// The most torque, stiffness or damping, in SI units.
const MAX_EFFORT: f32 = 1e12;

impl RagdollData {
    /// Checks all but the shapes, which are checked as they are built. Returns the indices of the
    /// bodies, each after its parent's.
    pub(super) fn check(&self) -> Result<Vec<u32>> {
        let (bodies, bones) = (self.bodies.len(), self.skeleton.bones().len());
        check_range("ragdoll.unit", self.unit, 1e-6..=1e6)?;
        let up = checked_direction("ragdoll.up", self.up)?;
        let across = up.cross(checked_direction("ragdoll.forward", self.forward)?).length();
        ensure!(across > LEAST_SINE, InvalidArgument, "ragdoll.forward must not lie along its up");
        check_limit("ragdoll.bodies", bodies, MAX_BODIES)?;

        let mut taken = vec![false; bones];
        for (index, body) in self.bodies.iter().enumerate() {
            (body.check(bodies, &mut taken))
                .map_err(|error| error.inside(format_args!("ragdoll.bodies[{index}]")))?;
        }
        for (index, [a, b]) in self.ignored_pairs.iter().enumerate() {
            check_index(format_args!("ragdoll.ignored_pairs[{index}]"), *a.max(b), bodies)?;
        }
        let parents: Vec<Option<u32>> =
            self.bodies.iter().map(|body| body.joint.map(|joint| joint.parent)).collect();
        let roots = parents.iter().filter(|parent| parent.is_none()).count();
        ensure!(
            roots == 1,
            InvalidArgument,
            "ragdoll.bodies must have exactly one with no joint, got {roots}"
        );
        parents_first("ragdoll.bodies", &parents)
    }
}

impl BodyData {
    fn check(&self, bodies: usize, taken: &mut [bool]) -> Result<()> {
        let followers = self.followers.iter().map(|&bone| ("followers", bone));
        for (field, bone) in [("bone", self.bone)].into_iter().chain(followers) {
            check_index(field, bone, taken.len())?;
            let twice = std::mem::replace(&mut taken[bone as usize], true);
            ensure!(!twice, InvalidArgument, "{field} names bone {bone}, which a body already has");
        }
        ensure!(!self.shapes.is_empty(), InvalidArgument, "shapes must not be empty");
        check_limit("shapes", self.shapes.len(), MAX_SHAPES)?;
        check_range("mass", self.mass, 1e-6..=1e9)?;
        self.material.validate()?;
        self.joint.map_or(Ok(()), |joint| joint.check(bodies).map_err(|e| e.inside("joint")))
    }
}

impl JointData {
    fn check(&self, bodies: usize) -> Result<()> {
        check_index("parent", self.parent, bodies)?;
        check_vector("anchor", self.anchor.unwrap_or_default(), MAX_EXTENT.into())?;
        let axis = checked_direction("axis", self.axis)?;
        let across = axis.cross(checked_direction("bend_axis", self.bend_axis)?).length();
        ensure!(across > LEAST_SINE, InvalidArgument, "bend_axis must not lie along axis");
        for (name, [least, most]) in
            [("bend", self.bend), ("spread", self.spread), ("twist", self.twist)]
        {
            check_range(format_args!("{name}[0]"), least, -PI..=PI)?;
            check_range(format_args!("{name}[1]"), most, least..=PI)?;
        }
        check_range("slide", self.slide, 0.0..=1e3)?;
        check_range("friction", self.friction.unwrap_or(0.0), 0.0..=MAX_EFFORT)?;
        check_range("damping", self.damping.unwrap_or(0.0), 0.0..=MAX_EFFORT)?;
        self.muscle.map_or(Ok(()), |muscle| muscle.check())
    }
}

impl Muscle {
    pub(super) fn check(&self) -> Result<()> {
        check_range("muscle.stiffness", self.stiffness, 0.0..=MAX_EFFORT)?;
        check_range("muscle.damping", self.damping, 0.0..=MAX_EFFORT)?;
        check_range("muscle.max_torque", self.max_torque, 0.0..=f32::INFINITY)
    }
}
