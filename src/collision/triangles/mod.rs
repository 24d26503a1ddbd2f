//! Meshes and height fields: triangles that block from both sides.

mod edges;
mod height_field;
mod junctions;
mod mesh;

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};
use height_field::HeightField;
pub use height_field::{HeightFieldDesc, MAX_SAMPLES};
use mesh::Mesh;
pub use mesh::{MAX_TRIANGLES, MeshDesc, MeshReport};
use xxhash_rust::xxh3::Xxh3Default;

use super::bvh::{Bvh, Leaf};
use super::scale::check_scale;
use super::{MAX_EXTENT, MAX_MATERIALS, Material};
use crate::archive::{self, Payload, Sink};
use crate::error::{Result, check_index, check_limit, ensure};
use crate::math::{Bounds, check_vector};

/// One triangle, scaled, in its shape's frame. Edge `i` runs from corner `i` to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle {
    /// Anticlockwise from the front.
    pub corners: [Vec3; 3],
    pub part: u32,
    /// Bit `i` is set if edge `i` is active from the front, and bit `3 + i` if from the back.
    pub active: u8,
    /// Bit `i` is set if a straight line of edges runs on through corner `i`, which then is no tip.
    pub flush: u8,
}

impl Triangle {
    /// Bit `i` is set if edge `i` stands out on that side: it is open, or a ridge. Any other edge
    /// is flush with a neighbour or in a valley, and nothing can touch it before a face.
    #[inline]
    pub fn active_edges(&self, front: bool) -> u8 {
        if front { self.active & 7 } else { self.active >> 3 & 7 }
    }

    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        let [a, b, c] = self.corners;
        Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }
    }
}

/// A mesh or a height field, at a scale.
#[derive(Clone, Debug)]
pub(crate) struct Triangles {
    data: Arc<Data>,
    scale: Vec3,
    mirrored: bool,
}

#[derive(Debug)]
struct Data {
    layout: Layout,
    bvh: Bvh,
    palette: Palette,
    hash: u64,
}

#[derive(Debug)]
enum Layout {
    Mesh(Mesh),
    HeightField(HeightField),
}

/// The materials, and which of them each triangle or cell has.
#[derive(Debug)]
struct Palette {
    /// At least one.
    materials: Vec<Material>,
    /// Empty if all have the first.
    choices: Vec<u16>,
}

impl Triangles {
    pub(super) fn mesh(desc: &MeshDesc<'_>) -> Result<Self> {
        let build = || {
            let (choices, count) = (desc.triangle_materials, desc.triangles.len());
            let palette = Palette::new(desc.materials, "triangle_materials", choices, count)?;
            Mesh::build(desc).map(|(mesh, bvh)| Self::new(Layout::Mesh(mesh), bvh, palette))
        };
        build().map_err(|error| error.inside("mesh"))
    }

    pub(super) fn height_field(desc: &HeightFieldDesc<'_>) -> Result<Self> {
        let build = || {
            let (field, bvh) = HeightField::build(desc)?;
            let (choices, count) = (desc.cell_materials, field.cell_count());
            let palette = Palette::new(desc.materials, "cell_materials", choices, count)?;
            Ok(Self::new(Layout::HeightField(field), bvh, palette))
        };
        build().map_err(|error: crate::Error| error.inside("height_field"))
    }

    fn new(layout: Layout, bvh: Bvh, palette: Palette) -> Self {
        let mut data = Data { layout, bvh, palette, hash: 0 };
        let mut hasher = Xxh3Default::new();
        data.write(&mut hasher);
        data.hash = hasher.digest();
        Self { data: Arc::new(data), scale: Vec3::ONE, mirrored: false }
    }

    /// The same data at another scale.
    pub(super) fn with_scale(&self, scale: Vec3) -> Result<Self> {
        check_scale(scale)?;
        let scaled =
            Self { data: self.data.clone(), scale, mirrored: scale.element_product() < 0.0 };
        let Bounds { min, max } = scaled.bounds();
        check_vector("the scaled shape's reach", max.max(-min), MAX_EXTENT.into())?;
        Ok(scaled)
    }

    /// Visits each triangle whose box meets `bounds`, in a fixed order.
    pub fn visit(&self, bounds: &Bounds, visit: &mut dyn FnMut(&Triangle)) {
        let unscaled = self.unscaled(bounds);
        let Layout::Mesh(mesh) = &self.data.layout else {
            return self
                .data
                .bvh
                .overlap(&unscaled, |leaf| self.visit_leaf(leaf, &unscaled, visit));
        };
        // Leaves wait until the walk is done, while their triangles are fetched.
        let mut waiting = ArrayVec::<Leaf, 32>::new();
        let mut flush = |leaves: &mut ArrayVec<Leaf, 32>| {
            leaves.iter().for_each(|&leaf| mesh.prefetch_vertices(leaf));
            leaves.drain(..).for_each(|leaf| self.visit_leaf(leaf, &unscaled, visit));
        };
        self.data.bvh.overlap(&unscaled, |leaf| {
            if waiting.is_full() {
                flush(&mut waiting);
            }
            mesh.prefetch_records(leaf);
            waiting.push(leaf);
        });
        flush(&mut waiting);
    }

    /// A box that meets the stored triangles wherever `bounds` meets the scaled ones.
    #[inline]
    pub(super) fn unscaled(&self, bounds: &Bounds) -> Bounds {
        if self.scale == Vec3::ONE {
            return *bounds;
        }
        let Bounds { min, max } = Bounds::of([bounds.min / self.scale, bounds.max / self.scale]);
        let rounding = 2.0 * f32::EPSILON;
        Bounds { min: min - min.abs() * rounding, max: max + max.abs() * rounding }
    }

    // Not generic: it is 3 kB, and most triangles are turned away before the indirect call.
    #[inline(never)]
    pub(super) fn visit_leaf(
        &self,
        leaf: Leaf,
        unscaled: &Bounds,
        visit: &mut dyn FnMut(&Triangle),
    ) {
        let offer = |mut triangle: Triangle| {
            if !triangle.bounds().meets(unscaled) {
                return;
            }
            triangle.corners = triangle.corners.map(|corner| corner * self.scale);
            if self.mirrored {
                // Keeps the front in front, and so swaps the first and last edges.
                triangle.corners.swap(1, 2);
                let bits = triangle.active;
                triangle.active = bits & 0o22 | (bits & 0o11) << 2 | (bits & 0o44) >> 2;
                let bits = triangle.flush;
                triangle.flush = bits & 1 | (bits & 2) << 1 | (bits & 4) >> 1;
            }
            visit(&triangle);
        };
        match &self.data.layout {
            Layout::Mesh(mesh) => mesh.leaf(leaf).for_each(offer),
            Layout::HeightField(field) => field.visit_tile(leaf.first, unscaled, offer),
        }
    }

    /// Its boxes are not scaled.
    pub(super) fn bvh(&self) -> &Bvh {
        &self.data.bvh
    }

    /// No leaf's box is larger, unscaled.
    #[inline]
    pub(super) fn leaf_size(&self) -> Vec3 {
        match &self.data.layout {
            Layout::Mesh(_) => Vec3::INFINITY,
            Layout::HeightField(field) => field.tile_size(),
        }
    }

    #[inline]
    pub(super) fn inverse_scale(&self) -> DVec3 {
        self.scale.as_dvec3().recip()
    }

    #[inline]
    pub(super) fn scale(&self) -> Vec3 {
        self.scale
    }

    pub(super) fn bounds(&self) -> Bounds {
        let Bounds { min, max } = self.data.bvh.bounds();
        Bounds::of([min * self.scale, max * self.scale])
    }

    pub(super) fn part_count(&self) -> usize {
        match &self.data.layout {
            Layout::Mesh(mesh) => mesh.report.given_triangles as usize,
            Layout::HeightField(field) => 2 * field.cell_count(),
        }
    }

    #[inline]
    pub(super) fn material(&self, part: u32) -> Material {
        let Data { layout, palette, .. } = &*self.data;
        let index = if matches!(layout, Layout::Mesh(_)) { part } else { part / 2 };
        palette.materials[palette.choices.get(index as usize).map_or(0, |&choice| choice.into())]
    }

    pub(super) fn report(&self) -> Option<MeshReport> {
        match &self.data.layout {
            Layout::Mesh(mesh) => Some(mesh.report),
            Layout::HeightField(_) => None,
        }
    }

    /// The checksum of what every scale of it shares.
    pub(super) fn data_hash(&self) -> u64 {
        self.data.hash
    }

    pub(super) fn write_data(&self, sink: &mut impl Sink) {
        self.data.write(sink);
    }

    pub(super) fn read_data(payload: &mut Payload<'_>) -> Result<Self> {
        let (layout, bvh, count) = if payload.read()? {
            let mesh = Mesh::read(payload)?;
            let bvh = Bvh::read(payload, |leaf, bounds| mesh.holds(leaf, bounds))?;
            let count = mesh.report.given_triangles as usize;
            (Layout::Mesh(mesh), bvh, count)
        } else {
            let field = HeightField::read(payload)?;
            let bvh = Bvh::read(payload, |leaf, bounds| field.holds(leaf, bounds))?;
            let count = field.cell_count();
            (Layout::HeightField(field), bvh, count)
        };
        let (materials, choices): (Vec<Material>, _) = (payload.read()?, payload.read_vec()?);
        Ok(Self::new(layout, bvh, Palette::new(&materials, "materials", &choices, count)?))
    }
}

impl Data {
    fn write(&self, sink: &mut impl Sink) {
        archive::write(sink, &matches!(self.layout, Layout::Mesh(_)));
        match &self.layout {
            Layout::Mesh(mesh) => mesh.write(sink),
            Layout::HeightField(field) => field.write(sink),
        }
        self.bvh.write(sink);
        archive::write(sink, &self.palette.materials);
        archive::write_slice(sink, &self.palette.choices);
    }
}

impl Palette {
    fn new(materials: &[Material], name: &str, choices: &[u16], count: usize) -> Result<Self> {
        check_limit("materials", materials.len(), MAX_MATERIALS)?;
        for (index, material) in materials.iter().enumerate() {
            material.check().map_err(|error| error.inside(format_args!("materials[{index}]")))?;
        }
        let materials = if materials.is_empty() { &[Material::default()] } else { materials };
        check_optional(name, choices.len(), count)?;
        for (index, &choice) in choices.iter().enumerate() {
            check_index(format_args!("{name}[{index}]"), choice.into(), materials.len())?;
        }
        Ok(Self { materials: materials.to_vec(), choices: choices.to_vec() })
    }
}

fn check_optional(name: &str, given: usize, count: usize) -> Result<()> {
    let fits = given == 0 || given == count;
    ensure!(fits, InvalidArgument, "{name} must number 0 or {count}, got {given}");
    Ok(())
}
