//! The readers of the `crumple` command. An input's last byte chooses its extension.

#![no_main]
#![allow(dead_code, unused_imports, reason = "the command uses more of its readers")]

#[path = "../../tools/cli/src/files.rs"]
mod files;
#[path = "../../tools/cli/src/read/mod.rs"]
mod read;

use std::sync::LazyLock;

use tempfile::TempDir;

const EXTENSIONS: [&str; 8] = ["obj", "gltf", "inp", "msh", "mesh", "meshb", "vtk", "node"];

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, bytes)) = input.split_last() else { return };
    let extension = EXTENSIONS[usize::from(choice) % EXTENSIONS.len()];
    let path = FOLDER.path().join("input").with_extension(extension);
    // TetGen's two files are the two halves.
    let (own, partner) = bytes.split_at(bytes.len() / if extension == "node" { 2 } else { 1 });
    std::fs::write(&path, own).unwrap();
    std::fs::write(path.with_extension("ele"), partner).unwrap();

    _ = read::tets(&path);
    _ = read::render_mesh(&path, &[]);
    _ = read::character(&path, &[], read::WantedClip::Usual);
});
