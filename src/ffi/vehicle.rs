//! Vehicles.

use std::ffi::{c_char, c_void};
use std::ptr::null;

use super::call::{call, exclusive, shared};
use super::memory::{
    Out, Slots, check_flags, growable, read_handles, read_label, read_sized, write_sized,
};
use super::vehicle_parts::{read_design, read_preset, write_design};
use super::{
    CrumpleBody, CrumpleResult, CrumpleVehicleParts, CrumpleVehicleSettings, CrumpleWorld,
};
use crate::Handle;
use crate::error::check_limit;
use crate::vehicle::{MAX_VEHICLE_PARTS, Vehicle, VehicleDesc, VehicleEvent, VehicleEventKind};

/// Wheels, tracks, a hull or wings on a body, and what drives and steers them. It is stepped with
/// `CRUMPLE_STAGE_BODIES`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleVehicle {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// How a vehicle starts.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleVehicleDesc {
    /// Set by `crumple_vehicle_desc_init`.
    pub struct_size: u32,
    /// Bits of `CRUMPLE_OBJECT_*`. A vehicle cannot be cosmetic. Default none.
    pub flags: u32,
    /// Carried by its events and reads.
    pub user_data: u64,
    /// A dynamic or mirrored body that is no other vehicle's. Must be set. While it is of another
    /// kind, and once it is destroyed, the vehicle does nothing. The host must give a mirrored one
    /// the world's gravity times the body's `gravity_scale`.
    pub chassis: CrumpleBody,
    /// A `CRUMPLE_VEHICLE_*`, or 0 for the default settings and no parts. Default 0.
    pub preset: u32,
    /// Must be 0.
    pub reserved: u32,
    /// Shown in captures and logs: up to 1024 bytes of UTF-8, or null for the preset's.
    pub name: *const c_char,
    /// Null for the preset's.
    pub settings: *const CrumpleVehicleSettings,
    /// Null for the preset's.
    pub parts: *const CrumpleVehicleParts,
    /// Must be null.
    pub reserved_pointer: *const c_void,
}

/// Facts about a vehicle. What its last step did is in its `CrumpleVehicleState`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleVehicleInfo {
    /// Set by `crumple_vehicle_get_info`.
    pub struct_size: u32,
    /// Its wheels.
    pub wheel_count: u32,
    /// As it was created with.
    pub user_data: u64,
    /// Its body, which may since have been destroyed.
    pub chassis: CrumpleBody,
}

/// A vehicle event's kind: it began a change of gear.
pub const CRUMPLE_VEHICLE_EVENT_SHIFTED: u32 = 1;
/// Its forces ceased to be finite, so they were dropped and it was reset.
pub const CRUMPLE_VEHICLE_EVENT_RESET: u32 = 2;

/// Something that happened to a vehicle.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleVehicleEvent {
    /// The world's tick after the step.
    pub tick: u64,
    /// A `CRUMPLE_VEHICLE_EVENT_*`. Skip those that you do not know.
    pub kind: u32,
    /// The gear that it changed to, or else 0.
    pub gear: i32,
    /// It may since have been destroyed.
    pub vehicle: CrumpleVehicle,
    /// The vehicle's.
    pub user_data: u64,
}

growable!(CrumpleVehicleInfo, CrumpleVehicleDesc, CrumpleVehicleEvent);

impl Default for CrumpleVehicleDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            flags: 0,
            user_data: 0,
            chassis: CrumpleBody::default(),
            preset: 0,
            reserved: 0,
            name: null(),
            settings: null(),
            parts: null(),
            reserved_pointer: null(),
        }
    }
}

impl From<CrumpleVehicle> for Handle<Vehicle> {
    fn from(vehicle: CrumpleVehicle) -> Self {
        Self::from_bits(vehicle.id)
    }
}

impl From<Handle<Vehicle>> for CrumpleVehicle {
    fn from(vehicle: Handle<Vehicle>) -> Self {
        Self { id: vehicle.to_bits() }
    }
}

impl From<VehicleEvent> for CrumpleVehicleEvent {
    fn from(event: VehicleEvent) -> Self {
        let (kind, gear) = match event.kind {
            VehicleEventKind::Shifted { gear } => (CRUMPLE_VEHICLE_EVENT_SHIFTED, gear),
            VehicleEventKind::Reset => (CRUMPLE_VEHICLE_EVENT_RESET, 0),
        };
        Self {
            tick: event.tick,
            kind,
            gear,
            vehicle: event.vehicle.into(),
            user_data: event.user_data,
        }
    }
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_desc_init(
    desc: *mut CrumpleVehicleDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Makes a vehicle of a body. It rolls along as fast as that is moving.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_create(
    world: CrumpleWorld,
    desc: *const CrumpleVehicleDesc,
    vehicle: *mut CrumpleVehicle,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let (desc, out) = unsafe { (read_sized("desc", desc)?, Out::new("vehicle", vehicle)?) };
        let read = || unsafe {
            check_flags(
                "reserved",
                desc.reserved | u32::from(!desc.reserved_pointer.is_null()),
                0,
            )?;
            let preset =
                (desc.preset != 0).then(|| read_preset("preset", desc.preset)).transpose()?;
            let base = preset.map(|preset| preset.desc()).unwrap_or_default();
            let mut label = read_label(desc.name, desc.user_data, desc.flags)?;
            if desc.name.is_null() {
                label.name = base.label.name;
            }
            Ok(VehicleDesc {
                label,
                settings: read_design(base.settings, desc.settings, desc.parts)?,
            })
        };
        let safe = read().map_err(|error: crate::Error| error.inside("vehicle"))?;
        out.set(hosted.world.create_vehicle(desc.chassis.into(), &safe)?.into());
        Ok(())
    })
}

/// Removes a vehicle, and leaves its chassis.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_vehicle_destroy(
    world: CrumpleWorld,
    vehicle: CrumpleVehicle,
) -> CrumpleResult {
    exclusive(world, |hosted| hosted.world.destroy_vehicle(vehicle.into()))
}

/// Copies out facts about a vehicle. `size` is `sizeof(*info)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_get_info(
    world: CrumpleWorld,
    vehicle: CrumpleVehicle,
    info: *mut CrumpleVehicleInfo,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let vehicle = hosted.world.vehicle(vehicle.into())?;
        let facts = CrumpleVehicleInfo {
            struct_size: size,
            wheel_count: vehicle.wheels().len() as u32,
            user_data: vehicle.label().user_data,
            chassis: vehicle.chassis().into(),
        };
        unsafe { write_sized("info", info, size, facts) }
    })
}

/// Copies out a vehicle's settings and parts. Either may be null. `size` is `sizeof(*settings)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_get_settings(
    world: CrumpleWorld,
    vehicle: CrumpleVehicle,
    settings: *mut CrumpleVehicleSettings,
    size: u32,
    parts: *mut CrumpleVehicleParts,
) -> CrumpleResult {
    shared(world, |hosted| {
        let vehicle = hosted.world.vehicle(vehicle.into())?;
        unsafe { write_design(vehicle.settings(), settings, size, parts) }
    })
}

/// Changes a vehicle's settings and parts, even as it drives. Either may be null, to stay as it is.
/// Wheels keep their state by their index.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_set_settings(
    world: CrumpleWorld,
    vehicle: CrumpleVehicle,
    settings: *const CrumpleVehicleSettings,
    parts: *const CrumpleVehicleParts,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let old = hosted.world.vehicle(vehicle.into())?.settings().clone();
        let new = unsafe { read_design(old, settings, parts) };
        hosted
            .world
            .set_vehicle_settings(vehicle.into(), &new.map_err(|error| error.inside("vehicle"))?)
    })
}

/// Gives a vehicle's chassis the mass, and the centre of mass seen from above, that put these masses
/// on its wheels: one for each, in kg from 0 to 1e12. Otherwise they follow from the chassis.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_set_sprung_masses(
    world: CrumpleWorld,
    vehicle: CrumpleVehicle,
    masses: *const f32,
    count: u32,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        check_limit("masses", count as usize, MAX_VEHICLE_PARTS)?;
        let masses = Vec::from_iter(unsafe { read_handles("masses", masses, count, &|_| Ok(())) }?);
        hosted.world.set_vehicle_sprung_masses(vehicle.into(), &masses)
    })
}

/// Has a vehicle roll along as fast as its chassis now moves, in a gear to suit. Call it after
/// teleporting the chassis or setting its velocity.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_vehicle_reset(
    world: CrumpleWorld,
    vehicle: CrumpleVehicle,
) -> CrumpleResult {
    exclusive(world, |hosted| hosted.world.reset_vehicle(vehicle.into()))
}

/// Takes the oldest vehicle events, as `crumple_world_read_events` does the world's.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_read_events(
    world: CrumpleWorld,
    events: *mut CrumpleVehicleEvent,
    capacity: u32,
    stride: u32,
    count: *mut u32,
    lost: *mut u32,
) -> CrumpleResult {
    exclusive(world, |hosted| unsafe {
        let slots = Slots::new("events", events, capacity, stride)?;
        slots.drain(hosted.world.vehicle_events(), Out::new("count", count)?, Out::optional(lost));
        Ok(())
    })
}
