//! Casts of shapes and rays.

use glam::DVec3;

use super::piece::Piece;
use super::ray::Ray;
use super::{Hit, Probe, StartOverlap, TOUCH_DISTANCE, in_reach};
use crate::collision::convex::Sweep;
use crate::collision::{Convex, Separation, Shape};

/// Motion within this sine of a surface runs along it: sliding leaves that much in floats.
const PARALLEL_SINE: f64 = 1e-6;
/// Hits this near each other along a cast, in metres, are one: two faces at their common edge.
pub(super) const TIE_DISTANCE: f64 = 1e-6;

impl Shape {
    /// The first hit of the segment from `origin` to `origin + translation`. It cannot slip between
    /// triangles that share an edge or a corner.
    pub fn cast_ray(&self, origin: DVec3, translation: DVec3, start: StartOverlap) -> Option<Hit> {
        if !in_reach(origin) || !in_reach(translation) {
            return None;
        }
        let (ray, point) = (Ray::new(origin, translation), Convex::point(origin));
        let mut cast = Cast::new(translation, start);
        self.pieces_along([origin; 2], translation, cast.limit, |part, piece| {
            match ray.sweep(piece, cast.limit) {
                Sweep::Miss => {}
                Sweep::Start => cast.begin(&point, piece, [part, 0]),
                Sweep::Hit { fraction, normal, on_b } => {
                    let contact = Separation { distance: 0.0, normal, on_b };
                    cast.offer(fraction, &contact, normal, [part, 0]);
                }
            }
            cast.limit
        });
        cast.best
    }

    /// The first hit of a probe that moves by `translation` without turning. It never catches on
    /// the inner edges of a surface that it slides along.
    pub fn cast_shape(
        &self,
        probe: &Probe<'_>,
        translation: DVec3,
        start: StartOverlap,
    ) -> Option<Hit> {
        if !in_reach(translation) {
            return None;
        }
        let mut cast = Cast::new(translation, start);
        for (probe_part, convex) in probe.parts() {
            self.pieces_along(convex.extent(), translation, cast.limit, |part, piece| {
                cast.try_piece(&convex, piece, [part, probe_part]);
                cast.limit
            });
        }
        cast.best
    }

    /// The same for a triangle, which hits nothing that it starts in.
    pub(crate) fn cast_triangle(&self, corners: [DVec3; 3], translation: DVec3) -> Option<Hit> {
        if !in_reach(translation) || !corners.into_iter().all(in_reach) {
            return None;
        }
        let (convex, mut cast) =
            (Convex::fine_triangle(corners), Cast::new(translation, StartOverlap::Ignore));
        self.pieces_along(convex.extent(), translation, cast.limit, |part, piece| {
            cast.try_piece(&convex, piece, [part, 0]);
            cast.limit
        });
        cast.best
    }
}

/// A cast under way.
pub(super) struct Cast {
    translation: DVec3,
    length: f64,
    start: StartOverlap,
    pub best: Option<Hit>,
    /// Whether `best` is an overlap across a hidden edge, which any other overlap replaces.
    is_stopgap: bool,
    /// The greatest fraction that is still of interest.
    pub limit: f64,
}

impl Cast {
    #[inline]
    pub fn new(translation: DVec3, start: StartOverlap) -> Self {
        let length = translation.length();
        Self { translation, length, start, best: None, is_stopgap: false, limit: 1.0 }
    }

    #[inline]
    fn enters(&self, normal: DVec3) -> bool {
        normal.dot(self.translation) < -PARALLEL_SINE * self.length
    }

    #[inline]
    pub fn try_piece(&mut self, convex: &Convex<'_>, piece: Piece<'_>, parts: [u32; 2]) {
        match piece.sweep(convex, self.translation, self.limit) {
            Sweep::Miss => {}
            Sweep::Start => self.begin(convex, piece, parts),
            Sweep::Hit { fraction, normal, on_b } => {
                let centre = convex.centre + self.translation * fraction;
                let contact = Separation { distance: 0.0, normal, on_b };
                let face_normal = piece.face_normal(&contact, centre, -self.translation);
                if self.enters(face_normal) || !piece.is_on_hidden_edge(&contact, centre) {
                    self.offer(fraction, &contact, face_normal, parts);
                }
            }
        }
    }

    /// Deals with a piece that is touched or overlapped before any motion.
    fn begin(&mut self, convex: &Convex<'_>, piece: Piece<'_>, parts: [u32; 2]) {
        let Some(mut contact) = piece.separation(convex, f64::MAX) else { return };
        let overlaps = contact.distance < -TOUCH_DISTANCE;
        let reported = overlaps && self.start == StartOverlap::Report;
        if overlaps && self.start == StartOverlap::Ignore {
            return;
        }
        let mut face_normal = piece.face_normal(&contact, convex.centre, -self.translation);
        let mut is_stopgap = false;
        if overlaps && piece.is_hidden(&contact, convex.centre) {
            is_stopgap = !piece.bears(convex, &contact);
            if is_stopgap && !reported && !self.enters(contact.normal) {
                return;
            }
            contact = piece.lift(convex, &contact);
            face_normal = contact.normal;
        }
        let slides =
            || !self.enters(face_normal) && piece.is_on_hidden_edge(&contact, convex.centre);
        if !reported && (!self.enters(contact.normal) || slides()) {
            return;
        }
        if !overlaps {
            return self.offer(0.0, &contact, face_normal, parts);
        }
        let depth = -contact.distance.min(-TOUCH_DISTANCE) as f32;
        let deepest = self.best.filter(Hit::started_in_overlap);
        if deepest.is_none_or(|best| (!is_stopgap, depth) > (!self.is_stopgap, best.depth)) {
            self.best = Some(Hit { depth, ..hit(0.0, &contact, face_normal, parts) });
            (self.is_stopgap, self.limit) = (is_stopgap, 0.0);
        }
    }

    /// Keeps a hit if it is the first. Of two at one place, it keeps the face that most opposes the
    /// cast, which on a stair's edge is the tread for a cast downwards.
    #[inline]
    fn offer(&mut self, fraction: f64, contact: &Separation, face_normal: DVec3, parts: [u32; 2]) {
        let tie = TIE_DISTANCE / self.length;
        let mut next = hit(fraction.min(1.0), contact, face_normal, parts);
        if let Some(best) = self.best {
            if best.started_in_overlap() {
                return;
            }
            if fraction >= best.fraction - tie {
                let opposes = |hit: &Hit| hit.face_normal.as_dvec3().dot(self.translation);
                let winner = if opposes(&next) < opposes(&best) { next } else { best };
                next = Hit { fraction: next.fraction.min(best.fraction), ..winner };
            }
        }
        self.limit = (next.fraction + tie).min(1.0);
        self.best = Some(next);
    }
}

#[inline]
pub(super) fn hit(fraction: f64, contact: &Separation, face_normal: DVec3, parts: [u32; 2]) -> Hit {
    Hit {
        fraction,
        point: contact.on_b,
        normal: contact.normal.as_vec3(),
        face_normal: face_normal.as_vec3(),
        part: parts[0],
        probe_part: parts[1],
        depth: 0.0,
    }
}
