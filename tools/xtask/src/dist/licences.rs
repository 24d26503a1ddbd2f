//! The licences that must travel with the libraries.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::native;
use crate::shell::{self, root};

const RUST_NOTICE: &str = "THIRD-PARTY-RUST.html";

/// Writes Crumple's licences in a folder, and those of all that its builds for some triples hold.
pub fn write(folder: &Path, triples: &[&str]) -> Result<()> {
    for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
        shell::copy(&root().join(name), &folder.join(name))?;
    }
    let sysroot = native::sysroot(triples.first().context("there is no library to license")?)?;
    let rust = sysroot.join("share/doc/rust/COPYRIGHT-library.html");
    shell::copy(&rust, &folder.join(RUST_NOTICE)).context("Rust's own notice comes with rustup")?;
    shell::write(&folder.join("THIRD-PARTY.txt"), notices(&crates(triples)?)?)
}

struct Crate {
    /// Its name and version.
    title: String,
    licence: String,
    folder: PathBuf,
}

/// The crates whose code can be in the library, which leaves out macros and build scripts.
fn crates(triples: &[&str]) -> Result<Vec<Crate>> {
    let mut tree = shell::cargo("tree --locked --package crumple --prefix none");
    let mut metadata = shell::cargo("metadata --locked --format-version 1");
    for triple in triples {
        tree.args(["--target", triple]);
        metadata.args(["--filter-platform", triple]);
    }
    let tree = shell::output(tree.args(["--edges", "normal,no-proc-macro"]))?;
    let linked: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata: Value = serde_json::from_str(&shell::output(&mut metadata)?)?;

    let mut crates = Vec::new();
    for package in metadata["packages"].as_array().context("cargo listed no packages")? {
        let field = |name: &str| {
            package[name].as_str().with_context(|| format!("{} has no {name}", package["id"]))
        };
        let title = format!("{} v{}", field("name")?, field("version")?);
        // The project's own are listed with their paths, and so do not match.
        if linked.contains(title.as_str()) {
            let folder = Path::new(field("manifest_path")?).with_file_name("");
            crates.push(Crate { title, licence: field("license")?.to_owned(), folder });
        }
    }
    Ok(crates)
}

/// A list of the crates, then each distinct text once.
fn notices(crates: &[Crate]) -> Result<String> {
    let mut page = format!(
        "Crumple's libraries contain Rust's standard library (see {RUST_NOTICE}),\n\
         and these packages:\n\n"
    );
    let mut users = BTreeMap::<String, Vec<&str>>::new();
    for it in crates {
        page += &format!("  {:<28} {}\n", it.title, it.licence);
        let texts = licence_texts(&it.folder)?;
        ensure!(!texts.is_empty(), "{} comes with no licence file", it.title);
        for text in texts {
            users.entry(text).or_default().push(&it.title);
        }
    }
    for (text, titles) in users {
        let rule = "=".repeat(80);
        page += &format!("\n{rule}\n{}\n{rule}\n\n{text}\n", titles.join("\n"));
    }
    Ok(page)
}

fn licence_texts(folder: &Path) -> Result<BTreeSet<String>> {
    let mut texts = BTreeSet::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        let is_notice =
            ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|it| name.starts_with(it));
        if is_notice && entry.path().is_file() {
            texts.insert(fs::read_to_string(entry.path())?.replace("\r\n", "\n").trim_end().into());
        }
    }
    Ok(texts)
}
