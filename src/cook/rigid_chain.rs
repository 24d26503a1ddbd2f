//! Rigid chains: each swinging bone becomes a body of a ragdoll, on a compliant joint.

use std::f32::consts::PI;

use glam::Vec3;

use crate::chain::{ChainAsset, ChainBone, ChainData};
use crate::error::{Result, check_limit, check_positive, check_range, ensure, error};
use crate::ragdoll::{BodyData, JointData, JointKind, MAX_BODIES, Muscle, RagdollData, ShapeData};
use crate::skeleton::Space;

/// The least radius of a link, in its lengths. A thinner one has too little inertia about its axis
/// for its joints to converge.
const THINNEST: f32 = 0.05;
/// The widest cone, in radians. At π a swing has no direction.
const WIDEST: f32 = 0.9 * PI;

/// What a rigid chain needs beyond its light description.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RigidChainCookSettings {
    /// Of all its links together, in kg.
    pub mass: f32,
    /// How far each link may twist each way, in radians.
    pub max_twist: f32,
}

impl Default for RigidChainCookSettings {
    fn default() -> Self {
        Self { mass: 1.0, max_twist: 0.5 }
    }
}

/// A swinging bone in the bind pose, in metres.
struct Rod<'a> {
    own: &'a ChainBone,
    head: Vec3,
    tail: Vec3,
    mass: f32,
    /// The bone that it hangs from: the nearest that swings, or else its parent.
    holder: u32,
}

/// Describes a ragdoll whose first bodies are the asset's swinging bones, in their order. The rest
/// are specks on the bones that those hang from. Spawn it kinematic, and power all that is below
/// each chain's root.
///
/// It keeps each bone's stiffness, damping, limit, radius and share of the mass. It collides with
/// the world's bodies and not with the asset's colliders, and cannot have links.
pub fn rigid_chain(asset: &ChainAsset, settings: &RigidChainCookSettings) -> Result<RagdollData> {
    let data = asset.data();
    check_positive("rigid_chain.mass", settings.mass, 1e6)?;
    check_range("rigid_chain.max_twist", settings.max_twist, 0.0..=PI)?;
    ensure!(data.links.is_empty(), Unsupported, "rigid chains cannot be linked to each other");
    check_limit("a rigid chain's bones", data.bones.len(), MAX_BODIES - 1)?;
    let rods = rods(data, settings.mass)?;

    let mut bones = Vec::from_iter(rods.iter().map(|rod| rod.own.bone));
    // Parents come first, so the root body is below no other.
    let held = |bone: &&u32| !bones.contains(bone) && rods.iter().any(|rod| rod.holder == **bone);
    let holders = Vec::from_iter(data.skeleton.order().iter().filter(held));
    bones.extend(holders);
    let body_of = |bone: u32| bones.iter().position(|&other| other == bone).unwrap_or(0) as u32;

    let mut bodies = Vec::from_iter(rods.iter().map(|rod| {
        let joint = joint(data, rod, &rods, body_of(rod.holder), settings.max_twist);
        let radius = rod.own.fibre.radius.max(THINNEST * rod.head.distance(rod.tail));
        let shape = ShapeData::Capsule { from: rod.head, to: rod.tail, radius };
        BodyData::new(rod.own.bone, shape, rod.mass, Some(joint))
    }));
    let speck = THINNEST * rods[0].head.distance(rods[0].tail);
    for (index, &bone) in bones[rods.len()..].iter().enumerate() {
        let centre = data.skeleton.bind_pose(Space::Model)[bone as usize].translation * data.unit;
        let joint = JointData::new(rods.len() as u32, JointKind::BallAndSocket, Vec3::X, Vec3::Y);
        let shape = ShapeData::Sphere { centre, radius: speck };
        bodies.push(BodyData::new(bone, shape, settings.mass, (index > 0).then_some(joint)));
    }
    Ok(RagdollData { unit: data.unit, ..RagdollData::new(data.skeleton.clone(), bodies) })
}

fn rods(data: &ChainData, mass: f32) -> Result<Vec<Rod<'_>>> {
    let (skeleton, bind) = (&data.skeleton, data.skeleton.bind_pose(Space::Model));
    let total: f32 = data.bones.iter().map(|own| own.fibre.mass).sum();
    let swings = |bone: &u32| data.bones.iter().any(|own| own.bone == *bone);
    let rod = |own| {
        let &ChainBone { bone, tail, fibre } = own;
        let holder = skeleton.ancestors(bone).find(swings).or(skeleton.ancestors(bone).next());
        Ok(Rod {
            own,
            head: bind[bone as usize].translation * data.unit,
            tail: tail.place(bone as usize, bind) * data.unit,
            mass: mass * fibre.mass / total,
            holder: holder.ok_or_else(|| {
                error!(InvalidArgument, "a rigid chain's bone {bone} needs a parent to hang from")
            })?,
        })
    };
    data.bones.iter().map(rod).collect()
}

/// Its spring holds what it carries as a gravity of its stiffness would. Springs in a row add their
/// give, so each is as many times stiffer as its chain has bones.
fn joint(data: &ChainData, rod: &Rod<'_>, rods: &[Rod<'_>], parent: u32, twist: f32) -> JointData {
    let lineage = |bone: u32| std::iter::once(bone).chain(data.skeleton.ancestors(bone));
    let (mut moment, mut inertia, mut count) = (0.0, 0.0, 0);
    for other in rods.iter().filter(|other| lineage(other.own.bone).any(|up| up == rod.own.bone)) {
        let lever = other.head.midpoint(other.tail).distance(rod.head);
        moment += other.mass * lever;
        inertia += other.mass * (lever * lever + other.head.distance_squared(other.tail) / 12.0);
        let swinging =
            lineage(other.own.bone).filter(|&up| rods.iter().any(|it| it.own.bone == up));
        count = count.max(swinging.count());
    }
    let (fibre, axis) = (rod.own.fibre, (rod.tail - rod.head).normalize());
    let (stiffness, damping) = (fibre.stiffness * moment, (fibre.damping + fibre.drag) * inertia);
    let (swing, count) = (fibre.max_angle.min(WIDEST), count as f32);
    JointData {
        bend: [-swing, swing],
        spread: [-swing, swing],
        twist: [-twist, twist],
        friction: Some(0.0),
        damping: Some(damping),
        muscle: Some(Muscle { stiffness: stiffness * count, damping, max_torque: f32::INFINITY }),
        ..JointData::new(parent, JointKind::BallAndSocket, axis, axis.any_orthonormal_vector())
    }
}
