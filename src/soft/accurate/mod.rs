//! The accurate solver: implicit Euler, in as few steps as converge and gain no energy.

mod assemble;
mod block;
mod linear;
mod newton;
mod nodal;
mod pattern;
mod springs;
#[cfg(all(test, feature = "cook"))]
mod tests;

use glam::Vec3;
use newton::Newton;
pub(super) use pattern::Pattern;

use super::elements::Crew;
use super::fast::Fast;
use super::island::{Member, Nodes, mark_loose};
use super::matter::Readings;
use super::tie::{Tie, Ties};
use crate::simd::Point;

/// The most times that a step is halved.
pub(super) const MAX_HALVINGS: u8 = 4;
/// Energy may grow by this share of what is kinetic and elastic, which truncation can explain.
const ENERGY_SLACK: f64 = 0.02;
/// And by this share of the stiffness times the volume, which rounding can.
const ENERGY_NOISE: f64 = 1e-6;

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct Accurate {
    newton: Newton,
    readings: Readings,
}

impl Accurate {
    /// Moves an island on by `count` steps of `h` seconds, or by more and shorter ones.
    pub fn solve(
        &mut self,
        (members, nodes, ties): (&mut [Member], &mut Nodes, &mut Ties),
        (count, h): (u32, f32),
        fast: &mut Fast,
        crew: Crew<'_>,
    ) {
        self.newton.prepare(members, nodes);
        let mut halvings = members.iter().fold(0, |most, it| most.max(it.body.state.halvings));
        let (mut left, mut was_easy) = (count << halvings, true);
        let mut elastic = self.elastic_energy(members, &nodes.positions, crew);
        while left > 0 {
            let (h, is_last_resort) = (h / f32::from(1_u16 << halvings), halvings == MAX_HALVINGS);
            self.guess(members, nodes, ties, h);
            let motion = 2.0 * elastic + haste(members, nodes, ties, h);
            let progress =
                self.newton.solve((members, nodes, ties), (h, motion, is_last_resort), crew);
            members
                .iter_mut()
                .for_each(|member| member.body.effort.iterations += progress.iterations);

            let at = std::mem::take(&mut self.newton.at);
            let after = (progress.converged || is_last_resort)
                .then(|| self.elastic_energy(members, &at, crew));
            self.newton.at = at;
            let is_sound = |&after: &f64| !self.gains((members, nodes, ties), [elastic, after], h);
            let Some(after) = after.filter(is_sound) else {
                members.iter_mut().for_each(|member| member.body.effort.splits += 1);
                if is_last_resort {
                    fall_back((members, nodes, ties), h, fast, crew);
                    (elastic, left) =
                        (self.elastic_energy(members, &nodes.positions, crew), left - 1);
                } else {
                    (halvings, left) = (halvings + 1, 2 * left);
                }
                was_easy = false;
                continue;
            };
            self.accept(nodes, ties, h);
            for Member { body, .. } in members.iter_mut() {
                body.effort.substeps += 1;
                body.effort.residual = body.effort.residual.max(progress.residual);
                // Twice the step takes about twice the iterations.
                was_easy &= 2 * progress.longest < body.state.settings.max_iterations;
            }
            (elastic, left) = (after, left - 1);
        }
        let next = halvings.saturating_sub(was_easy.into());
        members.iter_mut().for_each(|member| member.body.state.halvings = next);
    }

    /// Every node carries on as it was going, and falls too if nothing holds its body up.
    fn guess(&mut self, members: &mut [Member], nodes: &Nodes, ties: &Ties, h: f32) {
        self.newton.travel.clear();
        self.newton.travel.extend(nodes.velocities.iter().map(|&velocity| velocity * h));
        mark_loose(members, ties.all.iter().filter(|tie| tie.force != Vec3::ZERO));
        for member in members.iter().filter(|member| member.is_loose) {
            let fall = Point::from(member.gravity * (h * h));
            let live = &mut self.newton.travel[member.range()][..member.body.asset.masses.len()];
            live.iter_mut().for_each(|travel| *travel += fall);
        }
    }

    fn elastic_energy(&mut self, members: &[Member], at: &[Point], crew: Crew<'_>) -> f64 {
        let energy = |it: &Member| {
            it.body.matter().measure(&at[it.range()], false, &mut self.readings, crew)
        };
        members.iter().map(energy).sum()
    }

    /// Whether the step that was just solved leaves more energy than the work done on it explains.
    fn gains(
        &self,
        (members, nodes, ties): (&[Member], &Nodes, &Ties),
        elastic: [f64; 2],
        h: f32,
    ) -> bool {
        let travel = &self.newton.travel;
        let (mut kinetic, mut work, mut noise) = ([0.0; 2], 0.0, 0.0);
        for member in members {
            let asset = &member.body.asset;
            for (node, &mass) in member.range().zip(&asset.masses) {
                let (before, travel) = (nodes.velocities[node].xyz(), travel[node].xyz());
                // The work of a pin that moves is not known.
                if nodes.positions[node].0[3] == 0.0 && travel.length_squared() > 1e-12 {
                    return !elastic[1].is_finite();
                }
                kinetic[0] += f64::from(0.5 * mass * before.length_squared());
                kinetic[1] += f64::from(0.5 * mass * (travel / h).length_squared());
                work += f64::from(mass * member.gravity.dot(travel));
            }
            noise += ENERGY_NOISE
                * asset.resilience
                * f64::from(member.body.state.settings.stiffness_scale);
        }
        for (tie, spring) in ties.all.iter().zip(&self.newton.springs) {
            // Only what moves a tie's far end does work, and what undoes an overlap.
            let carried = tie.link.site.value(travel) - tie.change(travel, &ties.rigids);
            let [carrying, undoing] =
                [carried, tie.goal(h) - tie.anchor].map(|it| spring.applied.dot(it));
            work += f64::from(carrying.max(0.0) + undoing.max(0.0));
        }
        let (before, after) = (kinetic[0] + elastic[0], kinetic[1] + elastic[1]);
        after.is_nan() || after - before - work > ENERGY_SLACK * before + noise
    }

    fn accept(&mut self, nodes: &mut Nodes, ties: &mut Ties, h: f32) {
        let Newton { at, travel, springs, .. } = &self.newton;
        for (tie, spring) in ties.all.iter_mut().zip(springs) {
            tie.anchor = tie.vector(at, &ties.rigids);
            tie.force = tie.link.law.admit(spring.applied, tie.link.normal);
            tie.impulse += spring.applied * h;
        }
        nodes.velocities.iter_mut().zip(travel).for_each(|(v, &travel)| *v = travel * (1.0 / h));
        nodes.positions.copy_from_slice(at);
    }
}

/// Twice the kinetic energy, with a step of gravity, and with the speed at which ties close.
fn haste(members: &[Member], nodes: &Nodes, ties: &Ties, h: f32) -> f64 {
    let mut sum = 0.0;
    for member in members {
        let fall = (member.gravity * h).length_squared();
        let nodes = nodes.velocities[member.range()].iter().zip(&member.body.asset.masses);
        sum +=
            nodes.map(|(v, mass)| f64::from(mass * (v.xyz().length_squared() + fall))).sum::<f64>();
    }
    let closing = |tie: &Tie| {
        let error = tie.goal(h) - tie.anchor - tie.change(&nodes.velocities, &ties.rigids) * h;
        let force = tie.link.law.admit(error * (tie.mass() / (h * h)), tie.link.normal);
        (force * h).length_squared() / tie.mass()
    };
    sum + ties.all.iter().map(|tie| f64::from(closing(tie))).sum::<f64>()
}

/// Takes a step that no halving has tamed with the fast solver, which is stable whatever happens.
fn fall_back(
    island: (&mut [Member], &mut Nodes, &mut Ties),
    h: f32,
    fast: &mut Fast,
    crew: Crew<'_>,
) {
    let rates = island
        .0
        .iter()
        .map(|it| it.body.asset.substep_rate(it.body.state.settings.stiffness_scale));
    let count = (h * rates.max().unwrap_or(1) as f32).ceil().max(1.0);
    fast.solve(island, (count as u32, h / count), crew);
}
