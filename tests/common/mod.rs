//! One cloth in a world of its own, for tests to poke.

#![allow(dead_code, reason = "each test program uses a part")]

use std::sync::Arc;

use crumple::cloth::{Cloth, ClothAsset, ClothDesc, ClothSettings};
use crumple::cook::{self, ClothCookSettings, ClothSource, PinRule};
use crumple::glam::{DVec3, Vec3};
use crumple::{Collider, ColliderSet, Handle, Label, Pose, Stages, World};
use crumple_scenes::cloth::quality::Strain;
use crumple_scenes::mesh::Mesh;

pub const G: f32 = 9.81;
pub const FRAME: f32 = 1.0 / 60.0;
pub const FLOOR: Collider = Collider::Plane { point: DVec3::ZERO, normal: Vec3::Y };

/// A 1 m square of 21 × 21 vertices that hangs down from the origin.
pub fn sheet() -> Mesh {
    Mesh::grid(21, 21, Vec3::X, Vec3::NEG_Y)
}

/// A level square, centred on the origin.
pub fn level(side: u32, size: f32) -> Mesh {
    let mut mesh = Mesh::grid(side, side, Vec3::X * size, Vec3::Z * size);
    mesh.positions.iter_mut().for_each(|position| position.z -= size / 2.0);
    mesh
}

pub fn source(mesh: &Mesh) -> ClothSource<'_> {
    ClothSource { positions: &mesh.positions, triangles: &mesh.triangles, ..Default::default() }
}

pub fn pinned(mesh: &Mesh) -> Arc<ClothAsset> {
    cook::cloth(&source(mesh), &ClothCookSettings::default()).unwrap()
}

pub fn loose(mesh: &Mesh) -> Arc<ClothAsset> {
    let settings = ClothCookSettings { pin_rule: PinRule::None, ..Default::default() };
    cook::cloth(&source(mesh), &settings).unwrap()
}

/// A rope of `count` vertices from the origin to `end`.
pub fn rope(count: u32, end: Vec3, pins: &[u32]) -> Arc<ClothAsset> {
    let positions = Vec::from_iter((0..count).map(|i| end * (i as f32 / (count - 1) as f32)));
    let lines = Vec::from_iter((1..count).map(|i| [i - 1, i]));
    let source = ClothSource { positions: &positions, lines: &lines, pins, ..Default::default() };
    cook::cloth(&source, &ClothCookSettings { pin_rule: PinRule::None, ..Default::default() })
        .unwrap()
}

pub fn positions(world: &World, cloth: Handle<Cloth>) -> Vec<DVec3> {
    world.cloth(cloth).unwrap().surface(1.0).unwrap().positions().collect()
}

pub fn largest_gap(a: &[DVec3], b: &[DVec3]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| a.distance(*b)).max_by(f64::total_cmp).unwrap()
}

#[track_caller]
pub fn assert_near(got: impl Into<f64>, expected: impl Into<f64>, share: f64) {
    let (got, expected) = (got.into(), expected.into());
    assert!((got - expected).abs() <= share * expected.abs(), "got {got}, expected {expected}");
}

pub struct Rig {
    pub world: World,
    pub cloth: Handle<Cloth>,
    pub colliders: Handle<ColliderSet>,
}

impl Rig {
    pub fn new(asset: &Arc<ClothAsset>, settings: ClothSettings) -> Self {
        Self::at(asset, settings, DVec3::ZERO)
    }

    pub fn at(asset: &Arc<ClothAsset>, settings: ClothSettings, position: DVec3) -> Self {
        let mut world = World::default();
        let colliders = world.create_collider_set(Label::default()).unwrap();
        let (anchor, collider_sets) = (Pose::at(position), vec![colliders]);
        let desc = ClothDesc { anchor, settings, collider_sets, ..Default::default() };
        let cloth = world.create_cloth(asset, &desc).unwrap();
        Self { world, cloth, colliders }
    }

    pub fn set_gravity(&mut self, gravity: Vec3) {
        let settings = crumple::WorldSettings { gravity, ..*self.world.settings() };
        self.world.set_settings(&settings).unwrap();
    }

    pub fn set_anchor(&self, anchor: Pose) {
        self.world.cloth_mut(self.cloth).unwrap().set_anchor(anchor).unwrap();
    }

    pub fn set_colliders(&self, colliders: &[Collider]) {
        self.world
            .collider_set_mut(self.colliders)
            .unwrap()
            .set(colliders.iter().copied())
            .unwrap();
    }

    pub fn set_solid(&self, form: &crumple::Form, pose: Pose) {
        let solid = crumple::Solid { form: form.clone(), pose };
        self.world.collider_set_mut(self.colliders).unwrap().set_solids([solid]).unwrap();
    }

    pub fn change(&self, change: impl FnOnce(&mut ClothSettings)) {
        let mut cloth = self.world.cloth_mut(self.cloth).unwrap();
        let mut settings = *cloth.settings();
        change(&mut settings);
        cloth.set_settings(&settings).unwrap();
    }

    /// Checks that a copy with other lanes, restored from a snapshot, goes on bit for bit.
    pub fn check_replay(&mut self, assets: &[Arc<dyn crumple::Asset>], frames: u32) {
        let mut snapshot = Vec::new();
        self.world.save(&mut snapshot);
        let whole = self.world.cloth(self.cloth).unwrap().whole_asset().clone();
        let mut copy =
            World::new(crumple::WorldDesc { max_lanes: 1, ..Default::default() }).unwrap();
        copy.restore(&snapshot, &[assets, &[whole]].concat()).unwrap();
        for frame in 0..frames {
            assert_eq!(copy.hash(), self.world.hash(), "{frame} frames after a restore");
            copy.step(FRAME, Stages::ALL).unwrap();
            self.step(FRAME);
        }
    }

    pub fn step(&mut self, dt: f32) {
        self.world.step(dt, Stages::ALL).unwrap();
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds / FRAME).round() as u32).for_each(|_| self.step(FRAME));
    }

    pub fn positions(&self) -> Vec<DVec3> {
        positions(&self.world, self.cloth)
    }

    pub fn offsets(&self) -> Vec<Vec3> {
        self.world.cloth(self.cloth).unwrap().surface(1.0).unwrap().offsets().collect()
    }

    pub fn normals(&self) -> Vec<Vec3> {
        self.world.cloth(self.cloth).unwrap().surface(1.0).unwrap().normals().collect()
    }

    pub fn centre(&self) -> DVec3 {
        let positions = self.positions();
        positions.iter().sum::<DVec3>() / positions.len() as f64
    }

    pub fn speed(&self) -> f32 {
        self.world.cloth(self.cloth).unwrap().max_speed()
    }

    pub fn strain(&self, mesh: &Mesh) -> Strain {
        Strain::measure(&mesh.edges(), &mesh.positions, &self.offsets())
    }
}
