//! Rigs as artists make them, and the poses that come out.

use crumple::chain::*;
use crumple::glam::{Quat, Vec3};
use crumple::skeleton::{Skeleton, Space, Transform};
use crumple::{ErrorKind, Pose};

use crate::rig::*;

#[test]
fn branches_hang_from_where_their_parent_carries_them() {
    // A level bone with two chains at its end, and one from its middle.
    let bones = [(None, 0.0), (Some(0), 0.2), (Some(1), 0.1), (Some(0), 0.2), (Some(3), 0.15)];
    let bones = bones.into_iter().chain([(Some(0), 0.1), (Some(5), 0.05)]);
    let bones = bones.map(|(parent, x)| bone(parent, Vec3::X * x)).collect();
    let mut data = ChainData::new(Skeleton::new(bones, Space::Local).unwrap());
    data.grow(0, [damped(); 2], 0.0).unwrap();
    data.bones[0].fibre.stiffness = G;
    let mut rig = Rig::new(data);
    rig.run(5.0);
    let (points, along) = (rig.points(), Vec3::new(1.0, -1.0, 0.0).normalize());
    for (end, head, length) in [(2, 0.2, 0.1), (4, 0.2, 0.15), (6, 0.1, 0.05)] {
        assert!(points[end].distance(along * head - Vec3::Y * length) < 0.002, "{points:?}");
    }
}

#[test]
fn centimetres_mirrors_and_turned_bones_hang_alike_in_both_spaces() {
    for scale in [Vec3::ONE, Vec3::new(-1.0, 1.0, 1.0), Vec3::splat(-3.0)] {
        let rotation = Quat::from_scaled_axis(Vec3::new(0.4, 1.1, -0.7));
        let mut bones =
            vec![bone(Some(1), Vec3::Z * 10.0), bone(Some(2), Vec3::Y), bone(None, Vec3::X)];
        bones.iter_mut().for_each(|bone| bone.bind.rotation = rotation);
        bones[2].bind.scale = scale;
        let mut data = ChainData::new(Skeleton::new(bones, Space::Local).unwrap());
        data.unit = 0.01;
        data.grow(1, [damped(); 2], 0.07).unwrap();
        let (skeleton, tail) = (data.skeleton.clone(), data.bones[1].tail);
        let mut rig = Rig::new(data);
        rig.run(6.0);

        let (model, mut local) = (rig.pose(Space::Model), rig.pose(Space::Local));
        let drop = tail.place(0, &model) - model[1].translation;
        assert!(drop.distance(Vec3::NEG_Y * (7.0 + 10.0 * scale.x.abs())) < 0.1, "{drop}");
        assert_eq!(local[2], rig.bind(Space::Local)[2]);
        skeleton.convert(&mut local, Space::Local, Space::Model).unwrap();
        assert!(local[0].to_matrix().abs_diff_eq(model[0].to_matrix(), 1e-4));
    }
}

#[test]
fn the_weight_blends_towards_the_animation() {
    let mut rig = Rig::new(strand(1, Vec3::X, Fibre { stiffness: G, ..damped() }));
    rig.run(8.0);
    rig.change(|settings| settings.weight = 0.5);
    assert_near(degrees(rig.tip(), Vec3::X), 22.5, 0.2);
    rig.change(|settings| settings.weight = 0.0);
    assert_eq!(rig.pose(Space::Model), rig.bind(Space::Model));
}

#[test]
fn it_is_pulled_to_the_animation_and_not_to_the_bind_pose() {
    let mut rig = Rig::new(hanging(Fibre { gravity_scale: 0.0, ..Fibre::default() }));
    let mut pose = rig.bind(Space::Local);
    pose[1..].iter_mut().for_each(|bone| bone.rotation = Quat::from_rotation_x(0.5));
    rig.set_pose(&pose, Space::Local);
    rig.run(4.0);
    for (shown, animated) in rig.pose(Space::Local).iter().zip(&pose) {
        assert!(shown.rotation.abs_diff_eq(animated.rotation, 0.002));
    }
}

#[test]
fn bones_that_are_scaled_to_nothing_come_back() {
    let mut rig = Rig::new(skirt(Fibre::default()));
    let (bind, mut hidden) = (rig.points(), rig.bind(Space::Local));
    hidden[0].scale = Vec3::ZERO;
    rig.set_pose(&hidden, Space::Local);
    rig.run(0.5);
    assert!(rig.pose(Space::Local).iter().all(|bone| bone.rotation.is_normalized()));
    rig.set_pose(&rig.bind(Space::Local), Space::Local);
    rig.run(5.0);
    assert!(largest_gap(&rig.points(), &bind) < 0.002);
}

#[test]
fn bad_descriptions_are_refused_by_name() {
    type Spoil = fn(&mut ChainData);
    let cases: [(Spoil, &str); 7] = [
        (|data| data.bones.clear(), "chain.bones must not be empty"),
        (|data| data.bones[1].bone = 99, "chain.bones[1].bone must be below"),
        (|data| data.bones[1] = data.bones[0], "listed once"),
        (|data| data.bones[2].tail = Tail::Bone(0), "chain.bones[2].tail must be a bone below"),
        (|data| data.bones[2].tail = Tail::Point(Vec3::NAN), "tail's distance"),
        (|data| data.bones[0].fibre.radius = -1.0, "chain.bones[0].radius"),
        (|data| data.links.push(ChainLink::between(0, 1)), "chain.links[0].bones must swing"),
    ];
    for (spoil, words) in cases {
        let mut data = hanging(damped());
        spoil(&mut data);
        let error = ChainAsset::new(data).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn bad_input_changes_nothing() {
    let rig = Rig::new(hanging(damped()));
    let (hash, mut pose) = (rig.world.hash(), rig.bind(Space::Local));
    pose[6] = Transform::at(Vec3::NAN);
    for pose in [&pose[..], &pose[..3]] {
        let root = Pose::at(Vec3::X.into());
        let refused =
            rig.get().animate(&crumple::skeleton::Animation { root, pose, space: Space::Local });
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::InvalidArgument);
    }
    assert!(
        rig.get().set_settings(&ChainSettings { wind: Vec3::NAN, ..Default::default() }).is_err()
    );
    assert_eq!(rig.world.hash(), hash);
}
