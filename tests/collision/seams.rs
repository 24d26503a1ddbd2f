//! Inner edges, which nothing may catch on, and real ones, which must stop it.

use std::sync::Arc;

use crumple::Pose;
use crumple::collision::{Probe, Shape, StartOverlap};
use crumple::glam::{DVec3, Vec3};

use crate::reference::*;

fn quad(corner: Vec3, u: Vec3, v: Vec3) -> [[Vec3; 3]; 2] {
    [[corner, corner + u, corner + u + v], [corner, corner + u + v, corner + v]]
}

/// Flat floors that cover x and z from 0 to 12.
fn floors(random: &mut Random) -> Vec<Arc<Shape>> {
    let terrain = Terrain::new(16, 0.75, |_, _| 0.0);
    let mut untidy = terrain.triangles.clone();
    for triangle in &mut untidy {
        triangle.swap(0, random.below(3));
        triangle.iter_mut().for_each(|corner| corner.x += random.float(0.0, 2e-5));
    }
    // Rows of tiles of different lengths, so that every row meets the next in T-junctions.
    let bricks = (0..12).flat_map(|row| {
        let count = [1, 7, 3, 16][row % 4];
        let (u, v) = (Vec3::X * 12.0 / count as f32, Vec3::Z);
        (0..count).flat_map(move |i| quad(u * i as f32 + v * row as f32, u, v))
    });
    let turned = Shape::scaled(&soup(&untidy), Vec3::new(1.0, -1.0, 1.0)).unwrap();
    vec![terrain.mesh, terrain.field, soup(&untidy), turned, soup(&Vec::from_iter(bricks))]
}

#[test]
fn nothing_catches_on_a_flat_floor_from_either_side() {
    let random = &mut Random(1);
    for (index, floor) in floors(random).iter().enumerate() {
        for case in 0..1500 {
            let (solid, up) = (Solid::new(case, random), DVec3::Y * [1.0, -1.0][case % 2]);
            let rotation = if case % 3 == 0 { Default::default() } else { random.rotation() };
            let mut pose = Pose { position: random.point(2.0) + 6.0, rotation };
            if case % 7 == 0 {
                pose.position = pose.position.round();
            }
            let sunk = [0.0, 1e-7, 1e-4, 0.02][random.below(4)];
            pose.position += up * (solid.reach(&pose, -up) - sunk);
            let probe = Probe::new(&solid.shape, pose);
            let slide = random.point(2.0).with_y(0.0);
            let hit = floor.cast_shape(&probe, slide, StartOverlap::ReportEntering);
            assert_eq!(hit, None, "floor {index}, case {case}");

            let mut deepest = 0.0f64;
            floor.overlap(&probe, |touch| {
                assert_at(touch.normal, up, 0.053);
                deepest = deepest.max(-touch.distance);
            });
            assert_close(deepest, sunk, 1e-4);
        }
    }
}

#[test]
fn a_box_that_hangs_over_the_rim_slides_along_it() {
    let cube = Shape::cuboid(Vec3::splat(0.5), PLAIN).unwrap();
    for floor in &floors(&mut Random(3))[..4] {
        for (rim, sunk) in [(0.1, 0.0), (0.1, 0.01), (11.9, 0.0), (11.9, 0.01)] {
            for (x, z, way) in [(rim, 6.1, DVec3::Z), (6.1, rim, DVec3::X)] {
                for slide in [way * 4.0, way * -4.0] {
                    let probe = at(&cube, x, 0.5 - sunk, z);
                    assert_eq!(floor.cast_shape(&probe, slide, StartOverlap::ReportEntering), None);
                }
            }
        }
    }
}

#[test]
fn the_corner_of_an_open_sheet_stops_a_cast_in_its_plane() {
    let spoke =
        |degrees: f32| Vec3::new(degrees.to_radians().cos(), 0.0, degrees.to_radians().sin());
    let fan = soup(&[0.0, 30.0, 60.0].map(|from| [Vec3::ZERO, spoke(from), spoke(from + 30.0)]));
    let ball = Shape::sphere(0.5, PLAIN).unwrap();
    for degrees in 0..=90 {
        let way = spoke(degrees as f32).as_dvec3();
        let hit = fan.cast_shape(&Probe::new(&ball, Pose::at(-way)), way, StartOverlap::Report);
        assert_close(hit.unwrap().fraction, 0.5, 1e-6);
    }
}

#[test]
fn only_the_rim_of_a_floor_is_open() {
    let floors = floors(&mut Random(2));
    let open = |index: usize| floors[index].mesh_report().unwrap().open_edges;
    assert_eq!([open(0), open(2), open(4)], [64, 64, 1 + 16 + 2 * 12]);
}

/// A step 0.5 m high whose edge runs along z at x = 0, cut into strips.
fn step() -> Arc<Shape> {
    let strips = (-4..4).flat_map(|i| {
        let (at, width) = (Vec3::Z * i as f32 * 0.25, Vec3::Z * 0.25);
        let rise = Vec3::Y * 0.5;
        [quad(at, Vec3::X * -3.0, width), quad(at, rise, width), quad(at + rise, Vec3::X, width)]
    });
    soup(Vec::from_iter(strips).as_flattened())
}

#[test]
fn a_stairs_edge_gives_its_own_normal_and_the_face_that_opposes_the_cast() {
    let block = Vec::from_iter(
        box_corners(Vec3::new(0.5, 0.25, 1.0)).iter().map(|p| p + Vec3::new(0.5, 0.25, 0.0)),
    );
    let ball = Shape::sphere(0.5, PLAIN).unwrap();
    for stair in [step(), Shape::hull(&block, PLAIN).unwrap()] {
        for z in [0.0, 0.1, 0.25] {
            for back in [DVec3::Y, DVec3::NEG_X] {
                let probe = Probe::new(&ball, Pose::at(DVec3::new(-0.3, 0.9, z) + back));
                let hit = stair.cast_shape(&probe, -2.0 * back, StartOverlap::Report).unwrap();
                assert_close(hit.fraction, 0.5, 1e-6);
                assert_at(hit.point, [0.0, 0.5, z], 1e-3);
                assert_at(hit.normal, [-0.6, 0.8, 0.0], 1e-3);
                assert_at(hit.face_normal, back, 1e-6);
            }
        }
    }
}

#[test]
fn recovery_from_a_riser_pushes_back_and_never_up_the_step() {
    let capsule = Shape::capsule(0.3, 0.6, PLAIN).unwrap();
    let cuboid = Shape::cuboid(Vec3::new(0.3, 0.9, 0.3), PLAIN).unwrap();
    for shape in [capsule, cuboid] {
        for z in [0.0, 0.03, 0.125] {
            let mut push = DVec3::ZERO;
            assert!(step().overlap(&at(&shape, -0.25, 0.89, z), |touch| {
                let out = touch.normal.as_dvec3() * -touch.distance;
                push = DVec3::select(out.abs().cmpgt(push.abs()), out, push);
            }));
            assert_at(push, [-0.05, 0.01, 0.0], 3e-3);
        }
    }
}

#[test]
fn something_sunk_in_the_floor_is_still_stopped_by_the_wall() {
    let ball = Shape::sphere(0.2, PLAIN).unwrap();
    let probe = at(&ball, -1.2, 0.15, 0.1);
    let hit = step().cast_shape(&probe, DVec3::X * 2.0, StartOverlap::ReportEntering).unwrap();
    assert_close(hit.fraction, 0.5, 1e-6);
    assert_at(hit.normal, Vec3::NEG_X, 1e-6);
}
