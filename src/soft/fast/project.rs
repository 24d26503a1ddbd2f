//! The two constraints of a Neo-Hookean tet, after Macklin and Müller, "A constraint-based
//! formulation of stable Neo-Hookean materials" (2021).
//!
//! The energy is split so that each part is at rest when the tet is: one keeps the shape, and one the
//! volume. Neither then pulls against the other, and a Poisson ratio of zero is nothing special.

use crate::jobs::Shared;
use crate::simd::{Lanes, Point, Vector};
use crate::soft::elements::{Pass, Shape, Tets};
use crate::soft::matter::{Matter, Moduli, cofactors, inner};

pub(super) struct Project<'a> {
    pub matter: Matter<'a>,
    /// With inverse masses in w.
    pub positions: Shared<'a, Point>,
    pub pressures: &'a [Point],
    pub h: f32,
}

impl Pass for Project<'_> {
    #[inline(always)]
    fn visit<L: Lanes>(&self, tets: &Tets<'_, L>) {
        let (k, positions, shape) = (L::splat, self.positions, &tets.shape);
        let Moduli { volume, mu, lambda, nodal_root } = self.matter.moduli(tets);
        let ((x0, w0), (x1, w1)) = (tets.corner(positions, 0), tets.corner(positions, 1));
        let ((x2, w2), (x3, w3)) = (tets.corner(positions, 2), tets.corner(positions, 3));
        let (edges, weight) = ([x1 - x0, x2 - x0, x3 - x0], volume * k(self.h * self.h));
        let f = shape.gradient(edges);
        let (i_c, [a1, a2, a3]) = (inner(&f, &f), shape.spread(f));
        // ∇J is these times `det`.
        let ([n1, n2, n3], det) = (cofactors(&edges), shape.xx * shape.yy * shape.zz);
        let n0 = n1 + n2 + n3;

        // XPBD divides by 1 + a, where a is the step squared times the frequency squared. A tet
        // sees half of its own correction already made by its neighbours, so 1 + a / 2 leaves no
        // bias at rest. Past what the step can resolve, a itself keeps it stable.
        let shear = weight * mu;
        let a = shear * spread(shape, [w0, w1, w2, w3]);
        let relief = (k(1.0) + a * k(1.0 / 3.0)).max(a * (k(0.75) + i_c * k(0.25)));
        let scale = shear / (relief * (i_c + k(1.0)));
        let (stretch, bulge) = (scale * k(4.0 / 3.0) * i_c, scale * (i_c + k(1.0)) * det);
        let s1 = a1 * stretch - n1 * bulge;
        let s2 = a2 * stretch - n2 * bulge;
        let s3 = a3 * stretch - n3 * bulge;
        let s0 = s1 + s2 + s3;

        let mobility = w0 * n0.dot(n0) + w1 * n1.dot(n1) + (w2 * n2.dot(n2) + w3 * n3.dot(n3));
        let made = w0 * n0.dot(s0) + w1 * n1.dot(s1) + (w2 * n2.dot(s2) + w3 * n3.dot(s3));
        let bulk = weight * (lambda + mu * k(5.0 / 6.0));
        let (a, error) = (bulk * det * (det * mobility), (edges[0].dot(n1) - made) * det - k(1.0));
        let nodal = weight * self.matter.nodal_pressure(tets, self.pressures, nodal_root);
        let push = (bulk * error / (k(1.0) + a * k(0.5)).max(a) + nodal) * det;

        tets.set(positions, 0, x0 + (s0 + n0 * push) * w0, w0);
        tets.set(positions, 1, x1 - (s1 + n1 * push) * w1, w1);
        tets.set(positions, 2, x2 - (s2 + n2 * push) * w2, w2);
        tets.set(positions, 3, x3 - (s3 + n3 * push) * w3, w3);
    }
}

/// Σ w |∇N|² over the corners.
#[inline(always)]
fn spread<L: Lanes>(shape: &Shape<L>, w: [L; 4]) -> L {
    let Shape { xx, xy, xz, yy, yz, zz } = *shape;
    w[0] * Vector::new(xx, xy + yy, xz + yz + zz).length_squared()
        + w[1] * Vector::new(xx, xy, xz).length_squared()
        + (w[2] * (yy * yy + yz * yz) + w[3] * (zz * zz))
}
