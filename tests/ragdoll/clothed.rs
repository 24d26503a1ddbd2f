//! A ragdoll's own shapes, as what a garment collides with.

use crumple::Pose;
use crumple::cloth::{ClothDesc, ClothSettings};
use crumple::cook::{self, ClothSource};
use crumple::glam::{DVec3, Vec3};
use crumple::ragdoll::Mode;
use crumple::scene::{Closest, Subject};
use crumple_scenes::mesh::Mesh;

use crate::figure::*;
use crate::stage::*;

#[test]
fn a_walker_lifts_a_curtain_with_its_own_shapes() {
    let asset = figure(Rigging::Plain);
    let mut stage = Stage::new(&asset, &at(Pose::IDENTITY, Mode::Kinematic), 60);
    let Mesh { positions, triangles } = &Mesh::grid(21, 31, Vec3::X, Vec3::NEG_Y * 1.5);
    let curtain = cook::cloth(
        &ClothSource { positions, triangles, ..Default::default() },
        &Default::default(),
    );
    let settings = ClothSettings { body_mask: 1, thickness: 0.01, ..Default::default() };
    let desc =
        ClothDesc { anchor: Pose::at(DVec3::new(0.0, 2.0, 0.7)), settings, ..Default::default() };
    let cloth = stage.world.create_cloth(&curtain.unwrap(), &desc).unwrap();

    let mut furthest = 0.0f64;
    for frame in 1..=60u8 {
        let time = f32::from(frame) / 60.0;
        stage.animate(Pose::at(DVec3::Z * f64::from(1.5 * time)), &walk(&asset, time));
        stage.step();
        for point in stage.world.cloth(cloth).unwrap().surface(1.0).unwrap().positions() {
            let inside = stage.world.closest(&Closest::new(Subject::Point(point), 0.0)).unwrap();
            assert!(inside.is_none(), "{point} at {time} s");
            furthest = furthest.max(point.z);
        }
    }
    assert!(furthest > 1.3, "{furthest}");
}
