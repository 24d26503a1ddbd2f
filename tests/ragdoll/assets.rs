//! Building, storing and refusing assets.

use crumple::glam::{DVec3, Quat, Vec3};
use crumple::ragdoll::{Mode, RagdollAsset, RagdollData, ShapeData};
use crumple::{Asset, ErrorKind, Pose};

use crate::figure::*;
use crate::stage::*;

#[test]
fn an_asset_comes_back_the_same_from_its_bytes_and_from_its_description() {
    for asset in RIGGINGS.map(figure) {
        let bytes = asset.to_bytes();
        for again in [RagdollAsset::from_bytes(&bytes), RagdollAsset::new(asset.data().clone())]
            .map(Result::unwrap)
        {
            assert_eq!((again.content_hash(), again.data()), (asset.content_hash(), asset.data()));
        }
        assert!(asset.data().bodies[1].joint.unwrap().muscle.is_some());
        assert_eq!(
            RagdollAsset::from_bytes(&bytes[..bytes.len() - 1]).unwrap_err().kind(),
            ErrorKind::InvalidData
        );
    }
}

#[test]
fn a_bad_description_is_named() {
    type Spoil = fn(&mut RagdollData);
    let cases: [(Spoil, &str); 10] = [
        (|data| data.unit = 0.0, "ragdoll.unit must be from"),
        (|data| data.forward = Vec3::Y, "ragdoll.forward must not lie along its up"),
        (|data| data.bodies.clear(), "ragdoll.bodies must have exactly one with no joint, got 0"),
        (|data| data.bodies[2].bone = 99, "ragdoll.bodies[2].bone must be below 25"),
        (|data| data.bodies[2].bone = data.bodies[1].bone, "ragdoll.bodies[2].bone names bone 3"),
        (|data| data.bodies[3].mass = f32::NAN, "ragdoll.bodies[3].mass must be from"),
        (
            |data| data.bodies[1].joint.as_mut().unwrap().parent = 2,
            "ragdoll.bodies[1] has a circle",
        ),
        (
            |data| data.bodies[1].joint.as_mut().unwrap().bend = [1.0, 0.5],
            "ragdoll.bodies[1].joint.bend[1] must be from 1",
        ),
        (
            |data| {
                data.bodies[1].shapes[0] = ShapeData::Sphere { centre: Vec3::ZERO, radius: -1.0 }
            },
            "ragdoll.bodies[1].shapes[0].sphere.radius must",
        ),
        (|data| data.ignored_pairs.push([0, 15]), "ragdoll.ignored_pairs[0] must be below 15"),
    ];
    for (spoil, message) in cases {
        let mut data = describe(Rigging::Plain);
        spoil(&mut data);
        let error = RagdollAsset::new(data).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn neighbours_and_bodies_that_overlap_at_rest_pass_through_each_other_and_no_others_do() {
    let mut data = describe(Rigging::Plain);
    // A belly that takes in the tops of both thighs, and hips of a box and a hull.
    data.bodies[1].shapes.push(ShapeData::Sphere { centre: Vec3::Y, radius: 0.25 });
    data.bodies[0].shapes = vec![
        ShapeData::Box {
            centre: Vec3::Y,
            rotation: Quat::IDENTITY,
            half_extents: Vec3::splat(0.1),
        },
        ShapeData::Hull {
            points: [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z]
                .map(|point| Vec3::Y + point * 0.12)
                .to_vec(),
        },
    ];
    data.ignored_pairs.push([2, 5]);
    let asset = RagdollAsset::new(data).unwrap();
    assert_eq!(
        [[0, 1], [1, 6], [5, 2], [1, 5], [6, 12]].map(|pair| asset.collides(pair)),
        [false, false, false, true, true]
    );

    let mut stage = Stage::new(&asset, &at(Pose::IDENTITY, Mode::Dynamic), 60).weightless();
    let start = stage.places();
    stage.run(0.5);
    assert_below(furthest(&start, &stage.places()), 1e-4);

    // One leg is pushed against the other.
    let shin = stage.state("shin.l").body;
    let nearest = stage.watch(1.0, |stage| {
        let push = crumple::rigid::Velocity { linear: Vec3::NEG_X * 50.0, angular: Vec3::ZERO };
        stage.world.body_mut(shin).unwrap().add_force(push).unwrap();
        stage.body("shin.l").centre().distance(stage.body("shin.r").centre())
    });
    assert!(
        nearest.iter().any(|&gap| gap < 0.15) && nearest.iter().all(|&gap| gap > 0.1),
        "{nearest:?}"
    );

    let other =
        stage.world.create_ragdoll(&asset, &at(Pose::at(DVec3::Z * 9.0), Mode::Dynamic)).unwrap();
    stage.change().reset(Pose::at(DVec3::Z * 9.3)).unwrap();
    stage.run(1.0);
    let hips = stage.world.ragdoll(other).unwrap().bodies().next().unwrap();
    assert!(stage.world.body(hips).unwrap().centre().distance(stage.body("hips").centre()) > 0.4);
}
