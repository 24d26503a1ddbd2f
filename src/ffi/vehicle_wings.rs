//! A vehicle's wings and propellers.

use glam::Quat;

use super::CrumpleResult;
use super::call::call;
use super::memory::{Slots, growable};
use super::vehicle_wheels::{read_curve, write_curve};
use crate::error::{Error, Result, check_range};
use crate::vehicle::{Fluid, Propeller, Wing};

/// What a wing or a propeller works in: air, always.
pub const CRUMPLE_FLUID_AIR: u32 = 0;
/// Water, while it is under the vehicle's.
pub const CRUMPLE_FLUID_WATER: u32 = 1;

/// A lifting surface: a wing, tail, fin, rudder or hydrofoil. It meets the flow along its z, and
/// lifts along its y.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleWing {
    /// Where its force acts, in metres within ±1000. `crumple_wing_init` sets a symmetric section.
    pub position: [f32; 3],
    /// For incidence and dihedral, or to stand it up as a fin.
    pub rotation: [f32; 4],
    /// A `CRUMPLE_FLUID_*`. Default `CRUMPLE_FLUID_AIR`.
    pub fluid: u32,
    /// In m² from 0 to 1e6. Default 1.
    pub area: f32,
    /// From front to back, in metres from 0.001 to 1000. It is drawn with this, and takes as far to
    /// go under water. Default 0.5.
    pub chord: f32,
    /// The points in `lift`, from 2. Default 2.
    pub lift_point_count: u32,
    /// A curve of the angle of attack, in radians within ±pi, and the lift coefficient, within ±10.
    /// Past its ends, the wing stalls.
    pub lift: [f32; 32],
    /// The drag coefficient with no lift, from 0 to 10. Default 0.01.
    pub drag: f32,
    /// What the square of the lift coefficient adds to that, from 0 to 10:
    /// 1 / (pi × efficiency × aspect ratio). Default 0.08.
    pub induced_drag: f32,
    /// What a full input of pitch adds to the lift coefficient, within ±10: below 0 on a tail.
    /// Default 0.
    pub pitch: f32,
    /// Likewise of roll: above 0 on a left wing. Default 0.
    pub roll: f32,
    /// Likewise of steering. Default 0.
    pub steer: f32,
    /// Likewise of flaps. Default 0.
    pub flaps: f32,
    /// What a propeller ahead of it adds to its speed at full throttle, in m/s up to 1000. Default 0.
    pub wash: f32,
}

/// A propeller or a jet, which the throttle works.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumplePropeller {
    /// In metres within ±1000. `crumple_propeller_init` sets the origin.
    pub position: [f32; 3],
    /// The way that it pushes, of any length but zero. By default z.
    pub direction: [f32; 3],
    /// A `CRUMPLE_FLUID_*`. Default `CRUMPLE_FLUID_AIR`.
    pub fluid: u32,
    /// At rest and full throttle, in N from 0 to 1e10. Default 1000.
    pub thrust: f32,
    /// The speed at which its thrust has fallen to nothing, in m/s from 0.01 to 1e6. Default 100.
    pub top_speed: f32,
    /// The share of its thrust that it has in reverse, from 0 to 1. Default 0.
    pub reverse: f32,
    /// How far full right steering swings its push to the left, as an outboard's does, in radians
    /// within ±pi / 2. Default 0.
    pub steer_angle: f32,
}

growable!(CrumpleWing, CrumplePropeller);

fn read_fluid(fluid: u32) -> Result<Fluid> {
    check_range("fluid", fluid, 0..=CRUMPLE_FLUID_WATER)?;
    Ok(if fluid == CRUMPLE_FLUID_AIR { Fluid::Air } else { Fluid::Water })
}

fn write_fluid(fluid: Fluid) -> u32 {
    match fluid {
        Fluid::Air => CRUMPLE_FLUID_AIR,
        Fluid::Water => CRUMPLE_FLUID_WATER,
    }
}

impl Default for CrumpleWing {
    fn default() -> Self {
        (&Wing::default()).into()
    }
}

impl From<&Wing> for CrumpleWing {
    fn from(wing: &Wing) -> Self {
        let Wing { area, chord, drag, induced_drag, pitch, roll, steer, flaps, wash, .. } = *wing;
        let (lift, lift_point_count) = write_curve(&wing.lift);
        Self {
            position: wing.position.into(),
            rotation: wing.rotation.into(),
            fluid: write_fluid(wing.fluid),
            area,
            chord,
            lift_point_count,
            lift,
            drag,
            induced_drag,
            pitch,
            roll,
            steer,
            flaps,
            wash,
        }
    }
}

impl TryFrom<CrumpleWing> for Wing {
    type Error = Error;

    fn try_from(wing: CrumpleWing) -> Result<Self> {
        let CrumpleWing {
            area, chord, drag, induced_drag, pitch, roll, steer, flaps, wash, ..
        } = wing;
        Ok(Self {
            position: wing.position.into(),
            rotation: Quat::from_array(wing.rotation),
            fluid: read_fluid(wing.fluid)?,
            lift: read_curve("lift", &wing.lift, wing.lift_point_count)?,
            area,
            chord,
            drag,
            induced_drag,
            pitch,
            roll,
            steer,
            flaps,
            wash,
        })
    }
}

impl Default for CrumplePropeller {
    fn default() -> Self {
        (&Propeller::default()).into()
    }
}

impl From<&Propeller> for CrumplePropeller {
    fn from(propeller: &Propeller) -> Self {
        let Propeller { position, direction, fluid, thrust, top_speed, reverse, steer_angle } =
            *propeller;
        let (position, direction, fluid) = (position.into(), direction.into(), write_fluid(fluid));
        Self { position, direction, fluid, thrust, top_speed, reverse, steer_angle }
    }
}

impl TryFrom<CrumplePropeller> for Propeller {
    type Error = Error;

    fn try_from(given: CrumplePropeller) -> Result<Self> {
        let CrumplePropeller {
            position, direction, thrust, top_speed, reverse, steer_angle, ..
        } = given;
        let (position, direction, fluid) =
            (position.into(), direction.into(), read_fluid(given.fluid)?);
        Ok(Self { position, direction, fluid, thrust, top_speed, reverse, steer_angle })
    }
}

/// Fills in the defaults. `size` is `sizeof(*wing)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_wing_init(wing: *mut CrumpleWing, size: u32) -> CrumpleResult {
    call(|| unsafe { Slots::new("wing", wing, 1, size) }.map(|mut it| it.push(&Default::default())))
}

/// Fills in the defaults. `size` is `sizeof(*propeller)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_propeller_init(
    propeller: *mut CrumplePropeller,
    size: u32,
) -> CrumpleResult {
    call(|| {
        unsafe { Slots::new("propeller", propeller, 1, size) }
            .map(|mut it| it.push(&Default::default()))
    })
}
