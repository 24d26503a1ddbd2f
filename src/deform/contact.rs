//! Particles against moving colliders, in lanes.

use glam::{DVec3, Vec3};

use super::{Collider, ColliderSet};
use crate::simd::{Arena, Lanes, Scratch, Vector, lanes_struct};
use crate::xpbd::{Layout, TINY};

/// The radius, in metres, of a collider that an instance lacks. Nothing is ever inside it.
const ABSENT: f32 = -1e12;

/// Tests that only cull are widened by this share of a capsule's radius and distance from the
/// origin. Rounding then never culls a contact, so no lane depends on what the others hold.
const MARGIN: f32 = 1e-4;

/// The sets of lanes that are culled together. The cooker keeps runs of this many particles compact.
pub(crate) const CLUSTER: usize = 8;

/// Gives a particle that lies exactly on an axis a side to leave by, in metres.
const NUDGE: Vec3 = Vec3::new(3e-12, 5e-12, 4e-12);

lanes_struct! {
    /// A collider's way through a frame, as three vectors: a capsule's centres and radii, or a
    /// plane's point, normal and offset.
    struct Path<L> {
        end: [Vector<L>; 3],
        travel: [Vector<L>; 3],
    }
}

lanes_struct! {
    /// A tapered capsule at one moment: spheres of `radius + t × taper` about `a + t × axis`.
    struct Capsule<L> {
        low: Vector<L>,
        high: Vector<L>,
        /// Of a capsule with no taper that holds this one.
        outer_radius_squared: L,
        a: Vector<L>,
        axis: Vector<L>,
        length_squared: L,
        /// The deepest sphere has t = `along` · offset + `lean` × distance from the axis + `bias`.
        along: Vector<L>,
        lean: L,
        bias: L,
        radius: L,
        taper: L,
        /// How far `a` and `axis` moved in the substep.
        motion: [Vector<L>; 2],
    }
}

lanes_struct! {
    struct Plane<L> {
        normal: Vector<L>,
        height: L,
        motion: Vector<L>,
    }
}

/// Where particles are inside a collider.
#[derive(Clone, Copy)]
pub(crate) struct Contact<L> {
    /// The lanes that are. The other fields mean nothing in the rest.
    pub mask: L,
    pub normal: Vector<L>,
    pub depth: L,
    /// How far the surface moved in the substep.
    pub motion: Vector<L>,
}

/// The colliders of the instances in the lanes, each about its own origin.
pub(crate) struct Obstacles<'a, L> {
    /// The first `counts[0]` capsules and `counts[1]` planes are in use.
    paths: [&'a mut [Path<L>]; 2],
    counts: [usize; 2],
    capsules: &'a mut [Capsule<L>],
    planes: &'a mut [Plane<L>],
}

impl<'a, L: Lanes> Obstacles<'a, L> {
    /// The bytes that [`Obstacles::new`] takes.
    pub fn footprint(capacity: usize) -> usize {
        2 * Scratch::footprint::<Path<L>>(capacity)
            + Scratch::footprint::<Capsule<L>>(capacity)
            + Scratch::footprint::<Plane<L>>(capacity)
    }

    /// Room for `capacity` colliders in each lane, with none yet.
    #[inline(always)]
    pub fn new(arena: &mut Arena<'a>, capacity: usize) -> Self {
        Self {
            paths: [arena.take(capacity), arena.take(capacity)],
            counts: [0; 2],
            capsules: arena.take(capacity),
            planes: arena.take(capacity),
        }
    }

    /// Gives an instance its colliders, grown by `thickness`. If it has `jumped`, so have they.
    pub fn add<Y: Layout<L = L>>(
        &mut self,
        instance: usize,
        sets: impl Iterator<Item = impl std::ops::Deref<Target = ColliderSet>>,
        origin: DVec3,
        thickness: f32,
        jumped: bool,
    ) {
        let mut next = [0; 2];
        for set in sets {
            for (from, to) in set.paths() {
                let kind = usize::from(to.is_plane());
                let path = &mut self.paths[kind][next[kind]];
                if next[kind] == self.counts[kind] {
                    *path = bytemuck::Zeroable::zeroed();
                    Y::L::lanes_mut(&mut path.end[2].x).fill(ABSENT);
                    Y::L::lanes_mut(&mut path.end[2].y).fill(ABSENT);
                    self.counts[kind] += 1;
                }
                next[kind] += 1;

                let (start, end) = (vectors(if jumped { to } else { from }), vectors(to));
                let mut local = [end[0] - origin, end[1], end[2] + f64::from(thickness)];
                match to {
                    Collider::Capsule { .. } => local[1] -= origin,
                    // A plane's point may be far away, where a float is coarse.
                    Collider::Plane { .. } => local[0] = end[1] * end[1].dot(local[0]),
                }
                for i in 0..3 {
                    let (end, travel) = (local[i].as_vec3(), (end[i] - start[i]).as_vec3());
                    for lane in Y::lanes_of(instance) {
                        path.end[i].set(lane, end);
                        path.travel[i].set(lane, travel);
                    }
                }
            }
        }
    }

    /// Moves the colliders to where they are with a share of the frame `remaining`, at the end of a
    /// substep that is `share` of it.
    #[inline(always)]
    pub fn place(&mut self, remaining: L, share: L) {
        for (path, capsule) in self.paths[0][..self.counts[0]].iter().zip(&mut *self.capsules) {
            *capsule = Capsule::new(path, remaining, share);
        }
        for (path, plane) in self.paths[1][..self.counts[1]].iter().zip(&mut *self.planes) {
            let [point, normal, offset] = path.at(remaining);
            let normal = normal * (L::splat(1.0) / (normal.length() + L::splat(TINY)));
            let (height, motion) = (normal.dot(point) + offset.x, path.travel[0] * share);
            *plane = Plane { normal, height, motion };
        }
    }

    /// Calls `respond` for each of `points` that is inside a collider, a collider at a time, with
    /// the planes last.
    #[inline(always)]
    pub fn touch(
        &self,
        points: &mut [Vector<L>],
        mut respond: impl FnMut(usize, &mut Vector<L>, Contact<L>),
    ) {
        let capsules = &self.capsules[..self.counts[0]];
        for (first, cluster) in (0..).step_by(CLUSTER).zip(points.chunks_mut(CLUSTER)) {
            if capsules.is_empty() {
                break;
            }
            let (mut low, mut high) = (cluster[0], cluster[0]);
            for point in &cluster[1..] {
                (low, high) = (low.min(*point), high.max(*point));
            }
            for capsule in capsules {
                if !(capsule.low.below(high) & low.below(capsule.high)).any() {
                    continue;
                }
                for (i, point) in cluster.iter_mut().enumerate() {
                    if let Some(contact) = capsule.contact(*point) {
                        respond(first + i, point, contact);
                        (low, high) = (low.min(*point), high.max(*point));
                    }
                }
            }
        }
        for &Plane { normal, height, motion } in &self.planes[..self.counts[1]] {
            for (i, point) in points.iter_mut().enumerate() {
                let depth = height - normal.dot(*point);
                let mask = L::zero().lt(depth);
                if mask.any() {
                    respond(i, point, Contact { mask, normal, depth, motion });
                }
            }
        }
    }
}

fn vectors(collider: &Collider) -> [DVec3; 3] {
    match *collider {
        Collider::Capsule { a, b, radius_a, radius_b } => {
            [a, b, Vec3::new(radius_a, radius_b, 0.0).into()]
        }
        Collider::Plane { point, normal } => [point, normal.into(), DVec3::ZERO],
    }
}

impl<L: Lanes> Path<L> {
    #[inline(always)]
    fn at(&self, remaining: L) -> [Vector<L>; 3] {
        let (end, travel) = (&self.end, &self.travel);
        [
            end[0] - travel[0] * remaining,
            end[1] - travel[1] * remaining,
            end[2] - travel[2] * remaining,
        ]
    }
}

impl<L: Lanes> Capsule<L> {
    #[inline(always)]
    fn new(path: &Path<L>, remaining: L, share: L) -> Self {
        let [a, b, Vector { x: radius, y: radius_b, .. }] = path.at(remaining);
        let (axis, taper) = (b - a, radius_b - radius);
        let length_squared = axis.length_squared();
        // The cone's side has no length when one sphere holds the other: then t is at the larger.
        let side_squared = length_squared - taper * taper;
        let is_cone = L::splat(1e-12).lt(side_squared);
        let inverse = is_cone & (L::splat(1.0) / length_squared);

        let largest = radius.max(radius_b);
        let scale = largest + (a.length_squared() + length_squared).sqrt();
        let margin = scale * L::splat(MARGIN);
        // With no cone, the axis is not looked along, and so counts towards the radius.
        let outer =
            (largest + margin + is_cone.select(L::zero(), length_squared.sqrt())).max(L::zero());
        let (reach_a, reach_b) =
            (Vector::uniform(radius + margin), Vector::uniform(radius_b + margin));
        Self {
            low: (a - reach_a).min(b - reach_b),
            high: (a + reach_a).max(b + reach_b),
            outer_radius_squared: outer * outer,
            a,
            axis,
            length_squared,
            along: axis * inverse,
            lean: is_cone & (taper * (inverse / side_squared).sqrt()),
            bias: is_cone.select(L::zero(), L::zero().lt(taper) & L::splat(1.0)),
            radius,
            taper,
            motion: [path.travel[0] * share, (path.travel[1] - path.travel[0]) * share],
        }
    }

    #[inline(always)]
    fn contact(&self, point: Vector<L>) -> Option<Contact<L>> {
        let (zero, one) = (L::zero(), L::splat(1.0));
        let from_a = point - self.a;
        let t = from_a.dot(self.along);
        let to_segment = from_a - self.axis * t.max(zero).min(one);
        let near = to_segment.length_squared().lt(self.outer_radius_squared);
        if !near.any() {
            return None;
        }

        let off_axis = (from_a.length_squared() - t * t * self.length_squared).max(zero).sqrt();
        let t = (t + self.lean * off_axis + self.bias).max(zero).min(one);
        let offset = from_a - self.axis * t + Vector::splat(NUDGE);
        let (radius, distance_squared) = (self.radius + self.taper * t, offset.length_squared());
        let mask = near & distance_squared.lt(radius * radius);
        let distance = distance_squared.sqrt();
        Some(Contact {
            mask,
            normal: offset * (L::splat(1.0) / (distance + L::splat(TINY))),
            depth: radius - distance,
            motion: self.motion[0] + self.motion[1] * t,
        })
    }
}

impl<L: Lanes> Contact<L> {
    /// Moves a point to the surface.
    #[inline(always)]
    pub fn push_out(&self, point: &mut Vector<L>) {
        point.replace(self.mask, *point + self.normal * self.depth);
    }

    /// Moves a particle to the surface, with friction and a bounce. It went `drift` to reach `predicted`,
    /// and its velocity will change by how far it ends from there.
    #[inline(always)]
    pub fn resolve(
        &self,
        point: &mut Vector<L>,
        predicted: &mut Vector<L>,
        drift: Vector<L>,
        [friction, restitution]: [L; 2],
    ) {
        let relative = *point - *predicted + drift - self.motion;
        let rise = relative.dot(self.normal);
        // Only this substep's approach is an impact. Older overlap is removed with no velocity, or a
        // cloth that started inside a body would be shot out of it.
        let approach = (L::zero() - rise).max(L::zero());
        let bounce = L::zero().lt(restitution);
        let pressed = bounce.select(approach + approach * restitution, self.depth.min(approach));
        let slip = relative - self.normal * rise;
        let grip = (friction * pressed / (slip.length() + L::splat(TINY))).min(L::splat(1.0));

        point.replace(self.mask, *point + self.normal * self.depth - slip * grip);
        predicted.replace(self.mask, *predicted + self.normal * (self.depth - pressed));
    }
}
