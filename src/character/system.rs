//! All the characters of a world, and the changes that keep their bodies in step with them.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::build::Build;
use super::crowd::Crowd;
use super::instance::State;
use super::mover::Mover;
use super::{Character, CharacterDesc, CharacterEvent, CharacterSettings};
use crate::collision::Shape;
use crate::error::{Result, check_range};
use crate::events::EventQueue;
use crate::handle::Handle;
use crate::jobs::Jobs;
use crate::math::{Pose, checked_direction, checked_rotation};
use crate::monitor::Reporter;
use crate::object::Objects;
use crate::rigid::{BodyDesc, BodyKind, BodySettings, RigidSystem};
use crate::scene::{Host, Scene};

#[derive(Debug)]
pub(crate) struct CharacterSystem {
    pub characters: Objects<Character>,
    pub events: EventQueue<CharacterEvent>,
    pub(super) crowd: Crowd,
}

/// What characters need from their world.
pub(crate) struct Context<'a> {
    pub rigid: &'a mut RigidSystem,
    pub host: Option<&'a dyn Host>,
    pub reporter: &'a Reporter,
    pub jobs: &'a Jobs,
    pub gravity: Vec3,
    pub tick: u64,
}

impl Context<'_> {
    pub(super) fn scene(&self) -> Scene<'_> {
        Scene::new(self.rigid, self.host, self.reporter)
    }
}

impl CharacterSystem {
    pub fn new(event_capacity: u32) -> Self {
        let events = EventQueue::new(event_capacity);
        Self { characters: Objects::empty(), events, crowd: Crowd::default() }
    }

    pub fn create(
        &mut self,
        shape: &Arc<Shape>,
        desc: &CharacterDesc,
        rigid: &mut RigidSystem,
    ) -> Result<Handle<Character>> {
        let state = State { pose: desc.pose.checked("character.pose")?, ..State::default() };
        let character = Character::new(desc.label.clone(), shape.clone(), desc.settings, state)?;
        let stand_in = BodyDesc {
            label: desc.label.clone(),
            kind: BodyKind::Kinematic,
            pose: character.shape_pose(),
            settings: body_settings(&desc.settings),
            ..BodyDesc::default()
        };
        let handle = self.characters.add(character)?;
        if !desc.label.cosmetic {
            match rigid.create_body(shape, &stand_in) {
                Ok(body) => {
                    rigid.enrol_stand_in(body, handle.to_bits());
                    self.get_mut(handle)?.body = Some(body);
                }
                Err(error) => return self.characters.remove(handle).and(Err(error)),
            }
        }
        Ok(handle)
    }

    pub fn destroy(&mut self, handle: Handle<Character>, rigid: &mut RigidSystem) -> Result<()> {
        let Some(body) = self.characters.remove(handle)?.into_inner().body else { return Ok(()) };
        rigid.enrol_body(body, None).and_then(|()| rigid.destroy_body(body))
    }

    /// Tells restored bodies that they stand for characters.
    pub fn enrol(&mut self, rigid: &mut RigidSystem) {
        for (handle, character) in self.characters.iter_mut() {
            if let Some(body) = character.get_mut().body {
                rigid.enrol_stand_in(body, handle.to_bits());
            }
        }
    }

    pub fn teleport(
        &mut self,
        handle: Handle<Character>,
        pose: Pose,
        rigid: &mut RigidSystem,
    ) -> Result<()> {
        let (character, pose) = (self.get_mut(handle)?, pose.checked("pose")?);
        let mut motor = character.state.motor;
        motor.unfloor();
        character.state = State { pose, motor, ..State::default() };
        character.hits.clear();
        character.place_body(rigid);
        Ok(())
    }

    /// Turns a character about its middle, so that a new up does not swing it through its ground.
    pub fn turn(
        &mut self,
        handle: Handle<Character>,
        rotation: Quat,
        rigid: &mut RigidSystem,
    ) -> Result<()> {
        /// Ups whose cosine is above this are the same, but for rounding.
        const SAME_UP: f64 = 1.0 - 1e-11;
        let (character, rotation) =
            (self.get_mut(handle)?, checked_rotation("rotation", rotation)?);
        let Character { state, build, .. } = character;
        let before = state.up();
        state.pose.rotation = rotation;
        let up = state.up();
        if up.dot(before) < SAME_UP {
            state.pose.position += (before - up) * (0.5 * build.height);
            if state.ground.is_some_and(|it| it.normal.as_dvec3().dot(up) < build.slope_cosine) {
                state.leave_ground();
            }
        }
        character.place_body(rigid);
        Ok(())
    }

    pub fn set_up(
        &mut self,
        handle: Handle<Character>,
        up: Vec3,
        rigid: &mut RigidSystem,
    ) -> Result<()> {
        let (character, up) = (self.get_mut(handle)?, checked_direction("up", up)?);
        // In doubles, since floats take an arc of under 0.04° for none.
        let arc = glam::DQuat::from_rotation_arc(character.state.up(), up.as_dvec3().normalize());
        let rotation = arc * character.state.pose.rotation.as_dquat();
        self.turn(handle, rotation.as_quat(), rigid)
    }

    pub fn set_settings(
        &mut self,
        handle: Handle<Character>,
        settings: &CharacterSettings,
        rigid: &mut RigidSystem,
    ) -> Result<()> {
        let character = self.get_mut(handle)?;
        character.build = Build::new(&character.shape, settings)?;
        character.settings = *settings;
        character.refit_body(rigid)
    }

    /// Gives a character another shape if there is room, and says whether there was.
    pub fn resize(
        &mut self,
        handle: Handle<Character>,
        shape: &Arc<Shape>,
        pivot: f32,
        context: &mut Context<'_>,
    ) -> Result<bool> {
        check_range("pivot", pivot, 0.0..=1.0)?;
        let character = self.characters.get_mut(handle)?.get_mut();
        let (old, mut state) = (character.build, character.state);
        let build = Build::new(shape, &character.settings)?;
        let shift = f64::from(pivot) * (old.height - build.height);
        state.pose.position += state.up() * shift;
        if shift > 0.0 {
            state.leave_ground();
        }
        let label = character.label.clone();
        let mut trial = Character::new(label, shape.clone(), character.settings, state)?;
        trial.body = character.body;

        // A wider shape may be nudged off a wall or a slope, and lowered feet off the ground.
        let growth = (build.girth - old.girth).max(build.radius - old.radius).max(0.0);
        let nudge = 2.0 * growth - shift.min(0.0) + build.skin;
        // It can always duck, even under what is crushing it.
        let ducks = growth == 0.0
            && build.height <= old.height
            && shape.shape_type() == character.shape.shape_type();
        let fits =
            ducks || Mover::new(&mut trial, context.scene(), self.crowd.scratch(), 0.0).fit(nudge);
        if fits {
            trial.hits = std::mem::take(&mut character.hits);
            *character = trial;
            character.refit_body(context.rigid)?;
        }
        Ok(fits)
    }

    fn get_mut(&mut self, handle: Handle<Character>) -> Result<&mut Character> {
        Ok(self.characters.get_mut(handle)?.get_mut())
    }
}

impl Character {
    pub(super) fn place_body(&self, rigid: &mut RigidSystem) {
        if let Some(body) = self.body {
            rigid.place_stand_in(body, self.shape_pose());
        }
    }

    fn refit_body(&self, rigid: &mut RigidSystem) -> Result<()> {
        self.place_body(rigid);
        let settings = body_settings(&self.settings);
        self.body.map_or(Ok(()), |body| rigid.refit_stand_in(body, &self.shape, settings))
    }
}

fn body_settings(settings: &CharacterSettings) -> BodySettings {
    BodySettings { layers: settings.layers, mask: settings.mask, ..BodySettings::default() }
}
