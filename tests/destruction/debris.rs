//! The budget, and memory.

use crumple::cook::FractureLevel;
use crumple::destruction::*;
use crumple::glam::{DVec3, Vec3};

use crate::counting::{bytes_held, bytes_taken};
use crate::quarry::*;

/// D7.
#[test]
fn breaking_into_200_chunks_allocates_nothing_and_leaks_nothing() {
    let asset = cut(&cube(), FractureLevel::uniform(200));
    let falloff = Falloff { min_radius: 2.0, max_radius: 2.0, exponent: 1.0 };
    let settings = DestructibleSettings { hardness: 10.0, falloff, ..Default::default() };
    let desc = DestructibleDesc { settings, ..Default::default() };
    let mut site = Site::new(&asset, desc.clone());
    let mut held = Vec::with_capacity(100);
    for round in 0..100 {
        let ball = site.throw(DVec3::new(0.5, 0.5, 1.25), Vec3::Z * -10.0, 100.0);
        let taken = bytes_taken(|| {
            if round % 10 == 1 {
                site.damage(blast(DVec3::splat(0.5), 2.0, 8.0));
            }
            site.run(if round < 2 { 10 } else { 1 });
        });
        assert_eq!((site.loose(), taken), (200, 0), "round {round}");
        site.world.destroy_body(ball).unwrap();
        site.world.destroy_destructible(site.object).unwrap();
        site.object = site.world.create_destructible(&asset, &desc).unwrap();
        held.push(bytes_held());
    }
    assert_eq!(held[99], held[0]);
}

#[test]
fn a_hole_in_a_wall_allocates_nothing() {
    let falloff = Falloff { min_radius: 0.6, max_radius: 1.6, exponent: 1.0 };
    let settings =
        DestructibleSettings { hardness: 2000.0, falloff, stress: true, ..Default::default() };
    let mut site = Site::with(&WALL, settings);
    site.throw(DVec3::new(0.0, 1.5, 1.0), Vec3::Z * -20.0, 400.0);
    assert_eq!(bytes_taken(|| site.run(90)), 0);
    assert!(site.loose() > 50 && site.get().pieces().any(|piece| piece.is_anchored()));
}

#[test]
fn the_oldest_debris_makes_way_for_the_new() {
    let mut site = Site::new(&WALL, Default::default());
    site.set_debris(DebrisSettings { max_count: 12, ..Default::default() });
    let first = site.damage(blast(DVec3::new(-1.2, 1.5, 0.0), 0.6, 0.0)).born;
    assert!(first.len() > 13 && site.loose() == 12);
    site.run(1);
    site.damage(blast(DVec3::new(1.2, 1.5, 0.0), 0.6, 0.0));
    assert_eq!((site.loose(), site.world.bodies().count()), (12, 14));
    assert!(site.get().pieces().all(|piece| piece.id() >= first.end));
}

#[test]
fn small_and_old_debris_goes_and_large_pieces_stay() {
    let mut site = Site::new(&WALL, Default::default());
    site.set_debris(DebrisSettings {
        min_size: 0.25,
        max_size: 2.0,
        max_age: 0.1,
        ..Default::default()
    });
    site.damage(blast(DVec3::Y * 2.2, 0.6, 0.0));
    site.damage(Damage::Cut { point: DVec3::Y, normal: Vec3::Y, radius: 9.0, damage: 1.0 });
    let sizes = |site: &Site| {
        Vec::from_iter(
            site.get().pieces().map(|it| (it.bounds()[1] - it.bounds()[0]).max_element()),
        )
    };
    assert!(sizes(&site).len() > 4 && sizes(&site).iter().all(|&size| size >= 0.25));
    site.run(7);
    assert!(site.loose() >= 1 && sizes(&site).iter().all(|&size| size > 2.0));

    let events = drain(site.world.piece_events());
    let born = events.iter().filter(|event| event.kind == PieceEventKind::Born).count();
    assert_eq!(1 + born - (events.len() - born), sizes(&site).len());
}

#[test]
fn debris_can_pass_through_debris_but_not_through_what_stands() {
    for (collides, top) in [(true, 2.5), (false, 1.5)] {
        let mut site = Site::new(&column(3), Default::default());
        site.damage(blast(DVec3::ZERO, 9.0, 0.0));
        site.set_debris(DebrisSettings { collides, ..Default::default() });
        site.run(90);
        let object = site.get();
        let piece = object.piece(3).unwrap();
        assert_near(piece.pose().transform(piece.mass().centre).y, top, 0.01);
    }
}
