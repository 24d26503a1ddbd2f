//! A rough filling, cut from the body-centred cubic lattice.
//!
//! It is all the tets at a core of nodes, as in Molino et al. 2003, "A crystalline, red green strategy
//! for meshing highly deformable objects with tetrahedra". The core starts as every node in or near
//! the solid, and is worn down without changing its topology, so thin legs and walls stay whole.
//! Only its bridges over the solid's gaps are cut.
//!
//! A site counts half cells: its coordinates are all even, or all odd.

use glam::{DVec3, IVec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::samples::Target;
use super::{Tet, TetMesh};

/// The tets at nodes of this depth, in cells, end at about the surface.
const CORE_DEPTH: f64 = 0.35;
/// A link between sites that passes this far outside the solid, in cells, crosses a gap. Narrower
/// cracks stay closed, as between the planks of a prop.
const GAP: f64 = 0.12;

/// A site's neighbours: eight across its cell, then six along the axes.
const WAYS: [IVec3; 14] = {
    let mut ways = [IVec3::ZERO; 14];
    let mut at = 0;
    while at < 8 {
        ways[at as usize] = IVec3::new((at & 1) * 2 - 1, (at & 2) - 1, (at & 4) / 2 - 1);
        at += 1;
    }
    while at < 14 {
        let mut way = [0; 3];
        way[(at as usize - 8) / 2] = (at & 1) * 4 - 2;
        ways[at as usize] = IVec3::from_array(way);
        at += 1;
    }
    ways
};
/// A bit for each of them.
const ALL: u16 = (1 << 14) - 1;

struct Lattice {
    origin: DVec3,
    cell: f64,
    /// In the order in which they were found. Some have since left the core.
    sites: Vec<IVec3>,
    /// The depth of each site of the core.
    core: FxHashMap<IVec3, f64>,
    /// The sites that stand for parts too thin to hold one.
    thin: FxHashSet<IVec3>,
    /// For each neighbour of a site, the others that it touches.
    touches: [u16; 14],
}

/// Tets that cover a solid, of cubic cells of this size with one centred on `origin`.
pub(super) fn cover(target: &Target<'_>, origin: DVec3, cell: f64) -> TetMesh {
    let touching = |a: IVec3| mask(|b| (3..=4).contains(&a.distance_squared(b)));
    let (sites, core, touches) = (Vec::new(), FxHashMap::default(), WAYS.map(touching));
    let mut lattice = Lattice { origin, cell, sites, core, thin: FxHashSet::default(), touches };
    lattice.seed(target);
    lattice.flood(target);
    lattice.wear(target);
    lattice.mesh()
}

fn mask(holds: impl Fn(IVec3) -> bool) -> u16 {
    (0..14).map(|way| u16::from(holds(WAYS[way])) << way).sum()
}

impl Lattice {
    fn place(&self, site: IVec3) -> DVec3 {
        self.origin + site.as_dvec3() * (self.cell / 2.0)
    }

    fn nearest_site(&self, point: DVec3) -> IVec3 {
        let at = (point - self.origin) / self.cell;
        let [even, odd] = [at.round(), at.floor() + 0.5];
        (2.0 * if at.distance_squared(even) < at.distance_squared(odd) { even } else { odd })
            .as_ivec3()
    }

    fn seed(&mut self, target: &Target<'_>) {
        for sample in target.samples(self.cell / 3.0) {
            // From below the surface, where there is room, a narrow gap is not bridged.
            let below = sample.normal * (CORE_DEPTH * self.cell);
            let is_thick = target.winding.contains(sample.point - 2.0 * below);
            let site = self.nearest_site(sample.point - if is_thick { below } else { DVec3::ZERO });
            self.thin.extend((!is_thick).then_some(site));
            if !self.core.contains_key(&site) {
                self.core.insert(site, target.depth(self.place(site)));
                self.sites.push(site);
            }
        }
    }

    /// Adds the sites that the seeds enclose.
    fn flood(&mut self, target: &Target<'_>) {
        let mut next = 0;
        while let Some(&from) = self.sites.get(next) {
            next += 1;
            for site in WAYS[..8].iter().map(|way| from + way) {
                let place = self.place(site);
                let is_shallow = || target.facets.nearest(place, CORE_DEPTH * self.cell, &|_| true);
                if !self.core.contains_key(&site) && target.winding.contains(place) {
                    let depth = is_shallow().map_or(self.cell, |foot| foot.point.distance(place));
                    self.core.insert(site, depth);
                    self.sites.push(site);
                }
            }
        }
    }

    fn neighbours(&self, site: IVec3) -> u16 {
        mask(|way| self.core.contains_key(&(site + way)))
    }

    /// Those of some neighbours that are joined to `first` through each other.
    fn patch(&self, among: u16, first: u16) -> u16 {
        let grow = |patch: u16| {
            let reached = (0..14).filter(|way| patch >> way & 1 == 1).map(|way| self.touches[way]);
            Some(reached.fold(patch, |a, b| a | b) & among).filter(|&grown| grown != patch)
        };
        std::iter::successors(Some(first), |&patch| grow(patch)).last().unwrap_or(first)
    }

    /// Takes shallow sites away, if that neither parts the core nor holes it. Each leaves its
    /// deepest neighbour to stand for it, so nothing shrinks by more than a step.
    fn wear(&mut self, target: &Target<'_>) {
        let mut shallow = Vec::from_iter(
            self.sites
                .iter()
                .map(|site| (self.core[site], *site))
                .filter(|it| it.0 < CORE_DEPTH * self.cell),
        );
        shallow.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut kept = FxHashSet::default();
        for (_, site) in shallow {
            let inside = self.neighbours(site);
            let is_whole = |set: u16| set != 0 && self.patch(set, set & set.wrapping_neg()) == set;
            let is_spare = match is_whole(inside) {
                true => !kept.contains(&site),
                false => self.bridges_a_gap(target, site),
            };
            if is_spare && is_whole(ALL & !inside) {
                self.core.remove(&site);
                let around = WAYS.iter().filter_map(|way| self.core.get_key_value(&(site + way)));
                kept.extend(around.max_by(|a, b| a.1.total_cmp(b.1)).map(|deepest| *deepest.0));
            }
        }
    }

    /// Whether a site that parts its neighbours joins thick parts only through the air.
    fn bridges_a_gap(&self, target: &Target<'_>, site: IVec3) -> bool {
        let inside = self.neighbours(site);
        if inside == 0 || self.thin.contains(&site) {
            return false;
        }
        let joined = mask(|way| {
            self.core.contains_key(&(site + way)) && {
                let middle = self.place(site).midpoint(self.place(site + way));
                let depth = target.depth(middle).min(self.core[&site]);
                depth > -GAP * self.cell || self.thin.contains(&(site + way))
            }
        });
        joined & !self.patch(inside, joined & joined.wrapping_neg()) == 0
    }

    fn mesh(&self) -> TetMesh {
        let (mut nodes, mut tets, mut known) = (Vec::new(), Vec::new(), FxHashMap::default());
        // A site between two stretches of the core gives each a node, so that they do not stick.
        let mut node = |site: IVec3, from: IVec3| {
            let side = match self.core.contains_key(&site) {
                true => 0,
                false => self.patch(self.neighbours(site), mask(|way| site + way == from)),
            };
            *known.entry((site, side)).or_insert_with(|| {
                nodes.push(self.place(site));
                nodes.len() as u32 - 1
            })
        };
        let touch = |a: usize, b: usize| self.touches[a] >> b & 1 == 1;
        let triples =
            (0..14).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c])));
        let star = triples.filter(|&[a, b, c]| touch(a, b) && touch(b, c) && touch(a, c));
        let star = Vec::from_iter(star.map(|[a, b, c]| {
            let ways = [IVec3::ZERO, WAYS[a], WAYS[b], WAYS[c]];
            if Tet(ways.map(DVec3::from)).volume() > 0.0 { [a, b, c] } else { [a, c, b] }
        }));
        // Of a tet's sites in the core, the first in this order adds it.
        let before = mask(|way| way.to_array() < [0; 3]);
        for &site in self.sites.iter().filter(|site| self.core.contains_key(site)) {
            let earlier = self.neighbours(site) & before;
            for ways in star.iter().filter(|ways| ways.iter().all(|way| earlier >> way & 1 == 0)) {
                let [a, b, c] = ways.map(|way| node(site + WAYS[way], site));
                tets.push([node(site, site), a, b, c]);
            }
        }
        TetMesh::new(nodes, tets, Vec::new())
    }
}
