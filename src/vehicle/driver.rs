//! From the driver's input to what the parts are told, once in each collision step.

use glam::Vec3;

use super::Vehicle;
use super::aids::{self, WALKING_PACE};
use super::chassis::Chassis;
use super::engine::RPM;

/// An automatic changes direction below this speed, in m/s.
const REVERSING_SPEED: f32 = 0.5;
/// It changes up only to a gear with this many times the pull that the hill takes.
const CLIMBING_MARGIN: f32 = 1.15;
/// The share of the tyres' grip that aids count on.
const USABLE_GRIP: f32 = 0.9;
/// How fast stability control takes out unwanted yaw, in 1/s, and eases the throttle, in s/rad.
const STABILITY_RATE: f32 = 10.0;
const THROTTLE_CUT: f32 = 12.0;
/// The share of the brake that a rider lets off at full lean, lest the back wheel lift and slide.
const TRAIL_BRAKING: f32 = 0.65;
/// The cosines of the tilts at which a vehicle is overturned, and upright again.
const OVERTURNED: f32 = 0.5;
const UPRIGHT: f32 = 0.9;
/// Righting gives up after this many seconds, and starts over.
const RIGHTING_TIME: f32 = 5.0;

/// What the parts are told.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Commands {
    /// The engine's, from 0 to 1.
    pub throttle: f32,
    pub brake: f32,
    /// What its aids turn it by, in rad/s².
    pub yaw: f32,
    /// The lean that it should have, in radians to the right.
    pub lean: f32,
    pub righting: bool,
}

/// How a vehicle is moving over its ground.
#[derive(Clone, Copy, Debug)]
struct Going {
    speed: f32,
    yaw: f32,
    /// As [`aids`] has it, or zero unless it is going forwards.
    slide: f32,
    /// The most that its tyres can turn it with, in m/s².
    grip: f32,
    /// How hard gravity holds it back, in m/s².
    climb: f32,
    /// How many wheels bear a load.
    wheels_down: usize,
}

impl Vehicle {
    /// Decides the commands and the wheels' angles for `dt` seconds.
    pub(super) fn drive(&mut self, chassis: &Chassis, gravity: Vec3, dt: f32) {
        let going = self.going(chassis, gravity);
        let curvature = self.steer(&going, dt);
        let (throttle, brake) = self.change_gear(&going);
        let oversteer = self.stabilise(&going, curvature);

        let aids = &self.settings.aids;
        let turning = (going.speed * going.speed * curvature).clamp(-going.grip, going.grip);
        let leans = aids.max_lean > 0.0;
        let lean = if leans { libm::atan2f(turning, gravity.length()) } else { 0.0 };
        let lean = lean.clamp(-aids.max_lean, aids.max_lean);
        let mut yaw = aids.drift_hold(going.yaw, going.slide);
        if leans && going.wheels_down > 0 && going.speed > WALKING_PACE {
            let wanted = -gravity.length() * libm::sinf(lean) / going.speed;
            yaw += aids::ride(going.yaw, wanted, going.slide);
        }
        self.commands = Commands {
            throttle: throttle / (1.0 + THROTTLE_CUT * oversteer.abs()),
            brake: if leans {
                brake * (1.0 - TRAIL_BRAKING * self.state.steer.abs())
            } else {
                brake
            },
            yaw,
            lean,
            righting: self.needs_righting(chassis, &going, gravity, dt),
        };
    }

    fn going(&mut self, chassis: &Chassis, gravity: Vec3) -> Going {
        let (mut carriage, mut friction, mut wheels_down) = (Vec3::ZERO, 0.0, 0);
        for (wheel, corner) in self.settings.wheels.iter().zip(&self.corners) {
            if let Some(surface) = corner.state.surface.filter(|_| corner.state.load > 0.0) {
                carriage += surface.velocity;
                friction += surface.material.friction * wheel.tyre.side_friction();
                wheels_down += 1;
            }
        }
        let share = 1.0 / wheels_down.max(1) as f32;
        if wheels_down > 0 {
            self.state.carriage = carriage * share;
        }
        let velocity =
            chassis.velocity_at(self.linkage.pivot) - chassis.to_local * self.state.carriage;
        let aids = &self.settings.aids;
        let watched = aids.stability > 0.0 || aids.drift_assist > 0.0 || aids.max_lean > 0.0;
        let slides = watched && wheels_down > 0 && velocity.z > WALKING_PACE;
        Going {
            speed: velocity.z,
            yaw: chassis.velocity.angular.y,
            slide: if slides { libm::atan2f(velocity.x, velocity.z) } else { 0.0 },
            grip: USABLE_GRIP * friction * share * gravity.length(),
            climb: -gravity.dot(chassis.to_world.z_axis),
            wheels_down,
        }
    }

    /// Returns the curvature that the driver asks for, in 1/m to the right.
    fn steer(&mut self, going: &Going, dt: f32) -> f32 {
        let (steering, aids) = (&self.settings.steering, &self.settings.aids);
        self.state.steer = steering.turned(self.state.steer, self.state.input.steer, dt);
        let steer = self.state.steer * aids.steering_share(going.speed);
        let asked = steer * steering.lock;
        let given = (asked + aids.countersteer(going.slide)).clamp(-steering.lock, steering.lock);
        for (wheel, corner) in self.settings.wheels.iter().zip(&mut self.corners) {
            let own = corner.state.input.steer_angle;
            corner.steer(own + steering.wheel_angle(&self.linkage, wheel, given));
        }
        if let Some((tracks, coupling)) = self.settings.tracks.zip(self.couplings.last_mut()) {
            let first = tracks.sides[0].0.trailing_zeros() as usize;
            coupling.lead = steer * tracks.steering_speed / self.settings.wheels[first].radius;
        }
        libm::tanf(asked) * self.linkage.curvature
    }

    /// Returns the engine's throttle, and the brake.
    fn change_gear(&mut self, going: &Going) -> (f32, f32) {
        let (gearbox, input, now) = (&self.settings.gearbox, self.state.input, self.state.selector);
        let (mut throttle, mut brake) = (input.throttle.abs(), input.brake);
        let Some(engine) = &self.settings.engine else { return (0.0, brake) };
        let way = i32::from(input.throttle > 0.0) - i32::from(input.throttle < 0.0);
        let turns_round = way != 0 && way != now.gear.signum();
        let gear = if !gearbox.automatic {
            input.gear.min(gearbox.top_gear())
        } else if turns_round && going.speed * (way as f32) < -REVERSING_SPEED {
            (throttle, brake) = (0.0, brake.max(throttle));
            now.gear
        } else if turns_round {
            way
        } else if now.gear > 0 && now.dwelling == 0.0 && going.wheels_down > 0 {
            let ground = going.speed / self.driven_radius * RPM;
            let hill = CLIMBING_MARGIN * self.build.mass * going.climb * self.driven_radius;
            let climbs =
                |ratio: f32| engine.torque.at(ground * ratio) * ratio * gearbox.efficiency > hill;
            gearbox.choose(now.gear, throttle, [self.driven_spin() * RPM, ground], climbs)
        } else {
            now.gear
        };
        self.state.selector = now.shifted(gear, gearbox);
        (throttle, brake)
    }

    /// Brakes the outer wheels that are ahead of the centre, and returns the yaw that this is against.
    fn stabilise(&mut self, going: &Going, curvature: f32) -> f32 {
        // Whoever pulls the handbrake wants to slide.
        let works = going.speed > WALKING_PACE
            && going.wheels_down > 0
            && self.state.input.handbrake == 0.0;
        let most = going.grip / going.speed;
        let wanted = (-going.speed * curvature).max(-most).min(most);
        let oversteer =
            if works { self.settings.aids.oversteer(going.yaw, wanted, going.slide) } else { 0.0 };
        let moment = STABILITY_RATE * self.build.inertia.y_axis.y * oversteer;

        let lever = |position: Vec3| {
            let arm = position - self.build.centre;
            if arm.z > 0.0 { (-arm.x * oversteer.signum()).max(0.0) } else { 0.0 }
        };
        let levers: f32 = self.settings.wheels.iter().map(|wheel| lever(wheel.position)).sum();
        for (wheel, corner) in self.settings.wheels.iter().zip(&mut self.corners) {
            let helps = lever(wheel.position) > 0.0;
            let torque = if helps { moment.abs() / levers * wheel.radius } else { 0.0 };
            corner.correction = torque.min(wheel.brake_torque);
        }
        oversteer
    }

    fn needs_righting(&mut self, chassis: &Chassis, going: &Going, gravity: Vec3, dt: f32) -> bool {
        let (delay, time) = (self.settings.aids.righting_delay, self.state.overturned);
        let tilt = chassis.to_world.y_axis.dot(-gravity.normalize_or(-chassis.to_world.y_axis));
        let speed = (chassis.to_world * chassis.velocity.linear - self.state.carriage).length();
        let helpless = delay > 0.0 && 2 * going.wheels_down <= self.corners.len();
        let lies = match time >= delay {
            true => tilt < UPRIGHT && time < delay + RIGHTING_TIME,
            false => tilt < OVERTURNED && speed < WALKING_PACE,
        };
        self.state.overturned = if helpless && lies { time + dt } else { 0.0 };
        helpless && self.state.overturned >= delay
    }
}
