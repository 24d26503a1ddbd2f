//! Where a particle may be: near its pin, near its animated place, and outside colliders.

use super::asset::Chunk;
use crate::deform::Placement;
use crate::simd::{Lanes, Vector};
use crate::xpbd::{CHUNK, Layout};

/// The long-range attachments of Kim, Chentanez and Müller 2012. `cells` are all the particles.
#[inline(always)]
pub(super) fn tether<Y: Layout>(
    points: &mut [Vector<Y::L>],
    chunk: &Chunk,
    chunks: &[Chunk],
    cells: &[Y::Cell],
    scale: Y::L,
) {
    assert!(cells.len() >= chunks.len() * CHUNK);
    for (step, point) in points[..Y::STEPS].iter_mut().enumerate() {
        let at = step * Y::SPAN;
        // SAFETY: a chunk's pins lie within its asset's chunks, and so within `cells`.
        let pin = Y::vector(unsafe { Y::gather(cells, &chunk.tether_pin[at..]) });
        *point = within(*point, pin, Y::shared(&chunk.tether_length[at..]) * scale);
    }
}

/// Keeps each particle within its maximum distance of where the anchor would carry it.
#[inline(always)]
pub(super) fn confine<Y: Layout>(
    points: &mut [Vector<Y::L>],
    chunk: &Chunk,
    anchor: &Placement<Y::L>,
    scale: Y::L,
) {
    for (step, point) in points[..Y::STEPS].iter_mut().enumerate() {
        let centre = anchor.transform(rest::<Y>(chunk, step));
        *point = within(*point, centre, Y::shared(&chunk.max_distance[step * Y::SPAN..]) * scale);
    }
}

/// The rest positions of one of a chunk's [`Layout::STEPS`].
#[inline(always)]
pub(super) fn rest<Y: Layout>(chunk: &Chunk, step: usize) -> Vector<Y::L> {
    let ([x, y, z], at) = (&chunk.rest, step * Y::SPAN);
    Vector::new(Y::shared(&x[at..]), Y::shared(&y[at..]), Y::shared(&z[at..]))
}

/// The nearest point of a ball, whose radius may be infinite.
#[inline(always)]
pub(super) fn within<L: Lanes>(point: Vector<L>, centre: Vector<L>, radius: L) -> Vector<L> {
    let offset = point - centre;
    let length_squared = offset.length_squared();
    let outside = (radius * radius).lt(length_squared);
    if !outside.any() {
        return point;
    }
    point - offset * (outside & (L::splat(1.0) - radius / length_squared.sqrt()))
}
