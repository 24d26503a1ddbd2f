//! Particles, and the faces between them, against rigid forms.
//!
//! A form is asked where it is nearest as the substep began, when the two were still apart. The plane
//! there holds at the substep's end however far either has moved, so nothing passes through.

use glam::{Affine3A, DVec3, Vec3};

use super::near::{blend, on_triangle};
use super::touch::{Place, Touch};
use super::{Arrived, Form, Mount, Sheet};
use crate::collision::{Shape, StartOverlap};
use crate::math::Bounds;
use crate::xpbd::CHUNK;

/// The least that particles keep from a form, in metres. Triangles have no inside to tell by.
const MIN_THICKNESS: f32 = 1e-3;
/// The share of the thickness that faces keep. With all of it, every face on a curve would touch.
pub(super) const FACE_SHARE: f32 = 0.5;
/// Edges may stretch to this many times the longest in a frame and still be found.
const STRETCH: f32 = 1.5;
/// The turns in which a face and a form each find their point that is nearest to the other's.
const FACE_ROUNDS: u32 = 3;
/// The most walls that a particle slides along in one substep.
const MAX_WALLS: u32 = 4;
/// A place with more of its weight on one corner is left to that particle.
const AT_CORNER: f32 = 0.97;

/// What a form answered, in its own frame. It serves while its particle stays near.
#[derive(Clone, Copy, Debug)]
struct Answer {
    at: Vec3,
    distance: f32,
    /// Zero if nothing was within `distance`.
    normal: Vec3,
}

impl Answer {
    const NONE: Self = Self { at: Vec3::ZERO, distance: f32::NEG_INFINITY, normal: Vec3::ZERO };

    #[inline]
    fn height(&self, point: Vec3) -> f32 {
        self.distance + self.normal.dot(point - self.at)
    }
}

/// A particle in the frame of the form in hand, at the start and the end of the substep.
#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    path: [Vec3; 2],
    /// It gets no nearer than this.
    clearance: f32,
}

/// Working memory for one deformable thing.
#[derive(Debug, Default)]
pub(crate) struct Sweeps {
    /// Around each chunk's path through the substep, and all the faces that it has a corner of.
    pub(super) boxes: Vec<Bounds>,
    /// For each form and chunk, where its answers are, once it has been near.
    slots: Vec<Option<u32>>,
    answers: Vec<[Answer; CHUNK]>,
    seen: Vec<Seen>,
    is_near: Vec<bool>,
    /// The longest that an edge is taken to be.
    span: f32,
}

/// One form in one substep.
struct Encounter<'a> {
    form: &'a Form,
    mount: &'a mut Mount,
    foothold: DVec3,
    into: [Affine3A; 2],
    thickness: f32,
    is_convex: bool,
}

impl Sweeps {
    /// Begins a frame. `longest` is the longest edge now.
    pub fn begin(&mut self, particles: usize, forms: usize, longest: f32) {
        self.slots.clear();
        self.slots.resize(forms * particles.div_ceil(CHUNK), None);
        self.answers.clear();
        self.seen.resize(if forms > 0 { particles } else { 0 }, Seen::default());
        self.span = STRETCH * longest;
    }

    /// Begins the contacts of a substep.
    pub fn bound(&mut self, particles: &Arrived<'_>) {
        let (count, margin) = (particles.inverse_masses.len(), self.span + particles.thickness);
        let paths =
            particles.previous[..count].chunks(CHUNK).zip(particles.positions.chunks(CHUNK));
        self.boxes.clear();
        self.boxes.extend(paths.map(|(from, to)| {
            let ends = from.iter().chain(&to[..from.len()]);
            Bounds::of(ends.map(|point| point.xyz())).grown(margin + MIN_THICKNESS)
        }));
    }

    /// Keeps particles and faces out of the form that has this `index` in the frame.
    pub fn meet(
        &mut self,
        particles: &mut Arrived<'_>,
        sheet: &Sheet,
        (index, form): (usize, &Form),
        mount: &mut Mount,
    ) {
        let foothold = mount.foothold();
        let mut encounter = Encounter {
            form,
            foothold,
            into: mount.inverse_frames(foothold),
            mount,
            thickness: particles.thickness.max(MIN_THICKNESS),
            is_convex: matches!(form, Form::Shape(shape) if shape.is_convex()),
        };
        let Bounds { min, max } = form.bounds();
        let [min, max] = [min, max].map(|corner| (corner.as_dvec3() - foothold).as_vec3());
        self.is_near.clear();
        self.is_near
            .extend(self.boxes.iter().map(|it| encounter.seen(it).meets(&Bounds { min, max })));

        let chunks = self.boxes.len();
        for chunk in (0..chunks).filter(|&chunk| self.is_near[chunk]) {
            let slot = *self.slots[index * chunks + chunk].get_or_insert_with(|| {
                self.answers.push([Answer::NONE; CHUNK]);
                self.answers.len() as u32 - 1
            });
            let own = self.answers[slot as usize].iter_mut().zip(&mut self.seen[chunk * CHUNK..]);
            for (particle, (answer, seen)) in (chunk * CHUNK..).zip(own) {
                *seen = encounter.meet_particle(particles, particle, answer, self.span);
            }
        }

        let slots = &self.slots[index * chunks..][..chunks];
        let corner = |particle: u32| {
            let (chunk, within) = (particle as usize / CHUNK, particle as usize % CHUNK);
            let slot = slots[chunk].filter(|_| self.is_near[chunk])?;
            let seen = &self.seen[particle as usize];
            (seen.clearance < self.span).then(|| (seen, &self.answers[slot as usize][within]))
        };
        for chunk in (0..chunks).filter(|&chunk| self.is_near[chunk]) {
            for &face in sheet.faces_of(chunk) {
                if let (Some(a), Some(b), Some(c)) =
                    (corner(face[0]), corner(face[1]), corner(face[2]))
                {
                    encounter.meet_face(particles, face, [a, b, c], self.span);
                }
            }
        }

        let (Form::Shape(shape), false) = (form, encounter.is_convex) else { return };
        for (chunk, slot) in slots.iter().enumerate().filter(|&(chunk, _)| self.is_near[chunk]) {
            let answers = &mut self.answers[slot.unwrap_or(0) as usize];
            for (particle, (answer, seen)) in
                (chunk * CHUNK..).zip(answers.iter_mut().zip(&self.seen[chunk * CHUNK..]))
            {
                encounter.guard(particles, shape, particle, seen.path[0], answer);
            }
        }
    }
}

impl Encounter<'_> {
    /// A box around another's way through the substep, as the form sees it.
    fn seen(&self, bounds: &Bounds) -> Bounds {
        let [before, now] = self.into.map(|into| {
            let centre = into.transform_point3(bounds.centre());
            let reach = into.matrix3.abs() * (bounds.size() * 0.5);
            Bounds { min: centre - reach, max: centre + reach }
        });
        before.union(&now)
    }

    #[inline]
    fn ask(&self, at: Vec3, reach: f32) -> Answer {
        let found = self.form.nearest(self.foothold + at.as_dvec3(), reach);
        let (distance, normal) = found.unwrap_or((reach, Vec3::ZERO));
        Answer { at, distance, normal }
    }

    /// Keeps a place `thickness` above a plane, and returns where it then is.
    #[inline]
    fn hold<const N: usize>(
        &mut self,
        particles: &mut Arrived<'_>,
        place: Place<N>,
        (plane, thickness): (&Answer, f32),
    ) -> Vec3 {
        let [into_before, into] = self.into;
        let point = place.of(particles.positions);
        let (local, back) = (into.transform_point3(point), into.matrix3.transpose());
        let touch = Touch {
            normal: back * plane.normal,
            depth: thickness - plane.height(local),
            motion: back * (into_before.transform_point3(point) - local),
        };
        particles.resolve(place, touch, Some(self.mount));
        into.transform_point3(place.of(particles.positions))
    }

    #[inline]
    fn meet_particle(
        &mut self,
        particles: &mut Arrived<'_>,
        particle: usize,
        answer: &mut Answer,
        span: f32,
    ) -> Seen {
        let (place, thickness) = (Place::at(particle), self.thickness);
        let start = self.into[0].transform_point3(particles.previous[particle].xyz());
        let mut end = self.into[1].transform_point3(particles.positions[particle].xyz());
        let (travel, mut strayed) = (start.distance(end), start.distance(answer.at));
        let is_stale = match answer.normal == Vec3::ZERO {
            true => answer.distance - strayed - travel < thickness + span,
            false => strayed > 0.5 * thickness.max(answer.distance - thickness),
        };
        if is_stale {
            (*answer, strayed) = (self.ask(start, thickness + 2.0 * span + 4.0 * travel), 0.0);
        }

        let clearance = answer.distance - strayed - travel;
        if answer.normal != Vec3::ZERO && answer.height(end) < thickness {
            end = self.hold(particles, place, (answer, thickness));
        }
        Seen { path: [start, end], clearance: clearance - thickness }
    }

    /// Keeps a particle from having crossed any of a shape's triangles. Its nearest plane says nothing
    /// of a second wall, as in a corner.
    #[inline]
    fn guard(
        &mut self,
        particles: &mut Arrived<'_>,
        shape: &Shape,
        particle: usize,
        start: Vec3,
        answer: &mut Answer,
    ) {
        let mut end = self.into[1].transform_point3(particles.positions[particle].xyz());
        if answer.at.distance(start) + start.distance(end) < answer.distance {
            return;
        }
        for walls in 0..=MAX_WALLS {
            let (from, way) = (self.foothold + start.as_dvec3(), end - start);
            let Some(hit) = shape.cast_ray(from, way.into(), StartOverlap::Ignore) else { break };
            *answer = Answer::NONE;
            if walls < MAX_WALLS {
                let wall = Answer {
                    at: (hit.point - self.foothold).as_vec3(),
                    distance: 0.0,
                    normal: hit.normal,
                };
                end = self.hold(particles, Place::at(particle), (&wall, self.thickness));
            } else if particles.inverse_masses[particle] > 0.0 {
                // In a cranny, it stops where it was.
                let back = self.into[1].matrix3.transpose() * -way;
                particles.positions[particle] += back.into();
                particles.velocities[particle] =
                    (particles.velocities[particle].xyz() + back / particles.h).into();
            }
        }
    }

    /// Finds the tip or ridge that would poke between a face's corners.
    #[inline]
    fn meet_face(
        &mut self,
        particles: &mut Arrived<'_>,
        face: [u32; 3],
        corners: [(&Seen, &Answer); 3],
        span: f32,
    ) {
        let thickness = FACE_SHARE * self.thickness;
        let [start, end] = [0, 1].map(|when| corners.map(|(seen, _)| seen.path[when]));
        let lowest = |plane: &Answer| {
            plane.height(end[0]).min(plane.height(end[1])).min(plane.height(end[2]))
        };
        let (mut worst, mut least) = (None, thickness);
        for (_, plane) in corners.iter().filter(|(_, plane)| plane.normal != Vec3::ZERO) {
            match lowest(plane) {
                height if height < least => (worst, least) = (Some(**plane), height),
                // All of a convex form lies behind any one of its planes.
                height if height >= thickness && self.is_convex => return,
                _ => {}
            }
        }
        let Some(mut plane) = worst else { return };

        let mut weights = Vec3::ZERO;
        for _ in 0..FACE_ROUNDS {
            weights = on_triangle(start, plane.at - plane.normal * plane.distance);
            let point = blend(start, weights);
            if point.distance(plane.at) < 0.1 * thickness {
                break;
            }
            plane = self.ask(point, thickness + 2.0 * span);
        }
        // Once a mesh has pierced the face, only its corners still know which side is out.
        let outwards: Vec3 = corners.iter().map(|(_, answer)| answer.normal).sum();
        if !self.is_convex && plane.normal.dot(outwards) < 0.0 {
            plane = Answer { distance: -plane.distance.abs(), normal: -plane.normal, ..plane };
        }
        let thickness = particles.eased(&face, thickness, plane.height(blend(start, weights)));
        let touches = plane.normal != Vec3::ZERO && plane.height(blend(end, weights)) < thickness;
        if touches && weights.max_element() < AT_CORNER {
            self.hold(
                particles,
                Place { particles: face, weights: weights.into() },
                (&plane, thickness),
            );
        }
    }
}
