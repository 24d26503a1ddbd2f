//! From an artist's mesh to a sound one.

use std::collections::HashSet;

use glam::Vec3;

use super::{Edges, Mesh, weld};
use crate::math::Bounds;

/// A triangle lower than this over its longest side, in metres, has no area worth the name.
const MIN_HEIGHT: f32 = 1e-6;
/// Nor has one lower than this share of its longest side: its normal is rounding noise.
const MIN_ASPECT: f32 = 1e-5;

/// A sound mesh, and how the original maps to it.
#[derive(Debug)]
pub(crate) struct Repaired {
    /// Its triangles are wound alike wherever two meet.
    pub mesh: Mesh,
    /// The point of each vertex. A vertex of no sound triangle gets the nearest.
    pub vertex_points: Vec<u32>,
    /// Whether each vertex lies at its point, and so speaks for it.
    pub vertex_used: Vec<bool>,
    pub degenerate_triangles: u32,
    pub duplicate_triangles: u32,
}

/// Welds vertices within `weld_distance`, and drops triangles that add nothing. There is no result
/// if no triangle is left.
pub(crate) fn repair(
    positions: &[Vec3],
    triangles: &[[u32; 3]],
    weld_distance: f32,
) -> Option<Repaired> {
    let leaders = weld(positions, weld_distance);
    let mut kept: Vec<[u32; 3]> =
        triangles.iter().map(|t| t.map(|v| leaders[v as usize])).collect();
    kept.retain(|triangle| has_area(triangle.map(|v| positions[v as usize])));
    let with_area = kept.len();
    let mut seen = HashSet::new();
    kept.retain(|&(mut corners)| {
        corners.sort_unstable();
        seen.insert(corners)
    });
    if kept.is_empty() {
        return None;
    }

    let mut numbers = vec![None; positions.len()];
    kept.iter().flatten().for_each(|&vertex| numbers[vertex as usize] = Some(0));
    let mut points = Vec::new();
    for (number, position) in numbers.iter_mut().zip(positions).filter(|(n, _)| n.is_some()) {
        *number = Some(points.len() as u32);
        points.push(*position);
    }
    let number = |vertex: u32| numbers[leaders[vertex as usize] as usize];
    kept.iter_mut().flatten().for_each(|vertex| *vertex = number(*vertex).unwrap_or(0));
    wind_alike(&mut kept, &points);

    let finder = Finder::new(&points);
    let vertices = || (0..).zip(positions);
    Some(Repaired {
        vertex_points: vertices()
            .map(|(v, p)| number(v).unwrap_or_else(|| finder.nearest(*p)))
            .collect(),
        vertex_used: vertices().map(|(v, _)| number(v).is_some()).collect(),
        degenerate_triangles: (triangles.len() - with_area) as u32,
        duplicate_triangles: (with_area - kept.len()) as u32,
        mesh: Mesh { points, triangles: kept },
    })
}

fn has_area([a, b, c]: [Vec3; 3]) -> bool {
    let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
    (b - a).cross(c - a).length() > longest * MIN_HEIGHT.max(longest * MIN_ASPECT)
}

/// Turns triangles over to agree with most of their sheet, by area.
fn wind_alike(triangles: &mut [[u32; 3]], points: &[Vec3]) {
    // For each triangle, its neighbours, and whether they are wound against it.
    let mut neighbours = vec![arrayvec::ArrayVec::<(u32, bool), 3>::new(); triangles.len()];
    for sides in Edges::new(triangles).iter() {
        if let [a, b] = sides {
            neighbours[a.triangle as usize].push((b.triangle, a.forward == b.forward));
            neighbours[b.triangle as usize].push((a.triangle, a.forward == b.forward));
        }
    }
    let mut visited = vec![false; triangles.len()];
    // A sheet's triangles, each with whether it is wound against the first.
    let mut sheet: Vec<(u32, bool)> = Vec::new();
    for first in 0..triangles.len() as u32 {
        if std::mem::replace(&mut visited[first as usize], true) {
            continue;
        }
        sheet.push((first, false));
        let (mut next, mut areas) = (0, [0.0; 2]);
        while let Some(&(triangle, against)) = sheet.get(next) {
            let [a, b, c] = triangles[triangle as usize].map(|corner| points[corner as usize]);
            areas[usize::from(against)] += (b - a).cross(c - a).length();
            for &(other, differs) in &neighbours[triangle as usize] {
                if !std::mem::replace(&mut visited[other as usize], true) {
                    sheet.push((other, against != differs));
                }
            }
            next += 1;
        }
        for (triangle, against) in sheet.drain(..) {
            if against != (areas[1] > areas[0]) {
                triangles[triangle as usize].swap(1, 2);
            }
        }
    }
}

/// Points sorted along their longest axis.
struct Finder {
    axis: usize,
    sorted: Vec<(Vec3, u32)>,
}

impl Finder {
    fn new(points: &[Vec3]) -> Self {
        let axis = Bounds::of(points.iter().copied()).size().max_position();
        let mut sorted: Vec<(Vec3, u32)> = points.iter().copied().zip(0..).collect();
        sorted.sort_by(|a, b| a.0[axis].total_cmp(&b.0[axis]));
        Self { axis, sorted }
    }

    fn nearest(&self, target: Vec3) -> u32 {
        let split = self.sorted.partition_point(|(p, _)| p[self.axis] < target[self.axis]);
        let (below, above) = self.sorted.split_at(split);
        let mut best = (f32::INFINITY, 0);
        for side in [&mut above.iter() as &mut dyn Iterator<Item = _>, &mut below.iter().rev()] {
            for &(point, index) in side {
                if (point[self.axis] - target[self.axis]).abs() >= best.0 {
                    break;
                }
                if point.distance(target) < best.0 {
                    best = (point.distance(target), index);
                }
            }
        }
        best.1
    }
}
