//! Wind, and how much of its anchor's motion a cloth feels.

use crumple::Pose;
use crumple::cloth::{ClothSettings, Fabric, Teleport};
use crumple::glam::{DVec3, Quat, Vec3};

use crate::common::*;

const AIR_DENSITY: f32 = 1.2;

fn in_air(drag: f32, lift: f32) -> ClothSettings {
    ClothSettings { drag, lift, damping: 0.0, ..Default::default() }
}

fn set(rig: &Rig, settings: ClothSettings) -> crumple::Result<()> {
    rig.world.cloth_mut(rig.cloth)?.set_settings(&settings)
}

#[test]
fn a_level_sheet_falls_at_its_terminal_velocity_at_any_resolution_and_rate() {
    for (side, density, dt) in [(3, 0.2, FRAME), (12, 0.2, 1.0 / 144.0), (6, 1.0, 1.0 / 30.0)] {
        let mut rig =
            Rig::new(&loose(&level(side, 1.0)), ClothSettings { density, ..in_air(1.2, 0.0) });
        (0..(1.5 / dt) as u32).for_each(|_| rig.step(dt));
        assert_near(rig.speed(), (2.0 * density * G / (AIR_DENSITY * 1.2)).sqrt(), 0.01);
    }
}

#[test]
fn wind_drags_and_lifts_a_slanted_sheet_as_it_does_a_flat_plate() {
    for degrees in [0.0f32, 30.0, 60.0, 90.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let (along, across) = (Vec3::new(sin, cos, 0.0), Vec3::new(-cos, sin, 0.0));
        let settings = ClothSettings {
            wind: along * 2.0,
            density: 100.0,
            gravity_scale: 0.0,
            ..in_air(1.2, 0.7)
        };
        let mut rig = Rig::new(&loose(&level(4, 1.0)), settings);
        rig.run(0.5);
        let pressure = 0.5 * AIR_DENSITY * 4.0 * cos / 100.0;
        let expected = (along * 1.2 + across * 0.7 * sin) * pressure * 0.125;
        assert!(
            rig.centre().as_vec3().distance(expected) < 1e-4,
            "{degrees}: {} {expected}",
            rig.centre()
        );
    }
}

#[test]
fn gusts_swell_the_wind_by_their_share_about_its_mean() {
    // So light a sheet goes with the wind.
    let settings = ClothSettings {
        wind: Vec3::Y * 4.0,
        gust: 0.5,
        gust_frequency: 2.0,
        gravity_scale: 0.0,
        density: 1e-4,
        ..in_air(1e3, 0.0)
    };
    let mut rig = Rig::new(&loose(&level(2, 1.0)), settings);
    let speeds = Vec::from_iter((0..480).map(|_| (rig.step(FRAME), rig.speed()).1));
    assert_near(rig.centre().y, 32.0, 0.01);
    assert!(
        speeds.iter().all(|speed| (2.0..6.0).contains(speed))
            && speeds.iter().any(|&speed| speed > 5.5)
    );
}

#[test]
fn a_hurricane_leaves_a_sheet_whole_and_a_reset_leaves_no_trace() {
    let calm = ClothSettings::of(Fabric::Cotton);
    let (mut rig, mut fresh) =
        (Rig::new(&pinned(&sheet()), calm), Rig::new(&pinned(&sheet()), calm));
    for wind in [Vec3::new(0.0, 0.0, 200.0), Vec3::ZERO] {
        set(&rig, ClothSettings { wind, gust: 0.3, ..calm }).unwrap();
        for _ in 0..300 {
            rig.step(FRAME);
            let from_edge = |p: &DVec3| p.distance(DVec3::X * p.x.clamp(-0.5, 0.5));
            assert!(rig.positions().iter().all(|position| from_edge(position) < 1.05));
        }
        assert!(wind == Vec3::ZERO || rig.centre().z > 0.4);
    }
    assert!(rig.world.cloth_events().pop().is_none());

    set(&rig, calm).unwrap();
    let hash = rig.world.hash();
    assert!(
        set(&rig, ClothSettings { wind: Vec3::NAN, ..calm }).is_err() && rig.world.hash() == hash
    );
    rig.world.cloth_mut(rig.cloth).unwrap().teleport(Pose::IDENTITY, Teleport::Reset).unwrap();
    rig.run(1.0);
    fresh.run(1.0);
    assert_eq!(rig.positions(), fresh.positions());
}

#[test]
fn a_lighter_fabric_flies_higher_in_a_breeze() {
    let heights = [Fabric::Silk, Fabric::Cotton, Fabric::Denim, Fabric::Leather].map(|fabric| {
        let mut rig = Rig::new(
            &pinned(&sheet()),
            ClothSettings { wind: Vec3::Z * 2.0, ..ClothSettings::of(fabric) },
        );
        rig.run(3.0);
        rig.centre().y
    });
    assert!(heights.is_sorted_by(|a, b| a > b), "{heights:?}");
}

#[test]
fn it_feels_its_share_of_the_anchors_acceleration() {
    for (share, dt) in [(0.0, FRAME), (0.3, FRAME), (0.3, 1.0 / 144.0)] {
        let settings = ClothSettings { linear_inertia: share, damping: 0.0, ..Default::default() };
        let (mut rig, mut furthest) = (Rig::new(&pinned(&sheet()), settings), 0.0f64);
        for frame in 1..=(1.2 / dt) as u32 {
            let place = DVec3::Z * 1.5 * f64::from(frame as f32 * dt).powi(2);
            rig.set_anchor(Pose::at(place));
            rig.step(dt);
            furthest = furthest.max(place.z - rig.centre().z);
        }
        // It swings about the slant of a / g, to about twice that.
        let expected = f64::from(0.5 * 2.0 * share * 3.0 / G);
        assert!(
            (furthest - expected).abs() <= 0.1 * expected + 1e-3,
            "{share}: {furthest} {expected}"
        );
    }
}

#[test]
fn with_no_angular_inertia_it_turns_with_its_anchor_as_if_still() {
    for (share, flares) in [(0.0, false), (1.0, true)] {
        let settings =
            ClothSettings { angular_inertia: share, ..ClothSettings::of(Fabric::Cotton) };
        let mut rig = Rig::new(&pinned(&sheet()), settings);
        let mut rotation = Quat::IDENTITY;
        for frame in 1..=120u8 {
            rotation = Quat::from_rotation_y(f32::from(frame) * FRAME * 8.0);
            rig.set_anchor(Pose { rotation, ..Pose::IDENTITY });
            rig.step(FRAME);
        }
        let still = Vec::from_iter(sheet().positions.iter().map(|&p| (rotation * p).as_dvec3()));
        let stray = largest_gap(&rig.positions(), &still);
        assert!(if flares { stray > 0.3 } else { stray < 0.01 }, "{share}: {stray}");
    }
}
