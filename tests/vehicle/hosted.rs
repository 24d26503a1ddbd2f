//! A chassis that an engine owns, on ground that only the engine knows.

use std::sync::{Arc, RwLock};

use crumple::glam::{Quat, Vec3};
use crumple::rigid::{BodyDesc, BodyKind, Velocity};
use crumple::vehicle::*;
use crumple::{Isometry, Label, Pose, World};

use crate::engine::Engine;
use crate::garage::*;

fn hosted(scene: World) -> (World, Arc<RwLock<World>>) {
    let (mut world, scene) = (World::default(), Arc::new(RwLock::new(scene)));
    world.set_host(Some(Arc::new(Engine { scene: scene.clone(), gives_poses: false })));
    (world, scene)
}

/// One step of an engine that integrates the chassis itself, by symplectic Euler.
fn engine_step(run: &mut Run) {
    let (dt, body) = (1.0 / run.rate, run.body());
    let (centre, rotation, before, mass) =
        (body.centre(), body.pose().rotation, body.velocity(), *body.mass());
    run.step();
    let mut body = run.world.body_mut(run.chassis).unwrap();
    let impulse = body.take_impulse();
    let linear = before.linear + impulse.linear / mass.mass + Vec3::NEG_Y * G * dt;
    let angular = before.angular
        + rotation * (mass.inertia.inverse() * (rotation.conjugate() * impulse.angular));
    let rotation = (Quat::from_scaled_axis(angular * dt) * rotation).normalize();
    let position = centre + (linear * dt - rotation * mass.centre).as_dvec3();
    body.teleport(Pose { position, rotation }).unwrap();
    body.set_velocity(Velocity { linear, angular }).unwrap();
}

fn mirrored(mut design: Design, ground: Pose, rate: f32) -> Run {
    design.body.kind = BodyKind::Mirrored;
    Run { rate, ..Run::new(hosted(plane(1.0, ground)).0, design, ground) }
}

#[test]
fn a_mirrored_chassis_parks_on_the_hosts_slope_without_creep() {
    for (sensor, rate) in SENSORS.into_iter().zip([30.0, 50.0, 120.0]) {
        let slope = turned(Quat::from_rotation_x(0.35) * Quat::from_rotation_y(0.7));
        let mut run = mirrored(Design::plain(2, sensor), slope, rate);
        run.input.brake = 1.0;
        let [start, end] = [4.0, 20.0].map(|seconds| {
            (0..(seconds * rate) as u32).for_each(|_| engine_step(&mut run));
            run.place()
        });
        near!(start.distance(end), 0.0, 1e-3, sensor);
        within!(run.loads().iter().sum::<f32>(), 1500.0 * G * 0.35_f32.cos(), 0.002, sensor);
    }
}

#[test]
fn a_mirrored_chassis_drives_as_the_worlds_own_does() {
    let input = VehicleInput { throttle: 0.6, steer: 0.3, ..Default::default() };
    let mut own = Run { input, rate: 50.0, ..Run::level(Preset::Saloon) };
    let mut mirror = Run { input, ..mirrored(Preset::Saloon.into(), Pose::IDENTITY, 50.0) };
    own.watch(8.0, |_| engine_step(&mut mirror));
    within!(mirror.speed(), own.speed(), 0.01, "speed");
    within!(mirror.turning(), own.turning(), 0.02, "turning");
    near!(mirror.place().distance(own.place()), 0.0, 1.0, "place");
}

#[test]
fn a_car_asleep_on_the_hosts_deck_wakes_and_rides_it_past_its_own_collider() {
    let mut scene = World::default();
    let deck = slab(&mut scene, [20.0, 0.5, 20.0], BodyKind::Kinematic, Pose::IDENTITY);
    let label = Label { user_data: 9, ..Default::default() };
    let collider =
        crumple::collision::Shape::cuboid(Vec3::new(2.0, 0.05, 20.0), surface(1.0)).unwrap();
    let desc =
        BodyDesc { label, kind: BodyKind::Static, pose: at(0.0, 0.1, 0.0), ..Default::default() };
    scene.create_body(&collider, &desc).unwrap();
    let (world, scene) = hosted(scene);
    let mut run = Run::new(
        world,
        Design::from(Preset::Saloon).with(|it| it.host_id = Some(9)),
        Pose::IDENTITY,
    );
    run.input.brake = 1.0;
    run.until(3.0, |run| run.body().is_asleep());
    near!(run.place().y, 0.0, 0.005, "height");
    let moving = Velocity { linear: Vec3::Z, ..Velocity::ZERO };
    scene.write().unwrap().body_mut(deck).unwrap().set_velocity(moving).unwrap();
    run.run(3.0);
    near!(run.body().velocity().linear.z, 1.0, 0.01, "riding");
}

#[test]
fn a_chassis_with_other_axes_drives_the_same_in_a_world_with_another_up() {
    let input = VehicleInput { throttle: 1.0, steer: 0.5, ..Default::default() };
    let mut upright = Run { input, ..Run::level(Preset::SportsCar) };

    // The body's z is up and its x ahead, as is the world's, and its origin is elsewhere.
    let rotation = Quat::from_xyzw(0.5, 0.5, 0.5, 0.5);
    let frame = Isometry { position: Vec3::new(0.3, 0.1, -0.5), rotation };
    let mut design = Design::from(Preset::SportsCar).with(|it| it.frame = frame);
    let child = crumple::collision::Child { shape: design.shape, frame };
    design.shape = crumple::collision::Shape::compound(&[child]).unwrap();
    let (mass, axes) = (&mut design.body.mass, crumple::glam::Mat3::from_quat(rotation));
    mass.centre = mass.centre.map(|centre| frame.transform(centre));
    mass.inertia = mass.inertia.map(|inertia| axes * inertia * axes.transpose());
    let mut world = plane(1.0, turned(rotation));
    world
        .set_settings(&crumple::WorldSettings { gravity: Vec3::NEG_Z * G, ..Default::default() })
        .unwrap();
    let mut other = Run { input, ..Run::new(world, design, Pose::at((-frame.position).into())) };

    upright.watch(4.0, |_| other.step());
    let [expected, got] = [&upright, &other].map(|run| run.wheels()[0].pose.position);
    near!(got.distance(rotation.as_dquat() * expected), 0.0, 0.02, ());
}
