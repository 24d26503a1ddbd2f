//! One vehicle: its state, what follows from its settings and chassis, and driving it.

use std::sync::Arc;

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::chassis::Build;
use super::driver::Commands;
use super::engine::RPM;
use super::forces::Surroundings;
use super::gearbox::Selector;
use super::rotors::Coupling;
use super::steering::Linkage;
use super::wheel::{Corner, WheelState};
use super::{Sensor, VehicleInput, VehicleSettings, Water, WheelInput, sprung};
use crate::collision::{MassProperties, Shape, Trail};
use crate::error::{Result, check_index};
use crate::handle::Handle;
use crate::math::{Isometry, Pose};
use crate::object::Label;
use crate::rigid::Body;

/// How a vehicle starts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct VehicleDesc {
    /// Its name and user data. A vehicle cannot be cosmetic.
    pub label: Label,
    /// Its parts.
    pub settings: VehicleSettings,
}

/// Wheels, a hull or wings on a body, and what drives and steers them.
#[derive(Debug, Default)]
pub struct Vehicle {
    pub(super) label: Label,
    pub(super) chassis: Handle<Body>,
    pub(super) settings: VehicleSettings,
    pub(super) state: State,
    pub(super) corners: Vec<Corner>,
    // These follow from those.
    /// With a unit rotation.
    pub(super) frame: Isometry,
    pub(super) build: Build,
    pub(super) linkage: Linkage,
    /// The differentials that are not open, and last the tracks' steering.
    pub(super) couplings: Vec<Coupling>,
    /// The mean of the driven wheels'.
    pub(super) driven_radius: f32,
    /// From its centre of mass to its furthest tyre.
    pub(super) reach: f32,
    /// Of that centre above the tyres, with the wheels halfway up.
    pub(super) centre_height: f32,
    /// The triangles of a shape, once that has met water.
    pub(super) plating: Option<(Arc<Shape>, Vec<[Vec3; 3]>)>,
    /// One for each wheel, if any is a ray.
    pub(super) trails: Vec<Trail>,
    // These last a collision step.
    pub(super) batches: Vec<Batch>,
    pub(super) commands: Commands,
    pub(super) surroundings: Surroundings,
    /// Its gear as the step began, if it takes part in it.
    pub(super) acting: Option<i32>,
    /// Whether its forces ceased to be finite.
    pub(super) failed: bool,
}

/// What is saved and hashed of a vehicle, beside its settings and its wheels.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct State {
    /// Stands for the chassis's handle.
    pub chassis_key: u64,
    /// The chassis's, as the last step left them.
    pub pose: Pose,
    pub mass: (f32, Vec3, Mat3),
    pub input: VehicleInput,
    pub water: Option<Water>,
    /// Whether something has changed that must wake the chassis.
    pub stirred: bool,
    /// Where the steering is, from −1 to 1.
    pub steer: f32,
    pub selector: Selector,
    /// In rad/s.
    pub engine_speed: f32,
    pub engine_torque: f32,
    /// The velocity of the ground that it was last on.
    pub carriage: Vec3,
    pub speed: f32,
    /// For how many seconds it has lain overturned.
    pub overturned: f32,
    pub stall: f32,
    pub displacement: f32,
}

impl Vehicle {
    /// Takes new settings, or changes nothing. Wheels keep their states by their indices.
    pub(super) fn configure(&mut self, settings: VehicleSettings) -> Result<()> {
        settings.validate()?;
        let drive: f32 = settings.wheels.iter().map(|wheel| wheel.drive).sum();
        let corners = settings.wheels.iter().enumerate().map(|(index, wheel)| {
            let (rotation, suspension) = (wheel.rotation.normalize(), &wheel.suspension);
            let new = WheelState { length: suspension.max_length, ..WheelState::default() };
            let mut state = self.corners.get(index).map_or(new, |corner| corner.state);
            state.length = state.length.clamp(suspension.min_length, suspension.max_length);
            let mut corner = Corner {
                state,
                probe: wheel.probe()?,
                share: if drive > 0.0 { wheel.drive / drive } else { 0.0 },
                rotation,
                down: rotation * Vec3::NEG_Y,
                ..Corner::default()
            };
            corner.steer(state.steer_angle);
            Ok(corner)
        });
        self.corners = corners.collect::<Result<_>>()?;
        self.batches = Batch::for_wheels(self.corners.len());
        let has_rays = settings.wheels.iter().any(|wheel| wheel.sensor == Sensor::Ray);
        self.trails.resize_with(if has_rays { self.corners.len() } else { 0 }, Trail::default);

        let radii = settings.wheels.iter().zip(&self.corners).map(|(w, c)| w.radius * c.share);
        self.driven_radius = if drive > 0.0 { radii.sum() } else { 1.0 };
        self.couplings = settings.differentials.iter().filter_map(|it| it.coupling()).collect();
        self.couplings.extend(settings.tracks.map(|tracks| tracks.coupling()));
        self.frame = Isometry { rotation: settings.frame.rotation.normalize(), ..settings.frame };
        self.linkage = Linkage::of(&settings.wheels);
        self.state.selector.gear = self.state.selector.gear.min(settings.gearbox.top_gear());
        (self.settings, self.plating) = (settings, None);
        self.bear();
        Ok(())
    }

    /// Notes where its chassis is, and what it weighs.
    pub(super) fn follow(&mut self, body: &Body) {
        let MassProperties { mass, centre, inertia } = *body.mass();
        if body.kind().has_mass() && self.state.mass != (mass, centre, inertia) {
            self.state.mass = (mass, centre, inertia);
            self.bear();
        }
        let ahead = body.pose().rotation * (self.frame.rotation * Vec3::Z);
        self.state.pose = body.pose();
        self.state.speed = (body.velocity().linear - self.state.carriage).dot(ahead);
    }

    /// Shares the chassis's mass among the wheels.
    fn bear(&mut self) {
        let Self { settings: VehicleSettings { wheels, .. }, corners, build, .. } = self;
        let (mass, centre, inertia) = self.state.mass;
        *build = Build::new(&MassProperties { mass, centre, inertia }, &self.frame);
        sprung::share(wheels, mass, build.centre, |index, sprung_mass| {
            corners[index].bear(&wheels[index], build, sprung_mass, wheels.len());
        });
        (self.reach, self.centre_height) = (0.0, 0.0);
        for (wheel, corner) in wheels.iter().zip(&*corners) {
            let length = (wheel.suspension.min_length + wheel.suspension.max_length) / 2.0;
            let arm = wheel.position + corner.down * (length + wheel.radius) - build.centre;
            self.reach = self.reach.max(arm.length());
            self.centre_height -= arm.y / wheels.len() as f32;
        }
    }

    /// Has everything turn as if it had been rolling along at its speed.
    pub(super) fn roll_along(&mut self) {
        let State { speed, input, .. } = self.state;
        for (wheel, corner) in self.settings.wheels.iter().zip(&mut self.corners) {
            let (input, length) = (corner.state.input, wheel.suspension.max_length);
            let spin = speed / wheel.radius;
            corner.state = WheelState { input, spin, length, ..WheelState::default() };
            corner.steer(input.steer_angle);
        }
        let (gearbox, spin) = (&self.settings.gearbox, speed / self.driven_radius);
        let cruising = (gearbox.upshift_rpm + gearbox.downshift_rpm) / (2.0 * RPM);
        let suits = |gear: &i32| spin * gearbox.ratio(*gear) < cruising;
        let gear = match &self.settings.engine {
            None => 0,
            Some(_) if !gearbox.automatic => input.gear.min(gearbox.top_gear()),
            Some(_) if speed < -1.0 => -1,
            Some(_) => (1..gearbox.top_gear()).find(suits).unwrap_or(gearbox.top_gear()),
        };
        let engine_speed = self.settings.engine.as_ref().map_or(0.0, |engine| {
            (spin * gearbox.ratio(gear)).clamp(engine.idle_rpm / RPM, engine.max_rpm / RPM)
        });
        self.state = State {
            stirred: true,
            steer: input.steer,
            selector: Selector { gear, ..Selector::default() },
            engine_speed,
            engine_torque: 0.0,
            overturned: 0.0,
            stall: 0.0,
            displacement: 0.0,
            ..self.state
        };
    }

    /// The spin of the shaft that the driven wheels share, in rad/s.
    #[inline]
    pub(super) fn driven_spin(&self) -> f32 {
        self.corners.iter().map(|corner| corner.share * corner.state.spin).sum()
    }

    /// Sets its controls.
    pub fn set_input(&mut self, input: &VehicleInput) -> Result<()> {
        input.validate()?;
        self.state.stirred |= std::mem::replace(&mut self.state.input, *input) != *input;
        Ok(())
    }

    /// Drives, brakes and steers one wheel, until it is set again.
    pub fn set_wheel_input(&mut self, wheel: u32, input: &WheelInput) -> Result<()> {
        check_index("wheel", wheel, self.corners.len())?;
        input.validate()?;
        let own = &mut self.corners[wheel as usize].state.input;
        self.state.stirred |= std::mem::replace(own, *input) != *input;
        Ok(())
    }

    /// Says where the water is, or that there is none.
    pub fn set_water(&mut self, water: Option<&Water>) -> Result<()> {
        let water = water.map(Water::checked).transpose().map_err(|error| error.inside("water"))?;
        self.state.stirred |= std::mem::replace(&mut self.state.water, water) != water;
        Ok(())
    }
}
