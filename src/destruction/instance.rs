//! One destructible: the health of its bonds, and the pieces that it is in.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::events::Events;
use super::stress::Stress;
use super::{
    DamageEvent, DamageEventKind, DebrisSettings, DestructibleAsset, DestructibleSettings,
    PieceEvent, PieceEventKind,
};
use crate::collision::{MassProperties, Shape};
use crate::handle::Handle;
use crate::math::{Bounds, Isometry, Pose};
use crate::object::Label;
use crate::rigid::{Body, BodyKind, BodySettings, Fragment, MassDesc, RigidSystem, Velocity};
use crate::room::make_room;

/// An instance of a [`DestructibleAsset`].
#[derive(Debug)]
pub struct Destructible {
    pub(super) label: Label,
    pub(super) asset: Arc<DestructibleAsset>,
    pub(super) state: State,
    /// Of each bond: zero once it is broken.
    pub(super) health: Vec<f32>,
    /// Every leaf. Each piece has a run of them, in rising order.
    pub(super) leaves: Vec<u32>,
    /// In the order of their numbers.
    pub(super) pieces: Vec<Piece>,
    pub(super) stress: Stress,
    // The rest follows from those, or is working memory.
    /// Each piece's fewest chunks, at the start of its run.
    pub(super) shown: Vec<u32>,
    /// For each chunk, during a split.
    pub(super) islands: Vec<u32>,
    pub(super) stack: Vec<u32>,
    /// The numbers of the pieces that this round of impacts may hurt.
    pub(super) exposed: Range<u32>,
    /// For pieces of several chunks.
    spare_shapes: Vec<Arc<Shape>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct State {
    pub settings: DestructibleSettings,
    pub body: BodySettings,
    pub anchored: bool,
    pub hosted: bool,
    /// Where it was created.
    pub home: Pose,
    /// The next piece's number.
    pub born: u32,
}

/// Leaves that move as one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Piece {
    pub id: u32,
    pub parent: Option<u32>,
    pub run: Range<usize>,
    pub anchored: bool,
    /// In seconds.
    pub age: f32,
    /// For how much longer it passes through the rest of its object.
    pub slip: f32,
    pub asleep: bool,
    /// As the host last said, or as it was born. A body has its own.
    pub motion: Motion,
    #[serde(skip)]
    pub body: Handle<Body>,
    /// Whether one of its bonds has just broken.
    #[serde(skip)]
    pub cracked: bool,
    #[serde(skip)]
    pub form: Form,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Motion {
    pub pose: Pose,
    pub velocity: Velocity,
}

/// What follows from a piece's leaves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Form {
    pub shown: usize,
    pub mass: MassProperties,
    pub bounds: Bounds,
}

impl Default for Form {
    fn default() -> Self {
        let mass = MassProperties { mass: 0.0, centre: Vec3::ZERO, inertia: glam::Mat3::ZERO };
        Self { shown: 0, mass, bounds: Bounds::of([]) }
    }
}

/// What a destructible acts on as it changes.
pub(super) struct Stage<'a> {
    pub handle: Handle<Destructible>,
    pub rigid: &'a mut RigidSystem,
    pub events: &'a mut Events,
    pub debris: &'a DebrisSettings,
    pub tick: u64,
}

impl Piece {
    pub fn motion(&self, rigid: &RigidSystem) -> Motion {
        let of_body = |body: &Body| Motion { pose: body.pose(), velocity: body.velocity() };
        rigid.bodies.find(self.body).map_or(self.motion, of_body)
    }

    pub fn size(&self) -> f32 {
        self.form.bounds.size().max_element()
    }

    pub fn is_debris(&self, debris: &DebrisSettings) -> bool {
        !self.anchored && self.parent.is_some() && self.size() <= debris.max_size
    }

    pub fn world_bounds(&self, pose: Pose) -> [DVec3; 2] {
        let turn = Isometry { position: Vec3::ZERO, rotation: pose.rotation };
        let Bounds { min, max } = self.form.bounds.transformed(&turn);
        [min, max].map(|corner| pose.position + corner.as_dvec3())
    }

    pub fn fragment(&self, handle: Handle<Destructible>, debris: &DebrisSettings) -> Fragment {
        let aloof = !debris.collides && self.is_debris(debris);
        Fragment { object: handle.to_bits(), piece: self.id, aloof, slipping: self.slip > 0.0 }
    }

    pub fn kind(&self) -> BodyKind {
        if self.anchored { BodyKind::Static } else { BodyKind::Dynamic }
    }

    pub fn mass_desc(&self) -> MassDesc {
        let MassProperties { mass, centre, inertia } = self.form.mass;
        MassDesc { centre: Some(centre), inertia: Some(inertia), ..MassDesc::of(mass) }
    }
}

impl Destructible {
    /// One with all its bonds, and no piece yet.
    pub(super) fn new(label: Label, asset: &Arc<DestructibleAsset>, state: State) -> Self {
        let (data, leaves) = (asset.data(), asset.leaves());
        let holds = |bond: &super::Bond| bond.other.is_some() || state.anchored;
        let (mut pieces, mut stack) = (Vec::new(), Vec::new());
        // A piece that splits is listed beside its children for a moment.
        make_room!(leaves.len() + 1, likely DebrisSettings::default().reserve as usize; pieces, stack);
        Self {
            label,
            asset: asset.clone(),
            state,
            health: data
                .bonds
                .iter()
                .map(|bond| if holds(bond) { bond.health } else { 0.0 })
                .collect(),
            leaves: leaves.to_vec(),
            pieces,
            stress: Stress::new(if state.settings.stress { data.chunks.len() } else { 0 }),
            shown: vec![0; leaves.len()],
            islands: vec![0; data.chunks.len()],
            stack,
            exposed: 0..0,
            spare_shapes: Vec::new(),
        }
    }

    /// What its creator said of it.
    pub fn label(&self) -> &Label {
        &self.label
    }

    /// What it is an instance of.
    pub fn asset(&self) -> &Arc<DestructibleAsset> {
        &self.asset
    }

    /// How it breaks.
    pub fn settings(&self) -> &DestructibleSettings {
        &self.state.settings
    }

    /// Whether the host makes its bodies.
    pub fn is_hosted(&self) -> bool {
        self.state.hosted
    }

    /// What each of the asset's bonds has left: zero once it is broken.
    pub fn bond_health(&self) -> &[f32] {
        &self.health
    }

    pub(super) fn find(&self, id: u32) -> Option<usize> {
        self.pieces.binary_search_by_key(&id, |piece| piece.id).ok()
    }

    pub(super) fn leaves_of(&self, piece: &Piece) -> &[u32] {
        &self.leaves[piece.run.clone()]
    }

    pub(super) fn chunks_of(&self, piece: &Piece) -> &[u32] {
        &self.shown[piece.run.start..][..piece.form.shown]
    }

    pub(super) fn is_held_by_world(&self, leaf: u32) -> bool {
        let mut links = self.asset.links(leaf).iter();
        links.any(|link| link.other.is_none() && self.health[link.bond as usize] > 0.0)
    }

    /// The leaf of a piece that is nearest to a point of the asset's frame, and its box's distance.
    pub(super) fn nearest_leaf(&self, piece: &Piece, point: Vec3) -> (u32, f32) {
        let mut best = (self.leaves[piece.run.start], (f32::INFINITY, f32::INFINITY));
        for &leaf in self.leaves_of(piece) {
            let node = &self.asset.nodes[leaf as usize];
            let Bounds { min, max } = node.bounds;
            let gap = (min - point).max(point - max).max(Vec3::ZERO).length_squared();
            let distances = (gap, node.centre.distance_squared(point));
            if distances < best.1 {
                best = (leaf, distances);
            }
        }
        (best.0, best.1.0.sqrt())
    }

    /// Works out what a run of the leaves looks like, and weighs.
    pub(super) fn form(&mut self, run: Range<usize>) -> Form {
        let (asset, mut rest, mut shown) = (&self.asset, &self.leaves[run.clone()], 0);
        while let Some(&leaf) = rest.first() {
            let is_whole = |&chunk: &u32| {
                let own = asset.leaves_of(chunk);
                own[0] == leaf && rest.get(own.len() - 1) == own.last()
            };
            let lineage = std::iter::successors(Some(leaf), |&chunk| asset.chunk(chunk).parent);
            let chunk = lineage.take_while(is_whole).last().unwrap_or(leaf);
            self.shown[run.start + shown] = chunk;
            (rest, shown) = (&rest[asset.leaves_of(chunk).len()..], shown + 1);
        }
        let boxes = self.shown[run.start..][..shown]
            .iter()
            .map(|&chunk| asset.nodes[chunk as usize].bounds);
        let bounds = boxes.fold(Bounds::of([]), |all, bounds| all.union(&bounds));
        Form { shown, mass: asset.mass_of(&self.leaves[run]), bounds }
    }

    /// Has shapes ready for so many pieces of several chunks.
    pub(super) fn stock_shapes(&mut self, pieces: usize) {
        let count = (self.leaves.len() / 2).min(pieces) + 1;
        if !self.state.hosted && self.spare_shapes.capacity() < count {
            make_room!(count; self.spare_shapes);
            self.spare_shapes.resize_with(count, || Arc::new(self.asset.compound.selector()));
        }
    }

    /// What the piece at an index collides as.
    pub(super) fn shape_for(&mut self, index: usize) -> Arc<Shape> {
        if let [only] = self.chunks_of(&self.pieces[index]) {
            return self.asset.shape(*only).clone();
        }
        let fresh = || Arc::new(self.asset.compound.selector());
        let mut shape = self.spare_shapes.pop().unwrap_or_else(fresh);
        let chunks = self.chunks_of(&self.pieces[index]).iter();
        let hulls = chunks.flat_map(|&chunk| self.asset.hulls(chunk));
        Arc::get_mut(&mut shape).expect("a spare is not shared").select(hulls.copied());
        shape
    }

    /// Keeps a shape that a body has done with, unless the host still holds it.
    pub(super) fn recycle(&mut self, mut shape: Arc<Shape>) {
        let has_room = self.spare_shapes.len() < self.spare_shapes.capacity();
        if has_room && shape.is_selector() && Arc::get_mut(&mut shape).is_some() {
            self.spare_shapes.push(shape);
        }
    }

    pub(super) fn piece_event(
        &self,
        kind: PieceEventKind,
        piece: &Piece,
        stage: &Stage<'_>,
    ) -> PieceEvent {
        PieceEvent {
            kind,
            tick: stage.tick,
            destructible: stage.handle,
            user_data: self.label.user_data,
            piece: piece.id,
            parent: piece.parent,
            body: piece.body,
            mass: piece.form.mass.mass,
            bounds: piece.world_bounds(piece.motion(stage.rigid).pose),
        }
    }

    pub(super) fn announce(&self, kind: PieceEventKind, index: usize, stage: &mut Stage<'_>) {
        let event = self.piece_event(kind, &self.pieces[index], stage);
        stage.events.pieces.push(event);
    }

    pub(super) fn report_damage(
        &self,
        kind: DamageEventKind,
        index: usize,
        (point, normal): (DVec3, Vec3),
        stage: &mut Stage<'_>,
    ) {
        let (tick, destructible, piece) = (stage.tick, stage.handle, self.pieces[index].id);
        let user_data = self.label.user_data;
        let event = DamageEvent { kind, tick, destructible, user_data, piece, point, normal };
        stage.events.damage.push(event);
    }
}
