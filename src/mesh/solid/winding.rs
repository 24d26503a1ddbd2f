//! How many times a closed surface winds round a point.

use glam::{DVec3, Vec3Swizzles};

use super::Surface;
use crate::mesh::{BoxTree, Extent};

#[derive(Debug)]
pub(crate) struct Winding<'a> {
    surface: &'a Surface,
    /// Of the facets.
    pub(super) tree: BoxTree,
}

impl<'a> Winding<'a> {
    pub fn new(surface: &'a Surface) -> Self {
        let boxes = surface.facets.iter().map(|facet| Extent::of(surface.corners(facet)));
        Self { surface, tree: BoxTree::new(boxes) }
    }

    pub fn contains(&self, point: DVec3) -> bool {
        let mut turns = 0;
        self.cross(point, |_, turn| turns += turn);
        turns > 0
    }

    /// Visits each facet that a ray along +x passes through: with 1 on the way out, or -1.
    pub fn cross(&self, origin: DVec3, mut visit: impl FnMut(u32, i32)) {
        self.tree.overlap(&Extent { min: origin, max: origin.with_x(f64::INFINITY) }, |facet| {
            let corners = self.surface.corners(&self.surface.facets[facet as usize]);
            let [a, b, c] = corners.map(|corner| corner - origin);
            // Two facets get exactly opposite values for the edge that they share, and a tie goes
            // by the edge's direction, so no ray slips between them.
            let [u, v, w] = [(b, c), (c, a), (a, b)].map(|(p, q)| {
                let weight = p.yz().perp_dot(q.yz());
                (weight, if weight == 0.0 { (p.y, p.z) < (q.y, q.z) } else { weight > 0.0 })
            });
            let depth = u.0 * a.x + v.0 * b.x + w.0 * c.x;
            if u.1 == v.1 && v.1 == w.1 && depth != 0.0 && (depth > 0.0) == u.1 {
                visit(facet, if u.1 { 1 } else { -1 });
            }
        });
    }
}
