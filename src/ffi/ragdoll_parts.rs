//! The bodies, joints and shapes that describe a ragdoll.
//!
//! Every place and direction is in the model space of the bind pose, in metres.

use glam::{Quat, Vec3};

use super::call::call;
use super::memory::{Slots, check_flags, growable};
use super::{CRUMPLE_NO_INDEX, CrumpleResult};
use crate::collision::Material;
use crate::error::{Result, ensure, error};
use crate::ragdoll::{BodyData, JointData, JointKind, Muscle, ShapeData};

/// A ragdoll's joint: `bend` and `spread` within an oval cone, and `twist`. A hip or a shoulder.
pub const CRUMPLE_ANATOMY_BALL_AND_SOCKET: u32 = 1;
/// `bend` alone: a knee or an elbow.
pub const CRUMPLE_ANATOMY_HINGE: u32 = 2;
/// `twist` alone: the top of the neck.
pub const CRUMPLE_ANATOMY_PIVOT: u32 = 3;
/// `bend` and `spread` within an oval cone: a wrist.
pub const CRUMPLE_ANATOMY_CONDYLOID: u32 = 4;
/// `bend` and `spread`, each to its limit whatever the other does: the base of the thumb.
pub const CRUMPLE_ANATOMY_SADDLE: u32 = 5;
/// `slide` across `axis`, with no turning: a shoulder blade.
pub const CRUMPLE_ANATOMY_GLIDING: u32 = 6;

const KINDS: [(u32, JointKind); 6] = [
    (CRUMPLE_ANATOMY_BALL_AND_SOCKET, JointKind::BallAndSocket),
    (CRUMPLE_ANATOMY_HINGE, JointKind::Hinge),
    (CRUMPLE_ANATOMY_PIVOT, JointKind::Pivot),
    (CRUMPLE_ANATOMY_CONDYLOID, JointKind::Condyloid),
    (CRUMPLE_ANATOMY_SADDLE, JointKind::Saddle),
    (CRUMPLE_ANATOMY_GLIDING, JointKind::Gliding),
];

/// A ragdoll body's flag: `anchor` is given. Without it, the joint is at the origin of the bone.
pub const CRUMPLE_RAGDOLL_GIVEN_ANCHOR: u32 = 1;
/// `joint_friction` is given. This and the next two otherwise follow from the weight of the limb.
pub const CRUMPLE_RAGDOLL_GIVEN_FRICTION: u32 = 2;
/// `joint_damping` is given.
pub const CRUMPLE_RAGDOLL_GIVEN_DAMPING: u32 = 4;
/// The three fields of the muscle are given.
pub const CRUMPLE_RAGDOLL_GIVEN_MUSCLE: u32 = 8;

/// One rigid part of a ragdoll, and the joint that holds it to its parent. Places and directions
/// are in the model space of the bind pose, in metres. A range is a least and a greatest angle
/// from the bind pose, in radians within ±pi, and a positive angle is a right-handed turn.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleRagdollBody {
    /// The index of the bone that it moves, which no other body may have.
    pub bone: u32,
    /// In kg, from 1e-6 to 1e9, spread evenly through its shapes.
    pub mass: f32,
    /// Of its surface, from 0 to 1000.
    pub friction: f32,
    /// Of its surface, from 0 to 1.
    pub restitution: f32,
    /// The game's own name for its surface.
    pub material_id: u32,
    /// The index of its parent among the bodies, whose bone need not be an ancestor of this one's.
    /// Exactly one body has `CRUMPLE_NO_INDEX`, and its other fields from here on are ignored.
    pub parent: u32,
    /// A `CRUMPLE_ANATOMY_*`, which says which ranges count.
    pub joint: u32,
    /// Bits of `CRUMPLE_RAGDOLL_GIVEN_*`.
    pub given: u32,
    /// The point that it turns about.
    pub anchor: [f32; 3],
    /// Along it, away from the joint.
    pub axis: [f32; 3],
    /// What it bends about. A positive bend swings it towards `bend_axis` × `axis`.
    pub bend_axis: [f32; 3],
    /// About `bend_axis`.
    pub bend: [f32; 2],
    /// About `axis` × `bend_axis`.
    pub spread: [f32; 2],
    /// About `axis`.
    pub twist: [f32; 2],
    /// How far a gliding joint slides each way.
    pub slide: f32,
    /// The torque that it takes to turn the joint at all, in N·m.
    pub joint_friction: f32,
    /// The torque against each unit of speed, in N·m·s/rad.
    pub joint_damping: f32,
    /// Of what turns it when it is powered at full strength, in N·m/rad.
    pub muscle_stiffness: f32,
    /// Against any speed but the animation's, in N·m·s/rad.
    pub muscle_damping: f32,
    /// The most that the muscle gives about each axis, in N·m. May be infinite.
    pub muscle_max_torque: f32,
}

/// A ragdoll shape's kind: a ball of `radius` about `a`.
pub const CRUMPLE_RAGDOLL_SHAPE_SPHERE: u32 = 1;
/// All within `radius` of the segment from `a` to `b`.
pub const CRUMPLE_RAGDOLL_SHAPE_CAPSULE: u32 = 2;
/// A box about `a`, with the half extents `b` along the axes of `rotation`.
pub const CRUMPLE_RAGDOLL_SHAPE_BOX: u32 = 3;
/// The convex hull of some of the descriptor's points.
pub const CRUMPLE_RAGDOLL_SHAPE_HULL: u32 = 4;

/// A solid of a ragdoll's body, where it lies in the bind pose. Each body has from 1 to 64. Fields
/// that its kind does not name are ignored.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleRagdollShape {
    /// The index of its body.
    pub body: u32,
    /// `CRUMPLE_RAGDOLL_SHAPE_SPHERE`, `_CAPSULE`, `_BOX` or `_HULL`.
    pub kind: u32,
    /// In metres.
    pub radius: f32,
    /// In model space, in metres.
    pub a: [f32; 3],
    /// In metres.
    pub b: [f32; 3],
    /// A unit quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// The index of a hull's first point.
    pub first_point: u32,
    /// The number of its points.
    pub point_count: u32,
}

growable!(CrumpleRagdollBody, CrumpleRagdollShape);

fn read_kind(joint: u32) -> Result<JointKind> {
    let found = KINDS.iter().find(|(code, _)| *code == joint).map(|(_, kind)| *kind);
    found.ok_or_else(|| error!(InvalidArgument, "joint must be a CRUMPLE_ANATOMY_*, got {joint}"))
}

impl CrumpleRagdollBody {
    /// With no shapes yet.
    pub(super) fn read(&self) -> Result<BodyData> {
        let Self { bone, mass, friction, restitution, material_id: user_id, .. } = *self;
        let joint = (self.parent != CRUMPLE_NO_INDEX).then(|| self.read_joint()).transpose()?;
        let material = Material { friction, restitution, user_id };
        Ok(BodyData { bone, shapes: Vec::new(), mass, material, joint, followers: Vec::new() })
    }

    fn read_joint(&self) -> Result<JointData> {
        check_flags("given", self.given, 2 * CRUMPLE_RAGDOLL_GIVEN_MUSCLE - 1)?;
        let given = |flag: u32| self.given & flag != 0;
        let muscle = Muscle {
            stiffness: self.muscle_stiffness,
            damping: self.muscle_damping,
            max_torque: self.muscle_max_torque,
        };
        Ok(JointData {
            parent: self.parent,
            kind: read_kind(self.joint)?,
            anchor: given(CRUMPLE_RAGDOLL_GIVEN_ANCHOR).then_some(self.anchor.into()),
            axis: self.axis.into(),
            bend_axis: self.bend_axis.into(),
            bend: self.bend,
            spread: self.spread,
            twist: self.twist,
            slide: self.slide,
            friction: given(CRUMPLE_RAGDOLL_GIVEN_FRICTION).then_some(self.joint_friction),
            damping: given(CRUMPLE_RAGDOLL_GIVEN_DAMPING).then_some(self.joint_damping),
            muscle: given(CRUMPLE_RAGDOLL_GIVEN_MUSCLE).then_some(muscle),
        })
    }

    pub(super) fn of(bone: u32, mass: f32, material: Material, joint: Option<JointData>) -> Self {
        let Material { friction, restitution, user_id: material_id } = material;
        let parent = CRUMPLE_NO_INDEX;
        let root =
            Self { bone, mass, friction, restitution, material_id, parent, ..Self::default() };
        let Some(joint) = joint else { return root };
        let of_muscle = |field: fn(Muscle) -> f32| joint.muscle.map_or(0.0, field);
        Self {
            parent: joint.parent,
            joint: KINDS.iter().find(|(_, kind)| *kind == joint.kind).map_or(0, |(code, _)| *code),
            given: joint.anchor.map_or(0, |_| CRUMPLE_RAGDOLL_GIVEN_ANCHOR)
                | joint.friction.map_or(0, |_| CRUMPLE_RAGDOLL_GIVEN_FRICTION)
                | joint.damping.map_or(0, |_| CRUMPLE_RAGDOLL_GIVEN_DAMPING)
                | joint.muscle.map_or(0, |_| CRUMPLE_RAGDOLL_GIVEN_MUSCLE),
            anchor: joint.anchor.unwrap_or_default().into(),
            axis: joint.axis.into(),
            bend_axis: joint.bend_axis.into(),
            bend: joint.bend,
            spread: joint.spread,
            twist: joint.twist,
            slide: joint.slide,
            joint_friction: joint.friction.unwrap_or(0.0),
            joint_damping: joint.damping.unwrap_or(0.0),
            muscle_stiffness: of_muscle(|muscle| muscle.stiffness),
            muscle_damping: of_muscle(|muscle| muscle.damping),
            muscle_max_torque: of_muscle(|muscle| muscle.max_torque),
            ..root
        }
    }
}

impl CrumpleRagdollShape {
    pub(super) fn read(&self, points: &[Vec3]) -> Result<ShapeData> {
        let (a, b, radius) = (self.a.into(), self.b.into(), self.radius);
        Ok(match self.kind {
            CRUMPLE_RAGDOLL_SHAPE_SPHERE => ShapeData::Sphere { centre: a, radius },
            CRUMPLE_RAGDOLL_SHAPE_CAPSULE => ShapeData::Capsule { from: a, to: b, radius },
            CRUMPLE_RAGDOLL_SHAPE_BOX => ShapeData::Box {
                centre: a,
                rotation: Quat::from_array(self.rotation),
                half_extents: b,
            },
            CRUMPLE_RAGDOLL_SHAPE_HULL => {
                let (first, count) = (self.first_point as usize, self.point_count as usize);
                let fits = first <= points.len() && count <= points.len() - first;
                ensure!(fits, InvalidArgument, "point_count goes past the {} points", points.len());
                ShapeData::Hull { points: points[first..first + count].to_vec() }
            }
            kind => {
                return Err(error!(
                    InvalidArgument,
                    "kind must be that of a ragdoll's shape, got {kind}"
                ));
            }
        })
    }

    /// A hull's points begin at `first_point`.
    pub(super) fn of(body: u32, shape: &ShapeData, first_point: u32) -> Self {
        let blank = Self { body, rotation: Quat::IDENTITY.into(), ..Self::default() };
        match *shape {
            ShapeData::Sphere { centre, radius } => {
                Self { kind: CRUMPLE_RAGDOLL_SHAPE_SPHERE, radius, a: centre.into(), ..blank }
            }
            ShapeData::Capsule { from, to, radius } => Self {
                kind: CRUMPLE_RAGDOLL_SHAPE_CAPSULE,
                radius,
                a: from.into(),
                b: to.into(),
                ..blank
            },
            ShapeData::Box { centre, rotation, half_extents } => {
                let (a, b) = (centre.into(), half_extents.into());
                Self { kind: CRUMPLE_RAGDOLL_SHAPE_BOX, a, b, rotation: rotation.into(), ..blank }
            }
            ShapeData::Hull { ref points } => Self {
                kind: CRUMPLE_RAGDOLL_SHAPE_HULL,
                first_point,
                point_count: points.len() as u32,
                ..blank
            },
        }
    }
}

/// Fills in a body of 1 kg with the default surface, no parent, and the usual ranges of a `joint`,
/// which is a `CRUMPLE_ANATOMY_*`. Its bone, parent and axes are left to be set. `size` is
/// `sizeof(*body)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_ragdoll_body_init_preset(
    body: *mut CrumpleRagdollBody,
    size: u32,
    joint: u32,
) -> CrumpleResult {
    call(|| {
        let joint = JointData::new(CRUMPLE_NO_INDEX, read_kind(joint)?, Vec3::ZERO, Vec3::ZERO);
        let mut slot = unsafe { Slots::new("body", body, 1, size) }?;
        slot.push(&CrumpleRagdollBody::of(0, 1.0, Material::default(), Some(joint)));
        Ok(())
    })
}
