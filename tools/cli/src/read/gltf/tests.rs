use std::f64::consts::FRAC_1_SQRT_2;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use crate::read::{Mesh, mesh};

const SQUARE: [Vec3; 4] = [Vec3::ZERO, Vec3::X, Vec3::new(1.0, 1.0, 0.0), Vec3::Y];

/// Interleaved positions and colours, then indices, then a matrix that moves 5 down.
fn buffer() -> Vec<u8> {
    let floats = |values: &[f32]| Vec::from_iter(values.iter().flat_map(|x| x.to_le_bytes()));
    let vertices = SQUARE.map(|p| [floats(&p.to_array()), vec![255, 51, 0, 255]].concat());
    let matrix = Mat4::from_translation(Vec3::new(0.0, -5.0, 0.0)).to_cols_array();
    [vertices.concat(), vec![0, 1, 2, 0, 2, 3, 0, 0], floats(&matrix)].concat()
}

fn square() -> Value {
    json!({
        "asset": { "version": "2.0" },
        "extensionsRequired": ["KHR_texture_basisu"],
        "images": [{ "uri": "missing.png" }],
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": "Flag", "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "COLOR_0": 1 }, "indices": 2 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 0, "byteOffset": 12, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4" },
            { "bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR" },
            { "bufferView": 2, "componentType": 5126, "count": 1, "type": "MAT4" },
        ],
        "bufferViews": [
            { "buffer": 0, "byteLength": 64, "byteStride": 16 },
            { "buffer": 0, "byteOffset": 64, "byteLength": 6 },
            { "buffer": 0, "byteOffset": 72, "byteLength": 64 },
        ],
        "buffers": [{ "uri": format!("data:;base64,{}", BASE64_STANDARD.encode(buffer())) }],
    })
}

fn glb() -> Vec<u8> {
    let mut document = square();
    document["buffers"] = json!([{}]);
    let chunk =
        |kind: &[u8], body: &[u8]| [&(body.len() as u32).to_le_bytes(), kind, body].concat();
    let body =
        [chunk(b"JSON", document.to_string().as_bytes()), chunk(b"BIN\0", &buffer())].concat();
    [b"glTF\x02\0\0\0", &(12 + body.len() as u32).to_le_bytes()[..], &body].concat()
}

fn read_bytes(bytes: &[u8], parts: &[String]) -> Result<Mesh, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("side file.bin"), buffer()).unwrap();
    std::fs::write(folder.path().join("model.gltf"), bytes).unwrap();
    mesh(&folder.path().join("model.gltf"), parts).map_err(|error| format!("{error:#}"))
}

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Mesh, String> {
    let mut document = square();
    edit(&mut document);
    read_bytes(document.to_string().as_bytes(), &[])
}

fn normals(mesh: &Mesh) -> Vec<Vec3> {
    let corners = mesh.triangles.iter().map(|t| t.map(|i| mesh.positions[i as usize]));
    corners.map(|[a, b, c]| (b - a).cross(c - a).normalize()).collect()
}

#[test]
fn buffers_may_be_inline_beside_or_in_the_container() {
    let beside = edited(|d| d["buffers"][0]["uri"] = json!("side%20file.bin")).unwrap();
    assert_eq!(beside.side_files.len(), 1);
    for mesh in [beside, edited(|_| {}).unwrap(), read_bytes(&glb(), &[]).unwrap()] {
        assert_eq!(mesh.positions, SQUARE);
        assert_eq!(mesh.triangles, [[0, 1, 2], [0, 2, 3]]);
        assert_eq!(mesh.colours, [Some([1.0, 0.2, 0.0, 1.0]); 4]);
    }
}

#[test]
fn transforms_nest_and_a_mirror_keeps_the_front_in_front() {
    let mesh = edited(|d| {
        d["nodes"] = json!([
            { "children": [1], "translation": [0, 0, 7], "rotation": [0, 0, FRAC_1_SQRT_2, FRAC_1_SQRT_2] },
            { "mesh": 0, "scale": [-2, 1, 1] },
            { "mesh": 0, "name": "outside the scene" },
        ]);
    })
    .unwrap();
    assert_eq!(mesh.positions.len(), 4);
    assert!(mesh.positions[1].abs_diff_eq(Vec3::new(0.0, -2.0, 7.0), 1e-6));
    assert!(normals(&mesh).iter().all(|normal| normal.abs_diff_eq(Vec3::Z, 1e-6)));
}

#[test]
fn integers_may_be_written_as_decimals() {
    assert_eq!(edited(|d| d["accessors"][0]["count"] = json!(4.0)).unwrap().positions, SQUARE);
    assert!(edited(|d| d["accessors"][0]["count"] = json!(3.5)).unwrap_err().contains("3.5"));
}

#[test]
fn strips_and_fans_need_no_indices() {
    for (mode, expected) in [(5, [[0, 1, 2], [1, 3, 2]]), (6, [[0, 1, 2], [0, 2, 3]])] {
        let primitive = json!({ "attributes": { "POSITION": 0 }, "mode": mode });
        assert_eq!(
            edited(|d| d["meshes"][0]["primitives"][0] = primitive).unwrap().triangles,
            expected
        );
    }
}

#[test]
fn primitives_share_vertices_only_when_the_file_does() {
    let mesh = edited(|d| {
        let first = d["meshes"][0]["primitives"][0].clone();
        let plain = json!({ "attributes": { "POSITION": 0 }, "indices": 2 });
        let lines = json!({ "attributes": { "POSITION": 0 }, "mode": 1 });
        d["meshes"][0]["primitives"] = json!([first, first, lines, plain]);
    })
    .unwrap();
    assert_eq!((mesh.positions.len(), mesh.triangles.len()), (8, 6));
    assert_eq!((mesh.triangles[5], mesh.colours[7]), ([4, 6, 7], None));
}

#[test]
fn sparse_values_replace_their_rows() {
    let sparse = json!({
        "count": 1,
        "indices": { "bufferView": 1, "byteOffset": 5, "componentType": 5121 },
        "values": { "bufferView": 2, "byteOffset": 48 },
    });
    let mesh = edited(|d| d["accessors"][0]["sparse"] = sparse).unwrap();
    assert_eq!(mesh.positions[2..], [SQUARE[2], Vec3::new(0.0, -5.0, 0.0)]);
}

#[test]
fn a_skinned_mesh_follows_its_skeleton_and_not_its_node() {
    let mesh = edited(|d| {
        d["nodes"] =
            json!([{ "mesh": 0, "skin": 0, "scale": [9, 9, 9] }, { "translation": [0, 5, 0] }]);
        d["skins"] = json!([{ "joints": [1], "inverseBindMatrices": 3 }]);
    });
    assert_eq!(mesh.unwrap().positions, SQUARE);
}

#[test]
fn a_part_brings_only_its_own_vertices() {
    let mut document = square();
    document["nodes"] = json!([
        { "name": "Body", "mesh": 0, "children": [1] },
        { "name": "Cape", "mesh": 0, "translation": [0, 0, 1] },
    ]);
    let read = |part: &str| read_bytes(document.to_string().as_bytes(), &[part.into()]);
    assert_eq!(read("Cape").unwrap().positions, SQUARE.map(|p| p + Vec3::Z));
    assert!(read("Hat").unwrap_err().contains(r#"["Body", "Cape"]"#));
}

#[test]
fn errors_say_what_is_wrong() {
    for (pointer, value, expected) in [
        ("/extensionsRequired/0", json!("KHR_draco_mesh_compression"), "without compression"),
        ("/extensionsRequired/0", json!("EXT_meshopt_compression"), "without compression"),
        ("/asset/version", json!("1.0"), "export it as 2.0"),
        ("/buffers/0/uri", json!("gone.bin"), "gone.bin is missing"),
        ("/nodes/0", json!({ "children": [0] }), "loop"),
        ("/accessors/0/type", json!("VEC2"), "not VEC3"),
        ("/accessors/0/count", json!(5), "past the end"),
        ("/accessors/0/count", json!(1u64 << 31), "too large"),
        ("/accessors/2/count", json!(5), "whole triangles"),
    ] {
        let error = edited(|d| *d.pointer_mut(pointer).unwrap() = value).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_damaged_file_is_an_error_or_a_sound_mesh() {
    let whole = glb();
    for at in 0..whole.len() {
        assert!(read_bytes(&whole[..at], &[]).is_err());
        for byte in [b'0', b'9', 0xff] {
            let mut damaged = whole.clone();
            damaged[at] = byte;
            let Ok(mesh) = read_bytes(&damaged, &[]) else { continue };
            assert!(mesh.triangles.iter().flatten().all(|&i| (i as usize) < mesh.positions.len()));
            assert!(mesh.positions.iter().all(|position| position.is_finite()));
        }
    }
}
