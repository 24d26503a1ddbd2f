//! What only the tests of the C API can call. None of it is in the header.

use std::ffi::CStr;
use std::sync::atomic::{AtomicBool, Ordering};

static ARMED: AtomicBool = AtomicBool::new(false);

/// Makes the next task of any step panic, on whichever thread runs it.
///
/// cbindgen:ignore
pub fn arm_panic() {
    ARMED.store(true, Ordering::Relaxed);
}

pub(super) fn visit_zone(name: &CStr) {
    if name.to_bytes().ends_with(b" task") && ARMED.swap(false, Ordering::Relaxed) {
        panic!("crumple_test_panic was called");
    }
}
