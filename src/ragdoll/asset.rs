//! A checked ragdoll.

use std::sync::Arc;

use super::RagdollData;
use super::ballast::{add_inertia, add_mass};
use super::bones::Bones;
use super::effort::{Burden, Effort};
use super::limb::Limb;
use crate::archive::Format;
use crate::collision::Probe;
use crate::error::Result;
use crate::math::Pose;
use crate::object::Asset;
use crate::rigid::MemberSet;

/// Bodies that are closer in the bind pose than this share of the thinner one's radius count as
/// overlapping there: the least sag would have them rub.
const REST_CLEARANCE: f32 = 0.05;

/// A ragdoll, ready to spawn. It never changes, belongs to no world, and is shared by its instances.
#[derive(Debug)]
pub struct RagdollAsset {
    data: RagdollData,
    content_hash: u64,
    pub(super) limbs: Vec<Limb>,
    /// Of each limb's joint, or of the root's tether.
    pub(super) efforts: Vec<Effort>,
    /// Each limb after its parent, and so the root first.
    pub(super) order: Vec<usize>,
    pub(super) bones: Bones,
}

impl RagdollAsset {
    /// Checks a description and builds it.
    pub fn new(mut data: RagdollData) -> Result<Arc<Self>> {
        let order: Vec<usize> = data.check()?.into_iter().map(|limb| limb as usize).collect();
        add_mass(&mut data, &order);
        let build = |index| {
            Limb::new(&data, index).map_err(|e| e.inside(format_args!("ragdoll.bodies[{index}]")))
        };
        let mut limbs: Vec<Limb> = (0..order.len()).map(build).collect::<Result<_>>()?;
        exclude_pairs(&mut limbs, &data);
        let efforts = complete_joints(&mut data, &limbs);
        add_inertia(&mut limbs, &efforts);
        // A default can be out of range too, and the asset would then not load again.
        data.check()?;
        let (bones, content_hash) =
            (Bones::new(&data, &order), Format::RAGDOLL_ASSET.store(&data).1);
        Ok(Arc::new(Self { data, content_hash, limbs, efforts, order, bones }))
    }

    /// Loads what [`RagdollAsset::to_bytes`] gave, after checking all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Arc<Self>> {
        Format::RAGDOLL_ASSET.load(bytes, |payload| Self::new(payload.read()?))
    }

    /// The asset as a file holds it: the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        Format::RAGDOLL_ASSET.store(&self.data).0
    }

    /// What it was built from, with each joint's friction, damping and muscle filled in, and no
    /// body lighter than a tenth of one that hangs from it.
    pub fn data(&self) -> &RagdollData {
        &self.data
    }

    /// The index of the body that carries a bone. Bones above the root body have none.
    pub fn body_of(&self, bone: u32) -> Option<u32> {
        self.bones.roles.get(bone as usize)?.limb().map(|limb| limb as u32)
    }

    /// Whether two of its bodies collide, by their indices.
    pub fn collides(&self, [first, second]: [u32; 2]) -> bool {
        let known = (first.max(second) as usize) < self.limbs.len();
        known && first != second && !self.limbs[first as usize].ignored.has(second as usize)
    }

    /// Of all its bodies, in kg.
    pub fn mass(&self) -> f32 {
        self.data.bodies.iter().map(|body| body.mass).sum()
    }
}

impl Asset for RagdollAsset {
    fn content_hash(&self) -> u64 {
        self.content_hash
    }
}

/// A limb, its parent, and so on to the root.
pub(super) fn lineage(limbs: &[Limb], limb: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(limb), |&limb| limbs[limb].parent())
}

fn exclude_pairs(limbs: &mut [Limb], data: &RagdollData) {
    if !data.self_collision {
        return limbs.iter_mut().for_each(|limb| limb.ignored = MemberSet::ALL);
    }
    let pose = |limb: &Limb| Pose {
        position: (limb.origin + limb.frame.position).into(),
        rotation: limb.frame.rotation,
    };
    let excluded = |&[first, second]: &[usize; 2]| {
        let (a, b) = (&limbs[first], &limbs[second]);
        let clearance = REST_CLEARANCE * a.shape.inner_radius().min(b.shape.inner_radius());
        let probe = Probe::new(&b.shape, pose(b).seen_from(&pose(a)));
        a.parent() == Some(second)
            || b.parent() == Some(first)
            || a.shape.distance(&probe, clearance.into()).is_some()
    };
    let all = (0..limbs.len()).flat_map(|first| (0..first).map(move |second| [first, second]));
    let listed = data.ignored_pairs.iter().map(|pair| pair.map(|limb| limb as usize));
    for [first, second] in Vec::from_iter(all.filter(excluded).chain(listed)) {
        limbs[first].ignored.set(second, true);
        limbs[second].ignored.set(first, true);
    }
}

fn complete_joints(data: &mut RagdollData, limbs: &[Limb]) -> Vec<Effort> {
    let complete = |(index, body): (usize, &mut super::BodyData)| {
        let limb = &limbs[index];
        let pivot = limb.origin + limb.link.as_ref().map_or(limb.centre(), |link| link.anchor);
        let carried = (0..limbs.len()).filter(|&other| lineage(limbs, other).any(|up| up == index));
        let burden = Burden::about(pivot, carried.map(|other| &limbs[other]));
        body.joint.as_mut().map_or(burden.tether(), |joint| burden.complete(joint))
    };
    data.bodies.iter_mut().enumerate().map(complete).collect()
}
