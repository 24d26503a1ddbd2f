//! Readying a closed surface to leave doubles: in floats too, every edge has exactly two faces.

use glam::DVec3;
use rustc_hash::FxHashSet;

use super::surface::Side;
use super::{Facet, Surface, compact};
use crate::graph::Sets;

impl Surface {
    /// Without edges under `shortest`, where they can go, and with each point at its own float.
    pub fn tidied(&self, shortest: f64) -> Self {
        let mut surface = self.collapsed(shortest);
        surface.make_manifold();

        // Whoever checks the mesh will weld it by position.
        let mut taken = FxHashSet::default();
        for point in &mut surface.points {
            let mut rounded = point.as_vec3() + 0.0;
            let axis = rounded.abs().max_position();
            while !taken.insert(rounded.to_array().map(f32::to_bits)) {
                rounded[axis] = rounded[axis].next_up() + 0.0;
            }
            *point = rounded.as_dvec3();
        }
        surface
    }

    /// Leaves each edge with two facets, and no point unused.
    pub(super) fn make_manifold(&mut self) {
        self.cancel_folds();
        while self.part_crowded_edges() {}
        let corners = self.facets.iter_mut().flat_map(|facet| &mut facet.corners);
        self.points = compact(&self.points, corners);
    }

    /// Merges the ends of short edges, except where that would pinch the surface.
    fn collapsed(&self, shortest: f64) -> Self {
        let at = |point: u32| self.points[point as usize];
        let sides = self.facets.iter().flat_map(Facet::sides);
        let mut short: Vec<[u32; 2]> =
            sides.filter(|&[a, b]| a < b && at(a).distance(at(b)) < shortest).collect();
        let mut sets = Sets::default();
        loop {
            sets.reset(self.points.len());
            for &edge in &short {
                // A chain of short edges must not drag a point far.
                let [a, b] = edge.map(|end| sets.first(end));
                if at(a).distance(at(b)) < 2.0 * shortest {
                    sets.join(edge);
                }
            }
            let mut merged = self.clone();
            merged.facets.iter_mut().for_each(|f| f.corners = f.corners.map(|c| sets.first(c)));
            merged.facets.retain(|facet| !facet.is_collapsed());
            if short.is_empty() {
                return merged;
            }
            merged.cancel_folds();
            let sides = merged.sides();
            let pinched: FxHashSet<u32> = crowded(&sides).flat_map(|run| run[0].ends).collect();
            let before = short.len();
            short.retain(|edge| !pinched.contains(&sets.first(edge[0])));
            if short.len() == before {
                merged.points = self.merged_points(&mut sets);
                return merged;
            }
        }
    }

    /// Puts the first point of each set at whichever of its points changes the volume least, so that
    /// the broad faces of a thin chunk stay where they are.
    fn merged_points(&self, sets: &mut Sets) -> Vec<DVec3> {
        // For each set, the volume's gradient, and the change if all of it went to its first point.
        let mut slopes = vec![(DVec3::ZERO, 0.0); self.points.len()];
        for facet in &self.facets {
            let area = self.area_vector(facet);
            for corner in facet.corners {
                let first = sets.first(corner) as usize;
                slopes[first].0 += area;
                slopes[first].1 += area.dot(self.points[first] - self.points[corner as usize]);
            }
        }
        let mut points = self.points.clone();
        for (point, &place) in (0..).zip(&self.points) {
            let first = sets.first(point) as usize;
            let change =
                |p: DVec3| (slopes[first].1 + slopes[first].0.dot(p - self.points[first])).abs();
            if change(place) < change(points[first]) {
                points[first] = place;
            }
        }
        points
    }

    /// Removes pairs of facets that lie back to back.
    fn cancel_folds(&mut self) {
        let mut keyed: Vec<_> = self.facets.iter().map(Facet::key).zip(0..).collect();
        keyed.sort_unstable();
        let mut gone = vec![false; self.facets.len()];
        for same in keyed.chunk_by(|a, b| a.0.0 == b.0.0).filter(|same| same.len() > 1) {
            let (fronts, backs) = same.split_at(same.partition_point(|((_, back), _)| !back));
            fronts.iter().zip(backs).for_each(|(a, b)| (gone[a.1], gone[b.1]) = (true, true));
        }
        let mut gone = gone.into_iter();
        self.facets.retain(|_| gone.next() == Some(false));
    }

    /// Gives two of the facets of an edge that has more a midpoint of their own. Returns whether
    /// there was such an edge.
    fn part_crowded_edges(&mut self) -> bool {
        let mut touched = FxHashSet::default();
        for run in crowded(&self.sides()) {
            let [Some(rising), Some(falling)] =
                [false, true].map(|falls| run.iter().find(|side| side.falls == falls))
            else {
                continue;
            };
            if touched.contains(&rising.facet) || touched.contains(&falling.facet) {
                continue;
            }
            let [a, b] = rising.ends.map(|end| self.points[end as usize]);
            let middle = self.points.len() as u32;
            self.points.push(a.midpoint(b));
            for &Side { facet, corner, .. } in [rising, falling] {
                let mut second = self.facets[facet as usize];
                second.corners[usize::from(corner)] = middle;
                self.facets[facet as usize].corners[usize::from(corner + 1) % 3] = middle;
                self.facets.push(second);
                touched.insert(facet);
            }
        }
        if !touched.is_empty() {
            self.cancel_folds();
        }
        !touched.is_empty()
    }
}

impl Facet {
    /// Its corners in rising order, and whether that reverses it.
    pub(super) fn key(&self) -> ([u32; 3], bool) {
        let mut corners = self.corners;
        corners.sort_unstable();
        (corners, self.sides().iter().filter(|[a, b]| a > b).count() == 2)
    }
}

/// The sides of each edge that has more than two.
fn crowded(sides: &[Side]) -> impl Iterator<Item = &[Side]> {
    sides.chunk_by(|a, b| a.ends == b.ends).filter(|run| run.len() > 2)
}
