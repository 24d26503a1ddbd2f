//! One cloth in a world.

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};
use parking_lot::Mutex;

use super::animation::Animation;
use super::attach::Knot;
use super::detail::Detail;
use super::extras::Extras;
use super::frame::{Memory, RECENTRE_DISTANCE};
use super::playback::Recording;
use super::tear::Torn;
use super::{ClothAsset, ClothSettings, Method, Playback};
use crate::deform::{Anchor, ColliderSet, Lead, MAX_COLLIDER_SETS, Teleport};
use crate::error::{Result, ensure};
use crate::handle::Handle;
use crate::math::{Bounds, Isometry, Pose};
use crate::object::Label;
use crate::rigid::Body;
use crate::simd::Point;

/// How a cloth starts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClothDesc {
    /// Its name and user data, and whether it is cosmetic.
    pub label: Label,
    /// Where the asset's frame is. The cloth starts there, at rest.
    pub anchor: Pose,
    /// Its material.
    pub settings: ClothSettings,
    /// What it collides with.
    pub collider_sets: Vec<Handle<ColliderSet>>,
}

/// An instance of a [`ClothAsset`].
#[derive(Debug)]
pub struct Cloth {
    pub(super) asset: Arc<ClothAsset>,
    pub(super) label: Label,
    pub(super) settings: ClothSettings,
    pub(super) anchor: Anchor,
    pub(super) collider_sets: ArrayVec<Handle<ColliderSet>, MAX_COLLIDER_SETS>,
    /// What `positions` and `shown` are measured from.
    pub(super) origin: DVec3,
    /// At the end of the last substep.
    pub(super) positions: Vec<Point>,
    pub(super) velocities: Vec<Point>,
    /// At the end of the last frame, which may be part of a substep later.
    pub(super) shown: Vec<Point>,
    /// At the end of the frame before, and what that is measured from.
    pub(super) shown_before: Vec<Point>,
    pub(super) origin_before: DVec3,
    /// None while it would only be the asset's shape, and nothing needs it.
    pub(super) animation: Option<Box<Animation>>,
    pub(super) memory: Memory,
    pub(super) torn: Option<Arc<Torn>>,
    pub(super) playback: Option<Playback>,
    /// Its attachments, and the bodies that it pushed in its last step, with their keys.
    pub(super) knots: Vec<(Knot, Handle<Body>)>,
    pub(super) leads: Vec<(u64, Lead, Handle<Body>)>,
    pub(super) detail: Detail,
    // The rest is working memory.
    /// The capsules and planes that its last step met.
    pub(super) collider_count: usize,
    pub(super) recording: Option<Box<Recording>>,
    pub(super) extras: Option<Box<Extras>>,
    /// Whether this step takes it with the bodies.
    pub(super) goes_with_bodies: bool,
    /// Where it tore in this step.
    pub(super) tore_at: Option<DVec3>,
    /// In this frame: the wind, what each particle faces it with, and whether the anchor jumped.
    pub(super) wind: Vec3,
    pub(super) facing: Vec<Point>,
    pub(super) jumped: bool,
    /// Room to sum normals in, taken by the first read that wants them.
    pub(super) normals: Mutex<Vec<Point>>,
    /// Set by the solver, and cleared before the step ends.
    pub(super) blew_up: bool,
}

impl Cloth {
    /// A cloth at rest. The world checks and sets its collider sets.
    pub(crate) fn new(asset: &Arc<ClothAsset>, desc: &ClothDesc) -> Result<Self> {
        check_settings(&desc.settings, asset)?;
        let anchor = desc.anchor.checked("cloth.anchor")?;
        let mut cloth =
            Self::blank(asset, desc.label.clone(), desc.settings, Anchor::still(anchor));
        cloth.ensure_animation();
        cloth.reset();
        Ok(cloth)
    }

    /// One whose particles are all at the origin.
    pub(super) fn blank(
        asset: &Arc<ClothAsset>,
        label: Label,
        settings: ClothSettings,
        anchor: Anchor,
    ) -> Self {
        let points = || vec![Point::default(); asset.padded_count()];
        Self {
            asset: asset.clone(),
            label,
            settings,
            anchor,
            collider_sets: ArrayVec::new(),
            origin: DVec3::ZERO,
            positions: points(),
            velocities: points(),
            shown: points(),
            shown_before: points(),
            origin_before: DVec3::ZERO,
            animation: None,
            memory: Memory::default(),
            torn: None,
            playback: None,
            knots: Vec::new(),
            leads: Vec::new(),
            detail: Detail::default(),
            collider_count: 0,
            recording: None,
            extras: None,
            goes_with_bodies: false,
            tore_at: None,
            wind: Vec3::ZERO,
            facing: Vec::new(),
            jumped: false,
            normals: Mutex::default(),
            blew_up: false,
        }
    }

    /// What it is an instance of. Each tear gives it a new one.
    pub fn asset(&self) -> &Arc<ClothAsset> {
        &self.asset
    }

    /// What its creator said of it.
    pub fn label(&self) -> &Label {
        &self.label
    }

    /// Its material.
    pub fn settings(&self) -> &ClothSettings {
        &self.settings
    }

    /// Changes its material, from the next step.
    pub fn set_settings(&mut self, settings: &ClothSettings) -> Result<()> {
        check_settings(settings, self.whole_asset())?;
        let old = std::mem::replace(&mut self.settings, *settings);
        if old != *settings {
            self.resize(
                settings.scale / old.scale,
                (1.0 + settings.relaxation) / (1.0 + old.relaxation),
            );
            self.ensure_animation();
            self.wake();
        }
        Ok(())
    }

    /// What it collides with. A set that has since been destroyed is ignored.
    pub fn collider_sets(&self) -> &[Handle<ColliderSet>] {
        &self.collider_sets
    }

    pub(crate) fn use_collider_sets(&mut self, sets: &[Handle<ColliderSet>]) {
        self.collider_sets = sets.iter().copied().collect();
    }

    /// The anchor last set.
    pub fn anchor(&self) -> Pose {
        self.anchor.to
    }

    /// Says where the anchor is at the end of the next step. It moves there smoothly, carrying the
    /// pins and the centres of the maximum distances.
    pub fn set_anchor(&mut self, anchor: Pose) -> Result<()> {
        self.anchor.to = anchor.checked("anchor")?;
        Ok(())
    }

    /// Moves the anchor at once, without the cloth feeling it.
    pub fn teleport(&mut self, anchor: Pose, mode: Teleport) -> Result<()> {
        anchor.checked("anchor").map(|anchor| self.jump(anchor, mode))
    }

    pub(super) fn jump(&mut self, new: Pose, mode: Teleport) {
        let old = std::mem::replace(&mut self.anchor, Anchor::still(new)).from;
        match mode {
            Teleport::Reset => self.reset(),
            Teleport::Keep => {
                let turn = (new.rotation * old.rotation.inverse()).normalize();
                self.origin = new.position + turn.as_dquat() * (self.origin - old.position);
                let points = [&mut self.positions, &mut self.velocities, &mut self.shown];
                points.into_iter().flatten().for_each(|point| *point = (turn * point.xyz()).into());
                self.memory.carriage = self.memory.carriage.map(|motion| turn * motion);
                self.forget_frame_before();
                self.wake();
            }
        }
    }

    /// The speed of the fastest free particle, in m/s.
    pub fn max_speed(&self) -> f32 {
        let free = &self.velocities[..self.asset.data().free_count as usize];
        free.iter().map(|v| v.xyz().length_squared()).fold(0.0, f32::max).sqrt()
    }

    /// The lowest and highest corner of a box around where it may be in `dt` seconds, flying free or
    /// carried to the anchor last set.
    pub fn swept_bounds(&self, dt: f32, gravity: Vec3) -> [DVec3; 2] {
        let shown = self.shown[..self.asset.particle_count()].iter().map(|point| point.xyz());
        let reach = (self.max_speed() + gravity.length() * dt) * dt + self.settings.thickness;
        let here = Bounds::of(shown).grown(reach);
        let Anchor { from, to } = self.anchor;
        let turn = (to.rotation * from.rotation.inverse()).normalize();
        let there = here.transformed(&Isometry {
            position: (to.position - self.origin).as_vec3()
                + turn * (self.origin - from.position).as_vec3(),
            rotation: turn,
        });
        let both = here.union(&there);
        [both.min, both.max].map(|corner| self.origin + corner.as_dvec3())
    }

    /// Whether its constraints need a [`Relative`](crate::xpbd::Relative) solve: for damping, or
    /// because a substep's fall, gh², nears the rounding of a position. Rounding may then be 0.5% of
    /// a particle's weight where a compliance makes forces visible, and 10% elsewhere.
    pub(super) fn solves_relative(&self) -> bool {
        let ClothSettings { internal_damping, stretch_compliance, .. } = self.settings;
        let substep_rate = self.substep_rate();
        let rounding =
            (self.asset.size * self.settings.scale + RECENTRE_DISTANCE as f32) * f32::EPSILON / 4.0;
        let fall = 9.81 / (substep_rate as f32 * substep_rate as f32);
        let is_lost = rounding > fall * if stretch_compliance > 0.0 { 0.005 } else { 0.1 };
        self.settings.method == Method::Xpbd && (internal_damping > 0.0 || is_lost)
    }

    pub(super) fn reset(&mut self) {
        let Pose { position, rotation } = self.anchor.to;
        self.origin = position;
        self.positions.fill(Point::default());
        let rest = &self.asset.data().rest_positions;
        for (index, point) in self.positions[..rest.len()].iter_mut().enumerate() {
            let place = self.animation.as_ref().map_or(rest[index], |it| it.to[index].xyz());
            *point = (rotation * place * self.settings.scale).into();
        }
        if let Some(animation) = &mut self.animation {
            animation.arrive();
        }
        self.memory = Memory::default();
        self.velocities.fill(Point::default());
        self.shown.copy_from_slice(&self.positions);
        self.resize(1.0, 1.0 + self.settings.relaxation);
        self.forget_frame_before();
    }

    /// Scales it about its anchor, and lets each particle out from its pin, or else from the middle.
    /// Left to the constraints, either would take one substep and give a violent speed.
    fn resize(&mut self, scale: f32, slack: f32) {
        if [scale, slack] == [1.0; 2] {
            return;
        }
        let (data, anchor) =
            (self.asset.data(), (self.anchor.from.position - self.origin).as_vec3());
        for points in [&mut self.positions, &mut self.shown] {
            let points = &mut points[..data.rest_positions.len()];
            points.iter_mut().for_each(|point| {
                *point = (point.xyz() + (point.xyz() - anchor) * (scale - 1.0)).into()
            });
            let middle = Bounds::of(points.iter().map(|point| point.xyz())).centre();
            for (particle, tether) in data.tethers.iter().enumerate() {
                let hub = tether.map_or(middle, |tether| points[tether.pin as usize].xyz());
                points[particle] = (hub + (points[particle].xyz() - hub) * slack).into();
            }
        }
    }

    pub(super) fn forget_frame_before(&mut self) {
        self.shown_before.copy_from_slice(&self.shown);
        self.origin_before = self.origin;
    }
}

fn check_settings(settings: &ClothSettings, asset: &ClothAsset) -> Result<()> {
    settings.validate()?;
    let is_tight = settings.pressure == 0.0 || asset.closed_part_count() > 0;
    ensure!(is_tight, InvalidArgument, "cloth.pressure needs a mesh that is closed");
    Ok(())
}
