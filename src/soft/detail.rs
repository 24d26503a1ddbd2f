//! A cosmetic soft body's levels of detail: what each costs, and freezing.

use super::island::ROUND_RATE;
use super::{SoftBody, Solver};
use crate::budget::{FRAME_RATE, Level};

// What a tet costs, against a particle of plain cloth in a substep.
const FAST_WORK: f32 = 1.1;
const ACCURATE_WORK: f32 = 18.0;
/// What a frozen node costs in a frame.
const FROZEN_WORK: f32 = 0.7;

impl SoftBody {
    /// The least steps a second that it asks for, of one solver or the other.
    pub(super) fn substep_rate(&self, is_accurate: bool, level: Level) -> u32 {
        let settings = &self.state.settings;
        let is_own = is_accurate == (settings.solver == Solver::Accurate);
        let full = match settings.substep_rate.filter(|_| is_own) {
            Some(rate) => rate,
            None if is_accurate => ROUND_RATE as u32,
            None => self.asset.substep_rate(settings.stiffness_scale),
        };
        level.rate(full)
    }

    pub(super) fn work_at(&self, level: Level) -> Option<f32> {
        let is_accurate = self.state.settings.solver == Solver::Accurate;
        match level {
            // What a bone, a body or a hand holds would be left behind.
            Level::Frozen => (self.knots.is_empty())
                .then_some(FROZEN_WORK * FRAME_RATE * self.asset.masses.len() as f32),
            _ if !level.is_simulated() => None,
            _ if self.state.asleep && level == self.standing.level => Some(0.0),
            _ => {
                // Every frame takes a step.
                let rate = (self.substep_rate(is_accurate, level) as f32).max(FRAME_RATE);
                let each = if is_accurate { ACCURATE_WORK } else { FAST_WORK };
                Some(each * rate * self.asset.data().tets.len() as f32)
            }
        }
    }

    pub(super) fn is_frozen(&self) -> bool {
        self.standing.level == Level::Frozen
    }

    pub(super) fn begin_level(&mut self) {
        if self.is_frozen() {
            self.velocities.fill(Default::default());
            self.effort = Default::default();
            self.start_afresh();
        }
    }

    /// The step of one that is frozen. It stays where it is if its anchor goes out of the world.
    pub(super) fn carry_frozen(&mut self) {
        let anchor = self.state.anchor;
        if anchor.from != anchor.to {
            _ = self.teleport(anchor.to);
        }
    }
}
