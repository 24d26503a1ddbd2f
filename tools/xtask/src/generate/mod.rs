//! `cargo xtask generate`: the files that are written from `src/ffi`.

mod api;
mod csharp;
mod header;

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::shell::root;

/// Each file's path, and what it should hold.
fn files() -> Result<[(&'static str, String); 2]> {
    let chapters = api::read()?;
    Ok([
        ("include/crumple.h", header::write(&chapters)?),
        ("bindings/csharp/Crumple.g.cs", csharp::write(&chapters)?),
    ])
}

fn is_fresh(path: &str, text: &str) -> bool {
    // Git may have checked it out with CRLF.
    fs::read_to_string(root().join(path)).is_ok_and(|old| old.replace("\r\n", "\n") == text)
}

/// Rewrites the files that are stale.
pub fn write() -> Result<()> {
    for (path, text) in files()?.into_iter().filter(|(path, text)| !is_fresh(path, text)) {
        fs::write(root().join(path), text).with_context(|| format!("writing {path}"))?;
        println!("wrote {path}");
    }
    Ok(())
}

/// Fails if a file is stale.
pub fn check() -> Result<()> {
    for (path, text) in files()? {
        ensure!(is_fresh(path, &text), "{path} is stale: run `cargo xtask generate`");
    }
    Ok(())
}
