//! Steps of `cargo xtask check` that use the packages as their users do, outside the checkout.

pub mod android;
pub mod desktop;
pub mod size;
pub mod source;
mod toolchains;

use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::dist::Order;
use crate::native::{Flavour, HOST, Library, Recipe};
use crate::shell::{self, root};

/// Builds a platform's libraries unoptimised, inspects them and packs them.
pub fn draft(platform: &str) -> Result<()> {
    pack(platform, Flavour::Draft).map(drop)
}

/// A platform's SDK archive.
fn pack(platform: &str, recipe: impl Into<Recipe>) -> Result<PathBuf> {
    Ok(Order::new(platform, recipe)?.fill(&shell::target_dir("tmp/dist")?)?.sdks.remove(0))
}

/// The host's SDK archive as it ships, packed once for all the steps.
fn host_sdk() -> Result<&'static Path> {
    static PACKED: OnceLock<PathBuf> = OnceLock::new();
    if let Some(archive) = PACKED.get() {
        return Ok(archive);
    }
    let archive = pack(HOST, Flavour::Shipped)?;
    Ok(PACKED.get_or_init(|| archive))
}

/// A user's folder. It has a space in its name, as theirs often do.
struct Desk(TempDir);

impl Desk {
    fn new() -> Result<Self> {
        Ok(Self(tempfile::Builder::new().prefix("my game ").tempdir()?))
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    /// A program and its space-separated arguments, to run here.
    fn command(&self, program: impl AsRef<OsStr>, arguments: &str) -> Command {
        let mut command = shell::command(program, arguments);
        // Cargo lists its own folders there, and a library in them would hide a missing one.
        command.current_dir(self.0.path()).env_remove("LD_LIBRARY_PATH");
        command
    }

    /// Copies files and folders of the repository to the same places here.
    fn take(&self, paths: &[&str]) -> Result<()> {
        paths.iter().try_for_each(|path| shell::copy(&root().join(path), &self.path(path)))
    }

    /// Unpacks an SDK, and gives its folder.
    fn unpack(&self, archive: &Path) -> Result<PathBuf> {
        zip::ZipArchive::new(File::open(archive)?)?.extract(self.0.path())?;
        Ok(self.path(archive.file_stem().context("an archive has a name")?))
    }

    /// Configures and builds a CMake project, and gives the folder of its products.
    fn cmake(&self, project: &Path, name: &str, settings: &[String]) -> Result<PathBuf> {
        let (build, products) = (self.path(name), self.path(name).join("products"));
        let mut configure = self.command("cmake", "-Werror=dev -DCMAKE_BUILD_TYPE=Release");
        configure.arg("-S").arg(project).arg("-B").arg(&build).args(settings);
        for kind in ["RUNTIME", "LIBRARY"] {
            configure.arg(define(&format!("CMAKE_{kind}_OUTPUT_DIRECTORY_RELEASE"), &products));
        }
        shell::output(&mut configure)?;
        shell::output(self.command("cmake", "--build").arg(build).args(["--config", "Release"]))?;
        Ok(products)
    }

    /// Runs the programs of `samples/cmake` from a folder, and checks what they print.
    fn run_samples(&self, products: &Path) -> Result<()> {
        let run = |name: &str| shell::output(&mut self.command(products.join(name), ""));
        check_swing(&run("swing")?)?;
        check_drop(&run("drop")?)
    }
}

fn define(name: &str, path: &Path) -> String {
    format!("-D{name}={}", path.display())
}

/// Checks what `swing.c` printed, hash and all, against the host's release build.
fn check_swing(printed: &str) -> Result<()> {
    let reference = Library::build(HOST, Flavour::Shipped)?.link("samples/c/swing.c".as_ref())?;
    let wanted = shell::output(&mut reference.command())?;
    ensure!(printed == wanted && wanted.contains("hash: "), "got {printed}instead of {wanted}");
    Ok(())
}

/// The ball's radius is 0.5 m.
fn check_drop(printed: &str) -> Result<()> {
    ensure!(printed == "the ball rests 0.50 m up\n", "drop.cpp printed {printed}");
    Ok(())
}
