//! `cargo xtask check`: all that needs more than Rust and a C++ compiler, or is not a test.

use std::time::Instant;

use anyhow::{Result, bail, ensure};

use crate::native::{self, Flavour, Library};
use crate::shell::{self, cargo};

/// Something to install.
#[derive(Clone, Copy)]
enum Need {
    Program(&'static str),
    RustTarget(&'static str),
    Chromium,
    Bullet,
}

impl Need {
    /// Its name, if it is not installed.
    fn missing(self) -> Option<String> {
        match self {
            Self::Program(name) => (!shell::has(name)).then(|| name.to_owned()),
            Self::Chromium => {
                let names =
                    ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
                let named = std::env::var_os("CRUMPLE_CHROMIUM").is_some();
                (!named && !names.iter().any(shell::has)).then(|| "chromium".to_owned())
            }
            Self::Bullet => {
                native::bullet_flags().is_none().then(|| "pkg-config, libbullet-dev".to_owned())
            }
            Self::RustTarget(name) => {
                (!native::has_target(name)).then(|| format!("the Rust target {name}"))
            }
        }
    }
}

struct Step {
    name: &'static str,
    needs: &'static [Need],
    run: fn() -> Result<()>,
}

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const ANDROID: &str = "aarch64-linux-android";
const IOS: &str = "aarch64-apple-ios";

const STEPS: &[Step] = &[
    Step { name: "format", needs: &[Need::Program("rustfmt")], run: format },
    Step { name: "generated", needs: &[], run: crate::generate::check },
    Step { name: "clippy", needs: &[Need::Program("cargo-clippy")], run: clippy },
    Step { name: "rustdoc", needs: &[], run: rustdoc },
    Step { name: "viewer", needs: &[Need::Program(NPM)], run: viewer },
    Step { name: "browser", needs: &[Need::Chromium], run: browser },
    Step {
        name: "headers",
        needs: &[Need::Program("g++"), Need::Program("clang"), Need::Program("clang++")],
        run: || toolchain_tests("headers"),
    },
    Step { name: "bullet", needs: &[Need::Bullet], run: bullet },
    Step {
        name: "release",
        needs: &[],
        run: || Library::build(native::HOST, Flavour::Shipped).map(drop),
    },
    Step { name: "shipped", needs: &[], run: || toolchain_tests("shipped") },
    Step { name: "csharp", needs: &[Need::Program("dotnet")], run: || toolchain_tests("csharp") },
    Step {
        name: "arm64",
        needs: &[
            Need::RustTarget(native::ARM64_LINUX),
            Need::Program("aarch64-linux-gnu-gcc"),
            Need::Program("qemu-aarch64"),
        ],
        run: || toolchain_tests("arm64"),
    },
    Step { name: "android", needs: &[Need::RustTarget(ANDROID)], run: || archive(ANDROID) },
    Step { name: "ios", needs: &[Need::RustTarget(IOS)], run: || archive(IOS) },
];

/// Runs the named steps, or all. A step that lacks a tool is skipped, which fails only under CI.
pub fn run(chosen: &[&str]) -> Result<()> {
    let names: Vec<_> = STEPS.iter().map(|step| step.name).collect();
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(name)) {
        bail!("there is no step {unknown:?}: choose from {}", names.join(", "));
    }
    let under_ci = std::env::var("CI").is_ok_and(|ci| !["", "0", "false"].contains(&&*ci));

    let (mut summary, mut failed) = (String::new(), Vec::new());
    for step in STEPS.iter().filter(|step| chosen.is_empty() || chosen.contains(&step.name)) {
        eprintln!("== {}", step.name);
        let missing: Vec<_> = step.needs.iter().filter_map(|need| need.missing()).collect();
        let start = Instant::now();
        let (passed, verdict) = if !missing.is_empty() {
            (!under_ci, format!("skipped: install {}", missing.join(", ")))
        } else if let Err(error) = (step.run)() {
            eprintln!("error: {error:#}");
            (false, "FAILED".to_owned())
        } else {
            (true, format!("ok ({} s)", start.elapsed().as_secs()))
        };
        summary += &format!("\n{:<10} {verdict}", step.name);
        failed.extend((!passed).then_some(step.name));
    }
    println!("{summary}");
    ensure!(failed.is_empty(), "these steps did not pass: {}", failed.join(", "));
    Ok(())
}

fn format() -> Result<()> {
    shell::run(&mut cargo("fmt --all --check"))?;
    shell::run(&mut cargo("fmt --manifest-path benches/Cargo.toml --check"))
}

fn clippy() -> Result<()> {
    [
        "--workspace --all-targets",
        // Not the tests: one counts allocations, and so cannot link with `host-allocator`.
        "--package crumple --all-features",
        "--package crumple --no-default-features",
        "--package crumple-abi-tests --test toolchains",
        "--manifest-path benches/Cargo.toml --all-targets",
    ]
    .iter()
    .try_for_each(|what| shell::run(&mut cargo(&format!("clippy {what} -- --deny warnings"))))
}

fn rustdoc() -> Result<()> {
    let mut doc = cargo("doc --workspace --lib --no-deps --all-features");
    shell::run(doc.env("RUSTDOCFLAGS", "--deny warnings"))
}

fn viewer() -> Result<()> {
    let folder = shell::root().join("tools/viewer");
    ["ci --no-audit --no-fund", "run check"]
        .iter()
        .try_for_each(|arguments| shell::run(shell::command(NPM, arguments).current_dir(&folder)))
}

// Tests select the whole workspace, so that they share the build of `cargo test --workspace`.
fn browser() -> Result<()> {
    shell::run(cargo("test --workspace --test browser").env("CRUMPLE_REQUIRE_TOOLS", "1"))
}

fn bullet() -> Result<()> {
    shell::run(cargo("test --workspace --test host -- bullet::").env("CRUMPLE_REQUIRE_TOOLS", "1"))
}

/// Runs one module of `tests/abi/tests/toolchains.rs`.
fn toolchain_tests(module: &str) -> Result<()> {
    shell::run(&mut cargo(&format!("test --workspace --test toolchains -- {module}::")))
}

/// Builds a phone's static library, and looks for the API in its index.
fn archive(target: &'static str) -> Result<()> {
    let path = Library::build(target, Flavour::Draft)?.archive();
    let bytes = std::fs::read(&path)?;
    let has = |symbol: &[u8]| bytes.windows(symbol.len()).any(|window| window == symbol);
    ensure!(has(b"crumple_world_step\0"), "{} lacks the C API", path.display());
    ensure!(!has(b"crumple_test_"), "{} has a test hook", path.display());
    Ok(())
}
