//! Every pair of convex shapes, judged by how far each reaches along a direction.

use crumple::collision::{Child, Probe, Shape, StartOverlap};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::{Isometry, Pose};

use crate::reference::*;

/// The gap between two solids along a direction. The greatest of these is their signed distance.
fn gap(moved: &Solid, pose: &Pose, fixed: &Solid, direction: DVec3) -> f64 {
    -moved.reach(pose, -direction) - fixed.reach(&Pose::IDENTITY, direction)
}

/// The greatest gap that a random search finds, near `direction` and far from it.
fn best_gap(gap: impl Fn(DVec3) -> f64, mut direction: DVec3, random: &mut Random) -> f64 {
    let mut best = gap(direction);
    for step in 0..300 {
        let next = (direction + random.point(4.0 * 0.96f64.powi(step))).normalize();
        if gap(next) > best {
            (best, direction) = (gap(next), next);
        }
    }
    best
}

fn check_separation(
    moved: &Solid,
    pose: Pose,
    fixed: &Solid,
    tolerance: f64,
    random: &mut Random,
) -> f64 {
    let found = fixed.shape.distance(&Probe::new(&moved.shape, pose), f64::INFINITY).unwrap();
    let normal = found.normal.as_dvec3().normalize();
    let along = |direction: DVec3| gap(moved, &pose, fixed, direction);
    assert_close(along(normal), found.distance, 3e-5);
    assert_close(best_gap(along, normal, random), found.distance, tolerance);
    assert_close(found.point.dot(normal), fixed.reach(&Pose::IDENTITY, normal), tolerance);
    assert!(fixed.shape.closest_point(found.point, tolerance).is_some());
    found.distance
}

#[test]
fn no_direction_parts_two_shapes_better_than_the_one_found() {
    let random = &mut Random(1);
    let mut overlaps = 0;
    for case in 0..10_000 {
        let (moved, fixed) = (Solid::new(case, random), Solid::new(case / 5, random));
        let pose = random.pose(1.3);
        overlaps += usize::from(check_separation(&moved, pose, &fixed, 3e-5, random) < 0.0);
    }
    assert!((3000..7000).contains(&overlaps), "{overlaps}");
}

#[test]
fn shapes_that_share_an_axis_or_a_centre_have_a_way_out() {
    let random = &mut Random(2);
    for case in 0..3000 {
        let (moved, fixed) = (Solid::new(case, random), Solid::new(case / 5, random));
        let position = [DVec3::ZERO, DVec3::X, DVec3::Y][random.below(3)] * random.range(0.0, 2.0);
        let turn = std::f32::consts::FRAC_PI_2 * random.below(2) as f32;
        let pose = Pose { position, rotation: Quat::from_rotation_x(turn) };
        // Round about a shared axis, the deepest point is only known as well as a polygon fits.
        check_separation(&moved, pose, &fixed, 1e-2, random);
    }
}

#[test]
fn a_cast_stops_where_the_shapes_first_touch() {
    let random = &mut Random(3);
    let mut hits = 0;
    for case in 0..5000 {
        let (moved, fixed) = (Solid::new(case, random), Solid::new(case / 5, random));
        let start = Pose { position: random.direction() * 5.0, rotation: random.rotation() };
        let translation = (random.point(1.5) - start.position) * random.range(0.7, 3.0);
        let moved_by =
            |share: f64| Pose { position: start.position + translation * share, ..start };
        let distance = |share: f64| {
            let probe = Probe::new(&moved.shape, moved_by(share));
            fixed.shape.distance(&probe, f64::INFINITY).unwrap().distance
        };
        let probe = Probe::new(&moved.shape, start);
        let Some(hit) = fixed.shape.cast_shape(&probe, translation, StartOverlap::Report) else {
            assert!(least(distance).1 > -1e-6, "case {case}");
            continue;
        };
        hits += 1;
        let normal = hit.normal.as_dvec3().normalize();
        assert!(normal.dot(translation) < 0.0 && !hit.started_in_overlap());
        assert_close(distance(hit.fraction), 0.0, 1e-6);
        assert_close(gap(&moved, &moved_by(hit.fraction), &fixed, normal), 0.0, 1e-3);
        assert_close(fixed.shape.closest_point(hit.point, 1.0).unwrap().distance, 0.0, 1e-6);
    }
    assert!((2000..4500).contains(&hits), "{hits}");
}

#[test]
fn a_start_in_overlap_is_reported_let_go_or_ignored_as_asked() {
    let random = &mut Random(4);
    let floors = [
        Shape::plane(Vec3::Y, 0.0, PLAIN).unwrap(),
        Terrain::new(8, 1.0, |_, _| 0.0).mesh,
        Terrain::new(30, 0.25, |_, _| 0.0).field,
        Shape::hull(
            &Vec::from_iter(box_corners(Vec3::splat(9.0)).iter().map(|p| p - Vec3::Y * 9.0)),
            PLAIN,
        )
        .unwrap(),
    ];
    for case in 0..2000 {
        let (solid, floor) = (Solid::new(case, random), &floors[case % 4]);
        let mut pose = Pose { position: random.point(1.0) + 4.0, rotation: random.rotation() };
        pose.position.y += solid.reach(&pose, DVec3::NEG_Y) - 0.01;
        let cast = |pose: Pose, translation: DVec3, start: StartOverlap| {
            floor.cast_shape(&Probe::new(&solid.shape, pose), translation, start)
        };
        for translation in [DVec3::ZERO, DVec3::Y, DVec3::X, DVec3::NEG_Y] {
            let hit = cast(pose, translation, StartOverlap::Report).unwrap();
            assert!(hit.started_in_overlap() && hit.fraction == 0.0);
            assert_close(hit.depth, 0.01, 1e-4);
            assert_at(hit.normal, Vec3::Y, 0.06);
            let entering = cast(pose, translation, StartOverlap::ReportEntering);
            assert_eq!(entering.is_some(), translation.y < 0.0, "case {case}: {entering:?}");
            assert!(
                cast(pose, translation * 1e-4, StartOverlap::Ignore).is_none_or(|h| h.depth == 0.0)
            );
        }
        pose.position.y += 0.01;
        for translation in [DVec3::ZERO, DVec3::Y, DVec3::X, DVec3::NEG_Y] {
            let hit = cast(pose, translation, StartOverlap::Report);
            assert_eq!(hit.is_some(), translation.y < 0.0, "case {case}: {hit:?}");
            assert!(hit.is_none_or(|hit| hit.fraction < 1e-6 && !hit.started_in_overlap()));
        }
    }
}

#[test]
fn compounds_answer_as_the_first_of_their_children_would() {
    let random = &mut Random(5);
    let mut children = |count: usize, reach: f64| {
        Vec::from_iter((0..count).map(|kind| Child {
            shape: Solid::new(kind, random).shape,
            frame: Isometry {
                position: random.point(reach).as_vec3(),
                rotation: random.rotation(),
            },
        }))
    };
    let (many, few) = (children(60, 6.0), children(3, 1.0));
    let [heap, tool] = [&many, &few].map(|children| Shape::compound(children).unwrap());
    let mut hits = 0;
    for _ in 0..300 {
        let pose = Pose { position: random.direction() * 16.0, rotation: random.rotation() };
        let translation = random.point(6.0) - pose.position;
        let pairs = (0..60).flat_map(|part| (0..3).map(move |probe_part| (part, probe_part)));
        let alone = pairs.filter_map(|(part, probe_part): (u32, u32)| {
            let (fixed, moved) = (&many[part as usize], &few[probe_part as usize]);
            let back = fixed.frame.rotation.inverse();
            let position = pose.transform(moved.frame.position) - fixed.frame.position.as_dvec3();
            let rotation = back * pose.rotation * moved.frame.rotation;
            let back = back.as_dquat().normalize();
            let probe = Probe::new(&moved.shape, Pose { position: back * position, rotation });
            let hit = fixed.shape.cast_shape(&probe, back * translation, StartOverlap::Report)?;
            Some((hit.fraction, part, probe_part))
        });
        let expected = alone.min_by(|a, b| a.0.total_cmp(&b.0));
        let hit = heap.cast_shape(&Probe::new(&tool, pose), translation, StartOverlap::Report);
        assert_eq!(hit.map(|hit| (hit.part, hit.probe_part)), expected.map(|e| (e.1, e.2)));
        if let (Some(hit), Some((fraction, ..))) = (hit, expected) {
            hits += 1;
            assert_close(hit.fraction, fraction, 1e-5);
            let position = pose.position + translation * (fraction + 1e-4);
            let mut touched = Vec::new();
            heap.overlap(&Probe::new(&tool, Pose { position, ..pose }), |p| touched.push(p.part));
            assert!(touched.contains(&hit.part));
        }
    }
    assert!(hits > 150, "{hits}");
}

#[test]
fn a_query_with_a_number_that_is_not_finite_finds_nothing() {
    let ball = Shape::sphere(1.0, PLAIN).unwrap();
    let terrain = Terrain::new(4, 1.0, |_, _| 0.0);
    for shape in [&ball, &terrain.mesh, &terrain.field] {
        for bad in [f64::NAN, f64::INFINITY, 1e300].map(|x| DVec3::new(0.0, x, 0.0)) {
            let start = StartOverlap::Report;
            assert!(shape.cast_ray(bad, DVec3::X, start).is_none());
            assert!(shape.cast_ray(DVec3::ZERO, bad, start).is_none());
            assert!(shape.cast_shape(&at(&ball, 0.0, 0.0, 0.0), bad, start).is_none());
            assert!(!shape.overlap(&Probe::new(&ball, Pose::at(bad)), |_| {}));
            assert!(shape.closest_point(bad, f64::INFINITY).is_none());
        }
        assert!(shape.distance(&at(&terrain.mesh, 0.0, 0.0, 0.0), 1.0).is_none());
    }
}
