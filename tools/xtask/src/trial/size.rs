//! What the runtime without `cook` adds to a phone's program. Each program that is weighed is also
//! run, on assets that the host cooked, and must print what it does on the host.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::Desk;
use crate::dist::{Built, inspect};
use crate::native::{ARM64_LINUX, Flavour, HOST, Language, Library, Recipe};
use crate::shell::{self, root};
use crate::target;

/// In bytes.
const TARGET: u64 = 1_500_000;

/// Holds the compact build to the target.
pub fn compact() -> Result<()> {
    let added = measure(Flavour::Compact)?;
    ensure!(added < TARGET, "a game's share must be under {TARGET} bytes, and is {added}");
    Ok(())
}

/// Weighs the release build, to compare.
pub fn release() -> Result<()> {
    measure(Flavour::Shipped).map(drop)
}

/// Prints what each program gains, and gives that of the one that uses every system.
fn measure(flavour: Flavour) -> Result<u64> {
    let desk = Desk::new()?;
    let recipe = Recipe { cook: false, ..flavour.into() };
    let archive = Built::make(target::select(ARM64_LINUX)?[0], &recipe, &desk.path("sdk"))?.archive;
    let host = Library::build(HOST, Flavour::Tested)?;
    let on_host =
        |source: &Path| shell::output(host.link(source)?.command().current_dir(desk.path("")));
    on_host(&source("cook"))?;

    let weigh = |source: &Path, kept: &[String]| -> Result<u64> {
        Ok(link(source, &archive, kept)?.metadata()?.len())
    };
    let run = |name: &str| -> Result<()> {
        // Static, so that qemu needs no sysroot.
        let program = link(&source(name), &archive, &["-static".to_owned()])?;
        let there = shell::output(desk.command("qemu-aarch64", "").arg(program))?;
        let here = on_host(&source(name))?;
        ensure!(there == here && here.contains("hash: "), "{name}.c printed {there}and not {here}");
        Ok(())
    };
    ["cloth", "game", "faults"].into_iter().try_for_each(run)?;

    let empty = desk.path("empty.c");
    shell::write(&empty, "int main(void) { return 0; }\n")?;
    let bare = weigh(&empty, &[])?;
    let cloth = weigh(&source("cloth"), &[])? - bare;
    let game = weigh(&source("game"), &[])? - bare;
    let all: Vec<_> = inspect::api()?.iter().map(|name| format!("-u{name}")).collect();
    let whole = weigh(&empty, &all)? - bare;
    for (what, bytes) in [("only cloth", cloth), ("every system", game), ("every function", whole)]
    {
        println!("{what:<15} adds {:.3} MB", bytes as f64 / 1e6);
    }
    Ok(game)
}

fn source(name: &str) -> PathBuf {
    root().join(format!("tests/abi/runtime/{name}.c"))
}

fn link(source: &Path, archive: &Path, flags: &[String]) -> Result<PathBuf> {
    let program = archive.with_file_name("program");
    let mut compiler = Language::C.compiler(ARM64_LINUX)?;
    // Small pages, or padding would hide up to 64 KiB of the difference.
    compiler.args(["-s", "-Wl,--gc-sections,-z,max-page-size=4096"]).args(flags);
    shell::output(
        compiler.args([source, archive]).args(["-pthread", "-ldl", "-lm", "-o"]).arg(&program),
    )?;
    Ok(program)
}
