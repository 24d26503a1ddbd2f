//! Finding the ground under wheels.
//!
//! Each collision step casts once for each wheel. Until the next, the ground is the plane that was
//! hit, moving with its owner, so the frame rate changes only how often a new plane is taken.

use arrayvec::ArrayVec;
use glam::{DVec3, Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::footing::{Carrier, Footing, MIN_COSINE};
use super::wheel::{Corner, ON_AXLE};
use super::{Sensor, Vehicle, Wheel};
use crate::collision::{Material, Probe, StartOverlap};
use crate::handle::Handle;
use crate::math::Pose;
use crate::rigid::{Body, Velocity};
use crate::scene::{Cast, Filter, Hit, MAX_CLUSTER, Owner, Scene, Subject};

/// A normal whose cosine with its face's is below this is that of an edge.
const EDGE_COSINE: f32 = 0.9999;
/// A cast starts this many radii above the bump stop, to find the ground that a wheel is buried in.
const HEADROOM: f32 = 0.5;
/// The least and the most radii by which a cast looks past the wheel, for ground that it may reach.
const LOOKAHEAD: [f32; 2] = [0.1, 4.0];

/// What a wheel has found.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Surface {
    #[serde(skip, default = "nobody")]
    pub owner: Owner,
    #[serde(skip)]
    pub user_data: u64,
    pub normal: Vec3,
    pub velocity: Vec3,
    pub part: u32,
    pub material: Material,
}

fn nobody() -> Owner {
    Owner::Body(Handle::default())
}

impl Sensor {
    /// How far below a wheel's centre the point is that it casts.
    fn reach(self, radius: f32) -> f32 {
        if self == Self::Ray { radius } else { 0.0 }
    }
}

/// A vehicle's place as a collision step begins.
struct Stance<'a> {
    /// Of the vehicle's axes, at its centre of mass.
    pose: Pose,
    /// Its rotation again.
    axes: Mat3,
    centre: Vec3,
    /// The most that a wheel's mount may move in the step, in metres.
    stride: f32,
    filter: Filter<'a>,
}

impl Vehicle {
    /// Gives each wheel its footing for `dt` seconds.
    pub(super) fn find_ground(&mut self, body: &Body, scene: &Scene<'_>, dt: f32) {
        let (chassis, host_id) = ([self.chassis], self.settings.host_id);
        let filter = Filter::default().on_layers(self.settings.mask).ignoring(&chassis);
        let Velocity { linear, angular } = body.velocity();
        let rotation = body.pose().rotation * self.frame.rotation;
        let stance = Stance {
            pose: Pose { position: body.centre(), rotation },
            axes: Mat3::from_quat(rotation),
            centre: self.build.centre,
            stride: (linear.length() + angular.length() * self.reach) * dt,
            filter: filter.ignoring_host_ids(host_id.as_slice()),
        };
        let wheels = self.settings.wheels.chunks(MAX_CLUSTER);
        let mut trails = self.trails.chunks_mut(MAX_CLUSTER);
        for (wheels, corners) in wheels.zip(self.corners.chunks_mut(MAX_CLUSTER)) {
            let trails = trails.next().unwrap_or_default();
            let mut hits = [None; MAX_CLUSTER];
            let hits = &mut hits[..wheels.len()];
            let mut casts = ArrayVec::<_, MAX_CLUSTER>::new();
            for (wheel, corner) in wheels.iter().zip(&*corners) {
                casts.push(stance.cast(wheel, corner, wheel.sensor));
            }
            scene.cast_cluster(&casts, trails, hits);
            drop(casts);
            for ((wheel, corner), hit) in wheels.iter().zip(corners).zip(hits) {
                stance.stand(wheel, corner, hit, scene);
            }
        }
    }
}

impl<'a> Stance<'a> {
    /// Where on its suspension a cast starts, and how far it goes.
    fn span(&self, wheel: &Wheel, sensor: Sensor) -> (f32, f32) {
        let [least, most] = LOOKAHEAD.map(|radii| radii * wheel.radius);
        let (top, bottom) = (wheel.suspension.min_length, wheel.suspension.max_length);
        let length = bottom - top + (least + self.stride).min(most);
        let (headroom, reach) = (HEADROOM * wheel.radius, sensor.reach(wheel.radius));
        (top - headroom, length + headroom + reach)
    }

    fn place(&self, wheel: &Wheel, corner: &Corner, length: f32) -> Vec3 {
        self.axes * (wheel.position + corner.down * length - self.centre)
    }

    #[inline(always)]
    fn cast<'c>(&self, wheel: &Wheel, corner: &'c Corner, sensor: Sensor) -> Cast<'c>
    where
        'a: 'c,
    {
        let (start, length) = self.span(wheel, sensor);
        let position = self.pose.position + self.place(wheel, corner, start).as_dvec3();
        let subject = match corner.probe.as_deref().filter(|_| sensor != Sensor::Ray) {
            Some(shape) => {
                let rotation = self.pose.rotation * corner.steered * ON_AXLE;
                Probe::new(shape, Pose { position, rotation }).into()
            }
            None => Subject::Point(position),
        };
        let translation = DVec3::from(self.axes * corner.down * length);
        let swept = matches!(subject, Subject::Shape(_));
        let start = if swept { StartOverlap::ReportEntering } else { StartOverlap::Ignore };
        Cast { subject, translation, start, filter: self.filter }
    }

    fn stand(&self, wheel: &Wheel, corner: &mut Corner, hit: &mut Option<Hit>, scene: &Scene<'_>) {
        let up = self.axes * -corner.down;
        let is_wall = |hit: &Hit| hit.normal.dot(up) < MIN_COSINE;
        let mut sensor = wheel.sensor;
        // A wall that a sweep grazes would hide the ground at its foot, and so would what it starts in.
        let misleads = |hit: &Hit| is_wall(hit) || hit.fraction == 0.0;
        if sensor != Sensor::Ray && hit.as_ref().is_some_and(misleads) {
            sensor = Sensor::Ray;
            scene.cast_cluster(
                &[self.cast(wheel, corner, sensor)],
                &mut [],
                std::slice::from_mut(hit),
            );
        }
        let hit = hit.as_ref().filter(|hit| !is_wall(hit));
        corner.footing = hit.map(|hit| self.footing(wheel, corner, sensor, hit));
        corner.state.surface = hit.zip(corner.footing.as_ref()).map(|(hit, footing)| {
            let Hit { owner, user_data, normal, part, material, .. } = *hit;
            let velocity = match footing.carrier {
                Carrier::Steady(velocity) => velocity.linear,
                _ => Vec3::ZERO,
            };
            Surface { owner, user_data, normal, velocity, part, material }
        });
    }

    fn footing(&self, wheel: &Wheel, corner: &Corner, sensor: Sensor, hit: &Hit) -> Footing {
        let (start, length) = self.span(wheel, sensor);
        let stop = self.place(wheel, corner, start + length * hit.fraction as f32);
        let (point, face) = ((hit.point - self.pose.position).as_vec3(), hit.face_normal);
        let back = self.axes.transpose();
        // A face's normal is exact, where a sweep's has a little noise.
        let on_face = hit.normal.dot(face) > EDGE_COSINE;
        let normal = if on_face { face } else { hit.normal };
        let reach = sensor.reach(wheel.radius);
        let way = match sensor {
            Sensor::Ray => corner.down,
            Sensor::Sphere => back * -normal,
            // In the wheel's middle plane: the true point would leap from rim to rim.
            Sensor::Cylinder => (back * -normal).reject_from_normalized(corner.axle).normalize(),
        };
        let patch = stop + self.axes * way * (wheel.radius - reach);
        let linear = hit.velocity + hit.angular_velocity.cross(patch - point);
        let velocity = Velocity { linear, angular: hit.angular_velocity };
        Footing {
            planes: [(normal, normal.dot(stop)), (face, face.dot(point) + wheel.radius)],
            on_edge: !on_face
                && sensor != Sensor::Ray
                && (back * face).dot(-corner.down) > MIN_COSINE,
            reach,
            offset: way * wheel.radius,
            friction: hit.material.friction,
            carrier: if velocity == Velocity::ZERO {
                Carrier::Still
            } else {
                Carrier::Steady(velocity)
            },
            centre: patch,
        }
    }
}
