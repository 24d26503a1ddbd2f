//! Spheres and capsules against triangles.

use crumple::Pose;
use crumple::collision::{Probe, Shape, StartOverlap};
use crumple::glam::{DVec3, Vec3};

use crate::reference::*;

/// The ends of a capsule's axis.
fn axis(pose: &Pose, half_height: f32) -> [DVec3; 2] {
    [-half_height, half_height].map(|y| pose.transform(Vec3::Y * y))
}

/// Casts at the face, edges and corners of triangles `size` across. `angle` is to their plane.
fn cast_at_triangles(seed: u64, size: f64, angle: impl Fn(&mut Random) -> f64) {
    let random = &mut Random(seed);
    let (mut hits, mut misses) = (0, 0);
    for case in 0..4000 {
        let floats = [(); 3].map(|()| random.point(size / 2.0).as_vec3());
        let corners @ [a, b, c] = floats.map(DVec3::from);
        let radius = random.float(0.05, 0.6);
        let half_height = if case % 2 == 0 { 0.0 } else { random.float(0.1, 1.0) };
        let capsule = Shape::capsule(radius, half_height, PLAIN).unwrap();
        let ball = Shape::sphere(radius, PLAIN).unwrap();

        let (normal, rotation) = ((b - a).cross(c - a).normalize(), random.rotation());
        let on_edge = a.lerp(b, random.range(0.0, 1.0));
        let target = [on_edge.lerp(c, random.range(0.0, 1.0)), on_edge, a][case % 3];
        let standing = (rotation.as_dquat().normalize() * DVec3::Y).dot(normal).abs();
        let touching = target + normal * (f64::from(radius) + f64::from(half_height) * standing);
        let level = random.direction().cross(normal).normalize();
        let (sin, cos) = angle(random).sin_cos();
        let translation = (level * cos - normal * sin) * random.range(1.0, 30.0);
        let aside = random.point(0.5).reject_from_normalized(normal);
        let position = touching + aside - translation * random.range(0.1, 1.2);
        let pose = Pose { position, rotation };

        let gap = |fraction: f64| {
            let ends = axis(&pose, half_height).map(|end| end + translation * fraction);
            segment_to_triangle(ends, corners) - f64::from(radius)
        };
        let (expected, lowest) = first_contact(gap);
        if gap(0.0) < 2e-6 || lowest.abs() < 1e-8 {
            continue;
        }
        let probe = Probe::new(if case % 4 == 0 { &ball } else { &capsule }, pose);
        let hit = soup(&[floats]).cast_shape(&probe, translation, StartOverlap::Report);
        assert_eq!(hit.is_some(), lowest < 0.0, "case {case}: the least gap is {lowest}");
        let Some(hit) = hit else {
            misses += 1;
            continue;
        };
        hits += 1;
        assert_close(gap(hit.fraction), 0.0, 1e-8);
        assert_close(hit.fraction, expected, 1e-4 / translation.length());
        assert_close(point_to_triangle(hit.point, corners), 0.0, 1e-7);
        let centre = hit.point + hit.normal.as_dvec3() * f64::from(radius);
        let ends = axis(&pose, half_height).map(|end| end + translation * hit.fraction);
        assert_close(point_to_segment(centre, ends), 0.0, 1e-6);
        assert_close(hit.face_normal.as_dvec3().dot(normal).abs(), 1.0, 1e-6);
    }
    assert!(hits > 1000 && misses > 400, "{hits} hits and {misses} misses");
}

#[test]
fn sweeps_are_exact_against_small_triangles() {
    cast_at_triangles(1, 2.0, |random| random.range(0.0, 1.5));
}

#[test]
fn sweeps_are_exact_against_200_m_triangles() {
    cast_at_triangles(2, 200.0, |random| random.range(0.0, 1.5));
}

#[test]
fn sweeps_are_exact_at_grazing_angles() {
    cast_at_triangles(3, 200.0, |random| 10f64.powf(random.range(-5.0, -1.5)));
}

#[test]
fn a_sweep_finds_the_first_of_many_triangles_at_any_scale() {
    let random = &mut Random(4);
    let terrain = Terrain::new(13, 0.7, |_, _| random.float(0.0, 0.8));
    for scale in [Vec3::ONE, Vec3::new(-1.5, 2.0, 0.5), Vec3::new(1.0, -1.0, -3.0)] {
        let triangles = Vec::from_iter(terrain.triangles.iter().map(|t| t.map(|p| p * scale)));
        let singles = Vec::from_iter(triangles.iter().map(|&triangle| soup(&[triangle])));
        let shapes = [&terrain.mesh, &terrain.field].map(|s| Shape::scaled(s, scale).unwrap());
        let mut hits = 0;
        for case in 0..1000 {
            let solid = Solid::new(case, random);
            let side = [4.0, -4.0][case % 2];
            let place =
                (random.point(5.0).with_y(side) + DVec3::new(4.5, 0.0, 4.5)) * scale.as_dvec3();
            let probe =
                Probe::new(&solid.shape, Pose { position: place, rotation: random.rotation() });
            let translation = random.point(6.0).with_y(-1.5 * place.y);
            let cast = |shape: &Shape| shape.cast_shape(&probe, translation, StartOverlap::Report);
            let each = singles.iter().filter_map(|single| cast(single));
            let first = each.map(|hit| hit.fraction).reduce(f64::min);
            let each = singles.iter().filter_map(|single| single.distance(&probe, f64::INFINITY));
            let nearest = each.map(|found| found.distance).fold(f64::MAX, f64::min);
            for shape in &shapes {
                assert_eq!(cast(shape).is_some(), first.is_some(), "case {case}");
                if let (Some(hit), Some(first)) = (cast(shape), first) {
                    hits += 1;
                    assert_close(hit.fraction, first, 1e-6);
                    let corners = triangles[hit.part as usize].map(DVec3::from);
                    assert_close(point_to_triangle(hit.point, corners), 0.0, 1e-6);
                }
                assert_close(
                    shape.distance(&probe, f64::INFINITY).unwrap().distance,
                    nearest,
                    1e-7,
                );
            }
        }
        assert!(hits > 600, "{hits}");
    }
}

#[test]
fn the_closest_point_is_on_the_nearest_triangle() {
    let random = &mut Random(5);
    let terrain = Terrain::new(10, 1.0, |_, _| random.float(-1.0, 1.0));
    for _ in 0..2000 {
        let point = random.point(8.0) + DVec3::new(5.0, 0.0, 5.0);
        let each = terrain.triangles.iter().map(|t| point_to_triangle(point, t.map(DVec3::from)));
        let expected = each.fold(f64::MAX, f64::min);
        for shape in [&terrain.mesh, &terrain.field] {
            let found = shape.closest_point(point, f64::INFINITY).unwrap();
            assert_close(found.distance, expected, 1e-9);
            assert_at(found.point + found.normal.as_dvec3() * expected, point, 1e-5);
            assert!(shape.closest_point(point, expected * 0.999).is_none());
        }
    }
}

#[test]
fn a_margin_keeps_a_skin_between_the_surfaces() {
    let floor = Terrain::new(2, 1.0, |_, _| 0.0).mesh;
    let cube = Shape::cuboid(Vec3::splat(0.5), PLAIN).unwrap();
    let probe = Probe { margin: 0.25, ..at(&cube, 1.0, 1.75, 1.0) };
    let hit = floor.cast_shape(&probe, DVec3::NEG_Y * 2.0, StartOverlap::Report).unwrap();
    assert_close(hit.fraction, 0.5, 1e-9);
    assert_close(hit.point.y, 0.0, 1e-9);
}
