//! `cook soft`, and what `inspect` and `preview` make of it.

use std::sync::Arc;

use crumple::soft::{SoftAsset, SoftMaterial};
use glam::Vec3;
use serde_json::Value;

use crate::Folder;
use crate::fracture::cube;
use crate::pages::figure;

/// Each file's count of tets and its volume, as its source gives them.
const TET_FILES: [(&str, u64, f64); 7] = [
    ("octahedron.node", 1224, 85.3333),
    ("octahedron.ele", 1224, 85.3333),
    ("msh_tetra.msh", 127, 0.0182792),
    ("link.msh", 673, 0.102043),
    ("tet4.inp", 264, 1.0),
    ("elbow.mesh", 8161, 0.000877362),
    ("cylinder.vtk", 1348, 0.00012246),
];
/// With the volumes of those that are closed.
const PROPS: [(&str, Option<f64>); 5] = [
    ("spot_control_mesh.obj", Some(0.844791)),
    ("torus.obj", Some(1.21878)),
    ("koala_low_resolution.obj", Some(56.1112)),
    ("chair.gltf.glb", None),
    ("barrel_large.gltf.glb", None),
];

/// A tet of a sixth, with legs of 1.
const TET: &str = "*Node\n1,0,0,0\n2,1,0,0\n3,0,1,0\n4,0,0,1\n*Element,type=C3D4\n1,1,2,3,4\n";

impl Folder {
    /// Cooks into `out.soft`. With the asset comes all that the command said.
    pub fn soft(&self, arguments: &str) -> (Arc<SoftAsset>, String) {
        let (out, error) = self.ok(&format!("cook soft {arguments} -o out.soft"));
        (SoftAsset::from_bytes(&self.read("out.soft")).unwrap(), out + &error)
    }

    /// Checks that `out.soft` lands in one piece.
    fn drops_whole(&self, name: &str) {
        let (said, warned) = self.ok("preview out.soft -o page.html --seconds 0.6");
        assert!(figure(&said, "at the end: ") > 90.0, "{name}: {said}");
        assert!(
            said.contains(" 0 tets inside out") && !warned.contains("blew up"),
            "{name}: {said}"
        );
    }

    fn soft_summary(&self) -> Value {
        serde_json::from_str(&self.ok("inspect out.soft --json").0).unwrap()
    }
}

#[test]
fn real_tets_keep_their_count_and_volume() {
    let Some(folder) = Folder::with_all(&["tets"]) else { return };
    for (name, tets, volume) in TET_FILES {
        folder.soft(name);
        let summary = folder.soft_summary();
        assert_eq!(summary["tets"], tets, "{name}");
        assert!((summary["volume"].as_f64().unwrap() / volume - 1.0).abs() < 1e-5, "{summary}");
        folder.drops_whole(name);
    }
}

#[test]
fn real_props_are_filled_with_no_slivers() {
    let Some(folder) = Folder::with_all(&["props"]) else { return };
    for (name, volume) in PROPS {
        let quality = folder.soft(name).0.quality();
        let summary = folder.soft_summary();
        let value = |key: &str| summary[key].as_f64().unwrap();
        let volume = volume.unwrap_or(value("source_volume"));
        assert!((value("tets") / 2000.0 - 1.0).abs() < 0.1, "{name}: {summary}");
        assert!((value("volume") / volume - 1.0).abs() < 0.05, "{name}: {summary}");
        assert!(quality.min_dihedral_angle > 10.0 && quality.parts == 1, "{name}: {summary}");
        folder.drops_whole(name);
    }
}

#[test]
fn a_surfaces_materials_become_regions_and_flags_override_the_settings() {
    let folder = Folder::new();
    folder.write("cubes.obj", cube("oak", 0) + &cube("ash", 3));
    let file = "[mesh]\nscale = 0.5\npin_sets = ['oak']\n[soft_cook]\ntet_count = 5000\n\
                [soft_material]\npreset = 'jelly'\ndensity = 1\n\
                [regions.ash]\npreset = 'rubber'\nyield_strain = 0.1\n";
    folder.write("soft.toml", file);
    let (asset, said) = folder.soft("cubes.obj --settings soft.toml --tets 400 --density 500");
    let data = asset.data();
    let oak = SoftMaterial { density: 500.0, ..SoftMaterial::JELLY };
    assert_eq!(data.materials, [oak, SoftMaterial { yield_strain: 0.1, ..SoftMaterial::RUBBER }]);
    assert!(data.tets.len().abs_diff(400) < 40 && said.contains("2 parts"), "{said}");
    assert!((asset.mass() / 200.0 - 1.0).abs() < 0.05, "{said}");
    for (index, tet) in data.tets.iter().enumerate() {
        assert_eq!(data.region(index), usize::from(data.nodes[tet[0] as usize].x > 1.0));
    }
    assert!(data.pins.len() == 8 && data.pins.iter().all(|&it| data.nodes[it as usize].x < 1.0));
    assert!(data.render.as_ref().unwrap().normals[0].distance(-Vec3::ONE.normalize()) < 1e-6);
}

#[test]
fn a_files_tets_can_be_scaled_pinned_and_given_a_surface() {
    let folder = Folder::new();
    folder.write("tet.inp", TET);
    folder.write("face.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 3 2\n");
    let asset = folder.soft("tet.inp --height 0.3 --render face.obj --pin-side -z").0;
    let (data, summary) = (asset.data(), folder.soft_summary());
    assert_eq!(data.pins, [0, 1, 2]);
    assert_eq!(data.render.as_ref().unwrap().positions, data.nodes[..3]);
    assert!((summary["volume"].as_f64().unwrap() - 0.027 / 6.0).abs() < 1e-8, "{summary}");
    assert!(folder.ok("inspect out.soft").0.contains("54.7° to 90.0°"));
}

#[test]
fn a_preview_drops_pokes_and_lifts_a_loose_body_and_swings_a_pinned_one() {
    let folder = Folder::new();
    folder.write("cube.obj", cube("a", 0));
    let preview = |flags: &str| folder.ok(&format!("preview out.soft -o page.html {flags}"));
    let speed = |flags| figure(&preview(flags).0, "top speed ");
    folder.soft("cube.obj --tets 162 --scale 0.2");
    assert!((speed("--seconds 0.05") - 0.49).abs() < 0.02, "it starts in free fall");
    assert!(speed("--seconds 5") > 0.05, "it is lifted");
    let (said, warned) = preview("");
    assert!(figure(&said, "felt up to ") > 10.0 && warned.is_empty(), "{said}{warned}");
    assert!(figure(&said, "top speed ") < 0.01 && figure(&said, "at the end: ") > 99.0, "{said}");

    folder.soft("cube.obj --tets 162 --scale 0.2 --pin-side y");
    assert!(speed("--seconds 2.5") > 0.2 && speed("") < 0.01);
}

#[test]
fn a_preview_stiffens_what_would_be_crushed_unless_it_is_given_settings() {
    let folder = Folder::new();
    folder.write("cube.obj", cube("a", 0));
    folder.soft("cube.obj --tets 48 --material jelly");
    let preview = "preview out.soft -o page.html --seconds 0.1";
    assert!(folder.ok(preview).1.contains("times as stiff"));
    folder.write("soft.toml", "[soft]\nsolver = 'accurate'\ngravity_scale = 0");
    let (said, warned) = folder.ok(&format!("{preview} --settings soft.toml"));
    assert!(figure(&said, "top speed ") < 1e-3 && warned.is_empty(), "{said}{warned}");
    folder.write("soft.toml", "[soft]\nfriction = -1");
    folder.fails(&format!("{preview} --settings soft.toml"), "soft.friction");
}

#[test]
fn slivers_that_stay_are_named() {
    let folder = Folder::new();
    folder.write("tet.inp", TET.replace("4,0,0,1", "4,0,0,0.01"));
    assert!(folder.soft("tet.inp").1.contains("under 10°: 1 (tets 0)"));
    assert_eq!(folder.soft_summary()["quality"]["slivers"], serde_json::json!([0]));
}

#[test]
fn mistakes_are_named_and_write_nothing() {
    let folder = Folder::new();
    folder.write("tet.inp", TET.replace("C3D4", "C3D4,elset=Liver"));
    for (arguments, expected) in [
        ("tet.inp --poisson-ratio 0.5", "poisson_ratio must be from 0 to 0.49"),
        ("tet.inp --region Lung=jelly", "nothing called \"Lung\"; it has [\"Liver\"]"),
        ("tet.inp --region Liver=steel", "jelly, muscle or rubber"),
        ("tet.inp --pin-vertices 4", "pins[0]"),
        ("tet.inp --scale -1", "scale must be above 0"),
        ("flag.obj --tets 2", "tet_count"),
        ("flag.obj --render flag.obj", "--render goes with a file of tets"),
    ] {
        folder.fails(&format!("cook soft {arguments} -o out.soft"), expected);
    }
    folder.fails("cook cloth tet.inp -o out.soft", "tets are for `crumple cook soft`");
    folder.fails("inspect tet.inp", "run `crumple cook soft` on it first");
    assert!(!folder.path("out.soft").exists());
}
