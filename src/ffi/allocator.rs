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
        super::host_allocator::set(allocate, free, user)
    })
}
