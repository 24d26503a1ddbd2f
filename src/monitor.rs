//! What a world tells the host's log and profiler.

use std::ffi::CStr;
use std::fmt;
use std::sync::Arc;

/// How much a log message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LogLevel {
    /// Something was mended or dropped, and the world carries on.
    Warning,
    /// A call failed.
    Error,
}

/// Receives log messages and profiler zones, from any thread that works on a step.
pub trait Monitor: Send + Sync {
    /// A message for a person. Whatever a program must act on is also an event or an error.
    fn log(&self, _level: LogLevel, _message: fmt::Arguments<'_>) {}

    /// A zone begins. The token that it returns is handed to [`Monitor::end_zone`].
    fn begin_zone(&self, _name: &'static CStr) -> u64 {
        0
    }

    /// The innermost zone of this thread, or of this fiber, ends.
    fn end_zone(&self, _name: &'static CStr, _token: u64) {}
}

impl fmt::Debug for dyn Monitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Monitor")
    }
}

/// A monitor, or none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reporter(pub Option<Arc<dyn Monitor>>);

impl Reporter {
    pub fn warn(&self, message: fmt::Arguments<'_>) {
        if let Some(monitor) = &self.0 {
            monitor.log(LogLevel::Warning, message);
        }
    }

    /// Runs `work` as a profiler zone.
    pub fn zone<R>(&self, name: &'static CStr, work: impl FnOnce() -> R) -> R {
        let begun = self.0.as_ref().map(|monitor| (monitor, monitor.begin_zone(name)));
        let result = work();
        if let Some((monitor, token)) = begun {
            monitor.end_zone(name, token);
        }
        result
    }
}
