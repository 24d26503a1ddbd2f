//! Reads the files of artists and of meshers.

mod character;
mod clip;
mod gltf;
mod obj;
mod polygon;
mod springs;
mod tets;

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
pub use character::{Character, INFLUENCES};
pub use clip::{Clip, WantedClip};
use glam::{Vec2, Vec3, Vec4};
use springs::Springs;
pub use tets::{Set, TET_EXTENSIONS, Tets, tets};

/// The most vertices, and the most triangles, that a file may give.
const MAX_ELEMENTS: usize = 1 << 24;

/// Triangles in the file's own units and axes.
#[derive(Debug, Default)]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// RGBA from 0 to 1 for each vertex, where the file gives it.
    pub colours: Vec<Option<[f32; 4]>>,
    /// The names of the materials, as faces first use them. Faces with none use the empty name.
    pub materials: Vec<String>,
    /// An index into `materials` for each triangle.
    pub triangle_materials: Vec<u32>,
    /// For each triangle, a number for the OBJ object or group, or the glTF node, that it is in.
    pub triangle_objects: Vec<u32>,
    /// For each triangle's corners, if it was read by [`render_mesh`].
    pub looks: Vec<[Look; 3]>,
    material_numbers: HashMap<String, u32>,
    /// Other files that were read on the way.
    pub side_files: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

/// How a corner is shaded. What the file does not give is zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub normal: Vec3,
    pub uv: Vec2,
    pub tangent: Vec4,
}

impl Mesh {
    /// The index of a material, which is added if it is new.
    fn material(&mut self, name: &str) -> u32 {
        if let Some(&number) = self.material_numbers.get(name) {
            return number;
        }
        let number = self.materials.len() as u32;
        self.materials.push(name.into());
        self.material_numbers.insert(name.into(), number);
        number
    }

    /// Gives a material to the triangles that have none yet.
    fn paint(&mut self, material: u32) {
        self.triangle_materials.resize(self.triangles.len(), material);
    }
}

/// Reads an OBJ, glTF, GLB or VRM file: the parts named, or all of it if none is.
pub fn mesh(path: &Path, parts: &[String]) -> Result<Mesh> {
    read_mesh(path, Choice { wanted: parts, ..Choice::default() })
}

/// Like [`mesh`], with its normals, UVs and tangents.
pub fn render_mesh(path: &Path, parts: &[String]) -> Result<Mesh> {
    read_mesh(path, Choice { wanted: parts, looks: true, ..Choice::default() })
}

fn read_mesh(path: &Path, mut choice: Choice) -> Result<Mesh> {
    let bytes = crate::files::read(path)?;
    let mesh = parse(path, &bytes, &mut choice).and_then(|mesh| {
        choice.check()?;
        ensure!(!mesh.triangles.is_empty(), "it has no faces");
        Ok(mesh)
    });
    mesh.with_context(|| format!("cannot read {}", path.display()))
}

/// Reads the rig of a glTF, GLB or VRM file, with the parts named of its mesh, and maybe a clip.
pub fn character(path: &Path, parts: &[String], clip: WantedClip) -> Result<Character> {
    let bytes = crate::files::read(path)?;
    let mut choice = Choice { wanted: parts, ..Choice::default() };
    let read = || {
        let Content::Gltf(file) = content(path, &bytes)? else {
            bail!("OBJ holds no skeleton; export it as glTF, GLB or VRM");
        };
        let character = gltf::parse_character(&file, &mut choice, clip)?;
        choice.check().map(|()| character)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn parse(path: &Path, bytes: &[u8], choice: &mut Choice) -> Result<Mesh> {
    match content(path, bytes)? {
        Content::Gltf(file) => gltf::parse(&file, choice),
        Content::Obj(text) => obj::parse(&text, choice),
    }
}

enum Content<'a> {
    Gltf(gltf::File<'a>),
    Obj(Cow<'a, str>),
}

/// What a file is, by its bytes before its name.
fn content<'a>(path: &'a Path, bytes: &'a [u8]) -> Result<Content<'a>> {
    let folder = path.parent().unwrap_or(Path::new(""));
    if bytes.starts_with(b"glTF") {
        return gltf::File::from_binary(bytes, folder).map(Content::Gltf);
    }
    let text = decode_text(bytes);
    check_content(text.as_bytes())?;
    if text.trim_start().starts_with('{') {
        return Ok(Content::Gltf(gltf::File { json: text, binary: None, folder }));
    }
    match &*extension(path) {
        "gltf" | "glb" | "vrm" => bail!("it does not start as glTF does"),
        "obj" => Ok(Content::Obj(text)),
        other if TET_EXTENSIONS.contains(&other) => bail!("tets are for `crumple cook soft`"),
        _ if text.lines().any(|line| line.starts_with("v ")) => Ok(Content::Obj(text)),
        _ => bail!("it is not OBJ, glTF, GLB or VRM; export it as one of those"),
    }
}

fn check_content(bytes: &[u8]) -> Result<()> {
    ensure!(!bytes.trim_ascii().is_empty(), "it is empty");
    ensure!(
        !bytes.starts_with(b"version https://git-lfs"),
        "it is a Git LFS pointer; run `git lfs pull` to get the file itself"
    );
    Ok(())
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// UTF-8 or UTF-16, by the byte order mark. Stray bytes of other encodings are replaced.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
        Cow::Owned(String::from_utf16_lossy(&units))
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest),
    }
}

/// The parts that the user asked for, and the names that the file turned out to have.
#[derive(Default)]
struct Choice<'a> {
    /// Whether shading is wanted too. If not, faults in it do no harm.
    looks: bool,
    wanted: &'a [String],
    offered: Vec<String>,
}

impl Choice<'_> {
    /// Whether to keep the faces that go by these names.
    fn takes<'n>(&mut self, names: impl IntoIterator<Item = &'n str>) -> bool {
        if self.wanted.is_empty() {
            return true;
        }
        let known = self.offered.len();
        self.offered.extend(names.into_iter().filter(|name| !name.is_empty()).map(String::from));
        self.offered[known..].iter().any(|name| self.wanted.contains(name))
    }

    fn check(mut self) -> Result<()> {
        self.offered.sort();
        self.offered.dedup();
        match self.wanted.iter().find(|name| !self.offered.contains(name)) {
            None => Ok(()),
            Some(name) if self.offered.is_empty() => {
                bail!("it has no part {name:?}, and no named parts at all")
            }
            Some(name) => bail!("it has no part {name:?}; its parts are {:?}", self.offered),
        }
    }
}
