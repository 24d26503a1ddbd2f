//! `cargo xtask generate`: the files that are written from `src/ffi`, and Unity's `.meta` files.

mod api;
mod csharp;
mod header;
pub(crate) mod meta;

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::shell::root;

/// Each file's path, and what it should hold.
fn sources() -> Result<Vec<(String, String)>> {
    let chapters = api::read()?;
    let mut files = vec![("include/crumple.h".into(), header::write(&chapters)?)];
    files.extend(csharp::write(&chapters)?);
    Ok(files)
}

/// Likewise for the Unity package as it now is.
fn metas() -> Result<Vec<(String, String)>> {
    let folder = root().join(meta::PACKAGE);
    let mut files = Vec::new();
    for entry in meta::entries(&folder)? {
        if let Some(described) = entry.strip_suffix(".meta") {
            ensure!(folder.join(described).exists(), "move or remove {}/{entry}", meta::PACKAGE);
        } else if let Some(path) = meta::path(&entry) {
            files.push((format!("{}/{path}", meta::PACKAGE), meta::ordinary(&folder, &entry)));
        }
    }
    Ok(files)
}

fn is_fresh(path: &str, text: &str) -> bool {
    // Git may have checked it out with CRLF.
    fs::read_to_string(root().join(path)).is_ok_and(|old| old.replace("\r\n", "\n") == text)
}

/// Rewrites the files that are stale.
pub fn write() -> Result<()> {
    for files in [sources, metas] {
        for (path, text) in files()?.into_iter().filter(|(path, text)| !is_fresh(path, text)) {
            fs::write(root().join(&path), text).with_context(|| format!("writing {path}"))?;
            println!("wrote {path}");
        }
    }
    Ok(())
}

/// Fails if a file is stale.
pub fn check() -> Result<()> {
    for (path, text) in [sources()?, metas()?].concat() {
        ensure!(is_fresh(&path, &text), "{path} is stale: run `cargo xtask generate`");
    }
    Ok(())
}
