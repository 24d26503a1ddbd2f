//! All the destructibles of a world.

use std::sync::Arc;

use super::debris::Candidate;
use super::events::Events;
use super::instance::{Motion, Stage, State};
use super::punch::Punch;
use super::{
    DebrisSettings, Destructible, DestructibleAsset, DestructibleDesc, DestructibleMut,
    DestructibleRef, PieceEventKind,
};
use crate::error::{Result, ensure};
use crate::events::EventQueue;
use crate::handle::Handle;
use crate::object::Objects;
use crate::rigid::{Burden, Impact, RigidSystem, StepContext};
use crate::room::make_room;
use crate::simd::Simd;

#[derive(Debug)]
pub(crate) struct DestructionSystem {
    pub(super) objects: Objects<Destructible>,
    pub(super) debris: DebrisSettings,
    pub events: Events,
    // Working memory.
    pub(super) impacts: Vec<Impact>,
    pub(super) candidates: Vec<Candidate>,
    pub(super) punches: Vec<Punch>,
    burdens: Vec<Burden>,
}

impl DestructionSystem {
    pub fn new(event_capacity: u32) -> Self {
        Self {
            objects: Objects::empty(),
            debris: DebrisSettings::default(),
            events: Events {
                pieces: EventQueue::new(event_capacity),
                damage: EventQueue::new(event_capacity),
            },
            impacts: Vec::new(),
            candidates: Vec::new(),
            punches: Vec::new(),
            burdens: Vec::new(),
        }
    }

    pub fn is_in_use(&self) -> bool {
        !self.objects.tracked().is_empty()
    }

    pub fn handles(&self) -> impl Iterator<Item = Handle<Destructible>> {
        self.objects.iter().map(|(handle, _)| *handle)
    }

    pub fn create(
        &mut self,
        rigid: &mut RigidSystem,
        asset: &Arc<DestructibleAsset>,
        desc: &DestructibleDesc,
    ) -> Result<Handle<Destructible>> {
        let DestructibleDesc { velocity, anchored, hosted, settings, body, .. } = *desc;
        ensure!(!desc.label.cosmetic, Unsupported, "a destructible cannot be cosmetic");
        let home = desc.pose.checked("destructible.pose")?;
        velocity.validate().map_err(|error| error.inside("destructible"))?;
        settings.validate().and(body.validate())?;

        let state = State { settings, body, anchored, hosted, home, born: 0 };
        let mut object = Destructible::new(desc.label.clone(), asset, state);
        object.add_whole(None, Motion { pose: home, velocity });
        let handle = self.objects.add(object)?;
        let (object, mut stage) = self.on_stage(rigid, handle, 0)?;
        let embodied = object.embody(0, None, &mut stage);
        embodied.map(|()| handle).inspect_err(|_| _ = self.objects.remove(handle))
    }

    pub fn destroy(&mut self, rigid: &mut RigidSystem, handle: Handle<Destructible>) -> Result<()> {
        let object = self.objects.remove(handle)?.into_inner();
        for piece in object.pieces.iter().filter(|_| !object.is_hosted()) {
            _ = rigid.destroy_fragment(piece.body);
        }
        Ok(())
    }

    pub fn get<'a>(
        &'a self,
        rigid: &'a RigidSystem,
        handle: Handle<Destructible>,
    ) -> Result<DestructibleRef<'a>> {
        Ok(DestructibleRef { object: self.objects.get(handle)?.read_recursive(), rigid })
    }

    pub fn get_mut<'a>(
        &'a mut self,
        rigid: &'a mut RigidSystem,
        handle: Handle<Destructible>,
        tick: u64,
    ) -> Result<DestructibleMut<'a>> {
        self.objects.get(handle)?;
        Ok(DestructibleMut { system: self, rigid, handle, tick })
    }

    pub(super) fn on_stage<'a>(
        &'a mut self,
        rigid: &'a mut RigidSystem,
        handle: Handle<Destructible>,
        tick: u64,
    ) -> Result<(&'a mut Destructible, Stage<'a>)> {
        let Self { objects, debris, events, .. } = self;
        Ok((objects.get_mut(handle)?.get_mut(), Stage { handle, rigid, events, debris, tick }))
    }

    pub(super) fn for_each(
        &mut self,
        rigid: &mut RigidSystem,
        tick: u64,
        mut work: impl FnMut(&mut Destructible, &mut Stage<'_>),
    ) {
        let Self { objects, debris, events, .. } = self;
        for (handle, object) in objects.iter_mut() {
            work(object.get_mut(), &mut Stage { handle, rigid, events, debris, tick });
        }
    }

    /// Takes the memory that breaking would need. It is cheap once done.
    pub fn reserve(&mut self, rigid: &mut RigidSystem, workers: usize, simd: Simd) {
        let (most, mut leaves, mut pieces, mut stressed) =
            (self.debris.reserve as usize, 0, 0, false);
        for (_, object) in self.objects.iter_mut() {
            let object = object.get_mut();
            object.stock_shapes(most);
            self.events.pieces.reserve();
            self.events.damage.reserve();
            if !object.is_hosted() {
                (leaves, pieces) = (leaves + object.leaves.len(), pieces + object.pieces.len());
                stressed |= object.settings().stress;
            }
        }
        if leaves.min(most) > 0 {
            let count = self.objects.tracked().len();
            let others = rigid.bodies.tracked().len().saturating_sub(pieces) + count;
            let contacts = rigid.reserve(leaves.min(most), others, workers, simd);
            make_room!(contacts / 4, likely most; self.impacts, self.punches);
            make_room!(if stressed { contacts / 4 } else { 0 }, likely most; self.burdens);
            make_room!(leaves.min(most.next_power_of_two() + self.debris.max_count as usize); self.candidates);
        }
    }

    /// Ends a step of `dt` seconds: stress, sleep, and the budget.
    pub fn settle(&mut self, rigid: &mut RigidSystem, dt: f32, context: &StepContext<'_>) {
        let mut burdens = std::mem::take(&mut self.burdens);
        let stressed = self.objects.iter_mut().map(|(_, it)| *it.get_mut().settings());
        let speeds = stressed.filter(|settings| settings.stress).map(|it| it.impact_speed);
        speeds.reduce(f32::min).inspect(|&speed| rigid.find_burdens(speed, &mut burdens));

        self.for_each(rigid, context.tick, |object, stage| {
            for index in 0..object.pieces.len() {
                let piece = &mut object.pieces[index];
                let asleep =
                    stage.rigid.bodies.find(piece.body).is_some_and(|body| body.is_asleep());
                piece.age += dt;
                if piece.slip > 0.0 {
                    piece.slip = (piece.slip - dt).max(0.0);
                    stage
                        .rigid
                        .update_fragment(piece.body, piece.fragment(stage.handle, stage.debris));
                }
                if !std::mem::replace(&mut piece.asleep, asleep) && asleep {
                    object.announce(PieceEventKind::Asleep, index, stage);
                }
            }
            if object.settings().stress {
                object.bear(context.gravity, &burdens, stage);
            }
        });
        burdens.clear();
        self.burdens = burdens;
        self.trim_debris(rigid, context.tick);
    }

    /// Gives the bodies of a restored world their shapes, and clears the events.
    pub fn revive(&mut self, rigid: &mut RigidSystem) {
        self.events.pieces.clear();
        self.events.damage.clear();
        self.for_each(rigid, 0, |object, stage| {
            for index in 0..if object.is_hosted() { 0 } else { object.pieces.len() } {
                let (shape, piece) = (object.shape_for(index), &object.pieces[index]);
                stage.rigid.revive_fragment(
                    piece.body,
                    shape,
                    piece.fragment(stage.handle, stage.debris),
                );
            }
        });
    }
}

impl Destructible {
    /// Lists the one piece of what has not broken.
    pub(super) fn add_whole(&mut self, parent: Option<u32>, motion: Motion) {
        let anchored = self.leaves.iter().any(|&leaf| self.is_held_by_world(leaf));
        let form = self.form(0..self.leaves.len());
        self.add_piece((0..self.leaves.len(), form), anchored, parent, motion);
    }
}
