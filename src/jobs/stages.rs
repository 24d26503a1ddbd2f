//! Many short stages in one dispatch.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::Jobs;
use crate::simd::StandardFloats;

/// Spins before a waiting job lets another thread have its core.
const PATIENCE: u32 = 2000;

/// A counter on a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Counter(AtomicUsize);

impl Jobs {
    /// Does `work(stage, index)` for each index below `size(stage)`, on up to `most_workers`. A stage
    /// starts once the one before has ended.
    ///
    /// A job only ever waits for work that a running job has begun, so it does not matter whether the
    /// scheduler runs them at once or in turn.
    pub fn in_stages(
        &self,
        most_workers: usize,
        stages: usize,
        size: impl Fn(usize) -> usize + Sync,
        work: impl Fn(usize, usize) + Sync,
    ) {
        let workers = self.workers().min(most_workers);
        let Some(scheduler) = self.0.as_ref().filter(|_| workers > 1) else {
            return (0..stages)
                .for_each(|stage| (0..size(stage)).for_each(|index| work(stage, index)));
        };
        let (begun, ended, failed) =
            (Counter::default(), Counter::default(), AtomicBool::new(false));
        scheduler.parallel_for(workers, &|_| {
            let (_floats, _alarm) = (StandardFloats::enter(), Alarm(&failed));
            let (mut stage, mut first) = (0, 0);
            loop {
                let ticket = begun.0.fetch_add(1, Ordering::Relaxed);
                while stage < stages && ticket >= first + size(stage) {
                    (stage, first) = (stage + 1, first + size(stage));
                }
                let mut spins = 0;
                while stage < stages && ended.0.load(Ordering::Acquire) < first {
                    if failed.load(Ordering::Relaxed) {
                        return;
                    }
                    spins += 1;
                    if spins < PATIENCE { std::hint::spin_loop() } else { std::thread::yield_now() }
                }
                if stage == stages {
                    return;
                }
                work(stage, ticket - first);
                ended.0.fetch_add(1, Ordering::Release);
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
