//! From the points of many triangles to a few manifolds.

use std::ops::Range;

use glam::Vec3;

use super::clip::is_on_face;
use super::{Manifold, ManifoldPoint, reduce};
use crate::collision::Triangles;
use crate::room::make_room;

/// The cosine of 5°: normals this alike share a manifold.
pub(super) const MERGED: f32 = 0.9962;
/// The cosine of 0.5°, which takes its place for points that are far off. Only a fast body has
/// them, and it would carry a wrong normal a long way.
const MERGED_FAR: f32 = 0.99996;
/// How much further than the deepest point that is, in metres.
const FAR: f32 = 0.03;

/// The points of one triangle.
#[derive(Debug)]
pub(super) struct Piece {
    pub normal: Vec3,
    /// The least among its points.
    pub separation: f32,
    pub points: Range<usize>,
    pub part: u32,
}

#[derive(Debug, Default)]
pub(super) struct Merger {
    pieces: Vec<Piece>,
    group: Vec<ManifoldPoint>,
}

impl Merger {
    pub fn reserve(&mut self, count: usize) {
        make_room!(count; self.pieces, self.group);
    }

    #[inline]
    pub fn add(&mut self, piece: Piece) {
        self.pieces.push(piece);
    }

    /// Takes the deepest piece and all that are like it, until none is left.
    pub fn merge(
        &mut self,
        points: &[ManifoldPoint],
        mesh: &Triangles,
        slop: f32,
        out: &mut Vec<Manifold>,
    ) {
        let Self { pieces, group } = self;
        while let Some(&Piece { normal, separation, mut part, .. }) =
            pieces.iter().reduce(|a, b| if b.separation < a.separation { b } else { a })
        {
            let (leader, material, mut sum) = (part, mesh.material(part), Vec3::ZERO);
            group.clear();
            pieces.retain(|piece| {
                let further = piece.separation - separation;
                let least = if further > FAR { MERGED_FAR } else { MERGED };
                let joins = piece.part == leader
                    || piece.normal.dot(normal) > least && mesh.material(piece.part) == material;
                if joins {
                    // The mean of those that touch does not flit between the sides of a groove.
                    sum += if further <= slop { piece.normal } else { Vec3::ZERO };
                    part = part.min(piece.part);
                    group.extend_from_slice(&points[piece.points.clone()]);
                }
                !joins
            });
            // Earlier points win close calls, and the body's own corners outlast those on seams.
            group.sort_unstable_by(|a, b| {
                let [first, second] = [a, b].map(|point| (!is_on_face(point), point.id));
                first.cmp(&second).then(a.separation.total_cmp(&b.separation))
            });
            let normal = sum.normalize_or(normal);
            out.push(Manifold {
                normal,
                points: reduce::spanning(group, normal, slop),
                parts: [0, part],
            });
        }
    }
}
