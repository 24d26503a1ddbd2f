//! The library as C users link it, and C and C++ programs built against it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{self, root};
use crate::target::{self, System};

/// The triple that this runs on.
pub const HOST: &str = env!("HOST");
/// The triple that runs under qemu.
pub const ARM64_LINUX: &str = "aarch64-unknown-linux-gnu";

const IOS_VARIABLE: &str = "IPHONEOS_DEPLOYMENT_TARGET";

/// A compiler's front end, with the oldest standard that Crumple serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// C99.
    C,
    /// C++11, with no exceptions and no RTTI.
    Cpp,
}

impl Language {
    /// What GCC and Clang are run with: the warnings of a strict engine, as errors.
    pub fn strict_flags(self) -> impl Iterator<Item = &'static str> {
        let both = "-Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wundef \
                    -Wcast-qual -Werror -ffp-contract=off";
        let own = match self {
            Self::C => "-std=c99 -Wstrict-prototypes",
            Self::Cpp => "-std=c++11 -fno-exceptions -fno-rtti -Wold-style-cast",
        };
        both.split_whitespace().chain(own.split_whitespace())
    }

    /// The target's compiler, as `CC` or `CXX` chooses it, with Crumple's headers on its path.
    pub fn compiler(self, target: &str) -> Result<Command> {
        let tool = cc::Build::new()
            .cargo_metadata(false)
            .cargo_warnings(false)
            .host(HOST)
            .target(target)
            .opt_level(2)
            .debug(false)
            .cpp(self == Self::Cpp)
            .includes(["include", "bindings/cpp"].map(|folder| root().join(folder)))
            .try_get_compiler()?;
        let mut command = tool.to_command();
        if tool.is_like_msvc() {
            command.args(["/W4", "/D_CRT_SECURE_NO_WARNINGS"]);
        } else {
            command.args(self.strict_flags());
        }
        Ok(command)
    }
}

/// What a library is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    /// What users link.
    Shipped,
    /// The same, made small at some cost in speed, by `.cargo/compact.toml`.
    Compact,
    /// With overflow checks, and a hook that panics.
    Tested,
    /// As shipped but not optimised, to see in a fraction of the time that a target builds.
    Draft,
}

/// What is chosen for a build, beside its target.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// What it is for.
    pub flavour: Flavour,
    /// Whether it has the `cook` feature.
    pub cook: bool,
    /// The NDK that links Android's shared libraries.
    pub ndk: Option<PathBuf>,
}

impl From<Flavour> for Recipe {
    fn from(flavour: Flavour) -> Self {
        Self { flavour, cook: true, ndk: target::installed_ndk() }
    }
}

/// A build of the static library and, where there is a linker, of the shared one.
#[derive(Clone, Debug)]
pub struct Library {
    target: &'static str,
    folder: PathBuf,
    name: &'static str,
    has_shared: bool,
}

impl Library {
    /// Brings the build up to date.
    pub fn build(target: &'static str, recipe: impl Into<Recipe>) -> Result<Self> {
        let Recipe { flavour, cook, ndk } = recipe.into();
        if (target, flavour) == (HOST, Flavour::Tested) {
            shell::build_workspace()?;
            let folder = shell::target_dir("debug")?;
            return Ok(Self { target, folder, name: "crumple_tested", has_shared: true });
        }
        let (name, profile, folder) = match flavour {
            Flavour::Shipped => ("crumple", "release", "release"),
            Flavour::Compact => ("crumple", "compact", "compact"),
            Flavour::Draft => ("crumple", "draft", "draft"),
            Flavour::Tested => ("crumple_tested", "dev", "debug"),
        };
        // Folders of their own: these features must not replace what a running `cargo test` built,
        // and another toolchain would rebuild the build scripts by turns.
        let place = if target == HOST { "native" } else { "cross" };
        let target_dir =
            shell::target_dir(format!("{place}{}", if cook { "" } else { "-no-cook" }))?;

        let mut cargo = tool_for(target, "cargo")?;
        cargo.args(["rustc", "--lib", "--package", &name.replace('_', "-"), "--profile", profile]);
        cargo.args(["--target", target, "--target-dir"]).arg(&target_dir);
        if flavour == Flavour::Compact {
            ensure!(has_source(target), "first run `rustup component add rust-src`");
            cargo.args(["--config", ".cargo/compact.toml"]).env("RUSTC_BOOTSTRAP", "1");
        }
        let shared_flags = if flavour == Flavour::Tested {
            // As a dependency, the library is built as a shared one too.
            cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc");
            None
        } else {
            cargo.args(["--features", "host-allocator"]);
            cargo.args((!cook).then_some("--no-default-features"));
            target::shared_flags(target, ndk.as_deref())?
        };
        if System::of(target) == System::Ios && env::var_os(IOS_VARIABLE).is_none() {
            cargo.env(IOS_VARIABLE, target::IOS_VERSION);
        }
        let has_shared = shared_flags.is_some();
        cargo.args(["--crate-type", if has_shared { "staticlib,cdylib" } else { "staticlib" }]);
        shell::run(cargo.arg("--").args(shared_flags.unwrap_or_default()))?;
        Ok(Self { target, folder: target_dir.join(target).join(folder), name, has_shared })
    }

    /// The static library, as rustc wrote it.
    pub fn archive(&self) -> PathBuf {
        self.folder.join(System::of(self.target).archive(self.name))
    }

    /// Whether the shared library was linked, as the host's always is.
    pub fn has_shared(&self) -> bool {
        self.has_shared
    }

    /// The shared library.
    pub fn shared(&self) -> PathBuf {
        self.folder.join(System::of(self.target).shared(self.name))
    }

    /// Compiles a C or C++ file, given from the repository's root, and links the archive.
    pub fn link(&self, source: &Path) -> Result<Program> {
        self.link_with(source, &[])
    }

    /// Like [`Library::link`], with the flags of another library.
    pub fn link_with(&self, source: &Path, flags: &[String]) -> Result<Program> {
        let is_c = source.extension().is_some_and(|extension| extension == "c");
        let mut compiler = if is_c { Language::C } else { Language::Cpp }.compiler(self.target)?;
        let folder = shell::target_dir(self.folder.join("programs"))?;
        let name = source.file_stem().context("a source needs a name")?;
        let path = folder.join(name).with_extension(env::consts::EXE_EXTENSION);
        // Another test may be running the last build, so it is replaced in one move.
        let draft = path.with_extension(format!("{}.exe", std::process::id()));

        compiler.current_dir(&folder).arg(root().join(source)).arg(self.archive()).args(flags);
        if self.target.ends_with("msvc") {
            compiler.arg(format!("/Fe{}", draft.display()));
        } else {
            compiler.arg("-o").arg(&draft);
        }
        shell::output(compiler.args(system_libraries(self.target)))?;
        std::fs::rename(draft, &path)?;
        Ok(Program { path, emulated: self.target != HOST })
    }
}

/// The flags that build against Bullet, if pkg-config knows of it.
pub fn bullet_flags() -> Option<Vec<String>> {
    let flags = shell::output(&mut shell::command("pkg-config", "--cflags --libs bullet")).ok()?;
    // As system headers, Bullet's are spared our warnings.
    let spared = |flag: &str| flag.strip_prefix("-I").map(|folder| format!("-isystem{folder}"));
    Some(flags.split_whitespace().map(|flag| spared(flag).unwrap_or(flag.into())).collect())
}

fn system_libraries(target: &str) -> Vec<String> {
    let system = System::of(target);
    let flag = |name: &&str| match system {
        System::Msvc => format!("{name}.lib"),
        _ => format!("-l{name}"),
    };
    // Static, so that qemu needs no sysroot.
    let emulated = (target != HOST).then(|| "-static".to_owned());
    system.libraries().iter().map(flag).chain(emulated).collect()
}

/// A linked program.
#[derive(Clone, Debug)]
pub struct Program {
    path: PathBuf,
    emulated: bool,
}

impl Program {
    /// Starts it, under qemu if it is for another processor.
    pub fn command(&self) -> Command {
        if !self.emulated {
            return shell::command(&self.path, "");
        }
        let mut qemu = shell::command("qemu-aarch64", "");
        qemu.arg(&self.path).env("CRUMPLE_EMULATED", "1");
        qemu
    }
}

/// `cargo` or `rustc` for other targets: from the toolchain in `CRUMPLE_CROSS_RUST`, or the usual.
pub fn cross_tool(name: &str) -> Result<Command> {
    let Some(toolchain) = env::var_os("CRUMPLE_CROSS_RUST") else {
        return Ok(shell::command(name, ""));
    };
    let bin = Path::new(&toolchain).join("bin");
    let path = env::var_os("PATH").unwrap_or_default();
    let mut command = shell::command(bin.join(name), "");
    command.env("PATH", env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&path)))?);
    command.env("RUSTC", bin.join("rustc")).env_remove("LD_LIBRARY_PATH");
    Ok(command)
}

/// The `cargo` or `rustc` that builds for a target.
pub fn tool_for(target: &str, name: &str) -> Result<Command> {
    match (target, name) {
        (HOST, "cargo") => Ok(shell::cargo("")),
        (HOST, _) => Ok(shell::command(name, "")),
        _ => cross_tool(name),
    }
}

/// The folder of the Rust toolchain that builds for a target.
pub fn sysroot(target: &str) -> Result<PathBuf> {
    Ok(shell::output(tool_for(target, "rustc")?.args(["--print", "sysroot"]))?.trim().into())
}

/// Whether Rust's standard library is installed for a target.
pub fn has_target(target: &str) -> bool {
    sysroot(target).is_ok_and(|folder| folder.join("lib/rustlib").join(target).join("lib").is_dir())
}

/// Whether a target's toolchain has the source of the standard library.
pub fn has_source(target: &str) -> bool {
    sysroot(target).is_ok_and(|folder| folder.join("lib/rustlib/src/rust/library").is_dir())
}
