//! `cargo xtask demo`.

use anyhow::Result;

use crate::native::{Flavour, HOST, Library};
use crate::shell;

/// Runs the C++ showcase against the library as it ships, and turns its capture into a page.
pub fn run() -> Result<()> {
    let library = Library::build(HOST, Flavour::Shipped)?;
    let showcase = library.link("samples/cpp/showcase/main.cpp".as_ref())?;
    // Built first, so that the timings are the last thing on the screen.
    let mut view = shell::crumple("view")?;

    let folder = shell::target_dir("demo")?;
    let (capture, page) = (folder.join("showcase.capture"), folder.join("index.html"));
    println!();
    shell::run(showcase.command().arg(&capture))?;
    println!();
    shell::run(view.arg(capture).arg("-o").arg(page))
}
