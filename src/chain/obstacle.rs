//! Colliders as the solver sees them: in floats, near the root, on their way through a frame.

use glam::{DVec3, Vec3};

use crate::deform::Collider;
use crate::math::Isometry;
use crate::skeleton::Transform;

/// A capsule from `a` to `b`, or a plane through `a` whose normal is `b`.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Solid {
    pub a: Vec3,
    pub b: Vec3,
    pub radii: [f32; 2],
}

impl Solid {
    pub fn near(collider: &Collider, origin: DVec3) -> Self {
        let near = |point: DVec3| (point - origin).as_vec3();
        match *collider {
            Collider::Capsule { a, b, radius_a, radius_b } => {
                Self { a: near(a), b: near(b), radii: [radius_a, radius_b] }
            }
            Collider::Plane { point, normal } => {
                Self { a: near(point), b: normal, radii: [0.0; 2] }
            }
        }
    }

    /// A bone's collider in the model's frame, where one of the pose's units is `unit` metres.
    pub fn on_bone(collider: &Collider, bone: &Transform, unit: f32) -> Self {
        let Self { a, b, radii } = Self::near(collider, DVec3::ZERO);
        let b = match collider.is_plane() {
            true => (bone.rotation * (b / bone.scale)).normalize_or(Vec3::Y),
            false => bone.transform(b) * unit,
        };
        let size = bone.scale.abs().max_element() * unit;
        Self { a: bone.transform(a) * unit, b, radii: radii.map(|radius| radius * size) }
    }

    pub fn placed(&self, plane: bool, frame: &Isometry) -> Self {
        let b = if plane { frame.rotation * self.b } else { frame.transform(self.b) };
        Self { a: frame.transform(self.a), b, ..*self }
    }

    /// At most the distance from a point to its surface.
    #[inline]
    pub fn clearance(&self, plane: bool, point: Vec3) -> f32 {
        match plane {
            true => (point - self.a).dot(self.b),
            false => self.distance_from_axis(point) - self.radii[0].max(self.radii[1]),
        }
    }

    #[inline]
    pub fn distance_from_axis(&self, point: Vec3) -> f32 {
        point.distance(mix(self.a, self.b, self.share_nearest(point)))
    }

    /// How far along its axis the point is that lies nearest to another.
    #[inline]
    pub fn share_nearest(&self, point: Vec3) -> f32 {
        let axis = self.b - self.a;
        ((point - self.a).dot(axis) / axis.length_squared().max(TINY)).clamp(0.0, 1.0)
    }

    /// The furthest that any of its surface is from another's.
    pub fn travel(&self, other: &Self) -> f32 {
        let growth =
            (self.radii[0] - other.radii[0]).abs() + (self.radii[1] - other.radii[1]).abs();
        self.a.distance_squared(other.a).max(self.b.distance_squared(other.b)).sqrt() + growth
    }
}

/// A square of a length that stands in for none, in m².
pub(super) const TINY: f32 = 1e-16;

/// Unlike `lerp`, it is exact between equal ends, so what is still does not tremble.
#[inline]
pub(super) fn mix<T>(from: T, to: T, share: f32) -> T
where
    T: Copy
        + std::ops::Sub<Output = T>
        + std::ops::Add<Output = T>
        + std::ops::Mul<f32, Output = T>,
{
    from + (to - from) * share
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    /// At the start and the end of the frame.
    pub path: [Solid; 2],
    pub plane: bool,
    /// The groups of one of the asset's own, whose path is in the model's frame.
    pub groups: Option<u64>,
    /// At the start and the end of the substep.
    pub before: Solid,
    pub now: Solid,
    pub travel: f32,
}

impl Obstacle {
    pub fn new(path: [Solid; 2], plane: bool, groups: Option<u64>) -> Self {
        Self { path, plane, groups, before: path[0], now: path[0], travel: 0.0 }
    }

    /// Moves on to a share of the frame, at which the model is at `root`.
    pub fn advance(&mut self, share: f32, root: &Isometry) {
        let [from, to] = self.path;
        let b = mix(from.b, to.b, share);
        let solid = Solid {
            a: mix(from.a, to.a, share),
            b: if self.plane { b.normalize_or(to.b) } else { b },
            radii: [0, 1].map(|end| mix(from.radii[end], to.radii[end], share)),
        };
        self.before = self.now;
        self.now = if self.groups.is_some() { solid.placed(self.plane, root) } else { solid };
        self.travel = self.now.travel(&self.before);
    }
}
