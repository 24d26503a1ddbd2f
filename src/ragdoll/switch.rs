//! Handing limbs from the animation to the simulation, and back.

use glam::Vec3;

use super::fade::Fade;
use super::instance::{moved, turned};
use super::{Mode, Ragdoll};
use crate::error::Result;
use crate::math::{Isometry, Pose};
use crate::rigid::{BodyKind, MemberSet, RigidSystem, Velocity};

/// The seconds in which the bones between two limbs relax to the bind pose, or leave it.
const TONE_TIME: f32 = 0.25;

impl Ragdoll {
    /// Makes each limb kinematic or dynamic, as its mode, its blows and its cuts ask. One that
    /// becomes kinematic takes `seconds` to reach the animation.
    pub(super) fn switch(&mut self, rigid: &mut RigidSystem, seconds: f32) -> Result<()> {
        let [mut were, mut loose] = [MemberSet::default(); 2];
        for rank in 0..self.limbs.len() {
            let limb = self.asset.order[rank];
            let parent = self.asset.limbs[limb].parent();
            let detached = parent.is_some_and(|parent| self.limbs[parent].detached);
            let state = &mut self.limbs[limb];
            state.detached = state.severed || detached;
            // What hangs from a limb that a blow has loosened would pin it.
            let struck = parent.is_some_and(|up| state.weakness.value > 0.0 || loose.has(up));
            loose.set(limb, state.mode == Mode::Kinematic && struck);
            let kinematic = state.mode == Mode::Kinematic && !struck && !state.detached;
            let was = std::mem::replace(&mut state.kinematic, kinematic);
            were.set(limb, was);

            let tone = f32::from(state.strength.goal > 0.0 && !state.detached);
            if kinematic && !was {
                state.tone.head_for(1.0, seconds);
            } else if tone != state.tone.goal {
                state.tone.head_for(tone, TONE_TIME.max(state.strength.left));
            }

            let leader = parent.map(|up| (were.has(up), self.limbs[up].kinematic));
            match (was, kinematic, leader) {
                (true, false, _) => self.let_go(rigid, limb)?,
                (false, true, _) | (true, true, Some((false, true))) => {
                    self.take_hold(rigid, limb, seconds)?;
                }
                (true, true, Some((true, false))) => {
                    let left = |limb: usize| self.limbs[limb].hold.left;
                    self.take_hold(rigid, limb, left(limb).max(parent.map_or(0.0, left)))?;
                }
                (true, true, _) => _ = self.aim(limb),
                (false, false, _) => {}
            }
        }
        Ok(())
    }

    fn take_hold(&mut self, rigid: &mut RigidSystem, limb: usize, seconds: f32) -> Result<()> {
        self.limbs[limb].held = match self.link(limb) {
            Some(link) if self.limbs[link.parent].kinematic => {
                self.strain(rigid, link, limb, 1.0)?.into()
            }
            _ => self.simulated(rigid, limb, 1.0)?,
        };
        self.limbs[limb].hold = Fade::between(1.0, 0.0, seconds);
        let (goal, mut body) = (self.aim(limb), rigid.body_mut(self.limbs[limb].body)?);
        body.change_kind(BodyKind::Kinematic)?;
        if seconds == 0.0 {
            // To sweep there in one step would fling all that lay between.
            body.teleport(goal)?;
            body.set_velocity(Velocity::ZERO)?;
        }
        Ok(())
    }

    /// A kinematic body's velocity is along the chord of its last step. Its parent's and its own
    /// spin give the tangent.
    fn let_go(&self, rigid: &mut RigidSystem, limb: usize) -> Result<()> {
        let handle = self.limbs[limb].body;
        rigid.body_mut(handle)?.change_kind(BodyKind::Dynamic)?;
        let Some(link) = self.link(limb).filter(|_| self.state.dt > 0.0) else { return Ok(()) };
        let [before, now] = [0.0, 1.0].map(|blend| self.strain(rigid, link, limb, blend));
        let sliding = (now?.position - before?.position) / self.state.dt;
        let anchor = self.simulated(rigid, limb, 1.0)?.transform(link.anchor * self.state.scale);
        let carried = rigid.bodies.get(self.limbs[link.parent].body)?.velocity_at(anchor)
            + self.simulated(rigid, link.parent, 1.0)?.rotation * sliding;

        let mut body = rigid.body_mut(handle)?;
        let angular = body.velocity().angular;
        let linear = carried + angular.cross((body.centre() - anchor).as_vec3());
        body.set_velocity(Velocity { linear, angular }.limited())
    }

    /// Works out where a kinematic limb should be, after its parent. Returns its body's pose there.
    pub(super) fn aim(&mut self, limb: usize) -> Pose {
        let (state, animated) = (&self.limbs[limb], self.animated(limb));
        let goal = match self.link(limb).map(|link| (link, &self.limbs[link.parent])) {
            Some((link, parent)) if parent.kinematic => {
                let (held, share) = (state.held.near(), state.hold.value);
                let animated = self.animated_in(link.parent, limb).rotation;
                let rotation = turned(animated, held.rotation, share);
                let anchor: Vec3 = rotation * (link.anchor * self.state.scale);
                let position = self.socket(link, limb) + held.position * share - anchor;
                parent.goal * Isometry { position, rotation }.into()
            }
            _ => moved(animated, state.held, state.hold.value),
        };
        self.limbs[limb].goal = goal;
        goal * self.body_frame(limb).into()
    }
}
