//! Makes an ELF archive fit to link beside any other library, one in Rust above all.
//!
//! What the API reaches is linked into one object, whose other symbols are then made local. The
//! flags are in `cmake/`, as a build from source does the same.

use std::io::Cursor;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use ar_archive_writer::{ArchiveKind, DEFAULT_OBJECT_READER, NewArchiveMember};

use crate::native::{self, HOST};
use crate::shell;

/// An archive that defines only the C API.
pub fn archive(triple: &str, raw: &Path) -> Result<Vec<u8>> {
    let scratch = tempfile::tempdir()?;
    let object = scratch.path().join("crumple.o");
    let mut link = llvm_tool(triple, "rust-lld", "-flavor gnu @cmake/isolate-link.rsp")?;
    shell::output(link.arg(raw).arg("-o").arg(&object))?;
    shell::output(llvm_tool(triple, "rust-objcopy", "@cmake/isolate-objcopy.rsp")?.arg(&object))?;
    wrap(shell::read(&object)?)
}

/// An indexed archive of one object.
pub(super) fn wrap(object: Vec<u8>) -> Result<Vec<u8>> {
    let members = [NewArchiveMember::new(object, &DEFAULT_OBJECT_READER, "crumple.o".into())];
    let mut archive = Cursor::new(Vec::new());
    ar_archive_writer::write_archive_to_stream(
        &mut archive,
        &members,
        ArchiveKind::Gnu,
        false,
        None,
    )?;
    Ok(archive.into_inner())
}

/// One of the tools that come with rustc, which serve every processor.
fn llvm_tool(triple: &str, name: &str, arguments: &str) -> Result<Command> {
    let sysroot = native::sysroot(triple)?;
    let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    let path = sysroot.join("lib/rustlib").join(HOST).join("bin").join(file);
    ensure!(path.exists(), "there is no {}: install Rust with rustup", path.display());
    let mut command = shell::command(path, arguments);
    // They expect to be started by rustc, and do not find LLVM by themselves.
    for variable in ["LD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH"] {
        command.env(variable, sysroot.join("lib"));
    }
    Ok(command)
}
