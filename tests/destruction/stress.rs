//! Bonds that carry weight.

use crumple::cook::{self, Anchor, FractureLevel, FractureSettings};
use crumple::destruction::*;
use crumple::glam::{DVec3, Vec3};
use crumple_scenes::destruction::block;

use crate::quarry::*;

fn stressed(compression_limit: f32) -> DestructibleSettings {
    DestructibleSettings { stress: true, compression_limit, ..Default::default() }
}

fn broken(site: &Site) -> Vec<u32> {
    let bond = |event: DamageEvent| match event.kind {
        DamageEventKind::BondBroken { bond } => Some(bond),
        _ => None,
    };
    drain(site.world.damage_events()).into_iter().filter_map(bond).collect()
}

/// D5.
#[test]
fn a_column_weighs_on_its_lowest_bond_which_fails_first() {
    let asset = column(10);
    let mut site = Site::with(&asset, stressed(1e6));
    site.run(36_000);
    assert_near(site.get().bond_stress(0).compression, 211.9e3, 0.002);
    assert_near(site.get().bond_stress(1).compression, 188.4e3, 0.002);
    assert!(asset.data().bonds.iter().map(|bond| &bond.health).eq(site.get().bond_health()));

    let mut site =
        Site::with(&asset, DestructibleSettings { stress_iterations: 1, ..stressed(2e5) });
    site.run(60);
    assert_eq!(broken(&site), [0]);
}

#[test]
fn a_cantilever_bends_and_shears_as_a_beam_does() {
    let settings =
        FractureSettings { anchors: vec![Anchor::Side(Vec3::NEG_X)], ..levels([grid([6, 1, 1])]) };
    let beam =
        cook::fracture(&source(&block(Vec3::Y, Vec3::new(6.0, 2.0, 1.0))), &settings).unwrap();
    let mut site = Site::with(&beam, stressed(1e9));
    site.run(10);
    // Five cubes hang 2.5 m out from the first bond.
    let (weight, stress) = (5.0 * 2400.0 * 9.81, site.get().bond_stress(0));
    assert!(site.get().is_stress_solved());
    assert_near(stress.tension, 6.0 * weight * 2.5, 0.005);
    assert_near(stress.shear, weight, 0.005);

    for weak in [
        DestructibleSettings { tension_limit: 1.5e6, ..stressed(1e9) },
        DestructibleSettings { shear_limit: 1e5, ..stressed(1e9) },
    ] {
        let mut site = Site::with(&beam, weak);
        site.run(10);
        assert_eq!(broken(&site), [0]);
    }
}

#[test]
fn bonds_carry_resting_bodies_and_the_hosts_loads() {
    let mut site = Site::with(&column(3), stressed(1e9));
    let ball = site.throw(DVec3::new(0.5, 3.2, 0.5), Vec3::ZERO, 5000.0);
    site.world.body_mut(ball).unwrap().set_settings(&Default::default()).unwrap();
    site.run(90);
    assert_near(site.get().bond_stress(1).compression, 7400.0 * 9.81, 0.02);
    site.world.destroy_body(ball).unwrap();
    site.edit().set_load(3, Vec3::Y * 1e5).unwrap();
    site.run(5);
    assert_near(site.get().bond_stress(1).tension, 1e5 - 2400.0 * 9.81, 0.002);
}

#[test]
fn a_tower_with_most_of_its_base_shot_out_collapses() {
    let tower =
        standing(&block(Vec3::ZERO, Vec3::new(2.0, 8.0, 2.0)), [FractureLevel::uniform(150)]);
    for stress in [false, true] {
        let limits = DestructibleSettings {
            stress,
            tension_limit: 5e5,
            hardness: 1e9,
            ..Default::default()
        };
        let mut site = Site::with(&tower, limits);
        site.set_debris(DebrisSettings { min_size: 1.8, ..Default::default() });
        site.run(30);
        assert_eq!(broken(&site), []);
        site.damage(blast(DVec3::new(0.0, 1.5, 1.0), 1.7, 0.0));
        site.run(300);
        let object = site.get();
        let top =
            object.pieces().filter(|it| it.is_anchored()).map(|it| it.bounds()[1].y).sum::<f64>();
        assert_eq!(top < 4.0, stress, "it stands {top} m high");
    }
}
