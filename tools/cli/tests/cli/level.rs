//! `crumple cook level`, and `inspect` on what it writes.

use std::sync::Arc;

use crumple::collision::{Material, Shape, StartOverlap};
use crumple::glam::{DVec3, Vec3};
use serde_json::{Value, json};

use crate::Folder;

/// Four squares of 100 units in a row along x: with no material, of stone, of ice and of stone.
fn yard() -> Folder {
    let vertices = (0..10).map(|i| format!("v {} 0 {}\n", i / 2 * 100, i % 2 * 100));
    let faces = "f 1 2 4 3\nusemtl Old stone\nf 3 4 6 5\nusemtl Ice\nf 5 6 8 7\nf 1 1 2\nusemtl Old stone\nf 7 8 10 9\n";
    let folder = Folder::new();
    folder.write("yard.obj", String::from_iter(vertices) + faces);
    folder
}

fn cook(folder: &Folder, arguments: &str) -> Arc<Shape> {
    folder.ok(&format!("cook level {arguments} -o out.level"));
    Shape::from_bytes(&folder.read("out.level")).unwrap()
}

/// The material under the middle of each square, once it is 1 m wide.
fn underfoot(level: &Shape) -> [Material; 4] {
    [0.5, 1.5, 2.5, 3.5].map(|x| {
        let hit = level.cast_ray(DVec3::new(x, 1.0, 0.5), DVec3::Y * -2.0, StartOverlap::Report);
        level.material(hit.unwrap().part)
    })
}

#[test]
fn a_level_is_scaled_and_its_materials_are_numbered_as_they_appear() {
    let folder = yard();
    let level = cook(&folder, "yard.obj --scale 0.01");
    assert_eq!(level.bounds().size(), Vec3::new(4.0, 0.0, 1.0));
    assert_eq!(underfoot(&level).map(|material| material.user_id), [0, 1, 2, 1]);
    let (out, _) = folder.ok("cook level yard.obj -o out.level");
    assert!(out.contains("8 triangles") && out.contains("\"Ice\" has user id 2"), "{out}");
}

#[test]
fn materials_come_from_the_settings_file_and_flags_override_it() {
    let folder = yard();
    let settings = "[mesh]\nscale = 0.01\n[materials.Ice]\nfriction = 0.05\nuser_id = 3\n\
        [materials.\"Old stone\"]\nuser_id = 4\n[materials.Lava]\nuser_id = 5\n";
    folder.write("game.toml", settings);
    let found = underfoot(&cook(&folder, "yard.obj --settings game.toml --material Ice=70"));
    assert_eq!(found.map(|material| material.user_id), [0, 4, 70, 4]);
    assert_eq!(found.map(|material| material.friction), [0.6, 0.6, 0.05, 0.6]);
    let (_, warnings) = folder.ok("cook level yard.obj --material Ice=1 -o out.level");
    assert!(warnings.contains("Old stone"), "{warnings}");
}

#[test]
fn a_gltf_primitive_keeps_its_material() {
    let folder = Folder::new();
    let corners = |x: f32| [x, 0.0, 0.0, x, 0.0, 2.0, x + 2.0, 0.0, 0.0];
    let floats = [corners(0.0), corners(2.0)];
    folder.write(
        "yard.bin",
        Vec::from_iter(floats.as_flattened().iter().flat_map(|x| x.to_le_bytes())),
    );
    let accessor = |offset| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 3, "type": "VEC3"});
    let primitive = |index: u32| json!({"attributes": {"POSITION": index}, "material": 1 - index});
    let document = json!({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "yard.bin", "byteLength": 72}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}],
        "accessors": [accessor(0), accessor(36)],
        "materials": [{"name": "Sand"}, {}],
        "meshes": [{"primitives": [primitive(0), primitive(1)]}],
    });
    folder.write("yard.gltf", document.to_string());
    let level = cook(&folder, "yard.gltf --material Sand=8 --material #1=9");
    assert_eq!(underfoot(&level).map(|material| material.user_id), [9, 9, 8, 8]);
}

#[test]
fn inspect_counts_what_was_kept_and_dropped() {
    let folder = yard();
    cook(&folder, "yard.obj");
    let summary: Value = serde_json::from_str(&folder.ok("inspect out.level --json").0).unwrap();
    assert_eq!(
        (&summary["kind"], &summary["size"]),
        (&json!("level"), &json!([400.0, 0.0, 100.0]))
    );
    let report = &summary["report"];
    assert_eq!(
        [&report["triangles"], &report["degenerate_triangles"], &report["open_edges"]],
        [8, 1, 10]
    );
    assert_eq!(summary["materials"][1]["parts"], 4);
    assert!(folder.ok("inspect out.level").0.contains("user id 1, friction 0.6"));
    assert!(folder.ok("cook level yard.obj --scale 100 -o out.level").1.contains("--scale"));
}

#[test]
fn mistakes_are_named_and_leave_the_old_level() {
    let folder = yard();
    let before = cook(&folder, "yard.obj").to_bytes();
    folder.write("slick.toml", "[materials.Ice]\nfriction = -1\n");
    folder.write("line.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n");
    for (arguments, expected) in [
        ("yard.obj --scale 0", "scale must be above 0"),
        ("yard.obj --scale 1e5", "must be finite and within"),
        ("yard.obj --material ice=1", "its own are [\"Old stone\", \"Ice\"]"),
        ("yard.obj --material Ice", "expected a name"),
        ("yard.obj --settings slick.toml", "friction must be"),
        ("line.obj", "one with an area"),
    ] {
        folder.fails(&format!("cook level {arguments} -o out.level"), expected);
    }
    assert_eq!(folder.read("out.level"), before);
    folder.fails("cook level yard.obj -o yard.obj", "also an input");
    folder.write("cut.level", &before[..100]);
    folder.fails("inspect cut.level", "the shape is truncated");
}
