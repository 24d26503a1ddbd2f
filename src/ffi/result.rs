//! Results and their messages.

use std::cell::Cell;
use std::ffi::{CStr, c_char};

use crate::{Error, ErrorKind};

/// `CRUMPLE_OK`, or a negative `CRUMPLE_ERROR_*`. A call that fails changes nothing, and
/// `crumple_last_error` says why it did. Later releases may add errors.
pub type CrumpleResult = i32;

/// The call succeeded.
pub const CRUMPLE_OK: CrumpleResult = 0;
/// A value is outside its range, or a pointer is null.
pub const CRUMPLE_ERROR_INVALID_ARGUMENT: CrumpleResult = -1;
/// A handle is null, stale, made up or from another world.
pub const CRUMPLE_ERROR_INVALID_HANDLE: CrumpleResult = -2;
/// Stored bytes are truncated, damaged or of another kind.
pub const CRUMPLE_ERROR_INVALID_DATA: CrumpleResult = -3;
/// Stored bytes or a descriptor come from a later release.
pub const CRUMPLE_ERROR_NEWER_VERSION: CrumpleResult = -4;
/// A stated size limit would be passed.
pub const CRUMPLE_ERROR_LIMIT_EXCEEDED: CrumpleResult = -5;
/// A snapshot names an asset that is not loaded.
pub const CRUMPLE_ERROR_MISSING_ASSET: CrumpleResult = -6;
/// The caller's buffer cannot hold the result.
pub const CRUMPLE_ERROR_BUFFER_TOO_SMALL: CrumpleResult = -7;
/// The world is in a call that excludes this one, on another thread or further up the stack.
pub const CRUMPLE_ERROR_BUSY: CrumpleResult = -8;
/// This build or this system cannot do it.
pub const CRUMPLE_ERROR_UNSUPPORTED: CrumpleResult = -9;
/// A bug in Crumple. It retires the world that it happened in, which can then only be destroyed.
pub const CRUMPLE_ERROR_INTERNAL: CrumpleResult = -10;

const MESSAGE_CAPACITY: usize = 512;

thread_local! {
    // With no destructor, the library can be unloaded while the thread lives on.
    static MESSAGE: Cell<[u8; MESSAGE_CAPACITY]> = const { Cell::new([0; MESSAGE_CAPACITY]) };
}

/// Why this thread's last failed call failed, in UTF-8, or "" if none has. The text is valid until
/// the thread's next failure.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_last_error() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast_const().cast())
}

/// A result's name, such as "CRUMPLE_OK". The text is static.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_result_name(result: CrumpleResult) -> *const c_char {
    let name: &CStr = match result {
        CRUMPLE_OK => c"CRUMPLE_OK",
        CRUMPLE_ERROR_INVALID_ARGUMENT => c"CRUMPLE_ERROR_INVALID_ARGUMENT",
        CRUMPLE_ERROR_INVALID_HANDLE => c"CRUMPLE_ERROR_INVALID_HANDLE",
        CRUMPLE_ERROR_INVALID_DATA => c"CRUMPLE_ERROR_INVALID_DATA",
        CRUMPLE_ERROR_NEWER_VERSION => c"CRUMPLE_ERROR_NEWER_VERSION",
        CRUMPLE_ERROR_LIMIT_EXCEEDED => c"CRUMPLE_ERROR_LIMIT_EXCEEDED",
        CRUMPLE_ERROR_MISSING_ASSET => c"CRUMPLE_ERROR_MISSING_ASSET",
        CRUMPLE_ERROR_BUFFER_TOO_SMALL => c"CRUMPLE_ERROR_BUFFER_TOO_SMALL",
        CRUMPLE_ERROR_BUSY => c"CRUMPLE_ERROR_BUSY",
        CRUMPLE_ERROR_UNSUPPORTED => c"CRUMPLE_ERROR_UNSUPPORTED",
        CRUMPLE_ERROR_INTERNAL => c"CRUMPLE_ERROR_INTERNAL",
        _ => c"unknown result",
    };
    name.as_ptr()
}

/// Makes an error this thread's last, and returns its code.
// Never inlined, so that the thread is looked up anew after a fiber has moved.
#[inline(never)]
pub(super) fn remember(error: &Error) -> CrumpleResult {
    MESSAGE.set(terminated(&error.to_string()));
    match error.kind() {
        ErrorKind::InvalidArgument => CRUMPLE_ERROR_INVALID_ARGUMENT,
        ErrorKind::InvalidHandle => CRUMPLE_ERROR_INVALID_HANDLE,
        ErrorKind::InvalidData => CRUMPLE_ERROR_INVALID_DATA,
        ErrorKind::NewerVersion => CRUMPLE_ERROR_NEWER_VERSION,
        ErrorKind::LimitExceeded => CRUMPLE_ERROR_LIMIT_EXCEEDED,
        ErrorKind::MissingAsset => CRUMPLE_ERROR_MISSING_ASSET,
        ErrorKind::BufferTooSmall => CRUMPLE_ERROR_BUFFER_TOO_SMALL,
        ErrorKind::Busy => CRUMPLE_ERROR_BUSY,
        ErrorKind::Unsupported => CRUMPLE_ERROR_UNSUPPORTED,
        ErrorKind::Internal => CRUMPLE_ERROR_INTERNAL,
    }
}

/// Text as a C string, cut between characters if it is too long.
pub(super) fn terminated(text: &str) -> [u8; MESSAGE_CAPACITY] {
    let length = text.floor_char_boundary(MESSAGE_CAPACITY - 1);
    let mut bytes = [0; MESSAGE_CAPACITY];
    bytes[..length].copy_from_slice(&text.as_bytes()[..length]);
    bytes
}
