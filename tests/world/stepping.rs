//! Time, stages and events.

use crumple::cloth::ClothSettings;
use crumple::{Stages, World, WorldDesc, WorldEventKind};

use crate::common::*;
use crate::parade::Parade;

#[test]
fn no_time_no_stage_and_bad_time_change_nothing() {
    let mut parade = Parade::new(WorldDesc::default(), 0..1);
    let hash = *parade.run(5).last().unwrap();
    parade.world.step(0.0, Stages::ALL).unwrap();
    parade.world.step(FRAME, Stages(0)).unwrap();
    for dt in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(parade.world.step(dt, Stages::ALL).is_err());
    }
    assert_eq!(parade.world.hash(), hash);
}

#[test]
fn time_past_the_limit_is_dropped_and_reported() {
    let asset = loose(&level(3, 1.0));
    let [mut stalled, mut smooth] = [(); 2].map(|()| Rig::new(&asset, ClothSettings::default()));
    stalled.step(2.1);
    smooth.step(0.1);
    assert_eq!(stalled.world.hash(), smooth.world.hash());
    let event = stalled.world.events().pop().unwrap();
    assert!(
        matches!(event.kind, WorldEventKind::TimeDropped { seconds } if (seconds - 2.0).abs() < 1e-6)
    );
    assert_eq!((event.tick, smooth.world.events().waiting()), (1, 0));
}

#[test]
fn a_full_queue_keeps_the_oldest_events_and_counts_the_rest() {
    let mut world = World::new(WorldDesc { event_capacity: 2, ..Default::default() }).unwrap();
    (0..5).for_each(|_| world.step(1.0, Stages::ALL).unwrap());
    let ticks: Vec<u64> =
        std::iter::from_fn(|| world.events().pop()).map(|event| event.tick).collect();
    assert_eq!((ticks, world.events().take_lost(), world.events().take_lost()), (vec![1, 2], 3, 0));
}

#[test]
fn a_bad_setting_is_named_with_its_rule() {
    let rig = Rig::new(&pinned(&sheet()), ClothSettings::default());
    let settings = ClothSettings { density: -1.0, ..Default::default() };
    let error = rig.world.cloth_mut(rig.cloth).unwrap().set_settings(&settings).unwrap_err();
    assert_eq!(error.to_string(), "cloth.density must be above 0, got -1");
}
