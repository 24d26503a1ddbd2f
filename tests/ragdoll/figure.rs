//! A humanoid of 1.8 m and 70 kg, with 15 bodies on 25 bones, rigged in several ways.

use std::sync::Arc;

use crumple::glam::{Quat, Vec3, vec3};
use crumple::ragdoll::{BodyData, JointData, JointKind, RagdollAsset, RagdollData, ShapeData};
use crumple::skeleton::{Bone, Skeleton, Space, Transform};
use crumple_scenes::random::Random;

/// How the same figure's bones are stated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rigging {
    /// In metres, along the model's axes, with parents first.
    Plain,
    /// In centimetres, along any axes, with parents last, scaled, and mirrored on the right.
    Odd,
    /// With feet that hang from the root, as IK targets do.
    LooseFeet,
}

pub const RIGGINGS: [Rigging; 3] = [Rigging::Plain, Rigging::Odd, Rigging::LooseFeet];

/// Each bone's name, its parent's, and its place in a T pose that faces +z.
fn joints() -> Vec<(String, String, Vec3)> {
    let trunk = [
        ("root", 0.0),
        ("hips", 1.0),
        ("spine", 1.06),
        ("chest", 1.15),
        ("neck", 1.48),
        ("head", 1.55),
        ("hair", 1.8),
    ];
    let parents = [""].into_iter().chain(trunk.map(|(name, _)| name));
    let mut all: Vec<_> = trunk
        .iter()
        .zip(parents)
        .map(|(&(name, y), up)| (name.into(), up.into(), Vec3::Y * y))
        .collect();
    let arm =
        [("clavicle", 0.04), ("arm", 0.2), ("forearm", 0.48), ("hand", 0.74), ("finger", 0.88)]
            .map(|(name, x)| (name, vec3(x, 1.44, 0.0)));
    let leg = [("thigh", 0.92, 0.0), ("shin", 0.5, 0.0), ("foot", 0.08, 0.0), ("toe", 0.04, 0.18)]
        .map(|(name, y, z)| (name, vec3(0.1, y, z)));
    for (side, sign) in [("l", 1.0), ("r", -1.0)] {
        for (top, limb) in [("chest", &arm[..]), ("hips", &leg[..])] {
            let mut parent = top.to_string();
            for (name, place) in limb {
                let name = format!("{name}.{side}");
                all.push((
                    name.clone(),
                    std::mem::replace(&mut parent, name),
                    *place * vec3(sign, 1.0, 1.0),
                ));
            }
        }
    }
    all
}

pub fn describe(rigging: Rigging) -> RagdollData {
    let (mut joints, mut random) = (joints(), Random::new(7));
    let unit = if rigging == Rigging::Odd { 0.01 } else { 1.0 };
    if rigging == Rigging::Odd {
        joints.reverse();
    }
    let index = |name: &str| joints.iter().position(|joint| joint.0 == name).map(|i| i as u32);
    let bone = |(name, parent, place): &(String, String, Vec3)| {
        let mut bind = Transform::at(*place / unit);
        if rigging == Rigging::Odd {
            bind.rotation = random.rotation();
            bind.scale = vec3(if name.ends_with(".r") { -1.0 } else { 1.0 }, 1.0, 1.0)
                * random.between(0.5, 3.0);
        }
        let loose = rigging == Rigging::LooseFeet && name.starts_with("foot");
        Bone { name: name.clone(), parent: index(if loose { "root" } else { parent }), bind }
    };
    let skeleton = Skeleton::new(joints.iter().map(bone).collect(), Space::Model).unwrap();

    let place = |name: &str| joints[index(name).unwrap() as usize].2;
    let mut bodies = Vec::new();
    let mut add = |name: &str, [from, to]: [Vec3; 2], radius: f32, mass: f32, joint| {
        bodies.push(BodyData::new(
            index(name).unwrap(),
            ShapeData::Capsule { from, to, radius },
            mass,
            joint,
        ));
        bodies.len() as u32 - 1
    };
    let ball = |parent, axis, towards, ranges: [[f32; 2]; 3]| {
        let [bend, spread, twist] = ranges.map(|range| range.map(f32::to_radians));
        Some(JointData {
            bend,
            spread,
            twist,
            ..JointData::new(parent, JointKind::BallAndSocket, axis, towards)
        })
    };
    let hinge =
        |parent, axis, towards| Some(JointData::new(parent, JointKind::Hinge, axis, towards));
    let both = |angle: f32| [-angle, angle];

    let hips = add("hips", [vec3(-0.06, 1.0, 0.0), vec3(0.06, 1.0, 0.0)], 0.11, 14.0, None);
    let waist = ball(hips, Vec3::Y, Vec3::Z, [[-20.0, 50.0], both(25.0), both(30.0)]);
    let chest = add("chest", [Vec3::Y * 1.24, Vec3::Y * 1.38], 0.14, 17.0, waist);
    let neck = ball(chest, Vec3::Y, Vec3::Z, [both(45.0), both(35.0), both(60.0)]);
    add("head", [Vec3::Y * 1.65, Vec3::Y * 1.7], 0.1, 4.8, neck);
    for (side, out) in [("l", Vec3::X), ("r", Vec3::NEG_X)] {
        let mut limb = |name: &str, tip: &str, radius: f32, mass, joint| {
            let [name, tip] = [name, tip].map(|name| format!("{name}.{side}"));
            let inset = (place(&tip) - place(&name)).normalize() * radius / 2.0;
            add(&name, [place(&name) + inset, place(&tip) - inset], radius, mass, joint)
        };
        let shoulder = ball(chest, out, Vec3::NEG_Y, [[-70.0, 110.0], both(80.0), both(60.0)]);
        let arm = limb("arm", "forearm", 0.05, 1.9, shoulder);
        let forearm = limb("forearm", "hand", 0.04, 1.15, hinge(arm, out, Vec3::Z));
        limb(
            "hand",
            "finger",
            0.035,
            0.45,
            ball(forearm, out, Vec3::NEG_Y, [both(60.0), both(25.0), both(45.0)]),
        );
        let hip = ball(hips, Vec3::NEG_Y, Vec3::Z, [[-20.0, 120.0], both(40.0), both(30.0)]);
        let thigh = limb("thigh", "shin", 0.075, 9.5, hip);
        let shin = limb("shin", "foot", 0.055, 3.1, hinge(thigh, Vec3::NEG_Y, Vec3::NEG_Z));
        limb(
            "foot",
            "toe",
            0.04,
            1.0,
            ball(shin, Vec3::Z, Vec3::Y, [[-40.0, 20.0], both(15.0), both(15.0)]),
        );
    }
    RagdollData { unit, ..RagdollData::new(skeleton, bodies) }
}

pub fn figure(rigging: Rigging) -> Arc<RagdollAsset> {
    RagdollAsset::new(describe(rigging)).unwrap()
}

/// A pose in model space, with some bones turned about the model's axes as their parents carry those.
pub fn posed(asset: &RagdollAsset, turns: &[(&str, Vec3)]) -> Vec<Transform> {
    let (skeleton, joints) = (&asset.data().skeleton, joints());
    let mut pose = skeleton.bind_pose(Space::Model).to_vec();
    let mut frames: Vec<Transform> = Vec::new();
    for (name, parent, place) in &joints {
        let turn = turns.iter().find(|turn| turn.0 == name).map_or(Vec3::ZERO, |turn| turn.1);
        let (rotation, pivot) = (Quat::from_scaled_axis(turn), *place / asset.data().unit);
        let own = Transform { rotation, ..Transform::at(pivot - rotation * pivot) };
        let parent = joints.iter().position(|joint| joint.0 == *parent);
        frames.push(parent.map_or(own, |parent| frames[parent] * own));
        let bone = &mut pose[skeleton.find(name).unwrap() as usize];
        *bone = frames[frames.len() - 1] * *bone;
    }
    pose
}

/// A walk at a time, which also moves bones that have no body, and twists the hinges.
pub fn walk(asset: &RagdollAsset, time: f32) -> Vec<Transform> {
    let (sin, cos) = (time * 6.0).sin_cos();
    let turns = [
        ("hips", vec3(0.0, 0.12 * sin, 0.05 * cos)),
        ("spine", vec3(0.1, -0.15 * sin, 0.0)),
        ("neck", vec3(0.2 * cos, 0.1, 0.0)),
        ("clavicle.l", vec3(0.0, 0.1 * sin, -0.1)),
        ("arm.l", vec3(0.0, -0.4 * sin, -1.1)),
        ("arm.r", vec3(0.0, -0.4 * sin, 1.1)),
        ("forearm.l", vec3(0.3, -0.6 - 0.3 * sin, 0.0)),
        ("forearm.r", vec3(0.2 * cos, 0.6 - 0.3 * sin, 0.1)),
        ("finger.l", vec3(0.0, 0.0, -0.5 * sin)),
        ("thigh.l", Vec3::X * (0.5 * sin - 0.1)),
        ("thigh.r", Vec3::X * (-0.5 * sin - 0.1)),
        ("shin.l", Vec3::X * (0.5 + 0.5 * cos)),
        ("shin.r", Vec3::X * (0.5 - 0.5 * cos)),
    ];
    posed(asset, &turns)
}
