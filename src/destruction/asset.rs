//! A checked destructible.

use std::ops::Range;
use std::sync::Arc;

use glam::{DMat3, DVec3, Vec3};

use super::{Chunk, DestructibleData};
use crate::archive::{self, Format};
use crate::collision::{Child, MAX_CHILDREN, MassProperties, Shape};
use crate::error::{Result, check_limit};
use crate::math::{Bounds, Isometry};
use crate::object::Asset;
use crate::sort::Arrange;

/// A fractured object, ready to spawn. It never changes, belongs to no world, and is shared by its
/// instances.
#[derive(Debug)]
pub struct DestructibleAsset {
    data: DestructibleData,
    content_hash: u64,
    pub(super) nodes: Vec<Node>,
    leaves: Vec<u32>,
    /// The bonds of each chunk in turn.
    links: Vec<Link>,
    /// The least damage that each bond feels.
    pub(super) thresholds: Vec<f32>,
    /// Every hull. A piece of several chunks collides as some of its parts.
    pub(super) compound: Arc<Shape>,
}

/// What follows from a chunk.
#[derive(Debug)]
pub(super) struct Node {
    level: u8,
    /// Its run of the asset's leaves.
    pub leaves: Range<usize>,
    links: Range<usize>,
    /// Its hull, if it has but one.
    only_hull: Option<u32>,
    pub shape: Arc<Shape>,
    /// The shape's, where a pass over all chunks finds it in the cache.
    pub bounds: Bounds,
    /// Its centre of mass, and the distance from there to the furthest of its bonds.
    pub centre: Vec3,
    pub reach: f32,
}

/// A bond, seen from one of its chunks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub bond: u32,
    pub other: Option<u32>,
}

impl DestructibleAsset {
    /// Checks a description and builds it.
    pub fn new(data: DestructibleData) -> Result<Arc<Self>> {
        let places = data.check()?;
        let leaves: Vec<u32> =
            places.iter().filter(|p| p.1.len() == 1).map(|p| p.1.start).collect();
        let ends = (0..).zip(&data.bonds).flat_map(|(index, bond)| {
            let back =
                bond.other.map(|other| (other, Link { bond: index, other: Some(bond.chunk) }));
            back.into_iter().chain([(bond.chunk, Link { bond: index, other: bond.other })])
        });
        let mut ends: Vec<(u32, Link)> = ends.collect();
        ends.arrange_by_key(|end| end.0);

        let compound = |hulls: &mut dyn Iterator<Item = &Arc<Shape>>| {
            let child =
                |shape: &Arc<Shape>| Child { shape: shape.clone(), frame: Isometry::IDENTITY };
            Shape::compound(&Vec::from_iter(hulls.map(child)))
        };
        let node = |((level, tree), chunk): ((u8, Range<u32>), &Chunk)| {
            let leaf = |chunk: u32| leaves.partition_point(|&leaf| leaf < chunk);
            let link = |chunk: u32| ends.partition_point(|end| end.0 < chunk);
            let shape = match chunk.hulls[..] {
                [only] => data.hulls[only as usize].clone(),
                _ => compound(&mut chunk.hulls.iter().map(|&hull| &data.hulls[hull as usize]))?,
            };
            let links = link(tree.start)..link(tree.start + 1);
            let bonds = ends[links.clone()].iter().map(|end| &data.bonds[end.1.bond as usize]);
            let reach = bonds.map(|bond| bond.centre.distance(chunk.centre)).fold(0.0, f32::max);
            let leaves = leaf(tree.start)..leaf(tree.end);
            let only_hull = (chunk.hulls.len() == 1).then(|| chunk.hulls[0]);
            Ok(Node {
                only_hull,
                level,
                leaves,
                links,
                bounds: shape.bounds(),
                shape,
                centre: chunk.centre,
                reach,
            })
        };
        let mut asset = Self {
            nodes: places.into_iter().zip(&data.chunks).map(node).collect::<Result<_>>()?,
            compound: compound(&mut data.hulls.iter())?,
            links: ends.into_iter().map(|end| end.1).collect(),
            thresholds: Vec::new(),
            content_hash: store(&data).1,
            leaves,
            data,
        };
        let threshold = |bond: &super::Bond| {
            let level = bond.other.map_or(0, |other| asset.parting_level([bond.chunk, other]));
            asset.data.thresholds.get(level).copied().unwrap_or(0.0)
        };
        asset.thresholds = asset.data.bonds.iter().map(threshold).collect();
        Ok(Arc::new(asset))
    }

    /// Loads what [`DestructibleAsset::to_bytes`] gave, after checking all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Arc<Self>> {
        Format::DESTRUCTIBLE_ASSET.load(bytes, |payload| {
            let (data, count): (DestructibleData, usize) = payload.read()?;
            check_limit("destructible.hulls", count, MAX_CHILDREN)?;
            let hulls = (0..count).map(|_| Shape::read(payload, &[])).collect::<Result<_>>()?;
            Self::new(DestructibleData { hulls, ..data })
        })
    }

    /// The asset as a file holds it: the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        store(&self.data).0
    }

    /// What it was built from.
    pub fn data(&self) -> &DestructibleData {
        &self.data
    }

    /// The chunks that have no children, in rising order.
    pub fn leaves(&self) -> &[u32] {
        &self.leaves
    }

    /// The leaves that a chunk is cut into: itself, if it is one. A chunk that does not exist has none.
    pub fn leaves_of(&self, chunk: u32) -> &[u32] {
        self.nodes.get(chunk as usize).map_or(&[], |node| &self.leaves[node.leaves.clone()])
    }

    /// How many chunks lie above one.
    pub fn level(&self, chunk: u32) -> Option<u32> {
        self.nodes.get(chunk as usize).map(|node| node.level.into())
    }

    /// The box around its hulls.
    pub fn bounds(&self) -> Bounds {
        self.compound.bounds()
    }

    /// Of its leaves, in m³.
    pub fn volume(&self) -> f32 {
        self.leaves.iter().map(|&leaf| f64::from(self.chunk(leaf).volume)).sum::<f64>() as f32
    }

    /// Of all of it.
    pub fn mass(&self) -> MassProperties {
        self.mass_of(&self.leaves)
    }

    pub(super) fn chunk(&self, chunk: u32) -> &Chunk {
        &self.data.chunks[chunk as usize]
    }

    pub(super) fn shape(&self, chunk: u32) -> &Arc<Shape> {
        &self.nodes[chunk as usize].shape
    }

    pub(super) fn hulls(&self, chunk: u32) -> &[u32] {
        let only = self.nodes[chunk as usize].only_hull.as_ref();
        only.map_or_else(|| &self.chunk(chunk).hulls[..], std::slice::from_ref)
    }

    pub(super) fn links(&self, leaf: u32) -> &[Link] {
        &self.links[self.nodes[leaf as usize].links.clone()]
    }

    pub(super) fn mass_of(&self, chunks: &[u32]) -> MassProperties {
        let chunks = || chunks.iter().map(|&chunk| self.chunk(chunk));
        let mass: f64 = chunks().map(|chunk| f64::from(chunk.mass)).sum();
        let moment: DVec3 = chunks().map(|c| c.centre.as_dvec3() * f64::from(c.mass)).sum();
        let about_centre = |chunk: &Chunk| {
            let r = chunk.centre.as_dvec3() - moment / mass;
            let outer = DMat3::from_cols(r * r.x, r * r.y, r * r.z);
            // A little more on the diagonal keeps a long, thin piece's positive in floats.
            let shift =
                DMat3::from_diagonal(DVec3::splat(r.length_squared() * (1.0 + 1e-6))) - outer;
            chunk.inertia.as_dmat3() + shift * f64::from(chunk.mass)
        };
        let inertia = chunks().map(about_centre).sum::<DMat3>().as_mat3();
        MassProperties { mass: mass as f32, centre: (moment / mass).as_vec3(), inertia }
    }

    /// The highest level on which two leaves are in different chunks.
    fn parting_level(&self, [leaf, other]: [u32; 2]) -> usize {
        let above = std::iter::successors(self.chunk(leaf).parent, |&up| self.chunk(up).parent);
        above.filter(|&chunk| self.leaves_of(chunk).binary_search(&other).is_ok()).count()
    }
}

impl Asset for DestructibleAsset {
    fn content_hash(&self) -> u64 {
        self.content_hash
    }
}

fn store(data: &DestructibleData) -> (Vec<u8>, u64) {
    let mut bytes = Vec::new();
    let checksum = Format::DESTRUCTIBLE_ASSET.seal(&mut bytes, |out| {
        archive::write(out, &(data, data.hulls.len()));
        data.hulls.iter().for_each(|hull| hull.write(out));
    });
    (bytes, checksum)
}
