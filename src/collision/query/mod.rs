//! Questions to one shape, in its own frame. None allocates.

mod cast;
mod impact;
mod nearby;
mod overlap;
mod piece;
mod ray;
mod trail;
mod walk;

use either::Either;
use glam::{DQuat, DVec3, Vec3};
pub use impact::Motion;
pub(crate) use nearby::Nearby;
pub(crate) use trail::Trail;

use super::{Convex, Kind, Shape};
use crate::math::Pose;

/// Surfaces within this of each other, in metres, touch rather than overlap: it is the rounding of
/// a float position some metres from its origin.
pub const TOUCH_DISTANCE: f64 = 1e-6;
/// No coordinate of a query may be larger, so that products of four stay far from overflow.
const MAX_REACH: f64 = 1e12;

/// A shape that is cast or tested against another, placed in the other's frame.
///
/// A query finds nothing if this is not convex or a compound, or if a number is not finite.
#[derive(Clone, Copy, Debug)]
pub struct Probe<'a> {
    /// A convex shape, or a compound.
    pub shape: &'a Shape,
    /// Where it is, or where it starts.
    pub pose: Pose,
    /// Grows it by this on every side, in metres from 0: a character's skin.
    pub margin: f32,
}

/// What a cast makes of the parts that it overlaps before it moves.
///
/// A part that it only touches, within [`TOUCH_DISTANCE`], stops it only if it moves into that part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StartOverlap {
    /// The deepest is the hit.
    #[default]
    Report,
    /// Only those that it would sink further into count, so that it can slide along or back out.
    ReportEntering,
    /// It passes through them.
    Ignore,
}

/// Where a cast stops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The share of the translation that is free, from 0 to 1.
    pub fraction: f64,
    /// On the surface that was hit.
    pub point: DVec3,
    /// Out of the surface that was hit. After a start in overlap, it is the way out.
    pub normal: Vec3,
    /// The normal of the face at `point`. At an edge, it is of the face that most opposes the cast.
    pub face_normal: Vec3,
    /// The part that was hit.
    pub part: u32,
    /// The part of the probe that hit it.
    pub probe_part: u32,
    /// How far it overlapped at the start, along `normal`, in metres. Otherwise 0.
    pub depth: f32,
}

impl Hit {
    /// Whether the cast began in overlap. Then `fraction` is 0.
    pub fn started_in_overlap(&self) -> bool {
        self.depth > 0.0
    }
}

/// How a probe or a point lies to one part of a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Proximity {
    /// Between the surfaces, in metres. Below zero, it is the depth of their overlap.
    pub distance: f64,
    /// On the part's surface. The probe's own point lies `distance` from it along `normal`.
    pub point: DVec3,
    /// The way for the probe to leave.
    pub normal: Vec3,
    /// The normal of the face at `point`, on the probe's side.
    pub face_normal: Vec3,
    /// The shape's part.
    pub part: u32,
    /// The probe's part.
    pub probe_part: u32,
}

impl<'a> Probe<'a> {
    /// A probe with no margin.
    pub fn new(shape: &'a Shape, pose: Pose) -> Self {
        Self { shape, pose, margin: 0.0 }
    }

    /// Each part's number and geometry, or none if the probe is unfit.
    #[inline]
    fn parts(&self) -> impl Iterator<Item = (u32, Convex<'a>)> {
        let rotation = self.pose.rotation.as_dquat().normalize();
        let fit = in_reach(self.pose.position)
            && rotation.is_finite()
            && (0.0..=MAX_REACH).contains(&self.margin.into())
            && self.shape.has_volume();
        let parts = match self.shape.kind() {
            Kind::Compound(compound) if fit => Either::Left(compound.parts()),
            _ => Either::Right(0..u32::from(fit)),
        };
        parts.filter_map(move |part| Some((part, self.part(part, self.pose.position, rotation)?)))
    }

    /// One part, with the probe put somewhere else.
    #[inline]
    fn part(&self, part: u32, position: DVec3, rotation: DQuat) -> Option<Convex<'a>> {
        let convex = match self.shape.kind() {
            Kind::Compound(compound) => {
                let child = &compound.children()[part as usize];
                let position = position + rotation * child.frame.position.as_dvec3();
                let rotation = rotation * child.frame.rotation.as_dquat().normalize();
                Convex::placed(&child.shape, position, rotation)
            }
            _ => Convex::placed(self.shape, position, rotation),
        }?;
        Some(Convex { radius: convex.radius + f64::from(self.margin), ..convex })
    }
}

#[inline]
fn in_reach(vector: DVec3) -> bool {
    vector.abs().cmple(DVec3::splat(MAX_REACH)).all()
}
