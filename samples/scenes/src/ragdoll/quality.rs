//! Measures of how well ragdolls were simulated. Each takes a pose for every part, a ragdoll at a
//! time. A pose that is not a number spoils each measure, so that a blow-up cannot pass for a good
//! result.

use glam::Vec3;

use super::{Joint, Part, RagdollScene};
use crate::cloth::quality::largest;
use crate::rigid::quality::Spread;
use crate::shape::Pose;

/// How far apart the two sides of each joint are, in metres.
pub fn gaps(scene: &RagdollScene, poses: &[Pose]) -> Spread {
    over_joints(scene, poses, |part, joint, parent, child| {
        parent.transform(part.pivot - scene.parts[joint.parent].pivot).distance(child.position)
    })
}

/// How far each joint is turned past its limits, in radians.
pub fn overruns(scene: &RagdollScene, poses: &[Pose]) -> Spread {
    over_joints(scene, poses, |_, joint, parent, child| {
        let turn = (parent.rotation * joint.frame).inverse() * child.rotation * joint.frame;
        let turn = if turn.w < 0.0 { -turn } else { turn };
        let twist = 2.0 * libm::atan2f(turn.x, turn.w);
        let swing = 2.0 * libm::atan2f(libm::hypotf(turn.y, turn.z), libm::hypotf(turn.x, turn.w));
        largest([swing - joint.cone, joint.twist[0] - twist, twist - joint.twist[1]])
    })
}

/// How far the lower end of each capsule is in the ground, in metres, measured straight down from
/// its centre. That is never too much, and exact on level ground. Off the ground it is infinite.
pub fn depths(scene: &RagdollScene, poses: &[Pose]) -> Spread {
    let depth = |(part, pose): (&Part, &Pose)| {
        largest(ends(part, pose).map(|end| {
            scene.terrain.height(end).map_or(f32::INFINITY, |y| y - (end.y - part.capsule.radius))
        }))
    };
    Spread::of(&parts(scene, poses).map(depth).collect::<Vec<_>>())
}

/// The speed of each capsule's faster end between two moments `dt` seconds apart, in m/s.
pub fn speeds(scene: &RagdollScene, before: &[Pose], after: &[Pose], dt: f32) -> Spread {
    let speed = |((part, before), (_, after)): ((&Part, &Pose), (&Part, &Pose))| {
        let moves = ends(part, before).into_iter().zip(ends(part, after));
        largest(moves.map(|(from, to)| from.distance(to))) / dt
    };
    Spread::of(&parts(scene, before).zip(parts(scene, after)).map(speed).collect::<Vec<_>>())
}

fn ends(part: &Part, pose: &Pose) -> [Vec3; 2] {
    [part.capsule.start, part.capsule.end].map(|end| pose.transform(end))
}

fn parts<'a>(
    scene: &'a RagdollScene,
    poses: &'a [Pose],
) -> impl Iterator<Item = (&'a Part, &'a Pose)> {
    assert_eq!(poses.len(), scene.places.len() * scene.parts.len());
    scene.parts.iter().cycle().zip(poses)
}

/// `measure` gets a part, its joint, its parent's pose and its own.
fn over_joints(
    scene: &RagdollScene,
    poses: &[Pose],
    measure: impl Fn(&Part, &Joint, &Pose, &Pose) -> f32,
) -> Spread {
    let of_part = |(index, (part, pose)): (usize, (&Part, &Pose))| {
        let (joint, first) = (part.joint.as_ref()?, index - index % scene.parts.len());
        Some(measure(part, joint, &poses[first + joint.parent], pose))
    };
    Spread::of(&parts(scene, poses).enumerate().filter_map(of_part).collect::<Vec<_>>())
}
