//! A coarse, even mesh over a fine one.
//!
//! Some points are chosen, each as far as can be from those before. Every point goes to the nearest
//! of them over the surface, and wherever three such cells meet there is a triangle: the dual of
//! their Voronoi diagram. Sheets that only lie close are so never joined.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::PI;

use super::{Edges, Mesh};

/// Points that are nowhere closer than r, and leave no gap of r, number about this times the area
/// over r².
const PACKING: f32 = 0.7;
/// An outline that is sharper than this, in radians, has a corner to keep.
const CORNER: f32 = 0.7 * PI;

/// In terms of the fine mesh's points.
pub(crate) struct Coarse {
    /// For each point, the chosen one whose cell it is in.
    pub cells: Vec<u32>,
    pub triangles: Vec<[u32; 3]>,
}

/// Keeps about `count` points. It takes outlines and `favoured` points first, at the same spacing.
pub(crate) fn coarsen(mesh: &Mesh, count: usize, favoured: impl Fn(usize) -> bool) -> Coarse {
    let edges = Edges::new(&mesh.triangles);
    let surface = Graph::new(mesh, edges.iter().map(|sides| sides[0].ends));
    let outline = Graph::new(mesh, edges.boundary().map(|side| side.ends));
    let area: f64 = (0..mesh.triangles.len() as u32).map(|it| f64::from(mesh.area(it))).sum();
    let spacing = (PACKING * area as f32 / count as f32).sqrt();

    let (angles, on_outline) = (angles(mesh), |point: usize| !outline.0[point].is_empty());
    // An outline is measured along itself, and belongs to the points on it. Otherwise a strap would
    // have points on one side only, and an edge would have bites out of it.
    let mut along = Cells::new(mesh.points.len());
    along.sample(
        &outline,
        &|point| on_outline(point) && angles[point] < CORNER,
        spacing,
        usize::MAX,
    );
    along.sample(&outline, &|point| on_outline(point) && favoured(point), spacing, usize::MAX);
    along.sample(&outline, &on_outline, spacing, usize::MAX);

    let mut cells = Cells::new(mesh.points.len());
    along.chosen.iter().for_each(|&point| cells.claim(&surface, point, &mut |_, _| ()));
    cells.sample(&surface, &|point| !on_outline(point) && favoured(point), spacing, usize::MAX);
    cells.sample(&surface, &|point| !on_outline(point), 0.7 * spacing, count);

    let cell = |point: usize| along.owners[point].or(cells.owners[point]).unwrap_or(point as u32);
    let cells = Vec::from_iter((0..mesh.points.len()).map(cell));
    let triangles = mesh.triangles.iter().map(|corners| corners.map(|point| cells[point as usize]));
    Coarse { triangles: triangles.filter(|[a, b, c]| a != b && b != c && c != a).collect(), cells }
}

/// The sum of the triangles' angles at each point.
fn angles(mesh: &Mesh) -> Vec<f32> {
    let mut sums = vec![0.0; mesh.points.len()];
    for &[a, b, c] in &mesh.triangles {
        for [hub, left, right] in [[a, b, c], [b, c, a], [c, a, b]] {
            let [left, right] = [left, right].map(|end| mesh.point(end) - mesh.point(hub));
            sums[hub as usize] += libm::atan2f(left.cross(right).length(), left.dot(right));
        }
    }
    sums
}

/// Each point's neighbours, and how far they are.
struct Graph(Vec<Vec<(u32, f32)>>);

impl Graph {
    fn new(mesh: &Mesh, edges: impl Iterator<Item = [u32; 2]>) -> Self {
        let mut neighbours = vec![Vec::new(); mesh.points.len()];
        for [a, b] in edges {
            neighbours[a as usize].push((b, mesh.distance([a, b])));
            neighbours[b as usize].push((a, mesh.distance([a, b])));
        }
        Self(neighbours)
    }
}

/// The points chosen so far, and each point's nearest. Floats that are not negative sort as their
/// bits do, which the heaps rely on.
struct Cells {
    chosen: Vec<u32>,
    owners: Vec<Option<u32>>,
    distances: Vec<f32>,
}

impl Cells {
    fn new(count: usize) -> Self {
        Self {
            chosen: Vec::new(),
            owners: vec![None; count],
            distances: vec![f32::INFINITY; count],
        }
    }

    /// Chooses the furthest of some points, until none is `spacing` away or there are `most`.
    fn sample(&mut self, graph: &Graph, among: &dyn Fn(usize) -> bool, spacing: f32, most: usize) {
        let points = (0..self.owners.len()).filter(|&point| among(point));
        let mut furthest =
            BinaryHeap::from_iter(points.map(|it| (self.distances[it].to_bits(), it as u32)));
        while let Some((bits, point)) = furthest.pop() {
            let distance = f32::from_bits(bits);
            if distance < spacing || self.chosen.len() >= most && distance.is_finite() {
                return;
            }
            if distance == self.distances[point as usize] {
                self.claim(graph, point, &mut |nearer, distance| {
                    furthest.extend(among(nearer as usize).then_some((distance.to_bits(), nearer)));
                });
            }
        }
    }

    /// Chooses a point, and tells of each that is nearer to it than to any before.
    fn claim(&mut self, graph: &Graph, seed: u32, moved: &mut dyn FnMut(u32, f32)) {
        self.chosen.push(seed);
        let mut front = BinaryHeap::from([Reverse((0, seed))]);
        while let Some(Reverse((bits, point))) = front.pop() {
            let distance = f32::from_bits(bits);
            if distance < self.distances[point as usize] {
                (self.distances[point as usize], self.owners[point as usize]) =
                    (distance, Some(seed));
                moved(point, distance);
                let next = graph.0[point as usize].iter();
                front.extend(
                    next.map(|&(next, length)| Reverse(((distance + length).to_bits(), next))),
                );
            }
        }
    }
}
