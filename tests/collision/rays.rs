//! Ray casts.

use crumple::Pose;
use crumple::collision::{HeightFieldDesc, Material, Shape, StartOverlap};
use crumple::glam::{DVec3, Vec3};

use crate::reference::*;

#[test]
fn rays_at_shared_edges_and_corners_never_slip_through() {
    let random = &mut Random(1);
    for (spacing, scale) in
        [(0.37, Vec3::ONE), (200.0, Vec3::ONE), (1.1, Vec3::new(-3.3, 0.7, 1.9))]
    {
        let terrain = Terrain::new(12, spacing, |_, _| random.float(0.0, 0.1) * spacing);
        let shapes = [&terrain.mesh, &terrain.field].map(|s| Shape::scaled(s, scale).unwrap());
        for case in 0..20_000 {
            let cell = 1 + random.below(10) + 12 * (1 + random.below(10));
            let corners =
                terrain.triangles[2 * cell + random.below(2)].map(|p| (p * scale).as_dvec3());
            let share = if case % 3 == 0 { 0.0 } else { random.range(0.0, 1.0) };
            let edge = random.below(3);
            let target = corners[edge].lerp(corners[(edge + 1) % 3], share);
            let lean = if case % 5 == 0 { DVec3::ZERO } else { random.point(1.0) };
            let back = lean.with_y([1.0, -1.0][case % 2]) * 10f64.powf(random.range(-1.0, 6.0));
            for shape in &shapes {
                let hit = shape.cast_ray(target + back, -2.0 * back, StartOverlap::Report);
                let hit = hit.unwrap_or_else(|| panic!("case {case} slipped through"));
                assert_at(hit.point, target, 1e-6);
                assert!(hit.normal.as_dvec3().dot(back) > 0.0);
            }
        }
    }
}

#[test]
fn a_long_low_ray_hits_the_first_triangle_in_its_way() {
    let random = &mut Random(2);
    let terrain = Terrain::new(23, 0.9, |_, _| random.float(0.0, 1.0));
    for _ in 0..3000 {
        let [from, to] =
            [(); 2].map(|()| (random.point(14.0) + 10.0).with_y(random.range(0.0, 2.0)));
        let crossings = (0u32..).zip(&terrain.triangles).filter_map(|(part, corners)| {
            let corners @ [a, b, c] = corners.map(DVec3::from);
            let normal = (b - a).cross(c - a);
            let share = (a - from).dot(normal) / (to - from).dot(normal);
            let inside = point_to_triangle(from.lerp(to, share), corners) < 1e-9;
            (inside && (0.0..=1.0).contains(&share)).then_some((share, part))
        });
        let expected = crossings.min_by(|a, b| a.0.total_cmp(&b.0));
        for shape in [&terrain.mesh, &terrain.field] {
            let hit = shape.cast_ray(from, to - from, StartOverlap::Report);
            assert_eq!(hit.map(|hit| hit.part), expected.map(|(_, part)| part));
            assert_close(hit.map_or(0.0, |hit| hit.fraction), expected.unwrap_or_default().0, 1e-9);
        }
    }
}

#[test]
fn a_ray_enters_a_solid_on_its_surface_from_near_or_far() {
    let random = &mut Random(3);
    let mut hits = 0;
    for case in 0..5000 {
        let solid = Solid::new(case, random);
        let target = random.point(0.8);
        let direction = if case % 7 == 0 { DVec3::AXES[case % 3] } else { random.direction() };
        let distance = |point| solid.shape.closest_point(point, f64::INFINITY).unwrap().distance;
        let lowest = least(|share| distance(target + direction * (8.0 * share - 4.0))).1;
        let back = direction * -(10f64.powf(random.range(0.7, 6.0)));
        let hit = solid.shape.cast_ray(target + back, -2.0 * back, StartOverlap::Report);
        assert_eq!(hit.is_some(), lowest < 0.0, "case {case}: {lowest}");
        if let Some(hit) = hit {
            hits += 1;
            let normal = hit.normal.as_dvec3();
            assert_close(distance(hit.point), 0.0, 3e-5);
            assert_close(hit.point.dot(normal), solid.reach(&Pose::IDENTITY, normal), 3e-5);
            assert!(normal.dot(direction) < 0.0);
        }
    }
    assert!((1500..4500).contains(&hits), "{hits}");
}

#[test]
fn a_ray_from_inside_gives_the_way_out() {
    let cube = Shape::cuboid(Vec3::ONE, PLAIN).unwrap();
    let origin = DVec3::new(0.1, 0.0, 0.75);
    let hit = cube.cast_ray(origin, DVec3::X, StartOverlap::Report).unwrap();
    assert_eq!((hit.fraction, hit.depth, hit.normal), (0.0, 0.25, Vec3::Z));
    assert!(cube.cast_ray(origin, DVec3::X * 5.0, StartOverlap::Ignore).is_none());
    assert!(cube.cast_ray(DVec3::Z, DVec3::Z, StartOverlap::Report).is_none());
    assert_eq!(cube.cast_ray(DVec3::Z, -DVec3::Z, StartOverlap::Ignore).unwrap().fraction, 0.0);
}

#[test]
fn a_height_field_has_holes_and_a_material_for_each_cell() {
    let field = Shape::height_field(&HeightFieldDesc {
        columns: 4,
        rows: 2,
        heights: &[1.0; 8],
        holes: &[false, true, false],
        materials: &[7, 9].map(|user_id| Material { user_id, ..PLAIN }),
        cell_materials: &[0, 0, 1],
        ..Default::default()
    });
    let field = field.unwrap();
    let found = [0.2, 0.8, 1.5, 2.2].map(|x| {
        let hit = field.cast_ray(DVec3::new(x, 2.0, 0.5), DVec3::Y * -2.0, StartOverlap::Report)?;
        Some((hit.part, field.material(hit.part).user_id))
    });
    assert_eq!(found, [Some((0, 7)), Some((1, 7)), None, Some((4, 9))]);

    // The rim of a hole is a real edge.
    let ball = Shape::sphere(0.3, PLAIN).unwrap();
    let hit = field.cast_shape(&at(&ball, 1.5, 1.0, 0.5), DVec3::X, StartOverlap::Report).unwrap();
    assert_close(hit.fraction, 0.2, 1e-6);
}
