//! Chains whose bones are rigid bodies.

use crumple::chain::{ChainAsset, ChainData, Fibre};
use crumple::collision::{Material, Shape};
use crumple::cook::{RigidChainCookSettings, rigid_chain};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::ragdoll::{Mode, Part, Ragdoll, RagdollAsset, RagdollDesc};
use crumple::rigid::{BodyDesc, BodyKind};
use crumple::skeleton::{Animation, Space, Transform};
use crumple::{ErrorKind, Handle, Pose, Stages, World};

use crate::rig::*;

fn spawn(data: ChainData) -> (World, Handle<Ragdoll>) {
    let data = rigid_chain(&ChainAsset::new(data).unwrap(), &RigidChainCookSettings::default());
    let (mut world, asset) = (World::default(), RagdollAsset::new(data.unwrap()).unwrap());
    let desc = RagdollDesc { mode: Mode::Kinematic, ..RagdollDesc::default() };
    let chain = world.create_ragdoll(&asset, &desc).unwrap();
    let powered = Mode::Powered { strength: 1.0 };
    world.ragdoll_mut(chain).unwrap().set_mode(Part::Below(1), powered, 0.0).unwrap();
    (world, chain)
}

fn run(world: &mut World, chain: Handle<Ragdoll>, frames: u32) -> Vec<Transform> {
    (0..frames).for_each(|_| world.step(FRAME, Stages::ALL).unwrap());
    let chain = world.ragdoll(chain).unwrap();
    let mut pose = chain.animation().pose.to_vec();
    chain.read_pose(&mut pose, Space::Model, 1.0).unwrap();
    pose
}

#[test]
fn it_sags_by_gravity_over_stiffness() {
    for count in [1, 4] {
        let fibre = Fibre { stiffness: 5.0 * G, ..damped() };
        let (mut world, chain) = spawn(strand(count, Vec3::X * 0.1, fibre));
        let tip = *run(&mut world, chain, 240).last().unwrap();
        // θ = 0.2 cos θ
        assert_near((tip.rotation * Vec3::X).angle_between(Vec3::X), 0.196, 0.02);
    }
}

#[test]
fn it_stops_at_its_limits() {
    let (mut world, chain) = spawn(strand(3, Vec3::X * 0.1, Fibre { max_angle: 0.3, ..damped() }));
    let tip = *run(&mut world, chain, 240).last().unwrap();
    assert_near((tip.rotation * Vec3::X).angle_between(Vec3::X), 0.9, 0.03);
}

#[test]
fn it_twists_behind_a_turn_and_then_catches_up() {
    let (mut world, chain) =
        spawn(strand(3, Vec3::NEG_Y * 0.1, Fibre { radius: 0.05, ..Fibre::default() }));
    let mut most: f32 = 0.0;
    for frame in 1..=10 {
        let root = Pose { rotation: Quat::from_rotation_y(0.1 * frame as f32), ..Pose::IDENTITY };
        world.animate_ragdoll(chain, &Animation::at(root)).unwrap();
        most = most.max(-run(&mut world, chain, 1)[3].rotation.to_scaled_axis().y);
    }
    assert!((0.05..1.5).contains(&most), "{most}");
    assert!(run(&mut world, chain, 300)[3].rotation.to_scaled_axis().length() < 0.02);
}

#[test]
fn it_lies_on_the_worlds_bodies() {
    let (mut world, chain) = spawn(strand(5, Vec3::X * 0.1, damped()));
    let floor = Shape::plane(Vec3::Y, 0.0, Material::default()).unwrap();
    let pose = Pose::at(DVec3::NEG_Y * 0.2);
    world
        .create_body(&floor, &BodyDesc { kind: BodyKind::Static, pose, ..Default::default() })
        .unwrap();
    assert_near(run(&mut world, chain, 300)[6].translation.y, -0.19, 0.005);
}

#[test]
fn links_are_refused() {
    let asset = ChainAsset::new(skirt(limp())).unwrap();
    let refused = rigid_chain(&asset, &RigidChainCookSettings::default());
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::Unsupported);
}
