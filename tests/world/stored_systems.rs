//! As [`crate::stored`], for the assets and the state of the other systems.

use std::path::Path;
use std::sync::Arc;

use crumple::chain::{ChainAsset, ChainData, Fibre};
use crumple::character::{CharacterDesc, Move};
use crumple::cloth::{ClothAsset, ClothBake, ClothDesc, ClothSettings, Playback};
use crumple::collision::{Material, Shape};
use crumple::cook::{self, Anchor, FractureSettings, FractureSource};
use crumple::destruction::{Damage, DestructibleAsset, DestructibleDesc};
use crumple::glam::{DVec3, Vec3};
use crumple::rigid::{BodyDesc, BodyKind};
use crumple::skeleton::{Bone, Skeleton, Space, Transform};
use crumple::soft::{SoftAsset, SoftDesc};
use crumple::vehicle::{Preset, VehicleInput};
use crumple::{Asset, DistanceField, Form, Pose, Stages, World};
use crumple_scenes::mesh::Mesh;

use crate::common::*;
use crate::stored::stored;

const CORNERS: [Vec3; 4] = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
const FACES: [[u32; 3]; 4] = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];

fn at(x: f64, y: f64) -> Pose {
    Pose::at(DVec3::new(x, y, 0.0))
}

/// A banner that tears, one that plays a bake, and a rope with a weight. Gives their files.
fn cloths(rig: &mut Rig, banner: &Arc<ClothAsset>) -> [(&'static str, Vec<u8>); 4] {
    let field = cook::distance_field(&CORNERS, &FACES, 4).unwrap();
    rig.set_solid(&Form::Field(field.clone()), at(30.0, 0.0));
    rig.world.cloth_mut(rig.cloth).unwrap().start_recording();
    rig.run(0.1);
    let bake = rig.world.cloth_mut(rig.cloth).unwrap().stop_recording(0.01).unwrap();
    let playback = Playback { bake: bake.clone(), time: 0.0, weight: 1.0 };
    rig.world.cloth_mut(rig.cloth).unwrap().play(Some(playback)).unwrap();

    let settings =
        ClothSettings { tear_strain: 0.05, stretch_compliance: 0.1, ..Default::default() };
    rig.world
        .create_cloth(banner, &ClothDesc { anchor: at(-5.0, 3.0), settings, ..Default::default() })
        .unwrap();
    let line = rope(3, Vec3::NEG_Y, &[0]);
    let cord = rig
        .world
        .create_cloth(&line, &ClothDesc { anchor: at(-10.0, 3.0), ..Default::default() })
        .unwrap();
    let ball = Shape::sphere(0.1, Material::default()).unwrap();
    let weight =
        rig.world.create_body(&ball, &BodyDesc { pose: at(-10.0, 2.0), ..Default::default() });
    rig.world.attach_cloth(cord, [2], weight.unwrap()).unwrap();
    [
        ("field", field.to_bytes()),
        ("bake", bake.to_bytes()),
        ("rope", line.to_bytes()),
        ("banner", banner.to_bytes()),
    ]
}

/// Those beside a tail, a character, a car at full throttle, a spire whose top was cut off, and
/// two jellies, of which one is in halves.
fn write_files(folder: &Path) {
    let banner = pinned(&Mesh::grid(3, 3, Vec3::X, Vec3::NEG_Y));
    let mut rig = Rig::at(&banner, Default::default(), DVec3::Y * 9.0);
    let mut files = cloths(&mut rig, &banner).to_vec();
    let world = &mut rig.world;
    let floor = Shape::plane(Vec3::Y, 0.0, Material::default()).unwrap();
    world.create_body(&floor, &BodyDesc { kind: BodyKind::Static, ..Default::default() }).unwrap();

    let bone = |parent| Bone { parent, bind: Transform::at(Vec3::X * 0.1), ..Default::default() };
    let mut tail =
        ChainData::new(Skeleton::new(vec![bone(None), bone(Some(0))], Space::Local).unwrap());
    tail.grow(0, [Fibre { stiffness: 0.0, ..Fibre::default() }; 2], 0.0).unwrap();
    let tail = ChainAsset::new(tail).unwrap();
    world.create_chain(&tail, &Default::default()).unwrap();

    let capsule = Shape::capsule(0.3, 0.6, Material::default()).unwrap();
    let hero = world.create_character(&capsule, &CharacterDesc::default()).unwrap();
    world.move_character(&Move::by(hero, Vec3::new(0.5, -0.01, 0.0)), FRAME).unwrap();

    let (shape, body) = Preset::Kart.chassis(at(20.0, 0.0));
    let chassis = world.create_body(&shape, &body).unwrap();
    let kart = world.create_vehicle(chassis, &Preset::Kart.desc()).unwrap();
    world
        .vehicle_mut(kart)
        .unwrap()
        .set_input(&VehicleInput { throttle: 1.0, ..Default::default() })
        .unwrap();

    let source = FractureSource { positions: &CORNERS, triangles: &FACES, ..Default::default() };
    let settings =
        FractureSettings { anchors: vec![Anchor::Side(Vec3::NEG_Y)], ..Default::default() };
    let stone = cook::fracture(&source, &settings).unwrap();
    let spire = world
        .create_destructible(
            &stone,
            &DestructibleDesc { pose: at(10.0, 0.0), ..Default::default() },
        )
        .unwrap();
    let cut = Damage::Cut {
        point: DVec3::new(10.0, 0.4, 0.0),
        normal: Vec3::Y,
        radius: 10.0,
        damage: 1.0,
    };
    world.destructible_mut(spire).unwrap().damage(None, &cut).unwrap();

    let jelly = cook::soft_box(Vec3::splat(0.2), [2; 3], Default::default()).unwrap();
    let jelly = SoftAsset::new(jelly).unwrap();
    let [_, halved] = [40.0, 41.0].map(|x| {
        world.create_soft(&jelly, &SoftDesc { pose: at(x, 0.11), ..Default::default() }).unwrap()
    });
    let edge = |y: f64| [-1.0, 1.0].map(|z| DVec3::new(41.0, y, z));
    world.soft_mut(halved).unwrap().cut(edge(1.0), edge(-1.0)).unwrap();

    (0..30).for_each(|_| world.step(FRAME, Stages::ALL).unwrap());
    let (mut snapshot, mut damage) = (Vec::new(), Vec::new());
    world.save(&mut snapshot);
    world.destructible(spire).unwrap().save_damage(&mut damage);
    files.extend([
        ("chain", tail.to_bytes()),
        ("destructible", stone.to_bytes()),
        ("soft", jelly.to_bytes()),
        ("damage", damage),
        ("systems-snapshot", snapshot),
    ]);
    files.into_iter().for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).unwrap());
}

#[test]
fn every_systems_files_of_version_1_open_whole() {
    if let Some(folder) = std::env::var_os("CRUMPLE_STORE") {
        write_files(folder.as_ref());
    }
    let stone = DestructibleAsset::from_bytes(&stored("1/destructible")).unwrap();
    let assets: [Arc<dyn Asset>; 7] = [
        ClothAsset::from_bytes(&stored("1/banner")).unwrap(),
        ClothAsset::from_bytes(&stored("1/rope")).unwrap(),
        ClothBake::from_bytes(&stored("1/bake")).unwrap(),
        DistanceField::from_bytes(&stored("1/field")).unwrap(),
        ChainAsset::from_bytes(&stored("1/chain")).unwrap(),
        SoftAsset::from_bytes(&stored("1/soft")).unwrap(),
        stone.clone(),
    ];
    let mut world = World::default();
    world.restore(&stored("1/systems-snapshot"), &assets).unwrap();
    (0..120).for_each(|_| world.step(FRAME, Stages::ALL).unwrap());

    let [baked, torn, cord] = Vec::from_iter(world.cloths())[..] else {
        panic!("three cloths were saved")
    };
    assert!(world.cloth(baked).unwrap().playback().is_some());
    assert!(world.cloth(torn).unwrap().asset().vertex_count() > 9);
    assert!(
        world.cloth(cord).unwrap().is_coupled()
            && (positions(&world, cord)[2].y - 2.0).abs() < 0.01
    );
    let mut pose = [Transform::IDENTITY; 2];
    world
        .chain(world.chains().next().unwrap())
        .unwrap()
        .read_pose(&mut pose, Space::Model)
        .unwrap();
    assert!(pose[1].translation.y < -0.09);
    assert_near(
        world.character(world.characters().next().unwrap()).unwrap().pose().position.x,
        0.5,
        0.01,
    );
    assert!(world.vehicle(world.vehicles().next().unwrap()).unwrap().speed() > 3.0);
    for (cuts, jelly) in (0..).zip(world.softs().map(|it| world.soft(it).unwrap())) {
        assert_eq!(jelly.cuts(), cuts);
        assert_near(jelly.bounds()[1].y, 0.2, 0.02);
    }
    assert_eq!(world.softs().count(), 2);

    let fresh = world.create_destructible(&stone, &Default::default()).unwrap();
    world.destructible_mut(fresh).unwrap().load_damage(&stored("1/damage")).unwrap();
    for spire in world.destructibles() {
        assert!(world.destructible(spire).unwrap().pieces().any(|piece| !piece.is_anchored()));
    }
}
