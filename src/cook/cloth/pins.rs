//! Pins by rule.

use glam::Vec3;

use crate::graph;
use crate::math::Bounds;
use crate::mesh::{Edges, Mesh};

/// A part whose height is under this share of its size lies level, and has no top.
const LEVEL: f32 = 0.02;
/// The top edge of a sheet lies within this share of the part's height from its top.
const TOP_EDGE_DEPTH: f32 = 0.25;
/// The sine of the steepest slope of a top edge: 50°.
const STEEPEST: f32 = 0.77;

/// The heights of one part.
struct Extent {
    up: Vec3,
    top: f32,
    height: f32,
}

impl Extent {
    fn new(mesh: &Mesh, part: &[u32], up: Vec3) -> Self {
        let along = |up: Vec3| {
            let heights = part.iter().map(|&point| mesh.point(point).dot(up));
            let top = heights.clone().fold(f32::MIN, f32::max);
            Self { up, top, height: top - heights.fold(f32::MAX, f32::min) }
        };
        let size = Bounds::of(part.iter().map(|&point| mesh.point(point))).size().length();
        let upright = along(up);
        if upright.height > LEVEL * size {
            return upright;
        }
        // A level sheet hangs by its far edge: that of least z, or of most y where z is up.
        let back = if up.z.abs() < 0.9 { Vec3::NEG_Z } else { Vec3::Y };
        along(back.reject_from_normalized(up).normalize())
    }

    /// How far below the top a point is, as a share of the height.
    fn depth(&self, point: Vec3) -> f32 {
        (self.top - point.dot(self.up)) / self.height.max(f32::MIN_POSITIVE)
    }

    fn band(&self, mesh: &Mesh, part: &[u32], depth: f32) -> Vec<u32> {
        part.iter().copied().filter(|&point| self.depth(mesh.point(point)) <= depth).collect()
    }
}

/// The points within `band` of each part's top.
pub(super) fn top_bands(mesh: &Mesh, parts: &[Vec<u32>], up: Vec3, band: f32) -> Vec<u32> {
    parts.iter().flat_map(|part| Extent::new(mesh, part, up).band(mesh, part, band)).collect()
}

/// The points of each part's top rim, or of its top band if it is closed up there.
pub(super) fn top_rims(
    mesh: &Mesh,
    edges: &Edges,
    parts: &[Vec<u32>],
    up: Vec3,
    band: f32,
) -> Vec<u32> {
    let loops = graph::islands(mesh.points.len(), edges.boundary().map(|side| side.ends));
    let mut loop_of = vec![None; mesh.points.len()];
    for (index, points) in loops.iter().enumerate() {
        points.iter().for_each(|&point| loop_of[point as usize] = Some(index));
    }
    let mut loop_sides = vec![Vec::new(); loops.len()];
    for side in edges.boundary() {
        loop_sides[loop_of[side.ends[0] as usize].unwrap_or_default()].push(side.ends);
    }

    let rim = |part: &Vec<u32>| {
        let extent = Extent::new(mesh, part, up);
        let depth = |point: &u32| extent.depth(mesh.point(*point));
        let open = part.iter().filter(|&&point| loop_of[point as usize].is_some());
        let highest = open.min_by(|a, b| depth(a).total_cmp(&depth(b)));
        let highest = highest.filter(|point| depth(point) <= TOP_EDGE_DEPTH);
        let found = match highest.and_then(|&point| loop_of[point as usize]) {
            // An opening, such as a waist, stays in the upper half. A sheet's outline does not.
            Some(index) if loops[index].iter().all(|point| depth(point) < 0.5) => {
                loops[index].clone()
            }
            Some(index) => top_edge(mesh, &loop_sides[index], &extent),
            None => Vec::new(),
        };
        if found.is_empty() { extent.band(mesh, part, band) } else { found }
    };
    parts.iter().flat_map(rim).collect()
}

/// The stretches of an outline that run across its top: a sheet's upper edge, or the collar of an
/// open jacket.
fn top_edge(mesh: &Mesh, outline: &[[u32; 2]], extent: &Extent) -> Vec<u32> {
    let on_top = |ends: &&[u32; 2]| {
        let [a, b] = ends.map(|end| mesh.point(end));
        let across = (b - a).dot(extent.up).abs() < STEEPEST * a.distance(b);
        across && extent.depth(a).min(extent.depth(b)) <= TOP_EDGE_DEPTH
    };
    outline.iter().filter(on_top).flatten().copied().collect()
}
