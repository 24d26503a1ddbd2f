//! Periods, sag and limits, against mechanics.

use std::f32::consts::TAU;

use crumple::Pose;
use crumple::chain::{ChainSettings, Fibre};
use crumple::glam::{DVec3, Quat, Vec3};

use crate::rig::*;

fn period(mut rig: Rig, frames: impl FnMut() -> f32) -> f32 {
    let (mut last, mut crossings) = ((0.0, rig.tip().x), Vec::new());
    let watch = |rig: &Rig, time: f32| {
        let x = rig.tip().x;
        if last.1 > 0.0 && x <= 0.0 {
            crossings.push(time - (time - last.0) * x / (x - last.1));
        }
        last = (time, x);
    };
    rig.play(10.0, frames, |_, _| (), watch);
    (crossings[crossings.len() - 1] - crossings[0]) / (crossings.len() - 1) as f32
}

fn pendulum(settings: ChainSettings) -> Rig {
    let step = Quat::from_rotation_z(10f32.to_radians()) * Vec3::NEG_Y * 0.25;
    Rig::with(strand(1, step, limp()), settings)
}

#[test]
fn a_pendulum_keeps_its_period_at_any_frame_rate() {
    for frames in frame_rates() {
        assert_near(period(pendulum(ChainSettings::default()), frames), 1.005, 0.005);
    }
}

#[test]
fn under_plain_gravity_the_period_grows_with_the_root_of_the_scale() {
    for scale in [0.1f32, 10.0] {
        let rig = pendulum(ChainSettings { scale, keep_look: false, ..Default::default() });
        assert_near(period(rig, || FRAME) / scale.sqrt(), 1.005, 0.01);
    }
}

#[test]
fn a_shaken_chain_swings_as_far_at_any_frame_rate() {
    for fibre in [damped(), Fibre { damping: 10.0, ..limp() }, Fibre::default()] {
        let amplitude = |frames| {
            let (mut squares, mut last) = (0.0, 0.0);
            let measure = |rig: &Rig, time: f32| {
                squares += rig.tip().x.powi(2) * (time.clamp(3.0, 8.0) - f32::max(last, 3.0));
                last = time;
            };
            let animate = |rig: &Rig, time| rig.set_root(Pose::at(shake(time)));
            Rig::new(hanging(fibre)).play(8.0, frames, animate, measure);
            (squares / 2.5).sqrt()
        };
        let all = Vec::from_iter(frame_rates().into_iter().map(amplitude));
        assert!(all[3] > 0.05 && all.iter().all(|it| (it / all[3] - 1.0).abs() < 0.03), "{all:?}");
    }
}

#[test]
fn stiffness_sets_the_sag_whatever_the_number_of_bones() {
    for (count, stiffness) in [(1, G), (5, G), (20, G), (5, 4.0 * G)] {
        let step = Vec3::X * 0.6 / count as f32;
        let mut rig = Rig::new(strand(count, step, Fibre { stiffness, ..damped() }));
        rig.run(5.0);
        assert_near(degrees(rig.tip(), Vec3::X), (G / stiffness).atan().to_degrees(), 1.0);
    }
}

#[test]
fn wind_and_pull_lean_a_chain_against_its_weight() {
    let mut rig = Rig::new(hanging(Fibre { gravity_scale: 0.5, pull: Vec3::Z * 3.0, ..damped() }));
    rig.change(|settings| settings.wind = Vec3::X * 0.7);
    rig.run(8.0);
    assert!(degrees(rig.tip(), Vec3::new(7.0, -0.5 * G, 3.0)) < 0.2);
}

#[test]
fn settings_vary_from_root_to_tip() {
    let mut data = strand(3, Vec3::X * 0.1, limp());
    data.bones.clear();
    data.grow(1, [Fibre { stiffness: 2.0 * G, ..damped() }, damped()], 0.0).unwrap();
    let mut rig = Rig::new(data);
    rig.run(5.0);
    for (ends, sag) in rig.points()[1..].windows(2).zip([26.57, 45.0, 90.0]) {
        assert_near(degrees(ends[1] - ends[0], Vec3::X), sag, 0.5);
    }
}

#[test]
fn each_limit_is_measured_under_the_parent_and_holds_still() {
    let fibre = Fibre { max_angle: 15f32.to_radians(), ..damped() };
    let mut rig = Rig::new(strand(4, Vec3::X * 0.1, fibre));
    rig.run(4.0);
    for (ends, sag) in rig.points()[1..].windows(2).zip([15.0, 30.0, 45.0, 60.0]) {
        assert_near(degrees(ends[1] - ends[0], Vec3::X), sag, 0.5);
    }
    assert!(rig.get().is_asleep());
}

#[test]
fn limits_hold_while_it_is_shaken_hard() {
    let mut rig = Rig::new(hanging(Fibre { max_angle: 0.3, ..limp() }));
    let check = |rig: &Rig, _| {
        for joint in rig.points()[1..].windows(3) {
            assert!(degrees(joint[1] - joint[0], joint[2] - joint[1]) < 0.3f32.to_degrees() + 0.1);
        }
    };
    rig.play(3.0, || FRAME, |rig, time| rig.set_root(Pose::at(shake(time) * 5.0)), check);
}

#[test]
fn a_long_chain_has_the_period_of_a_hanging_rope() {
    let step = Quat::from_rotation_z(0.02) * Vec3::NEG_Y / 60.0;
    let rig = Rig::new(strand(60, step, Fibre { drag: 0.3, ..limp() }));
    // 2.405 is the first zero of the Bessel function J0.
    assert_near(period(rig, || FRAME), 2.0 * TAU / 2.405 / G.sqrt(), 0.03);
}

#[test]
fn it_comes_to_rest_after_any_violence() {
    for (count, speed) in [(5, 20.0), (40, 20.0), (5, 500.0), (40, 500.0)] {
        let settings = ChainSettings { teleport_distance: 1e9, ..Default::default() };
        let fibre = Fibre { drag: 3.0, ..limp() };
        let mut rig = Rig::with(strand(count, Vec3::NEG_Y / count as f32, fibre), settings);
        let way = DVec3::new(0.3, -1.0, 0.1) * speed;
        let hurl = |rig: &Rig, time: f32| rig.set_root(Pose::at(way * f64::from(time.min(0.5))));
        rig.play(10.0, || FRAME, hurl, |_, _| ());
        assert!(rig.tip().distance(Vec3::NEG_Y) < 0.002, "{count} at {speed}: {}", rig.tip());
        assert_eq!(rig.world.chain_events().waiting(), 0);
    }
}
