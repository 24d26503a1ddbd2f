//! A rigid thing on its way through a frame, which particles may push aside.
//!
//! A body has already taken its step when particles meet it. So they push a stand-in, which follows
//! the body's path at an offset. The body then gets the stand-in's change of velocity, and enough
//! more to make up the offset in its next step. That surplus is taken back afterwards, so momentum
//! is kept.

use glam::{Affine3A, DAffine3, DVec3, Mat3, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::collision::MassProperties;
use crate::error::Result;
use crate::math::Pose;
use crate::rigid::Velocity;

/// What a stand-in carries from one frame to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lead {
    /// From the body to the stand-in.
    pub offset: Velocity,
    /// What the body was given to catch up.
    pub surplus: Velocity,
}

impl Lead {
    pub fn validate(&self) -> Result<()> {
        self.offset.validate().and(self.surplus.validate())
    }
}

#[derive(Clone, Copy, Debug)]
struct Inertia {
    mass: f32,
    /// In the world's axes.
    tensor: Mat3,
    inverse_tensor: Mat3,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mount {
    /// Of its centre, at the start and the end of the frame.
    path: [Pose; 2],
    /// In its own frame.
    centre: Vec3,
    inertia: Option<Inertia>,
    /// How far it is off its path, and how fast that grows.
    shift: Velocity,
    gain: Velocity,
    /// What was added to those two in this substep.
    fresh: [Velocity; 2],
    was_pushed: bool,
    /// Of its centre, at the start and the end of the substep.
    placed: [Pose; 2],
}

impl Mount {
    /// One that nothing moves off its path.
    pub fn fixed(path: [Pose; 2], centre: Vec3) -> Self {
        let path = path.map(|pose| Pose { position: pose.transform(centre), ..pose });
        let (shift, gain, fresh) = (Velocity::ZERO, Velocity::ZERO, [Velocity::ZERO; 2]);
        Self { path, centre, inertia: None, shift, gain, fresh, was_pushed: false, placed: path }
    }

    /// One that has a `share` of a body's mass. Others that push the body have the rest.
    pub fn yielding(path: [Pose; 2], mass: &MassProperties, share: f32, lead: Lead) -> Self {
        let axes = Mat3::from_quat(path[1].rotation);
        let tensor = axes * (mass.inertia * share) * axes.transpose();
        let inverse_tensor = tensor.as_dmat3().inverse().as_mat3();
        Self {
            inertia: Some(Inertia { mass: mass.mass * share, tensor, inverse_tensor }),
            shift: lead.offset,
            gain: sum(Velocity::ZERO, lead.surplus, -1.0),
            ..Self::fixed(path, mass.centre)
        }
    }

    /// Measures its path from `origin` from now on. If it has `jumped`, it is at the end throughout.
    pub fn begin(&mut self, origin: DVec3, jumped: bool) {
        self.path.iter_mut().for_each(|pose| pose.position -= origin);
        if jumped {
            self.path[0] = self.path[1];
        }
    }

    /// Takes a substep of `h` seconds, between two shares of the frame that remain.
    pub fn advance(&mut self, remaining: [f32; 2], h: f32) {
        let before = self.at(remaining[0]);
        self.shift = sum(self.shift, self.gain, h);
        (self.placed, self.fresh) = ([before, self.at(remaining[1])], [Velocity::ZERO; 2]);
    }

    fn at(&self, remaining: f32) -> Pose {
        let [from, to] = self.path;
        let start =
            if from.rotation.dot(to.rotation) < 0.0 { -from.rotation } else { from.rotation };
        let turn = Quat::from_vec4((self.shift.angular * 0.5).extend(1.0));
        let position = to.position + (from.position - to.position) * f64::from(remaining);
        Pose {
            position: position + self.shift.linear.as_dvec3(),
            rotation: (turn * (to.rotation + (start - to.rotation) * remaining)).normalize(),
        }
    }

    /// From its own frame to the particles'.
    fn frame(&self, centre: Pose) -> DAffine3 {
        DAffine3::from_rotation_translation(centre.rotation.as_dquat().normalize(), centre.position)
            * DAffine3::from_translation(-self.centre.as_dvec3())
    }

    /// Where the particles' origin ends the frame, in its own. Floats are exact enough near there.
    pub fn foothold(&self) -> DVec3 {
        self.frame(self.path[1]).inverse().translation
    }

    /// From the particles' frame to its own, less `foothold`, at the start and the end of the substep.
    pub fn inverse_frames(&self, foothold: DVec3) -> [Affine3A; 2] {
        self.placed.map(|pose| {
            let inverse = self.frame(pose).inverse();
            let translation = (inverse.translation - foothold).as_vec3();
            Affine3A::from_mat3_translation(inverse.matrix3.as_mat3(), translation)
        })
    }

    /// Where a point of its own frame is now.
    pub fn place_of(&self, local: Vec3) -> Vec3 {
        let point = self.placed[1].transform(local - self.centre).as_vec3();
        point + self.yielded_at(point)[0]
    }

    #[inline]
    pub fn yields(&self) -> bool {
        self.inertia.is_some()
    }

    #[inline]
    fn arm(&self, point: Vec3) -> Vec3 {
        point - self.placed[1].position.as_vec3()
    }

    /// How far it has been pushed at a point in this substep, and the velocity that it gained there.
    #[inline]
    pub fn yielded_at(&self, point: Vec3) -> [Vec3; 2] {
        self.fresh.map(|fresh| fresh.linear + fresh.angular.cross(self.arm(point)))
    }

    /// Its inverse mass at a point, along a vector of any length.
    #[inline]
    pub fn mobility_at(&self, point: Vec3, way: Vec3) -> f32 {
        let lever = self.arm(point).cross(way.normalize_or_zero());
        self.inertia.map_or(0.0, |it| 1.0 / it.mass + lever.dot(it.inverse_tensor * lever))
    }

    /// Moves it by `shove`, in kg·m, and gives it the impulse `kick`.
    #[inline]
    pub fn push(&mut self, point: Vec3, shove: Vec3, kick: Vec3) {
        let Some(Inertia { mass, inverse_tensor, .. }) = self.inertia else { return };
        let arm = self.arm(point);
        let [shift, gain] = [shove, kick].map(|load| Velocity {
            linear: load / mass,
            angular: inverse_tensor * arm.cross(load),
        });
        (self.shift, self.gain) = (sum(self.shift, shift, 1.0), sum(self.gain, gain, 1.0));
        self.fresh = [sum(self.fresh[0], shift, 1.0), sum(self.fresh[1], gain, 1.0)];
        self.was_pushed = true;
    }

    /// Of its centre, at the start and the end of the substep.
    pub fn centres(&self) -> [Pose; 2] {
        self.placed
    }

    /// The same of its own frame.
    pub fn poses(&self) -> [Pose; 2] {
        self.placed.map(|pose| Pose { position: pose.transform(-self.centre), ..pose })
    }

    /// How far its path takes its centre.
    pub fn travel(&self) -> Vec3 {
        (self.path[1].position - self.path[0].position).as_vec3()
    }

    /// Its inverse mass and inertia, if it yields.
    pub fn mobility(&self) -> Option<(f32, Mat3)> {
        self.inertia.map(|it| (1.0 / it.mass, it.inverse_tensor))
    }

    /// Takes what a solver that knew of those has moved it by, and the velocity that it gained.
    pub fn give_way(&mut self, shift: Velocity, gain: Velocity) {
        if self.yields() {
            (self.shift, self.gain) = (sum(self.shift, shift, 1.0), sum(self.gain, gain, 1.0));
            self.was_pushed = true;
        }
    }

    /// Keeps a point of its own frame within `reach` of a `pin`, in a substep of `h` seconds.
    pub fn tether(&mut self, local: Vec3, pin: Vec3, reach: f32, h: f32) {
        let point = self.place_of(local);
        let (way, distance) = (pin - point, pin.distance(point));
        if self.yields() && distance > reach {
            let shove = way * ((1.0 - reach / distance) / self.mobility_at(point, way));
            self.push(point, shove, shove / h);
        }
    }

    /// Takes as much of its offset as lies back along its path, which is known to be clear, and up to
    /// `slack` metres more, for the body to be put there at once.
    pub fn retrace(&mut self, slack: f32) -> Vec3 {
        let (travel, offset) = (self.travel(), self.shift.linear * f32::from(self.was_pushed));
        let back =
            travel * (offset.dot(travel) / travel.length_squared().max(1e-18)).clamp(-1.0, 0.0);
        let back = back + (offset - back).clamp_length_max(slack);
        self.shift.linear -= back;
        back
    }

    /// Ends a frame of `dt` seconds: the body's impulse, and the lead if it was pushed.
    pub fn finish(&self, dt: f32) -> Option<(Velocity, Option<Lead>)> {
        let Inertia { mass, tensor, .. } = self.inertia?;
        let surplus = sum(Velocity::ZERO, self.shift, 1.0 / dt);
        let lead = self.was_pushed.then_some(Lead { offset: self.shift, surplus });
        let change = sum(self.gain, surplus, f32::from(self.was_pushed));
        Some((Velocity { linear: change.linear * mass, angular: tensor * change.angular }, lead))
    }
}

#[inline]
fn sum(a: Velocity, b: Velocity, times: f32) -> Velocity {
    Velocity { linear: a.linear + b.linear * times, angular: a.angular + b.angular * times }
}
