//! A vehicle's wheels, and what joins them.

use glam::Quat;

use super::CrumpleResult;
use super::call::call;
use super::memory::{Slots, check_flags, growable};
use crate::error::{Error, Result, check_limit, check_range};
use crate::vehicle::{
    AntiRollBar, Curve, Differential, DifferentialKind, Grip, MAX_CURVE_POINTS, MAX_VEHICLE_PARTS,
    Sensor, Spring, Suspension, Tyre, Wheel, WheelSet,
};

/// The most wheels on one chassis, and the most of each other part.
pub const CRUMPLE_MAX_VEHICLE_PARTS: u32 = 64;
/// The most points in a curve. A curve is pairs of x and y with rising x, joined by straight lines,
/// and level beyond its ends.
pub const CRUMPLE_MAX_CURVE_POINTS: u32 = 16;

const _: () = {
    assert!(CRUMPLE_MAX_VEHICLE_PARTS as usize == MAX_VEHICLE_PARTS);
    assert!(CRUMPLE_MAX_CURVE_POINTS as usize == MAX_CURVE_POINTS);
};

/// How a wheel finds the ground: by a ray, which is the cheapest. It drops into any crack, and meets
/// a kerb only when over it.
pub const CRUMPLE_WHEEL_RAY: u32 = 0;
/// By a ball of its radius, which rolls over both, but reaches out to the sides.
pub const CRUMPLE_WHEEL_SPHERE: u32 = 1;
/// By its own shape. A host is asked about the capsule around it.
pub const CRUMPLE_WHEEL_CYLINDER: u32 = 2;

/// A spring's kind: it has a `stiffness`, and its damping is in N·s/m.
pub const CRUMPLE_SPRING_RATES: u32 = 0;
/// It has a `frequency` under its sprung mass, and its damping is a ratio.
pub const CRUMPLE_SPRING_TUNED: u32 = 1;

/// A tyre's force: stiffness × slip, up to friction × load.
pub const CRUMPLE_GRIP_LINEAR: u32 = 0;
/// Pacejka's Magic Formula, D sin(C atan(Bs - E (Bs - atan Bs))).
pub const CRUMPLE_GRIP_MAGIC: u32 = 1;
/// The caller's curve.
pub const CRUMPLE_GRIP_CURVE: u32 = 2;

/// A wheel, with its suspension, tyre and brakes, in the vehicle's frame: x is to its left, y up and
/// z ahead. Lengths are in metres up to 1000, and forces and torques in SI units up to 1e10.
///
/// The `grip` fields are for along the tyre, and then across it. Slip along is the difference
/// between the speeds of the tread and of the ground, over the greater of the two. Slip across is
/// the tangent of the slip angle. A surface's friction multiplies the peak force.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleWheel {
    /// Of its suspension's mount. `crumple_wheel_init` sets a road car's wheel there, at the origin.
    pub position: [f32; 3],
    /// Of its suspension, which hangs down y with the axle along x: for caster, camber and toe.
    pub rotation: [f32; 4],
    /// From 0.001. Default 0.33.
    pub radius: f32,
    /// From 0.001. Default 0.22.
    pub width: f32,
    /// About its axle, in kg·m² from 1e-9. Default 1.2.
    pub inertia: f32,
    /// A `CRUMPLE_WHEEL_*`. Default `CRUMPLE_WHEEL_CYLINDER`.
    pub sensor: u32,
    /// Its share of the steering angle: 1 at the front, and down to -1 at the back. Default 0.
    pub steering: f32,
    /// Its part of the engine's torque, in proportion to the others', from 0 to 1000. Default 0.
    pub drive: f32,
    /// At full pedal, from 0. These set the brakes' bias. Default 2000.
    pub brake_torque: f32,
    /// From 0. Default 0.
    pub handbrake_torque: f32,
    /// From the mount to the wheel's centre, where the spring has no force. Default 0.25.
    pub rest_length: f32,
    /// Where it meets its bump stop, from 0. Default 0.
    pub min_length: f32,
    /// Where it hangs in the air, from `min_length`. Default 0.25.
    pub max_length: f32,
    /// A `CRUMPLE_SPRING_*`. Default `CRUMPLE_SPRING_TUNED`.
    pub spring: u32,
    /// In N/m from 0. A tuned spring ignores it.
    pub stiffness: f32,
    /// Of a tuned spring, in Hz from 0 to 100. It sags by g / (2 pi frequency)². Default 1.5.
    pub frequency: f32,
    /// The damping as it is compressed, from 0; as a ratio, up to 100. Default 0.35.
    pub bump: f32,
    /// The damping as it extends, likewise. Default 0.5.
    pub rebound: f32,
    /// Each a `CRUMPLE_GRIP_*`, which ignores the fields that are not its own. By default magic.
    pub grip: [u32; 2],
    /// The slope at no slip: if linear in N, from 0.001; if magic over the load, from 0.1 to 1000.
    pub grip_stiffness: [f32; 2],
    /// The peak force over the load, from 0.001 to 100, if linear or magic.
    pub grip_friction: [f32; 2],
    /// The Magic Formula's C, from 1 to 1.9. With more, less grip is left in a slide.
    pub grip_shape: [f32; 2],
    /// Its E, from -10 to 1.
    pub grip_curvature: [f32; 2],
    /// The points in each curve, from 2.
    pub grip_point_count: [u32; 2],
    /// Slip, and force over load up to 100. It starts at (0, 0), and rises from there.
    pub grip_along: [f32; 32],
    /// Likewise.
    pub grip_across: [f32; 32],
    /// The force against rolling, over the load, from 0 to 1. Default 0.012.
    pub rolling_resistance: f32,
    /// From 0 to 1. At n times its resting load, it has 1 + this × (n - 1) times less grip for each
    /// newton. Default 0.1.
    pub load_sensitivity: f32,
}

/// A bar that resists a difference between the compressions of two wheels.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleAntiRollBar {
    /// Their indices.
    pub wheels: [u32; 2],
    /// The force on each for a metre of difference, in N/m from 0 to 1e10.
    pub stiffness: f32,
}

/// A differential's kind: it does not resist, as between driven wheels that none names.
pub const CRUMPLE_DIFFERENTIAL_OPEN: u32 = 0;
/// Its sides' torques may differ by `preload` + `locking` × their sum.
pub const CRUMPLE_DIFFERENTIAL_LIMITED_SLIP: u32 = 1;
/// Its sides turn as one.
pub const CRUMPLE_DIFFERENTIAL_LOCKED: u32 = 2;

/// A differential between two wheels, or between two groups of them, such as axles.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleDifferential {
    /// Bit i stands for wheel i. Each side has some, and turns at the mean of their spins.
    pub sides: [u64; 2],
    /// A `CRUMPLE_DIFFERENTIAL_*`.
    pub kind: u32,
    /// In N·m from 0 to 1e10.
    pub preload: f32,
    /// From 0 to 1.
    pub locking: f32,
    /// Must be 0.
    pub reserved: u32,
}

growable!(CrumpleWheel, CrumpleAntiRollBar, CrumpleDifferential);

pub(super) fn read_curve(name: &str, points: &[f32; 32], count: u32) -> Result<Curve> {
    check_limit(format_args!("{name}'s points"), count as usize, MAX_CURVE_POINTS)?;
    Ok(Curve(points.as_chunks().0[..count as usize].to_vec()))
}

pub(super) fn write_curve(curve: &Curve) -> ([f32; 32], u32) {
    let flat = curve.0.as_flattened();
    (std::array::from_fn(|index| flat.get(index).copied().unwrap_or(0.0)), curve.0.len() as u32)
}

impl Default for CrumpleWheel {
    fn default() -> Self {
        (&Wheel::default()).into()
    }
}

impl From<&Wheel> for CrumpleWheel {
    fn from(wheel: &Wheel) -> Self {
        let Wheel { radius, width, inertia, steering, drive, ref tyre, .. } = *wheel;
        let Suspension { rest_length, min_length, max_length, spring } = wheel.suspension;
        let (spring, stiffness, frequency, bump, rebound) = match spring {
            Spring::Rates { stiffness, bump, rebound } => {
                (CRUMPLE_SPRING_RATES, stiffness, 0.0, bump, rebound)
            }
            Spring::Tuned { frequency, bump, rebound } => {
                (CRUMPLE_SPRING_TUNED, 0.0, frequency, bump, rebound)
            }
        };
        let no_curve = ([0.0; 32], 0);
        let grips = [&tyre.along, &tyre.across].map(|grip| match *grip {
            Grip::Linear { stiffness, friction } => {
                (CRUMPLE_GRIP_LINEAR, [stiffness, friction, 0.0, 0.0], no_curve)
            }
            Grip::Magic { stiffness, friction, shape, curvature } => {
                (CRUMPLE_GRIP_MAGIC, [stiffness, friction, shape, curvature], no_curve)
            }
            Grip::Curve(ref curve) => (CRUMPLE_GRIP_CURVE, [0.0; 4], write_curve(curve)),
        });
        let [grip_stiffness, grip_friction, grip_shape, grip_curvature] =
            [0, 1, 2, 3].map(|figure| grips.map(|grip| grip.1[figure]));
        let [grip_along, grip_across] = grips.map(|grip| grip.2.0);
        Self {
            position: wheel.position.into(),
            rotation: wheel.rotation.into(),
            radius,
            width,
            inertia,
            sensor: match wheel.sensor {
                Sensor::Ray => CRUMPLE_WHEEL_RAY,
                Sensor::Sphere => CRUMPLE_WHEEL_SPHERE,
                Sensor::Cylinder => CRUMPLE_WHEEL_CYLINDER,
            },
            steering,
            drive,
            brake_torque: wheel.brake_torque,
            handbrake_torque: wheel.handbrake_torque,
            rest_length,
            min_length,
            max_length,
            spring,
            stiffness,
            frequency,
            bump,
            rebound,
            grip: grips.map(|grip| grip.0),
            grip_stiffness,
            grip_friction,
            grip_shape,
            grip_curvature,
            grip_point_count: grips.map(|grip| grip.2.1),
            grip_along,
            grip_across,
            rolling_resistance: tyre.rolling_resistance,
            load_sensitivity: tyre.load_sensitivity,
        }
    }
}

impl CrumpleWheel {
    fn read_grip(&self, way: usize, name: &str, points: &[f32; 32]) -> Result<Grip> {
        check_range(format_args!("grip[{way}]"), self.grip[way], 0..=CRUMPLE_GRIP_CURVE)?;
        let (stiffness, friction) = (self.grip_stiffness[way], self.grip_friction[way]);
        let (shape, curvature) = (self.grip_shape[way], self.grip_curvature[way]);
        Ok(match self.grip[way] {
            CRUMPLE_GRIP_LINEAR => Grip::Linear { stiffness, friction },
            CRUMPLE_GRIP_MAGIC => Grip::Magic { stiffness, friction, shape, curvature },
            _ => Grip::Curve(read_curve(name, points, self.grip_point_count[way])?),
        })
    }
}

impl TryFrom<CrumpleWheel> for Wheel {
    type Error = Error;

    fn try_from(wheel: CrumpleWheel) -> Result<Self> {
        check_range("sensor", wheel.sensor, 0..=CRUMPLE_WHEEL_CYLINDER)?;
        check_range("spring", wheel.spring, 0..=CRUMPLE_SPRING_TUNED)?;
        let CrumpleWheel { radius, width, inertia, steering, drive, .. } = wheel;
        let CrumpleWheel { rest_length, min_length, max_length, .. } = wheel;
        let CrumpleWheel { stiffness, frequency, bump, rebound, .. } = wheel;
        let spring = match wheel.spring {
            CRUMPLE_SPRING_RATES => Spring::Rates { stiffness, bump, rebound },
            _ => Spring::Tuned { frequency, bump, rebound },
        };
        Ok(Self {
            position: wheel.position.into(),
            rotation: Quat::from_array(wheel.rotation),
            radius,
            width,
            inertia,
            sensor: [Sensor::Ray, Sensor::Sphere, Sensor::Cylinder][wheel.sensor as usize],
            steering,
            drive,
            brake_torque: wheel.brake_torque,
            handbrake_torque: wheel.handbrake_torque,
            suspension: Suspension { rest_length, min_length, max_length, spring },
            tyre: Tyre {
                along: wheel.read_grip(0, "grip_along", &wheel.grip_along)?,
                across: wheel.read_grip(1, "grip_across", &wheel.grip_across)?,
                rolling_resistance: wheel.rolling_resistance,
                load_sensitivity: wheel.load_sensitivity,
            },
        })
    }
}

impl From<&AntiRollBar> for CrumpleAntiRollBar {
    fn from(&AntiRollBar { wheels, stiffness }: &AntiRollBar) -> Self {
        Self { wheels, stiffness }
    }
}

impl TryFrom<CrumpleAntiRollBar> for AntiRollBar {
    type Error = Error;

    fn try_from(CrumpleAntiRollBar { wheels, stiffness }: CrumpleAntiRollBar) -> Result<Self> {
        Ok(Self { wheels, stiffness })
    }
}

impl From<&Differential> for CrumpleDifferential {
    fn from(differential: &Differential) -> Self {
        let (kind, preload, locking) = match differential.kind {
            DifferentialKind::Open => (CRUMPLE_DIFFERENTIAL_OPEN, 0.0, 0.0),
            DifferentialKind::LimitedSlip { preload, locking } => {
                (CRUMPLE_DIFFERENTIAL_LIMITED_SLIP, preload, locking)
            }
            DifferentialKind::Locked => (CRUMPLE_DIFFERENTIAL_LOCKED, 0.0, 0.0),
        };
        Self { sides: differential.sides.map(|side| side.0), kind, preload, locking, reserved: 0 }
    }
}

impl TryFrom<CrumpleDifferential> for Differential {
    type Error = Error;

    fn try_from(differential: CrumpleDifferential) -> Result<Self> {
        let CrumpleDifferential { sides, kind, preload, locking, reserved } = differential;
        check_range("kind", kind, 0..=CRUMPLE_DIFFERENTIAL_LOCKED)?;
        check_flags("reserved", reserved, 0)?;
        let kind = match kind {
            CRUMPLE_DIFFERENTIAL_OPEN => DifferentialKind::Open,
            CRUMPLE_DIFFERENTIAL_LIMITED_SLIP => DifferentialKind::LimitedSlip { preload, locking },
            _ => DifferentialKind::Locked,
        };
        Ok(Self { sides: sides.map(WheelSet), kind })
    }
}

/// Fills in the defaults. `size` is `sizeof(*wheel)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_wheel_init(wheel: *mut CrumpleWheel, size: u32) -> CrumpleResult {
    call(|| {
        unsafe { Slots::new("wheel", wheel, 1, size) }.map(|mut it| it.push(&Default::default()))
    })
}
