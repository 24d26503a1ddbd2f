//! The fast solver: XPBD in small steps, one pass over the tets in each.

mod project;
mod viscosity;

use project::Project;
use viscosity::Viscosity;

use super::Model;
use super::elements::Crew;
use super::island::{Member, Nodes};
use super::matter::Matter;
use super::tie::Ties;
use crate::jobs::Shared;
use crate::simd::Point;

/// Pressure at the nodes is explicit. This is the most of it, as a of [`Project`], that is stable.
const NODAL_LIMIT: f32 = 0.35;

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct Fast {
    predicted: Vec<Point>,
    pressures: Vec<Point>,
    viscosity: Vec<Viscosity>,
}

impl Fast {
    /// Moves an island on by `count` substeps of `h` seconds.
    pub fn solve(
        &mut self,
        (members, nodes, ties): (&mut [Member], &mut Nodes, &mut Ties),
        (count, h): (u32, f32),
        crew: Crew<'_>,
    ) {
        self.predicted.resize(nodes.positions.len(), Point::default());
        self.viscosity.resize_with(self.viscosity.len().max(members.len()), Viscosity::default);
        for substep in 0..count {
            ties.lean(&nodes.positions, &mut nodes.velocities, h);
            self.predict(members, nodes, h);
            for member in members.iter() {
                self.project(member, &mut nodes.positions[member.range()], h, crew);
            }
            self.update_velocities(nodes, h);
            ties.project([&mut nodes.positions, &mut nodes.velocities], h);
            let mut has_moved = false;
            for (member, viscosity) in members.iter().zip(&mut self.viscosity) {
                has_moved |= viscosity.apply(member, nodes, (substep, count, h), crew);
            }
            if has_moved {
                ties.project([&mut nodes.positions, &mut nodes.velocities], h);
            }
        }
        members.iter_mut().for_each(|member| member.body.effort.substeps += count);
    }

    fn predict(&mut self, members: &[Member], nodes: &mut Nodes, h: f32) {
        for member in members {
            let (fall, range) = (Point::from(member.gravity * h), member.range());
            for (v, x) in nodes.velocities[range.clone()].iter_mut().zip(&nodes.positions[range]) {
                if x.0[3] > 0.0 {
                    *v += fall;
                }
            }
        }
        let all = nodes.positions.iter_mut().zip(&nodes.velocities).zip(&mut self.predicted);
        for ((x, &v), predicted) in all {
            *x += v * h;
            *predicted = *x;
        }
    }

    fn project(&mut self, member: &Member, positions: &mut [Point], h: f32, crew: Crew<'_>) {
        let nodal_limit = NODAL_LIMIT / (h * h);
        let matter = Matter { model: Model::NeoHookean, nodal_limit, ..member.body.matter() };
        matter.find_pressures(positions, &mut self.pressures, crew);
        let (positions, pressures) = (Shared::new(positions), &self.pressures);
        matter.run(&Project { matter, positions, pressures, h }, crew);
    }

    /// Adds only the corrections, so that rounding a position takes nothing from gravity.
    fn update_velocities(&self, nodes: &mut Nodes, h: f32) {
        let all = nodes.velocities.iter_mut().zip(&nodes.positions).zip(&self.predicted);
        all.for_each(|((v, &x), &predicted)| *v += (x - predicted) * (1.0 / h));
    }
}
