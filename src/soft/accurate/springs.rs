//! Ties as the implicit solver sees them: an augmented Lagrangian, solved by semi-smooth Newton.
//!
//! A tie's force is its law applied to that of the step before, less a stiff spring on its error. At
//! rest the spring has nothing left to do, so nothing sinks or creeps.

use glam::{Mat3, Vec3};

use super::block::Block;
use crate::simd::Point;
use crate::soft::tie::{Law, Link, Rigid, Tie};

/// A spring is this many times as stiff as what holds its nodes. More takes more iterations.
const FIRMNESS: f32 = 10.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Spring {
    stiffness: f32,
    goal: Vec3,
    /// How the force falls as the vector grows.
    pub tangent: Mat3,
    /// The force that the nodes have been given.
    pub applied: Vec3,
}

impl Spring {
    /// `diagonal` is that of the matrix with no ties.
    pub fn new(
        tie: &Tie,
        rigids: &[Rigid],
        positions: &[Point],
        diagonal: &[Block],
        h: f32,
    ) -> Self {
        let free = tie.link.site.parts().filter(|&(node, _)| positions[node].0[3] > 0.0);
        let own: f32 =
            free.map(|(node, weight)| 3.0 * weight * weight / diagonal[node].trace()).sum();
        let other = tie.link.rigid.map_or(0.0, |(index, _)| rigids[index].inverse_mass * h * h);
        let stiffness = FIRMNESS / if own > 0.0 { own } else { other };
        Self { stiffness, goal: tie.goal(h), tangent: Mat3::ZERO, applied: tie.force }
    }

    fn trial(&self, tie: &Tie, vector: Vec3) -> Vec3 {
        tie.force + (self.goal - vector) * self.stiffness
    }

    /// The force at a vector.
    pub fn force(&self, tie: &Tie, vector: Vec3) -> Vec3 {
        tie.link.law.admit(self.trial(tie, vector), tie.link.normal)
    }

    /// The energy of the difference between that and what was applied.
    pub fn mismatch(&self, tie: &Tie, vector: Vec3) -> f64 {
        f64::from(
            self.force(tie, vector).distance_squared(self.applied) * FIRMNESS / self.stiffness,
        )
    }

    /// Chooses whether it pushes and whether it sticks, and returns the force that goes with that.
    /// Before any solve the vector is only a guess, so a contact that pushed is taken to go on pushing.
    /// `sag` is how far gravity may yet take the vector.
    pub fn linearise(&mut self, tie: &Tie, vector: Vec3, sag: Option<Vec3>) -> Vec3 {
        let (Link { normal, law, .. }, k) = (tie.link, self.stiffness);
        let (trial, axis) = (self.trial(tie, vector), outer(normal, normal));
        // The directions in which its force is bounded, and the bound.
        let (bounded, bound) = match law {
            Law::Contact { friction } => {
                let pressed = self.applied.dot(normal).max(0.0);
                let pushes = (trial - sag.unwrap_or_default() * k).dot(normal) > 0.0;
                if !pushes && (sag.is_none() || pressed == 0.0) {
                    self.tangent = Mat3::ZERO;
                    return Vec3::ZERO;
                }
                (Mat3::IDENTITY - axis, friction * pressed)
            }
            Law::Hold { strength } => (Mat3::IDENTITY, strength),
            Law::Sleeve { drag } => (axis, drag),
        };
        // One that gives is a weaker spring. A constant force would converge sooner, or overshoot.
        let share = (bound / (bounded * trial).length().max(f32::MIN_POSITIVE)).min(1.0);
        let weakening = Mat3::IDENTITY - bounded + bounded * share;
        self.tangent = weakening * k;
        weakening * trial
    }

    /// Adds its part of the matrix's diagonal.
    pub fn hint(&self, tie: &Tie, rigids: &[Rigid], hints: &mut [Block]) {
        for (node, weight) in tie.link.site.parts() {
            hints[node] = hints[node] + (self.tangent * (weight * weight)).into();
        }
        if let Some((index, arm)) = tie.link.rigid {
            let [x, y, z] = Vec3::AXES.map(|axis| arm.cross(axis));
            let (node, lever) = (rigids[index].node, Mat3::from_cols(x, y, z));
            hints[node] = hints[node] + self.tangent.into();
            hints[node + 1] = hints[node + 1] + (lever.transpose() * self.tangent * lever).into();
        }
    }
}

pub(super) fn outer(a: Vec3, b: Vec3) -> Mat3 {
    Mat3::from_cols(a * b.x, a * b.y, a * b.z)
}
