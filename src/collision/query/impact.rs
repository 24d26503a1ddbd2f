//! The time of impact of something that turns as it moves, by conservative advancement
//! (Mirtich, 1996).

use glam::{DQuat, DVec3, Vec3};

use super::cast::hit;
use super::piece::{Facet, Piece};
use super::{Hit, Probe, TOUCH_DISTANCE, in_reach};
use crate::collision::{Convex, Core, Separation, Shape};

/// Something that spins fast beside a surface advances slowly. After this many steps it is stopped
/// where it is, which is early but safe.
const MAX_STEPS: usize = 64;
/// An impact is found to within this share of the slop.
const PRECISION: f64 = 0.25;
/// The most depth that is brought along, as a share of the probe's inner radius. More would let a
/// probe far from a triangle, but across its plane, pass through it.
const MAX_SUNK: f64 = 0.25;

/// A probe's motion over one step, at constant velocities, in the frame of the shape that it may hit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// The point that it turns about, in its own frame: its centre of mass.
    pub pivot: Vec3,
    /// How far the pivot moves.
    pub translation: DVec3,
    /// The axis of its turn, times the angle in radians.
    pub turn: Vec3,
}

/// One part of a probe on its way.
struct Flight<'a> {
    probe: &'a Probe<'a>,
    motion: &'a Motion,
    part: u32,
    start: Convex<'a>,
    rotation: DQuat,
    /// Where the pivot starts.
    pivot: DVec3,
    /// The furthest that the core lies from the pivot. A radius about it turns into itself.
    arm: f64,
}

impl Shape {
    /// When a probe in motion first sinks into a part by about `slop` metres more than it began:
    /// between three quarters of that and all of it. So a body that rests or slides on a surface is
    /// not stopped by it, and one that is stopped has a contact to solve. `depth` stays 0.
    ///
    /// Keep `slop` well under the probe's [`Shape::inner_radius`], or it may pass through triangles.
    pub fn time_of_impact(&self, probe: &Probe<'_>, motion: &Motion, slop: f32) -> Option<Hit> {
        let vectors = [motion.pivot.into(), motion.translation, motion.turn.into()];
        if !vectors.into_iter().all(in_reach) || !slop.is_finite() {
            return None;
        }
        let slop = f64::from(slop).max(TOUCH_DISTANCE);
        let (mut best, mut limit) = (None, 1.0);
        for (probe_part, start) in probe.parts() {
            let flight = Flight::new(probe, motion, probe_part, start);
            self.pieces_along(flight.extent(), motion.translation, limit, |part, piece| {
                if let Some((fraction, contact, centre)) = flight.impact(piece, slop, limit) {
                    let face_normal = piece.face_normal(&contact, centre, -motion.translation);
                    best = Some(hit(fraction, &contact, face_normal, [part, probe_part]));
                    limit = fraction;
                }
                limit
            });
        }
        best
    }
}

impl<'a> Flight<'a> {
    fn new(probe: &'a Probe<'a>, motion: &'a Motion, part: u32, start: Convex<'a>) -> Self {
        let rotation = probe.pose.rotation.as_dquat().normalize();
        let pivot = probe.pose.position + rotation * motion.pivot.as_dvec3();
        let offset = start.centre - pivot;
        let arm = match start.core {
            Core::Point | Core::Triangle(_) => offset.length(),
            Core::Segment { half } => (offset + half).length().max((offset - half).length()),
            Core::Cylinder { half_height, radius, .. } => {
                offset.length() + (half_height * half_height + radius * radius).sqrt()
            }
            Core::Hull { hull, position, rotation } => {
                let pivot = rotation.transpose() * (pivot - position);
                let squares = hull.vertices().iter().map(|v| v.as_dvec3().distance_squared(pivot));
                squares.fold(0.0, f64::max).sqrt()
            }
        };
        Self { probe, motion, part, start, rotation, pivot, arm }
    }

    /// A box that holds it all through its turn, if the pivot stayed.
    fn extent(&self) -> [DVec3; 2] {
        let [min, max] = self.start.extent();
        let swing = self.arm * f64::from(self.motion.turn.length());
        let reach = self.arm + self.start.radius;
        [(min - swing).max(self.pivot - reach), (max + swing).min(self.pivot + reach)]
    }

    fn at(&self, fraction: f64) -> Option<Convex<'a>> {
        let rotation =
            DQuat::from_scaled_axis(self.motion.turn.as_dvec3() * fraction) * self.rotation;
        let pivot = self.pivot + self.motion.translation * fraction;
        self.probe.part(self.part, pivot - rotation * self.motion.pivot.as_dvec3(), rotation)
    }

    /// The fraction, the contact, and where the part's centre then is.
    fn impact(&self, piece: Piece<'_>, slop: f64, limit: f64) -> Option<(f64, Separation, DVec3)> {
        let (translation, turn) = (self.motion.translation, self.motion.turn.as_dvec3());
        let reach = (translation.length() + turn.length() * self.arm) * limit;
        let (mut fraction, mut convex) = (0.0, self.start);
        let mut contact = piece.separation(&convex, reach)?;
        let target = (contact.distance.min(0.0) - self.sunk_in_plane(piece, &contact)) - slop;
        for _ in 0..MAX_STEPS {
            let gap = contact.distance - target;
            if gap <= PRECISION * slop {
                break;
            }
            let closing =
                turn.cross(contact.normal).length() * self.arm - contact.normal.dot(translation);
            if gap > closing * (limit - fraction) {
                return None;
            }
            fraction += gap / closing;
            convex = self.at(fraction)?;
            contact = piece.separation(&convex, f64::MAX)?;
        }
        Some((fraction, contact, convex.centre))
    }

    /// How much deeper it starts in a triangle's plane than in the triangle, if hidden edges are all
    /// that lie between: sliding from a neighbour, it brings that depth along.
    fn sunk_in_plane(&self, piece: Piece<'_>, contact: &Separation) -> f64 {
        let Piece::Triangle(triangle) = piece else { return 0.0 };
        let facet = Facet::new(triangle);
        let normal = facet.facing(self.start.centre);
        let sunk = contact.distance.min(0.0) - facet.plane_separation(&self.start, normal).distance;
        let shallow = sunk <= MAX_SUNK * f64::from(self.probe.shape.inner_radius());
        if shallow && piece.is_on_hidden_edge(contact, self.start.centre) {
            sunk.max(0.0)
        } else {
            0.0
        }
    }
}
