//! Recognising a humanoid: by the caller's roles, then by names, then by structure.

mod crowding;
mod parts;

use glam::Vec3;

use super::rig::Rig;
use super::shapes::square_to;
use super::{BodyPlan, BoneRole, RagdollCookSettings, Stance, greatest, least, limbs, snapped};

/// The fewest bodies of a humanoid: hips, chest, head, and two to a limb.
pub const LEAST_BODIES: u32 = 11;
/// The cosine between the legs and the trunk is below this in what stands upright.
const UPRIGHT: f32 = -0.6;
/// Arms and legs are among this many of the longest pairs of limbs.
const CONTENDERS: usize = 16;

/// An arm or a leg.
#[derive(Clone, Copy)]
struct Limb {
    upper: usize,
    lower: usize,
    /// The hand or foot.
    end: Option<usize>,
    /// Its three joints.
    places: [Vec3; 3],
}

impl Limb {
    fn new(rig: &Rig, upper: usize, lower: usize, end: Option<usize>) -> Option<Self> {
        let [a, b] = [upper, lower].map(|bone| rig.places[bone]);
        let tip = Some(rig.tips[lower]).filter(|tip| tip.distance(b) > 0.4 * a.distance(b));
        let c = end.map(|end| rig.places[end]).or(tip).unwrap_or(2.0 * b - a);
        let limb = Self { upper, lower, end, places: [a, b, c] };
        let [first, second] = limb.lengths();
        (first.min(second) > 0.25 * first.max(second)).then_some(limb)
    }

    fn lengths(&self) -> [f32; 2] {
        [0, 1].map(|i| self.places[i].distance(self.places[i + 1]))
    }

    fn length(&self) -> f32 {
        self.lengths().iter().sum()
    }

    /// How far the middle joint stands out from the line between the others, in lengths.
    fn kink(&self) -> Vec3 {
        let [a, b, c] = self.places;
        (b - a).reject_from_normalized((c - a).normalize_or_zero()) / self.length()
    }
}

/// Two limbs that may be the arms, or the legs.
#[derive(Clone, Copy)]
struct Pair {
    limbs: [Limb; 2],
    /// Whether the first is known to be the left.
    sided: bool,
    oddness: f32,
}

impl Pair {
    /// Halfway between the two at one of their joints.
    fn middle(&self, joint: usize) -> Vec3 {
        self.limbs[0].places[joint].midpoint(self.limbs[1].places[joint])
    }

    /// From the second to the first.
    fn across(&self, joint: usize) -> Vec3 {
        self.limbs[0].places[joint] - self.limbs[1].places[joint]
    }

    fn named(rig: &Rig, roles: [[BoneRole; 3]; 2]) -> Option<Self> {
        let [left, right] = roles.map(|[upper, lower, end]| {
            Limb::new(rig, rig.playing(upper)?, rig.playing(lower)?, rig.playing(end))
        });
        Some(Self { limbs: [left?, right?], sided: true, oddness: 0.0 })
    }

    fn found(rig: &Rig, pair: [usize; 2], arm: bool) -> Option<Self> {
        let (joints, oddness) = limbs::joints(rig, pair, arm)?;
        let [a, b] = joints.map(|joints| {
            let [upper, lower, end] = joints.map(|bone| Some(bone).filter(|&b| rig.is_eligible(b)));
            Limb::new(rig, upper?, lower?, end)
        });
        Some(Self { limbs: [a?, b?], sided: false, oddness })
    }
}

/// A rig that has been recognised.
pub struct Human<'a> {
    rig: &'a Rig,
    arms: Pair,
    legs: Pair,
    pub stance: Stance,
    /// Whether anything showed which way it faces.
    pub facing_is_known: bool,
    /// The bones that get bodies, the hips first.
    pub cast: Vec<(usize, BoneRole)>,
}

impl<'a> Human<'a> {
    pub fn find(
        rig: &'a Rig,
        pairs: &[[usize; 2]],
        settings: &RagdollCookSettings,
    ) -> Option<Self> {
        let pairs = &pairs[..pairs.len().min(CONTENDERS)];
        let contenders = |roles, arm: bool| match Pair::named(rig, roles) {
            Some(pair) => vec![pair],
            None => pairs.iter().filter_map(|&pair| Pair::found(rig, pair, arm)).collect(),
        };
        let (arms, legs) = (contenders(BoneRole::ARMS, true), contenders(BoneRole::LEGS, false));
        let vouched = settings.plan == BodyPlan::Humanoid
            || rig.given.contains(&Some(BoneRole::LeftUpperLeg));
        let ways = arms.iter().flat_map(|&arms| legs.iter().map(move |&legs| (arms, legs)));
        let scored = ways.filter_map(|(arms, legs)| {
            let upright = stands_upright(rig, pairs, &arms, &legs);
            let score = likeness(rig, &arms, &legs)? + if upright { rig.size } else { 0.0 };
            (upright || vouched).then_some((arms, legs, score))
        });
        let (mut arms, mut legs, _) = greatest(scored, |&(.., score)| score)?;

        let (stance, facing_is_known) = stance(rig, &arms, &legs, settings);
        for pair in [&mut arms, &mut legs] {
            if !pair.sided && pair.across(0).dot(stance.up.cross(stance.forward)) < 0.0 {
                pair.limbs.reverse();
            }
        }
        let mut human = Self { rig, arms, legs, stance, facing_is_known, cast: Vec::new() };
        human.cast = human.choose(settings.max_bodies as usize)?;
        Some(human)
    }

    /// From between the hip joints to between the shoulders.
    fn trunk(&self) -> Vec3 {
        self.arms.middle(0) - self.legs.middle(0)
    }

    /// How far up the trunk a place is: 0 at the hip joints and 1 at the shoulders.
    fn level(&self, place: Vec3) -> f32 {
        (place - self.legs.middle(0)).dot(self.trunk()) / self.trunk().length_squared()
    }

    fn bone_level(&self, bone: usize) -> f32 {
        self.level(self.rig.places[bone])
    }

    fn given(&self, role: BoneRole) -> Option<usize> {
        self.rig.playing(role).filter(|&bone| self.rig.given[bone].is_some())
    }

    /// The last bone that two others both descend from.
    fn fork(&self, a: usize, b: usize) -> usize {
        self.rig.lineage(a).find(|&above| self.rig.descends(b, above)).unwrap_or(self.rig.order[0])
    }

    fn choose(&self, budget: usize) -> Option<Vec<(usize, BoneRole)>> {
        let shoulders = self.fork(self.arms.limbs[0].upper, self.arms.limbs[1].upper);
        let hips = self.given(BoneRole::Hips).unwrap_or_else(|| self.hips(shoulders));
        let named = self.rig.playing(BoneRole::Head).filter(|&head| self.bone_level(head) > 0.8);
        let head = self.given(BoneRole::Head).or(named).or_else(|| self.head(shoulders));
        let [spine, chest] = self.spine(hips, head, shoulders);

        let trunk =
            [(Some(hips), BoneRole::Hips), (chest, BoneRole::Chest), (head, BoneRole::Head)];
        let mut cast = trunk.to_vec();
        let mut extras = Vec::new();
        for (pair, roles) in [(&self.legs, BoneRole::LEGS), (&self.arms, BoneRole::ARMS)] {
            for (limb, roles) in pair.limbs.iter().zip(roles) {
                cast.extend([(Some(limb.upper), roles[0]), (Some(limb.lower), roles[1])]);
            }
            extras.push([0, 1].map(|side| (pair.limbs[side].end, roles[side][2])).to_vec());
        }
        // On a small budget feet come first, then the waist, then hands.
        extras.insert(1, vec![(spine, BoneRole::Spine)]);
        cast.retain(|(bone, _)| bone.is_some());
        for mut extra in extras {
            extra.retain(|(bone, _)| bone.is_some());
            if cast.len() + extra.len() <= budget {
                cast.extend(extra);
            }
        }
        let cast: Vec<_> =
            cast.into_iter().filter_map(|(bone, role)| Some((bone?, role))).collect();
        let distinct = (0..cast.len()).all(|i| cast[..i].iter().all(|other| other.0 != cast[i].0));
        distinct.then_some(cast)
    }

    fn hips(&self, shoulders: usize) -> usize {
        let legs = self.fork(self.legs.limbs[0].upper, self.legs.limbs[1].upper);
        let fork = self.fork(legs, shoulders);
        let is_low = |&bone: &usize| (-0.45..0.6).contains(&self.bone_level(bone));
        let above: Vec<usize> = self.rig.lineage(fork).take_while(is_low).collect();
        let is_pelvis = |bone: &usize| self.rig.playing(BoneRole::Hips) == Some(*bone);
        // A Biped's legs hang from its spine, so the fork may not be the pelvis.
        let top = above.last().and_then(|&top| {
            above.iter().copied().find(|&bone| self.rig.distance(bone, top) < 0.01 * self.rig.size)
        });
        above.iter().copied().find(is_pelvis).or(top).unwrap_or(legs)
    }

    fn head(&self, shoulders: usize) -> Option<usize> {
        let rig = self.rig;
        let is_arm = |bone: usize| self.arms.limbs.iter().any(|arm| rig.descends(arm.upper, bone));
        let onward = |bone: usize| rig.children[bone].iter().copied().filter(|&c| !is_arm(c));
        let climb = |&bone: &usize| greatest(onward(bone), |&child| self.level(rig.tips[child]));
        let neck: Vec<usize> = std::iter::successors(Some(shoulders), climb)
            .filter(|&bone| rig.is_eligible(bone) && (1.0..1.6).contains(&self.bone_level(bone)))
            .collect();
        if neck.iter().any(|&bone| rig.skin.areas[bone] > 0.0) {
            return greatest(neck, |&bone| rig.skin.areas[bone]);
        }
        // Eyes and a jaw branch from the head. The top of a head is higher than its joint can be.
        let face = neck.iter().find(|&&bone| bone != shoulders && onward(bone).count() > 1);
        let last = neck.iter().rfind(|&&bone| self.bone_level(bone) < 1.45);
        face.or(last).or(neck.first()).copied()
    }

    /// The waist and the chest: the bones of the back that cut it most nearly in three.
    fn spine(&self, hips: usize, head: Option<usize>, shoulders: usize) -> [Option<usize>; 2] {
        /// The least height of a body of the trunk, as a share of the trunk.
        const APART: f32 = 0.1;
        let rig = self.rig;
        let floor = self.bone_level(hips) + APART;
        let back: Vec<usize> = (rig.lineage(head.unwrap_or(shoulders)))
            .take_while(|&bone| bone != hips)
            .filter(|&bone| Some(bone) != head && rig.is_eligible(bone))
            .filter(|&bone| rig.names[bone].stem != "neck")
            .filter(|&bone| (floor..1.05).contains(&self.bone_level(bone)))
            .collect();
        let off = |bone: usize, ideal: f32| (self.bone_level(bone) - ideal).abs();
        let (spine, chest) = (self.given(BoneRole::Spine), self.given(BoneRole::Chest));
        let [waists, chests] = [spine, chest].map(|given| given.map_or(back.clone(), |b| vec![b]));
        let ways = waists.iter().flat_map(|&a| chests.iter().map(move |&b| [a, b]));
        let apart = ways.filter(|&[a, b]| self.bone_level(b) - self.bone_level(a) > APART);
        match least(apart, |&[a, b]| off(a, 0.3) + off(b, 0.62)) {
            Some(both) => both.map(Some),
            None if spine.is_some() => [spine, chest],
            None => [None, least(chests, |&bone| off(bone, 0.45))],
        }
    }
}

/// How well two pairs serve as arms and legs, in metres, if they can at all.
fn likeness(rig: &Rig, arms: &Pair, legs: &Pair) -> Option<f32> {
    let trunk = arms.middle(0).distance(legs.middle(0));
    let (arm, leg) = (arms.limbs[0], legs.limbs[0]);
    let is_limb = |limb: &Limb| (0.3 * trunk..6.0 * trunk).contains(&limb.length());
    let has_fingers = arm.end.is_some_and(|hand| rig.children[hand].len() > 2);
    // Legs outreach a skirt's bones, and arms spread wider than a cape's.
    let reach = leg.length() + 0.5 * arms.across(2).length();
    let merit = f32::from(u8::from(has_fingers)) - 0.3 * (arms.oddness + legs.oddness);
    (is_limb(&arm) && is_limb(&leg)).then_some(reach + merit * trunk)
}

fn stands_upright(rig: &Rig, pairs: &[[usize; 2]], arms: &Pair, legs: &Pair) -> bool {
    let (hips, trunk) = (legs.middle(0), arms.middle(0) - legs.middle(0));
    let (up, leg) = (trunk.normalize_or_zero(), legs.middle(2) - hips);
    // A centaur's front half would pass.
    let more_legs = pairs.iter().any(|&[a, b]| {
        let (top, tip) = (rig.places[a].midpoint(rig.places[b]), rig.tips[a]);
        let aside = (top - hips).reject_from_normalized(up).length() > 0.8 * trunk.length();
        aside && (top - tip).dot(up) > 0.7 * leg.length()
    });
    // So would a dragon or a dinosaur, but for the tail. That counts unless names say that they are human.
    let trails = |&bone: &usize| {
        (rig.tips[bone] - hips).reject_from_normalized(up).length() > 1.5 * leg.length()
            && (rig.tips[bone] - hips).dot(up) < 0.3 * trunk.length()
    };
    let mut branches = rig.lineage(legs.limbs[0].upper).skip(1).flat_map(|up| &rig.children[up]);
    let plausible = legs.sided || !branches.any(trails);
    up.dot(leg.normalize_or_zero()) < UPRIGHT && !more_legs && plausible
}

/// Which ways are up and forward, and whether anything showed the second.
fn stance(rig: &Rig, arms: &Pair, legs: &Pair, settings: &RagdollCookSettings) -> (Stance, bool) {
    /// Evidence is in lengths of a leg. A foot gives about ten times this.
    const CONVINCING: f32 = 0.01;
    let rise = (arms.middle(0) - legs.middle(2)).normalize_or(Vec3::Y);
    // What stoops still has its legs under it.
    let legs_rise = snapped((legs.middle(0) - legs.middle(2)).normalize_or(rise));
    let found = if legs_rise.abs().max_element() == 1.0 { legs_rise } else { snapped(rise) };
    let up = settings.up.map_or(found, Vec3::normalize);
    if let Some(forward) = settings.forward {
        return (Stance { up, forward: square_to(up, forward) }, true);
    }
    let across = if arms.sided && !legs.sided { arms.across(0) } else { legs.across(0) };
    let ahead = square_to(up, snapped(square_to(up, across).cross(up)));

    // Toes and knees point forward and elbows back. Names come last, since a mirror swaps them.
    let toes = |leg: &Limb| leg.end.map_or(Vec3::ZERO, |foot| rig.tips[foot] - leg.places[2]);
    let feet: Vec3 = legs.limbs.iter().map(|leg| toes(leg) / leg.length() + leg.kink()).sum();
    let elbows: Vec3 = arms.limbs.iter().map(Limb::kink).sum();
    let evidence = 0.5 * (feet - 0.5 * elbows).dot(ahead);
    let (sign, known) = if evidence.abs() > CONVINCING {
        (evidence, true)
    } else if arms.sided || legs.sided {
        (1.0, true)
    } else {
        // glTF faces z, and Blender and 3ds Max face -y.
        (ahead.dot(Vec3::new(0.5, -1.0, 1.0)), false)
    };
    (Stance { up, forward: ahead * sign.signum() }, known)
}
