//! Bodies inside the solver.

use glam::{DVec3, Mat3, Quat, Vec3};

use crate::rigid::mass::rotated;
use crate::rigid::{Body, BodyKind, Velocity};
use crate::simd::Point;

/// What contacts read and write of a body: one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct Motion {
    pub linear: Point,
    pub angular: Point,
    /// How far its centre has gone since the collision step began.
    pub travel: Point,
    /// The sum of its spin over that time.
    pub turn: Point,
}

/// The rest of a body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Inertial {
    pub inverse_mass: f32,
    /// In world axes, as the collision step began.
    pub inverse_inertia: Mat3,
    /// Its rotation, where lanes can gather it.
    pub orientation: Point,
    /// Its centre of mass, as the collision step began.
    pub centre: DVec3,
    pub jointed: bool,
    /// From gravity and forces.
    pub acceleration: Velocity,
    /// In its own axes.
    pub local_inverse_inertia: Mat3,
}

impl Inertial {
    pub const FIXED: Self = Self {
        inverse_mass: 0.0,
        inverse_inertia: Mat3::ZERO,
        orientation: Point([0.0, 0.0, 0.0, 1.0]),
        centre: DVec3::ZERO,
        jointed: false,
        acceleration: Velocity::ZERO,
        local_inverse_inertia: Mat3::ZERO,
    };

    #[inline]
    pub fn rotation(&self) -> Quat {
        Quat::from_array(self.orientation.0)
    }

    #[inline]
    pub fn displace(&mut self, motion: &mut Motion, travel: Vec3, turn: Vec3) {
        motion.travel += travel.into();
        motion.turn += turn.into();
        // tan(θ/2) to third order, so that normalising gives the whole angle.
        let half = turn * (0.5 + turn.length_squared() / 24.0);
        let rotation = Quat::from_xyzw(half.x, half.y, half.z, 1.0) * self.rotation();
        self.orientation = Point(rotation.normalize().to_array());
    }
}

/// A body as a collision step begins, or with none the fixed world.
pub(super) fn prepare(body: Option<&Body>, gravity: Vec3) -> (Motion, Inertial) {
    let Some(body) = body else { return (Motion::default(), Inertial::FIXED) };
    let (Velocity { linear, angular }, rotation) = (body.velocity(), body.pose().rotation);
    let motion = Motion { linear: linear.into(), angular: angular.into(), ..Motion::default() };
    let mut inertial = Inertial { orientation: Point(rotation.to_array()), ..Inertial::FIXED };
    (inertial.centre, inertial.jointed) = (body.centre(), body.jointed && body.kind().has_mass());
    if body.kind().has_mass() {
        inertial.inverse_mass = body.mass.inverse;
        inertial.inverse_inertia = rotated(&body.mass.inverse_inertia, rotation);
        inertial.local_inverse_inertia = body.mass.inverse_inertia;
    }
    if body.kind() == BodyKind::Dynamic {
        let (settings, force) = (body.settings(), body.state.force);
        inertial.acceleration = Velocity {
            linear: gravity * settings.gravity_scale + force.linear * inertial.inverse_mass,
            angular: inertial.inverse_inertia * force.angular,
        };
    }
    (motion, inertial)
}

/// What a collision step did to a body.
#[derive(Clone, Copy, Debug)]
pub(in crate::rigid) struct Outcome {
    pub velocity: Velocity,
    pub travel: Vec3,
    /// Roughly the axis of its turn, times the angle.
    pub turn: Vec3,
    pub rotation: Quat,
}

impl Outcome {
    #[inline]
    pub(super) fn new(motion: &Motion, inertial: &Inertial) -> Self {
        let [linear, angular, travel, turn] =
            [motion.linear, motion.angular, motion.travel, motion.turn]
                .map(|point| point.xyz().map(flush));
        let rotation = Quat::from_array(inertial.orientation.0.map(flush));
        Self { velocity: Velocity { linear, angular }, travel, turn, rotation }
    }

    pub fn is_finite(&self) -> bool {
        let Self { velocity: Velocity { linear, angular }, travel, turn, rotation } = *self;
        (linear + angular + travel + turn).is_finite() && rotation.is_finite()
    }
}

/// Rounds to a multiple of 2⁻⁴⁰. That keeps denormals out of the state, and negative zero, which
/// an empty lane beside a constraint can turn positive.
#[inline]
pub(crate) fn flush(value: f32) -> f32 {
    const BIAS: f32 = 1.0 / 65536.0;
    (value + BIAS) - BIAS
}
