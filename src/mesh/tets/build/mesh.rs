//! Tets that can be swapped for others.

use glam::DVec3;

use super::{FACES, Tet};

/// Stands in the place of a tet that is gone.
const GONE: [u32; 4] = [u32::MAX; 4];

/// A tet keeps its number for as long as it lives.
#[derive(Debug)]
pub(crate) struct TetMesh {
    pub nodes: Vec<DVec3>,
    pub(super) tets: Vec<[u32; 4]>,
    pub(super) regions: Vec<u8>,
    /// The tets at each node.
    pub(super) stars: Vec<Vec<u32>>,
    /// Whether each node is on the boundary.
    pub(super) outer: Vec<bool>,
    count: usize,
}

impl TetMesh {
    /// No tet may name a node twice. `regions` has one for each tet, or none.
    pub fn new(nodes: Vec<DVec3>, tets: Vec<[u32; 4]>, mut regions: Vec<u8>) -> Self {
        let mut stars = vec![Vec::new(); nodes.len()];
        for (index, tet) in (0..).zip(&tets) {
            tet.iter().for_each(|&node| stars[node as usize].push(index));
        }
        regions.resize(tets.len(), 0);
        let mut mesh = Self { count: tets.len(), outer: Vec::new(), nodes, tets, regions, stars };
        mesh.outer = (0..mesh.nodes.len() as u32).map(|node| !mesh.rim(node).is_empty()).collect();
        mesh
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Each tet's nodes and region.
    pub fn tets(&self) -> impl Iterator<Item = ([u32; 4], u8)> {
        self.tets.iter().copied().zip(self.regions.iter().copied()).filter(|it| it.0 != GONE)
    }

    pub(super) fn get(&self, tet: u32) -> Option<[u32; 4]> {
        Some(self.tets[tet as usize]).filter(|&nodes| nodes != GONE)
    }

    pub(super) fn at(&self, node: u32) -> DVec3 {
        self.nodes[node as usize]
    }

    pub(super) fn shape(&self, nodes: [u32; 4]) -> Tet {
        Tet(nodes.map(|node| self.at(node)))
    }

    pub fn volume(&self) -> f64 {
        self.tets().map(|(nodes, _)| self.shape(nodes).volume().abs()).sum()
    }

    /// The tets at a node, each with its number.
    pub(super) fn star(&self, node: u32) -> impl Iterator<Item = (u32, [u32; 4])> + Clone {
        self.stars[node as usize].iter().map(|&tet| (tet, self.tets[tet as usize]))
    }

    /// The face across from a node in each of its tets, anticlockwise from outside that tet.
    pub(super) fn link(&self, node: u32) -> impl Iterator<Item = [u32; 3]> + Clone {
        self.star(node).map(move |(_, tet)| {
            let corner = tet.iter().position(|&it| it == node).unwrap_or_default();
            FACES[corner].map(|corner| tet[corner])
        })
    }

    /// The other two corners of each boundary face at a node, anticlockwise from outside.
    pub(super) fn rim(&self, node: u32) -> Vec<[u32; 2]> {
        let sides = self.link(node).flat_map(|[a, b, c]| [[b, a], [c, b], [a, c]]);
        let mut sides: Vec<_> =
            sides.map(|[a, b]| [a.min(b), a.max(b), u32::from(a > b)]).collect();
        sides.sort_unstable();
        let lone = sides.chunk_by(|a, b| a[..2] == b[..2]).filter(|run| run.len() == 1);
        lone.map(|run| run[0])
            .map(|[a, b, falls]| if falls == 1 { [b, a] } else { [a, b] })
            .collect()
    }

    /// The faces that only one tet has, anticlockwise from outside.
    pub(super) fn boundary(&self) -> Vec<[u32; 3]> {
        let mut faces = Vec::new();
        for node in (0..self.nodes.len() as u32).filter(|&node| self.outer[node as usize]) {
            let rim = self.rim(node).into_iter();
            faces.extend(rim.filter(|&[a, b]| node < a.min(b)).map(|[a, b]| [node, a, b]));
        }
        faces
    }

    pub(super) fn has_edge(&self, [a, b]: [u32; 2]) -> bool {
        self.star(a).any(|(_, tet)| tet.contains(&b))
    }

    /// Puts new tets in the places of old ones, and in the region of the first.
    pub(super) fn replace(&mut self, old: &[u32], new: &[[u32; 4]]) {
        let region = self.regions[old[0] as usize];
        for &tet in old {
            for node in std::mem::replace(&mut self.tets[tet as usize], GONE) {
                self.stars[node as usize].retain(|&it| it != tet);
            }
        }
        for (index, &nodes) in new.iter().enumerate() {
            let tet = old.get(index).copied().unwrap_or_else(|| {
                self.tets.push(GONE);
                self.regions.push(region);
                self.tets.len() as u32 - 1
            });
            self.tets[tet as usize] = nodes;
            nodes.iter().for_each(|&node| self.stars[node as usize].push(tet));
        }
        self.count = self.count + new.len() - old.len();
    }
}
