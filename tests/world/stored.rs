//! What users stored with a release opens in every later one.
//!
//! The files in `stored/` were written by the release that began their format version, and are never
//! rewritten. When a format's version rises, `CRUMPLE_STORE=FOLDER` makes this test write new ones.

use std::sync::Arc;

use crumple::capture::{Capture, CaptureSettings};
use crumple::cloth::{ClothAsset, ClothDesc};
use crumple::collision::{Material, MeshDesc, Shape, StartOverlap};
use crumple::glam::{DVec3, Vec3};
use crumple::rigid::{BodyDesc, BodyKind, JointDesc, JointSettings};
use crumple::{Asset, Label, Pose, Stages, World};
use crumple_scenes::mesh::Mesh;

use crate::common::*;

/// A metre of cloth that hangs from 2 m up, a box at rest on a level, and a ball that hangs by a joint.
fn write_files(folder: &std::path::Path) {
    let cloth = pinned(&Mesh::grid(4, 4, Vec3::X, Vec3::NEG_Y));
    let ground = level(3, 8.0);
    let ground = Shape::mesh(&MeshDesc {
        positions: &ground.positions,
        triangles: &ground.triangles,
        ..Default::default()
    })
    .unwrap();

    let mut world = World::default();
    let set = world.create_collider_set(Label::default()).unwrap();
    world.collider_set_mut(set).unwrap().set([FLOOR]).unwrap();
    let desc = ClothDesc {
        anchor: Pose::at(DVec3::Y * 2.0),
        collider_sets: vec![set],
        ..Default::default()
    };
    world.create_cloth(&cloth, &desc).unwrap();
    world.create_body(&ground, &BodyDesc { kind: BodyKind::Static, ..Default::default() }).unwrap();
    let at = |y: f64| BodyDesc { pose: Pose::at(DVec3::new(2.0, y, 0.0)), ..Default::default() };
    world
        .create_body(&Shape::cuboid(Vec3::splat(0.5), Material::default()).unwrap(), &at(0.5))
        .unwrap();
    let ball =
        world.create_body(&Shape::sphere(0.2, Material::default()).unwrap(), &at(3.0)).unwrap();
    let (bodies, frames) = ([None, Some(ball)], [at(3.0).pose, Pose::IDENTITY]);
    world
        .create_joint(&JointDesc {
            bodies,
            frames,
            settings: JointSettings::ball(),
            ..Default::default()
        })
        .unwrap();

    world.start_capture(CaptureSettings { title: "stored".into(), ..Default::default() }).unwrap();
    (0..3).for_each(|_| world.step(FRAME, Stages::ALL).unwrap());
    let mut snapshot = Vec::new();
    world.save(&mut snapshot);
    let capture = world.stop_capture().unwrap().unread().to_vec();
    for (name, bytes) in [
        ("cloth", cloth.to_bytes()),
        ("shape", ground.to_bytes()),
        ("snapshot", snapshot),
        ("capture", capture),
    ] {
        std::fs::write(folder.join(name), bytes).unwrap();
    }
}

pub fn stored(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/world/stored/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn files_of_version_1_open_whole() {
    if let Some(folder) = std::env::var_os("CRUMPLE_STORE") {
        write_files(folder.as_ref());
    }
    let cloth = ClothAsset::from_bytes(&stored("1/cloth")).unwrap();
    assert_eq!((cloth.vertex_count(), cloth.data().pin_count()), (16, 4));
    let ground = Shape::from_bytes(&stored("1/shape")).unwrap();
    let hit = ground.cast_ray(DVec3::new(1.0, 1.0, 3.0), DVec3::NEG_Y * 2.0, StartOverlap::Report);
    assert_eq!(hit.unwrap().fraction, 0.5);

    let mut world = World::default();
    world.restore(&stored("1/snapshot"), &[cloth as Arc<dyn Asset>, ground]).unwrap();
    assert_eq!(world.tick(), 3);
    (0..60).for_each(|_| world.step(FRAME, Stages::ALL).unwrap());
    let hem = positions(&world, world.cloths().next().unwrap())[15];
    assert!(hem.distance(DVec3::new(0.5, 1.0, 0.0)) < 0.001);
    let heights = world.bodies().map(|(_, body)| (body.pose().position.y * 1000.0).round());
    assert_eq!(Vec::from_iter(heights), [0.0, 500.0, 3000.0]);

    let capture = Capture::from_bytes(&stored("1/capture")).unwrap();
    assert_eq!((&*capture.title, capture.frames.len(), capture.truncated), ("stored", 4, false));
    // The floor, the cloth and its pins, three bodies, and the joint's points and line.
    assert!(capture.frames.iter().all(|frame| frame.items.len() == 8));
}
