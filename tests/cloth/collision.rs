//! Cloth against spheres, capsules and planes.

use crumple::Collider;
use crumple::cloth::ClothSettings;
use crumple::glam::{DVec3, Vec3};

use crate::common::*;

const THICKNESS: f64 = 0.005;

/// The distance to the hull of two spheres, by trying a thousand spheres between them.
fn clearance(collider: &Collider, point: DVec3) -> f64 {
    match *collider {
        Collider::Plane { point: on, normal } => (point - on).dot(normal.as_dvec3().normalize()),
        Collider::Capsule { a, b, radius_a, radius_b } => (0..=1000)
            .map(|i| i as f32 / 1000.0)
            .map(|t| {
                point.distance(a.lerp(b, t.into()))
                    - f64::from(radius_a + (radius_b - radius_a) * t)
            })
            .fold(f64::INFINITY, f64::min),
    }
}

fn least_clearance(rig: &Rig, collider: &Collider) -> f64 {
    rig.positions().iter().map(|p| clearance(collider, *p)).fold(f64::INFINITY, f64::min)
}

#[test]
fn cloth_lies_on_the_true_surface_of_every_shape() {
    let (a, b) = (DVec3::new(-0.3, -0.4, 0.0), DVec3::new(0.3, -0.3, 0.0));
    for collider in [
        Collider::sphere(DVec3::NEG_Y * 0.4, 0.25),
        Collider::Capsule { a, b, radius_a: 0.1, radius_b: 0.1 },
        Collider::Capsule { a, b, radius_a: 0.3, radius_b: 0.05 },
        Collider::Capsule { a: a * 0.9, b: a, radius_a: 0.01, radius_b: 0.3 },
        Collider::Plane {
            point: DVec3::new(4000.0, -400.2, 0.0),
            normal: Vec3::new(1.0, 10.0, 0.0),
        },
    ] {
        let mut rig = Rig::new(
            &loose(&level(21, 1.0)),
            ClothSettings { friction: 1.0, ..Default::default() },
        );
        rig.set_colliders(&[collider]);
        // At this rate no frame ends on a substep.
        (0..100).for_each(|_| rig.step(1.0 / 143.0));
        let clearance = least_clearance(&rig, &collider);
        assert!((clearance - THICKNESS).abs() < 2e-4, "{clearance} m from {collider:?}");
    }
}

#[test]
fn cloth_on_a_slope_obeys_coulomb() {
    let angle = 0.5_f32;
    let slide = |friction| {
        let settings = ClothSettings { friction, damping: 0.0, ..Default::default() };
        let mut rig = Rig::at(&loose(&level(5, 0.5)), settings, DVec3::Y * THICKNESS);
        rig.set_gravity(Vec3::new(angle.sin(), -angle.cos(), 0.0) * G);
        rig.set_colliders(&[FLOOR]);
        rig.run(1.0);
        rig.centre().x
    };
    assert!(slide(angle.tan() * 1.05).abs() < 1e-4);
    for friction in [0.0, 0.3] {
        assert_near(slide(friction), G * (angle.sin() - friction * angle.cos()) / 2.0, 0.01);
    }
}

#[test]
fn a_moving_collider_carries_cloth_by_friction() {
    for (friction, carried) in [(1.0, 0.5), (0.0, 0.0)] {
        let settings = ClothSettings { friction, damping: 0.0, ..Default::default() };
        let mut rig = Rig::at(&loose(&level(5, 0.5)), settings, DVec3::Y * THICKNESS);
        for frame in 0..=60 {
            let point = DVec3::X * 0.5 * (f64::from(frame) / 60.0).powi(2);
            rig.set_colliders(&[Collider::Plane { point, normal: Vec3::Y }]);
            rig.step(FRAME);
        }
        assert!((rig.centre().x - carried).abs() < 0.005, "{}", rig.centre());
    }
}

#[test]
fn a_capsule_that_crosses_the_sheet_within_one_frame_takes_it_along() {
    let bar = |z: f64| {
        let (a, b) = (DVec3::new(-1.0, -0.5, z), DVec3::new(1.0, -0.5, z));
        Collider::Capsule { a, b, radius_a: 0.06, radius_b: 0.06 }
    };
    for jumps in [false, true] {
        let mut rig = Rig::new(&pinned(&sheet()), ClothSettings::default());
        rig.set_colliders(&[bar(-0.1)]);
        rig.step(FRAME);
        let mut set = rig.world.collider_set_mut(rig.colliders).unwrap();
        if jumps { set.teleport([bar(0.1)]) } else { set.set([bar(0.1)]) }.unwrap();
        drop(set);
        rig.step(FRAME);
        let furthest = rig.positions().iter().map(|p| p.z).fold(0.0, f64::max);
        assert!(if jumps { furthest == 0.0 } else { furthest > 0.15 }, "{furthest}");
    }
}

#[test]
fn cloth_that_starts_inside_a_collider_is_not_shot_out() {
    let mut rig = Rig::at(&loose(&level(9, 1.0)), ClothSettings::default(), DVec3::NEG_Y * 0.2);
    rig.set_colliders(&[FLOOR]);
    rig.run(0.2);
    assert!(rig.positions().iter().all(|p| (p.y - THICKNESS).abs() < 1e-4));
}

#[test]
fn a_vertex_at_the_very_centre_of_a_sphere_finds_a_way_out() {
    let ball = Collider::sphere(DVec3::ZERO, 0.1);
    let mut rig = Rig::new(&loose(&level(3, 1.0)), ClothSettings::default());
    rig.set_gravity(Vec3::ZERO);
    rig.set_colliders(&[ball]);
    rig.step(FRAME);
    assert!(least_clearance(&rig, &ball) > THICKNESS - 1e-5);
}

#[test]
fn cloth_falls_on_once_its_collider_set_is_destroyed() {
    let mut rig = Rig::new(&loose(&level(3, 1.0)), ClothSettings::default());
    rig.set_colliders(&[FLOOR]);
    rig.run(0.1);
    rig.world.destroy_collider_set(rig.colliders).unwrap();
    rig.run(0.5);
    assert!(rig.centre().y < -0.5);
}

#[test]
fn a_bad_collider_is_named_and_changes_nothing() {
    let rig = Rig::new(&pinned(&sheet()), ClothSettings::default());
    let hash = rig.world.hash();
    let bad = [FLOOR, Collider::sphere(DVec3::ZERO, f32::NAN)];
    let error = rig.world.collider_set_mut(rig.colliders).unwrap().set(bad).unwrap_err();
    assert_eq!(error.to_string(), "colliders[1].radius_a must be from 0 to 1000, got NaN");
    assert_eq!(rig.world.hash(), hash);
}
