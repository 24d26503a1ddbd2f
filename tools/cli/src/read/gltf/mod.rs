//! glTF 2.0, as text, as GLB and as VRM. The `gltf` crate refuses files over extensions that have
//! nothing to do with shape, and its accessors panic on damaged ones.

mod clip;
mod data;
mod rig;
mod scene;
mod schema;
mod skin;

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glam::{DMat3, DMat4, DVec2, DVec3};
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::data::Data;
pub(super) use self::rig::parse_character;
use self::scene::Hierarchy;
use self::schema::{Attributes, Document, Preamble, Primitive};
use super::{Choice, Look, MAX_ELEMENTS, Mesh, decode_text};

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// A file's text and binary chunk, and where its other files are.
pub(super) struct File<'a> {
    pub json: Cow<'a, str>,
    pub binary: Option<&'a [u8]>,
    pub folder: &'a Path,
}

impl<'a> File<'a> {
    pub fn from_binary(bytes: &'a [u8], folder: &'a Path) -> Result<Self> {
        let (json, binary) = data::split_container(bytes)?;
        Ok(Self { json: decode_text(json), binary, folder })
    }

    /// Reads the fields that `T` has.
    fn read<T: DeserializeOwned>(&self) -> Result<T> {
        let json = self.json.trim_end_matches('\0');
        // The first attempt's errors have a line and a column, so they are the ones to keep if it can.
        let fields = serde_json::from_str(json).or_else(|error| {
            let mut tree = serde_json::from_str(json)?;
            if restore_integers(&mut tree) { serde_json::from_value(tree) } else { Err(error) }
        });
        fields.context("it is not valid glTF")
    }
}

pub(super) fn parse(file: &File, choice: &mut Choice) -> Result<Mesh> {
    let document = parse_document(file)?;
    let data = Data::load(&document, file.binary, file.folder)?;
    let hierarchy = Hierarchy::new(&document)?;
    let mut builder = Builder::new(&document, &data, choice);
    for node in hierarchy.shown()? {
        let Some(mesh) = document.nodes[node].mesh else { continue };
        let names: Vec<&str> = hierarchy.lineage(node).map(|n| &*document.nodes[n].name).collect();
        (hierarchy.placement(node, &data))
            .and_then(|placement| builder.add_mesh(mesh, placement, &names))
            .with_context(|| format!("node {node} {:?}", names[0]))?;
    }
    if document.nodes.is_empty() {
        for mesh in 0..document.meshes.len() {
            builder.add_mesh(mesh, DMat4::IDENTITY, &[]).with_context(|| format!("mesh {mesh}"))?;
        }
    }
    let mesh = builder.mesh;
    Ok(Mesh { side_files: data.side_files, ..mesh })
}

fn parse_document(file: &File) -> Result<Document> {
    let Preamble { asset } = file.read()?;
    ensure!(asset.version.starts_with('2'), "it is glTF {:?}; export it as 2.0", asset.version);
    let document: Document = file.read()?;
    if let Some(name) = document.extensions_required.iter().find(|e| e.ends_with("_compression")) {
        bail!("its meshes are compressed with {name:?}; export it again without compression");
    }
    Ok(document)
}

/// glTF lets an integer be written as `1.0` or `1e3`. Returns whether any was.
fn restore_integers(value: &mut Value) -> bool {
    let any = |found, child| restore_integers(child) | found;
    match value {
        Value::Array(list) => list.iter_mut().fold(false, any),
        Value::Object(fields) => fields.values_mut().fold(false, any),
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|&x| x == f64::from(x as u32) || x == -1.0);
            whole.map(|x| *number = (x as i64).into()).is_some()
        }
        _ => false,
    }
}

fn item<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    list.get(index).with_context(|| format!("{what} {index} does not exist"))
}

struct Builder<'a, 'c> {
    document: &'a Document,
    data: &'a Data<'a>,
    choice: &'a mut Choice<'c>,
    mesh: Mesh,
    /// Where each run of the mesh's vertices came from.
    runs: Vec<(Attributes, Range<usize>)>,
}

impl<'a, 'c> Builder<'a, 'c> {
    fn new(document: &'a Document, data: &'a Data<'a>, choice: &'a mut Choice<'c>) -> Self {
        Self { document, data, choice, mesh: Mesh::default(), runs: Vec::new() }
    }

    fn add_mesh(&mut self, index: usize, placement: DMat4, node_names: &[&str]) -> Result<()> {
        let mesh = item(&self.document.meshes, index, "mesh")?;
        // Primitives that share their vertices in the file share them here.
        let mut added = HashMap::new();
        for primitive in &mesh.primitives {
            let Primitive { attributes, material, mode, .. } = *primitive;
            let material = material.and_then(|index| self.document.materials.get(index));
            let names = [&*mesh.name, material.map_or("", |material| &material.name)];
            let has_faces = attributes.position.is_some() && mode.unwrap_or(TRIANGLES) >= TRIANGLES;
            if !has_faces || !self.choice.takes(node_names.iter().copied().chain(names)) {
                continue;
            }
            let shared = (attributes.position, attributes.color_0);
            let vertices = match added.get(&shared) {
                Some(vertices) => Range::clone(vertices),
                None => self.add_vertices(attributes, placement)?,
            };
            self.add_triangles(primitive, &vertices, placement.determinant() < 0.0)?;
            if self.choice.looks {
                self.add_looks(attributes, &vertices, placement)?;
            }
            added.insert(shared, vertices);
            let material = match (names[1], primitive.material) {
                ("", Some(index)) => self.mesh.material(&format!("#{index}")),
                (name, _) => self.mesh.material(name),
            };
            self.mesh.paint(material);
        }
        let Mesh { triangles, triangle_objects, .. } = &mut self.mesh;
        triangle_objects
            .resize(triangles.len(), triangle_objects.last().map_or(0, |last| last + 1));
        Ok(())
    }

    fn add_vertices(&mut self, attributes: Attributes, placement: DMat4) -> Result<Range<usize>> {
        let Mesh { positions, colours, .. } = &mut self.mesh;
        let rows =
            self.data.rows(attributes.position.context("it has no positions")?, &["VEC3"])?;
        let range = positions.len()..positions.len() + rows.iter().len();
        ensure!(range.end <= MAX_ELEMENTS, "more than {MAX_ELEMENTS} vertices");
        for (vertex, row) in rows.iter().enumerate() {
            let position = placement.transform_point3(DVec3::from_slice(row)).as_vec3();
            ensure!(position.is_finite(), "vertex {vertex} is at {position}");
            positions.push(position);
        }
        if let Some(accessor) = attributes.color_0 {
            let rows = self.data.rows(accessor, &["VEC3", "VEC4"])?;
            ensure!(rows.iter().len() == range.len(), "its colours and positions differ in count");
            let rgba = |row: &[f64]| std::array::from_fn(|i| row.get(i).map_or(1.0, |&x| x as f32));
            colours.extend(rows.iter().map(rgba).map(Some));
        }
        colours.resize(range.end, None);
        self.runs.push((attributes, range.clone()));
        Ok(range)
    }

    /// Shades the triangles that were just added.
    fn add_looks(
        &mut self,
        attributes: Attributes,
        vertices: &Range<usize>,
        placement: DMat4,
    ) -> Result<()> {
        let mut looks = vec![Look::default(); vertices.len()];
        let mut read = |accessor: Option<usize>, kind: &str, set: &dyn Fn(&mut Look, &[f64])| {
            let Some(accessor) = accessor else { return Ok(()) };
            let rows = self.data.rows(accessor, &[kind])?;
            ensure!(rows.iter().len() == looks.len(), "its attributes differ in count");
            looks.iter_mut().zip(rows.iter()).for_each(|(look, row)| set(look, row));
            Ok(())
        };
        let axes = DMat3::from_mat4(placement);
        let turn =
            |by: DMat3, row: &[f64]| (by * DVec3::from_slice(row)).normalize_or_zero().as_vec3();
        let (for_normals, hand) = (axes.inverse().transpose(), axes.determinant().signum());
        read(attributes.normal, "VEC3", &|look, row| look.normal = turn(for_normals, row))?;
        read(attributes.texcoord_0, "VEC2", &|look, row| {
            look.uv = DVec2::from_slice(row).as_vec2()
        })?;
        read(attributes.tangent, "VEC4", &|look, row| {
            look.tangent = turn(axes, row).extend((row[3] * hand) as f32)
        })?;

        let added = self.mesh.triangles[self.mesh.looks.len()..].iter();
        self.mesh
            .looks
            .extend(added.map(|it| it.map(|vertex| looks[vertex as usize - vertices.start])));
        Ok(())
    }

    fn add_triangles(
        &mut self,
        primitive: &Primitive,
        vertices: &Range<usize>,
        mirrored: bool,
    ) -> Result<()> {
        let count = vertices.len();
        let indices = match primitive.indices {
            Some(accessor) => self.data.rows(accessor, &["SCALAR"])?.values,
            None => (0..count).map(|index| index as f64).collect(),
        };
        if let Some(index) = indices.iter().find(|index| !(0.0..count as f64).contains(index)) {
            bail!("a face uses vertex {index}, but there are {count}");
        }
        let mode = primitive.mode.unwrap_or(TRIANGLES);
        let triangles = match mode {
            TRIANGLES if indices.len() % 3 == 0 => indices.len() / 3,
            TRIANGLES => bail!("{} indices do not make whole triangles", indices.len()),
            STRIP | FAN => indices.len().saturating_sub(2),
            _ => bail!("{mode} is not a primitive mode"),
        };
        let total = self.mesh.triangles.len() + triangles;
        ensure!(total <= MAX_ELEMENTS, "more than {MAX_ELEMENTS} triangles");
        self.mesh.triangles.extend((0..triangles).map(|i| {
            let corners = match mode {
                STRIP => [i, i + 1 + i % 2, i + 2 - i % 2],
                FAN => [0, i + 1, i + 2],
                _ => [3 * i, 3 * i + 1, 3 * i + 2],
            };
            let [a, b, c] = corners.map(|corner| vertices.start as u32 + indices[corner] as u32);
            if mirrored { [a, c, b] } else { [a, b, c] }
        }));
        Ok(())
    }
}

#[cfg(test)]
mod rig_tests;
#[cfg(test)]
mod tests;
