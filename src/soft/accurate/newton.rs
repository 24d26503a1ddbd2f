//! One step of implicit Euler, by Newton's method.

use glam::{DVec3, Mat3, Vec3};
use parking_lot::Mutex;

use super::assemble::Assemble;
use super::block::Block;
use super::linear::{Chunk, Linear};
use super::nodal::{self, Swells};
use super::springs::Spring;
use crate::jobs::Shared;
use crate::simd::Point;
use crate::soft::elements::{Crew, readable};
use crate::soft::island::{Member, Nodes};
use crate::soft::tie::Ties;
use crate::soft::{Preconditioner, SoftBody, SoftSettings};

/// The most linear solves in a step, and the most assemblies.
const MAX_SOLVES: u32 = 6;
const MAX_ASSEMBLIES: u32 = 4;
/// A solve that deforms a cell by more than this share has left the range of its matrix.
const LINEAR_RANGE: f32 = 0.12;
/// An error of this speed throughout, in m/s, is not worth solving for: floats resolve little less.
const LEAST_SPEED: f64 = 2e-5;
/// Ties are solved again until their forces are within this share of the step's first imbalance.
const TIE_TOLERANCE: f64 = 0.03;

/// That of a Poisson ratio of 0. At 0.4 there is none, and the factor is symmetric Gauss–Seidel's.
const MOST_RELAXATION: f32 = 0.8;

/// How a step went.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    /// Of all its solves, and of the longest.
    pub iterations: u32,
    pub longest: u32,
    /// What is left of the first imbalance, as a share.
    pub residual: f32,
    pub converged: bool,
}

#[derive(Debug, Default)]
pub(super) struct Newton {
    /// How far each node goes in the step, and where that is.
    pub travel: Vec<Point>,
    pub at: Vec<Point>,
    /// One for each tie.
    pub springs: Vec<Spring>,
    pub(super) linear: Linear,
    pressures: Vec<Point>,
    /// For each rigid.
    touched: Vec<bool>,
    pub(super) swells: Vec<Vec<Swells>>,
    nodal_room: Mutex<Vec<f32>>,
}

impl Newton {
    /// Lays out an island's matrix.
    pub fn prepare(&mut self, members: &[Member], nodes: &Nodes) {
        let (chunks, mut first_edge) = (&mut self.linear.chunks, 0);
        chunks.clear();
        self.swells.resize_with(self.swells.len().max(members.len()), Vec::new);
        for (index, (member, swells)) in members.iter().zip(&mut self.swells).enumerate() {
            let (pattern, range) = (member.body.asset.pattern(), member.range());
            let SoftSettings { preconditioner, averages_volume, .. } = member.body.state.settings;
            let ratios = member.body.asset.data().materials.iter().map(|it| it.poisson_ratio);
            let relaxation = (MOST_RELAXATION - 2.0 * ratios.fold(0.0, f32::max)).max(0.0);
            chunks.extend(range.clone().step_by(pattern.chunk).map(|start| Chunk {
                rows: start..range.end.min(start + pattern.chunk),
                member: Some(index),
                first_node: range.start,
                first_edge,
                is_factored: preconditioner == Preconditioner::IncompleteCholesky,
                relaxation,
            }));
            first_edge += pattern.edge_count;
            swells.resize(if averages_volume { pattern.edges.len() } else { 0 }, Swells::default());
        }
        let first_node = chunks.last().map_or(0, |chunk| chunk.rows.end);
        let rows = first_node..nodes.positions.len();
        chunks.push(Chunk {
            rows,
            member: None,
            first_node,
            first_edge,
            is_factored: false,
            relaxation: 0.0,
        });
        self.linear.resize(nodes.positions.len(), first_edge);
    }

    /// Improves `travel`, which holds a guess. Unless it must `persist`, it gives up at the first
    /// solve that does not converge. `motion` is twice the energy that is in play.
    pub fn solve(
        &mut self,
        island @ (members, nodes, ties): (&[Member], &Nodes, &Ties),
        (h, motion, persist): (f32, f64, bool),
        crew: Crew<'_>,
    ) -> Progress {
        let settings = || members.iter().map(|member| &member.body.state.settings);
        let tolerance = f64::from(settings().fold(1.0, |least: f32, it| least.min(it.tolerance)));
        let most = settings().fold(1, |most, it| most.max(it.max_iterations));
        let floor = members.iter().map(|it| it.body.least_imbalance(h)).sum::<f64>();

        let mut progress = Progress { converged: true, ..Progress::default() };
        let (mut first, mut assemblies, mut is_stale) = (0.0, 0, true);
        self.arrive(nodes);
        for solve in 0..MAX_SOLVES {
            if is_stale {
                self.assemble(island, h, true, crew);
                assemblies += 1;
            } else {
                self.linear.residual.fill(Point::default());
            }
            self.tie_in(island, h, solve == 0, is_stale);
            let energy = self.linear.factor(&nodes.positions, members, crew.jobs);
            // The ties' springs make an imbalance look larger than any motion that it leads to.
            first = if solve == 0 { energy.min(motion).max(floor) } else { first };
            let target = (first * tolerance * tolerance).max(floor);

            let Self { linear, springs, swells, nodal_room, .. } = self;
            let extra = |vector: &[Point], product: &mut [Point]| {
                for (tie, spring) in
                    ties.all.iter().zip(&*springs).filter(|it| it.1.tangent != Mat3::ZERO)
                {
                    tie.load(
                        spring.tangent * tie.change(vector, &ties.rigids),
                        product,
                        &ties.rigids,
                    );
                }
                for (member, swells) in members.iter().zip(&*swells).filter(|it| !it.1.is_empty()) {
                    let (vector, product) = (&vector[member.range()], &mut product[member.range()]);
                    nodal::multiply(
                        (&member.body.asset, swells),
                        vector,
                        product,
                        &mut nodal_room.lock(),
                    );
                }
            };
            let outcome = linear.solve((target, most), &extra, members, crew.jobs);
            progress.iterations += outcome.iterations;
            progress.longest = progress.longest.max(outcome.iterations);
            progress.residual = (outcome.remaining / first).sqrt() as f32;
            progress.converged &= outcome.remaining <= target;
            if !progress.converged && !persist {
                break;
            }

            let mismatch = self.take_solution(nodes, ties);
            is_stale = assemblies < MAX_ASSEMBLIES && members.iter().any(|it| self.has_strayed(it));
            if !is_stale && mismatch <= (first * TIE_TOLERANCE * TIE_TOLERANCE).max(floor) {
                break;
            }
        }
        self.balance(island, h);
        progress
    }

    /// Solves for the travel that all share, which iterations find last, and so keeps momentum.
    fn balance(&mut self, (members, nodes, ties): (&[Member], &Nodes, &Ties), h: f32) {
        if members.iter().any(|member| member.is_held) {
            return;
        }
        let lag = |node: usize| (nodes.velocities[node] * h - self.travel[node]).xyz() / (h * h);
        let (mut force, mut mass, mut stiffness) = (DVec3::ZERO, 0.0, Mat3::ZERO);
        for member in members {
            for (node, &own) in member.range().zip(&member.body.asset.masses) {
                force += ((lag(node) + member.gravity) * own).as_dvec3();
            }
            mass += member.body.asset.mass() as f32;
        }
        self.touched.clear();
        self.touched.resize(ties.rigids.len(), false);
        for (tie, spring) in ties
            .all
            .iter()
            .zip(&self.springs)
            .filter(|it| it.1.tangent != Mat3::ZERO || it.1.applied != Vec3::ZERO)
        {
            let Some((index, _)) = tie.link.rigid else { continue };
            let rigid = &ties.rigids[index];
            if rigid.inverse_mass == 0.0 {
                (force, stiffness) =
                    (force + spring.applied.as_dvec3(), stiffness + spring.tangent);
            } else if !std::mem::replace(&mut self.touched[index], true) {
                force += (lag(rigid.node) / rigid.inverse_mass).as_dvec3();
                mass += 1.0 / rigid.inverse_mass;
            }
        }
        let matrix = (stiffness + Mat3::IDENTITY * (mass / (h * h))).as_dmat3();
        let way = (matrix.inverse() * force).as_vec3();
        for member in members {
            let live = &mut self.travel[member.range()][..member.body.asset.masses.len()];
            live.iter_mut().for_each(|travel| *travel += way.into());
        }
        for (rigid, _) in ties.rigids.iter().zip(&self.touched).filter(|it| *it.1) {
            self.travel[rigid.node] += way.into();
        }
        for (tie, spring) in ties.all.iter().zip(&mut self.springs) {
            if tie.link.rigid.is_some_and(|(index, _)| ties.rigids[index].inverse_mass == 0.0) {
                spring.applied -= spring.tangent * way;
            }
        }
        self.arrive(nodes);
    }

    pub(super) fn arrive(&mut self, nodes: &Nodes) {
        self.at.clear();
        self.at.extend(nodes.positions.iter().zip(&self.travel).map(|(&x, &travel)| x + travel));
    }

    /// Fills the matrix, and the forces that are out of balance, with no ties.
    pub(super) fn assemble(
        &mut self,
        (members, nodes, ties): (&[Member], &Nodes, &Ties),
        h: f32,
        definite: bool,
        crew: Crew<'_>,
    ) {
        let (linear, per_second) = (&mut self.linear, 1.0 / h);
        linear.blocks.fill(Block::default());
        linear.diagonal.fill(Block::default());
        linear.residual.fill(Point::default());
        let lag =
            |node: usize| (nodes.velocities[node] - self.travel[node] * per_second) * per_second;
        let mut blocks = &mut linear.blocks[..];
        for (member, swells) in members.iter().zip(&mut self.swells) {
            let (asset, matter, range) = (&member.body.asset, member.body.matter(), member.range());
            for (node, &mass) in range.clone().zip(&asset.masses) {
                linear.diagonal[node] = Block::uniform(mass * per_second * per_second);
                linear.residual[node] = (lag(node) + member.gravity.into()) * mass;
            }
            matter.find_pressures(&self.at[range.clone()], &mut self.pressures, crew);
            let (own, rest) = blocks.split_at_mut(asset.pattern().edge_count);
            let pass = Assemble {
                matter,
                pattern: asset.pattern(),
                before: readable(&nodes.positions[range.clone()]),
                at: readable(&self.at[range.clone()]),
                pressures: &self.pressures,
                per_second,
                definite,
                forces: Shared::new(&mut linear.residual[range]),
                blocks: Shared::new(own),
                swells: Shared::new(swells),
            };
            matter.run(&pass, crew);
            blocks = rest;
        }
        for rigid in ties.rigids.iter().filter(|rigid| rigid.inverse_mass > 0.0) {
            let inertia = rigid.inverse_inertia().as_dmat3().inverse().as_mat3();
            for (node, mass) in (rigid.node..).zip([Mat3::IDENTITY / rigid.inverse_mass, inertia]) {
                linear.diagonal[node] = (mass * (per_second * per_second)).into();
                linear.residual[node] = Block::from(mass) * lag(node);
            }
        }
        linear.complete_diagonal(members, crew.jobs);
    }

    /// Adds the ties' forces, or what has changed of them if the rest was not just `assembled`.
    fn tie_in(
        &mut self,
        (members, nodes, ties): (&[Member], &Nodes, &Ties),
        h: f32,
        first: bool,
        assembled: bool,
    ) {
        let Linear { diagonal, hints, residual, .. } = &mut self.linear;
        if first {
            let spring = |tie| Spring::new(tie, &ties.rigids, &nodes.positions, diagonal, h);
            self.springs.clear();
            self.springs.extend(ties.all.iter().map(spring));
        }
        hints.fill(Block::default());
        for (tie, spring) in ties.all.iter().zip(&mut self.springs) {
            let member = &members[tie.link.owner];
            let sag =
                first.then_some(if member.is_loose { Vec3::ZERO } else { member.gravity * h * h });
            let force = spring.linearise(tie, tie.vector(&self.at, &ties.rigids), sag);
            tie.load(
                if assembled { force } else { force - spring.applied },
                residual,
                &ties.rigids,
            );
            spring.applied = force;
            if spring.tangent != Mat3::ZERO {
                spring.hint(tie, &ties.rigids, hints);
            }
        }
        for (member, swells) in members.iter().zip(&self.swells).filter(|it| !it.1.is_empty()) {
            nodal::hint((&member.body.asset, swells), &mut hints[member.range()]);
        }
    }

    /// Returns the energy of the ties' errors.
    fn take_solution(&mut self, nodes: &Nodes, ties: &Ties) -> f64 {
        self.travel
            .iter_mut()
            .zip(&self.linear.solution)
            .for_each(|(travel, &more)| *travel += more);
        self.arrive(nodes);
        let mismatch = |(tie, spring): (&crate::soft::tie::Tie, &mut Spring)| {
            spring.applied -= spring.tangent * tie.change(&self.linear.solution, &ties.rigids);
            spring.mismatch(tie, tie.vector(&self.at, &ties.rigids))
        };
        ties.all.iter().zip(&mut self.springs).map(mismatch).sum()
    }

    fn has_strayed(&self, member: &Member) -> bool {
        let (pattern, solution) =
            (member.body.asset.pattern(), &self.linear.solution[member.range()]);
        let limit = LINEAR_RANGE * member.body.asset.cell;
        pattern.upper.iter().zip(solution).any(|(row, &own)| {
            let others = &pattern.columns[row.near.start as usize..row.far.end as usize];
            let strays = |&other: &u32| {
                (solution[other as usize] - own).xyz().length_squared() > limit * limit
            };
            others.first().is_some_and(strays) || others.last().is_some_and(strays)
        })
    }
}

impl SoftBody {
    /// The energy of an imbalance that is not worth solving for, in a step of `h` seconds. The stiffer
    /// the body, the smaller a smooth one looks.
    fn least_imbalance(&self, h: f32) -> f64 {
        let stiffness = 1.0 + h * h * self.asset.fastest * self.state.settings.stiffness_scale;
        self.asset.mass() * LEAST_SPEED * LEAST_SPEED / f64::from(stiffness)
    }
}
