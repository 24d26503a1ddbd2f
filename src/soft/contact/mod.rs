//! Finding what a surface may touch in the next round.
//!
//! Each contact is a plane, found while its two sides are still apart or where they would first meet.
//! It holds for the whole round, so nothing passes through, however fast.

mod rigid;
mod soft;
mod tree;

use glam::Vec3;
pub(super) use rigid::{Answer, meet_prop};
pub(super) use soft::meet_soft;
use tree::Tree;

use super::island::{Member, Nodes};
use super::surface::normal;
use crate::deform::corners;
use crate::math::Bounds;
use crate::simd::Point;

/// Things are watched from this share of a cell away, beyond where they are heading.
const SLACK: f32 = 0.2;

/// What a tie's key says of the feature that it is on.
#[derive(Clone, Copy)]
pub(super) enum Feature {
    Node,
    /// A second plane for a node, further along its way.
    Path,
    Face,
    /// A further place on a face's rim.
    Side,
    Ridge,
    Knot,
}

impl Feature {
    /// `other` is anything that tells apart what it touches. A clash only spoils a first guess.
    pub fn key(self, index: usize, other: u64) -> u64 {
        (self as u64) << 60 | (index as u64) << 36 | other & ((1 << 36) - 1)
    }
}

/// A member's surface as a round begins.
#[derive(Debug, Default)]
pub(super) struct Outline {
    /// How far each node is expected to go.
    travel: Vec<Point>,
    /// The middle of their range, and the most that one differs from it.
    drift: Vec3,
    stray: f32,
    /// Around the nodes as they start.
    bounds: Option<Bounds>,
    /// What follows is only found if it is needed.
    is_detailed: bool,
    face_normals: Vec<Vec3>,
    node_normals: Vec<Vec3>,
    /// The longest edge.
    span: f32,
    /// Around their ways, less the drift.
    faces: Tree,
    ridges: Tree,
}

impl Outline {
    pub fn begin(&mut self, member: &Member, nodes: &Nodes, h: f32) {
        let (positions, velocities) =
            (&nodes.positions[member.range()], &nodes.velocities[member.range()]);
        let (fall, surface) = (Point::from(member.gravity * h), &member.body.asset.surface);
        self.travel.resize(positions.len(), Point::default());
        let (mut places, mut ways) = (Bounds::of([]), Bounds::of([]));
        for &(node, _) in &surface.nodes {
            let (at, way) =
                (positions[node as usize].xyz(), (velocities[node as usize] + fall) * h);
            self.travel[node as usize] = way;
            places = places.union(&Bounds { min: at, max: at });
            ways = ways.union(&Bounds { min: way.xyz(), max: way.xyz() });
        }
        (self.bounds, self.is_detailed) = ((!surface.nodes.is_empty()).then_some(places), false);
        (self.drift, self.stray) = (ways.centre(), 0.5 * ways.size().length());
    }

    pub fn detail(&mut self, member: &Member, nodes: &Nodes) {
        if std::mem::replace(&mut self.is_detailed, true) {
            return;
        }
        let (positions, surface) = (&nodes.positions[member.range()], &member.body.asset.surface);
        self.face_normals.clear();
        self.node_normals.clear();
        self.node_normals.resize(positions.len(), Vec3::ZERO);
        let mut longest = 0.0_f32;
        for &face in &surface.faces {
            let corners @ [a, b, c] = corners(positions, face);
            let normal = normal(corners);
            self.face_normals.push(normal);
            face.iter().for_each(|&node| self.node_normals[node as usize] += normal);
            longest = longest
                .max(a.distance_squared(b))
                .max(b.distance_squared(c))
                .max(c.distance_squared(a));
        }
        for &(node, _) in &surface.nodes {
            self.node_normals[node as usize] = self.node_normals[node as usize].normalize_or_zero();
        }
        self.span = longest.sqrt();
        let swept = |nodes: &[u32]| {
            let ends = |&node: &u32| {
                let at = positions[node as usize].xyz();
                [at, at + self.travel[node as usize].xyz() - self.drift]
            };
            Bounds::of(nodes.iter().flat_map(ends))
        };
        self.faces.fit(surface.faces.iter().map(|face| swept(face)));
        self.ridges.fit(surface.ridges.iter().map(|ridge| swept(&ridge.ends)));
    }
}
