//! Against the level, rigid bodies, each other and themselves.

use crumple::collision::MeshDesc;

use crate::kitchen::*;

on_both_solvers!(
    a_dropped_cube_keeps_its_volume_and_sags_by_its_weight,
    a_stack_of_two_weighs_on_the_floor,
    a_folded_strip_stays_out_of_itself,
    friction_holds_on_a_slope_up_to_its_angle,
    a_weight_rests_on_it_and_the_floor_carries_both,
    a_collision_with_a_rigid_body_keeps_momentum,
    a_pellet_cannot_slip_between_nodes,
    it_does_not_pass_through_a_sheet_of_triangles_at_speed,
    a_thin_one_lies_on_a_sheet_of_triangles,
    it_does_not_pass_through_a_thin_rail_at_speed,
    two_thrown_at_each_other_do_not_pass,
    a_light_box_carries_it_and_stays_on_the_floor,
    it_sleeps_and_wakes_when_the_floor_goes,
);

fn a_dropped_cube_keeps_its_volume_and_sags_by_its_weight(solver: Solver) {
    let mut kitchen = Kitchen::with_floor(solver, 0.0);
    let cube = kitchen.add(&cube(), at(0.0, 0.6, 0.0));
    kitchen.run(5.0);
    let totals = kitchen.totals(cube);
    near!(totals.volume, 0.008, 0.00008);
    near!(kitchen.size(cube).y, 0.198, 0.001);
    assert_eq!(totals.inverted, 0);
    near!(kitchen.get(cube).bounds()[0].y, MARGIN, 0.0002);
    near!(totals.centre.with_y(0.0).length(), 0.0, 0.01);
}

fn a_stack_of_two_weighs_on_the_floor(solver: Solver) {
    let mut kitchen = Kitchen::with_floor(solver, 0.8);
    let [low, high] = [0.101, 0.302].map(|y| kitchen.add(&cube(), at(0.0, y, 0.0)));
    kitchen.run(5.0);
    let height = kitchen.get(high).bounds()[1].y - 2.0 * MARGIN;
    assert!((0.390..0.397).contains(&height), "{height}");
    near!(kitchen.depth_in(low, &kitchen.nodes(high)), 0.0, 0.002);
    near!(kitchen.get(low).contact_force().y, 157.0, 0.03 * 157.0);
    near!(kitchen.totals(high).centre.with_y(0.0).length(), 0.0, 0.002);
}

fn a_folded_strip_stays_out_of_itself(solver: Solver) {
    let mut kitchen = Kitchen::with_floor(solver, 0.8);
    let strip = block([1.0, 0.05, 0.1], [40, 4, 4], stuff(1e5, 0.45, 0.02));
    let strip = kitchen.add(&strip, Pose::IDENTITY);
    let radius = 0.06;
    kitchen.mould(strip, |it| {
        let angle = ((it.x + 0.03) / radius).clamp(0.0, std::f32::consts::PI);
        let (arm, along) = (radius - it.y, it.x + 0.03 - angle * radius);
        let (sin, cos) = angle.sin_cos();
        Vec3::new(arm * sin + along * cos, 0.026 + radius - arm * cos, it.z)
    });
    kitchen.run(2.0);
    // The end of the upper layer has come down on the lower one.
    let (tip, nodes) =
        (kitchen.middle(strip, |it| it.x > 0.499 && it.y > 0.024), kitchen.nodes(strip));
    near!(tip.y, 0.052, 0.002);
    let upper = nodes_where(kitchen.get(strip).asset().data(), |it| it.x > 0.2);
    let lowest = upper.iter().map(|&it| nodes[it as usize].y).fold(1.0, f64::min);
    assert!(lowest > 0.049, "{lowest}");
}

fn friction_holds_on_a_slope_up_to_its_angle(solver: Solver) {
    for (tangent, friction) in [(0.4_f32, 0.5), (0.5, 0.3)] {
        let mut kitchen = Kitchen::with_floor(solver, friction);
        let (sin, cos) = tangent.atan().sin_cos();
        kitchen.set_gravity(Vec3::new(sin, -cos, 0.0) * 9.81);
        let slab = kitchen
            .add(&block([0.2, 0.1, 0.2], [4, 2, 4], Default::default()), at(0.0, 0.051, 0.0));
        kitchen.run(1.0);
        let before = kitchen.totals(slab);
        kitchen.run(1.0);
        let (after, expected) = (kitchen.totals(slab), 9.81 * (sin - friction * cos).max(0.0));
        near!(after.velocity.x - before.velocity.x, expected, 0.001 + 0.05 * f64::from(expected));
        assert!(expected > 0.0 || after.centre.distance(before.centre) < 1e-4);
    }
}

fn a_weight_rests_on_it_and_the_floor_carries_both(solver: Solver) {
    let mut kitchen = Kitchen::with_floor(solver, 0.6);
    let cube = kitchen.add(&block([0.2; 3], [4; 3], stuff(1e5, 0.0, 0.02)), at(0.0, 0.101, 0.0));
    let plate = Shape::cuboid(Vec3::new(0.15, 0.02, 0.15), grip(0.6)).unwrap();
    let plate = kitchen.weight(&plate, 10.0, at(0.0, 0.23, 0.0), Vec3::ZERO);
    kitchen.run(3.0);
    let squeeze = (10.0 + 4.0) * G * 0.2 / (1e5 * 0.04);
    let plate = kitchen.world.body(plate).unwrap();
    near!(0.22 + 2.0 * MARGIN - plate.pose().position.y, squeeze, 0.15 * squeeze);
    near!(plate.pose_at(0.0).unwrap().position.distance(plate.pose().position), 0.0, 1e-5);
    // The floor's push, less the plate's.
    near!(kitchen.get(cube).contact_force().y, 8.0 * G, 0.05 * 8.0 * G);
}

fn a_collision_with_a_rigid_body_keeps_momentum(solver: Solver) {
    let mut kitchen = Kitchen::weightless(solver);
    let cube = kitchen.add(&cube(), Pose::IDENTITY);
    let ball = Shape::sphere(0.06, grip(0.6)).unwrap();
    let ball = kitchen.weight(&ball, 4.0, at(-0.4, 0.01, 0.02), Vec3::X * 3.0);
    kitchen.run(0.5);
    let (soft, hard) =
        (kitchen.totals(cube).velocity, kitchen.world.body(ball).unwrap().velocity().linear);
    near!((soft * 8.0 + hard * 4.0).distance(Vec3::X * 12.0), 0.0, 0.25);
    assert!(soft.x > 0.98 && soft.x < 2.0, "{soft}");
}

fn a_pellet_cannot_slip_between_nodes(solver: Solver) {
    for speed in [0.0, 20.0] {
        let mut kitchen = Kitchen::with_floor(solver, 0.6);
        kitchen.add(&cube(), at(0.0, 0.101, 0.0));
        let pellet = Shape::sphere(0.005, grip(0.6)).unwrap();
        let pellet = kitchen.weight(&pellet, 0.01, at(0.017, 0.3, 0.031), Vec3::NEG_Y * speed);
        for _ in 0..20 {
            kitchen.step(FRAME);
            let place = kitchen.world.body(pellet).unwrap().pose().position;
            assert!(place.y > 0.15 || place.with_y(0.0).length() > 0.1, "{speed}: {place}");
        }
    }
}

fn on_triangles(solver: Solver) -> Kitchen {
    let positions =
        [(-5.0, -5.0), (-5.0, 5.0), (5.0, 5.0), (5.0, -5.0)].map(|(x, z)| Vec3::new(x, 0.0, z));
    let desc = MeshDesc {
        positions: &positions,
        triangles: &[[0, 1, 2], [0, 2, 3]],
        ..Default::default()
    };
    let mut kitchen = Kitchen::new(solver);
    kitchen.body(&Shape::mesh(&desc).unwrap(), BodyKind::Static, Pose::IDENTITY);
    kitchen
}

fn a_thin_one_lies_on_a_sheet_of_triangles(solver: Solver) {
    let mut kitchen = on_triangles(solver);
    let mat =
        kitchen.add(&block([0.2, 0.01, 0.2], [6, 1, 6], Default::default()), at(0.0, 0.05, 0.0));
    kitchen.run(1.0);
    let [low, high] = kitchen.get(mat).bounds();
    near!(low.y, MARGIN, 0.0002);
    near!(high.y, 0.01 + MARGIN, 0.0002);
}

fn it_does_not_pass_through_a_sheet_of_triangles_at_speed(solver: Solver) {
    let mut kitchen = on_triangles(solver);
    let pose = Pose { rotation: Quat::from_rotation_z(0.4), ..at(0.0, 1.0, 0.0) };
    let cube = kitchen.throw(
        &block([0.2; 3], [4; 3], stuff(1e6, 0.45, 0.005)),
        pose,
        Vec3::NEG_Y * 30.0,
        Vec3::ZERO,
    );
    for _ in 0..20 {
        kitchen.step(FRAME);
        let soft = kitchen.get(cube);
        let lowest = soft.vertices(1.0).unwrap().map(|it| it.0.y).fold(f32::MAX, f32::min);
        assert!(soft.origin().y + f64::from(lowest) > -0.002, "{:?}", soft.bounds());
    }
    assert_eq!(kitchen.totals(cube).inverted, 0);
}

fn it_does_not_pass_through_a_thin_rail_at_speed(solver: Solver) {
    let mut kitchen = Kitchen::weightless(solver);
    let rail = Shape::cuboid(Vec3::new(0.004, 0.004, 1.0), grip(0.6)).unwrap();
    kitchen.body(&rail, BodyKind::Static, at(0.02, 0.0, 0.0));
    let cube = block([0.2; 3], [4; 3], SoftMaterial::RUBBER);
    let cube = kitchen.throw(&cube, at(0.0, 0.5, 0.0), Vec3::NEG_Y * 8.0, Vec3::ZERO);
    kitchen.run(0.2);
    let totals = kitchen.totals(cube);
    assert!(totals.centre.y > 0.09 && totals.velocity.y > -0.5, "{totals:?}");
}

fn two_thrown_at_each_other_do_not_pass(solver: Solver) {
    let (mut kitchen, rubber) =
        (Kitchen::weightless(solver), block([0.2; 3], [4; 3], SoftMaterial::RUBBER));
    let [left, right] = [-1.0, 1.0].map(|side: f32| {
        let pose = at(0.5 * f64::from(side), 0.013 * f64::from(side), 0.007 * f64::from(side));
        kitchen.throw(&rubber, pose, Vec3::X * -8.0 * side, Vec3::ZERO)
    });
    kitchen.run(0.25);
    let [left, right] = [left, right].map(|it| kitchen.totals(it));
    assert!(right.centre.x - left.centre.x > 0.19, "{left:?} {right:?}");
    near!((left.velocity + right.velocity).length(), 0.0, 0.2);
}

fn a_light_box_carries_it_and_stays_on_the_floor(solver: Solver) {
    let mut kitchen = Kitchen::with_floor(solver, 0.6);
    let plinth = Shape::cuboid(Vec3::new(0.15, 0.05, 0.15), grip(0.6)).unwrap();
    let plinth = kitchen.weight(&plinth, 0.3, at(0.0, 0.05, 0.0), Vec3::ZERO);
    let cube = kitchen.add(&cube(), at(0.0, 0.25, 0.0));
    kitchen.run(3.0);
    near!(
        kitchen.world.body(plinth).unwrap().pose().position.distance(DVec3::Y * 0.05),
        0.0,
        0.003
    );
    near!(kitchen.get(cube).bounds()[0].y, 0.101, 0.003);
    near!(kitchen.totals(cube).kinetic_energy, 0.0, 1e-4);
}

fn it_sleeps_and_wakes_when_the_floor_goes(solver: Solver) {
    let mut kitchen = Kitchen::with_floor(solver, 0.6);
    let cube = kitchen.add(&cube(), at(0.0, 0.12, 0.0));
    kitchen.run(3.0);
    assert!(kitchen.get(cube).is_asleep() && kitchen.get(cube).effort().substeps == 0);
    let floor = kitchen.world.bodies().next().unwrap().0;
    kitchen.world.destroy_body(floor).unwrap();
    kitchen.run(0.5);
    near!(kitchen.totals(cube).velocity.y, -0.5 * G, 0.05);
}

#[test]
fn a_fast_body_and_an_accurate_one_stack() {
    let mut kitchen = Kitchen::with_floor(Solver::Fast, 0.8);
    kitchen.add(&cube(), at(0.0, 0.101, 0.0));
    kitchen.settings.solver = Solver::Accurate;
    let high = kitchen.add(&cube(), at(0.01, 0.4, 0.02));
    kitchen.run(2.0);
    near!(kitchen.get(high).bounds()[1].y, 0.395, 0.005);
}

#[test]
fn layers_let_bodies_pass() {
    let mut kitchen = Kitchen::with_floor(Solver::Fast, 0.6);
    (kitchen.settings.layers, kitchen.settings.mask) = (2, 1);
    let [_, high] = [0.101, 0.4].map(|y| kitchen.add(&cube(), at(0.0, y, 0.0)));
    kitchen.run(2.0);
    near!(kitchen.totals(high).centre.y, 0.1, 0.002);
}

#[test]
fn a_ray_meets_the_nearest_on_its_layers() {
    let mut kitchen = Kitchen::weightless(Solver::Fast);
    let far = kitchen.add(&cube(), at(2.0, 0.0, 0.0));
    kitchen.settings.layers = 2;
    let close = kitchen.add(&cube(), at(1.0, 0.0, 0.0));
    let cast = |mask| {
        kitchen.world.cast_ray_at_softs(DVec3::new(0.0, 0.01, 0.02), DVec3::X * 4.0, mask).unwrap()
    };
    for (mask, soft, x) in [(3, close, 0.9), (1, far, 1.9)] {
        let (found, hit) = cast(mask).unwrap();
        assert!(found == soft && hit.normal.abs_diff_eq(Vec3::NEG_X, 1e-5));
        near!(hit.fraction * 4.0, x, 1e-5);
    }
    assert_eq!(cast(4), None);
}

/// Two bars, each with a sharp edge towards the other, cross halfway between their nodes.
#[test]
fn edges_that_cross_between_nodes_do_not_pass() {
    let mut kitchen = Kitchen::weightless(Solver::Fast);
    let bar = block([0.6, 0.1, 0.1], [1; 3], SoftMaterial::RUBBER);
    let roll = Quat::from_rotation_x(std::f32::consts::FRAC_PI_4);
    let cross = Quat::from_rotation_y(std::f32::consts::FRAC_PI_2) * roll;
    let low = kitchen.add(&bar, Pose { rotation: roll, ..Pose::IDENTITY });
    let pose = Pose { rotation: cross, ..at(0.0, 0.4, 0.0) };
    let high = kitchen.throw(&bar, pose, Vec3::NEG_Y * 4.0, Vec3::ZERO);
    for _ in 0..12 {
        kitchen.step(FRAME);
        // Their edges touch when their middles are 0.141 m apart.
        assert!(kitchen.totals(high).centre.y - kitchen.totals(low).centre.y > 0.13);
    }
    near!(kitchen.totals(high).velocity.y + kitchen.totals(low).velocity.y, -4.0, 0.05);
}

#[test]
fn a_cosmetic_one_is_pushed_and_does_not_push_back() {
    let mut kitchen = Kitchen::weightless(Solver::Fast);
    let label = crumple::Label { cosmetic: true, ..Default::default() };
    let desc = SoftDesc { label, ..Default::default() };
    let cube = kitchen.world.create_soft(&cube(), &desc).unwrap();
    let plate = Shape::cuboid(Vec3::new(0.02, 0.2, 0.2), grip(0.6)).unwrap();
    let plate = kitchen.weight(&plate, 1.0, at(-0.2, 0.0, 0.0), Vec3::X);
    kitchen.run(0.5);
    assert_eq!(kitchen.world.body(plate).unwrap().velocity().linear, Vec3::X);
    assert!(kitchen.totals(cube).velocity.x > 0.95);
}
