//! The character's own motion: inertia, scale, distance and teleports.

use std::f32::consts::PI;

use crumple::Pose;
use crumple::chain::{ChainEventKind, ChainSettings, Fibre, Teleport};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::skeleton::{Space, Transform};

use crate::rig::*;

const FAR: Pose =
    Pose { position: DVec3::new(100.0, 0.0, 0.0), rotation: Quat::from_xyzw(0.0, 1.0, 0.0, 0.0) };

/// The points in each frame of two seconds.
fn film(mut rig: Rig, animate: impl FnMut(&Rig, f32)) -> Vec<Vec3> {
    let mut points = Vec::new();
    rig.play(2.0, || FRAME, animate, |rig, _| points.extend(rig.points()));
    points
}

fn shaken(fibre: Fibre) -> Vec<Vec3> {
    film(Rig::new(hanging(fibre)), |rig, time| rig.set_root(Pose::at(shake(time))))
}

#[test]
fn it_looks_the_same_at_any_scale_of_the_instance_or_of_its_bones() {
    for (fibre, scale) in [(damped(), 0.1), (damped(), 10.0), (Fibre::default(), 10.0)] {
        let place = move |time| shake(time) * f64::from(scale);
        let rig = Rig::with(hanging(fibre), ChainSettings { scale, ..Default::default() });
        let by_setting = film(rig, |rig, time| rig.set_root(Pose::at(place(time))));
        assert!(largest_gap(&by_setting, &shaken(fibre)) < 5e-4);

        let mut rig = Rig::new(hanging(fibre));
        let mut pose = rig.bind(Space::Local);
        pose[0].scale = Vec3::splat(scale);
        rig.set_pose(&pose, Space::Local);
        rig.get().teleport(Pose::IDENTITY, Teleport::Reset).unwrap();
        rig.step(FRAME);
        let by_bones = film(rig, |rig, time| {
            pose[0].translation = place(time).as_vec3();
            rig.set_pose(&pose, Space::Local);
        });
        let from_body =
            by_bones.chunks(7).flat_map(|all| all.iter().map(|it| (it - all[0]) / scale));
        assert!(largest_gap(&Vec::from_iter(from_body), &shaken(fibre)) < 5e-4);
    }
}

#[test]
fn it_swings_five_kilometres_out_as_at_home() {
    let (mut rig, out) = (Rig::new(hanging(damped())), DVec3::splat(5000.0));
    rig.get().teleport(Pose::at(out), Teleport::Reset).unwrap();
    rig.step(FRAME);
    let far = film(rig, |rig, time| rig.set_root(Pose::at(out + shake(time))));
    assert!(largest_gap(&far, &shaken(damped())) < 1e-5);
}

#[test]
fn a_teleport_that_keeps_motion_is_not_felt() {
    let teleported = film(Rig::new(hanging(damped())), |rig, time| {
        if (time - 61.0 * FRAME).abs() < 1e-3 {
            rig.get().teleport(FAR * Pose::at(shake(time - FRAME)), Teleport::Keep).unwrap();
        }
        rig.set_root(if time > 1.001 { FAR } else { Pose::IDENTITY } * Pose::at(shake(time)));
    });
    assert!(largest_gap(&teleported, &shaken(damped())) < 1e-4);
}

#[test]
fn a_jump_or_an_about_turn_is_detected() {
    for jump in [FAR, Pose::at(FAR.position), Pose { position: DVec3::ZERO, ..FAR }] {
        let mut events = Vec::new();
        let detected = film(Rig::new(hanging(damped())), |rig, time| {
            rig.set_root(if time > 1.001 { jump } else { Pose::IDENTITY } * Pose::at(shake(time)));
            events.extend(rig.world.chain_events().pop().map(|event| event.kind));
        });
        assert!(largest_gap(&detected, &shaken(damped())) < 0.002);
        assert_eq!(events, [ChainEventKind::Teleported]);
    }
}

#[test]
fn a_reset_shows_the_animation_and_sets_off_at_its_speed() {
    for told in [true, false] {
        let settings = ChainSettings { teleport: Teleport::Reset, ..Default::default() };
        let mut rig = Rig::with(hanging(limp()), settings);
        let bind = rig.points();
        rig.play(0.7, || FRAME, |rig, time| rig.set_root(Pose::at(shake(time))), |_, _| ());
        assert!(largest_gap(&rig.points(), &bind) > 0.02);
        if told {
            rig.get().teleport(FAR, Teleport::Reset).unwrap();
            assert_eq!(rig.points(), bind);
        }
        let run =
            |rig: &Rig, time: f32| rig.set_root(FAR * Pose::at(DVec3::Z * f64::from(8.0 * time)));
        rig.play(1.0, || FRAME, run, |rig, _| assert!(largest_gap(&rig.points(), &bind) < 0.001));
    }
}

#[test]
fn it_feels_the_chosen_share_of_an_acceleration() {
    for linear_inertia in [0.0, 0.5, 1.0] {
        let settings = ChainSettings { linear_inertia, ..Default::default() };
        let mut rig = Rig::with(hanging(Fibre { damping: 10.0, ..limp() }), settings);
        let speed_up =
            |rig: &Rig, t: f32| rig.set_root(Pose::at(DVec3::X * f64::from(2.0 * t * t)));
        rig.play(4.0, || 1.0 / 240.0, speed_up, |_, _| ());
        assert!(degrees(rig.tip(), Vec3::new(-4.0 * linear_inertia, -G, 0.0)) < 0.5);
    }
}

#[test]
fn a_spin_flings_it_out_by_the_share_that_it_feels() {
    for angular_inertia in [0.0, 0.5, 1.0] {
        let data = strands(&[Vec3::X], 1, Vec3::NEG_Y * 0.01, Fibre { damping: 20.0, ..limp() });
        let mut rig = Rig::with(data, ChainSettings { angular_inertia, ..Default::default() });
        let turn =
            |time: f32| Pose { rotation: Quat::from_rotation_y(PI * time), ..Pose::IDENTITY };
        rig.play(3.0, || FRAME, |rig, time| rig.set_root(turn(time)), |_, _| ());
        let expected = Vec3::new((PI * angular_inertia).powi(2), -G, 0.0);
        assert!(degrees(rig.tip() - Vec3::X, expected) < 1.0, "{}", rig.tip());
    }
}

#[test]
fn what_is_shown_never_lags_the_frames_pose() {
    for frames in frame_rates() {
        let mut rig = Rig::new(hanging(Fibre { damping: 20.0, ..limp() }));
        let bind = rig.bind(Space::Local);
        let place = |time: f32| Vec3::X * 50.0 * time;
        let animate = |rig: &Rig, time| {
            rig.set_pose(&[&[Transform::at(place(time))], &bind[1..]].concat(), Space::Local);
        };
        rig.play(1.0, frames, animate, |rig, time| {
            assert_eq!(rig.points()[1], place(time));
            assert!(rig.tip().distance(place(time) - Vec3::Y * 0.5) < 0.002, "{}", rig.tip());
        });
    }
}
