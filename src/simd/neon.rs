//! Four lanes on ARM64.

use std::arch::aarch64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::{Lanes, Point, binary};

/// Its intrinsics are safe to call because every ARM64 processor has NEON.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Neon(float32x4_t);

binary!(impl Neon: Add add vaddq_f32, Sub sub vsubq_f32, Mul mul vmulq_f32, Div div vdivq_f32,
    BitAnd bitand |a, b| cast(vandq_u32(cast(a), cast(b))));

impl Lanes for Neon {
    const WIDTH: usize = 4;

    binary!(lt | a, b | cast(vcltq_f32(a, b)));

    // NEON's own min and max differ from SSE's on zeros and NaN.
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.lt(other).select(self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        other.lt(self).select(self, other)
    }

    #[inline(never)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn splat(value: f32) -> Self {
        // SAFETY: see the type.
        Self(unsafe { vdupq_n_f32(value) })
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { vsqrtq_f32(self.0) })
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { vbslq_f32(cast(self), yes.0, no.0) })
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        // SAFETY: see the type.
        unsafe { vaddvq_u32(vandq_u32(cast(self), cast([1u32, 2, 4, 8]))) }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: see the type.
        unsafe { vmaxvq_u32(cast(self)) != 0 }
    }

    #[inline(always)]
    fn gather<'a>(point: impl Fn(usize) -> &'a Point) -> [Self; 4] {
        cast([*point(0), *point(1), *point(2), *point(3)])
    }

    #[inline(always)]
    fn scatter(rows: [Self; 4], mut store: impl FnMut(usize, Point)) {
        let points: [Point; 4] = cast(rows);
        for (lane, point) in points.iter().enumerate() {
            store(lane, *point);
        }
    }

    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        // SAFETY: see the type.
        unsafe {
            let (xy_ac, zw_ac) = (vzip1q_f32(a.0, c.0), vzip2q_f32(a.0, c.0));
            let (xy_bd, zw_bd) = (vzip1q_f32(b.0, d.0), vzip2q_f32(b.0, d.0));
            [
                Self(vzip1q_f32(xy_ac, xy_bd)),
                Self(vzip2q_f32(xy_ac, xy_bd)),
                Self(vzip1q_f32(zw_ac, zw_bd)),
                Self(vzip2q_f32(zw_ac, zw_bd)),
            ]
        }
    }

    #[inline(always)]
    fn to_rows(self) -> [Self; 4] {
        // SAFETY: see the type.
        unsafe {
            [
                Self(vdupq_laneq_f32::<0>(self.0)),
                Self(vdupq_laneq_f32::<1>(self.0)),
                Self(vdupq_laneq_f32::<2>(self.0)),
                Self(vdupq_laneq_f32::<3>(self.0)),
            ]
        }
    }
}
