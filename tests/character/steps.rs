//! Stairs, kerbs and doorways.

use crumple::character::Sides;
use crumple::collision::{Material, Shape};
use crumple::glam::{Quat, Vec3};
use crumple::rigid::BodyKind;

use crate::course::*;

/// Ten steps from x = 1, and a landing.
fn stairs(rise: f32, tread: f32) -> Vec<Block> {
    let step = |i: u8| ledge(1.0 + tread * f32::from(i), 20.0, rise * f32::from(i + 1));
    (0..10).map(step).chain([floor()]).collect()
}

/// Walks until past `x`: always grounded, never faster than asked, and on the whole hardly slower.
fn cross(course: &mut Course, velocity: Vec3, x: f64, case: impl std::fmt::Debug) {
    let stride = f64::from(velocity.length() * course.dt);
    let most = ((x - course.feet().x) / f64::from(velocity.x * course.dt) / 0.9).ceil() as u32;
    for _ in 0..most {
        let (went, feet) = (course.walk(velocity).with_y(0.0).length(), course.feet());
        assert!(course.hero().is_grounded(), "{case:?}: in the air at {feet}");
        assert!(went <= 1.01 * stride, "{case:?}: went {went} of {stride} at {feet}");
        if (feet.x - x) * f64::from(velocity.x) >= 0.0 {
            return;
        }
    }
    panic!("{case:?}: only got to {}", course.feet());
}

fn up_and_down(course: Course, rise: f32, tread: f32, velocity: Vec3, case: impl std::fmt::Debug) {
    let mut course = course.landed();
    cross(&mut course, velocity, f64::from(1.6 + 9.0 * tread), &case);
    near!(course.feet().y, 10.0 * rise, 0.01, case);
    cross(&mut course, -velocity, 0.3, &case);
    near!(course.feet().y, 0.0, 0.01, case);
}

#[test]
fn stairs_are_walked_up_and_down_at_any_speed_and_rate() {
    for (way, made) in ways_and_makes() {
        for (speed, rate) in
            [0.2, 1.5, 6.0, 20.0].into_iter().flat_map(|v| [30, 60, 240].map(|r| (v, r)))
        {
            let course =
                Course::of(way, made, &stairs(0.18, 0.28)).at_rate(rate).placed(0.3, 0.0, 0.0);
            up_and_down(course, 0.18, 0.28, Vec3::X * speed, (way, made, speed, rate));
        }
    }
}

#[test]
fn stairs_of_any_pitch_are_walked_by_any_shape_at_any_angle() {
    let shapes = [capsule(0.15, 1.2), capsule(0.3, 1.8), capsule(0.45, 1.8), cuboid(0.6, 1.8, 0.6)];
    for (way, made) in ways_and_makes() {
        for (index, shape) in shapes.iter().enumerate() {
            for (rise, tread, degrees, speed) in [
                (0.1, 0.4, 30.0, 4.0),
                (0.29, 0.25, 0.0, 0.7),
                (0.2, 0.2, 0.0, 9.0),
                (0.18, 0.28, 80.0, 5.0f32),
            ] {
                let course = Course::of(way, made, &stairs(rise, tread)).shaped(shape);
                let velocity = Quat::from_rotation_y(f32::to_radians(degrees)) * Vec3::X * speed;
                up_and_down(course, rise, tread, velocity, (way, made, index, rise, degrees));
            }
        }
    }
}

#[test]
fn a_block_is_climbed_up_to_the_step_height_and_no_higher() {
    for (way, made) in ways_and_makes() {
        for (speed, tilt) in [1.0, 8.0].into_iter().flat_map(|v| [-1e-7, 0.0, 1e-7].map(|t| (v, t)))
        {
            for (height, climbed) in [(0.8, false), (0.43, true), (0.48, false)] {
                // At x = 0, where a float can hold so small a tilt.
                let obstacle = ledge(0.0, 50.0, height).map(|p| p + Vec3::X * (tilt * p.y));
                let course =
                    Course::of(way, made, &[floor(), obstacle]).shaped(&capsule(0.45, 1.8));
                let mut course =
                    course.with(|it| it.step_height = 0.45).placed(-1.0, 0.0, 0.0).landed();
                let top = highest(&course.walk_for(3.0, Vec3::X * speed));
                near!(
                    top,
                    if climbed { height } else { 0.0 },
                    0.01,
                    (way, made, speed, tilt, height)
                );
            }
        }
    }
}

#[test]
fn the_step_height_holds_whatever_the_shape_and_however_slow_or_glancing() {
    for (way, made) in ways_and_makes() {
        for (index, shape) in [capsule(0.3, 1.8), cuboid(0.6, 1.8, 0.6)].iter().enumerate() {
            for step in [0.05, 0.3, 0.6] {
                for (velocity, rate) in
                    [(Vec3::X * 0.2, 240), (Vec3::new(0.2, 0.0, 3.0), 60), (Vec3::X * 12.0, 30)]
                {
                    for (height, expected) in [(step, step), (step + 0.02, 0.0)] {
                        let course = Course::of(way, made, &[floor(), ledge(0.35, 50.0, height)]);
                        let course = course.shaped(shape).with(|it| it.step_height = step);
                        let top = highest(&course.at_rate(rate).landed().walk_for(2.2, velocity));
                        near!(top, expected, 0.005, (way, made, index, height, velocity));
                    }
                }
            }
        }
    }
}

#[test]
fn the_lift_of_a_step_does_not_close_a_doorway() {
    for (way, made) in ways_and_makes() {
        let walk = |lintel: f32, sill: Option<f32>| {
            let posts = [
                block([2.0, 0.0, 0.5], [2.2, 3.0, 5.0]),
                block([2.0, 0.0, -5.0], [2.2, 3.0, -0.5]),
            ];
            let mut blocks =
                vec![floor(), posts[0], posts[1], block([2.0, lintel, -0.5], [2.2, 3.0, 0.5])];
            blocks.extend(sill.map(|height| ledge(2.0, 2.2, height)));
            let course = Course::of(way, made, &blocks).shaped(&capsule(0.3, 1.7));
            course.with(|it| it.step_height = 0.5).landed().walk_for(2.0, Vec3::X * 2.0)
        };
        near!(walk(2.0, None)[119].x, 4.0, 0.01, (way, made));
        near!(walk(2.0, Some(0.2))[119].x, 4.0, 0.01, (way, made));
        let stopped = walk(1.6, None);
        assert!(stopped[119].x < 2.0 && stopped.iter().all(|feet| feet.y.abs() < 1e-3), "{way:?}");
    }
}

#[test]
fn a_low_bank_a_log_and_a_rail_are_steps_too() {
    let bank = block([1.0, 0.0, -5.0], [2.0, 0.25, 5.0]).map(|p| p + Vec3::X * (0.5 * p.y));
    for (way, speed) in WAYS.into_iter().flat_map(|way| [(way, 0.3), (way, 5.0)]) {
        for (index, shape) in [capsule(0.3, 1.8), cuboid(0.6, 1.8, 0.6)].iter().enumerate() {
            let blocks = [floor(), bank, ledge(5.0, 5.02, 0.25)];
            let mut course = Course::of(way, Made::Mesh, &blocks).shaped(shape).landed();
            let log = Shape::cylinder(0.12, 5.0, Material::default()).unwrap();
            let pose = crumple::Pose {
                rotation: Quat::from_rotation_x(90f32.to_radians()),
                ..at(3.5, 0.12, 0.0)
            };
            course.add(&log, BodyKind::Static, pose);
            let path = course.walk_for(6.5 / speed, Vec3::X * speed);
            near!(course.feet().x, 6.5, 0.2, (way, speed, index));
            near!(highest(&path), 0.25, 0.01, (way, speed, index));
        }
    }
}

#[test]
fn a_ladder_is_no_stair() {
    for (way, made) in ways_and_makes() {
        let rung = |i: u8| {
            block([1.0, 0.22, -1.0], [1.2, 0.25, 1.0]).map(|p| p + Vec3::Y * 0.25 * f32::from(i))
        };
        let mut course =
            Course::of(way, made, &Vec::from_iter((0..12).map(rung).chain([floor()]))).landed();
        near!(highest(&course.walk_for(2.0, Vec3::X * 3.0)), 0.0, 0.01, (way, made));
        assert_eq!(course.hero().sides(), Sides::AROUND | Sides::BELOW);
    }
}

#[test]
fn stairs_are_climbed_while_pressing_on_the_wall_beside_them() {
    for (way, made) in ways_and_makes() {
        let mut blocks = stairs(0.18, 0.28);
        blocks.push(block([-5.0, 0.0, 0.32], [20.0, 9.0, 1.0]));
        let mut course = Course::of(way, made, &blocks).landed();
        course.walk_for(2.5, Vec3::new(2.0, 0.0, 1.5));
        near!(course.feet().x, 5.0, 0.05, (way, made));
        near!(course.feet().y, 1.8, 0.001, (way, made));
    }
}

#[test]
fn it_stays_where_it_stops_on_the_edge_of_a_step() {
    for (way, made) in ways_and_makes() {
        let mut course = Course::of(way, made, &[floor(), ledge(1.0, 5.0, 0.28)]).landed();
        course.walk_for(0.7, Vec3::X);
        let perch = course.walk_for(0.1, Vec3::ZERO)[5];
        course.walk_for(5.0, Vec3::ZERO);
        let ground = *course.hero().ground().unwrap();
        assert!(
            perch.y > 0.03 && course.feet() == perch && course.hero().is_grounded(),
            "{way:?} {perch}"
        );
        assert!(ground.normal.y < 0.5 && ground.face_normal.y > 0.999, "{ground:?}");
    }
}

#[test]
fn the_camera_glides_over_a_step_alike_at_any_rate() {
    let eye_after = |rate: u32| {
        let course = Course::of(Way::Own, Made::Solid, &[floor(), ledge(0.5201, 9.0, 0.3)]);
        let mut course = course.shaped(&cuboid(0.6, 1.8, 0.6)).at_rate(rate).landed();
        let mut eye = |seconds: f32| {
            course.walk_for(seconds, Vec3::X * 2.0);
            course.feet().y + f64::from(course.hero().camera_offset())
        };
        [eye(0.1), eye(0.1), eye(1.0)]
    };
    for rate in [60, 120, 240] {
        // The box mounts the step in the frame that follows 0.1 s, and the lag is 0.08 s.
        let [before, soon, late] = eye_after(rate);
        near!(before, 0.0, 1e-3, rate);
        near!(soon, 0.3 * (1.0 - f64::exp(-0.1 / 0.08)), 0.012, rate);
        near!(late, 0.3, 1e-4, rate);
    }
}
