//! Each aid, against the same car without it.

use crumple::glam::{DVec3, Quat, Vec3};
use crumple::vehicle::*;
use crumple::{Pose, World};

use crate::garage::*;

fn aided(aids: Aids) -> Run {
    Run::level(
        bmw::powered()
            .with_wheels(|i, it| it.handbrake_torque = [0.0, 2500.0][i / 2])
            .with(|it| it.aids = aids),
    )
}

#[test]
fn anti_lock_brakes_keep_the_wheels_turning_and_the_car_steering() {
    let [locked, turning] = [0.0, 0.1].map(|anti_lock_slip| {
        let mut run = aided(Aids { anti_lock_slip, ..Default::default() }).rolling(25.0);
        run.input.brake = 1.0;
        run.run(0.4);
        run.input.steer = 0.08;
        run.run(0.8);
        (run.wheels()[0].contact.unwrap().slip_ratio, -run.place().x)
    });
    assert_eq!(locked.0, -1.0);
    near!(turning.0, -0.1, 0.005, "slip");
    assert!(locked.1.abs() < 0.1 && turning.1 > 0.3, "{locked:?} {turning:?}");
}

#[test]
fn traction_control_holds_wheelspin_to_its_slip() {
    let [spinning, held] = [0.0, 0.1].map(|traction_slip| {
        let mut run = aided(Aids { traction_slip, ..Default::default() });
        run.input.throttle = 1.0;
        run.run(1.2);
        (run.wheels()[2].contact.unwrap().slip_ratio, run.speed())
    });
    near!(held.0, 0.1, 0.04, "slip");
    assert!(spinning.0 > 0.4 && held.1 > 1.1 * spinning.1, "{spinning:?} {held:?}");
}

#[test]
fn stability_control_catches_the_spin_of_a_swerve() {
    let [bare, caught] = [0.0, 1.0].map(|stability| {
        let aids = Aids { stability, anti_lock_slip: 0.12, ..Default::default() };
        let (mut run, mut worst) = (aided(aids).rolling(40.0), 0.0_f32);
        for (steer, seconds) in [(0.07, 1.0), (-0.07, 2.0), (0.0, 2.0)] {
            run.input.steer = steer;
            run.watch(seconds, |run| worst = worst.max(run.slide()));
        }
        worst
    });
    assert!(bare > 0.6 && caught < 0.25, "{bare} {caught}");
}

#[test]
fn drift_assist_makes_a_slide_of_a_handbrake_spin() {
    let [bare, held] = [0.0, 1.0].map(|drift_assist| {
        let (mut run, mut worst) =
            (aided(Aids { drift_assist, ..Default::default() }).rolling(25.0), 0.0_f32);
        (run.input.steer, run.input.handbrake) = (0.2, 1.0);
        run.watch(1.5, |run| worst = worst.max(run.slide()));
        worst
    });
    assert!(bare > 1.5 && (0.2..0.8).contains(&held), "{bare} {held}");
}

#[test]
fn the_lock_is_halved_at_the_steering_speed() {
    let design =
        bmw::car().with(|it| (it.aids.steering_speed, it.steering.ackermann) = (10.0, 0.0));
    let mut run = Run::level(design).rolling(10.0);
    run.input.steer = 0.1;
    run.cruise(10.0, 1.0);
    within!(run.wheels()[0].steer_angle, 0.1066 / 2.0, 0.01, ());
}

#[test]
fn air_control_turns_a_flying_car_each_way() {
    let none = VehicleInput::default();
    let cases = [
        (VehicleInput { pitch: 1.0, ..none }, Vec3::NEG_X),
        (VehicleInput { steer: 1.0, ..none }, Vec3::NEG_Y),
        (VehicleInput { roll: 1.0, ..none }, Vec3::Z),
    ];
    for (input, axis) in cases {
        let mut run = Run { input, ..Run::new(World::default(), Preset::Kart, Pose::IDENTITY) };
        run.run(1.0);
        let spin = run.body().velocity().angular;
        assert!(spin.normalize().distance(axis) < 0.01 && spin.length() > 2.5, "{spin}");
    }
}

#[test]
fn an_overturned_car_rights_itself_only_if_it_may() {
    for (preset, roll) in
        [(Preset::Kart, 3.1), (Preset::Saloon, std::f32::consts::PI), (Preset::OffRoader, -3.0)]
    {
        for righting_delay in [0.0, 1.0] {
            let design = Design::from(preset)
                .with(|it| it.aids = Aids { righting_delay, ..Default::default() });
            let height = if preset == Preset::Kart { 0.85 } else { 1.9 };
            let pose = Pose { position: DVec3::Y * height, rotation: Quat::from_rotation_z(roll) };
            let mut run = Run::new(plane(1.0, Pose::IDENTITY), design, pose);
            run.run(6.0);
            let upright = run.axis(Vec3::Y).y > 0.99 && run.car().wheels_down() == 4;
            assert_eq!(upright, righting_delay > 0.0, "{preset:?}: {}", run.axis(Vec3::Y));
        }
    }
}
