//! Cracks, seams, kerbs, and ground that moves or gives.

use crumple::collision::{Material, Shape};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::{BodyDesc, BodyKind, MassDesc, Velocity};
use crumple::scene::Owner;
use crumple::vehicle::*;
use crumple::{Pose, World};

use crate::garage::*;

/// Two long blocks, with a gap between them at z = 0.
fn two_blocks(gap: f64, rise: f64) -> World {
    let mut world = World::default();
    for (y, side) in [(0.0, -1.0), (rise, 1.0)] {
        slab(
            &mut world,
            [5.0, 2.0, 100.0],
            BodyKind::Static,
            at(0.0, y, side * (100.0 + gap / 2.0)),
        );
    }
    world
}

#[test]
fn a_swept_wheel_rolls_over_a_slot() {
    for sensor in [Sensor::Sphere, Sensor::Cylinder] {
        let mut run = Run::new(two_blocks(0.2, 0.0), Design::plain(2, sensor), at(0.0, 0.0, -2.5))
            .rolling(0.5);
        let mut drop = 0.0_f64;
        run.watch(10.0, |run| {
            run.push((3000.0 * (0.5 - run.speed())).clamp(-500.0, 500.0));
            assert!(run.speed() > 0.35, "{sensor:?} slowed to {}", run.speed());
            run.wheels().iter().for_each(|wheel| drop = drop.max(0.33 - wheel.pose.position.y));
        });
        assert!((0.01..0.02).contains(&drop) && run.place().z > 2.0, "{sensor:?} dropped {drop}");
    }
}

#[test]
fn a_flush_join_is_not_felt_at_speed() {
    for (sensor, start) in
        SENSORS.into_iter().flat_map(|it| [0.0, 0.13, 0.15, 0.31].map(|z| (it, z)))
    {
        let design = Design::plain(2, sensor);
        let mut run =
            Run::new(two_blocks(0.0, 0.0), design, at(0.0, 0.0, start - 45.0)).rolling(30.0);
        run.run(1.0);
        run.watch(1.0, |run| {
            run.loads()
                .iter()
                .for_each(|&load| within!(load, 1500.0 * G / 4.0, 0.02, (sensor, start)));
        });
    }
}

#[test]
fn a_kerb_is_climbed_slowly_and_launches_nothing_at_speed() {
    for (sensor, speed) in SENSORS.into_iter().flat_map(|it| [2.0, 25.0].map(|speed| (it, speed))) {
        let mut run = Run::new(two_blocks(0.0, 0.12), Design::plain(2, sensor), at(0.0, 0.0, -3.0))
            .rolling(speed);
        let mut highest = 0.0_f64;
        run.watch(3.5, |run| {
            run.push((1500.0 * (speed - run.speed())).clamp(0.0, 600.0));
            highest = highest.max(run.place().y);
        });
        assert!(highest < 0.2 && run.place().z > 2.0, "{sensor:?} at {speed}: {highest}");
        near!(run.place().y, 0.12, 0.01, (sensor, speed));
    }
}

#[test]
fn a_wall_beside_a_wheel_does_not_hide_the_ground() {
    let mut world = plane(1.0, Pose::IDENTITY);
    let leaning =
        Pose { position: DVec3::new(1.13, 0.0, 0.0), rotation: Quat::from_rotation_z(1.5) };
    slab(&mut world, [3.0, 0.1, 20.0], BodyKind::Static, leaning);
    let mut run = Run::new(world, Design::plain(2, Sensor::Sphere), Pose::IDENTITY);
    run.watch(2.0, |run| assert_eq!(run.car().wheels_down(), 4));
    near!(run.place().length(), 0.0, 0.002, ());
}

#[test]
fn wheels_that_are_buried_lift_the_car_out() {
    for sensor in SENSORS {
        let mut design = Design::plain(2, sensor);
        // The body would not sink this far.
        design.body.settings.mask = 0;
        let mut run = Run::new(plane(1.0, Pose::IDENTITY), design, at(0.0, -0.55, 0.0));
        run.watch(3.0, |run| assert!(run.place().y < 0.35, "{sensor:?} was shot out"));
        near!(run.place().y, 0.0, 1e-3, sensor);
    }
}

#[test]
fn a_parked_car_rides_a_deck_that_speeds_up_or_turns() {
    for turns in [false, true] {
        let mut world = World::default();
        let deck = slab(&mut world, [10.0, 0.5, 10.0], BodyKind::Kinematic, Pose::IDENTITY);
        let mut run = Run::new(world, Design::plain(2, Sensor::Cylinder), at(5.0, 0.0, 0.0));
        run.input.brake = 1.0;
        run.run(1.0);
        let on_deck = |run: &Run| {
            let deck = run.world.body(deck).unwrap().pose();
            let point =
                |wheel: &WheelReport| Pose::at(wheel.contact.unwrap().point).seen_from(&deck);
            (Vec::from_iter(run.wheels().iter().map(point)), run.body().pose().seen_from(&deck))
        };
        let ((start, _), mut time) = (on_deck(&run), 0.0_f32);
        run.watch(15.0, |run| {
            time += 1.0 / 60.0;
            let velocity = match turns {
                false => {
                    Velocity { linear: Vec3::new(0.6, 0.0, 0.8) * time.min(5.0), ..Velocity::ZERO }
                }
                true => Velocity { angular: Vec3::Y * 0.2 * time.min(1.0), ..Velocity::ZERO },
            };
            run.world.body_mut(deck).unwrap().set_velocity(velocity).unwrap();
            let (points, pose) = on_deck(run);
            for (now, then) in points.iter().zip(&start) {
                near!(now.position.distance(then.position), 0.0, 0.02, turns);
            }
            near!((pose.rotation * Vec3::Z).x, 0.0, 1_f32.to_radians(), turns);
            run.wheels().iter().for_each(|wheel| near!(wheel.spin, 0.0, 0.05, turns));
        });
        near!(run.speed(), 0.0, 0.01, "over its ground");
    }
}

#[test]
fn a_raft_on_ice_is_pushed_back_as_a_car_drives_off() {
    let mut world = plane(0.0, at(0.0, -0.4, 0.0));
    let shape = Shape::cuboid(Vec3::new(2.0, 0.2, 10.0), surface(1.0)).unwrap();
    let desc =
        BodyDesc { pose: at(0.0, -0.2, 0.0), mass: MassDesc::of(750.0), ..Default::default() };
    let raft = world.create_body(&shape, &desc).unwrap();
    let mut run = Run::new(world, Design::plain(2, Sensor::Ray), Pose::IDENTITY);
    run.run(1.0);
    run.push(400.0);
    run.run(1.0);
    let [car, raft] = [run.chassis, raft].map(|it| run.world.body(it).unwrap().velocity().linear.z);
    assert!(car > 1.0);
    within!(raft * 750.0, -car * 1500.0, 0.002, "momentum");
}

#[test]
fn loose_boards_under_a_car_lie_still_and_all_fall_asleep() {
    for mass in [0.2, 5.0, 200.0] {
        let mut world = plane(1.0, at(0.0, -0.06, 0.0));
        let shape = Shape::cuboid(Vec3::new(1.2, 0.03, 0.3), surface(1.0)).unwrap();
        let boards = [-1.35, 1.35].map(|z| {
            let desc = BodyDesc {
                pose: at(0.0, -0.03, z),
                mass: MassDesc::of(mass),
                ..Default::default()
            };
            world.create_body(&shape, &desc).unwrap()
        });
        let mut design = Design::plain(2, Sensor::Cylinder);
        design.body.settings.can_sleep = true;
        let mut run = Run::new(world, design, at(0.0, 0.1, 0.0));
        run.input.brake = 1.0;
        run.run(4.0);
        near!(run.place().length(), 0.0, 0.01, mass);
        assert!(run.world.bodies().skip(1).all(|(_, body)| body.is_asleep()), "{mass}");

        run.world.destroy_body(boards[0]).unwrap();
        run.run(2.0);
        near!(run.wheels()[2].pose.position.y, 0.33 - 0.06, 0.005, mass);
    }
}

#[test]
fn a_sleeping_car_wakes_to_its_driver_and_to_a_lift_from_under_the_floor() {
    let mut world = plane(1.0, Pose::IDENTITY);
    let lift = slab(&mut world, [2.0, 0.1, 3.0], BodyKind::Kinematic, at(0.0, -0.05, 0.0));
    let mut run = Run::new(world, Preset::Saloon, Pose::IDENTITY);
    run.until(2.0, |run| run.body().is_asleep());
    run.run(1.0);
    assert!(run.body().is_asleep());
    let rising = Velocity { linear: Vec3::Y * 0.1, ..Velocity::ZERO };
    run.world.body_mut(lift).unwrap().set_velocity(rising).unwrap();
    run.run(2.0);
    near!(run.place().y, 0.15, 0.005, "lifted");

    run.world.body_mut(lift).unwrap().set_velocity(Velocity::ZERO).unwrap();
    run.until(3.0, |run| run.body().is_asleep());
    run.input.throttle = 0.3;
    run.until(2.0, |run| run.speed() > 0.5);
}

#[test]
fn a_wheel_reports_its_surface_and_passes_through_other_layers() {
    let mut world = plane(1.0, at(0.0, -0.05, 0.0));
    let mud = Material { friction: 0.4, user_id: 7, ..Default::default() };
    let patch = Shape::cuboid(Vec3::new(5.0, 0.5, 5.0), mud).unwrap();
    let mut desc =
        BodyDesc { kind: BodyKind::Static, pose: at(0.0, -0.5, 0.0), ..Default::default() };
    desc.settings.layers = 2;
    let patch = world.create_body(&patch, &desc).unwrap();
    let mut run = Run::new(world, Design::plain(2, Sensor::Ray), Pose::IDENTITY);
    run.run(1.0);
    let contact = run.wheels()[0].contact.unwrap();
    assert_eq!((contact.owner, contact.material), (Owner::Body(patch), mud));
    near!(contact.point.distance(DVec3::new(0.8, 0.0, 1.35)), 0.0, 1e-3, "point");
    near!(contact.force.distance(Vec3::Y * 1500.0 * G / 4.0), 0.0, 10.0, "force");

    let settings = VehicleSettings { mask: 1, ..run.car().settings().clone() };
    run.world.set_vehicle_settings(run.vehicle, &settings).unwrap();
    run.run(2.0);
    near!(run.place().y, -0.05, 1e-3, "masked");
}
