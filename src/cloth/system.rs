//! All the cloths of a world: who shares lanes with whom, and on which thread.

use std::cmp::Reverse;
use std::ops::Range;

use arrayvec::ArrayVec;
use glam::Vec3;
use xxhash_rust::xxh3::Xxh3Default;

use super::Cloth;
use super::solver::{Load, Solve};
use crate::archive;
use crate::clock::Frame;
use crate::deform::ColliderSet;
use crate::events::EventQueue;
use crate::handle::Handle;
use crate::jobs::Jobs;
use crate::monitor::Reporter;
use crate::object::{Asset, Objects};
use crate::simd::{MAX_WIDTH, Scratch, Simd};

/// Something that happened to a cloth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

/// What can happen to a cloth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClothEventKind {
    /// It blew up, and was put back at rest on its anchor.
    Reset,
}

/// What a step of cloth needs from its world.
pub(crate) struct StepContext<'a> {
    pub frame: Frame,
    pub gravity: Vec3,
    pub collider_sets: &'a Objects<ColliderSet>,
    pub jobs: &'a Jobs,
    pub reporter: &'a Reporter,
}

/// What cloths must have in common to share lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Kin {
    asset: u64,
    particles: usize,
    substep_rate: u32,
    tethers: bool,
    elastic: bool,
    relative: bool,
    animated: bool,
    backstopped: bool,
    feels_air: bool,
    blown: bool,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    kin: Kin,
    /// Its place in the table, which keeps neighbours in memory together.
    order: usize,
    cloth: Handle<Cloth>,
    colliders: usize,
}

#[derive(Clone, Debug)]
struct Task {
    members: Range<usize>,
    load: Load,
    cost: u64,
}

#[derive(Debug)]
pub(crate) struct ClothSystem {
    pub cloths: Objects<Cloth>,
    pub events: EventQueue<ClothEvent>,
    members: Vec<Member>,
    tasks: Vec<Task>,
    /// One for each job.
    scratch: Vec<Scratch>,
}

impl ClothSystem {
    pub fn new(event_capacity: u32) -> Self {
        Self {
            cloths: Objects::empty(),
            events: EventQueue::new(event_capacity),
            members: Vec::new(),
            tasks: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// Shares the cloths out into tasks. No result depends on how.
    pub fn plan(
        &mut self,
        collider_sets: &Objects<ColliderSet>,
        gravity: Vec3,
        simd: Simd,
        workers: usize,
    ) {
        self.members.clear();
        self.members.extend(self.cloths.iter_mut().enumerate().filter_map(
            |(order, (handle, cloth))| {
                cloth.get_mut().listen(|cloth| stimulus(cloth, collider_sets, gravity));
                let cloth: &Cloth = Some(cloth.get_mut()).filter(|cloth| !cloth.is_asleep())?;
                let Cloth { asset, settings, collider_sets: sets, .. } = cloth;
                let kin = Kin {
                    asset: asset.content_hash(),
                    particles: asset.padded_count(),
                    substep_rate: settings.substep_rate,
                    tethers: settings.tethers,
                    elastic: settings.stretch_compliance > 0.0,
                    relative: cloth.solves_relative(),
                    animated: cloth.animation.is_some(),
                    backstopped: asset.has_backstops,
                    feels_air: cloth.feels_air(),
                    blown: cloth.is_blown(),
                };
                let sets = sets.iter().filter_map(|&set| collider_sets.find(set));
                let colliders = sets.map(|set| set.read().colliders().len()).sum();
                Some(Member { kin, order, cloth: handle, colliders })
            },
        ));
        self.members.sort_unstable_by_key(|member| (member.kin, member.order));

        // Full lanes cost about what half as many lone cloths do, so they pay when more than half
        // are filled, and when they leave no thread idle that lone cloths would use.
        let half = simd.width() / 2;
        let width = if self.members.len() > half * workers { simd.width() } else { 1 };
        self.tasks.clear();
        let mut start = 0;
        for group in self.members.chunk_by(|a, b| a.kin == b.kin).flat_map(|kin| kin.chunks(width))
        {
            for members in group.chunks(if group.len() > half { width } else { 1 }) {
                let Kin { particles, substep_rate, relative, animated, backstopped, blown, .. } =
                    members[0].kin;
                let colliders = members.iter().fold(0, |most, member| member.colliders.max(most));
                let load = Load {
                    packed: members.len() > 1,
                    relative,
                    animated,
                    backstopped,
                    blown,
                    particles,
                    colliders,
                };
                let cost =
                    (particles * members.len().min(half + 1)) as u64 * u64::from(substep_rate);
                self.tasks.push(Task { members: start..start + members.len(), load, cost });
                start += members.len();
            }
        }
        self.tasks.sort_unstable_by_key(|task| (Reverse(task.cost), task.members.start));

        let bytes = self.tasks.iter().map(|task| simd.run(task.load)).max().unwrap_or(0);
        // A cloth that falls asleep keeps its scratch, so that waking allocates nothing.
        let jobs = workers.min(self.cloths.iter().count());
        self.scratch
            .resize_with(jobs.min(self.tasks.len().max(self.scratch.len())), Scratch::default);
        self.scratch.iter_mut().for_each(|scratch| scratch.reserve(bytes));
    }

    /// Does the planned tasks.
    pub fn solve(&mut self, simd: Simd, context: &StepContext<'_>) {
        let &StepContext { frame, gravity, collider_sets, jobs, reporter } = context;
        let count = self.scratch.len().min(self.tasks.len());
        jobs.for_each(&mut self.scratch[..count], self.tasks.iter(), |scratch, task| {
            let mut cloths: ArrayVec<_, MAX_WIDTH> = (self.members[task.members.clone()].iter())
                .filter_map(|member| Some(self.cloths.find(member.cloth)?.write()))
                .collect();
            reporter.zone(c"crumple cloth task", || {
                cloths.iter_mut().for_each(|cloth| cloth.begin_frame(frame.seconds()));
                let load = task.load;
                simd.run(Solve {
                    cloths: &mut cloths[..],
                    load,
                    collider_sets,
                    frame,
                    gravity,
                    scratch,
                });
                cloths.iter_mut().for_each(|cloth| cloth.end_frame(frame.seconds()));
            });
        });
    }

    /// Ends the step, on one thread so that events have one order.
    pub fn publish(&mut self, tick: u64, reporter: &Reporter) {
        for (handle, cloth) in self.cloths.iter_mut() {
            let cloth = cloth.get_mut();
            cloth.anchor.from = cloth.anchor.to;
            if std::mem::take(&mut cloth.blew_up) {
                cloth.reset();
                let (name, user_data) = (&cloth.label.name, cloth.label.user_data);
                reporter.warn(format_args!("cloth {handle:?} {name:?} blew up, and was reset"));
                let kind = ClothEventKind::Reset;
                self.events.push(ClothEvent { kind, cloth: handle, user_data, tick });
            }
        }
    }
}

/// A digest of what acts on a cloth and can change without its knowing.
fn stimulus(cloth: &Cloth, collider_sets: &Objects<ColliderSet>, gravity: Vec3) -> u64 {
    let mut hasher = Xxh3Default::new();
    archive::write(&mut hasher, &(cloth.anchor.to, gravity));
    for set in cloth.collider_sets.iter().filter_map(|&set| collider_sets.find(set)) {
        archive::write(&mut hasher, &set.read().colliders());
    }
    hasher.digest()
}
