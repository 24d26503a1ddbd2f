//! `preview` and `view`. What a page shows in a browser is tested with the viewer.

use std::io::Write;
use std::path::{Path, PathBuf};

use crumple::capture::{Capture, CaptureSettings};
use crumple::cloth::ClothDesc;
use crumple::{Stages, World};

use crate::Folder;

/// The number that follows some words.
pub fn figure(text: &str, words: &str) -> f32 {
    let (_, rest) = text.split_once(words).unwrap();
    rest.split(['%', ' ']).next().unwrap().parse().unwrap()
}

#[test]
fn a_preview_swings_a_pinned_cloth_and_lets_it_rest() {
    let folder = Folder::new();
    folder.cook("flag.obj --height 1");
    folder.write("calm.toml", "[cloth]\ndamping = 5");
    let preview = |seconds| {
        folder
            .ok(&format!("preview out.cloth -o p.html --settings calm.toml --seconds {seconds}"))
            .0
    };
    let swinging = preview(2.5);
    assert!(swinging.contains("151 frames") && figure(&swinging, "top speed ") > 0.2, "{swinging}");
    let resting = preview(10.0);
    assert!(figure(&resting, "top speed ") < 0.01 && figure(&resting, "mean strain ") < 1.0);
    assert!(String::from_utf8(folder.read("p.html")).unwrap().contains("<title>out</title>"));
    folder.fails("preview out.cloth -o p.html --seconds 0", "--seconds must be above 0");
}

#[test]
fn a_preview_catches_a_loose_cloth_whichever_way_is_up() {
    let folder = Folder::new();
    folder.write("still.toml", "[cloth]\ndamping = 0");
    for up in ["y", "z", "-x"] {
        folder.cook(&format!("flag.obj --scale 0.25 --pin none --up {up}"));
        let speed = |seconds: f32| {
            let flags = format!("--settings still.toml --seconds {seconds}");
            figure(&folder.ok(&format!("preview out.cloth -o p.html {flags}")).0, "top speed ")
        };
        assert!((speed(0.1) - 0.981).abs() < 0.02, "it starts in free fall");
        assert!(speed(8.0) < 0.5);
    }
}

#[test]
fn view_shows_a_capture_up_to_its_last_whole_frame() {
    let folder = Folder::new();
    let mut world = World::default();
    world.create_cloth(&folder.cook("flag.obj"), &ClothDesc::default()).unwrap();
    world.start_capture(CaptureSettings { title: "Level 1".into(), ..Default::default() }).unwrap();
    (0..10).for_each(|_| world.step(0.02, Stages::ALL).unwrap());
    let bytes = world.stop_capture().unwrap().unread().to_vec();

    folder.write("whole.capture", &bytes);
    assert_eq!(
        folder.ok("view whole.capture -o p.html"),
        ("wrote p.html: 11 frames\n".into(), "".into())
    );
    let page = crumple_viewer::page(&Capture::from_bytes(&bytes).unwrap());
    assert!(folder.read("p.html") == page.as_bytes());

    folder.write("cut.capture", &bytes[..bytes.len() - 1]);
    assert!(folder.ok("view cut.capture -o p.html").1.contains("first 10 frames"));
    folder.write("stub.capture", &bytes[..80]);
    folder.fails("view stub.capture -o p.html", "no whole frame");
    folder.fails("view out.cloth -o p.html", "expected a capture, got a cloth asset");
}

#[test]
fn real_garments_cook_and_hang() {
    let beside = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/assets");
    let assets = std::env::var_os("CRUMPLE_ASSETS").map_or(beside, PathBuf::from);
    let folder = Folder::new();
    for (name, flags, vertices, parts) in [
        ("dress-handsup-drape.obj", "--height 1", 3634, 1),
        ("female_elegantsuit01.obj", "--scale 0.1", 2205, 2),
        ("skirthelper.obj", "--scale 0.1", 720, 1),
    ] {
        let Ok(bytes) = std::fs::read(assets.join("garments").join(name)) else {
            // Unlike `eprintln!`, this shows when the test passes.
            let _ = writeln!(std::io::stderr(), "skipped: {name} is not in CRUMPLE_ASSETS");
            continue;
        };
        folder.write(name, bytes);
        let asset = folder.cook(&format!("{name} {flags}"));
        let report = asset.data().report;
        assert_eq!(
            (asset.vertex_count(), report.parts, report.unpinned_parts),
            (vertices, parts, 0)
        );
        let (out, warnings) = folder.ok("preview out.cloth -o p.html");
        assert!(
            figure(&out, "mean strain ") < 2.0 && figure(&out, "percentile ") < 10.0,
            "{name}: {out}"
        );
        assert_eq!(warnings, "");
    }
}
