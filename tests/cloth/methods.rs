//! PBD and mass-spring, beside XPBD.

use std::f32::consts::TAU;

use crumple::cloth::{ClothSettings, Method};
use crumple::cook::{self, Bending, ClothCookSettings};
use crumple::glam::{DVec3, Vec3};
use crumple::{Collider, Pose};

use crate::common::*;

/// A metre of rope as one link, with half of its kilogram at the free end.
fn bob(settings: ClothSettings) -> Rig {
    Rig::new(
        &rope(2, Vec3::NEG_Y, &[0]),
        ClothSettings { density: 1.0, tethers: false, sleep_speed: 0.0, ..settings },
    )
}

#[test]
fn a_pbd_substep_undoes_the_stated_share_in_any_number_of_iterations() {
    for (stretch_stiffness, iterations) in [(0.1, 1), (0.1, 20), (0.5, 4)] {
        let method = Method::Pbd;
        let mut rig = bob(ClothSettings {
            method,
            stretch_stiffness,
            iterations,
            substep_rate: 60,
            ..Default::default()
        });
        rig.run(8.0);
        // At rest, the share k of the sag and a substep's fall undoes that fall.
        let sag = G * FRAME * FRAME * (1.0 - stretch_stiffness) / stretch_stiffness;
        assert_near(-rig.positions()[1].y - 1.0, sag, 0.02);
    }
}

#[test]
fn pbd_iterates_until_it_is_within_its_tolerance() {
    let strain = |iterations, tolerance| {
        let settings = ClothSettings {
            method: Method::Pbd,
            iterations,
            tolerance,
            substep_rate: 120,
            tethers: false,
            damping: 5.0,
            ..Default::default()
        };
        let mut rig = Rig::new(&rope(21, Vec3::NEG_Y, &[0]), settings);
        rig.run(3.0);
        rig.positions().windows(2).map(|it| it[0].distance(it[1]) / 0.05 - 1.0).fold(0.0, f64::max)
    };
    assert!(strain(2, 0.0) > 0.05 && strain(1000, 0.0) < 0.0005);
    assert!((0.002..0.01).contains(&strain(1000, 0.01)), "{}", strain(1000, 0.01));
}

#[test]
fn a_damped_spring_has_its_period_its_decay_and_its_stretch() {
    let (stiffness, mass, lag) = (200.0, 0.5, 0.002);
    let mut rig = bob(ClothSettings {
        method: Method::MassSpring,
        stretch_compliance: 1.0 / stiffness,
        internal_damping: lag,
        damping: 0.0,
        ..Default::default()
    });
    let (omega, sag) = ((stiffness / mass).sqrt(), mass * G / stiffness);
    let decay = 0.5 * lag * omega * omega;
    for frame in 1..=(2.0 * TAU / omega / FRAME) as u8 {
        rig.step(FRAME);
        let time = f32::from(frame) * FRAME;
        let expected = sag * (1.0 - (-decay * time).exp() * (omega * time).cos());
        assert!((-rig.positions()[1].y as f32 - 1.0 - expected).abs() < 0.04 * sag, "at {time} s");
    }
}

#[test]
fn springs_take_the_substeps_that_keep_them_stable() {
    for (bending, stretch_compliance, internal_damping) in [
        (Bending::Edge, 0.002, 0.0),
        (Bending::Dihedral, 0.02, 0.0005),
        (Bending::Edge, 0.0, 0.001),
    ] {
        let mesh = level(11, 0.5);
        let asset =
            cook::cloth(&source(&mesh), &ClothCookSettings { bending, ..Default::default() })
                .unwrap();
        let settings = ClothSettings {
            method: Method::MassSpring,
            stretch_compliance,
            shear_compliance: 100.0,
            internal_damping,
            substep_rate: if stretch_compliance > 0.0 { 60 } else { 600 },
            damping: 6.0,
            tethers: false,
            ..Default::default()
        };
        let mut rig = Rig::new(&asset, settings);
        rig.run(4.0);
        assert!(rig.world.cloth(rig.cloth).unwrap().substep_rate() > 300 && rig.speed() < 0.01);
        // A hanging sheet grows by ρgL²c / 2.
        let growth = -rig.positions()[115].y - 0.5;
        if stretch_compliance > 0.0 {
            assert_near(growth, 0.2 * G * 0.125 * stretch_compliance, 0.1);
        }
        assert!(growth < 0.05 && rig.world.cloth_events().waiting() == 0);
    }
}

#[test]
fn every_method_keeps_to_pins_and_colliders_and_can_take_over_from_another() {
    let mesh = sheet();
    let mut rig = Rig::new(
        &pinned(&mesh),
        ClothSettings { stretch_compliance: 0.01, damping: 3.0, ..Default::default() },
    );
    let centre = DVec3::new(0.0, -0.6, 0.4);
    rig.set_colliders(&[Collider::sphere(centre, 0.2)]);
    for (turn, method) in [Method::Pbd, Method::MassSpring, Method::Xpbd].into_iter().enumerate() {
        rig.change(|settings| settings.method = method);
        for frame in 1..=30 {
            rig.set_anchor(Pose::at(DVec3::Z * 0.005 * f64::from(30 * turn as u32 + frame)));
            rig.step(FRAME);
        }
        let points = rig.positions();
        assert_near(points[10].z, 0.15 * (turn + 1) as f64, 1e-5);
        assert!(
            points.iter().all(|point| point.distance(centre) > 0.2)
                && rig.strain(&mesh).mean < 0.05
        );
        rig.check_replay(&[], 2);
    }
}
