//! The triangle or the tet that is nearest to a point.

use glam::DVec3;

use super::{FACES, Tet};
use crate::mesh::{BoxTree, Extent};

/// Triangles, and a tree of them.
pub(crate) struct Facets {
    pub(super) corners: Vec<[DVec3; 3]>,
    /// Of unit length, or zero.
    pub(super) normals: Vec<DVec3>,
    tree: BoxTree,
}

/// A point on a triangle.
#[derive(Clone, Copy)]
pub(crate) struct Foot {
    pub facet: usize,
    pub(super) point: DVec3,
    /// Of the triangle's corners.
    pub(super) shares: DVec3,
}

impl Facets {
    pub fn new(corners: Vec<[DVec3; 3]>) -> Self {
        let normal = |&[a, b, c]: &[DVec3; 3]| (b - a).cross(c - a).normalize_or_zero();
        let tree = BoxTree::new(corners.iter().map(|&corners| Extent::of(corners)));
        Self { normals: corners.iter().map(normal).collect(), corners, tree }
    }

    /// The nearest point within `reach`, on the triangles that `admits` lets through.
    pub fn nearest(
        &self,
        point: DVec3,
        reach: f64,
        admits: &dyn Fn(usize) -> bool,
    ) -> Option<Foot> {
        let (mut least, mut best) = (reach * reach, None);
        self.tree.walk(point, |extent, facet| {
            let near = extent.distance_squared(point) < least;
            if let Some(facet) = facet.map(|it| it as usize).filter(|&it| near && admits(it)) {
                let (on, shares) = foot(self.corners[facet], point);
                if on.distance_squared(point) < least {
                    least = on.distance_squared(point);
                    best = Some(Foot { facet, point: on, shares });
                }
            }
            near
        });
        best
    }

    /// Infinite if there are none.
    pub(super) fn distance(&self, point: DVec3) -> f64 {
        let foot = self.nearest(point, f64::INFINITY, &|_| true);
        foot.map_or(f64::INFINITY, |foot| foot.point.distance(point))
    }
}

/// The point of a triangle that is nearest to another, and its corners' shares in it.
fn foot(corners @ [a, b, c]: [DVec3; 3], point: DVec3) -> (DVec3, DVec3) {
    let normal = (b - a).cross(c - a);
    let weights = [(b, c), (c, a), (a, b)].map(|(p, q)| (q - p).cross(point - p).dot(normal));
    let mut shares = DVec3::from(weights) / normal.length_squared();
    if !shares.cmpge(DVec3::ZERO).all() || !shares.is_finite() {
        let mut least = f64::INFINITY;
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let (edge, offset) = (corners[to] - corners[from], point - corners[from]);
            let along = (offset.dot(edge) / edge.length_squared().max(1e-300)).clamp(0.0, 1.0);
            if offset.distance_squared(edge * along) < least {
                least = offset.distance_squared(edge * along);
                shares = DVec3::AXES[from].lerp(DVec3::AXES[to], along);
            }
        }
    }
    (a * shares.x + b * shares.y + c * shares.z, shares)
}

/// For each point, the tet that holds it or is nearest. The tets must have positive volumes.
pub(crate) fn nearest_tets(tets: &[Tet], points: &[DVec3]) -> Vec<u32> {
    let tree = BoxTree::new(tets.iter().map(|tet| Extent::of(tet.0)));
    let distance_squared = |tet: &Tet, point: DVec3| {
        let faces = FACES.map(|face| face.map(|corner| tet.0[corner]));
        let seen = faces.into_iter().filter(|&[a, b, c]| Tet([a, b, c, point]).volume() > 0.0);
        seen.map(|face| foot(face, point).0.distance_squared(point)).reduce(f64::min).unwrap_or(0.0)
    };
    let nearest = |&point: &DVec3| {
        let mut best = (f64::INFINITY, 0);
        tree.walk(point, |extent, tet| {
            let near = extent.distance_squared(point) < best.0;
            if let Some(tet) = tet.filter(|_| near) {
                let distance = distance_squared(&tets[tet as usize], point);
                best = if distance < best.0 { (distance, tet) } else { best };
            }
            near
        });
        best.1
    };
    points.iter().map(nearest).collect()
}
