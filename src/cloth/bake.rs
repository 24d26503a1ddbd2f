//! A loop of recorded motion: how far each free particle is from its animated place.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::solver::MAX_OFFSET;
use crate::archive::{self, Format};
use crate::error::{Result, check_positive, ensure};
use crate::math::{Bounds, check_vector};
use crate::object::Asset;

/// The fewest keys in a loop.
const FEWEST_KEYS: usize = 4;
/// The longest loop, in seconds.
const MAX_DURATION: f32 = 1e5;

/// Cloth that was recorded, to be played in a loop. It never changes, and belongs to no world.
#[derive(Debug)]
pub struct ClothBake {
    head: Head,
    /// For each key in turn, each particle's steps up from the low end of its range.
    keys: Vec<[u8; 3]>,
    content_hash: u64,
}

#[derive(Debug, Serialize, Deserialize)]
struct Head {
    asset: u64,
    duration: f32,
    /// For each particle: its lowest offset, and the size of a step, in metres.
    ranges: Vec<[Vec3; 2]>,
}

impl ClothBake {
    /// From frames of offsets at rising `times`, the first being 0. The last is brought round to the
    /// first, and as few keys are kept as stay within `tolerance`, or else one a frame.
    pub(super) fn fit(
        asset: u64,
        times: &[f32],
        offsets: &[Vec3],
        tolerance: f32,
    ) -> Result<Arc<Self>> {
        let (count, duration) = (offsets.len() / times.len(), times[times.len() - 1]);
        let looped = |frame: usize, particle: usize| {
            let seam = offsets[offsets.len() - count + particle] - offsets[particle];
            offsets[frame * count + particle] - seam * (times[frame] / duration)
        };
        let range = |particle| {
            let bounds = Bounds::of((0..times.len()).map(|frame| looped(frame, particle)));
            [bounds.min + 0.0, bounds.size() / f32::from(u8::MAX)]
        };
        let head = Head { asset, duration, ranges: (0..count).map(range).collect() };
        let mut bake = Self { head, keys: Vec::new(), content_hash: 0 };

        let (mut keys, most) = (FEWEST_KEYS, FEWEST_KEYS.max(times.len() - 1));
        loop {
            bake.keys.clear();
            for time in (0..keys).map(|key| duration * key as f32 / keys as f32) {
                let next = times.partition_point(|&it| it <= time).clamp(1, times.len() - 1);
                let share = (time - times[next - 1]) / (times[next] - times[next - 1]);
                bake.keys.extend(bake.head.ranges.iter().enumerate().map(
                    |(particle, &[low, step])| {
                        let offset = looped(next - 1, particle).lerp(looped(next, particle), share);
                        ((offset - low) / step).round().to_array().map(|steps| steps as u8)
                    },
                ));
            }
            let is_near = |(frame, &time): (usize, &f32)| {
                (0..)
                    .zip(bake.offsets(time))
                    .all(|(particle, it)| it.distance(looped(frame, particle)) <= tolerance)
            };
            if keys == most || times.iter().enumerate().all(is_near) {
                return Self::new(bake.head, bake.keys);
            }
            keys = most.min(keys + keys / 4);
        }
    }

    fn new(head: Head, keys: Vec<[u8; 3]>) -> Result<Arc<Self>> {
        check_positive("bake.duration", head.duration, MAX_DURATION)?;
        let count = head.ranges.len();
        let whole = count > 0 && keys.len() >= count && keys.len().is_multiple_of(count);
        ensure!(
            whole,
            InvalidArgument,
            "a bake must hold whole keys of at least one free particle"
        );
        for &[low, step] in &head.ranges {
            let high = low + step * f32::from(u8::MAX);
            check_vector("an offset", low, MAX_OFFSET.into()).and(check_vector(
                "an offset",
                high,
                MAX_OFFSET.into(),
            ))?;
        }
        let mut bake = Self { head, keys, content_hash: 0 };
        bake.content_hash = bake.store(&mut Vec::new());
        Ok(Arc::new(bake))
    }

    /// Loads what [`ClothBake::to_bytes`] gave, after checking all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Arc<Self>> {
        Format::CLOTH_BAKE.load(bytes, |payload| Self::new(payload.read()?, payload.read_vec()?))
    }

    /// The bake as a file holds it: the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.store(&mut bytes);
        bytes
    }

    fn store(&self, bytes: &mut Vec<u8>) -> u64 {
        Format::CLOTH_BAKE.seal(bytes, |out| {
            archive::write(out, &self.head);
            archive::write_slice(out, &self.keys);
        })
    }

    /// The content hash of the cloth asset that it is for.
    pub fn asset_hash(&self) -> u64 {
        self.head.asset
    }

    /// Of one loop, in seconds.
    pub fn duration(&self) -> f32 {
        self.head.duration
    }

    /// The particles that it moves.
    pub fn particle_count(&self) -> usize {
        self.head.ranges.len()
    }

    /// The poses that it holds, at three bytes a particle.
    pub fn key_count(&self) -> usize {
        self.keys.len() / self.particle_count()
    }

    /// Each particle's offset at a time within the loop, on a Catmull–Rom spline through the keys.
    pub(super) fn offsets(&self, time: f32) -> impl Iterator<Item = Vec3> {
        let (count, keys) = (self.particle_count(), self.key_count());
        let place = time / self.head.duration * keys as f32;
        let (key, t) = (place as usize, place.fract());
        let weights = [
            t * (t * (2.0 - t) - 1.0),
            2.0 + t * t * (3.0 * t - 5.0),
            t * (1.0 + t * (4.0 - 3.0 * t)),
            t * t * (t - 1.0),
        ];
        let rows =
            [keys - 1, 0, 1, 2].map(|step| &self.keys[(key + step) % keys * count..][..count]);
        self.head.ranges.iter().enumerate().map(move |(particle, &[low, step])| {
            let term = |row: usize| Vec3::from(rows[row][particle].map(f32::from)) * weights[row];
            low + (term(0) + term(1) + term(2) + term(3)) * (step * 0.5)
        })
    }
}

impl Asset for ClothBake {
    fn content_hash(&self) -> u64 {
        self.content_hash
    }
}
