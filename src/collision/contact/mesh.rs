//! A convex body against triangles, without catching on their seams.
//!
//! Alone, each triangle would push the body off its nearest edge, though the surface goes on past
//! it. Two rules keep only what the whole surface would give:
//!
//! - A contact on an edge or a corner is real only if no neighbour rises above it. Otherwise the
//!   triangle can only push along its own normal.
//! - A real contact holds the body on one side of a plane, its shield. A triangle that is wholly
//!   behind a shield cannot be met first, as the wall under a ledge cannot by what slides off it.

use std::ops::Range;

use glam::{DVec3, Mat3, Vec3};

use super::clip::{Axis, Clipper, Pair, is_on_face};
use super::merge::{MERGED, Merger, Piece};
use super::solid::{Form, Solid, greater, highest, lesser};
use super::{Manifold, ManifoldPoint, Placement, axes, slop};
use crate::collision::{Plane, Shape, Triangle, Triangles};
use crate::math::Bounds;
use crate::room::make_room;

/// The cosine of 1.5°: a little more than the ridges that a mesh calls flat.
const FLUSH: f32 = 0.99965;
/// The sine below which an edge is level with a contact, and a neighbour does not rise above it.
const LEVEL: f32 = 5e-3;
/// The cosine above which two shields face the same way, and the nearer serves for both.
const SAME: f32 = 0.99999;
/// What a corner may be off by in the body's frame, as a share of its distance.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// The convex shape, and where it lies in the mesh.
pub(super) struct Body<'a> {
    solid: Solid<'a>,
    centre: Vec3,
    position: DVec3,
    turn: Mat3,
    /// In the mesh's frame, with the margin.
    bounds: Bounds,
    margin: f32,
    slop: f32,
}

/// A triangle near the body, in the body's frame.
#[derive(Debug)]
struct Facet {
    source: Triangle,
    corners: [Vec3; 3],
    /// Of the side that the body's centre is on.
    plane: Plane,
    is_front: bool,
    slop: f32,
    verdict: Verdict,
    /// That of the face, unless a real contact has another.
    axis: Axis,
    points: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
enum Verdict {
    /// Nothing is known but the points over its face.
    Open,
    /// The body touches its face.
    Face,
    /// The body touches an edge or a corner that stands out.
    Ridge,
    /// Its own best axis is one that a neighbour covers. Bit `i` is set if that is on corner `i`.
    Ghost {
        best: Axis,
        corners: u8,
    },
    Far,
}

#[derive(Clone, Copy, Debug)]
struct Shield {
    /// The body is in front of it.
    plane: Plane,
    facet: usize,
}

/// The working memory of one body against one mesh.
#[derive(Debug, Default)]
pub(super) struct Survey {
    facets: Vec<Facet>,
    points: Vec<ManifoldPoint>,
    candidates: Vec<Shield>,
    shields: Vec<Shield>,
    merger: Merger,
}

impl<'a> Body<'a> {
    pub fn new(shape: &Shape, solid: Solid<'a>, placement: Placement, margin: f32) -> Self {
        let (position, rotation) = match placement {
            Placement::AInB(frame) => (frame.position.as_dvec3(), frame.rotation),
            Placement::BInA(frame) => {
                let rotation = frame.rotation.conjugate();
                (rotation.as_dquat().normalize() * -frame.position.as_dvec3(), rotation)
            }
        };
        let (Bounds { min, max }, near) = (shape.bounds_at(rotation), position.as_vec3());
        let bounds = Bounds { min: min + near, max: max + near };
        Self {
            solid,
            centre: if let Form::Hull(hull) = solid.form { hull.centre() } else { Vec3::ZERO },
            position,
            turn: Mat3::from_quat(rotation),
            bounds: bounds.grown(margin + ROUNDING * near.abs().max_element()),
            margin,
            slop: slop(shape),
        }
    }

    /// A triangle in this body's frame, unless it is plainly past the margin. With it comes the
    /// square of a distance by which the core is known to lie beside it.
    #[inline(always)]
    fn facet(&self, source: &Triangle) -> Option<(Facet, f32)> {
        // In doubles, as the corners may be hundreds of metres away.
        let [p, q, r] = source.corners.map(|corner| corner.as_dvec3() - self.position);
        let front = (q - p).cross(r - p).try_normalize()?;
        let into_body = |vector: DVec3| self.turn.transpose_mul_vec3(vector.as_vec3());
        let (offset, front) = (front.dot(p) as f32, into_body(front));
        let is_front = front.dot(self.centre) >= offset;
        let sign = if is_front { 1.0 } else { -1.0 };
        let plane = Plane { normal: front * sign, offset: offset * sign };
        let separation = -self.solid.reach(-plane.normal) - plane.offset;
        if separation > self.margin {
            return None;
        }

        let (corners, radius) = ([into_body(p), into_body(q), into_body(r)], self.solid.radius);
        let reach = corners[0].abs().max(corners[1].abs()).max(corners[2].abs()).max_element();
        let slop = self.slop + ROUNDING * reach;
        let mut aside = 0.0;
        // For other cores this costs more than it saves.
        if let Form::Segment([p, q]) = self.solid.form {
            for (from, to) in [(0, 1), (1, 2), (2, 0)] {
                let outwards = (corners[to] - corners[from]).cross(front);
                let nearer = lesser(outwards.dot(p), outwards.dot(q));
                let past = greater(nearer - outwards.dot(corners[from]), 0.0);
                aside = greater(past * past / outwards.length_squared(), aside);
            }
        }
        let (above, limit) = (greater(separation + radius, 0.0), self.margin + radius + slop);
        if above * above + aside > limit * limit {
            return None;
        }
        let (verdict, axis) = (Verdict::Open, Axis { normal: -plane.normal, separation });
        Some((
            Facet { source: *source, corners, plane, is_front, slop, verdict, axis, points: 0..0 },
            aside,
        ))
    }

    #[inline]
    fn pair<'b>(&'b self, triangle: &'b Solid<'b>, facet: &Facet) -> Pair<'b> {
        Pair { a: &self.solid, b: triangle, margin: self.margin, slop: facet.slop }
    }
}

impl Survey {
    pub fn reserve(&mut self, count: usize) {
        make_room!(count; self.facets, self.points, self.candidates, self.shields);
        self.merger.reserve(count);
    }

    #[inline(never)]
    pub fn collide(
        &mut self,
        body: &Body<'_>,
        mesh: &Triangles,
        clipper: &mut Clipper,
        out: &mut Vec<Manifold>,
    ) {
        self.facets.clear();
        self.points.clear();
        mesh.visit(&body.bounds, &mut |triangle| self.try_face(body, triangle, clipper));
        if self.facets.is_empty() {
            return;
        }
        self.raise_shields();
        if self.try_edges(body, mesh, clipper) | self.trust_nearest(body, clipper) {
            self.raise_shields();
        }
        for index in 0..self.facets.len() {
            self.admit(body, index, clipper);
        }
        self.merger.merge(&self.points, mesh, body.slop, out);
    }

    #[inline]
    fn try_face(&mut self, body: &Body<'_>, source: &Triangle, clipper: &mut Clipper) {
        let Some((facet, aside)) = body.facet(source) else { return };
        self.facets.push(facet);
        let Some(facet) = self.facets.last_mut().filter(|facet| aside <= facet.slop * facet.slop)
        else {
            return;
        };
        let (triangle, Axis { normal, separation }) = (facet.solid(), facet.axis);
        let pair = body.pair(&triangle, facet);
        clipper.patches[0].turn_to(pair.a, normal, body.slop);
        clipper.patches[1].turn_to(pair.b, -normal, body.slop);
        let is_borne_out = clipper.clip(&pair, 1, normal) <= separation + pair.slop;
        if is_borne_out && separation + body.solid.radius > -pair.shallow() {
            facet.verdict = Verdict::Face;
        }
        facet.keep(&clipper.points, &mut self.points);
    }

    /// Finds the best axis of the triangles that are still open. Says whether any is real.
    fn try_edges(&mut self, body: &Body<'_>, mesh: &Triangles, clipper: &mut Clipper) -> bool {
        let mut any = false;
        for facet in self.facets.iter_mut().filter(|facet| matches!(facet.verdict, Verdict::Open)) {
            let is_behind = |shield: &Shield| facet.height(&shield.plane) <= facet.slop;
            if facet.source.active_edges(facet.is_front) == 0 && self.shields.iter().any(is_behind)
            {
                continue;
            }
            let triangle = facet.solid();
            let Some(best) = axes::touch(&body.pair(&triangle, facet), clipper) else {
                facet.verdict = Verdict::Far;
                continue;
            };
            let (cosine, corners) =
                (best.normal.dot(facet.axis.normal), facet.leading(-best.normal));
            if cosine < -FLUSH {
                // The shortest way out is through the triangle, but the centre is still this side.
                facet.verdict = Verdict::Face;
            } else if corners.count_ones() < 3
                && facet.stands_out(corners, -best.normal, body, mesh)
            {
                (facet.verdict, facet.axis) = (Verdict::Ridge, best);
                facet.keep(&clipper.points, &mut self.points);
            } else if cosine > FLUSH {
                // Between the faces of a ridge too low to be active, nothing else would hold it.
                facet.verdict = Verdict::Face;
                facet.keep(&clipper.points, &mut self.points);
            } else {
                facet.verdict = Verdict::Ghost { best, corners };
                continue;
            }
            any = true;
        }
        any
    }

    /// Nothing covers the nearest point of all, though an axis that is a slop off may say so. Makes
    /// it real if it passed for a ghost, and says whether it did.
    fn trust_nearest(&mut self, body: &Body<'_>, clipper: &mut Clipper) -> bool {
        let nearness = |facet: &Facet| match facet.verdict {
            Verdict::Face | Verdict::Ridge => facet.slop - facet.axis.separation,
            Verdict::Ghost { best, .. } => -best.separation,
            Verdict::Open | Verdict::Far => f32::MIN,
        };
        let (nearest, _) = highest(self.facets.iter().map(nearness));
        let Verdict::Ghost { best, .. } = self.facets[nearest].verdict else { return false };
        // In overlap the nearest may well be a ghost, and any face that touches will do.
        let enough = greater(best.separation + body.slop, 0.0);
        let holds = |other: &Facet| {
            let deepest = other.deepest(&self.points);
            deepest <= enough
                && match other.verdict {
                    Verdict::Ghost { best, .. } => {
                        best.separation <= 0.0 || deepest >= best.separation - other.slop
                    }
                    Verdict::Face | Verdict::Ridge => true,
                    Verdict::Open | Verdict::Far => false,
                }
        };
        if self.facets.iter().any(holds) {
            return false;
        }
        let facet = &mut self.facets[nearest];
        axes::touch(&body.pair(&facet.solid(), facet), clipper);
        (facet.verdict, facet.axis) = (Verdict::Ridge, best);
        facet.keep(&clipper.points, &mut self.points);
        true
    }

    /// Lists the planes of the real contacts that are not themselves hidden.
    fn raise_shields(&mut self) {
        let Self { facets, candidates, shields, .. } = self;
        candidates.clear();
        for (index, facet) in facets.iter().enumerate().filter(|(_, facet)| facet.is_real()) {
            let shield = Shield { plane: facet.shield(), facet: index };
            match candidates
                .iter_mut()
                .find(|other| other.plane.normal.dot(shield.plane.normal) > SAME)
            {
                Some(other) if shield.plane.offset > other.plane.offset => *other = shield,
                Some(_) => {}
                None => candidates.push(shield),
            }
        }
        shields.clear();
        let is_seen =
            |shield: &&Shield| !candidates.iter().any(|other| other.hides(shield.facet, facets));
        shields.extend(candidates.iter().filter(is_seen));
    }

    /// Hands a triangle's points to the merger, unless they are ghosts.
    fn admit(&mut self, body: &Body<'_>, index: usize, clipper: &mut Clipper) {
        let facet = &self.facets[index];
        if facet.points.is_empty() && !matches!(facet.verdict, Verdict::Ghost { .. }) {
            return;
        }
        let mut normal = facet.axis.normal;
        let mut hiding =
            self.shields.iter().filter(|shield| shield.hides(index, &self.facets)).peekable();
        match facet.verdict {
            Verdict::Far => return,
            _ if hiding.peek().is_some() => {
                // What lies along a shield still carries the body, but must not steer it.
                let Some(shield) = hiding.find(|shield| -shield.plane.normal.dot(normal) > MERGED)
                else {
                    return;
                };
                normal = -shield.plane.normal;
            }
            Verdict::Ghost { best, corners } if facet.points.is_empty() => {
                // A fast body must meet a ramp before it is over it.
                let starts_on = |shield: &Shield| facet.rises_from(corners, &shield.plane);
                if best.separation > 0.0
                    && facet.axis.separation > 0.0
                    && self.shields.iter().any(starts_on)
                {
                    clipper.rest_on(&body.solid, facet.plane, body.margin, body.slop);
                    self.facets[index].keep(&clipper.points, &mut self.points);
                }
            }
            Verdict::Ghost { best, .. } => {
                // Points behind the face do not count if the body came round it, and not through.
                let is_led_out = |shield: &Shield| -shield.plane.normal.dot(best.normal) > 0.5;
                let is_round = best.separation > 0.0 || self.shields.iter().any(is_led_out);
                if is_round && facet.deepest(&self.points) < best.separation - facet.slop {
                    return;
                }
            }
            Verdict::Open | Verdict::Face | Verdict::Ridge => {}
        }
        let facet = &self.facets[index];
        if !facet.points.is_empty() {
            let (separation, points) = (facet.deepest(&self.points), facet.points.clone());
            self.merger.add(Piece { normal, separation, points, part: facet.source.part });
        }
    }
}

impl Shield {
    fn hides(&self, index: usize, facets: &[Facet]) -> bool {
        let (facet, own) = (&facets[index], &facets[self.facet]);
        let height = facet.height(&self.plane);
        if index == self.facet || height > facet.slop {
            return false;
        }
        if !facet.is_real() {
            return true;
        }
        // A body that tips over what it touches may reach something lower within the step.
        let is_lower = height < -facet.slop;
        if is_lower
            && (matches!(facet.verdict, Verdict::Face) || matches!(own.verdict, Verdict::Ridge))
        {
            return false;
        }
        // Of two surfaces that are behind each other, the shorter way out is the true one.
        let rival = facet.shield();
        let is_along =
            |other: &Facet| other.is_real() && other.axis.normal.dot(own.axis.normal) > SAME;
        let stands_before = |other: &Facet| is_along(other) && other.height(&rival) > other.slop;
        !is_along(facet)
            && (own.axis.separation > facet.axis.separation || facets.iter().any(stands_before))
    }
}

impl Facet {
    #[inline]
    fn solid(&self) -> Solid<'static> {
        let Plane { normal, offset } = self.plane;
        let front =
            if self.is_front { self.plane } else { Plane { normal: -normal, offset: -offset } };
        Solid::triangle(self.corners, front)
    }

    fn is_real(&self) -> bool {
        matches!(self.verdict, Verdict::Face | Verdict::Ridge)
    }

    fn shield(&self) -> Plane {
        let through_origin = Plane { normal: -self.axis.normal, offset: 0.0 };
        match self.verdict {
            Verdict::Ridge => Plane { offset: self.height(&through_origin), ..through_origin },
            _ => self.plane,
        }
    }

    /// That of its highest corner.
    #[inline]
    fn height(&self, over: &Plane) -> f32 {
        let [p, q, r] = self.corners.map(|corner| over.distance(corner));
        greater(greater(p, q), r)
    }

    fn deepest(&self, points: &[ManifoldPoint]) -> f32 {
        points[self.points.clone()].iter().map(|point| point.separation).fold(f32::MAX, lesser)
    }

    /// Takes some points as its own. Ids on its edges and corners get its part mixed in.
    #[inline]
    fn keep(&mut self, found: &[ManifoldPoint], points: &mut Vec<ManifoldPoint>) {
        let salt = self.source.part.wrapping_add(1).wrapping_mul(0x9E37_79B1);
        self.points = points.len()..points.len() + found.len();
        points.extend(found.iter().map(|&point| match is_on_face(&point) {
            true => point,
            false => ManifoldPoint { id: point.id ^ salt, ..point },
        }));
    }

    /// The set of corners that lead along `direction`.
    fn leading(&self, direction: Vec3) -> u8 {
        let top = self.corners[highest(self.corners.iter().map(|c| c.dot(direction))).0];
        let is_level = |corner: Vec3| (top - corner).dot(direction) <= LEVEL * top.distance(corner);
        (0..3).filter(|&index| is_level(self.corners[index])).map(|index| 1 << index).sum()
    }

    /// Whether a corner or an edge leads the whole surface along `direction`.
    fn stands_out(&self, corners: u8, direction: Vec3, body: &Body<'_>, mesh: &Triangles) -> bool {
        let is_front = (direction.dot(self.plane.normal) >= 0.0) == self.is_front;
        if edge_between(corners)
            .is_some_and(|edge| self.source.active_edges(is_front) >> edge & 1 == 0)
        {
            return false;
        }
        let ends = [corners.trailing_zeros(), corners.ilog2()];
        let [p, q] = ends.map(|end| self.source.corners[end as usize]);
        let (direction, along) = (body.turn * direction, (q - p).normalize_or_zero());
        let rises = |corner: &Vec3| {
            let wing = (corner - p).reject_from_normalized(along);
            *corner != q && wing.dot(direction) > LEVEL * wing.length()
        };
        let mut is_covered = false;
        mesh.visit(&Bounds { min: p, max: p }, &mut |other| {
            let is_neighbour = other.corners.contains(&p) && other.corners.contains(&q);
            is_covered |= is_neighbour && other.corners.iter().any(rises);
        });
        !is_covered
    }

    /// Whether two corners are the foot of a valley, on a plane.
    fn rises_from(&self, corners: u8, floor: &Plane) -> bool {
        let valleys =
            self.source.active_edges(!self.is_front) & !self.source.active_edges(self.is_front);
        let is_on_floor =
            |corner: usize| floor.distance(self.corners[corner % 3]).abs() <= self.slop;
        edge_between(corners).is_some_and(|edge| {
            valleys >> edge & 1 == 1 && is_on_floor(edge) && is_on_floor(edge + 1)
        })
    }
}

/// The edge that joins a set of two corners.
fn edge_between(corners: u8) -> Option<usize> {
    [0b011, 0b110, 0b101].iter().position(|&ends| ends == corners)
}
