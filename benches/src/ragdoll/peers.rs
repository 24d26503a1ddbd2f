//! The Rust side of the C++ ragdoll adapters. The structs mirror `peers/ragdoll.h`.

use std::ffi::c_void;

use crumple_scenes::ragdoll::{self, RagdollScene};
use crumple_scenes::shape::{Capsule, Pose};
use crumple_scenes::{FRAME_TIME, GRAVITY};
use glam::{Quat, Vec3};

use crate::native::{Adapter, MeshView, Span, adapter, span};
use crate::options::Engine;
use crate::race::Entry;
use crate::rigid::{Peer, RigidEngine};

#[repr(C)]
struct Part {
    pivot: Vec3,
    capsule: Capsule,
    mass: f32,
    parent: i32,
    frame: Quat,
    twist: [f32; 2],
    cone: f32,
}

impl From<&ragdoll::Part> for Part {
    fn from(&ragdoll::Part { pivot, capsule, mass, joint, .. }: &ragdoll::Part) -> Self {
        let (parent, frame, twist, cone) = match joint {
            Some(joint) => (joint.parent as i32, joint.frame, joint.twist, joint.cone),
            None => (-1, Quat::IDENTITY, [0.0; 2], 0.0),
        };
        Self { pivot, capsule, mass, parent, frame, twist, cone }
    }
}

#[repr(C)]
struct Desc<'a> {
    level: MeshView<'a>,
    parts: Span<'a, Part>,
    poses: Span<'a, Pose>,
    gravity: Vec3,
    frame_time: f32,
    friction: f32,
}

type Create = unsafe extern "C" fn(&Desc) -> *mut c_void;

fn adapter(engine: Engine) -> Result<Adapter<Create>, &'static str> {
    match engine {
        Engine::Box3d => {
            adapter!(
                box3d,
                bench_box3d_version,
                bench_box3d_ragdolls_create(&Desc),
                "BOX3D_DIR is not set"
            )
        }
        Engine::Jolt => {
            adapter!(
                jolt,
                bench_jolt_version,
                bench_jolt_ragdolls_create(&Desc),
                "JOLT_DIR is not set"
            )
        }
        Engine::Rapier => Err("the feature `rapier` is off"),
        _ => Err("it has no ragdoll adapter"),
    }
}

/// Builds the scene in a peer.
pub fn build(engine: Engine, scene: &RagdollScene) -> Entry<Box<dyn RigidEngine>> {
    #[cfg(feature = "rapier")]
    if engine == Engine::Rapier {
        return Ok((crate::rigid::rapier::version(), Box::new(super::rapier::build(scene)?)));
    }
    let Adapter { version, create } = adapter(engine)?;
    let (parts, poses) = (scene.parts.iter().map(Part::from).collect::<Vec<_>>(), scene.poses());
    let desc = Desc {
        level: scene.terrain.mesh().into(),
        parts: span(&parts),
        poses: span(&poses),
        gravity: GRAVITY,
        frame_time: FRAME_TIME,
        friction: scene.friction,
    };
    // SAFETY: every span is of a live array, and the adapter copies what it keeps. It makes a body
    // for each pose.
    Ok((version, Box::new(unsafe { Peer::new(create(&desc), poses) })))
}
