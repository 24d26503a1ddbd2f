//! A 3 × 3 block of a matrix, in four-float registers.

use std::ops::{Add, Mul, Sub};

use glam::{Mat3, Vec3};

use crate::simd::Point;

/// By columns.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block(pub [Point; 3]);

impl Block {
    #[inline(always)]
    pub fn transposed(self) -> Self {
        let [Point(a), Point(b), Point(c)] = self.0;
        Self([
            Point([a[0], b[0], c[0], 0.0]),
            Point([a[1], b[1], c[1], 0.0]),
            Point([a[2], b[2], c[2], 0.0]),
        ])
    }

    /// Adds a vector times each column of `other`. [`Block::column_sums`] then gives the sum of the
    /// transposed products, with no shuffle for each.
    #[inline(always)]
    pub fn gather(&mut self, other: &Self, vector: Point) {
        for column in 0..3 {
            self.0[column] += other.0[column] * vector;
        }
    }

    #[inline(always)]
    pub fn column_sums(self) -> Point {
        let [a, b, c] = self.transposed().0;
        a + b + c
    }

    #[inline(always)]
    pub fn trace(&self) -> f32 {
        self.0[0].0[0] + self.0[1].0[1] + self.0[2].0[2]
    }

    /// The inverse, if it is symmetric and safely positive definite.
    #[inline]
    pub fn inverse(self) -> Option<Self> {
        let scale = 1.0 / self.trace();
        let [a, b, c] = self.0.map(|column| (column * scale).xyz());
        let (x, y, z) = (b.cross(c), c.cross(a), a.cross(b));
        let is_definite = scale > 0.0 && a.x > 0.0 && z.z > 0.0 && a.dot(x) > 1e-9;
        is_definite.then(|| Self::from(Mat3::from_cols(x, y, z) * (scale / a.dot(x))))
    }

    /// The mean of itself and its transpose.
    #[inline(always)]
    pub fn symmetric(self) -> Self {
        (self + self.transposed()) * 0.5
    }

    #[inline(always)]
    pub fn uniform(value: f32) -> Self {
        Mat3::from_diagonal(Vec3::splat(value)).into()
    }
}

impl From<Mat3> for Block {
    #[inline(always)]
    fn from(m: Mat3) -> Self {
        Self([m.x_axis.into(), m.y_axis.into(), m.z_axis.into()])
    }
}

impl Add for Block {
    type Output = Self;

    #[inline(always)]
    fn add(self, Self([a, b, c]): Self) -> Self {
        Self([self.0[0] + a, self.0[1] + b, self.0[2] + c])
    }
}

impl Sub for Block {
    type Output = Self;

    #[inline(always)]
    fn sub(self, Self([a, b, c]): Self) -> Self {
        Self([self.0[0] - a, self.0[1] - b, self.0[2] - c])
    }
}

impl Mul<Point> for Block {
    type Output = Point;

    #[inline(always)]
    fn mul(self, Point([x, y, z, _]): Point) -> Point {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }
}

impl Mul<f32> for Block {
    type Output = Self;

    #[inline(always)]
    fn mul(self, times: f32) -> Self {
        Self([self.0[0] * times, self.0[1] * times, self.0[2] * times])
    }
}

impl Mul for Block {
    type Output = Self;

    #[inline(always)]
    fn mul(self, Self([a, b, c]): Self) -> Self {
        Self([self * a, self * b, self * c])
    }
}
