//! Signed distance fields.

use std::sync::Arc;

use glam::{UVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::archive::{self, Format};
use crate::collision::{MAX_EXTENT, MIN_SIZE};
use crate::debug::{Figure, Primitive};
use crate::error::{Result, check_range, ensure};
use crate::math::{Bounds, check_vector};
use crate::object::Asset;

/// The most samples along one side of a field.
pub const MAX_FIELD_SIDE: u32 = 512;

/// A solid of any form, as its distance at the corners of a grid. It never changes, and belongs to no
/// world.
#[derive(Debug)]
pub struct DistanceField {
    grid: Grid,
    /// In metres, and negative inside. x runs fastest.
    distances: Vec<f32>,
    content_hash: u64,
}

/// Where a field's samples are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// The first, in metres.
    pub origin: Vec3,
    /// From each to the next, in metres.
    pub spacing: f32,
    /// How many there are along each axis.
    pub counts: UVec3,
}

impl Grid {
    /// Each sample's indices, with x running fastest.
    pub fn nodes(&self) -> impl Iterator<Item = UVec3> + use<> {
        let UVec3 { x, y, z } = self.counts;
        (0..x * y * z).map(move |index| UVec3::new(index % x, index / x % y, index / (x * y)))
    }

    /// Where a sample is.
    pub fn place(&self, node: UVec3) -> Vec3 {
        self.origin + node.as_vec3() * self.spacing
    }

    #[inline]
    pub(crate) fn index(&self, node: UVec3) -> usize {
        ((node.z * self.counts.y + node.y) * self.counts.x + node.x) as usize
    }
}

impl DistanceField {
    /// A field of these distances, in the order of [`Grid::nodes`]. The outermost must be outside it.
    pub fn new(grid: Grid, distances: Vec<f32>) -> Result<Arc<Self>> {
        check_vector("field.origin", grid.origin, MAX_EXTENT.into())?;
        check_range("field.spacing", grid.spacing, MIN_SIZE..=MAX_EXTENT)?;
        for count in grid.counts.to_array() {
            check_range("field.counts", count, 2..=MAX_FIELD_SIDE)?;
        }
        let (count, given) = (grid.counts.element_product() as usize, distances.len());
        ensure!(
            count == given,
            InvalidArgument,
            "field.distances must number {count}, got {given}"
        );
        let sound = distances.iter().all(|distance| distance.abs() <= 4.0 * MAX_EXTENT);
        ensure!(sound, InvalidArgument, "field.distances must be finite");
        let mut field = Self { grid, distances, content_hash: 0 };
        field.content_hash = field.store(&mut Vec::new());
        Ok(Arc::new(field))
    }

    /// Loads what [`DistanceField::to_bytes`] gave, after checking all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Arc<Self>> {
        Format::DISTANCE_FIELD
            .load(bytes, |payload| Self::new(payload.read()?, payload.read_vec()?))
    }

    /// The field as a file holds it: the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.store(&mut bytes);
        bytes
    }

    fn store(&self, bytes: &mut Vec<u8>) -> u64 {
        Format::DISTANCE_FIELD.seal(bytes, |out| {
            archive::write(out, &self.grid);
            archive::write_slice(out, &self.distances);
        })
    }

    /// Where its samples are.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The box around its samples.
    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.grid.origin, max: self.grid.place(self.grid.counts - 1) }
    }

    /// The signed distance of a point from its surface, and the unit vector away from that. Outside
    /// the grid, both are estimates.
    pub fn sample(&self, point: Vec3) -> (f32, Vec3) {
        let Grid { origin, spacing, counts } = self.grid;
        let free = (point - origin) / spacing;
        let within = free.clamp(Vec3::ZERO, (counts - 1).as_vec3());
        let node = within.as_uvec3().min(counts - 2);
        let t = within - node.as_vec3();

        // Each step blends along one axis: a value, with its slopes along the axes done so far.
        let mix = |a: f32, b: f32, t: f32| a + (b - a) * t;
        let row = |y: u32, z: u32| {
            let first = self.grid.index(node + UVec3::new(0, y, z));
            let [a, b] = [self.distances[first], self.distances[first + 1]];
            (mix(a, b, t.x), b - a)
        };
        let slab = |z: u32| {
            let (low, high) = (row(0, z), row(1, z));
            Vec3::new(mix(low.1, high.1, t.y), high.0 - low.0, mix(low.0, high.0, t.y))
        };
        let (low, high) = (slab(0), slab(1));
        let Vec3 { x, y, z: distance } = low + (high - low) * t.z;
        let normal = Vec3::new(x, y, high.z - low.z).normalize_or(Vec3::Y);
        if free == within {
            return (distance, normal);
        }
        let (normal, distance) =
            ((free - within) * spacing + normal * distance).normalize_and_length();
        (distance, normal)
    }

    /// Its surface, with a vertex in each cell that this passes through.
    pub fn figure(&self, frame: &crate::math::Isometry) -> Figure {
        let grid = &self.grid;
        let inside = |node: UVec3| self.distances[grid.index(node)] < 0.0;
        let (mut positions, mut indices) = (Vec::new(), Vec::new());
        let mut numbers = vec![None; self.distances.len()];
        let mut vertex = |cell: UVec3| {
            *numbers[grid.index(cell)].get_or_insert_with(|| {
                let middle = grid.place(cell) + 0.5 * grid.spacing;
                let (distance, normal) = self.sample(middle);
                positions.push(frame.transform(middle - normal * distance));
                positions.len() as u32 - 1
            })
        };
        for node in grid.nodes().filter(|node| (node + 1).cmplt(grid.counts).all()) {
            for axis in 0..3 {
                let [along, u, v] = [0, 1, 2].map(|step| UVec3::AXES[(axis + step) % 3]);
                if node.cmpge(u + v).all() && inside(node) != inside(node + along) {
                    let (u, v) = if inside(node) { (u, v) } else { (v, u) };
                    let [a, b, c, d] = [node, node - u, node - u - v, node - v].map(&mut vertex);
                    indices.extend([a, b, c, a, c, d]);
                }
            }
        }
        Figure::mesh(Primitive::Triangles, positions, indices.into())
    }
}

impl Asset for DistanceField {
    fn content_hash(&self) -> u64 {
        self.content_hash
    }
}
