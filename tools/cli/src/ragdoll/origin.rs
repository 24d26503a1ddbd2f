//! The note beside an asset that says which model it was fitted to, so that a preview can show the
//! mesh. It stays out of the asset, whose bytes must not depend on where it was cooked.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::{files, read};

#[derive(Deserialize, Serialize)]
pub struct Origin {
    /// From the asset's folder.
    pub model: PathBuf,
    #[serde(default)]
    pub parts: Vec<String>,
    /// The parts that the asset stands for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub garment: Vec<String>,
}

impl Origin {
    pub fn path(asset: &Path) -> PathBuf {
        asset.with_added_extension("source")
    }

    /// The note for an asset that exists.
    pub fn text(asset: &Path, model: &Path, [parts, garment]: [&[String]; 2]) -> Result<String> {
        let (folder, model) = (folder(asset).canonicalize()?, model.canonicalize()?);
        let shared =
            folder.components().zip(model.components()).take_while(|(a, b)| a == b).count();
        // Paths that share only their root are unlikely to be moved together.
        let shared = if shared > 1 { shared } else { 0 };
        let back =
            folder.components().skip(shared).filter(|_| shared > 0).map(|_| Component::ParentDir);
        let model: PathBuf = back.chain(model.components().skip(shared)).collect();
        let note = Self {
            model: model.to_string_lossy().into_owned().into(),
            parts: parts.into(),
            garment: garment.into(),
        };
        Ok(format!("# Only the `crumple` command reads this.\n{}", toml::to_string(&note)?))
    }

    /// The note beside an asset, if there is one, with a path that can be opened from here.
    pub fn of(asset: &Path) -> Result<Option<Self>> {
        let path = Self::path(asset);
        if !path.is_file() {
            return Ok(None);
        }
        let note: Self = toml::from_str(&read::decode_text(&files::read(&path)?))
            .with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Some(Self { model: folder(asset).join(note.model), ..note }))
    }
}

fn folder(file: &Path) -> &Path {
    file.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
}
