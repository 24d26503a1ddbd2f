//! The rigid scenes are what they claim to be, and the measures agree with geometry.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

use crumple_scenes::random::Random;
use crumple_scenes::rigid::quality::{Gauge, Penetration};
use crumple_scenes::rigid::{self, Polytope, RigidScene, Shape, Solid};
use crumple_scenes::shape::Pose;
use glam::{DVec3, Quat, Vec3};

const CUBE: Shape = Shape::Cuboid(Vec3::splat(0.5));

fn at(x: f32, y: f32, z: f32) -> Pose {
    Pose { position: Vec3::new(x, y, z), ..Pose::default() }
}

/// Unit cubes in the 10 m bin.
fn cubes(poses: &[Pose]) -> Gauge {
    let bodies = poses.iter().map(|&pose| Solid { shape: CUBE, pose }).collect();
    Gauge::new(&RigidScene { bodies, ..rigid::debris() })
}

fn points(solid: &Solid) -> &[Vec3] {
    let Shape::Hull(points) = &solid.shape else { panic!("{solid:?} is no hull") };
    points
}

#[track_caller]
fn assert_near(value: f32, expected: f32) {
    assert!((value - expected).abs() < 1e-5, "{value} is not {expected}");
}

#[test]
fn debris_is_2000_rocks_in_a_ten_metre_bin() {
    let debris = rigid::debris();
    assert_eq!(debris.bodies.len(), 2000);
    let size = debris.bounds[1] - debris.bounds[0];
    assert_eq!([size.x, size.z], [10.0, 10.0]);
    let counts = || debris.bodies.iter().map(|body| points(body).len());
    assert_eq!([counts().min(), counts().max()], [Some(12), Some(20)]);
    assert!(debris.bodies.iter().flat_map(points).all(|p| (0.2..=0.35).contains(&p.length())));
}

#[test]
fn any_number_of_rocks_starts_apart_and_inside_the_bin() {
    for count in [0, 1, 57, 300, 2000] {
        let scene = rigid::debris_of(count);
        let (gauge, poses) = (Gauge::new(&scene), scene.poses());
        assert_eq!(poses.len(), count as usize);
        assert_eq!(gauge.penetration(&poses), Penetration::default());
        assert_eq!(gauge.escaped(&poses), 0);
    }
}

#[test]
fn debris_has_the_same_bits_everywhere() {
    let mut hash = 0_u64;
    for body in &rigid::debris().bodies {
        let vectors = points(body).iter().chain([&body.pose.position]).flat_map(|v| v.to_array());
        for value in vectors.chain(body.pose.rotation.to_array()) {
            hash = hash.wrapping_mul(1_000_003) ^ u64::from(value.to_bits());
        }
    }
    assert_eq!(hash, 14_857_764_347_129_783_310);
}

#[test]
fn volumes_are_those_of_a_box_and_an_octahedron() {
    assert_near(Polytope::new(&Shape::Cuboid(Vec3::new(0.5, 1.0, 1.5))).volume() as f32, 6.0);
    let octahedron = Shape::Hull(Vec3::AXES.iter().flat_map(|&axis| [axis, -axis]).collect());
    assert_near(Polytope::new(&octahedron).volume() as f32, 4.0 / 3.0);
}

#[test]
fn crossed_edges_overlap_by_less_than_any_face_shows() {
    let cube = Polytope::new(&CUBE);
    let lower = cube.at(&Pose { rotation: Quat::from_rotation_x(FRAC_PI_4), ..Pose::default() });
    for (gap, depth) in [(-0.01, 0.01), (0.01, 0.0)] {
        let pose =
            Pose { rotation: Quat::from_rotation_z(FRAC_PI_4), ..at(0.0, SQRT_2 + gap, 0.0) };
        assert_near(lower.depth(&cube.at(&pose)) as f32, depth);
    }
}

#[test]
fn depth_is_the_least_overlap_across_any_two_chords() {
    let mut random = Random::new(7);
    for pair in rigid::debris_of(40).bodies.chunks(2) {
        let [a, b] = [&pair[0], &pair[1]].map(|rock| {
            Polytope::new(&rock.shape).at(&Pose { position: random.vector(-0.2, 0.2), ..rock.pose })
        });
        let chords: Vec<DVec3> = [a.vertices(), b.vertices()]
            .iter()
            .flat_map(|v| (0..v.len()).flat_map(move |i| (0..i).map(move |j| v[i] - v[j])))
            .collect();
        let reach = |solid: &Polytope, axis: DVec3| {
            solid.vertices().iter().map(|v| v.dot(axis)).fold(f64::MIN, f64::max)
        };
        let axes =
            chords.iter().flat_map(|u| chords.iter().filter_map(|v| u.cross(*v).try_normalize()));
        let least = axes.map(|axis| reach(&a, axis) + reach(&b, -axis)).fold(f64::MAX, f64::min);
        assert_near(a.depth(&b) as f32, least.max(0.0) as f32);
    }
}

#[test]
fn each_body_counts_its_deepest_overlap() {
    let poses = [at(0.0, 0.49, 0.0), at(0.0, 1.47, 0.0), at(0.0, 2.42, 0.0), at(4.53, 3.0, 0.0)];
    let Penetration { bodies, level } = cubes(&poses).penetration(&poses);
    assert_near(bodies.mean, (0.02 + 0.05 + 0.05) / 4.0);
    assert_near(bodies.max, 0.05);
    assert_near(level.mean, (0.01 + 0.03) / 2.0);
    assert_near(level.max, 0.03);
}

#[test]
fn bodies_under_the_floor_or_beyond_a_wall_have_escaped() {
    let poses = [at(4.5, 0.5, -4.5), at(0.0, -2.0, 0.0), at(0.0, 0.5, 7.0)];
    assert_eq!(cubes(&poses).escaped(&poses), 2);
}

#[test]
fn spinning_on_the_spot_counts_as_moving() {
    let before = [at(0.0, 1.0, 0.0), at(2.0, 1.0, 0.0)];
    let after = [Pose { rotation: Quat::from_rotation_y(FRAC_PI_2), ..before[0] }, before[1]];
    let speed = cubes(&before).residual_speed(&before, &after, 0.5);
    assert_near(speed.max, 2.0);
    assert_near(speed.mean, 1.0);
}

#[test]
fn a_blow_up_spoils_the_measures() {
    let (sound, broken) = ([at(0.0, 1.0, 0.0)], [at(f32::NAN, 1.0, 0.0)]);
    let gauge = cubes(&sound);
    assert!(gauge.penetration(&broken).bodies.max.is_nan());
    assert!(gauge.residual_speed(&sound, &broken, 1.0).max.is_nan());
    assert_eq!(gauge.escaped(&broken), 1);
}
