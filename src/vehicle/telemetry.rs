//! What a capture plots of each vehicle.

use std::sync::Arc;

use super::{Vehicle, VehicleSystem, WheelContact};
use crate::capture::Telemetry;
use crate::debug::{Layers, System};

type Gauge = (&'static str, fn(&WheelContact) -> f32);

/// Each reads zero in the air.
const TYRE_GAUGES: [Gauge; 4] = [
    ("load (kN)", |contact| contact.load / 1e3),
    ("slip ratio", |contact| contact.slip_ratio),
    ("slip angle (°)", |contact| contact.slip_angle.to_degrees()),
    ("surface friction", |contact| contact.material.friction),
];

impl VehicleSystem {
    pub fn telemetry(&self, layers: Layers) -> Vec<Telemetry> {
        let system = System::Vehicles;
        let wanted = self.vehicles.iter().take_while(|_| layers.systems & system.bit() != 0);
        Vec::from_iter(wanted.map(|(handle, vehicle)| {
            let vehicle = vehicle.read();
            let (object, name) = (handle.to_bits(), vehicle.label.name.clone());
            Telemetry { object, name, system, readings: vehicle.readings() }
        }))
    }
}

impl Vehicle {
    fn readings(&self) -> Vec<(Arc<str>, f32)> {
        let (settings, input) = (&self.settings, &self.state.input);
        let mut readings = vec![("speed (m/s)", self.speed())];
        let controls = [input.throttle, input.brake.max(input.handbrake), self.state.steer];
        readings.extend(controls.map(|value| ("throttle, brake, steering", value)));
        if settings.engine.is_some() {
            readings.extend([("rpm", self.rpm()), ("gear", self.gear() as f32)]);
        }
        let wheels = Vec::from_iter(self.wheels());
        readings.extend(wheels.iter().map(|wheel| ("suspension (mm)", wheel.length * 1e3)));
        for (name, gauge) in TYRE_GAUGES {
            readings.extend(wheels.iter().map(|it| (name, it.contact.as_ref().map_or(0.0, gauge))));
        }
        readings.extend((!settings.wings.is_empty()).then_some(("stall", self.stall())));
        readings.extend(self.water().map(|_| ("displacement (m³)", self.displacement())));
        readings.into_iter().map(|(name, value)| (name.into(), value)).collect()
    }
}
