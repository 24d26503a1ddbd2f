//! Builds from source, in a user's own project. Each is unoptimised, and those through git see
//! only what is committed.

use anyhow::{Result, ensure};

use super::{Desk, define};
use crate::dist::{VERSION, inspect};
use crate::native::HOST;
use crate::shell::{self, root};
use crate::target::System;

pub fn subdirectory() -> Result<()> {
    build_sample(&[define("CRUMPLE_SOURCE", root())])
}

pub fn fetch_content() -> Result<()> {
    build_sample(&[
        format!("-DCRUMPLE_GIT_URL={}", url()),
        format!("-DCRUMPLE_GIT_TAG={}", commit()?),
    ])
}

fn build_sample(source: &[String]) -> Result<()> {
    let desk = Desk::new()?;
    desk.take(&["samples/cmake", "samples/c/swing.c"])?;
    let settings = [source, &["-DCRUMPLE_PROFILE=draft".to_owned()]].concat();
    let products = desk.cmake(&desk.path("samples/cmake"), "build", &settings)?;
    desk.run_samples(&products)?;
    inspect::shared(HOST, &shell::read(&products.join(System::of(HOST).shared("crumple")))?)
}

/// Installs the `crumple` command, and cooks a square of cloth with it.
pub fn cargo_install() -> Result<()> {
    let desk = Desk::new()?;
    let mut install =
        desk.command("cargo", "install --locked --profile draft --root . crumple-cli");
    shell::run(install.args(["--git", &url(), "--rev", &commit()?]))?;

    let crumple = |arguments| shell::output(&mut desk.command(desk.path("bin/crumple"), arguments));
    ensure!(crumple("--version")?.contains(VERSION), "another version was installed");
    shell::write(&desk.path("square.obj"), "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n")?;
    crumple("cook cloth square.obj -o square.cloth")?;
    crumple("preview square.cloth -o square.html")?;
    let page = String::from_utf8(shell::read(&desk.path("square.html"))?)?;
    ensure!(page.contains("<canvas"), "the installed command lacks the viewer");
    Ok(())
}

fn url() -> String {
    let path = root().to_string_lossy().replace('\\', "/").replace('%', "%25").replace(' ', "%20");
    format!("file:///{}", path.trim_start_matches('/'))
}

fn commit() -> Result<String> {
    Ok(shell::output(&mut shell::command("git", "rev-parse HEAD"))?.trim().to_owned())
}
