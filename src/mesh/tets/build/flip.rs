//! Better tets between the same nodes (Shewchuk 2002, "Two discrete optimization algorithms for the
//! topological improvement of tetrahedral meshes").

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{EDGES, FACES, Tet, TetMesh};

/// The most nodes round an edge that is removed. More seldom gain anything.
const MAX_RING: usize = 8;
/// A node with more tets is left alone, which keeps the work on a wild mesh in step with its size.
pub(super) const MAX_STAR: usize = 256;
/// A change of volume under this share of an edge's cube is rounding.
const ROUNDING: f64 = 2e-6;
/// A flip must bring the worst cost down to this share, so that none undoes another.
const GAIN: f64 = 0.98;

/// What makes one mesh better than another.
pub(super) trait Judge {
    /// Infinite for a tet that is flat or inside out.
    fn cost(&self, tet: &Tet) -> f64;

    /// Whether tets may only be swapped for as many others.
    fn keeps_count(&self) -> bool {
        false
    }

    /// What it costs to reshape the boundary, by swapping one of its edges for the one across it.
    /// From the first end of `new` to its second, the solid lies anticlockwise round `old`.
    fn toll(&self, _old: [DVec3; 2], _new: [DVec3; 2]) -> f64 {
        f64::INFINITY
    }
}

/// The tets round an edge.
struct Ring {
    tets: ArrayVec<u32, MAX_RING>,
    /// Their other nodes, anticlockwise as the edge's second end sees them.
    nodes: ArrayVec<u32, MAX_RING>,
}

impl Ring {
    fn is_open(&self) -> bool {
        self.nodes.len() > self.tets.len()
    }
}

impl TetMesh {
    /// Replaces a tet and some neighbours of its region, if the worst of them gains by it.
    pub(super) fn flip(&mut self, tet: u32, judge: &dyn Judge) -> bool {
        let nodes = self.tets[tet as usize];
        if nodes.iter().any(|&node| self.stars[node as usize].len() > MAX_STAR) {
            return false;
        }
        EDGES.iter().any(|edge| self.remove_edge(edge.map(|at| nodes[at]), judge, 0.0).is_some())
            || !judge.keeps_count()
                && (0..4).any(|corner| self.remove_face(tet, corner, judge).is_some())
    }

    /// It trusts no one tet's winding, since a flat one has none.
    fn ring(&self, [a, b]: [u32; 2]) -> Option<Ring> {
        let (mut tets, mut sides) = (ArrayVec::new(), ArrayVec::<[u32; 2], MAX_RING>::new());
        for (tet, nodes) in self.star(a).filter(|(_, nodes)| nodes.contains(&b)) {
            let mut others = nodes.into_iter().filter(|&node| node != a && node != b);
            tets.try_push(tet).ok()?;
            sides.push([others.next()?, others.next()?]);
        }
        let ends = sides.as_flattened();
        let lone = ends.iter().find(|&end| ends.iter().filter(|&it| it == end).count() == 1);
        let mut last = *lone.or(ends.first())?;
        let (mut nodes, mut volume) = (ArrayVec::from_iter([last]), 0.0);
        while !sides.is_empty() {
            let side = sides.swap_remove(sides.iter().position(|side| side.contains(&last))?);
            let next = side[usize::from(side[0] == last)];
            volume += self.shape([a, b, last, next]).volume();
            if !(sides.is_empty() && next == nodes[0]) {
                nodes.try_push(Some(next).filter(|next| !nodes.contains(next))?).ok()?;
            }
            last = next;
        }
        if volume < 0.0 {
            nodes.reverse();
        }
        Some(Ring { tets, nodes })
    }

    /// Fills the room of an edge's tets without it. Those may get worse by as much as `slack`, if
    /// the boundary gains more.
    pub(super) fn remove_edge(
        &mut self,
        [a, b]: [u32; 2],
        judge: &dyn Judge,
        slack: f64,
    ) -> Option<()> {
        let ring = self.ring([a, b])?;
        let (worst, count) = (self.worst(&ring.tets, judge)?, ring.nodes.len());
        if judge.keeps_count() && ring.tets.len() + 4 != 2 * count {
            return None;
        }
        let pair = |corners: [usize; 3]| {
            let [u, v, w] = corners.map(|corner| ring.nodes[corner]);
            [[u, v, w, b], [u, w, v, a]]
        };

        // For each stretch of the ring: the worst cost of its best triangles, and the apex of the
        // one on its chord.
        let mut best = [[(0.0_f64, 0); MAX_RING]; MAX_RING];
        for first in (0..count).rev() {
            for last in first + 2..count {
                best[first][last].0 = f64::INFINITY;
                for apex in first + 1..last {
                    let mut cost = best[first][apex].0.max(best[apex][last].0);
                    for tet in pair([first, apex, last]) {
                        if cost < worst + slack {
                            cost = cost.max(judge.cost(&self.shape(tet)));
                        }
                    }
                    if cost < best[first][last].0 {
                        best[first][last] = (cost, apex);
                    }
                }
            }
        }
        let mut cost = Some(best[0][count - 1].0).filter(|&cost| cost < GAIN * worst + slack)?;

        let (mut new, mut stretches) = (Vec::new(), vec![[0, count - 1]]);
        while let Some([first, last]) = stretches.pop() {
            if last > first + 1 {
                let is_chord = ring.is_open() || last - first < count - 1;
                if is_chord && self.has_edge([ring.nodes[first], ring.nodes[last]]) {
                    return None;
                }
                let apex = best[first][last].1;
                new.extend(pair([first, apex, last]));
                stretches.extend([[first, apex], [apex, last]]);
            }
        }
        let across = [ring.nodes[0], ring.nodes[count - 1]];
        // A lone tet is peeled off. It must not bare an edge from two sides, and must be worse than
        // those that it bares, or a thin wall would be eaten away.
        if new.is_empty() {
            let mut bared = self.ring(across).filter(|ring| !ring.is_open())?.tets;
            bared.retain(|tet| *tet != ring.tets[0]);
            cost = self.worst(&bared, judge)?;
        }
        if !self.keeps_volume(&ring.tets, &new) {
            let [old, new] = [[a, b], across].map(|edge| edge.map(|end| self.at(end)));
            cost += if ring.is_open() { judge.toll(old, new) } else { f64::INFINITY };
        }
        (cost < GAIN * worst).then(|| self.replace(&ring.tets, &new))
    }

    /// Makes three tets of the two on the face across from a corner.
    fn remove_face(&mut self, tet: u32, corner: usize, judge: &dyn Judge) -> Option<()> {
        let nodes = self.tets[tet as usize];
        let (a, face @ [u, mut v, mut w]) = (nodes[corner], FACES[corner].map(|at| nodes[at]));
        let (other, beyond) =
            self.star(u).find(|(other, it)| *other != tet && it.contains(&v) && it.contains(&w))?;
        let b = beyond.into_iter().find(|node| !face.contains(node))?;
        if self.shape([u, v, w, b]).volume() < 0.0 {
            (v, w) = (w, v);
        }
        let (old, new) = ([tet, other], [[a, b, u, v], [a, b, v, w], [a, b, w, u]]);
        let limit = GAIN * self.worst(&old, judge)?;
        let gains = new.iter().all(|&tet| judge.cost(&self.shape(tet)) < limit);
        (gains && !self.has_edge([a, b]) && self.keeps_volume(&old, &new))
            .then(|| self.replace(&old, &new))
    }

    /// The highest cost of some tets, if they are of one region.
    fn worst(&self, tets: &[u32], judge: &dyn Judge) -> Option<f64> {
        tets.iter().try_fold(0.0, |worst: f64, &tet| {
            (self.regions[tet as usize] == self.regions[tets[0] as usize])
                .then(|| worst.max(judge.cost(&self.shape(self.tets[tet as usize]))))
        })
    }

    fn keeps_volume(&self, old: &[u32], new: &[[u32; 4]]) -> bool {
        let volume = |&tet: &[u32; 4]| self.shape(tet).volume().abs();
        let before: f64 = old.iter().map(|&tet| volume(&self.tets[tet as usize])).sum();
        let Tet(corners) = self.shape(self.tets[old[0] as usize]);
        let edge =
            EDGES.map(|[i, j]| corners[i].distance(corners[j])).into_iter().fold(0.0, f64::max);
        (new.iter().map(volume).sum::<f64>() - before).abs() <= ROUNDING * edge * edge * edge
    }
}
