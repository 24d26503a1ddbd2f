//! Contact manifolds: where two shapes touch, or soon may.
//!
//! Each pair of convex shapes first finds the axis that parts it best, and then clips the two
//! patches of surface that face each other along that axis.

mod axes;
mod clip;
mod hulls;
mod merge;
mod mesh;
mod reduce;
mod solid;
#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;
use clip::{Clipper, Pair};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use solid::{Form, Solid};

use super::{Kind, Plane, Shape};
use crate::math::Isometry;
use crate::simd::Simd;

/// Up to four points that share a normal, in the frame of the first shape, `a`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Manifold {
    /// A unit vector from `a` to `b`.
    pub normal: Vec3,
    /// At least one.
    pub points: ArrayVec<ManifoldPoint, 4>,
    /// The parts of `a` and `b`. Of merged triangles it is the lowest, so it changes as a body
    /// slides, and two manifolds may name the same.
    pub parts: [u32; 2],
}

/// One point of a [`Manifold`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ManifoldPoint {
    /// Midway between the surfaces.
    pub position: Vec3,
    /// In metres: negative in overlap, and at most the margin.
    pub separation: f32,
    /// Unique in its manifold, and the same while the same features touch. A corner on the faces
    /// of a mesh keeps it from one triangle to the next.
    pub id: u32,
}

/// What a pair remembers for its next frame. It sways close choices, so snapshots must hold it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PairCache {
    feature: hulls::Feature,
    /// Along the feature's axis, when that was last searched for or the overlap was shallow.
    separation: f32,
}

/// One thread's working memory. Nothing in it outlasts a call.
#[derive(Debug)]
pub(crate) struct ContactScratch {
    clipper: Clipper,
    hulls: hulls::Search,
    mesh: mesh::Survey,
}

impl ContactScratch {
    pub fn new(simd: Simd) -> Self {
        let (clipper, mesh) = Default::default();
        Self { clipper, hulls: hulls::Search::new(simd), mesh }
    }

    /// Takes the memory for any two hulls, and for one among many triangles.
    pub fn reserve(&mut self) {
        let count = 3 * super::MAX_HULL_VERTICES;
        self.clipper.reserve(count);
        self.hulls.reserve(count);
        self.mesh.reserve(count / 3);
    }
}

impl Default for ContactScratch {
    fn default() -> Self {
        Self::new(Simd::detect(u32::MAX))
    }
}

/// Appends the manifolds of two shapes that are at most `margin` metres apart. Shapes without a
/// volume give none against each other.
pub(crate) fn collide(
    a: &Shape,
    b: &Shape,
    b_in_a: Isometry,
    margin: f32,
    cache: &mut PairCache,
    scratch: &mut ContactScratch,
    out: &mut Vec<Manifold>,
) {
    let first = out.len();
    match (a.kind(), b.kind()) {
        (Kind::Compound(compound), _) => {
            compound.visit(&b.bounds().transformed(&b_in_a).grown(margin), |part, child| {
                let (first, frame) = (out.len(), child.frame.inverse() * b_in_a);
                collide(&child.shape, b, frame, margin, &mut PairCache::default(), scratch, out);
                for manifold in &mut out[first..] {
                    manifold.transform(&child.frame);
                    manifold.parts[0] = part;
                }
            });
        }
        (_, Kind::Compound(compound)) => {
            let near = a.bounds().transformed(&b_in_a.inverse()).grown(margin);
            compound.visit(&near, |part, child| {
                let (first, frame) = (out.len(), b_in_a * child.frame);
                collide(a, &child.shape, frame, margin, &mut PairCache::default(), scratch, out);
                out[first..].iter_mut().for_each(|manifold| manifold.parts[1] = part);
            });
        }
        _ if rank(a) >= rank(b) => {
            collide_ranked(a, b, Placement::BInA(b_in_a), margin, cache, scratch, out);
        }
        _ => {
            collide_ranked(b, a, Placement::AInB(b_in_a), margin, cache, scratch, out);
            for manifold in &mut out[first..] {
                manifold.transform(&b_in_a);
                manifold.normal = -manifold.normal;
                manifold.parts.reverse();
            }
        }
    }
}

/// A pair is worked out in the frame of the shape that ranks higher.
fn rank(shape: &Shape) -> u8 {
    match shape.kind() {
        Kind::Hull(_) => 3,
        Kind::Cylinder { .. } => 2,
        Kind::Sphere { .. } | Kind::Capsule { .. } => 1,
        Kind::Compound(_) | Kind::Plane(_) | Kind::Triangles(_) => 0,
    }
}

/// A relative pose as it was given: inverting one twice would cost a far body its last bits.
#[derive(Clone, Copy)]
enum Placement {
    BInA(Isometry),
    AInB(Isometry),
}

#[inline]
fn collide_ranked(
    a: &Shape,
    b: &Shape,
    placement: Placement,
    margin: f32,
    cache: &mut PairCache,
    scratch: &mut ContactScratch,
    out: &mut Vec<Manifold>,
) {
    let ContactScratch { clipper, hulls, mesh } = scratch;
    let Some(solid) = Solid::of(a, Isometry::IDENTITY) else { return };
    let b_in_a = || match placement {
        Placement::BInA(frame) => frame,
        Placement::AInB(frame) => frame.inverse(),
    };
    let slop = slop(a).min(slop(b));
    let normal = match b.kind() {
        Kind::Triangles(triangles) => {
            let body = mesh::Body::new(a, solid, placement, margin);
            return mesh.collide(&body, triangles, clipper, out);
        }
        Kind::Plane(plane) => {
            let frame = b_in_a();
            let normal = frame.rotation * plane.normal;
            let plane = Plane { normal, offset: plane.offset + normal.dot(frame.position) };
            clipper.rest_on(&solid, plane, margin, slop);
            Some(-normal)
        }
        _ => {
            let Some(other) = Solid::of(b, b_in_a()) else { return };
            let pair = Pair { a: &solid, b: &other, margin, slop };
            match (solid.form, other.form) {
                (Form::Hull(a), Form::Hull(b)) => hulls.touch(&pair, [a, b], cache, clipper),
                _ => axes::touch(&pair, clipper).map(|axis| axis.normal),
            }
        }
    };
    if let Some(normal) = normal.filter(|_| !clipper.points.is_empty()) {
        let points = reduce::to_four(&clipper.points, normal, slop);
        out.push(Manifold { normal, points, parts: [0; 2] });
    }
}

/// The distance, in metres, within which two choices are equally good for a convex shape. It is
/// above the trembling of a body at rest, and below what an eye can see.
#[inline]
fn slop(shape: &Shape) -> f32 {
    const SHARE_OF_LENGTH: f32 = 1e-3;
    const MOST: f32 = 5e-4;
    (shape.bounds().size().max_element() * SHARE_OF_LENGTH).min(MOST)
}

impl Manifold {
    fn transform(&mut self, frame: &Isometry) {
        self.normal = frame.rotation * self.normal;
        self.points.iter_mut().for_each(|point| point.position = frame.transform(point.position));
    }
}
