//! Pins, bones, rigid bodies and the grab.

use crate::kitchen::*;

on_both_solvers!(
    pins_and_bones_follow_exactly,
    an_attached_weight_stretches_it_and_falls_when_let_go,
    a_grab_feels_the_weight_and_gives_at_its_strength,
    an_impulse_is_kept,
);

fn bar() -> Arc<SoftAsset> {
    held_block([0.1, 0.4, 0.1], [2, 8, 2], stuff(2e5, 0.0, 0.03), |it| it.y > 0.199)
}

fn pins_and_bones_follow_exactly(solver: Solver) {
    let mut kitchen = Kitchen::new(solver);
    let bar = kitchen.add(&bar(), Pose::IDENTITY);
    let foot = nodes_where(kitchen.get(bar).asset().data(), |it| it.y < -0.199);
    kitchen.edit(bar).set_bones([Pose::IDENTITY].into_iter()).unwrap();
    kitchen.edit(bar).attach_to_bone(&foot, 0).unwrap();
    for frame in 1..=60 {
        let time = frame as f32 * FRAME;
        let anchor = at(f64::from(time * time), 0.0, 0.0);
        let bone = anchor * Pose { rotation: Quat::from_rotation_z(0.3 * time), ..Pose::IDENTITY };
        kitchen.edit(bar).set_anchor(anchor).unwrap();
        kitchen.edit(bar).set_bones([bone].into_iter()).unwrap();
        kitchen.step(FRAME);
        for (pose, y) in [(anchor, 0.2), (bone, -0.2)] {
            let end = kitchen.middle(bar, |it| (it.y - y).abs() < 0.001);
            near!(end.distance(pose.transform(Vec3::Y * y)), 0.0, 1e-5);
        }
    }
    near!(kitchen.totals(bar).volume, 0.004, 0.0002);
}

fn an_attached_weight_stretches_it_and_falls_when_let_go(solver: Solver) {
    let mut kitchen = Kitchen::new(solver);
    let bar = kitchen.add(&bar(), Pose::IDENTITY);
    let foot = nodes_where(kitchen.get(bar).asset().data(), |it| it.y < -0.199);
    let weight = Shape::cuboid(Vec3::splat(0.05), grip(0.6)).unwrap();
    let weight = kitchen.weight(&weight, 3.0, at(0.0, -0.26, 0.0), Vec3::ZERO);
    kitchen.world.attach_soft(bar, &foot, weight).unwrap();
    kitchen.run(3.0);
    let stretch = (3.0 + 2.0) * G * 0.4 / (2e5 * 0.01);
    near!(-0.26 - kitchen.world.body(weight).unwrap().pose().position.y, stretch, 0.1 * stretch);
    kitchen.edit(bar).detach(&foot).unwrap();
    kitchen.run(0.5);
    near!(kitchen.world.body(weight).unwrap().velocity().linear.y, -0.5 * G, 0.2);
}

fn a_grab_feels_the_weight_and_gives_at_its_strength(solver: Solver) {
    for strength in [1000.0, 40.0] {
        let mut kitchen = Kitchen::with_floor(solver, 0.6);
        let cube =
            kitchen.add(&block([0.2; 3], [4; 3], stuff(1e5, 0.45, 0.02)), at(0.0, 0.101, 0.0));
        kitchen.edit(cube).grab(at(0.0, 0.2, 0.0), 0.08, strength).unwrap();
        for frame in 1..=150 {
            kitchen
                .edit(cube)
                .move_grab(at(0.0, 0.2 + 0.005 * f64::from(frame.min(40)), 0.0))
                .unwrap();
            kitchen.step(FRAME);
        }
        let (force, is_strong) = (kitchen.get(cube).grabbed().unwrap().1, strength > 100.0);
        near!(-force.y, f64::from(strength).min(8.0 * G), 2.5, strength);
        assert_eq!(kitchen.get(cube).bounds()[0].y > 0.15, is_strong);
        kitchen.edit(cube).release();
        kitchen.run(1.5);
        near!(kitchen.get(cube).bounds()[0].y, MARGIN, 0.001);
    }
}

fn an_impulse_is_kept(solver: Solver) {
    let mut kitchen = Kitchen::weightless(solver);
    let cube = kitchen.add(&cube(), Pose::IDENTITY);
    kitchen.edit(cube).add_impulse(Vec3::X * 2.0, DVec3::new(-0.1, 0.05, 0.0), 0.08).unwrap();
    kitchen.run(0.5);
    let totals = kitchen.totals(cube);
    near!(totals.velocity.distance(Vec3::X * 0.25), 0.0, 0.002);
    assert!(totals.angular_momentum.z < -0.05, "{totals:?}");
}

#[test]
fn a_teleport_is_not_felt() {
    let mut kitchen = Kitchen::new(Solver::Fast);
    let bar = kitchen.add(&bar(), Pose::IDENTITY);
    kitchen.run(2.0);
    let (before, pose) =
        (kitchen.nodes(bar), Pose { rotation: Quat::from_rotation_y(1.0), ..at(100.0, 5.0, 0.0) });
    kitchen.edit(bar).teleport(pose).unwrap();
    kitchen.run(0.1);
    for (before, after) in before.iter().zip(kitchen.nodes(bar)) {
        near!(pose.transform(before.as_vec3()).distance(after), 0.0, 1e-4);
    }
}
