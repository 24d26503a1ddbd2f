//! Hulls and wings.

use crumple::collision::Shape;
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::{BodyDesc, MassDesc};
use crumple::vehicle::*;
use crumple::{Pose, World};

use crate::garage::*;

fn afloat(design: impl Into<Design>, pose: Pose, water: Water) -> Run {
    let run = Run::new(World::default(), design, pose);
    run.world.vehicle_mut(run.vehicle).unwrap().set_water(Some(&water)).unwrap();
    run
}

fn solid(shape: std::sync::Arc<Shape>, density: f32) -> Design {
    let mut body =
        BodyDesc { mass: MassDesc { density, ..Default::default() }, ..Default::default() };
    body.settings.can_sleep = false;
    Design { shape, body, settings: VehicleSettings::default() }
}

#[test]
fn a_box_rights_itself_and_floats_at_the_draught_of_archimedes() {
    let far = DVec3::new(5e3, 30.0, 5e3);
    for (density, scale, rate, point) in
        [(400.0, 1.0, 60.0, DVec3::ZERO), (10.0, 1.0, 20.0, far), (850.0, 0.1, 144.0, far)]
    {
        let shape = Shape::cuboid(Vec3::new(1.0, 0.25, 2.0) * scale, surface(0.5)).unwrap();
        let rotation = Quat::from_rotation_z(1.0) * Quat::from_rotation_x(0.3);
        // Cork would leap out, and might come down on its edge.
        let light = density < 100.0;
        let rotation = if light { Quat::from_rotation_z(0.4) } else { rotation };
        let position = point + DVec3::Y * if light { 1.0 } else { 0.0 };
        let water = Water { point, density: 1025.0, ..Default::default() };
        let mut run =
            Run { rate, ..afloat(solid(shape, density), Pose { position, rotation }, water) };
        run.run(20.0);
        let (height, share) = (0.5 * scale, density / 1025.0);
        within!(f64::from(height) / 2.0 - (run.place() - point).y, height * share, 0.005, density);
        near!(run.axis(Vec3::Y).y.abs(), 1.0, 1e-5, density);
        within!(run.car().displacement() * 1025.0, run.body().mass().mass, 0.005, density);
    }
}

#[test]
fn a_ball_floats_half_under_drifts_with_the_current_and_sinks_if_holed() {
    let water = Water { velocity: Vec3::X * 2.0, ..Default::default() };
    let mut run =
        afloat(solid(Shape::sphere(0.5, surface(0.5)).unwrap(), 500.0), at(0.0, 1.0, 0.0), water);
    run.run(40.0);
    near!(run.place().y, 0.0, 0.005, "draught");
    near!(run.body().velocity().linear.x, 2.0, 0.1, "drift");
    let holed = VehicleSettings {
        hull: Hull { buoyancy: 0.3, ..Default::default() },
        ..Default::default()
    };
    run.world.set_vehicle_settings(run.vehicle, &holed).unwrap();
    run.until(10.0, |run| run.place().y < -2.0);
}

#[test]
fn a_boat_rests_runs_turns_both_ways_and_goes_astern() {
    let mut run = afloat(Preset::Boat, Pose::IDENTITY, Water::default());
    run.until(10.0, |run| run.body().is_asleep());
    println!("at rest {} {}", run.place(), run.axis(Vec3::Z));
    near!(run.place().y, 0.0, 0.03, "waterline");
    let resting = run.car().displacement();
    run.input.throttle = 1.0;
    run.run(15.0);
    println!(
        "running at {} on {} of {resting}, {}",
        run.speed(),
        run.car().displacement(),
        run.axis(Vec3::Z)
    );
    run.watch(2.0, |run| near!(run.body().velocity().angular.length(), 0.0, 0.02, "porpoising"));
    assert!(run.speed() > 10.0 && run.car().displacement() < 0.8 * resting);
    for steer in [1.0, -1.0] {
        run.input.steer = steer;
        run.watch(6.0, |run| assert!(run.axis(Vec3::Y).y > 0.85, "{}", run.axis(Vec3::Y)));
        println!(
            "turning at {} on {} m, heeled {}",
            run.speed(),
            run.radius(),
            run.axis(Vec3::X).y
        );
        assert!((5.0..30.0).contains(&(run.radius() * steer)));
    }
    (run.input.steer, run.input.throttle) = (0.0, -1.0);
    run.until(15.0, |run| run.speed() < -1.0);
}

#[test]
fn a_boat_rises_with_the_water_and_its_propeller_does_nothing_in_the_air() {
    let mut run = afloat(Preset::Boat, Pose::IDENTITY, Water::default());
    run.run(8.0);
    let (rest, tide) = (run.place().y, Water { point: DVec3::Y * 0.3, ..Default::default() });
    run.world.vehicle_mut(run.vehicle).unwrap().set_water(Some(&tide)).unwrap();
    run.run(8.0);
    near!(run.place().y - rest, 0.3, 0.01, "tide");

    let mut run = afloat(Preset::Boat, at(0.0, 10.0, 0.0), Water::default());
    run.input.throttle = 1.0;
    run.run(1.0);
    assert_eq!(run.speed(), 0.0);
}

/// Has the elevator hold a rate of climb.
fn hold_climb(run: &mut Run, climb: f32, trim: &mut f32) {
    let velocity = run.body().velocity();
    let error = climb - velocity.linear.y;
    *trim = (*trim + 0.15 * error / run.rate).clamp(-1.0, 1.0);
    run.input.pitch = (*trim + 0.2 * error + 1.5 * velocity.angular.x).clamp(-1.0, 1.0);
}

#[test]
fn the_aeroplane_takes_off_and_climbs() {
    let mut run = Run::level(Preset::Aeroplane);
    run.input.throttle = 1.0;
    run.until(30.0, |run| run.speed() > 28.0);
    run.input.pitch = 0.3;
    run.until(5.0, |run| run.car().wheels_down() == 0);
    println!("it lifts off after {} m at {} m/s", run.place().z, run.speed());
    assert!((120.0..400.0).contains(&run.place().z));
    let mut trim = 0.3;
    run.watch(30.0, |run| hold_climb(run, 3.5, &mut trim));
    assert!(run.place().y > 90.0 && run.speed() > 30.0 && run.car().stall() == 0.0);
}

#[test]
fn hands_off_it_settles_into_level_flight() {
    let speeds = [30.0, 120.0].map(|rate| {
        let mut run = Run {
            rate,
            ..Run::new(World::default(), Preset::Aeroplane, Pose::IDENTITY).rolling(48.0)
        };
        run.input.throttle = 0.55;
        run.run(200.0);
        let velocity = run.body().velocity();
        println!("trimmed at {}", velocity.linear);
        assert!(velocity.angular.length() < 1e-3 && velocity.linear.y.abs() < 1.0, "{velocity:?}");
        // Its wing bears its weight at the angle that it has found.
        let angle = run.axis(Vec3::Z).y.asin() - (velocity.linear.y / velocity.linear.z).atan();
        let lift =
            0.5 * 1.225 * 16.17 * velocity.linear.length_squared() * (0.25 + angle * 0.48 / 0.09);
        within!(lift, 880.0 * G, 0.05, rate);
        run.speed()
    });
    within!(speeds[0], speeds[1], 0.002, ());
}

#[test]
fn it_stalls_at_the_speed_that_its_lift_curve_gives_and_recovers() {
    let mut run = Run::new(World::default(), Preset::Aeroplane, Pose::IDENTITY).rolling(42.0);
    let mut trim = 0.0;
    run.input.throttle = 0.1;
    run.until(60.0, |run| (hold_climb(run, 0.0, &mut trim), run.car().stall() > 0.0).1);
    let (speed, expected) =
        (run.body().velocity().linear.length(), (2.0 * 880.0 * G / (1.225 * 16.17 * 1.47)).sqrt());
    println!("it stalls at {speed} of {expected}");
    within!(speed, expected, 0.1, ());
    run.watch(3.0, |run| hold_climb(run, 0.0, &mut trim));
    assert!(run.body().velocity().linear.y < -2.0);
    run.input.pitch = 0.0;
    run.until(5.0, |run| run.car().stall() == 0.0 && run.speed() > 30.0);
}

#[test]
fn its_ailerons_give_the_published_rate_of_roll_and_its_rudder_yaws_it() {
    let mut run = Run::new(World::default(), Preset::Aeroplane, Pose::IDENTITY).rolling(45.0);
    run.input.roll = 1.0;
    run.run(0.5);
    // p b / 2V = Clδa δa / −Clp, at 0.3 rad of aileron.
    let spin = run.body().velocity().angular.dot(run.axis(Vec3::Z));
    within!(spin, 2.0 * 45.0 / 10.91 * 0.229 * 0.3 / 0.484, 0.15, "roll");
    let mut run = Run::new(World::default(), Preset::Aeroplane, Pose::IDENTITY).rolling(45.0);
    run.input.steer = 1.0;
    run.run(0.5);
    assert!(run.turning() > 0.1);
}
