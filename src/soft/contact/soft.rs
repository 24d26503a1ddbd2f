//! One soft surface against another, or against itself: nodes against faces, and ridges against ridges.

use glam::Vec3;

use super::{Feature, Outline, SLACK};
use crate::deform::{between_segments, blend, corners, on_triangle};
use crate::math::Bounds;
use crate::simd::Point;
use crate::soft::island::{Member, Nodes};
use crate::soft::surface::{Ridge, normal};
use crate::soft::tie::{Law, Link, Site, Ties};

/// In shares of a cell: how deep an overlap is still found, and how far past its rim a face holds.
const DEPTH: f32 = 0.6;
const OVERHANG: f32 = 0.1;
/// And how deep one is still undone between the sides of a cut.
const SHALLOW: f32 = 0.03;
/// A node meets only faces whose normals have a cosine below this with its own.
const OPPOSED: f32 = -0.2;
/// Ridges meet only along a way that has a cosine above this with both of their normals.
const ON_RIDGE: f32 = 0.6;

/// A member, as one side of a pair.
#[derive(Clone, Copy)]
struct Side<'a> {
    index: usize,
    member: &'a Member,
    outline: &'a Outline,
    positions: &'a [Point],
}

struct Pair<'a> {
    own: Side<'a>,
    other: Side<'a>,
    all_positions: &'a [Point],
    /// From the own frame to the other's.
    shift: Vec3,
    cell: f32,
    thickness: f32,
    friction: f32,
}

/// Ties the first member's nodes to the second's faces, and their ridges if it is not the later one.
pub(in crate::soft) fn meet_soft(
    indices: [usize; 2],
    (members, outlines): (&[Member], &[Outline]),
    nodes: &Nodes,
    ties: &mut Ties,
) {
    let [own, other] = indices.map(|index| {
        let member = &members[index];
        Side {
            index,
            member,
            outline: &outlines[index],
            positions: &nodes.positions[member.range()],
        }
    });
    let [a, b] = [own, other].map(|side| &side.member.body);
    let pair = Pair {
        own,
        other,
        all_positions: &nodes.positions,
        shift: (a.state.origin - b.state.origin).as_vec3(),
        cell: b.asset.cell,
        thickness: a.state.settings.thickness.max(b.state.settings.thickness),
        friction: (a.state.settings.friction * b.state.settings.friction).sqrt(),
    };
    a.asset.surface.nodes.iter().for_each(|&(node, _)| pair.meet_node(node, ties));
    if own.index <= other.index {
        a.asset.surface.ridges.iter().enumerate().for_each(|ridge| pair.meet_ridge(ridge, ties));
    }
}

impl Side<'_> {
    fn way(&self, node: u32) -> Vec3 {
        self.outline.travel[node as usize].xyz()
    }

    fn rest(&self, node: u32) -> Vec3 {
        self.member.body.asset.rest[node as usize]
    }

    fn ridge_normal(&self, ridge: &Ridge) -> Vec3 {
        ridge
            .faces
            .iter()
            .map(|&face| self.outline.face_normals[face as usize])
            .sum::<Vec3>()
            .normalize_or_zero()
    }
}

impl Pair<'_> {
    fn is_self(&self) -> bool {
        self.own.index == self.other.index
    }

    /// Where an own node is in the other's frame.
    fn place(&self, node: u32) -> Vec3 {
        self.own.positions[node as usize].xyz() + self.shift
    }

    /// A box in the other's trees around the ways of some own nodes.
    fn swept(&self, nodes: &[u32]) -> Bounds {
        let ends = |&node: &u32| {
            [self.place(node), self.place(node) + self.own.way(node) - self.other.outline.drift]
        };
        Bounds::of(nodes.iter().flat_map(ends)).grown(DEPTH * self.cell + self.thickness)
    }

    /// The share of the round after which a gap that changes by `change` closes, if it comes near to.
    fn meeting(&self, gap: f32, change: f32) -> Option<f32> {
        let is_near =
            gap > -DEPTH * self.cell && gap + change.min(0.0) < SLACK * self.cell + self.thickness;
        is_near.then(|| if gap > 0.0 && change < 0.0 { (gap / -change).min(1.0) } else { 0.0 })
    }

    /// The gap to keep between two places of one body that are `offset` apart at rest, or none if the
    /// first then lies behind the second's `normal`: the body itself is between those.
    fn own_gap(&self, offset: Vec3, normal: Vec3, gap: f32) -> Option<f32> {
        let (height, distance, noise) = (offset.dot(normal), offset.length(), 0.01 * self.cell);
        let is_behind = height < -noise && (distance < 3.0 * self.cell || height < -0.5 * distance);
        // The two sides of a cut are flush. A jagged one seems to overlap, and undoing that would wedge it.
        let room = match distance < 3.0 * self.cell {
            true if gap < -SHALLOW * self.cell => gap,
            true => height.max(0.0),
            false => distance,
        };
        (!is_behind).then_some(self.thickness.min(room))
    }

    fn meet_node(&self, node: u32, ties: &mut Ties) {
        let (Self { own, other, .. }, point) = (self, self.place(node));
        let (facing, faces) =
            (own.outline.node_normals[node as usize], &other.member.body.asset.surface.faces);
        let mut best = None::<(f32, usize, Vec3, f32)>;
        other.outline.faces.query(&self.swept(&[node]), &mut |index| {
            let (face, outwards) = (faces[index], other.outline.face_normals[index]);
            if outwards.dot(facing) > OPPOSED || self.is_self() && face.contains(&node) {
                return;
            }
            let (start, ways) =
                (corners(other.positions, face), face.map(|it| other.way(it) - own.way(node)));
            let gap = outwards.dot(point - start[0]);
            let Some(time) = self.meeting(gap, -outwards.dot(ways[0] + ways[1] + ways[2]) / 3.0)
            else {
                return;
            };
            let then =
                [start[0] + ways[0] * time, start[1] + ways[1] * time, start[2] + ways[2] * time];
            let weights = on_triangle(then, point);
            let aside = (point - blend(then, weights)).reject_from_normalized(outwards).length();
            let score = gap.abs() + 4.0 * aside;
            if aside > OVERHANG * self.cell || best.is_some_and(|best| best.0 <= score) {
                return;
            }
            let rest = face.map(|it| other.rest(it));
            let kept = match self.is_self() {
                true => self.own_gap(own.rest(node) - blend(rest, weights), normal(rest), gap),
                false => Some(self.thickness),
            };
            best = kept.map(|kept| (score, index, weights, gap - kept)).or(best);
        });
        if let Some((_, index, weights, gap)) = best {
            let [a, b, c] = faces[index];
            let (key, theirs) = (
                Feature::Node.key(node as usize, self.tag(0)),
                [(a, weights.x), (b, weights.y), (c, weights.z)],
            );
            self.tie(key, [&[(node, 1.0)], &theirs], other.outline.face_normals[index], gap, ties);
        }
    }

    fn meet_ridge(&self, (index, ridge): (usize, &Ridge), ties: &mut Ties) {
        let (Self { own, other, .. }, [a, b]) = (self, ridge.ends);
        let (start, facing) = ([self.place(a), self.place(b)], own.ridge_normal(ridge));
        other.outline.ridges.query(&self.swept(&ridge.ends), &mut |found| {
            let theirs = &other.member.body.asset.surface.ridges[found];
            let [c, d] = theirs.ends;
            if self.is_self()
                && (found <= index || theirs.ends.contains(&a) || theirs.ends.contains(&b))
            {
                return;
            }
            let ends = theirs.ends.map(|node| other.positions[node as usize].xyz());
            let across = (start[1] - start[0])
                .normalize_or_zero()
                .cross((ends[1] - ends[0]).normalize_or_zero());
            let outwards = across.normalize_or_zero() * -across.dot(facing).signum();
            let is_head_on =
                outwards.dot(other.ridge_normal(theirs)).min(-outwards.dot(facing)) > ON_RIDGE;
            if across.length() < 0.2 || !is_head_on {
                return;
            }
            let gap = outwards.dot(start[0] - ends[0]);
            let way = (own.way(a) + own.way(b) - other.way(c) - other.way(d)) * 0.5;
            let Some(time) = self.meeting(gap, outwards.dot(way)) else { return };
            let [s, t] = between_segments(start.map(|end| end + way * time), ends);
            let kept = match self.is_self() {
                true => {
                    let offset =
                        own.rest(a).lerp(own.rest(b), s) - other.rest(c).lerp(other.rest(d), t);
                    let faces = &other.member.body.asset.surface.faces;
                    let normals = theirs
                        .faces
                        .map(|face| normal(faces[face as usize].map(|it| other.rest(it))));
                    self.own_gap(offset, (normals[0] + normals[1]).normalize_or_zero(), gap)
                }
                false => Some(self.thickness),
            };
            if let Some(kept) =
                kept.filter(|_| [s, t].iter().all(|share| (0.02..0.98).contains(share)))
            {
                let key = Feature::Ridge.key(index, self.tag(found));
                self.tie(
                    key,
                    [&[(a, 1.0 - s), (b, s)], &[(c, 1.0 - t), (d, t)]],
                    outwards,
                    gap - kept,
                    ties,
                );
            }
        });
    }

    /// Names a feature of the other, unlike any rigid body's key.
    fn tag(&self, feature: usize) -> u64 {
        1 << 35 | (self.other.index as u64) << 24 | feature as u64
    }

    fn tie(
        &self,
        key: u64,
        [own, theirs]: [&[(u32, f32)]; 2],
        normal: Vec3,
        gap: f32,
        ties: &mut Ties,
    ) {
        let [first, other] = [self.own, self.other].map(|side| side.member.first as u32);
        let own = own.iter().map(|&(node, weight)| (first + node, weight));
        let site =
            Site::of(own.chain(theirs.iter().map(|&(node, weight)| (other + node, -weight))));
        let law = Law::Contact { friction: self.friction };
        let link =
            Link { owner: self.own.index, key, site, rigid: None, normal, gap: normal * gap, law };
        ties.add(link, self.all_positions);
    }
}
