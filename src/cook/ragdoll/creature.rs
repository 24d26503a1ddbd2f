//! Shapes and joints for any animal, and for what a humanoid has beyond the human.

use glam::Vec3;

use super::chains::Chains;
use super::joints::{Ball, hinge, lean};
use super::rig::{Rig, segment_distance};
use super::shapes::{Blank, Form, frame, square_to};
use super::skin::Sample;
use super::{Key, Part, RagdollCookSettings, Stance, greatest, least, snapped};
use crate::ragdoll::{BodyData, JointData, ShapeData};

/// A limb is a leg if the cosine between it and the way down is above this.
const LEG_COSINE: f32 = 0.6;
/// A body beside the back that has under this share of the skin takes some of the back's.
const SCANT: f32 = 0.005;
/// How far a creature's knee or elbow folds, in degrees.
const FOLD: f32 = 130.0;

/// Which ways are up and forward, from where the limbs point and where the head is.
pub fn stance(
    rig: &Rig,
    chains: &Chains,
    pairs: &[[usize; 2]],
    settings: &RagdollCookSettings,
) -> Stance {
    let (root, found) = (rig.order[0], standing_axis(rig, chains, pairs));
    let up = match (settings.up, settings.forward) {
        (Some(up), _) => up.normalize(),
        (None, Some(forward)) => square_to(forward.normalize(), found),
        (None, None) => found,
    };

    let middle = || rig.order.iter().copied().filter(|&bone| chains.limbs[bone].is_none());
    let offset = |bone: usize| (rig.places[bone] - rig.places[root]).reject_from_normalized(up);
    let named = |word: &str| {
        let bones = middle().filter(|&bone| rig.names[bone].stem.contains(word));
        greatest(bones.map(offset), |offset| offset.length()).and_then(Vec3::try_normalize)
    };
    // Spines are rigged from the hips forward, so the last limbs to branch off are in front.
    let last_limbs = greatest(pairs.iter(), |pair| rig.lineage(pair[0]).count() as f32)
        .map(|&[a, b]| offset(a) + offset(b))
        .filter(|offset| offset.length() > 0.2 * rig.size);
    let highest = || greatest(middle(), |&bone| rig.places[bone].dot(up)).map(offset);
    let forward = (settings.forward.or(named("head")).or(named("tail").map(|tail| -tail)))
        .or(last_limbs)
        .or(highest().and_then(Vec3::try_normalize));
    Stance { up, forward: square_to(up, snapped(forward.unwrap_or(Vec3::Z).normalize())) }
}

/// The model's axis under which most limbs end on the ground, or else y.
fn standing_axis(rig: &Rig, chains: &Chains, pairs: &[[usize; 2]]) -> Vec3 {
    let widths = pairs.iter().map(|&[a, b]| rig.tips[a] - rig.tips[b]);
    let across = greatest(widths, |width| width.length()).unwrap_or_default().normalize_or_zero();
    let support = |&up: &Vec3| {
        let ground = rig.lowest(up);
        let feet =
            chains.firsts().filter(|&limb| rig.tips[limb].dot(up) - ground < 0.04 * rig.size);
        let habit = if up == Vec3::Y { 1.5 } else { 1.0 };
        habit * (0.5 + feet.count() as f32)
    };
    let axes = [Vec3::Y, Vec3::Z, Vec3::X, Vec3::NEG_Y, Vec3::NEG_Z, Vec3::NEG_X];
    greatest(axes.into_iter().filter(|axis| axis.dot(across).abs() < 0.8), support)
        .unwrap_or(Vec3::Y)
}

pub struct Creature<'a> {
    pub rig: &'a Rig,
    pub chains: &'a Chains,
    pub keys: &'a [Key],
    pub stance: Stance,
}

impl Creature<'_> {
    pub fn part(&self, index: usize) -> Part {
        let (rig, bone) = (self.rig, self.keys[index].bone);
        let (axis, length) = self.line(index);
        // With no skin, a branch is the thicker the more it carries.
        let carried = self.keys.iter().filter(|key| rig.descends(key.bone, bone)).count();
        let share = carried as f32 / self.keys.len() as f32;
        let radius = (0.06 * rig.size * share.sqrt()).min(0.45 * length);
        let in_limb = self.chains.limbs[bone].is_some() && self.next(index).is_some();
        let blank = Blank {
            frame: frame(rig.places[bone], axis, self.across(axis)),
            form: match self.next(index) {
                Some(_) if in_limb => Form::Limb(length),
                Some(_) => Form::Link(length),
                None if self.chains.limbs[bone].is_some() => Form::Link(length),
                None => Form::Any,
            },
            window: if in_limb { [0.0, length] } else { [f32::MIN, f32::MAX] },
            guess: [Vec3::splat(-radius).with_y(0.0), Vec3::splat(radius).with_y(length)],
        };
        Part { blank, joint: self.joint(index), share: None }
    }

    /// Hands the skin of the back to whichever of its bodies is nearest. Artists often weight a
    /// whole trunk to one or two of its bones.
    pub fn even_out_back(&self, skins: &mut [Vec<Sample>]) {
        let span = |index: usize| {
            let ((axis, length), from) = (self.line(index), self.rig.places[self.keys[index].bone]);
            (index, from, from + axis * length)
        };
        let is_bare = |index: usize| {
            let Key { bone, parent, .. } = self.keys[index];
            let scant = skins[index].iter().map(|sample| sample.area).sum::<f32>() < SCANT;
            scant && self.chains.limbs[bone].is_none() && parent.is_some_and(|up| self.is_back(up))
        };
        let shares = |&index: &usize| self.is_back(index) || is_bare(index);
        let back: Vec<_> = (0..self.keys.len()).filter(shares).map(span).collect();
        let pool: Vec<Sample> = back.iter().flat_map(|b| std::mem::take(&mut skins[b.0])).collect();
        for sample in pool {
            let nearest = least(&back, |b| segment_distance(sample.position, b.1, b.2));
            nearest.into_iter().for_each(|b| skins[b.0].push(sample));
        }
    }

    /// The bodies that must not collide: the top of a limb slides over the flank as it swings, and
    /// a wing folds into itself and against the back.
    pub fn rubbing(&self, bodies: &[BodyData]) -> Vec<[u32; 2]> {
        let parent = |index: usize| self.keys[index].parent;
        let jointed = |a: usize, b: usize| parent(a) == Some(b) || parent(b) == Some(a);
        let limb = |index: usize| self.chains.limbs[self.keys[index].bone];
        let rubs = |&[other, own]: &[usize; 2]| {
            let mut above = std::iter::successors(parent(own), |&up| parent(up)).take(2);
            let socket = above.find(|&up| limb(up).is_none());
            let flank = socket.is_some_and(|socket| other == socket || jointed(other, socket));
            let flat = matches!(bodies[own].shapes[..], [ShapeData::Box { .. }]);
            let rubs = match limb(other) {
                Some(first) => Some(first) == limb(own) && other < own,
                None => flank || (flat && self.is_back(other)),
            };
            limb(own).is_some() && rubs && !jointed(other, own)
        };
        let count = self.keys.len();
        let pairs = (0..count).flat_map(|own| (0..count).map(move |other| [other, own]));
        pairs.filter(rubs).map(|pair| pair.map(|body| body as u32)).collect()
    }

    /// Whether limbs hang from a body, or from any after it.
    fn is_back(&self, index: usize) -> bool {
        let (bone, limbs) = (self.keys[index].bone, &self.chains.limbs);
        let bears = |key: &Key| limbs[key.bone].is_some() && self.rig.descends(key.bone, bone);
        limbs[bone].is_none() && self.keys.iter().any(bears)
    }

    /// The body that continues one.
    fn next(&self, index: usize) -> Option<usize> {
        let onward = |&bone: &usize| self.chains.next[bone];
        let mut chain = std::iter::successors(onward(&self.keys[index].bone), onward);
        chain.find_map(|bone| self.keys.iter().position(|key| key.bone == bone))
    }

    /// The direction and length of a body.
    fn line(&self, index: usize) -> (Vec3, f32) {
        let (rig, Key { bone, parent, .. }) = (self.rig, self.keys[index]);
        let end = match self.next(index) {
            Some(next) => rig.places[self.keys[next].bone],
            None => {
                let chain = std::iter::successors(Some(bone), |&bone| self.chains.next[bone]);
                rig.skin_tip(chain.last().unwrap_or(bone))
            }
        };
        let (line, shortest) = (end - rig.places[bone], 0.01 * rig.size);
        if line.length() > shortest {
            return (line.normalize(), line.length());
        }
        let from = parent.map(|parent| rig.places[bone] - rig.places[self.keys[parent].bone]);
        (from.and_then(Vec3::try_normalize).unwrap_or(self.stance.forward), 8.0 * shortest)
    }

    /// The way across a body that lies in the animal's plane of symmetry, or nearest to it.
    fn across(&self, axis: Vec3) -> Vec3 {
        let Stance { up, forward } = self.stance;
        if axis.dot(forward).abs() < axis.dot(up).abs() { forward } else { up }
    }

    fn joint(&self, index: usize) -> Option<JointData> {
        let Key { bone, parent, .. } = self.keys[index];
        let (parent, (axis, length)) = (parent?, self.line(index));
        let ball = |bend: f32, spread: f32, twist: f32| {
            let (bend, spread) = ((self.across(axis), [bend; 2]), (Vec3::ZERO, [spread; 2]));
            Ball { axis, bend, spread, twist }.joint()
        };
        let limb_of = |key: &Key| self.chains.limbs[key.bone];
        let Some(limb) = self.chains.limbs[bone] else {
            // The back is stiffer than a neck or a tail.
            let is_back = self.is_back(index);
            return Some(if is_back { ball(22.0, 22.0, 15.0) } else { ball(40.0, 40.0, 20.0) });
        };
        let above = std::iter::successors(Some(parent), |&key| self.keys[key].parent);
        let depth = above.take_while(|&key| limb_of(&self.keys[key]) == Some(limb)).count();
        if depth == 0 {
            return Some(ball(65.0, 35.0, 20.0));
        }
        let (upper, upper_length) = self.line(parent);
        let is_paw = depth > 1 && self.next(index).is_none() && length < 0.7 * upper_length;
        // A leg that splays a little still swings straight ahead.
        let fore_and_aft = |way: Vec3| {
            let level = way.reject_from_normalized(self.stance.up.cross(self.stance.forward));
            if level.length() > 0.8 && self.leg_fold(limb, depth).is_some() { level } else { way }
        };
        let fold = lean(upper, axis).map(fore_and_aft).or_else(|| self.leg_fold(limb, depth));
        Some(match fold.filter(|_| !is_paw && self.next(parent) == Some(index)) {
            Some(towards) => hinge(upper, axis, towards, FOLD),
            None => ball(45.0, if is_paw { 15.0 } else { 45.0 }, 15.0),
        })
    }

    /// The way that a straight leg folds: a foreleg forward at the elbow and back at the wrist, and
    /// a hind leg back at the knee and forward at the hock.
    fn leg_fold(&self, limb: usize, depth: usize) -> Option<Vec3> {
        let (rig, Stance { up, forward }) = (self.rig, self.stance);
        let is_leg = |&first: &usize| {
            (rig.places[first] - rig.tips[first]).dot(up) > LEG_COSINE * rig.reach(first)
        };
        let legs = self.keys.iter().filter_map(|key| self.chains.limbs[key.bone]).filter(is_leg);
        let lead = |other: usize| (rig.places[limb] - rig.places[other]).dot(forward);
        let in_front = legs.map(lead).sum::<f32>() > 0.1 * rig.size;
        is_leg(&limb).then_some(if in_front == (depth % 2 == 1) { forward } else { -forward })
    }
}
