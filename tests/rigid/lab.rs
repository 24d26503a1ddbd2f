//! A world with nothing asleep and no damping, and short ways to fill it.

use std::sync::Arc;

use crumple::collision::{Material, MeshDesc, Shape};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::{Body, BodyDesc, BodyKind, BodySettings, MassDesc, Velocity};
use crumple::{Handle, Pose, Stages, World, WorldDesc};

pub const G: f32 = 9.81;
pub const RATES: [u32; 3] = [30, 60, 120];

pub fn material(friction: f32, restitution: f32) -> Material {
    Material { friction, restitution, user_id: 0 }
}

pub fn ball(radius: f32) -> Arc<Shape> {
    Shape::sphere(radius, Material::default()).unwrap()
}

pub fn cuboid(x: f32, y: f32, z: f32) -> Arc<Shape> {
    Shape::cuboid(Vec3::new(x, y, z) / 2.0, Material::default()).unwrap()
}

pub fn plane(material: Material) -> Arc<Shape> {
    Shape::plane(Vec3::Y, 0.0, material).unwrap()
}

/// A level square of `side` × `side` vertices, centred on the origin.
pub fn tiles(side: u32, size: f32, material: Material) -> Arc<Shape> {
    let mut mesh = crumple_scenes::mesh::Mesh::grid(side, side, Vec3::X * size, Vec3::Z * size);
    mesh.positions.iter_mut().for_each(|position| position.z -= size / 2.0);
    let (positions, triangles) = (&mesh.positions, &mesh.triangles);
    Shape::mesh(&MeshDesc { positions, triangles, materials: &[material], ..Default::default() })
        .unwrap()
}

/// An undamped dynamic body of 1 kg.
pub fn at(x: f64, y: f64, z: f64) -> BodyDesc {
    BodyDesc {
        pose: Pose::at(DVec3::new(x, y, z)),
        mass: MassDesc::of(1.0),
        settings: BodySettings { angular_damping: 0.0, can_sleep: false, ..Default::default() },
        ..Default::default()
    }
}

pub trait Describe {
    fn kind(self, kind: BodyKind) -> Self;
    fn weighing(self, mass: f32) -> Self;
    fn turned(self, rotation: Quat) -> Self;
    fn moving(self, linear: Vec3) -> Self;
    fn spinning(self, angular: Vec3) -> Self;
    fn with(self, change: impl FnOnce(&mut BodySettings)) -> Self;
}

impl Describe for BodyDesc {
    fn kind(self, kind: BodyKind) -> Self {
        Self { kind, ..self }
    }

    fn weighing(self, mass: f32) -> Self {
        Self { mass: MassDesc::of(mass), ..self }
    }

    fn turned(self, rotation: Quat) -> Self {
        Self { pose: Pose { rotation, ..self.pose }, ..self }
    }

    fn moving(self, linear: Vec3) -> Self {
        Self { velocity: Velocity { linear, ..self.velocity }, ..self }
    }

    fn spinning(self, angular: Vec3) -> Self {
        Self { velocity: Velocity { angular, ..self.velocity }, ..self }
    }

    fn with(mut self, change: impl FnOnce(&mut BodySettings)) -> Self {
        change(&mut self.settings);
        self
    }
}

pub struct Lab {
    pub world: World,
    pub rate: u32,
}

impl Lab {
    pub fn new(rate: u32) -> Self {
        Self::under(Vec3::NEG_Y * G, rate)
    }

    pub fn under(gravity: Vec3, rate: u32) -> Self {
        let settings = crumple::WorldSettings { gravity, ..Default::default() };
        Self { world: World::new(WorldDesc { settings, ..Default::default() }).unwrap(), rate }
    }

    pub fn add(&mut self, shape: &Arc<Shape>, desc: BodyDesc) -> Handle<Body> {
        self.world.create_body(shape, &desc).unwrap()
    }

    pub fn ground(&mut self, shape: &Arc<Shape>) -> Handle<Body> {
        self.add(shape, at(0.0, 0.0, 0.0).kind(BodyKind::Static))
    }

    pub fn step(&mut self) {
        self.world.step(1.0 / self.rate as f32, Stages::ALL).unwrap();
    }

    pub fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| ());
    }

    /// Steps, and gives what `look` sees after each step.
    pub fn watch<T>(&mut self, seconds: f32, mut look: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let frames = (seconds * self.rate as f32).round() as u32;
        let frame = |_| {
            self.step();
            look(self)
        };
        (0..frames).map(frame).collect()
    }

    pub fn body(&self, body: Handle<Body>) -> &Body {
        self.world.body(body).unwrap()
    }

    pub fn place(&self, body: Handle<Body>) -> DVec3 {
        self.body(body).pose().position
    }

    pub fn velocity(&self, body: Handle<Body>) -> Vec3 {
        self.body(body).velocity().linear
    }

    pub fn spin(&self, body: Handle<Body>) -> Vec3 {
        self.body(body).velocity().angular
    }

    /// About the origin.
    pub fn angular_momentum(&self, body: Handle<Body>) -> Vec3 {
        let (body, rotation) = (self.body(body), self.body(body).pose().rotation);
        let Velocity { linear, angular } = body.velocity();
        rotation * (body.mass().inertia * (rotation.inverse() * angular))
            + body.centre().as_vec3().cross(linear) * body.mass().mass
    }
}

#[track_caller]
pub fn assert_near(got: impl Into<f64>, expected: impl Into<f64>, share: f64) {
    let (got, expected) = (got.into(), expected.into());
    assert!((got - expected).abs() <= share * expected.abs(), "got {got}, expected {expected}");
}

#[track_caller]
pub fn assert_below(got: impl Into<f64>, limit: f64) {
    let got = got.into();
    assert!(got.abs() < limit, "got {got}, expected under {limit}");
}

pub fn largest(values: impl IntoIterator<Item = impl Into<f64>>) -> f64 {
    values.into_iter().map(Into::into).max_by(f64::total_cmp).unwrap()
}
