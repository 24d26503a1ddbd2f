//! Fewer tets, by making the two ends of an edge one node.

use glam::DVec3;

use super::fit::{Fit, Quadric};
use super::flip::Judge;
use super::{EDGES, Tet, TetMesh};

/// A node beyond the mesh, which is taken to share a tet with each face of the boundary.
const BEYOND: u32 = u32::MAX;

impl Fit<'_> {
    /// Collapses edges, shortest first, until `goal` tets are left. It leaves no tet that costs more
    /// than `limit`, unless it took a worse one away.
    pub fn coarsen(
        &self,
        mesh: &mut TetMesh,
        quadrics: &[Quadric],
        (goal, limit): (usize, f64),
        moved: &mut [bool],
    ) {
        let mut edges = Vec::new();
        for (nodes, _) in mesh.tets() {
            for [a, b] in EDGES.map(|edge| edge.map(|corner| nodes[corner])) {
                // Positive floats sort as their bits do.
                let length = (mesh.at(a).distance(mesh.at(b)) / self.edge) as f32;
                edges.extend((length < 1.0).then_some([length.to_bits(), a.min(b), a.max(b)]));
            }
        }
        edges.sort_unstable();
        edges.dedup();
        moved.fill(false);
        for [_, a, b] in edges {
            if mesh.count() <= goal {
                break;
            }
            let [i, j] = [a as usize, b as usize];
            if moved[i] || moved[j] {
                continue;
            }
            let place = self.meeting_place(mesh, [a, b], &quadrics[i].plus(&quadrics[j]), limit);
            if let Some(place) = place.filter(|_| mesh.can_collapse([a, b])) {
                mesh.collapse([a, b], place);
                (moved[i], moved[j]) = (true, true);
            }
        }
    }

    /// The best of an edge's ends and its middle for both of them to go to, if any will do.
    fn meeting_place(
        &self,
        mesh: &TetMesh,
        ends @ [a, b]: [u32; 2],
        quadric: &Quadric,
        limit: f64,
    ) -> Option<DVec3> {
        let before = mesh.star(a).chain(mesh.star(b)).map(|(_, tet)| self.cost(&mesh.shape(tet)));
        let limit = before.fold(limit, f64::max);
        let left =
            mesh.link(a).chain(mesh.link(b)).filter(|it| !it.contains(&a) && !it.contains(&b));
        let left = Vec::from_iter(left.map(|face| face.map(|corner| mesh.at(corner))));
        let [p, q] = ends.map(|end| mesh.at(end));
        let places: &[DVec3] = match ends.map(|end| mesh.outer[end as usize]) {
            [true, false] => &[p],
            [false, true] => &[q],
            _ => &[p.midpoint(q), p, q],
        };
        let rate = |&at: &DVec3| {
            let energy = left.iter().try_fold(quadric.at(at), |sum, &[a, b, c]| {
                Some(self.cost(&Tet([at, a, b, c]))).filter(|&it| it <= limit).map(|it| sum + it)
            });
            Some((energy?, at))
        };
        places.iter().filter_map(rate).min_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }
}

impl TetMesh {
    /// Whether a collapse keeps the topology: all that both ends are joined to must be joined to the
    /// edge too (Dey et al. 1999, "Topology preserving edge contraction").
    fn can_collapse(&self, [a, b]: [u32; 2]) -> bool {
        let (of_a, of_b) = (self.joined(a), self.joined(b));
        let mut shared = of_a.iter().filter(|part| of_b.binary_search(part).is_ok());
        shared.all(|&[first, u, v]| {
            let mut with_b = [b, u, if u == v { b.min(u) } else { v }];
            with_b.sort_unstable();
            first == u && of_a.binary_search(&with_b).is_ok()
        })
    }

    /// The nodes, edges and faces across from a node, in order. Each lists its nodes rising, with
    /// the first repeated to make up three.
    fn joined(&self, node: u32) -> Vec<[u32; 3]> {
        let rim = if self.outer[node as usize] { self.rim(node) } else { Vec::new() };
        let mut parts = Vec::new();
        for mut face in self.link(node).chain(rim.into_iter().map(|[a, b]| [a, b, BEYOND])) {
            face.sort_unstable();
            let [a, b, c] = face;
            parts.extend([face, [a, a, b], [a, a, c], [b, b, c], [a; 3], [b; 3], [c; 3]]);
        }
        parts.sort_unstable();
        parts.dedup();
        parts
    }

    fn collapse(&mut self, [a, b]: [u32; 2], place: DVec3) {
        let old = self.stars[a as usize].clone();
        let left = self.link(a).filter(|face| !face.contains(&b));
        let new = Vec::from_iter(left.map(|[u, v, w]| [b, u, v, w]));
        self.replace(&old, &new);
        self.nodes[b as usize] = place;
        self.outer[b as usize] |= std::mem::take(&mut self.outer[a as usize]);
    }
}
