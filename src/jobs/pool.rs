//! Crumple's own threads.

use std::thread::{self, JoinHandle};

use rayon::prelude::*;

use super::{MAX_WORKERS, Scheduler};
use crate::error::{Result, check_range, error};

/// Threads that any number of worlds can share. Dropping the pool joins them.
#[derive(Debug)]
pub struct ThreadPool {
    // Dropped first, which tells the threads to end.
    pool: rayon::ThreadPool,
    _threads: Threads,
}

/// rayon does not wait for its threads, and a library must before it is unloaded.
#[derive(Debug, Default)]
struct Threads(Vec<JoinHandle<()>>);

impl Drop for Threads {
    fn drop(&mut self) {
        for thread in self.0.drain(..) {
            // A job's panic was already raised in the thread that dispatched it.
            let _ = thread.join();
        }
    }
}

impl ThreadPool {
    /// Starts `workers` threads. The thread that steps a world sleeps while they work.
    pub fn new(workers: usize) -> Result<Self> {
        check_range("thread_pool.workers", workers, 1..=MAX_WORKERS)?;
        let mut threads = Threads::default();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(workers)
            .spawn_handler(|worker| {
                let builder = thread::Builder::new().name(format!("crumple-{}", worker.index()));
                threads.0.push(builder.spawn(|| worker.run())?);
                Ok(())
            })
            .build()
            .map_err(|cause| error!(Unsupported, "could not start {workers} threads: {cause}"))?;
        Ok(Self { pool, _threads: threads })
    }
}

impl Scheduler for ThreadPool {
    fn workers(&self) -> usize {
        self.pool.current_num_threads()
    }

    fn parallel_for(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        self.pool.install(|| (0..count).into_par_iter().with_max_len(1).for_each(job));
    }
}
