//! Snapshots, saved damage, and the same bits everywhere.

use std::sync::Arc;

use crumple::collision::Shape;
use crumple::debug::{Layers, System};
use crumple::destruction::*;
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::{Asset as _, ErrorKind, Pose, Stages, ThreadPool, World, WorldDesc};

use crate::quarry::*;

fn siege(world: WorldDesc) -> Site {
    let falloff = Falloff { min_radius: 0.3, max_radius: 1.2, exponent: 1.0 };
    let settings =
        DestructibleSettings { hardness: 1500.0, falloff, stress: true, ..Default::default() };
    let mut site = Site::within(world, &WALL, DestructibleDesc { settings, ..Default::default() });
    site.set_debris(DebrisSettings { max_count: 60, collides: true, ..Default::default() });
    site.throw(DVec3::new(-0.8, 1.5, 1.0), Vec3::Z * -15.0, 300.0);
    site.throw(DVec3::new(1.0, 2.0, 6.0), Vec3::Z * -15.0, 300.0);
    site
}

fn hashes(world: &mut World, frames: usize) -> Vec<u64> {
    Vec::from_iter(
        (0..frames).map(|_| world.step(FRAME, Stages::ALL).map(|()| world.hash()).unwrap()),
    )
}

#[test]
fn lanes_and_threads_change_nothing() {
    let expected = hashes(&mut siege(WorldDesc::default()).world, 40);
    let scheduler = Some(Arc::new(ThreadPool::new(2).unwrap()) as _);
    for desc in [
        WorldDesc { max_lanes: 1, ..Default::default() },
        WorldDesc { scheduler, ..Default::default() },
    ] {
        assert_eq!(hashes(&mut siege(desc).world, 40), expected);
    }
}

#[test]
fn a_snapshot_replays_across_breaking_in_this_world_or_another() {
    for start in [0, 8] {
        let (mut site, mut snapshot) = (siege(WorldDesc::default()), Vec::new());
        site.run(start);
        site.world.save(&mut snapshot);
        let (saved, expected) = (site.world.hash(), hashes(&mut site.world, 30));

        let mut other = World::default();
        assert_eq!(other.restore(&snapshot, &[]).unwrap_err().kind(), ErrorKind::MissingAsset);
        for world in [&mut site.world, &mut other] {
            world.restore(&snapshot, &[WALL.clone() as _]).unwrap();
            assert_eq!((world.hash(), world.piece_events().waiting()), (saved, 0));
            assert_eq!(hashes(world, 30), expected);
        }
    }
}

#[test]
fn saved_damage_is_small_and_loads_anywhere() {
    let (mut site, mut bytes) = (siege(WorldDesc::default()), Vec::new());
    site.get().save_damage(&mut bytes);
    let untouched = bytes.clone();
    site.run(40);
    site.get().save_damage(&mut bytes);
    assert!(untouched.len() < 64 && bytes.len() < 6000, "{} and {}", untouched.len(), bytes.len());

    let pose = Pose { position: DVec3::X * 5000.0, rotation: Quat::from_rotation_y(1.0) };
    let mut copy = Site::new(&WALL, DestructibleDesc { pose, ..Default::default() });
    copy.edit().load_damage(&bytes).unwrap();
    assert_eq!(copy.get().bond_health(), site.get().bond_health());
    let chunks = |site: &Site| {
        let mut chunks = Vec::from_iter(site.get().visible_chunks(1.0).unwrap());
        chunks.sort_by_key(|it| it.chunk);
        chunks
    };
    assert_eq!((chunks(&copy).len(), copy.loose()), (chunks(&site).len(), site.loose()));
    for (got, original) in chunks(&copy).into_iter().zip(chunks(&site)) {
        assert!(
            got.pose.transform(Vec3::ONE).distance((pose * original.pose).transform(Vec3::ONE))
                < 1e-4
        );
    }

    let hash = copy.world.hash();
    assert_eq!(copy.edit().load_damage(&bytes[..100]).unwrap_err().kind(), ErrorKind::InvalidData);
    assert_eq!(copy.world.hash(), hash);
    let mut stranger = Site::new(&column(2), Default::default());
    assert_eq!(stranger.edit().load_damage(&bytes).unwrap_err().kind(), ErrorKind::MissingAsset);
    copy.edit().load_damage(&untouched).unwrap();
    assert_eq!((chunks(&copy).len(), copy.world.bodies().count()), (1, 2));
}

#[test]
fn the_shape_of_a_piece_stays_as_it_was_for_whoever_holds_it() {
    let mut site = Site::new(&column(6), Default::default());
    site.damage(Damage::Bond { bond: 1, damage: 1.0 });
    let body = site.get().piece(2).unwrap().body().unwrap();
    let shape = site.world.body(body).unwrap().shape().clone();
    site.damage(Damage::Bond { bond: 3, damage: 1.0 });
    let stored = Shape::from_bytes(&shape.to_bytes()).unwrap();
    assert_eq!(stored.content_hash(), shape.content_hash());
    assert_near(stored.mass_properties(1.0).unwrap().mass, 4.0, 1e-4);
}

#[test]
fn pieces_are_drawn_and_stay_put_when_the_origin_shifts() {
    for hosted in [false, true] {
        let mut site = Site::new(&column(3), DestructibleDesc { hosted, ..Default::default() });
        site.damage(Damage::Bond { bond: 0, damage: 1.0 });
        site.world.shift_origin(DVec3::X * 100.0).unwrap();
        let items = site.world.draw(Layers { systems: System::Destruction.bit(), details: 1 });
        assert_eq!(items.len(), 3);
        assert!(items.iter().all(|item| (item.origin.x + 99.5).abs() < 1e-4));
        let swept = site.world.swept_bounds(System::Destruction.bit(), FRAME).unwrap();
        assert_eq!(swept.count(), if hosted { 0 } else { 2 });
    }
}
