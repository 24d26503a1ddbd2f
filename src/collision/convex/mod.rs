//! Distance, depth and sweeps between any two convex things, through their support points.
//!
//! All of it is in doubles. They cost the same as floats one at a time, and a 200 m triangle leaves
//! a float too few bits for a grazing capsule.

mod epa;
mod gjk;
mod simplex;

pub(crate) use gjk::{Separation, Sweep, separation, sweep};
use glam::{DMat3, DQuat, DVec3, Vec3};

use super::{Hull, Kind, Shape};
use crate::math::{Bounds, Isometry};

/// A convex thing in some frame: all within `radius` of a core.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Convex<'a> {
    pub core: Core<'a>,
    /// A point inside the core.
    pub centre: DVec3,
    pub radius: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Core<'a> {
    Point,
    /// From the centre to one end.
    Segment {
        half: DVec3,
    },
    Cylinder {
        axis: DVec3,
        half_height: f64,
        radius: f64,
    },
    Hull {
        hull: &'a Hull,
        position: DVec3,
        rotation: DMat3,
    },
    Triangle([DVec3; 3]),
}

impl<'a> Convex<'a> {
    /// A shape in a frame, if it is convex.
    #[inline]
    pub fn of(shape: &'a Shape, frame: &Isometry) -> Option<Self> {
        Self::placed(shape, frame.position.into(), frame.rotation.as_dquat().normalize())
    }

    /// The same, with a rotation that is unit in doubles.
    #[inline]
    pub fn placed(shape: &'a Shape, position: DVec3, rotation: DQuat) -> Option<Self> {
        let about = |core, radius: f32| Self { core, centre: position, radius: radius.into() };
        Some(match *shape.kind() {
            Kind::Sphere { radius } => about(Core::Point, radius),
            Kind::Capsule { radius, half_height } => {
                about(Core::Segment { half: rotation * DVec3::Y * f64::from(half_height) }, radius)
            }
            Kind::Cylinder { radius, half_height } => {
                let (half_height, radius) = (half_height.into(), radius.into());
                about(Core::Cylinder { axis: rotation * DVec3::Y, half_height, radius }, 0.0)
            }
            Kind::Hull(ref hull) => {
                let rotation = DMat3::from_quat(rotation);
                let centre = position + rotation * hull.centre().as_dvec3();
                Self { core: Core::Hull { hull, position, rotation }, centre, radius: 0.0 }
            }
            Kind::Compound(_) | Kind::Plane(_) | Kind::Triangles(_) => return None,
        })
    }

    #[inline]
    pub fn point(centre: DVec3) -> Self {
        Self { core: Core::Point, centre, radius: 0.0 }
    }

    #[inline]
    pub fn triangle(corners: [Vec3; 3]) -> Self {
        Self::fine_triangle(corners.map(DVec3::from))
    }

    #[inline]
    pub fn fine_triangle([a, b, c]: [DVec3; 3]) -> Self {
        Self { core: Core::Triangle([a, b, c]), centre: (a + b + c) * (1.0 / 3.0), radius: 0.0 }
    }

    pub fn moved(mut self, offset: DVec3) -> Self {
        self.centre += offset;
        match &mut self.core {
            Core::Hull { position, .. } => *position += offset,
            Core::Triangle(corners) => corners.iter_mut().for_each(|corner| *corner += offset),
            _ => {}
        }
        self
    }

    /// A point of the core that lies furthest along `direction`, which need not be a unit.
    #[inline(always)]
    pub fn support(&self, direction: DVec3) -> DVec3 {
        let towards = |half: DVec3| if half.dot(direction) > 0.0 { half } else { -half };
        match self.core {
            Core::Point => self.centre,
            Core::Segment { half } => self.centre + towards(half),
            Core::Cylinder { axis, half_height, radius } => {
                // Unlike subtracting the part along the axis, this is square to it however short.
                let across = axis.cross(direction).cross(axis).normalize_or_zero();
                self.centre + towards(axis * half_height) + across * radius
            }
            Core::Hull { hull, position, ref rotation } => {
                position + *rotation * furthest_vertex(hull, rotation.transpose() * direction)
            }
            Core::Triangle([a, b, c]) => {
                let better = if (b - a).dot(direction) > 0.0 { b } else { a };
                if (c - better).dot(direction) > 0.0 { c } else { better }
            }
        }
    }

    /// The corners of the smallest box around it.
    #[inline]
    pub fn extent(&self) -> [DVec3; 2] {
        let reach = match self.core {
            Core::Point => DVec3::ZERO,
            Core::Segment { half } => half.abs(),
            Core::Hull { hull, rotation, .. } if hull.half_extents().is_some() => {
                rotation.abs() * hull.half_extents().unwrap_or_default().as_dvec3()
            }
            _ => {
                let side = |sign: f64| {
                    let along = |axis: usize| self.support(DVec3::AXES[axis] * sign)[axis];
                    DVec3::new(along(0), along(1), along(2)) + self.radius * sign
                };
                return [side(-1.0), side(1.0)];
            }
        } + self.radius;
        [self.centre - reach, self.centre + reach]
    }
}

/// A box of floats that holds a box of doubles.
#[inline]
pub(super) fn enclosing([min, max]: [DVec3; 2]) -> Bounds {
    let (min, max) = (min.as_vec3(), max.as_vec3());
    Bounds { min: min - min.abs() * f32::EPSILON, max: max + max.abs() * f32::EPSILON }
}

#[inline]
fn furthest_vertex(hull: &Hull, direction: DVec3) -> DVec3 {
    if let Some(half) = hull.half_extents().map(DVec3::from) {
        return DVec3::select(direction.cmpgt(DVec3::ZERO), half, -half);
    }
    let mut best = (0, f64::MIN);
    for (index, vertex) in hull.vertices().iter().enumerate() {
        let height = vertex.as_dvec3().dot(direction);
        if height > best.1 {
            best = (index, height);
        }
    }
    hull.vertices()[best.0].into()
}
