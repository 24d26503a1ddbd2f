//! The constrained Delaunay triangulation of loops in a plane.
//!
//! Holes are bridged to the loop around them, ears are clipped, and diagonals are flipped until
//! they are Delaunay (Lawson, 1977). No step can change the boundary, so even loops that cross
//! themselves or have no area get triangles that close them.

use glam::{DVec2, DVec3};
use rustc_hash::{FxHashMap, FxHashSet};

/// A point this near a line lies on it, as a share of the largest coordinate.
const ROUNDING: f64 = 1e-13;
/// The sine by which two opposite angles must pass a half turn to be worth a flip.
const FLIP_MARGIN: f64 = 1e-9;

#[derive(Clone, Copy, Debug)]
struct Corner {
    point: u32,
    at: DVec2,
}

type Ring = Vec<Corner>;

/// Fills the loops that some directed edges form: anticlockwise about `normal`, and holes the other
/// way. The edges must be sorted.
pub(super) fn triangulate(
    points: &[DVec3],
    normal: DVec3,
    edges: impl Iterator<Item = [u32; 2]>,
    mut emit: impl FnMut([u32; 3]),
) {
    let edges: Vec<[u32; 2]> = edges.collect();
    let loops = loops(&edges);
    if let [only] = &loops[..]
        && let [a, b, c] = only[..]
    {
        return emit([a, b, c]);
    }
    let (u, v) = normal.normalize_or(DVec3::Z).any_orthonormal_pair();
    let corner = |&point: &u32| {
        let position = points[point as usize];
        Corner { point, at: DVec2::new(position.dot(u), position.dot(v)) }
    };
    let rings = loops.iter().map(|ring| ring.iter().map(corner).collect());
    let reach = edges.iter().map(|edge| points[edge[0] as usize].abs().max_element());
    let tolerance = ROUNDING * reach.fold(0.0, f64::max);

    let mut triangles = Vec::with_capacity(edges.len());
    for ring in bridge_holes(rings.collect()) {
        clip_ears(&ring, tolerance, &mut triangles);
    }
    flip_diagonals(&mut triangles, &edges);
    triangles.into_iter().for_each(|corners| emit(corners.map(|corner| corner.point)));
}

/// The points along each loop of some sorted edges.
pub(super) fn loops(edges: &[[u32; 2]]) -> Vec<Vec<u32>> {
    let (mut loops, mut used) = (Vec::new(), vec![false; edges.len()]);
    for first in 0..edges.len() {
        let (mut ring, mut next) = (Vec::new(), Some(first).filter(|&edge| !used[edge]));
        while let Some(edge) = next {
            let [from, to] = edges[edge];
            used[edge] = true;
            ring.push(from);
            let onward = edges.partition_point(|edge| edge[0] < to)..edges.len();
            next = (onward.take_while(|&edge| edges[edge][0] == to))
                .find(|&edge| !used[edge] && to != edges[first][0]);
        }
        loops.extend((!ring.is_empty()).then_some(ring));
    }
    loops
}

/// Twice the area of a triangle: positive if it is anticlockwise.
fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - a)
}

fn sides(ring: &[Corner]) -> impl Iterator<Item = (&Corner, &Corner)> {
    ring.iter().zip(ring.iter().cycle().skip(1))
}

/// Joins each hole to a ring by a pair of opposite edges. One that no ring holds stays apart.
fn bridge_holes(rings: Vec<Ring>) -> Vec<Ring> {
    let area = |ring: &Ring| sides(ring).map(|(a, b)| turn(ring[0].at, a.at, b.at)).sum::<f64>();
    let (mut holes, mut rings): (Vec<Ring>, Vec<Ring>) =
        rings.into_iter().partition(|ring| area(ring) < 0.0);
    for hole in &mut holes {
        let rightmost = (0..hole.len()).max_by(|&a, &b| hole[a].at.x.total_cmp(&hole[b].at.x));
        hole.rotate_left(rightmost.unwrap_or(0));
    }
    // From the right, so that no hole that is yet to be joined can hide every ring.
    holes.sort_by(|a, b| a[0].at.x.total_cmp(&b[0].at.x));
    let mut strays = Vec::new();
    while let Some(hole) = holes.pop() {
        match find_bridge(&hole, &rings, &holes) {
            Some((ring, index)) => {
                let back = [hole[0], rings[ring][index]];
                rings[ring].splice(index + 1..index + 1, hole.into_iter().chain(back));
            }
            None => strays.push(hole),
        }
    }
    rings.append(&mut strays);
    rings
}

/// The ring and the index of the nearest corner that a hole's first corner can see.
fn find_bridge(hole: &Ring, rings: &[Ring], other_holes: &[Ring]) -> Option<(usize, usize)> {
    let from = hole[0];
    let opens_to = |ring: &Ring, index: usize, target: DVec2| {
        let [a, b, c] = [ring.len() - 1, 0, 1].map(|step| ring[(index + step) % ring.len()].at);
        let (first, second) = (turn(a, b, target) > 0.0, turn(b, c, target) > 0.0);
        if turn(a, b, c) > 0.0 { first && second } else { first || second }
    };
    let corners = (0..rings.len()).flat_map(|ring| (0..rings[ring].len()).map(move |i| (ring, i)));
    let mut candidates: Vec<(usize, usize)> = corners
        .filter(|&(ring, index)| {
            opens_to(&rings[ring], index, from.at) && opens_to(hole, 0, rings[ring][index].at)
        })
        .collect();
    let distance = |&(ring, i): &(usize, usize)| rings[ring][i].at.distance_squared(from.at);
    candidates.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    candidates.into_iter().find(|&(ring, index)| {
        let to = rings[ring][index];
        let mut walls = rings.iter().chain(other_holes).chain([hole]).flat_map(|ring| sides(ring));
        !walls.any(|(a, b)| {
            [a.point, b.point].iter().all(|&end| end != from.point && end != to.point)
                && turn(from.at, to.at, a.at) * turn(from.at, to.at, b.at) <= 0.0
                && turn(a.at, b.at, from.at) * turn(a.at, b.at, to.at) < 0.0
        })
    })
}

fn clip_ears(ring: &[Corner], tolerance: f64, triangles: &mut Vec<[Corner; 3]>) {
    let mut ring = ring.to_vec();
    let ear =
        |ring: &Ring, tip: usize| [ring.len() - 1, 0, 1].map(|i| ring[(tip + i) % ring.len()]);
    let mut start = 0;
    while ring.len() >= 3 {
        let tips = || (0..ring.len()).map(|step| (start + step) % ring.len());
        let size = |&tip: &usize| {
            let [a, b, c] = ear(&ring, tip);
            turn(a.at, b.at, c.at).abs()
        };
        // With no true ear left, the smallest false one does least harm.
        let tip = (tips().find(|&tip| is_ear(ear(&ring, tip), &ring, tolerance)))
            .or_else(|| tips().min_by(|a, b| size(a).total_cmp(&size(b))))
            .unwrap_or(0);
        triangles.push(ear(&ring, tip));
        ring.remove(tip);
        // Skipping a corner avoids a fan, which would take many flips to undo.
        start = tip + 1;
    }
}

fn is_ear(ear @ [a, b, c]: [Corner; 3], ring: &[Corner], tolerance: f64) -> bool {
    let sides =
        [(c, a), (a, b), (b, c)].map(|(p, q)| (p.at, q.at, tolerance * p.at.distance(q.at)));
    let (min, max) = (a.at.min(b.at).min(c.at) - tolerance, a.at.max(b.at).max(c.at) + tolerance);
    let blocks = |other: &Corner| {
        (other.at.cmpge(min) & other.at.cmple(max)).all()
            && sides.iter().all(|&(p, q, slack)| turn(p, q, other.at) >= -slack)
            && ear.iter().all(|corner| corner.point != other.point)
    };
    turn(a.at, b.at, c.at) > sides[0].2 && !ring.iter().any(blocks)
}

fn flip_diagonals(triangles: &mut [[Corner; 3]], boundary: &[[u32; 2]]) {
    let sides_of = |[a, b, c]: [Corner; 3]| [[a, b], [b, c], [c, a]].map(|s| s.map(|c| c.point));
    let mut owners = FxHashMap::default();
    for (index, &triangle) in triangles.iter().enumerate() {
        for side in sides_of(triangle) {
            // Only loops that overlap have a side twice, and flips would not help those.
            if side[0] == side[1] || owners.insert(side, index).is_some() {
                return;
            }
        }
    }
    let is_fixed = |side: [u32; 2]| boundary.binary_search(&side).is_ok();
    let mut doubtful: Vec<[u32; 2]> =
        triangles.iter().flat_map(|&t| sides_of(t)).filter(|[a, b]| a < b).collect();
    // A diagonal that was flipped away never returns, so this ends however rounding falls.
    let mut retired = FxHashSet::default();
    while let Some([from, to]) = doubtful.pop() {
        let (Some(&left), Some(&right)) = (owners.get(&[from, to]), owners.get(&[to, from])) else {
            continue;
        };
        let starting = |mut triangle: [Corner; 3], point: u32| {
            let first = triangle.iter().position(|corner| corner.point == point);
            triangle.rotate_left(first.unwrap_or(0));
            triangle
        };
        let ([a, b, c], [_, _, d]) =
            (starting(triangles[left], from), starting(triangles[right], to));
        let diagonal = [c.point.min(d.point), c.point.max(d.point)];
        let taken = |side: [u32; 2]| owners.contains_key(&side) || retired.contains(&side);
        if !should_flip([a, b, c, d].map(|corner| corner.at))
            || is_fixed([from, to])
            || c.point == d.point
            || taken(diagonal)
            || taken([diagonal[1], diagonal[0]])
        {
            continue;
        }
        retired.insert([from, to]);
        owners.remove(&[from, to]);
        owners.remove(&[to, from]);
        for (index, triangle) in [(left, [c, a, d]), (right, [d, b, c])] {
            triangles[index] = triangle;
            owners.extend(sides_of(triangle).map(|side| (side, index)));
            doubtful.extend(&sides_of(triangle)[..2]);
        }
    }
}

/// Whether the triangles `abc` and `bad` would be better as `cad` and `dbc`.
fn should_flip([a, b, c, d]: [DVec2; 4]) -> bool {
    let angle = |p: DVec2, q: DVec2| DVec2::new(p.dot(q), p.perp_dot(q)).normalize_or_zero();
    let sum = angle(a - c, b - c).rotate(angle(b - d, a - d));
    sum.y < -FLIP_MARGIN && turn(c, a, d) > 0.0 && turn(d, b, c) > 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plate_with_holes_gets_delaunay_triangles_that_cover_it_once() {
        let circle = |centre: DVec2, radius: f64, way: f64| {
            (0..24).map(move |i| centre + DVec2::from_angle(way * f64::from(i) / 3.82) * radius)
        };
        let rings = [(0.0, 4.0, 1.0), (-2.0, 1.0, -1.0), (1.5, 2.0, -1.0), (1.5, 1.0, 1.0)];
        let flat: Vec<DVec2> =
            rings.iter().flat_map(|r| circle(DVec2::X * r.0, r.1, r.2)).collect();
        let points: Vec<DVec3> = flat.iter().map(|point| point.extend(0.0)).collect();
        let edges = (0..96).map(|i| [i, i / 24 * 24 + (i + 1) % 24]);
        let mut triangles = Vec::new();
        triangulate(&points, DVec3::Z, edges.clone(), |triangle| triangles.push(triangle));

        let at = |point: u32| flat[point as usize];
        let areas = triangles.iter().map(|&[a, b, c]| turn(at(a), at(b), at(c)).abs());
        let expected: f64 = edges.map(|[a, b]| at(a).perp_dot(at(b))).sum();
        assert!((areas.sum::<f64>() - expected).abs() < 1e-9);
        let turns = triangles.iter().flat_map(|&[a, b, c]| [([a, b], c), ([b, c], a), ([c, a], b)]);
        let opposite: FxHashMap<[u32; 2], u32> = turns.collect();
        for (&[a, b], &c) in &opposite {
            let angle = |apex: u32| (at(a) - at(apex)).angle_to(at(b) - at(apex)).abs();
            let sum = angle(c) + opposite.get(&[b, a]).map_or(0.0, |&d| angle(d));
            assert!(sum < std::f64::consts::PI + 1e-6, "{a}-{b} is not Delaunay");
        }
    }
}
