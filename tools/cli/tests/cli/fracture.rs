//! `cook fracture`, and what `inspect` and `preview` make of it.

use std::io::Write;
use std::sync::Arc;

use crumple::destruction::DestructibleAsset;
use glam::{Vec2, Vec3};
use serde_json::Value;

use crate::Folder;

/// A unit cube at `x`, whose UVs are its y and z, and whose normals point out of its corners.
pub fn cube(name: &str, x: i32) -> String {
    let corner = |i: i32| {
        let [a, b, c] = [i & 1, i >> 1 & 1, i >> 2];
        format!("v {} {b} {c}\nvt {b} {c}\nvn {} {} {}\n", x + a, 2 * a - 1, 2 * b - 1, 2 * c - 1)
    };
    let face =
        |ring: [i32; 4]| format!("f {}\n", ring.map(|i| format!("{0}/{0}/{0}", i - 8)).join(" "));
    let faces =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    format!("o {name}\nusemtl {name}\n")
        + &String::from_iter((0..8).map(corner).chain(faces.map(face)))
}

impl Folder {
    fn fracture(&self, arguments: &str) -> (Arc<DestructibleAsset>, Value) {
        self.ok(&format!("cook fracture {arguments} -o out.bin"));
        let summary = serde_json::from_str(&self.ok("inspect out.bin --json").0).unwrap();
        (DestructibleAsset::from_bytes(&self.read("out.bin")).unwrap(), summary)
    }
}

#[test]
fn chunks_keep_the_files_uvs_normals_and_materials() {
    let folder = Folder::new();
    folder.write("cubes.obj", cube("oak", 0) + &cube("ash", 3));
    let (asset, summary) = folder.fracture("cubes.obj --chunks 2,6 --scale 2 --density 10");
    assert_eq!((&summary["open_chunks"], &summary["interior_material"]), (&0.into(), &2.into()));
    assert!((summary["mass"].as_f64().unwrap() - 160.0).abs() < 0.01);
    for mesh in asset.data().chunks.iter().map(|chunk| &chunk.mesh) {
        for (triangle, &material) in
            mesh.triangles.iter().zip(&mesh.materials).filter(|it| *it.1 < 2)
        {
            for vertex in triangle.map(|index| mesh.vertices[index as usize]) {
                let place = vertex.position / 2.0 - Vec3::X * 3.0 * material as f32;
                assert!(vertex.uv.distance(Vec2::new(place.y, place.z)) < 1e-4);
                assert!(vertex.normal.distance((place - 0.5).normalize()) < 1e-3);
            }
        }
    }
}

#[test]
fn flags_and_the_settings_file_choose_the_cuts() {
    let folder = Folder::new();
    folder.write("cubes.obj", cube("a", 0) + &cube("b", 1));
    let counts = |arguments: &str| {
        let summary = folder.fracture(&format!("cubes.obj {arguments}")).1;
        ["chunks", "bonds", "anchors"].map(|key| summary[key].as_u64().unwrap())
    };
    assert_eq!(counts("--pieces --anchor -x"), [2, 1, 1]);
    assert_eq!(counts("--slices 4,1,1 --anchor -y"), [4, 3, 4]);
    assert_eq!(counts("--pattern radial --chunks 12 --centre 1,0.5,0.5")[0], 12);
    let file = "[fracture]\nanchors = [{ side = [0, 1, 0] }]\n[[fracture.levels]]\npattern = 'planes'\n\
                planes = [[[0, 0.5, 0], [0, 1, 0]]]\n[destructible]\nhardness = 1e9\n";
    folder.write("cuts.toml", file);
    assert_eq!(counts("--settings cuts.toml"), [2, 1, 1]);
    assert!(
        folder
            .ok("preview out.bin -o page.html --seconds 1 --settings cuts.toml")
            .0
            .contains("0 of 2 bonds")
    );

    folder.fails("cook fracture cubes.obj --chunks 0 -o x", "levels[0].chunks must be from 1");
    folder.fails("cook fracture cubes.obj --slices 1,2 -o x", "three numbers");
    folder.write("bad.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1/1 2/1 3/1\n");
    folder.fails("cook fracture bad.obj -o x", "line 4");
    assert!(folder.ok("cook fracture flag.obj -o x").0.contains("open parts thickened: 1"));
}

#[test]
fn every_prop_breaks_into_closed_chunks_and_can_be_previewed() {
    let beside = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/assets");
    let props = std::env::var_os("CRUMPLE_ASSETS").map_or(beside, Into::into).join("props");
    let Ok(files) = std::fs::read_dir(&props) else {
        // Past the test harness, which hides what a passing test prints.
        let _ = writeln!(std::io::stderr(), "skipped: {} is absent", props.display());
        return;
    };
    let folder = Folder::new();
    for file in files.map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        folder.write(&name, std::fs::read(file.path()).unwrap());
        for chunks in [1000, 200, 20] {
            let summary = folder.fracture(&format!("{name} --chunks {chunks}")).1;
            let figure = |key: &str| summary[key].as_f64().unwrap();
            assert!(
                figure("chunks") >= 0.99 * f64::from(chunks) && figure("open_chunks") == 0.0,
                "{summary}"
            );
            assert!((figure("volume") / figure("source_volume") - 1.0).abs() < 1e-3, "{summary}");
        }
        let (said, warned) = folder.ok("preview out.bin -o page.html --seconds 2");
        assert!(!said.contains(" 1 pieces") && warned.is_empty(), "{name}: {said}{warned}");
    }
}
