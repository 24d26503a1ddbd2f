//! Many short stages in one dispatch.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::{Jobs, wait_until};
use crate::simd::StandardFloats;

/// The most jobs that share stages. More would spend longer looking for work than doing it.
const MOST_JOBS: usize = 16;

/// A counter on a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Counter(AtomicUsize);

impl Jobs {
    /// Does `work(stage, index)` for each index below `size(stage)`, on up to `most_workers`. A stage
    /// starts once the one before has ended.
    ///
    /// Each job begins with its own share of every stage, whose data is then still in its cache, and
    /// goes on to what is left of the others'. It only ever waits for work that a running job has
    /// begun, so it does not matter whether the scheduler runs them at once or in turn.
    pub fn in_stages(
        &self,
        most_workers: usize,
        stages: usize,
        size: &(dyn Fn(usize) -> usize + Sync),
        work: &(dyn Fn(usize, usize) + Sync),
    ) {
        let workers = self.workers().min(most_workers).min(MOST_JOBS);
        let Some(scheduler) = self.0.as_ref().filter(|_| workers > 1) else {
            return (0..stages)
                .for_each(|stage| (0..size(stage)).for_each(|index| work(stage, index)));
        };
        let taken: [Counter; MOST_JOBS] = Default::default();
        let (ended, failed) = (Counter::default(), AtomicBool::new(false));
        scheduler.parallel_for(workers, &|job| {
            let (_floats, _alarm) = (StandardFloats::enter(), Alarm(&failed));
            // Of each share, how many tasks the earlier stages had.
            let (mut earlier, mut due) = ([0; MOST_JOBS], 0);
            for stage in 0..stages {
                let (size, mut done) = (size(stage), 0);
                for share in (job..workers).chain(0..job) {
                    let [start, end] = [share, share + 1].map(|at| (at * size).div_ceil(workers));
                    let (base, taken) = (earlier[share], &taken[share].0);
                    earlier[share] += end - start;
                    let next = |ticket: usize| (ticket < earlier[share]).then_some(ticket + 1);
                    while let Ok(ticket) =
                        taken.fetch_update(Ordering::Relaxed, Ordering::Relaxed, next)
                    {
                        work(stage, start + ticket - base);
                        done += 1;
                    }
                }
                if done > 0 {
                    ended.0.fetch_add(done, Ordering::Release);
                }
                due += size;
                wait_until(|| {
                    ended.0.load(Ordering::Acquire) >= due || failed.load(Ordering::Relaxed)
                });
                if failed.load(Ordering::Relaxed) {
                    return;
                }
            }
        });
        let total: usize = (0..stages).map(size).sum();
        assert!(ended.0.into_inner() == total, "parallel_for returned without running its jobs");
    }
}

/// Tells the other jobs not to wait for one that panicked.
struct Alarm<'a>(&'a AtomicBool);

impl Drop for Alarm<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(std::thread::panicking(), Ordering::Relaxed);
    }
}

/// A slice of which several jobs write different parts. Indices are checked, and races are not.
pub(crate) struct Shared<'a, T> {
    first: *mut T,
    length: usize,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: every access is unsafe, and its caller rules out races.
unsafe impl<T: Send + Sync> Sync for Shared<'_, T> {}

impl<T> Clone for Shared<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Shared<'_, T> {}

impl<'a, T> Shared<'a, T> {
    pub fn new(slice: &'a mut [T]) -> Self {
        Self { first: slice.as_mut_ptr(), length: slice.len(), borrow: PhantomData }
    }

    /// For code that takes one type whether it reads or writes. Nothing may write through it.
    pub fn for_reading(slice: &'a [T]) -> Self {
        Self { first: slice.as_ptr().cast_mut(), length: slice.len(), borrow: PhantomData }
    }

    pub fn len(self) -> usize {
        self.length
    }

    /// # Safety
    /// The index must be below the length.
    #[inline(always)]
    pub unsafe fn pointer_unchecked(self, index: usize) -> *mut T {
        // SAFETY: the caller vouches for the index.
        unsafe { self.first.add(index) }
    }

    #[inline(always)]
    pub fn pointer(self, index: usize) -> *mut T {
        assert!(index < self.length);
        self.first.wrapping_add(index)
    }

    /// # Safety
    /// Nothing may write the element while the reference is used.
    #[inline(always)]
    pub unsafe fn get(self, index: usize) -> &'a T {
        // SAFETY: the index is checked, and the caller rules out writes.
        unsafe { &*self.pointer(index) }
    }

    /// # Safety
    /// Nothing may write the range while the slice is used.
    #[inline(always)]
    pub unsafe fn view(self, range: Range<usize>) -> &'a [T] {
        assert!(range.start <= range.end && range.end <= self.length);
        // SAFETY: the range is checked, and the caller rules out writes.
        unsafe { std::slice::from_raw_parts(self.first.add(range.start), range.len()) }
    }

    /// # Safety
    /// Nothing else may touch the range while the slice is used.
    #[inline(always)]
    pub unsafe fn slice(self, range: Range<usize>) -> &'a mut [T] {
        assert!(range.start <= range.end && range.end <= self.length);
        // SAFETY: the range is checked, and the caller rules out other uses.
        unsafe { std::slice::from_raw_parts_mut(self.first.add(range.start), range.len()) }
    }
}
