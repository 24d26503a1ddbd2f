//! A ragdoll scene in Crumple, through its C functions.

use crumple::ffi::*;
use crumple_scenes::ragdoll::{Part, RagdollScene};
use crumple_scenes::shape::Pose;
use glam::{Quat, Vec3};

use crate::Result;
use crate::host::{World, check, pose, size};
use crate::rigid::{Bodies, RigidEngine};

/// A world with a scene's ragdolls in it. Each part is a bone, and has a body.
pub struct Ragdolls {
    bodies: Bodies,
    reads: Vec<CrumpleRagdollRead>,
    /// What `reads` point into.
    _bones: Vec<Pose>,
    /// Each part's frame in its body's.
    frames: Vec<Pose>,
}

impl Ragdolls {
    pub fn new(world: World, scene: &RagdollScene) -> Result<Self> {
        world.add_level(scene.terrain.mesh(), scene.friction, 1)?;
        let (asset, mut bones) = (asset(scene)?, scene.poses());
        let (mut reads, mut bodies) = (Vec::new(), Vec::new());
        for (place, bones) in scene.places.iter().zip(bones.chunks_mut(scene.parts.len())) {
            let ragdoll = spawn(&world, asset, place)?;
            bodies.extend(bodies_of(&world, ragdoll, bones.len())?);
            reads.push(CrumpleRagdollRead { ragdoll, pose: output(bones) });
        }
        check(crumple_ragdoll_asset_destroy(asset))?;

        let bodies = Bodies::of(world, bodies)?;
        let frame = |(body, part): (&Pose, &Pose)| body.inverse().compose(part);
        let frames = bodies.poses().iter().zip(&scene.poses()).map(frame).collect();
        Ok(Self { bodies, reads, _bones: bones, frames })
    }
}

impl RigidEngine for Ragdolls {
    fn frame(&mut self) -> Result<()> {
        let (world, reads) = (self.bodies.world(), &self.reads);
        world.step()?;
        let (count, stride) = (reads.len() as u32, size::<CrumpleRagdollRead>());
        // SAFETY: the array has that count and stride, and its views are of the bones.
        check(unsafe { crumple_ragdoll_read(world.handle, reads.as_ptr(), count, stride, 1.0) })
    }

    /// Of the bodies: the bones that a game reads never stretch, and so would hide every gap.
    fn poses(&self) -> Vec<Pose> {
        let bodies = self.bodies.fresh_poses().expect("the bodies were read before");
        bodies.iter().zip(&self.frames).map(|(body, frame)| body.compose(frame)).collect()
    }

    fn masses(&self) -> Result<Vec<f32>> {
        self.bodies.masses()
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Box::new(self.bodies).finish()
    }
}

fn asset(scene: &RagdollScene) -> Result<CrumpleRagdollAsset> {
    let parts = || (0..).zip(&scene.parts);
    let parent = |part: &Part| part.joint.map_or(-1, |joint| joint.parent as i32);
    let parents: Vec<i32> = scene.parts.iter().map(parent).collect();
    let pivots: Vec<Vec3> = scene.parts.iter().map(|part| part.pivot).collect();
    let rotations = vec![Quat::IDENTITY; pivots.len()];
    let bodies: Vec<_> = parts().map(|(bone, part)| body(bone, part, scene.friction)).collect();
    let shape = |(body, part): (u32, &Part)| CrumpleRagdollShape {
        body,
        kind: CRUMPLE_RAGDOLL_SHAPE_CAPSULE,
        radius: part.capsule.radius,
        a: (part.pivot + part.capsule.start).into(),
        b: (part.pivot + part.capsule.end).into(),
        ..Default::default()
    };
    let (shapes, count) = (Vec::from_iter(parts().map(shape)), pivots.len() as u32);

    let bind_pose = CrumpleBonesInput {
        translations: pivots.as_ptr().cast(),
        rotations: rotations.as_ptr().cast(),
        count,
        format: CRUMPLE_FORMAT_F32X3,
        space: CRUMPLE_BONES_MODEL,
        ..Default::default()
    };
    let skeleton =
        CrumpleSkeletonDesc { parents: parents.as_ptr(), bind_pose, ..Default::default() };
    let desc = CrumpleRagdollAssetDesc {
        skeleton: &skeleton,
        bodies: bodies.as_ptr(),
        body_count: count,
        body_stride: size::<CrumpleRagdollBody>(),
        shapes: shapes.as_ptr(),
        shape_count: count,
        shape_stride: size::<CrumpleRagdollShape>(),
        ..Default::default()
    };
    let mut asset = CrumpleRagdollAsset::default();
    // SAFETY: every pointer is to a live local, and each array has that count.
    check(unsafe { crumple_ragdoll_asset_create(&desc, &mut asset) }).map(|()| asset)
}

fn body(bone: u32, part: &Part, friction: f32) -> CrumpleRagdollBody {
    let (mass, parent) = (part.mass, CRUMPLE_NO_INDEX);
    let body = CrumpleRagdollBody { bone, mass, friction, parent, ..Default::default() };
    let Some(joint) = part.joint else { return body };
    let [x, y] = [Vec3::X, Vec3::Y].map(|axis| (joint.frame * axis).into());
    // Both are zero, as the peers have them.
    let given = CRUMPLE_RAGDOLL_GIVEN_FRICTION | CRUMPLE_RAGDOLL_GIVEN_DAMPING;
    let body = CrumpleRagdollBody { parent: joint.parent as u32, given, ..body };
    if joint.cone == 0.0 {
        let (bend, joint) = (joint.twist, CRUMPLE_ANATOMY_HINGE);
        return CrumpleRagdollBody { joint, axis: y, bend_axis: x, bend, ..body };
    }
    let (swing, twist, joint) =
        ([-joint.cone, joint.cone], joint.twist, CRUMPLE_ANATOMY_BALL_AND_SOCKET);
    CrumpleRagdollBody { joint, axis: x, bend_axis: y, bend: swing, spread: swing, twist, ..body }
}

fn spawn(world: &World, asset: CrumpleRagdollAsset, place: &Pose) -> Result<CrumpleRagdoll> {
    let settings = Bodies::settings();
    let desc = CrumpleRagdollDesc {
        asset,
        root: pose(place),
        body_settings: &settings,
        ..Default::default()
    };
    let mut ragdoll = CrumpleRagdoll::default();
    // SAFETY: every pointer is to a live local.
    check(unsafe { crumple_ragdoll_create(world.handle, &desc, &mut ragdoll) }).map(|()| ragdoll)
}

fn bodies_of(world: &World, ragdoll: CrumpleRagdoll, count: usize) -> Result<Vec<CrumpleBody>> {
    let mut states = vec![CrumpleRagdollBodyState::default(); count];
    let (first, stride) = (states.as_mut_ptr(), size::<CrumpleRagdollBodyState>());
    // SAFETY: the array has that count and stride.
    check(unsafe {
        crumple_ragdoll_read_bodies(world.handle, ragdoll, first, count as u32, stride, &mut 0)
    })?;
    Ok(states.iter().map(|state| state.body).collect())
}

/// A view of bones in model space, which is what skinning takes.
fn output(bones: &mut [Pose]) -> CrumpleBonesOutput {
    let first = bones.as_mut_ptr();
    CrumpleBonesOutput {
        translations: first.wrapping_byte_add(std::mem::offset_of!(Pose, position)).cast(),
        rotations: first.wrapping_byte_add(std::mem::offset_of!(Pose, rotation)).cast(),
        count: bones.len() as u32,
        translation_stride: size::<Pose>(),
        rotation_stride: size::<Pose>(),
        format: CRUMPLE_FORMAT_F32X3,
        space: CRUMPLE_BONES_MODEL,
        ..Default::default()
    }
}
