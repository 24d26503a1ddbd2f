//! `cargo xtask`.

use std::process::ExitCode;

use xtask::{check, demo, generate, shell};

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  demo                       build and run the C++ showcase, and write target/demo/index.html
  check [STEP...]            format, lints, generated files, C#, the viewer, phones and ARM64
  bench [SCENE...] [--json]  time scenes beside the peers that are installed
  generate                   write include/crumple.h and the C# declarations";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome = match arguments[..] {
        ["demo"] => demo::run(),
        ["check", ref steps @ ..] => check::run(steps),
        ["bench", ref rest @ ..] => shell::run(
            shell::cargo("run --release --manifest-path benches/Cargo.toml --features rapier --")
                .args(rest),
        ),
        ["generate"] => generate::write(),
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
