//! What is allocated, and when.

use crumple::glam::Vec3;
use crumple::{World, WorldDesc};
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
