//! Seeded numbers for tests.

use glam::{Quat, Vec3};
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(super) struct Random {
    seed: u64,
    count: u64,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { seed, count: 0 }
    }

    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        self.count += 1;
        let bits = xxh3_64_with_seed(&self.count.to_le_bytes(), self.seed) >> 40;
        low + (high - low) * (bits as f32 / (1 << 24) as f32)
    }

    /// In a cube about the origin.
    pub fn vector(&mut self, reach: f32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.range(-reach, reach)))
    }

    pub fn direction(&mut self) -> Vec3 {
        self.vector(1.0).normalize()
    }

    pub fn rotation(&mut self) -> Quat {
        Quat::from_vec4(self.vector(1.0).extend(self.range(-1.0, 1.0))).normalize()
    }
}
