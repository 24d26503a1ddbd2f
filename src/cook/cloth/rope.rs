//! Ropes and nets: cloth of lines, taken for ribbons a metre wide.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::weave::flex;
use super::{Bending, ClothCookSettings, ClothSource, Draft, PinRule, given_reaches, mended};
use crate::cloth::{ClothCookReport, ClothData, Link};
use crate::error::{Result, ensure};
use crate::graph;
use crate::mesh::{self, Mesh, Repaired};

pub(super) fn draft(
    source: &ClothSource<'_>,
    settings: &ClothCookSettings,
    up: Vec3,
) -> Result<Draft> {
    let (repaired, lines) = repair(source, settings.weld_distance)?;
    let mesh = &repaired.mesh;
    let parts = graph::islands(mesh.points.len(), lines.iter().copied());
    let mut reaches = given_reaches(source, &repaired);
    let has_pins = reaches.contains(&0.0);
    if settings.pin_rule != PinRule::None && !(settings.pin_rule == PinRule::Auto && has_pins) {
        parts.iter().for_each(|part| pin_top(mesh, part, up, &mut reaches));
    }

    let (mut areas, mut neighbours) =
        (vec![0.0; mesh.points.len()], vec![Vec::new(); mesh.points.len()]);
    for [from, to] in lines.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
        areas[from as usize] += (0.5 * mesh.distance([from, to])).max(ClothData::MIN_AREA);
        neighbours[from as usize].push(to);
    }
    let link = |particles, stiffness| Link {
        particles,
        rest_length: mesh.distance(particles),
        flex: flex(stiffness),
    };
    // As a sheet's: it is as stiff as a hinge at one radian.
    let bend = |(middle, ends): (u32, &Vec<u32>)| {
        let ends: [u32; 2] =
            ends[..].try_into().ok().filter(|_| settings.bending != Bending::None)?;
        let [h1, h2] = ends.map(|end| mesh.distance([middle, end]));
        Some(link(ends, 8.0 * (h1 + h2) / (h1 * h1 * h2 * h2)))
    };
    let is_loose = |part: &&Vec<u32>| part.iter().all(|&point| reaches[point as usize] > 0.0);
    Ok(Draft {
        nearest_pins: nearest_pins(mesh, &neighbours, &reaches),
        links: [
            lines.iter().map(|&ends| link(ends, 1.0 / mesh.distance(ends))).collect(),
            Vec::new(),
            (0..).zip(&neighbours).filter_map(bend).collect(),
        ],
        hinges: Vec::new(),
        report: ClothCookReport {
            parts: parts.len() as u32,
            unpinned_parts: parts.iter().filter(is_loose).count() as u32,
            ..mended(&repaired)
        },
        areas,
        reaches,
        repaired,
    })
}

/// The welded points, and each line between two of them once.
fn repair(source: &ClothSource<'_>, weld_distance: f32) -> Result<(Repaired, Vec<[u32; 2]>)> {
    let (leaders, mut points) = (mesh::weld(source.positions, weld_distance), Vec::new());
    let mut vertex_points: Vec<u32> = Vec::with_capacity(leaders.len());
    for (vertex, leader) in leaders.into_iter().enumerate() {
        let known = vertex_points.get(leader as usize).copied();
        vertex_points.push(known.unwrap_or(points.len() as u32));
        points.extend(known.is_none().then_some(source.positions[vertex]));
    }
    let ends = source.lines.iter().map(|line| line.map(|vertex| vertex_points[vertex as usize]));
    let mut lines = Vec::from_iter(ends.filter(|[a, b]| a != b).map(|[a, b]| [a.min(b), a.max(b)]));
    lines.sort_unstable();
    lines.dedup();

    let mut is_used = vec![false; points.len()];
    lines.iter().flatten().for_each(|&point| is_used[point as usize] = true);
    for (vertex, &point) in vertex_points.iter().enumerate() {
        ensure!(
            is_used[point as usize],
            InvalidArgument,
            "cook.positions[{vertex}] must end a line that has length"
        );
    }
    let (mesh, vertex_used) =
        (Mesh { points, triangles: Vec::new() }, vec![true; vertex_points.len()]);
    Ok((
        Repaired {
            mesh,
            vertex_points,
            vertex_used,
            degenerate_triangles: 0,
            duplicate_triangles: 0,
        },
        lines,
    ))
}

/// Pins a part's highest points, or its first if it lies level.
fn pin_top(mesh: &Mesh, part: &[u32], up: Vec3, reaches: &mut [f32]) {
    let height = |point: &u32| mesh.point(*point).dot(up);
    let top = part.iter().map(height).fold(f32::MIN, f32::max);
    let highest = Vec::from_iter(part.iter().filter(|point| height(point) > top - 1e-4));
    let count = if highest.len() == part.len() { 1 } else { highest.len() };
    highest.into_iter().take(count).for_each(|&point| reaches[point as usize] = 0.0);
}

fn nearest_pins(mesh: &Mesh, neighbours: &[Vec<u32>], reaches: &[f32]) -> Vec<Option<(u32, f32)>> {
    let mut nearest = vec![None; reaches.len()];
    // Floats that are not negative sort as their bits do.
    let pins = (0..).zip(reaches).filter(|&(_, &reach)| reach == 0.0);
    let mut front: BinaryHeap<_> = pins.map(|(pin, _)| Reverse((0, pin, pin))).collect();
    while let Some(Reverse((bits, point, pin))) = front.pop() {
        if nearest[point as usize].is_none() {
            let way = f32::from_bits(bits);
            nearest[point as usize] = Some((pin, way));
            let onwards =
                |&next: &u32| Reverse(((way + mesh.distance([point, next])).to_bits(), next, pin));
            front.extend(neighbours[point as usize].iter().map(onwards));
        }
    }
    nearest
}
