//! A long skirt on a figure that runs, kicks, spins and teleports.

use std::f32::consts::TAU;

use crumple::cloth::{ClothSettings, Fabric, Teleport};
use crumple::cook::{self, ClothCookSettings, ClothSource};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::skeleton::{Bone, Skeleton, Space, Transform};
use crumple::{Collider, Pose};
use crumple_scenes::mesh::Mesh;

use crate::common::*;

const THIGH: f32 = 0.45;

/// The waist, and each leg's hip and knee angles.
fn figure(time: f32) -> (Pose, [[f32; 2]; 2]) {
    let during = |from: f32, to: f32| ((time - from) / (to - from)).clamp(0.0, 1.0);
    let swell = |from: f32, to: f32| (0.5 * TAU * during(from, to)).sin().powi(2);
    let eased = |from: f32, to: f32| during(from, to) - (TAU * during(from, to)).sin() / TAU;
    let legs = [0.0, 0.5].map(|phase: f32| {
        let (stride, effort) = (TAU * (1.5 * time + phase), swell(0.0, 3.0));
        let kick = 2.0 * phase * swell(3.2, 3.9);
        [-0.7 * effort * stride.sin() - 1.3 * kick, 0.6 * effort * (1.0 + stride.cos())]
    });
    let jump = if time > 2.0 { 50.0 } else { 0.0 };
    let position = DVec3::new(jump, 1.05, f64::from(6.0 * eased(0.0, 3.0)));
    (Pose { position, rotation: Quat::from_rotation_y(2.0 * TAU * eased(4.2, 6.2)) }, legs)
}

fn bones(legs: [[f32; 2]; 2]) -> [Transform; 3] {
    let thigh = |side: usize| Transform {
        rotation: Quat::from_rotation_x(legs[side][0]),
        ..Transform::at(Vec3::new(0.18 * side as f32 - 0.09, -0.12, 0.0))
    };
    [Transform::IDENTITY, thigh(0), thigh(1)]
}

fn limbs(waist: Pose, legs: [[f32; 2]; 2]) -> Vec<(DVec3, DVec3, f32)> {
    let leg = |(thigh, [_, knee]): (&Transform, [f32; 2])| {
        let shin = Quat::from_rotation_x(knee) * Vec3::NEG_Y * 0.42;
        let joints = [Vec3::ZERO, Vec3::NEG_Y * THIGH, Vec3::NEG_Y * THIGH + shin];
        let [hip, knee, ankle] = joints.map(|joint| waist.transform(thigh.transform(joint)));
        [(hip, knee, 0.075), (knee, ankle, 0.055)]
    };
    bones(legs)[1..].iter().zip(legs).flat_map(leg).collect()
}

#[test]
fn no_leg_shows_through_a_skirt_that_swings() {
    let mut mesh = Mesh::cylinder(96, 40, 1.0, 0.8);
    mesh.positions.iter_mut().for_each(|p| *p = (*p * (0.19 - 0.33 * p.y)).with_y(p.y));
    let bind = bones([[0.0; 2]; 2]).into_iter().enumerate();
    let bind = bind.map(|(index, bind)| Bone {
        name: String::new(),
        parent: (index > 0).then_some(0),
        bind,
    });
    let skeleton = Skeleton::new(bind.collect(), Space::Local).unwrap();
    let weigh = |p: &Vec3| {
        let (legs, right) = ((-2.5 * p.y).clamp(0.0, 0.9), (0.5 + 2.0 * p.x).clamp(0.0, 1.0));
        [1.0 - legs, legs * (1.0 - right), legs * right]
    };
    let weights = Vec::from_iter(mesh.positions.iter().flat_map(weigh));
    let skinned = ClothSource {
        skeleton: Some(&skeleton),
        bones: &[0, 1, 2].repeat(mesh.positions.len()),
        weights: &weights,
        ..source(&mesh)
    };
    let asset =
        cook::cloth(&skinned, &ClothCookSettings { physical_share: 0.25, ..Default::default() })
            .unwrap();

    let settings = ClothSettings {
        thickness: 0.02,
        teleport_distance: 5.0,
        substep_rate: 600,
        ..ClothSettings::of(Fabric::Cotton)
    };
    let (mut rig, animated) =
        (Rig::at(&asset, settings, DVec3::Y * 1.05), Rig::new(&asset, settings));
    let (mut deepest, mut swing) = (0.0f64, 0.0f64);
    for frame in 1..=420u16 {
        let (waist, legs) = figure(f32::from(frame) * FRAME);
        for rig in [&rig, &animated] {
            rig.world
                .cloth_mut(rig.cloth)
                .unwrap()
                .set_bones(bones(legs).into_iter(), Space::Local)
                .unwrap();
        }
        let capsule =
            |(a, b, radius)| Collider::Capsule { a, b, radius_a: radius, radius_b: radius };
        rig.set_colliders(&Vec::from_iter(limbs(waist, legs).into_iter().map(capsule)));
        rig.set_anchor(waist);
        rig.step(FRAME);
        animated.world.cloth_mut(animated.cloth).unwrap().teleport(waist, Teleport::Reset).unwrap();

        let positions = rig.positions();
        for (a, b, radius) in limbs(waist, legs) {
            let gap = |p: &DVec3| {
                p.distance(a.lerp(b, ((*p - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
            };
            deepest = positions.iter().map(|p| f64::from(radius) - gap(p)).fold(deepest, f64::max);
        }
        swing = swing.max(largest_gap(&positions, &animated.positions()));
    }
    assert!(deepest < 0.005 && swing > 0.1, "{deepest} m deep, and swung by {swing} m");
}
