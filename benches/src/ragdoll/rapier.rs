//! Ragdolls of Rapier's capsules and impulse joints.

use crumple_scenes::ragdoll::{Joint, RagdollScene};
use crumple_scenes::shape::{Capsule, Pose};
use glam::Vec3;
use rapier3d::prelude::{
    ColliderBuilder, GenericJointBuilder, JointAxesMask, JointAxis, RigidBodyBuilder,
};

use crate::rigid::rapier::{self, Rapier, pose, vector};

pub fn build(scene: &RagdollScene) -> Result<Rapier, &'static str> {
    let (mut world, mut bodies, poses) = (rapier::world(), Vec::new(), scene.poses());
    world.insert_collider(rapier::level(scene.terrain.mesh())?.friction(scene.friction), None);
    for ragdoll in poses.chunks(scene.parts.len()) {
        let first = bodies.len();
        for (part, place) in scene.parts.iter().zip(ragdoll) {
            let Capsule { start, end, radius } = part.capsule;
            let capsule =
                ColliderBuilder::capsule_from_endpoints(vector(start), vector(end), radius);
            let body = RigidBodyBuilder::dynamic().pose(pose(place)).can_sleep(false);
            let body = world.insert(body, capsule.mass(part.mass).friction(scene.friction)).0;
            bodies.push(body);
            if let Some(joint) = &part.joint {
                let anchor = part.pivot - scene.parts[joint.parent].pivot;
                world.insert_impulse_joint(bodies[first + joint.parent], body, join(joint, anchor));
            }
        }
    }
    Ok(Rapier { world, bodies, poses })
}

/// `anchor` is in the parent's frame.
fn join(joint: &Joint, anchor: Vec3) -> GenericJointBuilder {
    let axes = if joint.cone == 0.0 {
        GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES)
    } else {
        GenericJointBuilder::new(JointAxesMask::LOCKED_SPHERICAL_AXES)
            .coupled_axes(JointAxesMask::ANG_Y | JointAxesMask::ANG_Z)
            .limits(JointAxis::AngY, [0.0, joint.cone])
    };
    let frame = |position| pose(&Pose { rotation: joint.frame, position });
    axes.limits(JointAxis::AngX, joint.twist)
        .local_frame1(frame(anchor))
        .local_frame2(frame(Vec3::ZERO))
        .contacts_enabled(false)
}
