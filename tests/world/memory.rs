//! What is allocated, and when.

use crumple::cloth::{ClothDesc, ClothSettings};
use crumple::collision::{Material, Shape};
use crumple::glam::{DVec3, Vec3};
use crumple::rigid::{BodyDesc, BodyKind};
use crumple::{Pose, World, WorldDesc};
use crumple_scenes::mesh::Mesh;

use crate::common::*;
use crate::counting::bytes_taken;
use crate::parade::Parade;

#[test]
fn a_settled_frame_allocates_nothing() {
    let mut parade = Parade::new(WorldDesc::default(), 0..28);
    let mut frame = || {
        parade.step_from(0);
        let cloth = parade.world.cloth(parade.members[0].0).unwrap();
        assert!(cloth.surface(0.5).unwrap().normals().all(|normal| normal.is_normalized()));
    };
    frame();
    assert_eq!(bytes_taken(|| (0..20).for_each(|_| frame())), 0);
}

#[test]
fn nor_do_layers_of_cloth_that_lie_on_a_body_and_on_themselves() {
    let asset = loose(&level(9, 1.0));
    let settings = ClothSettings {
        self_thickness: 0.01,
        body_mask: 1,
        outfit: 1,
        sleep_speed: 0.0,
        damping: 5.0,
        ..Default::default()
    };
    let mut rig = Rig::at(&asset, settings, DVec3::Y * 0.11);
    let over = ClothDesc {
        anchor: Pose::at(DVec3::Y * 0.13),
        settings: ClothSettings { layer: 1, ..settings },
        ..Default::default()
    };
    rig.world.create_cloth(&asset, &over).unwrap();
    let slab = Shape::cuboid(Vec3::new(1.0, 0.1, 1.0), Material::default()).unwrap();
    rig.world
        .create_body(&slab, &BodyDesc { kind: BodyKind::Static, ..Default::default() })
        .unwrap();
    rig.run(0.5);
    assert_eq!(bytes_taken(|| rig.run(0.2)), 0);
}

#[test]
fn an_empty_world_takes_a_few_kibibytes() {
    assert!(size_of::<World>() + bytes_taken(|| drop(World::default())) < 4096);
}

#[test]
fn an_instance_takes_under_a_hundred_bytes_a_particle() {
    let asset = pinned(&Mesh::grid(32, 32, Vec3::X, Vec3::NEG_Y));
    let mut world = World::default();
    let bytes = bytes_taken(|| {
        let cloth = world.create_cloth(&asset, &Default::default()).unwrap();
        assert_eq!(world.cloth(cloth).unwrap().surface(1.0).unwrap().normals().count(), 1024);
    });
    assert!(bytes < 100 * 1024, "{bytes} bytes");
}
