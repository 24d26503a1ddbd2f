//! Joints from ranges in degrees.

use glam::Vec3;

use super::shapes::square_to;
use crate::ragdoll::{JointData, JointKind};

/// A limb that is bent by more than this many degrees in the bind pose shows which way it folds.
pub const TELLING_BEND: f32 = 12.0;
/// A ball joint leaves at least this many degrees on each side of the bind pose.
const SLACK: f32 = 5.0;

/// A ball-and-socket joint. Its parent is filled in later.
pub struct Ball {
    pub axis: Vec3,
    /// The way that it bends most, with how far it goes the other way and that way.
    pub bend: (Vec3, [f32; 2]),
    /// The same for one of the two ways across that.
    pub spread: (Vec3, [f32; 2]),
    pub twist: f32,
}

impl Ball {
    pub fn joint(&self) -> JointData {
        let towards = square_to(self.axis, self.bend.0);
        let joint = JointData::new(0, JointKind::BallAndSocket, self.axis, towards);
        let (side, [away, along]) = self.spread;
        let spread = if joint.bend_axis.dot(side) < 0.0 { [along, away] } else { [away, along] };
        let range = |[back, on]: [f32; 2]| [-back.max(SLACK), on.max(SLACK)].map(radians);
        JointData {
            bend: range(self.bend.1),
            spread: range(spread),
            twist: range([self.twist; 2]),
            ..joint
        }
    }
}

/// A hinge between two segments, which goes from straight to `fold` degrees. The lower folds
/// `towards` a direction, as seen when the limb is straight.
pub fn hinge(upper: Vec3, lower: Vec3, towards: Vec3, fold: f32) -> JointData {
    let towards = square_to(upper, towards);
    let bent = degrees(lower.dot(towards), lower.dot(upper));
    let bend_axis = upper.cross(towards);
    JointData {
        bend_axis,
        // Not `-bent`: which of two zeros is the lesser differs between processors.
        bend: [(0.0 - bent).min(0.0), (fold - bent).max(SLACK)].map(radians),
        ..JointData::new(0, JointKind::Hinge, square_to(bend_axis, lower), towards)
    }
}

/// The way that a lower segment leans from the upper, if it leans enough to tell.
pub fn lean(upper: Vec3, lower: Vec3) -> Option<Vec3> {
    let across = lower.reject_from_normalized(upper);
    across.try_normalize().filter(|_| degrees(across.length(), lower.dot(upper)) > TELLING_BEND)
}

/// The angle of the point (`x`, `y`).
pub fn degrees(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x).to_degrees()
}

fn radians(degrees: f32) -> f32 {
    degrees.clamp(-175.0, 175.0).to_radians()
}
