//! The outside of shells that overlap, touch or pass through themselves.
//!
//! Each shell swells by about a millionth and its points are shaken onto a fine grid. Then shells
//! that touched overlap, nothing is coplanar, and whole numbers say exactly which edge passes
//! through which facet. Facets are cut along their crossings, and a stretch of an edge is kept if
//! nothing winds round the space just outside it.

use glam::{DMat3, DQuat, DVec3, I64Vec3};
use rustc_hash::FxHashMap;

use super::{Edge, Solid, Surface, Winding, compact};
use crate::graph::Sets;
use crate::mesh::Extent;
use crate::random::Random;

/// Steps of the grid across the mesh. A determinant of three differences then fits 128 bits.
const GRID: f64 = (1_u64 << 39) as f64;
/// How far shells swell, as a share of the mesh's size: several roundings of a float.
const SWELL: [f64; 2] = [5e-7, 1e-6];
const SHAKE: f64 = 4e-8;
/// In radians. Rays along the grid's x then graze none of the faces that artists align with the axes.
const TILT: DVec3 = DVec3::new(0.013, 0.031, 0.047);
/// Rays and the order of crossings are worked out in doubles, and may be wrong in rare cases. The
/// result is checked, and another shake is tried.
const ATTEMPTS: u64 = 4;

/// The solid that a closed surface of about this size encloses, with the facets' indices for faces,
/// and whether anything had to be cut away. There is none if the overlaps could not be resolved.
pub(crate) fn unite(surface: &Surface, size: f64) -> Option<(Solid, bool)> {
    let (plain, centre) = (surface.solid(), surface.extent().centre());
    let step = size.max(surface.extent().size().max_element()) / GRID;
    let (normals, (shells, count)) = (surface.point_normals(), surface.shells());
    (0..ATTEMPTS).find_map(|seed| {
        let mut random = Random::new(seed);
        let turn = DMat3::from_quat(DQuat::from_scaled_axis(TILT * random.between(1.0, 2.0)));
        let swells: Vec<f64> = (0..count).map(|_| random.between(SWELL[0], SWELL[1])).collect();
        let shaken =
            (surface.points.iter().zip(&normals).zip(&shells)).map(|((point, normal), &s)| {
                let offset = normal * swells[s as usize] + random.in_cube() * SHAKE;
                (turn * (point - centre + offset * size) / step).round()
            });
        let on_grid = Surface { points: shaken.collect(), facets: surface.facets.clone() };
        let mut arrangement = Arrangement::new(&on_grid, &plain.edges);
        let mut solid = arrangement.cross_facets().and_then(|()| arrangement.outside())?;
        if arrangement.seams.is_empty() && solid.edges.len() == plain.edges.len() {
            return Some((plain.clone(), false));
        }
        solid
            .points
            .iter_mut()
            .for_each(|point| *point = centre + turn.transpose() * *point * step);
        solid.is_closed().then_some((solid, true))
    })
}

/// An edge of the surface, or a seam in which two facets cross.
#[derive(Clone)]
struct Line {
    edge: Edge,
    /// The points that cut it, with their shares of its length.
    cuts: Vec<(f64, u32)>,
}

struct Arrangement<'a> {
    surface: &'a Surface,
    winding: Winding<'a>,
    points: Vec<DVec3>,
    edges: Vec<Line>,
    edges_of: Vec<Vec<u32>>,
    /// Each runs anticlockwise round the part of its first facet that is in front of its second.
    seams: Vec<Line>,
    /// The point at which an edge passes through a facet.
    piercings: FxHashMap<[u32; 2], u32>,
}

impl<'a> Arrangement<'a> {
    fn new(surface: &'a Surface, edges: &[Edge]) -> Self {
        let mut edges_of = vec![Vec::new(); surface.facets.len()];
        for (index, edge) in (0..).zip(edges) {
            edge.faces.into_iter().for_each(|facet| edges_of[facet as usize].push(index));
        }
        Self {
            surface,
            winding: Winding::new(surface),
            points: surface.points.clone(),
            edges: edges.iter().map(|&edge| Line { edge, cuts: Vec::new() }).collect(),
            edges_of,
            seams: Vec::new(),
            piercings: FxHashMap::default(),
        }
    }

    fn corners(&self, facet: u32) -> [u32; 3] {
        self.surface.facets[facet as usize].corners
    }

    /// Positive if a point is in front of a triangle. It is exact.
    fn height(&self, [a, b, c]: [u32; 3], point: u32) -> i128 {
        let from_a = |p: u32| -> I64Vec3 {
            (self.points[p as usize] - self.points[a as usize]).as_i64vec3()
        };
        let [u, v, w] = [b, c, point].map(|p| from_a(p).to_array().map(i128::from));
        (u[1] * v[2] - u[2] * v[1]) * w[0]
            + (u[2] * v[0] - u[0] * v[2]) * w[1]
            + (u[0] * v[1] - u[1] * v[0]) * w[2]
    }

    /// Where an edge passes through a facet, and whether it goes in.
    fn pierce(&mut self, edge: u32, facet: u32) -> Option<(u32, bool)> {
        let (ends @ [from, to], corners) =
            (self.edges[edge as usize].edge.ends, self.corners(facet));
        if ends.iter().any(|end| corners.contains(end)) {
            return None;
        }
        let [above, below] = ends.map(|end| self.height(corners, end));
        let enters = above >= 0;
        let passes =
            |i: usize| (self.height([from, corners[i], corners[(i + 1) % 3]], to) < 0) == enters;
        if enters == (below >= 0) || !(0..3).all(passes) {
            return None;
        }
        let point = *self.piercings.entry([edge, facet]).or_insert_with(|| {
            let (share, point) = (above as f64 / (above - below) as f64, self.points.len() as u32);
            let [a, b] = ends.map(|end| self.points[end as usize]);
            self.points.push(a + (b - a) * share);
            self.edges[edge as usize].cuts.push((share, point));
            point
        });
        Some((point, enters))
    }

    /// Finds every seam, and the points where three facets meet.
    fn cross_facets(&mut self) -> Option<()> {
        let mut near = Vec::new();
        for (first, facet) in (0..).zip(&self.surface.facets) {
            let bounds = Extent::of(self.surface.corners(facet));
            self.winding
                .tree
                .overlap(&bounds, |other| near.extend((other > first).then_some(other)));
            near.drain(..).try_for_each(|second| self.cross_pair([first, second]))?;
        }
        let seam_of: FxHashMap<[u32; 2], usize> =
            self.seams.iter().map(|seam| seam.edge.faces).zip(0..).collect();
        // Seams are in the order of their lower facets, and that facet speaks for all three.
        let edges: Vec<(Edge, usize)> = self.seams.iter().map(|seam| seam.edge).zip(0..).collect();
        for on_facet in edges.chunk_by(|a, b| a.0.faces[0] == b.0.faces[0]) {
            for (index, &(a, first)) in on_facet.iter().enumerate() {
                for &(b, second) in &on_facet[..index] {
                    if let Some(position) = self.meeting(a, b) {
                        let others = [a.faces[1].min(b.faces[1]), a.faces[1].max(b.faces[1])];
                        self.cut_seams([first, second, *seam_of.get(&others)?], position);
                    }
                }
            }
        }
        Some(())
    }

    fn cross_pair(&mut self, faces @ [first, second]: [u32; 2]) -> Option<()> {
        let mut ends = [None; 2];
        for (own, other) in [(first, second), (second, first)] {
            for side in 0..self.edges_of[own as usize].len() {
                let edge = self.edges_of[own as usize][side];
                let Some((point, enters)) = self.pierce(edge, other) else { continue };
                let forwards = self.edges[edge as usize].edge.faces[0] == own;
                let starts = (enters == forwards) == (own == first);
                if ends[usize::from(!starts)].replace(point).is_some() {
                    return None;
                }
            }
        }
        if ends != [None; 2] {
            let shared = self.corners(first).into_iter().find(|c| self.corners(second).contains(c));
            let ends = [ends[0].or(shared)?, ends[1].or(shared)?];
            self.seams.push(Line { edge: Edge { ends, faces }, cuts: Vec::new() });
        }
        Some(())
    }

    /// Where two seams of one facet cross.
    fn meeting(&self, first: Edge, second: Edge) -> Option<DVec3> {
        if first.ends.iter().any(|end| second.ends.contains(end)) {
            return None;
        }
        let normal = self.surface.area_vector(&self.surface.facets[first.faces[0] as usize]);
        let [[a, b], [c, d]] = [first, second].map(|e| e.ends.map(|end| self.points[end as usize]));
        let side = |p: DVec3, q: DVec3, point: DVec3| (q - p).cross(point - p).dot(normal);
        let (from, to) = (side(c, d, a), side(c, d, b));
        let crosses = (from > 0.0) != (to > 0.0) && (side(a, b, c) > 0.0) != (side(a, b, d) > 0.0);
        crosses.then(|| a + (b - a) * (from / (from - to)))
    }

    fn cut_seams(&mut self, seams: [usize; 3], position: DVec3) {
        for seam in seams {
            let [a, b] = self.seams[seam].edge.ends.map(|end| self.points[end as usize]);
            let share = (position - a).dot(b - a) / a.distance_squared(b);
            self.seams[seam].cuts.push((share, self.points.len() as u32));
        }
        self.points.push(position);
    }

    /// The winding number just along +x from the middle of an edge, and which of its two facets
    /// that place is behind.
    fn probe(&self, edge: Edge) -> (i32, [bool; 2]) {
        let [a, b] = edge.ends.map(|end| self.points[end as usize]);
        let mut turns = 0;
        self.winding.cross(a.midpoint(b), |facet, turn| {
            turns += if edge.faces.contains(&facet) { 0 } else { turn };
        });
        let normal = |facet: u32| self.surface.area_vector(&self.surface.facets[facet as usize]);
        (turns, edge.faces.map(|facet| normal(facet).x < 0.0))
    }

    /// Whether a stretch of one of the surface's own edges has nothing outside it.
    fn is_exposed(&self, edge: Edge) -> bool {
        let (turns, [first, second]) = self.probe(edge);
        let lift: i128 = self
            .corners(edge.faces[1])
            .map(|c| self.height(self.corners(edge.faces[0]), c))
            .iter()
            .sum();
        turns == i32::from(if lift < 0 { first && second } else { first || second })
    }

    fn outside(&self) -> Option<Solid> {
        // The edges of facets that nothing crosses are all in or all out together.
        let mut crossed = vec![false; self.edges_of.len()];
        self.seams.iter().flat_map(|seam| seam.edge.faces).for_each(|f| crossed[f as usize] = true);
        let mut patches = Sets::default();
        patches.reset(self.edges.len());
        for (edges, _) in self.edges_of.iter().zip(crossed).filter(|(_, crossed)| !crossed) {
            edges.windows(2).for_each(|pair| patches.join([pair[0], pair[1]]));
        }

        let (mut edges, mut verdicts) = (Vec::new(), vec![None; self.edges.len()]);
        for (index, line) in (0..).zip(&self.edges) {
            if !line.cuts.is_empty() {
                edges.extend(line.stretches().filter(|&edge| self.is_exposed(edge)));
            } else if *verdicts[patches.first(index) as usize]
                .get_or_insert_with(|| self.is_exposed(line.edge))
            {
                edges.push(line.edge);
            }
        }
        for edge in self.seams.iter().flat_map(Line::stretches) {
            let (turns, [first, second]) = self.probe(edge);
            match turns - i32::from(first) - i32::from(second) {
                0 => edges.push(edge),
                // The rim of a cavity, where it is what lies behind the other facet that shows.
                -1 => edges.push(Edge { ends: [edge.ends[1], edge.ends[0]], ..edge }),
                _ => {}
            }
        }
        let points = compact(&self.points, edges.iter_mut().flat_map(|edge| &mut edge.ends));
        points.iter().all(|point| point.is_finite()).then_some(Solid { points, edges })
    }
}

impl Line {
    fn stretches(&self) -> impl Iterator<Item = Edge> {
        let mut cuts = self.cuts.clone();
        cuts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let Edge { ends: [mut from, last], faces } = self.edge;
        let stops = cuts.into_iter().map(|(_, point)| point).chain([last]);
        stops.map(move |to| Edge { ends: [std::mem::replace(&mut from, to), to], faces })
    }
}
