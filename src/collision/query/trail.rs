//! The triangles just ahead of a short ray that is cast again and again as it travels, as a wheel's
//! is. They spare it most walks of the tree, and never change an answer, so they are not state.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::cast::{TIE_DISTANCE, hit};
use super::piece::Piece;
use super::ray::Ray;
use super::walk::padded;
use super::{Hit, StartOverlap, in_reach};
use crate::collision::convex::{Sweep, enclosing};
use crate::collision::{Kind, Separation, Shape, Triangle};
use crate::math::Bounds;
use crate::simd::{Basic, Lanes, Vector};

/// With more triangles than this about, the tree is the quicker.
const MAX_TRIANGLES: usize = 24;
/// How many casts ahead triangles are gathered for.
const CASTS_AHEAD: f64 = 24.0;
/// The furthest ahead that they are gathered, and how far to every side, in lengths of the ray.
const MAX_LEAD: f64 = 2.0;
const MARGIN: f64 = 0.25;
/// A gather that would serve fewer casts than this costs more than it saves.
const LEAST_CASTS: f64 = 3.0;
/// The casts that go to the tree after a gather has found too many.
const REST: u32 = 60;

/// What a ray keeps from one cast to the next.
#[derive(Debug, Default)]
#[repr(C)]
pub(crate) struct Trail {
    /// The content hash of the shape that it last hit. All else is in that one's frame.
    shape: u64,
    origin: DVec3,
    /// It has every triangle that meets this.
    region: Option<Bounds>,
    rest: u32,
    boxes: Boxes,
    triangles: ArrayVec<Triangle, MAX_TRIANGLES>,
}

/// The triangles' boxes, in sets of lanes: each is the lowest x, y and z, and then the highest.
type Boxes = [[[f32; Basic::WIDTH]; 6]; MAX_TRIANGLES / Basic::WIDTH];

impl Trail {
    /// Says which shape the ray ended on. Only casts at that one are helped.
    #[inline]
    pub fn follow(&mut self, shape: &Shape) {
        if std::mem::replace(&mut self.shape, shape.content_hash) != shape.content_hash {
            self.region = None;
        }
    }

    /// Gives what [`Shape::cast_ray`] does, bit for bit.
    #[inline]
    pub fn cast_ray(
        &mut self,
        shape: &Shape,
        origin: DVec3,
        translation: DVec3,
        start: StartOverlap,
    ) -> Option<Hit> {
        let helps = shape.content_hash == self.shape && matches!(shape.kind(), Kind::Triangles(_));
        if helps && in_reach(origin) && in_reach(translation) {
            let (end, step) = (origin + translation, origin - self.origin);
            let extent = [origin.min(end), origin.max(end)];
            let bounds = enclosing(padded(extent));
            self.origin = origin;
            if (self.region.is_some_and(|region| region.contains(&bounds))
                || self.gather(shape, extent, step, translation.length()))
                && let Some(answer) = self.answer(origin, translation, &bounds)
            {
                return answer;
            }
        }
        shape.cast_ray(origin, translation, start)
    }

    /// Takes a new region, for a ray that has just moved by `step`. Says whether that was worth it.
    fn gather(&mut self, shape: &Shape, [min, max]: [DVec3; 2], step: DVec3, length: f64) -> bool {
        self.region = None;
        self.rest = self.rest.saturating_sub(1);
        if self.rest > 0 || step.length() * LEAST_CASTS > MAX_LEAD * length {
            return false;
        }
        let (lead, margin) =
            ((step * CASTS_AHEAD).clamp_length_max(MAX_LEAD * length), MARGIN * length);
        let extent = [min + lead.min(DVec3::ZERO) - margin, max + lead.max(DVec3::ZERO) + margin];
        self.triangles.clear();
        shape.pieces_in(extent, |_, piece| {
            if let Piece::Triangle(&triangle) = piece
                && self.triangles.try_push(triangle).is_err()
            {
                self.rest = REST;
            }
        });
        for (index, triangle) in self.triangles.iter().enumerate() {
            let Bounds { min, max } = triangle.bounds();
            let rows = self.boxes[index / Basic::WIDTH].iter_mut();
            for (row, value) in rows.zip([min.x, min.y, min.z, max.x, max.y, max.z]) {
                row[index % Basic::WIDTH] = value;
            }
        }
        self.region = (self.rest == 0).then(|| enclosing(extent));
        self.region.is_some()
    }

    /// The first hit or none, unless it is a tie, which the order of the tree must settle.
    #[inline]
    fn answer(&self, origin: DVec3, translation: DVec3, bounds: &Bounds) -> Option<Option<Hit>> {
        let (min, max) = (Vector::<Basic>::splat(bounds.min), Vector::splat(bounds.max));
        let (count, mut near) = (self.triangles.len(), 0);
        for (set, rows) in self.boxes[..count.div_ceil(Basic::WIDTH)].iter().enumerate() {
            let [low, high] = [0, 3].map(|x| {
                Vector::new(
                    Basic::load(&rows[x]),
                    Basic::load(&rows[x + 1]),
                    Basic::load(&rows[x + 2]),
                )
            });
            // `bounds` is padded, so no box that the ray meets only touches it.
            near |= (low.below(max) & min.below(high)).bits() << (set * Basic::WIDTH);
        }
        near &= (1 << count) - 1;
        let (ray, mut best, mut second) = (Ray::new(origin, translation), None::<Hit>, f64::MAX);
        while near != 0 {
            let triangle = &self.triangles[near.trailing_zeros() as usize];
            near &= near - 1;
            if let Sweep::Hit { fraction, normal, on_b } = ray.triangle(triangle, 1.0) {
                let first = best.map_or(f64::MAX, |best| best.fraction);
                second = second.min(first.max(fraction));
                if fraction < first {
                    let contact = Separation { distance: 0.0, normal, on_b };
                    best = Some(hit(fraction, &contact, normal, [triangle.part, 0]));
                }
            }
        }
        let lead = best.map_or(f64::MAX, |best| (second - best.fraction) * translation.length());
        (lead > 2.0 * TIE_DISTANCE).then_some(best)
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::collision::MeshDesc;

    /// Two floors, 0.2 m apart, of 40 × 40 squares of a size. The upper has bumps in one half.
    fn floors(size: f32) -> std::sync::Arc<Shape> {
        let (mut positions, mut triangles) = (Vec::new(), Vec::new());
        for index in 0..2 * 41 * 41 {
            let (x, z, floor) = (index % 41, index / 41 % 41, index / (41 * 41));
            let bump = if floor == 0 && z > 20 { (index * 7 % 5) as f32 * 0.03 } else { 0.0 };
            positions.push(Vec3::new(x as f32 * size, bump - 0.2 * floor as f32, z as f32 * size));
            if x < 40 && z < 40 {
                triangles.extend([[0, 41, 1], [1, 41, 42]].map(|steps| steps.map(|s| index + s)));
            }
        }
        Shape::mesh(&MeshDesc {
            positions: &positions,
            triangles: &triangles,
            ..Default::default()
        })
        .unwrap()
    }

    #[test]
    fn a_trail_changes_no_answer() {
        let (mut trail, mut helped, mut hits) = (Trail::default(), 0, 0);
        for shape in [floors(1.0), floors(0.0625), floors(2.0)] {
            // Along an edge, through corners, across the grid, too fast to help, and off the rim.
            for step in [[0.0, 0.125], [0.125, 0.125], [0.031, 0.093], [0.3, 1.1]] {
                for (index, lean) in (0..400).map(f64::from).zip([0.0, 0.0, 0.1].repeat(200)) {
                    let origin = DVec3::new(1.0 + step[0] * index, 0.5, step[1] * index);
                    let (way, start) = (DVec3::new(lean, -1.0, 0.0), StartOverlap::Ignore);
                    let expected = shape.cast_ray(origin, way, start);
                    assert_eq!(trail.cast_ray(&shape, origin, way, start), expected);
                    trail.follow(&shape);
                    helped += u32::from(trail.region.is_some());
                    hits += u32::from(expected.is_some());
                }
            }
        }
        assert!(helped > 2000 && hits > 2000, "{helped} were helped, and {hits} hit");
    }
}
