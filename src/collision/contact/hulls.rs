//! Hull against hull, by separating axes (Gregorius, "The separating axis test between convex
//! polyhedra", 2013).
//!
//! Most pairs keep last frame's axis, which one point can bear out. The others try every face in
//! lanes, and then the few edges that the faces have not ruled out.

use std::hint::black_box;

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::PairCache;
use super::clip::{ALIGNED, Axis, Clipper, Pair};
use super::solid::{Solid, greater, highest, leading_face, lesser};
use crate::collision::{Edge, Hull, Plane};
use crate::room::make_room;
use crate::simd::{Kernel, Lanes, MAX_WIDTH, Point, Simd, Vector};

/// Edges that cross at a smaller sine give an axis that is mostly rounding, and their faces give
/// one as good.
const PARALLEL: f32 = 1e-3;
/// The cosine of 1°. A pair of edges this near to lying flat must win its place anew each frame.
const NEARLY_FLAT: f32 = 0.99985;
/// Axes, or normals, that differ by less than this are the same but for rounding.
const ALIKE: f32 = 1e-5;
/// How many vertices get a bit each in the fraction of a float.
const WITNESSES: usize = f32::MANTISSA_DIGITS as usize - 1;
/// Adding this to a smaller whole number makes its bits the fraction's.
const WITNESS_BIAS: f32 = (1 << WITNESSES) as f32;

/// What gives a pair its axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Feature {
    #[default]
    Unknown,
    /// Of `b`, or else of `a`.
    Face {
        of_b: bool,
        face: u16,
    },
    Edges([u16; 2]),
    /// In the frame of `a`: the nearest points include a vertex, and no face.
    Direction(Vec3),
}

/// The working memory of the full search.
#[derive(Debug)]
pub(super) struct Search {
    simd: Simd,
    sides: [Side; 2],
    arcs: Vec<(u16, Arc)>,
}

/// One hull's faces against the other's vertices.
#[derive(Debug, Default)]
struct Side {
    /// Normal and offset, padded to whole lanes.
    planes: Vec<Point>,
    /// The other's, in this one's frame.
    vertices: Vec<Vec3>,
    /// For each face, its gap at first, and then the set of vertices that are deep behind it.
    results: Vec<f32>,
    edges: Vec<u16>,
}

/// An edge in the pair's frame, with the normals of its faces: an arc of the Gauss map.
#[derive(Clone, Copy, Debug)]
struct Arc {
    start: Vec3,
    along: Vec3,
    normals: [Vec3; 2],
}

impl Search {
    pub fn reserve(&mut self, count: usize) {
        make_room!(count; self.arcs);
        for Side { planes, vertices, results, edges } in &mut self.sides {
            make_room!(count; planes, vertices, results, edges);
        }
    }

    pub fn new(simd: Simd) -> Self {
        Self { simd, sides: Default::default(), arcs: Vec::new() }
    }

    /// Returns the normal and leaves the points in `clipper`, unless the hulls are far apart.
    #[inline]
    pub fn touch(
        &mut self,
        pair: &Pair<'_>,
        hulls: [&Hull; 2],
        cache: &mut PairCache,
        clipper: &mut Clipper,
    ) -> Option<Vec3> {
        let hulls = Hulls { pair, solids: [pair.a, pair.b], hulls };
        if cache.feature == Feature::Unknown {
            let between = pair.b.place(hulls.hulls[1].centre()) - hulls.hulls[0].centre();
            if let Some(normal) = hulls.touch_flush(between, cache, clipper) {
                return Some(normal);
            }
            cache.feature = Feature::Direction(between.normalize_or(Vec3::Y));
        }

        if cache.separation <= pair.margin {
            hulls.hulls.into_iter().for_each(fetch);
        }
        if let Some((axis, vertex)) = hulls.measure(cache.feature) {
            if axis.separation > -pair.shallow() {
                cache.separation = axis.separation;
            }
            if axis.separation > pair.margin {
                return None;
            }
            let is_sure = (axis.separation - cache.separation).abs() < pair.slop;
            if is_sure && hulls.bears_out(cache.feature, axis, vertex, NEARLY_FLAT, clipper) {
                return Some(axis.normal);
            }
        }
        self.choose(&hulls, cache, clipper)
    }

    #[inline(never)]
    fn choose(
        &mut self,
        hulls: &Hulls<'_>,
        cache: &mut PairCache,
        clipper: &mut Clipper,
    ) -> Option<Vec3> {
        let (pair, previous) = (hulls.pair, cache.feature);
        let mut faces = [*cache; 2];
        for (side, best) in faces.iter_mut().enumerate() {
            let (face, separation) = self.sides[side].best_face(self.simd, hulls, side);
            *best = PairCache {
                feature: Feature::Face { of_b: side == 1, face: face as u16 },
                separation,
            };
            if separation > pair.margin {
                *cache = *best;
                return None;
            }
        }
        let mut best = faces[usize::from(faces[1].separation > faces[0].separation)];
        best = self.better_edges(hulls, best.separation).unwrap_or(best);
        *cache = best;
        if best.separation > pair.margin {
            return None;
        }

        // Faces come before edges, and the hull that gave the last one before the other.
        if matches!(previous, Feature::Face { of_b: true, .. }) {
            faces.reverse();
        }
        let is_close = |face: &PairCache| face.separation + pair.slop >= best.separation;
        let edges = matches!(best.feature, Feature::Edges(_)).then_some(best);
        for choice in faces.into_iter().filter(is_close).chain(edges) {
            let Some((axis, vertex)) = hulls.measure(choice.feature) else { continue };
            let axis = Axis { separation: best.separation, ..axis };
            if hulls.bears_out(choice.feature, axis, vertex, f32::MAX, clipper) {
                *cache = choice;
                return Some(axis.normal);
            }
        }

        let found = pair.search(f32::MAX)?;
        *cache = PairCache {
            feature: Feature::Direction(found.0.normal),
            separation: found.0.separation,
        };
        (found.0.separation <= pair.margin).then(|| clipper.spread_around(pair, found).normal)
    }

    /// The pair of edges with the widest gap, if that is wider than `floor`.
    fn better_edges(&mut self, hulls: &Hulls<'_>, floor: f32) -> Option<PairCache> {
        for side in 0..2 {
            if self.sides[side].find_edges(self.simd, hulls, side, lesser(floor, 0.0)).is_empty() {
                return None;
            }
        }
        self.arcs.clear();
        let arc_of_b =
            |&index: &u16| (index, hulls.arc_of_b(&hulls.hulls[1].edges()[usize::from(index)]));
        self.arcs.extend(self.sides[1].edges.iter().map(arc_of_b));
        let (mut best, mut widest) = (None, floor);
        for &first in &self.sides[0].edges {
            let arc = Arc::of(hulls.hulls[0], &hulls.hulls[0].edges()[usize::from(first)]);
            for (second, other) in &self.arcs {
                if let Some(axis) = arc.meet(other).filter(|axis| axis.separation > widest) {
                    (best, widest) = (Some([first, *second]), axis.separation);
                }
            }
        }
        best.map(|edges| PairCache { feature: Feature::Edges(edges), separation: widest })
    }
}

/// Reads a little of each of a hull's arrays. In a large pile they have left the processor's cache,
/// and misses that start together are waited for once.
#[inline]
fn fetch(hull: &Hull) {
    let (planes, edges, vertices) = (hull.planes(), hull.edges(), hull.vertices());
    black_box((hull.corners(0)[0], planes[0].offset, planes[planes.len() / 2].offset));
    black_box((edges[0].faces, edges[edges.len() / 2].faces, edges[edges.len() - 1].faces));
    black_box((vertices[0].x, vertices[vertices.len() / 2].x, vertices[vertices.len() - 1].z));
}

struct Hulls<'a> {
    pair: &'a Pair<'a>,
    solids: [&'a Solid<'a>; 2],
    hulls: [&'a Hull; 2],
}

impl Hulls<'_> {
    /// Hulls that were cut from one solid, or stacked by hand, start with the same axes and with a
    /// plane in common, which needs no search. `between` runs from one's centre to the other's.
    #[inline]
    fn touch_flush(
        &self,
        between: Vec3,
        cache: &mut PairCache,
        clipper: &mut Clipper,
    ) -> Option<Vec3> {
        let Self { pair, solids, hulls } = *self;
        if !pair.b.turn.abs_diff_eq(Mat3::IDENTITY, ALIKE) {
            return None;
        }
        let facing =
            hulls[0].planes().iter().enumerate().filter(|(_, it)| it.normal.dot(between) > 0.0);
        for (face, &Plane { normal, offset }) in facing {
            let opposes = |other: &Plane| (other.normal + normal).length_squared() < ALIKE * ALIKE;
            let Some(other) = hulls[1].planes().iter().position(opposes) else { continue };
            let separation = -solids[1].plane(hulls[1], other).offset - offset;
            if separation.abs() < pair.slop {
                clipper.patches[0].set_face(solids[0], hulls[0], face);
                clipper.patches[1].set_face(solids[1], hulls[1], other);
                if clipper.clip(pair, 0, normal) <= separation + pair.slop {
                    let feature = Feature::Face { of_b: false, face: face as u16 };
                    *cache = PairCache { feature, separation };
                    return Some(normal);
                }
            }
        }
        None
    }

    /// A feature's axis, if it exists and gives one. For a face, also the vertex deepest behind it.
    #[inline]
    fn measure(&self, feature: Feature) -> Option<(Axis, usize)> {
        match feature {
            Feature::Unknown => None,
            Feature::Face { of_b, face } => {
                let (own, other) = (usize::from(of_b), usize::from(!of_b));
                self.hulls[own].planes().get(usize::from(face))?;
                let plane = self.solids[own].plane(self.hulls[own], face.into());
                let vertex = self.hulls[other].support(self.solids[other].local(-plane.normal));
                let deepest = self.solids[other].place(self.hulls[other].vertices()[vertex]);
                let normal = if of_b { -plane.normal } else { plane.normal };
                Some((Axis { normal, separation: plane.distance(deepest) }, vertex))
            }
            Feature::Edges([first, second]) => {
                let arc = Arc::of(self.hulls[0], self.hulls[0].edges().get(usize::from(first))?);
                let other = self.arc_of_b(self.hulls[1].edges().get(usize::from(second))?);
                Some((arc.meet(&other)?, 0))
            }
            Feature::Direction(normal) => {
                normal.is_normalized().then(|| (self.pair.along(normal), 0))
            }
        }
    }

    /// Finds the points of a measured feature, and says whether they bear its axis out. Edges fail
    /// if the cosine to one of their faces is above `flattest`.
    #[inline]
    fn bears_out(
        &self,
        feature: Feature,
        axis: Axis,
        vertex: usize,
        flattest: f32,
        clipper: &mut Clipper,
    ) -> bool {
        let Self { pair, solids, hulls } = *self;
        let towards =
            |side: usize| solids[side].local(if side == 0 { axis.normal } else { -axis.normal });
        let clip = |clipper: &mut Clipper, faces: [usize; 2], reference: usize| {
            for side in 0..2 {
                clipper.patches[side].set_face(solids[side], hulls[side], faces[side]);
            }
            clipper.clip(pair, reference, axis.normal) <= axis.separation + pair.slop
        };
        match feature {
            Feature::Unknown | Feature::Direction(_) => false,
            Feature::Face { of_b, face } => {
                let (mut faces, other) = ([face.into(); 2], usize::from(!of_b));
                faces[other] = leading_face(hulls[other], vertex, towards(other));
                clip(clipper, faces, of_b.into())
            }
            Feature::Edges(indices) => {
                let edges = [0, 1].map(|side| hulls[side].edges()[usize::from(indices[side])]);
                let [a, b] = [0, 1].map(|side| {
                    let (faces, towards) = (edges[side].faces.map(usize::from), towards(side));
                    let [p, q] = faces.map(|face| hulls[side].planes()[face].normal.dot(towards));
                    (faces[usize::from(q > p)], greater(p, q))
                });
                let cosine = greater(a.1, b.1);
                if cosine > flattest {
                    return false;
                }
                clipper.points.clear();
                let ends = |side: usize| {
                    edges[side].vertices.map(|end| solids[side].corner(hulls[side], end))
                };
                cosine > ALIGNED && clip(clipper, [a.0, b.0], usize::from(b.1 > a.1))
                    || clipper.cross(pair, [ends(0), ends(1)], axis)
            }
        }
    }

    #[inline]
    fn arc_of_b(&self, edge: &Edge) -> Arc {
        let (Arc { start, along, normals }, b) = (Arc::of(self.hulls[1], edge), self.pair.b);
        Arc { start: b.place(start), along: b.turn * along, normals: normals.map(|n| b.turn * n) }
    }
}

impl Arc {
    #[inline]
    fn of(hull: &Hull, edge: &Edge) -> Self {
        let [start, end] = edge.vertices.map(|end| hull.vertices()[usize::from(end)]);
        let normals = edge.faces.map(|face| hull.planes()[usize::from(face)].normal);
        Self { start, along: end - start, normals }
    }

    /// The axis along which this edge of `a` and one of `b` both lead their hulls, if there is one.
    #[inline]
    fn meet(&self, other: &Self) -> Option<Axis> {
        let [p, q] = self.normals.map(|normal| normal.dot(other.along));
        let [r, s] = other.normals.map(|normal| normal.dot(self.along));
        if !((p * q < 0.0) & (r * s < 0.0) & (r * q < 0.0)) {
            return None;
        }
        if (p - q) * (p - q) < PARALLEL * PARALLEL * other.along.length_squared() {
            return None;
        }
        let normal = (self.normals[0] * q.abs() + self.normals[1] * p.abs()).try_normalize()?;
        Some(Axis { normal, separation: normal.dot(other.start - self.start) })
    }
}

impl Side {
    /// The face of hull `side` with the widest gap, and that gap.
    fn best_face(&mut self, simd: Simd, hulls: &Hulls<'_>, side: usize) -> (usize, f32) {
        let (planes, b) = (hulls.hulls[side].planes(), *hulls.pair.b);
        let (turn, shift) = if side == 0 {
            (b.turn, b.position)
        } else {
            (b.turn.transpose(), -b.local(b.position))
        };
        self.vertices.clear();
        self.vertices.extend(hulls.hulls[1 - side].vertices().iter().map(|&v| turn * v + shift));
        self.planes.clear();
        self.planes.extend(planes.iter().map(|p| Point(p.normal.extend(p.offset).to_array())));
        self.planes.resize(planes.len().next_multiple_of(MAX_WIDTH), Point::default());
        self.results.resize(self.planes.len(), 0.0);
        simd.run(Heights { side: self, below: None });
        highest(self.results[..planes.len()].iter().copied())
    }

    /// The edges that may give a gap above `floor`, which is at most zero. An edge's axes lie
    /// between its faces' normals, so one vertex that is deeper behind both rules them all out.
    fn find_edges(&mut self, simd: Simd, hulls: &Hulls<'_>, side: usize, floor: f32) -> &[u16] {
        simd.run(Heights { side: self, below: Some(floor) });
        let edges = hulls.hulls[side].edges();
        self.edges.resize(edges.len(), 0);
        let (results, kept, mut count) = (&self.results[..], &mut self.edges[..], 0);
        for (index, edge) in (0..).zip(edges) {
            let [first, second] = edge.faces.map(|face| results[usize::from(face)].to_bits());
            kept[count] = index;
            count += usize::from(first & second == WITNESS_BIAS.to_bits());
        }
        self.edges.truncate(count);
        &self.edges
    }
}

/// For each plane: the least height of the vertices, or the set of those that are `below` a height.
struct Heights<'a> {
    side: &'a mut Side,
    below: Option<f32>,
}

impl Kernel for Heights<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Side { planes, vertices, results, .. } = self.side;
        for (planes, results) in
            planes.chunks_exact(L::WIDTH).zip(results.chunks_exact_mut(L::WIDTH))
        {
            let [x, y, z, offset] = L::transpose(L::gather(
                #[inline(always)]
                |lane| &planes[lane],
            ));
            let normal = Vector::new(x, y, z);
            let mut result;
            if let Some(height) = self.below {
                let bar = offset + L::splat(height);
                result = L::zero();
                for vertex in vertices.iter().step_by(vertices.len().div_ceil(WITNESSES)) {
                    result = result
                        + result
                        + (normal.dot(Vector::splat(*vertex)).lt(bar) & L::splat(1.0));
                }
                result = result + L::splat(WITNESS_BIAS);
            } else {
                result = L::splat(f32::MAX);
                for vertex in &*vertices {
                    result = result.min(normal.dot(Vector::splat(*vertex)));
                }
                result = result - offset;
            }
            results.copy_from_slice(result.lanes());
        }
    }
}
