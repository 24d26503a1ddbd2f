//! Errors, and the checks that word them alike everywhere.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// The result of anything that can fail. A failed call changes nothing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value is outside its range.
    InvalidArgument,
    /// A handle is null, stale, made up or from another world.
    InvalidHandle,
    /// Stored bytes are truncated, damaged or of another kind.
    InvalidData,
    /// Stored bytes or a descriptor come from a later release.
    NewerVersion,
    /// A stated size limit would be passed.
    LimitExceeded,
    /// A snapshot names an asset that is not loaded.
    MissingAsset,
    /// The caller's buffer cannot hold the result.
    BufferTooSmall,
    /// What the call needs is in use.
    Busy,
    /// This build or this system cannot do it.
    Unsupported,
    /// A bug in Crumple, now or earlier in the same world.
    Internal,
}

/// An error, with a message that names the field and the rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.message)]
// Boxed, so that a result fits in a register.
pub struct Error(Box<Fault>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn new(kind: ErrorKind, message: std::fmt::Arguments<'_>) -> Self {
        Self(Box::new(Fault { kind, message: message.to_string() }))
    }

    /// Names the argument that the message's field belongs to.
    #[cold]
    #[inline(never)]
    pub(crate) fn inside(self, owner: impl Display) -> Self {
        // A handle's message is a sentence, not a field's name.
        let joint = if self.kind() == ErrorKind::InvalidHandle { ": " } else { "." };
        Self::new(self.kind(), format_args!("{owner}{joint}{self}"))
    }

    /// Blames stored bytes, not the caller, for a value that failed a check.
    #[cold]
    #[inline(never)]
    pub(crate) fn in_stored(self, what: &str) -> Self {
        match self.kind() {
            ErrorKind::InvalidArgument => error!(InvalidData, "the {what} is invalid: {self}"),
            _ => self,
        }
    }
}

/// Makes an [`Error`] of a kind, with a formatted message.
macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::error::Error::new($crate::error::ErrorKind::$kind, format_args!($($message)+))
    };
}

/// Returns an [`Error`] unless a condition holds.
macro_rules! ensure {
    ($condition:expr, $($error:tt)+) => {
        match $condition {
            true => {}
            false => return Err($crate::error::error!($($error)+)),
        }
    };
}

pub(crate) use {ensure, error};

// None of the checks is inlined: their messages would be a tenth of the library.

/// Checks that a value lies in a range, which NaN never does.
#[inline(never)]
pub(crate) fn check_range<T: PartialOrd + Display>(
    name: impl Display,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    let (low, high) = (range.start(), range.end());
    ensure!(
        range.contains(&value),
        InvalidArgument,
        "{name} must be from {low} to {high}, got {value}"
    );
    Ok(())
}

/// Checks that a value is above zero and at most `limit`.
#[inline(never)]
pub(crate) fn check_positive(name: impl Display, value: f32, limit: f32) -> Result<()> {
    ensure!(value > 0.0, InvalidArgument, "{name} must be above 0, got {value}");
    ensure!(value <= limit, InvalidArgument, "{name} must be at most {limit}, got {value}");
    Ok(())
}

/// Checks a count against a size limit.
#[inline(never)]
pub(crate) fn check_limit(name: impl Display, count: usize, limit: usize) -> Result<()> {
    ensure!(count <= limit, LimitExceeded, "{name} must number at most {limit}, got {count}");
    Ok(())
}

/// Checks that an index points into `count` things.
#[inline(never)]
pub(crate) fn check_index(name: impl Display, index: u32, count: usize) -> Result<()> {
    ensure!((index as usize) < count, InvalidArgument, "{name} must be below {count}, got {index}");
    Ok(())
}

/// The longest name or title, in bytes.
pub const MAX_NAME_LENGTH: usize = 1024;

/// Checks the length of a user's label.
pub(crate) fn check_name(field: &str, name: &str) -> Result<()> {
    check_limit(format_args!("{field}'s bytes"), name.len(), MAX_NAME_LENGTH)
}
