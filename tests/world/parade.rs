//! A scene that takes every path of the solver.

use std::sync::Arc;

use crumple::cloth::{Cloth, ClothAsset, ClothDesc, ClothSettings};
use crumple::cook::{self, Bending, ClothCookSettings, ClothSource};
use crumple::glam::{DVec3, Vec3};
use crumple::{Collider, ColliderSet, Handle, Label, Pose, Stages, World, WorldDesc};
use crumple_scenes::jogger::Jogger;
use crumple_scenes::mesh::Mesh;

use crate::common::*;

pub struct Parade {
    pub world: World,
    pub assets: [Arc<ClothAsset>; 2],
    pub members: Vec<(Handle<Cloth>, Handle<ColliderSet>)>,
}

impl Parade {
    /// Members come in runs of seven that can share lanes, and differ in all else.
    pub fn new(desc: WorldDesc, members: std::ops::Range<usize>) -> Self {
        let mesh = Mesh::grid(9, 10, Vec3::NEG_X * 0.6, Vec3::NEG_Y * 1.5);
        let limits: Vec<f32> = mesh.positions.iter().map(|p| -0.8 * p.y).collect();
        let source = ClothSource { max_distances: &limits, ..source(&mesh) };
        let assets = [Bending::Edge, Bending::Dihedral].map(|bending| {
            cook::cloth(&source, &ClothCookSettings { bending, ..Default::default() }).unwrap()
        });

        let mut world = World::new(desc).unwrap();
        let member = |index: usize| {
            let (run, variety) = (index / 7, index as f32 / 28.0);
            let settings = ClothSettings {
                density: 0.1 + variety,
                stretch_compliance: if run % 3 == 0 { 0.001 + 0.001 * variety } else { 0.0 },
                bend_compliance: 1e3 + 1e5 * variety,
                damping: 2.0 * variety,
                internal_damping: if run >= 2 { 0.002 * variety } else { 0.0 },
                friction: variety,
                thickness: 0.02 * variety,
                max_distance_scale: 1.0 - variety / 2.0,
                substep_rate: [300, 333][run % 2],
                tethers: run != 1,
                ..Default::default()
            };
            let set = world.create_collider_set(Label::default()).unwrap();
            let (anchor, collider_sets) = (anchor(index, 0), vec![set]);
            let desc = ClothDesc { anchor, settings, collider_sets, ..Default::default() };
            (world.create_cloth(&assets[run % 2], &desc).unwrap(), set)
        };
        let members = members.map(member).collect();
        Self { world, assets, members }
    }

    /// Takes the next step, with the first member as number `first` of the whole parade.
    pub fn step_from(&mut self, first: usize) {
        let frame = self.world.tick() + 1;
        for (index, &(cloth, set)) in (first..).zip(&self.members) {
            let capsules = body(index, frame).capsules.map(|capsule| Collider::Capsule {
                a: capsule.start.into(),
                b: capsule.end.into(),
                radius_a: capsule.radius * 2.0,
                radius_b: capsule.radius,
            });
            let floor = Collider::Plane { point: DVec3::Y * 0.2, normal: Vec3::Y };
            let colliders =
                capsules.into_iter().skip(index % 3).chain((index % 4 > 0).then_some(floor));
            self.world.collider_set_mut(set).unwrap().set(colliders).unwrap();
            self.world.cloth_mut(cloth).unwrap().set_anchor(anchor(index, frame)).unwrap();
        }
        self.world.step([FRAME, 0.011, 0.001, 0.03][frame as usize % 4], Stages::ALL).unwrap();
    }

    /// The hash after each of some steps.
    pub fn run(&mut self, frames: usize) -> Vec<u64> {
        let step = |_| {
            self.step_from(0);
            self.world.hash()
        };
        (0..frames).map(step).collect()
    }
}

fn body(index: usize, frame: u64) -> crumple_scenes::jogger::Body {
    Jogger::new(index as u32).body(frame as f32 * FRAME)
}

fn anchor(index: usize, frame: u64) -> Pose {
    let collar = body(index, frame).collar;
    Pose { position: collar.position.into(), rotation: collar.rotation }
}
