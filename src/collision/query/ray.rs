//! A ray against each kind of piece, in closed form.

use glam::DVec3;

use super::piece::{Facet, Piece};
use crate::collision::convex::Sweep;
use crate::collision::{Convex, Core, Triangle};

pub(super) struct Ray {
    origin: DVec3,
    translation: DVec3,
    /// These rows take an offset from the origin to a frame in which the ray is the unit along z.
    shear: [DVec3; 3],
}

/// The stretch of a line that lies inside a solid, and the normal where it enters.
#[derive(Clone, Copy)]
struct Span {
    enter: f64,
    leave: f64,
    normal: DVec3,
}

impl Span {
    const ALL: Self = Self { enter: f64::MIN, leave: f64::MAX, normal: DVec3::ZERO };

    /// What is left of it behind a plane, for a line that starts `height` above and gains `rise`.
    #[inline]
    fn clipped(self, normal: DVec3, height: f64, rise: f64) -> Option<Self> {
        let crossing = -height / rise;
        let span = match rise {
            0.0 => return (height <= 0.0).then_some(self),
            ..0.0 if crossing > self.enter => Self { enter: crossing, normal, ..self },
            0.0.. if crossing < self.leave => Self { leave: crossing, ..self },
            _ => self,
        };
        (span.enter <= span.leave).then_some(span)
    }

    /// Within `radius` of the origin.
    fn round(start: DVec3, step: DVec3, radius: f64) -> Option<Self> {
        let speed_squared = step.length_squared();
        if speed_squared == 0.0 {
            return (start.length() <= radius).then_some(Self::ALL);
        }
        // From the nearest point, which unlike the usual discriminant cancels nothing from afar.
        let middle = -start.dot(step) / speed_squared;
        let nearest = start + step * middle;
        let room = radius * radius - nearest.length_squared();
        let half = (room / speed_squared).sqrt();
        let normal = (nearest - step * half) / radius;
        (room >= 0.0).then_some(Self { enter: middle - half, leave: middle + half, normal })
    }

    fn cylinder(
        start: DVec3,
        step: DVec3,
        axis: DVec3,
        half_height: f64,
        radius: f64,
    ) -> Option<Self> {
        let (height, rise) = (start.dot(axis), step.dot(axis));
        Self::round(start - axis * height, step - axis * rise, radius)?
            .clipped(axis, height - half_height, rise)?
            .clipped(-axis, -height - half_height, -rise)
    }

    /// For two parts of one convex solid.
    fn joined(self, other: Self) -> Self {
        let leave = self.leave.max(other.leave);
        Self { leave, ..if other.enter < self.enter { other } else { self } }
    }
}

impl Ray {
    #[inline]
    pub fn new(origin: DVec3, translation: DVec3) -> Self {
        let z = translation.abs().max_position();
        let along = DVec3::AXES[z] / translation[z];
        let across = |axis: usize| DVec3::AXES[axis % 3] - along * translation[axis % 3];
        Self { origin, translation, shear: [across(z + 1), across(z + 2), along] }
    }

    #[inline]
    pub fn sweep(&self, piece: Piece<'_>, limit: f64) -> Sweep {
        let span = match piece {
            Piece::Triangle(triangle) => return self.triangle(triangle, limit),
            Piece::Convex(convex) => self.solid(convex),
            Piece::Plane(plane) => {
                let normal = plane.normal.as_dvec3();
                let height = normal.dot(self.origin) - f64::from(plane.offset);
                Span::ALL.clipped(normal, height, normal.dot(self.translation))
            }
        };
        match span.filter(|span| span.enter <= limit && span.leave >= 0.0) {
            None => Sweep::Miss,
            Some(span) if span.enter <= 0.0 => Sweep::Start,
            Some(span) => self.hit(span.enter, span.normal),
        }
    }

    #[inline]
    fn hit(&self, fraction: f64, normal: DVec3) -> Sweep {
        Sweep::Hit { fraction, normal, on_b: self.origin + self.translation * fraction }
    }

    /// Woop, Benthin and Wald (2013). A corner lands on the same point for every triangle that has
    /// it, and rounding never gives an edge's test the wrong sign, so the surface has no gaps.
    #[inline]
    pub fn triangle(&self, triangle: &Triangle, limit: f64) -> Sweep {
        let offsets = triangle.corners.map(|corner| corner.as_dvec3() - self.origin);
        let [a, b, c] =
            offsets.map(|p| glam::DVec2::new(self.shear[0].dot(p), self.shear[1].dot(p)));
        let shares = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        if shares.cmplt(DVec3::ZERO).any() && shares.cmpgt(DVec3::ZERO).any() {
            return Sweep::Miss;
        }
        let depths = DVec3::from(offsets.map(|offset| self.shear[2].dot(offset)));
        // Not a number if the ray lies in the plane, or has no length.
        let fraction = shares.dot(depths) / shares.element_sum();
        if !(0.0..=limit).contains(&fraction) {
            return Sweep::Miss;
        }
        self.hit(fraction.abs(), Facet::new(triangle).against(self.translation))
    }

    fn solid(&self, convex: &Convex<'_>) -> Option<Span> {
        let (start, step) = (self.origin - convex.centre, self.translation);
        match convex.core {
            Core::Point | Core::Triangle(_) => Span::round(start, step, convex.radius),
            Core::Segment { half } => {
                let tube = half.try_normalize().and_then(|axis| {
                    Span::cylinder(start, step, axis, half.length(), convex.radius)
                });
                let caps = [half, -half].map(|end| Span::round(start - end, step, convex.radius));
                caps.into_iter().chain([tube]).flatten().reduce(Span::joined)
            }
            Core::Cylinder { axis, half_height, radius } => {
                Span::cylinder(start, step, axis, half_height, radius)
            }
            Core::Hull { hull, position, rotation } => {
                let [start, step] =
                    [self.origin - position, step].map(|v| rotation.transpose() * v);
                let span = hull.planes().iter().try_fold(Span::ALL, |span, plane| {
                    let normal = plane.normal.as_dvec3();
                    span.clipped(
                        normal,
                        normal.dot(start) - f64::from(plane.offset),
                        normal.dot(step),
                    )
                })?;
                Some(Span { normal: rotation * span.normal, ..span })
            }
        }
    }
}
