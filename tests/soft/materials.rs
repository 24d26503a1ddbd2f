//! Stress, slow recovery and yield.

use crate::kitchen::*;

on_both_solvers!(a_dent_fills_in_the_damping_time, only_strain_past_the_yield_stays);

#[test]
fn a_rigid_rotation_gives_no_stress() {
    for model in [Model::NeoHookean, Model::Corotated, Model::StVenantKirchhoff] {
        let mut kitchen = Kitchen::weightless(Solver::Accurate);
        kitchen.settings.model = model;
        let cube = kitchen.add(&cube(), Pose::IDENTITY);
        kitchen.mould(cube, |it| Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), 2.5) * it);
        assert!(kitchen.get(cube).tet_stresses().iter().all(|&it| it < 1.0), "{model:?}");
        kitchen.run(0.2);
        near!(kitchen.totals(cube).kinetic_energy, 0.0, 1e-8, model);
    }
}

#[test]
fn a_small_shear_reads_the_stress_of_hookes_law_on_the_surface_too() {
    let mut kitchen = Kitchen::weightless(Solver::Fast);
    let cube = kitchen.add(&cube(), Pose::IDENTITY);
    kitchen.mould(cube, |it| it + Vec3::X * 0.01 * it.y);
    let (soft, shear) = (kitchen.get(cube), 1e5 / 2.9 * 0.01);
    for stress in soft.tet_stresses().into_iter().chain(soft.vertex_stresses()) {
        near!(stress, 3.0_f64.sqrt() * shear, 0.01 * shear);
    }
    near!(kitchen.totals(cube).elastic_energy, 0.5 * shear * 0.01 * 0.008, 0.001);
}

fn a_dent_fills_in_the_damping_time(solver: Solver) {
    for time in [0.3, 1.0] {
        let mut kitchen = Kitchen::weightless(solver);
        let foam = kitchen.add(&block([0.2; 3], [4; 3], stuff(2e4, 0.0, time)), Pose::IDENTITY);
        kitchen.mould(foam, |it| it * Vec3::new(1.0, 0.95, 1.0));
        kitchen.run(time);
        near!((0.2 - kitchen.size(foam).y) / 0.01, (-1.0_f64).exp(), 0.1, time);
    }
}

fn only_strain_past_the_yield_stays(solver: Solver) {
    for (shear, kept) in [(0.05, 0.0), (0.3, 0.3 - 0.05 * 3.0_f64.sqrt())] {
        let mut kitchen = Kitchen::weightless(solver);
        let clay = SoftMaterial { yield_strain: 0.05, ..stuff(1e5, 0.3, 0.02) };
        let clay = kitchen
            .add(&held_block([0.4, 0.05, 0.4], [8, 1, 8], clay, |it| it.y < 0.0), Pose::IDENTITY);
        let top = nodes_where(kitchen.get(clay).asset().data(), |it| it.y > 0.0);
        kitchen.edit(clay).set_bones([Pose::IDENTITY].into_iter()).unwrap();
        kitchen.edit(clay).attach_to_bone(&top, 0).unwrap();
        for frame in 1..=20 {
            let bone = at(0.05 * shear * f64::from(frame) / 20.0, 0.0, 0.0);
            kitchen.edit(clay).set_bones([bone].into_iter()).unwrap();
            kitchen.step(FRAME);
        }
        kitchen.edit(clay).detach(&top).unwrap();
        kitchen.run(1.0);
        near!(kitchen.middle(clay, |it| it.y > 0.0).x / 0.05, kept, 0.02, shear);
        near!(kitchen.totals(clay).volume, 0.008, 0.00008);
    }
}
