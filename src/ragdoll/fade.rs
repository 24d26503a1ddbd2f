//! A value that eases to another over a time.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Fade {
    pub value: f32,
    pub goal: f32,
    /// Seconds until it is there.
    pub left: f32,
    /// As the last step found it.
    before: f32,
    start: f32,
    seconds: f32,
}

impl Fade {
    pub const fn steady(value: f32) -> Self {
        Self { value, goal: value, left: 0.0, before: value, start: value, seconds: 0.0 }
    }

    pub fn between(start: f32, goal: f32, seconds: f32) -> Self {
        let mut fade = Self::steady(start);
        fade.head_for(goal, seconds);
        fade
    }

    /// Sets out from where it is. With no time, it is there at once.
    pub fn head_for(&mut self, goal: f32, seconds: f32) {
        *self = match seconds > 0.0 {
            true => Self { goal, left: seconds, start: self.value, seconds, ..*self },
            false => Self::steady(goal),
        };
    }

    #[inline]
    pub fn advance(&mut self, dt: f32) {
        self.before = self.value;
        if self.left > 0.0 {
            // Without the allowance, rounding would add a step to a time that is a whole number of them.
            self.left = if self.left > 1.001 * dt { self.left - dt } else { 0.0 };
            let t = self.left / self.seconds;
            let value = self.goal + (self.start - self.goal) * (t * t * (3.0 - 2.0 * t));
            self.value = value.clamp(self.start.min(self.goal), self.start.max(self.goal));
        }
    }

    /// Within the last step: a `blend` of 1 is its end.
    pub fn at(&self, blend: f32) -> f32 {
        self.value + (self.before - self.value) * (1.0 - blend)
    }

    /// Whether all of it is from 0 to `most`, as a stored one must be.
    pub fn is_within(&self, most: f32) -> bool {
        [self.value, self.goal, self.before, self.start].iter().all(|v| (0.0..=most).contains(v))
            && (0.0..=self.seconds).contains(&self.left)
            && self.seconds.is_finite()
    }
}
