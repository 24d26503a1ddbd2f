//! All the chains of a world.

use glam::Vec3;

use super::Chain;
use super::frame::Scratch;
use crate::clock::Frame;
use crate::deform::ColliderSet;
use crate::events::EventQueue;
use crate::handle::Handle;
use crate::jobs::Jobs;
use crate::monitor::Reporter;
use crate::object::Objects;

/// Fewer bones than this take less time than waking a thread does.
const BONES_PER_JOB: usize = 128;

/// Something that happened to a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChainEvent {
    /// What.
    pub kind: ChainEventKind,
    /// To which.
    pub chain: Handle<Chain>,
    /// The chain's user data.
    pub user_data: u64,
    /// The world's tick after the step.
    pub tick: u64,
}

/// What can happen to a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChainEventKind {
    /// It blew up, and was put back on its animation.
    Reset,
    /// Its root jumped, which it took for a teleport.
    Teleported,
}

/// What a step of chains needs from its world.
pub(crate) struct StepContext<'a> {
    pub frame: Frame,
    pub gravity: Vec3,
    pub collider_sets: &'a Objects<ColliderSet>,
}

#[derive(Debug)]
pub(crate) struct ChainSystem {
    pub chains: Objects<Chain>,
    pub events: EventQueue<ChainEvent>,
    /// One for each job.
    scratch: Vec<Scratch>,
}

impl ChainSystem {
    pub fn new(event_capacity: u32) -> Self {
        Self {
            chains: Objects::empty(),
            events: EventQueue::new(event_capacity),
            scratch: Vec::new(),
        }
    }

    pub fn solve(&mut self, jobs: &Jobs, context: &StepContext<'_>) {
        let (mut most, mut bones, mut count) = ([0; 3], 0, 0);
        for (_, chain) in self.chains.iter_mut() {
            let Chain { asset, collider_sets, .. } = chain.get_mut();
            let sets = collider_sets.iter().filter_map(|&set| context.collider_sets.find(set));
            let colliders: usize = sets.map(|set| set.read().colliders().len()).sum();
            let own = [
                asset.segments.len(),
                asset.threads.len(),
                colliders + asset.data().colliders.len(),
            ];
            most = std::array::from_fn(|index| own[index].max(most[index]));
            (bones, count) = (bones + asset.segments.len(), count + 1);
        }
        let workers = jobs.workers().min(count).min(bones.div_ceil(BONES_PER_JOB));
        self.scratch.resize_with(workers, Scratch::default);
        self.scratch.iter_mut().for_each(|scratch| scratch.reserve(most));
        jobs.for_each(&mut self.scratch, self.chains.iter_mut(), |scratch, (_, chain)| {
            chain.get_mut().step(scratch, context);
        });
    }

    /// Ends the step, on one thread so that events have one order.
    pub fn publish(&mut self, tick: u64, reporter: &Reporter) {
        for (handle, chain) in self.chains.iter_mut() {
            let Chain { event, label, .. } = chain.get_mut();
            let Some(kind) = event.take() else { continue };
            if kind == ChainEventKind::Reset {
                let name = &label.name;
                reporter.warn(format_args!("chain {handle:?} {name:?} blew up, and was reset"));
            }
            self.events.push(ChainEvent { kind, chain: handle, user_data: label.user_data, tick });
        }
    }
}
