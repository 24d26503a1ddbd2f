//! The library as a whole: its version, log and profiler hooks, and shutdown.

use std::ffi::{CStr, c_char, c_void};
use std::fmt;
use std::ptr::null_mut;

use parking_lot::RwLock;

use super::call::call;
use super::registry::{THREAD_POOLS, WORLDS, clear_assets};
use super::{CrumpleResult, crumple_set_allocator, result};
use crate::error::ensure;
use crate::{LogLevel, Monitor};

/// The version of this header: major × 10000 + minor × 100 + patch.
pub const CRUMPLE_VERSION: u32 = 100;

/// A log level: something was mended or dropped, and the world carries on.
pub const CRUMPLE_LOG_WARNING: u32 = 1;
/// A call failed.
pub const CRUMPLE_LOG_ERROR: u32 = 2;

/// Receives a UTF-8 message that lasts for the call, on any thread that is in Crumple.
pub type CrumpleLogFn =
    Option<unsafe extern "C" fn(user: *mut c_void, level: u32, message: *const c_char)>;

/// Begins a profiler zone, whose name is static. What it returns is handed to the zone's end.
pub type CrumpleBeginZoneFn =
    Option<unsafe extern "C" fn(user: *mut c_void, name: *const c_char) -> u64>;

/// Ends the innermost zone of this thread, or of this fiber.
pub type CrumpleEndZoneFn =
    Option<unsafe extern "C" fn(user: *mut c_void, name: *const c_char, token: u64)>;

/// A callback's user pointer.
#[derive(Clone, Copy)]
pub(super) struct User(pub *mut c_void);

// SAFETY: it is only handed back to callbacks, which the header requires to be thread-safe.
unsafe impl Send for User {}
// SAFETY: as above.
unsafe impl Sync for User {}

impl User {
    pub(super) const NULL: Self = Self(null_mut());
}

#[derive(Clone, Copy)]
struct Hooks {
    log: (CrumpleLogFn, User),
    zones: (CrumpleBeginZoneFn, CrumpleEndZoneFn, User),
}

impl Hooks {
    const NONE: Self = Self { log: (None, User::NULL), zones: (None, None, User::NULL) };

    /// A copy, so that no lock is held while one runs.
    fn get() -> Self {
        *HOOKS.read()
    }
}

static HOOKS: RwLock<Hooks> = RwLock::new(Hooks::NONE);

/// Passes everything on to the hooks.
pub(super) struct HostMonitor;

impl Monitor for HostMonitor {
    fn log(&self, level: LogLevel, message: fmt::Arguments<'_>) {
        thread_local! {
            static LOGGING: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
        }
        // A hook whose own call to Crumple fails would otherwise hear of it without end.
        if let (Some(log), user) = Hooks::get().log
            && !LOGGING.replace(true)
        {
            let level = match level {
                LogLevel::Warning => CRUMPLE_LOG_WARNING,
                LogLevel::Error => CRUMPLE_LOG_ERROR,
            };
            unsafe { log(user.0, level, result::terminated(&message.to_string()).as_ptr().cast()) };
            LOGGING.set(false);
        }
    }

    fn begin_zone(&self, name: &'static CStr) -> u64 {
        #[cfg(feature = "test-hooks")]
        super::test_hooks::visit_zone(name);
        let (begin, _, user) = Hooks::get().zones;
        begin.map_or(0, |begin| unsafe { begin(user.0, name.as_ptr()) })
    }

    fn end_zone(&self, name: &'static CStr, token: u64) {
        if let (_, Some(end), user) = Hooks::get().zones {
            unsafe { end(user.0, name.as_ptr(), token) };
        }
    }
}

/// The version of the library, as `CRUMPLE_VERSION` has it. A library serves programs built with
/// its own header or an earlier one.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_version() -> u32 {
    CRUMPLE_VERSION
}

/// Sends warnings and the messages of failed calls to `log`, or nowhere if it is null.
///
/// Threads: any. A call that is already running may still use the old hook.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_set_log(log: CrumpleLogFn, user: *mut c_void) {
    HOOKS.write().log = (log, User(user));
}

/// Marks each phase of a step, and each job's tasks, as zones. Null functions end that.
///
/// Threads: any, while no world steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_set_profiler(
    begin: CrumpleBeginZoneFn,
    end: CrumpleEndZoneFn,
    user: *mut c_void,
) -> CrumpleResult {
    call(|| {
        ensure!(
            begin.is_some() == end.is_some(),
            InvalidArgument,
            "begin and end must be set together"
        );
        HOOKS.write().zones = (begin, end, User(user));
        Ok(())
    })
}

/// Destroys every world, asset, shape and thread pool, joins all threads, and clears the hooks.
/// The library can then be unloaded, or used afresh.
///
/// Threads: alone. It fails with `CRUMPLE_ERROR_BUSY` if it finds a world in use.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_shutdown() -> CrumpleResult {
    call(|| {
        WORLDS.all().try_for_each(|seat| seat.check_idle())?;
        WORLDS.clear();
        clear_assets();
        THREAD_POOLS.clear();
        *HOOKS.write() = Hooks::NONE;
        // SAFETY: it sets no callback.
        unsafe { crumple_set_allocator(None, None, null_mut()) };
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_header_has_the_version_of_the_crate() {
        let parts = env!("CARGO_PKG_VERSION").split('.').map(|part| part.parse::<u32>().unwrap());
        assert_eq!(parts.fold(0, |number, part| number * 100 + part), super::crumple_version());
    }
}
