//! Gravity, acceleration and jumps.

use crumple::glam::Vec3;
use crumple::rigid::{BodyDesc, BodyKind, Velocity};

use crate::course::*;

fn flat(way: Way, rate: u32) -> Course {
    Course::of(way, Made::Solid, &[floor()]).at_rate(rate).landed()
}

/// Drives until it lands. Returns the seconds that it took, and how high it got.
fn flight(course: &mut Course, velocity: Vec3) -> (f32, f64) {
    let (mut frames, mut top) = (1.0, course.feet().y);
    while !course.hero().is_grounded() {
        course.drive(velocity, false);
        (frames, top) = (frames + 1.0, top.max(course.feet().y));
    }
    (frames * course.dt, top)
}

#[test]
fn it_speeds_up_and_brakes_at_the_stated_rates() {
    for rate in [30, 60, 240] {
        let mut course = flat(Way::Own, rate)
            .with(|it| (it.motor.acceleration, it.motor.braking) = (10.0, 25.0));
        let mut run =
            |velocity: Vec3| (0..rate).map(|_| course.drive(velocity, false).x).sum::<f64>();
        near!(run(Vec3::X * 5.0), 5.0 - 25.0 / 20.0, 1e-3, rate);
        near!(run(Vec3::ZERO), 25.0 / 50.0, 1e-3, rate);
    }
}

#[test]
fn a_jump_is_as_high_and_as_long_at_any_rate() {
    for (way, rate) in WAYS.into_iter().flat_map(|way| [30, 60, 240].map(|rate| (way, rate))) {
        let mut course = flat(way, rate);
        course.drive(Vec3::ZERO, true);
        let (time, top) = flight(&mut course, Vec3::ZERO);
        near!(top, 4.5 * 4.5 / (2.0 * G), 2e-3, (way, rate));
        near!(time, 9.0 / G, course.dt.into(), (way, rate));
    }
}

#[test]
fn air_control_is_a_share_of_the_acceleration() {
    let mut course =
        flat(Way::Own, 60).with(|it| (it.motor.acceleration, it.motor.air_control) = (10.0, 0.2));
    course.drive(Vec3::ZERO, true);
    (0..30).for_each(|_| _ = course.drive(Vec3::X * 5.0, false));
    near!(course.hero().motor_velocity().x, 1.0, 1e-4, ());
}

#[test]
fn a_ceiling_ends_a_jump_and_a_wall_takes_the_speed() {
    let room = [
        floor(),
        block([1.0, 0.0, -5.0], [2.0, 3.0, 5.0]),
        block([-5.0, 2.14, -5.0], [5.0, 3.0, 5.0]),
    ];
    for way in WAYS {
        let mut course = Course::of(way, Made::Mesh, &room).at_rate(240).landed();
        course.drive(Vec3::ZERO, true);
        let (time, top) = flight(&mut course, Vec3::ZERO);
        let rising = (4.5 - f32::sqrt(4.5 * 4.5 - 2.0 * G * 0.3)) / G;
        near!(top, 0.3, 1e-3, way);
        near!(time, rising + f32::sqrt(0.6 / G), 0.01, way);

        (0..240).for_each(|_| _ = course.drive(Vec3::X * 5.0, false));
        near!(course.hero().motor_velocity().length(), 0.0, 1e-4, way);
    }
}

#[test]
fn it_can_jump_just_after_an_edge_and_only_once() {
    for (late, jumps) in [(4, true), (8, false)] {
        let mut course = Course::of(Way::Own, Made::Solid, &[ledge(-5.0, 0.0, 0.0)])
            .placed(-1.0, 0.0, 0.0)
            .landed();
        while course.hero().is_grounded() {
            course.drive(Vec3::X * 4.0, false);
        }
        (0..late).for_each(|_| _ = course.drive(Vec3::X * 4.0, false));
        assert_eq!(course.drive(Vec3::X * 4.0, true).y > 0.0, jumps);
        let before = course.hero().motor_velocity().y;
        course.drive(Vec3::X * 4.0, true);
        assert!(course.hero().motor_velocity().y < before);
    }
}

#[test]
fn a_jump_that_comes_just_before_the_ground_waits_for_it() {
    // A fall of 1 m takes 27.1 frames.
    for (pressed, jumps) in [(24, true), (18, false)] {
        let mut course = flat(Way::Own, 60).placed(0.0, 1.0, 0.0);
        (0..40).for_each(|frame| _ = course.drive(Vec3::ZERO, frame == pressed));
        assert_eq!(course.feet().y > 0.5, jumps);
    }
}

#[test]
fn it_keeps_its_platforms_velocity_and_so_lands_where_it_jumped() {
    for way in [Way::Own, Way::Host, Way::BareHost] {
        let mut course = Course::new(way);
        let velocity = Velocity { linear: Vec3::new(6.0, 1.0, 0.0), ..Velocity::ZERO };
        let desc = BodyDesc {
            kind: BodyKind::Kinematic,
            pose: at(0.0, -0.1, 0.0),
            velocity,
            ..Default::default()
        };
        course.add_body(&cuboid(2.0, 0.2, 2.0), desc);
        course.drive(Vec3::ZERO, false);
        let mut aloft = 0;
        for frame in 0..120 {
            course.step();
            course.drive(Vec3::ZERO, frame == 10);
            aloft += u32::from(!course.hero().is_grounded());
        }
        near!(aloft, 55, 2.0, way);
        near!(course.feet().x, 12.0, 0.005, way);
        near!(course.feet().y, 2.0, 0.001, way);
    }
}

#[test]
fn a_launch_takes_it_off_the_ground() {
    let mut course = flat(Way::Own, 60);
    course
        .world
        .character_mut(course.hero)
        .unwrap()
        .set_motor_velocity(Vec3::new(3.0, G, 0.0))
        .unwrap();
    course.drive(Vec3::ZERO, false);
    near!(flight(&mut course, Vec3::ZERO).1, G / 2.0, 1e-3, ());
    near!(course.feet().x, 6.0, 0.06, ());
}
