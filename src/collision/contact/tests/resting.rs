//! What stands, lies and rolls: the number of points, their places and their ids.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::mesh::grid;
use super::*;

/// Floors of every kind, with their tops at y = 0, and the heights of their origins.
fn floors() -> [(Arc<Shape>, f32); 5] {
    [
        (Shape::plane(Vec3::Y, 1.0, Material::default()).unwrap(), -1.0),
        (cuboid(50.0, 0.5, 50.0), -0.5),
        (cylinder(5.0, 0.5), -0.5),
        (grid(1, 200.0, |_, _| 0.0), 0.0),
        (grid(40, 0.17, |_, _| 0.0), 0.0),
    ]
}

fn lowered(frame: Isometry, by: f32) -> Isometry {
    Isometry { position: frame.position - Vec3::Y * by, ..frame }
}

/// The ids must not change while `b` trembles as a body at rest does.
#[track_caller]
fn assert_steady(a: &Shape, b: &Shape, frame: Isometry, count: usize) {
    let (mut random, mut cache) = (Random::new(1), PairCache::default());
    let first = only(cached(a, b, frame, MARGIN, &mut cache));
    assert_eq!(first.points.len(), count, "{:?} {:?} {first:#?}", a.shape_type(), b.shape_type());
    for _ in 0..100 {
        let shake = Isometry {
            position: random.vector(5e-5),
            rotation: Quat::from_scaled_axis(random.vector(1e-4)),
        };
        let next = only(cached(a, b, frame * shake, MARGIN, &mut cache));
        assert_eq!(
            ids(&next),
            ids(&first),
            "{:?} {:?} {first:#?} {next:#?}",
            a.shape_type(),
            b.shape_type()
        );
        assert!(next.normal.dot(Vec3::Y) > 0.99999);
    }
}

#[test]
fn things_rest_on_steady_points_on_every_floor() {
    let (upright, lying) = (Quat::from_rotation_y(0.3), Quat::from_rotation_z(FRAC_PI_2));
    let bodies = [
        (sphere(0.3), upright, 1),
        (capsule(0.1, 0.3), upright, 1),
        (capsule(0.1, 0.3), upright * lying, 2),
        (cylinder(0.3, 0.2), upright, 4),
        (cylinder(0.3, 0.2), upright * lying, 2),
        (cuboid(0.3, 0.2, 0.4), upright, 4),
    ];
    for (floor, origin) in floors() {
        for (body, rotation, count) in &bodies {
            assert_steady(
                &floor,
                body,
                lowered(above(body, 0.4, 0.1, *rotation, -2e-4), origin),
                *count,
            );
        }
    }
}

#[test]
fn like_shapes_stack_on_steady_points() {
    for yaw in [0.0, 0.1, FRAC_PI_2 / 2.0, FRAC_PI_2] {
        for shape in [cuboid(0.5, 0.5, 0.5), cylinder(0.5, 0.5)] {
            assert_steady(&shape, &shape, pose(0.0, 0.9998, 0.0, Quat::from_rotation_y(yaw)), 4);
        }
    }
}

#[test]
fn parallel_capsules_and_cylinders_touch_at_both_ends_of_what_they_share() {
    let shapes = [capsule(0.1, 0.5), cylinder(0.1, 0.5)];
    for (a, b) in [(0, 0), (0, 1), (1, 1)] {
        for shift in [0.0, 0.3] {
            let manifold = only(contacts(
                &shapes[a],
                &shapes[b],
                pose(0.199, shift, 0.0, Quat::IDENTITY),
                MARGIN,
            ));
            assert_eq!(manifold.points.len(), 2);
            for y in [shift - 0.5, 0.5] {
                let is_there =
                    |p: &ManifoldPoint| p.position.distance(Vec3::new(0.0995, y, 0.0)) < 1e-4;
                assert!(manifold.points.iter().any(is_there), "{manifold:#?}");
            }
        }
    }
}

#[test]
fn a_rolling_cylinder_feels_no_bump() {
    let wheel = cylinder(0.3, 0.1);
    for (floor, origin) in floors() {
        for step in 0..300 {
            let x = step as f32 * 0.007;
            let rotation = Quat::from_rotation_z(-x / 0.3) * Quat::from_rotation_x(FRAC_PI_2);
            let manifold =
                only(contacts(&floor, &wheel, pose(x, 0.2999 - origin, 0.05, rotation), MARGIN));
            assert!(
                manifold.normal.distance(Vec3::Y) < 1e-5 && manifold.points.len() == 2,
                "{manifold:#?}"
            );
            for point in &manifold.points {
                assert!(
                    (point.separation + 1e-4).abs() < 1e-5 && (point.position.x - x).abs() < 1e-5
                );
            }
        }
    }
}

#[test]
fn a_wobbling_coin_touches_at_the_lowest_point_of_its_rim() {
    let (radius, half) = (0.012, 0.001);
    let coin = cylinder(radius, half);
    for (floor, origin) in floors() {
        for tilt in [1.2, 0.5, 0.05, 0.01_f32] {
            let mut id = None;
            for step in 0..50 {
                let heading = Quat::from_rotation_y(step as f32 * TAU / 50.0);
                let rotation =
                    heading * Quat::from_rotation_z(-tilt) * Quat::from_rotation_y(step as f32);
                let frame = lowered(above(&coin, 0.25, 0.08, rotation, 0.0), origin);
                let point = deepest(&only(contacts(&floor, &coin, frame, MARGIN)));
                let out = heading * Vec3::X * (radius * tilt.cos() - half * tilt.sin());
                let expected = Vec3::new(0.25, -origin, 0.08) + out;
                assert!(point.position.distance(expected) < 2e-5, "{tilt} {point:?} {expected}");
                assert_eq!(point.id, *id.get_or_insert(point.id));
            }
        }
    }
}

#[test]
fn a_hull_on_an_edge_touches_at_both_its_ends() {
    let mut random = Random::new(2);
    for (floor, origin) in floors() {
        let rock = rock(&mut random, 20);
        let crate::collision::Kind::Hull(hull) = rock.kind() else { unreachable!() };
        for edge in hull.edges() {
            let [p, q] = edge.faces.map(|face| hull.planes()[usize::from(face)].normal);
            let rotation = Quat::from_rotation_arc((p + q).normalize(), -Vec3::Y);
            let frame = lowered(above(&rock, 0.0, 0.0, rotation, 0.0), origin);
            let manifold = only(contacts(&floor, &rock, frame, MARGIN));
            for end in edge.vertices.map(|end| frame.transform(hull.vertices()[usize::from(end)])) {
                assert!(
                    manifold.points.iter().any(|p| p.position.distance(end) < 5e-3),
                    "{:?} {end} {manifold:#?}",
                    floor.shape_type()
                );
            }
        }
    }
}

#[test]
fn shapes_without_a_volume_do_not_touch_each_other() {
    let [(plane, _), .., (mesh, _)] = floors();
    for (a, b) in [(&plane, &plane), (&plane, &mesh), (&mesh, &plane), (&mesh, &mesh)] {
        assert_eq!(contacts(a, b, Isometry::IDENTITY, MARGIN), []);
    }
}
