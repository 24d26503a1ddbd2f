//! Every preset that has wheels, driven as a player would.

use crumple::Pose;
use crumple::glam::Vec3;
use crumple::vehicle::*;

use crate::garage::*;

const DRIVEN: [Preset; 7] = [
    Preset::Kart,
    Preset::Saloon,
    Preset::SportsCar,
    Preset::OffRoader,
    Preset::Lorry,
    Preset::Motorcycle,
    Preset::Tank,
];

#[test]
fn each_rests_at_its_origin_and_falls_asleep() {
    for preset in DRIVEN.into_iter().chain([Preset::Aeroplane]) {
        let mut run = Run::level(preset);
        run.until(4.0, |run| run.body().is_asleep());
        // A lorry's springs are made for its trailer.
        near!(
            run.place().length(),
            0.0,
            if preset == Preset::Lorry { 0.05 } else { 0.005 },
            preset
        );
        assert_eq!(run.car().wheels_down(), preset.settings().wheels.len());
    }
}

#[test]
fn none_spins_or_tips_under_a_keyboard_driver_on_any_road() {
    for (preset, friction) in
        DRIVEN.into_iter().flat_map(|it| [1.0, 0.6].map(|friction| (it, friction)))
    {
        let mut run = Run::new(plane(friction, Pose::IDENTITY), preset, Pose::IDENTITY);
        let (mut slide, mut tilt, mut top, mut grip) = (0.0_f32, 1.0_f32, 0.0_f32, 0.0_f32);
        let keys = [
            (1.0, 0.0, 8.0),
            (1.0, 1.0, 2.0),
            (1.0, -1.0, 2.0),
            (0.0, 1.0, 2.0),
            (1.0, 0.0, 3.0),
            (-1.0, -1.0, 1.0),
            (1.0, 1.0, 4.0),
        ];
        for (throttle, steer, seconds) in keys {
            (run.input.throttle, run.input.steer) = (throttle, steer);
            run.watch(seconds, |run| {
                slide = slide.max(if run.speed().abs() > 8.0 { run.slide() } else { 0.0 });
                (tilt, top) = (tilt.min(run.axis(Vec3::Y).y), top.max(run.speed()));
                grip = grip.max(run.turning() * steer * run.speed());
            });
        }
        println!(
            "{preset:?} on {friction}: {top} m/s, {grip} m/s², slid {slide}, tilted {}",
            tilt.acos()
        );
        let most_tilt = if preset == Preset::Motorcycle { 0.9 } else { 0.2 };
        assert!(top > 9.0 && grip > 2.5 && slide < 0.45 && tilt.acos() < most_tilt);

        run.input = VehicleInput { brake: 1.0, ..Default::default() };
        run.until(12.0, |run| run.body().is_asleep());
    }
}

#[test]
fn each_reaches_a_speed_that_suits_it_at_any_frame_rate() {
    for (preset, least) in DRIVEN.into_iter().zip([22.0, 50.0, 70.0, 40.0, 25.0, 45.0, 14.0]) {
        let ends = [30.0, 144.0].map(|rate| {
            let mut run = Run { rate, ..Run::level(preset) };
            run.input.throttle = 1.0;
            let sprint = run.until(30.0, |run| run.speed() > least / 2.0);
            run.run(40.0 - sprint);
            println!("{preset:?}: {} m/s in {sprint} s, and {} in 40", least / 2.0, run.speed());
            assert!(run.speed() > least && run.place().x.abs() < 1.0, "{}", run.place());
            run.place().z
        });
        within!(ends[0], ends[1], 0.005, preset);
    }
}

#[test]
fn a_motorcycle_leans_as_far_as_its_turn_needs() {
    let mut run = Run::level(Preset::Motorcycle).rolling(15.0);
    run.input.steer = 0.6;
    run.watch(6.0, |run| run.input.throttle = (15.0 - run.speed()).clamp(0.0, 1.0));
    let needed = (run.speed() * run.turning() / G).atan();
    assert!(needed > 0.3, "{needed}");
    within!(run.axis(Vec3::X).y.asin(), needed, 0.15, ());
}

#[test]
fn a_trailer_follows_its_lorry_inside_the_turn_and_both_stop_in_line() {
    let mut run = Run::level(Preset::Lorry);
    let (shape, desc) = Preset::Trailer.chassis(Pose::IDENTITY);
    let box_body = run.world.create_body(&shape, &desc).unwrap();
    let trailer = run.world.create_vehicle(box_body, &Preset::Trailer.desc()).unwrap();
    run.world.create_joint(&Preset::hitch(run.chassis, box_body)).unwrap();
    run.until(5.0, |run| run.body().is_asleep());
    near!(run.place().y, 0.0, 0.02, "level");

    run.input.steer = 0.4;
    run.watch(40.0, |run| run.input.throttle = (0.5 * (3.0 - run.speed())).clamp(0.0, 1.0));
    let fold = |run: &Run| {
        run.axis(Vec3::Z).angle_between(run.world.body(box_body).unwrap().pose().rotation * Vec3::Z)
    };
    // The trailer's middle axle is 7.2 m behind the kingpin, which is nearly over the lorry's.
    within!(fold(&run), (7.2 * run.turning() / run.speed()).asin(), 0.1, "fold");

    (run.input.steer, run.input.throttle) = (0.0, 1.0);
    run.until(40.0, |run| run.speed() > 22.0);
    for steer in [1.0, -1.0, 0.0] {
        run.input.steer = steer;
        run.watch(2.0, |run| assert!(fold(run) < 0.3 && run.axis(Vec3::Y).y > 0.98));
    }
    run.input = VehicleInput { brake: 1.0, ..Default::default() };
    run.world.vehicle_mut(trailer).unwrap().set_input(&run.input).unwrap();
    run.until(12.0, |run| run.body().is_asleep());
    assert!(fold(&run) < 0.05);
}
