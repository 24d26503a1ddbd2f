//! All that a vehicle is made of.

use serde::{Deserialize, Serialize};

use super::{
    Aids, Air, AntiRollBar, Differential, Engine, Gearbox, Hull, MAX_LENGTH, Propeller, Steering,
    Tracks, Wheel, WheelSet, Wing,
};
use crate::error::{Result, check_limit, ensure};
use crate::math::{Isometry, check_vector, checked_rotation};

/// The most wheels on one chassis, and the most of each other part.
pub const MAX_VEHICLE_PARTS: usize = 64;

/// A vehicle's parts. The default has none: start from a [`Preset`](super::Preset), or add them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VehicleSettings {
    /// The vehicle's frame in its chassis's, for a body that has another origin or other axes.
    pub frame: Isometry,
    /// The layers that its wheels stand on, as bits.
    pub mask: u32,
    /// The id of the host's own collider for the chassis, which its wheels pass through.
    pub host_id: Option<u64>,
    /// In any order, which is that of their inputs and reports.
    pub wheels: Vec<Wheel>,
    /// Each between two wheels.
    pub anti_roll_bars: Vec<AntiRollBar>,
    /// For wheels that have a share of it.
    pub steering: Steering,
    /// With none, only [`WheelInput`](super::WheelInput) drives the wheels.
    pub engine: Option<Engine>,
    /// The engine's.
    pub gearbox: Gearbox,
    /// Those that are not open.
    pub differentials: Vec<Differential>,
    /// For a tank or a digger.
    pub tracks: Option<Tracks>,
    /// What helps the driver.
    pub aids: Aids,
    /// Drag and downforce.
    pub air: Air,
    /// Wings, tails, fins, rudders and hydrofoils.
    pub wings: Vec<Wing>,
    /// Propellers and jets.
    pub propellers: Vec<Propeller>,
    /// How the chassis's shape meets [`Water`](super::Water).
    pub hull: Hull,
}

impl Default for VehicleSettings {
    fn default() -> Self {
        Self {
            frame: Isometry::IDENTITY,
            mask: u32::MAX,
            host_id: None,
            wheels: Vec::new(),
            anti_roll_bars: Vec::new(),
            steering: Steering::default(),
            engine: None,
            gearbox: Gearbox::default(),
            differentials: Vec::new(),
            tracks: None,
            aids: Aids::default(),
            air: Air::default(),
            wings: Vec::new(),
            propellers: Vec::new(),
            hull: Hull::default(),
        }
    }
}

impl VehicleSettings {
    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        self.check().map_err(|error| error.inside("vehicle"))
    }

    fn check(&self) -> Result<()> {
        check_vector("frame.position", self.frame.position, MAX_LENGTH.into())?;
        checked_rotation("frame.rotation", self.frame.rotation)?;
        let count = self.wheels.len();
        check_each("wheels", &self.wheels, Wheel::validate)?;
        check_each("anti_roll_bars", &self.anti_roll_bars, |bar| bar.validate(count))?;
        check_each("differentials", &self.differentials, |it| it.validate(count))?;
        check_each("wings", &self.wings, Wing::validate)?;
        check_each("propellers", &self.propellers, Propeller::validate)?;
        let parts = [
            ("steering", self.steering.validate()),
            ("engine", self.engine.as_ref().map_or(Ok(()), Engine::validate)),
            ("gearbox", self.gearbox.validate()),
            ("tracks", self.tracks.map_or(Ok(()), |tracks| self.check_tracks(&tracks))),
            ("aids", self.aids.validate()),
            ("air", self.air.validate()),
            ("hull", self.hull.validate()),
        ];
        parts.into_iter().try_for_each(|(name, result)| result.map_err(|error| error.inside(name)))
    }

    fn check_tracks(&self, tracks: &Tracks) -> Result<()> {
        tracks.validate(self.wheels.len())?;
        let both = |[first, second]: [WheelSet; 2]| first.0 | second.0;
        let mut radii = WheelSet(both(tracks.sides)).indices().map(|it| self.wheels[it].radius);
        let first = radii.next();
        let alike = radii.all(|radius| Some(radius) == first);
        ensure!(alike, InvalidArgument, "sides must have wheels of one radius");
        let apart = self.differentials.iter().all(|it| both(it.sides) & both(tracks.sides) == 0);
        ensure!(apart, InvalidArgument, "sides must have no wheel that a differential has");
        Ok(())
    }
}

fn check_each<T>(name: &str, parts: &[T], check: impl Fn(&T) -> Result<()>) -> Result<()> {
    check_limit(name, parts.len(), MAX_VEHICLE_PARTS)?;
    parts.iter().enumerate().try_for_each(|(index, part)| {
        check(part).map_err(|error| error.inside(format_args!("{name}[{index}]")))
    })
}
