//! Masses and constraints from a surface.
//!
//! Woven cloth shears easily and hardly stretches, so pairs of triangles that make a quad are
//! treated as one: its sides stretch, and both its diagonals shear. Each constraint's stiffness is
//! chosen so that the mesh stores the energy of the sheet that it stands for, whatever its size.

use std::collections::BTreeMap;

use crate::cloth::{ClothData, Hinge, Link};
use crate::mesh::{Edges, Mesh, Side};

/// The cosine of the sharpest corner that a quad may have opposite its diagonal: 70°, which leaves
/// equilateral triangles alone.
const SHARPEST_CORNER: f32 = 0.34;
/// The cosine of the deepest fold along a quad's diagonal: 60°.
const DEEPEST_FOLD: f32 = 0.5;
/// No particle is lighter than this share of the mean, since one pass cannot carry a heavy
/// particle's weight through a much lighter one.
const LIGHTEST: f32 = 0.2;

/// A mesh seen as quads and leftover triangles.
pub(super) struct Weave<'a> {
    mesh: &'a Mesh,
    edges: &'a Edges,
    /// For each triangle that is half of a quad, the other half's side on their diagonal.
    twins: Vec<Option<Side>>,
}

impl<'a> Weave<'a> {
    pub fn new(mesh: &'a Mesh, edges: &'a Edges) -> Self {
        let mut twins = vec![None; mesh.triangles.len()];
        for sides in edges.iter() {
            if let [a, b] = *sides
                && is_diagonal(mesh, a)
                && is_diagonal(mesh, b)
                && !edges.contains([a.apex, b.apex])
            {
                let [first, second] =
                    [a, b].map(|side| mesh.area_vector(side.triangle).normalize());
                if first.dot(second) > DEEPEST_FOLD {
                    (twins[a.triangle as usize], twins[b.triangle as usize]) = (Some(b), Some(a));
                }
            }
        }
        Self { mesh, edges, twins }
    }

    pub fn quad_count(&self) -> u32 {
        self.twins.iter().flatten().count() as u32 / 2
    }

    /// Each point's share of the surface. A quad gives a quarter to each corner, however it is cut.
    pub fn areas(&self) -> Vec<f32> {
        let mut areas = vec![0.0; self.mesh.points.len()];
        for ((triangle, corners), twin) in (0..).zip(&self.mesh.triangles).zip(&self.twins) {
            let share = self.mesh.area(triangle) / if twin.is_some() { 4.0 } else { 3.0 };
            for corner in corners.iter().copied().chain(twin.map(|twin| twin.apex)) {
                areas[corner as usize] += share;
            }
        }
        let total = |areas: &[f32]| areas.iter().map(|&area| f64::from(area)).sum::<f64>() as f32;
        let surface = total(&areas);
        let floor = LIGHTEST * surface / areas.len() as f32;
        areas.iter_mut().for_each(|area| *area = area.max(floor));
        let scale = surface / total(&areas);
        areas.iter().map(|area| (area * scale).max(ClothData::MIN_AREA)).collect()
    }

    /// An edge of length l that stands for an area A has k = A / l². A quad's two parallel sides
    /// each stand for half of it; a triangle's three sides each for all of it, which gives an
    /// equilateral mesh the same stiffness.
    pub fn stretch(&self) -> Vec<Link> {
        let share = |side: &Side| match self.twins[side.triangle as usize] {
            Some(twin) => (self.mesh.area(side.triangle) + self.mesh.area(twin.triangle)) / 2.0,
            None => self.mesh.area(side.triangle),
        };
        let link = |sides: &[Side]| {
            let length = self.mesh.distance(sides[0].ends);
            self.link(sides[0].ends, sides.iter().map(share).sum::<f32>() / (length * length))
        };
        self.edges.iter().filter(|sides| !self.is_inside_quad(sides[0])).map(link).collect()
    }

    /// Each diagonal, of length d, of a quad of area A has k = d² / 2A.
    pub fn shear(&self) -> Vec<Link> {
        let mut links = Vec::new();
        for sides in self.edges.iter().filter(|sides| self.is_inside_quad(sides[0])) {
            let area = self.mesh.area(sides[0].triangle) + self.mesh.area(sides[1].triangle);
            links.extend([sides[0].ends, [sides[0].apex, sides[1].apex]].map(|ends| {
                let length = self.mesh.distance(ends);
                self.link(ends, length * length / (2.0 * area))
            }));
        }
        links
    }

    /// Links across each edge: on a grid, from every particle to the next but one. A link shortens
    /// by h₁h₂θ² / 2(h₁ + h₂) when its edge folds by θ, and is as stiff as a hinge at one radian.
    pub fn bend(&self) -> Vec<Link> {
        let mut stiffnesses: BTreeMap<[u32; 2], f32> = BTreeMap::new();
        for (first, second) in self.folds().filter(|(side, _)| !self.is_inside_quad(*side)) {
            let [a, b] = first.ends.map(|end| self.mesh.point(end));
            let height = |point: u32| (self.mesh.point(point) - a).reject_from(b - a).length();
            for (p, q) in self.far_corners(first).into_iter().zip(self.far_corners(second)) {
                if p != q && !self.edges.contains([p, q]) {
                    let (h1, h2) = (height(p), height(q));
                    let lever = 2.0 * (h1 + h2) / (h1 * h2);
                    // Each end of the edge carries half of the hinge.
                    *stiffnesses.entry([p.min(q), p.max(q)]).or_default() +=
                        a.distance(b) / (h1 + h2) * lever * lever;
                }
            }
        }
        stiffnesses.into_iter().map(|(ends, stiffness)| self.link(ends, stiffness)).collect()
    }

    /// An edge of length l between triangles of areas A₁ and A₂ has k = l² / (A₁ + A₂). A triangle that
    /// `is_clamped` cannot bend, and adds no area.
    ///
    /// Beside a quad, each end of the edge has half a hinge, to the corners that it leads to. One hinge
    /// between the two triangles would take a twist for a bend. A quad's diagonal has half of one too.
    pub fn hinges(&self, rest_angle_scale: f32, is_clamped: impl Fn(u32) -> bool) -> Vec<Hinge> {
        let mut hinges = Vec::new();
        for (first, second) in self.folds() {
            let area = |side: Side| {
                if is_clamped(side.triangle) { 0.0 } else { self.mesh.area(side.triangle) }
            };
            let length = self.mesh.distance(first.ends);
            let stiffness = length * length / (area(first) + area(second));
            let mut add = |p: u32, q: u32, share: f32| {
                let particles = [first.ends[0], first.ends[1], p, q];
                let rest_angle =
                    Hinge::angle(particles.map(|point| self.mesh.point(point))) * rest_angle_scale;
                hinges.push(Hinge { particles, rest_angle, flex: flex(share * stiffness) });
            };
            let ([p0, p1], [q0, q1]) = (self.far_corners(first), self.far_corners(second));
            if self.is_inside_quad(first) {
                add(first.apex, second.apex, 0.5);
            } else if [p0, q0] == [p1, q1] || p0 == q0 || p1 == q1 {
                add(first.apex, second.apex, 1.0);
            } else {
                add(p0, q0, 0.5);
                add(p1, q1, 0.5);
            }
        }
        hinges
    }

    /// Pairs of triangles that share an edge. Where more meet, each pairs with the next.
    fn folds(&self) -> impl Iterator<Item = (Side, Side)> {
        self.edges.iter().flat_map(|sides| sides.windows(2)).map(|pair| (pair[0], pair[1]))
    }

    fn is_inside_quad(&self, side: Side) -> bool {
        self.twins[side.triangle as usize].is_some_and(|twin| twin.ends == side.ends)
    }

    /// The corner that each end of a side leads to, within the side's quad or triangle.
    fn far_corners(&self, side: Side) -> [u32; 2] {
        side.ends.map(|end| match self.twins[side.triangle as usize] {
            Some(twin) if twin.ends.contains(&end) => twin.apex,
            _ => side.apex,
        })
    }

    fn link(&self, particles: [u32; 2], stiffness: f32) -> Link {
        Link { particles, rest_length: self.mesh.distance(particles), flex: flex(stiffness) }
    }
}

pub(super) fn flex(stiffness: f32) -> f32 {
    // `min` also takes NaN, from a far corner that lies on its edge's line, to the limit.
    (1.0 / stiffness).min(ClothData::MAX_FLEX)
}

/// Whether a side is its triangle's longest, and faces a corner that a quad could have.
fn is_diagonal(mesh: &Mesh, side: Side) -> bool {
    let [a, b] = side.ends.map(|end| mesh.point(end) - mesh.point(side.apex));
    let longest = mesh.distance(side.ends) > a.length().max(b.length());
    longest && a.dot(b) < SHARPEST_CORNER * a.length() * b.length()
}
