//! Threads: Crumple's own, or the host's.

use std::any::Any;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use parking_lot::Mutex;

use super::CrumpleResult;
use super::call::call;
use super::host_allocator::with_hook;
use super::library::User;
use super::memory::{Out, check_flags};
use super::registry::THREAD_POOLS;
use crate::error::{Result, check_range, ensure, error};
use crate::{MAX_WORKERS, Scheduler, ThreadPool};

/// Threads that any number of worlds can share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CrumpleThreadPool {
    /// Opaque. Zero is null.
    pub id: u64,
}

/// One of a step's jobs.
pub type CrumpleJobFn = Option<unsafe extern "C" fn(job_data: *mut c_void, index: u32)>;

/// Calls `job(job_data, index)` once for each index below `count`, in any order and on any threads,
/// and returns when all have. It may return on another thread, as a fiber does. It is never nested,
/// and no job waits for one that has not started.
pub type CrumpleParallelForFn = Option<
    unsafe extern "C" fn(user: *mut c_void, count: u32, job: CrumpleJobFn, job_data: *mut c_void),
>;

/// The host's job system. This struct never grows.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleJobSystem {
    /// Must not be null, and must stay callable for as long as the world lives.
    pub parallel_for: CrumpleParallelForFn,
    /// Handed to `parallel_for`.
    pub user: *mut c_void,
    /// How many jobs it can run at once, from 1 to 256. `count` is never more.
    pub workers: u32,
    /// Must be 0.
    pub reserved: u32,
}

/// Starts from 1 to 256 threads. A step takes that many at most, counting the one that calls it.
/// Each stays awake for 0.4 ms after its last job.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_thread_pool_create(
    workers: u32,
    pool: *mut CrumpleThreadPool,
) -> CrumpleResult {
    call(|| {
        let out = unsafe { Out::new("pool", pool) }?;
        let pool = with_hook(false, || ThreadPool::new(workers as usize))?;
        out.set(CrumpleThreadPool { id: THREAD_POOLS.insert(Arc::new(pool))? });
        Ok(())
    })
}

/// Retires the handle. The threads are joined once no world uses them.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_thread_pool_destroy(pool: CrumpleThreadPool) -> CrumpleResult {
    call(|| {
        let pool = THREAD_POOLS.remove(pool.id)?;
        with_hook(false, || drop(pool));
        Ok(())
    })
}

/// What runs a world's jobs.
enum Runner {
    Pool(Arc<ThreadPool>),
    Host { parallel_for: CrumpleParallelForFn, user: User, workers: usize },
}

/// The scheduler that a world's descriptor asks for.
pub(super) unsafe fn scheduler(
    pool: CrumpleThreadPool,
    host: *const CrumpleJobSystem,
) -> Result<Option<Arc<dyn Scheduler>>> {
    let runner = match (pool.id, host.is_null()) {
        (0, true) => return Ok(None),
        (id, true) => Runner::Pool(THREAD_POOLS.get(id)?),
        (0, false) => {
            let CrumpleJobSystem { parallel_for, user, workers, reserved } =
                unsafe { host.read_unaligned() };
            ensure!(
                parallel_for.is_some(),
                InvalidArgument,
                "job_system.parallel_for must not be null"
            );
            check_range("job_system.workers", workers as usize, 1..=MAX_WORKERS)?;
            check_flags("job_system.reserved", reserved, 0)?;
            Runner::Host { parallel_for, user: User(user), workers: workers as usize }
        }
        _ => {
            return Err(error!(
                InvalidArgument,
                "world.thread_pool and job_system cannot both be set"
            ));
        }
    };
    Ok(Some(Arc::new(runner)))
}

/// A job on its way through C, which a panic must not cross.
struct Dispatch<'a> {
    job: &'a (dyn Fn(usize) + Sync),
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

unsafe extern "C" fn run_job(job_data: *mut c_void, index: u32) {
    // SAFETY: the host hands back the dispatch that it was given, before `parallel_for` returns.
    let dispatch = unsafe { &*job_data.cast::<Dispatch<'_>>() };
    if let Err(panic) = catch_unwind(AssertUnwindSafe(|| (dispatch.job)(index as usize))) {
        *dispatch.panic.lock() = Some(panic);
    }
}

impl Scheduler for Runner {
    fn workers(&self) -> usize {
        match self {
            Self::Pool(pool) => pool.workers(),
            Self::Host { workers, .. } => *workers,
        }
    }

    fn parallel_for(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        with_hook(false, || match self {
            Self::Pool(pool) => pool.parallel_for(count, job),
            Self::Host { parallel_for, user, .. } => {
                let dispatch = Dispatch { job, panic: Mutex::new(None) };
                let job_data = (&raw const dispatch).cast_mut().cast();
                if let Some(parallel_for) = parallel_for {
                    unsafe { parallel_for(user.0, count as u32, Some(run_job), job_data) };
                }
                if let Some(panic) = dispatch.panic.into_inner() {
                    resume_unwind(panic);
                }
            }
        });
    }
}
