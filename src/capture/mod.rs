//! Captures: a world's debug geometry and timings, frame by frame, for `crumple view`.
//!
//! A capture is a stream that the host drains to wherever it likes. Each frame is checksummed on
//! its own, so the file of a game that crashed opens up to its last whole frame.

mod recorder;
mod stored;

use std::sync::Arc;

use glam::Vec3;
pub(crate) use recorder::STAGES;
pub use recorder::{CaptureSettings, Recorder};

use crate::archive::Format;
use crate::debug::{Item, System};
use crate::error::{ErrorKind, Result};
use crate::math::checked_direction;

/// A recording, read back.
#[derive(Clone, Debug, PartialEq)]
pub struct Capture {
    /// Any text, or none.
    pub title: String,
    /// A unit vector against gravity.
    pub up: Vec3,
    /// In the order recorded.
    pub frames: Vec<Frame>,
    /// Whether the bytes ended, or were damaged, inside a frame. The frames before it are whole.
    pub truncated: bool,
}

/// A world after one step.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// Simulated seconds since the capture began.
    pub time: f64,
    /// The world's tick, which a restore can turn back.
    pub tick: u64,
    /// The milliseconds that each phase of the step took.
    pub timings: Vec<(Arc<str>, f32)>,
    /// Origins include the world's, so a shift of it moves nothing.
    pub items: Vec<Item>,
    /// Of the objects that have any, if their system is among the layers.
    pub telemetry: Vec<Telemetry>,
}

/// What one object's gauges read.
#[derive(Clone, Debug, PartialEq)]
pub struct Telemetry {
    /// The bits of its handle.
    pub object: u64,
    /// The name that its creator gave it.
    pub name: Arc<str>,
    /// Whose it is.
    pub system: System,
    /// Each quantity with its unit, and a value. One that repeats, as for each wheel, is one plot.
    pub readings: Vec<(Arc<str>, f32)>,
}

impl Capture {
    /// Reads everything that a [`Recorder`] gave.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self> {
        let invalid = |error: crate::Error| error.in_stored(Format::CAPTURE.name);
        let (title, up): (String, Vec3) = Format::CAPTURE.open(&mut bytes)?.read()?;
        let up = checked_direction("up", up).map_err(invalid)?;

        let mut library = stored::Library::default();
        let mut frames = Vec::new();
        while !bytes.is_empty() {
            match Format::CAPTURE_FRAME.open(&mut bytes) {
                Ok(mut payload) => frames.push(library.unpack(payload.read()?).map_err(invalid)?),
                Err(error) if error.kind() == ErrorKind::NewerVersion => return Err(error),
                Err(_) => break,
            }
        }
        Ok(Self { title, up, frames, truncated: !bytes.is_empty() })
    }
}
