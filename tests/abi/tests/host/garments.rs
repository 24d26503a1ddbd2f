//! Real garments, cooked by the command and hung by the C++ sample.

use std::io::Write;
use std::process::Command;
use std::sync::LazyLock;

use crumple::capture::Capture;
use crumple_abi_tests::{TESTED, output, program};
use xtask::shell;

static HANG: LazyLock<Command> = LazyLock::new(|| program(&TESTED, "samples/cpp/hang.cpp"));

/// What the sample printed.
struct Report(String);

impl Report {
    fn word(&self, name: &str) -> &str {
        let value = self.0.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        value.and_then(|value| value.split(' ').next()).expect(name)
    }

    fn number(&self, name: &str) -> f64 {
        self.word(name).parse().expect(name)
    }
}

fn hangs_to_rest_and_collapses_unpinned(name: &str, scale: f64) {
    let mesh = crumple_scenes::assets::folder().join(format!("garments/{name}.obj"));
    if !mesh.exists() {
        // Past the test harness, which hides what a passing test prints.
        let notice = format!("skipped: {} is absent; see CRUMPLE_ASSETS\n", mesh.display());
        return std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    let hang = |pins: &str| {
        let asset = shell::target_dir("tmp").unwrap().join(format!("{name}-{pins}.cloth"));
        let capture = asset.with_extension("capture");
        let cook = shell::crumple(&format!("cook cloth --scale {scale} --pin-rule {pins}"));
        output(cook.unwrap().arg(&mesh).arg("-o").arg(&asset));
        let report = Report(output(Command::new(HANG.get_program()).args([&asset, &capture])));

        let capture = Capture::from_bytes(&std::fs::read(capture).unwrap()).unwrap();
        assert_eq!(capture.frames.len() as f64, (report.number("time") * 60.0).round() + 1.0);
        println!("{name}, pins {pins}:\n{}", report.0);
        report
    };
    let standing =
        |report: &Report| report.number("mean height after") / report.number("mean height before");

    let hung = hang("auto");
    assert_eq!(hung.word("at rest"), "yes");
    assert!(hung.number("mean strain") < 2.0 && hung.number("p99 strain") < 10.0);
    assert!(standing(&hung) > 0.75);

    let dropped = hang("none");
    assert!(dropped.number("pins") == 0.0 && standing(&dropped) < 0.25);
}

#[test]
fn a_gathered_dress_hangs_to_rest_and_collapses_unpinned() {
    hangs_to_rest_and_collapses_unpinned("dress-handsup-drape", 1.0 / 24.44);
}

#[test]
fn a_blouse_and_skirt_hang_to_rest_and_collapse_unpinned() {
    hangs_to_rest_and_collapses_unpinned("female_elegantsuit01", 0.1);
}

#[test]
fn a_straight_skirt_hangs_to_rest_and_collapses_unpinned() {
    hangs_to_rest_and_collapses_unpinned("skirthelper", 0.1);
}
