//! Snapshots, threads, memory and bad input.

use std::sync::Arc;

use crumple::capture::Capture;
use crumple::debug::{Detail, Item, System};
use crumple::glam::{DVec3, Vec3};
use crumple::rigid::{BodyKind, MassDesc};
use crumple::vehicle::*;
use crumple::{ErrorKind, Handle, Pose, Stages, ThreadPool, World, WorldDesc};

use crate::counting::bytes_taken;
use crate::garage::*;

/// Several of every preset, all on one loose deck.
fn rally(desc: WorldDesc, rounds: usize) -> (World, Vec<Handle<Vehicle>>) {
    let mut world = World::new(desc).unwrap();
    slab(&mut world, [400.0, 1.0, 400.0], BodyKind::Static, at(0.0, -0.2, 0.0));
    let deck = slab(&mut world, [200.0, 0.1, 200.0], BodyKind::Dynamic, Pose::IDENTITY);
    world.body_mut(deck).unwrap().set_mass(&MassDesc::of(2e6)).unwrap();
    let entrants = Preset::ALL.iter().cycle().take(rounds * Preset::ALL.len());
    let vehicles = (0..).zip(entrants).map(|(index, &preset)| {
        let afloat = preset == Preset::Boat;
        let pose = at(
            f64::from(index % 10 * 15),
            if afloat { 9.0 } else { 0.0 },
            f64::from(index / 10 * 15),
        );
        let (shape, body) = preset.chassis(pose);
        let chassis = world.create_body(&shape, &body).unwrap();
        let handle = world.create_vehicle(chassis, &preset.desc()).unwrap();
        let mut vehicle = world.vehicle_mut(handle).unwrap();
        vehicle
            .set_input(&VehicleInput { throttle: 1.0, steer: 0.4, ..Default::default() })
            .unwrap();
        let water = Water { point: pose.position, ..Default::default() };
        vehicle.set_water(afloat.then_some(&water)).unwrap();
        handle
    });
    let vehicles = vehicles.collect();
    (world, vehicles)
}

fn hashes(world: &mut World, steps: usize) -> Vec<u64> {
    Vec::from_iter(
        (0..steps).map(|_| (world.step(1.0 / 60.0, Stages::ALL).unwrap(), world.hash()).1),
    )
}

#[test]
fn lanes_and_threads_change_no_bit() {
    let scheduler = Some(Arc::new(ThreadPool::new(3).unwrap()) as _);
    let descs = [
        WorldDesc { max_lanes: 1, ..Default::default() },
        WorldDesc { scheduler, ..Default::default() },
    ];
    let [alone, shared] = descs.map(|desc| hashes(&mut rally(desc, 11).0, 20));
    assert_eq!(alone, shared);
}

#[test]
fn a_restored_rally_reads_and_goes_on_as_it_did_in_this_world_or_another() {
    let ((mut world, vehicles), mut snapshot) = (rally(WorldDesc::default(), 1), Vec::new());
    hashes(&mut world, 100);
    world.save(&mut snapshot);
    let read = |world: &World| {
        Vec::from_iter(
            vehicles.iter().flat_map(|&it| Vec::from_iter(world.vehicle(it).unwrap().wheels())),
        )
    };
    let expected = (read(&world), hashes(&mut world, 100));
    world.destroy_vehicle(vehicles[2]).unwrap();
    for mut world in [world, World::default()] {
        world.restore(&snapshot, &[]).unwrap();
        assert_eq!((read(&world), hashes(&mut world, 100)), expected);
    }
}

#[test]
fn nothing_feels_the_origin_shift() {
    let ends = [DVec3::ZERO, DVec3::new(5e3, 2e3, -5e3)].map(|shift| {
        let (mut world, vehicles) = rally(WorldDesc::default(), 1);
        hashes(&mut world, 30);
        world.shift_origin(shift).unwrap();
        hashes(&mut world, 60);
        Vec::from_iter(
            vehicles.iter().map(|&it| world.vehicle(it).unwrap().pose().position + shift),
        )
    });
    ends[0].iter().zip(&ends[1]).for_each(|(a, b)| near!(a.distance(*b), 0.0, 1e-3, a));
}

#[test]
fn a_capture_holds_each_wheel_and_what_the_gauges_read() {
    let mut run = Run::level(Preset::Saloon);
    run.world.start_capture(Default::default()).unwrap();
    run.input.throttle = 1.0;
    run.run(1.0);
    let capture = Capture::from_bytes(run.world.recorder().unwrap().unread()).unwrap();
    let frame = capture.frames.last().unwrap();
    let is_wheel = |it: &&Item| it.system == System::Vehicles && it.detail == Detail::Surfaces;
    assert_eq!(frame.items.iter().filter(is_wheel).count(), 4);
    let read = |name: &str| {
        let readings = frame.telemetry[0].readings.iter();
        Vec::from_iter(readings.filter(|it| &*it.0 == name).map(|it| it.1))
    };
    assert_eq!(read("rpm"), [run.car().rpm()]);
    assert_eq!(read("load (kN)"), Vec::from_iter(run.loads().iter().map(|load| load / 1e3)));
}

#[test]
fn a_step_of_driving_allocates_nothing() {
    let mut run = Run::level(Preset::OffRoader);
    (run.input.throttle, run.input.steer) = (1.0, 0.5);
    run.run(5.0);
    assert_eq!(bytes_taken(|| run.run(1.0)), 0);
}

#[test]
fn a_vehicle_outlives_its_chassis_and_leaves_it_behind() {
    let mut run = Run::level(Preset::Saloon);
    run.run(2.0);
    run.world.destroy_vehicle(run.vehicle).unwrap();
    hashes(&mut run.world, 60);
    near!(run.place().y, -0.22, 0.005, "on its belly");

    let mut run = Run::level(Preset::Saloon);
    run.input.throttle = 1.0;
    run.world.body_mut(run.chassis).unwrap().set_kind(BodyKind::Static).unwrap();
    run.run(0.2);
    run.world.destroy_body(run.chassis).unwrap();
    run.run(0.2);
    assert_eq!(run.speed(), 0.0);
    assert_eq!(run.world.reset_vehicle(run.vehicle).unwrap_err().kind(), ErrorKind::InvalidHandle);
}

#[test]
fn the_wildest_settings_leave_the_world_finite_and_able_to_be_saved() {
    let wild = Design::from(Preset::SportsCar).with_wheels(|index, wheel| {
        wheel.inertia = [1e-9, 1e10][index % 2];
        wheel.suspension.spring = Spring::Rates { stiffness: 1e10, bump: 1e10, rebound: 0.0 };
    });
    let mut run = Run::level(wild.with(|it| it.air.downforce_area = -1e6));
    run.input.throttle = 1.0;
    run.push(1e10);
    run.run(3.0);
    let mut snapshot = Vec::new();
    run.world.save(&mut snapshot);
    run.world.restore(&snapshot, &[]).unwrap();
    assert!(
        run.place().is_finite() && run.wheels().iter().all(|wheel| wheel.pose.position.is_finite())
    );
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let mut run = Run::level(Preset::Saloon);
    run.run(0.1);
    let (hash, Run { world, vehicle, chassis, .. }) = (run.world.hash(), &mut run);
    type Change = fn(&mut VehicleSettings);
    let changes: [(Change, &str); 9] = [
        (|it| it.wheels[1].radius = f32::NAN, "vehicle.wheels[1].radius must be from"),
        (
            |it| it.wheels[0].suspension.min_length = 1.0,
            "wheels[0].suspension.max_length must be from 1",
        ),
        (
            |it| it.wheels[2].tyre.across = Grip::Curve([[0.1, 1.0], [0.2, 1.0]].into()),
            "across.curve must start at",
        ),
        (|it| it.anti_roll_bars[1].wheels[0] = 4, "anti_roll_bars[1].wheels[0] must be below 4"),
        (
            |it| it.differentials = vec![Differential::default()],
            "differentials[0].sides must each have",
        ),
        (|it| it.gearbox.ratios.reverse(), "gearbox.ratios[1] must be below the last"),
        (
            |it| it.engine.as_mut().unwrap().torque.0.clear(),
            "engine.torque's points must number at least 1",
        ),
        (|it| it.wheels.resize(65, Wheel::default()), "wheels must number at most 64"),
        (
            |it| it.propellers = vec![Propeller { direction: Vec3::ZERO, ..Default::default() }],
            "propellers[0].direction",
        ),
    ];
    let mut refusals = Vec::from_iter(changes.map(|(change, message)| {
        let mut settings = Preset::Saloon.settings();
        change(&mut settings);
        (world.set_vehicle_settings(*vehicle, &settings), message)
    }));
    let (desc, floor) = (VehicleDesc::default(), world.bodies().next().unwrap().0);
    refusals.extend([
        (world.create_vehicle(*chassis, &desc).map(drop), "must not be another vehicle's"),
        (world.create_vehicle(floor, &desc).map(drop), "must be dynamic or mirrored"),
        (world.set_vehicle_sprung_masses(*vehicle, &[1.0; 3]), "masses must number 4"),
        (world.set_vehicle_sprung_masses(*vehicle, &[0.0; 4]), "more than 0"),
    ]);
    let mut car = world.vehicle_mut(*vehicle).unwrap();
    refusals.extend([
        (
            car.set_input(&VehicleInput { steer: 1.5, ..Default::default() }),
            "steer must be from -1 to 1",
        ),
        (car.set_wheel_input(4, &WheelInput::default()), "wheel must be below 4"),
        (car.set_water(Some(&Water { normal: Vec3::ZERO, ..Default::default() })), "water.normal"),
    ]);
    drop(car);
    for (refusal, message) in refusals {
        let error = refusal.unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert_eq!(world.hash(), hash);
}
