//! Standing still, and the suspension.

use crumple::Pose;
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::{MassDesc, Velocity};
use crumple::vehicle::*;

use crate::garage::*;

fn parked_on_slope(design: Design, friction: f32, heading: f32, place: DVec3) -> Run {
    let slope = Pose { position: place, rotation: Quat::from_rotation_x(20_f32.to_radians()) };
    let pose = slope * turned(Quat::from_rotation_y(heading.to_radians()));
    let mut run = Run::new(plane(friction, slope), design, pose);
    run.input.brake = 1.0;
    run
}

#[test]
fn a_braked_car_does_not_creep_down_a_slope() {
    let far = DVec3::new(5e3, 100.0, -5e3);
    let cases = [
        (0.0, DVec3::ZERO, 60.0),
        (180.0, far, 30.0),
        (90.0, DVec3::ZERO, 60.0),
        (40.0, far, 144.0),
    ];
    for (index, (heading, place, rate)) in cases.into_iter().enumerate() {
        let designs = [Design::plain(2, SENSORS[index % 3]), bmw::powered()];
        for (design, settling) in designs.into_iter().zip([3.0, 5.0]) {
            let mut run = Run { rate, ..parked_on_slope(design, 1.0, heading, place) };
            run.run(settling);
            let start = run.place();
            run.run(60.0);
            near!(run.place().distance(start), 0.0, 1e-3, (heading, settling));
        }
    }
}

#[test]
fn on_ice_it_slides_down_as_a_block_would() {
    let (sin, cos) = 20_f32.to_radians().sin_cos();
    for heading in [0.0, 90.0, 180.0] {
        let mut run = parked_on_slope(Design::plain(2, Sensor::Ray), 0.2, heading, DVec3::ZERO);
        let [early, late] = [1.0, 2.0].map(|time| (run.run(time), run.body().velocity().linear).1);
        within!((late - early).length() / 2.0, G * (sin - 0.2 * cos), 0.05, heading);
    }
}

#[test]
fn a_car_that_has_stopped_does_not_shiver() {
    for (axles, sensor) in [2, 3, 4].into_iter().flat_map(|axles| SENSORS.map(|it| (axles, it))) {
        let mut run = Run::level(Design::plain(axles, sensor)).rolling(2.0);
        run.input.brake = 1.0;
        run.until(1.0, |run| run.speed() <= 0.0);
        run.run(3.0);
        run.watch(10.0, |run| {
            near!(run.body().velocity().linear.length(), 0.0, 1e-3, (axles, sensor));
            run.wheels().iter().for_each(|wheel| near!(wheel.spin, 0.0, 0.01, (axles, sensor)));
        });
    }
}

#[test]
fn it_lands_rests_and_turns_alike_at_any_frame_rate() {
    let radii = [20.0, 30.0, 60.0, 120.0, 47.0, 500.0].map(|rate| {
        let (world, design) = (plane(1.0, Pose::IDENTITY), Design::plain(2, Sensor::Cylinder));
        let mut run = Run { rate, ..Run::new(world, design, at(0.0, 0.305, 0.0)) };
        run.run(4.0);
        run.wheels().iter().for_each(|wheel| near!(0.25 - wheel.length, 0.105, 0.002, rate));
        near!(run.body().velocity().linear.y, 0.0, 1e-3, rate);

        run.input.steer = 5_f32.to_radians() / 0.6;
        run.cruise(10.0, 10.0);
        within!(run.radius(), 31.0, 0.1, rate);
        run.radius()
    });
    radii.iter().for_each(|&radius| within!(radius, radii[2], 0.005, radii));
}

#[test]
fn a_toy_and_a_mine_truck_rest_as_still_as_a_car() {
    for scale in [0.03_f32, 5.0] {
        let mut design = Design::plain(2, Sensor::Sphere).with_wheels(|_, wheel| {
            let spring = Spring::Tuned { frequency: 1.54 / scale.sqrt(), bump: 0.5, rebound: 0.5 };
            let length = 0.25 * scale;
            wheel.suspension =
                Suspension { rest_length: length, min_length: 0.0, max_length: length, spring };
            (wheel.position, wheel.radius) = (wheel.position * scale, wheel.radius * scale);
            (wheel.inertia, wheel.brake_torque) = (1.2 * scale.powi(5), 5e3 * scale.powi(4));
            wheel.tyre = Tyre::default();
        });
        let half = Vec3::new(0.8, 0.3, 2.0) * scale;
        design.shape = crumple::collision::Shape::cuboid(half, surface(0.5)).unwrap();
        design.body.mass = MassDesc::of(1500.0 * scale.powi(3));
        design.settings.frame.position.y = -0.6 * scale;
        let slope = turned(Quat::from_rotation_z(0.3));
        let mut run =
            Run::new(plane(1.0, slope), design, slope * at(0.0, 0.6 * f64::from(scale), 0.0));
        run.input.brake = 1.0;
        run.run(12.0);
        let start = run.place();
        run.run(10.0);
        near!(run.place().distance(start), 0.0, 1e-4 * scale, scale);
        assert_eq!(run.car().wheels_down(), 4);
    }
}

#[test]
fn a_tuned_spring_bounces_at_its_frequency_and_dies_away_at_its_ratio() {
    let spring = Spring::Tuned { frequency: 2.0, bump: 0.1, rebound: 0.1 };
    let mut run = Run::level(
        Design::plain(2, Sensor::Ray).with_wheels(|_, it| it.suspension.spring = spring),
    );
    run.rate = 480.0;
    run.run(8.0);
    let rest = run.place().y;
    run.set_velocity(Velocity { linear: Vec3::Y * 0.3, ..Velocity::ZERO });
    let mut crest = || {
        let rising = run.until(1.0, |run| run.body().velocity().linear.y > 0.0);
        (rising + run.until(1.0, |run| run.body().velocity().linear.y <= 0.0), run.place().y - rest)
    };
    let ((_, first), (period, second)) = (crest(), crest());
    within!(period, 0.5, 0.02, "period");
    within!((first / second).ln() / std::f64::consts::TAU, 0.1, 0.15, "ratio");
}

#[test]
fn a_spring_never_pulls_and_bump_and_rebound_are_damped_apart() {
    let spring = Spring::Rates { stiffness: 35e3, bump: 1000.0, rebound: 4000.0 };
    let resting = 1500.0 * G / 4.0;
    for (speed, expected) in [(-0.5, resting + 500.0), (0.5, resting - 2000.0), (2.0, 0.0)] {
        let design =
            Design::plain(2, Sensor::Ray).with_wheels(|_, it| it.suspension.spring = spring);
        let mut run = Run { rate: 2000.0, ..Run::level(design) };
        run.set_velocity(Velocity { linear: Vec3::Y * speed, ..Velocity::ZERO });
        run.step();
        near!(run.loads()[0], expected, 50.0, speed);
    }
}

#[test]
fn the_bump_stop_takes_a_hard_landing_and_wheels_hang_at_their_droop() {
    let design = Design::plain(2, Sensor::Ray).with_wheels(|_, it| it.suspension.max_length = 0.2);
    let mut run = Run::new(plane(1.0, Pose::IDENTITY), design, at(0.0, 2.0, 0.0));
    run.run(0.3);
    assert!(run.wheels().iter().all(|wheel| wheel.length == 0.2 && wheel.contact.is_none()));
    let (mut lowest, mut rebound) = (0.0_f64, 0.0_f32);
    run.watch(2.0, |run| {
        lowest = lowest.min(run.place().y);
        rebound = rebound.max(run.body().velocity().linear.y);
    });
    // It lands at 6 m/s, with 145 mm of travel left from rest.
    near!(lowest, -0.145, 0.02, "lowest");
    assert!(rebound < 2.0, "{rebound}");
}

#[test]
fn anti_roll_bars_add_to_the_springs_in_roll() {
    let roll = |stiffness: f32| {
        let bars = [[0, 1], [2, 3]].map(|wheels| AntiRollBar { wheels, stiffness });
        let mut run =
            Run::level(Design::plain(2, Sensor::Ray).with(|it| it.anti_roll_bars = bars.into()));
        run.watch(4.0, |run| {
            let torque = Velocity { angular: Vec3::Z * 2000.0, ..Velocity::ZERO };
            run.world.body_mut(run.chassis).unwrap().add_force(torque).unwrap();
        });
        run.axis(Vec3::X).y
    };
    for bar in [0.0, 20e3] {
        // Less what the weight adds as it leans.
        let stiffness = (35e3 + 2.0 * bar) * 1.6 * 1.6 - 1500.0 * G * 0.5;
        within!(roll(bar), 2000.0 / stiffness, 0.03, bar);
    }
}

#[test]
fn sprung_masses_follow_the_centre_of_mass_and_it_follows_them() {
    let spring = Spring::Tuned { frequency: 1.5, bump: 0.5, rebound: 0.5 };
    let mut run = Run::level(
        Design::plain(2, Sensor::Ray).with_wheels(|_, it| it.suspension.spring = spring),
    );
    let masses = [500.0, 400.0, 350.0, 250.0];
    run.world.set_vehicle_sprung_masses(run.vehicle, &masses).unwrap();
    let centre = Vec3::new(0.8 * 200.0 / 1500.0, 0.5, 1.35 * 300.0 / 1500.0);
    near!(run.body().mass().centre.distance(centre), 0.0, 1e-5, "centre");
    run.run(4.0);
    for (wheel, mass) in run.wheels().iter().zip(masses) {
        within!(wheel.sprung_mass, mass, 1e-4, "mass");
        within!(wheel.contact.unwrap().load, mass * G, 0.005, "load");
    }
    near!(run.axis(Vec3::Y).distance(Vec3::Y), 0.0, 1e-3, "tuned springs keep it level");

    let aft = MassDesc { centre: Some(Vec3::new(0.0, 0.5, -0.675)), ..MassDesc::of(2000.0) };
    run.world.body_mut(run.chassis).unwrap().set_mass(&aft).unwrap();
    run.step();
    for (wheel, mass) in run.wheels().iter().zip([250.0, 250.0, 750.0, 750.0]) {
        within!(wheel.sprung_mass, mass, 1e-4, "moved");
    }
}
