//! One instance of a chain asset.

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::{Quat, Vec3};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::{ChainAsset, ChainDesc, ChainEventKind, ChainSettings, Teleport};
use crate::budget::Standing;
use crate::deform::{Anchor, ColliderSet, MAX_COLLIDER_SETS};
use crate::error::Result;
use crate::handle::Handle;
use crate::math::Pose;
use crate::object::Label;
use crate::skeleton::{Animation, Space, Transform};

/// It sleeps once it has been still for this many seconds.
pub(super) const SLEEP_TIME: f32 = 0.5;

/// An instance of a [`ChainAsset`].
#[derive(Debug)]
pub struct Chain {
    pub(super) asset: Arc<ChainAsset>,
    pub(super) label: Label,
    pub(super) state: State,
    pub(super) collider_sets: ArrayVec<Handle<ColliderSet>, MAX_COLLIDER_SETS>,
    /// The animation last set, in both spaces.
    pub(super) local: Vec<Transform>,
    pub(super) model: Vec<Transform>,
    /// The animation at the end of the last step, in model space.
    pub(super) model_before: Vec<Transform>,
    pub(super) particles: Vec<Particle>,
    /// What turns each segment from its animation under its parent, in the model's axes.
    pub(super) swings: Vec<Quat>,
    pub(super) standing: Standing,
    /// Room for a pose on its way into the host's buffers.
    pub(super) shown: Mutex<Vec<Transform>>,
    /// Set by a step, and cleared before it ends.
    pub(super) event: Option<ChainEventKind>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct State {
    pub settings: ChainSettings,
    /// Particles are measured from where it was at the end of the last step, in world axes.
    pub root: Anchor,
    /// The root at the end of the last substep.
    pub pivot: Vec3,
    pub facing: Quat,
    /// The root's over the last step, in its own axes.
    pub velocity: Vec3,
    pub spin: Vec3,
    pub life: Life,
    pub still_time: f32,
    /// A digest of gravity and the colliders in reach, to wake it by.
    pub surroundings: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Life {
    /// It shows the animation, and the next step puts it there.
    Fresh,
    /// Its next substep gives it the animation's velocity.
    Placed,
    Moving,
}

/// The tail of a segment, at the end of the last substep.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Particle {
    pub position: Vec3,
    /// Without what the root carries it by.
    pub velocity: Vec3,
    /// Where the animation had it.
    pub goal: Vec3,
    /// The chord of its angle from the middle of its limit, which a collider can force wider.
    pub bend: f32,
}

impl Chain {
    /// The world checks and sets its collider sets.
    pub(crate) fn new(asset: &Arc<ChainAsset>, desc: &ChainDesc<'_>) -> Result<Self> {
        desc.settings.validate()?;
        let bind = |space: Space| asset.data().skeleton.bind_pose(space).to_vec();
        let mut chain = Self {
            asset: asset.clone(),
            label: desc.label.clone(),
            state: State {
                settings: desc.settings,
                root: Anchor::still(Pose::IDENTITY),
                pivot: Vec3::ZERO,
                facing: Quat::IDENTITY,
                velocity: Vec3::ZERO,
                spin: Vec3::ZERO,
                life: Life::Fresh,
                still_time: 0.0,
                surroundings: 0,
            },
            collider_sets: ArrayVec::new(),
            local: bind(Space::Local),
            model: bind(Space::Model),
            model_before: bind(Space::Model),
            particles: vec![Particle::default(); asset.segments.len()],
            swings: vec![Quat::IDENTITY; asset.segments.len()],
            standing: Standing::default(),
            shown: Mutex::default(),
            event: None,
        };
        chain.animate(&desc.animation).map_err(|error| error.inside("chain"))?;
        chain.state.root.from = chain.state.root.to;
        Ok(chain)
    }

    /// What it is an instance of.
    pub fn asset(&self) -> &Arc<ChainAsset> {
        &self.asset
    }

    /// What its creator said of it.
    pub fn label(&self) -> &Label {
        &self.label
    }

    /// How it behaves.
    pub fn settings(&self) -> &ChainSettings {
        &self.state.settings
    }

    /// Changes its settings, and wakes it if they differ. It does not feel a change of scale.
    pub fn set_settings(&mut self, settings: &ChainSettings) -> Result<()> {
        settings.validate()?;
        let old = std::mem::replace(&mut self.state.settings, *settings);
        if old != *settings {
            self.state.still_time = 0.0;
        }
        if old.scale != settings.scale {
            self.map_vectors(|vector| vector * (settings.scale / old.scale));
        }
        Ok(())
    }

    /// What it collides with, beside its asset's colliders. A destroyed set is ignored.
    pub fn collider_sets(&self) -> &[Handle<ColliderSet>] {
        &self.collider_sets
    }

    pub(crate) fn use_collider_sets(&mut self, sets: &[Handle<ColliderSet>]) {
        self.collider_sets = sets.iter().copied().collect();
    }

    /// The animation last set.
    pub fn animation(&self) -> Animation<'_> {
        Animation { root: self.state.root.to, pose: &self.local, space: Space::Local }
    }

    /// Sets what the animation is at the end of the next step. It moves there smoothly.
    pub fn animate(&mut self, &Animation { root, pose, space }: &Animation<'_>) -> Result<()> {
        self.check_animation(root, pose.iter().copied())?;
        self.set_animation(root, pose.iter().copied(), space)
    }

    pub(crate) fn check_animation(
        &self,
        root: Pose,
        pose: impl ExactSizeIterator<Item = Transform>,
    ) -> Result<()> {
        self.asset.data().skeleton.check_animation(root, pose)
    }

    /// Takes what [`Chain::check_animation`] has passed.
    pub(crate) fn set_animation(
        &mut self,
        root: Pose,
        pose: impl ExactSizeIterator<Item = Transform>,
        space: Space,
    ) -> Result<()> {
        self.state.root.to = root.checked("root")?;
        if pose.len() == 0 {
            return Ok(());
        }
        let (given, derived, other) = match space {
            Space::Local => (&mut self.local, &mut self.model, Space::Model),
            Space::Model => (&mut self.model, &mut self.local, Space::Local),
        };
        for (own, bone) in given.iter_mut().zip(pose) {
            *own = bone.checked("pose")?;
        }
        derived.copy_from_slice(given);
        self.asset.data().skeleton.change_space(derived, space, other);
        Ok(())
    }

    /// Moves the root at once, without the chain feeling it. After a reset it shows the animation
    /// up to the end of the next step, and then sets off at the animation's velocity.
    pub fn teleport(&mut self, root: Pose, mode: Teleport) -> Result<()> {
        let root = root.checked("root")?;
        self.jump(root, mode);
        self.state.root.to = root;
        Ok(())
    }

    /// Whether it is asleep. Any change to its animation, settings or colliders wakes it.
    pub fn is_asleep(&self) -> bool {
        self.state.still_time >= SLEEP_TIME
    }

    /// The speed of its fastest tail, in m/s, without what the root carries it by.
    pub fn max_speed(&self) -> f32 {
        self.particles.iter().map(|it| it.velocity.length_squared()).fold(0.0, f32::max).sqrt()
    }

    /// Changes where the next step starts from.
    pub(super) fn jump(&mut self, root: Pose, mode: Teleport) {
        let turn = (root.rotation * self.state.root.from.rotation.conjugate()).normalize();
        self.map_vectors(|vector| turn * vector);
        self.state.facing = (turn * self.state.facing).normalize();
        (self.state.root.from, self.state.still_time) = (root, 0.0);
        if mode == Teleport::Reset {
            self.reset();
        }
    }

    pub(super) fn reset(&mut self) {
        (self.state.life, self.state.still_time) = (Life::Fresh, 0.0);
        (self.state.pivot, self.state.facing) = (Vec3::ZERO, self.state.root.to.rotation);
        self.particles.fill(Particle::default());
        self.swings.fill(Quat::IDENTITY);
    }

    fn map_vectors(&mut self, change: impl Fn(Vec3) -> Vec3) {
        self.state.pivot = change(self.state.pivot);
        for Particle { position, velocity, goal, .. } in &mut self.particles {
            [position, velocity, goal].into_iter().for_each(|vector| *vector = change(*vector));
        }
    }

    /// How much of the simulation shows.
    pub(super) fn weight(&self) -> f32 {
        self.state.settings.weight * self.standing.presence.share()
    }

    pub(super) fn substep_rate(&self) -> u32 {
        self.standing.level.rate(self.state.settings.substep_rate)
    }

    /// Metres in the world for one of the pose's units.
    pub(super) fn unit(&self) -> f32 {
        self.asset.data().unit * self.state.settings.scale
    }
}
