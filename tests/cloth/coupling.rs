//! Ropes and cloth that act on rigid bodies.

use std::f32::consts::TAU;

use crumple::cloth::{ClothDesc, ClothSettings};
use crumple::collision::{Material, Shape};
use crumple::cook::{self, ClothSource};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::{Body, BodyDesc, BodyKind, BodySettings, MassDesc, Velocity};
use crumple::{Handle, Label, Pose, Stages};

use crate::common::*;

fn ball(rig: &mut Rig, kind: BodyKind, position: DVec3, radius: f32, mass: f32) -> Handle<Body> {
    let settings = BodySettings { angular_damping: 0.0, ..Default::default() };
    let desc = BodyDesc {
        kind,
        pose: Pose::at(position),
        mass: MassDesc::of(mass),
        settings,
        ..Default::default()
    };
    rig.world.create_body(&Shape::sphere(radius, Material::default()).unwrap(), &desc).unwrap()
}

fn place(rig: &Rig, body: Handle<Body>) -> DVec3 {
    rig.world.body(body).unwrap().pose().position
}

fn cord() -> ClothSettings {
    ClothSettings { density: 0.1, damping: 0.0, ..Default::default() }
}

#[test]
fn a_rope_between_two_pins_hangs_as_a_catenary() {
    let settings = ClothSettings { relaxation: 0.2, damping: 5.0, substep_rate: 4800, ..cord() };
    let mut rig = Rig::new(&rope(41, Vec3::X, &[0, 40]), settings);
    rig.run(4.0);
    // 2a sinh(1 / 2a) = 1.2 has the root a = 0.46954, and the sag is a (cosh(1 / 2a) − 1).
    assert_near(rig.positions()[20].y, -0.29234, 0.01);
}

#[test]
fn a_weight_on_a_rope_swings_as_a_pendulum_whatever_the_bodies_rate() {
    for rate in [30.0, 50.0, 120.0] {
        let end = Quat::from_rotation_z(0.2) * Vec3::NEG_Y;
        let mut rig = Rig::new(&rope(11, end, &[0]), ClothSettings { density: 0.02, ..cord() });
        let bob = ball(&mut rig, BodyKind::Dynamic, end.into(), 0.05, 2.0);
        rig.world.attach_cloth(rig.cloth, [10], bob).unwrap();
        let (mut passes, mut before, mut widest) = (Vec::new(), end.x as f64, 0.0f64);
        for step in 1..(4.0 * rate) as u16 {
            rig.world.step(1.0 / rate, Stages::BODIES).unwrap();
            rig.world.step(1.0 / rate, Stages::CLOTH).unwrap();
            let now = place(&rig, bob);
            if before > 0.0 && now.x <= 0.0 {
                passes.push((f64::from(step) + now.x / (before - now.x)) / f64::from(rate));
            }
            assert!(now.length() < 1.015, "{now} at {rate} Hz");
            (before, widest) = (now.x, if passes.len() > 1 { widest.max(-now.x) } else { 0.0 });
        }
        assert_near(passes[1] - passes[0], TAU / G.sqrt(), 0.02);
        assert_near(widest, 0.2f32.sin(), 0.15);
    }
}

#[test]
fn four_ropes_share_a_load_and_hold_it_still() {
    let asset = rope(6, Vec3::NEG_Y, &[0]);
    let settings = ClothSettings { damping: 2.0, ..cord() };
    let mut rig = Rig::at(&asset, settings, DVec3::X * 9.0);
    let load = ball(&mut rig, BodyKind::Dynamic, DVec3::NEG_Y * 1.1, 0.3, 5.0);
    for corner in [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z] {
        let desc = ClothDesc { anchor: Pose::at(corner * 0.3), settings, ..Default::default() };
        let cloth = rig.world.create_cloth(&asset, &desc).unwrap();
        rig.world.attach_cloth(cloth, [5], load).unwrap();
    }
    rig.run(3.0);
    let rest = place(&rig, load);
    rig.check_replay(&[], 30);
    assert!(
        place(&rig, load).distance(rest) < 1e-4 && rest.distance(DVec3::NEG_Y * 1.1) < 0.01,
        "{rest}"
    );
}

#[test]
fn a_ball_that_flies_into_a_loose_sheet_shares_its_momentum() {
    let settings = ClothSettings {
        density: 1.0,
        damping: 0.0,
        body_mask: 1,
        pushes_bodies: true,
        ..Default::default()
    };
    let mut rig = Rig::new(&loose(&level(15, 1.0)), settings);
    rig.set_gravity(Vec3::ZERO);
    let body = ball(&mut rig, BodyKind::Dynamic, DVec3::Y * 0.4, 0.15, 1.0);
    rig.world
        .body_mut(body)
        .unwrap()
        .set_velocity(Velocity { linear: Vec3::NEG_Y * 4.0, ..Velocity::ZERO })
        .unwrap();
    let heights = |rig: &Rig| {
        let cloth = rig.world.cloth(rig.cloth).unwrap();
        let surface = cloth.surface(1.0).unwrap();
        let moment: f32 =
            surface.particles().zip(&cloth.asset().data().areas).map(|(p, area)| p.y * area).sum();
        [surface.origin().y + f64::from(moment), place(rig, body).y]
    };
    rig.run(0.5);
    let before = heights(&rig);
    rig.run(0.5);
    let [cloth, ball] = [0, 1].map(|i| (heights(&rig)[i] - before[i]) / 0.5);
    assert_near(cloth + ball, -4.0, 0.01);
    assert!(cloth < -1.5, "the sheet goes at {cloth} m/s, and the ball at {ball}");
}

#[test]
fn an_awning_catches_a_ball_only_if_it_pushes_bodies() {
    let mesh = level(15, 1.0);
    let rim = Vec::from_iter(
        (0..225).filter(|i| [0, 14].contains(&(i % 15)) || [0, 14].contains(&(i / 15))),
    );
    let asset =
        cook::cloth(&ClothSource { pins: &rim, ..source(&mesh) }, &Default::default()).unwrap();
    let heights = [false, true].map(|pushes_bodies| {
        let settings = ClothSettings {
            density: 0.5,
            body_mask: 1,
            pushes_bodies,
            damping: 5.0,
            tethers: false,
            relaxation: 0.05,
            internal_damping: 0.001,
            ..Default::default()
        };
        let mut rig = Rig::new(&asset, settings);
        let body = ball(&mut rig, BodyKind::Dynamic, DVec3::new(0.02, 1.0, 0.01), 0.1, 1.0);
        rig.run(4.0);
        place(&rig, body).y
    });
    assert!(heights[0] < -10.0 && (-0.2..0.0).contains(&heights[1]), "{heights:?}");
}

#[test]
fn a_mirrored_body_is_told_the_weight_of_the_cloth_on_it() {
    let mut rig = Rig::new(&loose(&sheet()), ClothSettings { damping: 10.0, ..Default::default() });
    let pole = ball(&mut rig, BodyKind::Mirrored, DVec3::ZERO, 0.5, 50.0);
    rig.world.attach_cloth(rig.cloth, 0..21, pole).unwrap();
    let mut impulse = Vec3::ZERO;
    for _ in 0..120 {
        let mut body = rig.world.body_mut(pole).unwrap();
        body.teleport(Pose::IDENTITY).and(body.set_velocity(Velocity::ZERO)).unwrap();
        rig.step(FRAME);
        impulse = rig.world.body_mut(pole).unwrap().take_impulse().linear;
        rig.change(|settings| settings.sleep_speed = 0.0);
    }
    assert_near(impulse.y / FRAME, -0.2 * G, 0.02);
}

#[test]
fn attached_vertices_follow_their_body_until_they_are_freed_or_it_goes() {
    for cosmetic in [false, true] {
        let mut rig = Rig::new(&rope(2, Vec3::X, &[]), cord());
        let desc =
            ClothDesc { label: Label { cosmetic, ..Label::default() }, ..Default::default() };
        rig.cloth = rig.world.create_cloth(&loose(&sheet()), &desc).unwrap();
        let pole = ball(&mut rig, BodyKind::Kinematic, DVec3::ZERO, 0.1, 1.0);
        rig.world.attach_cloth(rig.cloth, [0, 20], pole).unwrap();
        let spin = Velocity { linear: Vec3::Z * 3.0, angular: Vec3::Y * 2.0 };
        rig.world.body_mut(pole).unwrap().set_velocity(spin).unwrap();
        rig.run(0.5);
        let end = |rig: &Rig, x: f32| rig.world.body(pole).unwrap().pose().transform(Vec3::X * x);
        assert!(rig.positions()[0].distance(end(&rig, -0.5)) < 1e-4);

        rig.world.cloth_mut(rig.cloth).unwrap().detach([0]).unwrap();
        rig.run(0.5);
        assert!(rig.positions()[20].distance(end(&rig, 0.5)) < 1e-4 && rig.positions()[0].y < -0.1);
        rig.world.destroy_body(pole).unwrap();
        rig.run(1.0);
        assert!(rig.positions()[20].y < -1.0);
    }
}

#[test]
fn bad_attachments_and_ropes_are_named_and_change_nothing() {
    let mut rig = Rig::new(&pinned(&sheet()), Default::default());
    let body = ball(&mut rig, BodyKind::Dynamic, DVec3::ZERO, 0.1, 1.0);
    let hash = rig.world.hash();
    let refusal = |vertices: [u32; 2]| {
        rig.world.attach_cloth(rig.cloth, vertices, body).unwrap_err().to_string()
    };
    assert_eq!(refusal([30, 3]), "vertices[1] is pinned, and so cannot be attached");
    assert_eq!(refusal([30, 441]), "vertices[1] must be below 441, got 441");
    assert_eq!(rig.world.hash(), hash);

    let positions = [Vec3::ZERO, Vec3::X, Vec3::Y];
    let refusal = |lines| {
        let source = ClothSource { positions: &positions, lines, ..Default::default() };
        cook::cloth(&source, &Default::default()).unwrap_err().to_string()
    };
    assert_eq!(refusal(&[[0, 1], [1, 3]]), "cook.lines[1] must be below 3, got 3");
    assert_eq!(refusal(&[[0, 1], [2, 2]]), "cook.positions[2] must end a line that has length");
}
