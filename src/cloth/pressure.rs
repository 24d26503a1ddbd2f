//! Gas in closed meshes: pressure times volume stays as it is at rest.

use super::Cloth;
use super::anatomy::{Anatomy, volume};
use crate::deform::corners;
use crate::simd::Point;

impl Cloth {
    /// Gives each chamber's particles a substep of its pressure. `gradients` is working memory.
    pub(super) fn inflate(&mut self, anatomy: &Anatomy, h: f32, gradients: &mut Vec<Point>) {
        let (scale, weights) = (self.settings.scale, &anatomy.inverse_areas);
        let per_mass = 1.0 / (self.settings.density * scale * scale);
        let time = self.settings.undamped(h);
        gradients.resize(weights.len(), Point::default());
        for chamber in &anatomy.chambers {
            let particles = || chamber.particles.iter().map(|&particle| particle as usize);
            particles().for_each(|particle| gradients[particle] = Point::default());
            for &face in &chamber.faces {
                let [a, b, c] = corners(&self.positions, face);
                let share = Point::from((b - a).cross(c - a) * (1.0 / 6.0));
                face.iter().for_each(|&corner| gradients[corner as usize] += share);
            }

            // It is the pressure at the substep's end, so no squeeze is too hard: p (V + give p) = gas.
            let (mut coasting, mut give) = (volume(&chamber.faces, &self.positions), 0.0);
            for particle in particles() {
                let gradient = gradients[particle].xyz();
                coasting += gradient.dot(self.velocities[particle].xyz()) * h;
                give += weights[particle] * per_mass * gradient.length_squared() * h * h;
            }
            let gas = self.settings.pressure * chamber.volume * scale * scale * scale;
            let coasting = coasting.max(0.0);
            let root = coasting + (coasting * coasting + 4.0 * give * gas).sqrt();
            let impulse = if root > 0.0 { 2.0 * gas / root * time * per_mass } else { 0.0 };
            for particle in particles() {
                self.velocities[particle] +=
                    (gradients[particle].xyz() * (impulse * weights[particle])).into();
            }
        }
    }
}
