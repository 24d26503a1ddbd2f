//! Substep timing.
//!
//! Substeps have a fixed length and lie on a grid that frames do not move, so every frame rate
//! solves the same problem. Time is counted in integers, so the grid never drifts.

use serde::{Deserialize, Serialize};

/// The clock's units in a second: a multiple of 24, 25, 60, 72, 90, 120, 144, 240 and 360.
const UNITS_PER_SECOND: u64 = 7_200_000;

/// A stage's time.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Clock {
    /// Units into the current second. Whole-number rates repeat their grid every second.
    phase: u32,
}

impl Clock {
    /// Moves on by `dt` seconds. There is no frame if that rounds to no time.
    pub fn advance(&mut self, dt: f32) -> Option<Frame> {
        let length = (f64::from(dt) * UNITS_PER_SECOND as f64).round() as u64;
        let start = u64::from(self.phase) % UNITS_PER_SECOND;
        self.phase = ((start + length) % UNITS_PER_SECOND) as u32;
        (length > 0).then_some(Frame { start, length })
    }
}

/// The time that one step covers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    start: u64,
    length: u64,
}

impl Frame {
    /// Its length.
    pub fn seconds(self) -> f32 {
        (self.length as f64 / UNITS_PER_SECOND as f64) as f32
    }

    /// The substeps that end inside this frame, at `rate` a second.
    pub fn substeps(self, rate: u32) -> Substeps {
        let (start, length) = (self.start * u64::from(rate), self.length * u64::from(rate));
        let end = start + length;
        Substeps {
            count: (end / UNITS_PER_SECOND - start / UNITS_PER_SECOND) as u32,
            h: 1.0 / rate as f32,
            share: UNITS_PER_SECOND as f32 / length as f32,
            leftover: (end % UNITS_PER_SECOND) as f32 / UNITS_PER_SECOND as f32,
        }
    }
}

/// How a frame is cut into substeps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Substeps {
    pub count: u32,
    /// The length of one, in seconds.
    pub h: f32,
    /// The length of one, in frames.
    pub share: f32,
    /// The time from the last one's end to the frame's, in substeps: from 0 to below 1.
    pub leftover: f32,
}

impl Substeps {
    /// The time from the end of substep `index` to the end of the frame, in frames.
    pub fn remaining(&self, index: u32) -> f32 {
        ((self.count - 1 - index) as f32 + self.leftover) * self.share
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_frame_rate_takes_the_same_substeps_in_a_second() {
        for (fps, rate) in [(60, 600), (144, 600), (30, 77), (1000, 90)] {
            let mut clock = Clock::default();
            let frames = (0..fps).map(|_| clock.advance(1.0 / fps as f32).unwrap());
            assert_eq!(frames.map(|frame| frame.substeps(rate).count).sum::<u32>(), rate);
        }
    }

    #[test]
    fn substeps_end_on_the_grid() {
        // 25 ms holds the grid's 10 and 20 ms.
        let substeps = Clock::default().advance(0.025).unwrap().substeps(100);
        assert_eq!((substeps.count, substeps.leftover), (2, 0.5));
        assert!((substeps.remaining(0) - 15.0 / 25.0).abs() < 1e-6);
    }

    #[test]
    fn no_time_is_no_frame() {
        assert!(Clock::default().advance(0.0).is_none());
    }
}
