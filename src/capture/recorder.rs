//! Writing a capture.

use glam::Vec3;

use super::Frame;
use super::stored::Catalogue;
use crate::archive::{self, Format};
use crate::debug::Layers;
use crate::error::{Result, check_name, check_range};

/// The number of stages that keep their own time.
pub(crate) const STAGES: usize = 3;

/// What a capture records.
#[derive(Clone, Debug, PartialEq)]
pub struct CaptureSettings {
    /// Shown on the page.
    pub title: String,
    /// The geometry to keep.
    pub layers: Layers,
    /// Steps from one frame to the next: 1 records them all.
    pub interval: u32,
    /// While this many bytes are unread, frames are skipped, so that a host that never reads does
    /// not run out of memory.
    pub max_unread_bytes: u64,
}

impl Default for CaptureSettings {
    fn default() -> Self {
        Self {
            title: String::new(),
            layers: Layers::default(),
            interval: 1,
            max_unread_bytes: 256 << 20,
        }
    }
}

/// A capture in the making.
#[derive(Debug)]
pub struct Recorder {
    settings: CaptureSettings,
    catalogue: Catalogue,
    bytes: Vec<u8>,
    /// How many of `bytes` were consumed. Dropping them at each small read would be quadratic.
    consumed: usize,
    /// Of each stage. The capture's is the furthest.
    times: [f64; STAGES],
    steps: u64,
    skipped: u32,
}

impl Recorder {
    pub(crate) fn new(settings: CaptureSettings, up: Vec3) -> Result<Self> {
        check_name("capture.title", &settings.title)?;
        check_range("capture.interval", settings.interval, 1..=u32::MAX)?;
        check_range("capture.max_unread_bytes", settings.max_unread_bytes, 1..=u64::MAX)?;
        let mut bytes = Vec::new();
        Format::CAPTURE.seal(&mut bytes, |out| archive::write(out, &(&settings.title, up)));
        let catalogue = Catalogue::default();
        Ok(Self {
            settings,
            catalogue,
            bytes,
            consumed: 0,
            times: [0.0; STAGES],
            steps: 0,
            skipped: 0,
        })
    }

    /// The bytes to append to the capture's file.
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.consumed..]
    }

    /// Forgets the first `count` of [`Recorder::unread`].
    pub fn consume(&mut self, count: usize) {
        self.consumed += count.min(self.unread().len());
        if self.consumed > self.bytes.len() / 2 {
            self.bytes.drain(..std::mem::take(&mut self.consumed));
        }
    }

    /// The frames that were skipped because too much was unread.
    pub fn skipped_frames(&self) -> u32 {
        self.skipped
    }

    /// Notes a step, and records the frame that `frame` draws, at a time, if one is due.
    pub(crate) fn record(&mut self, dt: [f32; STAGES], frame: impl FnOnce(Layers, f64) -> Frame) {
        self.times.iter_mut().zip(dt).for_each(|(time, dt)| *time += f64::from(dt));
        self.steps += 1;
        if !(self.steps - 1).is_multiple_of(self.settings.interval.into()) {
            return;
        }
        if self.unread().len() as u64 >= self.settings.max_unread_bytes {
            self.skipped = self.skipped.saturating_add(1);
            return;
        }
        let stored = self
            .catalogue
            .pack(frame(self.settings.layers, self.times.into_iter().fold(0.0, f64::max)));
        Format::CAPTURE_FRAME.seal(&mut self.bytes, |out| archive::write(out, &stored));
    }
}
