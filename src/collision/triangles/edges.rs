//! Which edges of a triangle can be touched.

use glam::{DVec3, Vec3};

/// Every edge, from both sides.
pub(super) const ALL_ACTIVE: u8 = 0o77;
/// The sine of 1°. A lower ridge than this is flat: modelling tools leave such kinks in floors.
const FLAT_SINE: f64 = 0.0175;
/// A neighbour folded back to within this sine lies on the triangle, and on neither side of it.
const FOLDED_SINE: f64 = 1e-4;

/// The bits of [`Triangle::active`](super::Triangle::active) that a neighbour clears. It shares
/// the line of `edge`, and its other corner is `wing`. Its winding does not matter.
pub(super) fn hidden_by(corners: [Vec3; 3], edge: usize, wing: Vec3) -> u8 {
    let [a, b, c] = [0, 1, 2].map(|i| corners[(edge + i) % 3].as_dvec3());
    let normal = (b - a).cross(c - a);
    let outwards = (b - a).cross(normal);
    let wing: DVec3 = wing.as_dvec3() - a;
    let (rise, run) = (wing.dot(normal) * (b - a).length(), wing.dot(outwards));
    let sine = rise / (rise * rise + run * run).sqrt();
    let least = if run > 0.0 { -FLAT_SINE } else { FOLDED_SINE };
    (u8::from(sine > least) | u8::from(-sine > least) << 3) << edge
}

/// Whether two edges that leave one corner make a straight line.
pub(super) fn is_straight(a: Vec3, b: Vec3) -> bool {
    let (a, b) = (a.as_dvec3(), b.as_dvec3());
    a.cross(b).length() < -FLAT_SINE * a.dot(b)
}
