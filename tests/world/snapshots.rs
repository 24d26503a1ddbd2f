//! Save and restore.

use std::sync::Arc;

use crumple::cloth::ClothDesc;
use crumple::{Asset, ErrorKind, Label, Stages, World, WorldDesc};

use crate::common::*;
use crate::parade::Parade;

fn saved(world: &World) -> Vec<u8> {
    let mut snapshot = Vec::new();
    world.save(&mut snapshot);
    snapshot
}

#[test]
fn a_replay_from_a_snapshot_matches_bit_for_bit_in_any_world() {
    let mut parade = Parade::new(WorldDesc::default(), 0..16);
    parade.run(33);
    let (snapshot, shown) = (saved(&parade.world), positions(&parade.world, parade.members[9].0));
    let hashes = parade.run(40);

    parade.world.restore(&snapshot, &[]).unwrap();
    assert_eq!(positions(&parade.world, parade.members[9].0), shown);
    assert_eq!(parade.run(40), hashes);

    parade.world = World::new(WorldDesc { max_lanes: 1, ..Default::default() }).unwrap();
    assert_eq!(parade.world.restore(&snapshot, &[]).unwrap_err().kind(), ErrorKind::MissingAsset);
    let assets = parade.assets.clone().map(|asset| asset as Arc<dyn Asset>);
    parade.world.restore(&snapshot, &assets).unwrap();
    assert_eq!(parade.run(40), hashes);
}

#[test]
fn a_restore_revives_the_removed_and_retires_the_later_for_good() {
    let Parade { mut world, assets, members } = Parade::new(WorldDesc::default(), 0..3);
    let (snapshot, hash) = (saved(&world), world.hash());
    let play = |world: &mut World| {
        world.destroy_cloth(members[0].0).unwrap();
        world.destroy_collider_set(members[1].1).unwrap();
        let later = world.create_cloth(&assets[1], &ClothDesc::default()).unwrap();
        world.step(1.0, Stages::ALL).unwrap();
        (later, world.hash())
    };
    let (later, later_hash) = play(&mut world);
    let label = Label { cosmetic: true, ..Default::default() };
    let cosmetic =
        world.create_cloth(&assets[0], &ClothDesc { label, ..Default::default() }).unwrap();

    world.restore(&snapshot, &[]).unwrap();
    assert_eq!((world.hash(), world.events().waiting()), (hash, 0));
    assert!(world.cloth(members[0].0).is_ok() && world.cloth(cosmetic).is_ok());
    assert_eq!(play(&mut world).1, later_hash);
    assert_eq!(world.cloth(later).err().unwrap().kind(), ErrorKind::InvalidHandle);
}

#[test]
fn a_snapshot_that_is_damaged_or_foreign_changes_nothing() {
    let mut parade = Parade::new(WorldDesc::default(), 0..2);
    let snapshot = saved(&parade.world);
    let hash = *parade.run(3).last().unwrap();
    for at in (0..snapshot.len()).step_by(37) {
        let mut damaged = snapshot.clone();
        damaged[at] ^= 1;
        assert!(parade.world.restore(&damaged, &[]).is_err());
        assert!(parade.world.restore(&snapshot[..at], &[]).is_err());
    }
    let error = parade.world.restore(&parade.assets[0].to_bytes(), &[]).unwrap_err();
    assert_eq!(error.to_string(), "expected a snapshot, got a cloth asset");
    assert_eq!(parade.world.hash(), hash);
}
