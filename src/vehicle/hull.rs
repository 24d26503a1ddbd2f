//! A hull in water: buoyancy and drag, from the part of the chassis's shape that is under it.

use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::chassis::{Build, Chassis};
use crate::collision::Shape;
use crate::error::{Result, check_range};
use crate::math::{Isometry, MAX_COORDINATE, check_vector, checked_direction};
use crate::rigid::Velocity;

/// The water at a vehicle, as a plane in world space. On waves, set it anew in each step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Water {
    /// Any point on its surface.
    pub point: DVec3,
    /// Out of it, of any length. A hull slides down a slope, as on a wave.
    pub normal: Vec3,
    /// Of its current, in m/s.
    pub velocity: Vec3,
    /// In kg/m³.
    pub density: f32,
}

impl Default for Water {
    /// Still fresh water below y = 0.
    fn default() -> Self {
        Self { point: DVec3::ZERO, normal: Vec3::Y, velocity: Vec3::ZERO, density: 1000.0 }
    }
}

impl Water {
    /// With a unit normal, if every field is in its range.
    pub(crate) fn checked(&self) -> Result<Self> {
        check_vector("point", self.point, MAX_COORDINATE)?;
        check_vector("velocity", self.velocity, 1e3)?;
        check_range("density", self.density, 0.0..=1e5)?;
        Ok(Self { normal: checked_direction("normal", self.normal)?, ..*self })
    }
}

/// How a chassis's shape meets water. Where a compound's children overlap, each counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hull {
    /// The share of its volume that keeps water out: 1 for a boat, and less to sink.
    pub buoyancy: f32,
    /// The drag coefficients of faces that look along x, y and z. That of y makes it plane.
    pub drag: Vec3,
    /// The coefficient of friction of its wetted skin.
    pub skin_friction: f32,
    /// What damps its bobbing, as the waves that it makes would: pressure over density and speed,
    /// in m/s.
    pub damping: f32,
}

impl Default for Hull {
    fn default() -> Self {
        Self { buoyancy: 1.0, drag: Vec3::ONE, skin_friction: 0.004, damping: 1.0 }
    }
}

/// Water in the vehicle's frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sea {
    pub up: Vec3,
    /// Of the surface above the centre of mass.
    pub level: f32,
    pub current: Vec3,
    pub density: f32,
}

/// What water does to a hull.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Immersion {
    /// In m³, and its first moment about the centre of mass.
    pub volume: f32,
    moment: Vec3,
    drag: Velocity,
}

/// A shape's triangles, in a frame.
pub(super) fn plating(shape: &Shape, frame: &Isometry) -> Vec<[Vec3; 3]> {
    let mut triangles = Vec::new();
    shape.draw(&frame.inverse(), &mut |figure| {
        let mesh = figure.into_mesh();
        let corners = mesh.indices.as_chunks::<3>().0.iter();
        triangles.extend(corners.map(|corners| corners.map(|i| mesh.positions[i as usize])));
    });
    // Round shapes lose volume to their facets, and would float too low.
    if let Some(solid) = shape.mass_properties(1.0) {
        let centre = frame.inverse_transform(solid.centre);
        let cone = |corners: &[Vec3; 3]| {
            let [a, b, c] = corners.map(|corner| corner - centre);
            a.dot(b.cross(c)) / 6.0
        };
        let scale = libm::cbrtf(solid.mass / triangles.iter().map(cone).sum::<f32>());
        triangles.as_flattened_mut().iter_mut().for_each(|it| *it = centre.lerp(*it, scale));
    }
    triangles
}

impl Hull {
    pub(super) fn validate(&self) -> Result<()> {
        check_fields!(self; buoyancy: 0.0..=1.0, skin_friction: 0.0..=10.0, damping: 0.0..=100.0);
        let mut drags = self.drag.to_array().into_iter().zip(["x", "y", "z"]);
        drags.try_for_each(|(it, axis)| check_range(format_args!("drag.{axis}"), it, 0.0..=100.0))
    }

    pub(super) fn immerse(&self, plating: &[[Vec3; 3]], sea: &Sea, chassis: &Chassis) -> Immersion {
        // Cones from a point on the surface need no lid.
        let apex = sea.up * sea.level;
        let flow = Velocity { linear: chassis.velocity.linear - sea.current, ..chassis.velocity };
        let mut sum = Immersion::default();
        for corners in plating {
            let wet = below(corners.map(|corner| corner - chassis.centre), sea);
            for last in 2..wet.len() {
                let [a, b, c] = [wet[0], wet[last - 1], wet[last]];
                let (normal, twice_area) = (b - a).cross(c - a).normalize_and_length();
                let volume = (a - apex).dot(normal) * twice_area / 6.0;
                sum.volume += volume;
                sum.moment += (a + b + c + apex) * (volume / 4.0);
                for arm in [a.midpoint(b), b.midpoint(c), c.midpoint(a)] {
                    let velocity = flow.linear + flow.angular.cross(arm);
                    let force = self.stress(normal, velocity, sea.up) * (twice_area / 6.0);
                    sum.drag.linear += force * sea.density;
                    sum.drag.angular += arm.cross(force) * sea.density;
                }
            }
        }
        sum
    }

    /// The force on a square metre of skin that moves through water of unit density.
    fn stress(&self, normal: Vec3, velocity: Vec3, up: Vec3) -> Vec3 {
        let into = velocity.dot(normal);
        let along = velocity - normal * into;
        let pressure = 0.5 * self.drag.dot(normal * normal) * into * into.max(0.0);
        let bobbing = self.damping * normal.dot(up).abs() * velocity.dot(up);
        -normal * pressure - along * (0.5 * self.skin_friction * along.length()) - up * bobbing
    }

    /// The force and torque of an immersion for `h` seconds, under a strength of gravity.
    pub(super) fn load(
        &self,
        immersion: &Immersion,
        sea: &Sea,
        chassis: &Chassis,
        build: &Build,
        gravity: f32,
        h: f32,
    ) -> Velocity {
        let Immersion { volume, moment, drag: Velocity { linear, angular } } = *immersion;
        // Drag is taken at the interval's end, or it would throw a light hull back out.
        let power = -linear.dot(chassis.velocity.linear - sea.current)
            - angular.dot(chassis.velocity.angular);
        let decay =
            linear.length_squared() / build.mass + angular.dot(build.inverse_inertia * angular);
        let share = if power > 0.0 { power / (power + h * decay) } else { 0.0 };
        let lift = sea.up * (self.buoyancy * sea.density * gravity);
        Velocity {
            linear: lift * volume + linear * share,
            angular: moment.cross(lift) + angular * share,
        }
    }
}

/// The part of a triangle that is under water.
fn below(corners: [Vec3; 3], sea: &Sea) -> ArrayVec<Vec3, 4> {
    let depths = corners.map(|corner| sea.level - corner.dot(sea.up));
    let mut wet = ArrayVec::new();
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        if depths[from] > 0.0 {
            wet.push(corners[from]);
        }
        if (depths[from] > 0.0) != (depths[to] > 0.0) {
            wet.push(corners[from].lerp(corners[to], depths[from] / (depths[from] - depths[to])));
        }
    }
    wet
}
