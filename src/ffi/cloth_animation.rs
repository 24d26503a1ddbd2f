//! Cloth on an animated figure.

use super::call::shared;
use super::memory::{Elements, growable};
use super::skeleton::BoneView;
use super::view::{Content, View};
use super::{
    CrumpleBonesInput, CrumpleCloth, CrumpleInput, CrumplePose, CrumpleResult, CrumpleWorld,
};
use crate::Pose;
use crate::cloth::{Cloth, ClothAsset, MAX_VERTICES};
use crate::error::{Result, ensure};
use crate::skeleton::Transform;

/// One cloth's animated pose at the end of the next step. It moves there smoothly, carrying pins,
/// maximum distances, backstops and the pull. Give `pose` or `positions`, or neither to leave it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleClothAnimation {
    /// The cloth to animate.
    pub cloth: CrumpleCloth,
    /// Where the model's frame is in the world.
    pub anchor: CrumplePose,
    /// Every bone of the skeleton that it was cooked with.
    pub pose: CrumpleBonesInput,
    /// Every vertex of the `positions` that it was cooked from, as the engine has skinned it, in the
    /// anchor's frame once transformed.
    pub positions: CrumpleInput,
}

growable!(CrumpleClothAnimation);

impl CrumpleClothAnimation {
    unsafe fn views(&self) -> Result<(BoneView, View)> {
        let pose = unsafe { BoneView::input("pose", &self.pose) }?;
        let positions =
            unsafe { View::input("positions", &self.positions, Content::Positions, MAX_VERTICES) }?;
        ensure!(
            pose.count == 0 || positions.count == 0,
            InvalidArgument,
            "positions must be empty if there is a pose"
        );
        Ok((pose, positions))
    }

    unsafe fn check(&self, cloth: &Cloth) -> Result<()> {
        Pose::from(self.anchor).checked("anchor")?;
        match unsafe { self.views() }? {
            (pose, _) if pose.count > 0 => cloth.check_bones(bones_of(pose, cloth.asset())),
            (_, view) if view.count > 0 => {
                cloth.check_skinned(view.count, |index| view.position(index))
            }
            _ => Ok(()),
        }
    }

    unsafe fn apply(&self, cloth: &mut Cloth) -> Result<()> {
        match unsafe { self.views() }? {
            (pose, _) if pose.count > 0 => {
                cloth.set_bones(bones_of(pose, &cloth.asset().clone()), pose.space)?
            }
            (_, view) if view.count > 0 => cloth.set_skinned(|index| view.position(index)),
            _ => {}
        }
        cloth.set_anchor(self.anchor.into())
    }
}

fn bones_of(
    view: BoneView,
    asset: &ClothAsset,
) -> impl ExactSizeIterator<Item = Transform> + Clone {
    view.bones(asset.data().skin.as_ref().map_or(&[], |skin| skin.skeleton.bind_pose(view.space)))
}

/// Animates many cloths, or none if any animation is invalid. `stride` is `sizeof(*animations)`.
/// To start one in a pose, animate it and then teleport it with `CRUMPLE_TELEPORT_RESET`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_animate(
    world: CrumpleWorld,
    animations: *const CrumpleClothAnimation,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let world = &hosted.world;
        let mut animations = unsafe { Elements::new("animations", animations, count, stride) }?;
        animations
            .check_each("animations", |it| unsafe { it.check(&*world.cloth(it.cloth.into())?) })?;
        animations.try_for_each(|it| unsafe { it.apply(&mut *world.cloth_mut(it.cloth.into())?) })
    })
}
