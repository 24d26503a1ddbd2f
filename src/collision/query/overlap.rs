//! Overlaps and distances.

use glam::DVec3;

use super::{Probe, Proximity, in_reach};
use crate::collision::{Convex, Shape};

impl Shape {
    /// Visits each pair of parts that touch or overlap, with its depth and the way out, in a fixed
    /// order. Returns whether there was any.
    ///
    /// A triangle that the probe only reaches across an inner edge is left to the neighbour that
    /// hides the edge, so no direction pushes along a flat surface.
    pub fn overlap(&self, probe: &Probe<'_>, mut visit: impl FnMut(&Proximity)) -> bool {
        let mut any = false;
        for (probe_part, convex) in probe.parts() {
            // In case every triangle is left to another, the deepest of them.
            let (mut visited, mut stopgap) = (false, None::<(f64, Proximity)>);
            self.pieces_in(convex.extent(), |part, piece| {
                let Some(contact) = piece.separation(&convex, 0.0) else { return };
                let report = |contact| piece.proximity(&contact, convex.centre, [part, probe_part]);
                let hidden = piece.is_hidden(&contact, convex.centre);
                if !hidden || piece.bears(&convex, &contact) {
                    visited = true;
                    visit(&report(if hidden { piece.lift(&convex, &contact) } else { contact }));
                } else if !visited && stopgap.is_none_or(|(least, _)| contact.distance < least) {
                    stopgap = Some((contact.distance, report(piece.lift(&convex, &contact))));
                }
            });
            if let Some((_, proximity)) = stopgap.filter(|_| !visited) {
                visit(&proximity);
            }
            any |= visited || stopgap.is_some();
        }
        any
    }

    /// The part that is nearest to a probe, or deepest in it, if within `max_distance`.
    pub fn distance(&self, probe: &Probe<'_>, max_distance: f64) -> Option<Proximity> {
        probe.parts().fold(None, |best, (probe_part, convex)| {
            let reach = best.map_or(max_distance, |best| best.distance);
            self.nearest(&convex, probe_part, reach).or(best)
        })
    }

    /// The nearest point of the surface, if within `max_distance`. From inside a solid part, it is
    /// the nearest point of that part's surface, at a negative distance.
    pub fn closest_point(&self, point: DVec3, max_distance: f64) -> Option<Proximity> {
        in_reach(point).then(|| self.nearest(&Convex::point(point), 0, max_distance))?
    }

    /// The point of the surface that is nearest to a triangle, if within `max_distance`.
    pub(crate) fn closest_to_triangle(
        &self,
        corners: [DVec3; 3],
        max_distance: f64,
    ) -> Option<Proximity> {
        let is_near = corners.into_iter().all(in_reach);
        is_near.then(|| self.nearest(&Convex::fine_triangle(corners), 0, max_distance))?
    }

    fn nearest(&self, convex: &Convex<'_>, probe_part: u32, mut reach: f64) -> Option<Proximity> {
        if reach.is_nan() {
            return None;
        }
        let mut best = None;
        self.pieces_near(convex.extent(), reach, |part, piece| {
            if let Some(contact) = piece.separation(convex, reach) {
                best = Some(piece.proximity(&contact, convex.centre, [part, probe_part]));
                reach = contact.distance;
            }
            reach
        });
        best
    }
}
