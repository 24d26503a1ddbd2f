//! Scenery, and questions about it.

use std::sync::Arc;

use crumple::collision::{Material, Probe, Shape, StartOverlap};
use crumple::glam::{DVec3, Vec3};
use crumple::rigid::{Body, BodyDesc, BodyKind, Velocity};
use crumple::scene::{Cast, Hit, Overlap, Subject};
use crumple::{Handle, Pose, World};
use crumple_scenes::random::Random;

pub const FAR: DVec3 = DVec3::new(5000.3, -2000.7, 4000.1);

pub fn ball(radius: f32) -> Arc<Shape> {
    Shape::sphere(radius, Material::default()).unwrap()
}

pub fn block(x: f32, y: f32, z: f32) -> Arc<Shape> {
    Shape::cuboid(Vec3::new(x, y, z), Material::default()).unwrap()
}

pub fn at(x: f64, y: f64, z: f64) -> Pose {
    Pose::at(DVec3::new(x, y, z))
}

pub fn place(world: &mut World, shape: &Arc<Shape>, pose: Pose) -> Handle<Body> {
    let mut desc = BodyDesc { kind: BodyKind::Static, pose, ..Default::default() };
    desc.label.user_data = world.bodies().count() as u64;
    world.create_body(shape, &desc).unwrap()
}

/// The shapes that a host can be asked about as they are.
pub fn primitives() -> [Arc<Shape>; 3] {
    [ball(0.4), Shape::capsule(0.3, 0.6, Material::default()).unwrap(), block(0.3, 0.7, 0.5)]
}

/// Bodies of every kind, strewn about `centre`. Their user data counts up from 0.
pub fn yard(centre: DVec3) -> World {
    let (mut world, mut random) = (World::default(), Random::new(1));
    let shapes = primitives();
    let kinds = [BodyKind::Static, BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Mirrored];
    for index in 0..300 {
        let position = centre + random.vector(-8.0, 8.0).as_dvec3();
        let mut desc = BodyDesc {
            kind: kinds[index % 4],
            pose: Pose { position, rotation: random.rotation() },
            velocity: Velocity {
                linear: random.vector(-3.0, 3.0),
                angular: random.vector(-3.0, 3.0),
            },
            ..Default::default()
        };
        desc.label.user_data = index as u64;
        world.create_body(&shapes[index % 3], &desc).unwrap();
    }
    let floor = Shape::plane(Vec3::Y, 0.0, Material::default()).unwrap();
    place(&mut world, &floor, Pose::at(centre - DVec3::Y * 8.0));
    world
}

/// Rays and shapes through the yard, with each kind of start.
pub fn casts(shapes: &[Arc<Shape>; 3], centre: DVec3) -> Vec<Cast<'_>> {
    let mut random = Random::new(2);
    let starts = [StartOverlap::Report, StartOverlap::ReportEntering, StartOverlap::Ignore];
    let cast = |index: usize| {
        let position = centre + random.vector(-9.0, 9.0).as_dvec3();
        let pose = Pose { position, rotation: random.rotation() };
        let probe = |shape| Subject::Shape(Probe::new(shape, pose));
        let subject = shapes.get(index % 4).map_or(position.into(), |shape| probe(&**shape));
        Cast { start: starts[index % 3], ..Cast::new(subject, random.vector(-9.0, 9.0).as_dvec3()) }
    };
    (0..1000).map(cast).collect()
}

pub fn overlaps(world: &World, query: &Overlap<'_>) -> Vec<Hit> {
    let mut hits = Vec::new();
    world.overlap(query, |hit| hits.push(*hit)).unwrap();
    hits
}
