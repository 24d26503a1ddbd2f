//! One lane: the reference for the others, and the path of processors that have none of them.

use std::ops::{Add, BitAnd, Div, Mul, Sub};

use bytemuck::{Pod, Zeroable};

use super::{Lanes, Point};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Scalar(f32);

macro_rules! operators {
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Scalar {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )+};
}
operators!(Add add, Sub sub, Mul mul, Div div);

impl BitAnd for Scalar {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(f32::from_bits(self.0.to_bits() & other.0.to_bits()))
    }
}

impl Lanes for Scalar {
    const WIDTH: usize = 1;

    #[inline(never)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(value)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        if self.0 < other.0 { self } else { other }
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        if self.0 > other.0 { self } else { other }
    }

    #[inline(always)]
    fn lt(self, other: Self) -> Self {
        Self(f32::from_bits(if self.0 < other.0 { u32::MAX } else { 0 }))
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        if self.any() { yes } else { no }
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        self.any().into()
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.to_bits() != 0
    }

    #[inline(always)]
    fn gather<'a>(point: impl Fn(usize) -> &'a Point) -> [Self; 4] {
        bytemuck::cast(*point(0))
    }

    #[inline(always)]
    fn scatter(rows: [Self; 4], mut store: impl FnMut(usize, Point)) {
        store(0, bytemuck::cast(rows));
    }

    #[inline(always)]
    fn transpose(rows: [Self; 4]) -> [Self; 4] {
        rows
    }

    #[inline(always)]
    fn to_rows(self) -> [Self; 4] {
        [self; 4]
    }
}
