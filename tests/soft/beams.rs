//! Bars and beams, against the theory of elasticity.

use std::f64::consts::TAU;

use crate::kitchen::*;

on_both_solvers!(
    a_hanging_bar_lengthens_as_its_modulus_says_at_any_rate_and_resolution,
    a_cantilever_bends_as_beam_theory_says,
    a_cantilever_rings_as_beam_theory_says,
    volume_averaged_at_the_nodes_cures_locking,
    regions_in_series_add_their_stretches,
);

fn hanging_bar(kitchen: &mut Kitchen, modulus: f32, cells: u32, rate: u32) -> f64 {
    let material = stuff(modulus, 0.0, 0.01);
    let bar = held_block([0.1, 0.5, 0.1], [cells, 5 * cells, cells], material, |it| it.y > 0.249);
    let bar = kitchen.add(&bar, Pose::IDENTITY);
    (0..rate).for_each(|_| _ = kitchen.step(1.0 / rate as f32));
    -0.25 - kitchen.middle(bar, |it| it.y < -0.249).y
}

fn a_hanging_bar_lengthens_as_its_modulus_says_at_any_rate_and_resolution(solver: Solver) {
    for modulus in [2e5, 8e5] {
        let expected = 1000.0 * G * 0.25 / (2.0 * f64::from(modulus));
        for (cells, rate) in [(4, 60), (4, 30), (4, 120), (8, 60)] {
            let got = hanging_bar(&mut Kitchen::new(solver), modulus, cells, rate);
            near!(got, expected, 0.1 * expected, (modulus, cells, rate));
        }
    }
}

#[test]
fn every_model_and_preconditioner_gives_hookes_law() {
    let (factored, jacobi) = (Preconditioner::IncompleteCholesky, Preconditioner::BlockJacobi);
    for (model, preconditioner) in [
        (Model::Corotated, factored),
        (Model::StVenantKirchhoff, factored),
        (Model::NeoHookean, jacobi),
    ] {
        let mut kitchen = Kitchen::new(Solver::Accurate);
        kitchen.settings = SoftSettings { model, preconditioner, ..kitchen.settings };
        near!(hanging_bar(&mut kitchen, 8e5, 4, 60), 0.001533, 0.00005, model);
    }
}

const LENGTH: f64 = 0.5;
const SIDE: f64 = 0.1;
const MODULUS: f64 = 1e6;

/// Eight cells thick, under a gravity that bends it by a twentieth of its length.
fn cantilever(kitchen: &mut Kitchen, poisson_ratio: f32, damping: f32) -> Handle<SoftBody> {
    kitchen.set_gravity(Vec3::NEG_Y * 2.5);
    let material = stuff(MODULUS as f32, poisson_ratio, damping);
    let beam = held_block([0.5, 0.1, 0.1], [40, 8, 6], material, |it| it.x < -0.249);
    kitchen.settings.can_sleep = false;
    kitchen.add(&beam, Pose::IDENTITY)
}

/// q L⁴ / 8 E I.
const SAG: f64 = 1.5 * 1000.0 * 2.5 * LENGTH * LENGTH * LENGTH * LENGTH / (MODULUS * SIDE * SIDE);

fn sag(kitchen: &Kitchen, beam: Handle<SoftBody>) -> f64 {
    -kitchen.middle(beam, |it| it.x > 0.249).y
}

fn a_cantilever_bends_as_beam_theory_says(solver: Solver) {
    let mut kitchen = Kitchen::new(solver);
    let beam = cantilever(&mut kitchen, 0.0, 0.07);
    kitchen.run(0.8);
    near!(sag(&kitchen, beam), SAG, 0.1 * SAG);
}

fn a_cantilever_rings_as_beam_theory_says(solver: Solver) {
    let mut kitchen = Kitchen::new(solver);
    let (beam, dt) = (cantilever(&mut kitchen, 0.0, 0.0), 1.0 / 240.0);
    let sags = Vec::from_iter((0..150).map(|_| (kitchen.step(dt), sag(&kitchen, beam)).1));
    let falls = (1..sags.len()).filter(|&at| sags[at - 1] < SAG && sags[at] >= SAG);
    let time = |at: usize| (at as f64 - (sags[at] - SAG) / (sags[at] - sags[at - 1])) / 240.0;
    let times = Vec::from_iter(falls.map(time));
    let frequency = 3.516 * (MODULUS * SIDE * SIDE / 12e3).sqrt() / (TAU * LENGTH * LENGTH);
    near!(1.0 / (times[1] - times[0]), frequency, 0.1 * frequency);
}

fn volume_averaged_at_the_nodes_cures_locking(solver: Solver) {
    let mut kitchen = Kitchen::new(solver);
    kitchen.settings.averages_volume = true;
    let beam = cantilever(&mut kitchen, 0.49, 0.07);
    kitchen.run(0.8);
    near!(sag(&kitchen, beam), SAG, 0.15 * SAG);
}

fn regions_in_series_add_their_stretches(solver: Solver) {
    let mut data =
        cook::soft_box(Vec3::new(0.1, 0.4, 0.1), [2, 8, 2], stuff(8e5, 0.0, 0.02)).unwrap();
    data.materials.push(stuff(1e5, 0.0, 0.02));
    let is_low = |tet: &[u32; 4]| tet.iter().any(|&it| data.nodes[it as usize].y < -0.01);
    data.regions = data.tets.iter().map(|tet| is_low(tet).into()).collect();
    data.pins = nodes_where(&data, |it| it.y > 0.199);
    let mut kitchen = Kitchen::new(solver);
    let bar = kitchen.add(&SoftAsset::new(data).unwrap(), Pose::IDENTITY);
    kitchen.run(2.0);
    let expected = 1000.0 * G * 0.04 * (1.5 / 8e5 + 0.5 / 1e5);
    near!(-0.2 - kitchen.middle(bar, |it| it.y < -0.199).y, expected, 0.1 * expected);
    // Halfway down the upper half it carries three quarters of its weight.
    let (soft, expected) = (kitchen.get(bar), 1000.0 * G * 0.3);
    let height = |tet: &[u32; 4]| {
        tet.iter().map(|&it| soft.asset().data().nodes[it as usize].y).sum::<f32>() / 4.0
    };
    let tets = soft.asset().data().tets.iter().zip(soft.tet_stresses());
    let band = Vec::from_iter(tets.filter(|it| (height(it.0) - 0.1).abs() < 0.05).map(|it| it.1));
    near!(band.iter().sum::<f32>() / band.len() as f32, expected, 0.15 * expected);
}
