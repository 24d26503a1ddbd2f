//! A vehicle's lists of parts, and the presets.

use std::ptr::null_mut;

use super::call::{call, exclusive};
use super::memory::{
    Elements, Growable, Out, Slots, check_flags, growable, read_or_default, read_sized, write_sized,
};
use super::{
    CrumpleAntiRollBar, CrumpleBody, CrumpleDifferential, CrumpleJoint, CrumplePose,
    CrumplePropeller, CrumpleResult, CrumpleVehicleSettings, CrumpleWheel, CrumpleWing,
    CrumpleWorld,
};
use crate::error::{Error, Result, check_limit, check_range};
use crate::vehicle::{MAX_VEHICLE_PARTS, Preset, VehicleSettings};

/// A preset: an arcade kart of 170 kg. Each has its origin on the ground or water that it rests on.
pub const CRUMPLE_VEHICLE_KART: u32 = 1;
/// 1,450 kg, with front-wheel drive and every electronic aid.
pub const CRUMPLE_VEHICLE_SALOON: u32 = 2;
/// 1,350 kg, with rear-wheel drive, a limited-slip differential and downforce.
pub const CRUMPLE_VEHICLE_SPORTS_CAR: u32 = 3;
/// 2,100 kg, with long springs and all-wheel drive through a locked centre.
pub const CRUMPLE_VEHICLE_OFF_ROADER: u32 = 4;
/// A tractor unit of 8 t on three axles.
pub const CRUMPLE_VEHICLE_LORRY: u32 = 5;
/// Its trailer of 14 t. Create both at one pose, hitch them, and brake both.
pub const CRUMPLE_VEHICLE_TRAILER: u32 = 6;
/// 260 kg with its rider, who keeps it up and leans it.
pub const CRUMPLE_VEHICLE_MOTORCYCLE: u32 = 7;
/// 30 t on twelve road wheels.
pub const CRUMPLE_VEHICLE_TANK: u32 = 8;
/// A motorboat of 5 m and 900 kg. It needs `crumple_vehicle_set_waters`.
pub const CRUMPLE_VEHICLE_BOAT: u32 = 9;
/// A light aeroplane of 880 kg, with the figures of a Cessna 172P.
pub const CRUMPLE_VEHICLE_AEROPLANE: u32 = 10;

/// The caller's arrays of what a vehicle may have several of, up to `CRUMPLE_MAX_VEHICLE_PARTS`.
///
/// A call that takes parts only reads them. One that gives parts takes each count for the room in
/// its array, writes as many as fit, and sets the count to the number that there are.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleVehicleParts {
    /// Set by `crumple_vehicle_parts_init`, which sets no arrays.
    pub struct_size: u32,
    /// Must be 0.
    pub reserved: u32,
    /// Default 0.
    pub wheel_count: u32,
    /// `sizeof(*wheels)`.
    pub wheel_stride: u32,
    /// Default 0.
    pub anti_roll_bar_count: u32,
    /// `sizeof(*anti_roll_bars)`.
    pub anti_roll_bar_stride: u32,
    /// Default 0.
    pub differential_count: u32,
    /// `sizeof(*differentials)`.
    pub differential_stride: u32,
    /// Default 0.
    pub wing_count: u32,
    /// `sizeof(*wings)`.
    pub wing_stride: u32,
    /// Default 0.
    pub propeller_count: u32,
    /// `sizeof(*propellers)`.
    pub propeller_stride: u32,
    /// In any order, which is that of their inputs and states.
    pub wheels: *mut CrumpleWheel,
    /// Each between two wheels.
    pub anti_roll_bars: *mut CrumpleAntiRollBar,
    /// Those that are not open.
    pub differentials: *mut CrumpleDifferential,
    /// Wings, tails, fins, rudders and hydrofoils.
    pub wings: *mut CrumpleWing,
    /// Propellers and jets.
    pub propellers: *mut CrumplePropeller,
}

growable!(CrumpleVehicleParts);

impl Default for CrumpleVehicleParts {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            reserved: 0,
            wheel_count: 0,
            wheel_stride: 0,
            anti_roll_bar_count: 0,
            anti_roll_bar_stride: 0,
            differential_count: 0,
            differential_stride: 0,
            wing_count: 0,
            wing_stride: 0,
            propeller_count: 0,
            propeller_stride: 0,
            wheels: null_mut(),
            anti_roll_bars: null_mut(),
            differentials: null_mut(),
            wings: null_mut(),
            propellers: null_mut(),
        }
    }
}

pub(super) fn read_preset(name: &str, preset: u32) -> Result<Preset> {
    check_range(name, preset, CRUMPLE_VEHICLE_KART..=CRUMPLE_VEHICLE_AEROPLANE)?;
    Ok(Preset::ALL[preset as usize - 1])
}

unsafe fn read_list<C: Growable, T: TryFrom<C, Error = Error>>(
    name: &str,
    first: *const C,
    count: u32,
    stride: u32,
) -> Result<Vec<T>> {
    check_limit(name, count as usize, MAX_VEHICLE_PARTS)?;
    let (given, mut parts) = (unsafe { Elements::new(name, first, count, stride) }?, Vec::new());
    given.check_each(name, |part| part.try_into().map(|part| parts.push(part))).map(|()| parts)
}

/// The caller's settings and parts, with those of `old` for either that is null.
pub(super) unsafe fn read_design(
    old: VehicleSettings,
    settings: *const CrumpleVehicleSettings,
    parts: *const CrumpleVehicleParts,
) -> Result<VehicleSettings> {
    let mut design = match settings.is_null() {
        true => old.clone(),
        false => unsafe { read_sized("settings", settings) }?.try_into()?,
    };
    if parts.is_null() {
        let VehicleSettings { wheels, anti_roll_bars, differentials, wings, propellers, .. } = old;
        return Ok(VehicleSettings {
            wheels,
            anti_roll_bars,
            differentials,
            wings,
            propellers,
            ..design
        });
    }
    unsafe {
        let it = read_sized("parts", parts)?;
        check_flags("parts.reserved", it.reserved, 0)?;
        design.wheels = read_list("wheels", it.wheels, it.wheel_count, it.wheel_stride)?;
        design.anti_roll_bars = read_list(
            "anti_roll_bars",
            it.anti_roll_bars,
            it.anti_roll_bar_count,
            it.anti_roll_bar_stride,
        )?;
        design.differentials = read_list(
            "differentials",
            it.differentials,
            it.differential_count,
            it.differential_stride,
        )?;
        design.wings = read_list("wings", it.wings, it.wing_count, it.wing_stride)?;
        design.propellers =
            read_list("propellers", it.propellers, it.propeller_count, it.propeller_stride)?;
    }
    Ok(design)
}

fn write_list<'a, T, C: Growable + From<&'a T>>(slots: Slots<C>, parts: &'a [T]) -> u32 {
    slots.fill(parts.iter().map(C::from));
    parts.len() as u32
}

/// Fills in those of the caller's settings and parts that are not null.
pub(super) unsafe fn write_design(
    design: &VehicleSettings,
    settings: *mut CrumpleVehicleSettings,
    size: u32,
    parts: *mut CrumpleVehicleParts,
) -> Result<()> {
    unsafe {
        let mut it = if parts.is_null() { Default::default() } else { read_sized("parts", parts)? };
        let wheels = Slots::new("wheels", it.wheels, it.wheel_count, it.wheel_stride)?;
        let bars = Slots::new(
            "anti_roll_bars",
            it.anti_roll_bars,
            it.anti_roll_bar_count,
            it.anti_roll_bar_stride,
        )?;
        let differentials = Slots::new(
            "differentials",
            it.differentials,
            it.differential_count,
            it.differential_stride,
        )?;
        let wings = Slots::new("wings", it.wings, it.wing_count, it.wing_stride)?;
        let propellers =
            Slots::new("propellers", it.propellers, it.propeller_count, it.propeller_stride)?;
        if !settings.is_null() {
            write_sized("settings", settings, size, design.into())?;
        }
        it.wheel_count = write_list(wheels, &design.wheels);
        it.anti_roll_bar_count = write_list(bars, &design.anti_roll_bars);
        it.differential_count = write_list(differentials, &design.differentials);
        it.wing_count = write_list(wings, &design.wings);
        it.propeller_count = write_list(propellers, &design.propellers);
        if parts.is_null() { Ok(()) } else { write_sized("parts", parts, it.struct_size, it) }
    }
}

/// Fills in the defaults. `size` is `sizeof(*parts)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_parts_init(
    parts: *mut CrumpleVehicleParts,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("parts", parts, size, Default::default()) })
}

/// Copies out the settings and the parts of a `CRUMPLE_VEHICLE_*`, to start from. Either may be null.
/// `size` is `sizeof(*settings)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_settings_init_preset(
    settings: *mut CrumpleVehicleSettings,
    size: u32,
    preset: u32,
    parts: *mut CrumpleVehicleParts,
) -> CrumpleResult {
    call(|| unsafe {
        write_design(&read_preset("preset", preset)?.settings(), settings, size, parts)
    })
}

/// Adds a dynamic body with the shape and the mass of a `CRUMPLE_VEHICLE_*`, to be its chassis.
/// `pose` may be null for the identity.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_body_create_chassis(
    world: CrumpleWorld,
    preset: u32,
    pose: *const CrumplePose,
    body: *mut CrumpleBody,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let (pose, out) = unsafe { (read_or_default(pose), Out::new("body", body)?) };
        let (shape, desc) = read_preset("preset", preset)?.chassis(pose.into());
        out.set(hosted.world.create_body(&shape, &desc)?.into());
        Ok(())
    })
}

/// Adds the fifth wheel between the chassis of a `CRUMPLE_VEHICLE_LORRY` and of a `_TRAILER`.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_joint_create_hitch(
    world: CrumpleWorld,
    lorry: CrumpleBody,
    trailer: CrumpleBody,
    joint: *mut CrumpleJoint,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let out = unsafe { Out::new("joint", joint) }?;
        let hitch = hosted.world.create_joint(&Preset::hitch(lorry.into(), trailer.into()))?;
        out.set(CrumpleJoint { id: hitch.to_bits() });
        Ok(())
    })
}
