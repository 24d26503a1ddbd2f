//! What only some settings need to know of an asset. It is worked out when first asked for.

use super::ClothData;
use crate::deform::{Garment, NONE, Sheet, corners};
use crate::graph::Sets;
use crate::simd::Point;
use crate::sort::Arrange;
use crate::xpbd::{Linear, Link};

/// A part that is closed, and so can hold a gas.
#[derive(Debug)]
pub(super) struct Chamber {
    /// Anticlockwise from outside.
    pub faces: Vec<[u32; 3]>,
    pub particles: Vec<u32>,
    /// At rest, in m³.
    pub volume: f32,
}

#[derive(Debug)]
pub(super) struct Anatomy {
    pub sheet: Sheet,
    /// 1 where a particle's faces are wound as the source's were, and else −1.
    sides: Vec<f32>,
    /// Inverse masses at a density of 1, with zero for a pin.
    pub inverse_areas: Vec<f32>,
    pub chambers: Vec<Chamber>,
    /// For stretch, shear and bend, a bound on the highest ω² at a density and a compliance of 1.
    pub pitches: [f32; 3],
}

impl Anatomy {
    pub fn new(data: &ClothData) -> Self {
        let faces = match data.triangles.is_empty() {
            true => data.stretch.iter().map(|&Link { particles: [a, b], .. }| [a, b, b]).collect(),
            false => data.triangles.clone(),
        };
        let sheet = Sheet::new(&data.rest_positions, faces);
        let inverse = |(particle, area): (u32, &f32)| f32::from(particle < data.free_count) / area;
        let inverse_areas = Vec::from_iter((0..).zip(&data.areas).map(inverse));
        let rest = Vec::from_iter(data.rest_positions.iter().map(|&place| Point::from(place)));
        let links =
            |links: &[Link]| pitch(links.iter().map(|it| it.linear(&rest, 1.0)), &inverse_areas);
        // A hinge stiffens as its triangles are squeezed.
        let hinges = 2.0 * pitch(data.hinges.iter().map(|it| it.linear(&rest)), &inverse_areas);
        let side = |&vertex: &u32| if data.vertex_flips[vertex as usize] { -1.0 } else { 1.0 };
        Self {
            sides: data.particle_vertices.iter().map(side).collect(),
            pitches: [links(&data.stretch), links(&data.shear), links(&data.bend) + hinges],
            chambers: chambers(&sheet, &rest),
            inverse_areas,
            sheet,
        }
    }

    pub fn garment(&self) -> Garment<'_> {
        Garment { sheet: &self.sheet, sides: &self.sides }
    }
}

fn pitch<const N: usize>(all: impl Iterator<Item = Linear<N>>, inverse_areas: &[f32]) -> f32 {
    let mut sums = vec![0.0; inverse_areas.len()];
    all.for_each(|constraint| constraint.bound(&mut sums, inverse_areas));
    sums.into_iter().fold(0.0, f32::max)
}

fn chambers(sheet: &Sheet, rest: &[Point]) -> Vec<Chamber> {
    let mut sets = Sets::default();
    sets.reset(sheet.faces.len());
    for (face, across) in (0..).zip(&sheet.across) {
        across.iter().filter(|&&other| other != NONE).for_each(|&other| sets.join([face, other]));
    }
    let mut parts =
        Vec::from_iter((0..sheet.faces.len()).map(|face| (sets.first(face as u32), face)));
    parts.arrange();

    let chamber = |part: &[(u32, usize)]| {
        let is_closed = part.iter().all(|&(_, face)| !sheet.across[face].contains(&NONE));
        let mut faces = Vec::from_iter(part.iter().map(|&(_, face)| sheet.faces[face]));
        let volume = if is_closed { volume(&faces, rest) } else { 0.0 };
        if volume < 0.0 {
            faces.iter_mut().for_each(|face| face.swap(1, 2));
        }
        let mut particles = faces.as_flattened().to_vec();
        particles.arrange();
        particles.dedup();
        (volume != 0.0).then_some(Chamber { faces, particles, volume: volume.abs() })
    };
    parts.chunk_by(|a, b| a.0 == b.0).filter_map(chamber).collect()
}

pub(super) fn volume(faces: &[[u32; 3]], points: &[Point]) -> f32 {
    let apex = points[faces[0][0] as usize].xyz();
    let cone = |&face: &[u32; 3]| {
        let [a, b, c] = corners(points, face).map(|corner| corner - apex);
        f64::from(a.dot(b.cross(c)))
    };
    (faces.iter().map(cone).sum::<f64>() / 6.0) as f32
}
