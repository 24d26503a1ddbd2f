//! The `crumple` command, run as a user runs it.

mod chain;
mod cook;
mod fracture;
mod garment;
mod level;
mod pages;
mod ragdoll;
mod soft;
mod tets;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use crumple::cloth::ClothAsset;
use serde_json::Value;
use tempfile::TempDir;

/// A working folder that starts with `flag.obj`.
struct Folder(TempDir);

/// An upright sheet, 2 wide and 4 tall, of 3 × 5 vertices in rows from the bottom. Its left edge
/// is painted red, and the rest white.
fn flag() -> String {
    let vertex = |i: u32| {
        let colour = if i.is_multiple_of(3) { "0.9 0.1 0" } else { "1 1 1" };
        format!("v {} {} 0 {colour}\n", i % 3, i / 3)
    };
    let face = |i: u32| format!("f {i} {} {} {}\n", i + 1, i + 4, i + 3);
    (0..15).map(vertex).chain((1..12).filter(|i| i % 3 != 0).map(face)).collect()
}

/// The path of a real asset, or of a folder of them, unless it is absent.
fn shared(name: &str) -> Option<PathBuf> {
    let beside = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/assets");
    let path = std::env::var_os("CRUMPLE_ASSETS").map_or(beside, Into::into).join(name);
    if !path.exists() {
        // Past the test harness, which hides what a passing test prints.
        let _ = writeln!(std::io::stderr(), "skipped: {} is absent", path.display());
        return None;
    }
    Some(path)
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("flag.obj", flag());
        folder
    }

    /// One that has a real character too, unless that is absent.
    fn with_character(name: &str) -> Option<Self> {
        let bytes = fs::read(shared(&format!("characters/{name}"))?).unwrap();
        let folder = Self::new();
        folder.write(name, bytes);
        Some(folder)
    }

    /// One that has all the files of these folders of real assets, unless one is absent.
    fn with_all(kinds: &[&str]) -> Option<Self> {
        let folder = Self::new();
        for kind in kinds {
            for file in fs::read_dir(shared(kind)?).unwrap().map(Result::unwrap) {
                folder.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
            }
        }
        Some(folder)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The exit code, standard output and standard error.
    fn run(&self, arguments: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_crumple"));
        let output =
            command.args(arguments.split_whitespace()).current_dir(&self.0).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    /// Standard output and standard error of a command that must succeed.
    fn ok(&self, arguments: &str) -> (String, String) {
        let (code, out, error) = self.run(arguments);
        assert_eq!(code, 0, "{arguments}: {error}");
        (out, error)
    }

    fn fails(&self, arguments: &str, expected: &str) {
        let (code, out, error) = self.run(arguments);
        assert!(matches!(code, 1 | 2) && out.is_empty(), "{arguments}: {code} {out}");
        assert!(error.starts_with("error: ") && error.contains(expected), "{arguments}: {error}");
    }

    /// Cooks into `out.cloth`.
    fn cook(&self, arguments: &str) -> Arc<ClothAsset> {
        self.ok(&format!("cook cloth {arguments} -o out.cloth"));
        ClothAsset::from_bytes(&self.read("out.cloth")).unwrap()
    }

    fn inspect(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("inspect out.cloth --json {arguments}")).0).unwrap()
    }
}
