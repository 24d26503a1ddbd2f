//! A vehicle as the world sees it: saved, hashed and shifted.

use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::instance::State;
use super::wheel::{Corner, WheelState};
use super::{Vehicle, VehicleSettings};
use crate::archive::{self, Payload, Sink};
use crate::debug::{Pen, System};
use crate::error::{Result, check_range, ensure};
use crate::object::{Asset, Label, Object};

impl Object for Vehicle {
    const SYSTEM: System = System::Vehicles;
    const NAME: &'static str = "vehicle";

    fn label(&self) -> &Label {
        &self.label
    }

    fn write_state(&self, sink: &mut impl Sink) {
        archive::write(sink, &(&self.settings, &self.state));
        self.corners.iter().for_each(|corner| archive::write(sink, &corner.state));
    }

    fn write_handles(&self, out: &mut Vec<u8>) {
        archive::write(out, &self.chassis);
        for surface in self.corners.iter().filter_map(|corner| corner.state.surface) {
            archive::write(out, &(surface.owner, surface.user_data));
        }
    }

    fn read(label: Label, payload: &mut Payload<'_>, _: &[Arc<dyn Asset>]) -> Result<Self> {
        let (settings, state): (VehicleSettings, State) = payload.read()?;
        settings.validate()?;
        let corner = |_| Ok(Corner { state: payload.read::<WheelState>()?, ..Corner::default() });
        let mut corners = settings.wheels.iter().map(corner).collect::<Result<Vec<_>>>()?;
        let chassis = payload.read()?;
        for surface in corners.iter_mut().filter_map(|corner| corner.state.surface.as_mut()) {
            (surface.owner, surface.user_data) = payload.read()?;
        }
        let mut vehicle = Self { label, chassis, state, corners, ..Self::default() };
        vehicle.validate_state()?;
        vehicle.configure(settings)?;
        Ok(vehicle)
    }

    fn shift_origin(&mut self, offset: DVec3) {
        self.state.pose.position -= offset;
        if let Some(water) = &mut self.state.water {
            water.point -= offset;
        }
    }

    fn draw(&self, pen: &mut Pen<'_>) {
        self.draw_parts(pen);
    }
}

impl Vehicle {
    /// Whether all that it works out for itself is a number.
    pub(super) fn is_finite(&self) -> bool {
        let State { engine_speed, engine_torque, overturned, stall, displacement, .. } = self.state;
        (engine_speed + engine_torque + overturned + stall + displacement).is_finite()
            && self.corners.iter().all(|corner| corner.state.is_finite())
    }

    fn validate_state(&self) -> Result<()> {
        let State { pose, mass: (mass, centre, inertia), input, water, selector, .. } = self.state;
        pose.checked("vehicle.pose")?;
        input.validate()?;
        water.map(|water| water.checked()).transpose()?;
        check_range("vehicle.steer", self.state.steer, -1.0..=1.0)?;
        check_range("vehicle.chassis_key", self.state.chassis_key, 1..=u64::MAX / 2)?;
        for corner in &self.corners {
            corner.state.input.validate()?;
            corner.state.surface.map(|surface| surface.material.validate()).transpose()?;
        }
        let surfaces = self.corners.iter().filter_map(|corner| corner.state.surface);
        let times = Vec3::new(selector.shifting, selector.dwelling, self.state.speed);
        let mut vectors =
            surfaces.map(|it| it.normal + it.velocity).chain([centre, times, self.state.carriage]);
        let sound = self.is_finite()
            && vectors.all(Vec3::is_finite)
            && inertia.is_finite()
            && mass > 0.0
            && selector.gear >= -1;
        ensure!(sound, InvalidArgument, "a vehicle's state cannot have been saved");
        Ok(())
    }
}
