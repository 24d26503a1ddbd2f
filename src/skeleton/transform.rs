//! A bone's place, turn and size.

use std::fmt::Display;

use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::math::{check_vector, checked_rotation};

/// The largest translation or scale: a kilometre, in micrometres.
const MAX_COMPONENT: f64 = 1e9;

/// A scale, then a rotation, then a translation.
///
/// Products are those of matrices, except that a shear is dropped. One arises only where a bone is
/// turned at a slant under an unevenly scaled parent.
#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, Deserialize, bytemuck::Pod, bytemuck::Zeroable,
)]
#[serde(default, deny_unknown_fields)]
#[repr(C)]
pub struct Transform {
    /// In the rig's own unit.
    pub translation: Vec3,
    /// Normalised on the way in.
    pub rotation: Quat,
    /// Along the bone's own axes. Negative mirrors.
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    /// A translation alone.
    pub const fn at(translation: Vec3) -> Self {
        Self { translation, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }

    /// The transform that a matrix with no shear makes. A mirror shows as a negative x scale.
    pub fn from_matrix(matrix: &Affine3A) -> Self {
        let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
        // A bone that is scaled to nothing has no rotation.
        let rotation = if rotation.is_finite() { rotation.normalize() } else { Quat::IDENTITY };
        Self { translation, rotation, scale }
    }

    /// The same, as a matrix.
    pub fn to_matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// Takes a point out of this frame.
    #[inline]
    pub fn transform(&self, point: Vec3) -> Vec3 {
        self.translation + self.rotation * (self.scale * point)
    }

    /// This transform in the frame of another, so that `outer * result` is `self`.
    pub fn seen_from(&self, outer: &Self) -> Self {
        let back = outer.rotation.conjugate();
        let rotation = outer.mirror(back * self.rotation);
        Self {
            translation: divide(back * (self.translation - outer.translation), outer.scale),
            rotation,
            scale: divide(self.scale, outer.scale_along(rotation)),
        }
    }

    /// A share of the way to another, turning the shorter way at a steady rate.
    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, share),
            rotation: self.rotation.slerp(other.rotation, share),
            scale: self.scale.lerp(other.scale, share),
        }
    }

    /// This transform with a unit rotation, or an error that calls it `name`. A rotation that is
    /// already unit keeps its bits, so that what was stored comes back the same.
    #[inline]
    pub(crate) fn checked(&self, name: impl Display) -> Result<Self> {
        let small = |vector: Vec3| vector.abs().cmple(Vec3::splat(MAX_COMPONENT as f32)).all();
        let unit = (self.rotation.length_squared() - 1.0).abs() < 1e-6;
        if unit && small(self.translation) && small(self.scale) {
            return Ok(*self);
        }
        check_vector(format_args!("{name}.translation"), self.translation, MAX_COMPONENT)?;
        check_vector(format_args!("{name}.scale"), self.scale, MAX_COMPONENT)?;
        let rotation = checked_rotation(format_args!("{name}.rotation"), self.rotation)?;
        Ok(Self { rotation, ..*self })
    }

    /// A child's rotation, as it appears through this transform's mirrors.
    #[inline]
    fn mirror(&self, rotation: Quat) -> Quat {
        let signs = self.scale.signum();
        let axis = rotation.xyz() * signs * signs.element_product();
        Quat::from_xyzw(axis.x, axis.y, axis.z, rotation.w)
    }

    /// What this transform scales each axis of a turned child by.
    #[inline]
    fn scale_along(&self, rotation: Quat) -> Vec3 {
        let size = self.scale.abs();
        if size.x == size.y && size.y == size.z {
            return self.scale;
        }
        Vec3::from(Vec3::AXES.map(|axis| (rotation * axis * size).length())) * self.scale.signum()
    }
}

impl std::ops::Mul for Transform {
    type Output = Self;

    /// Applies `inner`, then `self`.
    #[inline]
    fn mul(self, inner: Self) -> Self {
        Self {
            translation: self.transform(inner.translation),
            rotation: self.rotation * self.mirror(inner.rotation),
            scale: self.scale_along(inner.rotation) * inner.scale,
        }
    }
}

/// Under a parent that is scaled to nothing, any value is as good as another.
#[inline]
fn divide(value: Vec3, by: Vec3) -> Vec3 {
    Vec3::select(by.abs().cmplt(Vec3::splat(1e-20)), value, value / by)
}
