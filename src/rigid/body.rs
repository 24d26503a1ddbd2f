//! One rigid body, and reading it.

use std::sync::Arc;

use glam::{DVec3, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::broadphase::{Proxy, world_bounds};
use super::mass::Mass;
use super::{BodySettings, Fragment, MassDesc, Membership};
use crate::collision::{MassProperties, Shape};
use crate::error::{Result, check_range, ensure};
use crate::math::{Bounds, Pose, check_vector};
use crate::object::Label;

/// The fastest that a body moves, in m/s.
pub(super) const MAX_SPEED: f32 = 1e4;
/// The fastest that a body spins, in rad/s.
pub(super) const MAX_SPIN: f32 = 1e3;

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BodyKind {
    /// Forces, contacts and joints.
    #[default]
    Dynamic,
    /// Nothing.
    Static,
    /// The host, by a velocity or a target. It pushes others, and nothing pushes it.
    Kinematic,
    /// The host's own physics, which writes its state before each step and reads back the impulses
    /// that Crumple gave it. It meets only dynamic bodies and destructibles, and feels no gravity or
    /// damping here.
    Mirrored,
}

impl BodyKind {
    /// Whether impulses move it.
    pub(crate) fn has_mass(self) -> bool {
        matches!(self, Self::Dynamic | Self::Mirrored)
    }
}

/// A linear and an angular quantity in world space: a velocity, or by analogy an impulse or a force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Velocity {
    /// Of, or through, the centre of mass.
    pub linear: Vec3,
    /// About the centre of mass.
    pub angular: Vec3,
}

impl Velocity {
    /// At rest.
    pub const ZERO: Self = Self { linear: Vec3::ZERO, angular: Vec3::ZERO };

    pub(crate) fn validate(&self) -> Result<()> {
        check_vector("velocity", self.linear, MAX_SPEED.into())?;
        check_vector("angular_velocity", self.angular, MAX_SPIN.into())
    }
}

/// How a body starts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BodyDesc {
    /// Its name and user data. A body cannot be cosmetic.
    pub label: Label,
    /// What moves it. Only a shape with a volume can be dynamic or mirrored.
    pub kind: BodyKind,
    /// Where its shape's frame is.
    pub pose: Pose,
    /// In m/s and rad/s.
    pub velocity: Velocity,
    /// Where its mass comes from.
    pub mass: MassDesc,
    /// How it behaves.
    pub settings: BodySettings,
}

/// A shape that moves as one piece.
#[derive(Debug)]
pub struct Body {
    pub(super) label: Label,
    pub(super) shape: Arc<Shape>,
    pub(super) state: State,
    // The rest follows from those.
    pub(super) mass: Mass,
    /// Of a ball about the centre of mass that holds it.
    pub(super) radius: f32,
    pub(super) bounds: Bounds,
    pub(super) proxy: Option<Proxy>,
    /// How far its surface may move in this collision step.
    pub(super) reach: f32,
    /// Whether a joint holds it.
    pub(super) jointed: bool,
    pub(super) membership: Option<Membership>,
    pub(super) fragment: Option<Fragment>,
}

/// What is saved and hashed of a body.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct State {
    /// Counts up as bodies are created, and orders them where handles must not.
    pub key: u64,
    pub kind: BodyKind,
    pub settings: BodySettings,
    pub mass: MassDesc,
    pub pose: Pose,
    /// As the last step found it.
    pub pose_before: Pose,
    pub velocity: Velocity,
    /// Acts throughout the next step.
    pub force: Velocity,
    /// Where a kinematic body ends the next step.
    pub target: Option<Pose>,
    /// Whether its velocity came from a target, and so lasts one step.
    pub arrived: bool,
    /// What a mirrored body was given since the host last asked.
    pub impulse: Velocity,
    /// Its box in the broad phase: the lowest corner, then the highest.
    pub roomy_bounds: [Vec3; 2],
    /// Whether it must look for new pairs.
    pub searching: bool,
    /// Whether the host changed it, so that its contacts are stale and its neighbours must wake.
    pub disturbed: bool,
    pub asleep: bool,
    /// What it fell asleep with, and must wake with; zero for nothing.
    pub island: u64,
    /// Seconds for which it has been still.
    pub still_time: f32,
    /// How far any point of it moved in the last collision step.
    pub stir: f32,
}

impl State {
    pub fn new(key: u64, desc: &BodyDesc) -> Result<Self> {
        let pose = desc.pose.checked("body.pose")?;
        Ok(Self {
            key,
            kind: desc.kind,
            settings: desc.settings,
            mass: desc.mass,
            pose,
            pose_before: pose,
            velocity: if desc.kind == BodyKind::Static { Velocity::ZERO } else { desc.velocity },
            force: Velocity::ZERO,
            target: None,
            arrived: false,
            impulse: Velocity::ZERO,
            roomy_bounds: [Vec3::ZERO; 2],
            searching: true,
            disturbed: true,
            asleep: false,
            island: 0,
            still_time: 0.0,
            stir: 0.0,
        })
    }
}

impl Body {
    /// Checks a state, and works out what follows from it.
    pub(super) fn new(label: Label, shape: Arc<Shape>, state: State) -> Result<Self> {
        state.settings.validate()?;
        state.velocity.validate().map_err(|error| error.inside("body"))?;
        let mass = Self::mass_for(state.kind, &shape, &state.mass)?;
        Ok(Self {
            radius: shape.outer_radius(mass.properties.centre),
            bounds: world_bounds(&shape, &state.pose),
            label,
            shape,
            state,
            mass,
            proxy: None,
            reach: 0.0,
            jointed: false,
            membership: None,
            fragment: None,
        })
    }

    pub(super) fn mass_for(kind: BodyKind, shape: &Shape, desc: &MassDesc) -> Result<Mass> {
        if kind == BodyKind::Static {
            return Ok(Mass::NONE);
        }
        let mass = desc.resolve(shape)?;
        ensure!(
            mass.is_some() || !kind.has_mass(),
            InvalidArgument,
            "body.kind must be static or kinematic for a plane, mesh or height field"
        );
        Ok(mass.unwrap_or(Mass::NONE))
    }

    /// What its creator said of it.
    pub fn label(&self) -> &Label {
        &self.label
    }

    /// What it collides as.
    pub fn shape(&self) -> &Arc<Shape> {
        &self.shape
    }

    /// What moves it.
    pub fn kind(&self) -> BodyKind {
        self.state.kind
    }

    /// How it behaves.
    pub fn settings(&self) -> &BodySettings {
        &self.state.settings
    }

    /// Its mass, centre and inertia, in its own frame. All are zero if it is static, or has no volume.
    pub fn mass(&self) -> &MassProperties {
        &self.mass.properties
    }

    /// Where its mass comes from.
    pub fn mass_desc(&self) -> &MassDesc {
        &self.state.mass
    }

    /// Where its shape's frame is.
    pub fn pose(&self) -> Pose {
        self.state.pose
    }

    /// As the last step found it.
    pub(crate) fn pose_before(&self) -> Pose {
        self.state.pose_before
    }

    /// Its pose within the last step: a `blend` of 1 is the end, and 0 the start.
    #[inline]
    pub fn pose_at(&self, blend: f32) -> Result<Pose> {
        let (before, now) = (self.state.pose_before, self.state.pose);
        if blend == 1.0 {
            return Ok(now);
        }
        check_range("blend", blend, 0.0..=1.0)?;
        let position = before.position.lerp(now.position, blend.into());
        Ok(Pose { position, rotation: before.rotation.lerp(now.rotation, blend) })
    }

    /// Its centre of mass, in world space.
    #[inline]
    pub fn centre(&self) -> DVec3 {
        self.state.pose.position + self.centre_offset().as_dvec3()
    }

    /// In m/s and rad/s.
    pub fn velocity(&self) -> Velocity {
        self.state.velocity
    }

    /// The velocity of the point of it that is at a place in the world.
    #[inline]
    pub fn velocity_at(&self, point: DVec3) -> Vec3 {
        let Velocity { linear, angular } = self.state.velocity;
        if angular == Vec3::ZERO {
            return linear;
        }
        linear + angular.cross((point - self.centre()).as_vec3())
    }

    /// Whether it is resting at no cost, until something disturbs it.
    pub fn is_asleep(&self) -> bool {
        self.state.asleep
    }

    /// Whether the last step changed its pose.
    pub fn moved(&self) -> bool {
        self.state.pose != self.state.pose_before
    }

    /// A box around it in world space.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// A box around all that it may reach in `dt` seconds: what a host must mirror.
    pub fn swept_bounds(&self, dt: f32, gravity: Vec3) -> Bounds {
        let Velocity { linear, angular } = self.state.velocity;
        let falls = self.state.kind == BodyKind::Dynamic && !self.state.asleep;
        let gravity = if falls { gravity * self.state.settings.gravity_scale } else { Vec3::ZERO };
        let travel = (linear + gravity * dt) * dt;
        let Bounds { min, max } =
            self.bounds.grown((angular.length() * dt).min(2.0) * self.swing());
        Bounds { min: min + travel.min(Vec3::ZERO), max: max + travel.max(Vec3::ZERO) }
    }

    /// Counts up as bodies are created.
    #[inline]
    pub(crate) fn key(&self) -> u64 {
        self.state.key
    }

    #[inline]
    pub(super) fn centre_offset(&self) -> Vec3 {
        self.state.pose.rotation * self.mass.properties.centre
    }

    /// How far its surface can advance for each radian that it turns: nowhere, for a ball.
    pub(super) fn swing(&self) -> f32 {
        let centred_ball = matches!(self.shape.kind(), crate::collision::Kind::Sphere { .. })
            && self.mass.properties.centre == Vec3::ZERO;
        if centred_ball { 0.0 } else { self.radius }
    }

    /// Whether the solver moves it.
    #[inline]
    pub(super) fn is_moving(&self) -> bool {
        match self.state.kind {
            BodyKind::Static => false,
            BodyKind::Kinematic => self.state.velocity != Velocity::ZERO,
            BodyKind::Dynamic => !self.state.asleep,
            BodyKind::Mirrored => true,
        }
    }

    /// Whether its contacts may have changed.
    #[inline]
    pub(crate) fn is_active(&self) -> bool {
        self.state.disturbed || self.is_moving()
    }

    /// Whether it is a dynamic body that is awake.
    #[inline]
    pub(super) fn is_lively(&self) -> bool {
        self.state.kind == BodyKind::Dynamic && !self.state.asleep
    }

    /// Where it would be after its centre had travelled, and it had turned about that.
    pub(super) fn displaced(&self, travel: Vec3, rotation: Quat) -> Pose {
        let shift = travel + (self.centre_offset() - rotation * self.mass.properties.centre);
        Pose { position: self.state.pose.position + shift.as_dvec3(), rotation }
    }

    pub(super) fn wake(&mut self) {
        (self.state.asleep, self.state.still_time) = (false, 0.0);
    }
}

impl Velocity {
    /// Within the limits on speed and spin, in the same directions.
    #[inline]
    pub(crate) fn limited(self) -> Self {
        let limit = |v: Vec3, most: f32| match v.length_squared() {
            // Just under the limit, so that rounding cannot leave a component above it.
            square if square > most * most => {
                v.as_dvec3().normalize_or_zero().as_vec3() * (0.999 * most)
            }
            _ => v,
        };
        Self { linear: limit(self.linear, MAX_SPEED), angular: limit(self.angular, MAX_SPIN) }
    }
}
