//! Driving and reading many vehicles.

use super::call::shared;
use super::memory::{Elements, Out, Slots, check_flags, growable, read_handles, read_switch};
use super::query::write_owner;
use super::{CrumpleBody, CrumplePose, CrumpleResult, CrumpleVehicle, CrumpleWorld};
use crate::World;
use crate::error::{Result, check_index};
use crate::vehicle::{Vehicle, VehicleInput, Water, WheelInput, WheelReport};

/// A vehicle's controls. They stay as they are until set again.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleVehicleInput {
    /// Whose they are.
    pub vehicle: CrumpleVehicle,
    /// From -1 to 1. Against the way that it is going, an automatic brakes, and then goes the other
    /// way. A manual gearbox ignores the sign, and a propeller reverses.
    pub throttle: f32,
    /// From -1 for full left to 1 for full right: wheels, tracks and rudders.
    pub steer: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// From 0 to 1. It passes by the anti-lock brakes.
    pub handbrake: f32,
    /// The pedal, from 0 to 1 for no drive.
    pub clutch: f32,
    /// Of a manual gearbox: -1 for reverse, 0 for neutral, and from 1 to `CRUMPLE_MAX_GEARS`. Past
    /// its top gear is its top gear.
    pub gear: i32,
    /// From -1 to 1 for nose up: elevators, and air control.
    pub pitch: f32,
    /// From -1 to 1 for right side down: ailerons, and air control.
    pub roll: f32,
    /// From 0 to 1.
    pub flaps: f32,
    /// Must be 0.
    pub reserved: u32,
}

/// What the caller does to one wheel, on top of what the engine, the brakes and the steering do, as
/// with Unity's `WheelCollider`. It stays until set again.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleWheelInput {
    /// Whose wheel it is.
    pub vehicle: CrumpleVehicle,
    /// Its index.
    pub wheel: u32,
    /// Forwards, in N·m within ±1e10.
    pub drive_torque: f32,
    /// In N·m from 0 to 1e10.
    pub brake_torque: f32,
    /// To the right, in radians within ±pi.
    pub steer_angle: f32,
}

/// The water at a vehicle, as a plane in world space. On waves, set it anew in each step.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleWater {
    /// Whose it is.
    pub vehicle: CrumpleVehicle,
    /// Any point on its surface.
    pub point: [f64; 3],
    /// Out of it, of any length but zero. A hull slides down a slope, as on a wave.
    pub normal: [f32; 3],
    /// Of its current, in m/s within ±1000.
    pub velocity: [f32; 3],
    /// In kg/m³ from 0 to 1e5: 1000 if fresh, and 1025 at sea.
    pub density: f32,
    /// 1 takes the vehicle's water away, and ignores the rest. Otherwise 0.
    pub dry: u32,
}

/// A vehicle, as the last step left it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleVehicleState {
    /// Whose it is.
    pub vehicle: CrumpleVehicle,
    /// The vehicle's.
    pub user_data: u64,
    /// Its body, which may since have been destroyed.
    pub chassis: CrumpleBody,
    /// That body's.
    pub pose: CrumplePose,
    /// Forwards over the ground that it was last on, in m/s.
    pub speed: f32,
    /// Its engine's speed.
    pub rpm: f32,
    /// What passes through its clutch, in N·m: below zero as the engine brakes.
    pub engine_torque: f32,
    /// The gear that it is in or is changing to: -1 for reverse, 0 for neutral, and 1 for first.
    pub gear: i32,
    /// 1 while a change of gear has broken its drive, or else 0.
    pub shifting: u32,
    /// Its wheels.
    pub wheel_count: u32,
    /// Those of them that bear a load.
    pub wheels_down: u32,
    /// The share of its wings' area that has stalled, from 0 to 1.
    pub stall: f32,
    /// The volume of its hull that is under water, in m³.
    pub displacement: f32,
    /// Always 0.
    pub reserved: u32,
}

/// A wheel, as the last step left it. In the air, all from `ground_kind` on is zero.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleWheelState {
    /// Of its centre, steered and rolled, in world space. Its x is its axle.
    pub pose: CrumplePose,
    /// The same in its chassis's frame: for a chassis that is interpolated, or is the host's.
    pub local_position: [f32; 3],
    /// Likewise.
    pub local_rotation: [f32; 4],
    /// Forwards, in rad/s.
    pub spin: f32,
    /// To the right, in radians.
    pub steer_angle: f32,
    /// Of its suspension, in metres.
    pub length: f32,
    /// Its share of the chassis's mass at rest, in kg.
    pub sprung_mass: f32,
    /// The `CRUMPLE_HIT_*` of what it bears on.
    pub ground_kind: u32,
    /// That body, or null for a thing of the host's.
    pub ground_body: CrumpleBody,
    /// That body's user data, or the host's id.
    pub ground_user_data: u64,
    /// The middle of the contact patch, in world space.
    pub ground_point: [f64; 3],
    /// Out of the ground.
    pub ground_normal: [f32; 3],
    /// The child or triangle that it is on.
    pub ground_part: u32,
    /// Of the part's material.
    pub ground_friction: f32,
    /// The `user_id` of the part's material.
    pub ground_material_id: u32,
    /// The force along the normal, in N.
    pub load: f32,
    /// The tyre's force forwards, in N.
    pub force_along: f32,
    /// Its force to the left.
    pub force_across: f32,
    /// The three together, in world space. The ground feels the opposite, which for a thing of the
    /// host's is the host's to apply.
    pub force: [f32; 3],
    /// From -1 when locked, through 0 when rolling, to 1 when spinning on the spot, going forwards.
    pub slip_ratio: f32,
    /// By how much it points to the left of where it is going, in radians.
    pub slip_angle: f32,
    /// How fast its tread slides over the ground, in m/s: for squeal, smoke and skid marks.
    pub slip_speed: f32,
    /// Always 0.
    pub reserved: u32,
}

growable!(
    CrumpleVehicleInput,
    CrumpleWheelInput,
    CrumpleWater,
    CrumpleVehicleState,
    CrumpleWheelState
);

/// Visits each of a caller's vehicles, or none if any handle is invalid.
unsafe fn visit(
    world: &World,
    vehicles: *const CrumpleVehicle,
    count: u32,
    each: &mut dyn FnMut(CrumpleVehicle, &Vehicle),
) -> Result<()> {
    let find = |vehicle: CrumpleVehicle| world.vehicle(vehicle.into());
    unsafe { read_handles("vehicles", vehicles, count, &|it| find(it).map(drop)) }?
        .try_for_each(|handle| find(handle).map(|vehicle| each(handle, &vehicle)))
}

impl CrumpleVehicleInput {
    fn of(vehicle: CrumpleVehicle, it: &Vehicle) -> Self {
        let VehicleInput { throttle, brake, handbrake, steer, clutch, gear, pitch, roll, flaps } =
            *it.input();
        Self {
            vehicle,
            throttle,
            steer,
            brake,
            handbrake,
            clutch,
            gear,
            pitch,
            roll,
            flaps,
            reserved: 0,
        }
    }

    fn read(&self) -> VehicleInput {
        let Self { throttle, steer, brake, handbrake, clutch, gear, pitch, roll, flaps, .. } =
            *self;
        VehicleInput { throttle, brake, handbrake, steer, clutch, gear, pitch, roll, flaps }
    }
}

impl CrumpleWheelInput {
    fn read(&self) -> WheelInput {
        let Self { drive_torque, brake_torque, steer_angle, .. } = *self;
        WheelInput { drive_torque, brake_torque, steer_angle }
    }
}

impl CrumpleWater {
    fn of(vehicle: CrumpleVehicle, it: &Vehicle) -> Self {
        it.water().map_or(Self { vehicle, dry: 1, ..Self::default() }, |water| Self {
            vehicle,
            point: water.point.into(),
            normal: water.normal.into(),
            velocity: water.velocity.into(),
            density: water.density,
            dry: 0,
        })
    }

    fn read(&self) -> Result<Option<Water>> {
        let (point, normal, velocity) =
            (self.point.into(), self.normal.into(), self.velocity.into());
        let water = Water { point, normal, velocity, density: self.density };
        Ok((!read_switch("dry", self.dry)?).then_some(water))
    }
}

impl CrumpleVehicleState {
    fn of(handle: CrumpleVehicle, vehicle: &Vehicle) -> Self {
        Self {
            vehicle: handle,
            user_data: vehicle.label().user_data,
            chassis: vehicle.chassis().into(),
            pose: vehicle.pose().into(),
            speed: vehicle.speed(),
            rpm: vehicle.rpm(),
            engine_torque: vehicle.engine_torque(),
            gear: vehicle.gear(),
            shifting: vehicle.is_shifting().into(),
            wheel_count: vehicle.settings().wheels.len() as u32,
            wheels_down: vehicle.wheels_down() as u32,
            stall: vehicle.stall(),
            displacement: vehicle.displacement(),
            reserved: 0,
        }
    }
}

impl From<WheelReport> for CrumpleWheelState {
    #[inline]
    fn from(wheel: WheelReport) -> Self {
        let state = Self {
            pose: wheel.pose.into(),
            local_position: wheel.local_pose.position.into(),
            local_rotation: wheel.local_pose.rotation.into(),
            spin: wheel.spin,
            steer_angle: wheel.steer_angle,
            length: wheel.length,
            sprung_mass: wheel.sprung_mass,
            ..Self::default()
        };
        let Some(contact) = wheel.contact else { return state };
        let (ground_kind, ground_body) = write_owner(contact.owner);
        Self {
            ground_kind,
            ground_body,
            ground_user_data: contact.user_data,
            ground_point: contact.point.into(),
            ground_normal: contact.normal.into(),
            ground_part: contact.part,
            ground_friction: contact.material.friction,
            ground_material_id: contact.material.user_id,
            load: contact.load,
            force_along: contact.force_along,
            force_across: contact.force_across,
            force: contact.force.into(),
            slip_ratio: contact.slip_ratio,
            slip_angle: contact.slip_angle,
            slip_speed: contact.slip_speed,
            ..state
        }
    }
}

/// Sets the controls of many vehicles, or of none if any input is invalid. `stride` is
/// `sizeof(*inputs)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_set_inputs(
    world: CrumpleWorld,
    inputs: *const CrumpleVehicleInput,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let (world, mut inputs) =
            (&hosted.world, unsafe { Elements::new("inputs", inputs, count, stride) }?);
        inputs.check_each("inputs", |input| {
            world.vehicle(input.vehicle.into())?;
            check_flags("reserved", input.reserved, 0).and(input.read().validate())
        })?;
        inputs.try_for_each(|it| world.vehicle_mut(it.vehicle.into())?.set_input(&it.read()))
    })
}

/// Copies out the controls of each of `count` vehicles. `stride` is `sizeof(*inputs)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_get_inputs(
    world: CrumpleWorld,
    vehicles: *const CrumpleVehicle,
    inputs: *mut CrumpleVehicleInput,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| unsafe {
        let mut slots = Slots::new("inputs", inputs, count, stride)?;
        visit(&hosted.world, vehicles, count, &mut |handle, it| {
            slots.push(&CrumpleVehicleInput::of(handle, it))
        })
    })
}

/// Drives, brakes and steers many wheels, or none if any input is invalid. `stride` is
/// `sizeof(*inputs)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_set_wheel_inputs(
    world: CrumpleWorld,
    inputs: *const CrumpleWheelInput,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let (world, mut inputs) =
            (&hosted.world, unsafe { Elements::new("inputs", inputs, count, stride) }?);
        inputs.check_each("inputs", |input| {
            check_index("wheel", input.wheel, world.vehicle(input.vehicle.into())?.wheels().len())?;
            input.read().validate()
        })?;
        inputs.try_for_each(|it| {
            world.vehicle_mut(it.vehicle.into())?.set_wheel_input(it.wheel, &it.read())
        })
    })
}

/// Writes what was set on up to `capacity` of a vehicle's wheels. `stride` is `sizeof(*inputs)`, and
/// `count` gets the number of wheels.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_get_wheel_inputs(
    world: CrumpleWorld,
    vehicle: CrumpleVehicle,
    inputs: *mut CrumpleWheelInput,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| unsafe {
        let (slots, out) =
            (Slots::new("inputs", inputs, capacity, stride)?, Out::new("count", count)?);
        let input = |(wheel, it): (u32, &WheelInput)| {
            let WheelInput { drive_torque, brake_torque, steer_angle } = *it;
            CrumpleWheelInput { vehicle, wheel, drive_torque, brake_torque, steer_angle }
        };
        slots.list((0..).zip(hosted.world.vehicle(vehicle.into())?.wheel_inputs()).map(input), out);
        Ok(())
    })
}

/// Says where the water is at many vehicles, or at none if any is invalid. A chassis's shape floats
/// in it, with or without wheels. `stride` is `sizeof(*waters)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_set_waters(
    world: CrumpleWorld,
    waters: *const CrumpleWater,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let (world, mut waters) =
            (&hosted.world, unsafe { Elements::new("waters", waters, count, stride) }?);
        waters.check_each("waters", |water| {
            world.vehicle(water.vehicle.into())?;
            water.read()?.map_or(Ok(()), |water| water.checked().map(drop))
        })?;
        waters
            .try_for_each(|it| world.vehicle_mut(it.vehicle.into())?.set_water(it.read()?.as_ref()))
    })
}

/// Copies out the water at each of `count` vehicles. `stride` is `sizeof(*waters)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_get_waters(
    world: CrumpleWorld,
    vehicles: *const CrumpleVehicle,
    waters: *mut CrumpleWater,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| unsafe {
        let mut slots = Slots::new("waters", waters, count, stride)?;
        visit(&hosted.world, vehicles, count, &mut |handle, it| {
            slots.push(&CrumpleWater::of(handle, it))
        })
    })
}

/// Writes the state of each of `count` vehicles, or of none if any handle is invalid. `stride` is
/// `sizeof(*states)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_read(
    world: CrumpleWorld,
    vehicles: *const CrumpleVehicle,
    states: *mut CrumpleVehicleState,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| unsafe {
        let mut slots = Slots::new("states", states, count, stride)?;
        visit(&hosted.world, vehicles, count, &mut |handle, it| {
            slots.push(&CrumpleVehicleState::of(handle, it))
        })
    })
}

/// Writes up to `capacity` wheels of `count` vehicles, one vehicle's after another's. `wheel_count`
/// gets the number that there are, which may exceed `capacity`. `stride` is `sizeof(*wheels)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_read_wheels(
    world: CrumpleWorld,
    vehicles: *const CrumpleVehicle,
    count: u32,
    wheels: *mut CrumpleWheelState,
    capacity: u32,
    stride: u32,
    wheel_count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let mut slots = unsafe { Slots::new("wheels", wheels, capacity, stride) }?;
        let (out, mut found) = (unsafe { Out::new("wheel_count", wheel_count) }?, 0_u32);
        let mut take = |_, vehicle: &Vehicle| {
            vehicle.wheels().for_each(|wheel| slots.push(&wheel.into()));
            found = found.saturating_add(vehicle.wheels().len() as u32);
        };
        unsafe { visit(&hosted.world, vehicles, count, &mut take) }?;
        out.set(found);
        Ok(())
    })
}
