//! Unity's `.meta` files. A package's files and folders are ignored without them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

/// The package's sources, from the repository's root.
pub const PACKAGE: &str = "bindings/unity";

const FOOTER: &str = "  userData:\n  assetBundleName:\n  assetBundleVariant:\n";

/// Everything under a folder, from it and with `/`, in order. A folder ends with one.
pub fn entries(folder: &Path) -> Result<Vec<String>> {
    let mut found = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("listing {}", folder.display()))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        if entry.file_type()?.is_dir() {
            found.push(format!("{name}/"));
            found.extend(entries(&entry.path())?.iter().map(|inner| format!("{name}/{inner}")));
        } else {
            found.push(name);
        }
    }
    found.sort();
    Ok(found)
}

/// The path of an entry's `.meta` file, if it needs one. Unity passes over a folder whose name ends
/// with a tilde, but a sample is copied out of its own.
pub fn path(entry: &str) -> Option<String> {
    let entry = entry.trim_end_matches('/');
    let is_hidden = entry.ends_with('~') || entry.starts_with("Documentation~");
    (!entry.ends_with(".meta") && !is_hidden).then(|| format!("{entry}.meta"))
}

/// The `.meta` file of an entry of the package in `folder`, by its kind.
pub fn ordinary(folder: &Path, entry: &str) -> String {
    let script = "  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  \
                  icon: {instanceID: 0}\n";
    let (importer, settings) = match entry.rsplit_once('.').map(|(_, extension)| extension) {
        _ if entry.ends_with('/') => ("folderAsset: yes\nDefaultImporter", ""),
        _ if entry == "package.json" => ("PackageManifestImporter", ""),
        Some("cs") => ("MonoImporter", script),
        Some("asmdef") => ("AssemblyDefinitionImporter", ""),
        Some("md" | "txt" | "json" | "xml") => ("TextScriptImporter", ""),
        _ => ("DefaultImporter", ""),
    };
    text(folder, entry, importer, settings)
}

/// A `.meta` file with any importer. Scenes name scripts by GUID, so one that is there is kept:
/// move a file's `.meta` with it.
pub fn text(folder: &Path, entry: &str, importer: &str, settings: &str) -> String {
    let old = path(entry).and_then(|path| fs::read_to_string(folder.join(path)).ok());
    let kept = old.as_deref().and_then(|old| old.lines().find_map(|l| l.strip_prefix("guid: ")));
    let guid = kept.map_or_else(|| guid(entry), String::from);
    format!(
        "fileFormatVersion: 2\nguid: {guid}\n{importer}:\n  \
         externalObjects: {{}}\n{settings}{FOOTER}"
    )
}

/// FNV-1a of 128 bits, which unlike the standard library's hashers will never change.
fn guid(entry: &str) -> String {
    const BASIS: u128 = 0x6c62272e07bb014262b821756295c58d;
    const PRIME: u128 = 0x0000000001000000000000000000013b;
    let bytes = entry.bytes().chain(*b" in the Crumple package");
    format!(
        "{:032x}",
        bytes.fold(BASIS, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME))
    )
}
