//! `cook cloth` and `inspect`.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use crumple::cloth::ClothAsset;
use glam::{Vec3, vec3};
use serde_json::json;

use crate::{Folder, flag};

fn vertices(asset: &ClothAsset) -> Vec<Vec3> {
    let data = asset.data();
    data.vertex_particles.iter().map(|&p| data.rest_positions[p as usize]).collect()
}

fn pinned(asset: &ClothAsset) -> Vec<usize> {
    let data = asset.data();
    (0..asset.vertex_count()).filter(|&v| data.vertex_particles[v] >= data.free_count).collect()
}

#[test]
fn an_obj_keeps_its_vertex_order_across_seams() {
    let folder = Folder::new();
    folder.write("seam.obj", flag() + "v 3 0 0\nv 2 1 0\nv 2 0 0\nv 2 4 0\nf 18 16 17\n");
    let asset = folder.cook("seam.obj --scale 0.5");
    let extra = [[3, 0], [2, 1], [2, 0], [2, 4]];
    let expected = (0..15).map(|i| [i % 3, i / 3]).chain(extra);
    let expected = Vec::from_iter(expected.map(|[x, y]| vec3(x as f32, y as f32, 0.0) / 2.0));
    assert_eq!(vertices(&asset), expected);
    assert_eq!(asset.particle_count(), 16);
}

#[test]
fn a_gltf_keeps_its_vertex_order_and_its_paint() {
    let folder = Folder::new();
    let rows = [[0., 1., 0.], [0., 0., 0.], [1., 0., 0.], [0., 0., 0.], [1., 1., 1.], [0., 0., 0.]];
    let bytes = Vec::from_iter(rows.as_flattened().iter().flat_map(|x: &f32| x.to_le_bytes()));
    let accessor = |at| json!({ "bufferView": 0, "byteOffset": at, "componentType": 5126, "count": 3, "type": "VEC3" });
    let document = |uri: &str| {
        let document = json!({
            "asset": { "version": "2.0" },
            "nodes": [{ "mesh": 0, "translation": [0, 0, 2] }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "COLOR_0": 1 } }] }],
            "accessors": [accessor(0), accessor(36)],
            "bufferViews": [{ "buffer": 0, "byteLength": 72 }],
            "buffers": [{ "uri": uri }],
        });
        document.to_string()
    };
    folder.write(
        "inline.gltf",
        document(&format!("data:;base64,{}", BASE64_STANDARD.encode(&bytes))),
    );
    let asset = folder.cook("inline.gltf --pin-colour black");
    assert_eq!(vertices(&asset), [vec3(0., 1., 2.), vec3(0., 0., 2.), vec3(1., 0., 2.)]);
    assert_eq!(pinned(&asset), [0, 2]);

    folder.write("side.gltf", document("side.bin"));
    folder.write("side.bin", bytes);
    folder.fails("cook cloth side.gltf -o side.bin", "also an input");
}

#[test]
fn pins_come_from_a_rule_a_colour_or_a_list() {
    let folder = Folder::new();
    for (flags, expected) in [
        ("", &[12, 13, 14][..]),
        ("--up -y", &[0, 1, 2]),
        ("--pin none", &[]),
        ("--pin top-band --pin-band 0.3", &[9, 10, 11, 12, 13, 14]),
        ("--pin-colour red", &[0, 3, 6, 9, 12]),
        ("--pin-color red --pin top-rim", &[0, 3, 6, 9, 12, 13, 14]),
        ("--pin-vertices 12,14", &[12, 14]),
        ("--max-distance 0.2 --max-distance-channel blue", &[0, 3, 6, 9, 12]),
    ] {
        assert_eq!(pinned(&folder.cook(&format!("flag.obj {flags}"))), expected, "{flags}");
    }
}

#[test]
fn paint_scales_the_maximum_distance() {
    let asset = Folder::new().cook("flag.obj --max-distance 0.5 --max-distance-channel green");
    let data = asset.data();
    let reach = |vertex: usize| data.max_distances[data.vertex_particles[vertex] as usize];
    assert_eq!([reach(0), reach(1)], [0.05, 0.5]);
}

#[test]
fn inspect_measures_a_sheet() {
    let folder = Folder::new();
    folder.cook("flag.obj --height 1");
    folder.write("heavy.toml", "[cloth]\ndensity = 3");
    let summary = folder.inspect("--settings heavy.toml");
    for (pointer, expected) in [
        ("/vertices", 15.0),
        ("/triangles", 16.0),
        ("/pins", 3.0),
        ("/size/0", 0.5),
        ("/size/1", 1.0),
        ("/area", 0.5),
        ("/mass", 1.5),
        ("/quality/shortest_edge", 0.25),
        ("/quality/longest_edge", 0.125f64.sqrt()),
        ("/quality/smallest_angle", 45.0),
        ("/report/parts", 1.0),
    ] {
        let got = summary.pointer(pointer).unwrap().as_f64().unwrap();
        assert!((got - expected).abs() < 1e-5, "{pointer} is {got}");
    }
    assert_eq!(summary["warnings"], json!([]));
    let (text, _) = folder.ok("inspect out.cloth");
    assert!(text.contains("0.5 m²") && text.contains("250 to 354 mm"), "{text}");
}

#[test]
fn likely_mistakes_are_warned_of() {
    let folder = Folder::new();
    folder.write("loose.obj", flag() + "v 3 0 0\nv 4 0 0\nv 4 0.01 0\nf -3 -2 -1\n");
    for (arguments, expected) in [
        ("flag.obj --scale 100", "400 m across"),
        ("flag.obj --pin none", "nothing is pinned"),
        ("flag.obj --pin top-band --pin-band 1", "every particle is pinned"),
        ("loose.obj --pin-colour red", "1 of 2"),
        ("loose.obj", "under 5°"),
    ] {
        let (_, warnings) = folder.ok(&format!("cook cloth {arguments} -o out.cloth"));
        assert!(warnings.starts_with("warning: ") && warnings.contains(expected), "{warnings}");
        assert!(folder.inspect("")["warnings"].to_string().contains(expected));
    }
    // Nor does the progress bar show, off a terminal.
    assert_eq!(folder.ok("cook cloth flag.obj -o out.cloth").1, "");
}

#[test]
fn flags_override_the_settings_file() {
    let folder = Folder::new();
    let settings =
        "\u{feff}[mesh]\r\nheight = 2\r\npin_colour = 'red'\r\n[cook]\r\nbending = 'dihedral'";
    folder.write("s.toml", settings);
    let same = |a: &str, b: &str| assert_eq!(folder.cook(a).data(), folder.cook(b).data());
    same("flag.obj --settings s.toml", "flag.obj --scale 0.5 --pin-colour red --bending dihedral");
    assert!(folder.inspect("")["constraints"]["hinges"].as_u64().unwrap() > 0);
    same("flag.obj --settings s.toml --scale 1 --bending edge", "flag.obj --pin-colour red");
}

#[test]
fn a_failure_says_why_and_leaves_the_old_output() {
    let folder = Folder::new();
    folder.write("out.cloth", "precious");
    folder.write("level.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3");
    folder.write("line.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3");
    folder.write("broken.obj", flag() + "f 1 2 99");
    folder.write("typo.toml", "[cook]\nweld = 1");
    folder.write("range.toml", "[cloth]\ndensity = -1");
    folder.write("both.toml", "[mesh]\nscale = 1\nheight = 1");
    let files = || fs::read_dir(folder.path("")).unwrap().count();
    let before = files();
    for (arguments, expected) in [
        ("missing.obj", "cannot open missing.obj"),
        ("broken.obj", "broken.obj: line 24"),
        ("typo.toml", "not OBJ, glTF"),
        ("line.obj", "area"),
        ("level.obj --height 1", "no height"),
        ("level.obj --pin-colour red", "no vertex colours"),
        ("flag.obj --pin-colour blue", "painted blue"),
        ("flag.obj --pin-vertices 15", "counted from 0"),
        ("flag.obj --part Cape", "no part \"Cape\""),
        ("flag.obj --scale -1", "scale must be above 0, got -1"),
        ("flag.obj --height nan", "height must be above 0"),
        ("flag.obj --scale 1 --height 1", "cannot be used with"),
        ("flag.obj --pin-band 2", "pin_band"),
        ("flag.obj --max-distance-channel red", "--max-distance"),
        ("flag.obj --settings typo.toml", "weld_distance"),
        ("flag.obj --settings range.toml", "cloth.density"),
        ("flag.obj --settings both.toml", "cannot both"),
    ] {
        folder.fails(&format!("cook cloth {arguments} -o out.cloth"), expected);
    }
    assert_eq!((folder.read("out.cloth"), files()), (b"precious".into(), before));
}

#[test]
fn an_output_never_replaces_an_input() {
    let folder = Folder::new();
    folder.cook("flag.obj");
    folder.fails("cook cloth flag.obj -o ./flag.obj", "also an input");
    folder.fails("preview out.cloth -o out.cloth", "also an input");
    folder.fails("cook cloth flag.obj -o .", "not a regular file");
    assert_eq!(folder.read("flag.obj"), flag().as_bytes());
    folder.ok("cook cloth flag.obj -o new/folder/flag.cloth");
    assert_eq!(folder.read("new/folder/flag.cloth"), folder.read("out.cloth"));
}

#[test]
fn inspect_refuses_what_is_not_a_whole_asset() {
    let folder = Folder::new();
    folder.write("cut.cloth", &folder.cook("flag.obj").to_bytes()[..100]);
    folder.fails("inspect cut.cloth --json", "truncated");
    folder.fails("inspect flag.obj", "run `crumple cook` on it first");
}

#[test]
fn odd_names_and_a_missing_material_file_change_nothing() {
    let folder = Folder::new();
    let clean = folder.cook("flag.obj").to_bytes();
    std::fs::create_dir(folder.path("Mes modèles")).unwrap();
    let (input, output) = ("Mes modèles/Drapeau d'été.OBJ", "Mes modèles/旗 1.CLOTH");
    folder.write(input, format!("mtllib long gone.mtl\nusemtl silk\n{}", crate::flag()));
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_crumple"));
    command.args(["cook", "cloth", input, "-o", output]).current_dir(&folder.0);
    assert!(command.output().unwrap().status.success());
    assert_eq!(folder.read(output), clean);
}
