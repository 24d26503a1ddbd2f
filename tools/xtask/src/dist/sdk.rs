//! The SDK for C and C++: its layout, and its archive.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Built, VERSION, apple, licences};
use crate::shell::{self, root};
use crate::target::System;

/// What every SDK takes from the repository, and where it goes.
const FILES: &[(&str, &str)] = &[
    ("include", "include"),
    ("bindings/cpp", "include"),
    ("cmake/crumple-config.cmake", "lib/cmake/crumple/crumple-config.cmake"),
    ("cmake/crumple-platform.cmake", "lib/cmake/crumple/crumple-platform.cmake"),
    ("cmake/sdk-readme.md", "README.md"),
    ("docs", "docs"),
    ("samples/c/swing.c", "samples/c/swing.c"),
    ("samples/cmake/CMakeLists.txt", "samples/cmake/CMakeLists.txt"),
    ("samples/cmake/drop.cpp", "samples/cmake/drop.cpp"),
];

/// Writes the SDK of one platform's libraries as `NAME.zip`, which unpacks to a folder `NAME`.
pub fn write(out: &Path, name: &str, libraries: &[Built]) -> Result<PathBuf> {
    let scratch = tempfile::tempdir()?;
    let sdk = scratch.path().join(name);
    for (from, to) in FILES {
        shell::copy(&root().join(from), &sdk.join(to))?;
    }
    let version = std::fs::read_to_string(root().join("cmake/crumple-config-version.cmake.in"))?;
    let version = version.replace("@VERSION@", VERSION);
    shell::write(&sdk.join("lib/cmake/crumple/crumple-config-version.cmake"), version)?;

    let triples: Vec<_> = libraries.iter().map(|built| built.target.triple).collect();
    licences::write(&sdk.join("licenses"), &triples)?;
    for group in libraries.chunk_by(|a, b| a.target.folder == b.target.folder) {
        write_libraries(&sdk.join("lib").join(group[0].target.folder), group)?;
    }
    if System::of(triples[0]) == System::Ios {
        apple::xcframework(&sdk, libraries)?;
    }
    let archive = out.join(format!("{name}.zip"));
    compress(&sdk, &archive)?;
    Ok(archive)
}

/// Fills one folder of `lib`.
fn write_libraries(folder: &Path, group: &[Built]) -> Result<()> {
    let system = System::of(group[0].target.triple);
    let archive = system.archive("crumple");
    let slices: Vec<_> = group.iter().map(|it| (it.target.triple, &*it.archive)).collect();
    shell::write(&folder.join(&archive), apple::universal(&slices)?)?;
    let needed: String = system.libraries().iter().map(|name| format!(" -l{name}")).collect();
    write_pkg_config(folder, "crumple", &format!("${{libdir}}/{archive}{needed}"))?;

    let slices = group.iter().map(|it| Some((it.target.triple, it.shared.as_deref()?)));
    let Some(slices) = slices.collect::<Option<Vec<_>>>() else { return Ok(()) };
    let (shared, import) = (system.shared("crumple"), system.import_library("crumple"));
    shell::write(&folder.join(&shared), apple::universal(&slices)?)?;
    if let Some(import) = &import {
        shell::copy(&slices[0].1.with_file_name(import), &folder.join(import))?;
    }
    write_pkg_config(folder, "crumple-shared", &format!("${{libdir}}/{}", import.unwrap_or(shared)))
}

/// Each names its library by path, since `-lcrumple` would leave the choice to the linker.
fn write_pkg_config(folder: &Path, name: &str, libraries: &str) -> Result<()> {
    let text = format!(
        "libdir=${{pcfiledir}}/..\n\
         includedir=${{pcfiledir}}/../../../include\n\n\
         Name: {name}\n\
         Description: Physics middleware for games that already have an engine\n\
         Version: {VERSION}\n\
         Cflags: -I${{includedir}}\n\
         Libs: {libraries}\n"
    );
    shell::write(&folder.join(format!("pkgconfig/{name}.pc")), text)
}

/// Zips a folder under its own name. The archive appears whole or not at all, and has no dates.
pub fn compress(folder: &Path, archive: &Path) -> Result<()> {
    let name = folder.file_name().context("the folder needs a name")?.to_string_lossy();
    let draft = NamedTempFile::new_in(archive.parent().context("the archive needs a folder")?)?;
    let mut zip = ZipWriter::new(draft);
    for file in shell::tree(folder)? {
        let entry = format!("{name}/{}", file.to_string_lossy().replace('\\', "/"));
        zip.start_file(entry, SimpleFileOptions::default())?;
        zip.write_all(&shell::read(&folder.join(file))?)?;
    }
    let draft = zip.finish()?;
    // A temporary file is private to its owner.
    draft.as_file().set_permissions(root().join("Cargo.toml").metadata()?.permissions())?;
    draft.persist(archive).with_context(|| format!("writing {}", archive.display()))?;
    Ok(())
}
