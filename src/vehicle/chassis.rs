//! The chassis, as its parts see it: in the vehicle's frame.

use glam::{Mat3, Quat, Vec3};

use crate::collision::MassProperties;
use crate::math::Isometry;
use crate::rigid::{Port, Velocity};

/// How its mass is spread.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Build {
    pub mass: f32,
    pub centre: Vec3,
    pub inertia: Mat3,
    pub inverse_inertia: Mat3,
}

impl Build {
    /// Of a body in which the vehicle has a frame.
    pub fn new(body: &MassProperties, frame: &Isometry) -> Self {
        let axes = Mat3::from_quat(frame.rotation);
        let inertia = axes.transpose() * body.inertia * axes;
        let inverse_inertia = inertia.as_dmat3().inverse().as_mat3();
        let centre = frame.inverse_transform(body.centre);
        Self { mass: body.mass, centre, inertia, inverse_inertia }
    }

    /// The speed that a unit impulse along a unit direction gives the point at `arm` from the centre.
    pub fn mobility(&self, arm: Vec3, direction: Vec3) -> f32 {
        let lever = arm.cross(direction);
        1.0 / self.mass + lever.dot(self.inverse_inertia * lever)
    }
}

/// How it is moving in one interval, and what its parts have put on it so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chassis {
    /// From the vehicle's axes to the world's, and back.
    pub to_world: Mat3,
    pub to_local: Mat3,
    /// How far its centre has gone since the collision step began, in the world's axes.
    pub travel: Vec3,
    pub centre: Vec3,
    pub velocity: Velocity,
    pub load: Velocity,
}

impl Chassis {
    /// `frame` is the vehicle's rotation in the body.
    #[inline]
    pub fn new(port: &Port, frame: Quat, centre: Vec3) -> Self {
        let to_world = Mat3::from_quat(port.rotation * frame);
        let (to_local, Velocity { linear, angular }) = (to_world.transpose(), port.velocity);
        let velocity = Velocity { linear: to_local * linear, angular: to_local * angular };
        Self { to_world, to_local, travel: port.travel, centre, velocity, load: Velocity::ZERO }
    }

    #[inline]
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity.linear + self.velocity.angular.cross(point - self.centre)
    }

    /// Where a point is now, in the world's axes, from where the centre began the collision step.
    #[inline]
    pub fn place(&self, point: Vec3) -> Vec3 {
        self.travel + self.to_world * (point - self.centre)
    }

    #[inline]
    pub fn push(&mut self, force: Vec3, point: Vec3) {
        self.load.linear += force;
        self.load.angular += (point - self.centre).cross(force);
    }
}
