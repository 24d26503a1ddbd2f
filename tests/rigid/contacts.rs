//! Bouncing, sliding and rolling.

use crumple::Pose;
use crumple::collision::Shape;
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::BodyKind;

use crate::lab::*;

#[test]
fn a_bounce_reaches_restitution_squared_of_the_height() {
    for (rate, restitution) in RATES.into_iter().flat_map(|rate| [(rate, 0.5), (rate, 0.9)]) {
        let stuff = material(0.5, restitution);
        for shape in [Shape::sphere(0.25, stuff), Shape::cuboid(Vec3::splat(0.25), stuff)] {
            let mut lab = Lab::new(rate);
            lab.ground(&plane(material(0.5, 0.0)));
            let body = lab.add(&shape.unwrap(), at(0.0, 2.25, 0.0));
            lab.run(0.7);
            assert_below(lab.spin(body).length(), 0.2);
            let peak = largest(lab.watch(0.8, |lab| lab.place(body).y - 0.25));
            assert_near(peak, 2.0 * restitution * restitution, 0.03);
        }
    }
}

fn slope(angle: f32, rate: u32) -> Lab {
    Lab::under(Vec3::new(angle.sin(), -angle.cos(), 0.0) * G, rate)
}

#[test]
fn a_box_on_a_slope_obeys_coulomb() {
    let angle = 0.4_f32;
    for rate in RATES {
        let slide = |friction| {
            let mut lab = slope(angle, rate);
            lab.ground(&plane(material(friction, 0.0)));
            let shape = Shape::cuboid(Vec3::new(0.5, 0.25, 0.3), material(friction, 0.0)).unwrap();
            let body = lab.add(&shape, at(0.0, 0.25, 0.0).turned(Quat::from_rotation_y(0.6)));
            lab.run(2.0);
            assert_below(lab.place(body).z, 0.005);
            lab.place(body).x
        };
        assert_below(slide(1.05 * angle.tan()), 0.001);
        for friction in [0.0, 0.2, 0.35] {
            assert_near(slide(friction), 2.0 * G * (angle.sin() - friction * angle.cos()), 0.01);
        }
    }
}

#[test]
fn balls_and_cylinders_roll_down_at_their_own_paces() {
    let (angle, grip) = (0.3_f32, material(1.0, 0.0));
    let rollers = [
        (Shape::sphere(0.2, grip).unwrap(), 5.0 / 7.0),
        (Shape::cylinder(0.2, 0.3, grip).unwrap(), 2.0 / 3.0),
    ];
    for ((shape, share), rate) in rollers.iter().flat_map(|roller| RATES.map(|rate| (roller, rate)))
    {
        for ground in [plane(grip), tiles(40, 20.0, grip)] {
            let mut lab = slope(angle, rate);
            lab.ground(&ground);
            let body = lab.add(
                shape,
                at(0.0, 0.2, 0.0).turned(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2)),
            );
            assert_below(largest(lab.watch(2.0, |lab| (lab.place(body).y - 0.2).abs())), 0.001);
            assert_near(lab.velocity(body).x, 2.0 * share * G * angle.sin(), 0.01);
            assert_near(-lab.spin(body).z * 0.2, lab.velocity(body).x, 0.01);
        }
    }
}

#[test]
fn collisions_keep_momentum_and_elastic_ones_keep_energy() {
    let mut lab = Lab::under(Vec3::ZERO, 60);
    let steel = Shape::sphere(0.5, material(0.0, 1.0)).unwrap();
    let light = lab.add(&steel, at(-2.0, 0.0, 0.0).moving(Vec3::X * 4.0));
    let heavy = lab.add(&steel, at(0.0, 0.0, 0.0).weighing(3.0));
    lab.run(1.0);
    assert_near(lab.velocity(light).x, -2.0, 0.001);
    assert_near(lab.velocity(heavy).x, 2.0, 0.001);

    let mut lab = Lab::under(Vec3::ZERO, 60);
    let tumbling = at(-2.0, 0.4, 0.2).moving(Vec3::X * 5.0).spinning(Vec3::new(1.0, 2.0, 3.0));
    let pair = [
        lab.add(&cuboid(1.0, 0.5, 0.7), tumbling),
        lab.add(&cuboid(1.0, 1.0, 1.0), at(0.0, 0.0, 0.0).weighing(2.0)),
    ];
    let before = lab.angular_momentum(pair[0]);
    lab.run(1.0);
    assert!(lab.velocity(pair[1]).length() > 0.5);
    assert_below(
        (lab.velocity(pair[0]) + 2.0 * lab.velocity(pair[1])).distance(Vec3::X * 5.0),
        1e-4,
    );
    let after = lab.angular_momentum(pair[0]) + lab.angular_momentum(pair[1]);
    assert_below(after.distance(before) / before.length(), 0.03);
}

#[test]
fn boxes_that_meet_face_on_with_no_restitution_go_on_together() {
    for (rate, start) in
        RATES.into_iter().flat_map(|rate| [1.5, 1.52, 1.55].map(|start| (rate, start)))
    {
        let mut lab = Lab::under(Vec3::ZERO, rate);
        let cube = cuboid(1.0, 1.0, 1.0);
        let pair = [
            lab.add(&cube, at(-start, 0.0, 0.0).moving(Vec3::X * 4.0)),
            lab.add(&cube, at(0.0, 0.0, 0.0).weighing(3.0)),
        ];
        lab.run(0.5);
        for body in pair {
            assert_below(lab.velocity(body).distance(Vec3::X), 0.02);
            assert_below(lab.spin(body).length(), 0.05);
        }
    }
}

#[test]
fn a_leaning_coin_circles_as_eulers_disc_does() {
    for lean in [1.0_f32, 0.5, 0.2] {
        // Its contact races round the rim, so it must be found often.
        let mut lab = Lab::new(960);
        lab.ground(&plane(material(0.6, 0.0)));
        // A thin disc that leans by α, with its centre still, circles at √(4g / R sin α).
        let (sin, cos) = lean.sin_cos();
        let circling = |sin: f32| (4.0 * G / (0.2 * sin)).sqrt();
        let desc =
            at(0.0, (0.2 * sin + 0.001 * cos).into(), 0.0).turned(Quat::from_rotation_x(lean));
        let coin = Shape::cylinder(0.2, 0.001, material(0.6, 0.0)).unwrap();
        let coin = lab.add(&coin, desc.spinning(Vec3::new(0.0, sin, -cos) * circling(sin) * sin));

        let axes = lab.watch(0.2, |lab| (lab.body(coin).pose().rotation * Vec3::Y).with_y(0.0));
        let turn = |pair: &[Vec3]| pair[0].cross(pair[1]).y.atan2(pair[0].dot(pair[1]));
        let turned = axes.windows(2).map(turn).sum::<f32>().abs();
        let expected: f32 = axes[1..].iter().map(|axis| circling(axis.length()) / 960.0).sum();
        assert_near(turned, expected, 0.03);
    }
}

#[test]
fn a_spun_coin_wobbles_to_rest_and_never_gains_energy() {
    for (radius, spin) in [(0.5, 15.0), (0.2, 20.0), (0.012, 60.0)] {
        let mut lab = Lab::new(60);
        lab.ground(&plane(material(0.6, 0.0)));
        let coin = Shape::cylinder(radius, radius / 20.0, material(0.6, 0.0)).unwrap();
        let desc =
            at(0.0, radius.into(), 0.0).turned(Quat::from_rotation_x(1.4)).spinning(Vec3::Y * spin);
        let coin = lab.add(&coin, desc.with(|s| s.angular_damping = 0.05));
        let energy = |lab: &Lab| {
            let spin = lab.body(coin).pose().rotation.inverse() * lab.spin(coin);
            let twice_kinetic = lab.velocity(coin).length_squared()
                + spin.dot(lab.body(coin).mass().inertia * spin);
            G * lab.place(coin).y as f32 + twice_kinetic / 2.0
        };
        let start = energy(&lab);
        let seen = lab.watch(30.0, |lab| (lab.body(coin).pose().rotation * Vec3::Y, energy(lab)));
        assert!(seen.iter().all(|(_, energy)| *energy < 1.01 * start));

        let leaning = seen.windows(2).filter(|pair| (0.2..0.995).contains(&pair[0].0.y.abs()));
        let circled: f32 =
            leaning.map(|pair| pair[0].0.with_y(0.0).angle_between(pair[1].0.with_y(0.0))).sum();
        assert!(
            circled > std::f32::consts::TAU,
            "{radius} m: it fell after circling {circled} rad"
        );
        assert_near(lab.place(coin).y, radius / 20.0, 0.05);
        assert_below(lab.spin(coin).length(), 0.01);
    }
}

#[test]
fn things_slide_over_the_seams_of_a_mesh_and_of_flush_boxes_unhindered() {
    let ice = material(0.0, 0.0);
    let sliders = [
        Shape::cuboid(Vec3::splat(0.25), ice),
        Shape::sphere(0.25, ice),
        Shape::cylinder(0.3, 0.25, ice),
    ];
    for (shape, speed) in
        sliders.iter().flat_map(|shape| [0.5, 8.0].map(|speed| (shape.as_ref().unwrap(), speed)))
    {
        for meshed in [true, false] {
            let mut lab = Lab::new(60);
            if meshed {
                lab.ground(&tiles(81, 40.0, ice));
            } else {
                (0..20).for_each(|i| {
                    _ = lab.add(
                        &cuboid(1.0, 1.0, 20.0),
                        at(i.into(), -0.5, 0.0).kind(BodyKind::Static),
                    )
                });
            }
            let velocity = Vec3::new(speed, 0.0, 0.3 * speed);
            let body = lab.add(shape, at(0.0, 0.25, 0.0).moving(velocity));
            let hop = largest(lab.watch(2.0, |lab| (lab.place(body).y - 0.25).abs()));
            let loss = lab.velocity(body).distance(velocity) / speed;
            assert!(
                hop < 0.001 && loss < 0.01,
                "{:?} at {speed}, mesh {meshed}: {hop} m, {loss}",
                shape.shape_type()
            );
        }
    }
}

#[test]
fn a_kinematic_platform_reaches_its_targets_and_carries_its_load() {
    for rate in RATES {
        let mut lab = Lab::new(rate);
        let platform =
            lab.add(&cuboid(6.0, 0.2, 6.0), at(0.0, -0.1, 0.0).kind(BodyKind::Kinematic));
        let load = lab.add(&cuboid(0.5, 0.5, 0.5), at(1.0, 0.25, 0.0).with(|s| s.can_sleep = true));
        lab.run(1.0);
        let mut pose = Pose::IDENTITY;
        for frame in 1..=4 * rate {
            let eased = 1.0 - (frame as f32 / rate as f32 * std::f32::consts::FRAC_PI_4).cos();
            pose = Pose {
                position: DVec3::new(eased.into(), f64::from(eased) - 0.1, 0.0),
                rotation: Quat::from_rotation_y(eased),
            };
            lab.world.body_mut(platform).unwrap().move_to(pose).unwrap();
            lab.step();
            assert_eq!(lab.place(platform), pose.position);
        }
        lab.run(1.0);
        assert_eq!((lab.place(platform), lab.velocity(platform)), (pose.position, Vec3::ZERO));
        assert_below(lab.place(load).distance(pose.transform(Vec3::new(1.0, 0.35, 0.0))), 0.03);
    }
}

#[test]
fn overlap_is_eased_out_without_a_launch() {
    let mut lab = Lab::new(60);
    lab.ground(&plane(material(0.5, 0.0)));
    let body = lab.add(&cuboid(1.0, 1.0, 1.0), at(0.0, 0.1, 0.0));
    assert_near(largest(lab.watch(2.0, |lab| lab.place(body).y)), 0.5, 0.002);
}
