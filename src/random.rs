//! Seeded random numbers, the same on every platform.

use glam::DVec3;

/// Hashes a counter, so nearby seeds give unrelated runs.
#[derive(Debug)]
pub(crate) struct Random {
    seed: u64,
    count: u64,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { seed, count: 0 }
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        self.count += 1;
        let bits = xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(&[self.seed, self.count]));
        (bits >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.share()
    }

    /// From -1 to 1 on each axis.
    pub fn in_cube(&mut self) -> DVec3 {
        DVec3::from([(); 3].map(|()| self.between(-1.0, 1.0)))
    }

    pub fn in_ball(&mut self) -> DVec3 {
        loop {
            let point = self.in_cube();
            if point.length_squared() <= 1.0 {
                return point;
            }
        }
    }
}
