//! Crumple's own threads.
//!
//! A step dispatches about ten times, and waking a thread takes as long as some of those jobs. So the
//! caller works too, and a thread watches for more work for a moment before it sleeps.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use super::{MAX_WORKERS, Scheduler, wait_until};
use crate::error::{Result, check_range, error};

/// Longer than most gaps between the dispatches of one step.
const WATCH: Duration = Duration::from_micros(400);

/// Threads that any number of worlds can share. Dropping the pool joins them.
#[derive(Debug)]
pub struct ThreadPool {
    office: Arc<Office>,
    threads: Vec<JoinHandle<()>>,
}

#[derive(Debug, Default)]
struct Office {
    board: Mutex<Board>,
    bell: Condvar,
    /// Rises when the board has news, so that watching it takes no lock.
    edition: AtomicUsize,
}

#[derive(Debug, Default)]
struct Board {
    notices: Vec<Notice>,
    /// The threads that are awake and have no work.
    watchers: usize,
    is_closed: bool,
}

/// A dispatch, which lives until it is off the board and has no helper.
#[derive(Debug, PartialEq)]
struct Notice(*const Dispatch<'static>);

// SAFETY: a dispatch is `Sync`.
unsafe impl Send for Notice {}

struct Dispatch<'a> {
    job: &'a (dyn Fn(usize) + Sync),
    count: usize,
    next: AtomicUsize,
    helpers: AtomicUsize,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl Dispatch<'_> {
    /// Never unwinds.
    fn run(&self) {
        let indices = std::iter::repeat_with(|| self.next.fetch_add(1, Ordering::Relaxed));
        for index in indices.take_while(|&index| index < self.count) {
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| (self.job)(index))) {
                *self.panic.lock() = Some(panic);
            }
        }
    }
}

impl ThreadPool {
    /// Starts `workers` threads. A step takes that many at most, counting the one that calls it.
    pub fn new(workers: usize) -> Result<Self> {
        check_range("thread_pool.workers", workers, 1..=MAX_WORKERS)?;
        let mut pool = Self { office: Arc::default(), threads: Vec::new() };
        pool.office.board.lock().notices.reserve(workers);
        for index in 0..workers {
            let office = pool.office.clone();
            let thread = thread::Builder::new().name(format!("crumple-{index}"));
            let thread = thread.spawn(move || office.serve());
            let failure = |cause| error!(Unsupported, "could not start {workers} threads: {cause}");
            pool.threads.push(thread.map_err(failure)?);
        }
        Ok(pool)
    }
}

impl Drop for ThreadPool {
    fn drop(&mut self) {
        self.office.board.lock().is_closed = true;
        self.office.edition.fetch_add(1, Ordering::Relaxed);
        self.office.bell.notify_all();
        // A job's panic was already raised in the thread that dispatched it.
        self.threads.drain(..).for_each(|thread| _ = thread.join());
    }
}

impl Office {
    fn serve(&self) {
        let (mut board, mut last_work) = (self.board.lock(), None::<Instant>);
        while !board.is_closed {
            // SAFETY: it is on the board, and has a helper before the board is let go.
            let mut open = board.notices.iter().map(|notice| unsafe { &*notice.0 });
            if let Some(dispatch) = open.find(|it| it.next.load(Ordering::Relaxed) < it.count) {
                let dispatch = std::ptr::from_ref(dispatch);
                // SAFETY: as above. It may be gone as soon as its helpers are counted down.
                unsafe {
                    (*dispatch).helpers.fetch_add(1, Ordering::Relaxed);
                    drop(board);
                    (*dispatch).run();
                    board = self.board.lock();
                    (*dispatch).helpers.fetch_sub(1, Ordering::Release);
                }
                last_work = Some(Instant::now());
            } else if let Some(since) = last_work.filter(|since| since.elapsed() < WATCH) {
                let edition = self.edition.load(Ordering::Relaxed);
                board.watchers += 1;
                drop(board);
                wait_until(|| {
                    self.edition.load(Ordering::Relaxed) != edition || since.elapsed() > WATCH
                });
                board = self.board.lock();
                board.watchers -= 1;
            } else {
                self.bell.wait(&mut board);
            }
        }
    }
}

impl Scheduler for ThreadPool {
    fn workers(&self) -> usize {
        self.threads.len()
    }

    fn parallel_for(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        let (next, helpers, panic) = Default::default();
        let dispatch = Dispatch { job, count, next, helpers, panic };
        let (office, notice) = (&self.office, || Notice(std::ptr::from_ref(&dispatch).cast()));
        let watchers = {
            let mut board = office.board.lock();
            board.notices.push(notice());
            board.watchers
        };
        office.edition.fetch_add(1, Ordering::Relaxed);
        (watchers + 1..count.min(self.workers())).for_each(|_| _ = office.bell.notify_one());

        dispatch.run();
        office.board.lock().notices.retain(|other| *other != notice());
        wait_until(|| dispatch.helpers.load(Ordering::Acquire) == 0);
        if let Some(panic) = dispatch.panic.into_inner() {
            resume_unwind(panic);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn callers_that_share_a_pool_each_get_every_job_done_once() {
        let pool = ThreadPool::new(3).unwrap();
        let call = || {
            for count in (0..300).map(|round| round % 9) {
                let done: [AtomicUsize; 8] = Default::default();
                pool.parallel_for(count, &|index| _ = done[index].fetch_add(1, Ordering::Relaxed));
                let expected: [usize; 8] = std::array::from_fn(|index| usize::from(index < count));
                assert_eq!(done.map(AtomicUsize::into_inner), expected);
            }
        };
        thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(call)));
    }

    #[test]
    fn a_sleeping_thread_is_woken_and_its_panic_reaches_the_caller() {
        let (pool, caller, arrived) =
            (ThreadPool::new(2).unwrap(), thread::current().id(), AtomicUsize::new(0));
        thread::sleep(10 * WATCH);
        let job = |_| {
            arrived.fetch_add(1, Ordering::Relaxed);
            wait_until(|| arrived.load(Ordering::Relaxed) == 2);
            assert_eq!(thread::current().id(), caller);
        };
        assert!(catch_unwind(AssertUnwindSafe(|| pool.parallel_for(2, &job))).is_err());
    }
}
