//! Riding on what moves.
//!
//! A character keeps the pose that its ground had when it last went along with it. Whoever looks
//! next, a step or a move, takes the difference, so it is taken once and never late.

use glam::{DQuat, DVec3, Quat};

use super::Mover;
use super::slide::Slide;
use crate::character::Ground;
use crate::scene::{Among, Owner, Whereabouts};

impl Mover<'_> {
    /// Takes its ground's motion. Of a host's thing that has no pose, that is `dt` seconds of its
    /// velocity.
    pub(super) fn ride(&mut self, dt: f32) {
        let Some(ground) = self.state.ground else { return };
        let found = self.locate(&ground);
        let before = std::mem::replace(&mut self.state.ground_pose, found.and_then(|it| it.pose));
        let (at, dt) = (self.at(), f64::from(dt));
        let (turn, to) = match (before, found) {
            (Some(before), Some(Whereabouts { pose: Some(now), .. })) => {
                if before == now {
                    return;
                }
                let [from, to] = [before, now].map(|pose| pose.rotation.as_dquat().normalize());
                let turn = to * from.conjugate();
                (turn, now.position + turn * (at - before.position))
            }
            (_, Some(Whereabouts { centre, velocity, .. })) if dt > 0.0 => {
                let turn = DQuat::from_scaled_axis(velocity.angular.as_dvec3() * dt);
                (turn, centre + turn * (at - centre + velocity.linear.as_dvec3() * dt))
            }
            _ => return,
        };
        self.turn_with(turn);
        self.carry(to - at, ground.owner);
        if let Some((ground, Whereabouts { centre, velocity, .. })) =
            self.state.ground.as_mut().zip(found)
        {
            ground.point = to + turn * (ground.point - at);
            ground.normal = (turn * ground.normal.as_dvec3()).as_vec3();
            ground.velocity =
                velocity.linear + velocity.angular.cross((ground.point - centre).as_vec3());
        }
    }

    /// Remembers where its ground is, unless that is what it has just `ridden` on.
    pub(super) fn note_ground(&mut self, ridden: Option<Owner>) {
        let Some(ground) = self.state.ground else { return };
        if Some(ground.owner) != ridden || self.state.ground_pose.is_none() {
            self.state.ground_pose = self.locate(&ground).and_then(|found| found.pose);
        }
    }

    fn locate(&self, ground: &Ground) -> Option<Whereabouts> {
        let reach = 0.5 * self.build.height as f32 + 2.0 * ground.velocity.length() * self.dt;
        self.vicinity.locate(ground.owner, ground.point, reach)
    }

    fn turn_with(&mut self, turn: DQuat) {
        let turn = if turn.w < 0.0 { -turn } else { turn };
        let angle = 2.0 * libm::atan2(turn.xyz().dot(self.up), turn.w);
        self.state.rides[1].turn += angle as f32;
        if self.settings.turns_with_ground && angle != 0.0 {
            // About its own y, so that rounding cannot add up to a tilt in one direction.
            let rotation =
                (self.state.pose.rotation * Quat::from_rotation_y(angle as f32)).normalize();
            self.state.pose.rotation = rotation;
            self.vicinity.turn(rotation);
        }
    }

    fn carry(&mut self, travel: DVec3, ground: Owner) {
        let solid = self.solid;
        // Its ground is there already, and those who ride beside it are coming.
        self.solid = Among { characters: false, except: Some(ground), ..solid };
        let to = self.finish(Slide::free(self.at(), travel));
        self.solid = solid;
        self.state.rides[1].travel += (to - self.at()).as_vec3();
        self.state.pose.position = to;
    }
}
