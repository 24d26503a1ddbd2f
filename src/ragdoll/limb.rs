//! A body of an asset, worked out from its description.
//!
//! A limb's frame is at the origin of its bone, with the model's axes as they are in the bind pose.

use std::sync::Arc;

use glam::{BVec3, Mat3, Quat, Vec3};

use super::{JointData, JointKind, RagdollData, ShapeData};
use crate::collision::{Child, MAX_EXTENT, MassProperties, Material, Shape};
use crate::error::Result;
use crate::math::{Isometry, check_vector, checked_rotation};
use crate::rigid::{Axis, JointSettings, MassDesc, MemberSet};
use crate::skeleton::{Space, Transform};

#[derive(Debug)]
pub(super) struct Limb {
    pub bone: usize,
    /// Where its frame is in the bind pose, in metres.
    pub origin: Vec3,
    pub shape: Arc<Shape>,
    /// Of its shape, and so of its rigid body, in its own.
    pub frame: Isometry,
    /// In its shape's frame.
    pub mass: MassProperties,
    pub link: Option<Link>,
    /// The limbs that it passes through.
    pub ignored: MemberSet,
    bind: Transform,
}

/// A limb's joint.
#[derive(Debug)]
pub(super) struct Link {
    pub parent: usize,
    pub kind: JointKind,
    /// In the limb's frame.
    pub anchor: Vec3,
    /// In the parent's frame, in the bind pose.
    pub socket: Vec3,
    /// The joint's frame, in either limb's.
    pub axes: Quat,
    /// With its ranges, and nothing that resists or drives.
    pub settings: JointSettings,
}

impl Limb {
    pub fn new(data: &RagdollData, index: usize) -> Result<Self> {
        let (body, bind_pose) = (&data.bodies[index], data.skeleton.bind_pose(Space::Model));
        let origin_of =
            |index: usize| bind_pose[data.bodies[index].bone as usize].translation * data.unit;
        let origin = origin_of(index);
        check_vector("bone's place in metres", origin, MAX_EXTENT.into())?;

        let build = |(index, shape): (usize, &ShapeData)| {
            (shape.build(origin, body.material))
                .map_err(|error| error.inside(format_args!("shapes[{index}]")))
        };
        let children: Vec<Child> =
            body.shapes.iter().enumerate().map(build).collect::<Result<_>>()?;
        let Child { shape, frame } = match children.as_slice() {
            [only] => only.clone(),
            _ => Child { shape: Shape::compound(&children)?, frame: Isometry::IDENTITY },
        };
        let solid = shape.mass_properties(1.0).expect("every shape of a limb has a volume");
        let inertia = solid.inertia * (body.mass / solid.mass);
        let mass = MassProperties { mass: body.mass, centre: solid.centre, inertia };

        let link = body.joint.map(|joint| {
            let anchor = joint.anchor.unwrap_or(origin);
            Link::new(&joint, anchor - origin, anchor - origin_of(joint.parent as usize))
        });
        let (bone, ignored) = (body.bone as usize, MemberSet::default());
        let limb = Self { bone, origin, shape, frame, mass, link, ignored, bind: bind_pose[bone] };
        limb.mass_desc(1.0).validate(&limb.shape).map(|()| limb)
    }

    pub fn parent(&self) -> Option<usize> {
        self.link.as_ref().map(|link| link.parent)
    }

    /// Its centre of mass, in its own frame.
    pub fn centre(&self) -> Vec3 {
        self.frame.transform(self.mass.centre)
    }

    /// About its centre of mass, over all axes.
    pub fn mean_inertia(&self) -> f32 {
        let own = self.mass.inertia;
        (own.x_axis.x + own.y_axis.y + own.z_axis.z) / 3.0
    }

    /// Its mass in an instance that is `scale` times as tall.
    pub fn mass_desc(&self, scale: f32) -> MassDesc {
        let volume = scale * scale * scale;
        let inertia = Some(self.mass.inertia * (volume * scale * scale));
        MassDesc { inertia, ..MassDesc::of(self.mass.mass * volume) }
    }

    /// What a rotation of its bone in model space is multiplied by to give its own. Engines differ
    /// in which axis of a mirrored bone has the negative scale, so that comes in too.
    #[inline]
    pub fn unbind(&self, scale: Vec3) -> Quat {
        let kept: BVec3 = (scale * self.bind.scale).cmpge(Vec3::ZERO);
        let back = self.bind.rotation.conjugate();
        match kept.bitmask() {
            1 | 2 | 4 => Quat::from_vec4(Vec3::from(kept).extend(0.0)) * back,
            _ => back,
        }
    }

    /// Its frame, when its bone has a transform in model space whose unit is `unit` metres.
    #[inline]
    pub fn frame_for(&self, bone: &Transform, unit: f32) -> Isometry {
        let rotation = (bone.rotation * self.unbind(bone.scale)).normalize();
        Isometry { position: bone.translation * unit, rotation }
    }
}

impl Link {
    fn new(joint: &JointData, anchor: Vec3, socket: Vec3) -> Self {
        let unit = |vector: Vec3| vector.as_dvec3().normalize().as_vec3();
        let (axis, bend_axis) = (unit(joint.axis), unit(joint.bend_axis));
        let across = axis.cross(bend_axis).normalize();
        let [bend, spread, twist, slide] =
            [joint.bend, joint.spread, joint.twist, [-joint.slide, joint.slide]]
                .map(|[min, max]| Axis::limited(min, max));
        let locked = Axis::locked();
        let angular = match joint.kind {
            JointKind::BallAndSocket => [twist, bend, spread],
            JointKind::Hinge => [bend, locked, locked],
            JointKind::Pivot => [twist, locked, locked],
            JointKind::Condyloid => [locked, bend, spread],
            JointKind::Saddle => [bend, spread, locked],
            JointKind::Gliding => [locked; 3],
        };
        let axes = match Self::bends_by_twisting(joint.kind) {
            true => Mat3::from_cols(bend_axis, across, bend_axis.cross(across)),
            false => Mat3::from_cols(axis, across.cross(axis), across),
        };
        let slide = if joint.kind == JointKind::Gliding { slide } else { locked };
        let linear = [locked, slide, slide];
        Self {
            parent: joint.parent as usize,
            kind: joint.kind,
            anchor,
            socket,
            axes: Quat::from_mat3(&axes).normalize(),
            // The limbs' own list of what they pass through is cheaper than the joint's.
            settings: JointSettings { linear, angular, collide: true, ..JointSettings::fixed() },
        }
    }

    /// Whether the rigid joint's twist is the bend. Two swings would make a cone.
    pub fn bends_by_twisting(kind: JointKind) -> bool {
        matches!(kind, JointKind::Hinge | JointKind::Saddle)
    }

    /// A rotation of the limb in its parent's frame, as one of the joint's second frame in its first.
    pub fn in_joint(&self, rotation: Quat) -> Quat {
        self.axes.conjugate() * rotation * self.axes
    }
}

impl ShapeData {
    /// The shape, and where it lies from `origin`.
    pub(crate) fn build(&self, origin: Vec3, material: Material) -> Result<Child> {
        let (shape, centre, rotation) = match *self {
            Self::Sphere { centre, radius } => {
                (Shape::sphere(radius, material)?, centre, Quat::IDENTITY)
            }
            Self::Capsule { from, to, radius } => {
                check_vector("capsule.from", from, MAX_EXTENT.into())?;
                check_vector("capsule.to", to, MAX_EXTENT.into())?;
                // A capsule is the same either way up, and the arc is inexact near a half turn.
                let along = (to - from).normalize_or(Vec3::Y);
                let rotation = Quat::from_rotation_arc(Vec3::Y, along * along.y.signum());
                let shape = Shape::capsule(radius, from.distance(to) / 2.0, material)?;
                (shape, from.midpoint(to), rotation)
            }
            Self::Box { centre, rotation, half_extents } => {
                let rotation = checked_rotation("box.rotation", rotation)?;
                (Shape::cuboid(half_extents, material)?, centre, rotation)
            }
            Self::Hull { ref points } => {
                let points: Vec<Vec3> = points.iter().map(|&point| point - origin).collect();
                (Shape::hull(&points, material)?, origin, Quat::IDENTITY)
            }
        };
        check_vector("centre", centre, MAX_EXTENT.into())?;
        Ok(Child { shape, frame: Isometry { position: centre - origin, rotation } })
    }
}
