//! One soft body: its state, and the writes that move all of it.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::cut::VertexSource;
use super::elements::{NONE, Shapes};
use super::holds::{Grab, Knot};
use super::matter::Matter;
use super::probe::{MAX_PROBES, Probing};
use super::report::Effort;
use super::tie::Load;
use super::{SoftAsset, SoftDesc, SoftEventKind, SoftSettings};
use crate::budget::Standing;
use crate::collision::Shape;
use crate::deform::{Anchor, Lead};
use crate::error::{Result, ensure};
use crate::handle::Handle;
use crate::math::{Bounds, MAX_COORDINATE, Pose, check_vector};
use crate::object::Label;
use crate::rigid::{Body, Velocity, check_load};
use crate::simd::Point;

/// How far from its middle a node may be, in metres, and how fast, in m/s. Past that it has blown up.
pub(super) const MAX_REACH: f32 = 1e5;
pub(super) const MAX_SPEED: f32 = 1e5;

/// An instance of a [`SoftAsset`].
#[derive(Debug)]
pub struct SoftBody {
    pub(super) label: Label,
    /// After a cut, this is its own.
    pub(super) asset: Arc<SoftAsset>,
    pub(super) state: State,
    pub(super) effort: Effort,
    pub(super) standing: Standing,
    /// From the origin, in the solver's order, with inverse masses in w.
    pub(super) positions: Vec<Point>,
    pub(super) velocities: Vec<Point>,
    /// As the last step began.
    pub(super) previous: Vec<Point>,
    /// Its own, if it can yield.
    pub(super) shapes: Vec<Shapes>,
    pub(super) bones: Vec<Anchor>,
    /// In the order of their nodes.
    pub(super) knots: Vec<(Knot, Handle<Body>)>,
    pub(super) probe_shapes: [Option<Arc<Shape>>; MAX_PROBES],
    /// Of the bodies that its island pushed in the last step, by their keys.
    pub(super) leads: Vec<(u64, Lead, Handle<Body>)>,
    /// What its ties ended with, in the order of their keys.
    pub(super) loads: Vec<Load>,
    /// Of the vertices that cuts have added.
    pub(super) sources: Vec<VertexSource>,
    /// Around its positions, and around its velocities.
    pub(super) extent: [Bounds; 2],
    pub(super) news: arrayvec::ArrayVec<SoftEventKind, { 2 * MAX_PROBES }>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct State {
    pub settings: SoftSettings,
    pub origin: DVec3,
    pub anchor: Anchor,
    pub grab: Option<Grab>,
    pub probes: [Option<Probing>; MAX_PROBES],
    pub contact_force: Vec3,
    pub cuts: u32,
    /// How many times the accurate solver starts by halving its step.
    pub halvings: u8,
    pub still_time: f32,
    pub asleep: bool,
    /// A digest of what was around it, so that it wakes when that changes.
    pub surroundings: u64,
}

impl SoftBody {
    pub(crate) fn new(asset: &Arc<SoftAsset>, desc: &SoftDesc) -> Result<Self> {
        desc.settings.validate()?;
        let state = State {
            settings: desc.settings,
            origin: DVec3::ZERO,
            anchor: Anchor::still(Pose::IDENTITY),
            grab: None,
            probes: [None; MAX_PROBES],
            contact_force: Vec3::ZERO,
            cuts: 0,
            halvings: 0,
            still_time: 0.0,
            asleep: false,
            surroundings: 0,
        };
        let mut body = Self::hollow(desc.label.clone(), asset.clone(), state);
        body.reset(desc.pose, desc.velocity).map_err(|error| error.inside("soft"))?;
        Ok(body)
    }

    /// One with no nodes, which allocates nothing.
    pub(super) fn hollow(label: Label, asset: Arc<SoftAsset>, state: State) -> Self {
        Self {
            label,
            asset,
            state,
            effort: Effort::default(),
            standing: Standing::default(),
            positions: Vec::new(),
            velocities: Vec::new(),
            previous: Vec::new(),
            shapes: Vec::new(),
            bones: Vec::new(),
            knots: Vec::new(),
            probe_shapes: Default::default(),
            leads: Vec::new(),
            loads: Vec::new(),
            sources: Vec::new(),
            extent: [Bounds::of([]); 2],
            news: Default::default(),
        }
    }

    /// What its creator said of it.
    pub fn label(&self) -> &Label {
        &self.label
    }

    /// What it is an instance of. Each cut gives it a new one of its own.
    pub fn asset(&self) -> &Arc<SoftAsset> {
        &self.asset
    }

    /// How it behaves.
    pub fn settings(&self) -> &SoftSettings {
        &self.state.settings
    }

    /// Changes how it behaves. A change wakes it.
    pub fn set_settings(&mut self, settings: &SoftSettings) -> Result<()> {
        settings.validate()?;
        if std::mem::replace(&mut self.state.settings, *settings) != *settings {
            self.wake();
        }
        Ok(())
    }

    /// Whether it has been still for a while, and costs next to nothing.
    pub fn is_asleep(&self) -> bool {
        self.state.asleep
    }

    /// Has it solved again, until it has been still for a while.
    pub fn wake(&mut self) {
        (self.state.asleep, self.state.still_time) = (false, 0.0);
    }

    /// The pose that its pins follow.
    pub fn anchor(&self) -> Pose {
        self.state.anchor.to
    }

    /// Says where its anchor is at the end of the next step. The pins go there smoothly.
    pub fn set_anchor(&mut self, pose: Pose) -> Result<()> {
        let pose = pose.checked("anchor")?;
        if std::mem::replace(&mut self.state.anchor.to, pose) != pose {
            self.wake();
        }
        Ok(())
    }

    /// Moves its anchor to `pose` at once, and all of it along: it keeps its shape, its wobble and its
    /// bones, and lets go of a grab.
    pub fn teleport(&mut self, pose: Pose) -> Result<()> {
        let (pose, from) = (pose.checked("pose")?, self.state.anchor.from);
        let carry = |it: &Pose| pose * it.seen_from(&from);
        let Pose { position, rotation } = carry(&Pose::at(self.state.origin));
        check_vector("the body's new place", position, MAX_COORDINATE)?;
        for point in self.positions.iter_mut().chain(&mut self.velocities) {
            point.set_xyz(rotation * point.xyz());
        }
        self.bones.iter_mut().for_each(|bone| *bone = Anchor::still(carry(&bone.from)));
        (self.state.origin, self.state.anchor) = (position, Anchor::still(pose));
        self.release();
        self.start_afresh();
        Ok(())
    }

    /// Puts it and its anchor at `pose`, in its shape at rest and with no plastic strain. Cuts and
    /// attachments stay.
    pub fn reset(&mut self, pose: Pose, velocity: Velocity) -> Result<()> {
        let pose = pose.checked("pose")?;
        velocity.validate()?;
        let asset = &self.asset;
        let offsets = asset.rest.iter().map(|&rest| pose.rotation * (rest - asset.centre));
        let moving = offsets.clone().map(|arm| velocity.linear + velocity.angular.cross(arm));
        self.positions.clear();
        self.positions.extend(offsets.map(Point::from));
        self.velocities.clear();
        self.velocities.extend(moving.map(Point::from));
        self.shapes.clear();
        self.shapes.extend(asset.elements.shapes.iter().filter(|_| asset.can_yield));
        (self.state.origin, self.state.anchor) =
            (pose.transform(asset.centre), Anchor::still(pose));
        self.weigh();
        self.start_afresh();
        Ok(())
    }

    /// Puts its nodes anywhere, in the asset's order and in world space, with these velocities.
    pub fn set_nodes(
        &mut self,
        nodes: impl ExactSizeIterator<Item = (DVec3, Vec3)> + Clone,
    ) -> Result<()> {
        let (count, slots) = (nodes.len(), &self.asset.elements.slots);
        let wanted = slots.len();
        ensure!(count == wanted, InvalidArgument, "nodes must number {wanted}, got {count}");
        let used = || nodes.clone().zip(slots).enumerate().filter(|(_, (_, slot))| **slot != NONE);
        let origin = used().next().map_or(DVec3::ZERO, |(_, ((position, _), _))| position);
        for (node, ((position, velocity), _)) in used() {
            check_vector(format_args!("positions[{node}]"), position, MAX_COORDINATE)?;
            let reach = f64::from(MAX_REACH / 2.0);
            check_vector(
                format_args!("positions[{node}] from the first"),
                position - origin,
                reach,
            )?;
            check_vector(format_args!("velocities[{node}]"), velocity, MAX_SPEED.into())?;
        }
        for (_, ((position, velocity), &slot)) in used() {
            self.positions[slot as usize].set_xyz((position - origin).as_vec3());
            self.velocities[slot as usize] = velocity.into();
        }
        self.state.origin = origin;
        self.start_afresh();
        Ok(())
    }

    /// Shares an impulse, in N·s, among the nodes within `radius` of a point, the nearest most. With
    /// none so near, the nearest takes it. An infinite radius moves all of the body alike.
    pub fn add_impulse(&mut self, impulse: Vec3, point: DVec3, radius: f32) -> Result<()> {
        check_load(&Velocity { linear: impulse, angular: Vec3::ZERO }, ["impulse"; 2])?;
        let Some(share) = self.falloff(point, radius)? else { return Ok(()) };
        let nodes = self.positions.iter().zip(&self.asset.masses);
        let mass: f32 = nodes.map(|(position, mass)| share(position) * mass).sum();
        let change = (impulse / mass).clamp_length_max(0.1 * MAX_SPEED);
        for (velocity, position) in self.velocities.iter_mut().zip(&self.positions) {
            *velocity = (velocity.xyz() + change * share(position))
                .clamp_length_max(0.5 * MAX_SPEED)
                .into();
        }
        self.survey();
        self.wake();
        Ok(())
    }

    /// A weight for each free node that falls to nothing at `radius` from a point, if any is free.
    pub(super) fn falloff(
        &self,
        point: DVec3,
        radius: f32,
    ) -> Result<Option<impl Fn(&Point) -> f32 + use<>>> {
        check_vector("point", point, MAX_COORDINATE)?;
        ensure!(radius >= 0.0, InvalidArgument, "radius must be at least 0, got {radius}");
        let point = (point - self.state.origin).as_vec3();
        let free = self.positions.iter().filter(|position| position.0[3] > 0.0);
        let nearest = free.map(|position| position.xyz().distance(point)).reduce(f32::min);
        Ok(nearest.map(|nearest| {
            let radius = radius.max(1.001 * nearest + 1e-9);
            move |at: &Point| {
                f32::from(at.0[3] > 0.0) * (1.0 - at.xyz().distance(point) / radius).max(0.0)
            }
        }))
    }

    /// Forgets the last step.
    pub(super) fn start_afresh(&mut self) {
        self.previous.clone_from(&self.positions);
        self.loads.clear();
        self.survey();
        self.recentre();
        self.wake();
    }

    /// Finds its extent.
    pub(super) fn survey(&mut self) {
        let count = self.asset.masses.len();
        self.extent = [&self.positions, &self.velocities]
            .map(|it| Bounds::of(it[..count].iter().map(|it| it.xyz())));
    }

    /// Keeps the origin among the nodes, where floats are finest.
    pub(super) fn recentre(&mut self) {
        let (centre, count) = (self.extent[0].centre(), self.asset.masses.len());
        if centre.abs().max_element() > 0.25 * self.extent[0].size().max_element() {
            let back = Point::from(-centre);
            self.positions[..count]
                .iter_mut()
                .chain(&mut self.previous[..count])
                .for_each(|it| *it += back);
            self.state.origin += centre.as_dvec3();
            self.survey();
        }
    }

    pub(super) fn is_sound(&self) -> bool {
        let within = |points: &[Point], most: f32| {
            points.iter().all(|it| it.xyz().abs().cmple(Vec3::splat(most)).all())
        };
        within(&self.positions, MAX_REACH)
            && within(&self.velocities, MAX_SPEED)
            && self.state.origin.abs().cmple(DVec3::splat(2.0 * MAX_COORDINATE)).all()
    }

    pub(super) fn matter(&self) -> Matter<'_> {
        let (asset, settings) = (&*self.asset, &self.state.settings);
        let shapes = if asset.can_yield { &self.shapes } else { &asset.elements.shapes };
        Matter { asset, shapes, settings, model: settings.model, nodal_limit: 1e30 }
    }

    /// The corners of a box around all that it may reach in `dt` seconds.
    pub(crate) fn swept_bounds(&self, dt: f32, gravity: Vec3) -> [DVec3; 2] {
        let ([places, velocities], settings) = (self.extent, &self.state.settings);
        let fall = gravity * settings.gravity_scale * dt;
        let margin = self.asset.cell + settings.thickness + self.driven_travel();
        let min =
            places.min + (velocities.min + fall.min(Vec3::ZERO)).min(Vec3::ZERO) * dt - margin;
        let max =
            places.max + (velocities.max + fall.max(Vec3::ZERO)).max(Vec3::ZERO) * dt + margin;
        [min, max].map(|corner| self.state.origin + corner.as_dvec3())
    }
}
