//! Bodies on their own, and fast ones.

use crumple::collision::Shape;
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::{BodyDesc, BodyKind, MassDesc, Velocity};

use crate::lab::*;

#[test]
fn a_body_falls_by_half_g_t_squared_at_any_rate_and_distance() {
    for (rate, far) in RATES.into_iter().zip([5000.0, 0.0, 1e6]) {
        let mut lab = Lab::new(rate);
        let body = lab.add(&ball(0.5), at(far, far, 0.0));
        lab.run(2.0);
        assert_near(far - lab.place(body).y, 2.0 * G, 0.002);
        assert_near(lab.velocity(body).y, -2.0 * G, 1e-4);
    }
}

#[test]
fn forces_impulses_and_damping_have_their_units() {
    let mut lab = Lab::under(Vec3::ZERO, 60);
    let pushed = lab.add(&ball(0.5), at(0.0, 0.0, 0.0).weighing(5.0));
    let struck = lab.add(&ball(0.5), at(0.0, 10.0, 0.0).weighing(5.0));
    let slowed = at(0.0, 20.0, 0.0).moving(Vec3::X).spinning(Vec3::Y);
    let slowed =
        lab.add(&ball(0.5), slowed.with(|s| (s.linear_damping, s.angular_damping) = (1.0, 2.0)));

    let blow = lab.body(struck).load_at(Vec3::X * 10.0, DVec3::Y * 10.5).unwrap();
    lab.world.body_mut(struck).unwrap().add_impulse(blow).unwrap();
    for _ in 0..60 {
        let force = Velocity { linear: Vec3::X * 10.0, angular: Vec3::Y };
        lab.world.body_mut(pushed).unwrap().add_force(force).unwrap();
        lab.step();
    }
    let inertia = 0.4 * 5.0 * 0.25;
    assert_near(lab.velocity(pushed).x, 2.0, 1e-4);
    assert_near(lab.spin(pushed).y, 1.0 / inertia, 1e-4);
    assert_near(lab.velocity(struck).x, 2.0, 1e-4);
    assert_near(lab.spin(struck).z, -5.0 / inertia, 1e-4);
    assert_near(lab.velocity(slowed).x, (-1.0_f32).exp(), 1e-3);
    assert_near(lab.spin(slowed).y, (-2.0_f32).exp(), 1e-3);
}

#[test]
fn a_body_turns_about_its_moved_centre() {
    let mut lab = Lab::under(Vec3::ZERO, 60);
    let mass = MassDesc { centre: Some(Vec3::X), ..Default::default() };
    let body = lab.add(
        &ball(2.0),
        BodyDesc { mass, ..at(0.0, 0.0, 0.0).spinning(Vec3::Y * std::f32::consts::PI) },
    );
    lab.run(1.0);
    assert_below(lab.place(body).distance(DVec3::X * 2.0), 1e-4);
}

#[test]
fn a_book_spun_about_its_middle_axis_flips_and_keeps_its_momentum() {
    let mut lab = Lab::under(Vec3::ZERO, 60);
    let book =
        lab.add(&cuboid(0.3, 0.2, 0.03), at(0.0, 0.0, 0.0).spinning(Vec3::new(0.05, 8.0, 0.0)));
    let momentum = lab.angular_momentum(book);
    let upright = lab.watch(4.0, |lab| {
        assert_below(lab.angular_momentum(book).distance(momentum) / momentum.length(), 0.02);
        (lab.body(book).pose().rotation * Vec3::Y).y
    });
    assert!(upright.iter().any(|&y| y < -0.95));
}

#[test]
fn nothing_at_two_hundred_metres_a_second_passes_a_thin_wall() {
    let rod = Shape::capsule(0.02, 0.3, material(0.5, 0.0)).unwrap();
    let walls = [
        (cuboid(20.0, 0.01, 20.0), BodyKind::Static),
        (tiles(5, 20.0, material(0.5, 0.0)), BodyKind::Static),
        (cuboid(20.0, 0.01, 20.0), BodyKind::Kinematic),
        (cuboid(20.0, 0.01, 20.0), BodyKind::Dynamic),
    ];
    for (shot, shape) in [ball(0.05), cuboid(0.1, 0.1, 0.1), rod].iter().enumerate() {
        for ((wall, kind), rate) in walls.iter().flat_map(|wall| RATES.map(|rate| (wall, rate))) {
            for start in [3.0, 4.1, 5.3, 6.71] {
                let mut lab = Lab::under(Vec3::ZERO, rate);
                let wall = lab.add(wall, at(0.0, 0.0, 0.0).kind(*kind).weighing(1000.0));
                let desc = at(0.0, start, 0.0)
                    .turned(Quat::from_rotation_x(start as f32))
                    .spinning(Vec3::X * 20.0);
                let body = lab.add(shape, desc.moving(Vec3::new(3.0, -200.0, 0.0)));
                let heights = lab.watch(0.2, |lab| lab.place(body).y - lab.place(wall).y);
                assert!(
                    heights.iter().all(|&y| y > 0.0),
                    "shot {shot} from {start} at {kind:?}, {rate} Hz: {heights:?}"
                );
            }
        }
    }
}

#[test]
fn a_fast_ball_bounces_off_a_wall_and_misses_a_post() {
    let mut lab = Lab::under(Vec3::ZERO, 60);
    lab.add(&cuboid(0.01, 2.0, 2.0), at(10.0, 0.0, 0.0).kind(BodyKind::Static));
    let bouncy = Shape::sphere(0.05, material(0.0, 0.5)).unwrap();
    let hit = lab.add(&bouncy, at(0.0, 0.0, 0.0).moving(Vec3::X * 200.0));
    let misses: Vec<_> = (0..10)
        .map(|i| {
            lab.add(
                &bouncy,
                at(f64::from(i) * 0.03, -0.9 + f64::from(i) * 0.2, 1.055).moving(Vec3::X * 15.0),
            )
        })
        .collect();
    lab.run(1.0);
    assert_near(lab.velocity(hit).x, -100.0, 0.01);
    misses.iter().for_each(|&miss| assert_eq!(lab.velocity(miss), Vec3::X * 15.0));
}
