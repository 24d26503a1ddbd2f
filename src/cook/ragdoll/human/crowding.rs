//! Bodies that would be in each other's way in everyday poses. A cartoon's arms hang inside its
//! belly, and if the two collided it could follow none of its clips.

use glam::{Quat, Vec3};

use super::Human;
use crate::collision::{Child, Probe};
use crate::cook::ragdoll::BoneRole::{self, *};
use crate::cook::ragdoll::Stance;
use crate::error::Result;
use crate::math::{Isometry, Pose};
use crate::ragdoll::{BodyData, JointData};

/// How far hanging arms stand out from the sides, in degrees. A real human's clear the hips at 10°.
const ARMS_OUT: f32 = 20.0;
/// The bends of the hips, knees, shoulders and elbows, in degrees: from standing to sitting.
const POSES: [[f32; 4]; 6] = [
    [0.0, 0.0, 0.0, 0.0],
    [40.0, 0.0, 30.0, 40.0],
    [40.0, 90.0, -40.0, 80.0],
    [-15.0, 90.0, -30.0, 0.0],
    [85.0, 0.0, 0.0, 110.0],
    [85.0, 90.0, 0.0, 80.0],
];

impl Human<'_> {
    /// The pairs that overlap in some such pose, and not already in the bind pose.
    pub fn crowded(&self, bodies: &[BodyData], roles: &[BoneRole]) -> Result<Vec<[u32; 2]>> {
        let build = |body: &BodyData| body.shapes[0].build(Vec3::ZERO, body.material);
        let shapes: Vec<Child> = bodies.iter().map(build).collect::<Result<_>>()?;
        let meet = |moves: &[Isometry], [a, b]: [usize; 2]| {
            let Isometry { position, rotation } =
                (moves[a] * shapes[a].frame).inverse() * (moves[b] * shapes[b].frame);
            let probe = Probe::new(&shapes[b].shape, Pose { position: position.into(), rotation });
            shapes[a].shape.distance(&probe, 0.0).is_some()
        };
        let bind = vec![Isometry::IDENTITY; bodies.len()];
        let poses = POSES.map(|bends| self.posed(bodies, roles, bends));
        // Hands that rest on knees should not sink in them, so only the trunk and the head count.
        let is_crowded = |&[a, b]: &[usize; 2]| {
            let jointed = bodies[b].joint.is_some_and(|joint| joint.parent as usize == a);
            let trunk = [a, b].iter().any(|&body| BoneRole::TRUNK.contains(&roles[body]));
            trunk && !jointed && !meet(&bind, [a, b]) && poses.iter().any(|pose| meet(pose, [a, b]))
        };
        let pairs = (0..bodies.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        Ok(pairs.filter(is_crowded).map(|pair| pair.map(|body| body as u32)).collect())
    }

    /// How each body has moved from the bind pose.
    fn posed(&self, bodies: &[BodyData], roles: &[BoneRole], bends: [f32; 4]) -> Vec<Isometry> {
        let [hips, knees, shoulders, elbows] = bends.map(f32::to_radians);
        let turn = |role: BoneRole, joint: &JointData| {
            let bend = |angle: f32| Quat::from_axis_angle(joint.bend_axis, angle);
            match role {
                LeftUpperArm | RightUpperArm => {
                    let out = self.outward(&self.arms.limbs[usize::from(role == RightUpperArm)]);
                    let (sin, cos) = libm::sincosf(ARMS_OUT.to_radians());
                    let Stance { up, forward } = self.stance;
                    Quat::from_axis_angle(forward.cross(up), shoulders)
                        * Quat::from_rotation_arc(joint.axis, out * sin - up * cos)
                }
                LeftUpperLeg | RightUpperLeg => bend(hips),
                LeftLowerLeg | RightLowerLeg => bend(joint.bend[0] + knees),
                LeftLowerArm | RightLowerArm => bend(joint.bend[0] + elbows),
                _ => Quat::IDENTITY,
            }
        };
        let mut moves: Vec<Isometry> = Vec::new();
        for (body, &role) in bodies.iter().zip(roles) {
            moves.push(body.joint.map_or(Isometry::IDENTITY, |joint| {
                let (pivot, rotation) = (self.rig.places[body.bone as usize], turn(role, &joint));
                moves[joint.parent as usize]
                    * Isometry { position: pivot - rotation * pivot, rotation }
            }));
        }
        moves
    }
}
