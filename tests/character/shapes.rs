//! Other shapes, sizes and ups, and changing them.

use crumple::Pose;
use crumple::collision::{Material, Shape};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::BodyKind;

use crate::course::*;

#[test]
fn it_stands_up_only_where_there_is_room() {
    let (tall, short) = (capsule(0.3, 1.8), capsule(0.3, 1.0));
    for (way, made) in ways_and_makes() {
        let mut course =
            Course::of(way, made, &[floor(), block([1.0, 1.2, -5.0], [3.0, 1.25, 5.0])]).landed();
        let resize = |course: &mut Course, shape| {
            course.world.resize_character(course.hero, shape, 0.0).unwrap()
        };
        assert!(resize(&mut course, &short));
        let under = course.walk_for(1.0, Vec3::X * 2.0)[59];
        let hash = course.world.hash();
        assert!(!resize(&mut course, &tall) && course.world.hash() == hash, "{way:?} {made:?}");
        near!(under.x, 2.0, 1e-4, way);

        let outside = course.walk_for(1.0, Vec3::X * 2.0)[59];
        assert!(
            resize(&mut course, &tall) && course.feet() == outside && course.hero().is_grounded()
        );
    }
}

#[test]
fn a_wider_shape_is_eased_off_a_wall_and_refused_in_a_passage() {
    for (way, made) in ways_and_makes() {
        let walls = [floor(), ledge(0.32, 1.0, 3.0), block([-1.0, 0.0, 2.0], [-0.4, 3.0, 9.0])];
        for (z, fits) in [(0.0, true), (5.0, false)] {
            let mut course = Course::of(way, made, &walls).placed(0.0, 0.0, z).landed();
            let resized =
                course.world.resize_character(course.hero, &capsule(0.5, 1.8), 0.0).unwrap();
            assert_eq!((resized, course.penetration()), (fits, 0.0));
            near!(course.feet().x, if fits { -0.2 } else { 0.0 }, 0.003, (way, made));
        }
    }
}

#[test]
fn a_crouch_in_the_air_can_keep_the_head_where_it_is() {
    let mut course = Course::new(Way::Own);
    assert!(course.world.resize_character(course.hero, &capsule(0.3, 1.0), 1.0).unwrap());
    near!(course.feet().y, 0.8, 1e-6, ());
}

#[test]
fn a_hull_a_cylinder_and_a_ball_walk_over_a_kerb_to_a_wall() {
    let material = Material::default();
    let ring =
        |i: u8| Quat::from_rotation_y(f32::from(i / 2 * 45).to_radians() % 7.0) * Vec3::X * 0.3;
    let prism = Vec::from_iter((0..12).map(|i| ring(i) + Vec3::Y * (5.0 + 1.8 * f32::from(i % 2))));
    let shapes = [
        Shape::hull(&prism, material),
        Shape::cylinder(0.3, 0.9, material),
        Shape::sphere(0.3, material),
    ];
    for (way, made) in ways_and_makes() {
        for (kind, shape) in shapes.iter().enumerate() {
            let course =
                Course::of(way, made, &[floor(), ledge(1.0, 9.0, 0.2), ledge(3.0, 9.0, 3.0)]);
            let end =
                course.shaped(shape.as_ref().unwrap()).landed().walk_for(2.0, Vec3::X * 2.0)[119];
            near!(end.distance(DVec3::new(2.68, 0.2, 0.0)), 0.0, 0.003, (way, made, kind));
        }
    }
}

#[test]
fn a_mouse_and_a_giant_climb_stairs_to_their_own_scale() {
    for (way, scale) in WAYS.into_iter().flat_map(|way| [(way, 0.05), (way, 20.0)]) {
        let stairs = (1..6u8).map(|i| ledge(0.7 + 0.28 * f32::from(i), 20.0, 0.18 * f32::from(i)));
        let blocks = Vec::from_iter(stairs.chain([floor()]).map(|it| it.map(|p| p * scale)));
        let course = Course::of(way, Made::Mesh, &blocks)
            .shaped(&capsule(0.3 * scale, 1.8 * scale))
            .with(|it| {
                for length in
                    [&mut it.skin, &mut it.step_height, &mut it.step_depth, &mut it.snap_distance]
                {
                    *length *= scale;
                }
            });
        let end = course.landed().walk_for(2.0, Vec3::X * 2.0 * scale)[119] / f64::from(scale);
        near!(end.distance(DVec3::new(4.0, 0.9, 0.0)), 0.0, 0.01, (way, scale));
    }
}

#[test]
fn stairs_are_the_same_with_any_up_and_far_from_the_origin() {
    for way in WAYS {
        let pose = Pose {
            position: DVec3::new(5e3, -3e3, 4e3),
            rotation: Quat::from_scaled_axis(Vec3::new(2.0, 0.4, -1.0)),
        };
        let mut course = Course::new(way);
        for Block(corners) in (1..6u8)
            .map(|i| ledge(0.7 + 0.28 * f32::from(i), 9.0, 0.18 * f32::from(i)))
            .chain([floor()])
        {
            course.add(
                &Shape::hull(&corners, Material::default()).unwrap(),
                BodyKind::Static,
                pose,
            );
        }
        course.world.teleport_character(course.hero, pose).unwrap();
        for _ in 0..120 {
            course.shift(pose.rotation * Vec3::new(2.0, -0.1, 0.0) / 60.0);
            assert!(course.hero().is_grounded());
        }
        near!(
            course.hero().pose().seen_from(&pose).position.distance(DVec3::new(4.0, 0.9, 0.0)),
            0.0,
            0.01,
            way
        );
    }
}

#[test]
fn it_walks_round_a_planet_as_its_up_follows() {
    for way in WAYS {
        let mut course = Course::new(way);
        course.add(
            &Shape::sphere(5.0, Material::default()).unwrap(),
            BodyKind::Static,
            at(0.0, 0.0, 0.0),
        );
        let (mut course, mut lowest) = (course.placed(0.0, 5.0, 0.0), 5.0f64);
        for _ in 0..600 {
            let up = course.hero().shape_pose().position.normalize().as_vec3();
            course.world.set_character_up(course.hero, up).unwrap();
            course.drive(up.cross(Vec3::Z) * 4.0, false);
            assert!(course.hero().is_grounded());
            near!(course.feet().length(), 5.0, 0.002, way);
            lowest = lowest.min(course.feet().y);
        }
        near!(lowest, -5.0, 0.01, way);
    }
}

#[test]
fn turned_upside_down_it_falls_to_the_ceiling() {
    for (way, made) in ways_and_makes() {
        let mut course =
            Course::of(way, made, &[floor(), floor().map(|p| p + Vec3::Y * 4.0)]).landed();
        course.world.set_character_up(course.hero, Vec3::NEG_Y).unwrap();
        near!(course.feet().y, 1.84, 1e-5, way);
        (0..60).for_each(|_| _ = course.drive(Vec3::ZERO, false));
        assert!(course.hero().is_grounded() && (course.feet().y - 3.0).abs() < 1e-4);
    }
}
