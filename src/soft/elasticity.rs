//! Energy densities ψ, in terms of the principal stretches σ, with their derivatives.
//!
//! Neo-Hookean is that of Smith, de Goes and Kim, "Stable Neo-Hookean flesh simulation" (2018), with
//! its parameters shifted to match Hooke's law at rest. The second derivatives are split into
//! scaling, twist and flip as in their "Analytic eigensystems for isotropic distortion energies" (2019).

use super::Model;
use crate::simd::Lanes;

/// St. Venant–Kirchhoff softens to nothing at a stretch of 1/√3, and never turns back out. Below
/// this one, its strain goes on in a straight line.
const KNEE: f32 = 0.7;

/// What acts along a tet's principal axes. Pairs are indexed by the axis that they leave out.
#[derive(Clone, Copy)]
pub(super) struct Response<L> {
    /// ∂ψ/∂σ.
    pub stress: [L; 3],
    /// The diagonal of ∂²ψ/∂σ², and the entry of each pair, less `bulk` times `swell` squared.
    pub along: [L; 3],
    pub between: [L; 3],
    pub bulk: L,
    pub swell: [L; 3],
    /// The stiffness of each pair against shear.
    pub flip: [L; 3],
    /// And against turning.
    pub twist: [L; 3],
}

impl Model {
    #[inline(always)]
    pub(super) fn respond<L: Lanes>(self, s: [L; 3], mu: L, lambda: L) -> Response<L> {
        let k = L::splat;
        let mut out = Response {
            stress: s,
            along: s,
            between: [L::zero(); 3],
            bulk: lambda,
            swell: [s[1] * s[2], s[2] * s[0], s[0] * s[1]],
            flip: s,
            twist: s,
        };
        if self == Self::NeoHookean {
            let (i_c, g) = (s[0] * s[0] + s[1] * s[1] + s[2] * s[2], out.swell);
            let (share, extra) = (k(1.0) / (i_c + k(1.0)), mu * k(5.0 / 6.0));
            let (shear, hardening) =
                (mu * k(4.0 / 3.0) * i_c * share, mu * k(8.0 / 3.0) * share * share);
            let pressure = (lambda + extra) * (s[0] * g[0] - k(1.0)) - mu;
            for i in 0..3 {
                out.stress[i] = shear * s[i] + pressure * g[i];
                out.along[i] = shear + hardening * s[i] * s[i] + extra * g[i] * g[i];
                out.between[i] =
                    hardening * g[i] + extra * g[(i + 1) % 3] * g[(i + 2) % 3] + pressure * s[i];
                (out.flip[i], out.twist[i]) = (shear - pressure * s[i], shear + pressure * s[i]);
            }
            return out;
        }

        let [(a, _), (b, _), (c, _)] = [self.strain(s[0]), self.strain(s[1]), self.strain(s[2])];
        let (pressure, is_linear) = (lambda * (a + b + c), self == Self::Corotated);
        for (i, &stretch) in s.iter().enumerate() {
            let (strain, slope) = self.strain(stretch);
            let tension = (mu + mu) * strain + pressure;
            let curved = if is_linear { L::zero() } else { k(KNEE).lt(stretch) & tension };
            (out.stress[i], out.swell[i]) = (tension * slope, slope);
            out.along[i] = (mu + mu) * slope * slope + curved;
        }
        for i in 0..3 {
            let (p, q) = ((i + 1) % 3, (i + 2) % 3);
            let (a, b) = (out.swell[p], out.swell[q]);
            out.twist[i] = (out.stress[p] + out.stress[q]) / (s[p] + s[q]).max(k(0.01));
            out.flip[i] = match is_linear {
                true => mu + mu,
                false => pressure + mu * (a * a + a * b + b * b - k(1.0)),
            };
        }
        out
    }

    /// The strain of a stretch, and its slope.
    #[inline(always)]
    fn strain<L: Lanes>(self, stretch: L) -> (L, L) {
        if self == Self::Corotated {
            return (stretch - L::splat(1.0), L::splat(1.0));
        }
        let kept = stretch.max(L::splat(KNEE));
        ((kept * kept - L::splat(1.0)) * L::splat(0.5) + kept * (stretch - kept), kept)
    }

    /// ψ, in J/m³, of any model but the Neo-Hookean.
    #[inline(always)]
    pub(super) fn hookean_energy<L: Lanes>(self, s: [L; 3], mu: L, lambda: L) -> L {
        let [(a, _), (b, _), (c, _)] = [self.strain(s[0]), self.strain(s[1]), self.strain(s[2])];
        mu * (a * a + b * b + c * c) + lambda * L::splat(0.5) * (a + b + c) * (a + b + c)
    }
}

/// ψ, in J/m³, from the sum of the squared stretches and their product.
#[inline(always)]
pub(super) fn neo_hookean_energy<L: Lanes>(i_c: L, j: L, mu: L, lambda: L) -> L {
    let k = L::splat;
    // ln y = 8 atanh((r − 1) / (r + 1)), where r⁴ = y.
    let r = ((i_c + k(1.0)) * k(0.25)).sqrt().sqrt();
    let z = (r - k(1.0)) / (r + k(1.0));
    let log = z * (k(8.0) + z * z * (k(8.0 / 3.0) + z * z * (k(1.6) + z * z * k(8.0 / 7.0))));
    let swell = j - k(1.0);
    mu * (k(2.0 / 3.0) * (i_c - k(3.0) - log) - swell)
        + k(0.5) * (lambda + mu * k(5.0 / 6.0)) * swell * swell
}

impl<L: Lanes> Response<L> {
    /// Raises the stiffnesses until none is negative. Near rest it changes nothing but a twist.
    #[inline(always)]
    pub fn make_definite(&mut self) {
        for i in 0..3 {
            let others = self.between[(i + 1) % 3].abs() + self.between[(i + 2) % 3].abs();
            self.along[i] = self.along[i].max(others);
            (self.flip[i], self.twist[i]) =
                (self.flip[i].max(L::zero()), self.twist[i].max(L::zero()));
        }
    }
}
