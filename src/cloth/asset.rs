//! A cooked cloth, laid out for the solver.

use std::sync::{Arc, OnceLock};

use glam::Affine3A;

use super::anatomy::Anatomy;
use super::{ClothData, ClothSettings, MAX_EXTENT, Paint, Skin};
use crate::archive::Format;
use crate::error::Result;
use crate::math::Bounds;
use crate::object::Asset;
use crate::simd::{Lanes, Point};
use crate::xpbd::{CHUNK, Hinges, Index, Layout, Links};

/// A cooked cloth. It never changes, belongs to no world, and is shared by its instances.
#[derive(Debug)]
pub struct ClothAsset {
    data: ClothData,
    content_hash: u64,
    pub(super) chunks: Vec<Chunk>,
    pub(super) stretch: Links,
    pub(super) shear: Links,
    pub(super) bend: Links,
    pub(super) hinges: Hinges,
    /// Empty if nothing is painted.
    pub(super) paint_chunks: Vec<PaintChunk>,
    /// The inverse of each bone's bind pose.
    pub(super) unbinds: Vec<Affine3A>,
    pub(super) has_tethers: bool,
    pub(super) has_backstops: bool,
    pub(super) has_blends: bool,
    /// The diagonal of the box around it, in metres.
    pub(super) size: f32,
    /// Of its stretch links, in metres.
    pub(super) mean_edge: f32,
    anatomy: OnceLock<Anatomy>,
}

/// Particles a field at a time. Past the last particle lies padding, which never moves.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(super) struct Chunk {
    pub rest: [[f32; CHUNK]; 3],
    /// 1 for a free particle, −1 for a pin, and 0 for padding.
    pub role: [f32; CHUNK],
    pub max_distance: [f32; CHUNK],
    pub tether_length: [f32; CHUNK],
    /// Always within the chunks, which the tether kernel relies on.
    pub tether_pin: [Index; CHUNK],
}

/// The [`Paint`] of a [`Chunk`] that the solver needs.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(super) struct PaintChunk {
    /// Always finite.
    pub backstop: [f32; CHUNK],
    pub pull: [f32; CHUNK],
}

impl ClothAsset {
    /// Loads what [`ClothAsset::to_bytes`] gave, after checking all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Arc<Self>> {
        Format::CLOTH_ASSET.load(bytes, |payload| Self::new(payload.read()?))
    }

    /// The asset as a file holds it: the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        Format::CLOTH_ASSET.store(&self.data).0
    }

    /// Its particles and constraints.
    pub fn data(&self) -> &ClothData {
        &self.data
    }

    /// The number of vertices in every read: the render mesh's, or else the source's.
    pub fn vertex_count(&self) -> usize {
        self.data.binding.as_ref().map_or(self.data.vertex_particles.len(), |it| it.vertices.len())
    }

    /// The number of particles, free and pinned.
    pub fn particle_count(&self) -> usize {
        self.data.rest_positions.len()
    }

    pub(crate) fn new(data: ClothData) -> Result<Arc<Self>> {
        data.validate()?;
        // Spare lanes of a batch need at least one particle of padding to work on.
        let chunks: Vec<Chunk> =
            (0..=data.rest_positions.len() / CHUNK).map(|index| Chunk::new(&data, index)).collect();
        let mut inverse_masses = vec![0.0; chunks.len() * CHUNK];
        for (w, area) in inverse_masses.iter_mut().zip(&data.areas[..data.free_count as usize]) {
            *w = 1.0 / area;
        }
        Ok(Arc::new(Self {
            content_hash: Format::CLOTH_ASSET.store(&data).1,
            paint_chunks: (0..chunks.len())
                .filter_map(|index| PaintChunk::new(&data, index))
                .collect(),
            unbinds: data.skin.as_ref().map_or(Ok(Vec::new()), Skin::unbinds)?,
            has_backstops: data.paint.iter().any(|paint| paint.backstop.is_finite()),
            has_blends: data.paint.iter().any(|paint| paint.blend < 1.0),
            chunks,
            stretch: Links::new(&data.stretch, &inverse_masses),
            shear: Links::new(&data.shear, &inverse_masses),
            bend: Links::new(&data.bend, &inverse_masses),
            hinges: Hinges::new(&data.hinges, &inverse_masses),
            has_tethers: data.tethers.iter().any(Option::is_some),
            size: Bounds::of(data.rest_positions.iter().copied()).size().length(),
            mean_edge: data.stretch.iter().map(|link| link.rest_length).sum::<f32>()
                / data.stretch.len().max(1) as f32,
            anatomy: OnceLock::new(),
            data,
        }))
    }

    /// The substeps a second that XPBD needs for the stretch, shear and bend of some settings to be no
    /// more than about twice as soft as they say. It is zero for a compliance of zero.
    pub fn substep_rates(&self, settings: &ClothSettings) -> [f32; 3] {
        let (pitches, compliances) = (self.anatomy().pitches, settings.compliances());
        // A pass leaves a constraint softer by its inverse masses times h², about half of the bound.
        let rate =
            |kind: usize| (0.5 * pitches[kind] / (settings.density * compliances[kind])).sqrt();
        [0, 1, 2].map(|kind| if compliances[kind] > 0.0 { rate(kind) } else { 0.0 })
    }

    /// How many of its parts are closed, and so can be put under pressure.
    pub fn closed_part_count(&self) -> usize {
        self.anatomy().chambers.len()
    }

    pub(super) fn anatomy(&self) -> &Anatomy {
        self.anatomy.get_or_init(|| Anatomy::new(&self.data))
    }

    pub(super) fn bone_colliders(&self) -> &[super::BoneCollider] {
        self.data.skin.as_ref().map_or(&[], |skin| &skin.colliders)
    }

    /// The mask of free particles, in one set of lanes.
    #[inline(always)]
    pub(super) fn free<Y: Layout>(&self, group: usize) -> Y::L {
        let roles = &self.chunks[group / Y::STEPS].role;
        Y::L::zero().lt(Y::shared(&roles[group % Y::STEPS * Y::SPAN..]))
    }

    /// Fills `sums` with the normals of the triangles around each particle, weighted by area.
    pub(super) fn sum_normals(&self, points: &[Point], sums: &mut Vec<Point>) {
        self.sum_normals_of(|particle| points[particle as usize].xyz(), sums);
    }

    #[inline]
    pub(super) fn sum_normals_of(&self, point: impl Fn(u32) -> glam::Vec3, sums: &mut Vec<Point>) {
        sums.clear();
        sums.resize(self.padded_count(), Point::default());
        for triangle in &self.data.triangles {
            let [a, b, c] = triangle.map(&point);
            let weighted = Point::from((b - a).cross(c - a));
            triangle.iter().for_each(|&corner| sums[corner as usize] += weighted);
        }
    }

    /// The particles and their padding.
    pub(super) fn padded_count(&self) -> usize {
        self.chunks.len() * CHUNK
    }
}

impl Asset for ClothAsset {
    fn content_hash(&self) -> u64 {
        self.content_hash
    }
}

impl PaintChunk {
    fn new(data: &ClothData, index: usize) -> Option<Self> {
        let paint: [Paint; CHUNK] =
            std::array::from_fn(|i| data.paint.get(index * CHUNK + i).copied().unwrap_or_default());
        let backstop = paint.map(|paint| paint.backstop.min(100.0 * MAX_EXTENT));
        (!data.paint.is_empty()).then_some(Self { backstop, pull: paint.map(|paint| paint.pull) })
    }
}

impl Chunk {
    fn new(data: &ClothData, index: usize) -> Self {
        let mut chunk = Self {
            rest: [[0.0; CHUNK]; 3],
            role: [0.0; CHUNK],
            max_distance: [f32::INFINITY; CHUNK],
            tether_length: [f32::INFINITY; CHUNK],
            tether_pin: [Index::new(0); CHUNK],
        };
        let particles = data.rest_positions.iter().enumerate().skip(index * CHUNK).take(CHUNK);
        for (at, (particle, rest)) in particles.enumerate() {
            (0..3).for_each(|axis| chunk.rest[axis][at] = rest[axis]);
            chunk.role[at] = if particle < data.free_count as usize { 1.0 } else { -1.0 };
            if let Some(&distance) = data.max_distances.get(particle) {
                chunk.max_distance[at] = distance;
            }
            if let Some(Some(tether)) = data.tethers.get(particle) {
                chunk.tether_length[at] = tether.length;
                chunk.tether_pin[at] = Index::new(tether.pin);
            }
        }
        chunk
    }
}
