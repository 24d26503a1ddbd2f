//! Settings mean what their units say.

use std::f32::consts::TAU;

use crumple::cloth::ClothSettings;
use crumple::cook::{self, Bending, ClothCookSettings, ClothSource};
use crumple::glam::{DVec3, Vec3};
use crumple_scenes::mesh::Mesh;

use crate::common::*;

/// Two chains side by side, each of `links` links of 10 cm, that only stretch.
struct Ladder {
    rig: Rig,
    /// Of a lowest particle. The others have twice this.
    mass: f32,
    /// Of each link.
    alpha: f32,
}

impl Ladder {
    /// With the longest substep that h² ≤ mα/200 allows, over `finer`.
    fn new(links: u32, finer: f32, settings: ClothSettings) -> Self {
        let mesh = Mesh::grid(2, links + 1, Vec3::X * 0.1, Vec3::NEG_Y * 0.1 * links as f32);
        let cooking = ClothCookSettings { bending: Bending::None, ..Default::default() };
        let asset = cook::cloth(&source(&mesh), &cooking).unwrap();
        // A square's side stands for half of its width.
        let (mass, alpha) = (settings.density * 0.01 / 4.0, 2.0 * settings.stretch_compliance);
        let substep_rate = (finer * (200.0 / (mass * alpha)).sqrt()).ceil() as u32;
        let settings =
            ClothSettings { shear_compliance: 1e9, tethers: false, substep_rate, ..settings };
        Self { rig: Rig::new(&asset, settings), mass, alpha }
    }

    /// The time and the depth below its rest of each lowest point that the last particle reaches.
    fn troughs(&mut self, count: usize) -> Vec<(f32, f32)> {
        let dt = TAU * (self.mass * self.alpha).sqrt() / 400.0;
        let depths: Vec<f32> = (0..400 * (count + 1))
            .map(|_| {
                self.rig.step(dt);
                -self.rig.offsets()[3].y - 0.1 - self.alpha * self.mass * G
            })
            .collect();
        let deepest = |cycle: usize| {
            let frames = cycle * 400..(cycle + 1) * 400;
            let frame = frames.max_by(|&a, &b| depths[a].total_cmp(&depths[b])).unwrap();
            (frame as f32 * dt, depths[frame])
        };
        (0..count).map(deepest).collect()
    }
}

#[test]
fn a_mass_on_a_compliant_link_has_the_period_of_a_spring() {
    for (density, stretch_compliance) in [(0.2, 0.5), (0.2, 0.05), (50.0, 0.01)] {
        let settings =
            ClothSettings { density, stretch_compliance, damping: 0.0, ..Default::default() };
        let mut ladder = Ladder::new(1, 1.0, settings);
        let troughs = ladder.troughs(5);
        let period = (troughs[4].0 - troughs[0].0) / 4.0;
        assert_near(period, TAU * (ladder.mass * ladder.alpha).sqrt(), 0.02);
    }
}

#[test]
fn each_link_of_a_chain_stretches_by_its_compliance_times_the_weight_below() {
    let chains = [(10, 0.2, 0.05), (25, 2.0, 0.002), (10, 100.0, 0.001)];
    for ((links, density, stretch_compliance), finer) in
        chains.into_iter().flat_map(|c| [(c, 1.0), (c, 3.0), (c, 10.0)])
    {
        let settings =
            ClothSettings { density, stretch_compliance, damping: 8.0, ..Default::default() };
        let mut ladder = Ladder::new(links, finer, settings);
        ladder.rig.run(5.0);
        let points = ladder.rig.positions();
        for link in 0..links as usize {
            let below = ladder.mass * G * (2 * (links as usize - link) - 1) as f32;
            let stretch = points[2 * link].distance(points[2 * link + 2]) - 0.1;
            assert_near(stretch, ladder.alpha * below, 0.02);
        }
    }
}

#[test]
fn internal_damping_is_a_dashpot_beside_each_spring() {
    let decay_rate = |internal_damping| {
        let settings = ClothSettings {
            stretch_compliance: 0.5,
            damping: 0.0,
            internal_damping,
            ..Default::default()
        };
        let mut ladder = Ladder::new(1, 1.0, settings);
        let troughs = ladder.troughs(3);
        (
            (troughs[0].1 / troughs[2].1).ln() / (troughs[2].0 - troughs[0].0),
            ladder.mass * ladder.alpha,
        )
    };
    // A dashpot of τk damps an amplitude at τk / 2m, beside what the integrator loses anyway.
    let ((without, m_alpha), (with, _)) = (decay_rate(0.0), decay_rate(0.003));
    assert_near(with - without, 0.003 / (2.0 * m_alpha), 0.05);
}

#[test]
fn a_sheet_stretches_alike_at_any_resolution() {
    for side in [6, 21] {
        let mesh = Mesh::grid(side, side, Vec3::X, Vec3::NEG_Y);
        let settings = ClothSettings {
            stretch_compliance: 0.05,
            shear_compliance: 1e9,
            bend_compliance: 1e9,
            damping: 8.0,
            tethers: false,
            substep_rate: 3600,
            ..Default::default()
        };
        let mut rig = Rig::new(&pinned(&mesh), settings);
        rig.run(4.0);
        // A hanging sheet of length L grows by compliance × ρgL² / 2.
        assert_near(-rig.positions().last().unwrap().y - 1.0, 0.05 * 0.2 * G / 2.0, 0.02);
    }
}

#[test]
fn a_clamped_strip_converges_to_the_heavy_elastica() {
    let length = 0.1;
    // The tip's drop over its reach, from θ″ = −Γ(1 − s) cos θ.
    for (gamma, slope) in [(1.0, 0.1246), (8.0, 0.8843)] {
        for segments in [10, 20] {
            let cell = length / segments as f32;
            let mesh = Mesh::grid(2, segments + 2, Vec3::X * cell, Vec3::Z * (length + cell));
            let clamp = ClothSource { pins: &[0, 1, 2, 3], ..source(&mesh) };
            let cooking = ClothCookSettings { bending: Bending::Dihedral, ..Default::default() };
            let asset = cook::cloth(&clamp, &cooking).unwrap();
            let errors = [1, 16].map(|times| {
                let settings = ClothSettings {
                    bend_compliance: gamma / (0.2 * G * length.powi(3)),
                    damping: 50.0 / gamma.powf(0.4),
                    tethers: false,
                    substep_rate: times * 30 * segments * segments,
                    ..Default::default()
                };
                let mut rig = Rig::new(&asset, settings);
                rig.run(0.5);
                let tip = *rig.positions().last().unwrap();
                (-tip.y / (tip.z - f64::from(cell)) / slope - 1.0).abs()
            });
            println!("Γ = {gamma}, {segments} segments: {errors:?}");
            assert!(
                errors[1] < 0.1 && errors[1] < errors[0],
                "Γ = {gamma}, {segments}: {errors:?}"
            );
        }
    }
}

#[test]
fn dihedral_bending_rests_at_the_cooked_angle_or_flat() {
    let mut fold = Mesh::grid(3, 2, Vec3::X * 0.2, Vec3::Z * 0.1);
    fold.positions.iter_mut().for_each(|p| p.y = p.x.abs());
    let span = |rest_angle_scale| {
        let cooking = ClothCookSettings {
            bending: Bending::Dihedral,
            pin_rule: cook::PinRule::None,
            rest_angle_scale,
            ..Default::default()
        };
        let settings =
            ClothSettings { bend_compliance: 100.0, damping: 20.0, ..Default::default() };
        let mut rig = Rig::new(&cook::cloth(&source(&fold), &cooking).unwrap(), settings);
        rig.set_gravity(Vec3::ZERO);
        rig.run(3.0);
        rig.positions()[0].distance(rig.positions()[2])
    };
    assert_near(span(1.0), 0.2, 0.001);
    assert_near(span(0.0), 0.2 * 2_f64.sqrt(), 0.001);
}

#[test]
fn edge_bending_holds_a_strip_up_better_the_stiffer_it_is() {
    let mesh = Mesh::grid(4, 11, Vec3::X * 0.03, Vec3::Z * 0.1);
    let clamp = ClothSource { pins: &Vec::from_iter(0..8), ..source(&mesh) };
    let asset = cook::cloth(&clamp, &ClothCookSettings::default()).unwrap();
    let reach = [1e9, 1e4, 1e2].map(|bend_compliance| {
        let settings = ClothSettings {
            bend_compliance,
            damping: 10.0,
            substep_rate: 3600,
            ..Default::default()
        };
        let mut rig = Rig::new(&asset, settings);
        rig.run(2.0);
        rig.positions().last().unwrap().z
    });
    assert!(reach[0] < 0.015 && reach.windows(2).all(|pair| pair[0] + 0.01 < pair[1]), "{reach:?}");
}

#[test]
fn cloth_falls_by_half_g_t_squared_however_far_out() {
    for start in [DVec3::ZERO, DVec3::new(5000.0, 5000.0, -5000.0)] {
        let settings = ClothSettings { damping: 0.0, internal_damping: 0.01, ..Default::default() };
        let mut rig = Rig::at(&loose(&level(5, 1.0)), settings, start);
        rig.run(4.0);
        assert_near(start.y - rig.centre().y, G * 16.0 / 2.0, 0.001);
    }
}

#[test]
fn damping_gives_a_terminal_speed_of_g_over_its_rate() {
    let mut rig =
        Rig::new(&loose(&level(5, 1.0)), ClothSettings { damping: 2.0, ..Default::default() });
    rig.run(6.0);
    assert_near(rig.speed(), G / 2.0, 0.005);
}

#[test]
fn stiff_cloth_stretches_no_more_than_the_manual_says() {
    for (side, substep_rate) in [(21, 300), (21, 600), (41, 600)] {
        let mesh = Mesh::grid(side, side, Vec3::X, Vec3::NEG_Y);
        let settings =
            ClothSettings { damping: 8.0, tethers: false, substep_rate, ..Default::default() };
        let mut rig = Rig::new(&pinned(&mesh), settings);
        rig.run(4.0);
        // Each link acts as one of compliance h² / m at most.
        let (links, h) = ((side - 1) as f32, 1.0 / substep_rate as f32);
        let (stretch, bound) = (-rig.centre().y as f32 - 0.5, G * h * h * links * links / 3.0);
        assert!((0.25 * bound..bound).contains(&stretch), "{stretch} of {bound}");
    }
}
