//! What a query finds.

use glam::{DVec3, Vec3};

use crate::collision::Material;
use crate::handle::Handle;
use crate::rigid::Body;

/// Whose surface a query found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Owner {
    /// One of the world's bodies.
    Body(Handle<Body>),
    /// A thing in the host's scene, by the host's id.
    Host(u64),
}

/// A place on a surface, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Whose surface it is.
    pub owner: Owner,
    /// The body's user data, or the host's id.
    pub user_data: u64,
    /// The share of a cast's translation that is free, from 0 to 1. Other queries give 0.
    pub fraction: f64,
    /// The gap between the surfaces there, in metres. Below zero, it is the depth of their overlap.
    /// A cast gives 0, unless it began in overlap.
    pub separation: f64,
    /// On the surface that was found.
    pub point: DVec3,
    /// Out of that surface. In overlap, it is the way out.
    pub normal: Vec3,
    /// The normal of the face at `point`. At an edge, it is of the face that most opposes a cast.
    pub face_normal: Vec3,
    /// Of the surface at `point`, in m/s.
    pub velocity: Vec3,
    /// Of its owner, in rad/s.
    pub angular_velocity: Vec3,
    /// The child or triangle that was found.
    pub part: u32,
    /// The probe's child that found it.
    pub probe_part: u32,
    /// The part's.
    pub material: Material,
}

impl Hit {
    /// Whether the two overlap: for a cast, before it moved.
    pub fn overlaps(&self) -> bool {
        self.separation < 0.0
    }

    /// Lower is nearer: the earlier along a cast, and then the deeper.
    #[inline]
    pub(super) fn rank(&self) -> (f64, f64) {
        (self.fraction, self.separation)
    }

    /// Takes the place of `best` if it is nearer, and so never at a tie.
    pub(super) fn challenge(self, best: &mut Option<Self>) {
        if best.as_ref().is_none_or(|best| self.rank() < best.rank()) {
            *best = Some(self);
        }
    }
}
