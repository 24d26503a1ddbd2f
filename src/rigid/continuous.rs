//! Sweeping fast bodies, so that they pass through nothing.

use glam::{Quat, Vec3};

use super::broadphase::{Broadphase, world_bounds};
use super::contact::{PairSet, pairing};
use super::solver::Outcome;
use super::system::Bodies;
use super::{Body, BodyKind};
use crate::collision::{Motion, Probe};
use crate::math::{Bounds, Pose};

/// A body is fast if its surface moves by this share of its inner radius in a collision step.
const FAST: f32 = 0.5;
/// How far a swept body may sink in, as a share of its inner radius, and at most in metres.
const SLOP: (f32, f32) = (0.2, 0.02);

impl Body {
    /// Where it is after a share of a collision step, and the box around it there.
    #[inline]
    pub(super) fn ending(&self, outcome: &Outcome, share: f32) -> (Pose, Bounds) {
        let rotation = match share {
            1.0 => outcome.rotation,
            _ => (Quat::from_scaled_axis(outcome.turn * share) * self.pose().rotation).normalize(),
        };
        let pose = self.displaced(outcome.travel * share, rotation);
        (pose, world_bounds(&self.shape, &pose))
    }
}

/// What a sweep looks at. No body has moved yet, so no sweep depends on another.
pub(super) struct Sweeper<'a> {
    pub bodies: &'a Bodies,
    pub broadphase: &'a Broadphase,
    pub joined: &'a PairSet,
    /// Of each body in the table that moves.
    pub outcome: &'a (dyn Fn(usize) -> Option<Outcome> + Sync),
}

impl Sweeper<'_> {
    /// How much of its way a body goes in the collision step. One that is cut short keeps its
    /// velocity, and meets what stopped it as a contact in the next.
    pub fn share(&self, body: &Body, outcome: &Outcome) -> f32 {
        let (inner, settings) = (body.shape.inner_radius(), body.settings());
        let swing = outcome.turn.length() * body.swing();
        let fast = outcome.travel.length() + swing > FAST * inner;
        let swept =
            fast && body.kind() == BodyKind::Dynamic && settings.continuous && !settings.sensor;
        if swept { self.free_share(body, outcome, swing) } else { 1.0 }
    }

    fn free_share(&self, body: &Body, outcome: &Outcome, swing: f32) -> f32 {
        let Bounds { min, max } = body.bounds.grown(swing.min(2.0 * body.radius));
        let path = Bounds {
            min: min + outcome.travel.min(Vec3::ZERO),
            max: max + outcome.travel.max(Vec3::ZERO),
        };
        let slop = (SLOP.0 * body.shape.inner_radius()).min(SLOP.1);

        let mut share = 1.0_f32;
        self.broadphase.query(path, true, |slot| {
            let index = self.bodies.index_at(slot);
            let other = &self.bodies.tracked()[index].1;
            let keys = [body.state.key, other.state.key];
            let solid =
                keys[0] != keys[1] && !other.settings().sensor && pairing(body, other).is_some();
            if !solid || body.jointed && self.joined.contains(keys) {
                return;
            }
            let travel = outcome.travel - (self.outcome)(index).map_or(Vec3::ZERO, |o| o.travel);
            // Contacts look this far ahead, and between bodies that give way that is enough.
            if other.kind().has_mass() && travel.length() <= body.reach + other.reach + slop {
                return;
            }
            let (frame, into) = (other.pose(), other.pose().rotation.conjugate());
            let position = into.as_dquat().normalize() * (body.pose().position - frame.position);
            let probe =
                Probe::new(&body.shape, Pose { position, rotation: into * body.pose().rotation });
            let motion = Motion {
                pivot: body.mass().centre,
                translation: (into * travel).into(),
                turn: into * outcome.turn,
            };
            if let Some(hit) = other.shape.time_of_impact(&probe, &motion, slop) {
                share = share.min(hit.fraction as f32);
            }
        });
        share
    }
}
