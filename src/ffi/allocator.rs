//! The host's allocator.

use std::ffi::c_void;

use super::CrumpleResult;
use super::call::call;

/// Returns `size` bytes aligned to `alignment`, a power of two. If it returns null, the system's
/// allocator is asked instead. It must be thread-safe, and must not call Crumple.
pub type CrumpleAllocateFn =
    Option<unsafe extern "C" fn(user: *mut c_void, size: u64, alignment: u32) -> *mut c_void>;

/// Frees what a `CrumpleAllocateFn` returned, given the same size and alignment.
pub type CrumpleFreeFn =
    Option<unsafe extern "C" fn(user: *mut c_void, memory: *mut c_void, size: u64, alignment: u32)>;

/// Takes later allocations from the host, or from the system again if both functions are null.
/// Memory goes back to the allocator that gave it, so keep each usable until `crumple_shutdown`.
/// Only the bookkeeping of threads and locks bypasses it.
///
/// Fails with `CRUMPLE_ERROR_UNSUPPORTED` in a build without the `host-allocator` feature.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_set_allocator(
    allocate: CrumpleAllocateFn,
    free: CrumpleFreeFn,
    user: *mut c_void,
) -> CrumpleResult {
    call(|| {
        let paired = allocate.is_some() == free.is_some();
        crate::error::ensure!(paired, InvalidArgument, "allocate and free must be set together");
        hook::set(allocate, free, user)
    })
}

pub(super) use hook::with_hook;

#[cfg(not(feature = "host-allocator"))]
mod hook {
    use super::*;
    use crate::error::{Result, ensure};

    pub fn set(allocate: CrumpleAllocateFn, _: CrumpleFreeFn, _: *mut c_void) -> Result<()> {
        ensure!(allocate.is_none(), Unsupported, "this build lacks the host-allocator feature");
        Ok(())
    }

    pub fn with_hook<R>(_: bool, body: impl FnOnce() -> R) -> R {
        body()
    }
}

#[cfg(feature = "host-allocator")]
mod hook {
    use std::alloc::{GlobalAlloc, Layout, System};
    use std::cell::Cell;
    use std::ptr::null_mut;
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::Duration;

    use parking_lot::{Condvar, Mutex, RwLock};

    use super::*;
    use crate::error::Result;
    use crate::ffi::library::User;

    /// Stands before each block, and says who frees it.
    #[derive(Clone, Copy)]
    struct Owner(CrumpleFreeFn, User);

    static HOOK: RwLock<(CrumpleAllocateFn, Owner)> = RwLock::new((None, Owner(None, User::NULL)));
    static HOOK_IS_SET: AtomicBool = AtomicBool::new(false);

    thread_local! {
        static HOOKED: Cell<bool> = const { Cell::new(false) };
        static HAS_WAITED: Cell<bool> = const { Cell::new(false) };
    }

    pub fn set(allocate: CrumpleAllocateFn, free: CrumpleFreeFn, user: *mut c_void) -> Result<()> {
        let mut hook = HOOK.write();
        *hook = (allocate, Owner(free, User(user)));
        HOOK_IS_SET.store(allocate.is_some(), Ordering::Relaxed);
        Ok(())
    }

    /// Runs `body` with this thread's allocations going to the host, or not.
    pub fn with_hook<R>(hooked: bool, body: impl FnOnce() -> R) -> R {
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

    struct HostOrSystem;

    #[global_allocator]
    static ALLOCATOR: HostOrSystem = HostOrSystem;

    // SAFETY: each block is cut from a larger one of at least its alignment, which its owner frees
    // with the layout that it was taken with.
    unsafe impl GlobalAlloc for HostOrSystem {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            let Ok((whole, offset)) = Layout::new::<Owner>().extend(layout) else {
                return null_mut();
            };
            let (mut block, mut owner) = (null_mut::<u8>(), Owner(None, User::NULL));
            if let Some((Some(allocate), host)) = HOOKED.get().then(|| *HOOK.read()) {
                block =
                    unsafe { allocate(host.1.0, whole.size() as u64, whole.align() as u32) }.cast();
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
}
