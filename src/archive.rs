//! The envelope of everything stored: assets, snapshots and the chunks of a capture.
//!
//! A 32-byte little-endian header (`CRUMPLE\0`, a four-letter tag, a version, the payload's length
//! and its XXH3 checksum) is followed by a `postcard` payload.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Result, ensure, error};

#[cfg(target_endian = "big")]
compile_error!(
    "particles are stored and hashed as they lie in memory, which must be little-endian"
);

const MAGIC: [u8; 8] = *b"CRUMPLE\0";

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    tag: [u8; 4],
    version: u32,
    length: u64,
    checksum: u64,
}

/// A kind of stored data.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    /// What messages call it.
    pub name: &'static str,
    tag: [u8; 4],
    /// The version that this release writes.
    version: u32,
}

impl Format {
    pub const CLOTH_ASSET: Self = Self { name: "cloth asset", tag: *b"CLTH", version: 1 };
    pub const CLOTH_BAKE: Self = Self { name: "cloth bake", tag: *b"BAKE", version: 1 };
    pub const DISTANCE_FIELD: Self = Self { name: "distance field", tag: *b"DIST", version: 1 };
    pub const SNAPSHOT: Self = Self { name: "snapshot", tag: *b"SNAP", version: 1 };
    pub const CAPTURE: Self = Self { name: "capture", tag: *b"CAPT", version: 1 };
    pub const CAPTURE_FRAME: Self = Self { name: "capture frame", tag: *b"FRAM", version: 1 };
    pub const SHAPE: Self = Self { name: "shape", tag: *b"SHAP", version: 1 };
    pub const RAGDOLL_ASSET: Self = Self { name: "ragdoll asset", tag: *b"RGDL", version: 1 };
    pub const CHAIN_ASSET: Self = Self { name: "chain asset", tag: *b"CHAN", version: 1 };
    pub const DESTRUCTIBLE_ASSET: Self =
        Self { name: "destructible asset", tag: *b"DSTR", version: 1 };
    pub const DAMAGE: Self = Self { name: "damage record", tag: *b"DAMG", version: 1 };
    pub const SOFT_ASSET: Self = Self { name: "soft asset", tag: *b"SOFT", version: 1 };
    const ALL: &[Self] = &[
        Self::SOFT_ASSET,
        Self::DAMAGE,
        Self::DESTRUCTIBLE_ASSET,
        Self::CLOTH_BAKE,
        Self::DISTANCE_FIELD,
        Self::CHAIN_ASSET,
        Self::CLOTH_ASSET,
        Self::RAGDOLL_ASSET,
        Self::SHAPE,
        Self::SNAPSHOT,
        Self::CAPTURE,
        Self::CAPTURE_FRAME,
    ];

    /// Appends a header and the payload that `write` appends. Returns the checksum.
    pub fn seal(self, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) -> u64 {
        let start = out.len();
        out.extend([0; size_of::<Header>()]);
        write(out);
        let (header, payload) = out[start..].split_at_mut(size_of::<Header>());
        let (length, checksum) = (payload.len() as u64, checksum_of(payload));
        let Self { tag, version, .. } = self;
        let filled = Header { magic: MAGIC, tag, version, length, checksum };
        header.copy_from_slice(bytemuck::bytes_of(&filled));
        checksum
    }

    /// A file of one value, and its checksum.
    pub fn store(self, value: &impl Serialize) -> (Vec<u8>, u64) {
        let mut bytes = Vec::new();
        let checksum = self.seal(&mut bytes, |out| write(out, value));
        (bytes, checksum)
    }

    /// Reads a file that holds one envelope. What `read` refuses is blamed on the file.
    pub fn load<T>(
        self,
        mut bytes: &[u8],
        read: impl FnOnce(&mut Payload<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut payload = self.open(&mut bytes)?;
        ensure!(bytes.is_empty(), InvalidData, "{} bytes follow the {}", bytes.len(), self.name);
        read(&mut payload).map_err(|error| error.in_stored(self.name))
    }

    /// Checks the envelope at the front of `bytes`, and moves past it. Returns its payload.
    pub fn open<'a>(self, bytes: &mut &'a [u8]) -> Result<Payload<'a>> {
        let name = self.name;
        let known = !bytes.is_empty() && bytes.iter().zip(&MAGIC).all(|(a, b)| a == b);
        ensure!(known, InvalidData, "not a Crumple {name}");
        let truncated = || error!(InvalidData, "the {name} is truncated");
        let (header, rest) = bytes.split_at_checked(size_of::<Header>()).ok_or_else(truncated)?;
        let Header { tag, version, length, checksum, .. } = bytemuck::pod_read_unaligned(header);

        if tag != self.tag {
            let found = Self::ALL.iter().find(|format| format.tag == tag);
            let found = found.map_or("file of another kind", |format| format.name);
            return Err(error!(InvalidData, "expected a {name}, got a {found}"));
        }
        ensure!(
            version <= self.version,
            NewerVersion,
            "the {name} has format version {version}, and this release reads up to {}",
            self.version
        );
        let split = usize::try_from(length).ok().and_then(|length| rest.split_at_checked(length));
        let (payload, rest) = split.ok_or_else(truncated)?;
        let intact = version > 0 && checksum_of(payload) == checksum;
        ensure!(intact, InvalidData, "the {name} is damaged: its checksum does not match");
        *bytes = rest;
        Ok(Payload { name, bytes: payload })
    }
}

#[inline(never)]
fn checksum_of(payload: &[u8]) -> u64 {
    xxh3_64(payload)
}

/// The unread part of a payload.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Payload<'a> {
    name: &'static str,
    bytes: &'a [u8],
}

impl<'a> Payload<'a> {
    /// Reads what [`write`] wrote.
    pub fn read<T: Deserialize<'a>>(&mut self) -> Result<T> {
        let (value, rest) = postcard::take_from_bytes(self.bytes)
            .map_err(|cause| error!(InvalidData, "the {} is malformed: {cause}", self.name))?;
        self.bytes = rest;
        Ok(value)
    }

    /// Fills `values` with ones that were stored as they lie in memory.
    pub fn read_raw<T: bytemuck::Pod>(&mut self, values: &mut [T]) -> Result<()> {
        let raw = self.take(size_of_val(values))?;
        bytemuck::cast_slice_mut(values).copy_from_slice(raw);
        Ok(())
    }

    /// Reads one such value.
    #[inline]
    pub fn read_pod<T: bytemuck::Pod>(&mut self) -> Result<T> {
        self.take(size_of::<T>()).map(bytemuck::pod_read_unaligned)
    }

    /// Moves past what [`write_section`] wrote, and gives it to be read or not.
    pub fn read_section(&mut self) -> Result<Self> {
        let length: u32 = self.read_pod()?;
        Ok(Self { bytes: self.take(length as usize)?, ..*self })
    }

    #[inline]
    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let (taken, rest) = (self.bytes.split_at_checked(length))
            .ok_or_else(|| error!(InvalidData, "the {} ends too soon", self.name))?;
        self.bytes = rest;
        Ok(taken)
    }

    /// Reads what [`write_slice`] wrote.
    pub fn read_vec<T: bytemuck::Pod>(&mut self) -> Result<Vec<T>> {
        let count: usize = self.read()?;
        let fits = count <= self.bytes.len() / size_of::<T>();
        ensure!(fits, InvalidData, "the {} ends too soon", self.name);
        let mut values = bytemuck::zeroed_vec(count);
        self.read_raw(&mut values)?;
        Ok(values)
    }
}

/// Where state is written: a payload, or a hash.
pub(crate) trait Sink {
    fn write_raw(&mut self, bytes: &[u8]);
}

impl Sink for Vec<u8> {
    #[inline]
    fn write_raw(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }
}

impl Sink for xxhash_rust::xxh3::Xxh3Default {
    fn write_raw(&mut self, bytes: &[u8]) {
        self.update(bytes);
    }
}

/// Appends a count, then the values as they lie in memory.
pub(crate) fn write_slice<T: bytemuck::Pod>(sink: &mut impl Sink, values: &[T]) {
    write(sink, &values.len());
    sink.write_raw(bytemuck::cast_slice(values));
}

/// Appends what `write` does, after its length.
pub(crate) fn write_section(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    out.extend([0; 4]);
    let start = out.len();
    write(out);
    let length = (out.len() - start) as u32;
    out[start - 4..start].copy_from_slice(&length.to_le_bytes());
}

/// Appends a value to a sink.
pub(crate) fn write(sink: &mut impl Sink, value: &impl Serialize) {
    let mut gathered = Gathered { sink, bytes: ArrayVec::new() };
    postcard::serialize_with_flavor(value, &mut gathered).expect("a sink takes any stored type");
}

/// Gathers the few bytes of each field, since a sink pays for every write.
struct Gathered<'a> {
    sink: &'a mut dyn Sink,
    bytes: ArrayVec<u8, 512>,
}

impl Gathered<'_> {
    #[inline(never)]
    fn flush(&mut self, more: &[u8]) {
        self.sink.write_raw(&self.bytes);
        self.sink.write_raw(more);
        self.bytes.clear();
    }
}

impl postcard::ser_flavors::Flavor for &mut Gathered<'_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        if self.bytes.try_extend_from_slice(bytes).is_err() {
            self.flush(bytes);
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        self.sink.write_raw(&self.bytes);
        Ok(())
    }
}
