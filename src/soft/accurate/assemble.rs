//! Each tet's forces, and its 12 × 12 block of the stiffness matrix.
//!
//! Only the six 3 × 3 blocks above the diagonal are added up. The rest follow, because the matrix is
//! symmetric and moving all corners alike takes no force.

use super::block::Block;
use super::pattern::{EDGES, Pattern};
use crate::jobs::Shared;
use crate::simd::{Lanes, Point, Vector};
use crate::soft::elasticity::Response;
use crate::soft::elements::{Columns, Pass, Tets};
use crate::soft::matter::{Matter, Moduli, cofactors, determinant};
use crate::soft::svd::Svd;

pub(super) struct Assemble<'a> {
    pub matter: Matter<'a>,
    pub pattern: &'a Pattern,
    /// As the step began, and as it is thought to end.
    pub before: Shared<'a, Point>,
    pub at: Shared<'a, Point>,
    pub pressures: &'a [Point],
    pub per_second: f32,
    /// Off only to check the derivatives.
    pub definite: bool,
    pub forces: Shared<'a, Point>,
    pub blocks: Shared<'a, Block>,
    /// If volume is averaged: √λ V ∇J / 4 at each corner of each tet.
    pub swells: Shared<'a, [[Point; crate::simd::MAX_WIDTH]; 4]>,
}

/// ∂²ψ/∂F² between U and V: an entry of F is coupled to its transpose, or along the diagonal.
struct Tangent<L> {
    scaling: [[L; 3]; 3],
    own: [[L; 3]; 3],
    crossed: [L; 3],
}

impl Pass for Assemble<'_> {
    #[inline(always)]
    fn visit<L: Lanes>(&self, tets: &Tets<'_, L>) {
        let moduli @ Moduli { volume, mu, lambda, nodal_root } = self.matter.moduli(tets);
        let (shape, viscous) = (&tets.shape, self.matter.damping(tets) * L::splat(self.per_second));
        let (f, old) =
            (shape.gradient(tets.edges(self.at)), shape.gradient(tets.edges(self.before)));
        let svd = Svd::of(&f);
        let mut response = self.matter.model.respond(svd.sigma, mu, lambda);

        // Viscosity resists the change of FᵀF and of J over the step, which no rotation alters.
        let (mut stress, cofactors) = (svd.compose(response.stress), cofactors(&f));
        let pressure = viscous * lambda * (determinant(&f) - determinant(&old))
            + self.matter.nodal_pressure(tets, self.pressures, nodal_root);
        for i in 0..3 {
            let j = (i + 1) % 3;
            let along = (f[i].dot(f[i]) - old[i].dot(old[i])) * viscous * mu;
            let across = (f[i].dot(f[j]) - old[i].dot(old[j])) * viscous * mu;
            stress[i] = stress[i] + f[i] * along + f[j] * across + cofactors[i] * pressure;
            stress[j] = stress[j] + f[i] * across;
        }
        self.share_out(tets, shape.spread(stress), L::zero() - volume);
        if self.matter.settings.averages_volume {
            self.keep_swells(tets, shape.spread(cofactors), volume * nodal_root * L::splat(0.25));
        }

        if self.definite {
            response.make_definite();
        }
        let tangent = Tangent::new(&response, svd.sigma, moduli, viscous);
        // The shape functions' gradients, along V.
        let [a, b, c] = shape.spread(transposed(svd.v));
        let gradients = [(a + b + c) * L::splat(-1.0), a, b, c];
        for (edges, (from, to)) in self.pattern.edges[tets.index].iter().zip(EDGES) {
            let block = tangent.block(gradients[from] * volume, gradients[to], svd.u);
            let edges = &edges[tets.lane..][..L::WIDTH];
            for (column, values) in block.into_iter().enumerate() {
                L::scatter(
                    values.to_rows(),
                    // SAFETY: no other job touches these tets' edges.
                    #[inline(always)]
                    |lane, point| unsafe {
                        (*self.blocks.pointer(edges[lane] as usize)).0[column] += point
                    },
                );
            }
        }
    }
}

impl Assemble<'_> {
    #[inline(always)]
    fn share_out<L: Lanes>(&self, tets: &Tets<'_, L>, [a, b, c]: Columns<L>, scale: L) {
        let corners = [(a + b + c) * (L::zero() - scale), a * scale, b * scale, c * scale];
        for (corner, force) in corners.into_iter().enumerate() {
            tets.add(self.forces, corner, force);
        }
    }

    #[inline(always)]
    fn keep_swells<L: Lanes>(&self, tets: &Tets<'_, L>, [a, b, c]: Columns<L>, scale: L) {
        // SAFETY: one job visits a batch.
        let rows = unsafe { &mut *self.swells.pointer(tets.index) };
        let corners = [(a + b + c) * (L::zero() - scale), a * scale, b * scale, c * scale];
        for (row, swell) in rows.iter_mut().zip(corners) {
            L::scatter(
                swell.to_rows(),
                #[inline(always)]
                |lane, point| row[tets.lane + lane] = point,
            );
        }
    }
}

impl<L: Lanes> Tangent<L> {
    #[inline(always)]
    fn new(response: &Response<L>, s: [L; 3], moduli: Moduli<L>, viscous: L) -> Self {
        let Response { along, between, bulk, swell, flip, twist, .. } = *response;
        let (shear, thick, half) = (moduli.mu * viscous, moduli.lambda * viscous, L::splat(0.5));
        let g = [s[1] * s[2], s[2] * s[0], s[0] * s[1]];
        let mut out = Self { scaling: [s; 3], own: [s; 3], crossed: s };
        for i in 0..3 {
            let (j, k, drag) = ((i + 1) % 3, (i + 2) % 3, shear * s[i] * s[i]);
            out.scaling[i][i] =
                along[i] + bulk * swell[i] * swell[i] + thick * g[i] * g[i] + drag + drag;
            out.scaling[j][k] = between[i] + bulk * swell[j] * swell[k] + thick * g[j] * g[k];
            out.scaling[k][j] = out.scaling[j][k];
            out.own[i][i] = out.scaling[i][i];
            out.own[i][j] = (flip[k] + twist[k]) * half + drag;
            out.own[i][k] = (flip[j] + twist[j]) * half + drag;
            out.crossed[i] = (flip[i] - twist[i]) * half + shear * g[i];
        }
        out
    }

    /// The block between the corners that have these gradients.
    #[inline(always)]
    fn block(&self, a: Vector<L>, b: Vector<L>, u: Columns<L>) -> Columns<L> {
        let (a, b) = ([a.x, a.y, a.z], [b.x, b.y, b.z]);
        let products = Vector::new(a[0] * b[0], a[1] * b[1], a[2] * b[2]);
        let mut turned = u;
        for j in 0..3 {
            let (i, k, own) = ((j + 1) % 3, (j + 2) % 3, self.own[j]);
            turned[j] = u[j] * Vector::new(own[0], own[1], own[2]).dot(products)
                + u[i] * (self.scaling[i][j] * (a[i] * b[j]) + self.crossed[k] * (a[j] * b[i]))
                + u[k] * (self.scaling[k][j] * (a[k] * b[j]) + self.crossed[i] * (a[j] * b[k]));
        }
        let ([p, q, r], [x, y, z]) = (turned, u);
        [p * x.x + q * y.x + r * z.x, p * x.y + q * y.y + r * z.y, p * x.z + q * y.z + r * z.z]
    }
}

#[inline(always)]
fn transposed<L: Lanes>([a, b, c]: Columns<L>) -> Columns<L> {
    [Vector::new(a.x, b.x, c.x), Vector::new(a.y, b.y, c.y), Vector::new(a.z, b.z, c.z)]
}
