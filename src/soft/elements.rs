//! Tets laid out for lanes and threads, and the loop that every kernel runs in.
//!
//! Eight tets that share no node make a batch, so any lane width gives the same bits. The mesh is
//! sliced along its length into slabs, and slabs that share no node run at once.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DVec3, Mat3};

use super::SoftData;
use crate::graph::Colouring;
use crate::jobs::{Jobs, Shared};
use crate::simd::{Kernel, Lanes, MAX_WIDTH, Point, Simd, Vector};

/// No node, or no tet.
pub(super) const NONE: u32 = u32::MAX;
/// A slab has about this many tets, so that its nodes stay in the first cache.
const SLAB_TETS: usize = 3000;
const MAX_SLABS: usize = 64;
/// How many waiting tets are tried for a batch's free lanes.
const LOOKAHEAD: usize = 64;

/// One number for each tet of a batch.
pub(super) type Row = [f32; MAX_WIDTH];

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Batch {
    /// Each tet's are in rising order. A spare lane has its slab's spare node, and no volume.
    pub nodes: [[u32; MAX_WIDTH]; 4],
    pub volume: Row,
    /// Lamé's parameters.
    pub mu: Row,
    pub lambda: Row,
}

/// What few kernels need of a batch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extras {
    /// Their numbers in the asset.
    pub tets: [u32; MAX_WIDTH],
    pub damping: Row,
    /// 1 / (V Σ w |∇N|²): times a frequency squared, the modulus that would have it.
    pub inertia: Row,
}

/// The inverse rest matrices of a batch, by rows: 00, 01, 02, 11, 12, 22. The material is isotropic,
/// so its axes can be turned until they are triangular.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Shapes(pub [Row; 6]);

impl Shapes {
    /// Takes the gradients of the last three corners' shape functions.
    pub fn set(&mut self, lane: usize, [a, b, c]: [DVec3; 3]) {
        let z = c.normalize();
        let y = (b - z * b.dot(z)).normalize();
        let entries = [a.dot(y.cross(z)), a.dot(y), a.dot(z), b.dot(y), b.dot(z), c.dot(z)];
        self.0.iter_mut().zip(entries).for_each(|(row, entry)| row[lane] = entry as f32);
    }

    /// The matrix whose columns are those gradients.
    pub fn gradients(&self, lane: usize) -> Mat3 {
        let [xx, xy, xz, yy, yz, zz] = self.0.map(|row| row[lane]);
        Mat3::from_cols_array(&[xx, xy, xz, 0.0, yy, yz, 0.0, 0.0, zz])
    }
}

#[derive(Debug)]
pub(super) struct Elements {
    pub batches: Vec<Batch>,
    pub extras: Vec<Extras>,
    pub shapes: Vec<Shapes>,
    /// The batches of each slab, grouped into those that can run at once.
    stages: Vec<Vec<Range<usize>>>,
    /// Where each of the asset's nodes is in the solver's arrays, if a tet uses it.
    pub slots: Vec<u32>,
    /// The reverse.
    pub nodes: Vec<u32>,
    /// The length of those arrays: the nodes, and a spare for each slab.
    pub padded: usize,
}

impl Elements {
    pub fn new(data: &SoftData) -> Self {
        let nodes = order_nodes(data);
        let mut slots = vec![NONE; data.nodes.len()];
        (0..).zip(&nodes).for_each(|(slot, &node)| slots[node as usize] = slot);
        let corners = |tet: u32| {
            let mut corners = data.tets[tet as usize].map(|node| slots[node as usize]);
            corners.sort_unstable();
            corners
        };
        let lowest_first = sorted((0..data.tets.len() as u32).map(|tet| (corners(tet)[0], tet)));
        let count = match data.tets.len() / SLAB_TETS {
            0 | 1 => 1,
            many => many.next_multiple_of(4).min(MAX_SLABS),
        };

        let (mut batches, mut extras, mut shapes) = (Vec::new(), Vec::new(), Vec::new());
        let (mut stages, mut taken) = (Vec::<Vec<_>>::new(), vec![0_u64; nodes.len()]);
        let mut colouring = Colouring::default();
        for (slab, tets) in lowest_first.chunks(data.tets.len().div_ceil(count)).enumerate() {
            let touched = || tets.iter().flat_map(|&tet| corners(tet)).map(|slot| slot as usize);
            let stage = touched().fold(0, |mask, slot| mask | taken[slot]).trailing_ones();
            touched().for_each(|slot| taken[slot] |= 1 << stage);

            // Solving by colours has no direction, which a sweep would show.
            colouring.reset(nodes.len());
            let mut waiting =
                sorted(tets.iter().map(|&t| (colouring.take(corners(t).map(Some)), t)));
            waiting.reverse();
            let first = batches.len();
            while !waiting.is_empty() {
                let spare = (nodes.len() + slab) as u32;
                let (batch, extra, shape) = fill(data, &nodes, spare, &mut waiting, &corners);
                batches.push(batch);
                extras.push(extra);
                shapes.push(shape);
            }
            stages.resize(stages.len().max(stage as usize + 1), Vec::new());
            stages[stage as usize].push(first..batches.len());
        }
        Self { batches, extras, shapes, stages, slots, padded: nodes.len() + count, nodes }
    }

    /// Whether it has enough slabs to keep threads busy alone.
    pub fn is_large(&self) -> bool {
        self.stages.iter().any(|slabs| slabs.len() > 1)
    }

    /// The batch and the lane of each tet.
    pub fn lanes(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        self.extras.iter().enumerate().flat_map(|(batch, extras)| {
            let used = extras.tets.iter().take_while(|&&tet| tet != NONE);
            used.enumerate().map(move |(lane, &tet)| (tet as usize, batch, lane))
        })
    }

    /// Visits every tet.
    pub fn run<P: Pass>(&self, shapes: &[Shapes], pass: &P, crew: Crew<'_>) {
        let workers = if self.is_large() { usize::MAX } else { 1 };
        let work = |stage: usize, slab: usize| {
            let range = self.stages[stage][slab].clone();
            crew.simd.run(Sweep { elements: self, shapes, pass, range });
        };
        crew.jobs.in_stages(workers, self.stages.len(), &|stage| self.stages[stage].len(), &work);
    }
}

/// The second of each pair, in the order of both.
pub(super) fn sorted(pairs: impl Iterator<Item = (u32, u32)>) -> Vec<u32> {
    let mut keys: Vec<u64> = pairs.map(|(a, b)| u64::from(a) << 32 | u64::from(b)).collect();
    keys.sort_unstable();
    keys.into_iter().map(|key| key as u32).collect()
}

/// The nodes that tets use, in layers along the longest axis and in rows within those.
fn order_nodes(data: &SoftData) -> Vec<u32> {
    let mut used = vec![false; data.nodes.len()];
    data.tets.as_flattened().iter().for_each(|&node| used[node as usize] = true);
    let used = || (0..data.nodes.len() as u32).filter(|&node| used[node as usize]);
    let bounds = crate::Bounds::of(used().map(|node| data.nodes[node as usize]));
    let (size, cell) = (bounds.size(), data.cell_size());
    let (longest, cell) = (size.max_position(), cell.max(size.max_element() / 1000.0));
    sorted(used().map(|node| {
        let at = ((data.nodes[node as usize] - bounds.min) / cell + 0.5).as_uvec3();
        (at[longest] << 20 | at[(longest + 1) % 3] << 10 | at[(longest + 2) % 3], node)
    }))
}

/// Takes a batch from the end of `waiting`.
fn fill(
    data: &SoftData,
    nodes: &[u32],
    spare: u32,
    waiting: &mut Vec<u32>,
    corners: &dyn Fn(u32) -> [u32; 4],
) -> (Batch, Extras, Shapes) {
    let mut batch = Batch { nodes: [[spare; MAX_WIDTH]; 4], ..Zeroable::zeroed() };
    let mut extras =
        Extras { tets: [NONE; MAX_WIDTH], damping: [0.0; MAX_WIDTH], inertia: [0.0; MAX_WIDTH] };
    let mut shapes = Shapes([1.0, 0.0, 0.0, 1.0, 0.0, 1.0].map(|entry| [entry; MAX_WIDTH]));
    let mut lane = 0;
    for at in (0..waiting.len()).rev().take(LOOKAHEAD) {
        let slots = corners(waiting[at]);
        if lane == MAX_WIDTH {
            break;
        } else if batch.nodes.as_flattened().iter().any(|slot| slots.contains(slot)) {
            continue;
        }
        let tet = waiting.remove(at) as usize;
        let material = data.materials[data.region(tet)];
        let [a, b, c, d] = slots.map(|slot| data.nodes[nodes[slot as usize] as usize].as_dvec3());
        let gradients = DMat3::from_cols(b - a, c - a, d - a).inverse().transpose();
        shapes.set(lane, [gradients.x_axis, gradients.y_axis, gradients.z_axis]);
        batch.nodes.iter_mut().zip(slots).for_each(|(row, slot)| row[lane] = slot);
        batch.volume[lane] = data.signed_volume(tet) as f32;
        (batch.mu[lane], batch.lambda[lane]) = material.lame();
        (extras.tets[lane], extras.damping[lane]) = (tet as u32, material.damping);
        lane += 1;
    }
    (batch, extras, shapes)
}

/// What runs a kernel.
#[derive(Clone, Copy)]
pub(super) struct Crew<'a> {
    pub simd: Simd,
    pub jobs: &'a Jobs,
}

/// Work on each tet. While it visits some, no other job touches their nodes or edges.
pub(super) trait Pass: Sync {
    fn visit<L: Lanes>(&self, tets: &Tets<'_, L>);
}

struct Sweep<'a, P> {
    elements: &'a Elements,
    shapes: &'a [Shapes],
    pass: &'a P,
    range: Range<usize>,
}

impl<P: Pass> Kernel for Sweep<'_, P> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { elements, shapes, pass, range } = self;
        for index in range {
            let (batch, [xx, xy, xz, yy, yz, zz]) = (&elements.batches[index], &shapes[index].0);
            for part in 0..MAX_WIDTH / L::WIDTH {
                let lane = part * L::WIDTH;
                let shape = Shape {
                    xx: L::load(&xx[lane..]),
                    xy: L::load(&xy[lane..]),
                    xz: L::load(&xz[lane..]),
                    yy: L::load(&yy[lane..]),
                    yz: L::load(&yz[lane..]),
                    zz: L::load(&zz[lane..]),
                };
                pass.visit(&Tets { batch, shape, index, lane, last_node: elements.padded - 1 });
            }
        }
    }
}

/// A matrix, by columns.
pub(super) type Columns<L> = [Vector<L>; 3];

/// An inverse rest matrix in each lane.
#[derive(Clone, Copy)]
pub(super) struct Shape<L> {
    pub xx: L,
    pub xy: L,
    pub xz: L,
    pub yy: L,
    pub yz: L,
    pub zz: L,
}

impl<L: Lanes> Shape<L> {
    /// The gradient of a field, from its differences along the edges from the first corner.
    #[inline(always)]
    pub fn gradient(&self, [a, b, c]: Columns<L>) -> Columns<L> {
        [a * self.xx, a * self.xy + b * self.yy, a * self.xz + b * self.yz + c * self.zz]
    }

    /// The transpose of that: from a stress to what it puts on the last three corners.
    #[inline(always)]
    pub fn spread(&self, [x, y, z]: Columns<L>) -> Columns<L> {
        [x * self.xx + y * self.xy + z * self.xz, y * self.yy + z * self.yz, z * self.zz]
    }
}

/// The lanes of a batch that are in hand.
pub(super) struct Tets<'a, L> {
    batch: &'a Batch,
    pub shape: Shape<L>,
    /// Of the batch.
    pub index: usize,
    /// The first.
    pub lane: usize,
    last_node: usize,
}

impl<L: Lanes> Tets<'_, L> {
    #[inline(always)]
    pub fn load(&self, row: &Row) -> L {
        L::load(&row[self.lane..])
    }

    /// The volumes, and Lamé's μ and λ.
    #[inline(always)]
    pub fn matter(&self) -> [L; 3] {
        [self.load(&self.batch.volume), self.load(&self.batch.mu), self.load(&self.batch.lambda)]
    }

    /// Writes these lanes of this batch's row.
    #[inline(always)]
    pub fn store(&self, rows: Shared<'_, Row>, value: L) {
        // SAFETY: one job visits a batch.
        let row = unsafe { &mut *rows.pointer(self.index) };
        row[self.lane..][..L::WIDTH].copy_from_slice(value.lanes());
    }

    /// The first of an array that has a place for every node.
    #[inline(always)]
    fn base(&self, points: Shared<'_, Point>) -> *mut Point {
        points.pointer(self.last_node).wrapping_sub(self.last_node)
    }

    /// The x, y, z and w of one corner.
    #[inline(always)]
    pub fn corner(&self, points: Shared<'_, Point>, corner: usize) -> (Vector<L>, L) {
        let (base, nodes) = (self.base(points), &self.batch.nodes[corner][self.lane..][..L::WIDTH]);
        let [x, y, z, w] = L::transpose(L::gather(
            // SAFETY: no node is past the last, and no other job touches these.
            #[inline(always)]
            |lane| unsafe { &*base.add(nodes[lane] as usize) },
        ));
        (Vector::new(x, y, z), w)
    }

    /// The edges from the first corner to the others.
    #[inline(always)]
    pub fn edges(&self, points: Shared<'_, Point>) -> Columns<L> {
        let first = self.corner(points, 0).0;
        [
            self.corner(points, 1).0 - first,
            self.corner(points, 2).0 - first,
            self.corner(points, 3).0 - first,
        ]
    }

    /// Replaces one corner.
    #[inline(always)]
    pub fn set(&self, points: Shared<'_, Point>, corner: usize, value: Vector<L>, w: L) {
        let (base, nodes) = (self.base(points), &self.batch.nodes[corner][self.lane..][..L::WIDTH]);
        L::scatter(
            L::transpose([value.x, value.y, value.z, w]),
            // SAFETY: as in `corner`.
            #[inline(always)]
            |lane, point| unsafe { *base.add(nodes[lane] as usize) = point },
        );
    }

    /// Adds to one corner.
    #[inline(always)]
    pub fn add(&self, points: Shared<'_, Point>, corner: usize, value: Vector<L>) {
        let (base, nodes) = (self.base(points), &self.batch.nodes[corner][self.lane..][..L::WIDTH]);
        L::scatter(
            value.to_rows(),
            // SAFETY: as in `corner`.
            #[inline(always)]
            |lane, point| unsafe { *base.add(nodes[lane] as usize) += point },
        );
    }
}

/// Shares a slice that a pass only reads.
pub(super) fn readable(points: &[Point]) -> Shared<'_, Point> {
    Shared::for_reading(points)
}

/// The sum of all lanes, in one order.
pub(super) fn total(rows: &[Row]) -> f64 {
    let mut sums = [0.0; MAX_WIDTH];
    for row in rows {
        sums.iter_mut().zip(row).for_each(|(sum, &value)| *sum += f64::from(value));
    }
    sums.iter().sum()
}
