use std::f32::consts::{FRAC_PI_2, PI};

use crumple::cook::BoneRole::{self, *};
use crumple::cook::{BodyPlan, RagdollCookSettings, RagdollFit, RagdollSource, fit_ragdoll};
use crumple::glam::{Mat3, Vec3, vec3};
use crumple::ragdoll::{BodyData, RagdollAsset, ShapeData};

use super::rigs::*;
use super::{body, dropped, folded, mass, radius};

fn playing(fit: &RagdollFit, role: BoneRole) -> &BodyData {
    &fit.data.bodies[fit.roles.iter().position(|&own| own == role).unwrap()]
}

fn assert_human(rig: &Rig, fit: &RagdollFit, forward: Vec3, case: &str) {
    let chosen = Vec::from_iter(fit.data.bodies.iter().map(|body| &rig.names[body.bone as usize]));
    assert!(fit.humanoid && chosen.len() == 16, "{case}: {chosen:?}");
    for &(bone, role) in &rig.expected {
        assert_eq!(playing(fit, role).bone, bone, "{case}: {role:?} among {chosen:?}");
    }
    for (roles, way) in
        [([LeftLowerLeg, RightLowerLeg], -forward), ([LeftLowerArm, RightLowerArm], forward)]
    {
        assert!(
            roles.iter().all(|&role| folded(playing(fit, role)).dot(way) > 0.99),
            "{case}: {roles:?}"
        );
    }
    for (child, parent) in
        [(LeftUpperLeg, Hips), (RightUpperArm, Chest), (Head, Chest), (Chest, Spine)]
    {
        assert_eq!(fit.roles[playing(fit, child).joint.unwrap().parent as usize], parent, "{case}");
    }
    assert!(!fit.facing_is_guessed);
    RagdollAsset::new(fit.data.clone()).unwrap();
}

#[test]
fn every_tool_s_human_is_recognised_in_any_pose_with_or_without_names_and_mesh() {
    for style in STYLES {
        for (droop, variant) in
            [0.0, 45.0, 80.0].into_iter().flat_map(|d| (0..4).map(move |v| (d, v)))
        {
            let rig = human(style, droop);
            let rig = if variant & 1 == 1 { rig.bare() } else { rig };
            let rig = if variant & 2 == 2 { rig.nameless() } else { rig };
            // With neither, nothing tells Rigify's controls from the bones that they stand in.
            if variant < 3 || style.title != RIGIFY.title {
                assert_human(
                    &rig,
                    &rig.fit(),
                    Vec3::Z,
                    &format!("{} {droop}° {variant}", style.title),
                );
            }
        }
    }
}

#[test]
fn clothes_props_and_hundreds_of_bones_do_not_mislead() {
    for (droop, nameless) in [(0.0, false), (0.0, true), (45.0, false), (45.0, true)] {
        let rig = dressed(human(MIXAMO, droop));
        let rig = if nameless { rig.nameless() } else { rig };
        let (fit, case) = (rig.fit(), format!("{droop}° {nameless}"));
        assert!(rig.names.len() > 300);
        assert_human(&rig, &fit, Vec3::Z, &case);
        for (role, most) in [(Chest, 0.22), (Hips, 0.2), (Head, 0.14), (RightHand, 0.12)] {
            assert!(radius(playing(&fit, role)) < most, "{case}: {:?}", playing(&fit, role));
        }
        let bare = rig.bare();
        assert_human(&bare, &bare.fit(), Vec3::Z, &format!("{case} bare"));
    }
}

#[test]
fn axes_and_units_do_not_matter() {
    let turns =
        [Mat3::from_rotation_x(FRAC_PI_2), Mat3::from_rotation_y(PI), Mat3::from_rotation_y(0.8)];
    for (turn, unit) in turns.into_iter().zip([0.01, 0.0254, 1000.0]) {
        for rig in [human(MIXAMO, 45.0), human(MIXAMO, 0.0).bare().nameless()] {
            let rig = rig.transformed(turn / unit);
            let fit =
                rig.fit_with(&[], RagdollCookSettings { unit, ..Default::default() }).unwrap();
            assert_human(&rig, &fit, turn * Vec3::Z, &format!("{unit}"));
            assert!(fit.data.up.abs_diff_eq(turn * Vec3::Y, 1e-3));
            assert!((mass(&fit) - 70.0).abs() < 2.0, "{}", mass(&fit));
        }
    }
}

#[test]
fn a_mirrored_rig_s_knees_follow_its_toes_and_not_its_names() {
    for mirror in [vec3(-1.0, 1.0, 1.0), vec3(1.0, 1.0, -1.0)].map(Mat3::from_diagonal) {
        let rig = human(MIXAMO, 30.0).transformed(mirror);
        let fit = rig.fit();
        assert_human(&rig, &fit, mirror * Vec3::Z, "mirrored");
        let hip = playing(&fit, LeftUpperLeg).joint.unwrap();
        let outward =
            if hip.bend_axis.dot(mirror * Vec3::X) > 0.0 { hip.spread[1] } else { -hip.spread[0] };
        assert!((outward.to_degrees() - 45.0).abs() < 0.1);
    }
}

#[test]
fn ranges_are_counted_from_a_straight_limb_however_it_was_bound() {
    let mut rig = human(MIXAMO, 0.0).bare();
    let lean = 0.425 * 15f32.to_radians().tan();
    for name in ["mixamorig:LeftLeg", "mixamorig:RightLeg"] {
        let knee = rig.find(name) as usize;
        rig.places[knee].z += lean;
    }
    let fit = rig.fit();
    let near = |range: [f32; 2], wanted: [f32; 2]| {
        (0..2).all(|i| (range[i].to_degrees() - wanted[i]).abs() < 0.5)
    };
    assert!(near(playing(&fit, LeftLowerLeg).joint.unwrap().bend, [-30.0, 105.0]));
    assert!(near(playing(&fit, RightUpperLeg).joint.unwrap().bend, [-35.0, 105.0]));
}

#[test]
fn shapes_follow_the_skin_and_masses_the_tables() {
    let rig = human(MIXAMO, 45.0);
    let fit =
        rig.fit_with(&[], RagdollCookSettings { mass: Some(100.0), ..Default::default() }).unwrap();
    for (role, wanted) in [(LeftUpperLeg, THIGH_RADIUS), (RightLowerArm, FOREARM_RADIUS)] {
        assert!(matches!(playing(&fit, role).shapes[..], [ShapeData::Capsule { .. }]));
        assert!((radius(playing(&fit, role)) / wanted - 1.0).abs() < 0.05);
    }
    for (role, percent) in
        [(Head, 6.94), (LeftUpperLeg, 14.16), (RightLowerArm, 1.63), (LeftFoot, 1.37)]
    {
        assert!((playing(&fit, role).mass - percent).abs() < 0.01);
    }
    assert!((mass(&fit) - 100.0).abs() < 1e-3);
}

#[test]
fn a_small_budget_drops_hands_then_waist_then_feet_and_keeps_the_mass() {
    for (max_bodies, count) in [(11, 11), (12, 12), (13, 13), (14, 14), (64, 16)] {
        let fit = human(MIXAMO, 0.0)
            .fit_with(&[], RagdollCookSettings { max_bodies, ..Default::default() })
            .unwrap();
        assert!(fit.humanoid && fit.roles.len() <= count && fit.roles.len() + 1 >= count);
        assert_eq!(fit.roles.contains(&LeftHand), count == 16);
        assert!((mass(&fit) - 70.0).abs() < 2.0);
    }
}

#[test]
fn arms_pass_through_a_belly_only_if_they_could_not_hang_beside_it() {
    for (girth, collides) in [(0.0, true), (0.36, false)] {
        let mut rig = human(MIXAMO, 0.0);
        for _ in 0..4 {
            rig.tube(rig.find("mixamorig:Spine"), Vec3::Y * 1.0, Vec3::Y * 1.3, girth);
        }
        let fit = rig.fit();
        let index = |role| fit.roles.iter().position(|&own| own == role).unwrap() as u32;
        let asset = RagdollAsset::new(fit.data.clone()).unwrap();
        assert_eq!(asset.collides([Spine, LeftLowerArm].map(index)), collides);
        assert!(asset.collides([Head, LeftHand].map(index)));
    }
}

#[test]
fn a_tail_gets_bodies_too() {
    let mut rig = human(MIXAMO, 0.0);
    let tail = rig.chain("Tail", Some(1), [vec3(0.0, 0.95, -0.12), vec3(0.0, 0.6, -1.0)], 12, 0.04);
    let fit = rig.fit();
    assert!(fit.humanoid && fit.roles.len() == 19);
    assert_eq!(body(&fit, tail).joint.unwrap().parent, 0);
}

#[test]
fn roles_overrule_the_fit() {
    let rig = human(MIXAMO, 0.0);
    let [neck, hand, foot, chest] = ["Neck", "LeftHand", "RightFoot", "Spine2"]
        .map(|name| rig.find(&format!("mixamorig:{name}")));
    let roles = [(neck, Body), (hand, Merged), (foot, Ignored), (chest, Chest)];
    let fit = rig.fit_with(&roles, Default::default()).unwrap();
    let parent = |body: &BodyData| fit.data.bodies[body.joint.unwrap().parent as usize].bone;
    assert_eq!((parent(playing(&fit, Head)), parent(body(&fit, neck))), (neck, chest));
    assert!(fit.humanoid && fit.data.bodies.iter().all(|body| ![hand, foot].contains(&body.bone)));

    let rig = human(RIGIFY, 0.0).bare().nameless();
    assert_human(
        &rig,
        &rig.fit_with(&rig.expected, Default::default()).unwrap(),
        Vec3::Z,
        "by roles",
    );
}

#[test]
fn a_rig_that_does_not_show_its_front_says_so_and_can_be_told() {
    let mut rig = human(MIXAMO, 0.0).bare().nameless();
    rig.places.iter_mut().for_each(|place| place.z = 0.0);
    assert!(rig.fit().facing_is_guessed);
    let told = RagdollCookSettings { forward: Some(Vec3::NEG_Z), ..Default::default() };
    let fit = rig.fit_with(&[], told).unwrap();
    assert!(!fit.facing_is_guessed && folded(playing(&fit, LeftLowerLeg)).z > 0.99);
}

#[test]
fn skinned_bones_that_hang_from_controls_fall_with_the_body() {
    let rig = human(RIGIFY, 45.0);
    let fit = rig.fit();
    let (clavicle, arm) = (rig.find("DEF-shoulder.L"), rig.find("DEF-upper_arm.L"));
    assert!(playing(&fit, Chest).followers.contains(&clavicle));
    let gap = |places: &[Vec3]| places[clavicle as usize].distance(places[arm as usize]);
    assert!((gap(&dropped(&fit)) - gap(&rig.places)).abs() < 5e-3);
}

#[test]
fn removing_a_body_hands_all_it_had_to_its_parent() {
    let mut fit = human(MIXAMO, 0.0).fit();
    let (before, chest) = (mass(&fit), playing(&fit, Chest).bone);
    fit.data.ignored_pairs = vec![[1, 5], [4, 9]];
    fit.data.remove_body(fit.roles.iter().position(|&role| role == Spine).unwrap() as u32).unwrap();
    assert_eq!(
        (body(&fit, chest).joint.unwrap().parent, &fit.data.ignored_pairs[..]),
        (0, &[[3, 8]][..])
    );
    assert!((mass(&fit) - before).abs() < 1e-3);
    assert!(fit.data.remove_body(0).is_err() && fit.data.remove_body(15).is_err());
    RagdollAsset::new(fit.data).unwrap();
}

#[test]
fn bad_input_is_named() {
    let skeleton = snake(3).skeleton();
    let (positions, bones, weights) =
        (&[Vec3::ZERO, Vec3::X, Vec3::Y][..], &[0, 1, 2][..], &[1.0; 3][..]);
    let sound = RagdollSource {
        positions,
        triangles: &[[0, 1, 2]],
        bones,
        weights,
        ..RagdollSource::new(&skeleton)
    };
    let usual = RagdollCookSettings::default();
    fit_ragdoll(&RagdollSource { bones: &[0, 1, 99], weights: &[1.0, 1.0, 0.0], ..sound }, &usual)
        .unwrap();
    for (source, settings, expected) in [
        (RagdollSource { positions: &[Vec3::NAN; 3], ..sound }, usual, "fit.positions[0]"),
        (RagdollSource { triangles: &[[0, 1, 3]], ..sound }, usual, "fit.indices[2]"),
        (RagdollSource { bones: &[0, 1, 3], ..sound }, usual, "fit.bones[2]"),
        (RagdollSource { bones: &[0, 1], ..sound }, usual, "for each of 3 vertices"),
        (RagdollSource { weights: &[1.0], ..sound }, usual, "fit.weights must number 3"),
        (RagdollSource { weights: &[1.0, -1.0, 1.0], ..sound }, usual, "fit.weights[1]"),
        (RagdollSource { roles: &[(3, Body)], ..sound }, usual, "fit.roles[0].bone"),
        (RagdollSource { roles: &[(0, Head), (1, Head)], ..sound }, usual, "Head two bones"),
        (RagdollSource { roles: &[(0, Head), (0, Body)], ..sound }, usual, "two roles"),
        (RagdollSource { roles: &[(0, Ignored)], ..sound }, usual, "no bone"),
        (sound, RagdollCookSettings { unit: 1e5, ..usual }, "check fit.unit"),
        (sound, RagdollCookSettings { mass: Some(0.0), ..usual }, "fit.mass"),
        (sound, RagdollCookSettings { max_bodies: 0, ..usual }, "fit.max_bodies"),
        (
            sound,
            RagdollCookSettings { up: Some(Vec3::Y), forward: Some(Vec3::Y), ..usual },
            "along",
        ),
        (sound, RagdollCookSettings { plan: BodyPlan::Humanoid, ..usual }, "no two arms"),
    ] {
        let error = fit_ragdoll(&source, &settings).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
