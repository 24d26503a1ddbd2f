//! Convex hulls of awkward points.

use crumple::Isometry;
use crumple::collision::{MAX_HULL_VERTICES, Shape};
use crumple::debug::Figure;
use crumple::glam::{DVec3, Quat, Vec3};

use crate::reference::*;

/// Its faces' corners and its triangles, as it is drawn.
fn corners_and_triangles(shape: &Shape) -> (usize, usize) {
    let mut counts = (0, 0);
    shape.draw(&Isometry::IDENTITY, &mut |figure: Figure| {
        let mesh = figure.into_mesh();
        counts = (mesh.positions.len(), mesh.indices.len() / 3);
    });
    counts
}

fn face_count(shape: &Shape) -> usize {
    let (corners, triangles) = corners_and_triangles(shape);
    (corners - triangles) / 2
}

fn volume(shape: &Shape) -> f32 {
    shape.mass_properties(1.0).unwrap().mass
}

#[track_caller]
fn assert_holds(hull: &Shape, points: &[Vec3], tolerance: f64) {
    for &point in points {
        let distance = hull.closest_point(point.into(), f64::INFINITY).unwrap().distance;
        assert!(distance <= tolerance, "{point} is {distance} m outside");
    }
}

#[test]
fn a_lattice_of_repeated_points_gives_six_square_faces_however_it_lies() {
    let random = &mut Random(1);
    for case in 0..500 {
        let size = 10f32.powf(random.float(-3.0, 3.0));
        let rotation = if case == 0 { Quat::IDENTITY } else { random.rotation() };
        let frame = Isometry { position: random.point(5.0).as_vec3() * size, rotation };
        let lattice =
            (0..128).map(|i| Vec3::from([i % 4, i / 4 % 4, i / 16 % 4].map(|n| n as f32)));
        let mut points = Vec::from_iter(lattice.map(|point| frame.transform(point * size)));
        (0..128).for_each(|i| points.swap(i, random.below(128)));
        let hull = Shape::hull(&points, PLAIN).unwrap();
        assert_eq!(corners_and_triangles(&hull), (24, 12), "case {case}");
        assert_close(volume(&hull) / size.powi(3), 27.0, 1e-3);
    }
}

#[test]
fn a_prism_keeps_every_corner_of_its_caps() {
    let ring = |y: f32| {
        (0..40).map(move |i| {
            Quat::from_rotation_y(i as f32 * 9f32.to_radians()) * Vec3::new(1.0, y, 0.0)
        })
    };
    let turn = Random(2).rotation();
    let points = Vec::from_iter(ring(-0.5).chain(ring(0.5)).map(|point| turn * point));
    let hull = Shape::hull(&points, PLAIN).unwrap();
    assert_eq!((face_count(&hull), corners_and_triangles(&hull).0), (42, 2 * 40 + 40 * 4));
}

#[test]
fn thin_noisy_and_clustered_points_always_give_a_hull_that_holds_them() {
    let random = &mut Random(3);
    for case in 0..4000 {
        let shape = DVec3::from(
            [0.0, random.range(-3.0, 0.0), random.range(-8.0, 0.0)].map(|e| 10f64.powf(e)),
        );
        let (noise, rotation) = (10f64.powf(random.range(-8.0, -3.0)), random.rotation());
        let points = Vec::from_iter((0..12 + case % 50).map(|_| {
            let point = match case % 3 {
                0 => random.point(1.0),
                1 => random.direction(),
                _ => random.point(1.5).round(),
            };
            rotation * (point * shape + random.point(noise)).as_vec3()
        }));
        let hull =
            Shape::hull(&points, PLAIN).unwrap_or_else(|error| panic!("case {case}: {error}"));
        assert_holds(&hull, &points, 1e-4);
        let inertia = hull.mass_properties(1.0).unwrap().inertia;
        assert!(volume(&hull) > 0.0 && (0..3).all(|axis| inertia.col(axis)[axis] > 0.0));
        assert!(hull.inner_radius() > 0.0, "case {case}");
        assert!(Shape::from_bytes(&hull.to_bytes()).is_ok());
    }
}

#[test]
fn a_dense_ball_keeps_the_points_that_matter_most() {
    let random = &mut Random(4);
    let points = Vec::from_iter((0..20_000).map(|_| random.direction().as_vec3()));
    let hull = Shape::hull(&points, PLAIN).unwrap();
    assert_eq!(corners_and_triangles(&hull).1, 2 * MAX_HULL_VERTICES - 4);
    assert_holds(&hull, &points[..500], 0.02);
}

#[test]
fn flat_points_make_a_plate_and_less_than_that_is_refused() {
    let plate = Shape::hull(&[Vec3::ZERO, Vec3::X * 3.0, Vec3::Z * 4.0], PLAIN).unwrap();
    assert_eq!(face_count(&plate), 5);
    assert_close(volume(&plate), 6.0 * 0.005, 1e-6);
    for (points, expected) in [
        (vec![], "at least 3"),
        (vec![Vec3::ONE; 9], "must span at least"),
        (box_corners(Vec3::splat(1e-7)), "must span at least"),
        ((0..9).map(|i| Vec3::splat(0.1) * i as f32).collect(), "one line"),
        (vec![Vec3::X, Vec3::NAN, Vec3::Y], "hull.points[1] must be finite"),
    ] {
        let error = Shape::hull(&points, PLAIN).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
