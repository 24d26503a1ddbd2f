//! Snapshots, origin shifts and bad input.

use crumple::character::{CharacterDesc, CharacterSettings, Move};
use crumple::collision::{Material, Shape};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::{ErrorKind, World, WorldDesc};

use crate::course::*;
use crate::crowds::Throng;

#[test]
fn a_restored_throng_goes_on_as_it_did_in_this_world_or_another() {
    let (mut throng, mut snapshot) = (Throng::new(WorldDesc::default(), 4, 0.3), Vec::new());
    (0..50).for_each(|_| throng.frame());
    throng.world.save(&mut snapshot);
    let replay = |throng: &mut Throng| {
        Vec::from_iter((0..50).map(|_| (throng.frame(), throng.world.hash()).1))
    };
    let expected = replay(&mut throng);

    throng.world.destroy_character(throng.members[3]).unwrap();
    let later = throng.world.create_character(&cuboid(1.0, 1.0, 1.0), &Default::default()).unwrap();
    throng.world.restore(&snapshot, &[]).unwrap();
    assert!(throng.world.character(later).is_err());
    assert_eq!(replay(&mut throng), expected);

    throng.world = World::default();
    throng.world.restore(&snapshot, &[]).unwrap();
    assert_eq!(replay(&mut throng), expected);
    let body = throng.world.character(throng.members[3]).unwrap().body().unwrap();
    assert!(throng.world.destroy_body(body).is_err());
}

#[test]
fn a_rider_does_not_feel_the_origin_shift() {
    let end = |shift: DVec3| {
        let mut throng = Throng::new(WorldDesc::default(), 1, 0.3);
        (0..30).for_each(|_| throng.frame());
        throng.world.shift_origin(shift).unwrap();
        (0..20).for_each(|_| throng.frame());
        throng.feet(throng.members[0]) + shift
    };
    near!(end(DVec3::new(5e3, 2e3, -5e3)).distance(end(DVec3::ZERO)), 0.0, 1e-6, ());
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let mut course = Course::of(Way::Own, Made::Solid, &[floor()]).landed();
    let (hero, hash, world) = (course.hero, course.world.hash(), &mut course.world);
    let plane = Shape::plane(Vec3::Y, 0.0, Material::default()).unwrap();
    let skinless = CharacterSettings { skin: 0.0, ..Default::default() };
    let fine = Move::by(hero, Vec3::X);
    let refusals = [
        (
            world.move_characters(&[fine, Move::by(hero, Vec3::NAN)], 0.01),
            "moves[1].displacement must be finite",
        ),
        (world.move_characters(&[fine, fine], 0.01), "moves[1].character must not be moved twice"),
        (
            world.move_character(&Move::driven(hero, Vec3::INFINITY, true), 0.01),
            "velocity must be finite",
        ),
        (world.move_character(&fine, -1.0), "dt must be from 0"),
        (
            world.create_character(&plane, &CharacterDesc::default()).map(drop),
            "character.shape must be",
        ),
        (world.resize_character(hero, &plane, 0.0).map(drop), "character.shape must be"),
        (world.set_character_settings(hero, &skinless), "character.skin must be from 0.001"),
        (world.set_character_up(hero, Vec3::ZERO), "up must be finite and not zero"),
        (world.turn_character(hero, Quat::NAN), "rotation must be a unit"),
        (world.teleport_character(hero, at(f64::NAN, 0.0, 0.0)), "pose.position must be finite"),
    ];
    for (refusal, message) in refusals {
        let error = refusal.unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidArgument && error.to_string().contains(message),
            "{error}"
        );
    }
    let stale = world.move_characters(&[fine, Move::by(Default::default(), Vec3::X)], 0.01);
    assert_eq!((stale.unwrap_err().kind(), world.hash()), (ErrorKind::InvalidHandle, hash));
    near!(course.shift(Vec3::X).x, 1.0, 1e-6, ());
}
