//! Things that must stay where they were put.

use crumple::Handle;
use crumple::glam::{DVec3, Quat};
use crumple::rigid::{Body, BodyKind};

use crate::lab::*;

/// Twenty boxes, each a little off the one below.
fn stack(lab: &mut Lab, base: DVec3, size: f32) -> Vec<Handle<Body>> {
    let shape = cuboid(size, size, size);
    let add = |i: u32| {
        let (sin, cos) = (f64::from(i) * 2.4).sin_cos();
        let DVec3 { x, y, z } =
            base + DVec3::new(0.02 * sin, 0.5 + f64::from(i), 0.02 * cos) * f64::from(size);
        lab.add(&shape, at(x, y, z).turned(Quat::from_rotation_y(0.1 * sin as f32)))
    };
    (0..20).map(add).collect()
}

/// Runs for a minute, and checks that nothing has strayed by 2 cm, or still moves at 1 cm/s.
#[track_caller]
fn assert_rests(lab: &mut Lab, bodies: &[Handle<Body>], midway: impl FnOnce(&mut Lab)) {
    let places =
        |lab: &Lab| Vec::from_iter(bodies.iter().map(|&body| lab.place(body) + lab.world.origin()));
    let start = places(lab);
    lab.run(30.0);
    midway(lab);
    let speed = largest(
        lab.watch(30.0, |lab| largest(bodies.iter().map(|&body| lab.velocity(body).length()))),
    );
    let stray = largest(places(lab).iter().zip(&start).map(|(now, start)| now.distance(*start)));
    assert!(stray < 0.02 && speed < 0.01, "strayed {stray} m, at up to {speed} m/s");
}

#[test]
fn twenty_boxes_stand_for_a_minute_at_any_rate() {
    for (rate, size) in [(30, 1.0), (60, 1.0), (120, 1.0), (60, 0.5)] {
        let mut lab = Lab::new(rate);
        lab.ground(&plane(material(0.6, 0.0)));
        let boxes = stack(&mut lab, DVec3::ZERO, size);
        assert_rests(&mut lab, &boxes, |_| ());
    }
}

#[test]
fn the_stack_stands_five_kilometres_out_and_across_a_shift_of_origin() {
    let far = DVec3::new(5000.0, 0.0, -5000.0);
    for (slab, shift) in [(true, DVec3::ZERO), (false, DVec3::ZERO), (true, far)] {
        let mut lab = Lab::new(60);
        match slab {
            true => {
                lab.add(&cuboid(20.0, 1.0, 20.0), at(far.x, -0.5, far.z).kind(BodyKind::Static))
            }
            false => lab.ground(&plane(material(0.6, 0.0))),
        };
        let boxes = stack(&mut lab, far, 1.0);
        assert_rests(&mut lab, &boxes, |lab| lab.world.shift_origin(shift).unwrap());
    }
}

#[test]
fn a_box_bears_one_a_hundred_times_its_mass() {
    for (rate, size) in [(30, 1.0), (60, 1.0), (120, 1.0), (60, 2.0)] {
        let mut lab = Lab::new(rate);
        lab.ground(&plane(material(0.6, 0.0)));
        let light = lab.add(&cuboid(1.0, 1.0, 1.0), at(0.0, 0.5, 0.0));
        let heavy = lab.add(
            &cuboid(size, size, size),
            at(0.1, 1.0 + f64::from(size) / 2.0, 0.0).weighing(100.0),
        );
        assert_rests(&mut lab, &[light, heavy], |_| ());
    }
}

#[test]
fn an_island_sleeps_as_one_and_wakes_as_one() {
    let mut lab = Lab::new(60);
    lab.ground(&plane(material(0.6, 0.0)));
    let sleepy = |x, y| at(x, y, 0.0).with(|s| s.can_sleep = true);
    let [low, high, apart] = [(0.0, 0.5), (0.0, 1.6), (5.0, 0.5)]
        .map(|(x, y)| lab.add(&cuboid(1.0, 1.0, 1.0), sleepy(x, y)));
    let asleep = |lab: &Lab| [low, high, apart].map(|body| lab.body(body).is_asleep());
    lab.run(1.5);
    assert_eq!(asleep(&lab), [true; 3]);
    assert_eq!(lab.world.bodies().filter(|(_, body)| body.moved()).count(), 0);

    lab.add(&ball(0.2), sleepy(0.0, 2.5));
    lab.run(0.3);
    assert_eq!(asleep(&lab), [false, false, true]);
    assert!(lab.body(high).moved() && !lab.body(apart).moved());

    lab.run(3.0);
    assert_eq!(asleep(&lab), [true; 3]);
    lab.world.destroy_body(low).unwrap();
    lab.run(1.0);
    assert_near(lab.place(high).y, 0.5, 0.01);
}

#[test]
fn what_sleeps_on_a_static_body_falls_when_that_moves_or_changes_layer() {
    for moves in [true, false] {
        let mut lab = Lab::new(60);
        let shelf = lab.ground(&cuboid(2.0, 0.2, 2.0));
        let body = lab.add(&ball(0.2), at(0.0, 0.3, 0.0).with(|s| s.can_sleep = true));
        lab.run(1.0);
        assert!(lab.body(body).is_asleep());
        let mut shelf = lab.world.body_mut(shelf).unwrap();
        match moves {
            true => shelf.teleport(crumple::Pose::at(DVec3::X * 1.5)),
            false => {
                shelf.set_settings(&crumple::rigid::BodySettings { mask: 2, ..Default::default() })
            }
        }
        .unwrap();
        lab.run(1.0);
        assert!(lab.place(body).y < -4.0);
    }
}
