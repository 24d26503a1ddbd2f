//! The global allocator of the C libraries, which hands Crumple's allocations to the host.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::{Condvar, Mutex, RwLock};

use super::library::User;
use super::{CrumpleAllocateFn, CrumpleFreeFn};
use crate::error::{Result, ensure};

/// Stands before each block, and says who frees it.
#[derive(Clone, Copy)]
struct Owner(CrumpleFreeFn, User);

static HOOK: RwLock<(CrumpleAllocateFn, Owner)> = RwLock::new((None, Owner(None, User::NULL)));
/// Known after any one allocation.
static IS_GLOBAL: AtomicBool = AtomicBool::new(false);
static HOOK_IS_SET: AtomicBool = AtomicBool::new(false);

thread_local! {
    static HOOKED: Cell<bool> = const { Cell::new(false) };
    static HAS_WAITED: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn set(
    allocate: CrumpleAllocateFn,
    free: CrumpleFreeFn,
    user: *mut c_void,
) -> Result<()> {
    drop(std::hint::black_box(Box::new(0)));
    let possible = allocate.is_none() || IS_GLOBAL.load(Ordering::Relaxed);
    ensure!(possible, Unsupported, "this build lacks the host-allocator feature");
    let mut hook = HOOK.write();
    *hook = (allocate, Owner(free, User(user)));
    HOOK_IS_SET.store(allocate.is_some(), Ordering::Relaxed);
    Ok(())
}

/// Runs `body` with this thread's allocations going to the host, or not.
pub(super) fn with_hook<R>(hooked: bool, body: impl FnOnce() -> R) -> R {
    // Never inlined, so that the thread is looked up anew after a fiber has moved.
    #[inline(never)]
    fn swap(hooked: bool) -> bool {
        // A thread's first wait for any lock grows a table of parking_lot's, which outlives the
        // host's allocator. So that wait is made here, on the system's memory.
        if hooked && !HAS_WAITED.replace(true) {
            Condvar::new().wait_for(&mut Mutex::new(()).lock(), Duration::ZERO);
        }
        HOOKED.replace(hooked)
    }

    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            swap(self.0);
        }
    }

    let _restore = Restore(swap(hooked && HOOK_IS_SET.load(Ordering::Relaxed)));
    body()
}

/// Asks the host inside a call of the C API, and the system elsewhere.
///
/// cbindgen:ignore
pub struct HostAllocator;

#[cfg(feature = "host-allocator")]
#[global_allocator]
static ALLOCATOR: HostAllocator = HostAllocator;

// SAFETY: each block is cut from a larger one of at least its alignment, which its owner frees
// with the layout that it was taken with.
unsafe impl GlobalAlloc for HostAllocator {
    // Neither is inlined: there would be hundreds of copies.
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Ok((whole, offset)) = Layout::new::<Owner>().extend(layout) else {
            return null_mut();
        };
        if !IS_GLOBAL.load(Ordering::Relaxed) {
            IS_GLOBAL.store(true, Ordering::Relaxed);
        }
        let (mut block, mut owner) = (null_mut::<u8>(), Owner(None, User::NULL));
        if let Some((Some(allocate), host)) = HOOKED.get().then(|| *HOOK.read()) {
            block = unsafe { allocate(host.1.0, whole.size() as u64, whole.align() as u32) }.cast();
            owner = host;
        }
        if block.is_null() {
            (block, owner.0) = (unsafe { System.alloc(whole) }, None);
        }
        if block.is_null() {
            return block;
        }
        unsafe {
            block.cast::<Owner>().write(owner);
            block.add(offset)
        }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        let Ok((whole, offset)) = Layout::new::<Owner>().extend(layout) else { return };
        unsafe {
            let block = memory.sub(offset);
            match block.cast::<Owner>().read() {
                Owner(Some(free), user) => {
                    free(user.0, block.cast(), whole.size() as u64, whole.align() as u32);
                }
                Owner(None, _) => System.dealloc(block, whole),
            }
        }
    }
}
