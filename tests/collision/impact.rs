//! Times of impact.

use crumple::Pose;
use crumple::collision::{Motion, Probe, Shape};
use crumple::glam::{DVec3, Quat, Vec3};

use crate::reference::*;

const SLOP: f32 = 0.005;

#[test]
fn a_fast_spinning_body_is_stopped_just_inside_a_thin_wall() {
    let random = &mut Random(1);
    let terrain = Terrain::new(20, 1.0, |_, _| 0.0);
    let plate = Shape::cuboid(Vec3::new(30.0, 1e-4, 30.0), PLAIN).unwrap();
    for case in 0..1500 {
        let wall = [&terrain.mesh, &terrain.field, &plate][case % 3];
        let solid = Solid::new(case, random);
        let start =
            Pose { position: (random.point(2.0) + 10.0).with_y(3.0), rotation: random.rotation() };
        let motion = Motion {
            pivot: random.point(0.1).as_vec3(),
            translation: random.point(3.0).with_y(random.range(-50.0, -5.0)),
            turn: random.point(2.0).as_vec3(),
        };
        let sunk = |fraction: f64| {
            let rotation = Quat::from_scaled_axis(motion.turn * fraction as f32) * start.rotation;
            let pivot = start.transform(motion.pivot) + motion.translation * fraction;
            let position = pivot - (rotation * motion.pivot).as_dvec3();
            solid.reach(&Pose { position, rotation }, DVec3::NEG_Y) + f64::from(wall.bounds().max.y)
        };
        let hit = wall.time_of_impact(&Probe::new(&solid.shape, start), &motion, SLOP).unwrap();
        assert!(sunk(hit.fraction) > 0.74 * f64::from(SLOP), "case {case}: {}", sunk(hit.fraction));
        for step in 0..=20 {
            let depth = sunk(hit.fraction * f64::from(step) / 20.0);
            assert!(depth < 2.0 * f64::from(SLOP), "case {case}: {depth}");
        }
    }
}

#[test]
fn a_turn_alone_can_cause_an_impact() {
    let floor = Shape::plane(Vec3::Y, 0.0, PLAIN).unwrap();
    let rod = Shape::capsule(0.1, 2.0, PLAIN).unwrap();
    let pose =
        Pose { position: DVec3::Y * 1.1, rotation: Quat::from_rotation_z(90f32.to_radians()) };
    let motion = Motion { turn: Vec3::Z * 180f32.to_radians(), ..Default::default() };
    let hit = floor.time_of_impact(&Probe::new(&rod, pose), &motion, 1e-4).unwrap();
    // Its end has dropped 1 m of 2 after 30°.
    assert_close(hit.fraction, 1.0 / 6.0, 1e-4);
}

#[test]
fn sliding_or_rolling_over_seams_is_no_impact() {
    let floor = Terrain::new(20, 1.0, |_, _| 0.0).mesh;
    let cube = Shape::cuboid(Vec3::splat(0.5), PLAIN).unwrap();
    let ball = Shape::sphere(0.5, PLAIN).unwrap();
    for sunk in [0.0, 0.002, 0.02] {
        for (shape, turn) in [(&cube, Vec3::Y), (&ball, Vec3::Z * -20.0)] {
            let motion =
                Motion { translation: DVec3::new(10.0, 0.0, 3.0), turn, ..Default::default() };
            assert_eq!(floor.time_of_impact(&at(shape, 3.3, 0.5 - sunk, 3.1), &motion, SLOP), None);
        }
    }
}
