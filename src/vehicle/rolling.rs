//! One interval of a vehicle's wheels, from the ground up to the engine and back.

use std::f32::consts::{PI, TAU};

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::Vehicle;
use super::batch::{Batch, Each, MAX_BATCHES, WIDTH, add_up, lanes_in, place};
use super::chassis::Chassis;
use super::engine::RPM;
use super::footing::{Carrier, Footing, Touch};
use super::rotors::{self, Rotors, Shaft};
use super::suspension::Stroke;
use super::tread::{Patch, Response, sliding};
use crate::rigid::{Interval, Port, flush};
use crate::simd::{Lanes, Point, Vector};

/// A wheel that leaves the ground drops by its whole travel this many times a second. It is only
/// seen to: it has no mass, and takes a load as soon as the ground is within its reach.
const DROOP_RATE: f32 = 10.0;

/// What an interval has worked out of one batch so far. In the air, loads and forces are zero.
struct Work {
    touch: Touch,
    compression: Each,
    /// Of the suspensions and the treads, or zero in the air.
    impedance: [Each; 2],
    /// What anti-roll bars add to the loads.
    bars: Each,
    load: Each,
    /// Along the wheels and across them, on the ground.
    axes: [Vector<Each>; 2],
    velocity: [Each; 2],
    response: Response,
}

type PerBatch<T> = ArrayVec<T, MAX_BATCHES>;

impl Work {
    /// The mask of the wheels that are on the ground.
    #[inline(always)]
    fn down(&self) -> Each {
        Each::zero().lt(self.impedance[0])
    }
}

impl Vehicle {
    /// Turns the wheels, and loads the chassis and the ground. No interval exceeds `longest` seconds.
    pub(super) fn roll(
        &mut self,
        chassis: &mut Chassis,
        ports: &mut [Port],
        interval: Interval,
        longest: f32,
    ) {
        let (h, mut works, mut rotors) = (interval.length, PerBatch::new(), PerBatch::new());
        self.touch_ground(chassis, ports, interval.start, longest, &mut works);
        self.twist_bars(&mut works, longest);
        self.load_tyres(&mut works, longest);
        let shaft = self.run_engine(h);
        let mut clutch = self.turn_wheels(&works, &shaft, h, &mut rotors);
        if self.limit_grip(&mut works, &rotors) {
            clutch = self.turn_wheels(&works, &shaft, h, &mut rotors);
        }
        self.state.engine_speed = flush(shaft.speed - clutch * h / shaft.inertia);
        self.state.engine_torque = clutch;
        self.press(&works, &rotors, chassis, ports, [h, longest]);
    }

    #[inline]
    fn touch_ground(
        &self,
        chassis: &Chassis,
        ports: &[Port],
        time: f32,
        longest: f32,
        works: &mut PerBatch<Work>,
    ) {
        let (zero, one) = (Each::zero(), Each::splat(1.0));
        for (batch, corners) in self.batches.iter().zip(self.corners.chunks(WIDTH)) {
            let touch = batch.touch(corners, chassis, ports, time);
            let airborne = batch.struts.max_length.lt(touch.length);
            let impedance =
                |mobility| airborne.select(zero, one / (mobility * Each::splat(longest)));
            let along = batch.axle.cross(touch.normal);
            let scale = one / along.length();
            let along = along * (scale & scale.lt(Each::splat(f32::INFINITY)));
            let axes = [along, touch.normal.cross(along)];
            works.push(Work {
                touch,
                compression: batch.struts.compression(touch.length),
                impedance: batch.mobility.map(impedance),
                bars: zero,
                load: zero,
                axes,
                velocity: axes.map(|axis| touch.velocity.dot(axis)),
                response: Response::zeroed(),
            });
        }
    }

    #[inline]
    fn twist_bars(&self, works: &mut [Work], longest: f32) {
        for bar in &self.settings.anti_roll_bars {
            let ends = bar.wheels.map(|wheel| place(wheel as usize));
            let compressions = ends.map(|(batch, lane)| works[batch].compression.get(lane));
            let [first, second] = ends.map(|(batch, lane)| works[batch].impedance[0].get(lane));
            let force = bar.force(compressions, first.max(second), longest);
            for ((batch, lane), force) in ends.into_iter().zip([force, -force]) {
                works[batch].bars.lanes_mut()[lane] += force;
            }
        }
    }

    #[inline]
    fn load_tyres(&self, works: &mut [Work], longest: f32) {
        let wheels = self.settings.wheels.chunks(WIDTH);
        for ((batch, wheels), work) in self.batches.iter().zip(wheels).zip(works) {
            let Touch { length, normal, velocity, .. } = work.touch;
            let speed = Each::zero() - velocity.dot(normal);
            let stroke = Stroke { length, speed, impedance: work.impedance[0] };
            work.load = work.down() & batch.struts.load(stroke, work.bars, longest);
            let patch = Patch {
                load: work.load,
                friction: batch.footings.friction,
                velocity: work.velocity,
                rim_speed: batch.spin * batch.radius,
                impedance: work.impedance[1],
            };
            work.response = batch.tyres.respond(wheels, &batch.treads, &patch);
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
        let shaft_speed = self.total(|batch| batch.share * batch.spin) * ratio;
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
        if aids.traction_slip == 0.0 || ratio == 0.0 {
            return f32::INFINITY;
        }
        let driven = |batch: &Batch| Each::zero().lt(batch.share);
        let grip = self.total(|it| driven(it) & it.force[0]) * ratio.signum();
        let sliding = self.total(|it| it.share * it.treads.sliding[0]) * ratio.signum();
        let turning = self.batches.iter().fold(inertia * ratio * ratio * efficiency, |sum, it| {
            add_up(sum, driven(it) & it.inertia)
        });
        let mass = turning / (radius * radius);
        // All that turns must speed up with the vehicle.
        let needed = grip * (1.0 + mass / self.build.mass);
        let force = aids.most_traction(needed, sliding, self.state.speed, mass);
        force * radius / (ratio.abs() * efficiency)
    }

    /// Returns the torque through the clutch.
    fn turn_wheels(
        &self,
        works: &[Work],
        shaft: &Shaft,
        h: f32,
        all: &mut PerBatch<Rotors>,
    ) -> f32 {
        all.clear();
        for (batch, work) in self.batches.iter().zip(works) {
            let (radius, ground_speed) = (batch.radius, work.down() & work.velocity[0]);
            all.push(Rotors {
                spin: batch.spin,
                inertia: batch.inertia + work.response.gain * radius * radius * Each::splat(h),
                torque: batch.torque - work.response.force[0] * radius,
                share: batch.share,
                brake: batch.brake,
                brake_spin: self.settings.aids.braked_speed(ground_speed) / radius,
                hold: batch.hold + batch.tyres.rolling_resistance * work.load * radius,
                give: Each::zero(),
                braking: Each::zero(),
            });
        }
        let tracks = self.settings.tracks.as_ref().map_or(&[][..], |tracks| &tracks.sides);
        tracks.iter().for_each(|&track| rotors::join(all, track));
        let clutch = rotors::turn(all, shaft, &self.couplings, h);
        tracks.iter().for_each(|&track| rotors::spread(all, track));
        clutch
    }

    /// Fixes the force of each tyre that friction cannot hold, and says whether there was one.
    #[inline]
    fn limit_grip(&self, works: &mut [Work], rotors: &[Rotors]) -> bool {
        let mut any = false;
        for ((batch, rotors), Work { response, .. }) in self.batches.iter().zip(rotors).zip(works) {
            let (force, cut) = response.after((rotors.spin - batch.spin) * batch.radius);
            if cut.any() {
                response.force = [0, 1].map(|axis| cut.select(force[axis], response.force[axis]));
                (response.gain, any) = (cut.select(Each::zero(), response.gain), true);
            }
        }
        any
    }

    /// Keeps what became of each wheel, and puts its forces on the chassis and the ground.
    #[inline]
    fn press(
        &mut self,
        works: &[Work],
        rotors: &[Rotors],
        chassis: &mut Chassis,
        ports: &mut [Port],
        [h, longest]: [f32; 2],
    ) {
        let [mut linear, mut angular] = [Point::default(); 2];
        let batches = self.batches.iter_mut().zip(self.corners.chunks(WIDTH));
        for (((batch, corners), work), rotors) in batches.zip(works).zip(rotors) {
            let change = batch.advance(work, rotors.spin.flush(), [h, longest]);
            let Touch { point, normal, .. } = work.touch;
            let force =
                normal * work.load + work.axes[0] * batch.force[0] + work.axes[1] * batch.force[1];
            let moment = (point - Vector::splat(chassis.centre)).cross(force);
            // The tyre's force acts at the ground, so only what spins the wheel up is left over.
            let recoil = batch.axle * (batch.inertia * change / Each::splat(h));
            Each::scatter(force.to_rows(), |_, point| linear += point);
            Each::scatter((moment - recoil).to_rows(), |_, point| angular += point);

            for lane in lanes_in(batch.footings.carried & work.down().bits()) {
                if let Some(Footing { carrier: Carrier::Body { port, share }, centre, .. }) =
                    corners[lane].footing
                {
                    let (port, force) =
                        (&mut ports[port], chassis.to_world * force.get(lane) * -share);
                    let arm = chassis.place(point.get(lane)) - centre - port.travel;
                    port.force.linear += force;
                    port.force.angular += arm.cross(force);
                }
            }
        }
        chassis.load.linear += linear.xyz();
        chassis.load.angular += angular.xyz();
    }
}

impl Batch {
    /// Takes the state that an interval ends with, and returns the change of spin.
    #[inline(always)]
    fn advance(&mut self, work: &Work, spin: Each, [h, longest]: [f32; 2]) -> Each {
        let (change, time) = (spin - std::mem::replace(&mut self.spin, spin), Each::splat(h));
        self.roll = self.roll + spin * time;
        for lane in lanes_in(Each::splat(PI).lt(self.roll.abs()).bits()) {
            let roll = self.roll.get(lane);
            self.roll.set(lane, roll - TAU * libm::roundf(roll / TAU));
        }

        let (Touch { length, point, normal, velocity }, down) = (work.touch, work.down());
        let travel = self.struts.max_length - self.struts.min_length;
        let drooped = self.length + travel * Each::splat(DROOP_RATE) * time;
        self.length =
            self.struts.limited(down.select(length + velocity.dot(normal) * time, drooped));
        self.load = work.load;
        self.patch.replace(down, point);
        self.force = work.response.after(change * self.radius).0;
        let sliding = sliding(spin * self.radius, work.velocity);
        self.treads.bear(down, self.force, sliding, h / longest);
        change
    }
}
