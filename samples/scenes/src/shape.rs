//! Poses and colliders, laid out so that C can read them.

use glam::{Quat, Vec3};

/// A rigid transform.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Pose {
    /// Applied first.
    pub rotation: Quat,
    /// In metres.
    pub position: Vec3,
}

impl Pose {
    /// Takes a point from this pose's frame to its parent's.
    pub fn transform(&self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }

    /// Takes a pose likewise.
    pub fn compose(&self, inner: &Self) -> Self {
        Self { rotation: self.rotation * inner.rotation, position: self.transform(inner.position) }
    }

    /// Takes points from its parent's frame to its own.
    pub fn inverse(&self) -> Self {
        let rotation = self.rotation.inverse();
        Self { rotation, position: rotation * -self.position }
    }
}

/// The points within `radius` of a segment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Capsule {
    /// One end of the segment.
    pub start: Vec3,
    /// The other end.
    pub end: Vec3,
    /// In metres.
    pub radius: f32,
}

impl Capsule {
    /// How far a point lies under the surface, in metres; negative outside.
    pub fn depth(&self, point: Vec3) -> f32 {
        let (axis, offset) = (self.end - self.start, point - self.start);
        let along = offset.dot(axis) / axis.length_squared().max(f32::MIN_POSITIVE);
        self.radius - offset.distance(axis * along.clamp(0.0, 1.0))
    }
}
