//! Platforms, moving walls, crushers and one-way floors.

use std::f64::consts::TAU;

use crumple::Pose;
use crumple::character::{CharacterEventKind, Move};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::{BodyDesc, BodyKind, BodySettings};

use crate::course::*;

const ALL_WAYS: [Way; 3] = [Way::Own, Way::Host, Way::BareHost];

fn turned(angle: f64, pose: Pose) -> Pose {
    Pose { rotation: Quat::from_rotation_y((angle % TAU) as f32), ..pose }
}

/// A shuttle, a lift, a turntable, and all of them at once, by the time.
const PATHS: [fn(f64) -> Pose; 4] = [
    |time| at(3.0 * (1.0 - (time % 2.0 - 1.0).abs()), 0.0, 0.0),
    |time| at(0.0, (TAU * 0.4 * time).sin(), 0.0),
    |time| turned(time, Pose::IDENTITY),
    |time| turned(2.0 * time, at(9.0 * time, (3.0 * time).sin(), 0.0)),
];

fn deck(way: Way) -> (Course, crumple::Handle<crumple::rigid::Body>) {
    let mut course = Course::new(way);
    let deck = course.add(&cuboid(6.0, 0.2, 6.0), BodyKind::Kinematic, Pose::IDENTITY);
    (course.placed(2.0, 0.2, 0.0).landed(), deck)
}

#[test]
fn it_rides_a_platform_exactly_once_however_often_it_moves() {
    for (way, (index, path)) in
        ALL_WAYS.into_iter().flat_map(|way| PATHS.iter().enumerate().map(move |it| (way, it)))
    {
        let ((mut course, deck), mut heading) = (deck(way), 0.0);
        for frame in 1..=1800 {
            let pose = path(f64::from(frame) / 60.0);
            course.scene(|scene| scene.body_mut(deck)?.move_to(pose)).unwrap();
            course.step();
            for _ in 0..=frame % 3 {
                let on_deck = course.hero().pose().seen_from(&pose);
                near!(
                    on_deck.position.distance(DVec3::new(2.0, 0.1, 0.0)),
                    0.0,
                    0.005,
                    (way, index, frame)
                );
                near!(on_deck.rotation.y, 0.0, 1e-3, (way, index, frame));
                assert!(course.hero().is_grounded());
                course.walk(Vec3::ZERO);
                heading += f64::from(course.hero().turned());
            }
        }
        near!(heading, [0.0, 0.0, 30.0, 60.0][index], 0.01, (way, index));
    }
}

#[test]
fn a_move_rides_a_platform_that_was_put_elsewhere_with_no_step() {
    for way in WAYS {
        let (mut course, deck) = deck(way);
        for frame in 1..=120 {
            let pose = PATHS[3](f64::from(frame) / 60.0);
            course.scene(|scene| scene.body_mut(deck)?.teleport(pose)).unwrap();
            let went = course.walk(pose.rotation * Vec3::NEG_X).as_vec3();
            near!((went - course.hero().carried()).length() * 60.0, 1.0, 1e-3, (way, frame));
        }
        near!(
            course.hero().pose().seen_from(&PATHS[3](2.0)).position.with_y(0.0).length(),
            0.0,
            1e-3,
            way
        );
    }
}

#[test]
fn a_wall_scrapes_it_off_its_platform() {
    for way in ALL_WAYS {
        let (mut course, deck) = deck(way);
        course.build(Made::Mesh, &[block([3.0, 0.2, -9.0], [3.1, 9.0, 9.0])]);
        for frame in 1..=180 {
            course
                .scene(|scene| scene.body_mut(deck)?.move_to(at(f64::from(frame) / 20.0, 0.0, 0.0)))
                .unwrap();
            course.step();
            course.walk(Vec3::ZERO);
            assert!(course.feet().x < 2.6801, "{way:?}");
        }
        assert!(course.feet().y < -1.0 && course.world.character_events().pop().is_none());
    }
}

#[test]
fn a_moving_wall_pushes_it_whether_or_not_it_moves() {
    for way in ALL_WAYS {
        for speed in [2.0, 30.0] {
            let carried = |own: Option<f32>| {
                let mut course = Course::new(way);
                let wall =
                    course.add(&cuboid(0.1, 9.0, 9.0), BodyKind::Kinematic, at(-0.37, 0.0, 0.0));
                for frame in 1..=120 {
                    let pose = at(-0.37 + speed * f64::from(frame) / 60.0, 0.0, 0.0);
                    course.scene(|scene| scene.body_mut(wall)?.move_to(pose)).unwrap();
                    course.step();
                    own.map(|own| course.shift(Vec3::X * own));
                    assert!(course.penetration() < 0.01, "{way:?} {speed}");
                }
                course.feet()
            };
            let still = carried(Some(0.0));
            near!(still.distance(DVec3::X * 2.0 * speed), 0.0, 0.01, (way, speed));
            for own in [None, Some(1e-6), Some(-1e-6)] {
                near!(carried(own).distance(still), 0.0, 1e-3, (way, speed, own));
            }
        }
    }
}

#[test]
fn a_ceiling_that_comes_down_crushes_it_where_it_stands() {
    for (way, made) in ways_and_makes() {
        for width in [8.0, 0.7] {
            let mut course = Course::of(way, made, &[floor()]).landed();
            let ceiling =
                course.add(&cuboid(width, 0.2, width), BodyKind::Kinematic, at(0.0, 2.6, 0.0));
            let mut reports = Vec::new();
            for frame in 1..=480 {
                let gap = 0.5 + (2.0 - f64::from(frame) / 120.0).abs();
                course
                    .scene(|scene| scene.body_mut(ceiling)?.move_to(at(0.0, gap + 0.1, 0.0)))
                    .unwrap();
                course.step();
                course.walk(Vec3::ZERO);
                let event = course.world.character_events().pop();
                reports.extend(
                    event.map(|event| {
                        (event.kind, event.other_user_data, (1.75..1.85).contains(&gap))
                    }),
                );
                let crusher = course.hero().crusher().map(|it| it.1);
                assert!(
                    crusher == Some(2) && gap < 1.85 || crusher.is_none() && gap > 1.75,
                    "{way:?} {gap}"
                );
                near!(course.feet().length(), 0.0, 0.01, (way, made, width, gap));
            }
            assert_eq!(reports, [(CharacterEventKind::Crushed, 2, true)]);
        }
    }
}

#[test]
fn a_lift_or_a_wall_crushes_it_against_what_is_fixed_and_not_through_it() {
    for way in WAYS {
        for (fixed, size, start, direction) in [
            (
                block([-5.0, 2.3, -5.0], [5.0, 2.35, 5.0]),
                Vec3::new(4.0, 2.0, 4.0),
                -DVec3::Y,
                DVec3::Y,
            ),
            (
                block([0.8, -1.0, -5.0], [0.85, 5.0, 5.0]),
                Vec3::new(2.0, 8.0, 8.0),
                DVec3::X * -1.32,
                DVec3::X,
            ),
        ] {
            let mut course = Course::of(way, Made::Mesh, &[fixed]);
            let ram =
                course.add(&cuboid(size.x, size.y, size.z), BodyKind::Kinematic, Pose::at(start));
            course.shift(Vec3::ZERO);
            for frame in 1..=48 {
                let pose = Pose::at(start + direction * f64::from(frame) / 60.0);
                course.scene(|scene| scene.body_mut(ram)?.move_to(pose)).unwrap();
                course.step();
                course.shift(Vec3::ZERO);
            }
            near!(course.feet().distance(direction * 0.47), 0.0, 0.015, (way, direction));
            assert_eq!(course.hero().crusher().map(|it| it.1), Some(2));
        }
    }
}

#[test]
fn a_one_way_platform_is_jumped_through_stood_on_and_dropped_through() {
    for way in WAYS {
        let mut course = Course::of(way, Made::Mesh, &[floor()]).landed().with(|it| {
            (it.one_way_layers, it.motor.jump_speed) = (2, 6.0);
        });
        let settings = BodySettings { layers: 2, ..Default::default() };
        let desc = BodyDesc {
            kind: BodyKind::Static,
            pose: at(3.0, 1.45, 0.0),
            settings,
            ..Default::default()
        };
        course.add_body(&cuboid(4.0, 0.1, 4.0), desc);
        let wait = |course: &mut Course| (0..90).for_each(|_| _ = course.drive(Vec3::ZERO, false));

        near!(course.walk_for(1.0, Vec3::X * 3.0)[59].x, 3.0, 1e-4, way);
        wait(&mut course);
        course.drive(Vec3::ZERO, true);
        wait(&mut course);
        near!(course.feet().y, 1.5, 1e-4, way);
        assert!(course.hero().is_grounded());

        let drop = Move::driven(course.hero, Vec3::ZERO, false).dropping();
        course.world.move_character(&drop, course.dt).unwrap();
        wait(&mut course);
        near!(course.feet().y, 0.0, 1e-4, way);
    }
}
