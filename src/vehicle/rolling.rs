//! One interval of a vehicle's wheels, from the ground up to the engine and back.

use std::f32::consts::{PI, TAU};

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

use super::chassis::Chassis;
use super::driveline::{self, Rotor, Shaft, Turnings};
use super::engine::RPM;
use super::ground::{Carrier, Touch};
use super::suspension::Stroke;
use super::tyre::{Patch, Response, Tread};
use super::{MAX_VEHICLE_PARTS, Vehicle};
use crate::rigid::{Interval, Port, flush};

/// A wheel that leaves the ground drops by its whole travel this many times a second. It is only
/// seen to: it has no mass, and takes a load as soon as the ground is within its reach.
const DROOP_RATE: f32 = 10.0;
/// A tyre with less load × friction than this, in N, has no force.
const MIN_GRIP: f32 = 1e-9;
/// What a tyre's resting load is taken under, in m/s².
const STANDARD_GRAVITY: f32 = 9.81;

/// What an interval has worked out of one wheel so far.
#[derive(Clone, Copy, Debug, Default)]
struct Work {
    touch: Touch,
    /// Of its suspension and its tread, or zero in the air.
    impedance: Vec2,
    /// What its anti-roll bars add to its load.
    bars: f32,
    load: f32,
    /// Along it and across it, on the ground.
    axes: [Vec3; 2],
    velocity: Vec2,
    response: Response,
}

type Works = ArrayVec<Work, MAX_VEHICLE_PARTS>;

impl Vehicle {
    /// Turns the wheels, and loads the chassis and the ground. No interval exceeds `longest` seconds.
    pub(super) fn roll(
        &mut self,
        chassis: &mut Chassis,
        ports: &mut [Port],
        interval: Interval,
        longest: f32,
    ) {
        let (h, mut works, mut turnings) = (interval.length, Works::new(), Turnings::new());
        self.touch_ground(chassis, ports, interval.start, longest, &mut works);
        self.twist_bars(&mut works, longest);
        self.load_tyres(&mut works, longest);
        let shaft = self.run_engine(h);
        let mut clutch = self.turn_wheels(&works, &shaft, h, &mut turnings);
        if self.limit_grip(&mut works, &turnings) {
            clutch = self.turn_wheels(&works, &shaft, h, &mut turnings);
        }
        self.state.engine_speed = flush(shaft.speed - clutch * h / shaft.inertia);
        self.state.engine_torque = clutch;
        self.press(&works, &turnings, chassis, ports, [h, longest]);
    }

    #[inline]
    fn touch_ground(
        &self,
        chassis: &Chassis,
        ports: &[Port],
        time: f32,
        longest: f32,
        works: &mut Works,
    ) {
        for (wheel, corner) in self.settings.wheels.iter().zip(&self.corners) {
            let mut work = Work::default();
            work.touch.length = f32::INFINITY;
            if let Some(footing) = &corner.footing {
                work.touch = footing.touch((wheel, corner), chassis, ports, time);
                if work.touch.length <= wheel.suspension.max_length {
                    let loose = match footing.carrier {
                        Carrier::Body { mobility, .. } => mobility,
                        _ => 0.0,
                    };
                    work.impedance = 1.0 / ((corner.bearing.mobility + loose) * longest);
                    let along = footing.axle.cross(work.touch.normal).normalize_or_zero();
                    work.axes = [along, work.touch.normal.cross(along)];
                }
            }
            works.push(work);
        }
    }

    #[inline]
    fn twist_bars(&self, works: &mut [Work], longest: f32) {
        for bar in &self.settings.anti_roll_bars {
            let ends = bar.wheels.map(|index| index as usize);
            let compressions = ends.map(|end| {
                self.settings.wheels[end].suspension.compression(works[end].touch.length)
            });
            let impedance = works[ends[0]].impedance.x.max(works[ends[1]].impedance.x);
            let force = bar.force(compressions, impedance, longest);
            works[ends[0]].bars += force;
            works[ends[1]].bars -= force;
        }
    }

    #[inline]
    fn load_tyres(&self, works: &mut [Work], longest: f32) {
        let wheels = self.settings.wheels.iter().zip(&self.corners);
        for ((wheel, corner), work) in wheels.zip(works).filter(|(_, work)| work.impedance.x > 0.0)
        {
            let Touch { length, normal, velocity, .. } = work.touch;
            let stroke =
                Stroke { length, speed: -velocity.dot(normal), impedance: work.impedance.x };
            work.load = wheel.suspension.load(corner.bearing.rates, &stroke, work.bars, longest);
            work.velocity = Vec2::from(work.axes.map(|axis| velocity.dot(axis)));
            let friction = corner.footing.as_ref().map_or(0.0, |footing| footing.friction);
            if work.load * friction > MIN_GRIP {
                let patch = Patch {
                    load: work.load,
                    resting_load: corner.bearing.sprung_mass * STANDARD_GRAVITY,
                    friction,
                    velocity: work.velocity,
                    rim_speed: corner.state.spin * wheel.radius,
                    impedance: work.impedance.y,
                };
                work.response = wheel.tyre.respond(&corner.state.tread, &patch);
            }
        }
    }

    /// Gives the engine its own torque, and says how it meets the wheels.
    #[inline]
    fn run_engine(&mut self, h: f32) -> Shaft {
        let Some(engine) = &self.settings.engine else {
            return Shaft { inertia: 1.0, ..Shaft::default() };
        };
        let (gearbox, selector) = (&self.settings.gearbox, self.state.selector);
        let (ratio, efficiency) = (gearbox.ratio(selector.gear), gearbox.efficiency);
        let (speed, inertia) = (self.state.engine_speed, engine.inertia);
        let shaft_speed = self.driven_spin() * ratio;
        self.state.selector = selector.aged(h);
        if selector.shifting > 0.0 {
            // It is brought to the new gear's speed, or the clutch would jerk the wheels.
            let matched = shaft_speed.clamp(engine.idle_rpm / RPM, engine.max_rpm / RPM);
            let speed = speed + (matched - speed) * (h / selector.shifting).min(1.0);
            return Shaft { speed, inertia, ..Shaft::default() };
        }
        let most = self.traction_limit(inertia, ratio, efficiency);
        let speed = speed + engine.output(speed, self.commands.throttle, most, h) * h / inertia;
        let pedal = if ratio == 0.0 { 1.0 } else { self.state.input.clutch };
        let clutch = engine.clutch(speed, shaft_speed, h) * (1.0 - pedal);
        Shaft { speed, inertia, ratio, efficiency, clutch }
    }

    /// The most torque that traction control lets the engine give.
    #[inline]
    fn traction_limit(&self, inertia: f32, ratio: f32, efficiency: f32) -> f32 {
        let (aids, radius) = (&self.settings.aids, self.driven_radius);
        let driven =
            self.settings.wheels.iter().zip(&self.corners).filter(|(_, it)| it.share > 0.0);
        if aids.traction_slip == 0.0 || ratio == 0.0 {
            return f32::INFINITY;
        }
        let (mut grip, mut sliding, mut turning) = (0.0, 0.0, inertia * ratio * ratio * efficiency);
        for (wheel, corner) in driven {
            grip += corner.state.force.x * ratio.signum();
            sliding += corner.share * corner.state.tread.sliding.x * ratio.signum();
            turning += wheel.inertia;
        }
        let mass = turning / (radius * radius);
        // All that turns must speed up with the vehicle.
        let needed = grip * (1.0 + mass / self.build.mass);
        let force = aids.most_traction(needed, sliding, self.state.speed, mass);
        force * radius / (ratio.abs() * efficiency)
    }

    /// Returns the torque through the clutch.
    fn turn_wheels(&self, works: &[Work], shaft: &Shaft, h: f32, turnings: &mut Turnings) -> f32 {
        let mut rotors = ArrayVec::<Rotor, MAX_VEHICLE_PARTS>::new();
        let handbrake = self.state.input.handbrake;
        for ((wheel, corner), work) in self.settings.wheels.iter().zip(&self.corners).zip(works) {
            let (radius, input) = (wheel.radius, &corner.state.input);
            let rotor = Rotor {
                spin: corner.state.spin,
                inertia: wheel.inertia + work.response.gain * radius * radius * h,
                torque: input.drive_torque - work.response.force.x * radius,
                share: corner.share,
                brake: wheel.brake_torque * self.commands.brake + corner.correction,
                brake_spin: self.settings.aids.braked_speed(work.velocity.x) / radius,
                hold: wheel.handbrake_torque * handbrake
                    + input.brake_torque
                    + wheel.tyre.rolling_resistance * work.load * radius,
            };
            match rotors.get_mut(corner.rotor) {
                Some(leader) => {
                    leader.join(&rotor);
                    rotors.push(Rotor::IDLE);
                }
                None => rotors.push(rotor),
            }
        }
        driveline::turn(&rotors, shaft, &self.couplings, h, turnings)
    }

    /// Fixes the force of each tyre that friction cannot hold, and says whether there was one.
    #[inline]
    fn limit_grip(&self, works: &mut [Work], turnings: &Turnings) -> bool {
        let mut any = false;
        for ((wheel, corner), work) in self.settings.wheels.iter().zip(&self.corners).zip(works) {
            let change = (turnings[corner.rotor].spin - corner.state.spin) * wheel.radius;
            if let (force, true) = work.response.after(change) {
                (work.response.force, work.response.gain, any) = (force, 0.0, true);
            }
        }
        any
    }

    /// Keeps what became of each wheel, and puts its forces on the chassis and the ground.
    #[inline]
    fn press(
        &mut self,
        works: &[Work],
        turnings: &Turnings,
        chassis: &mut Chassis,
        ports: &mut [Port],
        [h, longest]: [f32; 2],
    ) {
        for ((wheel, corner), work) in self.settings.wheels.iter().zip(&mut self.corners).zip(works)
        {
            let (state, spin) = (&mut corner.state, flush(turnings[corner.rotor].spin));
            let change = spin - std::mem::replace(&mut state.spin, spin);
            // The tyre's force acts at the ground, so only what spins the wheel up is left over.
            chassis.load.angular -= corner.steered * Vec3::X * (wheel.inertia * change / h);
            state.roll += spin * h;
            if state.roll.abs() > PI {
                state.roll -= TAU * libm::roundf(state.roll / TAU);
            }

            let [top, bottom] = [wheel.suspension.min_length, wheel.suspension.max_length];
            let Touch { length, point, normal, velocity } = work.touch;
            let Some(footing) = corner.footing.as_ref().filter(|_| work.impedance.x > 0.0) else {
                state.length = (state.length + (bottom - top) * DROOP_RATE * h).min(bottom);
                (state.tread, state.load, state.force) = (Tread::default(), 0.0, Vec2::ZERO);
                continue;
            };
            state.length = (length + velocity.dot(normal) * h).max(top).min(bottom);
            (state.load, state.patch) = (work.load, point);
            state.force = work.response.after(change * wheel.radius).0;
            let sliding = Vec2::new(spin * wheel.radius, 0.0) - work.velocity;
            state.tread = state.tread.strained(state.force, sliding, h / longest);

            let force =
                normal * work.load + work.axes[0] * state.force.x + work.axes[1] * state.force.y;
            chassis.push(force, point);
            if let Carrier::Body { port, share, .. } = footing.carrier {
                let (port, force) = (&mut ports[port], chassis.to_world * force * -share);
                let arm = chassis.place(point) - footing.centre - port.travel;
                port.force.linear += force;
                port.force.angular += arm.cross(force);
            }
        }
    }
}
