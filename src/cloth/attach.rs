//! Particles that are fixed to rigid bodies.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Cloth;
use crate::error::{Result, check_index, ensure};
use crate::handle::Handle;
use crate::math::check_vector;
use crate::rigid::Body;
use crate::sort::Arrange;

/// How far from a body's origin a particle may be fixed, in metres along each axis.
pub(super) const MAX_ARM: f64 = 1e5;

/// What is hashed of an attachment.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Knot {
    pub particle: u32,
    /// The body's.
    pub key: u64,
    /// In the body's frame.
    pub place: Vec3,
}

impl Cloth {
    /// Fixes the particles of some vertices to a body, where they now are.
    pub(crate) fn attach(
        &mut self,
        vertices: impl Iterator<Item = u32>,
        (handle, body): (Handle<Body>, &Body),
    ) -> Result<()> {
        let knot = |(index, vertex): (usize, u32)| {
            let particle = self.particle_of(index, vertex)?;
            let is_free = particle < self.asset.data().free_count;
            ensure!(
                is_free,
                InvalidArgument,
                "vertices[{index}] is pinned, and so cannot be attached"
            );
            let place = self.origin + self.shown[particle as usize].xyz().as_dvec3();
            let place = crate::Pose::at(place).seen_from(&body.pose()).position;
            check_vector(
                format_args!("the way from the body to vertices[{index}]"),
                place,
                MAX_ARM,
            )?;
            Ok((Knot { particle, key: body.key(), place: place.as_vec3() }, handle))
        };
        let mut knots = vertices.enumerate().map(knot).collect::<Result<Vec<_>>>()?;
        // The sort is stable, so the newest knot of each particle is the one kept.
        knots.append(&mut self.knots);
        knots.arrange_by_key(|(knot, _)| knot.particle);
        knots.dedup_by_key(|(knot, _)| knot.particle);
        self.knots = knots;
        self.wake();
        Ok(())
    }

    /// Frees the particles of some vertices from the bodies that they are attached to.
    pub fn detach(&mut self, vertices: impl IntoIterator<Item = u32>) -> Result<()> {
        let particles =
            vertices.into_iter().enumerate().map(|(index, vertex)| self.particle_of(index, vertex));
        let mut particles = particles.collect::<Result<Vec<_>>>()?;
        particles.arrange();
        self.knots.retain(|(knot, _)| particles.binary_search(&knot.particle).is_err());
        self.wake();
        Ok(())
    }

    /// Whether it acts on bodies, and so is stepped with them.
    pub fn is_coupled(&self) -> bool {
        let has_business =
            self.settings.pushes_bodies || !self.knots.is_empty() || !self.leads.is_empty();
        has_business && !self.label.cosmetic
    }

    /// The particle that a vertex of the reads follows most.
    fn particle_of(&self, index: usize, vertex: u32) -> Result<u32> {
        check_index(format_args!("vertices[{index}]"), vertex, self.asset.vertex_count())?;
        let data = self.asset.data();
        let Some(binding) = &data.binding else {
            return Ok(data.vertex_particles[vertex as usize]);
        };
        let tie = &binding.vertices[vertex as usize];
        let [u, v] = tie.weights;
        Ok(tie.particles[Vec3::new(1.0 - u - v, u, v).max_position()])
    }
}
