//! A real car's figures against the closed forms of vehicle dynamics.

use crumple::Pose;
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::BodyKind;
use crumple::vehicle::*;

use crate::garage::bmw::{FRICTION, FRONT, HEIGHT, MASS, RADIUS, WHEELBASE};
use crate::garage::*;

fn acceleration(run: &mut Run) -> f32 {
    let before = run.speed();
    run.run(0.1);
    (run.speed() - before) / 0.1
}

#[test]
fn load_moves_back_under_power_and_forwards_under_braking() {
    for (torque, brake) in [(0.0, 0.0), (700.0, 0.0), (0.0, 0.3)] {
        let mut run = Run::level(bmw::car()).rolling(25.0);
        run.push(torque);
        run.input.brake = brake;
        run.run(2.5);
        let (a, loads) = (acceleration(&mut run), run.loads());
        assert!(torque + brake == 0.0 || a.abs() > 3.0, "{a}");
        let front = MASS * (G * (WHEELBASE - FRONT) - a * HEIGHT) / WHEELBASE;
        println!("at {a} m/s² the front bears {} N of {front}", loads[0] + loads[1]);
        within!(loads[0] + loads[1], front, 0.05, a);
        within!(loads[2] + loads[3], MASS * G - front, 0.05, a);
    }
}

#[test]
fn it_stops_in_the_distance_that_its_tyres_allow() {
    let x: f32 = 22.303 / (1.6411 * FRICTION);
    let locked = FRICTION * (1.6411 * (x - 0.46403 * (x - x.atan())).atan()).sin();
    for (anti_lock_slip, surface, friction) in
        [(0.15, 1.0, FRICTION), (0.0, 1.0, locked), (0.06, 0.4, 0.4 * FRICTION)]
    {
        for rate in [30.0, 60.0, 144.0] {
            let design = bmw::car().with(|it| it.aids.anti_lock_slip = anti_lock_slip);
            let mut run = Run {
                rate,
                ..Run::new(plane(surface, Pose::IDENTITY), design, Pose::IDENTITY).rolling(30.0)
            };
            run.input.brake = 1.0;
            run.until(10.0, |run| run.speed() < 0.01);
            let expected = 30.0 * 30.0 / (2.0 * friction * G);
            println!("at {rate} Hz it stops in {} m of {expected}", run.place().z);
            within!(run.place().z, expected, 0.05, (anti_lock_slip, rate));
        }
    }
}

#[test]
fn its_top_speed_is_where_drag_takes_all_its_power() {
    let design = bmw::powered().with_wheels(|_, it| it.tyre.rolling_resistance = 0.012);
    let mut run = Run::level(design.with(|it| it.air.drag_area = 0.9)).rolling(40.0);
    run.input.throttle = 1.0;
    run.run(90.0);
    let settings = run.car().settings().clone();
    let ratio = settings.gearbox.ratios[run.car().gear() as usize - 1] * 5.0;
    let spare = |speed: &f32| {
        let rpm = speed / RADIUS * ratio * 60.0 / std::f32::consts::TAU;
        let drive = settings.engine.as_ref().unwrap().torque.at(rpm) * ratio * 0.9 / RADIUS;
        rpm < 6500.0 && drive > 0.5 * 1.225 * 0.9 * speed * speed + 0.012 * MASS * G
    };
    let expected = (4000..9000).map(|cm| cm as f32 / 100.0).take_while(spare).last().unwrap();
    println!("top speed {} of {expected}", run.speed());
    assert!(run.car().rpm() < 6400.0);
    within!(run.speed(), expected, 0.02, run.car().gear());
}

#[test]
fn at_a_crawl_its_wheels_roll_round_one_centre() {
    for radius in [5.0_f32, -12.0] {
        let mut run = Run::level(bmw::car());
        run.input.steer = (WHEELBASE / radius).atan() / 1.066;
        run.cruise(1.0, 6.0);
        let expected = radius.hypot(WHEELBASE - FRONT).copysign(radius);
        println!("radius {} of {expected}", run.radius());
        within!(run.radius(), expected, 0.01, radius);
        let wheels = run.wheels();
        near!(wheels[0].steer_angle, (WHEELBASE / (radius + 1.387 / 2.0)).atan(), 1e-5, "left");
        near!(wheels[1].steer_angle, (WHEELBASE / (radius - 1.387 / 2.0)).atan(), 1e-5, "right");
        let heading = wheels[0].local_pose.rotation * Vec3::X;
        near!(heading.z.atan2(heading.x), wheels[0].steer_angle, 1e-5, "pose");
    }
    let mut run = Run::level(bmw::car().with(|it| it.steering.ackermann = 0.0));
    run.input.steer = 0.5;
    run.run(0.5);
    assert!(run.wheels()[..2].iter().all(|wheel| wheel.steer_angle == 0.533));
}

/// The radius at 20 m/s with 0.015 rad of steering, and the understeer gradient in rad/(m/s²).
fn corner(front: f32) -> (f32, f32) {
    let across = Grip::Linear { stiffness: 50e3, friction: 1.0 };
    let design = bmw::laden(front, HEIGHT).with_wheels(|_, it| it.tyre.across = across.clone());
    let mut run = Run::level(design).rolling(20.0);
    run.input.steer = 0.015 / 1.066;
    run.cruise(20.0, 8.0);
    (run.radius(), (0.015 - WHEELBASE / run.radius()) / (run.speed() * run.turning()))
}

#[test]
fn it_understeers_by_the_gradient_and_oversteers_once_its_mass_moves_back() {
    for front in [0.95, FRONT, WHEELBASE - FRONT, 1.6] {
        let expected = MASS / WHEELBASE * ((WHEELBASE - front) - front) / 100e3;
        let (radius, gradient) = corner(front);
        println!("centre {front} m back: radius {radius} m, gradient {gradient} of {expected}");
        within!(gradient, expected, 0.05, front);
    }
}

/// Its pitch in degrees, and how fast that changes, as it first comes down from a ramp at 15 m/s.
fn jump(front: f32, height: f32) -> (f32, f32) {
    let mut world = plane(1.0, Pose::IDENTITY);
    let ramp =
        Pose { position: DVec3::Z * 10.0, rotation: Quat::from_rotation_x(-10_f32.to_radians()) };
    slab(&mut world, [3.0, 0.5, 6.0], BodyKind::Static, ramp);
    let mut run = Run::new(world, bmw::laden(front, height), Pose::IDENTITY).rolling(15.0);
    run.rate = 240.0;
    run.until(3.0, |run| run.place().z > 18.0 && run.car().wheels_down() == 0);
    let spin = -run.body().velocity().angular.x;
    run.until(3.0, |run| run.car().wheels_down() > 0);
    (run.axis(Vec3::Z).y.asin().to_degrees(), spin.to_degrees())
}

#[test]
fn a_car_pitches_over_a_jump_by_where_its_mass_is() {
    let cases = [(0.95, HEIGHT), (FRONT, HEIGHT), (WHEELBASE - FRONT, HEIGHT), (1.6, HEIGHT)];
    let jumps = cases.map(|(front, height)| jump(front, height));
    println!("{cases:?} land at {jumps:?}");
    // Once the front is over the lip, the rear's load tips it, by a moment in proportion to
    // Lf × Lr at first. With the mass further back, that load lasts for longer.
    assert!(jumps.iter().all(|&(_, spin)| spin < 0.0));
    assert!(jumps.is_sorted_by(|forward, aft| aft.0 < forward.0));
}

#[test]
fn each_kind_of_tyre_gives_its_curve_and_stays_within_friction() {
    let curve = Curve::from([[0.0, 0.0], [0.05, 0.8], [0.2, 0.9], [0.6, 0.5]]);
    let magic = |slip: f32| {
        let x = slip * 12.0 / (1.4 * 0.9);
        0.9 * (1.4 * (x + 0.5 * (x - x.atan())).atan()).sin()
    };
    type Law<'a> = &'a dyn Fn(f32, f32) -> f32;
    let kinds: [(Grip, Law<'_>); 3] = [
        (Grip::Linear { stiffness: 4e4, friction: 0.9 }, &|slip, load| {
            (4e4 * slip).min(0.9 * load)
        }),
        (
            Grip::Magic { stiffness: 12.0, friction: 0.9, shape: 1.4, curvature: -0.5 },
            &|slip, load| magic(slip) * load,
        ),
        (Grip::Curve(curve.clone()), &|slip, load| curve.at(slip) * load),
    ];
    for (grip, force) in kinds {
        let design = Design::plain(2, Sensor::Ray)
            .with_wheels(|_, it| (it.tyre.along, it.tyre.across) = (grip.clone(), grip.clone()));
        for (slip, brake) in [(0.02, 0.0), (0.1, 0.0), (0.5, 0.0), (0.1, 0.15), (0.3, 1.0)] {
            // Towed crabwise, as on a test rig.
            let mut run = Run { rate: 240.0, ..Run::level(design.clone()).rolling(20.0) };
            run.input.brake = brake;
            run.watch(0.5, |run| {
                run.world.body_mut(run.chassis).unwrap().teleport(Pose::IDENTITY).unwrap();
                let linear = Vec3::new(-slip, 0.0, 1.0) * 20.0;
                run.set_velocity(crumple::rigid::Velocity { linear, angular: Vec3::ZERO });
            });
            let contact = run.wheels()[0].contact.unwrap();
            near!(contact.slip_angle, slip.atan(), 1e-3, grip);
            assert!(contact.force_along.hypot(contact.force_across) <= 0.9001 * contact.load);
            if brake == 0.0 {
                within!(contact.force_across, force(slip, contact.load), 0.005, (&grip, slip));
            } else if brake == 1.0 {
                assert_eq!((contact.slip_ratio, run.wheels()[0].spin), (-1.0, 0.0));
                within!(
                    contact.force_across / contact.force_along,
                    -slip,
                    0.01,
                    "against the slide"
                );
            }
        }
    }
}

#[test]
fn rolling_resistance_slows_it_and_downforce_loads_it() {
    let mut run =
        Run::level(bmw::car().with_wheels(|_, it| it.tyre.rolling_resistance = 0.02)).rolling(5.0);
    run.run(1.0);
    let inertia = MASS + 4.0 * 1.7 / (RADIUS * RADIUS);
    within!(acceleration(&mut run), -0.02 * MASS * G / inertia, 0.01, "coasting");
    run.until(30.0, |run| run.speed().abs() < 1e-4);

    let mut run = Run::level(bmw::car().with(|it| it.air.downforce_area = 2.0)).rolling(40.0);
    run.run(3.0);
    within!(run.loads().iter().sum::<f32>(), MASS * G + 1.225 * 40.0 * 40.0, 0.01, "downforce");
}
