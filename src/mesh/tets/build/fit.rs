//! Moving nodes, so that tets are even and their boundary lies on the surface.
//!
//! Each node in turn lowers one energy: the cost of its tets, and the squared distance from the
//! surface's samples to the boundary, as in Hoppe et al. 1993, "Mesh optimization". That distance
//! draws nodes into corners and creases, and leaves as much volume outside the surface as it cuts off.

use glam::{DMat3, DVec3};

use super::flip::Judge;
use super::mend::Angles;
use super::samples::{Sample, Target};
use super::{EDGES, Facets, Tet, TetMesh};

/// How far a sample looks for the boundary, and a node for the surface, in edges.
const REACH: f64 = 2.5;
/// A regular tet of the wanted size costs 2. One that costs more than this is worth a flip.
pub(super) const POOR: f64 = 5.0;
/// No move makes a dihedral angle worse than this: one over the sine of 12°. It is what keeps a wall
/// that is too thin for its tets thicker than it should be.
const SHARPEST: f64 = 4.8;
/// The share of its area with which a node is drawn to the surface, so that it makes no spike. More
/// would shrink what is round.
const TETHER: f64 = 0.1;
/// An edge whose middle is this far from the surface, in edges, is worth a flip.
const ASTRAY: f64 = 0.08;
/// A node that would move less than this, in edges, rests until a neighbour moves.
const SETTLED: f64 = 0.01;

/// A sum of squared distances to planes, less a constant.
#[derive(Clone, Copy)]
pub(super) struct Quadric {
    matrix: DMat3,
    pull: DVec3,
}

impl Quadric {
    const ZERO: Self = Self { matrix: DMat3::ZERO, pull: DVec3::ZERO };

    fn add_plane(&mut self, point: DVec3, normal: DVec3, weight: f64) {
        self.matrix += outer(normal) * weight;
        self.pull += normal * (normal.dot(point) * weight);
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self { matrix: self.matrix + other.matrix, pull: self.pull + other.pull }
    }

    pub fn at(&self, point: DVec3) -> f64 {
        point.dot(self.matrix * point - 2.0 * self.pull)
    }
}

fn outer(v: DVec3) -> DMat3 {
    DMat3::from_cols(v * v.x, v * v.y, v * v.z)
}

/// What a filling aims for.
pub(super) struct Fit<'a> {
    pub target: &'a Target<'a>,
    /// The wanted length of an edge.
    pub edge: f64,
    /// The cost of a square of boundary an edge across, and an edge from the surface.
    pub firmness: f64,
}

impl Judge for Fit<'_> {
    fn cost(&self, tet: &Tet) -> f64 {
        let [low, long] = self.faults(tet);
        low * low + long * long * long
    }

    fn toll(&self, old: [DVec3; 2], new: [DVec3; 2]) -> f64 {
        let (facets, out) = (&self.target.facets, (old[1] - old[0]).cross(new[1] - new[0]));
        let (reach, faces_alike) =
            (REACH * self.edge, |it: usize| facets.normals[it].dot(out) > 0.0);
        let [old, new] = [old, new].map(|[a, b]| {
            let foot = facets.nearest(a.midpoint(b), reach, &faces_alike);
            foot.map_or(reach, |foot| foot.point.distance(a.midpoint(b)))
        });
        // An edge's middle is the furthest point of the two faces on it.
        0.25 * self.firmness * (new * new - old * old) / (self.edge * self.edge)
    }
}

impl Fit<'_> {
    /// The mean of a tet's inverse heights squared, which sets the substep, and the mean of its
    /// edges squared. Both are 1 for a regular tet of the wanted size.
    fn faults(&self, tet: &Tet) -> [f64; 2] {
        let (six_volumes, square) = (6.0 * tet.volume(), self.edge * self.edge);
        let areas: f64 = tet.normals().iter().map(|normal| normal.length_squared()).sum();
        let edges: f64 = EDGES.iter().map(|&[a, b]| tet.0[a].distance_squared(tet.0[b])).sum();
        let low = square * areas / (6.0 * six_volumes * six_volumes);
        [if six_volumes > 0.0 { low } else { f64::INFINITY }, edges / (6.0 * square)]
    }

    /// For each node, a bound on how its moves change the boundary's distance from the surface.
    pub fn quadrics(&self, mesh: &TetMesh, samples: &[Sample]) -> Vec<Quadric> {
        let faces = mesh.boundary();
        let boundary = Facets::new(faces.iter().map(|face| face.map(|it| mesh.at(it))).collect());
        let (reach, square) = (REACH * self.edge, self.edge * self.edge);
        let weight = self.firmness / (square * square);

        // A third of each face at a node: along their normal, and the area that no sample claims.
        let mut spare = vec![(DVec3::ZERO, 0.0); mesh.nodes.len()];
        for (face, &[a, b, c]) in faces.iter().zip(&boundary.corners) {
            let area = (b - a).cross(c - a) / 6.0;
            for &node in face {
                spare[node as usize].0 += area;
                spare[node as usize].1 += area.length() / 2.0;
            }
        }

        let mut quadrics = vec![Quadric::ZERO; mesh.nodes.len()];
        for sample in samples {
            let faces_alike = |face: usize| boundary.normals[face].dot(sample.normal) > 0.1;
            let Some(foot) = boundary.nearest(sample.point, reach, &faces_alike) else { continue };
            let gap = sample.point - foot.point;
            let way = gap.try_normalize().unwrap_or(sample.normal);
            for (&node, share) in faces[foot.facet].iter().zip(foot.shares.to_array()) {
                for normal in [sample.normal, way] {
                    let weight = weight * sample.area * share / 2.0;
                    quadrics[node as usize].add_plane(mesh.at(node) + gap, normal, weight);
                }
                spare[node as usize].1 -= sample.area * share;
            }
        }

        let surface = &self.target.facets;
        for ((quadric, &node), (out, area)) in quadrics.iter_mut().zip(&mesh.nodes).zip(spare) {
            let area = area.max(TETHER * out.length());
            let faces_alike = |facet: usize| surface.normals[facet].dot(out) > 0.0;
            if let Some(foot) =
                (area > 0.0).then(|| surface.nearest(node, reach, &faces_alike)).flatten()
            {
                let way =
                    (foot.point - node).try_normalize().unwrap_or(surface.normals[foot.facet]);
                quadric.add_plane(foot.point, way, weight * area);
            }
        }
        quadrics
    }

    /// Moves the nodes of the boundary and those that are `restless`, and marks those that are next.
    pub fn smooth(&self, mesh: &mut TetMesh, quadrics: &[Quadric], restless: &mut [bool]) {
        let mut link = Vec::new();
        for (node, quadric) in (0..).zip(quadrics) {
            let index = node as usize;
            if !(std::mem::take(&mut restless[index]) || mesh.outer[index]) {
                continue;
            }
            link.clear();
            link.extend(mesh.link(node).map(|face| face.map(|corner| mesh.at(corner))));
            let Some(step) = self.step(mesh.at(node), &link, quadric) else { continue };
            mesh.nodes[index] += step;
            if step.length() > SETTLED * self.edge {
                mesh.star(node).flat_map(|it| it.1).for_each(|it| restless[it as usize] = true);
            }
        }
    }

    /// A Newton step for one node, with a Hessian that keeps only its positive terms.
    fn step(&self, at: DVec3, link: &[[DVec3; 3]], quadric: &Quadric) -> Option<DVec3> {
        let mut gradient = 2.0 * (quadric.matrix * at - quadric.pull);
        let (mut hessian, mut diagonal, mut energy) = (2.0 * quadric.matrix, 0.0, quadric.at(at));
        let square = self.edge * self.edge;
        for &[a, b, c] in link {
            let [low, long] = self.faults(&Tet([at, a, b, c]));
            let normal = (b - a).cross(c - a);
            let six_volumes = normal.dot(a - at);
            let (mut spread, mut base) = (DVec3::ZERO, 0.0);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                spread += (to - from).cross(at - from).cross(to - from);
                base += from.distance_squared(to);
            }
            let per_area = square / (3.0 * six_volumes * six_volumes);
            let to_low = spread * per_area + normal * (2.0 * low / six_volumes);
            let to_long = (3.0 * at - a - b - c) / (3.0 * square);
            energy += low * low + long * long * long;
            gradient += 2.0 * low * to_low + 3.0 * long * long * to_long;
            hessian += 2.5 * outer(to_low) + 6.0 * long * outer(to_long);
            diagonal += low * per_area * base + 3.0 * long * long / square;
        }
        let hessian = (diagonal > 0.0).then(|| hessian + DMat3::IDENTITY * diagonal)?;
        let step = (hessian.inverse() * -gradient).clamp_length_max(self.edge / 2.0);
        [1.0, 0.5, 0.25, 0.1].into_iter().map(|share| step * share).find(|&step| {
            let costs = link.iter().map(|&[a, b, c]| {
                let [old, new] = [at, at + step].map(|at| Tet([at, a, b, c]));
                let cost = self.cost(&new);
                let sharpens = || Angles.cost(&new) > SHARPEST.max(Angles.cost(&old));
                if cost > 2.0 * POOR && sharpens() { f64::INFINITY } else { cost }
            });
            costs.sum::<f64>() + quadric.at(at + step) < energy
        })
    }

    /// Tries to turn each edge of the boundary that cuts across a crease.
    pub fn sharpen(&self, mesh: &mut TetMesh) {
        let sides = mesh.boundary().into_iter().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
        for [a, b] in sides.filter(|[a, b]| a < b) {
            let middle = mesh.at(a).midpoint(mesh.at(b));
            if self.target.facets.nearest(middle, ASTRAY * self.edge, &|_| true).is_none() {
                mesh.remove_edge([a, b], self, POOR);
            }
        }
    }

    /// Tries to flip each poor tet away.
    pub fn flip(&self, mesh: &mut TetMesh, restless: &mut [bool]) {
        for tet in 0..mesh.tets.len() as u32 {
            let poor = mesh.get(tet).filter(|&nodes| self.cost(&mesh.shape(nodes)) > POOR);
            if let Some(nodes) = poor.filter(|_| mesh.flip(tet, self)) {
                nodes.iter().for_each(|&node| restless[node as usize] = true);
            }
        }
    }
}
