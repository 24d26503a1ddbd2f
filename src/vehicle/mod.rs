//! Vehicles: wheels, tracks, a hull or wings on a body of the world's or of the host's.
//!
//! A vehicle's parts are placed in its own frame, in which x is to its left, y up and z ahead.
//!
//! ```
//! use crumple::collision::{Material, Shape};
//! use crumple::glam::Vec3;
//! use crumple::rigid::{BodyDesc, BodyKind};
//! use crumple::vehicle::{Preset, VehicleInput};
//! use crumple::{Pose, Stages, World};
//!
//! let mut world = World::default();
//! let road = Shape::plane(Vec3::Y, 0.0, Material { friction: 1.0, ..Default::default() })?;
//! world.create_body(&road, &BodyDesc { kind: BodyKind::Static, ..Default::default() })?;
//!
//! let (shape, body) = Preset::Saloon.chassis(Pose::IDENTITY);
//! let chassis = world.create_body(&shape, &body)?;
//! let car = world.create_vehicle(chassis, &Preset::Saloon.desc())?;
//!
//! world.vehicle_mut(car)?.set_input(&VehicleInput { throttle: 1.0, ..Default::default() })?;
//! (0..300).try_for_each(|_| world.step(1.0 / 60.0, Stages::ALL))?;
//! assert!(world.vehicle(car)?.speed() > 15.0);
//! # Ok::<(), crumple::Error>(())
//! ```

/// Returns an error unless each of some fields of a struct lies in its range.
macro_rules! check_fields {
    ($owner:expr; $($field:ident: $range:expr),+ $(,)?) => {
        $($crate::error::check_range(stringify!($field), $owner.$field, $range)?;)+
    };
}

mod aids;
mod air;
mod batch;
mod chassis;
mod curve;
mod draw;
mod driveline;
mod driver;
mod engine;
mod footing;
mod forces;
mod gearbox;
mod ground;
mod hull;
mod input;
mod instance;
mod object;
mod presets;
mod report;
mod rolling;
mod rotors;
mod settings;
mod sprung;
mod steering;
mod suspension;
mod system;
mod telemetry;
mod tread;
mod tyre;
mod wheel;

pub use aids::Aids;
pub use air::{Air, Fluid, Propeller, Wing};
pub use curve::{Curve, MAX_CURVE_POINTS};
pub use driveline::{Differential, DifferentialKind, Tracks, WheelSet};
pub use engine::Engine;
pub use gearbox::{Gearbox, MAX_GEARS};
pub use hull::{Hull, Water};
pub use input::{VehicleInput, WheelInput};
pub use instance::{Vehicle, VehicleDesc};
pub use presets::Preset;
pub use report::{VehicleEvent, VehicleEventKind, WheelContact, WheelReport};
pub use settings::{MAX_VEHICLE_PARTS, VehicleSettings};
pub use steering::Steering;
pub use suspension::{AntiRollBar, Spring, Suspension};
pub(crate) use system::{StepContext, VehicleSystem};
pub use tyre::{Grip, Tyre};
pub use wheel::{Sensor, Wheel};

/// The largest force, torque or stiffness of a part, in SI units.
const MAX_LOAD: f32 = 1e10;
/// The largest size of a part, and its furthest place from the vehicle's origin, in metres.
const MAX_LENGTH: f32 = 1e3;
