//! Bodies and joints that make up one object of another system, such as a ragdoll.

use std::sync::Arc;

use super::body::State;
use super::system::check_label;
use super::{Body, BodyDesc, Joint, JointSettings, RigidSystem};
use crate::collision::Shape;
use crate::debug::System;
use crate::error::{Result, check_limit, error};
use crate::handle::{Handle, MAX_OBJECTS};
use crate::math::Pose;

/// Some of a group's bodies, by their indices in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MemberSet([u64; 4]);

impl MemberSet {
    /// The most bodies in a group.
    pub const CAPACITY: usize = 256;
    pub const ALL: Self = Self([u64::MAX; 4]);

    pub fn set(&mut self, index: usize, present: bool) {
        let (word, bit) = (&mut self.0[index / 64], index % 64);
        *word = *word & !(1 << bit) | u64::from(present) << bit;
    }

    #[inline]
    pub fn has(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 != 0
    }
}

/// The object that a body or a joint is part of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Group {
    pub system: System,
    /// The bits of its handle.
    pub object: u64,
}

/// A body's place in a group. It is not saved: the group's system marks it again after a restore.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Membership {
    pub group: Group,
    pub index: u8,
    /// Those that it passes through, each of which must say the same of it.
    pub ignored: MemberSet,
}

impl Group {
    /// Refuses what only the group's own system may do to one of its parts.
    pub(super) fn refuse(group: Option<Self>, part: &str, action: &str) -> Result<()> {
        let refusal = |Self { system, object }| {
            let system = system.name();
            error!(
                InvalidArgument,
                "the {part} belongs to {object:#x} among the {system}, and cannot {action} alone"
            )
        };
        group.map_or(Ok(()), |group| Err(refusal(group)))
    }
}

impl Body {
    pub(crate) fn membership(&self) -> Option<&Membership> {
        self.membership.as_ref()
    }

    #[inline]
    pub(super) fn group(&self) -> Option<Group> {
        self.membership.as_ref().map(|membership| membership.group)
    }

    #[inline]
    pub(super) fn ignores(&self, other: &Self) -> bool {
        matches!((self.fragment, other.fragment), (Some(a), Some(b)) if a.ignores(&b))
            || matches!((&self.membership, &other.membership),
            (Some(own), Some(other)) if own.group == other.group && own.ignored.has(other.index.into()))
    }
}

impl RigidSystem {
    /// Adds all of some bodies, or none.
    pub fn create_bodies(&mut self, parts: &[(Arc<Shape>, BodyDesc)]) -> Result<Vec<Handle<Body>>> {
        check_limit("bodies", self.bodies.tracked().len() + parts.len(), MAX_OBJECTS)?;
        for (shape, desc) in parts {
            check_label("body", &desc.label)?;
            Body::new(desc.label.clone(), shape.clone(), State::new(0, desc)?)?;
        }
        parts.iter().map(|(shape, desc)| self.create_body(shape, desc)).collect()
    }

    /// Puts a body in a group, or with `None` takes it out.
    pub fn enrol_body(&mut self, body: Handle<Body>, membership: Option<Membership>) -> Result<()> {
        self.bodies.get_mut(body).map(|body| body.membership = membership)
    }

    /// Puts a joint in a group, or with `None` takes it out.
    pub fn enrol_joint(&mut self, joint: Handle<Joint>, group: Option<Group>) -> Result<()> {
        self.joints.get_mut(joint).map(|joint| joint.group = group)
    }

    /// Changes a joint's first frame and its axes, and wakes its bodies if either is new.
    pub fn steer_joint(
        &mut self,
        handle: Handle<Joint>,
        frame: Pose,
        settings: &JointSettings,
    ) -> Result<()> {
        let (frame, joint) = (frame.checked("joint.frames[0]")?, self.joints.get_mut(handle)?);
        if joint.set_settings(settings)? | (joint.state.frames[0] != frame) {
            joint.state.frames[0] = frame;
            let bodies = joint.bodies();
            self.stir(bodies);
        }
        Ok(())
    }
}
