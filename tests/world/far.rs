//! A body that is sent far out of the world.

use crumple::collision::{Material, Shape};
use crumple::glam::{DVec3, Vec3};
use crumple::rigid::{BodyDesc, BodyKind, Velocity};
use crumple::{ErrorKind, MAX_COORDINATE, Pose, Stages, World};

use crate::common::FRAME;

/// Drops a pile of boxes, and gives where they end. Beside them, a stray body is sent off, or is not.
fn pile(sends: bool) -> Vec<Pose> {
    let mut world = World::default();
    let cube = Shape::cuboid(Vec3::splat(0.2), Material::default()).unwrap();
    let floor = Shape::cuboid(Vec3::new(5.0, 0.5, 5.0), Material::default()).unwrap();
    let mut add = |shape, kind, position| {
        world.create_body(shape, &BodyDesc { kind, pose: Pose::at(position), ..Default::default() })
    };
    add(&floor, BodyKind::Static, DVec3::NEG_Y * 0.5).unwrap();
    let stray = add(&cube, BodyKind::Dynamic, DVec3::X * 100.0).unwrap();
    let step = DVec3::new(0.1, 0.5, 0.05);
    let boxes = [1.0, 2.0, 3.0, 4.0].map(|at| add(&cube, BodyKind::Dynamic, step * at).unwrap());
    if sends {
        let hash = world.hash();
        let refused = world.body_mut(stray).unwrap().teleport(Pose::at(DVec3::X * 1e12));
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::InvalidArgument);
        assert_eq!(world.hash(), hash);

        // So it gets there under its own steam, from as far out as it may be put.
        let mut body = world.body_mut(stray).unwrap();
        body.teleport(Pose::at(DVec3::X * MAX_COORDINATE)).unwrap();
        body.set_velocity(Velocity { linear: Vec3::X * 400.0, angular: Vec3::ZERO }).unwrap();
    }
    (0..120).for_each(|_| world.step(FRAME, Stages::ALL).unwrap());
    let parked = world.body_events().pop().map(|event| event.body);
    assert_eq!(parked, sends.then_some(stray));
    boxes.map(|it| world.body(it).unwrap().pose()).to_vec()
}

#[test]
fn a_body_that_leaves_the_world_is_parked_and_disturbs_no_other() {
    assert_eq!(pile(true), pile(false));
}
