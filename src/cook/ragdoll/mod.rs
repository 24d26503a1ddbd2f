//! Fitting a ragdoll to a rig.

mod chains;
mod choose;
mod creature;
mod edit;
mod human;
mod joints;
mod limbs;
mod names;
mod rig;
mod settings;
mod shapes;
mod skin;

use glam::Vec3;
pub use settings::{BodyPlan, BoneRole, MAX_SKIN_ELEMENTS, RagdollCookSettings, RagdollSource};

use self::chains::Chains;
use self::choose::choose;
use self::creature::Creature;
use self::human::Human;
use self::rig::Rig;
use self::shapes::Blank;
use self::skin::Sample;
use crate::error::{Result, check_limit, ensure};
use crate::ragdoll::{BodyData, JointData, MAX_BODIES, RagdollData, ShapeData};
use crate::skeleton::Skeleton;

/// Of flesh, in kg/m³, less what neighbouring shapes share.
const DENSITY: f32 = 850.0;
/// No body of a creature is lighter than this share of a neighbour, which joints solve poorly.
const LEAST_MASS_RATIO: f32 = 0.2;
/// The most bodies in a humanoid's tail.
const TAIL_BODIES: usize = 3;
/// A chain of bones dangles if it reaches this share of the rig's size.
const DANGLING: f32 = 0.12;
/// A direction within about 20° of one of the model's axes is taken to be that axis.
const SNAP_COSINE: f32 = 0.94;

/// A ragdoll that has been fitted, to read and change before it is built.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RagdollFit {
    /// For [`RagdollAsset::new`](crate::ragdoll::RagdollAsset::new). Each body comes after its
    /// parent.
    pub data: RagdollData,
    /// Whether it was given a human's ranges and masses.
    pub humanoid: bool,
    /// For each body, the part of a human that it is, or else [`BoneRole::Body`].
    pub roles: Vec<BoneRole>,
    /// Whether nothing showed which way a humanoid faces, so that its knees may bend backwards.
    /// Setting `forward` settles it.
    pub facing_is_guessed: bool,
}

/// Which ways are up and forward. They are square unit vectors.
#[derive(Clone, Copy)]
struct Stance {
    up: Vec3,
    forward: Vec3,
}

/// A bone that gets a body.
#[derive(Clone, Copy)]
struct Key {
    bone: usize,
    role: BoneRole,
    /// Among the keys.
    parent: Option<usize>,
}

/// What anatomy says of a body.
struct Part {
    blank: Blank,
    joint: Option<JointData>,
    /// Its percentage of a human's mass.
    share: Option<f32>,
}

/// Chooses the key bones of a rig, and gives them shapes, masses and joints.
///
/// ```
/// use crumple::cook::{RagdollCookSettings, RagdollSource, fit_ragdoll};
/// use crumple::glam::Vec3;
/// use crumple::ragdoll::RagdollAsset;
/// use crumple::skeleton::{Bone, Skeleton, Space, Transform};
///
/// let link = |i: u32| Bone { parent: i.checked_sub(1), bind: Transform::at(Vec3::Z * 0.05), ..Bone::default() };
/// let snake = Skeleton::new((0..40).map(link).collect(), Space::Local)?;
/// let mut fit = fit_ragdoll(&RagdollSource::new(&snake), &RagdollCookSettings::default())?;
/// fit.data.bodies[0].mass *= 2.0;
/// let asset = RagdollAsset::new(fit.data)?;
/// # Ok::<(), crumple::Error>(())
/// ```
pub fn fit_ragdoll(
    source: &RagdollSource<'_>,
    settings: &RagdollCookSettings,
) -> Result<RagdollFit> {
    settings.validate()?;
    source.validate()?;
    let rig = Rig::new(source, settings.unit)?;
    let pairs = limbs::pairs(&rig);
    let chains = Chains::new(&rig, &pairs);
    let human = recognise(&rig, &pairs, settings)?;
    let stance = (human.as_ref().map(|human| human.stance))
        .unwrap_or_else(|| creature::stance(&rig, &chains, &pairs, settings));
    let keys = keys(&rig, &chains, human.as_ref(), stance.up, settings.max_bodies as usize)?;
    let (owners, followers) = share_out_bones(&rig, source.skeleton, &keys);

    let creature = Creature { rig: &rig, chains: &chains, keys: &keys, stance };
    let part = |(index, key): (usize, &Key)| match &human {
        Some(human) if key.role.is_human() => human.part(key.bone, key.role),
        _ => creature.part(index),
    };
    let parts: Vec<Part> = keys.iter().enumerate().map(part).collect();
    let mut skins = share_out_skin(&rig, &keys, &owners);
    if human.is_none() {
        creature.even_out_back(&mut skins);
    }
    let shapes: Vec<ShapeData> =
        parts.iter().zip(&skins).map(|(part, skin)| part.blank.fit(skin)).collect();
    let masses = masses(&keys, &parts, &shapes, human.as_ref(), settings.mass);

    let body = |(index, (shape, followers)): (usize, (ShapeData, Vec<u32>))| {
        let Key { bone, parent, .. } = keys[index];
        let joint = (parts[index].joint.zip(parent))
            .map(|(joint, parent)| JointData { parent: parent as u32, ..joint });
        BodyData { followers, ..BodyData::new(bone as u32, shape, masses[index], joint) }
    };
    let bodies: Vec<BodyData> = shapes.into_iter().zip(followers).enumerate().map(body).collect();
    let roles: Vec<BoneRole> = keys.iter().map(|key| key.role).collect();
    let ignored_pairs = match &human {
        Some(human) => human.crowded(&bodies, &roles)?,
        None => creature.rubbing(&bodies),
    };
    let Stance { up, forward } = stance;
    let data = RagdollData::new(source.skeleton.clone(), bodies);
    Ok(RagdollFit {
        data: RagdollData { unit: settings.unit, up, forward, ignored_pairs, ..data },
        humanoid: human.is_some(),
        roles,
        facing_is_guessed: human.is_some_and(|human| !human.facing_is_known),
    })
}

fn recognise<'a>(
    rig: &'a Rig,
    pairs: &[[usize; 2]],
    settings: &RagdollCookSettings,
) -> Result<Option<Human<'a>>> {
    let (least, most) = (human::LEAST_BODIES, settings.max_bodies);
    let wanted = settings.plan != BodyPlan::Creature && most >= least;
    let human = wanted.then(|| Human::find(rig, pairs, settings)).flatten();
    if settings.plan == BodyPlan::Humanoid {
        ensure!(
            wanted,
            InvalidArgument,
            "fit.max_bodies must be at least {least} for a humanoid, got {most}"
        );
        ensure!(
            human.is_some(),
            InvalidArgument,
            "fit.plan is humanoid, but the rig shows no two arms and two legs: give their bones roles"
        );
    }
    Ok(human)
}

/// The bones that get bodies, each after its parent.
fn keys(
    rig: &Rig,
    chains: &Chains,
    human: Option<&Human<'_>>,
    up: Vec3,
    most: usize,
) -> Result<Vec<Key>> {
    let mut cast = human.map_or(vec![(rig.order[0], BoneRole::Body)], |human| human.cast.clone());
    let root = cast[0].0;
    let mut roles = vec![None; rig.places.len()];
    cast.iter().for_each(|&(bone, role)| roles[bone] = Some(role));
    let free = || rig.order.iter().copied().filter(|&bone| roles[bone].is_none());
    // In a creature, a bone that the caller called a hand is still a body.
    let is_forced = |bone: usize| match rig.given[bone] {
        Some(role) => role == BoneRole::Body || (role.is_human() && human.is_none()),
        None => false,
    };
    cast.extend(free().filter(|&bone| is_forced(bone)).map(|bone| (bone, BoneRole::Body)));
    check_limit("the bodies that fit.roles asks for", cast.len(), MAX_BODIES)?;

    let is_optional = |&bone: &usize| {
        let wanted = human.is_none() || rig.names[bone].stem.starts_with("tail");
        wanted && rig.is_eligible(bone) && !chains.girdle[bone] && !is_forced(bone)
    };
    let budget = most.saturating_sub(cast.len()).min(human.map_or(most, |_| TAIL_BODIES));
    let fixed: Vec<usize> = cast.iter().map(|&(bone, _)| bone).collect();
    let chosen = choose(rig, chains, up, &fixed, free().filter(is_optional).collect(), budget);
    cast.extend(chosen.into_iter().map(|bone| (bone, BoneRole::Body)));
    cast.iter().for_each(|&(bone, role)| roles[bone] = Some(role));

    let mut keys = vec![Key { bone: root, role: cast[0].1, parent: None }];
    for (bone, role) in rig.order.iter().filter_map(|&bone| Some((bone, roles[bone]?))) {
        let above = rig.lineage(bone).find_map(|up| keys.iter().position(|key| key.bone == up));
        // A Biped's legs descend from its spine, but hang from its pelvis.
        let is_thigh = BoneRole::LEGS.iter().any(|leg| leg[0] == role);
        let parent = above.filter(|&key| !(is_thigh && keys[key].role.is_human()));
        keys.extend((bone != root).then_some(Key { bone, role, parent: parent.or(Some(0)) }));
    }
    Ok(keys)
}

/// The body that carries each bone, and for each body the bones that it must be told to carry.
fn share_out_bones(
    rig: &Rig,
    skeleton: &Skeleton,
    keys: &[Key],
) -> (Vec<Option<usize>>, Vec<Vec<u32>>) {
    let count = rig.places.len();
    let (mut owners, mut above_a_body) = (vec![None; count], vec![false; count]);
    for (index, key) in keys.iter().enumerate() {
        owners[key.bone] = Some(index);
        skeleton.ancestors(key.bone as u32).for_each(|bone| above_a_body[bone as usize] = true);
    }
    let mut in_tree = owners.clone();
    for &bone in &rig.order {
        in_tree[bone] = in_tree[bone].or(rig.parents[bone].and_then(|up| in_tree[up])).or(Some(0));
    }
    let mut followers = vec![Vec::new(); keys.len()];
    for &bone in skeleton.order() {
        let (index, parent) = (bone as usize, skeleton.bones()[bone as usize].parent);
        owners[index] = owners[index].or(parent.and_then(|parent| owners[parent as usize]));
        let shows = match rig.has_skin() {
            true => rig.skin.areas[index] > 0.0,
            false => !rig.names[index].control && !above_a_body[index],
        };
        if owners[index].is_none() && shows {
            owners[index] = in_tree[index].or(in_tree[rig.nearest(&rig.order, index).0]);
            owners[index].into_iter().for_each(|body| followers[body].push(bone));
        }
    }
    (owners, followers)
}

/// Each body's own skin.
fn share_out_skin(rig: &Rig, keys: &[Key], owners: &[Option<usize>]) -> Vec<Vec<Sample>> {
    let mut bears = vec![false; owners.len()];
    keys.iter().flat_map(|key| rig.lineage(key.bone)).for_each(|bone| bears[bone] = true);
    // A long chain that hangs from a human's head or trunk is hair or a cape, whatever its name.
    let mut loose = rig.ignored.clone();
    for &bone in rig.order.iter().filter(|&&bone| !bears[bone]) {
        let is_trunk = |body: usize| BoneRole::TRUNK.contains(&keys[body].role);
        let long = rig.reach(bone) > DANGLING * rig.size && rig.path(bone).nth(2).is_some();
        let inherited = rig.parents[bone].is_some_and(|parent| loose[parent]);
        loose[bone] |= inherited || (long && owners[bone].is_some_and(is_trunk));
    }
    let mut skins = vec![Vec::new(); keys.len()];
    for sample in rig.skin.samples.iter().filter(|sample| !loose[sample.bone]) {
        owners[sample.bone].into_iter().for_each(|body| skins[body].push(*sample));
    }
    skins
}

fn masses(
    keys: &[Key],
    parts: &[Part],
    shapes: &[ShapeData],
    human: Option<&Human<'_>>,
    total: Option<f32>,
) -> Vec<f32> {
    let usual = human.map_or(0.0, Human::usual_mass);
    let mut masses: Vec<f32> = Vec::new();
    for ((key, part), shape) in keys.iter().zip(parts).zip(shapes) {
        let least = key.parent.map_or(0.0, |parent| LEAST_MASS_RATIO * masses[parent]);
        let by_volume = (DENSITY * shapes::volume(shape)).max(least);
        masses.push(part.share.map_or(by_volume, |share| 0.01 * share * usual));
    }
    for (index, key) in keys.iter().enumerate().rev().filter(|_| human.is_none()) {
        let least = LEAST_MASS_RATIO * masses[index];
        key.parent.into_iter().for_each(|parent| masses[parent] = masses[parent].max(least));
    }
    let scale = total.map_or(1.0, |total| total / masses.iter().sum::<f32>());
    masses.iter().map(|mass| (mass * scale).clamp(1e-6, 1e9)).collect()
}

/// The model's own axis, if a unit vector is near one.
fn snapped(direction: Vec3) -> Vec3 {
    let axis = direction.abs().max_position();
    let mut snapped = Vec3::ZERO;
    snapped[axis] = direction[axis].signum();
    if direction[axis].abs() > SNAP_COSINE { snapped } else { direction }
}

/// The first item with the least of some measure.
fn least<T>(items: impl IntoIterator<Item = T>, measure: impl Fn(&T) -> f32) -> Option<T> {
    let measured = items.into_iter().map(|item| (measure(&item), item));
    measured.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

/// The first item with the most of some measure.
fn greatest<T>(items: impl IntoIterator<Item = T>, measure: impl Fn(&T) -> f32) -> Option<T> {
    least(items, |item| -measure(item))
}
