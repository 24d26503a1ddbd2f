//! One interval of a vehicle: all that it puts on its chassis.

use glam::Vec3;

use super::chassis::Chassis;
use super::hull::Sea;
use super::{Fluid, Vehicle, aids};
use crate::rigid::{Interval, Port, Velocity};

/// The depth over which a propeller goes from dry to wet, in metres.
const PROPELLER_SIZE: f32 = 0.2;

/// What a vehicle is told of its world for one collision step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Surroundings {
    /// As its chassis feels it.
    pub gravity: Vec3,
    /// What the host will put on a mirrored chassis. It must be foreseen, or the dampers and the
    /// treads would take a standing vehicle for one that is taking off.
    pub foreseen: Vec3,
    /// Of the water's surface above where the chassis's centre began, in metres.
    pub water_level: f32,
    /// The most seconds that an interval lasts.
    pub longest_interval: f32,
}

impl Vehicle {
    /// The first port is its chassis's, and the rest are its ground's.
    pub(super) fn act(&mut self, interval: Interval, ports: &mut [Port]) {
        let h = self.surroundings.longest_interval;
        let mut chassis = Chassis::new(&ports[0], self.frame.rotation, self.build.centre);
        let sea = self.sea(&chassis);

        self.roll(&mut chassis, ports, interval, h);
        self.fly(&mut chassis, sea.as_ref(), h);
        self.float(&mut chassis, sea.as_ref(), h);
        self.assist(&mut chassis, h);

        let Velocity { linear, angular } = chassis.load;
        if (linear + angular).is_finite() {
            let (linear, angular) = (chassis.to_world * linear, chassis.to_world * angular);
            ports[0].force = Velocity { linear: linear + self.surroundings.foreseen, angular };
        } else {
            ports.iter_mut().for_each(|port| port.force = Velocity::ZERO);
            self.failed = true;
        }
    }

    fn sea(&self, chassis: &Chassis) -> Option<Sea> {
        self.state.water.map(|water| Sea {
            up: chassis.to_local * water.normal,
            level: self.surroundings.water_level - water.normal.dot(chassis.travel),
            current: chassis.to_local * water.velocity,
            density: water.density,
        })
    }

    fn fly(&mut self, chassis: &mut Chassis, sea: Option<&Sea>, h: f32) {
        let (air, wings) = (&self.settings.air, &self.settings.wings);
        let (wind, centre) = (chassis.to_local * air.wind, chassis.centre);
        let [drag, downforce] = air.forces(chassis.velocity.linear - wind, self.build.mass / h);
        chassis.load.linear += drag;
        chassis.push(downforce, air.downforce_position);

        // The flow at a part of some size, its density, and the share of the part that is in it.
        let medium = |fluid: Fluid, position: Vec3, size: f32| match (fluid, sea) {
            (Fluid::Air, _) => (wind, air.density, 1.0),
            (Fluid::Water, None) => (Vec3::ZERO, 0.0, 0.0),
            (Fluid::Water, Some(sea)) => {
                let depth = sea.level - sea.up.dot(position - centre);
                (sea.current, sea.density, (depth / size + 0.5).clamp(0.0, 1.0))
            }
        };
        let input = super::VehicleInput { steer: self.state.steer, ..self.state.input };
        let (mut stalled, mut area) = (0.0, 0.0);
        for wing in wings {
            let (flow, density, share) = medium(wing.fluid, wing.position, wing.chord);
            let velocity = chassis.velocity_at(wing.position) - flow;
            let (force, stall) = wing.force(velocity, density * share, &input);
            // More would overshoot the flow within the interval, as on a paper dart or a big keel.
            let mobility = self.build.mobility(wing.position - centre, force.normalize_or_zero());
            let most = (velocity.length() + wing.wash) / (mobility * h * wings.len() as f32);
            chassis.push(force.clamp_length_max(most), wing.position);
            (stalled, area) = (stalled + stall * wing.area, area + wing.area);
        }
        self.state.stall = if area > 0.0 { stalled / area } else { 0.0 };
        for propeller in &self.settings.propellers {
            let (flow, _, share) = medium(propeller.fluid, propeller.position, PROPELLER_SIZE);
            let velocity = chassis.velocity_at(propeller.position) - flow;
            chassis.push(propeller.force(velocity, &input) * share, propeller.position);
        }
    }

    fn float(&mut self, chassis: &mut Chassis, sea: Option<&Sea>, h: f32) {
        self.state.displacement = 0.0;
        let (Some(sea), Some((_, plating))) = (sea, &self.plating) else { return };
        let (hull, gravity) = (&self.settings.hull, self.surroundings.gravity.length());
        let immersion = hull.immerse(plating, sea, chassis);
        let load = hull.load(&immersion, sea, chassis, &self.build, gravity, h);
        chassis.load.linear += load.linear;
        chassis.load.angular += load.angular;
        self.state.displacement = immersion.volume;
    }

    fn assist(&self, chassis: &mut Chassis, h: f32) {
        let (aids, build, input) = (&self.settings.aids, &self.build, &self.state.input);
        let (spin, gravity) = (chassis.velocity.angular, self.surroundings.gravity);
        let up = || chassis.to_local * -gravity.normalize_or_zero();
        let airborne = || self.total(|batch| batch.load) == 0.0;

        let mut torque = build.inertia.y_axis * self.commands.yaw;
        if self.commands.righting {
            torque +=
                aids::righting(build, up(), spin, build.mass * gravity.length(), self.reach, h);
        } else if aids.air_control > 0.0 && airborne() {
            let input = Vec3::new(-input.pitch, -input.steer, input.roll);
            torque += build.inertia * aids.air_turn(input, spin);
        }
        if aids.max_lean > 0.0 && !self.commands.righting {
            let up = up();
            let error = self.commands.lean - libm::atan2f(up.x, up.y);
            // Pointing straight up, it has no lean to speak of.
            let error = error * (1.0 - up.z * up.z);
            torque.z += aids::balance(build, self.centre_height, error, spin.z, h);
        }
        chassis.load.angular += torque;
    }
}
