//! Engines, gearboxes, differentials and tracks.

use crumple::collision::Shape;
use crumple::glam::{Quat, Vec3};
use crumple::rigid::BodyKind;
use crumple::vehicle::*;
use crumple::{Pose, World};

use crate::garage::*;

const RPM: f32 = 60.0 / std::f32::consts::TAU;

fn differential(first: &[u32], second: &[u32], kind: DifferentialKind) -> Differential {
    Differential { sides: [first, second].map(|side| WheelSet::of(side.iter().copied())), kind }
}

/// With a flat torque, and ratios of 9, 6 and 4 overall.
fn powered(torque: f32, drive: [f32; 2]) -> Design {
    Design::plain(2, Sensor::Ray).with_wheels(|i, it| it.drive = drive[i / 2]).with(|it| {
        let torque = [[1000.0, torque], [6000.0, torque]].into();
        it.engine =
            Some(Engine { torque, idle_rpm: 1000.0, max_rpm: 6000.0, ..Default::default() });
        it.gearbox = Gearbox {
            ratios: vec![9.0, 6.0, 4.0],
            reverse_ratio: 9.0,
            final_drive: 1.0,
            shift_time: 0.2,
            upshift_rpm: 5500.0,
            downshift_rpm: 2000.0,
            ..Default::default()
        };
    })
}

#[test]
fn wheelspin_does_not_make_an_automatic_hunt() {
    for rate in [30.0, 60.0, 144.0] {
        let pairs: [[&[u32]; 2]; 3] = [[&[0], &[1]], [&[2], &[3]], [&[0, 1], &[2, 3]]];
        let locks =
            pairs.map(|[first, second]| differential(first, second, DifferentialKind::Locked));
        let mut run = Run {
            rate,
            ..Run::level(powered(2000.0, [1.0; 2]).with(|it| it.differentials = locks.into()))
        };
        run.input.throttle = 1.0;
        let time = run.until(3.0, |run| {
            assert!(run.car().gear() == 1 || run.speed() > 11.5);
            run.speed() >= 20.0
        });
        assert!(time >= 2.0, "{time}");
        run.until(10.0, |run| run.speed() >= 45.0);
        let events = std::iter::from_fn(|| run.world.vehicle_events().pop());
        let shifts = [2, 3].map(|gear| VehicleEventKind::Shifted { gear });
        assert_eq!(Vec::from_iter(events.map(|event| event.kind)), shifts);
    }
}

#[test]
fn the_driven_wheels_share_torque_times_ratio_times_efficiency() {
    for drive in [[1.0, 0.0], [0.0, 1.0], [0.3, 0.7]] {
        let mut run =
            Run::level(powered(100.0, drive).with(|it| it.gearbox.final_drive = 1.2)).rolling(8.0);
        run.input.throttle = 1.0;
        run.run(1.0);
        assert_eq!(run.car().gear(), 1);
        let (gearing, before) = (9.0 * 1.2 / 0.33, run.speed());
        run.run(0.5);
        let a = (run.speed() - before) / 0.5;
        let inertia = 1500.0 + 4.0 * 1.2 / (0.33 * 0.33) + 0.2 * 0.9 * gearing * gearing;
        within!(a, 100.0 * gearing * 0.9 / inertia, 0.01, drive);
        let total = run.car().engine_torque() * gearing * 0.9;
        for (index, wheel) in run.wheels().iter().enumerate() {
            let force = wheel.contact.unwrap().force_along + 1.2 * a / (0.33 * 0.33);
            near!(force, total * drive[index / 2] / 2.0, 5.0, (drive, index));
        }
    }
}

#[test]
fn a_manual_idles_revs_to_its_limiter_takes_up_its_clutch_and_brakes_by_its_engine() {
    let mut run = Run::level(powered(200.0, [0.0, 1.0]).with(|it| it.gearbox.automatic = false));
    run.run(1.0);
    near!(run.car().rpm(), 1000.0, 0.1, "idle");
    run.input.throttle = 1.0;
    run.run(0.25);
    within!(run.car().rpm(), 1000.0 + 200.0 / 0.2 * 0.25 * RPM, 0.01, "its own inertia");
    (run.input.gear, run.input.clutch) = (1, 1.0);
    run.watch(1.0, |run| assert!(run.car().rpm() < 6000.1 && run.speed().abs() < 1e-3));
    near!(run.car().rpm(), 6000.0, 0.1, "limiter");

    run.input.clutch = 0.0;
    run.run(12.0);
    assert_eq!(run.car().gear(), 1);
    within!(run.speed(), 6000.0 / RPM / 9.0 * 0.33, 0.01, "limited in gear");
    run.input.throttle = 0.0;
    run.run(1.0);
    within!(run.car().engine_torque(), -60.0 * run.car().rpm() / 6000.0, 0.1, "engine braking");
    run.input.brake = 1.0;
    run.watch(5.0, |run| assert!(run.car().rpm() > 950.0, "it stalled"));
    (run.input.gear, run.input.brake, run.input.throttle) = (-1, 0.0, 0.5);
    run.until(3.0, |run| run.speed() < -2.0);
}

#[test]
fn an_automatic_brakes_before_it_reverses_and_does_not_creep() {
    let mut run = Run::level(powered(200.0, [0.0, 1.0]));
    run.run(5.0);
    near!(run.place().z, 0.0, 1e-3, "creep");
    run = run.rolling(30.0);
    run.input.throttle = -1.0;
    run.until(5.0, |run| run.car().gear() == -1);
    near!(run.speed(), 0.0, 0.5, "reversing");
    run.until(4.0, |run| run.speed() < -5.0);
}

#[test]
fn an_electric_motor_pulls_from_rest_and_then_at_its_power() {
    let mut run = Run::level(powered(0.0, [1.0; 2]).with(|it| {
        it.engine = Some(Engine { inertia: 1e-3, ..Engine::electric(250.0, 60e3, 12e3) });
        (it.gearbox.ratios, it.gearbox.efficiency) = (vec![8.0], 1.0);
    }));
    run.input.throttle = 1.0;
    run.run(0.5);
    within!(run.speed(), 0.5 * 250.0 * 8.0 / 0.33 / 1544.0, 0.02, "torque");
    run.until(10.0, |run| run.speed() > 20.0);
    within!(run.car().engine_torque() * run.car().rpm() / RPM, 60e3, 0.02, "power");
}

#[test]
fn with_one_wheel_on_ice_a_differential_passes_what_it_should_to_the_other() {
    let limited = |preload, locking| DifferentialKind::LimitedSlip { preload, locking };
    let forces = |kind: DifferentialKind| {
        let mut world = World::default();
        for (friction, x) in [(0.1, 50.0), (1.0, -50.0)] {
            let half = Shape::cuboid(Vec3::new(50.0, 1.0, 200.0), surface(friction)).unwrap();
            add(&mut world, &half, BodyKind::Static, at(x, -1.0, 0.0));
        }
        let design = powered(110.0, [0.0, 1.0])
            .with(|it| it.differentials = vec![differential(&[2], &[3], kind)]);
        let mut run =
            Run::new(world, design.with(|it| it.gearbox.ratios.truncate(1)), Pose::IDENTITY);
        run.input.throttle = 1.0;
        run.run(4.0);
        let wheels = run.wheels();
        ([2, 3].map(|i| wheels[i].contact.unwrap().force_along), wheels[2].spin - wheels[3].spin)
    };
    let ([ice, road], lead) = forces(DifferentialKind::Open);
    assert!(lead > 20.0);
    within!(road, ice, 0.05, "open");
    let ([ice, road], _) = forces(limited(200.0, 0.0));
    within!(road - ice, 200.0 / 0.33, 0.05, "preload");
    let ([ice, road], _) = forces(limited(0.0, 0.4));
    within!((road - ice) / (road + ice), 0.4, 0.05, "locking");
    let ([ice, road], lead) = forces(DifferentialKind::Locked);
    assert!(lead.abs() < 0.01 && road > 4.0 * ice, "{lead} {road} {ice}");
}

#[test]
fn a_caller_can_drive_brake_and_steer_each_wheel() {
    let mut run = Run::level(Design::plain(2, Sensor::Ray));
    run.push(300.0);
    run.run(2.0);
    within!(run.speed(), 2.0 * 600.0 / 0.33 / 1544.0, 0.01, "drive");
    run.push(0.0);
    let set = |run: &Run, input: WheelInput| {
        let mut vehicle = run.world.vehicle_mut(run.vehicle).unwrap();
        [0, 1].into_iter().for_each(|wheel| vehicle.set_wheel_input(wheel, &input).unwrap());
    };
    set(&run, WheelInput { steer_angle: -0.1, ..Default::default() });
    run.run(1.0);
    within!(run.radius(), -2.7 / 0.1, 0.02, "steer");
    set(&run, WheelInput { brake_torque: 500.0, ..Default::default() });
    let expected = run.speed() * 1544.0 * 0.33 / 1000.0;
    within!(run.until(3.0, |run| run.speed() < 0.01), expected, 0.03, "brake");
}

#[test]
fn a_tank_pivots_in_place_and_steers_on_the_move() {
    let mut run = Run::level(Preset::Tank);
    run.run(2.0);
    run.input.steer = 1.0;
    let mut turned = 0.0;
    run.watch(12.0, |run| turned += run.turning() / 60.0);
    println!("the tank turned {turned} rad, and moved to {}", run.place());
    assert!(turned > std::f32::consts::PI && run.place().length() < 0.1);
    let wheels = run.wheels();
    assert!(wheels.iter().step_by(2).all(|wheel| wheel.spin == wheels[0].spin));
    within!(wheels[0].spin, -wheels[1].spin, 0.01, "opposed");

    (run.input.steer, run.input.throttle) = (0.0, 1.0);
    run.run(6.0);
    near!(run.turning(), 0.0, 1e-3, "straight");
    run.input.steer = -0.5;
    run.run(2.0);
    assert!(run.turning() < -0.1 && run.speed() > 4.0, "{} {}", run.turning(), run.speed());
}

#[test]
fn a_tank_climbs_thirty_degrees_from_rest() {
    for friction in [1.0, 0.6] {
        let slope = turned(Quat::from_rotation_x(-30_f32.to_radians()));
        let mut run = Run::new(plane(friction, slope), Preset::Tank, slope);
        run.input.brake = 1.0;
        run.run(3.0);
        (run.input.brake, run.input.throttle) = (0.0, 1.0);
        run.run(12.0);
        assert!(run.place().y > 8.0 && run.speed() > 1.5, "{} at {}", run.place(), run.speed());
    }
}
