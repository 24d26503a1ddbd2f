//! The plain description of a ragdoll, from which an asset is built.
//!
//! Every place and direction is in the model space of the bind pose, in metres. So nothing here
//! depends on which way the bones' own axes point.

use std::f32::consts::PI;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::collision::Material;
use crate::skeleton::Skeleton;

/// The most bodies in a ragdoll.
pub const MAX_BODIES: usize = crate::rigid::MemberSet::CAPACITY;
/// The most shapes of one body.
pub const MAX_SHAPES: usize = 64;

/// All that a [`RagdollAsset`](super::RagdollAsset) holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RagdollData {
    /// The whole rig, in its own unit, as its poses are.
    pub skeleton: Skeleton,
    /// The length of that unit in model space, in metres: 0.01 for centimetres.
    pub unit: f32,
    /// Away from the ground that it stands on.
    pub up: Vec3,
    /// The way that it faces.
    pub forward: Vec3,
    /// In any order. Exactly one, the root, has no joint.
    pub bodies: Vec<BodyData>,
    /// Whether its bodies collide with each other. Jointed ones never do, nor do those that overlap
    /// in the bind pose.
    pub self_collision: bool,
    /// More pairs of bodies that do not collide, by index.
    pub ignored_pairs: Vec<[u32; 2]>,
}

impl RagdollData {
    /// A rig in metres that stands along y and faces z, as glTF's do.
    pub fn new(skeleton: Skeleton, bodies: Vec<BodyData>) -> Self {
        let (up, forward) = (Vec3::Y, Vec3::Z);
        Self {
            skeleton,
            unit: 1.0,
            up,
            forward,
            bodies,
            self_collision: true,
            ignored_pairs: vec![],
        }
    }
}

/// One rigid part of a ragdoll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BodyData {
    /// The index of the bone that it moves, which no other body may have.
    pub bone: u32,
    /// At least one. Its mass is spread evenly through them.
    pub shapes: Vec<ShapeData>,
    /// In kg.
    pub mass: f32,
    /// Of all its shapes.
    #[serde(default)]
    pub material: Material,
    /// What holds it to its parent.
    pub joint: Option<JointData>,
    /// Bones that it carries although they do not descend from its bone, as in a rig whose skinned
    /// bones are moved by constraints. Their descendants come along.
    #[serde(default)]
    pub followers: Vec<u32>,
}

impl BodyData {
    /// A body of one shape and the default material.
    pub fn new(bone: u32, shape: ShapeData, mass: f32, joint: Option<JointData>) -> Self {
        let material = Material::default();
        Self { bone, shapes: vec![shape], mass, material, joint, followers: Vec::new() }
    }
}

/// A solid, where it lies in the bind pose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum ShapeData {
    /// A ball.
    Sphere {
        /// Its middle.
        centre: Vec3,
        /// Its size.
        radius: f32,
    },
    /// All that is near a segment.
    Capsule {
        /// The centre of one cap.
        from: Vec3,
        /// The centre of the other.
        to: Vec3,
        /// How near.
        radius: f32,
    },
    /// A box.
    Box {
        /// Its middle.
        centre: Vec3,
        /// Takes its own axes to the model's.
        rotation: Quat,
        /// Along its own axes.
        half_extents: Vec3,
    },
    /// A convex hull.
    Hull {
        /// What it is wrapped around.
        points: Vec<Vec3>,
    },
}

/// The six kinds of joint in anatomy. Each frees some of a [`JointData`]'s ranges, and holds the
/// rest as they are in the bind pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum JointKind {
    /// `bend` and `spread` within an oval cone, and `twist`: a hip, a shoulder, the spine.
    BallAndSocket,
    /// `bend` alone: a knee, an elbow.
    Hinge,
    /// `twist` alone: the top of the neck, the forearm.
    Pivot,
    /// `bend` and `spread` within an oval cone: a wrist.
    Condyloid,
    /// `bend` and `spread`, each to its limit whatever the other does: the base of the thumb.
    Saddle,
    /// `slide` across `axis`, with no turning: a shoulder blade.
    Gliding,
}

/// How a body hangs from its parent.
///
/// A range is a least and a greatest angle in radians, within ±π. Zero is the bind pose, which need
/// not lie in the range. A positive angle is a right-handed turn of the child.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JointData {
    /// The index of the parent among the bodies. Its bone need not be an ancestor of this one's.
    pub parent: u32,
    /// Which ranges count.
    pub kind: JointKind,
    /// The point that it turns about, if not the origin of the child's bone.
    pub anchor: Option<Vec3>,
    /// Along the child, away from the joint.
    pub axis: Vec3,
    /// What it bends about. A positive bend swings the child towards `bend_axis × axis`. If the two
    /// are not square, a hinge keeps this one and the other kinds keep `axis`.
    pub bend_axis: Vec3,
    /// About `bend_axis`.
    pub bend: [f32; 2],
    /// About `axis × bend_axis`, so that a positive one swings the child towards `bend_axis`.
    pub spread: [f32; 2],
    /// About `axis`.
    pub twist: [f32; 2],
    /// How far a gliding joint slides each way, in metres.
    pub slide: f32,
    /// The torque that it takes to turn it at all, in N·m. The asset fills in this and the next two
    /// from the weight of the limb, where they are `None`.
    pub friction: Option<f32>,
    /// The torque against each unit of speed, in N·m·s/rad.
    pub damping: Option<f32>,
    /// What turns it when it is powered at full strength.
    pub muscle: Option<Muscle>,
}

impl JointData {
    /// A joint with the usual ranges of its kind, whose child lies along `axis` and bends towards
    /// `towards`. A human knee lies down and bends backwards.
    pub fn new(parent: u32, kind: JointKind, axis: Vec3, towards: Vec3) -> Self {
        let degrees = |least: f32, most: f32| [least, most].map(|angle| angle * (PI / 180.0));
        let (none, both) = ([0.0; 2], |angle: f32| degrees(-angle, angle));
        let (bend, spread, twist, slide) = match kind {
            JointKind::BallAndSocket => (both(45.0), both(45.0), both(30.0), 0.0),
            JointKind::Hinge => (degrees(0.0, 140.0), none, none, 0.0),
            JointKind::Pivot => (none, none, both(80.0), 0.0),
            JointKind::Condyloid => (both(60.0), both(25.0), none, 0.0),
            JointKind::Saddle => (both(30.0), both(30.0), none, 0.0),
            JointKind::Gliding => (none, none, none, 0.01),
        };
        Self {
            parent,
            kind,
            anchor: None,
            axis,
            bend_axis: axis.cross(towards).normalize_or_zero(),
            bend,
            spread,
            twist,
            slide,
            friction: None,
            damping: None,
            muscle: None,
        }
    }
}

/// A spring and a damper that pull a joint towards the animation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Muscle {
    /// In N·m/rad.
    pub stiffness: f32,
    /// Against any speed but the animation's, in N·m·s/rad.
    pub damping: f32,
    /// The most that it gives about each axis, in N·m. May be infinite.
    pub max_torque: f32,
}
