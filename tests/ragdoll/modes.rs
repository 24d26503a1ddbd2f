//! Animated, limp and powered parts, and the ways between them.

use crumple::Pose;
use crumple::collision::{Material, Shape};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::ragdoll::{Animation, Blow, Mode, Part, RagdollDesc, RagdollEventKind};
use crumple::rigid::{BodyDesc, BodyKind};
use crumple::skeleton::{Space, Transform};

use crate::figure::*;
use crate::stage::*;

fn walking(place: DVec3) -> impl Fn(&Stage, f32) {
    move |stage, time| {
        stage.animate(Pose::at(place + DVec3::Z * 1.5 * f64::from(time)), &walk(&stage.asset, time))
    }
}

fn walker(rigging: Rigging, place: DVec3, mode: Mode, rate: u32) -> Stage {
    let asset = figure(rigging);
    let animation =
        Animation { root: Pose::at(place), pose: &walk(&asset, 0.0), space: Space::Model };
    Stage::new(&asset, &RagdollDesc { animation, ..at(Pose::IDENTITY, mode) }, rate)
}

/// The angle in degrees by which each bone is shown off its walk.
fn errors(stage: &Stage, time: f32) -> Vec<f32> {
    let (shown, wanted) = (stage.pose(Space::Model), walk(&stage.asset, time));
    shown.iter().zip(wanted).map(|(shown, wanted)| angle(shown.rotation, wanted.rotation)).collect()
}

#[test]
fn going_limp_keeps_the_animations_pose_and_velocity() {
    for (case, speed) in [5.0, 5.0, 5.0, 0.0, 0.0, 20.0].into_iter().enumerate() {
        let (asset, place) = (figure(RIGGINGS[case % 3]), PLACES[case % 3]);
        let root = |time: f32| Pose::at(place + DVec3::Z * speed * f64::from(time));
        let pose = |time: f32| {
            posed(&asset, &[("spine", Vec3::X * 0.3), ("arm.l", Vec3::Y * (1.5 - 6.0 * time))])
        };
        let mut stage = Stage::new(&asset, &at(root(0.0), Mode::Kinematic), RATES[(case + 1) % 3]);
        stage.play(0.3, |stage, time| stage.animate(root(time), &pose(time)), |_, _| ());

        let before = stage.places();
        stage.set_mode(Part::Whole, Mode::Dynamic);
        assert_below(furthest(&before, &stage.places()), 1e-4);
        let spin = Quat::from_rotation_x(0.3) * Vec3::Y * -6.0;
        for name in ["hips", "head", "shin.r", "hand.r", "arm.l", "forearm.l", "hand.l"] {
            let (body, spin) =
                (stage.body(name), if name.ends_with(".l") { spin } else { Vec3::ZERO });
            let expected = Vec3::Z * speed as f32
                + spin.cross((body.centre() - stage.place("arm.l")).as_vec3());
            assert_below(
                body.velocity().linear.distance(expected),
                0.01 * f64::from(expected.length()) + 1e-3,
            );
            assert_below(body.velocity().angular.distance(spin), 0.01);
        }
        let start = stage.velocity().with_y(0.0);
        let drift = largest(stage.watch(0.5, |stage| stage.velocity().with_y(0.0).distance(start)));
        assert_below(drift, 0.01 * f64::from(start.length()));
    }
}

#[test]
fn a_ragdoll_spawned_as_it_falls_takes_its_velocity_from_the_frame_before() {
    let mut stage = walker(Rigging::Odd, PLACES[1], Mode::Dynamic, 60);
    let (root, pose) = (Pose::at(PLACES[1] - DVec3::Z * 0.003), walk(&stage.asset, -0.002));
    stage
        .change()
        .set_velocity_from(&Animation { root, pose: &pose, space: Space::Model }, 0.002)
        .unwrap();
    assert_below(stage.body("hips").velocity().linear.distance(Vec3::Z * 1.5), 0.01);
    // The thighs swing against each other at 3 rad/s.
    assert_near(
        (stage.body("thigh.l").velocity().angular - stage.body("thigh.r").velocity().angular)
            .length(),
        6.0,
        0.02,
    );
}

#[test]
fn one_limp_arm_leaves_the_walk_alone_stays_on_and_hangs() {
    for ((rigging, place), rate) in RIGGINGS.into_iter().zip(PLACES).zip([60, 30, 120]) {
        let mut stage = walker(rigging, place, Mode::Kinematic, rate);
        stage.set_mode(Part::Below(stage.bone("clavicle.l")), Mode::Dynamic);
        let arm =
            ["arm.l", "forearm.l", "hand.l", "finger.l"].map(|name| stage.bone(name) as usize);
        stage.play(5.0, walking(place), |stage, time| {
            let (shown, mut wanted) = (stage.pose(Space::Model), walk(&stage.asset, time));
            arm[1..].iter().for_each(|&bone| wanted[bone] = shown[bone]);
            assert_below(furthest(&stage.places_of(&shown), &stage.places_of(&wanted)), 1e-5);
            assert_below(stage.state("arm.l").gap, 0.005);
        });
        stage.run(5.0);
        let hanging = (stage.place("hand.l") - stage.place("arm.l")).as_vec3();
        assert_below(hanging.angle_between(Vec3::NEG_Y).to_degrees(), 10.0);
    }
}

#[test]
fn a_powered_ragdoll_follows_its_walk_and_a_weaker_one_less_closely() {
    for ((rigging, place), rate) in RIGGINGS.into_iter().zip(PLACES).zip(RATES) {
        let error = |strength| {
            let mut stage = walker(rigging, place, Mode::Powered { strength }, rate);
            let errors =
                stage.play(3.0, walking(place), |stage, time| errors(stage, time)).concat();
            let behind = stage.place("hips").distance(place + DVec3::new(0.0, 1.0, 4.5));
            (
                (errors.iter().map(|error| error * error).sum::<f32>() / errors.len() as f32)
                    .sqrt(),
                behind,
            )
        };
        let (full, weak) = (error(1.0), error(0.1));
        assert!(full.0 < 2.5 && full.1 < 0.02 && weak.0 > 2.0 * full.0, "{full:?}, {weak:?}");
    }
}

#[test]
fn a_powered_ragdoll_sleeps_in_a_still_pose_and_wakes_to_a_new_one() {
    let asset = figure(Rigging::Odd);
    let mut stage = Stage::new(&asset, &RagdollDesc { mode: FULL, ..Default::default() }, 60);
    stage.play(3.0, |stage, _| stage.animate(Pose::IDENTITY, &walk(&asset, 0.0)), |_, _| ());
    assert!(stage.get().is_asleep());
    stage.animate(Pose::IDENTITY, &walk(&asset, 0.3));
    stage.run(1.0);
    assert_below(largest(errors(&stage, 0.3)), 4.0);
}

#[test]
fn a_blow_moves_the_limb_more_the_more_it_weakens_it_and_the_limb_recovers() {
    for mode in [FULL, Mode::Kinematic] {
        let flinch = |weakness| {
            let mut stage = Stage::new(&figure(Rigging::Odd), &at(Pose::at(PLACES[1]), mode), 60);
            stage.run(0.5);
            let start = stage.places();
            let blow = Blow { weakness, ..Blow::new(stage.bone("finger.l"), Vec3::Z * 3.0) };
            stage.change().hit(&blow).unwrap();
            assert_eq!(
                (stage.state("hand.l").strength < 1.0, stage.state("arm.r").strength),
                (true, 1.0)
            );
            let moved = largest(stage.watch(1.5, |stage| furthest(&start, &stage.places())));
            assert_below(furthest(&start, &stage.places()), 0.002);
            assert_eq!(stage.state("hand.l").strength, 1.0);
            assert_eq!(stage.body("hand.l").kind() == BodyKind::Kinematic, mode == Mode::Kinematic);
            moved
        };
        let (firm, weak) = (flinch(0.3), flinch(1.0));
        assert!(firm > 0.01 && weak > 1.5 * firm, "{firm}, {weak}");
    }
}

#[test]
fn getting_up_reports_the_facing_and_blends_smoothly_to_the_target() {
    for case in 0..6 {
        let (asset, place, face_up) = (figure(RIGGINGS[case % 3]), PLACES[case % 3], case < 3);
        let heading = Quat::from_rotation_y(case as f32);
        let rotation = heading * Quat::from_rotation_x(if face_up { -1.5 } else { 1.5 });
        let desc = RagdollDesc {
            animation: Animation::at(hips_at(place + DVec3::Y * 0.4, rotation)),
            ..Default::default()
        };
        let mut stage = Stage::new(&asset, &desc, 60).with_floor(place);
        stage.run(4.0);
        let (lying, target) = (stage.places(), walk(&asset, 0.0));
        stage.animate(desc.animation.root, &target);
        let posture = stage.get().posture().unwrap();
        assert_eq!((posture.at_rest, posture.face_up), (true, face_up));
        assert_below(posture.root.position.y - place.y, 0.01);
        assert_below(angle(posture.root.rotation, heading), 30.0);
        assert_below((posture.root.position - stage.place("hips")).with_y(0.0).length(), 0.001);
        while stage.world.ragdoll_events().pop().is_some() {}

        let fingers = stage.places();
        stage.animate(posture.root, &target);
        stage.change().set_mode(Part::Whole, Mode::Kinematic, 0.4).unwrap();
        assert_below(furthest(&lying, &fingers).max(furthest(&lying, &stage.places())), 0.001);
        let mut frames = vec![stage.pose(Space::Local)];
        frames.extend(stage.watch(0.4, |stage| {
            // The bodies are where the bones are shown.
            let shin = stage.place("shin.l").midpoint(stage.place("foot.l"));
            assert_below(stage.body("shin.l").centre().distance(shin), 0.005);
            for (from, to, length) in [
                ("thigh.l", "shin.l", 0.42),
                ("shin.r", "foot.r", 0.42),
                ("spine", "chest", 0.09),
                ("clavicle.l", "arm.l", 0.16),
                ("neck", "head", 0.07),
            ] {
                assert_near(stage.place(from).distance(stage.place(to)) / length, 1.0, 0.001);
            }
            stage.pose(Space::Local)
        }));
        assert_below(furthest(&stage.places(), &stage.carried(stage.places_of(&target))), 1e-5);
        assert_eq!(
            stage.world.ragdoll_events().pop().map(|event| event.kind),
            Some(RagdollEventKind::Rejoined)
        );

        let turn = |bone: usize, a: &[Transform], b: &[Transform]| {
            angle(a[bone].rotation, b[bone].rotation)
        };
        let jointed = |bone: &usize| {
            !asset.data().skeleton.bones()[*bone].name.starts_with("foot") || case % 3 != 2
        };
        for bone in (0..target.len()).filter(jointed) {
            let most = 2.0 * turn(bone, &frames[0], &frames[24]) / 24.0;
            assert_below(
                largest(frames.windows(2).map(|pair| turn(bone, &pair[0], &pair[1]))),
                f64::from(most) + 1e-3,
            );
        }
    }
}

#[test]
fn a_severed_limb_falls_away_whole_and_a_reset_mends_it() {
    let mut stage =
        walker(Rigging::Odd, DVec3::ZERO, Mode::Kinematic, 60).with_floor(DVec3::NEG_Y * 0.2);
    let elbow = stage.bone("forearm.l");
    stage.change().sever(elbow).unwrap();
    stage.set_mode(Part::Whole, FULL);
    stage.play(3.0, walking(DVec3::ZERO), |_, _| ());
    assert!(
        stage.place("hand.l").y < 0.0
            && stage.place("arm.l").distance(stage.place("forearm.l")) > 3.0
    );
    assert_near(stage.place("hand.l").distance(stage.place("forearm.l")), 0.26, 1e-4);
    assert_eq!(
        ["arm.l", "forearm.l", "hand.l"].map(|name| stage.state(name).severed),
        [false, true, true]
    );
    assert_eq!(stage.world.swept_bounds(u32::MAX, 0.1).unwrap().count(), 2);

    stage.change().reset(Pose::at(DVec3::X)).unwrap();
    stage.run(0.5);
    assert_below(largest(errors(&stage, 3.0)), 4.0);
    assert_below(stage.gap(), 0.001);
}

#[test]
fn animated_limbs_push_what_they_meet_but_a_jump_to_the_animation_flings_nothing() {
    let mut stage =
        Stage::new(&figure(Rigging::Plain), &at(Pose::IDENTITY, Mode::Dynamic), 60).weightless();
    let desc = BodyDesc { pose: Pose::at(DVec3::new(0.0, 1.3, 0.5)), ..Default::default() };
    let ball =
        stage.world.create_body(&Shape::sphere(0.1, Material::default()).unwrap(), &desc).unwrap();
    stage.animate(Pose::at(DVec3::Z), &[]);
    stage.set_mode(Part::Whole, Mode::Kinematic);
    stage.run(0.1);
    assert_eq!(
        (stage.world.body(ball).unwrap().velocity().linear, stage.speed()),
        (Vec3::ZERO, 0.0)
    );
    stage.play(
        0.5,
        |stage, time| stage.animate(Pose::at(DVec3::Z * f64::from(1.0 - time)), &[]),
        |_, _| (),
    );
    assert_near(stage.world.body(ball).unwrap().velocity().linear.z, -1.0, 0.02);
}

#[test]
fn a_limp_ragdoll_hangs_from_one_animated_hand_or_foot_and_swings_ever_less() {
    for (bone, tilt, rate) in [("hand.r", 0.0, 60), ("hand.l", 0.0, 120), ("foot.l", 2.7, 50)] {
        let root = Pose { rotation: Quat::from_rotation_x(tilt), ..Pose::IDENTITY };
        let mut stage = Stage::new(&figure(Rigging::Plain), &at(root, Mode::Dynamic), rate);
        let (grip, start) = (stage.place(bone), stage.energy(-2.0));
        stage.set_mode(Part::Body(stage.bone(bone)), Mode::Kinematic);
        let mut peak = start + 1.0;
        for _ in 0..3 {
            let seen = stage.watch(3.0, |stage| (stage.gap(), stage.energy(-2.0)));
            assert_below(largest(seen.iter().map(|it| it.0)), 0.03);
            let energy = largest(seen.iter().map(|it| it.1)) as f32;
            assert!(energy < std::mem::replace(&mut peak, energy), "{bone}");
        }
        assert!(stage.place("hips").y < grip.y - 0.6);
        assert_below(stage.place(bone).distance(grip), 0.02);
    }
}
