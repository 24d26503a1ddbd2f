//! Poses and bounds, over `glam`'s vectors.

use std::fmt::Display;

use glam::{DVec3, Mat3, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::error::{Result, ensure};

/// How far from a world's origin anything may be placed, in metres. A double still resolves a
/// tenth of a micrometre there.
pub const MAX_COORDINATE: f64 = 1e9;

/// A position and a rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// In metres, from the world's origin.
    pub position: DVec3,
    /// Normalised on the way in.
    pub rotation: Quat,
}

impl Pose {
    /// At the origin, unrotated.
    pub const IDENTITY: Self = Self::at(DVec3::ZERO);

    /// An unrotated pose.
    pub const fn at(position: DVec3) -> Self {
        Self { position, rotation: Quat::IDENTITY }
    }

    /// Takes a point from this frame to the world's.
    pub fn transform(&self, point: Vec3) -> DVec3 {
        // A float quaternion is unit only to 1e-7, which would scale a far point by millimetres.
        self.position + self.rotation.as_dquat().normalize() * point.as_dvec3()
    }

    /// This pose in the frame of another.
    pub fn seen_from(&self, outer: &Self) -> Self {
        let back = outer.rotation.conjugate();
        let position = back.as_dquat().normalize() * (self.position - outer.position);
        Self { position, rotation: back * self.rotation }
    }

    /// This pose in floats, for one that is near its origin.
    pub(crate) fn near(&self) -> Isometry {
        Isometry { position: self.position.as_vec3(), rotation: self.rotation }
    }

    /// This pose with a unit rotation, or an error that calls it `name`.
    pub(crate) fn checked(&self, name: impl Display) -> Result<Self> {
        check_vector(format_args!("{name}.position"), self.position, MAX_COORDINATE)?;
        let rotation = checked_rotation(format_args!("{name}.rotation"), self.rotation)?;
        Ok(Self { position: self.position, rotation })
    }
}

impl From<Isometry> for Pose {
    #[inline]
    fn from(Isometry { position, rotation }: Isometry) -> Self {
        Self { position: position.into(), rotation }
    }
}

impl std::ops::Mul for Pose {
    type Output = Self;

    /// Applies `inner`, then `self`.
    fn mul(self, inner: Self) -> Self {
        let position = self.position + self.rotation.as_dquat().normalize() * inner.position;
        Self { position, rotation: self.rotation * inner.rotation }
    }
}

/// The axis of the shorter way to a rotation, times the angle. It stays exact for small ones.
pub(crate) fn rotation_vector(rotation: Quat) -> Vec3 {
    let rotation = if rotation.w < 0.0 { -rotation } else { rotation };
    let sin = rotation.xyz().length();
    rotation.xyz() * if sin > 1e-6 { 2.0 * libm::atan2f(sin, rotation.w) / sin } else { 2.0 }
}

/// A position and a rotation near an origin: one frame, seen from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Isometry {
    /// In metres.
    pub position: Vec3,
    /// A unit quaternion.
    pub rotation: Quat,
}

impl Isometry {
    /// At the origin, unrotated.
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    /// An unrotated frame.
    pub const fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY }
    }

    /// Takes a point out of this frame.
    #[inline]
    pub fn transform(&self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }

    /// Takes a point into this frame.
    #[inline]
    pub fn inverse_transform(&self, point: Vec3) -> Vec3 {
        self.rotation.conjugate() * (point - self.position)
    }

    /// The outer frame, seen from this one.
    #[inline]
    pub fn inverse(&self) -> Self {
        let rotation = self.rotation.conjugate();
        Self { position: rotation * -self.position, rotation }
    }
}

impl std::ops::Mul for Isometry {
    type Output = Self;

    /// Applies `inner`, then `self`.
    #[inline]
    fn mul(self, inner: Self) -> Self {
        Self { position: self.transform(inner.position), rotation: self.rotation * inner.rotation }
    }
}

/// A box aligned with the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// The smallest box around some points. With none, `min` lies above `max`.
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let empty = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
        points.into_iter().fold(empty, |b, p| Self { min: b.min.min(p), max: b.max.max(p) })
    }

    /// The lengths of the sides.
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// The point halfway between the corners.
    #[inline]
    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// The smallest box around both.
    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// This box, larger by `margin` on every side.
    #[inline]
    pub fn grown(&self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the two overlap or touch.
    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// Whether all of `other` lies inside.
    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    /// The smallest box around this one, taken out of a frame.
    #[inline]
    pub fn transformed(&self, frame: &Isometry) -> Self {
        let centre = frame.transform(self.centre());
        let reach = Mat3::from_quat(frame.rotation).abs() * (self.size() * 0.5);
        Self { min: centre - reach, max: centre + reach }
    }
}

/// Checks that no component is NaN or larger than `limit`.
#[inline(never)]
pub(crate) fn check_vector<V>(name: impl Display, vector: V, limit: f64) -> Result<()>
where
    V: Into<DVec3> + Display + Copy,
{
    ensure!(
        vector.into().abs().cmple(DVec3::splat(limit)).all(),
        InvalidArgument,
        "{name} must be finite and within ±{limit}, got {vector}"
    );
    Ok(())
}

/// A quaternion of about unit length made exactly so, or an error that calls it `name`.
#[inline(never)]
pub(crate) fn checked_rotation(name: impl Display, rotation: Quat) -> Result<Quat> {
    let unit = (0.25..=4.0).contains(&rotation.length_squared());
    ensure!(unit, InvalidArgument, "{name} must be a unit quaternion, got {rotation}");
    Ok(rotation.normalize())
}

/// The unit vector along `vector`, or an error that calls it `name`.
#[inline(never)]
pub(crate) fn checked_direction(name: impl Display, vector: Vec3) -> Result<Vec3> {
    let direction = vector.as_dvec3().normalize_or_zero();
    ensure!(
        direction != DVec3::ZERO,
        InvalidArgument,
        "{name} must be finite and not zero, got {vector}"
    );
    Ok(direction.as_vec3())
}
