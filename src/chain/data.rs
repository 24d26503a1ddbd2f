//! What a chain asset is built from.

use std::f32::consts::PI;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::deform::Collider;
use crate::error::{Result, check_index, check_range, ensure};
use crate::math::check_vector;
use crate::skeleton::{Skeleton, Space};

/// The most links in an asset, counting each row.
pub const MAX_LINKS: usize = 1 << 16;

/// A bone that is shorter, in metres, has no direction to speak of.
pub(super) const MIN_LENGTH: f32 = 1e-5;

/// The chains of one skeleton.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChainData {
    /// The whole rig, or as much of it as the poses have.
    pub skeleton: Skeleton,
    /// Metres in one of the rig's units.
    pub unit: f32,
    /// The bones that swing, in any order.
    pub bones: Vec<ChainBone>,
    /// What ties neighbouring chains together.
    pub links: Vec<ChainLink>,
    /// Shapes that the animation carries.
    pub colliders: Vec<BoneCollider>,
}

/// A bone that swings about its origin. All that is below it goes along.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChainBone {
    /// Its index in the skeleton.
    pub bone: u32,
    /// Where it ends, and where its mass is.
    pub tail: Tail,
    /// How it behaves.
    pub fibre: Fibre,
}

/// The far end of a bone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tail {
    /// The origin of a bone below it.
    Bone(u32),
    /// A point in its own frame, in the rig's unit.
    Point(Vec3),
}

/// How one bone behaves, at the size of the bind pose.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fibre {
    /// Turns it to its animated direction, as a gravity of so many m/s² along that would. At 9.81 a
    /// level chain sags by 45°, however many bones it has.
    pub stiffness: f32,
    /// The rate at which its velocity decays to the animation's, in 1/s.
    pub damping: f32,
    /// The rate at which its velocity decays to the wind's, in 1/s. It trails behind a runner.
    pub drag: f32,
    /// Multiplies the world's gravity.
    pub gravity_scale: f32,
    /// An acceleration beside gravity, in world axes and m/s².
    pub pull: Vec3,
    /// How far it may turn from its animation under its parent, in radians. π is no limit.
    pub max_angle: f32,
    /// How far it stays from colliders, in metres.
    pub radius: f32,
    /// Only its ratio to the others' matters.
    pub mass: f32,
    /// It meets the asset's colliders that are in any of these groups.
    pub collides_with: u64,
}

impl Default for Fibre {
    /// Hair that keeps most of its shape.
    fn default() -> Self {
        Self {
            stiffness: 20.0,
            damping: 6.0,
            drag: 1.0,
            gravity_scale: 1.0,
            pull: Vec3::ZERO,
            max_angle: PI,
            radius: 0.01,
            mass: 1.0,
            collides_with: u64::MAX,
        }
    }
}

impl Fibre {
    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        check_range("stiffness", self.stiffness, 0.0..=1e6)?;
        check_range("damping", self.damping, 0.0..=1e4)?;
        check_range("drag", self.drag, 0.0..=1e4)?;
        check_range("gravity_scale", self.gravity_scale, -100.0..=100.0)?;
        check_vector("pull", self.pull, 1e4)?;
        check_range("max_angle", self.max_angle, 0.0..=PI)?;
        check_range("radius", self.radius, 0.0..=100.0)?;
        check_range("mass", self.mass, 1e-2..=1e2)
    }

    /// A share of the way to another. It collides with what this one does.
    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        let mix = |a: f32, b: f32| (a + (b - a) * share).clamp(a.min(b), a.max(b));
        Self {
            stiffness: mix(self.stiffness, other.stiffness),
            damping: mix(self.damping, other.damping),
            drag: mix(self.drag, other.drag),
            gravity_scale: mix(self.gravity_scale, other.gravity_scale),
            pull: self.pull + (other.pull - self.pull) * share,
            max_angle: mix(self.max_angle, other.max_angle),
            radius: mix(self.radius, other.radius),
            mass: mix(self.mass, other.mass),
            collides_with: self.collides_with,
        }
    }
}

/// A thread between the tails of two swinging bones. It collides, as they do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChainLink {
    /// Their indices in the skeleton.
    pub bones: [u32; 2],
    /// How many pairs to link: these, the next bone down each chain, and so on while both go on.
    pub rows: u32,
    /// Its least length, as a share of what the animation gives it: from 0 to 1.
    pub shortest: f32,
    /// Its greatest length likewise: from 1 to 1000.
    pub longest: f32,
}

impl ChainLink {
    /// Links two chains all the way down, with the slack of a loose skirt.
    pub fn between(first: u32, second: u32) -> Self {
        Self { bones: [first, second], rows: u32::MAX, shortest: 0.25, longest: 1.5 }
    }
}

/// A collider that follows a bone's animation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoneCollider {
    /// Its index in the skeleton.
    pub bone: u32,
    /// In the bone's frame and the rig's unit. It is scaled with the bone.
    pub shape: Collider,
    /// Bits that [`Fibre::collides_with`] chooses among.
    pub groups: u64,
}

impl ChainData {
    /// A rig in metres, of which nothing swings yet.
    pub fn new(skeleton: Skeleton) -> Self {
        Self { skeleton, unit: 1.0, bones: Vec::new(), links: Vec::new(), colliders: Vec::new() }
    }

    /// Makes `root` and all below it swing, with fibres that go from the first at the root to the
    /// second at the furthest tip. A bone with several children ends at the first.
    ///
    /// A bone with no child goes on straight for `extension` metres; with 0 it only marks the end of
    /// its parent. Bones of no length are carried along.
    pub fn grow(&mut self, root: u32, fibres: [Fibre; 2], extension: f32) -> Result<()> {
        let (bones, bind) = (self.skeleton.bones(), self.skeleton.bind_pose(Space::Model));
        check_index("root", root, bones.len())?;
        check_range("extension", extension, 0.0..=100.0)?;
        self.check_unit()?;
        fibres.iter().try_for_each(Fibre::validate)?;

        let mut depths = vec![None; bones.len()];
        let mut tails = vec![None; bones.len()];
        depths[root as usize] = Some(0.0);
        for &bone in self.skeleton.order() {
            let Some(parent) = bones[bone as usize].parent.map(|up| up as usize) else { continue };
            let Some(depth) = depths[parent] else { continue };
            let length = bind[bone as usize].translation.distance(bind[parent].translation);
            depths[bone as usize] = Some(depth + length);
            let tail: &mut Option<Option<u32>> = &mut tails[parent];
            *tail = Some(tail.flatten().or((length * self.unit > MIN_LENGTH).then_some(bone)));
        }
        let tail_of = |bone: u32| match tails[bone as usize] {
            Some(child) => child.map(Tail::Bone),
            None => self.extended(bone, extension),
        };
        let found = (self.skeleton.order().iter())
            .filter_map(|&bone| Some((bone, depths[bone as usize]?, tail_of(bone)?)));
        let found = Vec::from_iter(found);
        ensure!(
            !found.is_empty(),
            InvalidArgument,
            "bone {root} has no length: it needs a child, or an extension and a parent"
        );
        let deepest = found.iter().fold(f32::MIN_POSITIVE, |most, found| most.max(found.1));
        self.bones.extend(found.into_iter().map(|(bone, depth, tail)| ChainBone {
            bone,
            tail,
            fibre: fibres[0].lerp(&fibres[1], depth / deepest),
        }));
        Ok(())
    }

    fn extended(&self, bone: u32, extension: f32) -> Option<Tail> {
        let bind = self.skeleton.bind_pose(Space::Model);
        let own = bind[bone as usize];
        let mut offsets =
            self.skeleton.ancestors(bone).map(|up| own.translation - bind[up as usize].translation);
        let along = offsets.find(|offset| offset.length() * self.unit > MIN_LENGTH)?.normalize();
        let point = own.rotation.conjugate() * along * (extension / self.unit) / own.scale;
        (extension > MIN_LENGTH && point.is_finite()).then_some(Tail::Point(point))
    }

    pub(super) fn check_unit(&self) -> Result<()> {
        check_range("chain.unit", self.unit, 1e-6..=1e3)
    }
}
