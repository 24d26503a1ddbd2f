//! The same calls give the same bits.

use std::sync::Arc;

use crumple::cloth::ClothDesc;
use crumple::{Label, Scheduler, ThreadPool, WorldDesc};

use crate::common::*;
use crate::parade::Parade;

struct Backwards;

impl Scheduler for Backwards {
    fn workers(&self) -> usize {
        50
    }

    fn parallel_for(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..count).rev().for_each(job);
    }
}

#[test]
fn every_lane_width_and_scheduler_gives_the_hashes_of_scalar_code() {
    let run = |max_lanes, scheduler| {
        let mut parade =
            Parade::new(WorldDesc { max_lanes, scheduler, ..Default::default() }, 0..28);
        let hashes = parade.run(120);
        assert_eq!(parade.world.cloth_events().waiting(), 0, "a cloth blew up");
        hashes
    };
    let scalar = run(1, None);
    let schedulers: [Option<Arc<dyn Scheduler>>; 3] =
        [None, Some(Arc::new(ThreadPool::new(3).unwrap())), Some(Arc::new(Backwards))];
    for scheduler in schedulers {
        for lanes in [4, 8] {
            assert!(run(lanes, scheduler.clone()) == scalar, "{lanes} lanes on {scheduler:?}");
        }
    }
}

#[test]
fn a_cloth_moves_alike_alone_and_in_shared_lanes() {
    let mut all = Parade::new(WorldDesc::default(), 0..28);
    all.run(60);
    for index in [2, 10, 20, 27] {
        let mut alone = Parade::new(WorldDesc::default(), index..index + 1);
        (0..60).for_each(|_| alone.step_from(index));
        assert_eq!(
            positions(&alone.world, alone.members[0].0),
            positions(&all.world, all.members[index].0)
        );
    }
}

#[test]
fn cosmetic_objects_stay_out_of_the_hash() {
    let [mut plain, mut dressed] = [(); 2].map(|()| Parade::new(WorldDesc::default(), 0..3));
    let label = Label { cosmetic: true, ..Default::default() };
    let set = dressed.world.create_collider_set(label.clone()).unwrap();
    let desc =
        ClothDesc { label, collider_sets: vec![set, dressed.members[0].1], ..Default::default() };
    dressed.world.create_cloth(&dressed.assets[0], &desc).unwrap();
    assert_eq!(plain.run(10), dressed.run(10));

    let error = dressed.world.set_cloth_collider_sets(dressed.members[0].0, &[set]).unwrap_err();
    assert!(error.to_string().contains("only if the cloth is cosmetic"));
}

#[test]
fn every_input_is_in_the_hash() {
    let parade = Parade::new(WorldDesc::default(), 0..2);
    let (world, (cloth, set)) = (&parade.world, parade.members[0]);
    let mut seen = std::collections::HashSet::from([world.hash()]);
    let changes: [&dyn Fn() -> crumple::Result<()>; 4] = [
        &|| world.cloth_mut(cloth)?.set_anchor(crumple::Pose::IDENTITY),
        &|| world.cloth_mut(cloth)?.set_settings(&Default::default()),
        &|| world.collider_set_mut(set)?.set([FLOOR]),
        &|| world.set_cloth_collider_sets(cloth, &[parade.members[1].1]),
    ];
    for change in changes {
        change().unwrap();
        assert!(seen.insert(world.hash()));
    }
}
