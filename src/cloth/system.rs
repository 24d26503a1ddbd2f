//! All the cloths of a world, and their step.

use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};

use super::Cloth;
use super::plan::Plan;
use super::task::Solve;
use crate::clock::Frame;
use crate::deform::ColliderSet;
use crate::events::EventQueue;
use crate::handle::Handle;
use crate::jobs::Jobs;
use crate::monitor::Reporter;
use crate::object::Objects;
use crate::rigid::RigidSystem;
use crate::simd::{MAX_WIDTH, Scratch, Simd};

/// Something that happened to a cloth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClothEvent {
    /// What.
    pub kind: ClothEventKind,
    /// To which.
    pub cloth: Handle<Cloth>,
    /// The cloth's user data.
    pub user_data: u64,
    /// The world's tick after the step.
    pub tick: u64,
    /// Where it tore, or else its anchor.
    pub position: DVec3,
}

/// What can happen to a cloth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClothEventKind {
    /// It blew up, and was put back at rest on its anchor.
    Reset,
    /// It tore, and its mesh has changed.
    Torn,
}

/// What a step of cloth needs from its world.
pub(crate) struct StepContext<'a> {
    pub frame: Frame,
    pub gravity: Vec3,
    pub collider_sets: &'a Objects<ColliderSet>,
    pub rigid: &'a RigidSystem,
    /// Whether the bodies have taken a step since these cloths did.
    pub bodies_stepped: bool,
    /// Whether the step is of the cloths that act on bodies, or of the rest.
    pub coupled: bool,
    pub jobs: &'a Jobs,
    pub reporter: &'a Reporter,
}

#[derive(Debug)]
pub(crate) struct ClothSystem {
    pub cloths: Objects<Cloth>,
    pub events: EventQueue<ClothEvent>,
    plan: Plan,
    /// One for each job.
    scratch: Vec<Scratch>,
}

impl ClothSystem {
    pub fn new(event_capacity: u32) -> Self {
        let events = EventQueue::new(event_capacity);
        Self { cloths: Objects::empty(), events, plan: Plan::default(), scratch: Vec::new() }
    }

    /// Sorts the cloths into those that this step takes with the bodies, and the rest. Says whether
    /// there are any of the first.
    pub fn assign_stages(&mut self) -> bool {
        self.cloths.iter_mut().fold(false, |any, (_, cloth)| {
            let cloth = cloth.get_mut();
            cloth.goes_with_bodies = cloth.is_coupled();
            any | cloth.goes_with_bodies
        })
    }

    /// Shares the cloths out into tasks. No result depends on how.
    pub fn plan(&mut self, simd: Simd, context: &StepContext<'_>) {
        let workers = context.jobs.workers();
        self.plan.make(&mut self.cloths, context, simd.width(), workers);

        let tasks = &self.plan.tasks;
        let bytes = tasks.iter().map(|task| simd.run(task.load)).max().unwrap_or(0);
        // A cloth that falls asleep keeps its scratch, so that waking allocates nothing.
        let jobs = workers.min(self.cloths.iter().count());
        self.scratch.resize_with(jobs.min(tasks.len().max(self.scratch.len())), Scratch::default);
        self.scratch.iter_mut().for_each(|scratch| scratch.reserve(bytes));
    }

    /// Does the planned tasks, a layer at a time.
    pub fn solve(&mut self, simd: Simd, context: &StepContext<'_>) {
        let &StepContext { frame, gravity, collider_sets, jobs, reporter, .. } = context;
        for tasks in self.plan.tasks.chunk_by(|a, b| a.layer == b.layer) {
            let count = self.scratch.len().min(tasks.len());
            jobs.for_each(&mut self.scratch[..count], tasks.iter(), |scratch, task| {
                let members = self.plan.members(task).filter_map(|cloth| self.cloths.find(cloth));
                let mut cloths: ArrayVec<_, MAX_WIDTH> =
                    members.map(|cloth| cloth.write()).collect();
                reporter.zone(c"crumple cloth task", || {
                    cloths.iter_mut().for_each(|cloth| cloth.begin_frame(frame.seconds()));
                    if cloths[0].is_simulated() {
                        let mut taken = cloths[0].extras.take_if(|_| task.is_intricate);
                        taken.iter_mut().for_each(|extras| extras.begin(&cloths[0], &self.cloths));
                        let (load, extras) = (task.load, taken.as_deref_mut().map(|it| (it, simd)));
                        simd.run(Solve {
                            cloths: &mut cloths[..],
                            load,
                            extras,
                            collider_sets,
                            frame,
                            gravity,
                            scratch,
                        });
                        cloths[0].extras = taken.or(cloths[0].extras.take());
                    }
                    cloths.iter_mut().for_each(|cloth| cloth.end_frame(frame.seconds()));
                });
            });
        }
    }

    /// Gives bodies what the cloths that were just stepped for `dt` seconds did to them.
    pub fn push_bodies(&mut self, rigid: &mut RigidSystem, dt: f32) {
        for handle in self.plan.awake() {
            let Ok(cloth) = self.cloths.get_mut(handle) else { continue };
            let Cloth { extras, leads, blew_up, .. } = cloth.get_mut();
            leads.clear();
            for prop in extras.iter().flat_map(|extras| &extras.surroundings.props) {
                let (Some((key, body)), Some((impulse, lead))) = (prop.body, prop.mount.finish(dt))
                else {
                    continue;
                };
                let is_sound = !*blew_up && lead.is_none_or(|lead| lead.validate().is_ok());
                if is_sound
                    && rigid.body_mut(body).and_then(|mut it| it.add_impulse(impulse)).is_ok()
                {
                    leads.extend(lead.map(|lead| (key, lead, body)));
                }
            }
        }
    }

    /// Ends a step of `dt` seconds of the cloths that are `coupled`, or of the rest. It is on one
    /// thread so that events have one order.
    pub fn publish(&mut self, coupled: bool, dt: f32, tick: u64, reporter: &Reporter) {
        for (handle, cloth) in self.cloths.iter_mut() {
            let cloth = cloth.get_mut();
            if cloth.goes_with_bodies != coupled {
                continue;
            }
            cloth.anchor.from = cloth.anchor.to;
            let user_data = cloth.label.user_data;
            let event =
                |kind, position| ClothEvent { kind, cloth: handle, user_data, tick, position };
            if let Some(position) = cloth.tore_at.take() {
                self.events.push(event(ClothEventKind::Torn, position));
            }
            if std::mem::take(&mut cloth.blew_up) {
                cloth.reset();
                reporter.warn(format_args!(
                    "cloth {handle:?} {:?} blew up, and was reset",
                    cloth.label.name
                ));
                self.events.push(event(ClothEventKind::Reset, cloth.anchor.to.position));
            }
            cloth.record(dt);
        }
    }
}
