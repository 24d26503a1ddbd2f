//! Nodes, and the faces and edges between them, against a rigid shape.

use glam::{DMat3, DVec3, Vec3};

use super::{Feature, Outline, SLACK};
use crate::collision::{Kind, Proximity, Shape, ShapeType, StartOverlap};
use crate::deform::{blend, corners, on_triangle};
use crate::math::Bounds;
use crate::simd::Point;
use crate::soft::island::{Member, Nodes};
use crate::soft::prop::Prop;
use crate::soft::tie::{Law, Link, Site, Ties};

/// The nearest plane is trusted for this share of a cell. What goes further is swept.
const NEAR: f32 = 0.6;
/// A blow on one side can make the other go this many times as far as it was heading.
const SURGE: f32 = 2.0;
/// A place with more of its weight on one corner is left to that node.
const AT_CORNER: f32 = 0.97;
/// Within this share of the slack, a plane is trusted whichever way it faces.
const TOUCHING: f32 = 0.15;
/// In radians: how far a contact may lean beyond the bend of the surface.
const SLANT: f32 = 0.1;
/// Normals with a cosine above this belong to one plane.
const FLAT: f32 = 0.9995;

/// A plane of the shape, and a node's height above it.
#[derive(Clone, Copy, Debug)]
pub(in crate::soft) struct Answer {
    distance: f32,
    normal: Vec3,
}

impl Answer {
    const FAR: Self = Self { distance: f32::INFINITY, normal: Vec3::ZERO };
}

/// Where a face comes nearest to the shape, in the shape's frame.
#[derive(Clone, Copy)]
struct Touch {
    point: DVec3,
    /// The face's, before it moves.
    own_point: DVec3,
    normal: Vec3,
    part: u32,
}

impl Touch {
    fn distance(&self) -> f32 {
        (self.own_point - self.point).dot(self.normal.into()) as f32
    }
}

/// One member and one prop.
struct Encounter<'a> {
    owner: usize,
    member: &'a Member,
    positions: &'a [Point],
    all_positions: &'a [Point],
    prop: &'a Prop,
    shape: &'a Shape,
    /// From the member's frame to the shape's.
    turn: DMat3,
    shift: DVec3,
    /// The prop's centre in the member's frame, and how far it goes and turns.
    centre: Vec3,
    motion: [Vec3; 2],
    slack: f32,
    near: f32,
}

/// Ties the member that has the index `owner` to a prop, for a round of `h` seconds.
pub(in crate::soft) fn meet_prop(
    (owner, member, outline): (usize, &Member, &mut Outline),
    (prop, shape): (&Prop, &Shape),
    (nodes, h): (&Nodes, f32),
    answers: &mut Vec<Answer>,
    ties: &mut Ties,
) {
    let (body, pose) = (&member.body, prop.pose());
    let turn = DMat3::from_quat(pose.rotation.as_dquat().normalize()).transpose();
    let spin =
        if shape.shape_type() == ShapeType::Sphere { Vec3::ZERO } else { prop.velocity.angular };
    let encounter = Encounter {
        owner,
        member,
        positions: &nodes.positions[member.range()],
        all_positions: &nodes.positions,
        prop,
        shape,
        turn,
        shift: turn * (body.state.origin - pose.position),
        centre: (prop.centre() - body.state.origin).as_vec3(),
        motion: [prop.velocity.linear * h, spin * h],
        slack: SLACK * body.asset.cell + body.state.settings.thickness,
        near: NEAR * body.asset.cell,
    };
    let Some(bounds) = outline.bounds else { return };
    let furthest = (bounds.centre() - encounter.centre).length() + 0.5 * bounds.size().length();
    let travel = outline.drift.distance(encounter.motion[0])
        + outline.stray
        + (spin * h).length() * furthest;
    let travel = SURGE * travel;
    let radius = 0.5 * bounds.size().length() + travel + encounter.slack;
    if shape.closest_point(encounter.to_shape(bounds.centre()), radius.into()).is_none() {
        return;
    }
    if let Kind::Plane(plane) = shape.kind() {
        let normal = encounter.out_of_shape(plane.normal);
        let height = (encounter.shift.dot(plane.normal.into()) - f64::from(plane.offset)) as f32;
        return encounter.meet_plane(outline, Answer { distance: height, normal }, ties);
    }

    outline.detail(member, nodes);
    let Bounds { min, max } = shape.bounds().grown(travel + encounter.slack + outline.span);
    answers.clear();
    answers.resize(encounter.positions.len(), Answer::FAR);
    for &(node, tet) in &body.asset.surface.nodes {
        let local = encounter.to_shape(encounter.positions[node as usize].xyz());
        if local.cmpge(min.into()).all() && local.cmple(max.into()).all() {
            answers[node as usize] =
                encounter.meet_node(outline, (node as usize, tet as usize), local, ties);
        }
    }
    for (index, &face) in body.asset.surface.faces.iter().enumerate() {
        let own = [answers[face[0] as usize], answers[face[1] as usize], answers[face[2] as usize]];
        if own.iter().any(|answer| answer.distance.is_finite()) {
            encounter.meet_face(outline, (index, face), own, ties);
        }
    }
}

impl Encounter<'_> {
    fn to_shape(&self, point: Vec3) -> DVec3 {
        self.turn * point.as_dvec3() + self.shift
    }

    fn out_of_shape(&self, vector: Vec3) -> Vec3 {
        (self.turn.transpose() * vector.as_dvec3()).as_vec3()
    }

    /// How far a node is expected to go, as the prop sees it.
    fn way(&self, outline: &Outline, node: usize) -> Vec3 {
        let arm = self.positions[node].xyz() - self.centre;
        outline.travel[node].xyz() - self.motion[0] - self.motion[1].cross(arm)
    }

    fn tie(
        &self,
        key: (Feature, usize),
        parts: &[(u32, f32)],
        plane: Answer,
        part: u32,
        ties: &mut Ties,
    ) {
        let (Answer { distance, normal }, settings) = (plane, &self.member.body.state.settings);
        let site =
            Site::of(parts.iter().map(|&(node, weight)| (node + self.member.first as u32, weight)));
        let arm = site.value(self.all_positions) - normal * distance.min(self.near) - self.centre;
        let link = Link {
            owner: self.owner,
            key: key.0.key(key.1, self.prop.key()),
            site,
            rigid: Some((self.prop.rigid_for(normal), arm)),
            normal,
            gap: normal * (distance - settings.thickness),
            law: Law::Contact {
                friction: (settings.friction * self.shape.material(part).friction).sqrt(),
            },
        };
        ties.add(link, self.all_positions);
    }

    /// `plane` is that of the member's origin.
    fn meet_plane(&self, outline: &Outline, plane: Answer, ties: &mut Ties) {
        for &(node, _) in &self.member.body.asset.surface.nodes {
            let distance = plane.distance + plane.normal.dot(self.positions[node as usize].xyz());
            if distance - outline.stray
                + SURGE * plane.normal.dot(self.way(outline, node as usize)).min(0.0)
                < self.slack
            {
                self.tie(
                    (Feature::Node, node as usize),
                    &[(node, 1.0)],
                    Answer { distance, ..plane },
                    0,
                    ties,
                );
            }
        }
    }

    fn meet_node(
        &self,
        outline: &Outline,
        (node, tet): (usize, usize),
        local: DVec3,
        ties: &mut Ties,
    ) -> Answer {
        let (way, parts) = (self.way(outline, node), [(node as u32, 1.0)]);
        let reach = self.slack + SURGE * way.length().max(outline.stray) + 0.6 * outline.span;
        let Some(found) = self.shape.closest_point(local, reach.into()) else { return Answer::FAR };
        let mut answer = self.answer(&found);
        if !self.shape.has_volume() && answer.normal.dot(outline.node_normals[node]) > 0.0 {
            answer = self.undo_crossing(outline, tet, local).unwrap_or(answer);
        }
        // One that is slow may yet be driven on by the rest of its body.
        let approach = (-answer.normal.dot(way))
            .min(self.near)
            .max(SURGE * outline.stray - self.near)
            .max(0.0);
        let ahead = self.turn * (way * SURGE + way.normalize_or_zero() * self.slack).as_dvec3();
        let cast = || self.shape.cast_ray(local, ahead, StartOverlap::Ignore);
        // A plane goes on past the shape, and would stop a node that only passes by.
        let gap = answer.distance - self.member.body.state.settings.thickness;
        let passes = || {
            gap > TOUCHING * self.slack
                && gap < -answer.normal.dot(way)
                && self.shape.is_convex()
                && cast().is_none()
        };
        let is_near = answer.distance < self.slack + approach && !passes();
        if is_near {
            self.tie((Feature::Node, node), &parts, answer, found.part, ties);
        }
        // All of a convex shape is behind any one of its planes.
        let may_hit = SURGE * way.length() + self.slack > answer.distance
            && !(is_near && self.shape.is_convex());
        if may_hit && let Some(hit) = cast() {
            let distance = (local - hit.point).dot(hit.normal.into()) as f32;
            let plane = Answer { distance, normal: self.out_of_shape(hit.normal) };
            if !is_near || plane.normal.dot(answer.normal).abs() < FLAT {
                self.tie((Feature::Path, node), &parts, plane, hit.part, ties);
            }
        }
        answer
    }

    fn answer(&self, found: &Proximity) -> Answer {
        Answer { distance: found.distance as f32, normal: self.out_of_shape(found.normal) }
    }

    /// Triangles have no inside. A node is through them if they come between it and its own tet,
    /// and have the body's middle on the tet's side.
    fn undo_crossing(&self, outline: &Outline, tet: usize, local: DVec3) -> Option<Answer> {
        let asset = &self.member.body.asset;
        let corners = asset.data().tets[tet]
            .map(|node| self.positions[asset.elements.slots[node as usize] as usize]);
        let inside = self.to_shape(corners.iter().map(|corner| corner.xyz()).sum::<Vec3>() * 0.25);
        // Twice as far, so that one which is half way through still comes back.
        let from = inside + (inside - local);
        let hit = self.shape.cast_ray(from, local - from, StartOverlap::Ignore)?;
        let distance = (local - hit.point).dot(hit.normal.into()) as f32;
        let middle = self.to_shape(outline.bounds?.centre());
        ((middle - hit.point).dot(hit.normal.into()) > 0.0)
            .then(|| Answer { distance, normal: self.out_of_shape(hit.normal) })
    }

    /// Finds the tip, the ridge or the small thing that would get between a face's corners.
    fn meet_face(
        &self,
        outline: &Outline,
        (index, face): (usize, [u32; 3]),
        own: [Answer; 3],
        ties: &mut Ties,
    ) {
        let (start, ways) =
            (corners(self.positions, face), face.map(|node| self.way(outline, node as usize)));
        let is_flat = own[0].normal.dot(own[1].normal).min(own[0].normal.dot(own[2].normal)) > FLAT;
        let clears = |(plane, from): (&Answer, Vec3)| {
            let height = |(at, way): (&Vec3, Vec3)| {
                plane.normal.dot(*at - from) + plane.normal.dot(way).min(0.0)
            };
            plane.distance.is_finite()
                && start.iter().zip(ways).all(|it| plane.distance + height(it) > self.slack)
        };
        if self.shape.is_convex() && (is_flat || own.iter().zip(start).any(clears)) {
            return;
        }
        let (local, way) = (start.map(|at| self.to_shape(at)), (ways[0] + ways[1] + ways[2]) / 3.0);
        let near = self
            .shape
            .closest_to_triangle(local, (self.slack + way.length().min(self.near)).into());
        let swept = || {
            self.shape
                .cast_triangle(local, self.turn * way.as_dvec3())
                .filter(|it| it.fraction > 0.0)
        };
        let still = |it: Proximity| Touch {
            own_point: it.point + it.normal.as_dvec3() * it.distance,
            point: it.point,
            normal: it.normal,
            part: it.part,
        };
        let touch = match (near, (way.length() > self.near).then(swept).flatten()) {
            (_, Some(it)) => {
                let own_point = it.point - self.turn * way.as_dvec3() * it.fraction;
                Touch { point: it.point, own_point, normal: it.normal, part: it.part }
            }
            (Some(it), _) => still(it),
            _ => return,
        };
        let is_touching =
            touch.distance() < self.member.body.state.settings.thickness + TOUCHING * self.slack;
        let Some(weights) =
            self.tie_face(outline, (Feature::Face, index, index), (own, is_flat), touch, ties)
        else {
            return;
        };

        // An edge that lies across the face presses on two of its sides, and with one tie it would rock.
        if is_touching
            && weights.min_element() < 1.0 - AT_CORNER
            && self.shape.shape_type() != ShapeType::Sphere
        {
            for corner in (0..3).filter(|&corner| corner != weights.min_position()) {
                let [a, b, c] = [1, 2, 0].map(|step| local[(corner + step) % 3]);
                let side = [a, b, a.midpoint(b).lerp(c, 0.01)];
                if let Some(found) = self.shape.closest_to_triangle(side, self.slack.into()) {
                    self.tie_face(
                        outline,
                        (Feature::Side, 3 * index + corner, index),
                        (own, is_flat),
                        still(found),
                        ties,
                    );
                }
            }
        }
    }

    /// Ties a face, unless its corners or its neighbour already stand for that. Returns the weights.
    fn tie_face(
        &self,
        outline: &Outline,
        (feature, key, index): (Feature, usize, usize),
        (own, is_flat): ([Answer; 3], bool),
        touch: Touch,
        ties: &mut Ties,
    ) -> Option<Vec3> {
        let (face, distance) = (self.member.body.asset.surface.faces[index], touch.distance());
        let plane = Answer { distance, normal: self.out_of_shape(touch.normal) };
        let point = (self.turn.transpose() * (touch.own_point - self.shift)).as_vec3();
        let weights = on_triangle(corners(self.positions, face), point);
        let heights = own.map(|answer| Vec3::splat(answer.distance));
        let is_implied = is_flat && blend(heights, weights).x - distance < 0.002 * outline.span;
        // Where the surface is flat, a way that slants off a face's rim belongs to its neighbour.
        let outwards = outline.face_normals[index];
        let smooth = blend(face.map(|node| outline.node_normals[node as usize]), weights)
            .normalize_or(outwards);
        let is_own = smooth.distance(-plane.normal) < smooth.distance(outwards) + SLANT;
        let faces_it =
            plane.normal.dot(outwards) < -0.1 && (is_own || distance < TOUCHING * self.slack);
        if !faces_it || is_implied {
            return None;
        }
        if weights.max_element() < AT_CORNER {
            let parts = [(face[0], weights.x), (face[1], weights.y), (face[2], weights.z)];
            self.tie((feature, key), &parts, plane, touch.part, ties);
        }
        Some(weights)
    }
}
