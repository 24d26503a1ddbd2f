//! Characters among each other.

use std::sync::Arc;

use crumple::character::{Character, CharacterDesc, CharacterSettings, Move};
use crumple::collision::{Material, Shape};
use crumple::glam::{DVec3, Vec3};
use crumple::rigid::{BodyDesc, BodyKind};
use crumple::{Handle, Label, Pose, Stages, ThreadPool, World, WorldDesc};

use crate::counting::bytes_taken;
use crate::course::*;

/// A crowd on a turntable with a kerb, which all make for the middle.
pub struct Throng {
    pub world: World,
    pub members: Vec<Handle<Character>>,
    moves: Vec<Move>,
}

impl Throng {
    pub fn new(desc: WorldDesc, side: u8, spin: f32) -> Self {
        let mut world = World::new(desc).unwrap();
        let velocity = crumple::rigid::Velocity { linear: Vec3::ZERO, angular: Vec3::Y * spin };
        let table = BodyDesc {
            kind: BodyKind::Kinematic,
            pose: at(0.0, -0.5, 0.0),
            velocity,
            ..Default::default()
        };
        world
            .create_body(&Shape::cylinder(30.0, 0.5, Material::default()).unwrap(), &table)
            .unwrap();
        world
            .create_body(
                &cuboid(1.0, 0.3, 30.0),
                &BodyDesc { kind: BodyKind::Static, ..Default::default() },
            )
            .unwrap();
        world
            .create_body(
                &cuboid(0.5, 0.5, 0.5),
                &BodyDesc { pose: at(0.0, 0.5, 0.0), ..Default::default() },
            )
            .unwrap();
        let member = |i: u8| {
            let pose = at(f64::from(i % side) * 1.1 - 4.0, 0.3, f64::from(i / side) * 0.9 + 1.0);
            world
                .create_character(&capsule(0.3, 1.8), &CharacterDesc { pose, ..Default::default() })
                .unwrap()
        };
        let members = Vec::from_iter((0..side * side).map(member));
        Self { world, moves: Vec::with_capacity(members.len()), members }
    }

    pub fn feet(&self, member: Handle<Character>) -> DVec3 {
        self.world.character(member).unwrap().pose().position
    }

    pub fn frame(&mut self) {
        self.moves.clear();
        for &member in &self.members {
            let from_middle =
                self.world.character(member).unwrap().pose().position + self.world.origin();
            self.moves.push(Move::driven(member, -from_middle.as_vec3().normalize() * 4.0, false));
        }
        self.world.move_characters(&self.moves, 1.0 / 60.0).unwrap();
        self.world.step(1.0 / 60.0, Stages::ALL).unwrap();
    }
}

#[test]
fn a_throng_keeps_apart_and_moves_alike_on_any_number_of_threads() {
    let run = |workers: Option<usize>, spin: f32| {
        let scheduler = workers.map(|count| Arc::new(ThreadPool::new(count).unwrap()) as _);
        let mut throng = Throng::new(WorldDesc { scheduler, ..Default::default() }, 8, spin);
        let mut nearest = f64::MAX;
        for _ in 0..150 {
            throng.frame();
            let feet = Vec::from_iter(throng.members.iter().map(|&it| throng.feet(it).with_y(0.0)));
            let pairs = (0..64).flat_map(|i| (0..i).map(move |j| (i, j)));
            nearest = pairs.map(|(i, j)| feet[i].distance(feet[j])).fold(nearest, f64::min);
        }
        (nearest, throng.world.hash())
    };
    // The table carries some into those on the kerb, who then have to make way.
    for (spin, least) in [(0.0, 0.615), (0.3, 0.55)] {
        let alone = run(None, spin);
        assert!((least..0.63).contains(&alone.0), "{spin}: {alone:?}");
        assert_eq!([run(Some(2), spin), run(Some(5), spin)], [alone; 2]);
    }
}

#[test]
fn settled_frames_allocate_nothing() {
    let mut throng = Throng::new(WorldDesc::default(), 1, 0.3);
    (0..200).for_each(|_| throng.frame());
    assert_eq!(bytes_taken(|| (0..20).for_each(|_| throng.frame())), 0);
}

/// Walks two characters at each other, and returns where each ends.
fn meet(speed: f32, second: CharacterDesc) -> [f64; 2] {
    let mut course = Course::of(Way::Own, Made::Solid, &[floor()]);
    let desc = CharacterDesc { pose: at(4.05, 0.0, 0.0), ..second };
    let pair = [course.hero, course.world.create_character(&capsule(0.3, 1.8), &desc).unwrap()];
    let moves =
        [Move::by(pair[0], Vec3::X * speed / 60.0), Move::by(pair[1], Vec3::NEG_X * speed / 60.0)];
    (0..(240.0 / speed) as u32)
        .for_each(|_| course.world.move_characters(&moves, course.dt).unwrap());
    pair.map(|it| course.world.character(it).unwrap().pose().position.x)
}

#[test]
fn characters_block_or_pass_each_other_by_their_layers() {
    for speed in [2.0, 240.0] {
        let [first, second] = meet(speed, CharacterDesc::default());
        near!(second - first, 0.62, 0.004, speed);

        let settings = CharacterSettings { layers: 2, ..Default::default() };
        let mut course = Course::new(Way::Own).with(|it| it.mask = 1);
        let ghost = CharacterDesc { settings, pose: at(2.0, 0.0, 0.0), ..Default::default() };
        let ghost = course.world.create_character(&capsule(0.3, 1.8), &ghost).unwrap();
        near!(course.shift(Vec3::X * 4.0).x, 4.0, 1e-6, speed);
        course.world.move_character(&Move::by(ghost, Vec3::X * 4.0), course.dt).unwrap();
        near!(course.world.character(ghost).unwrap().pose().position.x, 6.0, 1e-6, speed);
    }
}

#[test]
fn a_cosmetic_character_is_in_nobodys_way() {
    let label = Label { cosmetic: true, ..Default::default() };
    near!(meet(2.0, CharacterDesc { label, ..Default::default() })[0], 4.0, 1e-4, ());
}

#[test]
fn two_that_start_in_one_place_part() {
    let mut course = Course::of(Way::Own, Made::Solid, &[floor()]);
    let twin = CharacterDesc { pose: Pose::IDENTITY, ..Default::default() };
    let pair = [course.hero, course.world.create_character(&capsule(0.3, 1.8), &twin).unwrap()];
    (0..3).for_each(|_| {
        course.world.move_characters(&pair.map(|it| Move::by(it, Vec3::ZERO)), 0.01).unwrap()
    });
    let [a, b] = pair.map(|it| course.world.character(it).unwrap().pose().position);
    assert!(a.distance(b) > 0.6 && a.y.abs() + b.y.abs() < 1e-3, "{a} {b}");
}
