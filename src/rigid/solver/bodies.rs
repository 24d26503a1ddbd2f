//! Bodies inside the solver, and their free motion.

use glam::{Mat3, Quat, Vec3};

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
    /// From gravity and forces.
    pub acceleration: Velocity,
    /// The shares of velocity and spin that a substep's damping leaves.
    decay: [f32; 2],
    /// In its own axes: the inertia, and its inverse.
    local: [Mat3; 2],
    gyroscopic: bool,
}

impl Inertial {
    pub const FIXED: Self = Self {
        inverse_mass: 0.0,
        inverse_inertia: Mat3::ZERO,
        orientation: Point([0.0, 0.0, 0.0, 1.0]),
        acceleration: Velocity::ZERO,
        decay: [1.0; 2],
        local: [Mat3::ZERO; 2],
        gyroscopic: false,
    };

    #[inline]
    pub fn rotation(&self) -> Quat {
        Quat::from_array(self.orientation.0)
    }

    #[inline]
    pub fn local_inverse_inertia(&self) -> &Mat3 {
        &self.local[1]
    }

    /// Applies a substep's forces.
    #[inline]
    pub fn accelerate(&self, motion: &mut Motion, h: f32) {
        let spin = motion.angular.xyz();
        let spin = if self.gyroscopic { self.precess(spin, h) } else { spin };
        motion.linear = (motion.linear.xyz() * self.decay[0] + self.acceleration.linear * h).into();
        motion.angular = (spin * self.decay[1] + self.acceleration.angular * h).into();
    }

    /// Moves the body on by a substep.
    #[inline]
    pub fn advance(&mut self, motion: &mut Motion, h: f32) {
        self.displace(motion, motion.linear.xyz() * h, motion.angular.xyz() * h);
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

    /// A midpoint step of Euler's equations, scaled so that it adds no energy.
    #[inline]
    fn precess(&self, spin: Vec3, h: f32) -> Vec3 {
        let [inertia, inverse] = &self.local;
        let rate = |spin: Vec3| *inverse * (*inertia * spin).cross(spin);
        let energy = |spin: Vec3| spin.dot(*inertia * spin);
        let before = self.rotation().conjugate() * spin;
        let after = before + rate(before + rate(before) * (0.5 * h)) * h;
        let scale = (energy(before) / energy(after)).sqrt();
        if scale.is_finite() { spin + self.rotation() * (after * scale - before) } else { spin }
    }
}

/// A body as a collision step begins, or with none the fixed world.
pub(super) fn prepare(body: Option<&Body>, gravity: Vec3, h: f32) -> (Motion, Inertial) {
    let Some(body) = body else { return (Motion::default(), Inertial::FIXED) };
    let (Velocity { linear, angular }, rotation) = (body.velocity(), body.pose().rotation);
    let motion = Motion { linear: linear.into(), angular: angular.into(), ..Motion::default() };
    let mut inertial = Inertial { orientation: Point(rotation.to_array()), ..Inertial::FIXED };
    if body.kind().has_mass() {
        inertial.inverse_mass = body.mass.inverse;
        inertial.inverse_inertia = rotated(&body.mass.inverse_inertia, rotation);
        inertial.local = [body.mass().inertia, body.mass.inverse_inertia];
    }
    if body.kind() == BodyKind::Dynamic {
        let (settings, force) = (body.settings(), body.state.force);
        inertial.acceleration = Velocity {
            linear: gravity * settings.gravity_scale + force.linear * inertial.inverse_mass,
            angular: inertial.inverse_inertia * force.angular,
        };
        inertial.decay =
            [settings.linear_damping, settings.angular_damping].map(|c| libm::expf(-c * h));
        inertial.gyroscopic = settings.gyroscopic;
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
pub(super) fn flush(value: f32) -> f32 {
    const BIAS: f32 = 1.0 / 65536.0;
    (value + BIAS) - BIAS
}
