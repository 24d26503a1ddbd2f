//! One convex part of a shape, and what a contact with it means.

use glam::DVec3;

use super::{Proximity, TOUCH_DISTANCE};
use crate::collision::convex::{Sweep, sweep};
use crate::collision::{Convex, Core, Plane, Separation, Triangle, separation};

/// A point this near an edge or a face, in metres, lies on it.
const ON_FEATURE: f64 = 1e-6;
/// The cosine of 3°. A normal this near its triangle's is honest even at an inner edge: ridges of
/// up to 1° count as flat, and a few may meet at a corner.
const FACE_COSINE: f64 = 0.9986;
/// A normal within this cosine of square to an edge touches its side: edges that bend by up to 1°
/// count as straight.
const SQUARE_COSINE: f64 = 0.0175;
/// A corner sunk beside a seam has a short way out sideways. It is lifted instead if that is at most
/// this many times as far, which leaves out a tall body that only brushes the top of a step.
const MAX_LIFT: f64 = 16.0;
/// A normal nearer than this sine to a triangle's plane does not tell its sides apart.
const EDGE_ON_SINE: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub(super) enum Piece<'a> {
    Convex(&'a Convex<'a>),
    Plane(Plane),
    Triangle(&'a Triangle),
}

/// A triangle in doubles.
pub(super) struct Facet {
    corners: [DVec3; 3],
    /// Of the front.
    normal: DVec3,
}

impl Facet {
    #[inline]
    pub fn new(triangle: &Triangle) -> Self {
        let [a, b, c] = triangle.corners.map(DVec3::from);
        Self { corners: [a, b, c], normal: (b - a).cross(c - a).normalize_or(DVec3::Y) }
    }

    /// The normal of the side that a point is on.
    #[inline]
    pub fn facing(&self, point: DVec3) -> DVec3 {
        if self.normal.dot(point - self.corners[0]) < 0.0 { -self.normal } else { self.normal }
    }

    /// The normal of the side that looks against a direction.
    #[inline]
    pub fn against(&self, direction: DVec3) -> DVec3 {
        if self.normal.dot(direction) > 0.0 { -self.normal } else { self.normal }
    }

    /// How `convex` lies to the triangle's whole plane, taken as solid behind `normal`.
    #[inline]
    pub fn plane_separation(&self, convex: &Convex<'_>, normal: DVec3) -> Separation {
        above_plane(convex, normal, normal.dot(self.corners[0]))
    }

    /// In the plane, out across an edge, and as long as the edge.
    #[inline]
    fn outwards(&self, edge: usize) -> DVec3 {
        (self.corners[(edge + 1) % 3] - self.corners[edge]).cross(self.normal)
    }

    /// Whether a point lies straight above or below it.
    #[inline]
    pub fn covers(&self, point: DVec3) -> bool {
        (0..3).all(|edge| self.outwards(edge).dot(point - self.corners[edge]) <= 0.0)
    }
}

#[inline]
fn above_plane(convex: &Convex<'_>, normal: DVec3, offset: f64) -> Separation {
    let lowest = convex.support(-normal);
    let height = normal.dot(lowest) - offset;
    Separation { distance: height - convex.radius, normal, on_b: lowest - normal * height }
}

impl Piece<'_> {
    /// How `convex` lies to this alone, if within `max_distance`.
    #[inline]
    pub fn separation(&self, convex: &Convex<'_>, max_distance: f64) -> Option<Separation> {
        let found = match *self {
            Self::Convex(other) => return separation(convex, other, max_distance),
            Self::Plane(plane) => {
                let (normal, length) = plane.normal.as_dvec3().normalize_and_length();
                above_plane(convex, normal, f64::from(plane.offset) / length)
            }
            Self::Triangle(triangle) => {
                let facet = Facet::new(triangle);
                let plane = facet.plane_separation(convex, facet.facing(convex.centre));
                let core_is_clear = plane.distance + convex.radius > 0.0;
                if plane.distance <= max_distance && !(core_is_clear && facet.covers(plane.on_b)) {
                    return separation(convex, &Convex::triangle(triangle.corners), max_distance);
                }
                plane
            }
        };
        (found.distance <= max_distance).then_some(found)
    }

    /// Moves `convex` by up to `limit` times `translation`, until it meets this.
    #[inline]
    pub fn sweep(&self, convex: &Convex<'_>, translation: DVec3, limit: f64) -> Sweep {
        let onto = |Separation { distance, normal, on_b }: Separation| {
            let closing = -normal.dot(translation);
            if distance <= 0.0 {
                return Sweep::Start;
            } else if distance > closing * limit {
                return Sweep::Miss;
            }
            let fraction = distance / closing;
            Sweep::Hit { fraction, normal, on_b: on_b + translation * fraction + normal * distance }
        };
        match *self {
            Self::Convex(other) => sweep(convex, translation, other, limit),
            Self::Plane(_) => self.separation(convex, f64::MAX).map_or(Sweep::Miss, onto),
            // Most triangles are settled by their plane.
            Self::Triangle(triangle) => {
                let facet = Facet::new(triangle);
                match onto(facet.plane_separation(convex, facet.facing(convex.centre))) {
                    Sweep::Miss => Sweep::Miss,
                    hit @ Sweep::Hit { on_b, .. } if facet.covers(on_b) => hit,
                    _ => sweep(convex, translation, &Convex::triangle(triangle.corners), limit),
                }
            }
        }
    }

    /// The normal of a face at a contact with something about `centre`: where faces meet, of the one
    /// that looks most along `towards`.
    pub fn face_normal(&self, contact: &Separation, centre: DVec3, towards: DVec3) -> DVec3 {
        match *self {
            Self::Convex(convex) => solid_face_normal(convex, contact, towards),
            Self::Plane(_) => contact.normal,
            Self::Triangle(triangle) => side(&Facet::new(triangle), contact, centre),
        }
    }

    /// Whether a contact reaches a triangle sideways, across edges that its neighbours hide. Such a
    /// normal is what makes things snag, and the neighbours give the true one.
    pub fn is_hidden(&self, contact: &Separation, centre: DVec3) -> bool {
        matches!(self, Self::Triangle(_))
            && contact.normal.dot(self.face_normal(contact, centre, contact.normal)) < FACE_COSINE
            && self.is_on_hidden_edge(contact, centre)
    }

    /// Whether a contact is on the rim of a triangle, and on none of its active edges.
    pub fn is_on_hidden_edge(&self, contact: &Separation, centre: DVec3) -> bool {
        let Self::Triangle(triangle) = *self else { return false };
        let facet = Facet::new(triangle);
        let active = triangle.active_edges(side(&facet, contact, centre) == facet.normal);
        let on = (0..3).fold(0, |on, edge| {
            let outwards = facet.outwards(edge);
            let inset = outwards.dot(facet.corners[edge] - contact.on_b);
            on | u8::from(inset <= ON_FEATURE * outwards.length()) << edge
        });
        // At the end of an active edge that runs on in a neighbour, only its side can be touched.
        let corner = [0b101, 0b011, 0b110].iter().position(|&edges| edges == on);
        let runs_on = corner.is_some_and(|corner| triangle.flush >> corner & 1 == 1);
        let is_touched = |edge: usize| {
            let along = facet.corners[(edge + 1) % 3] - facet.corners[edge];
            !runs_on || along.dot(contact.normal).abs() <= SQUARE_COSINE * along.length()
        };
        on != 0 && !(0..3).any(|edge| (on & active) >> edge & 1 == 1 && is_touched(edge))
    }

    /// Whether a triangle must answer for a hidden contact, since no neighbour may: `convex` is
    /// centred on it, or has its deepest corner in it and no real edge offers a shorter way out.
    pub fn bears(&self, convex: &Convex<'_>, contact: &Separation) -> bool {
        let Self::Triangle(triangle) = *self else { return false };
        let facet = Facet::new(triangle);
        let plane = facet.plane_separation(convex, facet.facing(convex.centre));
        let active = triangle.active_edges(plane.normal == facet.normal);
        let is_shorter = |edge: usize| {
            let outwards = facet.outwards(edge).normalize();
            above_plane(convex, outwards, outwards.dot(facet.corners[edge])).distance
                > plane.distance
        };
        facet.covers(convex.centre)
            || facet.covers(plane.on_b)
                && plane.distance >= MAX_LIFT * contact.distance
                && !(0..3).any(|edge| active >> edge & 1 == 1 && is_shorter(edge))
    }

    /// In place of a hidden contact, the way out along the triangle's own normal.
    pub fn lift(&self, convex: &Convex<'_>, contact: &Separation) -> Separation {
        let Self::Triangle(triangle) = *self else { return *contact };
        let facet = Facet::new(triangle);
        let normal = facet.facing(convex.centre);
        let clear = TOUCH_DISTANCE - facet.plane_separation(convex, normal).distance.min(0.0);
        match self.sweep(&convex.moved(normal * clear), -normal * clear, 1.0) {
            Sweep::Hit { fraction, on_b, .. } => {
                Separation { distance: (fraction - 1.0) * clear, normal, on_b }
            }
            _ => Separation { normal, ..*contact },
        }
    }

    pub fn proximity(&self, contact: &Separation, centre: DVec3, parts: [u32; 2]) -> Proximity {
        Proximity {
            distance: contact.distance,
            point: contact.on_b,
            normal: contact.normal.as_vec3(),
            face_normal: self.face_normal(contact, centre, contact.normal).as_vec3(),
            part: parts[0],
            probe_part: parts[1],
        }
    }
}

/// The normal of the side of a triangle that a contact is on.
fn side(facet: &Facet, contact: &Separation, centre: DVec3) -> DVec3 {
    match facet.normal.dot(contact.normal) {
        EDGE_ON_SINE.. => facet.normal,
        sine if sine <= -EDGE_ON_SINE => -facet.normal,
        _ => facet.facing(centre),
    }
}

fn solid_face_normal(convex: &Convex<'_>, contact: &Separation, towards: DVec3) -> DVec3 {
    // Takes each face's normal, and how far the contact lies below it.
    let choose = |faces: &mut dyn Iterator<Item = (DVec3, f64)>, tolerance: f64| {
        let touched = faces.filter(|&(_, below)| below <= tolerance).map(|(normal, _)| normal);
        let best = touched.reduce(|a, b| if b.dot(towards) > a.dot(towards) { b } else { a });
        best.unwrap_or(contact.normal)
    };
    match convex.core {
        Core::Hull { hull, position, rotation } => {
            let point = rotation.transpose() * (contact.on_b - position);
            let mut faces = hull.planes().iter().map(|plane| {
                let normal = plane.normal.as_dvec3();
                (rotation * normal, f64::from(plane.offset) - normal.dot(point))
            });
            // A hull's faces are flat only to a share of its size.
            choose(&mut faces, ON_FEATURE * (1.0 + 40.0 * point.length()))
        }
        Core::Cylinder { axis, half_height, radius } => {
            let offset = contact.on_b - convex.centre;
            let height = offset.dot(axis);
            let (side, across) = (offset - axis * height).normalize_and_length();
            let faces =
                [(axis * height.signum(), half_height - height.abs()), (side, radius - across)];
            choose(&mut faces.into_iter(), ON_FEATURE)
        }
        _ => contact.normal,
    }
}
