//! Events, sensors, layers and mirrored bodies.

use crumple::Pose;
use crumple::collision::{Material, Shape};
use crumple::glam::{DVec3, Vec3};
use crumple::rigid::{BodyEventKind, BodyKind, ContactEvent, ContactEventKind, Velocity};

use crate::lab::*;

fn drain(lab: &Lab) -> Vec<ContactEvent> {
    std::iter::from_fn(|| lab.world.contact_events().pop()).collect()
}

#[test]
fn a_landing_is_one_event_with_its_point_normal_impulse_and_materials() {
    let mut lab = Lab::new(60);
    let floor = lab.ground(&tiles(3, 10.0, Material { user_id: 7, ..Default::default() }));
    let body = lab.add(&cuboid(0.5, 0.5, 0.5), at(1.0, 1.25, 2.0).weighing(3.0));
    lab.run(3.0);
    let [event] = drain(&lab)[..] else { panic!("not one event") };
    assert_eq!(
        (event.kind, event.bodies, event.materials[1].user_id),
        (ContactEventKind::Begin, [body, floor], 7)
    );
    assert_below(event.point.distance(DVec3::new(1.0, 0.0, 2.0)), 0.05);
    assert_below(event.normal.distance(Vec3::NEG_Y), 1e-4);
    assert_near(event.speed, (2.0 * G).sqrt(), 0.01);
    assert_near(event.impulse, 3.0 * (2.0 * G).sqrt(), 0.05);

    lab.world.destroy_body(body).unwrap();
    lab.step();
    assert!(
        matches!(drain(&lab)[..], [event] if event.kind == ContactEventKind::End && event.bodies == [body, floor])
    );
}

#[test]
fn a_sensor_sees_a_body_through_and_does_not_touch_it() {
    let mut lab = Lab::under(Vec3::ZERO, 60);
    let gate = lab.add(
        &cuboid(1.0, 1.0, 1.0),
        at(0.0, 0.0, 0.0).kind(BodyKind::Static).with(|s| s.sensor = true),
    );
    let body = lab.add(&ball(0.25), at(-1.76, 0.0, 0.0).moving(Vec3::X));
    lab.run(4.0);
    let seen =
        Vec::from_iter(drain(&lab).iter().map(|event| (event.kind, event.bodies, event.tick)));
    // It overlaps from 1.01 s to 2.51 s, which the steps that start after those times find.
    assert_eq!(
        seen,
        [(ContactEventKind::Enter, [gate, body], 62), (ContactEventKind::Exit, [gate, body], 152)]
    );
    assert_eq!(lab.velocity(body), Vec3::X);
}

#[test]
fn bodies_collide_only_if_each_is_in_the_mask_of_the_other() {
    for (layers, mask, lands) in [(2, 1, true), (4, 1, false), (2, 2, false)] {
        let mut lab = Lab::new(60);
        lab.add(
            &plane(Material::default()),
            at(0.0, 0.0, 0.0).kind(BodyKind::Static).with(|s| s.mask = 3),
        );
        let body =
            lab.add(&ball(0.5), at(0.0, 1.0, 0.0).with(|s| (s.layers, s.mask) = (layers, mask)));
        lab.run(1.0);
        assert_eq!(lab.place(body).y > 0.0, lands);
    }
}

#[test]
fn a_mirrored_body_hands_back_the_weight_on_it_and_not_its_own() {
    let mut lab = Lab::new(50);
    lab.ground(&plane(Material::default()));
    let raft =
        lab.add(&cuboid(4.0, 1.0, 4.0), at(0.0, 0.0, 0.0).kind(BodyKind::Mirrored).weighing(200.0));
    lab.add(&cuboid(0.5, 0.5, 0.5), at(1.0, 0.75, 0.0).weighing(10.0).with(|s| s.can_sleep = true));
    let held = |lab: &mut Lab| {
        let mut raft = lab.world.body_mut(raft).unwrap();
        raft.teleport(Pose::IDENTITY).and(raft.set_velocity(Velocity::ZERO)).unwrap();
    };
    lab.watch(2.0, held);
    lab.world.body_mut(raft).unwrap().take_impulse();
    lab.watch(2.0, held);
    let impulse = lab.world.body_mut(raft).unwrap().take_impulse();
    assert_near(impulse.linear.y, -2.0 * 10.0 * G, 0.01);
    assert_near(impulse.angular.z, -2.0 * 10.0 * G, 0.02);
}

#[test]
fn a_body_that_leaves_the_world_is_parked_and_the_rest_carry_on() {
    let mut lab = Lab::new(60);
    let stray = lab.add(&ball(0.5), at(1e9 - 1.0, 0.0, 0.0).moving(Vec3::X * 1000.0));
    let other = lab.add(&ball(0.5), at(0.0, 0.0, 0.0));
    lab.run(1.0);
    let event = lab.world.body_events().pop().unwrap();
    assert_eq!(
        (event.kind, event.body, lab.world.body_events().waiting()),
        (BodyEventKind::Parked, stray, 0)
    );
    assert_near(lab.velocity(other).y, -G, 1e-4);
}

#[test]
fn a_bad_body_is_named_and_changes_nothing() {
    let mut lab = Lab::new(60);
    let (hash, floor) =
        (lab.world.hash(), Shape::plane(Vec3::Y, 0.0, Material::default()).unwrap());
    for (shape, desc, message) in [
        (ball(1.0), at(f64::NAN, 0.0, 0.0), "body.pose.position must be finite"),
        (ball(1.0), at(0.0, 0.0, 0.0).weighing(-1.0), "body.mass must be above 0, got -1"),
        (ball(1.0), at(0.0, 0.0, 0.0).moving(Vec3::INFINITY), "body.velocity must be finite"),
        (floor, at(0.0, 0.0, 0.0), "body.kind must be static or kinematic"),
    ] {
        let error = lab.world.create_body(&shape, &desc).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert_eq!(lab.world.hash(), hash);
}
