//! Closing open shells: with a lid on each hole, or with a back.

use glam::DVec3;

use super::surface::Side;
use super::{Closing, Facet, Surface, polygon};
use crate::mesh::{BoxTree, Extent};

/// An open shell is flat if its volume is under this share of that of a cube with its area on a side.
const FLAT: f64 = 1e-5;

/// The edges that a lid over a surface's holes must have, sorted.
fn rims(surface: &Surface) -> Vec<[u32; 2]> {
    let reversed = |Side { ends: [a, b], falls, .. }| if falls { [a, b] } else { [b, a] };
    let mut edges: Vec<[u32; 2]> = surface.pair_sides().1.into_iter().map(reversed).collect();
    edges.sort_unstable();
    edges
}

/// Gives a back and sides to the open shells that should have them. Returns how many there were.
pub(super) fn thicken(surface: &mut Surface, closing: Closing) -> u32 {
    let (rims, (shells, count)) = (rims(surface), surface.shells());
    let shell_of = |point: u32| shells[point as usize] as usize;
    let mut rim_sums = vec![(DVec3::ZERO, 0.0); count];
    for &[point, _] in &rims {
        let (sum, count) = &mut rim_sums[shell_of(point)];
        (*sum, *count) = (*sum + surface.points[point as usize], *count + 1.0);
    }
    let mut sizes = vec![(0.0, 0.0); count];
    for facet in &surface.facets {
        let shell = shell_of(facet.corners[0]);
        sizes[shell].0 += surface.cone(facet, rim_sums[shell].0 / rim_sums[shell].1);
        sizes[shell].1 += surface.area_vector(facet).length();
    }
    let is_chosen = |(&(volume, area), rim): (&(f64, f64), &(DVec3, f64))| {
        let flat = volume.abs() < FLAT * area * area.sqrt();
        rim.1 > 0.0 && (flat || closing.thicken_all)
    };
    let chosen: Vec<bool> = sizes.iter().zip(&rim_sums).map(is_chosen).collect();
    if !chosen.contains(&true) {
        return 0;
    }

    let mut backs = vec![0; surface.points.len()];
    for (point, normal) in (0..).zip(surface.point_normals()) {
        if chosen[shell_of(point)] {
            backs[point as usize] = surface.points.len() as u32;
            surface.points.push(surface.points[point as usize] - normal * closing.thickness);
        }
    }
    let back = |point: u32| backs[point as usize];
    for index in 0..surface.facets.len() {
        let Facet { corners: [a, b, c], face } = surface.facets[index];
        let behind = Facet { corners: [a, c, b].map(back), face };
        surface.facets.extend(chosen[shell_of(a)].then_some(behind));
    }
    for [a, b] in rims.into_iter().filter(|rim| chosen[shell_of(rim[0])]) {
        let wall = [[a, b, back(b)], [a, back(b), back(a)]];
        surface.facets.extend(wall.map(|corners| Facet { corners, face: Facet::NEW }));
    }
    chosen.into_iter().filter(|&chosen| chosen).count() as u32
}

struct Rim {
    ring: Vec<u32>,
    /// Along its normal, and twice as long as its area.
    area: DVec3,
    extent: Extent,
}

impl Rim {
    fn edges(&self) -> impl Iterator<Item = [u32; 2]> {
        self.ring.iter().zip(self.ring.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
    }

    /// Whether another lies in its plane, inside it, and runs the other way: the bore of a pipe.
    fn surrounds(&self, inner: &Self, points: &[DVec3], tolerance: f64) -> bool {
        let (normal, origin) = (self.area.normalize_or_zero(), points[self.ring[0] as usize]);
        let level = |&point: &u32| (points[point as usize] - origin).dot(normal).abs() <= tolerance;
        let across = normal.normalize_or(DVec3::Z).any_orthonormal_vector();
        let within = |&point: &u32| {
            let crossings = self.edges().filter(|edge| {
                let [a, b] = edge.map(|end| points[end as usize] - points[point as usize]);
                let rises = b.dot(across) > 0.0;
                (a.dot(across) > 0.0) != rises && (a.cross(b).dot(normal) > 0.0) == rises
            });
            crossings.count() % 2 == 1
        };
        (-self.area.length()..0.0).contains(&inner.area.dot(normal))
            && inner.ring.iter().chain(&self.ring).all(level)
            && inner.ring.iter().all(within)
    }
}

/// Puts a lid on each hole, and returns how many lids that took. Rims within `tolerance` of one
/// plane may share one.
pub(super) fn fill(surface: &mut Surface, tolerance: f64) -> u32 {
    let rings = polygon::loops(&rims(surface));
    let Surface { points, facets } = surface;
    let at = |point: u32| points[point as usize];
    let measure = |ring: Vec<u32>| {
        let fan = ring.windows(2).map(|p| (at(p[0]) - at(ring[0])).cross(at(p[1]) - at(ring[0])));
        Rim { area: fan.sum(), extent: Extent::of(ring.iter().map(|&p| at(p))), ring }
    };
    let mut rims: Vec<Rim> = rings.into_iter().map(measure).collect();
    rims.sort_by(|a, b| b.area.length().total_cmp(&a.area.length()));
    let tree = BoxTree::new(rims.iter().map(|rim| rim.extent));

    let (mut taken, mut lids) = (vec![false; rims.len()], 0);
    for (index, rim) in rims.iter().enumerate() {
        if std::mem::replace(&mut taken[index], true) {
            continue;
        }
        let mut edges: Vec<[u32; 2]> = rim.edges().collect();
        tree.overlap(&rim.extent.grown(tolerance), |other| {
            let inner = &rims[other as usize];
            if !taken[other as usize] && rim.surrounds(inner, points, tolerance) {
                taken[other as usize] = true;
                edges.extend(inner.edges());
            }
        });
        edges.sort_unstable();
        polygon::triangulate(points, rim.area, edges.into_iter(), |corners| {
            let facet = Facet { corners, face: Facet::NEW };
            facets.extend((!facet.is_collapsed()).then_some(facet));
        });
        lids += 1;
    }
    lids
}
