//! Cloth by [`Method::Pbd`] and [`Method::MassSpring`].

use super::anatomy::Anatomy;
use super::settings::MAX_SUBSTEP_RATE;
use super::{Cloth, Method};
use crate::budget::Level;
use crate::simd::Point;
use crate::xpbd::Fibres;

/// The most that ω²(h² + 2τh) may be for each of the three kinds of spring. Verlet's method is stable
/// while their sum is below 4.
const SPRING_BUDGET: f32 = 1.0;

impl Cloth {
    /// The substeps that it takes in a second: its setting, or more if its springs need them.
    pub fn substep_rate(&self) -> u32 {
        self.substep_rate_at(self.detail.standing.level)
    }

    pub(super) fn substep_rate_at(&self, level: Level) -> u32 {
        let (settings, least) = (&self.settings, level.rate(self.settings.substep_rate));
        if settings.method != Method::MassSpring {
            return least;
        }
        let needed = |(pitch, compliance): (f32, f32)| {
            let (room, lag) = (SPRING_BUDGET * compliance / pitch, settings.internal_damping);
            let rate = (lag + (lag * lag + room).sqrt()) / room;
            if compliance > 0.0 && pitch > 0.0 { rate.ceil() as u32 } else { 0 }
        };
        let kinds = self.pitches(self.asset.anatomy()).into_iter().zip(settings.compliances());
        kinds.map(needed).fold(least, u32::max).min(MAX_SUBSTEP_RATE)
    }

    fn pitches(&self, anatomy: &Anatomy) -> [f32; 3] {
        anatomy.pitches.map(|pitch| pitch / self.settings.density)
    }

    /// Of stretch, and of the other links.
    fn fibres(&self) -> [Fibres; 2] {
        let settings = &self.settings;
        let (length, compliance) = (settings.length_scale(), settings.fibre_compliance);
        [[-settings.fibre_compression, settings.fibre_expansion], [0.0; 2]].map(|range| Fibres {
            length,
            range,
            compliance,
        })
    }

    /// Gives the particles a substep of their springs' forces. `changes` is working memory.
    pub(super) fn spring(&mut self, anatomy: &Anatomy, h: f32, changes: &mut Vec<Point>) {
        let (data, weights, lag) =
            (self.asset.data(), &anatomy.inverse_areas, self.settings.internal_damping);
        let (pitches, wanted) = (self.pitches(anatomy), self.settings.compliances());
        let [stretch, shear, bend] = [0, 1, 2].map(|kind| {
            wanted[kind]
                .max(pitches[kind] * h * (h + 2.0 * lag) / SPRING_BUDGET)
                .max(f32::MIN_POSITIVE)
        });
        let ([fibres, plain], per_mass) =
            (self.fibres(), self.settings.undamped(h) / self.settings.density);
        changes.clear();
        changes.resize(weights.len(), Point::default());
        for (links, compliance, fibres) in [
            (&data.stretch, stretch, fibres),
            (&data.shear, shear, plain),
            (&data.bend, bend, plain),
        ] {
            for link in links.iter().map(|link| link.linear(&self.positions, fibres.length)) {
                link.kick(
                    changes,
                    weights,
                    link.force(&self.velocities, lag, compliance, &fibres) * per_mass,
                );
            }
        }
        let per_inertia = per_mass * self.settings.scale * self.settings.scale;
        for hinge in data.hinges.iter().map(|hinge| hinge.linear(&self.positions)) {
            hinge.kick(
                changes,
                weights,
                hinge.force(&self.velocities, lag, bend, &plain) * per_inertia,
            );
        }
        self.velocities
            .iter_mut()
            .zip(&*changes)
            .for_each(|(velocity, change)| *velocity += *change);
    }

    /// Projects the constraints over and over, until stretch is within the tolerance.
    pub(super) fn project(&self, anatomy: &Anatomy, points: &mut [Point]) {
        let (data, settings, weights) = (self.asset.data(), &self.settings, &anatomy.inverse_areas);
        // So that all the iterations together undo the stated share.
        let [stretch, shear, bend] =
            [settings.stretch_stiffness, settings.shear_stiffness, settings.bend_stiffness].map(
                |stiffness| 1.0 - libm::powf(1.0 - stiffness, 1.0 / settings.iterations as f32),
            );
        let [Fibres { length, range, .. }, plain] = self.fibres();
        for _ in 0..settings.iterations {
            for hinge in &data.hinges {
                hinge.linear(points).project(points, weights, bend, plain.range);
            }
            for (links, share) in [(&data.bend, bend), (&data.shear, shear)] {
                for link in links {
                    link.linear(points, length).project(points, weights, share, plain.range);
                }
            }
            let strains = data
                .stretch
                .iter()
                .map(|link| link.linear(points, length).project(points, weights, stretch, range));
            if strains.fold(0.0, f32::max) < settings.tolerance {
                break;
            }
        }
    }
}
