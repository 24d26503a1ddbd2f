//! `cargo xtask check`: all that needs more than Rust and a C++ compiler, or is not a test.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail, ensure};

use crate::native::{self, Flavour, Library};
use crate::shell::{self, cargo};
use crate::{play, target, trial};

/// Something to install.
#[derive(Clone, Copy)]
enum Need {
    Program(&'static str),
    /// Rust's standard library for each triple of a platform.
    Targets(&'static str),
    /// A library that the C compiler finds, and its package.
    Archive(&'static str, &'static str),
    /// The source of Rust's standard library, in the toolchain for ARM64.
    RustSource,
    Chromium,
    Bullet,
    Wasm,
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
            Self::RustSource => (!native::has_source(native::ARM64_LINUX))
                .then(|| "Rust's component rust-src".to_owned()),
            Self::Bullet => {
                native::bullet_flags().is_none().then(|| "pkg-config, libbullet-dev".to_owned())
            }
            Self::Wasm => (!native::has_target(play::TARGET))
                .then(|| format!("Rust's target {}", play::TARGET)),
            Self::Targets(platform) => {
                let triples = target::select(platform).ok()?.into_iter().map(|it| it.triple);
                let absent: Vec<_> = triples.filter(|it| !native::has_target(it)).collect();
                (!absent.is_empty()).then(|| format!("Rust's targets {}", absent.join(" ")))
            }
            Self::Archive(file, package) => {
                let found =
                    shell::output(&mut shell::command("cc", &format!("-print-file-name={file}")));
                (!found.is_ok_and(|path| Path::new(path.trim()).is_absolute()))
                    .then(|| package.to_owned())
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
const CMAKE: Need = Need::Program("cmake");
const DOTNET: Need = Need::Program("dotnet");
const MONO: Need = Need::Program("mono");
const QEMU: Need = Need::Program("qemu-aarch64");
const GIT: Need = Need::Program("git");
const ARM64_RUST: Need = Need::Targets("linux-arm64");
const ARM64_GCC: Need = Need::Program("aarch64-linux-gnu-gcc");

const STEPS: &[Step] = &[
    Step { name: "format", needs: &[Need::Program("rustfmt")], run: format },
    Step { name: "generated", needs: &[], run: crate::generate::check },
    Step { name: "clippy", needs: &[Need::Program("cargo-clippy")], run: clippy },
    Step { name: "rustdoc", needs: &[], run: rustdoc },
    Step { name: "viewer", needs: &[Need::Program(NPM)], run: viewer },
    Step { name: "browser", needs: &[Need::Chromium], run: browser },
    Step { name: "playground", needs: &[Need::Chromium, Need::Wasm], run: playground },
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
    Step { name: "csharp", needs: &[DOTNET, MONO], run: || toolchain_tests("csharp") },
    Step { name: "unity", needs: &[DOTNET, MONO], run: crate::unity::check },
    Step {
        name: "unreal",
        needs: &[Need::Program("g++"), Need::Program("clang++"), DOTNET],
        run: crate::unreal::check,
    },
    Step { name: "arm64", needs: &[ARM64_RUST, ARM64_GCC, QEMU], run: || toolchain_tests("arm64") },
    Step {
        name: "neighbours",
        needs: &[Need::Archive("libjemalloc_pic.a", "libjemalloc-dev")],
        run: || toolchain_tests("neighbours"),
    },
    Step { name: "sdk", needs: &[CMAKE], run: trial::desktop::cmake_package },
    Step {
        name: "pkg-config",
        needs: &[Need::Program("pkg-config")],
        run: trial::desktop::pkg_config,
    },
    Step { name: "jni", needs: &[CMAKE, Need::Program("javac")], run: trial::android::jni },
    Step { name: "workflow", needs: &[Need::Program("actionlint")], run: workflow },
    Step { name: "subfolder", needs: &[CMAKE], run: trial::source::subdirectory },
    Step { name: "fetch", needs: &[CMAKE, GIT], run: trial::source::fetch_content },
    Step { name: "install", needs: &[GIT], run: trial::source::cargo_install },
    Step {
        name: "android",
        needs: &[Need::Targets("android"), Need::Program("clang"), Need::Program("ld.lld")],
        run: trial::android::libraries,
    },
    Step { name: "ios", needs: &[Need::Targets("ios")], run: || trial::draft("ios") },
    Step { name: "macos", needs: &[Need::Targets("macos")], run: || trial::draft("macos") },
    Step {
        name: "windows",
        needs: &[Need::Targets("windows-x86_64")],
        run: || trial::draft("windows-x86_64"),
    },
    Step {
        name: "wine",
        needs: &[
            Need::Targets("mingw-x86_64"),
            Need::Program("x86_64-w64-mingw32-g++"),
            Need::Program("wine"),
            CMAKE,
        ],
        run: trial::desktop::wine,
    },
    Step {
        name: "compact",
        needs: &[ARM64_RUST, Need::RustSource, ARM64_GCC, QEMU],
        run: trial::size::compact,
    },
    Step { name: "size", needs: &[ARM64_RUST, ARM64_GCC, QEMU], run: trial::size::release },
    Step {
        name: "valgrind",
        needs: &[Need::Program("valgrind")],
        run: || thorough_tests("valgrind"),
    },
    Step {
        name: "replay",
        needs: &[ARM64_RUST, ARM64_GCC, QEMU],
        run: || thorough_tests("replay"),
    },
];

/// These run only when they are named.
const SLOW: &[&str] = &["size", "valgrind", "replay"];

/// Runs the named steps, or all but the slow. A step that lacks a tool is skipped, which fails only under CI.
pub fn run(chosen: &[&str]) -> Result<()> {
    let names: Vec<_> = STEPS.iter().map(|step| step.name).collect();
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(name)) {
        bail!("there is no step {unknown:?}: choose from {}", names.join(", "));
    }
    let under_ci = std::env::var("CI").is_ok_and(|ci| !["", "0", "false"].contains(&&*ci));

    let (mut summary, mut failed) = (String::new(), Vec::new());
    let is_wanted =
        |name| if chosen.is_empty() { !SLOW.contains(name) } else { chosen.contains(name) };
    for step in STEPS.iter().filter(|step| is_wanted(&step.name)) {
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
    shell::run(&mut cargo("fmt --manifest-path fuzz/Cargo.toml --check"))?;
    shell::run(&mut cargo("fmt --manifest-path benches/Cargo.toml --check"))
}

fn clippy() -> Result<()> {
    [
        "--workspace --all-targets",
        // Not the tests: one counts allocations, and so cannot link with `host-allocator`.
        "--package crumple --all-features",
        "--package crumple --no-default-features",
        "--package crumple-abi-tests --test toolchains --test thorough",
        "--manifest-path benches/Cargo.toml --all-targets",
        "--manifest-path fuzz/Cargo.toml --no-default-features",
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

fn playground() -> Result<()> {
    shell::run(cargo("test --workspace --test page").env("CRUMPLE_REQUIRE_TOOLS", "1"))
}

fn bullet() -> Result<()> {
    shell::run(cargo("test --workspace --test host -- bullet::").env("CRUMPLE_REQUIRE_TOOLS", "1"))
}

/// Runs one module of `tests/abi/tests/toolchains.rs`.
fn toolchain_tests(module: &str) -> Result<()> {
    shell::run(&mut cargo(&format!("test --workspace --test toolchains -- {module}::")))
}

/// Runs one module of `tests/abi/tests/thorough.rs`.
fn thorough_tests(module: &str) -> Result<()> {
    shell::run(&mut cargo(&format!("test --workspace --test thorough -- {module}::")))
}

fn workflow() -> Result<()> {
    shell::run(shell::command("actionlint", "").args(shell::files(".github/workflows", "yml")?))
}
