//! Joints. Every kind is one general joint, with some of its axes locked.

mod rows;
mod settings;

use glam::{DVec3, Vec3};
pub(super) use rows::{Frames, Row, RowKind, SLOTS, describe, row_capacity};
use serde::{Deserialize, Serialize};
pub use settings::{Axis, Drive, Freedom, JointSettings};
pub(crate) use settings::{cone_centre, twist_and_swing};

use super::system::Bodies;
use super::{Body, Group, Velocity};
use crate::debug::{Detail, Figure, Pen, Primitive};
use crate::error::{Result, ensure};
use crate::handle::Handle;
use crate::math::Pose;
use crate::object::Label;

/// How a joint starts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct JointDesc {
    /// Its name and user data. A joint cannot be cosmetic.
    pub label: Label,
    /// What it joins, with `None` for the world. Destroying either body destroys the joint.
    pub bodies: [Option<Handle<Body>>; 2],
    /// The joint's frame on each body, in that body's frame.
    pub frames: [Pose; 2],
    /// Its axes.
    pub settings: JointSettings,
}

/// Holds two bodies, or a body and the world, together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Joint {
    label: Label,
    bodies: [Option<Handle<Body>>; 2],
    pub(super) state: State,
    /// Its bodies' places in the table, during a step.
    #[serde(skip)]
    pub(super) indices: [Option<u32>; 2],
    #[serde(skip)]
    pub(super) group: Option<Group>,
}

/// What is hashed of a joint.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct State {
    /// Of its bodies, with zero for the world.
    keys: [u64; 2],
    pub frames: [Pose; 2],
    pub settings: JointSettings,
    /// Of each row in the last substep, which the next starts from.
    pub forces: [f32; SLOTS],
    /// On the second body, about the joint, over the last collision step.
    pub load: Velocity,
    broken: bool,
}

impl Joint {
    pub(super) fn new(desc: &JointDesc, keys: [u64; 2]) -> Result<Self> {
        let frames = [
            desc.frames[0].checked("joint.frames[0]")?,
            desc.frames[1].checked("joint.frames[1]")?,
        ];
        let (settings, load) = (desc.settings, Velocity::ZERO);
        let state = State { keys, frames, settings, forces: [0.0; SLOTS], load, broken: false };
        let joint = Self {
            label: desc.label.clone(),
            bodies: desc.bodies,
            state,
            indices: [None; 2],
            group: None,
        };
        joint.validate().map(|()| joint)
    }

    pub(super) fn validate(&self) -> Result<()> {
        ensure!(self.bodies[0] != self.bodies[1], InvalidArgument, "joint.bodies must differ");
        self.state.frames.iter().try_for_each(|frame| frame.checked("joint.frames").map(drop))?;
        self.state.settings.validate()
    }

    /// What its creator said of it.
    pub fn label(&self) -> &Label {
        &self.label
    }

    /// What it joins, with `None` for the world.
    pub fn bodies(&self) -> [Option<Handle<Body>>; 2] {
        self.bodies
    }

    /// Its frame on each body.
    pub fn frames(&self) -> [Pose; 2] {
        self.state.frames
    }

    /// Its axes.
    pub fn settings(&self) -> &JointSettings {
        &self.state.settings
    }

    /// Whether it has broken, and holds no longer.
    pub fn is_broken(&self) -> bool {
        self.state.broken
    }

    /// The mean force on the second body over the last collision step, and the torque about the joint.
    pub fn load(&self) -> Velocity {
        self.state.load
    }

    /// The value of each axis: linear, angular, then distance.
    pub(crate) fn coordinates(&self, bodies: &Bodies) -> [f32; 7] {
        let [first, second] = self.world_frames(bodies);
        let offset = first.rotation.conjugate() * (second.position - first.position).as_vec3();
        let (twist, swing) = twist_and_swing(first.rotation.conjugate() * second.rotation);
        [offset.x, offset.y, offset.z, twist, swing.x, swing.y, offset.length()]
    }

    /// Returns whether anything changed.
    pub(super) fn set_settings(&mut self, settings: &JointSettings) -> Result<bool> {
        settings.validate()?;
        Ok(std::mem::replace(&mut self.state.settings, *settings) != *settings)
    }

    pub(super) fn state(&self) -> &State {
        &self.state
    }

    pub(super) fn keys(&self) -> [u64; 2] {
        self.state.keys
    }

    pub(super) fn find_bodies(&mut self, bodies: &Bodies) {
        self.indices = self.bodies.map(|body| Some(bodies.index_of(body?)? as u32));
    }

    /// The bodies that it ties into one island, and whether it keeps them awake.
    pub(super) fn link(&self) -> Option<([u32; 2], bool)> {
        let [first, second] = self.indices;
        let driven =
            self.settings().axes().any(|axis| axis.drive.is_on() && axis.drive.velocity != 0.0);
        (!self.state.broken).then_some(([first.or(second)?, second.or(first)?], driven))
    }

    /// Returns whether it broke just now.
    pub(super) fn break_if_overloaded(&mut self) -> bool {
        let State { settings, load, broken, .. } = &mut self.state;
        let overloaded = load.linear.length() > settings.break_force
            || load.angular.length() > settings.break_torque;
        overloaded && !std::mem::replace(broken, true)
    }

    pub(super) fn shift_origin(&mut self, offset: DVec3) {
        for (frame, _) in
            self.state.frames.iter_mut().zip(self.bodies).filter(|(_, body)| body.is_none())
        {
            frame.position -= offset;
        }
    }

    pub(super) fn draw(&self, bodies: &Bodies, pen: &mut Pen<'_>) {
        if !self.state.broken {
            let [first, second] = self.world_frames(bodies);
            let ends = vec![Vec3::ZERO, (second.position - first.position).as_vec3()];
            pen.draw(Detail::Anchors, first.position, || {
                Figure::list(Primitive::Points, ends.clone())
            });
            pen.draw(Detail::Anchors, first.position, || Figure::list(Primitive::Lines, ends));
        }
    }

    fn world_frames(&self, bodies: &Bodies) -> [Pose; 2] {
        [0, 1].map(|end| {
            let body = self.bodies[end].and_then(|body| bodies.find(body));
            body.map_or(self.state.frames[end], |body| body.pose() * self.state.frames[end])
        })
    }
}
