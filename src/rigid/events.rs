//! What happens to bodies, contacts and joints.

use glam::{DVec3, Vec3};

use super::{Body, Joint};
use crate::collision::Material;
use crate::events::EventQueue;
use crate::handle::Handle;

/// Two bodies began or ceased to touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactEvent {
    /// Which.
    pub kind: ContactEventKind,
    /// The world's tick after the step.
    pub tick: u64,
    /// A sensor comes first. After an end, either may have been destroyed.
    pub bodies: [Handle<Body>; 2],
    /// Each body's.
    pub user_data: [u64; 2],
    /// Where they met hardest, in world space. This and what follows are zero at an end.
    pub point: DVec3,
    /// From the first body to the second.
    pub normal: Vec3,
    /// That of the impact, along the normal, in N·s.
    pub impulse: f32,
    /// How fast they were closing, in m/s.
    pub speed: f32,
    /// The child or triangle of each shape.
    pub parts: [u32; 2],
    /// Each part's.
    pub materials: [Material; 2],
}

/// What can happen between two bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ContactEventKind {
    /// They began to touch.
    Begin,
    /// They parted.
    End,
    /// The second entered the first, a sensor.
    Enter,
    /// It left.
    Exit,
}

/// Something that happened to a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BodyEvent {
    /// What.
    pub kind: BodyEventKind,
    /// The world's tick after the step.
    pub tick: u64,
    /// To which.
    pub body: Handle<Body>,
    /// The body's.
    pub user_data: u64,
}

/// What can happen to a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyEventKind {
    /// It blew up or left the world's range, and was stopped where it last was.
    Parked,
}

/// Something that happened to a joint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JointEvent {
    /// What.
    pub kind: JointEventKind,
    /// The world's tick after the step.
    pub tick: u64,
    /// To which.
    pub joint: Handle<Joint>,
    /// The joint's.
    pub user_data: u64,
}

/// What can happen to a joint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JointEventKind {
    /// It bore more than it can, and holds no longer. Its handle stays valid.
    Broke,
}

#[derive(Debug)]
pub(crate) struct Events {
    pub contacts: EventQueue<ContactEvent>,
    pub bodies: EventQueue<BodyEvent>,
    pub joints: EventQueue<JointEvent>,
}

impl Events {
    pub fn new(capacity: u32) -> Self {
        Self {
            contacts: EventQueue::new(capacity),
            bodies: EventQueue::new(capacity),
            joints: EventQueue::new(capacity),
        }
    }

    pub fn clear(&mut self) {
        self.contacts.clear();
        self.bodies.clear();
        self.joints.clear();
    }
}
