//! A scene of cars in Crumple, through its C functions.

use crumple::ffi::*;
use crumple_scenes::shape::Pose;
use crumple_scenes::vehicle::{Build, CarScene};
use glam::{DVec3, Quat, Vec3};

use super::trial::{Car, CarEngine};
use crate::Result;
use crate::host::{World, check, pose, size};

/// A world with a scene's cars in it.
pub struct Fleet {
    world: World,
    vehicles: Vec<CrumpleVehicle>,
    inputs: Vec<CrumpleVehicleInput>,
    states: Vec<CrumpleVehicleState>,
    wheels: Vec<CrumpleWheelState>,
}

impl Fleet {
    pub fn new(world: World, scene: &CarScene) -> Result<Self> {
        world.add_level(scene.ground.mesh(), 1.0, 1)?;
        let (mut shape, [x, y, z]) = (CrumpleShape::default(), scene.build.half_extents.to_array());
        // SAFETY: the handle is a live local, and the material may be null.
        check(unsafe { crumple_shape_create_box(x, y, z, std::ptr::null(), &mut shape) })?;
        let add = |start: &Pose| add_car(&world, &scene.build, shape, start);
        let vehicles: Result<Vec<_>> = scene.starts.iter().map(add).collect();
        let vehicles = check(crumple_shape_destroy(shape)).and(vehicles)?;
        let input = |&vehicle| CrumpleVehicleInput { vehicle, ..Default::default() };
        Ok(Self {
            world,
            inputs: vehicles.iter().map(input).collect(),
            states: vec![Default::default(); vehicles.len()],
            wheels: vec![Default::default(); 4 * vehicles.len()],
            vehicles,
        })
    }
}

fn add_car(
    world: &World,
    build: &Build,
    shape: CrumpleShape,
    start: &Pose,
) -> Result<CrumpleVehicle> {
    let mass =
        CrumpleMassDesc { given: CRUMPLE_GIVEN_MASS, mass: build.mass, ..Default::default() };
    let awake = CrumpleBodySettings { can_sleep: 0, reports_contacts: 0, ..Default::default() };
    let body = CrumpleBodyDesc {
        shape,
        pose: pose(start),
        mass: &mass,
        settings: &awake,
        ..Default::default()
    };

    let mut wheels =
        [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(|[x, z]| CrumpleWheel {
            position: (build.mount * Vec3::new(x, 1.0, z)).into(),
            radius: build.radius,
            sensor: CRUMPLE_WHEEL_RAY,
            steering: f32::from(z > 0.0),
            drive: f32::from(z < 0.0),
            rest_length: build.travel,
            max_length: build.travel,
            spring: CRUMPLE_SPRING_RATES,
            stiffness: build.stiffness,
            bump: build.damping,
            rebound: build.damping,
            ..Default::default()
        });
    let mut bars = [[0, 1], [2, 3]]
        .map(|wheels| CrumpleAntiRollBar { wheels, stiffness: build.bar_stiffness });
    // Jolt's default lets one wheel turn 1.4 times as fast as the other.
    let mut differential = CrumpleDifferential {
        sides: [0b0100, 0b1000],
        kind: CRUMPLE_DIFFERENTIAL_LIMITED_SLIP,
        locking: 0.2,
        ..Default::default()
    };
    let parts = CrumpleVehicleParts {
        wheels: wheels.as_mut_ptr(),
        wheel_count: 4,
        wheel_stride: size::<CrumpleWheel>(),
        anti_roll_bars: bars.as_mut_ptr(),
        anti_roll_bar_count: 2,
        anti_roll_bar_stride: size::<CrumpleAntiRollBar>(),
        differentials: &mut differential,
        differential_count: 1,
        differential_stride: size::<CrumpleDifferential>(),
        ..Default::default()
    };
    let mut settings = CrumpleVehicleSettings {
        has_engine: 1,
        steering_lock: build.lock,
        torque_point_count: 3,
        ..Default::default()
    };
    // The shape of Jolt's default curve.
    let curve = [[0.0, 0.8], [4000.0, 1.0], [6000.0, 0.8]].map(|[rpm, y]| [rpm, y * build.torque]);
    settings.torque[..6].copy_from_slice(curve.as_flattened());

    let mut desc = CrumpleVehicleDesc { settings: &settings, parts: &parts, ..Default::default() };
    let mut vehicle = CrumpleVehicle::default();
    // SAFETY: every pointer is to a live local, and the arrays have those counts.
    unsafe {
        check(crumple_body_create(world.handle, &body, &mut desc.chassis))?;
        check(crumple_vehicle_create(world.handle, &desc, &mut vehicle))?;
    }
    Ok(vehicle)
}

impl CarEngine for Fleet {
    fn frame(&mut self, controls: &[[f32; 2]], cars: &mut [Car]) -> Result<()> {
        for (input, &[throttle, steer]) in self.inputs.iter_mut().zip(controls) {
            (input.throttle, input.steer) = (throttle, steer);
        }
        let (world, vehicles, count) =
            (self.world.handle, self.vehicles.as_ptr(), self.vehicles.len() as u32);
        let (states, wheels) = (self.states.as_mut_ptr(), self.wheels.as_mut_ptr());
        // SAFETY: each array has that count, or four times it, and that stride.
        unsafe {
            check(crumple_vehicle_set_inputs(
                world,
                self.inputs.as_ptr(),
                count,
                size::<CrumpleVehicleInput>(),
            ))?;
            self.world.step()?;
            check(crumple_vehicle_read(
                world,
                vehicles,
                states,
                count,
                size::<CrumpleVehicleState>(),
            ))?;
            let stride = size::<CrumpleWheelState>();
            check(crumple_vehicle_read_wheels(
                world,
                vehicles,
                count,
                wheels,
                4 * count,
                stride,
                &mut 0,
            ))?;
        }
        let near = |pose: CrumplePose| Pose {
            rotation: Quat::from_array(pose.rotation),
            position: DVec3::from(pose.position).as_vec3(),
        };
        for ((car, state), wheels) in
            cars.iter_mut().zip(&self.states).zip(self.wheels.as_chunks::<4>().0)
        {
            let wheels = wheels.each_ref().map(|wheel| near(wheel.pose));
            *car = Car {
                chassis: near(state.pose),
                wheels,
                speed: state.speed,
                wheels_down: state.wheels_down,
            };
        }
        Ok(())
    }
}
