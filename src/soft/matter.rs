//! A body's tets with its settings applied, and the passes that only measure them.

use super::elasticity::neo_hookean_energy;
use super::elements::{Columns, Crew, Elements, Pass, Row, Shapes, Tets, readable, total};
use super::svd::Svd;
use super::{Model, SoftAsset, SoftSettings};
use crate::jobs::Shared;
use crate::simd::{Lanes, Point, Vector};

#[derive(Clone, Copy)]
pub(super) struct Matter<'a> {
    pub asset: &'a SoftAsset,
    pub shapes: &'a [Shapes],
    pub settings: &'a SoftSettings,
    pub model: Model,
    /// The nodes take over only so much of a tet's λ as has this frequency squared.
    pub nodal_limit: f32,
}

/// The material in each lane.
#[derive(Clone, Copy)]
pub(super) struct Moduli<L> {
    pub volume: L,
    pub mu: L,
    /// What a tet keeps of λ.
    pub lambda: L,
    /// The root of the rest, which acts on the volume around each node.
    pub nodal_root: L,
}

/// For each tet.
#[derive(Debug, Default)]
pub(super) struct Readings {
    pub energy: Vec<Row>,
    /// Its volume over that at rest.
    pub swelling: Vec<Row>,
    /// Von Mises, in Pa. Only if asked for.
    pub stress: Vec<Row>,
    /// For each node, in x: the mean of √λ (J − 1) around it.
    pub pressures: Vec<Point>,
}

impl Matter<'_> {
    pub fn elements(&self) -> &Elements {
        &self.asset.elements
    }

    pub fn run(&self, pass: &impl Pass, crew: Crew<'_>) {
        self.elements().run(self.shapes, pass, crew);
    }

    #[inline(always)]
    pub fn moduli<L: Lanes>(&self, tets: &Tets<'_, L>) -> Moduli<L> {
        let ([volume, mu, lambda], scale) =
            (tets.matter(), L::splat(self.settings.stiffness_scale));
        let (mu, lambda) = (mu * scale, lambda * scale);
        if !self.settings.averages_volume {
            return Moduli { volume, mu, lambda, nodal_root: L::zero() };
        }
        // Tets keep enough that neighbours cannot trade volume for nothing.
        let kept = lambda.min(mu);
        let most =
            tets.load(&self.elements().extras[tets.index].inertia) * L::splat(self.nodal_limit);
        let nodal_root = (lambda - kept).min(most).sqrt();
        Moduli { volume, mu, lambda: kept, nodal_root }
    }

    /// In seconds.
    #[inline(always)]
    pub fn damping<L: Lanes>(&self, tets: &Tets<'_, L>) -> L {
        tets.load(&self.elements().extras[tets.index].damping)
            * L::splat(self.settings.damping_scale)
    }

    /// Fills `pressures` if volume is averaged at the nodes, after Bonet and Burton (1998), and
    /// returns their energy.
    pub fn find_pressures(&self, at: &[Point], pressures: &mut Vec<Point>, crew: Crew<'_>) -> f64 {
        if !self.settings.averages_volume {
            return 0.0;
        }
        pressures.clear();
        pressures.resize(at.len(), Point::default());
        self.run(&Swell { matter: *self, at: readable(at), sums: Shared::new(pressures) }, crew);
        let mut energy = 0.0;
        for (Point([pressure, ..]), &volume) in pressures.iter_mut().zip(&self.asset.node_volumes) {
            *pressure /= volume;
            energy += f64::from(0.5 * volume * *pressure * *pressure);
        }
        energy
    }

    /// The pressure that the nodes put on each tet.
    #[inline(always)]
    pub fn nodal_pressure<L: Lanes>(&self, tets: &Tets<'_, L>, pressures: &[Point], root: L) -> L {
        if !self.settings.averages_volume {
            return L::zero();
        }
        let mut sum = L::zero();
        for corner in 0..4 {
            sum = sum + tets.corner(readable(pressures), corner).0.x;
        }
        sum * root * L::splat(0.25)
    }

    /// Fills `out`, and returns the elastic energy in J.
    pub fn measure(&self, at: &[Point], stress: bool, out: &mut Readings, crew: Crew<'_>) -> f64 {
        let count = self.shapes.len();
        out.energy.resize(count, Row::default());
        out.swelling.resize(count, Row::default());
        out.stress.resize(if stress { count } else { 0 }, Row::default());
        let pass = Measure {
            matter: *self,
            at: readable(at),
            energy: Shared::new(&mut out.energy),
            swelling: Shared::new(&mut out.swelling),
            stress: stress.then_some(Shared::new(&mut out.stress)),
        };
        self.run(&pass, crew);
        total(&out.energy) + self.find_pressures(at, &mut out.pressures, crew)
    }

    /// Fills `rows` with the power that viscosity takes from each tet, in W.
    pub fn find_losses(
        &self,
        [at, velocities]: [&[Point]; 2],
        rows: &mut Vec<Row>,
        crew: Crew<'_>,
    ) {
        rows.resize(self.shapes.len(), Row::default());
        let (at, velocities, rows) = (readable(at), readable(velocities), Shared::new(rows));
        self.run(&Losses { matter: *self, at, velocities, rows }, crew);
    }
}

#[inline(always)]
pub(super) fn determinant<L: Lanes>([x, y, z]: &Columns<L>) -> L {
    x.dot(y.cross(*z))
}

#[inline(always)]
pub(super) fn inner<L: Lanes>(a: &Columns<L>, b: &Columns<L>) -> L {
    a[0].dot(b[0]) + a[1].dot(b[1]) + a[2].dot(b[2])
}

/// The derivative of the determinant.
#[inline(always)]
pub(super) fn cofactors<L: Lanes>(&[x, y, z]: &Columns<L>) -> Columns<L> {
    [y.cross(z), z.cross(x), x.cross(y)]
}

struct Swell<'a> {
    matter: Matter<'a>,
    at: Shared<'a, Point>,
    sums: Shared<'a, Point>,
}

impl Pass for Swell<'_> {
    #[inline(always)]
    fn visit<L: Lanes>(&self, tets: &Tets<'_, L>) {
        let Moduli { volume, nodal_root, .. } = self.matter.moduli(tets);
        let j = determinant(&tets.shape.gradient(tets.edges(self.at)));
        let share = volume * nodal_root * (j - L::splat(1.0)) * L::splat(0.25);
        for corner in 0..4 {
            tets.add(self.sums, corner, Vector::uniform(share));
        }
    }
}

struct Measure<'a> {
    matter: Matter<'a>,
    at: Shared<'a, Point>,
    energy: Shared<'a, Row>,
    swelling: Shared<'a, Row>,
    stress: Option<Shared<'a, Row>>,
}

impl Pass for Measure<'_> {
    #[inline(always)]
    fn visit<L: Lanes>(&self, tets: &Tets<'_, L>) {
        /// Stress is per area now, which a flat tet lacks.
        const LEAST_SWELLING: f32 = 0.05;
        let (Moduli { volume, mu, lambda, .. }, model) =
            (self.matter.moduli(tets), self.matter.model);
        let f = tets.shape.gradient(tets.edges(self.at));
        let j = determinant(&f);
        let mut energy = neo_hookean_energy(inner(&f, &f), j, mu, lambda);
        if model != Model::NeoHookean || self.stress.is_some() {
            let s = Svd::of(&f).sigma;
            if model != Model::NeoHookean {
                energy = model.hookean_energy(s, mu, lambda);
            }
            if let Some(rows) = self.stress {
                let [a, b, c] = model.respond(s, mu, lambda).stress;
                let (a, b, c) = (a * s[0], b * s[1], c * s[2]);
                let squares = Vector::new(a - b, b - c, c - a).length_squared() * L::splat(0.5);
                tets.store(rows, squares.sqrt() / j.abs().max(L::splat(LEAST_SWELLING)));
            }
        }
        tets.store(self.energy, energy * volume);
        tets.store(self.swelling, j);
    }
}

struct Losses<'a> {
    matter: Matter<'a>,
    at: Shared<'a, Point>,
    velocities: Shared<'a, Point>,
    rows: Shared<'a, Row>,
}

impl Pass for Losses<'_> {
    #[inline(always)]
    fn visit<L: Lanes>(&self, tets: &Tets<'_, L>) {
        let Moduli { volume, mu, lambda, .. } = self.matter.moduli(tets);
        let f = tets.shape.gradient(tets.edges(self.at));
        let rate = tets.shape.gradient(tets.edges(self.velocities));
        let mut shearing = L::zero();
        for (i, j) in [(0, 1), (1, 2), (2, 0)] {
            let (along, across) = (f[i].dot(rate[i]), f[i].dot(rate[j]) + f[j].dot(rate[i]));
            shearing = shearing + (along + along) * along + across * across;
        }
        let swelling = inner(&cofactors(&f), &rate);
        let density = mu * shearing + lambda * swelling * swelling;
        tets.store(self.rows, density * volume * self.matter.damping(tets));
    }
}
