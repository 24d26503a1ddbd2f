//! Ground as a grid of heights.

use glam::{UVec2, Vec2, Vec3};

use super::edges::{ALL_ACTIVE, hidden_by, is_straight};
use super::{Triangle, check_optional};
use crate::archive::{self, Payload, Sink};
use crate::collision::bvh::{Bvh, Leaf};
use crate::collision::{MAX_EXTENT, MIN_SIZE, Material};
use crate::error::{Result, check_limit, check_range, ensure};
use crate::math::Bounds;

/// The most heights in a height field: 8193 each way.
pub const MAX_SAMPLES: usize = 8193 * 8193;
/// The cells along each side of a leaf of the tree.
const TILE: u32 = 4;
/// In place of a triangle's active edges, marks its cell as a hole.
const HOLE: u8 = u8::MAX;
/// The corners of a cell's two triangles, as steps along x and z.
const HALVES: [[[u32; 2]; 3]; 2] = [[[0, 0], [0, 1], [1, 1]], [[0, 0], [1, 1], [1, 0]]];
/// For each edge of each half: the step to the cell across it, and which corner of that cell's
/// other half is not on the edge.
const ACROSS: [[([i32; 2], usize); 3]; 2] =
    [[([-1, 0], 0), ([0, 1], 1), ([0, 0], 2)], [([0, 0], 1), ([1, 0], 2), ([0, -1], 0)]];

/// Ground for [`Shape::height_field`](crate::collision::Shape::height_field). It begins at the
/// origin, runs along +x and +z, and rises along y.
///
/// Samples and cells are listed along x first. Each cell is cut from its lowest x and z to its
/// highest, and its first triangle is the one towards +z.
#[derive(Clone, Copy, Debug)]
pub struct HeightFieldDesc<'a> {
    /// The samples along x: at least 2.
    pub columns: u32,
    /// The samples along z: at least 2.
    pub rows: u32,
    /// The size of a cell along x and z, in metres. The default is 1.
    pub spacing: Vec2,
    /// One for each sample, in metres.
    pub heights: &'a [f32],
    /// Whether each cell is left out. With none, there are no holes.
    pub holes: &'a [bool],
    /// With none, there is one default material.
    pub materials: &'a [Material],
    /// An index into `materials` for each cell. With none, all have the first.
    pub cell_materials: &'a [u16],
}

impl Default for HeightFieldDesc<'_> {
    fn default() -> Self {
        Self {
            columns: 0,
            rows: 0,
            spacing: Vec2::ONE,
            heights: &[],
            holes: &[],
            materials: &[],
            cell_materials: &[],
        }
    }
}

#[derive(Debug)]
pub(super) struct HeightField {
    /// Along x and z.
    cells: UVec2,
    spacing: Vec2,
    heights: Vec<f32>,
    /// For both triangles of each cell: the active edges, then whether two of the cell's corners are
    /// flush. Those are the first triangle's corners 0 and 1, and the second's 1 and 2.
    active: Vec<[u8; 2]>,
}

impl HeightField {
    pub fn build(desc: &HeightFieldDesc<'_>) -> Result<(Self, Bvh)> {
        let cells = validate(UVec2::new(desc.columns, desc.rows), desc.spacing, desc.heights)?;
        let count = cells.element_product() as usize;
        check_optional("holes", desc.holes.len(), count)?;
        let flags =
            |cell: usize| if desc.holes.get(cell) == Some(&true) { HOLE } else { ALL_ACTIVE };
        let active = (0..count).map(|cell| [flags(cell); 2]).collect();
        let mut field =
            Self { cells, spacing: desc.spacing, heights: desc.heights.to_vec(), active };
        for z in 0..cells.y {
            (0..cells.x).for_each(|x| field.hide_shared_edges(UVec2::new(x, z)));
        }
        let bvh = Bvh::of_grid(field.tiles(), |tile| field.tile_bounds(tile));
        Ok((field, bvh))
    }

    fn hide_shared_edges(&mut self, cell: UVec2) {
        if !self.is_solid(cell) {
            return;
        }
        for (half, across) in ACROSS.iter().enumerate() {
            let corners = self.corners(cell, half);
            for (edge, &(step, wing)) in across.iter().enumerate() {
                let other = cell.wrapping_add_signed(step.into());
                if self.is_solid(other) {
                    let wing = self.point(other + UVec2::from(HALVES[1 - half][wing]));
                    let index = self.index(cell);
                    self.active[index][half] &= !hidden_by(corners, edge, wing);
                }
            }
            let flush =
                [0, 1].map(|i| u8::from(self.is_flush(cell + UVec2::from(HALVES[half][half + i]))));
            let index = self.index(cell);
            let flags = self.active[index][half] | flush[0] << 6 | flush[1] << 7;
            if flags != HOLE {
                self.active[index][half] = flags;
            }
        }
    }

    /// Whether edges run straight through a sample along x or z.
    fn is_flush(&self, sample: UVec2) -> bool {
        [UVec2::X, UVec2::Y].into_iter().any(|step| {
            let beside = UVec2::ONE - step;
            let has_edge =
                |from: UVec2| self.is_solid(from) || self.is_solid(from.wrapping_sub(beside));
            let spoke = |to: UVec2| self.point(to) - self.point(sample);
            has_edge(sample)
                && has_edge(sample.wrapping_sub(step))
                && is_straight(spoke(sample + step), spoke(sample - step))
        })
    }

    pub fn cell_count(&self) -> usize {
        self.active.len()
    }

    #[inline]
    fn index(&self, cell: UVec2) -> usize {
        (cell.y * self.cells.x + cell.x) as usize
    }

    #[inline]
    fn is_solid(&self, cell: UVec2) -> bool {
        cell.cmplt(self.cells).all() && self.active[self.index(cell)][0] != HOLE
    }

    #[inline]
    fn point(&self, sample: UVec2) -> Vec3 {
        let height = self.heights[(sample.y * (self.cells.x + 1) + sample.x) as usize];
        let place = sample.as_vec2() * self.spacing;
        Vec3::new(place.x, height, place.y)
    }

    #[inline]
    fn corners(&self, cell: UVec2, half: usize) -> [Vec3; 3] {
        HALVES[half].map(|step| self.point(cell + UVec2::from(step)))
    }

    #[inline]
    fn tiles(&self) -> UVec2 {
        (self.cells + (TILE - 1)) / TILE
    }

    #[inline]
    pub fn tile_size(&self) -> Vec3 {
        // A far sample's place rounds by up to a hundredth of a cell.
        let size = self.spacing * (TILE as f32 + 0.02);
        Vec3::new(size.x, f32::INFINITY, size.y)
    }

    /// A tile's first and last sample.
    #[inline]
    fn tile(&self, tile: u32) -> (UVec2, UVec2) {
        let across = self.tiles().x;
        let low = UVec2::new(tile % across, tile / across) * TILE;
        (low, self.cells.min(low + TILE))
    }

    fn tile_bounds(&self, tile: u32) -> Bounds {
        let (low, high) = self.tile(tile);
        let row = |z: u32| (low.x..=high.x).map(move |x| self.point(UVec2::new(x, z)));
        Bounds::of((low.y..=high.y).flat_map(row))
    }

    /// Visits a tile's triangles in the cells whose boxes meet `bounds`.
    #[inline]
    pub fn visit_tile(&self, tile: u32, bounds: &Bounds, mut visit: impl FnMut(Triangle)) {
        let (low, high) = self.tile(tile);
        let within = |cell: u32, spacing: f32, axis: usize| {
            cell as f32 * spacing <= bounds.max[axis]
                && (cell + 1) as f32 * spacing >= bounds.min[axis]
        };
        for z in (low.y..high.y).filter(|&z| within(z, self.spacing.y, 2)) {
            for x in (low.x..high.x).filter(|&x| within(x, self.spacing.x, 0)) {
                let cell = UVec2::new(x, z);
                let index = self.index(cell);
                let [first, second] = self.active[index];
                let (sample, row) = (index + z as usize, self.cells.x as usize + 1);
                let heights = [0, 1, row, row + 1].map(|step| self.heights[sample + step]);
                let is_above = heights.iter().all(|&height| height > bounds.max.y);
                if first == HOLE || is_above || heights.iter().all(|&height| height < bounds.min.y)
                {
                    continue;
                }
                let flush =
                    [first >> 6 | (second >> 6 & 1) << 2, first >> 6 & 1 | second >> 6 << 1];
                for (half, flags) in [first, second].into_iter().enumerate() {
                    visit(Triangle {
                        corners: self.corners(cell, half),
                        part: (2 * index + half) as u32,
                        active: flags & ALL_ACTIVE,
                        flush: flush[half],
                    });
                }
            }
        }
    }

    pub fn holds(&self, leaf: Leaf, bounds: &Bounds) -> bool {
        leaf.first < self.tiles().element_product()
            && bounds.contains(&self.tile_bounds(leaf.first))
    }

    pub fn write(&self, sink: &mut impl Sink) {
        archive::write(sink, &(self.cells + 1, self.spacing));
        archive::write_slice(sink, &self.heights);
        archive::write_slice(sink, &self.active);
    }

    pub fn read(payload: &mut Payload<'_>) -> Result<Self> {
        let (samples, spacing) = payload.read()?;
        let (heights, active) = (payload.read_vec()?, payload.read_vec()?);
        let cells = validate(samples, spacing, &heights)?;
        let whole = active.len() == cells.element_product() as usize;
        ensure!(whole, InvalidArgument, "height_field.cells must fill the grid");
        Ok(Self { cells, spacing, heights, active })
    }
}

/// Returns the cells along x and z.
fn validate(samples: UVec2, spacing: Vec2, heights: &[f32]) -> Result<UVec2> {
    /// A float tells this many cells apart with bits to spare.
    const MAX_SIDE: u32 = 1 << 16;
    check_range("columns", samples.x, 2..=MAX_SIDE)?;
    check_range("rows", samples.y, 2..=MAX_SIDE)?;
    let count = (samples.x as usize).saturating_mul(samples.y as usize);
    check_limit("heights", count, MAX_SAMPLES)?;
    let given = heights.len();
    ensure!(given == count, InvalidArgument, "heights must number {count}, got {given}");
    let cells = samples - 1;
    check_range("spacing.x", spacing.x, MIN_SIZE..=MAX_EXTENT / cells.x as f32)?;
    check_range("spacing.y", spacing.y, MIN_SIZE..=MAX_EXTENT / cells.y as f32)?;
    for (index, &height) in heights.iter().enumerate() {
        check_range(format_args!("heights[{index}]"), height, -MAX_EXTENT..=MAX_EXTENT)?;
    }
    Ok(cells)
}
