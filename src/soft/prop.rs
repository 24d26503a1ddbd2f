//! The rigid things that an island meets or is held by: bodies, probes and hands.

use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::island::Nodes;
use super::tie::{Rigid, Ties};
use crate::collision::Shape;
use crate::deform::Mount;
use crate::handle::Handle;
use crate::math::{Pose, rotation_vector};
use crate::rigid::{Body, Velocity};
use crate::simd::Point;

/// A push bears on a body's support if their ways have a cosine above this.
const BORNE: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Body { key: u64, handle: Handle<Body>, layers: u32, mask: u32 },
    Probe { member: usize, index: usize },
    Hand { member: usize },
}

#[derive(Clone, Debug)]
pub(super) struct Prop {
    pub role: Role,
    /// None if nodes are only attached to it.
    pub shape: Option<Arc<Shape>>,
    pub mount: Mount,
    /// The way in which the ground holds it up, if it does.
    pub support: Option<Vec3>,
    /// Through this round, before any push.
    pub velocity: Velocity,
    /// Its place among the rigids. If it has a support, the next is itself with no give.
    first: usize,
    /// What contacts and holds have put on it in this frame, in N·s.
    pub impulse: Vec3,
    /// What of that went on to its support, and the sum of those arms times their sizes.
    pub borne: Vec3,
    pub borne_moment: (Vec3, f32),
}

impl Prop {
    pub fn new(role: Role, shape: Option<Arc<Shape>>, mount: Mount) -> Self {
        let (velocity, zero) = (Velocity::ZERO, Vec3::ZERO);
        Self {
            role,
            shape,
            mount,
            support: None,
            velocity,
            first: 0,
            impulse: zero,
            borne: zero,
            borne_moment: (zero, 0.0),
        }
    }

    pub fn key(&self) -> u64 {
        match self.role {
            Role::Body { key, .. } => key,
            Role::Probe { index, .. } => 1 << 34 | index as u64,
            Role::Hand { .. } => 1 << 33,
        }
    }

    /// Of its shape, as the round begins.
    pub fn pose(&self) -> Pose {
        self.mount.poses()[0]
    }

    pub fn centre(&self) -> DVec3 {
        self.mount.centres()[0].position
    }

    /// The rigid that a contact meets, if it pushes the soft side along `normal`. A light body that is
    /// pressed onto the ground cannot give way, which its mount does not know.
    pub fn rigid_for(&self, normal: Vec3) -> usize {
        self.first + usize::from(self.support.is_some_and(|support| support.dot(normal) > BORNE))
    }

    /// The rigid that a hold meets.
    pub fn rigid(&self) -> usize {
        self.first
    }

    /// Begins a round of `h` seconds, between two shares of the frame that remain.
    pub fn begin(&mut self, remaining: [f32; 2], h: f32, nodes: &mut Nodes, ties: &mut Ties) {
        self.mount.advance(remaining, h);
        let [from, to] = self.mount.centres();
        let angular = rotation_vector(to.rotation * from.rotation.conjugate()) / h;
        self.velocity = Velocity { linear: (to.position - from.position).as_vec3() / h, angular };
        self.first = ties.rigids.len();
        let mobilities = [Some(self.mount.mobility()), self.support.map(|_| None)];
        for mobility in mobilities.into_iter().flatten() {
            let (inverse_mass, tensor) = mobility.unwrap_or((0.0, glam::Mat3::ZERO));
            let inverse_inertia = [tensor.x_axis, tensor.y_axis, tensor.z_axis];
            ties.rigids.push(Rigid { node: nodes.positions.len(), inverse_mass, inverse_inertia });
            nodes.positions.extend([Point([0.0, 0.0, 0.0, inverse_mass]); 2]);
            nodes.velocities.extend([self.velocity.linear, self.velocity.angular].map(Point::from));
        }
    }

    /// Ends it.
    pub fn end(&mut self, h: f32, nodes: &Nodes, ties: &Ties) {
        let mut was_pushed = false;
        for tie in ties.all.iter().filter(|tie| tie.impulse != Vec3::ZERO) {
            let Some((rigid, arm)) = tie.link.rigid else { continue };
            if rigid == self.first {
                (self.impulse, was_pushed) = (self.impulse - tie.impulse, true);
            } else if rigid == self.first + 1 && self.support.is_some() {
                let size = tie.impulse.length();
                (self.impulse, self.borne) = (self.impulse - tie.impulse, self.borne - tie.impulse);
                self.borne_moment = (self.borne_moment.0 + arm * size, self.borne_moment.1 + size);
            }
        }
        if was_pushed {
            let (node, Velocity { linear, angular }) =
                (ties.rigids[self.first].node, self.velocity);
            let less = |points: &[Point], times: f32| Velocity {
                linear: points[node].xyz() - linear * times,
                angular: points[node + 1].xyz() - angular * times,
            };
            self.mount.give_way(less(&nodes.positions, h), less(&nodes.velocities, 1.0));
        }
    }
}
