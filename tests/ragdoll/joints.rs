//! The six kinds of joint, their limits and their muscles.

use crumple::Pose;
use crumple::glam::{Quat, Vec3};
use crumple::ragdoll::{
    BodyData, JointData, JointKind, Mode, Muscle, Part, RagdollAsset, RagdollData, ShapeData,
};
use crumple::rigid::Velocity;
use crumple::skeleton::{Bone, Skeleton, Space, Transform};

use crate::figure::*;
use crate::stage::*;

fn push(stage: &mut Stage, bone: &str, load: Velocity, seconds: f32) -> Vec<f32> {
    let body = stage.state(bone).body;
    stage.watch(seconds, |stage| {
        stage.world.body_mut(body).unwrap().add_force(load).unwrap();
        stage.state(bone).bend.to_degrees()
    })
}

fn torque(angular: Vec3) -> Velocity {
    Velocity { angular, ..Velocity::ZERO }
}

/// A forearm of 2 kg that lies along x from a fixed elbow, with its centre 0.15 m out.
fn forearm(joint: JointData, mode: Mode, rate: u32) -> Stage {
    let rotation = Quat::from_scaled_axis(Vec3::new(1.0, -2.0, 0.5));
    let bone = |name: &str, parent, x: f32| Bone {
        name: name.into(),
        parent,
        bind: Transform { rotation, ..Transform::at(Vec3::X * x) },
    };
    let skeleton =
        Skeleton::new(vec![bone("arm", None, -0.3), bone("forearm", Some(0), 0.0)], Space::Model)
            .unwrap();
    let capsule =
        |x: f32| ShapeData::Capsule { from: Vec3::X * x, to: Vec3::X * (x + 0.3), radius: 0.04 };
    let bodies = vec![
        BodyData::new(0, capsule(-0.3), 2.0, None),
        BodyData::new(1, capsule(0.0), 2.0, Some(joint)),
    ];
    let asset = RagdollAsset::new(RagdollData::new(skeleton, bodies)).unwrap();
    let mut stage = Stage::new(&asset, &at(Pose::at(PLACES[1]), Mode::Kinematic), rate);
    stage.set_mode(Part::Body(1), mode);
    stage
}

#[test]
fn knees_and_hips_rest_on_limits_stated_from_the_bind_pose_and_never_flip() {
    for (rigging, rate) in RIGGINGS.into_iter().zip(RATES) {
        let asset =
            RagdollAsset::new(RagdollData { self_collision: false, ..describe(rigging) }).unwrap();
        // A positive turn about x takes a leg backwards.
        for (bone, tip, sense, limits) in
            [("shin.r", "foot.r", 1.0, [0.0, 140.0]), ("thigh.l", "shin.l", -1.0, [-20.0, 120.0])]
        {
            let mut stage =
                Stage::new(&asset, &at(Pose::IDENTITY, Mode::Kinematic), rate).weightless();
            stage.set_mode(Part::Below(stage.bone(bone)), Mode::Dynamic);
            for side in [1, 0, 1] {
                let angles =
                    push(&mut stage, bone, torque(Vec3::X * sense * [-20.0, 20.0][side]), 2.0);
                assert!(
                    angles.iter().all(|angle| (limits[0] - 2.0..limits[1] + 2.0).contains(angle)),
                    "{bone}: {angles:?}"
                );
                let limb = (stage.place(tip) - stage.place(bone)).as_vec3();
                assert_near((-limb.z * sense).atan2(-limb.y).to_degrees(), limits[side], 2.0);
            }
        }
    }
}

#[test]
fn a_powered_forearm_sags_by_its_torque_over_its_stiffness_and_keeps_to_its_cap() {
    for rate in RATES {
        let sag = |max_torque: f32| {
            let muscle = Some(Muscle {
                stiffness: 100.0,
                damping: 2.0 * (100.0_f32 * 0.065).sqrt(),
                max_torque,
            });
            let joint = JointData {
                muscle,
                bend: [-2.5, 2.5],
                ..JointData::new(0, JointKind::Hinge, Vec3::X, Vec3::NEG_Y)
            };
            forearm(joint, FULL, rate).watch(2.0, |stage| {
                assert!(stage.state("forearm").torque.z.abs() <= 1.001 * max_torque);
                stage.state("forearm").bend.to_degrees()
            })
        };
        assert_near(sag(f32::INFINITY).pop().unwrap(), (2.0 * G * 0.15 / 100.0).to_degrees(), 0.02);
        assert!(largest(sag(1.5)) > 45.0);
    }
}

#[test]
fn each_kind_of_joint_moves_only_in_its_own_ways_and_as_far_as_it_says() {
    use JointKind::*;
    let ranges = [[-0.3, 0.9], [-0.5, 0.2], [-0.7, 0.4]];
    let kinds = [
        (BallAndSocket, [1, 1, 1]),
        (Hinge, [1, 0, 0]),
        (Pivot, [0, 0, 1]),
        (Condyloid, [1, 1, 0]),
        (Saddle, [1, 1, 0]),
        (Gliding, [0; 3]),
    ];
    for (kind, free) in kinds {
        let [bend, spread, twist] = ranges;
        let joint = JointData {
            bend,
            spread,
            twist,
            slide: 0.02,
            ..JointData::new(0, kind, Vec3::X, Vec3::Y)
        };
        let pushed = |load: Velocity| {
            let mut stage = forearm(joint, Mode::Dynamic, 60).weightless();
            push(&mut stage, "forearm", load, 1.0);
            stage
        };
        // Bend is about z, and spread takes the limb towards z.
        for (way, axis) in [Vec3::Z, Vec3::NEG_Y, Vec3::X].into_iter().enumerate() {
            for limit in ranges[way] {
                let stage = pushed(torque(axis * limit.signum() * 3.0));
                let (state, expected) = (stage.state("forearm"), limit * free[way] as f32);
                assert_near([state.bend, state.spread, state.twist][way], expected, 0.01);
                let bind = stage.asset.data().skeleton.bind_pose(Space::Model)[1].rotation;
                assert_below(
                    angle(
                        stage.pose(Space::Model)[1].rotation,
                        Quat::from_axis_angle(axis, expected) * bind,
                    ),
                    1.0,
                );
            }
        }
        let slid = pushed(Velocity { linear: Vec3::new(20.0, 20.0, -20.0), ..Velocity::ZERO });
        let expected = if kind == Gliding { Vec3::new(0.0, 0.02, -0.02) } else { Vec3::ZERO };
        assert_below(slid.pose(Space::Model)[1].translation.distance(expected), 0.001);

        let corner = pushed(torque(Vec3::new(0.0, 3.0, 3.0))).state("forearm");
        let level = (corner.bend / 0.9).hypot(corner.spread / 0.5);
        match kind {
            Condyloid | BallAndSocket => assert_near(level, 1.0, 0.01),
            Saddle => assert_near(level, 2.0_f32.sqrt(), 0.01),
            _ => {}
        }
    }
}

#[test]
fn friction_holds_a_joint_below_its_torque_and_damping_sets_its_pace_above() {
    let joint = JointData {
        friction: Some(1.0),
        damping: Some(2.0),
        ..JointData::new(0, JointKind::Hinge, Vec3::X, Vec3::Y)
    };
    let mut stage = forearm(joint, Mode::Dynamic, 60).weightless();
    assert_below(largest(push(&mut stage, "forearm", torque(Vec3::Z * 0.9), 0.5)), 0.01);
    push(&mut stage, "forearm", torque(Vec3::Z * 1.1), 1.0);
    assert_near(stage.body("forearm").velocity().angular.z, (1.1 - 1.0) / 2.0, 0.001);
}

#[test]
fn a_joint_away_from_its_bone_turns_the_bone_about_itself() {
    let joint = JointData {
        anchor: Some(Vec3::X * -0.1),
        bend: [0.0, 1.0],
        ..JointData::new(0, JointKind::Hinge, Vec3::X, Vec3::NEG_Y)
    };
    let mut stage = forearm(joint, Mode::Dynamic, 60);
    stage.run(1.0);
    let expected = Vec3::new(1.0_f32.cos() - 1.0, -1.0_f32.sin(), 0.0) * 0.1;
    assert_below(stage.pose(Space::Model)[1].translation.distance(expected), 0.001);
}
