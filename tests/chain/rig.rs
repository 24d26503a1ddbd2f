//! One chain in a world of its own.

use std::f32::consts::TAU;

use crumple::chain::{Chain, ChainAsset, ChainData, ChainDesc, ChainLink, ChainSettings, Fibre};
use crumple::glam::{DVec3, Vec3};
use crumple::skeleton::{Animation, Bone, Skeleton, Space, Transform};
use crumple::{Collider, ColliderSet, Handle, Label, Pose, Stages, World};
use crumple_scenes::random::Random;

pub const G: f32 = 9.81;
pub const FRAME: f32 = 1.0 / 60.0;

pub fn limp() -> Fibre {
    Fibre { stiffness: 0.0, damping: 0.0, drag: 0.0, ..Fibre::default() }
}

pub fn damped() -> Fibre {
    Fibre { drag: 10.0, ..limp() }
}

pub fn bone(parent: Option<u32>, offset: Vec3) -> Bone {
    Bone { parent, bind: Transform::at(offset), ..Bone::default() }
}

/// Bone 0 is the body. Each chain then has `count` bones, and one more that marks its end.
pub fn strands(roots: &[Vec3], count: u32, step: Vec3, fibre: Fibre) -> ChainData {
    let mut bones = vec![bone(None, Vec3::ZERO)];
    for &root in roots {
        let first = bones.len() as u32;
        bones.push(bone(Some(0), root));
        bones.extend((0..count).map(|index| bone(Some(first + index), step)));
    }
    let mut data = ChainData::new(Skeleton::new(bones, Space::Local).unwrap());
    for chain in 0..roots.len() as u32 {
        data.grow(1 + chain * (count + 1), [fibre; 2], 0.0).unwrap();
    }
    data
}

pub fn strand(count: u32, step: Vec3, fibre: Fibre) -> ChainData {
    strands(&[Vec3::ZERO], count, step, fibre)
}

pub fn hanging(fibre: Fibre) -> ChainData {
    strand(5, Vec3::NEG_Y * 0.1, fibre)
}

/// Eight chains on a ring of 0.18 m, with slack for a hem of 0.45 m.
pub fn skirt(fibre: Fibre) -> ChainData {
    let root = |index: u32| {
        let (sin, cos) = (TAU * (index as f32 + 0.5) / 8.0).sin_cos();
        Vec3::new(cos, 0.0, sin) * 0.18
    };
    let mut data = strands(&Vec::from_iter((0..8).map(root)), 5, Vec3::NEG_Y * 0.1, fibre);
    let link = |index: u32| ChainLink::between(1 + 6 * index, 1 + 6 * ((index + 1) % 8));
    data.links.extend((0..8).map(|index| ChainLink { longest: 2.5, ..link(index) }));
    data
}

/// 0.1 m sideways at 2 Hz.
pub fn shake(time: f32) -> DVec3 {
    DVec3::X * f64::from(0.1 * (2.0 * TAU * time).sin())
}

pub fn random_frames(shortest: f32, longest: f32) -> impl FnMut() -> f32 {
    let mut random = Random::new(7);
    move || random.between(shortest, longest)
}

/// Frames at 30, 60, 144 and 240 Hz, and of 5 to 40 ms.
pub fn frame_rates() -> Vec<Box<dyn FnMut() -> f32>> {
    let steady = |rate: f32| Box::new(move || 1.0 / rate) as Box<dyn FnMut() -> f32>;
    let mut all = Vec::from([30.0, 60.0, 144.0, 240.0].map(steady));
    all.push(Box::new(random_frames(0.005, 0.04)));
    all
}

pub fn largest_gap(a: &[Vec3], b: &[Vec3]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| a.distance(*b)).max_by(f32::total_cmp).unwrap()
}

pub fn degrees(a: Vec3, b: Vec3) -> f32 {
    a.cross(b).length().atan2(a.dot(b)).to_degrees()
}

#[track_caller]
pub fn assert_near(got: f32, expected: f32, tolerance: f32) {
    assert!((got - expected).abs() <= tolerance, "got {got}, expected {expected} ± {tolerance}");
}

pub struct Rig {
    pub world: World,
    pub chain: Handle<Chain>,
    pub set: Handle<ColliderSet>,
}

impl Rig {
    pub fn new(data: ChainData) -> Self {
        Self::with(data, ChainSettings::default())
    }

    /// It is placed, and moves from its next step.
    pub fn with(data: ChainData, settings: ChainSettings) -> Self {
        let mut world = World::default();
        let set = world.create_collider_set(Label::default()).unwrap();
        let desc = ChainDesc { settings, collider_sets: vec![set], ..ChainDesc::default() };
        let chain = world.create_chain(&ChainAsset::new(data).unwrap(), &desc).unwrap();
        let mut rig = Self { world, chain, set };
        rig.step(FRAME);
        rig
    }

    pub fn get(&self) -> impl std::ops::DerefMut<Target = Chain> {
        self.world.chain_mut(self.chain).unwrap()
    }

    pub fn change(&self, edit: impl FnOnce(&mut ChainSettings)) {
        let mut settings = *self.get().settings();
        edit(&mut settings);
        self.get().set_settings(&settings).unwrap();
    }

    pub fn set_gravity(&mut self, gravity: Vec3) {
        let settings = crumple::WorldSettings { gravity, ..*self.world.settings() };
        self.world.set_settings(&settings).unwrap();
    }

    pub fn set_root(&self, root: Pose) {
        self.get().animate(&Animation::at(root)).unwrap();
    }

    pub fn set_pose(&self, pose: &[Transform], space: Space) {
        self.get().animate(&Animation { root: Pose::IDENTITY, pose, space }).unwrap();
    }

    pub fn set_colliders(&self, colliders: &[Collider]) {
        self.world.collider_set_mut(self.set).unwrap().set(colliders.iter().copied()).unwrap();
    }

    pub fn step(&mut self, dt: f32) {
        self.world.step(dt, Stages::ALL).unwrap();
    }

    pub fn run(&mut self, seconds: f32) {
        self.play(seconds, || FRAME, |_, _| (), |_, _| ());
    }

    /// Calls `before` and `after` around each step, with the time at its end.
    pub fn play(
        &mut self,
        seconds: f32,
        mut frames: impl FnMut() -> f32,
        mut before: impl FnMut(&Self, f32),
        mut after: impl FnMut(&Self, f32),
    ) {
        let mut time = 0.0;
        while time < f64::from(seconds) - 1e-4 {
            let dt = frames();
            time += f64::from(dt);
            before(self, time as f32);
            self.step(dt);
            after(self, time as f32);
        }
    }

    pub fn bind(&self, space: Space) -> Vec<Transform> {
        self.get().asset().data().skeleton.bind_pose(space).to_vec()
    }

    pub fn pose(&self, space: Space) -> Vec<Transform> {
        let mut pose = self.bind(space);
        self.get().read_pose(&mut pose, space).unwrap();
        pose
    }

    /// In model space.
    pub fn points(&self) -> Vec<Vec3> {
        self.pose(Space::Model).iter().map(|bone| bone.translation).collect()
    }

    pub fn tip(&self) -> Vec3 {
        *self.points().last().unwrap()
    }
}
