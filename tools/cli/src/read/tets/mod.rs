//! Reads the files of finite-element meshers.

mod abaqus;
mod gmsh;
mod medit;
mod model;
mod scanner;
mod tetgen;
mod vtk;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use model::Model;
use scanner::Scanner;

use super::{check_content, decode_text, extension};

/// Tets in the file's own units and axes.
#[derive(Debug, Default, PartialEq)]
pub struct Tets {
    /// In the file's order, without those along the edges of higher-order elements.
    pub nodes: Vec<DVec3>,
    pub tets: Vec<[u32; 4]>,
    pub sets: Vec<Set>,
    /// Other files that were read on the way.
    pub side_files: Vec<PathBuf>,
}

/// Something that the file names or numbers: a physical group, or a set of elements or nodes.
#[derive(Debug, Default, PartialEq)]
pub struct Set {
    pub name: String,
    pub tets: Vec<u32>,
    pub nodes: Vec<u32>,
    /// Whether the file means its tets to have a material of their own.
    pub is_region: bool,
}

impl Set {
    /// Case is ignored, and so may be the instance in Abaqus's `instance.set`.
    pub fn is_called(&self, name: &str) -> bool {
        let (own, name) = (self.name.to_lowercase(), name.to_lowercase());
        own.strip_suffix(&name).is_some_and(|start| start.is_empty() || start.ends_with('.'))
    }
}

/// The extensions of these files.
pub const TET_EXTENSIONS: &[&str] = &["inp", "node", "ele", "msh", "mesh", "meshb", "vtk"];

/// Reads a file of tets, or gives nothing if it is of another kind.
pub fn tets(path: &Path) -> Result<Option<Tets>> {
    let bytes = crate::files::read(path)?;
    parse(path, &bytes).with_context(|| format!("cannot read {}", path.display()))
}

/// What a file is, by its bytes before its name.
pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Option<Tets>> {
    let bytes = &*without_mark(bytes);
    check_content(bytes)?;
    let start = bytes.trim_ascii_start();
    let start = String::from_utf8_lossy(&start[..start.len().min(32)]).to_lowercase();
    let signs = [("$meshformat", "msh"), ("# vtk", "vtk"), ("meshversionformatted", "mesh")];
    let format = signs.iter().find(|sign| start.starts_with(sign.0));

    let mut model = Model::default();
    match format.map_or(&*extension(path), |format| format.1) {
        "inp" => abaqus::read(path, bytes, &mut model)?,
        "node" | "ele" => tetgen::read(path, bytes, &mut model)?,
        "msh" => Scanner::run(bytes, &mut model, gmsh::read)?,
        "mesh" | "meshb" => Scanner::run(bytes, &mut model, medit::read)?,
        "vtk" => Scanner::run(bytes, &mut model, vtk::read)?,
        "vtu" => bail!("it is VTK's XML; save it as a legacy .vtk file"),
        _ => return Ok(None),
    }
    let tets = model.finish()?;
    ensure!(
        !tets.tets.is_empty(),
        "it has no solid elements; mesh its volume, not just its surface"
    );
    Ok(Some(tets))
}

/// Text that has a byte order mark becomes plain UTF-8. All else stays, since it may be binary.
fn without_mark(bytes: &[u8]) -> Cow<'_, [u8]> {
    match bytes {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => decode_text(bytes).into_owned().into_bytes().into(),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => rest.into(),
    }
}
