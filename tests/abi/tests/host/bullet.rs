//! Crumple beside an engine that it did not write.

use std::io::Write;
use std::process::Command;

use crumple::capture::Capture;
use crumple_abi_tests::{TESTED, output};
use xtask::{native, shell};

/// Builds a source against Bullet too, unless that is absent.
fn program(source: &str) -> Option<Command> {
    let Some(flags) = native::bullet_flags() else {
        let why = "pkg-config finds no Bullet: install libbullet-dev";
        assert!(std::env::var("CRUMPLE_REQUIRE_TOOLS").as_deref() != Ok("1"), "{why}");
        // Past the test harness, which hides what a passing test prints.
        let _ = writeln!(std::io::stderr(), "skipped: {why}");
        return None;
    };
    Some(TESTED.link_with(source.as_ref(), &flags).unwrap_or_else(|e| panic!("{e:#}")).command())
}

#[test]
fn bodies_cloth_characters_and_queries_obey_mechanics_across_two_engines() {
    if let Some(mut tests) = program("tests/abi/bullet/host.cpp") {
        println!("{}", output(&mut tests));
    }
}

#[test]
fn the_samples_crate_throws_bullets_ball_and_its_character_ends_the_course() {
    let Some(mut sample) = program("samples/bullet/playground.cpp") else { return };
    let capture = shell::target_dir("tmp").unwrap().join("playground.capture");
    let printed = output(sample.arg(&capture));
    let numbers: Vec<f64> = printed.split(' ').flat_map(str::parse).collect();
    let [ball, rest, walked, pushed] = numbers[..] else { panic!("{printed}") };
    // The seesaw alone lifts the ball to 1.2 m.
    assert!(ball > 1.5 && (0.24..0.6).contains(&rest), "{printed}");
    // The wall is at 7.5 m, the crate is 0.8 m wide, and the character's radius is 0.3 m. A loose
    // body may be anywhere in its skin of 0.02 m.
    assert!((pushed - 7.1).abs() < 0.02 && (6.375..6.405).contains(&walked), "{printed}");
    assert!(printed.contains("finds: the seesaw"), "{printed}");
    Capture::from_bytes(&std::fs::read(capture).unwrap()).unwrap();
}

#[test]
fn a_car_whose_chassis_is_bullets_parks_turns_and_jumps() {
    let Some(mut test) = program("tests/abi/bullet/driving.cpp") else { return };
    println!("{}", output(&mut test));
    let Some(mut sample) = program("samples/bullet/drive.cpp") else { return };
    let printed = output(sample.arg(shell::target_dir("tmp").unwrap().join("drive.capture")));
    let numbers: Vec<f64> = printed.split(' ').flat_map(str::parse).collect();
    let [top, flight, thrown, wheels] = numbers[..] else { panic!("{printed}") };
    assert!(top > 12.0 && flight > 0.3 && thrown > 1.0 && wheels == 4.0, "{printed}");
}

#[test]
fn a_ragdoll_tumbles_down_bullets_stairs_and_rests() {
    let Some(mut test) = program("tests/abi/bullet/stairs.cpp") else { return };
    println!("{}", output(&mut test));
    let Some(mut sample) = program("samples/bullet/tumble.cpp") else { return };
    let printed = output(sample.arg(shell::target_dir("tmp").unwrap().join("tumble.capture")));
    assert!(printed.contains("it is at rest"), "{printed}");
}

#[test]
fn bullets_cannonballs_go_through_walls_whichever_engine_has_the_pieces() {
    let Some(mut sample) = program("samples/bullet/breach.cpp") else { return };
    let printed = output(sample.arg(shell::target_dir("tmp").unwrap().join("breach.capture")));
    let numbers: Vec<f64> = printed.split(' ').flat_map(str::parse).collect();
    assert_eq!(numbers.len(), 4, "{printed}");
    // The damage reaches a quarter of the wall's 120 chunks.
    for &[pieces, beyond] in numbers.as_chunks().0 {
        assert!((15.0..60.0).contains(&pieces) && beyond > 2.0, "{printed}");
    }
}
