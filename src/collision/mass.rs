//! Mass, centre and inertia of uniform solids.

use std::f64::consts::PI;

use glam::{DMat3, DVec3, Mat3, Vec3};

use super::{Hull, Kind, Shape};

/// How a solid's mass is spread, in the solid's own frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MassProperties {
    /// In kilograms.
    pub mass: f32,
    /// The centre of mass.
    pub centre: Vec3,
    /// About the centre, in kg·m².
    pub inertia: Mat3,
}

/// A solid of unit density.
pub(super) struct Moments {
    volume: f64,
    pub centre: DVec3,
    /// The integral of `r rᵀ`, with `r` from the centre.
    spread: DMat3,
}

impl Shape {
    /// Its mass when filled to a density in kg/m³. Planes, meshes and height fields have none.
    /// Where a compound's children overlap, each counts.
    pub fn mass_properties(&self, density: f32) -> Option<MassProperties> {
        let Moments { volume, centre, spread } = Moments::of(self)?;
        let DVec3 { x, y, z } = DVec3::new(spread.x_axis.x, spread.y_axis.y, spread.z_axis.z);
        let inertia = DMat3::from_diagonal(DVec3::splat(x + y + z)) - spread;
        Some(MassProperties {
            mass: (volume * f64::from(density)) as f32,
            centre: centre.as_vec3(),
            inertia: (inertia * f64::from(density)).as_mat3(),
        })
    }
}

impl Moments {
    fn of(shape: &Shape) -> Option<Self> {
        Some(match *shape.kind() {
            Kind::Sphere { radius } => Self::round(radius.into(), 0.0, true),
            Kind::Capsule { radius, half_height } => {
                Self::round(radius.into(), half_height.into(), true)
            }
            Kind::Cylinder { radius, half_height } => {
                Self::round(radius.into(), half_height.into(), false)
            }
            Kind::Hull(ref hull) => Self::of_hull(hull),
            Kind::Compound(ref compound) => {
                let placed = compound.present().filter_map(|child| {
                    let Self { volume, centre, spread } = Self::of(&child.shape)?;
                    let turn = DMat3::from_quat(child.frame.rotation.as_dquat().normalize());
                    let centre = child.frame.position.as_dvec3() + turn * centre;
                    Some(Self { volume, centre, spread: turn * spread * turn.transpose() })
                });
                Self::sum(compound.children()[0].frame.position.into(), placed)
            }
            Kind::Plane(_) | Kind::Triangles(_) => return None,
        })
    }

    /// A cylinder of radius `r` and half height `h`, with or without half a ball on each end.
    fn round(r: f64, h: f64, capped: bool) -> Self {
        let tube = 2.0 * PI * r * r * h;
        let ball = if capped { 4.0 / 3.0 * PI * r * r * r } else { 0.0 };
        let across = (tube / 4.0 + ball / 5.0) * r * r;
        let along = tube * h * h / 3.0 + ball * (r * r / 5.0 + 0.75 * r * h + h * h);
        let spread = DMat3::from_diagonal(DVec3::new(across, along, across));
        Self { volume: tube + ball, centre: DVec3::ZERO, spread }
    }

    pub fn of_hull(hull: &Hull) -> Self {
        if let Some(half) = hull.half_extents().map(DVec3::from) {
            let volume = 8.0 * half.element_product();
            let spread = DMat3::from_diagonal(half * half * (volume / 3.0));
            return Self { volume, centre: DVec3::ZERO, spread };
        }
        let apex = hull.vertices()[0].as_dvec3();
        let tetrahedra = hull.triangles().map(|corners| {
            let [a, b, c] = corners.map(|v| hull.vertices()[usize::from(v)].as_dvec3());
            let volume = (a - apex).dot((b - apex).cross(c - apex)) / 6.0;
            let centre = (apex + a + b + c) / 4.0;
            let spread: DMat3 = [apex, a, b, c].map(|p| outer(p - centre)).into_iter().sum();
            Self { volume, centre, spread: spread * (volume / 20.0) }
        });
        Self::sum(apex, tetrahedra)
    }

    /// Adds solids up about a point `near` them, so that little cancels.
    fn sum(near: DVec3, solids: impl Iterator<Item = Self>) -> Self {
        let (mut volume, mut moment, mut spread) = (0.0, DVec3::ZERO, DMat3::ZERO);
        for solid in solids {
            volume += solid.volume;
            moment += (solid.centre - near) * solid.volume;
            spread += solid.spread + outer(solid.centre - near) * solid.volume;
        }
        let offset = moment / volume;
        Self { volume, centre: near + offset, spread: spread - outer(offset) * volume }
    }
}

fn outer(v: DVec3) -> DMat3 {
    DMat3::from_cols(v * v.x, v * v.y, v * v.z)
}
