//! The assembled forces and matrix, against finite differences.

use glam::{DVec3, Vec3};

use super::block::Block;
use super::newton::Newton;
use super::nodal;
use crate::cook::soft_box;
use crate::handle::Handle;
use crate::jobs::Jobs;
use crate::simd::{Point, Simd};
use crate::soft::elements::Crew;
use crate::soft::island::{Member, Nodes};
use crate::soft::matter::Readings;
use crate::soft::tie::Ties;
use crate::soft::{Model, SoftAsset, SoftBody, SoftDesc, SoftMaterial, SoftSettings};

const MODELS: [Model; 3] = [Model::NeoHookean, Model::Corotated, Model::StVenantKirchhoff];
/// Of a cell of 1 m.
const NUDGE: f32 = 2e-3;

struct Bench {
    members: [Member; 1],
    newton: Newton,
    nodes: Nodes,
}

/// A field that is different at every node.
fn noise(node: usize, seed: f32) -> Vec3 {
    (Vec3::new(1.3, 2.9, 4.7) * (node as f32 + seed)).map(libm::sinf)
}

impl Bench {
    /// A block that is sheared, stretched and crumpled.
    fn new(model: Model, averages_volume: bool) -> Self {
        let material =
            SoftMaterial { density: 1e-3, youngs_modulus: 1e3, damping: 0.0, ..Default::default() };
        let asset = SoftAsset::new(soft_box(Vec3::splat(2.0), [2; 3], material).unwrap()).unwrap();
        let settings = SoftSettings { model, averages_volume, ..Default::default() };
        let body = SoftBody::new(&asset, &SoftDesc { settings, ..Default::default() }).unwrap();
        let mut nodes =
            Nodes { positions: body.positions.clone(), velocities: body.velocities.clone() };
        for (node, point) in nodes.positions.iter_mut().enumerate() {
            let Vec3 { x, y, z } = point.xyz();
            point.set_xyz(
                Vec3::new(1.2 * x + 0.3 * y, y - 0.4 * z, z + 0.3 * y) + noise(node, 0.5) * 0.06,
            );
        }
        let (handle, gravity) = (Handle::default(), Vec3::ZERO);
        let members = [Member { handle, body, gravity, first: 0, is_held: false, is_loose: false }];
        let mut newton = Newton::default();
        newton.prepare(&members, &nodes);
        Self { members, newton, nodes }
    }

    /// The energy and the forces, with the nodes moved along a field. The step is so long that
    /// inertia is nothing.
    fn at(&mut self, field: &[Point], along: f32) -> (f64, Vec<DVec3>) {
        let crew = Crew { simd: Simd::detect(8), jobs: &Jobs::default() };
        self.newton.travel = field.iter().map(|&way| way * along).collect();
        self.newton.arrive(&self.nodes);
        self.newton.assemble((&self.members, &self.nodes, &Ties::default()), 1e3, false, crew);
        let (body, at) = (&self.members[0].body, &self.newton.at);
        let energy = body.matter().measure(at, false, &mut Readings::default(), crew);
        let forces = &self.newton.linear.residual[..body.asset.masses.len()];
        (energy, forces.iter().map(|force| force.xyz().as_dvec3()).collect())
    }

    fn field(&self, seed: f32) -> Vec<Point> {
        (0..self.nodes.positions.len()).map(|node| noise(node, seed).into()).collect()
    }

    /// The last matrix times a field.
    fn multiply(&self, field: &[Point]) -> Vec<Point> {
        let (linear, asset) = (&self.newton.linear, &self.members[0].body.asset);
        let mut product = Vec::from_iter(linear.diagonal.iter().zip(field).map(|(&a, &x)| a * x));
        for (row, entries) in asset.pattern().upper.iter().enumerate() {
            for edge in (entries.near.start..entries.far.end).map(|edge| edge as usize) {
                let (block, column): (Block, _) =
                    (linear.blocks[edge], asset.pattern().columns[edge] as usize);
                product[row] += block * field[column];
                product[column] += block.transposed() * field[row];
            }
        }
        nodal::multiply((asset, &self.newton.swells[0]), field, &mut product, &mut Vec::new());
        product
    }
}

#[test]
fn forces_are_the_gradient_of_the_energy() {
    for (model, averages) in MODELS.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut bench = Bench::new(model, averages);
        for seed in [0.1, 7.3, 19.7] {
            let field = bench.field(seed);
            let [less, now, more] = [-NUDGE, 0.0, NUDGE].map(|along| bench.at(&field, along));
            let terms = || now.1.iter().zip(&field).map(|(force, way)| force.dot(way.xyz().into()));
            let slope = (more.0 - less.0) / f64::from(2.0 * NUDGE);
            let error = (slope + terms().sum::<f64>()) / terms().map(f64::abs).sum::<f64>();
            assert!(error.abs() < 1e-3, "{model:?} {averages}: {error}");
        }
    }
}

#[test]
fn the_matrix_is_the_gradient_of_the_forces() {
    for model in MODELS {
        let mut bench = Bench::new(model, false);
        for seed in [0.1, 7.3, 19.7] {
            let field = bench.field(seed);
            let [less, more, _] = [-NUDGE, NUDGE, 0.0].map(|along| bench.at(&field, along).1);
            let (mut error, mut size) = (0.0, 0.0);
            for ((less, more), product) in less.iter().zip(more).zip(bench.multiply(&field)) {
                let slope = (*less - more) / f64::from(2.0 * NUDGE);
                error += slope.distance(product.xyz().into());
                size += slope.length();
            }
            assert!(error < 2e-3 * size, "{model:?}: {}", error / size);
        }
    }
}

#[test]
fn inner_forces_and_torques_sum_to_nothing() {
    for (model, averages) in MODELS.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut bench = Bench::new(model, averages);
        let forces = bench.at(&bench.field(0.0), 0.0).1;
        let arms = bench.nodes.positions.iter().map(|it| it.xyz().as_dvec3());
        let torque: DVec3 = arms.zip(&forces).map(|(arm, force)| arm.cross(*force)).sum();
        let size: f64 = forces.iter().map(|force| force.length()).sum();
        assert!(forces.iter().sum::<DVec3>().length().max(torque.length()) < 1e-5 * size);
    }
}
