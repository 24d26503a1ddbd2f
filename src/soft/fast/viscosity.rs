//! The fast solver's damping, which draws each piece's velocities towards its rigid motion.
//!
//! Viscosity between neighbours would need far smaller steps. So the rate is that which takes the
//! power that it would, within the rates at which it would damp the piece's slowest bending and
//! stretching. Where it is too thick to wobble at all there is no upper bound, so that a dent of any
//! size fills in the stated time.

use crate::simd::Point;
use crate::soft::elements::{Crew, Row};
use crate::soft::island::{Member, Nodes};
use crate::soft::pieces::Motions;

/// Damping waits until it is due to take this share of a wobble's velocity.
const WORTHWHILE: f32 = 0.15;
/// The substeps between two measurements of the power, in what is thick.
const MEASURE_EVERY: u32 = 4;

/// The power is not measured where the bounds are within this ratio.
const NARROW: f32 = 2.5;

#[derive(Debug, Default)]
pub(super) struct Viscosity {
    motions: Motions,
    losses: Vec<Row>,
    travel: Vec<Point>,
    /// For each piece, in 1/s.
    rates: Vec<f32>,
    /// For each piece: the power lost, and twice the kinetic energy of deforming.
    sums: Vec<[f64; 2]>,
    /// The time that has gone undamped.
    owed: f32,
}

impl Viscosity {
    /// Returns whether it changed positions too.
    pub fn apply(
        &mut self,
        member: &Member,
        nodes: &mut Nodes,
        (substep, count, h): (u32, u32, f32),
        crew: Crew<'_>,
    ) -> bool {
        let (asset, settings) = (&*member.body.asset, &member.body.state.settings);
        let positions = &mut nodes.positions[member.range()];
        let velocities = &mut nodes.velocities[member.range()];
        let bounds = asset.pieces.all.iter().map(|piece| {
            let (damping, held) =
                (piece.damping * settings.damping_scale, usize::from(member.is_held));
            let [least, most] = [piece.slowest, piece.stretching]
                .map(|it| damping * settings.stiffness_scale * it[held]);
            // Quick motion must not make the slowest creep.
            let critical = 1.4 * (settings.stiffness_scale * piece.slowest[held]).sqrt();
            (
                least,
                if damping * least > 1.0 { f32::INFINITY } else { most.min(critical).max(least) },
            )
        });
        if substep == 0 {
            self.owed = 0.0;
            self.rates.clear();
            self.rates.extend(bounds.clone().map(|it| it.0));
        }
        self.owed += h;
        let is_thick = bounds.clone().any(|it| it.1.is_infinite());
        let measures = match is_thick {
            true => substep.is_multiple_of(MEASURE_EVERY),
            false => substep == 0 && bounds.clone().any(|(least, most)| most > NARROW * least),
        };
        let fastest = self.rates.iter().fold(0.0, |most: f32, &rate| most.max(rate));
        if fastest == 0.0 || !measures && fastest * self.owed < WORTHWHILE && substep + 1 < count {
            return false;
        }

        if measures && is_thick {
            self.measure(member, [positions, velocities], crew);
        } else if measures {
            // Rounding makes a substep's velocities rough, and so seem to take much power.
            let (body, mut travel) = (&member.body, std::mem::take(&mut self.travel));
            travel.clear();
            travel
                .extend(body.positions.iter().zip(&body.previous).map(|(&now, &then)| now - then));
            self.measure(member, [&body.previous, &travel], crew);
            self.travel = travel;
        }
        if !(measures && is_thick) {
            self.motions.fit(asset, positions, velocities);
        }
        if measures {
            for ((rate, [power, energy]), (least, most)) in
                self.rates.iter_mut().zip(&self.sums).zip(bounds)
            {
                *rate = ((power / (energy + 1e-30)) as f32).max(least).min(most);
            }
        }
        let owed = std::mem::take(&mut self.owed);
        for ((v, x), &piece) in velocities.iter_mut().zip(positions).zip(&asset.pieces.of_nodes) {
            if x.0[3] > 0.0 {
                let rigid = Point::from(self.motions.all[piece as usize].velocity_at(x.xyz()));
                let change = (rigid - *v) * (1.0 - 1.0 / (1.0 + self.rates[piece as usize] * owed));
                *v += change;
                // Or it would creep at the speed that one substep's forces give it.
                *x += change * (h * f32::from(is_thick));
            }
        }
        is_thick
    }

    fn measure(
        &mut self,
        member: &Member,
        state @ [positions, velocities]: [&[Point]; 2],
        crew: Crew<'_>,
    ) {
        let asset = &*member.body.asset;
        self.motions.fit(asset, positions, velocities);
        self.sums.clear();
        self.sums.resize(self.rates.len(), [0.0; 2]);
        member.body.matter().find_losses(state, &mut self.losses, crew);
        for (_, batch, lane) in asset.elements.lanes() {
            let piece =
                asset.pieces.of_nodes[asset.elements.batches[batch].nodes[0][lane] as usize];
            self.sums[piece as usize][0] += f64::from(self.losses[batch][lane]);
        }
        for (node, &piece) in asset.pieces.of_nodes.iter().enumerate() {
            let rigid = self.motions.all[piece as usize].velocity_at(positions[node].xyz());
            let energy = asset.masses[node] * velocities[node].xyz().distance_squared(rigid);
            self.sums[piece as usize][1] += f64::from(energy);
        }
    }
}
