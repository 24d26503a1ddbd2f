//! Seeded random numbers, with the same bits on every platform.

use glam::{Quat, Vec3, Vec4};

/// A 64-bit linear congruential generator with Knuth's MMIX constants, of which only the high bits
/// are used.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// Starts a sequence.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Uniform from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        low + (high - low) * ((self.0 >> 40) as f32 / (1 << 24) as f32)
    }

    /// Each coordinate uniform from `low` to `high`.
    pub fn vector(&mut self, low: f32, high: f32) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.between(low, high)))
    }

    /// Uniform over all rotations.
    pub fn rotation(&mut self) -> Quat {
        loop {
            let point = Vec4::from_array([(); 4].map(|()| self.between(-1.0, 1.0)));
            if (0.1..=1.0).contains(&point.length()) {
                return Quat::from_vec4(point.normalize());
            }
        }
    }
}
