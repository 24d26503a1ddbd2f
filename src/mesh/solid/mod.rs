//! Closed surfaces, and cutting them.
//!
//! A [`Solid`] is a list of edges, each between two faces, such that the edges of each face form
//! loops. Every operation keeps that so by counting alone. Floats only choose among results that
//! are all closed, so rounding can cost a sliver its shape but cannot open a surface.

mod clip;
mod close;
mod holes;
mod polygon;
mod surface;
mod tidy;
mod union;
mod winding;

pub(crate) use clip::{Cutter, HalfSpace};
pub(crate) use close::{Closing, Repairs, close};
use glam::DVec3;
pub(crate) use surface::{Facet, Moments, Surface};
pub(crate) use union::unite;
pub(crate) use winding::Winding;

use super::Extent;

/// It runs anticlockwise round `faces[0]`, seen from outside, and clockwise round `faces[1]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub ends: [u32; 2],
    pub faces: [u32; 2],
}

/// A face is flat, and may be concave, have holes, or lie in several places.
#[derive(Clone, Debug, Default)]
pub(crate) struct Solid {
    pub points: Vec<DVec3>,
    pub edges: Vec<Edge>,
}

impl Solid {
    pub fn extent(&self) -> Extent {
        Extent::of(self.points.iter().copied())
    }

    /// Each edge as each of its faces sees it: the face, then the ends. They are sorted.
    fn sides(&self) -> Vec<[u32; 3]> {
        let both = |&Edge { ends: [a, b], faces }: &Edge| [[faces[0], a, b], [faces[1], b, a]];
        let mut sides: Vec<_> = self.edges.iter().flat_map(both).collect();
        sides.sort_unstable();
        sides
    }

    /// Whether each face's edges leave each point as often as they reach it.
    fn is_closed(&self) -> bool {
        let sides = self.sides();
        let mut arrivals: Vec<_> = sides.iter().map(|&[face, _, to]| [face, to]).collect();
        arrivals.sort_unstable();
        sides.iter().map(|&[face, from, _]| [face, from]).eq(arrivals)
    }

    /// Its faces as triangles, on the same points. `normals` has one for each face.
    pub fn surface(&self, normals: &[DVec3]) -> Surface {
        let mut facets = Vec::with_capacity(self.edges.len());
        for sides in self.sides().chunk_by(|a, b| a[0] == b[0]) {
            let (face, ends) = (sides[0][0], sides.iter().map(|&[_, from, to]| [from, to]));
            polygon::triangulate(&self.points, normals[face as usize], ends, |corners| {
                facets.push(Facet { corners, face });
            });
        }
        Surface { points: self.points.clone(), facets }
    }

    /// Its separate parts, each with any cavities in it, and their surfaces.
    pub fn separate(self, normals: &[DVec3]) -> Vec<(Self, Surface)> {
        let surface = self.surface(normals);
        let (owners, count) = surface.bodies();
        if count == 1 {
            return vec![(self, surface)];
        }
        let mut parts = vec![(Self::default(), Surface::default()); count];
        let mut places = Vec::with_capacity(owners.len());
        for (&point, &owner) in self.points.iter().zip(&owners) {
            let (solid, surface) = &mut parts[owner as usize];
            places.push(solid.points.len() as u32);
            solid.points.push(point);
            surface.points.push(point);
        }
        let (owner, place) = (|p: u32| owners[p as usize] as usize, |p: u32| places[p as usize]);
        for Edge { ends, faces } in self.edges {
            parts[owner(ends[0])].0.edges.push(Edge { ends: ends.map(place), faces });
        }
        for Facet { corners, face } in surface.facets {
            parts[owner(corners[0])].1.facets.push(Facet { corners: corners.map(place), face });
        }
        parts
    }
}

/// Drops the points that `uses` does not name, and renumbers those that it does.
fn compact<'a>(points: &[DVec3], uses: impl Iterator<Item = &'a mut u32>) -> Vec<DVec3> {
    let (mut kept, mut places) = (Vec::new(), vec![u32::MAX; points.len()]);
    for point in uses {
        let place = &mut places[*point as usize];
        if *place == u32::MAX {
            *place = kept.len() as u32;
            kept.push(points[*point as usize]);
        }
        *point = *place;
    }
    kept
}
