//! A checked ragdoll.

use std::sync::Arc;

use super::RagdollData;
use crate::archive::{self, Format};
use crate::error::{Result, ensure};
use crate::object::Asset;

/// A ragdoll, ready to spawn. It never changes, belongs to no world, and is shared by its instances.
#[derive(Debug)]
pub struct RagdollAsset {
    data: RagdollData,
    content_hash: u64,
}

impl RagdollAsset {
    /// Checks a description and builds it.
    pub fn new(data: RagdollData) -> Result<Arc<Self>> {
        data.check()?;
        Ok(Arc::new(Self { content_hash: store(&data).1, data }))
    }

    /// Loads what [`RagdollAsset::to_bytes`] gave, after checking all of it.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Arc<Self>> {
        let name = Format::RAGDOLL_ASSET.name;
        let mut payload = Format::RAGDOLL_ASSET.open(&mut bytes)?;
        ensure!(bytes.is_empty(), InvalidData, "{} bytes follow the {name}", bytes.len());
        Self::new(payload.read()?).map_err(|error| error.in_stored(name))
    }

    /// The asset as a file holds it: the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        store(&self.data).0
    }

    /// What it was built from, with each joint's friction, damping and muscle filled in.
    pub fn data(&self) -> &RagdollData {
        &self.data
    }
}

impl Asset for RagdollAsset {
    fn content_hash(&self) -> u64 {
        self.content_hash
    }
}

fn store(data: &RagdollData) -> (Vec<u8>, u64) {
    let mut bytes = Vec::new();
    let checksum = Format::RAGDOLL_ASSET.seal(&mut bytes, |out| archive::write(out, data));
    (bytes, checksum)
}
