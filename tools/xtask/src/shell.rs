//! Places in the repository, and running other programs.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

/// The repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this is tools/xtask")
}

/// A folder of build products, made if need be.
pub fn target_dir(name: impl AsRef<Path>) -> Result<PathBuf> {
    let target = env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    let folder = root().join(target).join(name);
    fs::create_dir_all(&folder).with_context(|| format!("making {}", folder.display()))?;
    Ok(folder)
}

/// The files of one of the repository's folders that have an extension, in order.
pub fn files(folder: &str, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = root().join(folder).read_dir().with_context(|| format!("listing {folder}"))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    Ok(paths)
}

/// A file's bytes.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("reading {}", path.display()))
}

/// Writes a file, and makes its folder if need be.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and_then(|()| fs::write(path, contents));
    written.with_context(|| format!("writing {}", path.display()))
}

/// Copies a file, or all the files under a folder.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    if !from.is_dir() {
        return write(to, read(from)?);
    }
    tree(from)?.iter().try_for_each(|file| copy(&from.join(file), &to.join(file)))
}

/// The files under a folder, relative to it and in order.
pub fn tree(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            paths.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(paths)
}

/// A program and its space-separated arguments, to run in the repository.
pub fn command(program: impl AsRef<OsStr>, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root()).args(arguments.split_whitespace());
    // Build scripts watch these, so passing on our own would rebuild their crates by turns.
    for (name, _) in env::vars_os() {
        let ours = ["CARGO_PKG_", "CARGO_MANIFEST_", "OUT_DIR"];
        if ours.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    command
}

/// The cargo that started us.
pub fn cargo(arguments: &str) -> Command {
    command(env::var_os("CARGO").unwrap_or("cargo".into()), arguments)
}

/// Builds the tested libraries and the `crumple` command. Any narrower choice of packages would change
/// the features of their dependencies, and so not share the build of `cargo test --workspace`.
pub fn build_workspace() -> Result<()> {
    run(&mut cargo("build --workspace"))
}

/// The `crumple` command, built if need be.
pub fn crumple(arguments: &str) -> Result<Command> {
    build_workspace()?;
    let name = format!("crumple{}", env::consts::EXE_SUFFIX);
    Ok(command(target_dir("debug")?.join(name), arguments))
}

/// Runs a command to its end, and lets it print.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("starting `{}`", line(command)))?;
    ensure!(status.success(), "`{}` ended with {status}", line(command));
    Ok(())
}

/// What a command prints. If it fails, all that it printed is in the error.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stdin(Stdio::null()).output();
    let output = output.with_context(|| format!("starting `{}`", line(command)))?;
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    ensure!(
        output.status.success(),
        "`{}` ended with {}\n{out}{err}",
        line(command),
        output.status
    );
    Ok(out.replace("\r\n", "\n"))
}

/// Whether a program is installed, and answers to `--version`.
pub fn has(program: impl AsRef<OsStr>) -> bool {
    output(&mut command(program, "--version")).is_ok()
}

fn line(command: &Command) -> String {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ")
}
