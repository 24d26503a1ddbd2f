//! Garments, bakes and fields.

use crumple::Asset;
use crumple::cloth::{ClothAsset, ClothBake};
use serde_json::Value;

use super::Folder;

#[test]
fn the_mages_cape_is_skinned_previewed_and_baked_from_his_file() {
    let Some(folder) = Folder::with_character("Mage.glb") else { return };
    assert!(folder.cook("Mage.glb --part Mage_Cape --unskinned").data().skin.is_none());
    folder.fails("cook bake out.cloth -o cape.bake", "not skinned");

    let cape = folder.cook("Mage.glb --part Mage_Cape");
    let (data, skin) = (cape.data(), cape.data().skin.as_ref().unwrap());
    assert_eq!(cape.vertex_count(), 56);
    assert!(
        skin.influences.iter().all(|it| skin.skeleton.bones()[it[0].0 as usize].name == "chest")
    );
    assert!(skin.colliders.len() >= 8 && data.pin_count() > 1);
    assert!(data.rest_positions[data.free_count as usize..].iter().all(|pin| pin.y > 0.9));

    folder.write("calm.toml", "[cloth]\ndamping = 4");
    let (out, warnings) =
        folder.ok("preview out.cloth -o cape.html --seconds 9 --settings calm.toml");
    let strain = out.split("mean strain ").nth(1).and_then(|it| it.split('%').next()).unwrap();
    assert!(strain.parse::<f32>().unwrap() < 1.0 && warnings.is_empty(), "{out}{warnings}");

    let speed = out.split("top speed ").nth(1).and_then(|it| it.split(' ').next()).unwrap();
    assert!(speed.parse::<f32>().unwrap() < 0.01, "it never calms down: {out}");

    folder.ok("cook bake out.cloth -o cape.bake --speed 1.5");
    let bake = ClothBake::from_bytes(&folder.read("cape.bake")).unwrap();
    assert_eq!(
        bake.asset_hash(),
        ClothAsset::from_bytes(&folder.read("out.cloth")).unwrap().content_hash()
    );
    let summary: Value = serde_json::from_str(&folder.ok("inspect cape.bake --json").0).unwrap();
    assert_eq!(summary["particles"], data.free_count);
    folder.fails("cook bake out.cloth -o cape.bake --clip Moonwalk", "Moonwalk");
}

#[test]
fn inspect_warns_of_a_stiffness_that_the_substeps_cannot_reach() {
    let folder = Folder::new();
    folder.cook("flag.obj --scale 0.05");
    let warnings = |rate: u32| {
        folder.write(
            "stiff.toml",
            format!("[cloth]\nstretch_compliance = 1e-4\nsubstep_rate = {rate}"),
        );
        folder.inspect("--settings stiff.toml")["warnings"].to_string()
    };
    assert!(warnings(960).contains("a stretch_compliance of 0.0001 is stiffer than 960 substeps"));
    assert_eq!(warnings(20_000), "[]");
}

#[test]
fn a_field_encloses_its_meshs_volume() {
    let folder = Folder::new();
    folder.write(
        "wedge.obj",
        "v 0 0 0\nv 100 0 0\nv 0 100 0\nv 0 0 100\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
    );
    folder.ok("cook field wedge.obj --scale 0.01 --resolution 60 -o wedge.field");
    let summary: Value = serde_json::from_str(&folder.ok("inspect wedge.field --json").0).unwrap();
    // It counts samples, so the layers on its faces may go either way.
    assert!((6.0 * summary["volume"].as_f64().unwrap() - 1.0).abs() < 0.12, "{summary}");
    assert!(folder.ok("cook field flag.obj -o flag.field").1.contains("encloses nothing"));
    folder.fails("cook field flag.obj --resolution 1 -o flag.field", "resolution must be from 4");
}
