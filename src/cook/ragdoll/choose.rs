//! Choosing a creature's key bones: every bone starts as a body, and the joint that would be missed
//! least is frozen, again and again.

use glam::Vec3;

use super::least;
use super::rig::Rig;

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

/// Which bones lie in limbs, and which way each chain runs on.
pub struct Chains {
    /// The first bone of the paired limb that each bone is in.
    pub limbs: Vec<Option<usize>>,
    pub twins: Vec<Option<usize>>,
    /// The child that continues each bone. A limb does not continue the spine.
    pub next: Vec<Option<usize>>,
}

impl Chains {
    pub fn new(rig: &Rig, pairs: &[[usize; 2]]) -> Self {
        let none = vec![None; rig.places.len()];
        let (mut limbs, mut twins, mut next) = (none.clone(), none.clone(), none);
        for &[a, b] in pairs {
            (limbs[a], limbs[b]) = (Some(a), Some(b));
            for (a, b) in rig.path(a).zip(rig.path(b)) {
                (twins[a], twins[b]) = (Some(b), Some(a));
            }
        }
        for &bone in &rig.order {
            limbs[bone] = limbs[bone].or(rig.parents[bone].and_then(|parent| limbs[parent]));
            let onward = rig.children[bone].iter().copied().filter(|&c| limbs[c] != Some(c));
            next[bone] = least(onward, |&child| -rig.tips[child].distance(rig.places[bone]));
        }
        Self { limbs, twins, next }
    }
}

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
    let is_split = |(bone, run): (usize, &Run)| {
        let [place, end] = [rig.places[bone], run.end];
        run.before.filter(|_| chains.limbs[bone].is_some()).is_some_and(|before| {
            let straight = (place - rig.places[before]).angle_between(end - place) < 0.1;
            let stem = &rig.names[bone].stem;
            straight && !stem.is_empty() && *stem == rig.names[before].stem
        })
    };
    let splits: Vec<bool> = runs.iter().enumerate().map(is_split).collect();
    let worth = |runs: &[Run], bone: usize| {
        let own = length(runs, bone).max(1e-6 * rig.size);
        let above = runs[bone].before.map(|before| rig.distance(before, bone));
        let first = if chains.limbs[bone].is_some() { FIRST_OF_LIMB } else { FIRST_OF_TAIL };
        let lever = above.map_or(first * own, |above| 2.0 * own * above / (own + above));
        // A thick part matters more than a whisker of the same length.
        let girth = if rig.has_skin() { runs[bone].area * total_length / own } else { 1.0 };
        lever * girth.sqrt().clamp(0.3, 1.3) * if splits[bone] { SPLIT } else { 1.0 }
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

fn freeze(runs: &mut [Run], bone: usize) {
    let Run { before, after, end, area } = runs[bone];
    if let Some(before) = before {
        runs[before] = Run { after, end, area: runs[before].area + area, ..runs[before] };
    }
    if let Some(after) = after {
        runs[after].before = before;
    }
}
