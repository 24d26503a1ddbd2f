//! Many characters at once, with the same result on any number of threads.
//!
//! Each moves as if the others stood still. Then, in order, any whose way an earlier one has since
//! stepped into moves again.

use super::mover::Mover;
use super::{Character, CharacterEvent, CharacterEventKind, CharacterSystem, Context, Move};
use crate::error::{Result, check_range, ensure};
use crate::events::EventQueue;
use crate::handle::Handle;
use crate::jobs::Jobs;
use crate::rigid::RigidSystem;
use crate::scene::{Gathered, Owner};

/// Characters in one task.
const TASK_SIZE: usize = 8;
/// The fewest characters that are worth waking a thread for.
const WORKER_LOAD: usize = 16;
/// The longest time that a move can stand for, in seconds.
const MAX_DT: f32 = 10.0;

/// Working memory: one lot for each worker.
#[derive(Debug, Default)]
pub(super) struct Crowd(Vec<Gathered>);

impl Crowd {
    pub fn scratch(&mut self) -> &mut Gathered {
        &mut self.hire(1)[0]
    }

    fn hire(&mut self, workers: usize) -> &mut [Gathered] {
        self.0.resize_with(workers.max(self.0.len()), Gathered::default);
        &mut self.0[..workers]
    }

    fn for_each<T>(
        &mut self,
        context: &Context<'_>,
        count: usize,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Gathered, T) + Sync,
    ) {
        // A host answers only on the calling thread.
        let jobs = if context.host.is_some() { &Jobs(None) } else { context.jobs };
        jobs.for_each(self.hire((count / WORKER_LOAD).clamp(1, jobs.workers())), tasks, work);
    }
}

impl CharacterSystem {
    /// Makes every move, or none if any is invalid.
    pub fn move_all(&mut self, moves: &[Move], dt: f32, context: &mut Context<'_>) -> Result<()> {
        check_range("dt", dt, 0.0..=MAX_DT)?;
        self.check(moves)?;
        let Self { characters, events, crowd } = self;
        let gravity = context.gravity.length();

        let scene = context.scene();
        crowd.for_each(context, moves.len(), moves.chunks(TASK_SIZE), |scratch, moves| {
            for request in moves {
                let Some(character) = characters.find(request.character) else { continue };
                let character = &mut *character.write();
                character.before = character.state;
                character.elbow_room =
                    Mover::new(character, scene, scratch, dt).go(request, gravity);
            }
        });

        let mut furthest = 0.0;
        for request in moves {
            let character = characters.get_mut(request.character)?.get_mut();
            if furthest > character.elbow_room {
                let from = character.before.pose.position;
                if Mover::new(character, context.scene(), crowd.scratch(), dt).was_cut_off(from) {
                    character.state = character.before;
                    Mover::new(character, context.scene(), crowd.scratch(), dt)
                        .go(request, gravity);
                }
            }
            let travel = character.state.pose.position - character.before.pose.position;
            furthest = (travel.length() as f32).max(furthest);
            character.publish(request.character, context, events);
        }
        Ok(())
    }

    /// Carries and pushes characters as their surroundings have moved in a step of `dt` seconds.
    pub fn step(&mut self, dt: f32, context: &mut Context<'_>) {
        let Self { characters, events, crowd } = self;
        let count = characters.iter().count();
        if count == 0 {
            return;
        }
        let (scene, has_host) = (context.scene(), context.host.is_some());
        let has_machinery = context.rigid.bodies.iter().any(|(_, body)| body.is_machinery());
        let is_due = |character: &Character| {
            has_host || has_machinery || character.has_lost_touch(context.rigid)
        };

        let due = characters.iter_mut().map(|(_, it)| it.get_mut()).filter_map(|character| {
            character.listed = is_due(character);
            character.listed.then_some(character)
        });
        let load = if has_host || has_machinery { count } else { 0 };
        crowd.for_each(context, load, due, |scratch, character| {
            character.before = character.state;
            let has_lost_touch = character.has_lost_touch(context.rigid);
            Mover::new(character, scene, scratch, dt).keep_up(has_host || has_lost_touch);
        });

        for (handle, character) in characters.iter_mut() {
            let character = character.get_mut();
            if character.listed {
                character.publish(handle, context, events);
            }
        }
    }

    fn check(&mut self, moves: &[Move]) -> Result<()> {
        let checked = moves.iter().enumerate().try_for_each(|(index, request)| {
            let mut list = || {
                request.validate()?;
                let character = self.characters.get_mut(request.character)?.get_mut();
                let again = std::mem::replace(&mut character.listed, true);
                ensure!(!again, InvalidArgument, "character must not be moved twice in one call");
                Ok(())
            };
            list().map_err(|error: crate::Error| error.inside(format_args!("moves[{index}]")))
        });
        if checked.is_err() {
            self.characters.iter_mut().for_each(|(_, it)| it.get_mut().listed = false);
        }
        checked
    }
}

impl Character {
    /// Whether a body that it stands on has moved or gone, or one that crushes it may have.
    fn has_lost_touch(&self, rigid: &RigidSystem) -> bool {
        let ground = self.state.ground.and_then(|ground| match ground.owner {
            Owner::Body(body) => rigid.bodies.find(body),
            Owner::Host(_) => None,
        });
        self.state.crusher.is_some() || ground.map(|body| body.pose()) != self.state.ground_pose
    }

    /// Lets the rest of the world know what has become of it.
    fn publish(
        &mut self,
        handle: Handle<Self>,
        context: &mut Context<'_>,
        events: &mut EventQueue<CharacterEvent>,
    ) {
        self.listed = false;
        self.place_body(context.rigid);
        if let (None, Some((other, other_user_data))) = (self.before.crusher, self.crusher()) {
            events.push(CharacterEvent {
                kind: CharacterEventKind::Crushed,
                tick: context.tick,
                character: handle,
                user_data: self.label.user_data,
                other,
                other_user_data,
            });
        }
    }
}
