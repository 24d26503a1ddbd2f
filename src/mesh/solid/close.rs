//! From an artist's triangles to shells that are closed and face outwards.

use glam::Vec3;

use super::surface::Side;
use super::{Facet, Surface, Winding, compact, holes};
use crate::graph::Sets;
use crate::mesh::weld;

/// How to close a mesh.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Closing {
    pub weld_distance: f32,
    /// What an open shell is given if it is flat, or if `thicken_all` is set.
    pub thickness: f64,
    pub thicken_all: bool,
}

/// Counts of what had to be changed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Repairs {
    pub welded_vertices: u32,
    pub dropped_triangles: u32,
    pub flipped_triangles: u32,
    pub filled_holes: u32,
    pub thickened_parts: u32,
}

impl Facet {
    /// The face of a facet that no triangle of the source gave.
    pub const NEW: u32 = u32::MAX;
}

/// Closes some facets, whose corners index `positions`. Each keeps its face. Shells may overlap.
pub(crate) fn close(
    positions: &[Vec3],
    facets: Vec<Facet>,
    closing: Closing,
    repairs: &mut Repairs,
) -> Surface {
    let given = facets.len();
    let mut surface = welded(positions, facets, closing.weld_distance, repairs);
    surface.drop_repeats();
    repairs.dropped_triangles += (given - surface.facets.len()) as u32;
    let mut flipped = surface.orient();
    surface.unpinch();
    repairs.thickened_parts += holes::thicken(&mut surface, closing);
    repairs.filled_holes += holes::fill(&mut surface, closing.weld_distance.into());
    flipped.iter_mut().zip(surface.turn_outwards()).for_each(|(once, again)| *once ^= again);
    repairs.flipped_triangles += flipped.into_iter().filter(|&flipped| flipped).count() as u32;
    surface.make_manifold();
    surface
}

fn welded(
    positions: &[Vec3],
    mut facets: Vec<Facet>,
    distance: f32,
    repairs: &mut Repairs,
) -> Surface {
    let mut used: Vec<u32> = facets.iter().flat_map(|facet| facet.corners).collect();
    used.sort_unstable();
    used.dedup();
    let points: Vec<Vec3> = used.iter().map(|&vertex| positions[vertex as usize]).collect();
    let leaders = weld(&points, distance);
    repairs.welded_vertices +=
        (0..).zip(&leaders).filter(|(own, lead)| own != *lead).count() as u32;
    for facet in &mut facets {
        facet.corners = facet.corners.map(|vertex| leaders[used.partition_point(|&v| v < vertex)]);
    }
    facets.retain(|facet| !facet.is_collapsed());
    Surface { points: points.into_iter().map(Into::into).collect(), facets }
}

impl Surface {
    /// Keeps one of each triangle, unless its shell is less open with all of them: then they belong
    /// to parts that overlap or touch. A shell that is all two-sided keeps one side.
    fn drop_repeats(&mut self) {
        let (shells, count) = self.shells();
        let shell_of = |facet: &Facet| shells[facet.corners[0] as usize] as usize;
        let mut keyed: Vec<_> = self.facets.iter().map(Facet::key).zip(0_usize..).collect();
        keyed.sort_unstable();
        let (mut repeats, mut one_sided) = (vec![false; keyed.len()], vec![false; count]);
        for run in keyed.chunk_by(|a, b| a.0.0 == b.0.0) {
            let first = run.iter().map(|facet| facet.1).fold(usize::MAX, usize::min);
            run.iter().for_each(|facet| repeats[facet.1] = facet.1 != first);
            one_sided[shell_of(&self.facets[first])] |= run[0].0 == run[run.len() - 1].0;
        }
        if !repeats.contains(&true) {
            return;
        }
        let without = |dropped: &dyn Fn(&Facet) -> bool| {
            let kept = self
                .facets
                .iter()
                .zip(&repeats)
                .filter(|&(facet, &again)| !again || !dropped(facet));
            Self { points: self.points.clone(), facets: kept.map(|(facet, _)| *facet).collect() }
        };
        let mut gains = vec![0; count];
        for (surface, sign) in [(&*self, 1), (&without(&|_| true), -1)] {
            let open = surface.pair_sides().1;
            open.iter().for_each(|side| gains[shells[side.ends[0] as usize] as usize] += sign);
        }
        *self = without(&|facet| gains[shell_of(facet)] >= 0 || !one_sided[shell_of(facet)]);
    }

    /// Makes neighbours agree on which side is out, as most of their area does. Returns which
    /// facets it flipped.
    fn orient(&mut self) -> Vec<bool> {
        let mut neighbours = vec![[None; 3]; self.facets.len()];
        for run in self.sides().chunk_by(|a, b| a.ends == b.ends) {
            if let &[a, b] = run {
                for (own, other) in [(a, b), (b, a)] {
                    neighbours[own.facet as usize][usize::from(own.corner)] =
                        Some((other.facet as usize, a.falls == b.falls));
                }
            }
        }
        let (mut seen, mut flips) = (vec![false; neighbours.len()], vec![false; neighbours.len()]);
        for seed in 0..neighbours.len() {
            if std::mem::replace(&mut seen[seed], true) {
                continue;
            }
            let (mut patch, mut next, mut vote) = (vec![seed], 0, 0.0);
            while let Some(&facet) = patch.get(next) {
                let area = self.area_vector(&self.facets[facet]).length();
                (next, vote) = (next + 1, if flips[facet] { vote - area } else { vote + area });
                for (other, disagrees) in neighbours[facet].into_iter().flatten() {
                    if !std::mem::replace(&mut seen[other], true) {
                        flips[other] = flips[facet] != disagrees;
                        patch.push(other);
                    }
                }
            }
            patch.into_iter().for_each(|facet| flips[facet] ^= vote < 0.0);
        }
        self.flip(&flips);
        flips
    }

    fn flip(&mut self, flips: &[bool]) {
        self.facets.iter_mut().zip(flips).filter(|(_, flip)| **flip).for_each(|(f, _)| f.flip());
    }

    /// Gives each fan of facets round a point a point of its own, which parts shells that only
    /// touch and makes the rims of holes simple loops.
    fn unpinch(&mut self) {
        let mut fans = Sets::default();
        fans.reset(3 * self.facets.len());
        let corner = |side: Side, step: u32| 3 * side.facet + (u32::from(side.corner) + step) % 3;
        for [a, b] in self.pair_sides().0 {
            fans.join([corner(a, 0), corner(b, 1)]);
            fans.join([corner(a, 1), corner(b, 0)]);
        }
        let points: Vec<_> = self.facets.iter().flat_map(|facet| self.corners(facet)).collect();
        let corners = self.facets.iter_mut().flat_map(|facet| &mut facet.corners);
        let corners = (0..).zip(corners).map(|(index, corner)| {
            *corner = fans.first(index);
            corner
        });
        self.points = compact(&points, corners);
    }

    /// Flips each shell that is inside out, unless it is a cavity in others. Returns which facets
    /// it flipped.
    fn turn_outwards(&mut self) -> Vec<bool> {
        let (shells, count) = self.shells();
        let mut volumes: Vec<f64> =
            self.shell_volumes(&shells, count).iter().map(|s| s.0).collect();
        let shell_of = |facet: &Facet| shells[facet.corners[0] as usize] as usize;
        let mirrored = volumes.iter().sum::<f64>() < 0.0;
        let sign = if mirrored { -1 } else { 1 };
        volumes.iter_mut().for_each(|volume| *volume *= f64::from(sign));

        // A cavity may reach the surface here and there, so its facets vote by their areas.
        let mut votes = vec![0.0; count];
        if volumes.iter().any(|&volume| volume < 0.0) {
            let winding = Winding::new(self);
            for facet in self.facets.iter().filter(|facet| volumes[shell_of(facet)] < 0.0) {
                let mut turns = 0;
                winding.cross(
                    self.corners(facet).iter().sum::<glam::DVec3>() / 3.0,
                    |hit, turn| {
                        let holder = volumes[shell_of(&self.facets[hit as usize])];
                        turns += if holder > -volumes[shell_of(facet)] { sign * turn } else { 0 };
                    },
                );
                let area = self.area_vector(facet).length();
                votes[shell_of(facet)] += if turns > 0 { area } else { -area };
            }
        }
        let flips: Vec<bool> =
            self.facets.iter().map(|facet| (votes[shell_of(facet)] < 0.0) != mirrored).collect();
        self.flip(&flips);
        flips
    }
}
