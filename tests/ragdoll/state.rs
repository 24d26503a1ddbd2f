//! Ragdolls in a world: snapshots, hashes, shifts, drawing, memory, and calls that must not harm them.

use std::sync::Arc;

use crumple::collision::{Material, Shape};
use crumple::debug::{Detail, Layers, System};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::ragdoll::{Animation, Blow, Mode, Part, RagdollAsset, RagdollDesc};
use crumple::rigid::{BodyDesc, BodyKind, JointDesc, JointSettings, Velocity};
use crumple::skeleton::{Space, Transform};
use crumple::{Asset, ErrorKind, Label, Pose, Stages, ThreadPool, World, WorldDesc};
use crumple_scenes::random::Random;

use crate::counting::bytes_taken;
use crate::figure::*;
use crate::stage::*;

fn crowd(asset: &Arc<RagdollAsset>, count: u32, desc: WorldDesc) -> World {
    let (mut world, mut random) = (World::new(desc).unwrap(), Random::new(3));
    let floor = Shape::plane(Vec3::Y, 0.0, Material::default()).unwrap();
    world.create_body(&floor, &BodyDesc { kind: BodyKind::Static, ..Default::default() }).unwrap();
    for index in 0..count {
        let root = hips_at(DVec3::new(f64::from(index), 1.1, 0.0), random.rotation());
        world
            .create_ragdoll(
                asset,
                &RagdollDesc { animation: Animation::at(root), ..Default::default() },
            )
            .unwrap();
    }
    world
}

/// Animates every ragdoll, makes one call of any kind, and takes one step.
fn meddle(world: &mut World, asset: &Arc<RagdollAsset>, step: u64) {
    let mut random = Random::new(step.wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let mut roll = |sides: usize| random.between(0.0, sides as f32) as usize;
    let (all, pose) = (Vec::from_iter(world.ragdolls()), walk(asset, step as f32 / 60.0));
    for &ragdoll in &all {
        let root = world.ragdoll(ragdoll).unwrap().animation().root;
        world
            .animate_ragdoll(ragdoll, &Animation { root, pose: &pose, space: Space::Model })
            .unwrap();
    }
    let (handle, bone) = (all[roll(all.len())], asset.data().bodies[1 + roll(14)].bone);
    let (part, seconds) =
        ([Part::Whole, Part::Body(bone), Part::Below(bone)][roll(3)], [0.0, 0.3][roll(2)]);
    let root = Pose::at(DVec3::new(roll(4) as f64, 0.2, roll(3) as f64));
    let mut ragdoll = world.ragdoll_mut(handle).unwrap();
    match roll(24) {
        0..3 => ragdoll.set_mode(part, Mode::Dynamic, seconds),
        3 => ragdoll.set_mode(part, Mode::Kinematic, seconds),
        4 => ragdoll.set_mode(part, Mode::Powered { strength: 0.5 }, seconds),
        5 => ragdoll.set_weight(part, roll(3) as f32 / 2.0, seconds),
        6 => ragdoll.hit(&Blow::new(bone, Vec3::X * 5.0)),
        7 => ragdoll.sever(bone),
        8 => ragdoll.reset(root),
        9 => ragdoll.teleport(root),
        10 => world
            .destroy_ragdoll(handle)
            .and(world.create_ragdoll(asset, &at(root, FULL)).map(drop)),
        11 => world.shift_origin(DVec3::X * roll(3) as f64 - world.origin()),
        _ => Ok(()),
    }
    .unwrap();
    world.step([1.0 / 60.0, 1.0 / 60.0, 0.04, 0.002, 0.0][roll(5)], Stages::ALL).unwrap();
}

fn poses(world: &World) -> Vec<[Transform; 25]> {
    let read = |ragdoll| {
        let mut pose = [Transform::IDENTITY; 25];
        world
            .ragdoll(ragdoll)
            .unwrap()
            .read_pose(&mut pose, Space::Local, 0.5)
            .map(|()| pose)
            .unwrap()
    };
    world.ragdolls().map(read).collect()
}

#[test]
fn a_snapshot_holds_all_that_matters_whatever_is_done() {
    let asset = figure(Rigging::Odd);
    let (mut world, mut twin, mut snapshot) =
        (crowd(&asset, 3, WorldDesc::default()), World::default(), Vec::new());
    world.save(&mut snapshot);
    assert_eq!(twin.restore(&snapshot, &[]).unwrap_err().kind(), ErrorKind::MissingAsset);
    for step in 0..1000 {
        world.save(&mut snapshot);
        twin.restore(&snapshot, &[asset.clone() as Arc<dyn Asset>]).unwrap();
        assert_eq!(poses(&world), poses(&twin), "step {step}");
        meddle(&mut world, &asset, step);
        meddle(&mut twin, &asset, step);
        assert_eq!(world.hash(), twin.hash(), "step {step}");
        assert_eq!(world.body_events().pop(), None, "step {step}");
    }
}

#[test]
fn any_lane_width_and_thread_count_gives_the_same_bits() {
    let asset = figure(Rigging::Plain);
    let hashes = [(1, 1), (4, 1), (8, 1), (8, 3)].map(|(max_lanes, threads)| {
        let scheduler = (threads > 1).then(|| Arc::new(ThreadPool::new(threads).unwrap()) as _);
        let mut world = crowd(&asset, 20, WorldDesc { max_lanes, scheduler, ..Default::default() });
        (0..120).for_each(|step| meddle(&mut world, &asset, step));
        world.hash()
    });
    assert_eq!(hashes, [hashes[0]; 4]);
}

#[test]
fn a_shift_of_the_origin_or_a_teleport_changes_nothing_that_the_ragdoll_feels() {
    let jump = Pose { position: PLACES[1], rotation: Quat::from_rotation_y(2.0) };
    for mode in [Mode::Dynamic, FULL, Mode::Kinematic] {
        let [home, shifted, teleported] = [0, 1, 2].map(|case| {
            let velocity = Velocity { linear: Vec3::X, angular: Vec3::Z };
            let mut stage = Stage::new(
                &figure(Rigging::Odd),
                &RagdollDesc { velocity, ..at(Pose::IDENTITY, Mode::Dynamic) },
                60,
            );
            stage.run(0.2);
            stage.change().set_mode(Part::Whole, mode, 0.5).unwrap();
            stage.run(0.1);
            match case {
                1 => stage.world.shift_origin(PLACES[1]).unwrap(),
                2 => stage.change().teleport(jump).unwrap(),
                _ => {}
            }
            stage.run(0.2);
            let root = stage.get().animation().root;
            let centres =
                stage.bodies().into_iter().map(|body| body.pose().seen_from(&root).position);
            Vec::from_iter(centres.chain(
                stage.pose(Space::Model).iter().map(|bone| bone.translation.as_dvec3() / 100.0),
            ))
        });
        assert_below(furthest(&home, &shifted).max(furthest(&home, &teleported)), 0.001);
    }
}

#[test]
fn a_settled_frame_allocates_nothing() {
    let asset = figure(Rigging::Plain);
    let mut stage = Stage::new(&asset, &at(Pose::at(DVec3::Y), FULL), 60).with_floor(DVec3::ZERO);
    for (x, mode) in [(3.0, Mode::Dynamic), (6.0, Mode::Kinematic)] {
        stage.world.create_ragdoll(&asset, &at(Pose::at(DVec3::X * x), mode)).unwrap();
    }
    let (all, clip) = (
        Vec::from_iter(stage.world.ragdolls()),
        Vec::from_iter((0..63).map(|i| walk(&asset, i as f32 / 60.0))),
    );
    let mut shown = clip[0].clone();
    let mut cycle = || {
        for pose in &clip {
            for &ragdoll in &all {
                let root = stage.world.ragdoll(ragdoll).unwrap().animation().root;
                stage
                    .world
                    .animate_ragdoll(ragdoll, &Animation { root, pose, space: Space::Model })
                    .unwrap();
                stage
                    .world
                    .ragdoll(ragdoll)
                    .unwrap()
                    .read_pose(&mut shown, Space::Local, 0.5)
                    .unwrap();
            }
            stage.step();
            assert_eq!(stage.world.swept_bounds(u32::MAX, 0.02).unwrap().count(), 2);
            while stage.world.contact_events().pop().is_some() {}
        }
    };
    (0..6).for_each(|_| cycle());
    assert_eq!(bytes_taken(cycle), 0);
}

#[test]
fn its_bodies_can_be_pushed_and_joined_but_not_taken_apart() {
    let mut stage = Stage::new(&figure(Rigging::Plain), &at(Pose::IDENTITY, Mode::Dynamic), 60);
    stage.step();
    let mut snapshot = Vec::new();
    stage.world.save(&mut snapshot);
    stage.world.restore(&snapshot, &[]).unwrap();

    let (head, hash) = (stage.state("head").body, stage.world.hash());
    let ball = Shape::sphere(1.0, Material::default()).unwrap();
    assert!(stage.world.destroy_body(head).unwrap_err().to_string().contains("among the ragdolls"));
    assert!(stage.world.body_mut(head).unwrap().set_kind(BodyKind::Static).is_err());
    assert!(stage.world.body_mut(head).unwrap().set_shape(&ball).is_err());
    assert_eq!(stage.world.hash(), hash);

    let pose = stage.body("head").pose();
    let desc = JointDesc {
        bodies: [None, Some(head)],
        frames: [pose, Pose::IDENTITY],
        settings: JointSettings::ball(),
        ..Default::default()
    };
    let hook = stage.world.create_joint(&desc).unwrap();
    let foot = stage.state("foot.l").body;
    stage.world.body_mut(foot).unwrap().teleport(Pose::at(DVec3::X * 2.0)).unwrap();
    stage.run(2.0);
    assert_below(
        stage.body("head").pose().position.distance(pose.position).max(stage.gap()),
        0.005,
    );

    stage.world.destroy_ragdoll(stage.ragdoll).unwrap();
    assert!(stage.world.bodies().count() == 0 && stage.world.joint(hook).is_err());
    stage.step();
}

#[test]
fn a_bad_call_is_named_and_changes_nothing() {
    let mut stage = Stage::new(&figure(Rigging::Plain), &at(Pose::IDENTITY, FULL), 60);
    let (hash, asset, ragdoll) = (stage.world.hash(), stage.asset.clone(), stage.ragdoll);
    let mut pose = walk(&asset, 0.0);
    pose[24].rotation.x = f32::NAN;
    let animate =
        |pose| stage.world.animate_ragdoll(ragdoll, &Animation { pose, ..Default::default() });
    let mut refusals = vec![
        (animate(&pose), "animation.pose[24].rotation must be a unit quaternion"),
        (animate(&pose[..3]), "animation.pose must have 25 bones, got 3"),
        (
            stage.get().read_pose(&mut pose[..3].to_vec(), Space::Local, 1.0),
            "pose must have 25 bones",
        ),
    ];
    let label = Label { cosmetic: true, ..Default::default() };
    let far = Animation::at(Pose::at(DVec3::Y * (crumple::MAX_COORDINATE - 1.1)));
    for (desc, message) in [
        (RagdollDesc { label, ..Default::default() }, "a ragdoll cannot be cosmetic"),
        (RagdollDesc { scale: 0.0, ..Default::default() }, "ragdoll.scale must be from"),
        (RagdollDesc { animation: far, ..Default::default() }, "body.pose.position must be"),
    ] {
        refusals.push((stage.world.create_ragdoll(&asset, &desc).map(drop), message));
    }
    let mut it = stage.change();
    refusals.extend([
        (
            it.set_mode(Part::Whole, Mode::Powered { strength: -1.0 }, 0.0),
            "strength must be from 0",
        ),
        (it.set_mode(Part::Below(6), Mode::Dynamic, 0.0), "bone 6 has no body at or below it"),
        (it.set_weight(Part::Body(0), 0.5, 0.0), "bone 0 is carried by no body"),
        (it.set_weight(Part::Whole, 0.5, f32::NAN), "seconds must be from 0"),
        (it.hit(&Blow::new(25, Vec3::X)), "blow.bone must be below 25"),
        (it.hit(&Blow::new(3, Vec3::NAN)), "blow.impulse must be finite"),
        (it.sever(1), "bone 1 is carried by the root"),
        (it.teleport(far.root), "a teleported body.position must be"),
    ]);
    for (result, message) in refusals {
        let error = result.unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert_eq!(stage.world.hash(), hash);
}

#[test]
fn swept_bounds_hold_it_through_the_next_step_and_it_draws_as_one_object() {
    let velocity = Velocity { linear: Vec3::X * 8.0, angular: Vec3::ONE };
    let mut stage = Stage::new(
        &figure(Rigging::Plain),
        &RagdollDesc { velocity, ..at(Pose::at(PLACES[1]), Mode::Dynamic) },
        30,
    );
    for _ in 0..10 {
        let swept = Vec::from_iter(stage.world.swept_bounds(u32::MAX, 1.0 / 30.0).unwrap());
        assert_eq!(
            (swept.len(), swept[0].system, swept[0].object),
            (1, System::Ragdolls, stage.ragdoll.to_bits())
        );
        stage.step();
        let bounds = stage.get().bounds().grown(-0.002);
        assert!(
            swept[0].min.cmple(bounds.min.into()).all()
                && swept[0].max.cmpge(bounds.max.into()).all()
        );
    }
    let items = stage.world.draw(Layers { systems: System::Ragdolls.bit(), ..Layers::ALL });
    let count = |detail| {
        items
            .iter()
            .filter(|item| item.detail == detail && item.object == stage.ragdoll.to_bits())
            .count()
    };
    // The skeleton, and the limits of each joint.
    assert_eq!([Detail::Surfaces, Detail::Constraints].map(count), [15, 1 + 14]);
    assert!(
        stage
            .world
            .draw(Layers { systems: !System::Ragdolls.bit(), ..Layers::default() })
            .is_empty()
    );
}

/// The files are kept as those of `tests/world` are, and `CRUMPLE_STORE` writes them likewise.
#[test]
fn files_of_version_1_open_whole() {
    if let Some(folder) = std::env::var_os("CRUMPLE_STORE").map(std::path::PathBuf::from) {
        let mut stage = Stage::new(&figure(Rigging::Odd), &at(Pose::at(DVec3::X), FULL), 60);
        stage.run(0.1);
        let mut snapshot = Vec::new();
        stage.world.save(&mut snapshot);
        std::fs::write(folder.join("ragdoll"), stage.asset.to_bytes()).unwrap();
        std::fs::write(folder.join("ragdoll-snapshot"), snapshot).unwrap();
    }
    let stored = |name: &str| {
        std::fs::read(format!("{}/tests/world/stored/1/{name}", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    let (asset, mut world) =
        (RagdollAsset::from_bytes(&stored("ragdoll")).unwrap(), World::default());
    assert_near(asset.mass(), 70.0, 1e-4);
    world.restore(&stored("ragdoll-snapshot"), &[asset.clone() as Arc<dyn Asset>]).unwrap();
    let ragdoll = world.ragdolls().next().unwrap();
    let mut stage = Stage { world, ragdoll, asset, rate: 60 };
    stage.run(1.0);
    assert_below(stage.place("head").distance(DVec3::new(1.0, 1.55, 0.0)), 0.005);
}
