//! Reading a vehicle: for drawing, sound, skid marks and tuning.

use glam::{DVec3, Mat3, Quat, Vec3};

use super::engine::RPM;
use super::wheel::Corner;
use super::{Vehicle, VehicleInput, VehicleSettings, Water, Wheel};
use crate::collision::Material;
use crate::handle::Handle;
use crate::math::{Isometry, Pose};
use crate::object::Label;
use crate::rigid::Body;
use crate::scene::Owner;

/// A wheel, as the last step left it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WheelReport {
    /// Of its centre, steered and rolled, in the chassis's frame. Its x is its axle.
    pub local_pose: Isometry,
    /// The same in world space.
    pub pose: Pose,
    /// In rad/s, forwards.
    pub spin: f32,
    /// In radians to the right.
    pub steer_angle: f32,
    /// Of its suspension, in metres.
    pub length: f32,
    /// Its share of the chassis's mass at rest, in kg.
    pub sprung_mass: f32,
    /// Where it bears on the ground, if it does.
    pub contact: Option<WheelContact>,
}

/// Where a wheel bears on the ground, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WheelContact {
    /// Whose ground it is.
    pub owner: Owner,
    /// The body's user data, or the host's id.
    pub user_data: u64,
    /// The middle of the contact patch.
    pub point: DVec3,
    /// Out of the ground.
    pub normal: Vec3,
    /// The child or triangle that it is on.
    pub part: u32,
    /// The part's.
    pub material: Material,
    /// The force along the normal, in N.
    pub load: f32,
    /// The tyre's force forwards, in N.
    pub force_along: f32,
    /// Its force to the left.
    pub force_across: f32,
    /// The three together. The ground feels the opposite, which for a host's is the host's to apply.
    pub force: Vec3,
    /// From −1 when locked, through 0 when rolling, to 1 when spinning on the spot, going forwards.
    pub slip_ratio: f32,
    /// By how much it points to the left of where it is going, in radians.
    pub slip_angle: f32,
    /// How fast its tread slides over the ground, in m/s: for squeal, smoke and skid marks.
    pub slip_speed: f32,
}

/// Something that happened to a vehicle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VehicleEvent {
    /// What.
    pub kind: VehicleEventKind,
    /// The world's tick after the step.
    pub tick: u64,
    /// It may since have been destroyed.
    pub vehicle: Handle<Vehicle>,
    /// The vehicle's.
    pub user_data: u64,
}

/// What can happen to a vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VehicleEventKind {
    /// It began a change of gear.
    Shifted {
        /// The new one.
        gear: i32,
    },
    /// Its forces ceased to be finite, so they were dropped and it was reset.
    Reset,
}

impl Vehicle {
    /// What its creator said of it.
    pub fn label(&self) -> &Label {
        &self.label
    }

    /// Its body, which may since have been destroyed.
    pub fn chassis(&self) -> Handle<Body> {
        self.chassis
    }

    /// Its parts.
    pub fn settings(&self) -> &VehicleSettings {
        &self.settings
    }

    /// Its controls.
    pub fn input(&self) -> &VehicleInput {
        &self.state.input
    }

    /// What was last set on each of its wheels.
    pub fn wheel_inputs(&self) -> impl ExactSizeIterator<Item = &super::WheelInput> {
        self.corners.iter().map(|corner| &corner.state.input)
    }

    /// The water that it was last told of.
    pub fn water(&self) -> Option<&Water> {
        self.state.water.as_ref()
    }

    /// Its chassis's pose, as the last step left it.
    pub fn pose(&self) -> Pose {
        self.state.pose
    }

    /// How fast it is going forwards over the ground that it was last on, in m/s.
    pub fn speed(&self) -> f32 {
        self.state.speed
    }

    /// Its engine's speed.
    pub fn rpm(&self) -> f32 {
        self.state.engine_speed * RPM
    }

    /// What passes through its clutch, in N·m: below zero as the engine brakes.
    pub fn engine_torque(&self) -> f32 {
        self.state.engine_torque
    }

    /// The gear that it is in or is changing to: −1 for reverse, 0 for neutral, and 1 for first.
    pub fn gear(&self) -> i32 {
        self.state.selector.gear
    }

    /// Whether a change of gear has broken its drive.
    pub fn is_shifting(&self) -> bool {
        self.state.selector.shifting > 0.0
    }

    /// The share of its wings' area that has stalled, from 0 to 1.
    pub fn stall(&self) -> f32 {
        self.state.stall
    }

    /// The volume of its hull that is under water, in m³.
    pub fn displacement(&self) -> f32 {
        self.state.displacement
    }

    /// How many of its wheels bear a load.
    pub fn wheels_down(&self) -> usize {
        self.corners.iter().filter(|corner| corner.state.load > 0.0).count()
    }

    /// Its wheels, in the order of its settings.
    pub fn wheels(&self) -> impl ExactSizeIterator<Item = WheelReport> {
        let wheels = self.settings.wheels.iter().zip(&self.corners);
        let turn = self.state.pose.rotation;
        let axes = [self.frame.rotation, turn * self.frame.rotation].map(Mat3::from_quat);
        let origin = self.state.pose.position + (turn * self.frame.position).as_dvec3();
        wheels.map(move |(wheel, corner)| self.report(wheel, corner, &axes, origin))
    }

    /// The vehicle's axes are given in its chassis and in the world, and its origin in the world.
    #[inline]
    fn report(
        &self,
        wheel: &Wheel,
        corner: &Corner,
        [local, world]: &[Mat3; 2],
        origin: DVec3,
    ) -> WheelReport {
        let state = &corner.state;
        let position = wheel.position + corner.down * state.length;
        let rotation = corner.steered * Quat::from_rotation_x(state.roll);
        let local_pose = Isometry {
            position: self.frame.position + *local * position,
            rotation: self.frame.rotation * rotation,
        };
        let place = |point: Vec3| origin + (*world * point).as_dvec3();

        let contact = state.surface.filter(|_| state.load > 0.0).map(|surface| {
            let (slip_ratio, slip_angle) = state.tread.slip(state.spin * wheel.radius);
            let (normal, axle) = (surface.normal, *world * corner.axle);
            let along = axle.cross(normal).normalize_or_zero();
            WheelContact {
                owner: surface.owner,
                user_data: surface.user_data,
                point: place(state.patch),
                normal,
                part: surface.part,
                material: surface.material,
                load: state.load,
                force_along: state.force.x,
                force_across: state.force.y,
                force: normal * state.load
                    + along * state.force.x
                    + normal.cross(along) * state.force.y,
                slip_ratio,
                slip_angle,
                slip_speed: state.tread.sliding.length(),
            }
        });
        WheelReport {
            local_pose,
            pose: Pose {
                position: place(position),
                rotation: self.state.pose.rotation * local_pose.rotation,
            },
            spin: state.spin,
            steer_angle: state.steer_angle,
            length: state.length,
            sprung_mass: corner.bearing.sprung_mass,
            contact,
        }
    }
}
