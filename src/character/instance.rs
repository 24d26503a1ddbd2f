//! One character, and reading it.

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::build::Build;
use super::loads::Push;
use super::motor::Motor;
use super::report::nobody;
use super::{CharacterSettings, Footing, Ground, MAX_MOVE, Sides};
use crate::collision::{Shape, ShapeType};
use crate::error::Result;
use crate::handle::Handle;
use crate::math::{Pose, check_vector};
use crate::object::Label;
use crate::rigid::Body;
use crate::scene::{Hit, Owner};

/// The most hits that a move keeps.
pub const MAX_CHARACTER_HITS: usize = 8;

pub(super) type Hits = ArrayVec<Hit, MAX_CHARACTER_HITS>;

/// How a character starts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CharacterDesc {
    /// Its name and user data. A cosmetic one is blocked by all, and noticed by nothing.
    pub label: Label,
    /// Where its feet are. Its up is the rotation's y.
    pub pose: Pose,
    /// How it behaves.
    pub settings: CharacterSettings,
}

/// A convex shape that goes where it is told, as far as its surroundings allow.
#[derive(Debug)]
pub struct Character {
    pub(super) label: Label,
    pub(super) shape: Arc<Shape>,
    pub(super) settings: CharacterSettings,
    pub(super) state: State,
    /// The kinematic body that stands for it.
    pub(super) body: Option<Handle<Body>>,
    // The rest follows from those, or is not saved.
    pub(super) build: Build,
    /// What a host is asked about.
    pub(super) host_shape: Arc<Shape>,
    pub(super) hits: Hits,
    /// Its state before the call under way, and how far others can have moved in that call without
    /// coming into its way, in metres.
    pub(super) before: State,
    pub(super) elbow_room: f32,
    /// Marks it as listed in the call under way.
    pub(super) listed: bool,
}

/// All that a move changes.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct State {
    pub pose: Pose,
    pub footing: Footing,
    pub ground: Option<Ground>,
    pub stance: Stance,
    /// Where its ground was when it last took that's motion, if known.
    pub ground_pose: Option<Pose>,
    pub crusher: Option<Crusher>,
    pub push: Option<Push>,
    /// How much further it must sink before one-way platforms bear it again, in metres.
    pub dropping: f32,
    /// Whether its weight has shifted since the last step of bodies.
    pub stirred: bool,
    pub sides: Sides,
    pub velocity: Vec3,
    /// How its ground has moved and turned it: up to the end of the last move, and since.
    pub rides: [Ride; 2],
    pub camera_offset: f32,
    pub motor: Motor,
}

/// How it stands on its ground.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Stance {
    /// The height above its feet of what the next step is measured from.
    pub base: f32,
    /// How far ahead it must feel for an edge that it has only just mounted.
    pub lean: Vec3,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Crusher {
    #[serde(skip, default = "nobody")]
    pub owner: Owner,
    #[serde(skip)]
    pub user_data: u64,
    /// The way that it first pushed, if it was on the move.
    pub way: Option<Vec3>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Ride {
    pub travel: Vec3,
    pub turn: f32,
}

impl Character {
    pub(super) fn new(
        label: Label,
        shape: Arc<Shape>,
        settings: CharacterSettings,
        state: State,
    ) -> Result<Self> {
        let build = Build::new(&shape, &settings)?;
        // A host would take a cylinder for the capsule around it, which stands higher.
        let host_shape = match shape.shape_type() {
            ShapeType::Cylinder => Shape::cuboid(shape.bounds().max, shape.material(0))?,
            _ => shape.clone(),
        };
        Ok(Self {
            build,
            host_shape,
            label,
            shape,
            settings,
            state,
            body: None,
            hits: Hits::new(),
            before: state,
            elbow_room: 0.0,
            listed: false,
        })
    }

    /// What its creator said of it.
    pub fn label(&self) -> &Label {
        &self.label
    }

    /// What it collides as, inside its skin.
    pub fn shape(&self) -> &Arc<Shape> {
        &self.shape
    }

    /// How it behaves.
    pub fn settings(&self) -> &CharacterSettings {
        &self.settings
    }

    /// Where its feet are: the bottom of its skin, which on level ground is on the ground.
    pub fn pose(&self) -> Pose {
        self.state.pose
    }

    /// Where its shape's frame is.
    pub fn shape_pose(&self) -> Pose {
        let Pose { position, rotation } = self.state.pose;
        Pose { position: position + self.state.up() * self.build.shape_height, rotation }
    }

    /// The y of its rotation.
    pub fn up(&self) -> Vec3 {
        self.state.up().as_vec3()
    }

    /// The kinematic body by which queries, sensors and other bodies know it, unless it is cosmetic.
    /// It has the character's user data, and follows it: it cannot be destroyed, nor given another
    /// shape or kind.
    pub fn body(&self) -> Option<Handle<Body>> {
        self.body
    }

    /// What bears it.
    pub fn footing(&self) -> Footing {
        self.state.footing
    }

    /// Whether it can walk and jump.
    pub fn is_grounded(&self) -> bool {
        self.state.footing == Footing::Ground
    }

    /// What it is on, unless it is in the air.
    pub fn ground(&self) -> Option<&Ground> {
        self.state.ground.as_ref()
    }

    /// Where its last move was blocked.
    pub fn sides(&self) -> Sides {
        self.state.sides
    }

    /// What its last move ran into, in order, and then its ground. A hit's fraction is 0. A restore
    /// clears them.
    pub fn hits(&self) -> &[Hit] {
        &self.hits
    }

    /// How fast its last move really went, in m/s, without what its ground or a wall moved it by.
    pub fn velocity(&self) -> Vec3 {
        self.state.velocity
    }

    /// How far its ground carried it between the ends of its last two moves, in metres.
    pub fn carried(&self) -> Vec3 {
        self.state.rides[0].travel
    }

    /// How far its ground turned about its up in that time, in radians: what to add to a heading.
    pub fn turned(&self) -> f32 {
        self.state.rides[0].turn
    }

    /// What to add to a camera's height along its up, in metres, for it to glide over steps.
    pub fn camera_offset(&self) -> f32 {
        self.state.camera_offset
    }

    /// What is crushing it, with that body's user data or the host's id.
    pub fn crusher(&self) -> Option<(Owner, u64)> {
        self.state.crusher.map(|crusher| (crusher.owner, crusher.user_data))
    }

    /// The velocity that its motor goes on with, in m/s: over its ground, or in the air over the
    /// world.
    pub fn motor_velocity(&self) -> Vec3 {
        self.state.motor.velocity()
    }

    /// Replaces that, for a knock-back, a jump pad or a jump cut short.
    pub fn set_motor_velocity(&mut self, velocity: Vec3) -> Result<()> {
        check_vector("velocity", velocity, MAX_MOVE.into())?;
        self.state.motor.set_velocity(velocity);
        Ok(())
    }
}

impl State {
    #[inline]
    pub fn up(&self) -> DVec3 {
        (self.pose.rotation.as_dquat() * DVec3::Y).normalize()
    }

    pub fn leave_ground(&mut self) {
        (self.footing, self.ground, self.ground_pose) = (Footing::Air, None, None);
        self.stance = Stance::default();
    }
}
