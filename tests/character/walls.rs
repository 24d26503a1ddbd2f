//! Walls, corners, ceilings and seams.

use crumple::character::Sides;
use crumple::glam::{DVec3, Vec3};
use crumple::rigid::BodyKind;

use crate::course::*;

/// Two walls that meet at the origin, and open towards −x.
fn corner(degrees: f32) -> Vec<Block> {
    let left = block([-9.0, 0.0, 0.0], [2.0, 3.0, 1.0]).turned(Vec3::Y, degrees / 2.0);
    let right = block([-9.0, 0.0, -1.0], [2.0, 3.0, 0.0]).turned(Vec3::Y, -degrees / 2.0);
    vec![floor(), left, right]
}

#[test]
fn it_is_still_in_a_corner_and_backs_out_at_once() {
    let wedge = vec![floor(), block([-12.0, 0.0, -5.0], [0.0, 1.0, 5.0]).turned(Vec3::Z, -20.0)];
    for (way, made) in ways_and_makes() {
        for (index, blocks) in
            [corner(8.0), corner(30.0), corner(90.0), corner(135.0), wedge.clone()]
                .iter()
                .enumerate()
        {
            for (kind, shape) in [capsule(0.3, 1.8), cuboid(0.6, 1.8, 0.6)].iter().enumerate() {
                let case = (way, made, index, kind);
                let mut course =
                    Course::of(way, made, blocks).shaped(shape).placed(-8.0, 0.0, 0.05).landed();
                let held = course.walk_for(2.2, Vec3::X * 5.0)[131];
                for feet in course.walk_for(5.0, Vec3::X * 5.0) {
                    near!(feet.distance(held), 0.0, 5e-5, case);
                }
                near!(held.y, 0.0, 1e-3, case);
                assert!(
                    course.penetration() < 1e-3 && course.hero().sides().any(Sides::AROUND),
                    "{case:?}"
                );
                near!(course.walk(Vec3::NEG_X * 5.0).x, -5.0 / 60.0, 1e-4, case);
            }
        }
    }
}

#[test]
fn seams_in_floors_and_walls_are_not_felt() {
    let tile = |x: f32| {
        [block([x, -1.0, 0.0], [x + 1.0, 0.0, 1.0]), block([x, 0.0, 1.0], [x + 1.0, 1.0, 2.0])]
    };
    let blocks = Vec::from_iter((0..20u8).flat_map(|x| tile(x.into())));
    for (way, made) in ways_and_makes() {
        for (kind, shape) in [capsule(0.3, 1.8), cuboid(0.6, 1.8, 0.6)].iter().enumerate() {
            let mut course =
                Course::of(way, made, &blocks).shaped(shape).placed(0.5, 0.0, 0.6).landed();
            let velocity = Vec3::new(30f32.to_radians().cos(), 0.0, 0.5) * 5.0;
            for frame in 0..260 {
                near!(course.walk(velocity).x * 60.0, 4.33, 0.0433, (way, made, kind, frame));
                near!(course.feet().y, 0.0, 5e-4, (way, made, kind, frame));
                assert!(course.hero().is_grounded());
            }
            near!(course.feet().z, 0.68, 1e-3, (way, made, kind));
        }
    }
}

#[test]
fn a_move_says_where_it_was_blocked_and_by_what() {
    let room = [
        floor(),
        block([2.0, 0.0, -5.0], [3.0, 3.0, 5.0]),
        block([-5.0, 2.5, -5.0], [5.0, 3.0, 5.0]),
    ];
    for way in WAYS {
        let mut course = Course::of(way, Made::Solid, &room).placed(0.0, 0.2, 0.0);
        let mut report = |displacement: Vec3| {
            course.shift(displacement);
            let hero = course.hero();
            let hits = hero.hits().iter().map(|hit| (hit.user_data, hit.normal.round()));
            (hero.sides(), Vec::from_iter(hits), hero.is_grounded())
        };
        assert_eq!(report(Vec3::Z), (Sides::NONE, vec![], false));
        assert_eq!(report(Vec3::Y), (Sides::ABOVE, vec![(3, Vec3::NEG_Y)], false));
        assert_eq!(report(Vec3::NEG_Y), (Sides::BELOW, vec![(1, Vec3::Y)], true));
        assert_eq!(
            report(Vec3::X * 3.0),
            (Sides::AROUND | Sides::BELOW, vec![(2, Vec3::NEG_X), (1, Vec3::Y)], true)
        );
        assert!(course.feet().abs_diff_eq(DVec3::new(1.68, 0.0, 1.0), 1e-5), "{}", course.feet());
        near!(course.hero().velocity().x, 1.68 * 60.0, 0.01, way);
    }
}

#[test]
fn no_speed_takes_it_through_a_thin_wall_or_floor() {
    for way in WAYS {
        let mut course =
            Course::of(way, Made::Mesh, &[block([-60.0, -0.002, -60.0], [60.0, 0.0, 60.0])])
                .placed(0.0, 20.0, 0.0);
        course.add(&cuboid(0.002, 60.0, 60.0), BodyKind::Static, at(5.001, 0.0, 0.0));
        course.shift(Vec3::new(9000.0, -9000.0, 10.0));
        assert!(
            course.feet().abs_diff_eq(DVec3::new(4.68, 0.0, 10.0), 5e-3),
            "{way:?} {}",
            course.feet()
        );
    }
}

#[test]
fn it_gets_out_of_what_it_is_put_in() {
    for (way, made) in ways_and_makes() {
        let mut course = Course::of(way, made, &corner(60.0)).placed(-0.4, -0.25, 0.02);
        (0..2).for_each(|_| _ = course.shift(Vec3::ZERO));
        let hero = (course.hero().is_grounded(), course.hero().crusher());
        assert_eq!(
            (hero, course.penetration()),
            ((true, None), 0.0),
            "{way:?} {made:?} {}",
            course.feet()
        );
        // Where the skin touches both walls.
        near!(course.feet().x, -0.64, 0.01, (way, made));
    }
}

#[test]
fn a_jump_slides_along_a_slanted_ceiling() {
    let roof =
        block([-9.0, 0.0, -5.0], [9.0, 1.0, 5.0]).turned(Vec3::Z, 45.0).map(|p| p + Vec3::Y * 2.0);
    for (way, made) in ways_and_makes() {
        let mut course = Course::of(way, made, &[roof]);
        // It touches after 2 − 1.52 − 0.32 √2, and half of the rest goes each way.
        let (went, free) = (course.shift(Vec3::Y), 0.48 - 0.32 * 2f64.sqrt());
        near!(went.x, (1.0 - free) / 2.0, 3e-3, (way, made));
        assert_eq!(course.hero().sides(), Sides::ABOVE);
    }
}
