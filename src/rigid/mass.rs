//! A body's mass: from its shape, given, or some of each.

use glam::{Mat3, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::collision::{MAX_EXTENT, MassProperties, Shape};
use crate::error::{Result, check_positive, check_range, ensure};
use crate::math::check_vector;

/// The lightest and heaviest body, in kg. Their inertias, and the inverses, stay within a float.
const MASS: std::ops::RangeInclusive<f32> = 1e-12..=1e15;

/// Where a body's mass comes from. What is not given follows from its shape, as a uniform solid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MassDesc {
    /// In kg/m³. It is used only if no mass is given.
    pub density: f32,
    /// In kg.
    pub mass: Option<f32>,
    /// In the body's frame. Moving it leaves the inertia as it is.
    pub centre: Option<Vec3>,
    /// About the centre, in the body's frame, in kg·m².
    pub inertia: Option<Mat3>,
}

impl Default for MassDesc {
    /// As dense as water.
    fn default() -> Self {
        Self { density: 1000.0, mass: None, centre: None, inertia: None }
    }
}

impl MassDesc {
    /// A mass in kg, spread evenly.
    pub fn of(mass: f32) -> Self {
        Self { mass: Some(mass), ..Self::default() }
    }

    /// Checks every field, for a body of this shape.
    pub fn validate(&self, shape: &Shape) -> Result<()> {
        self.resolve(shape).map(drop)
    }

    /// The mass of a body of this shape. A shape with no volume has none.
    pub(super) fn resolve(&self, shape: &Shape) -> Result<Option<Mass>> {
        check_positive("body.density", self.density, 1e9)?;
        // Weighing a large compound is slow, and needless when all is given.
        let solid = match *self {
            Self { mass: Some(mass), centre: Some(centre), inertia: Some(inertia), .. } => {
                shape.has_volume().then_some(MassProperties { mass, centre, inertia })
            }
            _ => shape.mass_properties(self.density),
        };
        let Some(solid) = solid else { return Ok(None) };
        let mass = self.mass.unwrap_or(solid.mass);
        let centre = self.centre.unwrap_or(solid.centre);
        let inertia = self.inertia.unwrap_or(solid.inertia * (mass / solid.mass));
        check_positive("body.mass", mass, *MASS.end()).and(check_range("body.mass", mass, MASS))?;
        check_vector("body.centre", centre, MAX_EXTENT.into())?;

        let wide = inertia.as_dmat3();
        let scale = wide.x_axis.x + wide.y_axis.y + wide.z_axis.z;
        let minor = wide.x_axis.x * wide.y_axis.y - wide.x_axis.y * wide.y_axis.x;
        let inverse_inertia = wide.inverse().as_mat3();
        let sound = wide.abs_diff_eq(wide.transpose(), 1e-4 * scale)
            && [wide.x_axis.x, minor, wide.determinant()].iter().all(|&value| value > 0.0)
            && inverse_inertia.is_finite();
        ensure!(sound, InvalidArgument, "body.inertia must be symmetric and positive definite");
        let properties = MassProperties { mass, centre, inertia };
        Ok(Some(Mass { properties, inverse: 1.0 / mass, inverse_inertia }))
    }
}

/// Mass properties and their inverses, in the body's frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mass {
    pub properties: MassProperties,
    pub inverse: f32,
    pub inverse_inertia: Mat3,
}

impl Mass {
    /// Of a shape with no volume, which nothing can move.
    pub const NONE: Self = Self {
        properties: MassProperties { mass: 0.0, centre: Vec3::ZERO, inertia: Mat3::ZERO },
        inverse: 0.0,
        inverse_inertia: Mat3::ZERO,
    };
}

/// A tensor of the body's frame, in the world's.
#[inline]
pub(super) fn rotated(tensor: &Mat3, rotation: Quat) -> Mat3 {
    let axes = Mat3::from_quat(rotation);
    axes * *tensor * axes.transpose()
}
