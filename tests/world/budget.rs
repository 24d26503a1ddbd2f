//! Levels of detail, and the budget that picks them.

use crumple::cloth::{Cloth, ClothDesc};
use crumple::glam::{DVec3, Vec3};
use crumple::{ErrorKind, Handle, Label, Level, Lod, Pose, Stages, World};
use crumple_scenes::mesh::Mesh;

use crate::common::*;

/// Flags whose importance rises with their index.
fn flags(count: u32) -> (World, Vec<Handle<Cloth>>) {
    let (mut world, asset) = (World::default(), pinned(&Mesh::grid(8, 8, Vec3::X, Vec3::NEG_Y)));
    let flag = |index: u32| {
        let desc = ClothDesc {
            label: Label { cosmetic: true, ..Default::default() },
            ..Default::default()
        };
        let flag = world.create_cloth(&asset, &desc).unwrap();
        world.set_lod(flag, &Lod { importance: 1.0 + index as f32, ..Default::default() }).unwrap();
        flag
    };
    let flags = (0..count).map(flag).collect();
    (world, flags)
}

/// Sways them all for a step.
fn wave(world: &mut World, flags: &[Handle<Cloth>]) {
    let anchor = Pose::at(DVec3::Z * 0.2 * (1.0 - (world.tick() as f64 / 15.0).cos()));
    flags.iter().for_each(|&flag| world.cloth_mut(flag).unwrap().set_anchor(anchor).unwrap());
    world.step(FRAME, Stages::ALL).unwrap();
}

#[test]
fn the_least_important_give_way_until_the_work_fits_and_then_come_back() {
    let (mut world, flags) = flags(20);
    let levels = |world: &World| Vec::from_iter(flags.iter().map(|&it| world.level(it).unwrap()));
    (0..5).for_each(|_| wave(&mut world, &flags));
    let full = world.work().finest;
    world.set_budget(full / 4.0).unwrap();
    (0..40).for_each(|_| wave(&mut world, &flags));
    assert!((0.2..=0.25).contains(&(world.work().chosen / full)), "{:?}", world.work());
    let fitted = levels(&world);
    assert!(
        fitted.is_sorted_by(|a, b| a >= b)
            && fitted[0] == Level::Skinned
            && fitted[19].is_simulated()
    );
    (0..40).for_each(|_| wave(&mut world, &flags));
    assert_eq!(levels(&world), fitted);

    world.set_budget(f32::INFINITY).unwrap();
    wave(&mut world, &flags);
    assert_eq!(levels(&world), [Level::Full; 20]);
}

/// The furthest that a vertex strays in one step from going straight on, through these levels.
fn worst_jolt(levels: &[Level]) -> f64 {
    let ((mut world, flags), mut frames) = (flags(1), Vec::new());
    for &level in levels {
        world
            .set_lod(flags[0], &Lod { finest: level, coarsest: level, ..Default::default() })
            .unwrap();
        for _ in 0..45 {
            wave(&mut world, &flags);
            frames.push(positions(&world, flags[0]));
        }
        assert_eq!(world.level(flags[0]).unwrap(), level);
    }
    let jolt = |three: &[Vec<DVec3>]| {
        let onwards = Vec::from_iter(three[0].iter().zip(&three[1]).map(|(a, b)| 2.0 * *b - *a));
        largest_gap(&onwards, &three[2])
    };
    frames.windows(3).map(jolt).fold(0.0, f64::max)
}

#[test]
fn no_change_of_level_pops() {
    use Level::*;
    let changing = worst_jolt(&[
        Full, Half, Quarter, Full, Skinned, Full, Frozen, Skinned, Quarter, Frozen, Full,
    ]);
    let steady = worst_jolt(&[Full; 11]);
    assert!(changing < 1.5 * steady, "{changing} m against {steady} m");
}

#[test]
fn suggestions_bring_the_cost_to_its_target() {
    let (mut world, flags) = flags(20);
    for _ in 0..120 {
        wave(&mut world, &flags);
        let cost = 8.0 * world.work().chosen / world.work().finest;
        world.set_budget(world.suggest_budget(cost, 3.0).unwrap()).unwrap();
    }
    assert_near(8.0 * world.work().chosen / world.work().finest, 3.0, 0.1);
}

#[test]
fn only_a_cosmetic_object_has_levels() {
    let rig = Rig::new(&pinned(&level(3, 1.0)), Default::default());
    assert_eq!(
        rig.world.set_lod(rig.cloth, &Lod::default()).unwrap_err().kind(),
        ErrorKind::InvalidArgument
    );
}
