//! Bones and links against colliders.

use std::f32::consts::{FRAC_PI_4, TAU};

use crumple::Collider;
use crumple::chain::{BoneCollider, ChainLink, ChainSettings, Fibre};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::skeleton::Space;

use crate::rig::*;

fn capsule(a: Vec3, b: Vec3, radius: f32) -> Collider {
    Collider::Capsule { a: a.into(), b: b.into(), radius_a: radius, radius_b: radius }
}

/// The shortest way from the second segment to the first, by search.
fn separation([a, b]: [Vec3; 2], [c, d]: [Vec3; 2]) -> Vec3 {
    let from_axis = |step: u32| {
        let point = a.lerp(b, step as f32 / 32.0);
        let share = (point - c).dot(d - c) / (d - c).length_squared().max(1e-12);
        point - c.lerp(d, share.clamp(0.0, 1.0))
    };
    (0..=32).map(from_axis).min_by(|a, b| a.length().total_cmp(&b.length())).unwrap()
}

/// The ends of every bone and link.
fn edges(rig: &Rig) -> Vec<[Vec3; 2]> {
    let (points, asset) = (rig.points(), rig.get().asset().clone());
    let bones = asset.data().bones.iter().map(|it| [it.bone, it.bone + 1]);
    let links = asset.linked_bones().map(|bones| bones.map(|bone| bone + 1));
    bones.chain(links).map(|ends| ends.map(|end| points[end as usize])).collect()
}

#[test]
fn a_leg_cannot_slip_between_linked_chains() {
    let cases = [(1.5, 0.0, 60.0), (1.5, 0.15, 30.0), (1.5, 0.0, 144.0), (3.0, 0.3, 60.0)];
    for (hertz, heading, rate) in cases {
        let knee = |time: f32| {
            let swing = Quat::from_rotation_z(FRAC_PI_4 * (TAU * hertz * time).sin());
            Quat::from_rotation_y(heading) * swing * Vec3::NEG_Y * 0.45
        };
        let mut rig = Rig::new(skirt(Fibre { damping: 5.0, ..limp() }));
        let (mut last, mut nearest) = (Vec::new(), f32::MAX);
        let kick = |rig: &Rig, time| rig.set_colliders(&[capsule(Vec3::ZERO, knee(time), 0.07)]);
        rig.play(
            10.0,
            || 1.0 / rate,
            kick,
            |rig, time| {
                let ways =
                    edges(rig).into_iter().map(|edge| separation(edge, [Vec3::ZERO, knee(time)]));
                let ways = Vec::from_iter(ways);
                nearest = ways.iter().map(|way| way.length()).fold(nearest, f32::min);
                let crossed = |(a, b): (&Vec3, &Vec3)| a.midpoint(*b).length() < 0.035;
                assert!(!ways.iter().zip(&last).any(crossed), "{hertz} Hz, at {time} s");
                last = ways;
            },
        );
        assert!((0.075..0.081).contains(&nearest), "{hertz} Hz at {rate}: {nearest}");
    }
}

#[test]
fn links_keep_a_skirt_from_flying_wider_than_its_hem() {
    let mut rig = Rig::new(skirt(Fibre { damping: 5.0, ..limp() }));
    let turn = |time: f32| Quat::from_rotation_y(5.0 * time * time.min(1.0));
    let spin = |rig: &Rig, t| {
        rig.set_root(crumple::Pose { rotation: turn(2.0 * t), ..Default::default() })
    };
    let mut widest: f32 = 0.0;
    rig.play(
        4.0,
        || FRAME,
        spin,
        |rig, _| {
            widest = edges(rig)[40..].iter().map(|[a, b]| a.distance(*b)).fold(widest, f32::max);
        },
    );
    assert_near(widest, 0.9 * (TAU / 16.0).sin(), 0.002);
}

#[test]
fn linked_chains_rest_on_a_sphere_without_jitter() {
    for (stiffness, centre) in
        [(5.0, Vec3::new(0.06, -0.25, 0.0)), (40.0, Vec3::new(0.05, -0.33, 0.02))]
    {
        let roots = [Vec3::Z * 0.03, Vec3::Z * -0.03];
        let mut data = strands(&roots, 5, Vec3::NEG_Y * 0.1, Fibre { stiffness, ..damped() });
        data.links.push(ChainLink { shortest: 1.0, longest: 1.0, ..ChainLink::between(1, 7) });
        let mut rig = Rig::with(data, ChainSettings { sleep_speed: 0.0, ..Default::default() });
        rig.set_colliders(&[Collider::sphere(centre.into(), 0.1)]);
        rig.run(5.0);
        let rest = rig.points();
        rig.play(
            10.0,
            random_frames(0.008, 0.025),
            |_, _| (),
            |rig, _| {
                let gap = largest_gap(&rig.points(), &rest);
                assert!(gap < 1e-4, "{gap}");
            },
        );
        let distances = edges(&rig).into_iter().map(|edge| separation(edge, [centre; 2]).length());
        assert_near(distances.fold(1.0, f32::min), 0.11, 0.001);
    }
}

#[test]
fn a_collider_wins_over_a_limit() {
    for (radius, mut frames) in [0.05, 0.01, 0.1, 0.03, 0.05].into_iter().zip(frame_rates()) {
        let fibre = Fibre { max_angle: 30f32.to_radians(), ..Fibre::default() };
        let mut rig = Rig::new(strand(1, Vec3::NEG_Y * 0.3, fibre));
        let (sin, cos) = 50f32.to_radians().sin_cos();
        let end = Vec3::new(sin, -cos, 0.0) * 0.2 - Vec3::new(cos, sin, 0.0) * (radius + 0.01);
        let axis =
            |time: f32| [-0.2, 0.2].map(|z| end + Vec3::new(0.35 * (time - 1.0).min(0.0), 0.0, z));
        let mut held = Vec::new();
        let push =
            |rig: &Rig, time| rig.set_colliders(&[capsule(axis(time)[0], axis(time)[1], radius)]);
        rig.play(3.0, &mut frames, push, |rig, time| {
            assert!(separation(edges(rig)[0], axis(time)).length() > radius + 0.008);
            held.extend((time > 1.05).then(|| rig.tip()));
        });
        let wander = largest_gap(&held, &vec![rig.tip(); held.len()]);
        assert!(wander < 5e-4, "{wander}");
        assert_near(degrees(rig.tip(), Vec3::NEG_Y), 50.0, 0.5);

        rig.set_colliders(&[]);
        rig.play(
            1.0,
            frames,
            |_, _| (),
            |rig, time| {
                assert!(time < 0.2 || degrees(rig.tip(), Vec3::NEG_Y) < 31.0);
            },
        );
    }
}

#[test]
fn a_fast_thin_limb_does_not_pass_through() {
    let mut rig = Rig::new(hanging(damped()));
    let bar = |x: f32| [capsule(Vec3::new(x, -0.25, -1.0), Vec3::new(x, -0.25, 1.0), 0.01)];
    rig.set_colliders(&bar(-0.25));
    rig.step(FRAME);
    rig.set_colliders(&bar(0.05));
    rig.step(FRAME);
    assert!(rig.points()[3].midpoint(rig.points()[4]).x > 0.05, "{:?}", rig.points());
}

#[test]
fn it_lies_on_a_floor_and_beside_a_tapered_limb() {
    let mut rig = Rig::new(strand(5, Vec3::X * 0.1, damped()));
    rig.set_colliders(&[Collider::Plane { point: DVec3::NEG_Y * 0.2, normal: Vec3::Y }]);
    rig.run(4.0);
    assert_near(rig.tip().y, -0.19, 0.001);

    // A cone of 30° whose side passes through the root.
    let mut rig = Rig::new(strand(1, Vec3::new(0.3, -0.3, 0.0), Fibre { radius: 0.0, ..damped() }));
    let (a, b) = (DVec3::NEG_Y * 0.1, DVec3::NEG_Y * 0.6);
    rig.set_colliders(&[Collider::Capsule { a, b, radius_a: 0.05, radius_b: 0.3 }]);
    rig.change(|settings| settings.friction = 100.0);
    rig.run(3.0);
    assert_near(degrees(rig.tip(), Vec3::NEG_Y), 30.0, 0.3);
}

#[test]
fn colliders_on_bones_follow_the_pose_and_push_only_their_groups() {
    let mut data = strands(&[Vec3::Z * 0.01; 2], 1, Vec3::NEG_Y * 0.3, damped());
    data.bones[1].fibre.collides_with = 1;
    let shape = capsule(Vec3::new(0.0, -0.1, -1.0), Vec3::new(0.0, -0.1, 1.0), 0.02);
    let mut bones = data.skeleton.bones().to_vec();
    bones.push(bone(None, Vec3::NEG_X * 0.2));
    data.skeleton = crumple::skeleton::Skeleton::new(bones, Space::Local).unwrap();
    data.colliders.push(BoneCollider { bone: 5, shape, groups: 2 });
    let mut rig = Rig::new(data);
    let mut pose = rig.bind(Space::Local);
    pose[5].scale *= 2.0;
    let slide = |rig: &Rig, time: f32| {
        pose[5].translation.x = 0.2 * (time - 1.0).min(0.0);
        rig.set_pose(&pose, Space::Local);
    };
    rig.play(3.0, || FRAME, slide, |_, _| ());
    assert_near(rig.points()[2].x, 0.3 * 0.05 / 0.2, 0.001);
    assert_near(rig.points()[4].x, 0.0, 1e-6);
}

#[test]
fn hair_that_grows_from_inside_a_collider_lies_still_outside_it() {
    let mut data = strands(&[Vec3::new(0.06, 0.06, 0.0)], 4, Vec3::X * 0.08, damped());
    let shape = Collider::sphere(DVec3::ZERO, 0.1);
    data.colliders.push(BoneCollider { bone: 0, shape, groups: 1 });
    let mut rig = Rig::new(data);
    rig.run(5.0);
    assert!(rig.points()[2..].iter().all(|point| point.length() > 0.109));
    assert!(rig.get().is_asleep() && rig.tip().y < -0.2);
}
