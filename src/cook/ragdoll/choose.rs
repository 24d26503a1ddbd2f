//! Choosing a creature's key bones: every bone starts as a body, and the joint that would be missed
//! least is frozen, again and again.

use glam::Vec3;

use super::chains::Chains;
use super::rig::Rig;
use super::{BoneRole, least};

/// A joint is frozen, whatever the budget, if it matters less than a lever of this share of the
/// rig's size.
const TRIFLING: f32 = 0.03;
/// How much more a branch's first joint matters than one further out with the same lever. A limb's
/// gives way to the next if that is much longer, as a shoulder blade does.
const FIRST_OF_LIMB: f32 = 1.2;
const FIRST_OF_TAIL: f32 = 2.0;
/// Each prong of a fork reaches this share of the rig's size.
const FORK: f32 = 0.15;
/// How much less a joint matters that only cuts one straight bone of a limb in two.
const SPLIT: f32 = 0.3;
/// The same for the joints of a twig: an ear, a jaw, a belly, a feather, a finger.
const TWIG: f32 = 0.35;
/// A paired limb that reaches less than this share of the rig's size is a twig.
const LEAST_ARM: f32 = 0.1;
/// How much more the joints of a leg matter, and that of the head: the eye goes to them.
const LEG: f32 = 1.6;
const HEAD: f32 = 3.0;
/// A limb is a leg if it ends within this share of the rig's size from the ground.
const GROUNDED: f32 = 0.04;

/// A run of bones that move as one, known by its first.
#[derive(Clone, Copy)]
struct Run {
    /// The run that it continues, and the one that continues it.
    before: Option<usize>,
    after: Option<usize>,
    end: Vec3,
    area: f32,
}

/// Keeps at most `budget` of the `optional` bones, beside the `fixed` ones.
pub fn choose(
    rig: &Rig,
    chains: &Chains,
    up: Vec3,
    fixed: &[usize],
    mut optional: Vec<usize>,
    budget: usize,
) -> Vec<usize> {
    // Where a spine and a tail part, each is a branch.
    let forks = |bone: usize| {
        let onward = rig.children[bone].iter().filter(|&&child| chains.limbs[child].is_none());
        onward.filter(|&&child| rig.reach(child) > FORK * rig.size).nth(1).is_some()
    };
    let run = |bone: usize| Run {
        before: rig.parents[bone]
            .filter(|&parent| chains.next[parent] == Some(bone) && !forks(parent)),
        after: chains.next[bone],
        end: chains.next[bone].map_or(rig.skin_tip(bone), |next| rig.places[next]),
        area: rig.skin.areas[bone],
    };
    let mut runs: Vec<Run> = (0..rig.places.len()).map(run).collect();
    let length = |runs: &[Run], bone: usize| runs[bone].end.distance(rig.places[bone]);
    let total_length: f32 = rig.order.iter().map(|&bone| length(&runs, bone)).sum();
    let weights = weights(rig, chains, &runs, up);
    let worth = |runs: &[Run], bone: usize| {
        let own = length(runs, bone).max(1e-6 * rig.size);
        let above = runs[bone].before.map(|before| rig.distance(before, bone));
        let first = if chains.limbs[bone].is_some() { FIRST_OF_LIMB } else { FIRST_OF_TAIL };
        let lever = above.map_or(first * own, |above| 2.0 * own * above / (own + above));
        // A thick part matters more than a whisker of the same length.
        let girth = if rig.has_skin() { runs[bone].area * total_length / own } else { 1.0 };
        lever * girth.sqrt().clamp(0.6, 1.2) * weights[bone]
    };

    let mut kept = vec![false; runs.len()];
    fixed.iter().chain(&optional).for_each(|&bone| kept[bone] = true);
    rig.order.iter().filter(|&&bone| !kept[bone]).for_each(|&bone| freeze(&mut runs, bone));
    while let Some(bone) = least(optional.iter().copied(), |&bone| worth(&runs, bone)) {
        if optional.len() <= budget && worth(&runs, bone) > TRIFLING * rig.size {
            break;
        }
        let goes = |other: &mut usize| *other == bone || Some(*other) == chains.twins[bone];
        optional.extract_if(.., goes).for_each(|bone| freeze(&mut runs, bone));
    }
    optional
}

/// What each joint's worth is multiplied by, for the kind of part that it is in.
fn weights(rig: &Rig, chains: &Chains, runs: &[Run], up: Vec3) -> Vec<f32> {
    let ground = rig.lowest(up);
    let mut branches = vec![1.0; runs.len()];
    for &bone in &rig.order[1..] {
        let parent = rig.parents[bone].unwrap_or(bone);
        let in_limb = chains.limbs[bone].is_some();
        let first = chains.limbs[bone] == Some(bone);
        branches[bone] = if first && rig.tips[bone].dot(up) - ground < GROUNDED * rig.size {
            LEG
        } else if chains.next[parent] == Some(bone) {
            branches[parent]
        } else if rig.reach(bone) < rig.size * if first { LEAST_ARM } else { FORK }
            || (in_limb && !first)
        {
            TWIG
        } else {
            1.0
        };
    }
    let weight = |(bone, run): (usize, &Run)| {
        let (place, stem) = (rig.places[bone], &rig.names[bone].stem);
        let splits = |before: usize| {
            let straight = (place - rig.places[before]).angle_between(run.end - place) < 0.1;
            straight && !stem.is_empty() && *stem == rig.names[before].stem
        };
        if rig.playing(BoneRole::Head) == Some(bone) {
            HEAD
        } else if chains.limbs[bone].is_some() && run.before.is_some_and(splits) {
            SPLIT * branches[bone]
        } else {
            branches[bone]
        }
    };
    runs.iter().enumerate().map(weight).collect()
}

fn freeze(runs: &mut [Run], bone: usize) {
    let Run { before, after, end, area } = runs[bone];
    if let Some(before) = before {
        runs[before] = Run { after, end, area: runs[before].area + area, ..runs[before] };
    }
    if let Some(after) = after {
        runs[after].before = before;
    }
}
