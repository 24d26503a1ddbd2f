//! Readying a ragdoll's bodies and joints for a step.

use glam::{Quat, Vec3};

use super::Ragdoll;
use super::instance::{moved, turned};
use super::limb::Link;
use crate::error::Result;
use crate::math::{Isometry, Pose, rotation_vector};
use crate::rigid::{Axis, Group, JointDesc, JointSettings, RigidSystem, Velocity};

/// The seconds in which a kinematic limb that has recovered from a blow rejoins the animation.
const REJOIN_TIME: f32 = 0.2;
/// How fast a joint that is past a limit is brought back, in rad/s.
const EASING_SPEED: f32 = 2.0;

impl Ragdoll {
    pub(super) fn drive(&mut self, rigid: &mut RigidSystem, group: Group, dt: f32) -> Result<()> {
        let mut recovered = false;
        for limb in &mut self.limbs {
            recovered |= limb.weakness.value > 0.0 && limb.weakness.left <= 1.001 * dt;
            let fades = [&mut limb.strength, &mut limb.weakness, &mut limb.weight, &mut limb.tone];
            fades.into_iter().chain([&mut limb.hold]).for_each(|fade| fade.advance(dt));
        }
        if recovered {
            self.switch(rigid, REJOIN_TIME)?;
        }
        for rank in 0..self.limbs.len() {
            let limb = self.asset.order[rank];
            if self.limbs[limb].kinematic {
                let (goal, mut body) = (self.aim(limb), rigid.body_mut(self.limbs[limb].body)?);
                if goal.checked("goal")? != body.pose() || body.velocity() != Velocity::ZERO {
                    body.move_to(goal)?;
                }
            }
            self.fit_joint(rigid, group, limb)?;
            self.steer(rigid, limb, dt)?;
        }
        self.state.dt = dt;
        self.catch_up();
        Ok(())
    }

    /// Gives a limb a joint if that has work to do, and takes it away if not.
    fn fit_joint(&mut self, rigid: &mut RigidSystem, group: Group, limb: usize) -> Result<()> {
        let (state, link) = (&self.limbs[limb], self.link(limb));
        let wanted = match link {
            Some(link) => !state.kinematic || !self.limbs[link.parent].kinematic,
            None => !state.kinematic && state.power() > 0.0,
        };
        if !wanted {
            return self.drop_joint(rigid, limb);
        }
        if state.joint.is_some() {
            return Ok(());
        }
        let (frame, excess) = match link {
            Some(link) => {
                let rotation = link.in_joint(self.strain(rigid, link, limb, 1.0)?.rotation);
                let position = link.anchor * self.state.scale;
                (Isometry { position, rotation: link.axes }, excess(link, rotation))
            }
            None => (self.tether_frame(limb), Quat::IDENTITY),
        };
        let joint = rigid.create_joint(&JointDesc {
            label: self.label.clone(),
            bodies: [link.map(|link| self.limbs[link.parent].body), Some(state.body)],
            frames: [Pose::IDENTITY, (self.body_frame(limb).inverse() * frame).into()],
            settings: free(),
        })?;
        let state = &mut self.limbs[limb];
        (state.joint, state.excess, state.slack) = (Some(joint), excess, false);
        rigid.enrol_joint(joint, Some(group))
    }

    pub(super) fn drop_joint(&mut self, rigid: &mut RigidSystem, limb: usize) -> Result<()> {
        let Some(joint) = self.limbs[limb].joint.take() else { return Ok(()) };
        rigid.enrol_joint(joint, None).and(rigid.destroy_joint(joint))
    }

    /// A target stays put for a whole step, so it is the animation's pose halfway through.
    fn steer(&mut self, rigid: &mut RigidSystem, limb: usize, dt: f32) -> Result<()> {
        let state = &self.limbs[limb];
        let (Some(joint), power) = (state.joint, state.power()) else { return Ok(()) };
        let Some(link) = self.link(limb) else {
            let (frame, settings) = self.tether(limb, dt);
            return rigid.steer_joint(joint, frame, &settings);
        };
        let parent = &self.limbs[link.parent];
        let limp = power == 0.0 && parent.tone.value == 0.0;
        if limp && state.slack {
            return Ok(());
        }

        let [before, now] = [
            parent.animated_before.rotation.conjugate() * state.animated_before.rotation,
            parent.animated.rotation.conjugate() * state.animated.rotation,
        ]
        .map(|rotation| link.in_joint(rotation));
        let (target, turn) = (turned(before, now, 0.5), turn_between(before, now));
        // Animators keep to no limits, so those of a powered joint give way to its animation.
        let (wanted, pace) = match state.strength.value > 0.0 && !state.detached {
            true => (excess(link, now), EASING_SPEED * dt + turn.length()),
            false => (Quat::IDENTITY, EASING_SPEED * dt),
        };
        let way = turn_between(state.excess, wanted).length();
        let excess = turned(state.excess, wanted, (pace / way).min(1.0));

        let mut settings = link.settings;
        settings.linear.iter_mut().for_each(|axis| axis.freedom.scale(self.state.scale));
        let effort = self.asset.efforts[limb].scaled(self.state.scale);
        effort.apply(&mut settings, power, [Vec3::ZERO, turn / dt]);
        if power > 0.0 {
            settings.set_target_rotation(excess.conjugate() * target);
        }
        let frame = Isometry { position: self.socket(link, limb), rotation: link.axes * excess };
        let frame = self.body_frame(link.parent).inverse() * frame;
        let state = &mut self.limbs[limb];
        (state.excess, state.slack) = (excess, limp && excess == Quat::IDENTITY);
        rigid.steer_joint(joint, frame.into(), &settings)
    }

    fn tether_frame(&self, limb: usize) -> Isometry {
        Isometry::at(self.asset.limbs[limb].centre() * self.state.scale)
    }

    /// The frame in the world that a powered root is pulled to, and what pulls it.
    fn tether(&self, limb: usize, dt: f32) -> (Pose, JointSettings) {
        let (state, frame) = (&self.limbs[limb], self.tether_frame(limb));
        let before = self.state.root_before * (state.animated_before * frame).into();
        let now = self.state.root * (state.animated * frame).into();
        let target = moved(before, now, 0.5);
        let travel = target.rotation.conjugate() * (now.position - before.position).as_vec3();
        let velocities = [travel, turn_between(before.rotation, now.rotation)].map(|way| way / dt);
        let mut settings = free();
        let effort = self.asset.efforts[limb].scaled(self.state.scale);
        effort.apply(&mut settings, state.power(), velocities);
        (target, settings)
    }
}

fn free() -> JointSettings {
    JointSettings::distance(Axis::free())
}

/// In the axes of either. It is exactly zero if they are equal, so that a still pose can sleep.
fn turn_between(from: Quat, to: Quat) -> Vec3 {
    if from == to { Vec3::ZERO } else { rotation_vector(from.conjugate() * to) }
}

/// What a joint's first frame must be turned by for its limits to allow a rotation.
fn excess(link: &Link, rotation: Quat) -> Quat {
    let nearest = link.settings.nearest_allowed(rotation);
    nearest.map_or(Quat::IDENTITY, |nearest| (rotation * nearest.conjugate()).normalize())
}
