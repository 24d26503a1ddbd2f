//! Quickhull (Barber, Dobkin and Huhdanpaa) on whole numbers, where no rounding can tear it.

use glam::{DVec3, I64Vec3};

use crate::sort::Arrange;

/// Coordinates stay within this of zero, so that a cross product of differences fits 64 bits.
pub(super) const GRID: f64 = (1 << 29) as f64;

/// A triangle of the hull, anticlockwise from outside.
pub(super) struct Facet {
    pub corners: [u32; 3],
    origin: I64Vec3,
    /// Outwards, and twice as long as the area.
    pub area: I64Vec3,
    inverse_length: f64,
    /// The points above it that no other facet has claimed.
    outside: Vec<u32>,
    /// The highest of them, and its height.
    summit: (u32, f64),
}

impl Facet {
    fn new(points: &[I64Vec3], corners: [u32; 3]) -> Self {
        let [a, b, c] = corners.map(|corner| points[corner as usize]);
        let area = (b - a).cross(c - a);
        let inverse_length = area.as_dvec3().length_recip();
        Self { corners, origin: a, area, inverse_length, outside: Vec::new(), summit: (0, 0.0) }
    }

    /// How far a point lies above it. The sign is exact.
    pub fn height(&self, point: I64Vec3) -> f64 {
        let offset = point - self.origin;
        let volume: i128 = (0..3).map(|i| i128::from(self.area[i]) * i128::from(offset[i])).sum();
        volume as f64 * self.inverse_length
    }

    pub fn sides(&self) -> [[u32; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }
}

/// Four points that lie far apart, and how far they reach in one, two and three dimensions.
pub(super) fn span(points: &[DVec3]) -> ([u32; 4], [f64; 3]) {
    let furthest = |measure: &dyn Fn(DVec3) -> f64| {
        let measured = (0u32..).zip(points).map(|(index, &point)| (index, measure(point)));
        measured.fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best })
    };
    let (a, _) = furthest(&|p| p.distance(points[0]));
    let origin = points[a as usize];
    let (b, length) = furthest(&|p| p.distance(origin));
    let axis = (points[b as usize] - origin).normalize_or_zero();
    let (c, width) = furthest(&|p| (p - origin).cross(axis).length());
    let normal = axis.cross(points[c as usize] - origin).normalize_or_zero();
    let (d, height) = furthest(&|p| (p - origin).dot(normal).abs());
    ([a, b, c, d], [length, width, height])
}

/// Grows a tetrahedron by the highest point each time, until none is more than `tolerance` out or
/// `limit` have been taken.
pub(super) fn wrap(points: &[I64Vec3], seed: [u32; 4], tolerance: f64, limit: usize) -> Vec<Facet> {
    let [a, mut b, mut c, d] = seed;
    if Facet::new(points, [a, b, c]).height(points[d as usize]) > 0.0 {
        (b, c) = (c, b);
    }
    let first = [[a, b, c], [b, a, d], [c, b, d], [a, c, d]];
    let mut facets: Vec<Facet> = first.map(|corners| Facet::new(points, corners)).into();
    assign(points, 0..points.len() as u32, &mut facets);

    // A closed mesh of triangles has two for each vertex, less four.
    while facets.len() / 2 + 2 < limit {
        let summits = facets.iter().map(|facet| facet.summit);
        let (apex, height) = summits.fold((0, 0.0), |a, b| if b.1 > a.1 { b } else { a });
        if height <= tolerance {
            break;
        }
        let seen: Vec<Facet> =
            facets.extract_if(.., |facet| facet.height(points[apex as usize]) > 0.0).collect();
        let mut sides: Vec<[u32; 2]> = seen.iter().flat_map(Facet::sides).collect();
        sides.order_by_key(|&side| side);
        let horizon = sides.iter().filter(|&&[a, b]| sides.binary_search(&[b, a]).is_err());
        let kept = facets.len();
        facets.extend(horizon.map(|&[a, b]| Facet::new(points, [a, b, apex])));
        assign(points, seen.into_iter().flat_map(|facet| facet.outside), &mut facets[kept..]);
    }
    facets
}

/// Gives each point to the facet that it lies highest above, if any.
fn assign(points: &[I64Vec3], loose: impl Iterator<Item = u32>, facets: &mut [Facet]) {
    for point in loose {
        let heights = facets.iter().map(|facet| facet.height(points[point as usize])).enumerate();
        let (index, height) = heights.fold((0, 0.0), |a, b| if b.1 > a.1 { b } else { a });
        if height > 0.0 {
            let facet = &mut facets[index];
            facet.outside.push(point);
            if height > facet.summit.1 {
                facet.summit = (point, height);
            }
        }
    }
}
