//! One garment over another. The inner has taken its step, and the outer is kept in front of it.
//!
//! Contacts go by signed distance, so they hold no memory, and what has crossed comes back out.

use glam::Vec3;

use super::clusters::Clusters;
use super::near::{blend, from_foot, on_plane};
use super::sheet::{NONE, corners};
use super::touch::{Place, Touch};
use super::{Moving, Sheet};
use crate::simd::Point;

/// How far behind the inner garment the outer is still fetched from, in metres at a scale of 1.
const RECOVERY_DEPTH: f32 = 0.12;
/// The most faces that a contact crosses when it is brought up to date.
const MAX_WALK: u32 = 4;

/// A garment's faces, and which side of each particle is its front.
#[derive(Clone, Copy)]
pub(crate) struct Garment<'a> {
    pub sheet: &'a Sheet,
    pub sides: &'a [f32],
}

/// How much of the contacts to find anew in a substep.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Renewal {
    Nothing,
    /// Each slides to its nearest point.
    Places,
    Everything,
}

/// The point of one garment that is nearest to a particle of the other.
#[derive(Clone, Copy, Debug)]
struct Facing {
    particle: u32,
    face: u32,
    weights: Vec3,
    /// Towards the garment's front, or zero if the particle is beside it or faces it.
    normal: Vec3,
}

/// One of the two garments.
#[derive(Debug, Default)]
struct Party {
    normals: Vec<Point>,
    clusters: Clusters,
    /// What the other's particles face of this one.
    facings: Vec<Facing>,
}

#[derive(Debug, Default)]
pub(crate) struct Layer {
    /// The inner garment at the end of the frame, and how far it came.
    path: Vec<[Point; 2]>,
    now: Vec<Point>,
    inner: Party,
    outer: Party,
}

impl Layer {
    /// Takes where each particle of the inner garment begins and ends the frame.
    pub fn begin(&mut self, path: impl Iterator<Item = [Vec3; 2]>) {
        self.path.clear();
        self.path.extend(path.map(|[from, to]| [to.into(), (to - from).into()]));
    }

    /// Parts the two by `thickness`, in a substep that is a `share` of the frame.
    pub fn part(
        &mut self,
        particles: &mut Moving<'_>,
        [inner, outer]: [Garment<'_>; 2],
        [remaining, share]: [f32; 2],
        [thickness, scale]: [f32; 2],
        renewal: Renewal,
    ) {
        self.now.clear();
        self.now.extend(
            self.path.iter().map(|[to, way]| Point::from(to.xyz() - way.xyz() * remaining)),
        );
        let (under, over) = (&self.now[..], &particles.positions[..outer.sides.len()]);
        if renewal == Renewal::Everything {
            let reach = thickness + RECOVERY_DEPTH * scale;
            self.inner.search(inner, under, over, reach);
            self.outer.search(outer, over, under, reach);
        }
        if renewal >= Renewal::Places {
            self.inner.follow(inner.sheet, under, (over, &self.outer.normals), thickness, 1.0);
            self.outer.follow(outer.sheet, over, (under, &self.inner.normals), thickness, -1.0);
        }

        let way = |particle: u32| self.path[particle as usize][1].xyz() * share;
        for &Facing { particle, face, weights, normal } in &self.inner.facings {
            let (face, place) = (inner.sheet.faces[face as usize], Place::at(particle as usize));
            let depth = thickness
                - normal.dot(place.of(particles.positions) - blend(corners(under, face), weights));
            if depth > 0.0 && normal != Vec3::ZERO {
                particles
                    .part(place, Touch { normal, depth, motion: blend(face.map(way), weights) });
            }
        }
        // The inner one's ridges would otherwise poke between the outer one's particles.
        for &Facing { particle, face, weights, normal } in &self.outer.facings {
            let place =
                Place { particles: outer.sheet.faces[face as usize], weights: weights.into() };
            let depth = thickness
                - normal.dot(place.of(particles.positions) - under[particle as usize].xyz());
            if depth > 0.0 && normal != Vec3::ZERO {
                particles.part(place, Touch { normal, depth, motion: way(particle) });
            }
        }
    }
}

impl Party {
    /// Gives each of the `others` that is within reach a face at its nearest particle.
    fn search(&mut self, garment: Garment<'_>, own: &[Point], others: &[Point], reach: f32) {
        garment.sheet.find_normals(own, garment.sides, &mut self.normals);
        self.clusters.fit_points(own);
        self.facings.clear();
        self.facings.reserve(others.len());
        let mut guess = 0;
        for (particle, other) in (0..).zip(others) {
            let Some(nearest) = self.clusters.nearest(own, other.xyz(), reach, guess) else {
                continue;
            };
            guess = nearest;
            let face = garment.sheet.homes[nearest];
            if face != NONE {
                self.facings.push(Facing { particle, face, weights: Vec3::X, normal: Vec3::ZERO });
            }
        }
    }

    /// Slides each contact to its nearest point. The others belong on `side` of this garment.
    fn follow(
        &mut self,
        sheet: &Sheet,
        own: &[Point],
        (others, their_normals): (&[Point], &[Point]),
        thickness: f32,
        side: f32,
    ) {
        for facing in &mut self.facings {
            let point = others[facing.particle as usize].xyz();
            let offset = facing.walk(sheet, own, point);
            let normals = corners(&self.normals, sheet.faces[facing.face as usize]);
            let normal = blend(normals, facing.weights).normalize_or_zero();
            let height = normal.dot(offset);
            let aside = offset.length_squared() - height * height;
            // A fold of either garment faces the other, and would pull it the wrong way through.
            let agree = normal.dot(their_normals[facing.particle as usize].xyz()) >= 0.0;
            let counts = aside <= (thickness * thickness).max(height * height)
                && (agree || side * height > 0.0);
            facing.normal = if counts { normal } else { Vec3::ZERO };
        }
    }
}

impl Facing {
    /// Goes from face to face towards a point, and returns the way from the nearest place to it.
    #[inline]
    fn walk(&mut self, sheet: &Sheet, own: &[Point], point: Vec3) -> Vec3 {
        let (mut face, mut last, mut best) = (self.face, NONE, Vec3::INFINITY);
        for _ in 0..MAX_WALK {
            let triangle = corners(own, sheet.faces[face as usize]);
            let foot = on_plane(triangle, point);
            let weights = from_foot(triangle, point, foot);
            let offset = point - blend(triangle, weights);
            if offset.length_squared() < best.length_squared() {
                (self.face, self.weights, best) = (face, weights, offset);
            }
            let next = sheet.across[face as usize][foot.min_position()];
            if foot.min_element() >= 0.0 || next == NONE || next == last {
                break;
            }
            (last, face) = (face, next);
        }
        best
    }
}
