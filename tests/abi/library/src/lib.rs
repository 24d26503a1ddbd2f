//! The C API, with the host's allocator and a hook that panics.

#[global_allocator]
static ALLOCATOR: crumple::ffi::HostAllocator = crumple::ffi::HostAllocator;

/// Makes the next task of any step panic, on whichever thread runs it.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_test_panic() {
    crumple::ffi::test_hooks::arm_panic();
}
