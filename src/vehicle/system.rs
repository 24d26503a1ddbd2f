//! All the vehicles of a world, and their part in each collision step of its bodies.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;

use super::batch::{WIDTH, place};
use super::chassis::Chassis;
use super::engine::RPM;
use super::footing::Carrier;
use super::forces::Surroundings;
use super::wheel::Corner;
use super::{Vehicle, VehicleDesc, VehicleEvent, VehicleEventKind, VehicleSettings, hull, sprung};
use crate::error::{Result, check_range, ensure};
use crate::events::EventQueue;
use crate::handle::Handle;
use crate::jobs::MAX_WORKERS;
use crate::monitor::Reporter;
use crate::object::Objects;
use crate::rigid::{self, Actuation, Body, BodyKind, MassDesc, Port, RigidSystem};
use crate::scene::{Host, Owner, Scene};
use crate::simd::Lanes;

/// The vehicles in one task.
const TASK_SIZE: usize = 16;
/// A wheel gives loose ground no more acceleration than if that had this share of the mass which
/// the wheel acts on. Otherwise a pebble would be shot away, and a plank would shiver.
const LIGHTEST_GROUND: f32 = 1.0 / 8.0;
/// A sleeping vehicle feels for the world's own ground once in this many steps.
const VIGIL: u64 = 8;
/// A change in that ground's height of more than this, in metres, wakes it.
const WAKING_SHIFT: f32 = 2e-3;

#[derive(Debug)]
pub(crate) struct VehicleSystem {
    pub vehicles: Objects<Vehicle>,
    pub events: EventQueue<VehicleEvent>,
    // Of those that act in this collision step: their places in the table, and their ports.
    acting: Vec<usize>,
    spans: Vec<Range<usize>>,
    ports: Vec<Port>,
}

/// What vehicles need from their world for one collision step.
pub(crate) struct StepContext<'a> {
    pub bodies: &'a rigid::StepContext<'a>,
    pub host: Option<&'a dyn Host>,
    pub reporter: &'a Reporter,
    pub dt: f32,
}

impl VehicleSystem {
    pub fn new(event_capacity: u32) -> Self {
        let (vehicles, events) = (Objects::empty(), EventQueue::new(event_capacity));
        Self { vehicles, events, acting: Vec::new(), spans: Vec::new(), ports: Vec::new() }
    }

    pub fn create(
        &mut self,
        chassis: Handle<Body>,
        desc: &VehicleDesc,
        rigid: &mut RigidSystem,
    ) -> Result<Handle<Vehicle>> {
        ensure!(!desc.label.cosmetic, Unsupported, "a vehicle cannot be cosmetic");
        let body = rigid.bodies.get(chassis).map_err(|error| error.inside("vehicle.chassis"))?;
        let movable = body.kind().has_mass();
        ensure!(movable, InvalidArgument, "vehicle.chassis must be dynamic or mirrored");
        let free = self.vehicles.iter_mut().all(|(_, other)| other.get_mut().chassis != chassis);
        ensure!(free, InvalidArgument, "vehicle.chassis must not be another vehicle's");

        let mut vehicle = Vehicle { label: desc.label.clone(), chassis, ..Vehicle::default() };
        vehicle.state.chassis_key = body.key();
        vehicle.follow(body);
        vehicle.configure(desc.settings.clone())?;
        vehicle.follow(body);
        vehicle.roll_along();
        self.vehicles.add(vehicle)
    }

    pub fn destroy(&mut self, handle: Handle<Vehicle>, rigid: &mut RigidSystem) -> Result<()> {
        wake(rigid, self.vehicles.remove(handle)?.into_inner().chassis);
        Ok(())
    }

    pub fn set_settings(
        &mut self,
        handle: Handle<Vehicle>,
        settings: &VehicleSettings,
    ) -> Result<()> {
        let vehicle = self.vehicles.get_mut(handle)?.get_mut();
        if vehicle.settings != *settings {
            vehicle.configure(settings.clone())?;
            vehicle.state.stirred = true;
        }
        Ok(())
    }

    pub fn set_sprung_masses(
        &mut self,
        handle: Handle<Vehicle>,
        masses: &[f32],
        rigid: &mut RigidSystem,
    ) -> Result<()> {
        let vehicle = self.vehicles.get_mut(handle)?.get_mut();
        let (wheels, count) = (&vehicle.settings.wheels, masses.len());
        let expected = wheels.len();
        ensure!(count == expected, InvalidArgument, "masses must number {expected}, got {count}");
        for (index, &mass) in masses.iter().enumerate() {
            check_range(format_args!("masses[{index}]"), mass, 0.0..=1e12)?;
        }
        let mut body = rigid.body_mut(vehicle.chassis)?;
        let old = *body.mass();
        let (mass, centre) =
            sprung::combine(wheels, masses, vehicle.frame.inverse_transform(old.centre));
        ensure!(mass > 0.0, InvalidArgument, "masses must add up to more than 0");
        let inertia = body.mass_desc().inertia.map(|_| old.inertia * (mass / old.mass));
        let centre = Some(vehicle.frame.transform(centre));
        body.set_mass(&MassDesc { mass: Some(mass), centre, inertia, ..*body.mass_desc() })?;
        vehicle.follow(&body);
        Ok(())
    }

    pub fn reset(&mut self, handle: Handle<Vehicle>, rigid: &RigidSystem) -> Result<()> {
        let vehicle = self.vehicles.get_mut(handle)?.get_mut();
        let body = rigid.bodies.get(vehicle.chassis)?;
        vehicle.state.carriage = Vec3::ZERO;
        vehicle.follow(body);
        vehicle.roll_along();
        Ok(())
    }

    /// Wakes each chassis that must move, and keeps it awake together with its ground.
    pub fn rouse(&mut self, rigid: &mut RigidSystem, context: &StepContext<'_>) {
        for (_, vehicle) in self.vehicles.tracked_mut() {
            let vehicle = vehicle.get_mut();
            let still = context.bodies.settings.sleep_speed;
            if std::mem::take(&mut vehicle.state.stirred) || vehicle.is_busy(still) {
                wake(rigid, vehicle.chassis);
            }
            let Some(asleep) = rigid.bodies.find(vehicle.chassis).map(Body::is_asleep) else {
                continue;
            };
            let bearing = vehicle.corners.iter().filter(|corner| corner.state.load > 0.0);
            for surface in bearing.filter_map(|corner| corner.state.surface) {
                let Owner::Body(handle) = surface.owner else { continue };
                let ground = rigid.bodies.find(handle);
                if asleep && ground.is_none_or(Body::is_active) {
                    wake(rigid, vehicle.chassis);
                } else if !asleep && ground.is_some_and(Body::is_asleep) {
                    wake(rigid, handle);
                }
            }
        }
    }

    /// Has each driver decide and each wheel find its ground, and lays out the ports.
    pub fn prepare(&mut self, rigid: &RigidSystem, context: &StepContext<'_>) {
        let (vehicles, jobs) = (self.vehicles.tracked_mut(), context.bodies.jobs);
        let scene = Scene::new(rigid, context.host, context.reporter);
        // A host answers on the calling thread.
        let tasks = if context.host.is_some() { 1 } else { vehicles.len() / TASK_SIZE };
        let workers = &mut [(); MAX_WORKERS][..tasks.clamp(1, jobs.workers())];
        jobs.for_each(workers, vehicles.chunks_mut(TASK_SIZE), |(), vehicles| {
            for (_, vehicle) in vehicles {
                vehicle.get_mut().prepare(rigid, &scene, context);
            }
        });

        self.acting.clear();
        self.spans.clear();
        self.ports.clear();
        for (index, (_, vehicle)) in vehicles.iter_mut().enumerate() {
            let (vehicle, first) = (vehicle.get_mut(), self.ports.len());
            if vehicle.acting.is_some() {
                vehicle.connect(rigid, &mut self.ports);
                self.acting.push(index);
                self.spans.push(first..self.ports.len());
            }
        }
    }

    /// Lends the vehicles to the solver.
    pub fn act(&mut self, solve: impl FnOnce(Actuation<'_>)) {
        let (vehicles, acting) = (self.vehicles.tracked(), &self.acting);
        let ask = |index: usize, interval, ports: &mut [Port]| {
            vehicles[acting[index]].1.write().act(interval, ports);
        };
        solve(Actuation { ports: &mut self.ports, spans: &self.spans, ask: &ask });
    }

    /// Takes in what the solver made of each chassis.
    pub fn conclude(&mut self, rigid: &mut RigidSystem, context: &StepContext<'_>) {
        for (handle, vehicle) in self.vehicles.iter_mut() {
            let vehicle = vehicle.get_mut();
            let Some(body) = rigid.bodies.find(vehicle.chassis) else { continue };
            vehicle.follow(body);
            let Some(gear_before) = vehicle.acting.take() else { continue };
            vehicle.empty_batches();
            if body.is_asleep() {
                vehicle.corners.iter_mut().for_each(|corner| corner.state.spin = 0.0);
            }
            rigid.withhold(vehicle.chassis, vehicle.surroundings.foreseen * context.dt);

            let failed = std::mem::take(&mut vehicle.failed) || !vehicle.is_finite();
            let kind = if failed {
                vehicle.roll_along();
                VehicleEventKind::Reset
            } else if vehicle.gear() != gear_before {
                VehicleEventKind::Shifted { gear: vehicle.gear() }
            } else {
                continue;
            };
            let (tick, user_data) = (context.bodies.tick, vehicle.label.user_data);
            self.events.push(VehicleEvent { kind, tick, vehicle: handle, user_data });
        }
    }
}

fn wake(rigid: &mut RigidSystem, body: Handle<Body>) {
    if let Ok(mut body) = rigid.body_mut(body) {
        body.wake();
    }
}

impl Vehicle {
    /// Whether it has something to do, though its chassis be slower than `still` m/s.
    fn is_busy(&self, still: f32) -> bool {
        let (state, settings) = (&self.state, &self.settings);
        let idle = settings.engine.as_ref().map_or(0.0, |engine| engine.idle_rpm);
        state.input.throttle != 0.0
            || state.steer != state.input.steer
            || state.steer != 0.0 && settings.tracks.is_some()
            || state.engine_speed * RPM > 1.02 * idle + 1.0
            || state.selector.shifting > 0.0
            || state.overturned > 0.0
            || settings.wheels.iter().zip(&self.corners).any(|(wheel, corner)| {
                corner.state.input.drive_torque != 0.0
                    || corner.state.spin.abs() * wheel.radius > still
            })
    }

    fn prepare(&mut self, rigid: &RigidSystem, scene: &Scene<'_>, context: &StepContext<'_>) {
        let body = rigid.bodies.find(self.chassis).filter(|body| body.kind().has_mass());
        let Some(body) = body else { return };
        self.follow(body);
        let motion =
            Port { velocity: body.velocity(), rotation: body.pose().rotation, ..Port::default() };
        let chassis = Chassis::new(&motion, self.frame.rotation, self.build.centre);
        if body.is_asleep() {
            return self.keep_vigil(body, &chassis, scene, context);
        }
        self.acting = Some(self.gear());
        self.survey(body, context);
        self.drive(&chassis, self.surroundings.gravity, context.dt);
        self.find_ground(body, scene, context.dt);
        self.fill_batches();
    }

    fn survey(&mut self, body: &Body, context: &StepContext<'_>) {
        let gravity = context.bodies.gravity * body.settings().gravity_scale;
        let mirrored = body.kind() == BodyKind::Mirrored;
        let water_level = self
            .state
            .water
            .map_or(0.0, |water| water.normal.as_dvec3().dot(water.point - body.centre()) as f32);
        self.surroundings = Surroundings {
            gravity,
            foreseen: if mirrored { gravity * self.build.mass } else { Vec3::ZERO },
            water_level,
            longest_interval: context.bodies.settings.longest_interval(),
        };
        let plated = self.plating.as_ref().is_some_and(|(of, _)| Arc::ptr_eq(of, body.shape()));
        if self.state.water.is_some() && !plated {
            self.plating = Some((body.shape().clone(), hull::plating(body.shape(), &self.frame)));
        }
    }

    /// Stirs a sleeping vehicle if the ground under a wheel has come, gone or begun to move.
    fn keep_vigil(
        &mut self,
        body: &Body,
        chassis: &Chassis,
        scene: &Scene<'_>,
        context: &StepContext<'_>,
    ) {
        // The world's own bodies say when they move, and a host's do not.
        let turn = (context.bodies.tick + self.state.chassis_key).is_multiple_of(VIGIL);
        if !turn && context.host.is_none() {
            return;
        }
        self.find_ground(body, scene, 0.0);
        self.fill_batches();
        let still = context.bodies.settings.sleep_speed;
        for (batch, corners) in self.batches.iter().zip(self.corners.chunks(WIDTH)) {
            let touch = batch.touch(corners, chassis, &[], 0.0);
            let [now, then] = [touch.length, batch.length].map(|it| batch.struts.compression(it));
            let (shift, speed) = ((now - then).abs(), touch.velocity.length());
            self.state.stirred |= corners.iter().enumerate().any(|(lane, corner)| {
                let bears = corner.footing.is_some() && corner.state.load > 0.0;
                shift.get(lane) > WAKING_SHIFT || bears && speed.get(lane) > still
            });
        }
    }

    /// Adds a port for its chassis, and one for each body under it that can move.
    fn connect(&mut self, rigid: &RigidSystem, ports: &mut Vec<Port>) {
        let (first, bodies) = (ports.len(), rigid.bodies.tracked());
        let port_of = |body: usize| Port { body: body as u32, ..Port::default() };
        let Some(own) = rigid.bodies.index_of(self.chassis) else { return };
        ports.push(port_of(own));
        let owner = |corner: &Corner| corner.state.surface.map(|it| it.owner);
        for wheel in 0..self.corners.len() {
            let Some(Owner::Body(handle)) = owner(&self.corners[wheel]) else { continue };
            let Some(index) = rigid.bodies.index_of(handle) else { continue };
            let (ground, origin) = (&bodies[index].1, bodies[own].1.centre());
            if ground.kind() == BodyKind::Static {
                continue;
            }
            let known = ports[first..].iter().position(|port| port.body as usize == index);
            let port = known.unwrap_or(ports.len() - first);
            ports.extend(known.is_none().then(|| port_of(index)));
            let wheels =
                self.corners.iter().filter(|it| owner(it) == Some(Owner::Body(handle))).count();

            let corner = &mut self.corners[wheel];
            let Some(footing) = &mut corner.footing else { continue };
            let point = origin + footing.centre.as_dvec3();
            let masses = Vec3::AXES.map(|axis| ground.mass_along(axis, point));
            let mass = Vec3::from(masses).min_element() / wheels as f32;
            let lightest = LIGHTEST_GROUND / corner.bearing.mobility.x;
            let mobility = if mass > 0.0 { 1.0 / mass.max(lightest) } else { 0.0 };
            footing.carrier = Carrier::Body { port, share: mass * mobility };
            footing.centre = (ground.centre() - origin).as_vec3();
            let (batch, lane) = place(wheel);
            let batch = &mut self.batches[batch];
            batch.footings.carried |= 1 << lane;
            batch.mobility.iter_mut().for_each(|own| own.lanes_mut()[lane] += mobility);
        }
    }
}
