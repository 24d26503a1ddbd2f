//! A checked mesh of tetrahedra.

use std::sync::{Arc, OnceLock};

use glam::{DVec3, Vec3};

use super::accurate::Pattern;
use super::elements::{Elements, NONE};
use super::pieces::Pieces;
use super::skin::Skin;
use super::surface::Surface;
use super::{SoftData, SoftQuality};
use crate::archive::Format;
use crate::error::Result;
use crate::object::Asset;

/// Sound crosses this share of a cell in a substep of the fast solver.
const COURANT: f32 = 0.55;
/// The range of rates that it picks, in Hz. Past the top, it is softer than its material.
const RATES: (f32, f32) = (240.0, 12_000.0);

/// A soft body, ready to spawn. It never changes, belongs to no world, and is shared by its
/// instances.
#[derive(Debug)]
pub struct SoftAsset {
    data: SoftData,
    content_hash: u64,
    mass: f64,
    pub(super) elements: Elements,
    /// For each node, in the solver's order. It has a quarter of each of its tets.
    pub(super) rest: Vec<Vec3>,
    pub(super) masses: Vec<f32>,
    pub(super) node_volumes: Vec<f32>,
    /// In the solver's numbering, rising.
    pub(super) pins: Vec<u32>,
    pub(super) pieces: Pieces,
    pub(super) surface: Surface,
    pub(super) skin: Skin,
    /// Of mass.
    pub(super) centre: Vec3,
    /// The side of a cube of six typical tets, in metres.
    pub(super) cell: f32,
    /// Σ μ V, in J: what a strain near one would store.
    pub(super) resilience: f64,
    /// In the worst region, the mean of (λ + 2μ) V Σ w |∇N|²: a frequency squared.
    pub(super) fastest: f32,
    pub(super) can_yield: bool,
    /// Only the accurate solver needs it.
    pattern: OnceLock<Pattern>,
    /// Only a snapshot of a body that was cut needs them.
    bytes: OnceLock<Vec<u8>>,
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
        let (mut elements, count) = (Elements::new(&data), data.tets.len());
        let rest: Vec<Vec3> =
            elements.nodes.iter().map(|&node| data.nodes[node as usize]).collect();
        let (mut masses, mut node_volumes, mut resilience) =
            (vec![0.0; rest.len()], vec![0.0; rest.len()], 0.0);
        for tet in 0..count {
            let (volume, material) = (data.signed_volume(tet), data.materials[data.region(tet)]);
            for slot in data.tets[tet].map(|node| elements.slots[node as usize] as usize) {
                masses[slot] += 0.25 * volume as f32 * material.density;
                node_volumes[slot] += 0.25 * volume as f32;
            }
            resilience += volume * f64::from(material.lame().0);
        }
        let mut pins: Vec<u32> = data
            .pins
            .iter()
            .map(|&node| elements.slots[node as usize])
            .filter(|&it| it != NONE)
            .collect();
        pins.sort_unstable();
        pins.dedup();
        let moment: DVec3 =
            rest.iter().zip(&masses).map(|(rest, &mass)| rest.as_dvec3() * f64::from(mass)).sum();
        let (mass, surface) = (data.mass(), Surface::new(&data, &elements, &rest));
        let fastest = weigh_tets(&data, &mut elements, &masses);
        Ok(Arc::new(Self {
            content_hash: Format::SOFT_ASSET.store(&data).1,
            pieces: Pieces::new(&data, &elements, &masses),
            skin: Skin::new(&data, &elements, &surface),
            centre: (moment / mass).as_vec3(),
            cell: data.cell_size(),
            can_yield: data.materials.iter().any(|material| material.yield_strain.is_finite()),
            pattern: OnceLock::new(),
            bytes: OnceLock::new(),
            data,
            mass,
            elements,
            rest,
            masses,
            node_volumes,
            pins,
            surface,
            resilience,
            fastest,
        }))
    }

    /// Loads what [`SoftAsset::to_bytes`] gave, after checking all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Arc<Self>> {
        Format::SOFT_ASSET.load(bytes, |payload| Self::new(payload.read()?))
    }

    /// The asset as a file holds it: the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        Format::SOFT_ASSET.store(&self.data).0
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
        self.mass
    }

    /// How many nodes it has.
    pub fn node_count(&self) -> usize {
        self.data.nodes.len()
    }

    /// How many vertices are shown: those of its render mesh, or else of its tets' surface.
    pub fn vertex_count(&self) -> usize {
        self.skin.vertices.len()
    }

    /// Each of those at rest: its position and its unit normal.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = (Vec3, Vec3)> + Clone {
        self.skin.vertices.iter().map(|vertex| vertex.placed(|slot| self.rest[slot].into()))
    }

    /// Three of those for each triangle, anticlockwise from outside.
    pub fn indices(&self) -> &[u32] {
        &self.skin.indices
    }

    /// The substeps a second that the fast solver picks, with Young's modulus times `stiffness_scale`.
    pub fn substep_rate(&self, stiffness_scale: f32) -> u32 {
        ((self.fastest * stiffness_scale).sqrt() / COURANT).max(RATES.0).min(RATES.1) as u32
    }

    pub(super) fn pattern(&self) -> &Pattern {
        self.pattern.get_or_init(|| Pattern::new(&self.elements))
    }

    pub(super) fn keep_bytes(&self) {
        self.bytes.get_or_init(|| self.to_bytes());
    }

    pub(super) fn kept_bytes(&self) -> Option<&[u8]> {
        self.bytes.get().map(Vec::as_slice)
    }
}

/// Gives each tet its inertia, and returns the worst region's mean frequency squared. A few slivers
/// hardly move that, and the solver is stable for them all the same.
fn weigh_tets(data: &SoftData, elements: &mut Elements, masses: &[f32]) -> f32 {
    let mut sums = vec![(0.0, 0.0); data.materials.len()];
    for (tet, index, lane) in Vec::from_iter(elements.lanes()) {
        let (batch, m) = (&elements.batches[index], elements.shapes[index].gradients(lane));
        let gradients = [m.x_axis + m.y_axis + m.z_axis, m.x_axis, m.y_axis, m.z_axis];
        let term = |(row, it): (&[u32; 8], Vec3)| it.length_squared() / masses[row[lane] as usize];
        let (spread, volume) = (
            batch.nodes.iter().zip(gradients).map(term).sum::<f32>(),
            f64::from(batch.volume[lane]),
        );
        elements.extras[index].inertia[lane] = 1.0 / (volume as f32 * spread);
        let sum = &mut sums[data.region(tet)];
        *sum = (sum.0 + volume, sum.1 + volume * volume * f64::from(spread));
    }
    let used = sums.iter().zip(&data.materials).filter(|(sum, _)| sum.0 > 0.0);
    used.fold(0.0, |most, (sum, material)| {
        let (mu, lambda) = material.lame();
        ((sum.1 / sum.0) as f32 * (lambda + 2.0 * mu)).max(most)
    })
}

impl Asset for SoftAsset {
    fn content_hash(&self) -> u64 {
        self.content_hash
    }
}
