//! Finding limbs by symmetry, and a limb's three joints by proportion.

use glam::Vec3;

use super::rig::Rig;
use super::{greatest, least};

/// A limb reaches at least this share of the rig's size.
const LEAST_REACH: f32 = 0.02;
/// Twins are compared over this many bones. Further out, one hand may hold something.
const COMPARED: usize = 3;
/// Twins' bones differ in length by less than this share, plus this share of the rig's size.
const TOLERANCE: (f32, f32) = (0.1, 0.005);
/// Twins lie equally far from the middle of the rig, to within this share of its size.
const LOPSIDED: f32 = 0.04;
/// A bone's limbs are among this many of its children.
const MAX_SIBLINGS: usize = 64;
/// A wrist or an ankle is among the first so many bones of its limb.
const MAX_DEPTH: usize = 16;

/// The first bones of limbs that mirror each other, the longest first. None lies inside another.
pub fn pairs(rig: &Rig) -> Vec<[usize; 2]> {
    let mut inside = vec![false; rig.places.len()];
    let mut pairs = Vec::new();
    let sum: Vec3 = rig.order.iter().map(|&bone| rig.places[bone]).sum();
    let middle = sum / rig.order.len() as f32;
    let mut counts = vec![1; rig.places.len()];
    for &bone in rig.order.iter().rev() {
        rig.parents[bone].into_iter().for_each(|parent| counts[parent] += counts[bone]);
    }
    for &bone in &rig.order {
        inside[bone] |= rig.parents[bone].is_some_and(|parent| inside[parent]);
        if inside[bone] {
            continue;
        }
        let long = |child: &usize| rig.reach(*child) > LEAST_REACH * rig.size;
        let mut single: Vec<usize> =
            rig.children[bone].iter().copied().filter(long).take(MAX_SIBLINGS).collect();
        while let Some(a) = single.pop() {
            let as_many = |&i: &usize| {
                counts[a].max(counts[single[i]]) <= 2 * counts[a].min(counts[single[i]]) + 2
            };
            let twins = (0..single.len())
                .filter(as_many)
                .filter_map(|i| Some((i, mismatch(rig, middle, bone, [a, single[i]])?)));
            if let Some((index, _)) = least(twins, |&(_, mismatch)| mismatch) {
                let b = single.remove(index);
                (inside[a], inside[b]) = (true, true);
                pairs.push([b, a]);
            }
        }
    }
    pairs.sort_by(|a, b| rig.reach(b[0]).total_cmp(&rig.reach(a[0])));
    pairs
}

/// How unlike two children of a bone are, if they could be twins.
fn mismatch(rig: &Rig, middle: Vec3, parent: usize, [a, b]: [usize; 2]) -> Option<f32> {
    let named_alike = match (rig.names[a].side, rig.names[b].side) {
        (None, None) => rig.names[a].stem == rig.names[b].stem,
        (ours, theirs) => ours.zip(theirs).is_some_and(|(ours, theirs)| ours != theirs),
    };
    let out = |bone: usize| rig.places[bone].distance(middle);
    let leans = rig.path(a).zip(rig.path(b)).take(COMPARED).map(|(a, b)| (out(a) - out(b)).abs());
    let lean = leans.fold(0.0, f32::max);
    let lengths = |first: usize| {
        let path: Vec<usize> = [parent].into_iter().chain(rig.path(first).take(COMPARED)).collect();
        Vec::from_iter(path.windows(2).map(|link| rig.distance(link[0], link[1])))
    };
    let (ours, theirs) = (lengths(a), lengths(b));
    let alike = |(x, y): (&f32, &f32)| (x - y).abs() < TOLERANCE.0 * x + TOLERANCE.1 * rig.size;
    let apart = rig.tips[a].distance(rig.tips[b]) > TOLERANCE.1 * rig.size;
    let mirrored = named_alike && apart && lean < LOPSIDED * rig.size;
    let twins = mirrored && ours.len() == theirs.len() && ours.iter().zip(&theirs).all(alike);
    twins.then(|| lean + ours.iter().zip(&theirs).map(|(x, y)| (x - y).abs()).sum::<f32>())
}

/// Whether twin bones are collar bones, shoulder blades or wings of the pelvis: short bones that
/// lead from near the spine to the side of the trunk, where the limb itself begins.
pub fn is_girdle(rig: &Rig, [a, b]: [usize; 2]) -> bool {
    let Some((next_a, next_b)) = rig.path(a).zip(rig.path(b)).nth(1) else { return false };
    let (inner, outer) = (rig.distance(a, b), rig.distance(next_a, next_b));
    let short = rig.distance(a, next_a) < 0.65 * rig.reach(next_a);
    let named = rig.names[a].is_girdle() && rig.path(a).nth(3).is_some();
    named || (short && inner <= 0.65 * outer && outer < 0.16 * rig.size)
}

/// The shoulder, elbow and wrist of each of a pair, or the hip, knee and ankle, and how unlike a
/// human's they are.
pub fn joints(rig: &Rig, pair: [usize; 2], arm: bool) -> Option<([[usize; 3]; 2], f32)> {
    let twins = rig.path(pair[0]).zip(rig.path(pair[1]));
    // A hanging arm has the same look, and its shoulder is found by other means.
    let girdle = twins.take_while(|&twins| !arm && is_girdle(rig, twins.into())).count();
    let paths = pair.map(|first| Vec::from_iter(rig.path(first).skip(girdle).take(MAX_DEPTH)));
    let count = paths[0].len().min(paths[1].len());
    let usable: Vec<usize> =
        (0..count).filter(|&i| paths.iter().all(|path| !rig.names[path[i]].corrective)).collect();
    let mut best = None;
    for (n, &i) in usable.iter().enumerate() {
        for (m, &j) in usable.iter().enumerate().skip(n + 1) {
            for &k in &usable[m + 1..] {
                let offset = arm.then(|| 0.5 * rig.distance(paths[0][i], paths[1][i]));
                let [left, right] = paths.each_ref().map(|p| oddness(rig, p, [i, j, k], offset));
                let chosen = paths.each_ref().map(|path| [i, j, k].map(|index| path[index]));
                best = least(best.into_iter().chain([(chosen, left.min(right))]), |best| best.1);
            }
        }
    }
    best.filter(|(_, oddness)| oddness.is_finite())
}

/// `offset` is how far an arm's first joint lies from the middle of the body.
fn oddness(rig: &Rig, path: &[usize], [i, j, k]: [usize; 3], offset: Option<f32>) -> f32 {
    /// A shoulder lies this share of the way from the spine to the wrist.
    const SHOULDER: f32 = 0.25;
    /// A hand or a foot is up to this share of the rest of its limb.
    const EXTREMITY: f32 = 0.5;
    let (upper, lower) = (rig.distance(path[i], path[j]), rig.distance(path[j], path[k]));
    if upper.min(lower) < 0.02 * rig.size {
        return f32::INFINITY;
    }
    let length = upper + lower;
    let unequal = libm::logf(upper / lower).abs();
    let misplaced = match offset {
        Some(offset) => 3.0 * (offset / (offset + length) - SHOULDER).abs(),
        None => 2.0 * rig.distance(path[0], path[i]) / length,
    };
    let left_over = 2.0 * (rig.reach(path[k]) / length - EXTREMITY).clamp(0.0, 0.5);
    let skipped = skipping(rig, &path[i..=j]) + skipping(rig, &path[j..=k]);
    // Fingers fan out from the hand, and not from further up.
    let long = |child: &&usize| !rig.children[**child].is_empty();
    let fans = |&bone: &usize| rig.children[bone].iter().filter(long).count() > 2;
    let past_hand = if path[j + 1..k].iter().any(fans) { 1.0 } else { 0.0 };
    unequal + misplaced + left_over + skipped + past_hand
}

/// The cost of taking a run of bones as one. Twist bones cut a straight bone into equal lengths.
fn skipping(rig: &Rig, run: &[usize]) -> f32 {
    let lengths = || run.windows(2).map(|link| rig.distance(link[0], link[1]));
    let [shortest, longest] = [least(lengths(), |&l| l), greatest(lengths(), |&l| l)];
    let uneven = 1.0 - shortest.unwrap_or(1.0) / longest.unwrap_or(1.0);
    let crooked = lengths().sum::<f32>() / rig.distance(run[0], run[run.len() - 1]) - 1.0;
    0.05 * (run.len() - 2) as f32 + 0.5 * uneven + 5.0 * crooked
}
