//! Eight lanes on x86-64. Row `r` holds points `r` and `r + 4`, so no shuffle crosses its halves.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::{Lanes, Point, binary};

/// Its intrinsics are safe to call because only `Simd::run` names it, once AVX2 is detected.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Avx2(__m256);

binary!(impl Avx2: Add add _mm256_add_ps, Sub sub _mm256_sub_ps, Mul mul _mm256_mul_ps,
    Div div _mm256_div_ps, BitAnd bitand _mm256_and_ps);

impl Avx2 {
    #[inline(always)]
    fn row(low: &Point, high: &Point) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm256_set_m128(cast(*high), cast(*low)) })
    }
}

impl Lanes for Avx2 {
    const WIDTH: usize = 8;

    binary!(min _mm256_min_ps, max _mm256_max_ps, lt _mm256_cmp_ps::<_CMP_LT_OQ>);

    #[inline(never)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: see the type.
        unsafe { with_avx2(body) }
    }

    #[inline(always)]
    fn splat(value: f32) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm256_set1_ps(value) })
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm256_sqrt_ps(self.0) })
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm256_blendv_ps(no.0, yes.0, self.0) })
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        // SAFETY: see the type.
        unsafe { _mm256_movemask_ps(self.0) as u32 }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: see the type.
        unsafe { _mm256_movemask_ps(self.0) != 0 }
    }

    #[inline(always)]
    fn gather<'a>(point: impl Fn(usize) -> &'a Point) -> [Self; 4] {
        [
            Self::row(point(0), point(4)),
            Self::row(point(1), point(5)),
            Self::row(point(2), point(6)),
            Self::row(point(3), point(7)),
        ]
    }

    #[inline(always)]
    fn scatter(rows: [Self; 4], mut store: impl FnMut(usize, Point)) {
        for (lane, row) in rows.iter().enumerate() {
            // SAFETY: see the type.
            let (low, high) =
                unsafe { (_mm256_castps256_ps128(row.0), _mm256_extractf128_ps::<1>(row.0)) };
            store(lane, cast(low));
            store(lane + 4, cast(high));
        }
    }

    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        // SAFETY: see the type.
        unsafe {
            let (xy_ab, zw_ab) = (_mm256_unpacklo_ps(a.0, b.0), _mm256_unpackhi_ps(a.0, b.0));
            let (xy_cd, zw_cd) = (_mm256_unpacklo_ps(c.0, d.0), _mm256_unpackhi_ps(c.0, d.0));
            [
                Self(_mm256_shuffle_ps::<0x44>(xy_ab, xy_cd)),
                Self(_mm256_shuffle_ps::<0xEE>(xy_ab, xy_cd)),
                Self(_mm256_shuffle_ps::<0x44>(zw_ab, zw_cd)),
                Self(_mm256_shuffle_ps::<0xEE>(zw_ab, zw_cd)),
            ]
        }
    }

    #[inline(always)]
    fn to_rows(self) -> [Self; 4] {
        // SAFETY: see the type.
        unsafe {
            [
                Self(_mm256_permute_ps::<0x00>(self.0)),
                Self(_mm256_permute_ps::<0x55>(self.0)),
                Self(_mm256_permute_ps::<0xAA>(self.0)),
                Self(_mm256_permute_ps::<0xFF>(self.0)),
            ]
        }
    }
}
