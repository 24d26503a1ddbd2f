//! A human's shapes, ranges and masses.
//!
//! Masses are Zatsiorsky and Seluyanov's for men. Ranges are near the clinical ones, and are counted
//! from standing upright, so they are moved by however far the bind pose is from that.

use glam::Vec3;

use super::{Human, Limb};
use crate::cook::ragdoll::joints::{Ball, degrees, hinge, lean};
use crate::cook::ragdoll::shapes::{Blank, Form, frame, square_to};
use crate::cook::ragdoll::{BoneRole, Part, Stance};
use crate::math::Bounds;

/// Percentages of the whole mass.
const TRUNK: [(BoneRole, f32); 3] =
    [(BoneRole::Hips, 11.17), (BoneRole::Spine, 16.33), (BoneRole::Chest, 15.96)];
const HEAD: f32 = 6.94;
const ARM: [f32; 3] = [2.70, 1.63, 0.61];
const LEG: [f32; 3] = [14.16, 4.33, 1.37];

/// The mass of a human, in kg, who is this many metres tall.
const REFERENCE: (f32, f32) = (70.0, 1.8);
/// That human's length from ankle to shoulder, in metres.
const REFERENCE_FRAME: f32 = 1.39;
/// Where the trunk's flesh begins and ends, as levels.
const TRUNK_ENDS: [f32; 2] = [-0.2, 1.15];

impl Human<'_> {
    /// In kg.
    pub fn usual_mass(&self) -> f32 {
        let by_bones = (self.trunk().length() + self.legs.limbs[0].length()) / REFERENCE_FRAME;
        // A cartoon's head may be half its height. A spear is none of it.
        let skin = self.rig.skin.samples.iter().filter(|sample| !self.rig.ignored[sample.bone]);
        let heights = skin.map(|sample| Vec3::splat(sample.position.dot(self.stance.up)));
        let size = (Bounds::of(heights).size().x / REFERENCE.1).clamp(by_bones, 1.8 * by_bones);
        REFERENCE.0 * size * size * size
    }

    pub fn part(&self, bone: usize, role: BoneRole) -> Part {
        for side in 0..2 {
            let segment = |roles: [[BoneRole; 3]; 2]| roles[side].iter().position(|&r| r == role);
            if let Some(segment) = segment(BoneRole::ARMS) {
                return self.arm(side, segment);
            }
            if let Some(segment) = segment(BoneRole::LEGS) {
                return self.leg(side, segment);
            }
        }
        if role == BoneRole::Head { self.skull(bone) } else { self.torso(bone, role) }
    }

    fn bone(&self, role: BoneRole) -> Option<usize> {
        self.cast.iter().find(|(_, cast)| *cast == role).map(|&(bone, _)| bone)
    }

    fn torso(&self, bone: usize, role: BoneRole) -> Part {
        let Stance { up, forward } = self.stance;
        let (place, height) = (self.rig.places[bone], self.trunk().length());
        let slot = TRUNK.iter().position(|&(other, _)| other == role).unwrap_or(0);
        let above = TRUNK[slot + 1..].iter().find_map(|&(role, _)| self.bone(role));
        let level = self.bone_level(bone);
        let from = if slot == 0 { TRUNK_ENDS[0] } else { level.min(0.8) };
        let to = above.map_or(TRUNK_ENDS[1], |above| self.bone_level(above)).max(from + 0.1);
        let [low, high] = [from, to].map(|end| (end - level) * height);

        let width = match above {
            Some(_) => 0.5 * self.legs.across(0).length() + 0.12 * height,
            None => (0.45 * self.arms.across(0).length()).max(0.2 * height),
        };
        let (depth, margin) = (0.2 * height, 0.2 * height);
        let blank = Blank {
            frame: frame(place, up, forward),
            form: Form::Any,
            window: [low - margin, high + if above.is_some() { margin } else { 0.0 }],
            guess: [Vec3::new(-width, low, -depth), Vec3::new(width, high, depth)],
        };

        let present = || TRUNK.iter().filter(|&&(role, _)| self.bone(role).is_some());
        // A lone joint does most of the work of two.
        let range = if present().count() == 3 { 1.0 } else { 1.5 };
        let joint = (slot > 0).then(|| {
            let bend = (forward, [15.0 * range, 35.0 * range]);
            Ball { axis: up, bend, spread: (Vec3::ZERO, [17.5 * range; 2]), twist: 22.0 * range }
                .joint()
        });
        let whole = TRUNK.iter().map(|part| part.1).sum::<f32>()
            + if self.bone(BoneRole::Head).is_some() { 0.0 } else { HEAD };
        let share = TRUNK[slot].1 * whole / present().map(|part| part.1).sum::<f32>();
        Part { blank, joint, share: Some(share) }
    }

    fn skull(&self, bone: usize) -> Part {
        let Stance { up, forward } = self.stance;
        let radius = 0.18 * self.trunk().length();
        let blank = Blank {
            frame: frame(self.rig.places[bone], up, forward),
            form: Form::Any,
            window: [-2.0 * radius, f32::MAX],
            guess: [Vec3::new(-1.0, -0.5, -0.9) * radius, Vec3::new(1.0, 2.0, 1.1) * radius],
        };
        let (bend, spread) = ((forward, [45.0; 2]), (Vec3::ZERO, [40.0; 2]));
        Part {
            blank,
            joint: Some(Ball { axis: up, bend, spread, twist: 60.0 }.joint()),
            share: Some(HEAD),
        }
    }

    fn arm(&self, side: usize, segment: usize) -> Part {
        let Stance { up, forward } = self.stance;
        let arm = &self.arms.limbs[side];
        let out = self.outward(arm);
        let [upper, lower] = directions(arm);
        // 90° in a T pose, and about half that in an A pose.
        let raised = degrees(upper.dot(out), -upper.dot(up));
        let higher = out * -upper.dot(up) + up * upper.dot(out);
        let ahead = degrees(upper.dot(forward), upper.reject_from_normalized(forward).length());
        let joint = match segment {
            0 => Ball {
                axis: upper,
                bend: (forward, [60.0 + ahead, 120.0 - ahead]),
                spread: (higher, [raised + 10.0, 150.0 - raised]),
                twist: 70.0,
            }
            .joint(),
            1 => {
                let folds = lean(upper, lower).filter(|way| way.dot(forward + 0.5 * higher) > 0.3);
                hinge(upper, lower, folds.unwrap_or(forward), 145.0)
            }
            // The wrist also takes the turn of the forearm.
            _ => {
                let (bend, spread) = ((higher, [65.0, 55.0]), (Vec3::ZERO, [25.0; 2]));
                Ball { axis: lower, bend, spread, twist: 45.0 }.joint()
            }
        };
        let has_hand = self.bone(BoneRole::ARMS[side][2]).is_some();
        let blank = if segment < 2 {
            self.shaft(arm, segment, [0.16, 0.15][segment], if has_hand { 0.0 } else { 0.5 })
        } else {
            let length = arm.lengths()[1];
            let half = Vec3::new(0.12, 0.0, 0.15) * length;
            Blank {
                frame: frame(arm.places[2], lower, forward),
                form: Form::Any,
                window: [0.0, 1.3 * length],
                guess: [-half, half.with_y(0.65 * length)],
            }
        };
        Part { blank, joint: Some(joint), share: Some(share(ARM, segment, has_hand)) }
    }

    fn leg(&self, side: usize, segment: usize) -> Part {
        let Stance { up, forward } = self.stance;
        let leg = &self.legs.limbs[side];
        let out = self.outward(leg);
        let [upper, lower] = directions(leg);
        let [ahead, apart] = [forward, out].map(|way| degrees(upper.dot(way), -upper.dot(up)));
        let joint = match segment {
            0 => Ball {
                axis: upper,
                bend: (forward, [20.0 + ahead, 120.0 - ahead]),
                spread: (out, [25.0 + apart, 45.0 - apart.clamp(-45.0, 30.0)]),
                twist: 35.0,
            }
            .joint(),
            1 => hinge(upper, lower, out.cross(upper) * out.cross(up).dot(forward).signum(), 135.0),
            _ => {
                let (bend, spread) = ((up, [45.0, 25.0]), (Vec3::ZERO, [20.0; 2]));
                Ball { axis: forward, bend, spread, twist: 20.0 }.joint()
            }
        };
        let has_foot = self.bone(BoneRole::LEGS[side][2]).is_some();
        let blank = if segment < 2 {
            self.shaft(leg, segment, [0.17, 0.125][segment], if has_foot { 0.0 } else { 0.1 })
        } else {
            let length = leg.lengths()[1];
            let toes = leg.end.map_or(Vec3::ZERO, |foot| self.rig.tips[foot] - leg.places[2]);
            let sole = (-toes.dot(up)).clamp(0.17 * length, length);
            let tip = toes.dot(forward).clamp(0.42 * length, 1.5 * length);
            let width = 0.11 * length;
            Blank {
                frame: frame(leg.places[2], forward, up),
                form: Form::Sole,
                window: [f32::MIN, f32::MAX],
                guess: [Vec3::new(-width, -0.3 * tip, -sole), Vec3::new(width, tip, 0.0)],
            }
        };
        Part { blank, joint: Some(joint), share: Some(share(LEG, segment, has_foot)) }
    }

    /// Sideways, from the middle of the body to a limb.
    pub(super) fn outward(&self, limb: &Limb) -> Vec3 {
        let left = self.stance.up.cross(self.stance.forward);
        left * (limb.places[1] + limb.places[0] - 2.0 * self.legs.middle(0)).dot(left).signum()
    }

    /// A long bone. `girth` is its usual radius, and `extra` what the lower one gains for having no
    /// body after it, both as shares of its length.
    fn shaft(&self, limb: &Limb, segment: usize, girth: f32, extra: f32) -> Blank {
        let (axis, length) = (directions(limb)[segment], limb.lengths()[segment]);
        let half = Vec3::splat(girth * length);
        let length = length * (1.0 + extra * segment as f32);
        Blank {
            frame: frame(limb.places[segment], axis, square_to(axis, self.stance.forward)),
            form: Form::Limb(length),
            window: [0.0, length],
            guess: [-half.with_y(0.0), half.with_y(length)],
        }
    }
}

fn directions(limb: &Limb) -> [Vec3; 2] {
    [0, 1].map(|i| (limb.places[i + 1] - limb.places[i]).normalize())
}

fn share(shares: [f32; 3], segment: usize, has_end: bool) -> f32 {
    shares[segment] + if segment == 1 && !has_end { shares[2] } else { 0.0 }
}
