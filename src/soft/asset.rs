//! A checked mesh of tetrahedra.

use std::sync::Arc;

use super::{SoftData, SoftQuality};
use crate::archive::{self, Format};
use crate::error::{Result, ensure};
use crate::object::Asset;

/// A soft body, ready to spawn. It never changes, belongs to no world, and is shared by its
/// instances.
#[derive(Debug)]
pub struct SoftAsset {
    data: SoftData,
    content_hash: u64,
}

impl SoftAsset {
    /// Checks a description and builds it. Tets that are wound the other way are turned.
    pub fn new(mut data: SoftData) -> Result<Arc<Self>> {
        data.validate().map_err(|error| error.inside("soft"))?;
        for tet in 0..data.tets.len() {
            if data.signed_volume(tet) < 0.0 {
                data.tets[tet].swap(2, 3);
            }
        }
        Ok(Arc::new(Self { content_hash: store(&data).1, data }))
    }

    /// Loads what [`SoftAsset::to_bytes`] gave, after checking all of it.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Arc<Self>> {
        let name = Format::SOFT_ASSET.name;
        let mut payload = Format::SOFT_ASSET.open(&mut bytes)?;
        ensure!(bytes.is_empty(), InvalidData, "{} bytes follow the {name}", bytes.len());
        Self::new(payload.read()?).map_err(|error| error.in_stored(name))
    }

    /// The asset as a file holds it: the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        store(&self.data).0
    }

    /// What it was built from.
    pub fn data(&self) -> &SoftData {
        &self.data
    }

    /// At rest, in m³.
    pub fn volume(&self) -> f64 {
        (0..self.data.tets.len()).map(|tet| self.data.signed_volume(tet)).sum()
    }

    /// Measures every tet.
    pub fn quality(&self) -> SoftQuality {
        SoftQuality::of(&self.data)
    }

    /// In kilograms.
    pub fn mass(&self) -> f64 {
        let data = &self.data;
        let density = |tet| f64::from(data.materials[data.region(tet)].density);
        (0..data.tets.len()).map(|tet| data.signed_volume(tet) * density(tet)).sum()
    }
}

impl Asset for SoftAsset {
    fn content_hash(&self) -> u64 {
        self.content_hash
    }
}

fn store(data: &SoftData) -> (Vec<u8>, u64) {
    let mut bytes = Vec::new();
    let checksum = Format::SOFT_ASSET.seal(&mut bytes, |out| archive::write(out, data));
    (bytes, checksum)
}
