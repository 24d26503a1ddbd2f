//! Ground that is walkable, and ground that is not.

use crumple::character::Footing;
use crumple::collision::{Material, Shape};
use crumple::glam::Vec3;
use crumple::rigid::BodyKind;

use crate::course::*;

/// Through the origin, and rising along x.
fn slope(degrees: f32) -> Block {
    floor().turned(Vec3::Z, degrees)
}

#[test]
fn it_stands_still_on_walkable_ground() {
    for (way, made) in ways_and_makes() {
        for degrees in [5.0, 30.0, 44.0, 45.0] {
            let mut course =
                Course::of(way, made, &[slope(degrees)]).placed(0.0, 0.3, 0.0).landed();
            let start = course.feet();
            course.walk_for(30.0, Vec3::ZERO);
            (0..1800).for_each(|_| _ = course.drive(Vec3::ZERO, false));
            near!(course.feet().distance(start), 0.0, 1e-5, (way, made, degrees));
            let normal = course.hero().ground().unwrap().face_normal;
            near!(normal.y.acos().to_degrees(), degrees, 0.01, (way, made));
        }
    }
}

#[test]
fn it_slides_down_steep_ground_as_mechanics_says() {
    for (way, made) in ways_and_makes() {
        for (degrees, friction, rate) in
            [(50.0f32, 0.0, 60), (50.0, 0.0, 240), (70.0, 0.0, 30), (60.0, 0.8, 60)]
        {
            let case = (way, made, degrees, rate);
            let course = Course::of(way, made, &[slope(degrees)])
                .with(|it| it.motor.slide_friction = friction);
            let mut course = course.at_rate(rate).placed(0.0, 1.0, 0.0).landed().landed();
            let mut speed_after = |seconds: f32| {
                for _ in 0..course.frames(seconds) {
                    course.drive(Vec3::X, false);
                    assert_eq!(course.hero().footing(), Footing::Sliding, "{case:?}");
                }
                course.hero().velocity().length()
            };
            let (before, after) = (speed_after(0.2), speed_after(1.0));
            let expected = G * (degrees.to_radians().sin() - friction * degrees.to_radians().cos());
            near!(after - before, expected, 0.02 * f64::from(expected), case);
        }
    }
}

#[test]
fn a_games_own_gravity_slides_it_as_fast() {
    for (way, made) in ways_and_makes() {
        let mut course = Course::of(way, made, &[slope(50.0)]).placed(0.0, 0.3, 0.0).landed();
        course.walk_for(1.0, Vec3::ZERO);
        near!(course.hero().velocity().length(), 7.51, 0.05 * 7.51, (way, made));
        assert!(!course.hero().is_grounded());
    }
}

#[test]
fn without_sliding_it_is_held_and_can_walk_down_but_not_up() {
    for (way, made) in ways_and_makes() {
        let course = Course::of(way, made, &[slope(60.0)]).with(|it| it.slides = false);
        let mut course = course.placed(0.0, 0.5, 0.0).landed();
        let start = course.feet();
        course.walk_for(2.0, Vec3::X * 2.0);
        near!(course.feet().distance(start), 0.0, 1e-4, (way, made));
        for _ in 0..30 {
            near!(course.drive(Vec3::NEG_X, false).z, 0.0, 1e-5, (way, made));
            assert_eq!(course.hero().footing(), Footing::Held);
        }
        assert!(course.feet().x < -0.45);
    }
}

#[test]
fn it_keeps_its_pace_and_its_ground_up_and_down_a_ramp() {
    for (way, made) in ways_and_makes() {
        let mut course =
            Course::of(way, made, &[floor(), slope(40.0)]).placed(-2.0, 0.0, 0.0).landed();
        for velocity in [Vec3::new(8.0, 0.0, 3.0), Vec3::new(-8.0, 0.0, 3.0)] {
            for _ in 0..60 {
                let went = course.walk(velocity).as_vec3().with_y(0.0) * 60.0;
                assert!(
                    went.abs_diff_eq(velocity, 0.01) && course.hero().is_grounded(),
                    "{way:?} {went}"
                );
            }
        }
    }
}

#[test]
fn steep_ground_cannot_be_walked_or_jumped_up() {
    for (way, made) in ways_and_makes() {
        for (kind, shape) in [capsule(0.3, 1.8), cuboid(0.6, 1.8, 0.6)].iter().enumerate() {
            for degrees in [47.0, 60.0, 85.0] {
                let case = (way, made, kind, degrees);
                let course = Course::of(way, made, &[floor(), slope(degrees)]).shaped(shape);
                let mut course = course.placed(-1.0, 0.0, 0.0).landed();
                for _ in 0..60 {
                    near!(course.walk(Vec3::new(4.0, 0.0, 1.0)).z * 60.0, 1.0, 0.01, case);
                    assert!(course.feet().y < 0.01 && course.hero().is_grounded(), "{case:?}");
                }
                let hops = Vec::from_iter(
                    (0..240).map(|_| (course.drive(Vec3::X * 6.0, true), course.feet()).1),
                );
                near!(highest(&hops), 4.5 * 4.5 / (2.0 * G), 0.02, case);
            }
        }
    }
}

#[test]
fn the_limit_holds_on_a_ball_from_below_and_from_above() {
    let ball = Shape::sphere(2.0, Material::default()).unwrap();
    for way in WAYS {
        let dome = || {
            let mut course = Course::of(way, Made::Solid, &[floor()]);
            course.add(&ball, BodyKind::Static, at(0.0, -0.5, 0.0));
            course
        };
        let path = dome().placed(-4.0, 0.0, 0.0).landed().walk_for(2.0, Vec3::X * 3.0);
        near!(highest(&path), 0.0, 0.01, way);

        let mut course = dome().placed(0.0, 1.6, 0.0).landed();
        while course.hero().is_grounded() {
            course.walk(Vec3::X * 0.5);
        }
        near!(course.feet().x, 2.32 * 45f64.to_radians().sin(), 0.02, way);
    }
}

#[test]
fn it_falls_from_a_ledge_higher_than_it_snaps() {
    for (way, made) in ways_and_makes() {
        for (drop, falls) in [(0.28, false), (0.6, true)] {
            let mut course = Course::of(way, made, &[floor(), ledge(-5.0, 1.0, drop)])
                .placed(0.0, 0.7, 0.0)
                .landed();
            let aloft = (0..90)
                .filter(|_| !(course.walk(Vec3::X * 2.0), course.hero().is_grounded()).1)
                .count();
            assert!(
                (aloft > 0) == falls && course.feet().y.abs() < 1e-4,
                "{way:?} {made:?} {drop}: {aloft}"
            );
        }
    }
}

#[test]
fn wedged_between_steep_sides_it_is_grounded_and_walks_along() {
    let gully = [slope(60.0), slope(-60.0)].map(|side| side.turned(Vec3::X, -10.0));
    for (way, made) in ways_and_makes() {
        let mut course = Course::of(way, made, &gully).placed(0.3, 2.0, 0.0);
        let rest = course.walk_for(2.0, Vec3::ZERO)[119];
        near!(course.walk_for(2.0, Vec3::ZERO)[119].distance(rest), 0.0, 1e-4, (way, made));
        assert!(course.hero().is_grounded());
        near!(course.walk_for(1.0, Vec3::Z * 2.0)[59].z - rest.z, 2.0, 0.02, (way, made));
    }
}
