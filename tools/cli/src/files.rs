//! Reads and writes whole files.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::read::{TET_EXTENSIONS, extension};

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot open {}", path.display()))
}

/// Loads the asset in a file's bytes.
pub fn load<T>(
    path: &Path,
    bytes: &[u8],
    from_bytes: fn(&[u8]) -> crumple::Result<T>,
) -> Result<T> {
    from_bytes(bytes).with_context(|| {
        let hint = match &*extension(path) {
            "obj" | "gltf" | "glb" | "vrm" => " (run `crumple cook` on it first)",
            other if TET_EXTENSIONS.contains(&other) => " (run `crumple cook soft` on it first)",
            _ => "",
        };
        format!("cannot read {}{hint}", path.display())
    })
}

/// What a page calls a file's contents.
pub fn title(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// A file that may be written: it is none of the command's inputs, under any name.
pub struct Output<'a>(&'a Path);

impl<'a> Output<'a> {
    pub fn new(path: &'a Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self> {
        let name = path.display();
        ensure!(!path.exists() || path.is_file(), "the output {name} is not a regular file");
        for input in inputs {
            let same = same_file::is_same_file(input, path).unwrap_or(false);
            ensure!(!same, "the output {name} is also an input; choose another name");
        }
        Ok(Self(path))
    }

    /// Replaces the file in one step, so that a failure leaves the old one as it was.
    pub fn write(self, bytes: &[u8]) -> Result<()> {
        // Through a link, the file that it points to is replaced.
        let path = self.0.canonicalize().unwrap_or_else(|_| self.0.into());
        let write = || {
            let folder = path.parent().unwrap_or(Path::new(""));
            fs::create_dir_all(folder)?;
            // The default would make a file that only its owner can read.
            let mut file = tempfile::Builder::new().make_in(folder, |p| fs::File::create_new(p))?;
            if let Ok(old) = path.metadata() {
                ensure!(!old.permissions().readonly(), "it is read-only");
                file.as_file().set_permissions(old.permissions())?;
            }
            file.write_all(bytes)?;
            file.as_file().sync_all()?;
            file.persist(&path)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", self.0.display()))
    }
}
