use crumple::cook::RagdollCookSettings;
use crumple::glam::{Mat3, Vec3};
use crumple::ragdoll::RagdollAsset;
use crumple_scenes::random::Random;

use super::rigs::*;
use super::{body, dropped, folded, mass, radius};

#[test]
fn a_quadruped_s_elbows_fold_forward_and_its_knees_back() {
    let z_up = Mat3::from_rotation_x(std::f32::consts::FRAC_PI_2);
    for (variant, turn) in (0..4).flat_map(|v| [Mat3::IDENTITY, z_up, -z_up].map(|turn| (v, turn)))
    {
        let rig = quadruped().transformed(turn);
        let rig = if variant & 1 == 1 { rig.bare() } else { rig };
        let rig = if variant & 2 == 2 { rig.nameless() } else { rig };
        let fit = rig.fit();
        assert!(!fit.humanoid && (11..=19).contains(&fit.data.bodies.len()));
        assert_eq!(
            (fit.data.bodies[0].bone, fit.data.up.dot(turn * Vec3::Y).round()),
            (rig.find("Spine0"), 1.0)
        );
        for (name, way) in
            [("Forearm.L", 1.0), ("Forearm.R", 1.0), ("Calf.L", -1.0), ("Calf.R", -1.0)]
        {
            assert!(
                folded(body(&fit, rig.find(name))).dot(turn * Vec3::Z) * way > 0.99,
                "{variant} {name}"
            );
        }
        assert!(
            fit.data.bodies.iter().any(|body| rig.names[body.bone as usize].starts_with("Tail"))
        );
    }
}

#[test]
fn legs_begin_below_their_shoulder_blades_and_a_back_is_solid_however_it_is_weighted() {
    for rig in [beast(0.0), beast(0.0).nameless(), beast(5.0), beast(5.0).nameless()] {
        let fit = rig
            .fit_with(&[], RagdollCookSettings { max_bodies: 24, ..Default::default() })
            .unwrap();
        let named = |name: &'static str| {
            let (names, bodies) = (&rig.names, fit.data.bodies.iter());
            bodies.filter(move |body| names[body.bone as usize].starts_with(name))
        };
        assert!(!fit.humanoid && (fit.data.up, fit.data.forward) == (Vec3::Y, Vec3::Z));
        assert_eq!(
            ["Blade", "Upper", "Lower", "Head"].map(|name| named(name).count()),
            [0, 4, 4, 1]
        );
        assert!(named("Lower").all(|knee| folded(knee).z * rig.places[knee.bone as usize].z > 0.0));
        assert!(
            named("Spine").all(|back| radius(back) > 0.15),
            "{:?}",
            Vec::from_iter(named("Spine"))
        );
    }
}

#[test]
fn both_sides_get_the_same_bodies_on_any_budget() {
    let rig = quadruped();
    for max_bodies in 1..30 {
        let fit =
            rig.fit_with(&[], RagdollCookSettings { max_bodies, ..Default::default() }).unwrap();
        let side = |side| {
            let names = fit.data.bodies.iter().map(|body| &rig.names[body.bone as usize]);
            Vec::from_iter(names.filter_map(|name| name.strip_suffix(side)))
        };
        assert!(fit.data.bodies.len() <= max_bodies as usize && side(".L") == side(".R"));
    }
}

#[test]
fn a_snake_is_cut_evenly_and_weighs_what_its_volume_does() {
    let rig = snake(240);
    let fit = rig.fit();
    let mut joints =
        Vec::from_iter(fit.data.bodies.iter().map(|body| rig.places[body.bone as usize].z));
    joints.push(3.0);
    assert_eq!(joints.len(), 20);
    assert!(
        joints.windows(2).all(|pair| (0.5..2.0).contains(&((pair[1] - pair[0]) * 19.0 / 3.0))),
        "{joints:?}"
    );
    assert!(
        fit.data.bodies.iter().all(|body| (radius(body) - 0.04).abs() < 0.006),
        "{:?}",
        fit.data.bodies
    );
    let of_water = 1000.0 * std::f32::consts::PI * 0.04 * 0.04 * 3.0;
    assert!((0.6..1.1).contains(&(mass(&fit) / of_water)), "{}", mass(&fit));
}

#[test]
fn a_spider_s_knees_fold_the_way_that_they_are_bent() {
    let rig = spider();
    let fit = rig.fit();
    let knees = Vec::from_iter(
        fit.data.bodies.iter().filter(|body| rig.names[body.bone as usize] == "Tibia0"),
    );
    assert_eq!(knees.len(), 8);
    assert!(!fit.humanoid && knees.iter().all(|knee| folded(knee).y < -0.7));
}

#[test]
fn what_is_fitted_falls_and_rests() {
    for rig in
        [quadruped(), quadruped().bare(), snake(30).bare(), spider(), human(MIXAMO, 0.0).bare()]
    {
        let fit = rig.fit();
        let places = dropped(&fit);
        assert!(
            fit.data.bodies.iter().all(|body| (0.0..0.8).contains(&places[body.bone as usize].y))
        );
    }
}

#[test]
fn any_tangle_of_bones_gives_an_asset_or_a_clear_error() {
    let mut random = Random::new(5);
    let mut below = |count: usize| (random.between(0.0, count as f32) as usize).min(count - 1);
    let names = [
        "",
        "hips",
        "head",
        "thigh.L",
        "thigh.R",
        "shin.L",
        "shin.R",
        "arm.L",
        "arm.R",
        "forearm.L",
        "forearm.R",
        "cape",
        "tail",
        "ik",
    ];
    for case in 0..600 {
        // A coarse grid makes bones coincide, line up and mirror each other.
        let mut rig =
            if case % 3 == 0 { human(STYLES[below(6)], 0.0).bare() } else { Rig::default() };
        for _ in 0..=below(30) {
            let count = rig.names.len();
            let parent = Some(below(count + 1)).filter(|&parent| parent < count);
            let place = Vec3::from([0; 3].map(|_| below(3) as f32 - 1.0));
            let bone = rig.add(names[below(names.len())], parent.map(|p| p as u32), place);
            rig.tube(bone, place, place + Vec3::X, if case % 10 == 1 { 0.1 } else { 0.0 });
            let (moved, onto) = (below(count + 1), below(count + 1));
            rig.places[moved] = rig.places[if case % 2 == 0 { onto } else { moved }];
        }
        match rig.fit_with(&[], Default::default()) {
            Ok(fit) => {
                drop(RagdollAsset::new(fit.data).unwrap_or_else(|error| panic!("{case}: {error}")))
            }
            Err(error) => assert!(error.to_string().contains("m across"), "{case}: {error}"),
        }
    }
}
