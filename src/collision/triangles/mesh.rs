//! A triangle mesh, from an artist's data.

use std::collections::HashSet;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Triangle;
use super::edges::{ALL_ACTIVE, hidden_by, is_straight};
use super::junctions::hidden_along;
use crate::archive::{self, Payload, Sink};
use crate::collision::bvh::{Bvh, Leaf};
use crate::collision::{MAX_EXTENT, Material};
use crate::error::{Result, check_index, check_limit, check_range, ensure};
use crate::math::{Bounds, check_vector};
use crate::mesh::weld;
use crate::simd::prefetch;

/// The most triangles in a mesh. It may have three times as many vertices.
pub const MAX_TRIANGLES: usize = 1 << PART_BITS;
const PART_BITS: u32 = 23;
const FLUSH_SHIFT: u32 = PART_BITS + 6;
/// A triangle no higher than this share of its corners' coordinates is a line, but for rounding.
const MIN_HEIGHT: f64 = 1e-7;
/// The most neighbours that an edge is compared with, so that a fan is not quadratic. An edge or
/// a corner can only be left active by this.
const MAX_NEIGHBOURS: usize = 16;

/// Triangles for [`Shape::mesh`](crate::collision::Shape::mesh). Open shells, split seams, any
/// winding, and faces that repeat or have no area are all welcome.
#[derive(Clone, Copy, Debug)]
pub struct MeshDesc<'a> {
    /// In metres.
    pub positions: &'a [Vec3],
    /// Indices into `positions`.
    pub triangles: &'a [[u32; 3]],
    /// With none, there is one default material.
    pub materials: &'a [Material],
    /// An index into `materials` for each triangle. With none, all have the first.
    pub triangle_materials: &'a [u16],
    /// Vertices this close become one, in metres from 0 to 1. The default is 0.1 mm.
    pub weld_distance: f32,
}

impl Default for MeshDesc<'_> {
    fn default() -> Self {
        Self {
            positions: &[],
            triangles: &[],
            materials: &[],
            triangle_materials: &[],
            weld_distance: 1e-4,
        }
    }
}

/// What became of a mesh's data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MeshReport {
    /// The triangles that it was given.
    pub given_triangles: u32,
    /// Those dropped for having no area.
    pub degenerate_triangles: u32,
    /// Those dropped for repeating an earlier one, in either winding.
    pub duplicate_triangles: u32,
    /// The triangles that it kept.
    pub triangles: u32,
    /// The vertices that it kept.
    pub vertices: u32,
    /// The vertices that were joined to another.
    pub welded_vertices: u32,
    /// The edges that no other triangle runs along.
    pub open_edges: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Record {
    corners: [u32; 3],
    /// The part, then the active edges, then the flush corners.
    tag: u32,
}

#[derive(Debug)]
pub(super) struct Mesh {
    vertices: Vec<Vec3>,
    /// In the order of the tree's leaves.
    records: Vec<Record>,
    pub report: MeshReport,
}

impl MeshDesc<'_> {
    fn validate(&self) -> Result<()> {
        check_limit("triangles", self.triangles.len(), MAX_TRIANGLES)?;
        check_limit("positions", self.positions.len(), 3 * MAX_TRIANGLES)?;
        check_range("weld_distance", self.weld_distance, 0.0..=1.0)?;
        for (index, position) in self.positions.iter().enumerate() {
            check_vector(format_args!("positions[{index}]"), *position, MAX_EXTENT.into())?;
        }
        for (index, triangle) in self.triangles.iter().enumerate() {
            for &vertex in triangle {
                check_index(format_args!("triangles[{index}]"), vertex, self.positions.len())?;
            }
        }
        Ok(())
    }

    /// The triangles that add something once seams are welded.
    fn sound_records(&self, report: &mut MeshReport) -> Vec<Record> {
        let leaders = weld(self.positions, self.weld_distance);
        report.welded_vertices = (0..).zip(&leaders).filter(|&(v, &to)| v != to).count() as u32;
        let mut seen = HashSet::new();
        let mut records = Vec::new();
        for (part, triangle) in (0..).zip(self.triangles) {
            let corners = triangle.map(|vertex| leaders[vertex as usize]);
            let mut sorted = corners;
            sorted.sort_unstable();
            if !has_area(corners.map(|vertex| self.positions[vertex as usize])) {
                report.degenerate_triangles += 1;
            } else if !seen.insert(sorted) {
                report.duplicate_triangles += 1;
            } else {
                records.push(Record { corners, tag: part | u32::from(ALL_ACTIVE) << PART_BITS });
            }
        }
        records
    }
}

impl Mesh {
    pub fn build(desc: &MeshDesc<'_>) -> Result<(Self, Bvh)> {
        desc.validate()?;
        let given_triangles = desc.triangles.len() as u32;
        let mut report = MeshReport { given_triangles, ..MeshReport::default() };
        let sound = desc.sound_records(&mut report);
        ensure!(!sound.is_empty(), InvalidArgument, "triangles must include one with an area");

        let position = |vertex: u32| desc.positions[vertex as usize];
        let boxes: Vec<Bounds> =
            sound.iter().map(|r| Bounds::of(r.corners.map(position))).collect();
        let (bvh, order) = Bvh::of_runs(&boxes);

        // Vertices are numbered as the leaves reach them, which keeps neighbours close in memory.
        let (mut vertices, mut numbers) = (Vec::new(), vec![None; desc.positions.len()]);
        let mut number = |vertex: u32| {
            *numbers[vertex as usize].get_or_insert_with(|| {
                vertices.push(position(vertex));
                vertices.len() as u32 - 1
            })
        };
        let records: Vec<Record> = (order.into_iter().map(|index| sound[index as usize]))
            .map(|record| Record { corners: record.corners.map(&mut number), ..record })
            .collect();
        (report.triangles, report.vertices) = (records.len() as u32, vertices.len() as u32);
        let mut mesh = Self { vertices, records, report };
        mesh.hide_inner_edges(&bvh, desc.weld_distance);
        mesh.mark_flush_corners();
        Ok((mesh, bvh))
    }

    fn hide_inner_edges(&mut self, bvh: &Bvh, weld_distance: f32) {
        let mut sides = Vec::with_capacity(3 * self.records.len());
        for (index, Record { corners, .. }) in (0u32..).zip(&self.records) {
            sides.extend((0..3u8).map(|edge| {
                let [a, b] = [edge, (edge + 1) % 3].map(|corner| corners[usize::from(corner)]);
                ([a.min(b), a.max(b)], index, edge)
            }));
        }
        sides.sort_unstable();
        for sides in sides.chunk_by(|a, b| a.0 == b.0) {
            if let [(_, index, edge)] = *sides {
                let hidden = hidden_along(self, bvh, index as usize, edge.into(), weld_distance);
                self.records[index as usize].tag &= !(u32::from(hidden) << PART_BITS);
                self.report.open_edges += u32::from(hidden == 0);
                continue;
            }
            for &(_, index, edge) in sides {
                let corners = self.corners(index as usize);
                let others = sides.iter().filter(|other| other.1 != index).take(MAX_NEIGHBOURS);
                let hidden = others.fold(0, |hidden, &(_, other, its_edge)| {
                    let wing = self.corners(other as usize)[usize::from(its_edge + 2) % 3];
                    hidden | hidden_by(corners, edge.into(), wing)
                });
                self.records[index as usize].tag &= !(u32::from(hidden) << PART_BITS);
            }
        }
    }

    fn mark_flush_corners(&mut self) {
        let spokes =
            |&Record { corners: [a, b, c], .. }| [[a, b], [a, c], [b, a], [b, c], [c, a], [c, b]];
        let mut spokes: Vec<[u32; 2]> = self.records.iter().flat_map(spokes).collect();
        spokes.sort_unstable();
        spokes.dedup();
        let along =
            |&[from, to]: &[u32; 2]| self.vertices[to as usize] - self.vertices[from as usize];
        let has_line = |spokes: &[[u32; 2]]| {
            let mut first = spokes.iter().take(MAX_NEIGHBOURS).map(along);
            first.any(|a| spokes.iter().any(|b| is_straight(a, along(b))))
        };
        // Every vertex has spokes, so their runs are in the vertices' order.
        let flush: Vec<bool> = spokes.chunk_by(|a, b| a[0] == b[0]).map(has_line).collect();
        for Record { corners, tag } in &mut self.records {
            for (shift, &vertex) in (FLUSH_SHIFT..).zip(&*corners) {
                *tag |= u32::from(flush[vertex as usize]) << shift;
            }
        }
    }

    pub fn corners(&self, index: usize) -> [Vec3; 3] {
        self.records[index].corners.map(|vertex| self.vertices[vertex as usize])
    }

    #[inline]
    pub fn leaf(&self, leaf: Leaf) -> impl Iterator<Item = Triangle> {
        self.records[leaf.range()].iter().map(|&Record { corners: [a, b, c], tag }| Triangle {
            corners: [
                self.vertices[a as usize],
                self.vertices[b as usize],
                self.vertices[c as usize],
            ],
            part: tag % (1 << PART_BITS),
            active: (tag >> PART_BITS) as u8 & ALL_ACTIVE,
            flush: (tag >> FLUSH_SHIFT) as u8,
        })
    }

    #[inline]
    pub fn prefetch_records(&self, leaf: Leaf) {
        prefetch(&self.records[leaf.first as usize]);
        prefetch(&self.records[leaf.range().end - 1]);
    }

    #[inline]
    pub fn prefetch_vertices(&self, leaf: Leaf) {
        for corner in self.records[leaf.first as usize].corners {
            prefetch(&self.vertices[corner as usize]);
        }
    }

    pub fn holds(&self, leaf: Leaf, bounds: &Bounds) -> bool {
        leaf.range().end <= self.records.len()
            && self.leaf(leaf).all(|triangle| bounds.contains(&triangle.bounds()))
    }

    pub fn write(&self, sink: &mut impl Sink) {
        archive::write(sink, &self.report);
        archive::write_slice(sink, &self.vertices);
        archive::write_slice(sink, &self.records);
    }

    pub fn read(payload: &mut Payload<'_>) -> Result<Self> {
        let report: MeshReport = payload.read()?;
        check_limit("mesh.triangles", report.given_triangles as usize, MAX_TRIANGLES)?;
        let (vertices, records): (Vec<Vec3>, Vec<Record>) =
            (payload.read_vec()?, payload.read_vec()?);
        let is_sound = |record: &Record| {
            record.corners.iter().all(|&vertex| vertex < report.vertices)
                && record.tag % (1 << PART_BITS) < report.given_triangles
        };
        let sound = (vertices.len(), records.len())
            == (report.vertices as usize, report.triangles as usize)
            && vertices.iter().all(|vertex| vertex.is_finite())
            && records.iter().all(is_sound);
        ensure!(sound, InvalidArgument, "mesh.triangles must join finite vertices");
        Ok(Self { vertices, records, report })
    }
}

fn has_area(corners: [Vec3; 3]) -> bool {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
    let reach = a.abs().max(b.abs()).max(c.abs()).max_element();
    (b - a).cross(c - a).length() > longest * reach * MIN_HEIGHT
}
