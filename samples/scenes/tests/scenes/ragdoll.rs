//! The ragdolls start sound, and the measures see each way that one can go wrong.

use crumple_scenes::ragdoll::{self, Part, quality};
use crumple_scenes::shape::{Capsule, Pose};
use glam::{Quat, Vec3};

fn placed(part: &Part, pose: &Pose) -> Capsule {
    let Capsule { start, end, radius } = part.capsule;
    Capsule { start: pose.transform(start), end: pose.transform(end), radius }
}

#[test]
fn a_hundred_figures_of_70_kg_start_whole_and_apart() {
    let scene = ragdoll::ragdolls();
    let (parts, poses) = (&scene.parts, scene.poses());
    assert_eq!((poses.len(), scene.terrain.mesh().triangles.len()), (1500, 8192));
    assert!((parts.iter().map(|part| part.mass).sum::<f32>() - 70.0).abs() < 1e-4);
    let joints = || parts.iter().filter_map(|part| part.joint);
    assert_eq!((joints().count(), joints().filter(|joint| joint.cone == 0.0).count()), (14, 4));
    assert!(quality::gaps(&scene, &poses).max < 1e-5);
    assert!(quality::overruns(&scene, &poses).max < 1e-5);
    assert_eq!(quality::depths(&scene, &poses).max, 0.0);

    let pile: Vec<Capsule> = (0..60).map(|i| placed(&parts[i % 15], &poses[i])).collect();
    for (b, second) in pile.iter().enumerate() {
        let parent = parts[b % 15].joint.map(|joint| b - b % 15 + joint.parent);
        for (a, first) in pile[..b].iter().enumerate().filter(|&(a, _)| Some(a) != parent) {
            let mut axis = (0..=50).map(|i| first.start.lerp(first.end, i as f32 / 50.0));
            assert!(axis.all(|point| second.depth(point) + first.radius < -0.03), "{a} and {b}");
        }
    }
}

#[test]
fn knees_bend_back_and_elbows_forward() {
    for part in ragdoll::humanoid() {
        let Some(hinge) = part.joint.filter(|joint| joint.cone == 0.0) else { continue };
        let bent = Quat::from_axis_angle(hinge.frame * Vec3::X, 1.5) * part.capsule.end;
        assert!(if part.name.ends_with("shin") { bent.z < -0.2 } else { bent.z > 0.2 });
    }
}

#[test]
fn gaps_overruns_depths_and_speeds_are_measured() {
    let mut scene = ragdoll::ragdolls_of(1);
    scene.places[0] = Pose { position: Vec3::Y, ..Pose::default() };
    let start = scene.poses();
    let head = scene.parts.iter().position(|part| part.name == "head").unwrap();
    let with_head = |shift: Vec3, rotation: Quat| {
        let mut poses = start.clone();
        poses[head] = Pose { position: poses[head].position + shift, rotation };
        poses
    };

    let shifted = with_head(Vec3::X * 0.07, Quat::IDENTITY);
    let gaps = quality::gaps(&scene, &shifted);
    assert!((gaps.max - 0.07).abs() < 1e-5 && (gaps.mean - 0.005).abs() < 1e-5);
    assert!((quality::speeds(&scene, &start, &shifted, 0.1).max - 0.7).abs() < 1e-4);

    // The neck swings 40° and twists 60°.
    for (axis, degrees, past) in
        [(Vec3::Z, 39.0, 0.0), (Vec3::X, 50.0, 10.0), (Vec3::Y, -65.0, 5.0)]
    {
        let turned = with_head(Vec3::ZERO, Quat::from_axis_angle(axis, f32::to_radians(degrees)));
        assert!((quality::overruns(&scene, &turned).max.to_degrees() - past).abs() < 0.01);
    }

    let chin = 1.0 + 1.55 - scene.terrain.height(Vec3::ZERO).unwrap();
    let buried = with_head(Vec3::NEG_Y * (chin + 0.03), Quat::IDENTITY);
    assert!((quality::depths(&scene, &buried).max - 0.03).abs() < 1e-5);
    assert!(quality::gaps(&scene, &with_head(Vec3::NAN, Quat::IDENTITY)).max.is_nan());
}
