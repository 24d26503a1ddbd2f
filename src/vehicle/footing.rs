//! The ground that wheels have found, as each interval meets it.

use bytemuck::Zeroable;
use glam::Vec3;

use super::batch::{Batch, Each, lanes_in};
use super::chassis::Chassis;
use super::wheel::Corner;
use crate::rigid::{Port, Velocity};
use crate::simd::{Lanes, Vector};

/// A surface whose normal has a lower cosine than this with the suspension is a wall.
pub(super) const MIN_COSINE: f32 = 0.2;

/// The ground under a wheel for one collision step. Places are in the world's axes, from where the
/// chassis's centre began it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footing {
    /// What a point `reach` below the wheel's centre rests on: a normal, and a height along it.
    pub planes: [(Vec3, f32); 2],
    /// Whether the first is the tangent at an edge, which lifts the wheel only up to the second.
    pub on_edge: bool,
    pub reach: f32,
    /// From the wheel's centre to the ground, in the vehicle's frame.
    pub offset: Vec3,
    pub friction: f32,
    pub carrier: Carrier,
    /// The point of the carrier whose motion is known.
    pub centre: Vec3,
}

/// What moves the ground.
#[derive(Clone, Copy, Debug)]
pub(super) enum Carrier {
    Still,
    /// At an even pace, as the host's things are taken to.
    Steady(Velocity),
    Body {
        port: usize,
        /// The share of the wheel's force that it feels.
        share: f32,
    },
}

/// The [`Footing`]s of a batch. A wheel that has none gets no normal, and so faces nothing.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Footings {
    normals: [Vector<Each>; 2],
    heights: [Each; 2],
    /// A mask.
    on_edge: Each,
    reach: Each,
    offset: Vector<Each>,
    pub friction: Each,
    /// A bit for each lane whose ground may move.
    pub carried: u32,
}

/// How the wheels of a batch meet their footings in one interval, in the vehicle's frame.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    /// Of the suspension that would put it on the ground: infinite if none would.
    pub length: Each,
    pub point: Vector<Each>,
    pub normal: Vector<Each>,
    /// Of the chassis over the ground there.
    pub velocity: Vector<Each>,
}

impl Footing {
    const NONE: Self = Self {
        planes: [(Vec3::ZERO, 0.0); 2],
        on_edge: false,
        reach: 0.0,
        offset: Vec3::ZERO,
        friction: 0.0,
        carrier: Carrier::Still,
        centre: Vec3::ZERO,
    };

    /// How far the ground at a place has gone in `time`, and its velocity, in the world's axes.
    fn motion(&self, place: Vec3, ports: &[Port], time: f32) -> [Vec3; 2] {
        let (velocity, travel, turn) = match self.carrier {
            Carrier::Still => return [Vec3::ZERO; 2],
            Carrier::Steady(it) => (it, it.linear * time, it.angular * time),
            Carrier::Body { port, .. } => {
                (ports[port].velocity, ports[port].travel, ports[port].turn)
            }
        };
        let arm = place - self.centre - travel;
        [travel + turn.cross(arm), velocity.linear + velocity.angular.cross(arm)]
    }
}

impl Footings {
    #[inline]
    pub fn set(&mut self, lane: usize, footing: Option<&Footing>) {
        let footing = footing.unwrap_or(&Footing::NONE);
        for (plane, &(normal, height)) in footing.planes.iter().enumerate() {
            self.normals[plane].set(lane, normal);
            self.heights[plane].set(lane, height);
        }
        self.on_edge.set_mask(lane, footing.on_edge);
        self.reach.set(lane, footing.reach);
        self.offset.set(lane, footing.offset);
        self.friction.set(lane, footing.friction);
        let carried = !matches!(footing.carrier, Carrier::Still);
        self.carried = self.carried & !(1 << lane) | u32::from(carried) << lane;
    }
}

impl Batch {
    /// `corners` are its own, and `time` is that since the collision step began.
    #[inline(always)]
    pub fn touch(&self, corners: &[Corner], chassis: &Chassis, ports: &[Port], time: f32) -> Touch {
        let Self { struts, footings, .. } = self;
        let point = |length: Each| struts.mount + struts.down * length + footings.offset;
        let [mut shift, mut carriage] = [Vector::zeroed(); 2];
        for lane in lanes_in(footings.carried) {
            let Some(footing) = &corners[lane].footing else { continue };
            let place = chassis.place(point(self.length).get(lane));
            let [travel, velocity] = footing.motion(place, ports, time);
            shift.set(lane, travel);
            carriage.set(lane, chassis.to_local * velocity);
        }

        let (turn, centre) = (&chassis.to_local, Vector::splat(chassis.centre));
        let axes = [turn.x_axis, turn.y_axis, turn.z_axis].map(Vector::splat);
        let (travel, mount) = (Vector::splat(chassis.travel) - shift, struts.mount - centre);
        let onto = |plane: usize| {
            let normal = footings.normals[plane];
            let local = normal.along(&axes);
            let gap = normal.dot(travel) + local.dot(mount) - footings.heights[plane];
            let cosine = Each::zero() - local.dot(struts.down);
            let faces = Each::splat(0.5 * MIN_COSINE).lt(cosine);
            (faces.select(gap / cosine - footings.reach, Each::splat(f32::INFINITY)), local)
        };
        let (mut length, mut normal) = onto(0);
        if footings.on_edge.any() {
            let beyond = onto(1);
            let is_lower = footings.on_edge & length.lt(beyond.0);
            length = is_lower.select(beyond.0, length);
            normal.replace(is_lower, beyond.1);
        }

        let (point, Velocity { linear, angular }) =
            (point(length.min(struts.max_length)), chassis.velocity);
        let velocity = Vector::splat(linear) + Vector::splat(angular).cross(point - centre);
        Touch { length, point, normal, velocity: velocity - carriage }
    }
}
