//! Holds the manual's table of who acts on whom to what happens.
//!
//! One of each kind is driven through one of each kind that is at rest. A thing was acted on if its
//! path differs from the one that it takes alone.

use crumple::chain::{ChainAsset, ChainData, ChainDesc, Fibre};
use crumple::character::{CharacterDesc, Move};
use crumple::cloth::{ClothDesc, ClothSettings};
use crumple::collision::{Material, Shape};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::{BodyDesc, BodyKind, MassDesc, Velocity};
use crumple::skeleton::{Animation, Bone, Skeleton, Space, Transform};
use crumple::soft::{SoftAsset, SoftDesc};
use crumple::vehicle::Preset;
use crumple::{Pose, Stages, World, cook};
use crumple_scenes::mesh::Mesh;

use crate::common::*;

/// Everything lies along z, crosses x = 0, and reaches from the floor to about this height.
const HEIGHT: f32 = 0.16;
const SPEED: f32 = 3.0;
const ICE: Material = Material { friction: 0.0, restitution: 0.0, user_id: 0 };

/// Drives a thing on to where it should be, if it is one that is driven. Gives some of its points.
type Actor = Box<dyn Fn(&mut World, DVec3) -> Vec<DVec3>>;
type Kind = fn(&mut World, DVec3, Vec3) -> Actor;

const KINDS: [(&str, Kind); 6] = [
    ("Bodies", body),
    ("Characters", character),
    ("Wheels", wheels),
    ("Cloth", cloth),
    ("Chains", chain),
    ("Soft bodies", soft),
];

fn moving(linear: Vec3) -> Velocity {
    Velocity { linear, angular: Vec3::ZERO }
}

fn middle(place: DVec3) -> Pose {
    Pose::at(place + DVec3::Y * f64::from(HEIGHT / 2.0))
}

fn body(world: &mut World, place: DVec3, velocity: Vec3) -> Actor {
    let shape = Shape::cuboid(Vec3::new(0.2, HEIGHT / 2.0, 0.2), ICE).unwrap();
    let (pose, velocity, mass) = (middle(place), moving(velocity), MassDesc::of(50.0));
    let body = world.create_body(&shape, &BodyDesc { pose, velocity, mass, ..Default::default() });
    let body = body.unwrap();
    Box::new(move |world, _| vec![world.body(body).unwrap().pose().position])
}

fn character(world: &mut World, place: DVec3, velocity: Vec3) -> Actor {
    let shape = Shape::cuboid(Vec3::new(0.2, HEIGHT / 2.0, 0.2), ICE).unwrap();
    let mut desc = CharacterDesc { pose: Pose::at(place), ..Default::default() };
    desc.settings.step_height = 0.0;
    let it = world.create_character(&shape, &desc).unwrap();
    Box::new(move |world, _| {
        world.move_character(&Move::by(it, (velocity - Vec3::Y) * FRAME), FRAME).unwrap();
        vec![world.character(it).unwrap().pose().position]
    })
}

/// A front wheel is at the place. The chassis meets nothing.
fn wheels(world: &mut World, place: DVec3, velocity: Vec3) -> Actor {
    let (desc, rotation) =
        (Preset::OffRoader.desc(), Quat::from_rotation_arc(Vec3::Z, Vec3::NEG_Z));
    let rotation = if velocity.z < 0.0 { rotation } else { Quat::IDENTITY };
    let wheel = rotation * desc.settings.wheels[0].position * Vec3::new(1.0, 0.0, 1.0);
    let (shape, mut body) =
        Preset::OffRoader.chassis(Pose { position: place - wheel.as_dvec3(), rotation });
    (body.velocity, body.settings.mask, body.settings.layers) = (moving(velocity), 0, 0);
    let chassis = world.create_body(&shape, &body).unwrap();
    world.create_vehicle(chassis, &desc).unwrap();
    Box::new(move |world, _| vec![world.body(chassis).unwrap().pose().position])
}

fn top(place: DVec3) -> Pose {
    Pose::at(place + DVec3::Y * f64::from(2.0 * HEIGHT))
}

fn cloth(world: &mut World, place: DVec3, _: Vec3) -> Actor {
    let asset = pinned(&Mesh::grid(9, 9, Vec3::X * 0.6, Vec3::NEG_Y * 1.8 * HEIGHT));
    let settings =
        ClothSettings { body_mask: 1, pushes_bodies: true, density: 5.0, ..Default::default() };
    let it = world
        .create_cloth(&asset, &ClothDesc { anchor: top(place), settings, ..Default::default() });
    let it = it.unwrap();
    Box::new(move |world, place| {
        world.cloth_mut(it).unwrap().set_anchor(top(place)).unwrap();
        positions(world, it)
    })
}

fn chain(world: &mut World, place: DVec3, _: Vec3) -> Actor {
    let bind = Transform::at(Vec3::NEG_Y * 0.6 * HEIGHT);
    let bones = [None, Some(0), Some(1)].map(|parent| Bone { parent, bind, ..Default::default() });
    let mut data = ChainData::new(Skeleton::new(bones.to_vec(), Space::Local).unwrap());
    data.grow(0, [Fibre::default(); 2], 0.0).unwrap();
    let desc = ChainDesc::default();
    let it = world.create_chain(&ChainAsset::new(data).unwrap(), &desc).unwrap();
    world.chain_mut(it).unwrap().teleport(top(place), crumple::chain::Teleport::Reset).unwrap();
    Box::new(move |world, place| {
        let (mut chain, mut pose) = (world.chain_mut(it).unwrap(), [Transform::IDENTITY; 3]);
        chain.read_pose(&mut pose, Space::Model).unwrap();
        chain
            .animate(&Animation { root: top(place), pose: &[bind; 3], space: Space::Local })
            .unwrap();
        pose.map(|bone| bone.translation.as_dvec3()).to_vec()
    })
}

fn soft(world: &mut World, place: DVec3, velocity: Vec3) -> Actor {
    let data = cook::soft_box(Vec3::new(0.3, HEIGHT, 0.3), [3, 2, 3], Default::default()).unwrap();
    let mut desc =
        SoftDesc { pose: middle(place), velocity: moving(velocity), ..Default::default() };
    desc.settings.friction = 0.0;
    let it = world.create_soft(&SoftAsset::new(data).unwrap(), &desc).unwrap();
    Box::new(move |world, _| world.soft(it).unwrap().bounds().to_vec())
}

/// The paths of a mover and of what it goes through, of which either may be left out.
fn paths(kinds: [Option<Kind>; 2]) -> [Vec<DVec3>; 2] {
    let mut world = World::default();
    let floor = Shape::plane(Vec3::Y, 0.0, ICE).unwrap();
    world.create_body(&floor, &BodyDesc { kind: BodyKind::Static, ..Default::default() }).unwrap();
    let starts = [(DVec3::Z, Vec3::NEG_Z * SPEED), (DVec3::ZERO, Vec3::ZERO)];
    let actors = [0, 1].map(|at| kinds[at].map(|add| add(&mut world, starts[at].0, starts[at].1)));
    let mut paths = [Vec::new(), Vec::new()];
    for frame in 1..=40 {
        for ((actor, (start, velocity)), path) in actors.iter().zip(starts).zip(&mut paths) {
            let place = start + (velocity * FRAME * frame as f32).as_dvec3();
            actor.iter().for_each(|actor| path.extend(actor(&mut world, place)));
        }
        world.step(FRAME, Stages::ALL).unwrap();
    }
    paths
}

fn acts_on(actor: Kind, subject: Kind) -> bool {
    [0, 1].into_iter().any(|role| {
        let (mut alone, mut both) = ([None; 2], [Some(actor); 2]);
        (alone[role], both[role]) = (Some(subject), Some(subject));
        largest_gap(&paths(alone)[role], &paths(both)[role]) > 0.002
    })
}

#[test]
fn each_kind_acts_on_those_that_the_manual_says_and_on_no_others() {
    let manual = include_str!("../../docs/world.md");
    let cells = |line: &'static str| Vec::from_iter(line.split('|').map(str::trim).skip(2));
    let heading = manual.lines().find(|line| line.starts_with("| Acts on")).unwrap();
    assert_eq!(cells(heading)[..KINDS.len()], KINDS.map(|kind| kind.0));
    let mut wrong = Vec::new();
    for (name, actor) in KINDS {
        let row = manual.lines().find(|line| line.starts_with(&format!("| **{name}**"))).unwrap();
        for ((other, subject), cell) in KINDS.into_iter().zip(cells(row)) {
            if acts_on(actor, subject) == cell.starts_with("no") {
                wrong.push(format!("{name} on {other}: the manual says {cell:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
