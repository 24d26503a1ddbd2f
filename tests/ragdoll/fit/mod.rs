//! Fitting ragdolls to rigs.

mod creatures;
mod humans;
mod rigs;

use crumple::cook::RagdollFit;
use crumple::glam::{Quat, Vec3};
use crumple::ragdoll::{Animation, BodyData, JointKind, RagdollAsset, RagdollDesc, ShapeData};
use crumple::rigid::{BodyDesc, BodyKind};
use crumple::skeleton::{Space, Transform};
use crumple::{Pose, Stages, World};

fn body(fit: &RagdollFit, bone: u32) -> &BodyData {
    let found = fit.data.bodies.iter().find(|body| body.bone == bone);
    found.unwrap_or_else(|| panic!("bone {bone} has no body"))
}

/// Where a hinge's child points when it is bent a quarter turn. It must not bend the other way.
fn folded(body: &BodyData) -> Vec3 {
    let joint = body.joint.unwrap();
    assert_eq!(joint.kind, JointKind::Hinge);
    assert!(joint.bend[1] - joint.bend[0] > 2.0 && joint.bend[0] <= 0.0, "{:?}", joint.bend);
    Quat::from_axis_angle(joint.bend_axis, joint.bend[0] + 90f32.to_radians()) * joint.axis
}

fn radius(body: &BodyData) -> f32 {
    match body.shapes[0] {
        ShapeData::Sphere { radius, .. } | ShapeData::Capsule { radius, .. } => radius,
        ShapeData::Box { half_extents, .. } => half_extents.max_element(),
        ShapeData::Hull { .. } => unreachable!(),
    }
}

fn mass(fit: &RagdollFit) -> f32 {
    fit.data.bodies.iter().map(|body| body.mass).sum()
}

/// Drops it, tilted, on a floor. Gives where each bone is once it rests.
fn dropped(fit: &RagdollFit) -> Vec<Vec3> {
    let mut world = World::default();
    let floor = crumple::collision::Shape::plane(Vec3::Y, 0.0, Default::default()).unwrap();
    world.create_body(&floor, &BodyDesc { kind: BodyKind::Static, ..Default::default() }).unwrap();
    let root = Pose { position: [0.0, 1.0, 0.0].into(), rotation: Quat::from_rotation_z(0.5) };
    let desc = RagdollDesc { animation: Animation::at(root), ..Default::default() };
    let ragdoll =
        world.create_ragdoll(&RagdollAsset::new(fit.data.clone()).unwrap(), &desc).unwrap();
    (0..420).for_each(|_| world.step(1.0 / 60.0, Stages::ALL).unwrap());

    let ragdoll = world.ragdoll(ragdoll).unwrap();
    assert!(ragdoll.posture().unwrap().at_rest && ragdoll.bounds().min.y.abs() < 0.1);
    let mut pose = vec![Transform::IDENTITY; fit.data.skeleton.bones().len()];
    ragdoll.read_pose(&mut pose, Space::Model, 1.0).unwrap();
    pose.iter().map(|bone| root.transform(bone.translation).as_vec3()).collect()
}
