//! Finding limbs by symmetry, and a limb's three joints by proportion.

use super::rig::Rig;
use super::{greatest, least};

/// A limb reaches at least this share of the rig's size.
const LEAST_REACH: f32 = 0.06;
/// Twins are compared over this many bones. Further out, one hand may hold something.
const COMPARED: usize = 3;
/// Twins' bones differ in length by less than this share, plus this share of the rig's size.
const TOLERANCE: (f32, f32) = (0.1, 0.01);
/// A bone's limbs are among this many of its children.
const MAX_SIBLINGS: usize = 64;
/// A wrist or an ankle is among the first so many bones of its limb.
const MAX_DEPTH: usize = 16;

/// The first bones of limbs that mirror each other, the longest first. None lies inside another.
pub fn pairs(rig: &Rig) -> Vec<[usize; 2]> {
    let mut inside = vec![false; rig.places.len()];
    let mut pairs = Vec::new();
    for &bone in &rig.order {
        inside[bone] |= rig.parents[bone].is_some_and(|parent| inside[parent]);
        if inside[bone] {
            continue;
        }
        let long = |child: &usize| rig.reach(*child) > LEAST_REACH * rig.size;
        let mut single: Vec<usize> =
            rig.children[bone].iter().copied().filter(long).take(MAX_SIBLINGS).collect();
        while let Some(a) = single.pop() {
            let twins =
                (0..single.len()).filter_map(|i| Some((i, mismatch(rig, bone, a, single[i])?)));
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
fn mismatch(rig: &Rig, parent: usize, a: usize, b: usize) -> Option<f32> {
    let lengths = |first: usize| {
        let path: Vec<usize> = [parent].into_iter().chain(rig.path(first).take(COMPARED)).collect();
        Vec::from_iter(path.windows(2).map(|link| rig.distance(link[0], link[1])))
    };
    let (ours, theirs) = (lengths(a), lengths(b));
    let alike = |(x, y): (&f32, &f32)| (x - y).abs() < TOLERANCE.0 * x + TOLERANCE.1 * rig.size;
    let apart = rig.tips[a].distance(rig.tips[b]) > TOLERANCE.1 * rig.size;
    let twins = apart && ours.len() == theirs.len() && ours.iter().zip(&theirs).all(alike);
    twins.then(|| ours.iter().zip(&theirs).map(|(x, y)| (x - y).abs()).sum())
}

/// The shoulder, elbow and wrist of each of a pair, or the hip, knee and ankle, and how unlike a
/// human's they are.
pub fn joints(rig: &Rig, pair: [usize; 2], arm: bool) -> Option<([[usize; 3]; 2], f32)> {
    let paths = pair.map(|first| Vec::from_iter(rig.path(first).take(MAX_DEPTH)));
    let count = paths[0].len().min(paths[1].len());
    let usable: Vec<usize> =
        (0..count).filter(|&i| paths.iter().all(|path| rig.is_eligible(path[i]))).collect();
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
