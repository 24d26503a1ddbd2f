//! From a glTF file's bytes to its numbers: container, buffers and accessors.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::item;
use super::schema::{Document, Place};
use crate::read::MAX_ELEMENTS;

/// The JSON chunk and the binary chunk of a GLB file.
pub fn split_container(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let word = |at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk).context("it is cut short")?;
        anyhow::Ok(u32::from_le_bytes(*word) as usize)
    };
    let (version, length) = (word(4)?, word(8)?);
    ensure!(version == 2, "it is GLB version {version}; export it as glTF 2.0");
    ensure!(length <= bytes.len(), "it is cut short: {} of {length} bytes", bytes.len());

    let (mut json, mut binary, mut at) = (None, None, 12);
    while at + 8 <= length {
        let chunk = bytes[at + 8..].get(..word(at)?).context("a chunk runs past its end")?;
        match &bytes[at + 4..at + 8] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        at += 8 + chunk.len();
    }
    Ok((json.context("it has no JSON chunk")?, binary))
}

/// A document's buffers, loaded.
pub struct Data<'a> {
    document: &'a Document,
    buffers: Vec<Cow<'a, [u8]>>,
    pub side_files: Vec<PathBuf>,
}

/// An accessor's elements, one after another.
pub struct Rows {
    pub width: usize,
    pub values: Vec<f64>,
}

impl Rows {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[f64]> {
        self.values.chunks_exact(self.width)
    }
}

impl<'a> Data<'a> {
    pub fn load(document: &'a Document, binary: Option<&'a [u8]>, folder: &Path) -> Result<Self> {
        let mut data = Self { document, buffers: Vec::new(), side_files: Vec::new() };
        for (index, buffer) in document.buffers.iter().enumerate() {
            let bytes = match &buffer.uri {
                Some(uri) => {
                    data.fetch(uri, folder).with_context(|| format!("buffer {index}"))?.into()
                }
                None => binary.filter(|_| index == 0).unwrap_or_default().into(),
            };
            data.buffers.push(bytes);
        }
        Ok(data)
    }

    fn fetch(&mut self, uri: &str, folder: &Path) -> Result<Vec<u8>> {
        if let Some(inline) = uri.strip_prefix("data:") {
            let (_, text) = inline.split_once(";base64,").context("its data URI is not base64")?;
            let bytes = STANDARD_NO_PAD.decode(text.trim_end_matches('='));
            return bytes.context("its data URI is damaged");
        }
        ensure!(!uri.contains("://"), "{uri:?} is not a local file; put it beside the model");
        // Some exporters write the name as it is, where they should have escaped it.
        let path = folder.join(percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/"));
        let path =
            if path.exists() || !folder.join(uri).exists() { path } else { folder.join(uri) };
        ensure!(path.is_file(), "its file {} is missing", path.display());
        let bytes = crate::files::read(&path)?;
        self.side_files.push(path);
        Ok(bytes)
    }

    /// Reads an accessor that must have one of the given types.
    pub fn rows(&self, index: usize, shapes: &[&str]) -> Result<Rows> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let read = || {
            let shape = accessor.shape.as_str();
            ensure!(shapes.contains(&shape), "it is {shape:?}, not {}", shapes.join(" or "));
            let width = match shape {
                "VEC2" => 2,
                "VEC3" => 3,
                "VEC4" => 4,
                "MAT4" => 16,
                _ => 1,
            };
            let count = accessor.count;
            ensure!(count <= 3 * MAX_ELEMENTS / width, "its count of {count} is too large");
            let component = Component::new(accessor.component_type, accessor.normalized)?;
            let mut values = match accessor.buffer_view {
                Some(buffer_view) => {
                    let place = Place { buffer_view, byte_offset: accessor.byte_offset };
                    self.numbers(place, component, count, width)?
                }
                None => vec![0.0; count * width],
            };
            if let Some(sparse) = &accessor.sparse {
                let index_type = Component::new(sparse.indices.component_type, false)?;
                let targets = self.numbers(sparse.indices.place, index_type, sparse.count, 1)?;
                let patches = self.numbers(sparse.values, component, sparse.count, width)?;
                for (&target, patch) in targets.iter().zip(patches.chunks_exact(width)) {
                    ensure!(
                        (0.0..count as f64).contains(&target),
                        "sparse index {target} is out of range"
                    );
                    values[target as usize * width..][..width].copy_from_slice(patch);
                }
            }
            Ok(Rows { width, values })
        };
        read().with_context(|| format!("accessor {index}"))
    }

    fn numbers(
        &self,
        place: Place,
        component: Component,
        count: usize,
        width: usize,
    ) -> Result<Vec<f64>> {
        let view = item(&self.document.buffer_views, place.buffer_view, "buffer view")?;
        let size = width * component.size;
        let stride = if view.byte_stride == 0 { size } else { view.byte_stride };
        ensure!(stride >= size, "its elements of {size} bytes overlap at a stride of {stride}");
        let needed =
            count.checked_sub(1).map_or(0, |n| n.saturating_mul(stride).saturating_add(size));
        let buffer = item(&self.buffers, view.buffer, "buffer")?;
        let bytes = (buffer.get(view.byte_offset..).and_then(|rest| rest.get(..view.byte_length)))
            .with_context(|| format!("buffer {} is cut short", view.buffer))?;
        let bytes = (bytes.get(place.byte_offset..).and_then(|rest| rest.get(..needed)))
            .context("it runs past the end of its buffer view")?;
        let components = bytes.chunks(stride).flat_map(|row| row[..size].chunks(component.size));
        Ok(components.map(|bytes| component.read(bytes)).collect())
    }
}

#[derive(Clone, Copy)]
struct Component {
    size: usize,
    decode: fn([u8; 4]) -> f64,
    /// The value that stands for 1, if the type is normalised.
    unit: Option<f64>,
}

impl Component {
    fn new(code: u32, normalised: bool) -> Result<Self> {
        let unsigned = |bytes| u32::from_le_bytes(bytes).into();
        let (size, unit, decode): (_, f64, fn([u8; 4]) -> f64) = match code {
            5120 => (1, i8::MAX.into(), |b| b[0].cast_signed().into()),
            5121 => (1, u8::MAX.into(), unsigned),
            5122 => (2, i16::MAX.into(), |b| i16::from_le_bytes([b[0], b[1]]).into()),
            5123 => (2, u16::MAX.into(), unsigned),
            5125 => (4, u32::MAX.into(), unsigned),
            5126 => (4, 1.0, |b| f32::from_le_bytes(b).into()),
            _ => bail!("{code} is not a component type"),
        };
        Ok(Self { size, decode, unit: normalised.then_some(unit).filter(|&unit| unit > 1.0) })
    }

    fn read(self, bytes: &[u8]) -> f64 {
        let mut padded = [0; 4];
        padded[..self.size].copy_from_slice(bytes);
        let value = (self.decode)(padded);
        self.unit.map_or(value, |unit| (value / unit).max(-1.0))
    }
}
