//! Joints, their limits and their drives.

use std::f32::consts::{PI, TAU};

use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::{Axis, Body, BodyKind, Drive, Joint, JointDesc, JointSettings, Velocity};
use crumple::{Handle, Pose};

use crate::lab::*;

/// Joins two bodies, or one to the world, with both frames at a point and along the world's axes.
fn join(
    lab: &mut Lab,
    bodies: [Option<Handle<Body>>; 2],
    point: DVec3,
    settings: JointSettings,
) -> Handle<Joint> {
    let frames =
        bodies.map(|body| Pose::at(point - body.map_or(DVec3::ZERO, |body| lab.place(body))));
    lab.world.create_joint(&JointDesc { bodies, frames, settings, ..Default::default() }).unwrap()
}

fn fix(lab: &mut Lab, body: Handle<Body>, settings: JointSettings) -> Handle<Joint> {
    join(lab, [None, Some(body)], DVec3::ZERO, settings)
}

fn coordinates(lab: &Lab, joint: Handle<Joint>) -> [f32; 7] {
    lab.world.joint_coordinates(joint).unwrap()
}

fn driven(drive: Drive) -> Axis {
    Axis { drive, ..Axis::free() }
}

/// The mean time between a signal's rises through zero.
fn period(samples: &[f64], rate: u32) -> f64 {
    let rises = (0..).zip(samples.windows(2)).filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    let times: Vec<f64> =
        rises.map(|(i, pair)| f64::from(i) + pair[0] / (pair[0] - pair[1])).collect();
    (times[times.len() - 1] - times[0]) / (times.len() - 1) as f64 / f64::from(rate)
}

fn twist_with(lab: &mut Lab, body: Handle<Body>, torque: Vec3, seconds: f32) {
    lab.watch(seconds, |lab| {
        lab.world
            .body_mut(body)
            .unwrap()
            .add_force(Velocity { angular: torque, ..Velocity::ZERO })
            .unwrap();
    });
}

#[test]
fn a_pendulum_has_its_period_and_keeps_swinging() {
    let rod = JointSettings::distance(Axis::limited(2.0, 2.0));
    for (kind, settings) in
        [JointSettings::ball(), JointSettings::hinge(Axis::free()), rod].into_iter().enumerate()
    {
        for rate in RATES {
            let mut lab = Lab::new(rate);
            let (sin, cos) = 0.1_f64.sin_cos();
            let bob = lab.add(&ball(0.02), at(0.0, -2.0 * cos, 2.0 * sin));
            let frames =
                [Pose::IDENTITY, Pose::at(if kind == 2 { DVec3::ZERO } else { -lab.place(bob) })];
            lab.world
                .create_joint(&JointDesc {
                    bodies: [None, Some(bob)],
                    frames,
                    settings,
                    ..Default::default()
                })
                .unwrap();
            let swing = lab.watch(20.0, |lab| lab.place(bob).z);
            assert_near(period(&swing, rate), TAU * (2.0 / G).sqrt(), 0.003);
            assert_near(largest(swing[swing.len() * 3 / 4..].to_vec()), 2.0 * sin, 0.02);
            assert_near(lab.place(bob).length(), 2.0, 1e-4);
        }
    }
}

#[test]
fn compliance_is_the_same_spring_at_any_rate() {
    let (mass, compliance) = (3.0, 0.01);
    let soft = |damping| Axis { compliance, damping, ..Axis::locked() };
    for rate in RATES {
        let hang = |axis: Axis| {
            let mut lab = Lab::under(Vec3::X * G, rate);
            let body = lab.add(&ball(0.1), at(0.0, 0.0, 0.0).weighing(mass));
            fix(&mut lab, body, JointSettings::slider(axis));
            lab.watch(5.0, |lab| lab.place(body).x - f64::from(compliance * mass * G))
        };
        assert_near(period(&hang(soft(0.0)), rate), TAU * (mass * compliance).sqrt(), 0.005);
        let critical = 2.0 * (mass / compliance).sqrt();
        for axis in [soft(critical), driven(Drive::spring(0.0, compliance, critical))] {
            let sag = hang(axis);
            assert_below(largest(sag), 1e-4);
        }
    }
}

#[test]
fn a_driven_forearm_sags_by_its_torque_over_its_stiffness_unless_capped() {
    for rate in RATES {
        let sag = |max_force| {
            let mut lab = Lab::new(rate);
            let arm = lab.add(&cuboid(0.06, 0.06, 0.3), at(0.0, 0.0, 0.15).weighing(2.0));
            let drive =
                Drive { max_force, ..Drive::spring(0.0, 0.01, 2.0 * (100.0_f32 * 0.06).sqrt()) };
            let elbow = fix(&mut lab, arm, JointSettings::hinge(driven(drive)));
            let angles = lab.watch(2.0, |lab| {
                assert!(
                    lab.world.joint(elbow).unwrap().load().angular.x.abs() <= 1.001 * max_force
                );
                coordinates(lab, elbow)[3].to_degrees()
            });
            (angles[angles.len() - 1], largest(angles))
        };
        assert_near(sag(f32::INFINITY).0, (2.0 * G * 0.15 / 100.0).to_degrees(), 0.01);
        assert!(sag(1.5).1 > 45.0);
    }
}

#[test]
fn limits_stop_hinges_and_sliders_on_both_sides() {
    for rate in RATES {
        let mut lab = Lab::under(Vec3::ZERO, rate);
        let shin = lab.add(&cuboid(0.1, 0.4, 0.1), at(0.0, -0.2, 0.0).weighing(3.0));
        let knee = fix(&mut lab, shin, JointSettings::hinge(Axis::limited(0.0, 2.8)));
        for (torque, limit) in [(20.0, 2.8), (-20.0, 0.0)] {
            twist_with(&mut lab, shin, Vec3::X * torque, 2.0);
            assert_below(coordinates(&lab, knee)[3] - limit, 0.002);
        }

        for (pull, limit) in [(G, 0.5), (-G, -0.2)] {
            let mut lab = Lab::under(Vec3::new(pull, -G, 0.0), rate);
            let drawer = lab.add(&cuboid(0.3, 0.1, 0.3), at(0.0, 0.0, 0.4));
            let rail = fix(&mut lab, drawer, JointSettings::slider(Axis::limited(-0.2, 0.5)));
            assert_below(
                largest(lab.watch(2.0, |lab| coordinates(lab, rail)[0].abs()))
                    - f32::abs(limit) as f64,
                0.002,
            );
            assert_below(lab.place(drawer).distance(DVec3::new(limit.into(), 0.0, 0.4)), 0.001);
        }
    }
}

#[test]
fn an_asymmetric_cone_holds_each_stated_limit_and_the_ellipse_between() {
    let angular = [Axis::limited(-0.3, 0.6), Axis::limited(-0.35, 2.1), Axis::limited(-0.8, 0.4)];
    for rate in RATES {
        let pushed = |torque: Vec3| {
            let mut lab = Lab::under(Vec3::ZERO, rate);
            let thigh = lab.add(
                &cuboid(0.4, 0.15, 0.15),
                at(0.2, 0.0, 0.0).weighing(8.0).with(|s| s.angular_damping = 20.0),
            );
            let hip = fix(&mut lab, thigh, JointSettings { angular, ..JointSettings::ball() });
            twist_with(&mut lab, thigh, torque * 20.0, 2.0);
            let [x, y, z, twist, about_y, about_z, _] = coordinates(&lab, hip);
            assert_below(Vec3::new(x, y, z).length(), 0.001);
            Vec3::new(twist, about_y, about_z)
        };
        for (axis, limits) in [[-0.3, 0.6], [-0.35, 2.1], [-0.8, 0.4]].into_iter().enumerate() {
            for limit in limits {
                let angles = pushed(Vec3::AXES[axis] * f32::signum(limit));
                assert_below(angles[axis] - limit, 0.01);
            }
        }
        let between = pushed(Vec3::new(0.0, -0.6, -0.8));
        assert_near((between.y / 0.35).hypot(between.z / 0.8), 1.0, 0.01);
    }
}

#[test]
fn a_motor_speeds_up_under_its_cap_and_friction_slows_down() {
    for rate in RATES {
        let mut lab = Lab::new(rate);
        // Its inertia is 1 kg·m².
        let wheel =
            lab.add(&ball(0.5), at(0.0, 0.0, 0.0).weighing(10.0).with(|s| s.can_sleep = true));
        let axle = fix(&mut lab, wheel, JointSettings::hinge(driven(Drive::motor(6.0, 4.0))));
        lab.run(1.0);
        assert_near(lab.spin(wheel).x, 4.0, 0.001);
        lab.run(2.0);
        assert_near(lab.spin(wheel).x, 6.0, 0.001);

        lab.world
            .set_joint_settings(axle, &JointSettings::hinge(Axis { friction: 2.0, ..Axis::free() }))
            .unwrap();
        lab.run(2.0);
        assert_near(lab.spin(wheel).x, 2.0, 0.005);
        lab.run(2.0);
        assert!(lab.body(wheel).is_asleep());
    }
}

#[test]
fn drives_take_a_free_body_to_any_pose() {
    for (rate, turn) in
        RATES.into_iter().zip([Vec3::new(1.0, -2.0, 0.5), Vec3::Y * 0.99 * PI, Vec3::X * -3.0])
    {
        let mut lab = Lab::under(Vec3::ZERO, rate);
        let body = lab.add(&cuboid(0.4, 0.2, 0.1), at(0.0, 0.0, 0.0));
        let linear = [1.0, -2.0, 0.5].map(|target| driven(Drive::spring(target, 0.01, 20.0)));
        let mut settings = JointSettings {
            linear,
            angular: [driven(Drive::spring(0.0, 0.2, 0.5)); 3],
            ..Default::default()
        };
        settings.set_target_rotation(Quat::from_scaled_axis(turn));
        fix(&mut lab, body, settings);
        lab.run(3.0);
        assert_below(lab.place(body).distance(DVec3::new(1.0, -2.0, 0.5)), 0.001);
        assert_below(
            1.0 - lab.body(body).pose().rotation.dot(Quat::from_scaled_axis(turn)).abs(),
            1e-6,
        );
    }
}

#[test]
fn a_fixed_joint_reports_its_load_and_breaks_above_its_strength() {
    for (share, breaks) in [(1.1, false), (0.9, true)] {
        for by_torque in [false, true] {
            let mut lab = Lab::new(60);
            let beam = lab.add(&cuboid(1.0, 0.1, 0.1), at(0.5, 0.0, 0.0).weighing(10.0));
            let mut settings = JointSettings::fixed();
            *if by_torque { &mut settings.break_torque } else { &mut settings.break_force } =
                share * G * if by_torque { 5.0 } else { 10.0 };
            let weld = fix(&mut lab, beam, settings);
            lab.run(1.0);
            let (joint, event) = (lab.world.joint(weld).unwrap(), lab.world.joint_events().pop());
            assert_eq!(
                (joint.is_broken(), event.map(|event| event.joint)),
                (breaks, breaks.then_some(weld))
            );
            if breaks {
                assert!(lab.place(beam).y < -4.0);
            } else {
                assert_below(lab.place(beam).y, 1e-4);
                assert_near(joint.load().linear.y, 10.0 * G, 0.001);
                assert_near(joint.load().angular.z, 5.0 * G, 0.001);
            }
        }
    }
}

#[test]
fn a_swinging_chain_with_a_heavy_end_holds_together_and_gains_no_energy() {
    for rate in RATES {
        let mut lab = Lab::new(rate);
        let (mut links, mut joints) = (Vec::new(), Vec::new());
        for i in 0..15 {
            let link = lab.add(
                &cuboid(0.22, 0.05, 0.05),
                at(0.1 + 0.2 * f64::from(i), 0.0, 0.0).weighing(if i == 14 { 20.0 } else { 1.0 }),
            );
            joints.push(join(
                &mut lab,
                [links.last().copied(), Some(link)],
                DVec3::X * 0.2 * f64::from(i),
                JointSettings::ball(),
            ));
            links.push(link);
        }
        let gap = largest(lab.watch(10.0, |lab| {
            let energy = |&link| {
                lab.body(link).mass().mass
                    * (G * lab.place(link).y as f32 + lab.velocity(link).length_squared() / 2.0)
            };
            assert!(links.iter().map(energy).sum::<f32>() < 1.0);
            largest(joints.iter().map(|&joint| coordinates(lab, joint)[6]))
        }));
        assert_below(gap, 0.01);
    }
}

#[test]
fn a_rope_only_pulls_and_follows_a_kinematic_hand() {
    let mut lab = Lab::new(60);
    let hand = lab.add(&ball(0.05), at(0.0, 0.0, 0.0).kind(BodyKind::Kinematic));
    let weight = lab.add(&ball(0.1), at(0.0, -0.5, 0.0).with(|s| s.can_sleep = true));
    let settings = JointSettings::distance(Axis::limited(0.0, 2.0));
    let rope = lab
        .world
        .create_joint(&JointDesc {
            bodies: [Some(hand), Some(weight)],
            settings,
            ..Default::default()
        })
        .unwrap();
    lab.run(0.5);
    assert_near(lab.velocity(weight).y, -0.5 * G, 1e-4);
    lab.run(1.5);
    assert!(lab.body(weight).is_asleep());
    lab.world
        .body_mut(hand)
        .unwrap()
        .set_velocity(Velocity { linear: Vec3::Y, ..Velocity::ZERO })
        .unwrap();
    lab.run(3.0);
    assert_near(lab.place(weight).y, 1.0, 0.001);

    lab.world.destroy_body(hand).unwrap();
    assert!(lab.world.joint(rope).is_err());
}

#[test]
fn a_bad_axis_is_named() {
    let mut lab = Lab::new(60);
    let body = lab.add(&ball(0.1), at(0.0, 0.0, 0.0));
    let desc = JointDesc {
        bodies: [None, Some(body)],
        settings: JointSettings::hinge(Axis::limited(1.0, 0.5)),
        ..Default::default()
    };
    let error = lab.world.create_joint(&desc).unwrap_err().to_string();
    assert!(error.starts_with("joint.angular[0].max must be from 1 to"), "{error}");
}
