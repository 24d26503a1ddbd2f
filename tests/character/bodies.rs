//! What a character does to bodies, and they to it.

use crumple::character::CharacterDesc;
use crumple::collision::{Material, Shape};
use crumple::glam::{DVec3, Vec3};
use crumple::rigid::*;
use crumple::scene::{Cast, Owner};
use crumple::{ErrorKind, Handle, Label, Pose};

use crate::course::*;

fn yard() -> Course {
    Course::of(Way::Own, Made::Solid, &[floor()]).landed()
}

fn loose(pose: Pose, mass: f32) -> BodyDesc {
    BodyDesc { pose, mass: MassDesc::of(mass), ..Default::default() }
}

fn place(course: &Course, body: Handle<Body>) -> DVec3 {
    course.world.body(body).unwrap().pose().position
}

/// Walks into a crate of 1 m for two seconds, with several moves to each step.
fn shove(mass: f32, friction: f32, speed: f32, moves: u8) -> (f64, Vec3) {
    let mut course = yard();
    let material = Material { friction, ..Default::default() };
    let shape = Shape::cuboid(Vec3::splat(0.5), material).unwrap();
    let body = course.add_body(&shape, loose(at(0.82, 0.5, 0.0), mass));
    for _ in 0..120 {
        course.dt = 1.0 / 60.0 / f32::from(moves);
        (0..moves).for_each(|_| _ = course.walk(Vec3::X * speed));
        course.dt = 1.0 / 60.0;
        course.step();
    }
    (place(&course, body).x - 0.82, course.world.body(body).unwrap().velocity().linear)
}

#[test]
fn it_pushes_with_its_strength_and_no_faster_than_it_walks() {
    for moves in [1, 4] {
        near!(shove(500.0, 0.0, 5.0, moves).1.x, 500.0 / 500.0 * 2.0, 0.02, moves);
        near!(shove(0.5, 0.0, 1.5, moves).1.x, 1.49, 0.01, moves);
        near!(shove(20.0, 0.5, 1.5, moves).0, 3.0, 0.3, moves);
        // Friction holds a crate of 200 kg with some 1,000 N.
        near!(shove(200.0, 0.5, 1.5, moves).0, 0.0, 1e-3, moves);
    }
}

#[test]
fn a_slow_walk_pushes_a_row_of_crates_steadily() {
    for (driven, rate) in [(false, 60), (true, 60), (true, 144)] {
        let mut course = yard().at_rate(rate);
        let row = [0.6, 1.2, 1.8]
            .map(|x| course.add_body(&cuboid(0.5, 0.5, 2.0), loose(at(x, 0.25, 0.0), 20.0)));
        for frame in 0..3 * rate {
            let went = if driven {
                course.drive(Vec3::X * 0.3, false)
            } else {
                course.walk(Vec3::X * 0.3)
            };
            course.step();
            if frame > 2 * rate {
                near!(went.x * f64::from(rate), 0.3, 0.015, (driven, rate, frame));
            }
        }
        assert!(place(&course, row[2]).x > 2.3);
    }
}

#[test]
fn it_weighs_on_what_it_stands_on() {
    let mut course = Course::new(Way::Own);
    let desc = BodyDesc { kind: BodyKind::Mirrored, ..loose(at(-1.0, -0.1, 0.0), 100.0) };
    let raft = course.add_body(&cuboid(4.0, 0.2, 4.0), desc);
    course.walk(Vec3::ZERO);
    course.step();
    let Velocity { linear, angular } = course.world.body_mut(raft).unwrap().take_impulse();
    near!(linear.y * 60.0, -70.0 * G, 0.1, ());
    near!(angular.z * 60.0, -70.0 * G, 0.1, ());
}

#[test]
fn a_seesaw_tips_as_it_walks_across_and_then_sleeps() {
    let mut course = yard();
    course.build(Made::Solid, &[ledge(-0.05, 0.05, 0.3)]);
    let plank = course.add_body(&cuboid(4.0, 0.1, 1.0), loose(at(0.0, 0.35, 0.0), 30.0));
    let mut course = course.placed(-1.5, 0.4, 0.0);
    let mut tilt_after = |seconds: f32, velocity: Vec3| {
        for _ in 0..course.frames(seconds) {
            course.drive(velocity, false);
            course.step();
        }
        assert!(course.hero().is_grounded());
        (course.world.body(plank).unwrap().pose().rotation * Vec3::X).y
    };
    near!(tilt_after(2.0, Vec3::ZERO), 0.3 / 1.95, 0.01, ());
    tilt_after(3.0, Vec3::X);
    near!(tilt_after(3.0, Vec3::ZERO), -0.3 / 1.95, 0.01, ());
    assert!(course.world.body(plank).unwrap().is_asleep());
}

#[test]
fn a_thrown_body_is_stopped_by_it_and_does_not_move_it() {
    let mut course = yard();
    let velocity = Velocity { linear: Vec3::X * 30.0, ..Velocity::ZERO };
    let ball = Shape::sphere(0.3, Material::default()).unwrap();
    let ball = course.add_body(&ball, BodyDesc { velocity, ..loose(at(-2.0, 1.0, 0.0), 200.0) });
    for _ in 0..30 {
        course.step();
        course.walk(Vec3::ZERO);
    }
    assert!(place(&course, ball).x < -0.59 && course.feet().length() < 1e-6, "{}", course.feet());
    let hit = course.world.contact_events().pop().unwrap();
    assert!(hit.bodies.contains(&course.hero().body().unwrap()) && hit.impulse > 5000.0);
}

#[test]
fn cargo_beside_it_on_a_platform_is_left_in_peace() {
    let mut course = Course::new(Way::Own);
    let velocity = Velocity { linear: Vec3::X * 5.0, ..Velocity::ZERO };
    let deck = BodyDesc {
        kind: BodyKind::Kinematic,
        pose: at(0.0, -0.1, 0.0),
        velocity,
        ..Default::default()
    };
    course.add_body(&cuboid(6.0, 0.2, 6.0), deck);
    let cargo = course.add_body(
        &cuboid(1.0, 1.0, 1.0),
        BodyDesc { velocity, ..loose(at(-0.82, 0.5, 0.0), 10.0) },
    );
    for _ in 0..120 {
        course.walk(Vec3::ZERO);
        course.step();
    }
    near!(course.feet().x, 10.0, 1e-3, ());
    near!(place(&course, cargo).x, 9.18, 1e-3, ());
}

#[test]
fn a_sensor_sees_it_come_and_go() {
    let mut course = yard();
    let settings = BodySettings { sensor: true, ..Default::default() };
    let desc = BodyDesc {
        kind: BodyKind::Static,
        pose: at(2.0, 1.0, 0.0),
        settings,
        ..Default::default()
    };
    course.add_body(&cuboid(1.0, 2.0, 1.0), desc);
    let mut seen = Vec::new();
    for _ in 0..120 {
        course.walk(Vec3::X * 2.0);
        course.step();
        seen.extend(course.world.contact_events().pop().map(|event| (event.kind, course.feet().x)));
    }
    let [(ContactEventKind::Enter, enter), (ContactEventKind::Exit, exit)] = seen[..] else {
        panic!("{seen:?}")
    };
    near!(enter, 1.2, 0.04, ());
    near!(exit, 2.8, 0.04, ());
}

#[test]
fn queries_find_it_by_a_body_that_only_it_can_change() {
    let mut course = yard();
    let label = Label { user_data: 77, ..Default::default() };
    let desc = CharacterDesc { label, pose: at(5.0, 0.0, 0.0), ..Default::default() };
    let other = course.world.create_character(&capsule(0.3, 1.8), &desc).unwrap();
    let body = course.world.character(other).unwrap().body().unwrap();
    let ray = Cast::new(DVec3::new(5.0, 3.82, 0.0), DVec3::NEG_Y * 4.0);
    let hit = course.world.cast(&ray).unwrap().unwrap();
    assert_eq!(
        (hit.owner, hit.user_data, (hit.fraction * 1e4).round()),
        (Owner::Body(body), 77, 5000.0)
    );

    let refusals = [
        course.world.destroy_body(body),
        course.world.body_mut(body).unwrap().set_kind(BodyKind::Dynamic),
    ];
    assert_eq!(refusals.map(|it| it.unwrap_err().kind()), [ErrorKind::InvalidArgument; 2]);
    course.world.destroy_character(other).unwrap();
    assert!(course.world.body(body).is_err());
}

#[test]
fn it_falls_when_its_ground_is_destroyed() {
    for way in WAYS {
        let mut course = Course::new(way);
        let ground = course.add(&cuboid(4.0, 0.2, 4.0), BodyKind::Static, at(0.0, -0.1, 0.0));
        let mut course = course.landed();
        course.scene(|scene| scene.destroy_body(ground)).unwrap();
        course.step();
        assert!(course.hero().ground().is_none());
    }
}
