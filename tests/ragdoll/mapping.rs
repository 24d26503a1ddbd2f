//! Skeletons, and the way from the bodies back to them.

use crumple::Pose;
use crumple::glam::{DVec3, Quat, Vec3, vec3};
use crumple::ragdoll::{Animation, Mode, Part, RagdollAsset, RagdollData};
use crumple::scene::{Cast, Owner};
use crumple::skeleton::{Bone, Skeleton, Space, Transform};
use crumple_scenes::random::Random;

use crate::figure::*;
use crate::stage::*;

fn tumbling(rigging: Rigging, place: DVec3) -> Stage {
    let root = hips_at(place + DVec3::Y * 1.2, Quat::from_scaled_axis(vec3(0.6, 0.3, 0.4)));
    Stage::new(&figure(rigging), &at(root, Mode::Dynamic), 60).with_floor(place)
}

#[test]
fn transforms_multiply_as_their_matrices_do_and_divide_again() {
    let mut random = Random::new(1);
    for case in 0..200 {
        let mut any = || Transform {
            translation: random.vector(-2.0, 2.0),
            rotation: random.rotation(),
            scale: random.vector(-3.0, 3.0),
        };
        let (mut outer, mut inner) = (any(), any());
        // Neither of these shears.
        match case % 2 {
            0 => outer.scale = outer.scale.signum() * 1.7,
            _ => inner.rotation = Quat::from_xyzw(0.5, -0.5, 0.5, 0.5),
        }
        assert!(
            (outer * inner).to_matrix().abs_diff_eq(outer.to_matrix() * inner.to_matrix(), 1e-4)
        );
        let (outer, inner) = (any(), any());
        assert!((outer * inner).seen_from(&outer).to_matrix().abs_diff_eq(inner.to_matrix(), 2e-3));
    }
}

#[test]
fn a_skeleton_names_what_is_wrong_with_it() {
    let refusal = |parents: &[Option<u32>], x: f32| {
        let bone =
            |&parent| Bone { parent, bind: Transform::at(Vec3::X * x), ..Default::default() };
        Skeleton::new(parents.iter().map(bone).collect(), Space::Local).unwrap_err().to_string()
    };
    assert_eq!(refusal(&[], 0.0), "skeleton.bones must not be empty");
    assert_eq!(refusal(&[None, Some(2)], 0.0), "skeleton.bones[1].parent must be below 2, got 2");
    assert_eq!(
        refusal(&[None, Some(2), Some(1)], 0.0),
        "skeleton.bones[1] has a circle among its ancestors"
    );
    assert!(
        refusal(&[None], f32::NAN).starts_with("skeleton.bones[0].bind.translation must be finite")
    );
}

#[test]
fn every_rigging_shows_the_same_fall_near_and_far() {
    // With no contacts, whose order differs from place to place and sways an impact.
    let stages = [0, 1, 2].map(|case| {
        let data = RagdollData { self_collision: false, ..describe(RIGGINGS[case]) };
        let root = Pose { position: PLACES[case], rotation: Quat::from_rotation_x(1.0) };
        let mut stage = Stage::new(&RagdollAsset::new(data).unwrap(), &at(root, Mode::Dynamic), 60);
        stage.set_mode(Part::Body(stage.bone("hips")), Mode::Kinematic);
        stage.run(1.0);
        stage
    });
    for bone in stages[0].asset.data().skeleton.bones().iter().skip(1) {
        for (stage, place) in stages.iter().zip(PLACES) {
            assert_below(
                (stage.place(&bone.name) - place).distance(stages[0].place(&bone.name)),
                0.0005,
            );
        }
    }
}

#[test]
fn bodies_move_their_bones_those_between_keep_the_bind_pose_and_leaves_the_animation() {
    for (rigging, place) in RIGGINGS.into_iter().zip(PLACES) {
        let mut stage = tumbling(rigging, place);
        let (asset, root) = (stage.asset.clone(), stage.get().animation().root);
        let skeleton = &asset.data().skeleton;
        stage.run(0.3);
        stage.play(
            1.5,
            |stage, time| stage.animate(root, &walk(&asset, time)),
            |stage, _| {
                let (mut local, bind) =
                    (stage.pose(Space::Local), skeleton.bind_pose(Space::Local));
                let (ragdoll, index) = (stage.get(), |name: &str| stage.bone(name) as usize);
                for leaf in ["root", "hair", "finger.l", "toe.r"].map(index) {
                    assert_eq!(local[leaf], ragdoll.animation().pose[leaf]);
                }
                for between in ["spine", "neck", "clavicle.l"].map(index) {
                    assert_below(angle(local[between].rotation, bind[between].rotation), 0.001);
                }
                for (from, to, length) in [
                    ("thigh.r", "shin.r", 0.42),
                    ("shin.r", "foot.r", 0.42),
                    ("arm.r", "forearm.r", 0.28),
                    ("forearm.l", "hand.l", 0.26),
                ] {
                    assert_near(stage.place(from).distance(stage.place(to)), length, 1e-5);
                    assert_below(
                        stage
                            .body(from)
                            .centre()
                            .distance(stage.place(from).midpoint(stage.place(to))),
                        0.02,
                    );
                }
                skeleton.convert(&mut local, Space::Local, Space::Model).unwrap();
                assert_below(
                    furthest(&stage.places_of(&local), &stage.places_of(&stage.pose(Space::Model))),
                    1e-5,
                );
            },
        );
    }
}

#[test]
fn a_mirror_may_be_stated_on_other_axes_in_the_animation_than_in_the_bind_pose() {
    let asset = figure(Rigging::Odd);
    let pose = walk(&asset, 0.2);
    let restate = |bone: &Transform| Transform {
        rotation: bone.rotation * Quat::from_xyzw(1.0, 0.0, 0.0, 0.0),
        scale: bone.scale * vec3(1.0, -1.0, -1.0),
        ..*bone
    };
    let [first, second] = [pose.clone(), pose.iter().map(restate).collect()].map(|pose| {
        let mut stage = Stage::new(&asset, &at(Pose::IDENTITY, Mode::Kinematic), 60);
        stage.animate(Pose::IDENTITY, &pose);
        stage.run(0.1);
        stage.set_mode(Part::Whole, Mode::Dynamic);
        stage.run(0.3);
        (stage.bodies().iter().map(|body| body.centre()).collect::<Vec<_>>(), stage.places())
    });
    assert_below(furthest(&first.0, &second.0).max(furthest(&first.1, &second.1)), 1e-4);
}

#[test]
fn followers_ride_on_a_body_that_they_do_not_descend_from() {
    let mut data = describe(Rigging::LooseFeet);
    let foot = data.bodies.pop().unwrap();
    data.bodies[foot.joint.unwrap().parent as usize].followers.push(foot.bone);
    let root = hips_at(DVec3::Y * 1.2, Quat::from_rotation_x(0.6));
    let mut stage = Stage::new(&RagdollAsset::new(data).unwrap(), &at(root, Mode::Dynamic), 60)
        .with_floor(DVec3::ZERO);
    stage.run(2.0);
    assert_below(
        stage
            .body("shin.r")
            .centre()
            .distance(stage.place("shin.r").midpoint(stage.place("foot.r"))),
        0.002,
    );
    assert_near(stage.place("shin.r").distance(stage.place("toe.r")), 0.46_f32.hypot(0.18), 1e-5);
}

#[test]
fn weights_fade_each_limb_between_the_animation_and_the_simulation() {
    let mut stage = Stage::new(&figure(Rigging::Odd), &at(Pose::IDENTITY, Mode::Kinematic), 60);
    let (left, right) = (Part::Below(stage.bone("arm.l")), Part::Below(stage.bone("arm.r")));
    [left, right].into_iter().for_each(|arm| stage.set_mode(arm, Mode::Dynamic));
    stage.run(8.0);
    let droop = |stage: &Stage, side: &str| {
        let limb = stage.place(&format!("forearm.{side}")) - stage.place(&format!("arm.{side}"));
        assert_near(limb.length(), 0.28, 1e-5);
        (-limb.y).atan2(limb.x.abs())
    };
    let hanging = [droop(&stage, "l"), droop(&stage, "r")];
    stage.change().set_weight(left, 0.0, 1.0).unwrap();
    let shares = stage.watch(1.0, |stage| droop(stage, "l") / hanging[0]);
    assert!(hanging[0] > 1.2 && shares.is_sorted_by(|a, b| a >= b));
    assert_near(shares[29], 0.5, 0.02);
    assert_below(shares[59], 1e-5);
    assert_near(droop(&stage, "r"), hanging[1], 1e-3);
}

#[test]
fn a_read_between_steps_lies_between_them_but_shows_the_latest_animation() {
    let mut stage = tumbling(Rigging::Plain, DVec3::ZERO);
    stage.run(0.2);
    let read = |stage: &Stage, blend| {
        let mut pose = stage.pose(Space::Model);
        stage.get().read_pose(&mut pose, Space::Model, blend).unwrap();
        stage.places_of(&pose)[stage.bone("hips") as usize]
    };
    let before = stage.place("hips");
    stage.step();
    assert_below(read(&stage, 0.25).distance(before.lerp(stage.place("hips"), 0.25)), 1e-5);

    stage.set_mode(Part::Whole, Mode::Kinematic);
    stage.world.animate_ragdoll(stage.ragdoll, &Animation::at(Pose::at(DVec3::X))).unwrap();
    assert_eq!(read(&stage, 0.25), DVec3::new(1.0, 1.0, 0.0));
}

#[test]
fn a_ray_names_the_bone_that_it_hit() {
    let stage = Stage::new(&figure(Rigging::Odd), &at(Pose::at(PLACES[1]), Mode::Kinematic), 60)
        .with_floor(PLACES[1]);
    let named = |x: f64| {
        let hit = stage
            .world
            .cast(&Cast::new(PLACES[1] + DVec3::new(x, 3.0, 0.0), DVec3::NEG_Y * 4.0))
            .unwrap();
        let Owner::Body(body) = hit.unwrap().owner else { unreachable!() };
        stage.world.ragdoll_bone(body)
    };
    let bone = |name| Some((stage.ragdoll, stage.bone(name)));
    assert_eq!(
        [0.0, 0.6, -0.35, 2.0].map(named),
        [bone("head"), bone("forearm.l"), bone("arm.r"), None]
    );
}
