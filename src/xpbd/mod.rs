//! Particles and their constraints.
//!
//! The method is XPBD (Macklin, Müller and Chentanez 2016) with one pass a substep (Macklin et al.
//! 2019, "Small Steps in Physics Simulation"), so no multiplier is kept between passes. In the
//! papers' symbols, a constraint C moves particle i by wᵢ ∇ᵢC Δλ, where
//!
//! ```text
//! Δλ = −(C + γ ∇C·(x − xⁿ)) / ((1 + γ) Σ wᵢ |∇ᵢC|² + α̃),   α̃ = α / h²,   γ = τ / h
//! ```
//!
//! and τ is a damper's coefficient over the spring's. An asset stores w for a density of 1, so an
//! instance's density multiplies α̃ instead.

mod batch;
mod classic;
mod hinge;
mod layout;
mod link;

pub(crate) use classic::{Fibres, Linear};
pub use hinge::Hinge;
pub(crate) use hinge::Hinges;
pub(crate) use layout::{CHUNK, Index, Layout, Packed, Solo};
pub use link::Link;
pub(crate) use link::{Gauge, Links, Stuff};

/// Keeps a divisor above zero, and is lost in the rounding of any real one.
pub(crate) const TINY: f32 = 1e-30;

/// Makes a solve work on x − xⁿ instead of x, at up to twice the cost. Damping needs both, and a
/// correction too small to change x is not lost from so small a number.
pub(crate) struct Relative<'a, Y: Layout> {
    /// xⁿ: the particles as the substep began.
    pub before: &'a [Y::Cell],
    pub gamma: Y::L,
}
