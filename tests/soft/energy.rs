//! Nothing gains energy, and nothing is lost that should be kept.

use crate::kitchen::*;

on_both_solvers!(
    dropped_jelly_gains_no_energy,
    a_pressed_muscle_gains_no_energy,
    a_pinched_block_gains_no_energy,
    a_twisted_cylinder_gains_no_energy,
    a_cube_crushed_flat_or_turned_inside_out_recovers,
    damping_leaves_flight_and_spin_alone,
    nothing_shivers_at_rest,
);

/// `CRUMPLE_SOFT_FRAMES=20000` makes the long run.
fn frames() -> u32 {
    std::env::var("CRUMPLE_SOFT_FRAMES").map_or(240, |count| count.parse().unwrap())
}

/// Runs a scene on which no more work is done. The energy may never pass its least so far by more
/// than a hundredth of `scale`, and must end lower than it began.
#[track_caller]
fn watch(kitchen: &mut Kitchen, soft: Handle<SoftBody>, scale: f64) {
    let energy = |it: Totals| it.kinetic_energy + it.potential_energy + it.elastic_energy;
    let first = energy(kitchen.totals(soft));
    let mut least = first;
    for frame in 0..frames() {
        kitchen.step(FRAME);
        let now = energy(kitchen.totals(soft));
        assert!(
            now < least + 0.01 * scale,
            "{now} J after {least} J, of {scale} J, in frame {frame}"
        );
        least = least.min(now);
    }
    assert!(least < first);
    assert_eq!(kitchen.totals(soft).inverted, 0);
}

fn sleepless(mut kitchen: Kitchen) -> Kitchen {
    kitchen.settings.can_sleep = false;
    kitchen
}

fn dropped_jelly_gains_no_energy(solver: Solver) {
    let mut kitchen = sleepless(Kitchen::with_floor(solver, 0.6));
    let pose = Pose {
        rotation: Quat::from_rotation_x(0.3) * Quat::from_rotation_z(0.5),
        ..at(0.0, 0.25, 0.0)
    };
    let jelly = kitchen.add(&block([0.1; 3], [5; 3], SoftMaterial::JELLY), pose);
    watch(&mut kitchen, jelly, G * 0.2);
}

fn a_pressed_muscle_gains_no_energy(solver: Solver) {
    let mut kitchen = sleepless(Kitchen::with_floor(solver, 0.6));
    let muscle = kitchen
        .add(&block([0.16, 0.06, 0.1], [8, 3, 5], SoftMaterial::MUSCLE), at(0.0, 0.031, 0.0));
    for frame in 0..=30 {
        let pose = at(0.003, 0.062 - 0.02 * f64::from(frame) / 30.0, 0.002);
        let finger = SoftProbe { pose, radius: 0.015, ..Default::default() };
        kitchen.edit(muscle).set_probe(0, Some(&finger)).unwrap();
        kitchen.step(FRAME);
    }
    let stored = kitchen.totals(muscle).elastic_energy;
    watch(&mut kitchen, muscle, stored);
}

fn a_pinched_block_gains_no_energy(solver: Solver) {
    let mut kitchen = sleepless(Kitchen::weightless(solver));
    let block = kitchen.add(&cube(), Pose::IDENTITY);
    let jaw = Shape::cuboid(Vec3::new(0.02, 0.06, 0.2), grip(1.0)).unwrap();
    let jaws = [-1.0, 1.0]
        .map(|side| (side, kitchen.body(&jaw, BodyKind::Kinematic, at(0.122 * side, 0.0, 0.0))));
    for frame in 1..=30 {
        for (side, jaw) in jaws {
            let pose = at((0.122 - 0.001 * f64::from(frame)) * side, 0.0, 0.0);
            kitchen.world.body_mut(jaw).unwrap().move_to(pose).unwrap();
        }
        kitchen.step(FRAME);
    }
    jaws.iter()
        .for_each(|it| kitchen.world.body_mut(it.1).unwrap().set_velocity(Velocity::ZERO).unwrap());
    let stored = kitchen.totals(block).elastic_energy;
    assert!(stored > 5.0, "{stored}");
    watch(&mut kitchen, block, stored);
}

fn a_twisted_cylinder_gains_no_energy(solver: Solver) {
    let mut data =
        cook::soft_box(Vec3::new(2.0, 0.3, 2.0), [4, 10, 4], stuff(1e5, 0.45, 0.001)).unwrap();
    for node in &mut data.nodes {
        let (x, z) = (node.x, node.z);
        (node.x, node.z) =
            (0.05 * x * (1.0 - 0.4 * z * z).sqrt(), 0.05 * z * (1.0 - 0.4 * x * x).sqrt());
    }
    data.pins = nodes_where(&data, |it| it.y < -0.149);
    let mut kitchen = sleepless(Kitchen::weightless(solver));
    let cylinder = kitchen.add(&SoftAsset::new(data).unwrap(), Pose::IDENTITY);
    kitchen.mould(cylinder, |it| Quat::from_rotation_y((it.y + 0.15) * 8.0) * it);
    let stored = kitchen.totals(cylinder).elastic_energy;
    watch(&mut kitchen, cylinder, stored);
    near!(kitchen.totals(cylinder).elastic_energy, 0.0, 0.01 * stored);
}

fn recovers(mut kitchen: Kitchen, squash: f32) {
    kitchen.settings.self_collision = false;
    let cube = kitchen.add(&cube(), Pose::IDENTITY);
    kitchen.mould(cube, |it| it * Vec3::new(1.0, squash, 1.0));
    kitchen.run(2.0);
    let (totals, context) = (kitchen.totals(cube), (squash, kitchen.settings.model));
    assert_eq!(totals.inverted, 0, "{context:?}");
    near!(totals.volume, 0.008, 0.00008, context);
    near!(totals.elastic_energy, 0.0, 0.02, context);
}

fn a_cube_crushed_flat_or_turned_inside_out_recovers(solver: Solver) {
    [0.0, -0.5].into_iter().for_each(|squash| recovers(Kitchen::weightless(solver), squash));
}

#[test]
fn the_other_models_recover_too() {
    for (model, squash) in [(Model::Corotated, 0.0), (Model::StVenantKirchhoff, -0.5)] {
        let mut kitchen = Kitchen::weightless(Solver::Accurate);
        kitchen.settings.model = model;
        recovers(kitchen, squash);
    }
}

fn damping_leaves_flight_and_spin_alone(solver: Solver) {
    let mut kitchen = Kitchen::new(solver);
    let (linear, angular) = (Vec3::new(3.0, 5.0, 0.0), Vec3::new(1.0, 4.0, 2.0));
    let cube = kitchen.throw(
        &block([0.2; 3], [4; 3], stuff(1e5, 0.45, 0.1)),
        Pose::IDENTITY,
        linear,
        angular,
    );
    let spin = kitchen.totals(cube).angular_momentum;
    kitchen.run(2.0);
    let totals = kitchen.totals(cube);
    near!(totals.velocity.distance(linear - Vec3::Y * 19.62), 0.0, 0.01);
    near!(totals.angular_momentum.distance(spin) / spin.length(), 0.0, 0.02);
    near!(totals.volume, 0.008, 0.00008);
}

fn nothing_shivers_at_rest(solver: Solver) {
    let mut kitchen = sleepless(Kitchen::with_floor(solver, 0.6));
    let cube = kitchen.add(&cube(), at(0.0, 0.11, 0.0));
    kitchen.run(3.0);
    let before = kitchen.nodes(cube);
    for _ in 0..60 {
        kitchen.step(FRAME);
        let moved = kitchen.nodes(cube).into_iter().zip(&before).map(|(a, b)| a.distance(*b));
        near!(moved.fold(0.0, f64::max), 0.0, 2e-5);
    }
}

#[test]
fn a_step_that_does_not_converge_is_split() {
    let splits = [30, 3].map(|max_iterations| {
        let mut kitchen = Kitchen::new(Solver::Accurate);
        kitchen.settings.max_iterations = max_iterations;
        let beam = held_block([0.2, 0.1, 0.1], [6, 3, 3], stuff(2e4, 0.3, 0.0), |it| it.x < -0.099);
        let beam = kitchen.add(&beam, Pose::IDENTITY);
        kitchen.step(FRAME);
        let effort = kitchen.get(beam).effort();
        assert!(effort.iterations > 0 && effort.residual < 0.011, "{effort:?}");
        effort.splits
    });
    assert!(splits[0] == 0 && splits[1] > 0, "{splits:?}");
}
