//! Points in memory, and vectors in lanes.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::{Add, AddAssign, Mul, Sub};

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::{Lanes, lanes_struct};

/// x, y, z and a zero: what one load fetches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(16))]
pub(crate) struct Point(pub [f32; 4]);

impl From<Vec3> for Point {
    #[inline(always)]
    fn from(v: Vec3) -> Self {
        Self([v.x, v.y, v.z, 0.0])
    }
}

impl AddAssign for Point {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Self([factor; 4])
    }
}

impl Point {
    /// Keeps its fourth number.
    #[inline(always)]
    pub fn set_xyz(&mut self, v: Vec3) {
        v.write_to_slice(&mut self.0);
    }

    #[inline(always)]
    pub fn xyz(self) -> Vec3 {
        Vec3::from_slice(&self.0)
    }
}

lanes_struct! {
    /// A 3D vector in each lane.
    pub(crate) struct Vector<L> {
        pub x: L,
        pub y: L,
        pub z: L,
    }
}

impl<L: Lanes> Vector<L> {
    #[inline(always)]
    pub fn new(x: L, y: L, z: L) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn splat(v: Vec3) -> Self {
        Self::new(L::splat(v.x), L::splat(v.y), L::splat(v.z))
    }

    /// The same value in x, y and z.
    #[inline(always)]
    pub fn uniform(value: L) -> Self {
        Self::new(value, value, value)
    }

    /// One lane.
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x.lanes()[lane], self.y.lanes()[lane], self.z.lanes()[lane])
    }

    /// Sets one lane.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, v: Vec3) {
        self.x.lanes_mut()[lane] = v.x;
        self.y.lanes_mut()[lane] = v.y;
        self.z.lanes_mut()[lane] = v.z;
    }

    #[inline(always)]
    pub fn from_rows(rows: [L; 4]) -> Self {
        let [x, y, z, _] = L::transpose(rows);
        Self::new(x, y, z)
    }

    #[inline(always)]
    pub fn to_rows(self) -> [L; 4] {
        L::transpose([self.x, self.y, self.z, L::zero()])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> L {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    #[inline(always)]
    pub fn length_squared(self) -> L {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> L {
        self.length_squared().sqrt()
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y), self.z.min(other.z))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y), self.z.max(other.z))
    }

    /// The mask of lanes in which every component is below `other`'s.
    #[inline(always)]
    pub fn below(self, other: Self) -> L {
        self.x.lt(other.x) & self.y.lt(other.y) & self.z.lt(other.z)
    }

    /// Takes `new` in the lanes of `mask`.
    #[inline(always)]
    pub fn replace(&mut self, mask: L, new: Self) {
        self.x = mask.select(new.x, self.x);
        self.y = mask.select(new.y, self.y);
        self.z = mask.select(new.z, self.z);
    }

    /// As [`Lanes::flush`].
    #[inline(always)]
    pub fn flush(self) -> Self {
        Self::new(self.x.flush(), self.y.flush(), self.z.flush())
    }
}

impl<L: Lanes> Add for Vector<L> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<L: Lanes> Sub for Vector<L> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<L: Lanes> Mul<L> for Vector<L> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: L) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

/// The angle of (`x`, `y`) to within 2e-5 rad, and zero at the origin.
#[inline(always)]
pub(crate) fn atan2<L: Lanes>(y: L, x: L) -> L {
    // Abramowitz and Stegun 4.4.47: the arctangent on [0, 1], as odd powers from the highest.
    const SERIES: [f32; 5] = [0.020_835_1, -0.085_133, 0.180_141, -0.330_299_5, 0.999_866];

    let (across, along) = (y.abs(), x.abs());
    let ratio = across.min(along) / across.max(along).max(L::splat(f32::MIN_POSITIVE));
    let mut sum = L::splat(SERIES[0]);
    for term in &SERIES[1..] {
        sum = sum * (ratio * ratio) + L::splat(*term);
    }
    let octant = sum * ratio;
    let quadrant = along.lt(across).select(L::splat(FRAC_PI_2) - octant, octant);
    let half = x.lt(L::zero()).select(L::splat(PI) - quadrant, quadrant);
    y.lt(L::zero()).select(L::zero() - half, half)
}
