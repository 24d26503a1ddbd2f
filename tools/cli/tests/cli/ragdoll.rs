use crumple::ragdoll::{JointKind, RagdollAsset, RagdollData, ShapeData};
use glam::{Quat, Vec3};
use serde_json::{Value, json};

use crate::Folder;

/// A folder with `man.gltf`: a skeleton with no mesh, in centimetres, whose names need quoting.
fn studio() -> Folder {
    let mut nodes: Vec<Value> = Vec::new();
    let mut chain = |mut parent: Option<usize>, bones: &[(&str, [f32; 3])], side: &str, x: f32| {
        for (name, [dx, y, z]) in bones {
            let index = nodes.len();
            nodes.push(json!({ "name": format!("{name}{side}"), "translation": [dx * x, y, z], "children": [] }));
            parent
                .replace(index)
                .into_iter()
                .for_each(|up| nodes[up]["children"].as_array_mut().unwrap().push(index.into()));
        }
    };
    let back = [
        ("Hips", [0., 98., 0.]),
        ("Spine", [0., 14., 0.]),
        ("</script>\"\n", [0., 16., 0.]),
        ("Head", [0., 30., 0.]),
    ];
    chain(None, &back, "", 1.0);
    for (side, x) in [(".L", 1.0), (".R", -1.0)] {
        chain(
            Some(2),
            &[("UpperArm", [19., 18., 0.]), ("Forearm", [30., 0., 0.]), ("Hand", [27., 0., 0.])],
            side,
            x,
        );
        let leg = [
            ("Thigh", [10., -5., 0.]),
            ("Shin", [0., -43., 0.]),
            ("Foot", [0., -42., 0.]),
            ("Toe", [0., -5., 13.]),
        ];
        chain(Some(0), &leg, side, x);
    }
    let folder = Folder::new();
    folder.write("man.gltf", json!({ "asset": { "version": "2.0" }, "nodes": nodes }).to_string());
    folder
}

impl Folder {
    fn fit(&self, arguments: &str) -> RagdollData {
        self.ok(&format!("cook ragdoll {arguments} -o out.ragdoll"));
        RagdollAsset::from_bytes(&self.read("out.ragdoll")).unwrap().data().clone()
    }
}

fn body<'a>(data: &'a RagdollData, name: &str) -> Option<&'a crumple::ragdoll::BodyData> {
    data.bodies.iter().find(|body| Some(body.bone) == data.skeleton.find(name))
}

fn mass(data: &RagdollData) -> f32 {
    data.bodies.iter().map(|body| body.mass).sum()
}

#[test]
fn a_rig_in_centimetres_cooks_with_no_settings_and_says_what_was_guessed() {
    let folder = studio();
    let (out, warnings) = folder.ok("cook ragdoll man.gltf -o out.ragdoll");
    assert!(
        out.contains("humanoid of 16 bodies") && warnings.contains("centimetres"),
        "{out}{warnings}"
    );
    let facts: Value = serde_json::from_str(&folder.ok("inspect out.ragdoll --json").0).unwrap();
    assert!((facts["mass"].as_f64().unwrap() - 70.0).abs() < 2.0);
    let knee =
        facts["bodies"].as_array().unwrap().iter().find(|body| body["bone"] == "Shin.L").unwrap();
    assert_eq!(
        (&knee["joint"]["kind"], &knee["joint"]["parent"]),
        (&json!("hinge"), &json!("Thigh.L"))
    );
    assert!(folder.ok("inspect out.ragdoll").0.contains("hinge on \"Thigh.L\", bend 0° to 135°"));
}

#[test]
fn flags_steer_the_fit() {
    let folder = studio();
    let data = folder
        .fit("man.gltf --scale 0.02 --mass 90 --max-bodies 13 --forward -z --role Toe.L=body");
    assert_eq!((data.unit, data.bodies.len(), data.forward), (0.02, 14, Vec3::NEG_Z));
    assert!((mass(&data) - 90.0).abs() < 1e-3 && body(&data, "Toe.L").is_some());
    assert!((folder.fit("man.gltf --height 3.1").unit - 0.02).abs() < 1e-6);
}

#[test]
fn a_description_gives_the_same_ragdoll_back_and_can_be_edited() {
    let folder = studio();
    let first = folder.fit("man.gltf --describe fit.toml");
    let text = String::from_utf8(folder.read("fit.toml")).unwrap();
    let again = folder.fit("man.gltf --settings fit.toml --describe again.toml");
    let settled = |text: &str| {
        Vec::from_iter(text.lines().filter(|line| !line.starts_with('#')).map(String::from))
    };
    assert_eq!(settled(&text), settled(&String::from_utf8(folder.read("again.toml")).unwrap()));
    assert_eq!((again.bodies.len(), again.unit), (16, first.unit));

    let tables = text.split("[[bodies]]").filter(|table| !table.contains("bone = \"Hand.L\""));
    let edited = Vec::from_iter(tables).join("[[bodies]]").replace("135.0]", "90.0]");
    folder.write("fit.toml", edited);
    let data = folder.fit("man.gltf --settings fit.toml");
    assert!(data.bodies.len() == 15 && body(&data, "Hand.L").is_none());
    assert_eq!(body(&data, "Shin.R").unwrap().joint.unwrap().bend[1], 90f32.to_radians());
    folder.fails("cook ragdoll man.gltf --settings fit.toml --scale 1 -o x", "another scale");
}

#[test]
fn a_few_keys_override_only_themselves() {
    let folder = studio();
    let fitted = folder.fit("man.gltf");
    folder.write(
        "some.toml",
        "ragdoll = { ignored_pairs = [['Hand.L', 'Head']] }
        [[bodies]]
        bone = 'Head'
        mass = 9
        shapes = [{ sphere = { centre = [0, 1.7, 0], radius = 0.2 } }]
        joint = { kind = 'pivot', friction = 2 }",
    );
    let data = folder.fit("man.gltf --settings some.toml");
    let (head, joint) = body(&data, "Head").map(|head| (head, head.joint.unwrap())).unwrap();
    assert_eq!((head.mass, joint.kind, joint.friction), (9.0, JointKind::Pivot, Some(2.0)));
    assert!(matches!(head.shapes[..], [ShapeData::Sphere { radius: 0.2, .. }]));
    assert_eq!((body(&data, "Shin.L"), data.ignored_pairs.len()), (body(&fitted, "Shin.L"), 1));
}

#[test]
fn mistakes_are_named_and_nothing_is_written() {
    let folder = studio();
    for (settings, expected) in [
        ("[[bodies]]\nbone = 'shin'", r#"no bone "shin"; it has ["Shin.L", "Shin.R"]"#),
        ("[[bodies]]\nbone = 'Head'\nmass = -1", r#"the body "Head": mass must be"#),
        ("[[bodies]]\nbone = 'Head'\njoint.bend = [20, 10]", "joint.bend must be"),
        ("[[bodies]]\nbone = 'Head'\njoint.parent = 'Toe.L'", "has no body"),
        ("[[bodies]]\nbone = 'Spine'\njoint.parent = 'Head'", "circle"),
        ("[[bodies]]\nbone = 'Hips'\njoint.bend = [0, 1]", "the root"),
        ("[[bodies]]\nbone = 'Head'\n[[bodies]]\nbone = '#3'", "listed twice"),
        ("[[bodies]]\nbone = 'Head'\nweight = 1", "unknown field `weight`"),
        ("[ragdoll]\nonly_listed = true", "must be listed"),
        ("[roles]\nHead = 'skull'", "unknown variant"),
    ] {
        folder.write("bad.toml", settings);
        folder.fails("cook ragdoll man.gltf --settings bad.toml -o x --describe y", expected);
    }
    folder.fails("cook ragdoll flag.obj -o x", "OBJ holds no skeleton");
    folder.fails("cook ragdoll man.gltf -o x --describe x", "different names");
    folder.fails("cook ragdoll man.gltf -o x --describe man.gltf", "also an input");
    folder.fails("cook ragdoll man.gltf -o x --mass -3", "fit.mass must be above 0");
    assert!(["x", "y", "x.source"].iter().all(|name| !folder.path(name).exists()));
}

#[test]
fn a_preview_finds_its_model_or_does_without() {
    let folder = studio();
    folder.ok("cook ragdoll man.gltf -o cooked/man.ragdoll");
    assert_eq!(folder.ok("preview cooked/man.ragdoll -o man.html --seconds 0.2").1, "");
    folder.fails("preview cooked/man.ragdoll -o man.gltf", "also an input");
    folder.fails("preview cooked/man.ragdoll -o x --clip Run", "no clip \"Run\"");
    folder.write(
        "man.gltf",
        String::from_utf8(folder.read("man.gltf")).unwrap().replace("Toe", "Ball"),
    );
    folder.fails("preview cooked/man.ragdoll -o x --model man.gltf", "is not the asset's");
    assert!(
        folder.ok("preview cooked/man.ragdoll -o x --seconds 0.2").1.contains("only its shapes")
    );
}

/// Cooks a real character with no settings, unless it is absent.
fn real(name: &str) -> Option<(Folder, RagdollData)> {
    let folder = Folder::with_character(name)?;
    let data = folder.fit(name);
    Some((folder, data))
}

fn number_before(text: &str, unit: &str) -> f32 {
    let head = text.split_once(unit).unwrap_or_else(|| panic!("{text}")).0;
    head.rsplit(' ').next().unwrap().parse().unwrap()
}

#[test]
fn real_characters_bend_the_right_way_and_tumble_to_rest() {
    for (file, forward, knee, elbow) in [
        ("CesiumMan.glb", Vec3::Z, "leg_joint_L_2", "Skeleton_arm_joint_R__2_"),
        ("Fox.glb", Vec3::Z, "b_LeftLeg02_016", "b_RightForeArm_07"),
        ("Mage.glb", Vec3::Z, "lowerleg.l", "lowerarm.r"),
        ("Godette_vrm_v4.vrm", Vec3::NEG_Z, "shin.l_Armature", "lowerarm.r_Armature"),
    ] {
        let Some((folder, data)) = real(file) else { continue };
        assert!((11..=19).contains(&data.bodies.len()) && data.forward == forward, "{file}");
        for (name, way) in [(knee, -forward), (elbow, forward)] {
            let joint = body(&data, name).and_then(|body| body.joint).unwrap();
            let folded = Quat::from_axis_angle(joint.bend_axis, joint.bend[0] + 1.5) * joint.axis;
            assert!(joint.kind == JointKind::Hinge && folded.dot(way) > 0.8, "{name}: {folded}");
        }
        let (out, warnings) = folder.ok("preview out.ragdoll -o page.html --seconds 15");
        assert!(warnings.is_empty() && out.contains("at rest"), "{file}: {out}{warnings}");
        assert!(number_before(&out, " m down") > 1.0, "{file}: {out}");
    }
}

#[test]
fn powered_cesium_man_follows_his_walk_within_five_degrees() {
    let Some((folder, _)) = real("CesiumMan.glb") else { return };
    let out = folder.ok("preview out.ragdoll -o page.html --seconds 0.1").0;
    assert!(number_before(&out, "° RMS") < 5.0, "{out}");
}
