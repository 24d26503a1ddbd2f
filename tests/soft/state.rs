//! Snapshots, threads, memory and bad input.

use crumple::{Asset, ErrorKind, ThreadPool, WorldDesc};

use crate::counting::bytes_taken;
use crate::kitchen::*;

on_both_solvers!(
    lanes_and_threads_change_no_bit,
    a_restore_undoes_cuts_in_this_world_or_another,
    it_rests_alike_five_kilometres_out,
    a_step_allocates_nothing_once_warm,
    violence_leaves_it_finite,
);

/// A stack with a ball and a probe on it, clay, and a slab of `cells` along each side.
fn pantry(
    solver: Solver,
    desc: WorldDesc,
    cells: u32,
) -> (Kitchen, Vec<Handle<SoftBody>>, Vec<Arc<dyn Asset>>) {
    let mut kitchen = Kitchen { world: World::new(desc).unwrap(), ..Kitchen::new(solver) };
    kitchen.body(&Shape::plane(Vec3::Y, 0.0, grip(0.6)).unwrap(), BodyKind::Static, Pose::IDENTITY);
    kitchen.settings.can_sleep = false;
    let clay = SoftMaterial { yield_strain: 0.02, ..Default::default() };
    let assets =
        [cube(), block([0.2; 3], [3; 3], clay), block([1.0; 3], [cells; 3], Default::default())];
    let mut softs = vec![
        kitchen.add(&assets[0], at(0.0, 0.102, 0.0)),
        kitchen.add(&assets[0], at(0.02, 0.31, 0.01)),
        kitchen.throw(&assets[1], at(1.0, 0.12, 0.0), Vec3::NEG_Y * 2.0, Vec3::Z),
    ];
    kitchen.settings.averages_volume = true;
    softs.push(kitchen.add(&assets[2], at(3.0, 0.505, 0.0)));
    kitchen.weight(&Shape::sphere(0.04, grip(0.6)).unwrap(), 1.0, at(0.0, 0.46, 0.0), Vec3::ZERO);
    let probe = SoftProbe { pose: at(0.07, 0.4, 0.05), ..Default::default() };
    kitchen.edit(softs[1]).set_probe(1, Some(&probe)).unwrap();
    (kitchen, softs, assets.map(|it| it as _).into())
}

fn hashes(kitchen: &mut Kitchen, steps: usize) -> Vec<u64> {
    Vec::from_iter((0..steps).map(|_| (kitchen.step(FRAME), kitchen.world.hash()).1))
}

fn lanes_and_threads_change_no_bit(solver: Solver) {
    let scheduler = Some(Arc::new(ThreadPool::new(3).unwrap()) as _);
    let [one, four, most] = [
        WorldDesc { max_lanes: 1, ..Default::default() },
        WorldDesc { max_lanes: 4, ..Default::default() },
        WorldDesc { scheduler, ..Default::default() },
    ]
    .map(|desc| hashes(&mut pantry(solver, desc, 12).0, 8));
    assert!(one == four && four == most);
}

fn a_restore_undoes_cuts_in_this_world_or_another(solver: Solver) {
    let ((mut kitchen, softs, assets), mut snapshot) =
        (pantry(solver, WorldDesc::default(), 2), Vec::new());
    let cut = |kitchen: &Kitchen, soft, x: f64| {
        let edge = |y: f64| [-1.0, 1.0].map(|z| DVec3::new(x, y, z));
        assert!(kitchen.edit(soft).cut(edge(1.0), edge(-1.0)).unwrap().new_nodes > 0);
    };
    hashes(&mut kitchen, 10);
    cut(&kitchen, softs[2], 1.02);
    kitchen.edit(softs[0]).grab(at(0.1, 0.1, 0.0), 0.06, 50.0).unwrap();
    hashes(&mut kitchen, 5);
    kitchen.world.save(&mut snapshot);
    let go_on = |kitchen: &mut Kitchen| {
        let shown = (kitchen.nodes(softs[2]), kitchen.get(softs[2]).asset().indices().to_vec());
        let before = hashes(kitchen, 5);
        cut(kitchen, softs[1], 0.03);
        (shown, before, hashes(kitchen, 10))
    };
    let expected = go_on(&mut kitchen);
    kitchen.world.destroy_soft(softs[2]).unwrap();
    for mut kitchen in [kitchen, Kitchen::new(solver)] {
        kitchen.world.restore(&snapshot, &assets).unwrap();
        assert!(go_on(&mut kitchen) == expected);
    }
}

fn it_rests_alike_five_kilometres_out(solver: Solver) {
    let [near, far] = [0.0, 5e3].map(|x| {
        let mut kitchen = Kitchen::with_floor(solver, 0.6);
        let cube = kitchen.add(&cube(), at(x, 0.2, -x));
        kitchen.run(0.5);
        kitchen.world.shift_origin(DVec3::Y * x).unwrap();
        kitchen.run(2.0);
        assert!(kitchen.get(cube).is_asleep());
        kitchen.totals(cube).centre - DVec3::new(x, -x, -x)
    });
    near!(near.distance(far), 0.0, 1e-4);
}

fn a_step_allocates_nothing_once_warm(solver: Solver) {
    let mut kitchen = pantry(solver, WorldDesc::default(), 2).0;
    kitchen.run(2.0);
    assert_eq!(
        bytes_taken(|| (0..20).for_each(|_| kitchen.world.step(FRAME, Stages::ALL).unwrap())),
        0
    );
}

fn violence_leaves_it_finite(solver: Solver) {
    let (mut kitchen, softs, _) = pantry(solver, WorldDesc::default(), 2);
    kitchen.edit(softs[0]).add_impulse(Vec3::splat(1e6), DVec3::ZERO, 0.01).unwrap();
    kitchen.mould(softs[2], |_| Vec3::new(1.0, -1.0, 0.0));
    let stiff = SoftSettings { stiffness_scale: 1e3, substep_rate: Some(1), ..kitchen.settings };
    kitchen.edit(softs[3]).set_settings(&stiff).unwrap();
    for dt in [FRAME, 1e-6, 0.0, 0.1, FRAME, FRAME] {
        kitchen.world.step(dt, Stages::ALL).unwrap();
        assert!(softs.iter().all(|&it| kitchen.nodes(it).iter().all(|node| node.is_finite())));
    }
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let mut kitchen = Kitchen::new(Solver::Fast);
    let bar = kitchen
        .add(&held_block([0.1; 3], [1; 3], Default::default(), |it| it.y > 0.0), Pose::IDENTITY);
    let (hash, lost) = (kitchen.world.hash(), at(f64::NAN, 0.0, 0.0));
    let mut soft = kitchen.edit(bar);
    let results = [
        ("tolerance", soft.set_settings(&SoftSettings { tolerance: 0.0, ..Default::default() })),
        ("anchor", soft.set_anchor(lost)),
        ("bones[1]", soft.set_bones([Pose::IDENTITY, lost].into_iter())),
        ("bone", soft.attach_to_bone(&[0], 0)),
        ("nodes[1]", soft.detach(&[0, 8])),
        ("nodes must number 8", soft.set_nodes([(DVec3::ZERO, Vec3::ZERO)].into_iter())),
        ("strength", soft.grab(Pose::IDENTITY, 1.0, f32::NAN)),
        ("grabbed", soft.move_grab(Pose::IDENTITY)),
        ("index", soft.set_probe(4, None)),
        ("probe.radius", soft.set_probe(0, Some(&SoftProbe { radius: 0.0, ..Default::default() }))),
        ("impulse", soft.add_impulse(Vec3::INFINITY, DVec3::ZERO, 1.0)),
        ("area", soft.cut([DVec3::ZERO; 2], [DVec3::X; 2]).map(drop)),
    ];
    for (name, result) in results {
        let error = result.unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidArgument && error.to_string().contains(name),
            "{error}"
        );
    }
    drop(soft);
    assert_eq!(kitchen.world.hash(), hash);
}

#[test]
fn a_cosmetic_one_gives_up_substeps_and_freezes_without_a_jump() {
    use crumple::{Label, Level, Lod};
    let mut kitchen = Kitchen::new(Solver::Fast);
    let asset = held_block([0.2; 3], [4; 3], SoftMaterial::default(), |at| at.y < -0.09);
    let desc =
        SoftDesc { label: Label { cosmetic: true, ..Default::default() }, ..Default::default() };
    let soft = kitchen.world.create_soft(&asset, &desc).unwrap();
    let mut costs = Vec::new();
    for level in [Level::Full, Level::Half, Level::Quarter, Level::Frozen, Level::Full] {
        let lod = Lod { finest: level, coarsest: level, ..Default::default() };
        kitchen.world.set_lod(soft, &lod).unwrap();
        for frame in 0..30 {
            let (before, from) = (kitchen.nodes(soft), kitchen.get(soft).anchor().position);
            // Gently, so that it never sleeps and barely sways.
            let to = DVec3::X * 0.01 * (1.0 - (kitchen.world.tick() as f64 / 10.0).cos());
            kitchen.edit(soft).set_anchor(Pose::at(to)).unwrap();
            kitchen.step(FRAME);
            let most = if level == Level::Frozen { 1e-6 } else { 0.003 };
            for (before, after) in before.iter().zip(kitchen.nodes(soft)) {
                near!((after - *before).distance(to - from), 0.0, most, (level, frame));
            }
        }
        assert_eq!(kitchen.world.level(soft).unwrap(), level);
        costs.push((kitchen.get(soft).effort().substeps, kitchen.world.work().chosen));
    }
    assert!(costs[..4].is_sorted_by(|a, b| a.0 > b.0 && a.1 > b.1), "{costs:?}");
    assert_eq!(costs[4], costs[0]);
}
