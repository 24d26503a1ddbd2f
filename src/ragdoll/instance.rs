//! One ragdoll: its animation, and the state of each limb beside its rigid body.

use std::sync::Arc;

use glam::{Quat, Vec3};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::fade::Fade;
use super::limb::Link;
use super::settings::check_scale;
use super::{Animation, Mode, RagdollAsset};
use crate::error::Result;
use crate::handle::Handle;
use crate::math::{Isometry, Pose};
use crate::object::Label;
use crate::rigid::{Body, Joint, RigidSystem};
use crate::skeleton::{Space, Transform};

/// An instance of a [`RagdollAsset`]. A world lends it as a [`RagdollRef`](super::RagdollRef) or a
/// [`RagdollMut`](super::RagdollMut).
#[derive(Debug)]
pub struct Ragdoll {
    pub(super) label: Label,
    pub(super) asset: Arc<RagdollAsset>,
    pub(super) state: State,
    pub(super) limbs: Vec<LimbState>,
    /// The animation's pose, in local space.
    pub(super) local: Vec<Transform>,
    // The rest follows from those, or is working memory.
    pub(super) model: Vec<Transform>,
    /// For a read whose result does not go to a slice.
    pub(super) scratch: Mutex<Vec<Transform>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct State {
    pub scale: f32,
    /// The animation's.
    pub root: Pose,
    /// The animation's, as the last step had it.
    pub root_before: Pose,
    /// The length of the last step, or zero before the first.
    pub dt: f32,
    /// Seconds for which it has been still.
    pub still_time: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct LimbState {
    /// As the host asked.
    pub mode: Mode,
    /// Whether it is so now, which a blow or a cut can prevent.
    pub kinematic: bool,
    /// Whether its joint is cut.
    pub severed: bool,
    /// Whether its joint, or one on the way to the root, is.
    pub detached: bool,
    pub strength: Fade,
    pub weakness: Fade,
    /// How much of the simulation is shown.
    pub weight: Fade,
    /// How far the bones between it and its children have the animation's pose, and not the bind
    /// pose. Its children's sockets move with them.
    pub tone: Fade,
    /// Where it was when it became kinematic: its strain if it is led, and else its pose.
    pub held: Pose,
    /// How much of that is left.
    pub hold: Fade,
    /// Turns its joint's limits, so that they take in a pose that is past them.
    pub excess: Quat,
    /// Whether its joint is limp, and needs no more steering.
    pub slack: bool,
    /// Its frame in the animation, in model space and metres, as the last step had it.
    pub animated_before: Isometry,
    /// The same, now.
    #[serde(skip)]
    pub animated: Isometry,
    /// Where it is heading, while it is kinematic.
    #[serde(skip)]
    pub goal: Pose,
    #[serde(skip)]
    pub body: Handle<Body>,
    /// It has one only while that has work to do. The root's is its tether.
    #[serde(skip)]
    pub joint: Option<Handle<Joint>>,
}

impl LimbState {
    fn new(mode: Mode) -> Self {
        Self {
            mode,
            kinematic: mode == Mode::Kinematic,
            severed: false,
            detached: false,
            strength: Fade::steady(mode.strength()),
            weakness: Fade::steady(0.0),
            weight: Fade::steady(1.0),
            tone: Fade::steady(1.0),
            held: Pose::IDENTITY,
            hold: Fade::steady(0.0),
            excess: Quat::IDENTITY,
            slack: false,
            animated_before: Isometry::IDENTITY,
            animated: Isometry::IDENTITY,
            goal: Pose::IDENTITY,
            body: Handle::default(),
            joint: None,
        }
    }

    /// What its muscle has now. Stiffness is felt as its root, so weakness counts twice.
    pub fn power(&self) -> f32 {
        let health = 1.0 - self.weakness.value;
        if self.detached { 0.0 } else { self.strength.value * health * health }
    }
}

impl Ragdoll {
    /// In the bind pose, with no bodies yet.
    pub(super) fn new(
        label: Label,
        asset: &Arc<RagdollAsset>,
        scale: f32,
        mode: Mode,
    ) -> Result<Self> {
        check_scale(scale)?;
        mode.validate().map_err(|error| error.inside("ragdoll"))?;
        let (root, bind) = (Pose::IDENTITY, asset.data().skeleton.bind_pose(Space::Local));
        let mut ragdoll = Self {
            label,
            asset: asset.clone(),
            state: State { scale, root, root_before: root, dt: 0.0, still_time: 0.0 },
            limbs: vec![LimbState::new(mode); asset.limbs.len()],
            local: bind.to_vec(),
            model: bind.to_vec(),
            scratch: Mutex::default(),
        };
        ragdoll.follow_pose();
        Ok(ragdoll)
    }

    /// What its creator said of it.
    pub fn label(&self) -> &Label {
        &self.label
    }

    /// What it is an instance of.
    pub fn asset(&self) -> &Arc<RagdollAsset> {
        &self.asset
    }

    /// How many times as tall as its asset it is.
    pub fn scale(&self) -> f32 {
        self.state.scale
    }

    /// The animation that was last set, in local space.
    pub fn animation(&self) -> Animation<'_> {
        Animation { root: self.state.root, pose: &self.local, space: Space::Local }
    }

    /// Its rigid bodies, in the order of the asset's. They can be read, pushed, joined and ignored
    /// in queries like any others, but only the ragdoll can destroy them or change their kind or shape.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = Handle<Body>> {
        self.limbs.iter().map(|limb| limb.body)
    }

    pub(crate) fn animate(&mut self, animation: &Animation<'_>) -> Result<()> {
        let pose = animation.pose.iter().copied();
        self.check_animation(animation.root, pose.clone()).map_err(|e| e.inside("animation"))?;
        self.set_animation(animation.root, pose, animation.space)
    }

    pub(crate) fn check_animation(
        &self,
        root: Pose,
        pose: impl ExactSizeIterator<Item = Transform>,
    ) -> Result<()> {
        self.asset.data().skeleton.check_animation(root, pose)
    }

    /// Takes what [`Ragdoll::check_animation`] passed.
    pub(crate) fn set_animation(
        &mut self,
        root: Pose,
        pose: impl ExactSizeIterator<Item = Transform>,
        space: Space,
    ) -> Result<()> {
        self.state.root = root.checked("root")?;
        if pose.len() > 0 {
            for (local, bone) in self.local.iter_mut().zip(pose) {
                *local = bone.checked("pose")?;
            }
            self.asset.data().skeleton.change_space(&mut self.local, space, Space::Local);
            self.follow_pose();
        }
        Ok(())
    }

    /// Works out what follows from the local pose.
    pub(super) fn follow_pose(&mut self) {
        self.model.copy_from_slice(&self.local);
        self.asset.data().skeleton.change_space(&mut self.model, Space::Local, Space::Model);
        let unit = self.unit();
        for (state, limb) in self.limbs.iter_mut().zip(&self.asset.limbs) {
            state.animated = limb.frame_for(&self.model[limb.bone], unit);
        }
    }

    /// Takes the animation to have been as it is now.
    pub(super) fn catch_up(&mut self) {
        self.state.root_before = self.state.root;
        self.limbs.iter_mut().for_each(|limb| limb.animated_before = limb.animated);
    }

    /// The metres in a unit of its poses.
    pub(super) fn unit(&self) -> f32 {
        self.asset.data().unit * self.state.scale
    }

    /// A limb's joint, unless it is the root or is severed.
    pub(super) fn link(&self, limb: usize) -> Option<&Link> {
        self.asset.limbs[limb].link.as_ref().filter(|_| !self.limbs[limb].severed)
    }

    /// The frame of a limb's rigid body, in the limb's own.
    pub(super) fn body_frame(&self, limb: usize) -> Isometry {
        let frame = self.asset.limbs[limb].frame;
        Isometry { position: frame.position * self.state.scale, ..frame }
    }

    /// Where a limb's rigid body has it, within the last step.
    pub(super) fn simulated(&self, rigid: &RigidSystem, limb: usize, blend: f32) -> Result<Pose> {
        let body = rigid.bodies.get(self.limbs[limb].body)?.pose_at(blend)?;
        Ok(body * self.body_frame(limb).inverse().into())
    }

    /// Where the animation has a limb in the world.
    pub(super) fn animated(&self, limb: usize) -> Pose {
        self.state.root * self.limbs[limb].animated.into()
    }

    /// Where the animation has a limb in its parent's frame.
    pub(super) fn animated_in(&self, parent: usize, limb: usize) -> Isometry {
        self.limbs[parent].animated.inverse() * self.limbs[limb].animated
    }

    /// Where a limb's joint is in its parent's frame.
    pub(super) fn socket(&self, link: &Link, limb: usize) -> Vec3 {
        let (scale, tone) = (self.state.scale, self.limbs[link.parent].tone.value);
        if tone == 0.0 {
            return link.socket * scale;
        }
        let animated = self.animated_in(link.parent, limb).transform(link.anchor * scale);
        (link.socket * scale).lerp(animated, tone)
    }

    /// How a limb's rigid body lies in its parent's frame: its rotation, and the way from its
    /// socket to its anchor.
    pub(super) fn strain(
        &self,
        rigid: &RigidSystem,
        link: &Link,
        limb: usize,
        blend: f32,
    ) -> Result<Isometry> {
        let body = |limb: usize| rigid.bodies.get(self.limbs[limb].body)?.pose_at(blend);
        let (parent, own) = (body(link.parent)?, body(limb)?);
        let into_parent = self.body_frame(link.parent).rotation * parent.rotation.conjugate();
        let frame = self.body_frame(limb);
        let rotation = into_parent * own.rotation * frame.rotation.conjugate();
        let anchor = self.body_frame(link.parent).position
            + into_parent * (own.position - parent.position).as_vec3()
            + rotation * (link.anchor * self.state.scale - frame.position);
        Ok(Isometry { position: anchor - self.socket(link, limb), rotation })
    }
}

/// A share of the way from one rotation to another, and exactly either at the ends.
pub(super) fn turned(from: Quat, to: Quat, share: f32) -> Quat {
    match share {
        0.0 => from,
        1.0 => to,
        _ => {
            let turn = crate::math::rotation_vector(from.conjugate() * to);
            (from * Quat::from_scaled_axis(turn * share)).normalize()
        }
    }
}

pub(super) fn moved(from: Pose, to: Pose, share: f32) -> Pose {
    Pose {
        position: from.position + (to.position - from.position) * f64::from(share),
        rotation: turned(from.rotation, to.rotation, share),
    }
}
