//! Teleports that are caught, bounces, slack and sleep.

use crumple::cloth::ClothSettings;
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::{Collider, Pose};

use crate::common::*;

fn is_asleep(rig: &Rig) -> bool {
    rig.world.cloth(rig.cloth).unwrap().is_asleep()
}

#[test]
fn a_jump_of_the_anchor_and_its_colliders_is_caught_and_not_felt() {
    let far = Pose {
        position: DVec3::new(100.0, 0.0, 0.0),
        rotation: Quat::from_rotation_y(std::f32::consts::PI),
    };
    let run = |settings: ClothSettings, after: Pose| {
        let mut rig = Rig::new(&pinned(&sheet()), settings);
        let frames = (1..=80u8).map(|frame| {
            let sway = Pose::at(DVec3::Z * 0.3 * f64::from(frame.min(15)) / 15.0);
            let anchor = if frame > 20 { after * sway } else { sway };
            rig.set_anchor(anchor);
            rig.set_colliders(&[Collider::sphere(
                anchor.transform(Vec3::new(0.0, -0.5, 0.25)),
                0.2,
            )]);
            rig.step(FRAME);
            Vec::from_iter(
                rig.positions().into_iter().map(|p| Pose::at(p).seen_from(&anchor).position),
            )
        });
        Vec::from_iter(frames)
    };
    let watchful = ClothSettings {
        teleport_distance: 5.0,
        teleport_angle: 2.0,
        damping: 3.0,
        ..Default::default()
    };
    let unmoved = run(watchful, Pose::IDENTITY);
    for after in [far, Pose { position: DVec3::ZERO, ..far }] {
        for (moved, unmoved) in run(watchful, after).iter().zip(&unmoved) {
            assert!(largest_gap(moved, unmoved) < 2e-3, "{}", largest_gap(moved, unmoved));
        }
    }
    let rest = Vec::from_iter(sheet().positions.iter().map(|p| p.as_dvec3()));
    let reset = run(ClothSettings { teleport: crumple::cloth::Teleport::Reset, ..watchful }, far);
    assert!(largest_gap(&reset[19], &rest) > 0.1 && largest_gap(&reset[20], &rest) < 1e-3);
}

#[test]
fn it_falls_by_its_gravity_scale_and_bounces_by_its_restitution() {
    let settings = ClothSettings {
        gravity_scale: 0.5,
        restitution: 0.6,
        damping: 0.0,
        thickness: 0.0,
        ..Default::default()
    };
    let mut rig = Rig::at(&loose(&level(3, 1.0)), settings, DVec3::Y);
    rig.set_colliders(&[FLOOR]);
    let heights = Vec::from_iter((0..80).map(|_| (rig.step(FRAME), rig.centre().y).1));
    assert_near(1.0 - heights[29], 0.25 * G * 0.25, 0.01);
    assert_near(heights[45..].iter().copied().fold(0.0, f64::max), 0.36, 0.02);
}

#[test]
fn tethers_allow_the_stretch_limit_and_no_more() {
    let settings = ClothSettings {
        stretch_compliance: 10.0,
        shear_compliance: 1e3,
        stretch_limit: 0.2,
        damping: 8.0,
        ..Default::default()
    };
    let mut rig = Rig::new(&pinned(&sheet()), settings);
    rig.run(2.0);
    assert_near(-rig.positions()[430].y, 1.2, 0.001);
}

#[test]
fn it_sleeps_at_rest_and_wakes_for_whatever_acts_on_it() {
    let changes: [fn(&mut Rig); 4] = [
        |rig| rig.set_anchor(Pose::at(DVec3::Z * 0.01)),
        |rig| rig.set_gravity(Vec3::Z),
        |rig| rig.set_colliders(&[Collider::sphere(DVec3::new(0.0, -0.5, 0.1), 0.2)]),
        |rig| {
            let windy = ClothSettings { wind: Vec3::Z, drag: 1.0, ..Default::default() };
            rig.world.cloth_mut(rig.cloth).unwrap().set_settings(&windy).unwrap();
        },
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut rig = Rig::new(&pinned(&sheet()), Default::default());
        rig.run(2.0);
        let rest = rig.positions();
        rig.set_anchor(Pose::IDENTITY);
        rig.run(0.5);
        assert!(is_asleep(&rig) && rig.positions() == rest);
        change(&mut rig);
        rig.run(0.2);
        assert!(!is_asleep(&rig) && largest_gap(&rig.positions(), &rest) > 0.005, "{index}");
    }
}
