//! Work on several threads: Crumple's own, or the host's.

mod pool;
mod stages;

use std::fmt;
use std::sync::Arc;

use parking_lot::Mutex;
pub use pool::ThreadPool;
pub(crate) use stages::Shared;

use crate::simd::StandardFloats;

/// The most workers that a scheduler may have.
pub const MAX_WORKERS: usize = 256;

/// Runs jobs in parallel. Results never depend on how it does so.
pub trait Scheduler: Send + Sync {
    /// How many jobs can run at once.
    fn workers(&self) -> usize;

    /// Calls `job` once with each index below `count`, in any order and on any threads, and returns
    /// when all have. Jobs never call the scheduler, nor wait for one that has not started.
    fn parallel_for(&self, count: usize, job: &(dyn Fn(usize) + Sync));
}

impl fmt::Debug for dyn Scheduler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Scheduler of {} workers", self.workers())
    }
}

/// Spins, and after a while lets other threads have the core between looks.
fn wait_until(is_done: impl Fn() -> bool) {
    const PATIENCE: u32 = 500;
    let mut spins = 0;
    while !is_done() {
        spins += u32::from(spins < PATIENCE);
        if spins < PATIENCE { std::hint::spin_loop() } else { std::thread::yield_now() }
    }
}

/// A scheduler, or the calling thread alone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Jobs(pub Option<Arc<dyn Scheduler>>);

impl Jobs {
    pub fn workers(&self) -> usize {
        self.0.as_ref().map_or(1, |scheduler| scheduler.workers().clamp(1, MAX_WORKERS))
    }

    /// Does `work` on every task, lending it one of `states`. Each state serves one job, which takes
    /// the next task whenever it is free, so list the longest first.
    pub fn for_each<S: Send, T>(
        &self,
        states: &mut [S],
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut S, T) + Sync,
    ) {
        let count = states.len();
        let (states, tasks) = (Mutex::new(states.iter_mut()), Mutex::new(tasks));
        let next_task = || tasks.lock().next();
        let job = |_: usize| {
            let _floats = StandardFloats::enter();
            let Some(state) = states.lock().next() else { return };
            while let Some(task) = next_task() {
                work(state, task);
            }
        };
        match &self.0 {
            Some(scheduler) if count > 1 => scheduler.parallel_for(count, &job),
            _ => job(0),
        }
        assert!(next_task().is_none(), "parallel_for returned without running its jobs");
    }
}
