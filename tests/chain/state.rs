//! Sleep, snapshots, threads and memory.

use std::sync::Arc;

use crumple::chain::{ChainAsset, ChainDesc, Fibre};
use crumple::debug::{Layers, System};
use crumple::glam::{DVec3, Vec3};
use crumple::skeleton::{Animation, Space};
use crumple::{Asset, Collider, Label, Pose, Stages, ThreadPool, World, WorldDesc};

use crate::counting::bytes_taken;
use crate::rig::*;

fn stir(rig: &mut Rig, frames: std::ops::Range<u32>) {
    for frame in frames {
        let time = frame as f32 * 0.013;
        rig.set_root(Pose::at(shake(time) - rig.world.origin()));
        rig.set_colliders(&[Collider::sphere(DVec3::NEG_Y * 0.3 - rig.world.origin(), 0.15)]);
        rig.step(0.013);
    }
}

#[test]
fn it_sleeps_until_anything_near_it_changes() {
    let ball = |x: f64| [Collider::sphere(DVec3::new(x, -0.3, 0.0), 0.1)];
    let changes: [&dyn Fn(&mut Rig); 4] = [
        &|rig| rig.set_root(Pose::at(DVec3::X * 0.05)),
        &|rig| rig.set_gravity(Vec3::X),
        &|rig| rig.change(|settings| settings.wind = Vec3::X),
        &|rig| rig.world.collider_set_mut(rig.set).unwrap().teleport(ball(0.05)).unwrap(),
    ];
    for change in changes {
        let mut rig = Rig::new(hanging(damped()));
        let (rest, pose) = (rig.points(), rig.bind(Space::Local));
        let repeat = |rig: &Rig, time: f32| {
            rig.set_pose(&pose, Space::Local);
            rig.set_colliders(&ball(20.0 + f64::from(time)));
        };
        rig.play(1.0, || FRAME, repeat, |_, _| ());
        assert!(rig.get().is_asleep());
        change(&mut rig);
        rig.run(0.2);
        assert!(!rig.get().is_asleep() && largest_gap(&rig.points(), &rest) > 0.003);
    }
}

#[test]
fn a_snapshot_replays_in_another_world() {
    let mut rig = Rig::new(skirt(Fibre { max_angle: 1.0, ..Fibre::default() }));
    stir(&mut rig, 0..33);
    let (mut snapshot, shown) = (Vec::new(), rig.points());
    rig.world.save(&mut snapshot);
    let asset: Arc<dyn Asset> = ChainAsset::from_bytes(&rig.get().asset().to_bytes()).unwrap();
    let mut twin = Rig { world: World::default(), ..rig };
    assert!(twin.world.restore(&snapshot, &[]).is_err());
    twin.world.restore(&snapshot, &[asset]).unwrap();
    assert_eq!(twin.points(), shown);
    stir(&mut rig, 33..80);
    assert_ne!(rig.world.hash(), twin.world.hash());
    stir(&mut twin, 33..80);
    assert_eq!(rig.world.hash(), twin.world.hash());
}

#[test]
fn a_shift_of_origin_is_not_felt() {
    let [mut rig, mut twin] = [(); 2].map(|()| Rig::new(hanging(damped())));
    stir(&mut rig, 0..60);
    stir(&mut twin, 0..30);
    twin.world.shift_origin(DVec3::new(5000.0, -20.0, 3.0)).unwrap();
    stir(&mut twin, 30..60);
    assert!(largest_gap(&rig.points(), &twin.points()) < 1e-4);
}

#[test]
fn a_cosmetic_chain_is_drawn_but_not_hashed() {
    let mut world = World::default();
    let (hash, label) = (world.hash(), Label { cosmetic: true, ..Label::default() });
    let asset = ChainAsset::new(hanging(damped())).unwrap();
    world.create_chain(&asset, &ChainDesc { label, ..ChainDesc::default() }).unwrap();
    assert_eq!(world.hash(), hash);
    // A capsule for each bone, and the root.
    assert_eq!(world.draw(Layers { systems: System::Chains.bit(), ..Layers::default() }).len(), 6);
}

#[test]
fn threads_do_not_change_the_result() {
    let hash = |scheduler| {
        let mut world = World::new(WorldDesc { scheduler, ..WorldDesc::default() }).unwrap();
        let assets = [skirt(damped()), hanging(limp())].map(|data| ChainAsset::new(data).unwrap());
        let add = |index: usize| world.create_chain(&assets[index % 2], &ChainDesc::default());
        let chains: Vec<_> = (0..24).map(add).collect::<Result<_, _>>().unwrap();
        for frame in 0..30 {
            for (index, &chain) in chains.iter().enumerate() {
                let root = Pose::at(shake((frame + index) as f32 * FRAME));
                world.chain_mut(chain).unwrap().animate(&Animation::at(root)).unwrap();
            }
            world.step(FRAME, Stages::CLOTH).unwrap();
        }
        world.hash()
    };
    assert_eq!(hash(None), hash(Some(Arc::new(ThreadPool::new(4).unwrap()))));
}

#[test]
fn a_settled_step_allocates_nothing() {
    let mut rig = Rig::new(skirt(damped()));
    stir(&mut rig, 0..2);
    let mut pose = rig.bind(Space::Local);
    let taken = bytes_taken(|| {
        rig.set_pose(&pose, Space::Local);
        stir(&mut rig, 2..60);
        rig.get().read_pose(&mut pose, Space::Model).unwrap();
    });
    assert_eq!(taken, 0);
}
