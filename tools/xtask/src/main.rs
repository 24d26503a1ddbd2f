//! `cargo xtask`.

use std::process::ExitCode;

use xtask::{check, demo, dist, generate, play, shell};

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  demo                       build and run the C++ showcase, and write target/demo/index.html
  play [--port N]            build the playground for WebAssembly, and serve it to this machine
  check [STEP...]            format, lints, generated files, C#, the viewer, packages and platforms
  bench [SCENE...] [--json]  time scenes beside the peers that are installed
  generate                   write include/crumple.h and the C# layer
  dist [OPTION...]           write the SDK archives in target/dist

Options of dist:
  --target T   linux-x86_64, linux-arm64, windows-x86_64, mingw-x86_64, macos, android, ios, or
               one of their Rust triples; may be repeated; the default is this machine
  --no-cook    leave out the cooker
  --compact    build for size, at some cost in speed; needs `rustup component add rust-src`
  --draft      do not optimise: quick to build, and far too slow to ship
  --from DIR   build nothing, and pack what other machines left in target/dist/libraries";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome = match arguments[..] {
        ["demo"] => demo::run(),
        ["play", "--help" | "-h"] => help(),
        ["play", ref options @ ..] => play::run(options),
        ["check", ref steps @ ..] => check::run(steps),
        ["bench", ref rest @ ..] => shell::run(
            shell::cargo("run --release --manifest-path benches/Cargo.toml --features rapier --")
                .args(rest),
        ),
        ["dist", "--help" | "-h"] => help(),
        ["dist", ref options @ ..] => dist::run(options),
        ["generate"] => generate::write(),
        ["help" | "--help" | "-h"] => help(),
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

fn help() -> anyhow::Result<()> {
    println!("{USAGE}");
    Ok(())
}
