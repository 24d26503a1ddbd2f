//! Answers that can be worked out on paper, and what filters leave out.

use std::f32::consts::FRAC_PI_2;

use crumple::collision::{Child, Material, Probe, Shape, StartOverlap};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::{BodyDesc, BodyKind, Velocity};
use crumple::scene::{Cast, Closest, Filter, Include, Overlap, Owner};
use crumple::{ErrorKind, Isometry, Pose, World};

use crate::yard::*;

#[test]
fn a_hit_tells_the_part_its_material_and_how_fast_the_surface_moves() {
    let ice = Material { friction: 0.02, restitution: 0.1, user_id: 7 };
    let children = [(ball(0.5), -2.0), (Shape::sphere(0.5, ice).unwrap(), 2.0)]
        .map(|(shape, x)| Child { shape, frame: Isometry::at(Vec3::X * x) });
    let mut desc = BodyDesc {
        // A quarter turn about y takes the icy end to −z.
        pose: Pose { position: FAR, rotation: Quat::from_rotation_y(FRAC_PI_2) },
        velocity: Velocity { linear: Vec3::Y, angular: Vec3::Y * 3.0 },
        ..Default::default()
    };
    desc.label.user_data = u64::MAX;
    let mut world = World::default();
    let body = world.create_body(&Shape::compound(&children).unwrap(), &desc).unwrap();

    let (pea, start) = (ball(0.25), Pose::at(FAR - DVec3::Z * 5.0));
    let probe = Probe { margin: 0.25, ..Probe::new(&pea, start) };
    let hit = world.cast(&Cast::new(probe, DVec3::Z * 4.0)).unwrap().unwrap();
    assert_eq!((hit.owner, hit.user_data), (Owner::Body(body), u64::MAX));
    assert_eq!((hit.part, hit.material, hit.overlaps()), (1, ice, false));
    assert!((hit.fraction - 0.5).abs() < 1e-7);
    assert!(hit.point.abs_diff_eq(FAR - DVec3::Z * 2.5, 1e-6));
    assert!(hit.normal.abs_diff_eq(Vec3::NEG_Z, 1e-6));
    assert!(hit.velocity.abs_diff_eq(Vec3::new(-7.5, 1.0, 0.0), 1e-5));

    let plank = block(0.1, 0.1, 3.0);
    let query = Overlap::new(Probe::new(&plank, Pose::at(FAR)));
    assert_eq!(overlaps(&world, &query).len(), 1);
    let parts = overlaps(&world, &Overlap { each_part: true, ..query });
    assert_eq!(parts.iter().map(|hit| 1 << hit.part).sum::<u32>(), 0b11);
}

#[test]
fn a_ray_that_grazes_a_far_edge_is_not_lost_to_rounding() {
    let mut world = World::default();
    place(&mut world, &block(0.5, 0.5, 0.5), Pose::at(FAR));
    for (offset, hits) in [(0.5 - 1e-8, true), (0.5 + 1e-8, false)] {
        let origin = FAR + DVec3::new(offset, 0.0, -3000.0);
        assert_eq!(world.cast(&Cast::new(origin, DVec3::Z * 6000.0)).unwrap().is_some(), hits);
    }
}

#[test]
fn a_start_in_overlap_is_reported_entered_or_ignored() {
    let (mut world, probe) = (World::default(), ball(0.5));
    // The ball is 0.1 into a wall at its left, 0.2 into the floor, and 2 from a wall at its right.
    let [left, floor, right] = [at(-1.4, 0.0, 0.0), at(0.0, -1.3, 0.0), at(3.5, 0.0, 0.0)]
        .map(|pose| Owner::Body(place(&mut world, &block(1.0, 1.0, 1.0), pose)));
    for (start, x, expected) in [
        (StartOverlap::Report, 4.0, Some((floor, 0.0, -0.2, Vec3::Y))),
        (StartOverlap::Report, 0.0, Some((floor, 0.0, -0.2, Vec3::Y))),
        (StartOverlap::ReportEntering, -4.0, Some((left, 0.0, -0.1, Vec3::X))),
        (StartOverlap::ReportEntering, 4.0, Some((right, 0.5, 0.0, Vec3::NEG_X))),
        (StartOverlap::Ignore, -4.0, None),
    ] {
        let cast = Cast { start, ..Cast::new(Probe::new(&probe, Pose::IDENTITY), DVec3::X * x) };
        let hit = world.cast(&cast).unwrap();
        assert_eq!(hit.map(|hit| hit.owner), expected.map(|expected| expected.0));
        if let Some((hit, (_, fraction, separation, normal))) = hit.zip(expected) {
            assert!((hit.fraction - fraction).abs() + (hit.separation - separation).abs() < 1e-6);
            assert!(hit.normal.abs_diff_eq(normal, 1e-6));
        }
    }
}

#[test]
fn a_filter_chooses_by_layer_kind_sensor_and_body() {
    let mut world = World::default();
    let kinds = [BodyKind::Static, BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Mirrored];
    let bodies = [0, 1, 2, 3, 4].map(|index| {
        let pose = at(index as f64, 0.0, 0.0);
        let mut desc = BodyDesc { kind: kinds[index % 4], pose, ..Default::default() };
        (desc.settings.layers, desc.settings.sensor) = (1 << index, index == 4);
        desc.label.user_data = index as u64;
        world.create_body(&ball(0.4), &desc).unwrap()
    });
    let (all, rod) = (Filter::default(), block(9.0, 0.1, 0.1));
    for (filter, expected) in [
        (all, &[0, 1, 2, 3][..]),
        (all.on_layers(0b11100), &[2, 3]),
        (all.ignoring(&bodies[..3]), &[3]),
        (all.including(Include::SOLIDS - Include::STATIC - Include::MIRRORED), &[1, 2]),
        (all.including(Include::BODIES | Include::KINEMATIC), &[2]),
        (all.including(Include::BODIES | Include::STATIC | Include::SENSORS), &[0, 4]),
        (all.including(Include::SOLIDS - Include::BODIES), &[]),
    ] {
        let query = Overlap { filter, ..Overlap::new(Probe::new(&rod, Pose::IDENTITY)) };
        assert!(overlaps(&world, &query).iter().map(|hit| &hit.user_data).eq(expected));
        let cast = world.cast(&Cast { filter, ..Cast::new(DVec3::NEG_X, DVec3::X * 9.0) });
        let closest = world.closest(&Closest { filter, ..Closest::new(DVec3::NEG_X, 9.0) });
        for hit in [cast, closest] {
            assert_eq!(hit.unwrap().map(|hit| hit.user_data), expected.first().copied());
        }
    }
}

#[test]
fn a_bad_query_is_named_and_its_batch_is_not_answered() {
    let world = yard(DVec3::ZERO);
    let (pea, plane) = (ball(1.0), Shape::plane(Vec3::Y, 0.0, Material::default()).unwrap());
    let (good, probe) =
        (Cast::new(DVec3::ZERO, DVec3::NEG_Y * 20.0), Probe::new(&pea, Pose::IDENTITY));
    for (bad, words) in [
        (Cast::new(DVec3::NAN, DVec3::X), "queries[1].pose.position"),
        (Cast::new(probe, DVec3::INFINITY), "queries[1].translation"),
        (Cast::new(Probe { margin: -1.0, ..probe }, DVec3::X), "queries[1].margin"),
        (Cast::new(Probe { shape: &plane, ..probe }, DVec3::X), "queries[1].shape"),
    ] {
        let mut hits = [None; 2];
        let error = world.cast_batch(&[good, bad], &mut hits).unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidArgument && error.to_string().contains(words));
        assert_eq!(hits, [None; 2]);
    }
    assert!(world.cast_batch(&[good], &mut []).is_err());
    assert!(world.closest(&Closest::new(probe, f64::NAN)).is_err());
}
