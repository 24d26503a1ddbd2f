//! A long skirt and a coat over it, on a figure that walks, runs, kicks, crouches, spins and teleports.

use std::f32::consts::TAU;
use std::sync::Arc;

use crumple::cloth::{BoneCollider, Cloth, ClothAsset, ClothDesc, ClothSettings, Fabric, Teleport};
use crumple::cook::{self, ClothCookSettings, ClothSource};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::skeleton::{Bone, Skeleton, Space, Transform};
use crumple::{Handle, Pose};
use crumple_scenes::cloth::quality;
use crumple_scenes::mesh::Mesh;
use crumple_scenes::shape::Capsule;

use crate::common::*;

const THIGH: f32 = 0.45;
const SHIN: f32 = 0.42;
const WAIST: f32 = 1.05;
/// When it has done, in seconds.
const END: f32 = 9.5;

/// The waist, and each leg's hip and knee angles.
fn figure(time: f32) -> (Pose, [[f32; 2]; 2]) {
    let during = |from: f32, to: f32| ((time - from) / (to - from)).clamp(0.0, 1.0);
    let swell = |from: f32, to: f32| (0.5 * TAU * during(from, to)).sin().powi(2);
    let eased = |from: f32, to: f32| during(from, to) - (TAU * during(from, to)).sin() / TAU;
    let crouch = swell(6.0, 7.5);
    let legs = [0.0, 0.5].map(|phase: f32| {
        let (walk, run) = (0.5 * swell(0.0, 2.0), swell(2.0, 5.0));
        let stride = TAU * (if time < 2.0 { 0.9 } else { 1.5 } * time + phase);
        let kick = 2.0 * phase * swell(5.2, 5.9);
        let hip = -0.7 * (walk + run) * stride.sin() - 1.3 * kick - 1.1 * crouch;
        [hip, 0.6 * (walk + run) * (1.0 + stride.cos()) + 2.2 * crouch]
    });
    let height = WAIST - (THIGH + SHIN) * (1.0 - (1.1 * crouch).cos());
    let jump = if time > 4.0 { 50.0 } else { 0.0 };
    let position = Vec3::new(jump, height, 1.4 * eased(0.0, 2.0) + 7.5 * eased(2.0, 5.0)).into();
    (Pose { position, rotation: Quat::from_rotation_y(2.0 * TAU * eased(7.5, END)) }, legs)
}

/// The waist, the thighs, and the shins.
fn bones(legs: [[f32; 2]; 2]) -> [Transform; 5] {
    let turned =
        |place, angle| Transform { rotation: Quat::from_rotation_x(angle), ..Transform::at(place) };
    let thigh =
        |side: usize| turned(Vec3::new(0.18 * side as f32 - 0.09, -0.12, 0.0), legs[side][0]);
    let shin = |side: usize| turned(Vec3::NEG_Y * THIGH, legs[side][1]);
    [Transform::IDENTITY, thigh(0), thigh(1), shin(0), shin(1)]
}

fn body(waist: Pose, legs: [[f32; 2]; 2]) -> [Capsule; 5] {
    let bones = bones(legs);
    let place = |point| waist.transform(point).as_vec3();
    let knee = |side: usize| place(bones[1 + side].transform(Vec3::NEG_Y * THIGH));
    let ankle = |side: usize| {
        place(bones[1 + side].transform(bones[3 + side].transform(Vec3::NEG_Y * SHIN)))
    };
    let thigh = |side: usize| Capsule {
        start: place(bones[1 + side].translation),
        end: knee(side),
        radius: 0.075,
    };
    let shin = |side: usize| Capsule { start: knee(side), end: ankle(side), radius: 0.055 };
    let trunk = Capsule { start: place(Vec3::Y * 0.3), end: place(Vec3::Y * -0.08), radius: 0.14 };
    [trunk, thigh(0), thigh(1), shin(0), shin(1)]
}

/// A flared tube from `top` above the waist, `ease` wider than the skirt.
fn garment(mut mesh: Mesh, top: f32, ease: f32) -> Arc<ClothAsset> {
    for p in &mut mesh.positions {
        *p = (*p * (0.19 + ease + 0.3 * (-p.y - top).max(0.0))).with_y(p.y + top);
    }
    let parents = [None, Some(0), Some(0), Some(1), Some(2)];
    let bone = |(bind, parent)| Bone { name: String::new(), parent, bind };
    let skeleton = bones([[0.0; 2]; 2]).into_iter().zip(parents).map(bone).collect();
    let weigh = |p: &Vec3| {
        let (legs, right) = ((-2.5 * p.y).clamp(0.0, 0.9), (0.5 + 2.0 * p.x).clamp(0.0, 1.0));
        [1.0 - legs, legs * (1.0 - right), legs * right]
    };
    let collider = |(bone, it): (u32, Capsule)| BoneCollider {
        bone,
        centres: [it.start, it.end],
        radii: [it.radius; 2],
    };
    let skinned = ClothSource {
        skeleton: Some(&Skeleton::new(skeleton, Space::Local).unwrap()),
        bones: &[0, 1, 2].repeat(mesh.positions.len()),
        weights: &Vec::from_iter(mesh.positions.iter().flat_map(weigh)),
        colliders: &Vec::from_iter((0..).zip(body(Pose::IDENTITY, [[0.0; 2]; 2])).map(collider)),
        ..source(&mesh)
    };
    cook::cloth(&skinned, &ClothCookSettings { physical_share: 0.25, ..Default::default() })
        .unwrap()
}

fn settings(fabric: Fabric, layer: u32) -> ClothSettings {
    ClothSettings {
        thickness: 0.02,
        layer_thickness: 0.025,
        teleport_distance: 5.0,
        substep_rate: 600,
        outfit: 1,
        layer,
        ..ClothSettings::of(fabric)
    }
}

struct Dressed {
    rig: Rig,
    coat: Handle<Cloth>,
    /// Of the skirt and of the coat, as they are drawn.
    meshes: [Mesh; 2],
}

impl Dressed {
    fn new(coat_ease: f32) -> Self {
        let meshes = [Mesh::cylinder(96, 40, 1.0, 0.85), Mesh::cylinder(80, 40, 1.0, 0.95)];
        let skirt = garment(meshes[0].clone(), 0.0, 0.0);
        let mut rig = Rig::at(&skirt, settings(Fabric::Cotton, 0), DVec3::Y * f64::from(WAIST));
        rig.set_colliders(&[FLOOR]);
        let desc = ClothDesc {
            anchor: figure(0.0).0,
            settings: settings(Fabric::Denim, 1),
            collider_sets: vec![rig.colliders],
            ..Default::default()
        };
        let coat =
            rig.world.create_cloth(&garment(meshes[1].clone(), 0.3, coat_ease), &desc).unwrap();
        Self { rig, coat, meshes }
    }

    fn pose(&self, time: f32) {
        let (waist, legs) = figure(time);
        for cloth in [self.rig.cloth, self.coat] {
            let mut cloth = self.rig.world.cloth_mut(cloth).unwrap();
            cloth.set_bones(bones(legs).into_iter(), Space::Local).unwrap();
            cloth.set_anchor(waist).unwrap();
        }
    }

    fn vertices(&self) -> [Vec<Vec3>; 2] {
        let of = |cloth| positions(&self.rig.world, cloth).iter().map(|it| it.as_vec3()).collect();
        [self.rig.cloth, self.coat].map(of)
    }

    /// The share of all edges that pass through the other garment.
    fn crossing(&self, edges: &[Vec<[u32; 2]>; 2]) -> f32 {
        let vertices = self.vertices();
        let through = |(own, other): (usize, usize)| {
            quality::crossings(
                (&vertices[own], &edges[own]),
                (&vertices[other], &self.meshes[other].triangles),
                false,
            )
        };
        (through((0, 1)) + through((1, 0))) as f32 / (edges[0].len() + edges[1].len()) as f32
    }
}

#[test]
fn no_leg_shows_through_a_skirt_that_swings_nor_the_skirt_through_a_coat() {
    let (mut dressed, skinned) = (Dressed::new(0.04), Dressed::new(0.04));
    let edges = dressed.meshes.each_ref().map(Mesh::edges);
    let (mut deepest, mut swing, mut crossing) = (0.0f32, 0.0f64, 0.0f32);
    for frame in 1..=((END + 1.0) / FRAME) as u16 {
        let time = f32::from(frame) * FRAME;
        dressed.pose(time);
        dressed.rig.step(FRAME);
        skinned.pose(time);
        let (waist, legs) = figure(time);
        skinned
            .rig
            .world
            .cloth_mut(skinned.rig.cloth)
            .unwrap()
            .teleport(waist, Teleport::Reset)
            .unwrap();

        deepest =
            deepest.max(quality::penetration(&dressed.vertices().concat(), &body(waist, legs)));
        swing = swing.max(largest_gap(&dressed.rig.positions(), &skinned.rig.positions()));
        crossing = crossing.max(dressed.crossing(&edges));
    }
    println!("{deepest} m deep, swung by {swing} m, {crossing} crossing");
    assert!(deepest < 0.005 && swing > 0.1, "{deepest} m deep, and swung by {swing} m");
    assert!(crossing < 0.005, "{crossing} of the edges crossed");
    assert_eq!(dressed.crossing(&edges), 0.0);
}

#[test]
fn a_coat_that_has_sunk_into_the_skirt_comes_back_out() {
    let mut dressed = Dressed::new(0.04);
    let edges = dressed.meshes.each_ref().map(Mesh::edges);
    let wear = |dressed: &Dressed, outfit| {
        let settings = ClothSettings { outfit, ..settings(Fabric::Denim, 1) };
        dressed.rig.world.cloth_mut(dressed.coat).unwrap().set_settings(&settings).unwrap();
    };
    // The skirt stands out as if starched, and the coat falls through it.
    dressed.rig.change(|skirt| skirt.blend = 0.0);
    wear(&dressed, 0);
    dressed.rig.run(1.0);
    assert!(dressed.crossing(&edges) > 0.01);
    wear(&dressed, 1);
    dressed.rig.run(1.0);
    assert_eq!(dressed.crossing(&edges), 0.0);
}

#[test]
fn an_outfit_replays_from_a_snapshot_and_sleeps_and_wakes_as_one() {
    let mut dressed = Dressed::new(0.04);
    dressed.pose(0.6);
    dressed.rig.run(0.1);
    let coat = dressed.rig.world.cloth(dressed.coat).unwrap().asset().clone();
    dressed.rig.check_replay(&[coat], 5);

    let drowsy = ClothSettings { sleep_speed: 100.0, ..settings(Fabric::Denim, 1) };
    dressed.rig.world.cloth_mut(dressed.coat).unwrap().set_settings(&drowsy).unwrap();
    let coat_sleeps =
        |dressed: &Dressed| dressed.rig.world.cloth(dressed.coat).unwrap().is_asleep();
    dressed.rig.change(|skirt| skirt.sleep_speed = 100.0);
    dressed.rig.run(1.2);
    assert!(coat_sleeps(&dressed));
    dressed.rig.change(|skirt| skirt.wind = Vec3::X);
    dressed.rig.step(FRAME);
    assert!(!coat_sleeps(&dressed));
}
