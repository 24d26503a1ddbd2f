//! Passes over bodies or contacts, shared among threads.

use super::narrowphase::Narrowphase;
use crate::jobs::Jobs;
use crate::room::make_room;
use crate::simd::Simd;

/// Bodies or contacts in one task.
const TASK_SIZE: usize = 64;

/// One job's working memory.
#[derive(Debug)]
pub(super) struct Worker {
    pub narrowphase: Narrowphase,
    /// What it found that must be dealt with on one thread.
    pub notes: Vec<[u32; 2]>,
}

#[derive(Debug, Default)]
pub(super) struct Crew(Vec<Worker>);

impl Crew {
    pub fn hire(&mut self, workers: usize, simd: Simd) {
        self.0.resize_with(workers, || Worker {
            narrowphase: Narrowphase::new(simd),
            notes: Vec::new(),
        });
    }

    pub fn reserve(&mut self, notes: usize) {
        for worker in &mut self.0 {
            make_room!(notes; worker.notes);
            worker.narrowphase.reserve();
        }
    }

    /// Does `work` on each item, with its index, on as many threads as `load` items of real work are
    /// worth waking. Returns the workers' notes in order, whoever made them.
    pub fn for_each<T: Send>(
        &mut self,
        jobs: &Jobs,
        items: &mut [T],
        load: usize,
        work: impl Fn(&mut Worker, u32, &mut T) + Sync,
    ) -> &[[u32; 2]] {
        let count = (load / TASK_SIZE).clamp(1, self.0.len());
        self.0[0].notes.clear();
        let tasks = (0..).step_by(TASK_SIZE).zip(items.chunks_mut(TASK_SIZE));
        jobs.for_each(&mut self.0[..count], tasks, |worker, (first, chunk)| {
            (first..).zip(chunk).for_each(|(index, item)| work(worker, index, item));
        });

        let (first, rest) = self.0.split_at_mut(1);
        let notes = &mut first[0].notes;
        rest.iter_mut().for_each(|worker| notes.append(&mut worker.notes));
        notes.sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
        notes
    }
}
