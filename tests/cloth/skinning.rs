//! Cloth on bones, and what holds it to its animated pose.

use std::f32::consts::TAU;
use std::sync::Arc;

use crumple::cloth::{ClothAsset, ClothDesc, ClothSettings, Fabric, Teleport};
use crumple::cook::{self, ClothCookSettings, ClothSource, PinRule};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::skeleton::{Bone, Skeleton, Space, Transform};
use crumple::{Pose, Stages, World, WorldDesc};
use crumple_scenes::mesh::Mesh;

use crate::common::*;

/// The sheet on a root and an arm at x = 0.25, which moves more of it the further along x.
fn sleeve(paint: ClothSource<'_>) -> Arc<ClothAsset> {
    let bone = |parent, x| Bone { name: String::new(), parent, bind: Transform::at(Vec3::X * x) };
    let skeleton =
        Skeleton::new(vec![bone(None, -0.25), bone(Some(0), 0.5)], Space::Local).unwrap();
    let mesh = sheet();
    let weights = Vec::from_iter(
        mesh.positions.iter().flat_map(|p| [0.5 - p.x, 0.5 + p.x].map(|w| 9.0 * w.max(0.0))),
    );
    let (positions, triangles, bones) = (&mesh.positions, &mesh.triangles, &[0, 1].repeat(441));
    let source = ClothSource {
        positions,
        triangles,
        skeleton: Some(&skeleton),
        bones,
        weights: &weights,
        ..paint
    };
    cook::cloth(&source, &ClothCookSettings::default()).unwrap()
}

fn swing(time: f32) -> Quat {
    Quat::from_rotation_x((7.0 * time).sin()) * Quat::from_rotation_y(0.3 * (5.0 * time).sin())
}

fn pose(time: f32) -> [Transform; 2] {
    [
        Transform::at(Vec3::X * -0.25),
        Transform { rotation: swing(time), ..Transform::at(Vec3::X * 0.5) },
    ]
}

fn skinned(time: f32) -> Vec<Vec3> {
    let elbow = Vec3::X * 0.25;
    sheet()
        .positions
        .iter()
        .map(|&p| p.lerp(elbow + swing(time) * (p - elbow), 0.5 + p.x))
        .collect()
}

fn animate(rig: &Rig, time: f32) {
    rig.world
        .cloth_mut(rig.cloth)
        .unwrap()
        .set_bones(pose(time).into_iter(), Space::Local)
        .unwrap();
}

#[test]
fn pins_keep_to_their_bones_and_the_rest_within_the_default_gradient() {
    for rate in [60, 144] {
        let place = DVec3::new(5e3, 0.0, -5e3);
        let (mut rig, mut furthest) =
            (Rig::at(&sleeve(Default::default()), Default::default(), place), 0.0f64);
        for frame in 1..=rate {
            let time = frame as f32 / rate as f32;
            animate(&rig, time);
            rig.step(1.0 / rate as f32);
            for ((got, animated), rest) in
                rig.positions().into_iter().zip(skinned(time)).zip(sheet().positions)
            {
                let stray = (got - place).distance(animated.into());
                assert!(stray <= f64::from(-0.75 * rest.y) + 1e-4, "{stray} at {rest}");
                furthest = furthest.max(stray);
            }
        }
        assert!(furthest > 0.5, "{furthest}");
    }
}

#[test]
fn a_host_that_skins_the_mesh_itself_gets_the_same_cloth() {
    let limits = [0.2; 441]
        .into_iter()
        .enumerate()
        .map(|(vertex, most)| if vertex < 21 { 0.0 } else { most });
    let paint = ClothSource { max_distances: &Vec::from_iter(limits), ..Default::default() };
    let settings = ClothSettings { pull_frequency: 3.0, damping: 10.0, ..Default::default() };
    let mut rigs = [(); 2].map(|()| Rig::new(&sleeve(paint), settings));
    for frame in 1..=10 {
        animate(&rigs[0], frame as f32 * FRAME);
        let skinned = skinned(frame as f32 * FRAME);
        rigs[1].world.cloth_mut(rigs[1].cloth).unwrap().set_skinned_positions(&skinned).unwrap();
        rigs.iter_mut().for_each(|rig| rig.step(FRAME));
    }
    assert!(largest_gap(&rigs[0].positions(), &rigs[1].positions()) < 1e-3);
}

#[test]
fn blend_weights_mix_the_animation_in_and_change_nothing_else() {
    let blends = Vec::from_iter(sheet().positions.iter().map(|p| (0.5 + p.x).clamp(0.0, 1.0)));
    let mut plain = Rig::new(&sleeve(Default::default()), Default::default());
    let paint = ClothSource { blends: &blends, ..Default::default() };
    let mut blended = Rig::new(&sleeve(paint), ClothSettings { blend: 0.5, ..Default::default() });
    for frame in 1..=20 {
        for rig in [&mut plain, &mut blended] {
            animate(rig, frame as f32 * FRAME);
            rig.step(FRAME);
        }
    }
    let mixed = plain.positions().into_iter().zip(skinned(20.0 * FRAME)).zip(blends);
    let expected = mixed
        .map(|((free, animated), share)| animated.as_dvec3().lerp(free, 0.5 * f64::from(share)));
    assert!(largest_gap(&blended.positions(), &Vec::from_iter(expected)) < 1e-5);
}

fn unpinned(source: &ClothSource<'_>) -> Arc<ClothAsset> {
    cook::cloth(source, &ClothCookSettings { pin_rule: PinRule::None, ..Default::default() })
        .unwrap()
}

#[test]
fn the_pull_is_a_spring_of_its_frequency_at_any_mass_and_rate() {
    let mesh = level(5, 1.0);
    for (share, density, substep_rate) in [(1.0, 0.2, 960), (0.25, 2.0, 240)] {
        let asset = unpinned(&ClothSource { pulls: &[share; 25], ..source(&mesh) });
        let settings = ClothSettings {
            pull_frequency: 2.0,
            damping: 12.0,
            density,
            substep_rate,
            ..Default::default()
        };
        let mut rig = Rig::new(&asset, settings);
        rig.run(3.0);
        assert_near(-rig.centre().y, G / (share * (2.0 * TAU).powi(2)), 0.01);
    }
}

#[test]
fn a_backstop_holds_cloth_from_behind_and_not_from_in_front() {
    for flipped in [false, true] {
        let mut mesh = level(5, 1.0);
        mesh.triangles.iter_mut().filter(|_| flipped).for_each(|corners| corners.swap(0, 1));
        let asset = unpinned(&ClothSource {
            backstops: &[0.03; 25],
            max_distances: &[0.1; 25],
            ..source(&mesh)
        });
        let mut rig = Rig::new(&asset, Default::default());
        let faces_up = rig.normals()[0].y > 0.0;
        rig.run(0.5);
        assert_near(-rig.centre().y, if faces_up { 0.03 } else { 0.1 }, 0.01);
    }
}

#[test]
fn a_reset_starts_it_at_rest_in_its_animated_pose() {
    let rig = Rig::new(&sleeve(Default::default()), Default::default());
    animate(&rig, 0.2);
    rig.world
        .cloth_mut(rig.cloth)
        .unwrap()
        .teleport(Pose::at(DVec3::X * 100.0), Teleport::Reset)
        .unwrap();
    let expected = Vec::from_iter(skinned(0.2).iter().map(|p| p.as_dvec3() + DVec3::X * 100.0));
    assert!(largest_gap(&rig.positions(), &expected) < 1e-5 && rig.speed() == 0.0);
}

#[test]
fn dressed_cloths_give_the_same_bits_in_any_lanes_and_after_a_restore() {
    let asset =
        sleeve(ClothSource { backstops: &[0.05; 441], pulls: &[0.5; 441], ..Default::default() });
    let run = |max_lanes: u32| {
        let (mut world, mut snapshot) =
            (World::new(WorldDesc { max_lanes, ..Default::default() }).unwrap(), Vec::new());
        for index in 0..7u8 {
            let share = f32::from(index) / 7.0;
            let settings = ClothSettings {
                wind: Vec3::new(3.0, share, 5.0),
                gust: share,
                pull_frequency: share,
                blend: 1.0 - share,
                restitution: share,
                linear_inertia: share,
                angular_inertia: 0.5,
                substep_rate: 250,
                ..ClothSettings::of(Fabric::Silk)
            };
            world.create_cloth(&asset, &ClothDesc { settings, ..Default::default() }).unwrap();
        }
        let play = |world: &mut World, frames: std::ops::Range<u8>| {
            for time in frames.map(|frame| f32::from(frame) * FRAME) {
                for cloth in world.cloths() {
                    let mut cloth = world.cloth_mut(cloth).unwrap();
                    cloth.set_bones(pose(time).into_iter(), Space::Local).unwrap();
                    cloth
                        .set_anchor(Pose {
                            position: DVec3::Z * f64::from(time),
                            rotation: swing(time),
                        })
                        .unwrap();
                }
                world.step(FRAME, Stages::ALL).unwrap();
            }
            world.hash()
        };
        play(&mut world, 0..6);
        world.save(&mut snapshot);
        let hash = play(&mut world, 6..12);
        world = World::default();
        world.restore(&snapshot, &[ClothAsset::from_bytes(&asset.to_bytes()).unwrap()]).unwrap();
        assert_eq!(play(&mut world, 6..12), hash);
        hash
    };
    assert_eq!([run(4), run(8)], [run(1); 2]);
}

#[test]
fn a_bad_pose_or_skin_is_named_and_changes_nothing() {
    let (rig, bare) = (
        Rig::new(&sleeve(Default::default()), Default::default()),
        Rig::new(&pinned(&sheet()), Default::default()),
    );
    let hash = rig.world.hash();
    let set = |rig: &Rig, pose: &[Transform]| {
        rig.world.cloth_mut(rig.cloth)?.set_bones(pose.iter().copied(), Space::Model)
    };
    let skin =
        |positions: &[Vec3]| rig.world.cloth_mut(rig.cloth)?.set_skinned_positions(positions);
    let mesh = Mesh::grid(2, 2, Vec3::X, Vec3::NEG_Y);
    let skeleton =
        &rig.world.cloth(rig.cloth).unwrap().asset().data().skin.clone().unwrap().skeleton;
    let cook = |source: ClothSource<'_>| cook::cloth(&source, &Default::default()).map(drop);
    let skinned = ClothSource {
        skeleton: Some(skeleton),
        bones: &[0; 4],
        weights: &[1.0; 4],
        ..source(&mesh)
    };
    for (refusal, message) in [
        (set(&rig, &[Transform::IDENTITY]), "pose must have 2 bones, got 1"),
        (
            set(&rig, &[Transform::at(Vec3::X), Transform::at(Vec3::NAN)]),
            "pose[1].translation must be finite",
        ),
        (set(&bare, &pose(0.0)), "only for a cloth that was cooked with a skeleton"),
        (skin(&[Vec3::ZERO]), "positions must number 441, got 1"),
        (skin(&[Vec3::NAN; 441]), "must be finite"),
        (cook(ClothSource { bones: &[0, 0, 2, 0], ..skinned }), "cook.bones[2] must be below 2"),
        (
            cook(ClothSource { weights: &[1.0, 0.0, 1.0, 1.0], ..skinned }),
            "must give vertex 1 a bone",
        ),
        (cook(ClothSource { skeleton: None, ..skinned }), "cook.bones needs a skeleton"),
        (cook(ClothSource { pulls: &[2.0; 4], ..skinned }), "cook.pulls[0] must be from 0 to 1"),
    ] {
        let error = refusal.unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert_eq!(rig.world.hash(), hash);
}
