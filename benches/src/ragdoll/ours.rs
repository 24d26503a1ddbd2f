//! A ragdoll scene in Crumple, as bodies and joints through its C functions.

use crumple::ffi::*;
use crumple_scenes::ragdoll::{Joint, Part, RagdollScene};
use crumple_scenes::shape::Pose;
use glam::{Quat, Vec3};

use crate::Result;
use crate::host::{World, check, pose, size};
use crate::rigid::Bodies;

pub fn build(world: World, scene: &RagdollScene) -> Result<Bodies> {
    world.add_level(scene.terrain.mesh(), scene.friction)?;
    let shapes = scene.parts.iter().map(|part| shape(part, scene.friction));
    let (shapes, mut bodies) = (shapes.collect::<Result<Vec<_>>>()?, Vec::new());
    let settings = CrumpleBodySettings {
        angular_damping: 0.0,
        can_sleep: 0,
        reports_contacts: 0,
        ..Default::default()
    };
    for ragdoll in scene.poses().chunks(scene.parts.len()) {
        let first = bodies.len();
        for ((part, &shape), place) in scene.parts.iter().zip(&shapes).zip(ragdoll) {
            let mass = CrumpleMassDesc {
                given: CRUMPLE_GIVEN_MASS,
                mass: part.mass,
                ..Default::default()
            };
            let desc = CrumpleBodyDesc {
                shape,
                pose: pose(place),
                mass: &mass,
                settings: &settings,
                ..Default::default()
            };
            let mut body = CrumpleBody::default();
            // SAFETY: every pointer is to a live local.
            check(unsafe { crumple_body_create(world.handle, &desc, &mut body) })?;
            bodies.push(body);
            if let Some(joint) = &part.joint {
                join(&world, joint, [bodies[first + joint.parent], body], place)?;
            }
        }
    }
    shapes.into_iter().try_for_each(|shape| check(crumple_shape_destroy(shape)))?;
    Bodies::of(world, bodies)
}

fn shape(part: &Part, friction: f32) -> Result<CrumpleShape> {
    let material = CrumpleMaterial { friction, ..Default::default() };
    let (axis, length) = (part.capsule.end - part.capsule.start).normalize_and_length();
    let mut child = CrumpleShapeChild {
        position: part.capsule.start.midpoint(part.capsule.end).into(),
        rotation: Quat::from_rotation_arc(Vec3::Y, axis).into(),
        ..Default::default()
    };
    let mut shape = CrumpleShape::default();
    // SAFETY: every pointer is to a live local.
    unsafe {
        check(crumple_shape_create_capsule(
            part.capsule.radius,
            length / 2.0,
            &material,
            &mut child.shape,
        ))?;
        check(crumple_shape_create_compound(&child, 1, size::<CrumpleShapeChild>(), &mut shape))?;
    }
    check(crumple_shape_destroy(child.shape)).map(|()| shape)
}

fn join(world: &World, joint: &Joint, bodies: [CrumpleBody; 2], child: &Pose) -> Result<()> {
    let (mut axes, size) = (CrumpleJointSettings::default(), size::<CrumpleJointSettings>());
    let Joint { twist: [min, max], cone, .. } = *joint;
    let frame = pose(&Pose { rotation: child.rotation * joint.frame, ..*child });
    // SAFETY: every pointer is to a live local.
    unsafe {
        check(if cone == 0.0 {
            crumple_joint_settings_init_hinge(&mut axes, size, min, max)
        } else {
            crumple_joint_settings_init_cone(&mut axes, size, cone, cone, min, max)
        })?;
        let desc = CrumpleJointDesc {
            settings: &axes,
            bodies,
            first_frame: frame,
            second_frame: frame,
            space: CRUMPLE_SPACE_WORLD,
            ..Default::default()
        };
        check(crumple_joint_create(world.handle, &desc, &mut CrumpleJoint::default()))
    }
}
