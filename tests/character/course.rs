//! A character among obstacles, which are the world's own bodies or a host's.

use std::ops::Deref;
use std::sync::{Arc, RwLock};

use crumple::character::{Character, CharacterDesc, CharacterSettings, Move};
use crumple::collision::{Material, MeshDesc, Shape};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::{Body, BodyDesc, BodyKind};
use crumple::{Handle, Label, Pose, Stages, World};
use crumple_scenes::mesh::Mesh;

use crate::engine::Engine;

pub const G: f32 = 9.81;

/// Whose the obstacles are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Own,
    Host,
    /// A host that gives velocities and no poses.
    BareHost,
}

pub const WAYS: [Way; 2] = [Way::Own, Way::Host];

/// What they are made as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Made {
    Solid,
    Mesh,
}

pub fn ways_and_makes() -> impl Iterator<Item = (Way, Made)> {
    WAYS.into_iter().flat_map(|way| [(way, Made::Solid), (way, Made::Mesh)])
}

pub fn capsule(radius: f32, height: f32) -> Arc<Shape> {
    Shape::capsule(radius, height / 2.0 - radius, Material::default()).unwrap()
}

pub fn cuboid(x: f32, y: f32, z: f32) -> Arc<Shape> {
    Shape::cuboid(Vec3::new(x, y, z) / 2.0, Material::default()).unwrap()
}

pub fn at(x: f64, y: f64, z: f64) -> Pose {
    Pose::at(DVec3::new(x, y, z))
}

/// The corners of a box or of a sheared one. Bits 0, 1 and 2 of an index choose its x, y and z side.
#[derive(Clone, Copy)]
pub struct Block(pub [Vec3; 8]);

pub fn block(min: [f32; 3], max: [f32; 3]) -> Block {
    Block(std::array::from_fn(|corner| {
        Vec3::from_array(
            [0, 1, 2].map(|axis| if corner >> axis & 1 == 0 { min[axis] } else { max[axis] }),
        )
    }))
}

pub fn floor() -> Block {
    block([-60.0, -1.0, -60.0], [60.0, 0.0, 60.0])
}

/// From `from` to `to` along x, and wide.
pub fn ledge(from: f32, to: f32, height: f32) -> Block {
    block([from, -0.5, -40.0], [to, height, 40.0])
}

impl Block {
    pub fn map(self, change: impl Fn(Vec3) -> Vec3) -> Self {
        Self(self.0.map(change))
    }

    /// About the origin.
    pub fn turned(self, axis: Vec3, degrees: f32) -> Self {
        self.map(|corner| Quat::from_axis_angle(axis, degrees.to_radians()) * corner)
    }
}

pub fn mesh_of(blocks: &[Block]) -> Mesh {
    let faces =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let quads = (0..blocks.len() as u32).flat_map(|it| faces.map(|face| face.map(|i| 8 * it + i)));
    let triangles = quads.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    Mesh { positions: blocks.iter().flat_map(|it| it.0).collect(), triangles }
}

pub struct Course {
    pub world: World,
    engine: Option<Arc<RwLock<World>>>,
    pub hero: Handle<Character>,
    pub dt: f32,
    /// The speed that the game's own gravity has given it, upwards.
    pub rise: f32,
    obstacles: u64,
}

impl Course {
    /// With the default capsule at the origin.
    pub fn new(way: Way) -> Self {
        let (mut world, scene) = (World::default(), Arc::new(RwLock::new(World::default())));
        let engine = (way != Way::Own).then(|| {
            world.set_host(Some(Arc::new(Engine {
                scene: scene.clone(),
                gives_poses: way == Way::Host,
            })));
            scene
        });
        let hero = world.create_character(&capsule(0.3, 1.8), &CharacterDesc::default()).unwrap();
        Self { world, engine, hero, dt: 1.0 / 60.0, rise: 0.0, obstacles: 0 }
    }

    pub fn of(way: Way, made: Made, blocks: &[Block]) -> Self {
        let mut course = Self::new(way);
        course.build(made, blocks);
        course
    }

    pub fn at_rate(self, hertz: u32) -> Self {
        Self { dt: 1.0 / hertz as f32, ..self }
    }

    pub fn shaped(mut self, shape: &Arc<Shape>) -> Self {
        let desc = CharacterDesc { settings: *self.hero().settings(), ..Default::default() };
        self.world.destroy_character(self.hero).unwrap();
        self.hero = self.world.create_character(shape, &desc).unwrap();
        self
    }

    pub fn with(mut self, change: impl FnOnce(&mut CharacterSettings)) -> Self {
        let mut settings = *self.hero().settings();
        change(&mut settings);
        self.world.set_character_settings(self.hero, &settings).unwrap();
        self
    }

    pub fn placed(mut self, x: f64, y: f64, z: f64) -> Self {
        self.world.teleport_character(self.hero, at(x, y, z)).unwrap();
        self
    }

    /// Once it has come down onto whatever is just below.
    pub fn landed(mut self) -> Self {
        self.shift(Vec3::NEG_Y * 0.5);
        self.world.character_mut(self.hero).unwrap().set_motor_velocity(Vec3::ZERO).unwrap();
        self
    }

    /// Works on the world that has the obstacles.
    pub fn scene<R>(&mut self, work: impl FnOnce(&mut World) -> R) -> R {
        match &self.engine {
            Some(engine) => work(&mut engine.write().unwrap()),
            None => work(&mut self.world),
        }
    }

    /// Adds an obstacle. Their user data, which are the host's ids too, count up from 1.
    pub fn add_body(&mut self, shape: &Arc<Shape>, desc: BodyDesc) -> Handle<Body> {
        self.obstacles += 1;
        let desc =
            BodyDesc { label: Label { user_data: self.obstacles, ..Default::default() }, ..desc };
        self.scene(|scene| scene.create_body(shape, &desc).unwrap())
    }

    pub fn add(&mut self, shape: &Arc<Shape>, kind: BodyKind, pose: Pose) -> Handle<Body> {
        self.add_body(shape, BodyDesc { kind, pose, ..Default::default() })
    }

    /// Adds a body for each block, or one mesh of them all.
    pub fn build(&mut self, made: Made, blocks: &[Block]) {
        let shapes = match made {
            Made::Solid => {
                Vec::from_iter(blocks.iter().map(|it| Shape::hull(&it.0, Material::default())))
            }
            Made::Mesh => {
                let Mesh { positions, triangles } = &mesh_of(blocks);
                vec![Shape::mesh(&MeshDesc { positions, triangles, ..Default::default() })]
            }
        };
        for shape in shapes {
            self.add(&shape.unwrap(), BodyKind::Static, Pose::IDENTITY);
        }
    }

    pub fn hero(&self) -> impl Deref<Target = Character> {
        self.world.character(self.hero).unwrap()
    }

    pub fn feet(&self) -> DVec3 {
        self.hero().pose().position
    }

    pub fn frames(&self, seconds: f32) -> u32 {
        (seconds / self.dt).round() as u32
    }

    /// Steps the host, if there is one, and then the world.
    pub fn step(&mut self) {
        if let Some(engine) = &self.engine {
            engine.write().unwrap().step(self.dt, Stages::ALL).unwrap();
        }
        self.world.step(self.dt, Stages::ALL).unwrap();
    }

    /// Returns how far it really went.
    pub fn shift(&mut self, displacement: Vec3) -> DVec3 {
        let before = self.feet();
        self.world.move_character(&Move::by(self.hero, displacement), self.dt).unwrap();
        self.feet() - before
    }

    /// A frame of a game that adds its own gravity.
    pub fn walk(&mut self, velocity: Vec3) -> DVec3 {
        self.rise = if self.hero().is_grounded() { 0.0 } else { self.rise } - G * self.dt;
        self.shift((velocity + Vec3::Y * self.rise) * self.dt)
    }

    /// Returns where the feet were after each frame.
    pub fn walk_for(&mut self, seconds: f32, velocity: Vec3) -> Vec<DVec3> {
        let frames = 0..self.frames(seconds);
        frames.map(|_| (self.walk(velocity), self.feet()).1).collect()
    }

    /// A frame of the motor.
    pub fn drive(&mut self, velocity: Vec3, jump: bool) -> DVec3 {
        let before = self.feet();
        self.world.move_character(&Move::driven(self.hero, velocity, jump), self.dt).unwrap();
        self.feet() - before
    }

    /// How deep its shape is in the obstacles.
    pub fn penetration(&mut self) -> f64 {
        let (shape, pose, own) = {
            let hero = self.hero();
            (hero.shape().clone(), hero.shape_pose(), [hero.body().unwrap()])
        };
        let mut query = crumple::scene::Overlap::new(crumple::collision::Probe::new(&shape, pose));
        query.filter = query.filter.ignoring(&own);
        let mut depth = 0.0f64;
        self.scene(|scene| scene.overlap(&query, |hit| depth = depth.max(-hit.separation)))
            .unwrap();
        depth
    }
}

pub fn highest(path: &[DVec3]) -> f64 {
    path.iter().map(|feet| feet.y).fold(f64::MIN, f64::max)
}

/// Asserts that a value is within a tolerance of another, and names the case if not.
macro_rules! near {
    ($got:expr, $expected:expr, $tolerance:expr, $case:expr) => {{
        let (got, expected) = (f64::from($got), f64::from($expected));
        assert!(
            (got - expected).abs() <= $tolerance,
            "{:?}: got {got}, expected {expected}",
            $case
        );
    }};
}
pub(crate) use near;
