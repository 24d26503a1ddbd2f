//! Four lanes on x86-64.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::{Lanes, Point, binary};

/// Its intrinsics are safe to call because every x86-64 processor has SSE2.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Sse2(__m128);

binary!(impl Sse2: Add add _mm_add_ps, Sub sub _mm_sub_ps, Mul mul _mm_mul_ps, Div div _mm_div_ps,
    BitAnd bitand _mm_and_ps);

impl Lanes for Sse2 {
    const WIDTH: usize = 4;

    binary!(min _mm_min_ps, max _mm_max_ps, lt _mm_cmplt_ps);

    #[inline(never)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn splat(value: f32) -> Self {
        cast([value; 4])
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm_sqrt_ps(self.0) })
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm_or_ps(_mm_and_ps(self.0, yes.0), _mm_andnot_ps(self.0, no.0)) })
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        // SAFETY: see the type.
        unsafe { _mm_movemask_ps(self.0) as u32 }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: see the type.
        unsafe { _mm_movemask_ps(self.0) != 0 }
    }

    #[inline(always)]
    fn gather<'a>(point: impl Fn(usize) -> &'a Point) -> [Self; 4] {
        [cast(*point(0)), cast(*point(1)), cast(*point(2)), cast(*point(3))]
    }

    #[inline(always)]
    fn scatter(rows: [Self; 4], mut store: impl FnMut(usize, Point)) {
        for (lane, row) in rows.iter().enumerate() {
            store(lane, cast(*row));
        }
    }

    #[inline(always)]
    fn transpose([mut a, mut b, mut c, mut d]: [Self; 4]) -> [Self; 4] {
        // SAFETY: see the type.
        unsafe { _MM_TRANSPOSE4_PS(&mut a.0, &mut b.0, &mut c.0, &mut d.0) };
        [a, b, c, d]
    }

    #[inline(always)]
    fn to_rows(self) -> [Self; 4] {
        // The integer shuffle keeps its source, which saves a copy a row.
        let bits: __m128i = cast(self);
        // SAFETY: see the type.
        cast(unsafe {
            [
                _mm_shuffle_epi32::<0x00>(bits),
                _mm_shuffle_epi32::<0x55>(bits),
                _mm_shuffle_epi32::<0xAA>(bits),
                _mm_shuffle_epi32::<0xFF>(bits),
            ]
        })
    }
}
