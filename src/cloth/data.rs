//! What a cloth asset stores.

use std::f32::consts::PI;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Binding, ClothCookReport, Paint, Skin};
use crate::error::{Result, check_index, check_limit, check_range, ensure};
use crate::math::{check_vector, checked_direction};
use crate::xpbd::{Hinge, Link};

/// The most vertices in a cloth's mesh.
pub const MAX_VERTICES: usize = 1 << 22;
/// The most triangles in a cloth's mesh.
pub const MAX_TRIANGLES: usize = 1 << 23;
/// How far a vertex may lie from its mesh's origin, in metres along each axis.
pub const MAX_EXTENT: f32 = 1e4;

/// Keeps a particle within reach of a pin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tether {
    /// The pinned particle.
    pub pin: u32,
    /// The way there over the surface at rest, in metres.
    pub length: f32,
}

/// The contents of a [`ClothAsset`](super::ClothAsset).
///
/// Vertices are those of the mesh that was cooked, in its order. Particles are what is simulated:
/// the free ones come first, then the pins. Each list of constraints is in the order that it is
/// solved: bending first, then shear, then stretch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClothData {
    /// Each particle at rest, in the anchor's frame.
    pub rest_positions: Vec<Vec3>,
    /// Each particle's share of the surface, in m². Its mass is this times the density.
    pub areas: Vec<f32>,
    /// The number of particles that are not pinned.
    pub free_count: u32,
    /// For each free particle, in metres; infinite for no limit. Empty if none has one.
    pub max_distances: Vec<f32>,
    /// For each particle. Empty if nothing is painted.
    pub paint: Vec<Paint>,
    /// What it is skinned to, if anything.
    pub skin: Option<Skin>,
    /// For each free particle, if it can reach a pin.
    pub tethers: Vec<Option<Tether>>,
    /// Along the edges of quads, and of the triangles that are in none.
    pub stretch: Vec<Link>,
    /// Along both diagonals of quads.
    pub shear: Vec<Link>,
    /// Across edges, when bending is by distance.
    pub bend: Vec<Link>,
    /// When bending is by dihedral angle.
    pub hinges: Vec<Hinge>,
    /// The sound triangles, of particles, wound alike. A rope has none.
    pub triangles: Vec<[u32; 3]>,
    /// The particle that each vertex follows.
    pub vertex_particles: Vec<u32>,
    /// The vertex that each particle takes its animated place from.
    pub particle_vertices: Vec<u32>,
    /// Whether each vertex faces against its particle, as on the back of a double-sided mesh.
    pub vertex_flips: Vec<bool>,
    /// The triangles of vertices, as they were given.
    pub vertex_triangles: Vec<[u32; 3]>,
    /// The mesh that reads give, unless that is those vertices as they follow their particles.
    pub binding: Option<Binding>,
    /// The direction that the cooker was told is up.
    pub up: Vec3,
    /// What the cooker mended.
    pub report: ClothCookReport,
}

impl ClothData {
    /// The least area that a particle may stand for, in m².
    pub(crate) const MIN_AREA: f32 = 1e-14;
    /// The largest flex of a constraint. With these two bounds, no product in the solver overflows.
    pub(crate) const MAX_FLEX: f32 = 1e9;

    /// The area of the whole cloth, in m².
    pub fn area(&self) -> f32 {
        self.areas.iter().map(|&area| f64::from(area)).sum::<f64>() as f32
    }

    /// The triangles of the vertices that reads give.
    pub fn render_triangles(&self) -> &[[u32; 3]] {
        self.binding.as_ref().map_or(&self.vertex_triangles, |binding| &binding.triangles)
    }

    /// The number of pinned particles.
    pub fn pin_count(&self) -> usize {
        self.rest_positions.len() - self.free_count as usize
    }

    /// The number of stretch, shear and bend constraints.
    pub fn constraint_count(&self) -> usize {
        self.stretch.len() + self.shear.len() + self.bend.len() + self.hinges.len()
    }

    /// Checks all that the solver relies on.
    pub(super) fn validate(&self) -> Result<()> {
        let (count, free) = (self.rest_positions.len(), self.free_count as usize);
        let vertices = self.vertex_particles.len();
        check_limit("vertices", vertices.max(count), MAX_VERTICES)?;
        let lengths_agree = count > 0
            && free <= count
            && self.areas.len() == count
            && self.tethers.len() == free
            && [0, free].contains(&self.max_distances.len())
            && [0, count].contains(&self.paint.len())
            && self.skin.as_ref().is_none_or(|skin| skin.influences.len() == count)
            && self.particle_vertices.len() == count
            && self.vertex_flips.len() == vertices;
        ensure!(lengths_agree, InvalidArgument, "its arrays differ in length");
        checked_direction("up", self.up)?;

        let particle = |index: &u32| check_index("a particle", *index, count);
        let length = |metres: f32| check_range("a length", metres, 0.0..=f32::MAX);
        let flex = |flex: f32| check_range("a flex", flex, 0.0..=Self::MAX_FLEX);
        for (position, area) in self.rest_positions.iter().zip(&self.areas) {
            check_vector("a position", *position, MAX_EXTENT.into())?;
            check_range("an area", *area, Self::MIN_AREA..=f32::MAX)?;
        }
        for distance in &self.max_distances {
            check_range("a maximum distance", *distance, 0.0..=f32::INFINITY)?;
        }
        self.binding.iter().try_for_each(|binding| binding.validate(count))?;
        self.paint.iter().try_for_each(Paint::validate)?;
        for tether in self.tethers.iter().flatten() {
            check_range("a tether's pin", tether.pin as usize, free..=count - 1)?;
            length(tether.length)?;
        }
        for link in self.stretch.iter().chain(&self.shear).chain(&self.bend) {
            check_particles(link.particles, count)?;
            length(link.rest_length).and(flex(link.flex))?;
        }
        for hinge in &self.hinges {
            check_particles(hinge.particles, count)?;
            check_range("a rest angle", hinge.rest_angle, -PI..=PI).and(flex(hinge.flex))?;
        }
        self.triangles.iter().flatten().chain(&self.vertex_particles).try_for_each(particle)?;
        (self.vertex_triangles.iter().flatten().chain(&self.particle_vertices))
            .try_for_each(|&v| check_index("a vertex", v, vertices))
    }
}

fn check_particles<const N: usize>(particles: [u32; N], count: usize) -> Result<()> {
    for (i, particle) in particles.iter().enumerate() {
        check_index("a particle", *particle, count)?;
        let repeats = particles[..i].contains(particle);
        ensure!(!repeats, InvalidArgument, "a constraint holds particle {particle} twice");
    }
    Ok(())
}
