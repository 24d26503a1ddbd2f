//! What ties a cloth to an animated figure: its bones, and what an artist painted.

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use crate::deform::{MAX_COLLIDERS, MAX_RADIUS};
use crate::error::{Result, check_index, check_limit, check_range, ensure};
use crate::math::check_vector;
use crate::simd::Point;
use crate::skeleton::{Skeleton, Space};

/// The most bones that move one particle. The cooker keeps the heaviest.
pub const PARTICLE_INFLUENCES: usize = 4;

/// The bones that a cloth's animated pose follows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Skin {
    /// Its model space is the anchor's frame, in metres.
    pub skeleton: Skeleton,
    /// For each particle, bones with weights that add up to 1.
    pub influences: Vec<[(u32, f32); PARTICLE_INFLUENCES]>,
    /// The figure's body, which the cloth stays out of.
    pub colliders: Vec<BoneCollider>,
}

/// The hull of two spheres, which follows a bone and grows with it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoneCollider {
    /// Its index in the skeleton.
    pub bone: u32,
    /// In the bind pose's model space, in metres. They may be the same.
    pub centres: [Vec3; 2],
    /// In metres.
    pub radii: [f32; 2],
}

impl BoneCollider {
    pub(crate) fn validate(&self, bones: usize) -> Result<()> {
        check_index("bone", self.bone, bones)?;
        self.centres
            .iter()
            .try_for_each(|&it| check_vector("centre", it, super::MAX_EXTENT.into()))?;
        self.radii.iter().try_for_each(|&radius| check_range("radius", radius, 0.0..=MAX_RADIUS))
    }

    /// Each centre with its radius, after its bone's motion.
    pub(super) fn balls(&self, motion: &Affine3A) -> [Point; 2] {
        let axes = [motion.x_axis, motion.y_axis, motion.z_axis];
        let size = axes.into_iter().map(|axis| axis.length()).fold(0.0, f32::max);
        let ball =
            |end: usize| motion.transform_point3(self.centres[end]).extend(self.radii[end] * size);
        [0, 1].map(|end| Point(ball(end).into()))
    }
}

/// How one particle is held to its animated place, beside its maximum distance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Paint {
    /// How far it may go behind that place, against its normal, in metres. Infinite for no limit.
    pub backstop: f32,
    /// Its share of the cloth's pull towards that place, from 0 to 1.
    pub pull: f32,
    /// How much of the simulation shows, from 0 to 1. The rest is the animation.
    pub blend: f32,
}

impl Default for Paint {
    fn default() -> Self {
        Self { backstop: f32::INFINITY, pull: 1.0, blend: 1.0 }
    }
}

impl Paint {
    pub(super) fn validate(&self) -> Result<()> {
        check_range("a backstop", self.backstop, -super::MAX_EXTENT..=f32::INFINITY)?;
        check_range("a pull", self.pull, 0.0..=1.0)?;
        check_range("a blend weight", self.blend, 0.0..=1.0)
    }
}

impl Skin {
    /// The inverse of each bone's bind pose, once all is checked.
    pub(super) fn unbinds(&self) -> Result<Vec<Affine3A>> {
        let bind = self.skeleton.bind_pose(Space::Model);
        let unbinds = Vec::from_iter(bind.iter().map(|bone| bone.to_matrix().inverse()));
        for &(bone, weight) in self.influences.iter().flatten() {
            check_index("a bone", bone, bind.len())?;
            check_range("a weight", weight, 0.0..=1.0)?;
            ensure!(
                unbinds[bone as usize].is_finite(),
                InvalidArgument,
                "bone {bone} moves the cloth, and so must not be scaled to nothing in the bind pose"
            );
        }
        check_limit("colliders", self.colliders.len(), MAX_COLLIDERS)?;
        for (index, collider) in self.colliders.iter().enumerate() {
            collider
                .validate(bind.len())
                .map_err(|error| error.inside(format_args!("colliders[{index}]")))?;
        }
        Ok(unbinds)
    }

    /// Where bones that have moved by `motions` since their bind pose take each particle.
    pub(super) fn deform(&self, rest: &[Vec3], motions: &[Affine3A]) -> impl Iterator<Item = Vec3> {
        rest.iter().zip(&self.influences).map(|(&rest, influences)| {
            let moved = |&(bone, weight): &(u32, f32)| {
                motions[bone as usize].transform_point3(rest) * weight
            };
            influences.iter().map(moved).sum()
        })
    }
}
