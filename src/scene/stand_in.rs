//! The shape that stands for a subject when a host is asked.

use glam::{DVec3, Vec3};

use super::{Filter, HostQuery, HostShape, Subject};
use crate::collision::{Kind, Probe};
use crate::math::Pose;

/// A side within this sine of a surface lies flat on it: hosts work in floats.
const FLAT_SINE: f32 = 1e-3;

impl<'a> HostQuery<'a> {
    /// A subject at rest, larger by `growth`. What engines cannot query with is replaced by
    /// something around it: a capsule for a cylinder, and a box for a hull or a compound.
    pub(super) fn of(subject: &Subject<'_>, growth: f32, filter: &'a Filter<'a>) -> Self {
        let (shape, pose) = match *subject {
            Subject::Point(point) if growth == 0.0 => (HostShape::Point, Pose::at(point)),
            Subject::Point(point) => (HostShape::Sphere { radius: growth }, Pose::at(point)),
            Subject::Shape(Probe { shape, pose, margin }) => {
                let mut pose = Pose { rotation: pose.rotation.normalize(), ..pose };
                let growth = growth + margin;
                let shape = match *shape.kind() {
                    Kind::Sphere { radius } => HostShape::Sphere { radius: radius + growth },
                    Kind::Capsule { radius, half_height }
                    | Kind::Cylinder { radius, half_height } => {
                        HostShape::Capsule { radius: radius + growth, half_height }
                    }
                    _ => {
                        pose.position = pose.transform(shape.bounds().centre());
                        HostShape::Cuboid { half_extents: shape.bounds().size() * 0.5 + growth }
                    }
                };
                (shape, pose)
            }
        };
        Self { shape, pose, translation: DVec3::ZERO, filter }
    }

    /// Its furthest point along a unit direction, or the middle of a side that is furthest.
    pub(super) fn furthest(&self, direction: Vec3) -> DVec3 {
        let local = self.pose.rotation.conjugate() * direction;
        let side = local.map(|sine| if sine.abs() < FLAT_SINE { 0.0 } else { sine.signum() });
        self.pose.transform(match self.shape {
            HostShape::Point => Vec3::ZERO,
            HostShape::Sphere { radius } => local * radius,
            HostShape::Capsule { radius, half_height } => {
                local * radius + Vec3::Y * side.y * half_height
            }
            HostShape::Cuboid { half_extents } => side * half_extents,
        })
    }
}
