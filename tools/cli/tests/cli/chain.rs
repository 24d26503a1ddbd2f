//! `crumple cook chain`, and inspecting and previewing what it writes.

use crumple::Collider;
use crumple::chain::{ChainAsset, ChainData, Tail};
use crumple::glam::{DVec3, Vec3};
use serde_json::{Value, json};

use crate::Folder;

/// A head with three strands of two bones, and an end to each.
fn head(extensions: Value) -> Folder {
    let mut nodes = vec![json!({"name": "head", "children": [1, 4, 7]})];
    for (first, name) in [(1, "a"), (4, "b"), (7, "c")] {
        let (x, down) = (0.02 * f64::from(first), [0.0, -0.1, 0.0]);
        nodes.push(json!({"name": name, "translation": [x, 0, 0], "children": [first + 1]}));
        nodes.push(
            json!({"name": format!("{name}2"), "translation": down, "children": [first + 2]}),
        );
        nodes.push(json!({"name": format!("{name}_end"), "translation": down}));
    }
    let file = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": nodes,
        "extensions": extensions,
    });
    let folder = Folder::new();
    folder.write("head.gltf", file.to_string());
    folder
}

fn cook(folder: &Folder, arguments: &str) -> ChainData {
    folder.ok(&format!("cook chain {arguments} -o out.chain"));
    ChainAsset::from_bytes(&folder.read("out.chain")).unwrap().data().clone()
}

#[test]
fn old_spring_bones_swing_whole_subtrees_and_flip_z() {
    let folder = head(json!({"VRM": {"secondaryAnimation": {
        "boneGroups": [
            {"bones": [1.0, 2, 99], "stiffiness": 2, "dragForce": 0.4, "center": -1.0, "colliderGroups": [0],
             "gravityPower": 0.1, "gravityDir": {"x": 0, "y": 0, "z": 1}},
            {"bones": [4], "center": 0},
        ],
        "colliderGroups": [{"node": 0, "colliders": [{"offset": {"x": 0, "y": 0, "z": 0.5}, "radius": 0.1}]}],
    }}}));
    assert!(folder.ok("cook chain head.gltf -o x").1.contains("node 99"));
    let data = cook(&folder, "head.gltf");
    assert_eq!(Vec::from_iter(data.bones.iter().map(|it| it.bone)), [1, 2, 3, 4, 5, 6]);
    assert_eq!(data.bones[2].tail, Tail::Point(Vec3::NEG_Y * 0.07));
    assert_eq!(data.colliders[0].shape, Collider::sphere(DVec3::NEG_Z * 0.5, 0.1));
    let [first, second] = [0, 3].map(|index| data.bones[index].fibre);
    assert!((first.pull.z / first.stiffness + 0.1 / 2.0).abs() < 1e-6);
    assert!(first.collides_with & data.colliders[0].groups != 0 && second.collides_with == 0);
    assert!(first.damping == 0.0 && first.drag > 0.0 && second.damping > 0.0 && second.drag == 0.0);
}

#[test]
fn new_spring_bones_swing_the_joints_listed() {
    let springs = |joints: Value| {
        head(json!({"VRMC_springBone": {
            "springs": [{"joints": joints, "colliderGroups": [0]}],
            "colliderGroups": [{"colliders": [0, 1]}],
            "colliders": [
                {"node": 0, "shape": {"capsule": {"offset": [0, 0, 1], "tail": [1, 0, 1], "radius": 0.25}}},
                {"node": 0, "shape": {"sphere": {}},
                 "extensions": {"VRMC_springBone_extended_collider": {"shape": {"plane": {}}}}},
            ],
        }}))
    };
    let data = cook(&springs(json!([{"node": 1, "hitRadius": 0.03}, {"node": 3}])), "head.gltf");
    let [only] = data.bones[..] else { panic!("{:?}", data.bones) };
    assert_eq!((only.bone, only.tail, only.fibre.radius), (1, Tail::Bone(3), 0.03));
    let capsule =
        Collider::Capsule { a: DVec3::Z, b: DVec3::X + DVec3::Z, radius_a: 0.25, radius_b: 0.25 };
    assert_eq!(data.colliders[0].shape, capsule);
    assert_eq!(data.colliders[1].shape, Collider::Plane { point: DVec3::ZERO, normal: Vec3::Z });
    springs(json!([{"node": 1}, {"node": 5}]))
        .fails("cook chain head.gltf -o x", "must be below it");
    springs(json!([{"node": "one"}])).fails("cook chain head.gltf -o x", "in spring 0");
}

#[test]
fn chains_are_named_by_their_roots() {
    let folder = head(json!({}));
    folder.fails("cook chain head.gltf -o x", "--root");
    folder.fails("cook chain head.gltf -o x --root a --root a2", "another chain");
    folder.fails("cook chain head.gltf -o x --root a --radius -1", "radius must be");
    let data = cook(&folder, "head.gltf --root a --root b --root c --link ring --max-angle 90");
    assert_eq!((data.bones.len(), data.links.len()), (6, 3));
    assert_eq!(data.bones[0].fibre.max_angle, std::f32::consts::FRAC_PI_2);
    assert!(folder.ok("inspect out.chain").0.contains("chains 3, swinging bones 6, links 6"));
    assert!(folder.ok("cook chain head.gltf -o x --root a --rigid 2").0.contains("3 bodies"));

    let settings =
        "[[chains]]\nroots = ['b']\nroot = { stiffness = 9, drag = 2 }\ntip = { stiffness = 1 }
        [[colliders]]\nbone = 'head'\nfrom = [0.08, -0.2, 0]\nradius = 0.05";
    folder.write("hair.toml", settings);
    let tip = cook(&folder, "head.gltf --settings hair.toml").bones[1].fibre;
    assert_eq!((tip.stiffness, tip.drag), (1.0, 2.0));
    assert!(folder.ok("inspect out.chain --json").0.contains("inside a collider"));
}

#[test]
fn godettes_hair_swings_and_settles_with_no_settings() {
    let Some(folder) = Folder::with_character("Godette_vrm_v4.vrm") else { return };
    let (cooked, warnings) = folder.ok("cook chain Godette_vrm_v4.vrm -o hair.chain");
    assert!(cooked.contains("chains 8,") && warnings.is_empty(), "{cooked}{warnings}");
    let report = folder.ok("preview hair.chain -o hair.html").0;
    let swing: u32 = report.split(['°', ' ']).rev().find_map(|word| word.parse().ok()).unwrap();
    assert!((10..90).contains(&swing) && report.contains("asleep"), "{report}");
}
