//! Fracturing a mesh into a destructible asset.

mod bonds;
mod cells;
mod hulls;
mod paint;
mod settings;
mod sites;
mod source;

use std::sync::Arc;

use bonds::{Leaf, Tile};
use glam::{DMat3, DVec3, Vec3};
use hulls::Hull;
use paint::Painter;
pub use settings::{Anchor, FractureLevel, FractureSettings, MAX_PLANES, Pattern, Region};
use sites::Sower;
pub use source::{FractureSource, MAX_FRACTURE_ELEMENTS};

use crate::collision::Shape;
use crate::destruction::{Chunk, DestructibleAsset, DestructibleData, MAX_CHUNKS};
use crate::error::{Result, check_limit, ensure};
use crate::mesh::{self, Closing, Cutter, Extent, Facet, Moments, Repairs, Solid, Surface};
use crate::random::Random;
use crate::simd::StandardFloats;

// Lengths as shares of the mesh's size. Each is well above the noise that the one before leaves.
/// A point this near a plane lies in it.
const ON_PLANE: f64 = 3e-6;
/// The default weld distance.
const WELD: f64 = 1e-5;
/// Shorter edges are collapsed, and thinner chunks dropped.
const SHORTEST: f64 = 1.5e-5;
/// Nearer sites are one.
const SAME_SITE: f64 = 1e-4;

/// A chunk is a crumb if it has less than this share of the mean volume of those cut with it.
const CRUMB: f64 = 1e-5;
/// In kg: the least that a body can weigh, with a margin.
const MIN_MASS: f64 = 1e-11;
/// A chunk with children has its own hull only if that fits its volume within this share.
const SNUG: f64 = 0.002;

/// Repairs a mesh, cuts it into closed chunks, and gives those hulls and bonds.
///
/// Store the result with [`DestructibleAsset::to_bytes`]. Its
/// [`report`](DestructibleData::report) says what was repaired.
pub fn fracture(
    source: &FractureSource<'_>,
    settings: &FractureSettings,
) -> Result<Arc<DestructibleAsset>> {
    let _floats = StandardFloats::enter();
    settings.validate()?;
    let positions: Vec<Vec3> = source.positions.iter().map(|&p| p * settings.scale).collect();
    let source = FractureSource { positions: &positions, ..*source };
    source.check().map_err(|error| error.inside("source"))?;

    let mut cook = Cook::new(&source, settings);
    for facets in source.pieces()? {
        let solid = cook.solidify(&positions, facets);
        let surface = solid.surface(&cook.cutter.normals);
        cook.data.report.source_volume += surface.moments().volume.max(0.0) as f32;
        cook.add(solid, &surface, None, 0.0)?;
    }
    cook.finish()
}

struct Cook<'a> {
    settings: &'a FractureSettings,
    /// What tolerances are shares of.
    size: f64,
    closing: Closing,
    repairs: Repairs,
    cutter: Cutter,
    /// For each face, the source's triangle or [`Facet::NEW`]. A cut's face has no entry.
    origins: Vec<Option<u32>>,
    painter: Painter<'a>,
    random: Random,
    data: DestructibleData,
    leaves: Vec<Leaf>,
}

impl<'a> Cook<'a> {
    fn new(source: &'a FractureSource<'a>, settings: &'a FractureSettings) -> Self {
        let corners = source.triangles.iter().flatten();
        let extent = Extent::of(corners.map(|&vertex| source.positions[vertex as usize].into()));
        // Far from its origin, a mesh's floats are coarser than its size suggests.
        let size = extent.size().max(extent.max.max(-extent.min) / 4.0).max_element().max(1e-9);
        let weld_distance = settings.weld_distance.unwrap_or((WELD * size) as f32);
        let (thickness, thicken_all) = (settings.thickness.into(), settings.thicken_open_parts);
        Self {
            settings,
            size,
            closing: Closing { weld_distance, thickness, thicken_all },
            repairs: Repairs::default(),
            cutter: Cutter { normals: Vec::new(), tolerance: ON_PLANE * size },
            origins: Vec::new(),
            painter: Painter::new(source, settings, weld_distance),
            random: Random::new(settings.seed),
            data: DestructibleData::default(),
            leaves: Vec::new(),
        }
    }

    /// The one solid that some of the source's triangles stand for.
    fn solidify(&mut self, positions: &[Vec3], facets: Vec<Facet>) -> Solid {
        let surface = mesh::close(positions, facets, self.closing, &mut self.repairs);
        let united = mesh::unite(&surface, self.size);
        self.data.report.overlapping_meshes += u32::from(united.is_none());
        let (mut solid, changed) = united.unwrap_or_else(|| (surface.solid(), false));
        self.data.report.united_meshes += u32::from(changed);

        let first = self.cutter.normals.len();
        solid.edges.iter_mut().for_each(|edge| edge.faces = edge.faces.map(|f| f + first as u32));
        self.origins.resize(first, None);
        self.origins.extend(surface.facets.iter().map(|facet| Some(facet.face)));
        let normals = surface.facets.iter().map(|f| surface.area_vector(f).normalize_or_zero());
        self.cutter.normals.extend(normals);
        solid
    }

    /// Adds a chunk, and all that it is cut into, unless its volume is under `least`.
    fn add(
        &mut self,
        solid: Solid,
        surface: &Surface,
        parent: Option<u32>,
        least: f64,
    ) -> Result<()> {
        let tidy = surface.tidied(SHORTEST * self.size);
        let moments = tidy.moments();
        let thinnest = tidy.area() * SHORTEST * self.size / 2.0;
        let kept =
            moments.volume > least.max(thinnest).max(MIN_MASS / f64::from(self.settings.density));
        let Some(hull) = kept.then(|| Hull::around(&tidy.points, self.settings)).flatten() else {
            self.data.report.dropped_chunks += 1;
            self.data.report.dropped_volume += surface.moments().volume.max(0.0) as f32;
            return Ok(());
        };
        let moments = if moments.is_physical() { moments } else { hull.moments(moments.volume) };
        let index = self.data.chunks.len();
        check_limit("chunks", index + 1, MAX_CHUNKS)?;
        self.data.chunks.push(self.chunk(&tidy, &moments, parent));
        let lineage = std::iter::successors(parent, |&up| self.data.chunks[up as usize].parent);
        let (depth, root) = (lineage.clone().count(), lineage.last().unwrap_or(index as u32));

        if let Some(level) = self.settings.levels.get(depth) {
            let parts = self.cut(level, &solid, (surface, &moments))?;
            let least = CRUMB * moments.volume / parts.len() as f64;
            for part in parts.into_iter().filter(|part| !part.edges.is_empty()) {
                for (solid, surface) in part.separate(&self.cutter.normals) {
                    self.add(solid, &surface, Some(index as u32), least)?;
                }
            }
        }

        let below = &self.data.chunks[index + 1..];
        self.data.chunks[index].hulls = if below.is_empty() {
            self.leaves.push(self.leaf(surface, index as u32, root));
            let hulls =
                hulls::decompose(&mut self.cutter, (solid, moments.volume), hull, self.settings);
            self.keep(hulls)
        } else if (hull.volume / moments.volume - 1.0).abs() < SNUG {
            self.keep(vec![hull.shape])
        } else {
            let children = below.iter().filter(|chunk| chunk.parent == Some(index as u32));
            children.flat_map(|child| &child.hulls).copied().collect()
        };
        Ok(())
    }

    fn cut(
        &mut self,
        level: &FractureLevel,
        solid: &Solid,
        body: (&Surface, &Moments),
    ) -> Result<Vec<Solid>> {
        let mut sower = Sower::new(level, body, &mut self.random);
        if let Some(planes) = sower.planes() {
            return cells::slice(&mut self.cutter, solid, &planes);
        }
        let sites = sower.sites();
        let distinct = cells::distinct(&sites, SAME_SITE * self.size);
        self.data.report.merged_sites += (sites.len() - distinct.len()) as u32;
        Ok(cells::voronoi(&mut self.cutter, solid, &distinct))
    }

    fn origin(&self, face: u32) -> Option<u32> {
        self.origins.get(face as usize).copied().flatten()
    }

    fn chunk(&self, surface: &Surface, moments: &Moments, parent: Option<u32>) -> Chunk {
        let density = f64::from(self.settings.density);
        let inertia = (moments.inertia + moments.inertia.transpose()) * (density / 2.0);
        // A little more on the diagonal keeps a needle's positive in floats.
        let spare = 1e-6 * inertia.x_axis.x.max(inertia.y_axis.y).max(inertia.z_axis.z);
        let face = |face: u32| {
            (self.cutter.normals[face as usize], self.origin(face).filter(|&t| t != Facet::NEW))
        };
        Chunk {
            parent,
            volume: moments.volume as f32,
            mass: (moments.volume * density) as f32,
            centre: moments.centre.as_vec3(),
            inertia: (inertia + DMat3::from_diagonal(DVec3::splat(spare))).as_mat3(),
            hulls: Vec::new(),
            mesh: self.painter.paint(surface, face),
        }
    }

    fn leaf(&self, surface: &Surface, chunk: u32, root: u32) -> Leaf {
        // A sliver's sides would not bound it.
        let least = self.cutter.tolerance * self.cutter.tolerance;
        let facets = surface.facets.iter().filter(|facet| {
            surface.area_vector(facet).dot(self.cutter.normals[facet.face as usize]) > least
        });
        let tiles = facets.map(|facet| Tile {
            corners: surface.corners(facet),
            normal: self.cutter.normals[facet.face as usize],
            cut: self.origin(facet.face).is_none(),
        });
        Leaf { chunk, root, extent: surface.extent(), tiles: tiles.collect() }
    }

    fn keep(&mut self, hulls: Vec<Arc<Shape>>) -> Vec<u32> {
        let first = self.data.hulls.len() as u32;
        self.data.hulls.extend(hulls);
        (first..self.data.hulls.len() as u32).collect()
    }

    fn finish(self) -> Result<Arc<DestructibleAsset>> {
        let Self { settings, mut data, repairs, .. } = self;
        ensure!(
            !data.chunks.is_empty(),
            InvalidArgument,
            "source.triangles must enclose a volume, or have an area to thicken"
        );
        data.bonds = bonds::find(&self.leaves, settings, self.cutter.tolerance * 2.0);
        let thresholds = settings.levels.iter().map(|level| level.threshold);
        data.thresholds = [settings.piece_threshold].into_iter().chain(thresholds).collect();
        data.interior_material = self.painter.interior_material;
        let report = &mut data.report;
        Repairs {
            welded_vertices: report.welded_vertices,
            dropped_triangles: report.dropped_triangles,
            flipped_triangles: report.flipped_triangles,
            filled_holes: report.filled_holes,
            thickened_parts: report.thickened_parts,
        } = repairs;
        DestructibleAsset::new(data)
    }
}
