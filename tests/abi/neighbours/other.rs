//! Another vendor's Rust library, with its own copy of the standard library.

/// Panics and recovers, and says whether it did.
#[unsafe(no_mangle)]
pub extern "C" fn other_recovers() -> bool {
    std::panic::catch_unwind(|| panic!("on purpose")).is_err()
}
