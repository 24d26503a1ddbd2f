//! Limp ragdolls: falls, throws, and bad starts.

use crumple::Pose;
use crumple::collision::{Material, Probe, Shape};
use crumple::glam::{DVec3, Quat, Vec3, vec3};
use crumple::ragdoll::{Animation, Mode, RagdollDesc, RagdollEventKind};
use crumple::rigid::Velocity;
use crumple::skeleton::Space;
use crumple_scenes::random::Random;

use crate::figure::*;
use crate::stage::*;

/// With its lowest point 1 m above the floor, turned by a seed.
fn dropped(seed: u64, can_sleep: bool) -> Stage {
    let (rotation, place) = (Random::new(seed).rotation(), PLACES[seed as usize % 3]);
    let mut desc = at(hips_at(place, rotation), Mode::Dynamic);
    desc.settings = crumple::rigid::BodySettings { can_sleep, ..Default::default() };
    let rate = if seed < 20 { 60 } else { RATES[seed as usize % 2 * 2] };
    let mut stage =
        Stage::new(&figure(RIGGINGS[seed as usize / 3 % 3]), &desc, rate).with_floor(place);
    let lift = place.y + 1.0 - f64::from(stage.get().bounds().min.y);
    stage.change().teleport(hips_at(place + DVec3::Y * lift, rotation)).unwrap();
    stage
}

#[test]
fn a_dropped_ragdoll_lies_still_without_sleep() {
    for seed in 0..26 {
        let mut stage = dropped(seed, false);
        stage.run(5.0);
        let start = stage.place("hips");
        stage.watch(5.0, |stage| {
            let spin = largest(stage.bodies().iter().map(|body| body.velocity().angular.length()));
            assert!(
                stage.speed() < 0.01 && spin < 0.1,
                "seed {seed}: {} m/s, {spin} rad/s",
                stage.speed()
            );
        });
        assert_below(stage.place("hips").distance(start), 0.005);
    }
}

#[test]
fn a_dropped_ragdoll_says_that_it_rests_and_falls_asleep() {
    for seed in 0..26 {
        let mut stage = dropped(seed, true);
        stage.run(0.6);
        assert!(
            !stage.get().posture().unwrap().at_rest && stage.world.ragdoll_events().pop().is_none()
        );
        stage.run(5.4);
        assert!(stage.get().is_asleep() && stage.get().posture().unwrap().at_rest, "seed {seed}");
        let event = stage.world.ragdoll_events().pop().unwrap();
        assert_eq!((event.kind, event.ragdoll), (RagdollEventKind::Rested, stage.ragdoll));
    }
}

#[test]
fn a_limb_that_hits_a_post_at_speed_stays_on_and_adds_no_energy() {
    let post = Shape::capsule(0.05, 20.0, Material::default()).unwrap();
    let mut failures = Vec::new();
    for case in 0..24 {
        let (rate, place) = (if case < 12 { 60 } else { RATES[case % 2 * 2] }, PLACES[case % 3]);
        let speed = [20.0, -20.0, 20.0, 10.0][case % 4];
        let velocity = Velocity { linear: Vec3::Z * speed, ..Velocity::ZERO };
        let desc = RagdollDesc { velocity, ..at(Pose::at(place), Mode::Dynamic) };
        let mut stage = Stage::new(&figure(RIGGINGS[case / 3 % 3]), &desc, rate);
        let offset = vec3(
            0.56 + 0.03 * (case % 5) as f32,
            0.0,
            speed.signum() * (1.0 + 0.037 * case as f32),
        );
        let pose = Pose::at(place + offset.as_dvec3());
        stage.fix(&post, pose);

        let (start, mut since_contact, mut touched) = (stage.energy(place.y), 0.0, false);
        let mut worst = [0.0_f64; 3];
        stage.watch(0.8, |stage| {
            let near = |body: &&crumple::rigid::Body| {
                post.distance(&Probe::new(body.shape(), body.pose().seen_from(&pose)), 0.005)
                    .is_some()
            };
            let touching = stage.bodies().iter().any(near)
                || stage.world.contact_events().pop().is_some() && !touched;
            (touched, since_contact) = (
                touched || touching,
                if touching { 0.0 } else { since_contact + 1.0 / rate as f32 },
            );
            worst[0] = worst[0].max(stage.gap());
            worst[1] = worst[1].max(if since_contact >= 0.25 { stage.gap() } else { 0.0 });
            worst[2] = worst[2].max(f64::from(stage.energy(place.y) / start));
        });
        let slowed = stage.velocity().z / speed;
        if !(touched && slowed < 0.995 && worst[0] < 0.03 && worst[1] < 0.005 && worst[2] < 1.01) {
            failures.push((case, worst, slowed));
        }
    }
    assert_eq!(failures, []);
}

#[test]
fn a_ragdoll_thrown_at_a_thin_wall_stays_whole_and_on_its_side() {
    let wall = Shape::cuboid(vec3(20.0, 20.0, 0.01), Material::default()).unwrap();
    let mut failures = Vec::new();
    for seed in 0..12 {
        let linear = Vec3::Z * [10.0, 20.0, 40.0][seed % 3];
        let root = hips_at(DVec3::ZERO, Random::new(seed as u64).rotation());
        let desc = RagdollDesc {
            velocity: Velocity { linear, angular: Vec3::X },
            ..at(root, Mode::Dynamic)
        };
        let mut stage = Stage::new(&figure(Rigging::Plain), &desc, 60);
        stage.fix(&wall, Pose::at(DVec3::Z * 2.0));
        let gap = largest(stage.watch(1.0, |stage| stage.gap()));
        let through = stage.bodies().iter().any(|body| body.centre().z > 2.0);
        if gap > 0.03 || through {
            failures.push((seed, gap, through));
        }
    }
    assert_eq!(failures, []);
}

#[test]
fn a_start_inside_the_ground_or_a_wall_resolves_gently() {
    let wall = Shape::cuboid(vec3(1.0, 5.0, 5.0), Material::default()).unwrap();
    for case in 0..12 {
        let (depth, lying) = ([0.1, 0.3, 0.5][case % 3], Quat::from_rotation_x(1.4));
        let root = match case / 3 {
            0 => Pose::at(DVec3::NEG_Y * depth),
            1 => hips_at(DVec3::Y * (0.2 - depth), lying),
            2 => Pose::at(DVec3::X * (2.1 + depth)),
            _ => Pose { position: DVec3::X * (2.7 + depth), rotation: Quat::from_rotation_y(1.3) },
        };
        let mut stage = Stage::new(&figure(Rigging::Plain), &at(root, Mode::Dynamic), 60)
            .with_floor(DVec3::ZERO);
        stage.fix(&wall, Pose::at(DVec3::X * 4.0));
        let start = stage.place("hips");
        let speed = largest(stage.watch(0.3, |stage| stage.velocity().length()));
        let height = largest(stage.watch(3.0, |stage| stage.place("hips").y));
        // Nothing is faster than a fall, and nothing is thrown up.
        assert!(speed < 0.3 * f64::from(G) && height < 1.1, "case {case}: {speed} m/s, {height} m");
        assert!(stage.place("hips").with_y(0.0).distance(start.with_y(0.0)) < 1.5, "case {case}");
        let bounds = stage.get().bounds();
        assert!(
            bounds.min.y > -0.005 && bounds.max.x < 3.005 && stage.gap() < 0.005,
            "case {case}: {bounds:?}"
        );
    }
}

#[test]
fn a_start_past_the_limits_eases_back_inside_them() {
    for (rigging, rate) in RIGGINGS.into_iter().zip(RATES) {
        let asset = figure(rigging);
        let turns = [
            ("shin.l", Vec3::X * -1.0),
            ("thigh.r", Vec3::X * 1.3),
            ("forearm.l", vec3(1.0, 0.3, 0.6)),
            ("head", Vec3::Y * 2.5),
        ];
        let animation =
            Animation { root: Pose::IDENTITY, pose: &posed(&asset, &turns), space: Space::Model };
        let desc = RagdollDesc { animation, ..at(Pose::IDENTITY, Mode::Dynamic) };
        let mut stage = Stage::new(&asset, &desc, rate).weightless();
        let mut before = stage.places();
        assert_below(furthest(&before, &stage.carried(stage.places_of(animation.pose))), 1e-5);
        stage.watch(1.5, |stage| {
            let now = stage.places();
            assert_below(
                furthest(&std::mem::replace(&mut before, now.clone()), &now) * f64::from(rate),
                3.0,
            );
            assert_below(stage.speed(), 1.0);
        });
        assert!(
            stage.state("shin.l").bend > -0.01 && stage.state("thigh.r").bend.to_degrees() > -21.0
        );
        assert!(stage.state("head").twist.to_degrees() < 61.0);
        assert_below(stage.state("forearm.l").twist.hypot(stage.state("forearm.l").spread), 0.01);
    }
}

#[test]
fn a_scaled_ragdoll_has_the_size_and_weight_of_its_scale_and_comes_to_rest() {
    for scale in [0.2, 4.0] {
        let root = Pose { position: DVec3::Y * 0.3, rotation: Quat::from_rotation_x(0.3) };
        let desc = RagdollDesc { scale, animation: Animation::at(root), ..Default::default() };
        let mut stage = Stage::new(&figure(Rigging::Odd), &desc, 60).with_floor(DVec3::ZERO);
        let mass: f32 = stage.bodies().iter().map(|body| body.mass().mass).sum();
        assert_near(mass / scale.powi(3), 70.0, 0.01);
        stage.run(10.0);
        assert!(stage.get().is_asleep(), "scale {scale}");
        assert_near(
            stage.place("thigh.l").distance(stage.place("shin.l")) / f64::from(scale),
            0.42,
            1e-4,
        );
        assert_below(
            stage
                .body("shin.l")
                .centre()
                .distance(stage.place("shin.l").midpoint(stage.place("foot.l"))),
            0.002 * f64::from(scale),
        );
    }
}

#[test]
fn masses_of_1600_to_1_neither_shake_it_nor_pull_it_apart() {
    for seed in 0..40 {
        let (mut data, mut random) = (describe(Rigging::Plain), Random::new(seed));
        for body in &mut data.bodies {
            body.mass = if random.between(0.0, 1.0) < 0.3 { 80.0 } else { 0.05 };
        }
        let asset = crumple::ragdoll::RagdollAsset::new(data).unwrap();
        let mode = if seed % 2 == 0 { Mode::Dynamic } else { Mode::Powered { strength: 1.0 } };
        let desc = at(hips_at(DVec3::Y * 3.0, random.rotation()), mode);
        let mut stage = Stage::new(&asset, &desc, 60).with_floor(DVec3::ZERO);
        assert_below(largest(stage.watch(4.0, |stage| stage.gap())), 0.1);
        assert_below(stage.speed(), 0.5);
    }
}
