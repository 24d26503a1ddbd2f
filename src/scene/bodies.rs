//! The answers of a world's own bodies.
//!
//! The trees only rule bodies out. Each that is left is asked in its own frame, in doubles, and
//! ties go to the oldest, so no answer depends on the trees' history.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use glam::{DQuat, DVec3, Quat, Vec3};

use super::{Cast, Closest, Filter, Hit, Include, MAX_CLUSTER, Overlap, Owner, Subject};
use crate::collision::{self, Probe, Proximity, Trail};
use crate::handle::Handle;
use crate::math::{Bounds, MAX_COORDINATE, Pose};
use crate::rigid::{Body, RigidSystem};

/// Every cull leaves this much room, in metres: far more than an exact query can be out.
const SLACK: f64 = 1e-4;
/// A search for the closest body first looks this far, in metres, and then ever further.
const FIRST_REACH: f64 = 1.0;
const REACH_GROWTH: f64 = 4.0;
/// Further than any two places in a world are apart, in metres.
const MAX_REACH: f64 = 4.0 * MAX_COORDINATE;
/// How many bodies an overlap puts in order on the stack. With more, it walks the trees again.
const SORTED_AT_ONCE: usize = 1024;

pub(super) type Entry = (Handle<Body>, Body);

#[derive(Clone, Copy)]
pub(super) struct Bodies<'a>(pub &'a RigidSystem);

impl<'a> Bodies<'a> {
    pub fn cast(self, cast: &Cast<'_>) -> Option<Hit> {
        if !cast.filter.includes(Include::BODIES) {
            return None;
        }
        self.cast_where(cast, &|(handle, body)| cast.filter.admits(*handle, body))
    }

    /// A cast with a rule in place of its filter.
    pub fn cast_where(self, cast: &Cast<'_>, admits: &dyn Fn(&Entry) -> bool) -> Option<Hit> {
        let Cast { subject, translation, filter, .. } = cast;
        let (centre, half_extents) = float_box(subject, *translation);
        let mut best = Best::default();
        for tree in self.0.trees(filter.mask()) {
            tree.cast(centre, translation.as_vec3(), half_extents, |slot| {
                let entry = self.entry(slot);
                if admits(entry)
                    && let Some(hit) = Frame::of(entry).cast(cast, None)
                {
                    best.offer(entry, hit);
                }
                best.hit.as_ref().map_or(1.0, |hit| hit.fraction as f32)
            });
        }
        best.hit
    }

    /// Answers up to [`MAX_CLUSTER`] casts that have one filter, in one walk of the trees.
    pub fn cast_cluster(self, casts: &[Cast<'_>], trails: &mut [Trail], hits: &mut [Option<Hit>]) {
        hits.fill(None);
        let Some(Cast { filter, .. }) = casts.first() else { return };
        let swept = |cast: &Cast<'_>| {
            let (centre, half_extents) = float_box(&cast.subject, cast.translation);
            let ends = Bounds::of([centre, centre + cast.translation.as_vec3()]);
            Bounds { min: ends.min - half_extents, max: ends.max + half_extents }
        };
        let mut boxes = ArrayVec::<_, MAX_CLUSTER>::new();
        casts.iter().for_each(|cast| boxes.push(swept(cast)));
        let all = boxes.iter().fold(boxes[0], |all, next| all.union(next));
        let mut struck = [None::<&Body>; MAX_CLUSTER];
        self.each_admitted(all, filter, |_, entry| {
            let (frame, body) = (Frame::of(entry), &entry.1);
            for index in (0..casts.len()).filter(|&index| boxes[index].meets(&body.bounds())) {
                let Some(hit) = frame.cast(&casts[index], trails.get_mut(index)) else { continue };
                let beats = |(best, its): (&Hit, &Body)| {
                    (hit.rank(), body.key()) < (best.rank(), its.key())
                };
                if hits[index].as_ref().zip(struck[index]).is_none_or(beats) {
                    (hits[index], struck[index]) = (Some(hit), Some(body));
                }
            }
        });
        for (trail, body) in trails.iter_mut().zip(struck) {
            body.inspect(|body| trail.follow(body.shape()));
        }
    }

    pub fn closest(self, query: &Closest<'_>) -> Option<Hit> {
        if !query.filter.includes(Include::BODIES) {
            return None;
        }
        let around = float_bounds(&query.subject);
        let max_distance = query.max_distance.min(MAX_REACH);
        let mut reach = FIRST_REACH.min(max_distance);
        loop {
            let mut best = Best::default();
            self.each_admitted(grown(around, reach), &query.filter, |_, entry| {
                let wanted = |hit: &Hit| reach.min(hit.separation.max(0.0) + SLACK);
                let reach = best.hit.as_ref().map_or(reach, wanted);
                if entry.1.bounds().meets(&grown(around, reach)) {
                    let frame = Frame::of(entry);
                    if let Some(nearest) = frame.nearest(&query.subject, reach) {
                        best.offer(entry, frame.proximity(&nearest));
                    }
                }
            });
            if best.hit.is_some() || reach == max_distance {
                return best.hit;
            }
            reach = (reach * REACH_GROWTH).min(max_distance);
        }
    }

    /// Visits the oldest body first.
    pub fn overlap(self, query: &Overlap<'_>, visit: &mut dyn FnMut(&Hit)) {
        if !query.filter.includes(Include::BODIES) {
            return;
        }
        self.each_near_in_order(float_bounds(&query.subject), &query.filter, |entry| {
            let frame = Frame::of(entry);
            let mut deepest = None::<Proximity>;
            match frame.local(&query.subject) {
                Subject::Point(point) => deepest = entry.1.shape().closest_point(point, 0.0),
                Subject::Shape(probe) => {
                    entry.1.shape().overlap(&probe, |part| {
                        if query.each_part {
                            visit(&frame.proximity(part));
                        } else if deepest.is_none_or(|deepest| part.distance < deepest.distance) {
                            deepest = Some(*part);
                        }
                    });
                }
            }
            if let Some(deepest) = deepest {
                visit(&frame.proximity(&deepest));
            }
        });
    }

    #[inline]
    pub fn entry(self, slot: u32) -> &'a Entry {
        &self.0.bodies.tracked()[self.0.bodies.index_at(slot)]
    }

    /// Visits bodies whose boxes meet `bounds`, and among them all that are on a layer in `mask`,
    /// with their slots, in no order that can be relied on.
    #[inline]
    pub fn each_near(self, bounds: Bounds, mask: u32, mut visit: impl FnMut(u32, &'a Entry)) {
        for tree in self.0.trees(mask) {
            tree.query(bounds, |slot| {
                let entry = self.entry(slot);
                if entry.1.bounds().meets(&bounds) {
                    visit(slot, entry);
                }
                ControlFlow::Continue(())
            });
        }
    }

    fn each_admitted(
        self,
        bounds: Bounds,
        filter: &Filter<'_>,
        mut visit: impl FnMut(u32, &'a Entry),
    ) {
        self.each_near(bounds, filter.mask(), |slot, entry| {
            if filter.admits(entry.0, &entry.1) {
                visit(slot, entry);
            }
        });
    }

    fn each_near_in_order(
        self,
        bounds: Bounds,
        filter: &Filter<'_>,
        mut visit: impl FnMut(&Entry),
    ) {
        let mut found = ArrayVec::<u32, SORTED_AT_ONCE>::new();
        let key = |slot: &u32| self.entry(*slot).1.key();
        let mut keys = 0..u64::MAX;
        while !keys.is_empty() {
            self.each_admitted(bounds, filter, |slot, (_, body)| {
                if found.is_full() {
                    // The youngest quarter must wait for another walk.
                    let kept = SORTED_AT_ONCE / 4 * 3;
                    keys.end = key(found.select_nth_unstable_by_key(kept, key).1);
                    found.truncate(kept);
                }
                if keys.contains(&body.key()) {
                    found.push(slot);
                }
            });
            found.sort_unstable_by_key(key);
            found.drain(..).for_each(|slot| visit(self.entry(slot)));
            keys = keys.end..u64::MAX;
        }
    }
}

/// The nearest hit so far, and the key of its body.
#[derive(Default)]
struct Best {
    hit: Option<Hit>,
    key: u64,
}

impl Best {
    #[inline]
    fn offer(&mut self, (_, body): &Entry, hit: Hit) {
        if self.hit.as_ref().is_none_or(|best| (hit.rank(), body.key()) < (best.rank(), self.key)) {
            *self = Self { hit: Some(hit), key: body.key() };
        }
    }
}

/// Takes questions into a body's frame, and answers out of it.
pub(super) struct Frame<'a> {
    handle: Handle<Body>,
    body: &'a Body,
    position: DVec3,
    pub rotation: DQuat,
    /// Most of a level is not, and needs no sums.
    turned: bool,
}

impl<'a> Frame<'a> {
    #[inline]
    pub fn of((handle, body): &'a Entry) -> Self {
        let Pose { position, rotation } = body.pose();
        let turned = rotation != Quat::IDENTITY;
        let rotation = if turned { rotation.as_dquat().normalize() } else { DQuat::IDENTITY };
        Self { handle: *handle, body, position, rotation, turned }
    }

    #[inline(always)]
    fn local<'s>(&self, subject: &Subject<'s>) -> Subject<'s> {
        match subject {
            Subject::Point(point) => Subject::Point(self.local_vector(*point - self.position)),
            Subject::Shape(probe) => Subject::Shape(self.local_probe(probe)),
        }
    }

    #[inline]
    pub fn local_probe<'s>(&self, probe: &Probe<'s>) -> Probe<'s> {
        let position = self.local_vector(probe.pose.position - self.position);
        let rotation = (self.rotation.conjugate() * probe.pose.rotation.as_dquat()).as_quat();
        Probe { pose: Pose { position, rotation }, ..*probe }
    }

    #[inline]
    pub fn local_vector(&self, vector: DVec3) -> DVec3 {
        if self.turned { self.rotation.conjugate() * vector } else { vector }
    }

    #[inline]
    fn world_vector(&self, vector: DVec3) -> DVec3 {
        // Adding zero turns −0 into 0.
        if self.turned { self.rotation * vector } else { vector + 0.0 }
    }

    #[inline(always)]
    fn cast(&self, cast: &Cast<'_>, trail: Option<&mut Trail>) -> Option<Hit> {
        let (shape, translation) = (self.body.shape(), self.local_vector(cast.translation));
        let hit = match (self.local(&cast.subject), trail) {
            (Subject::Point(from), Some(trail)) => {
                trail.cast_ray(shape, from, translation, cast.start)
            }
            (Subject::Point(from), None) => shape.cast_ray(from, translation, cast.start),
            (Subject::Shape(probe), _) => shape.cast_shape(&probe, translation, cast.start),
        };
        hit.map(|hit| self.hit(&hit))
    }

    fn nearest(&self, subject: &Subject<'_>, reach: f64) -> Option<Proximity> {
        match self.local(subject) {
            Subject::Point(point) => self.body.shape().closest_point(point, reach),
            Subject::Shape(probe) => self.body.shape().distance(&probe, reach),
        }
    }

    #[inline]
    pub fn hit(&self, hit: &collision::Hit) -> Hit {
        let collision::Hit { fraction, point, normal, face_normal, part, probe_part, depth } = *hit;
        // Not a negation, which would give −0.
        let distance = 0.0 - f64::from(depth);
        let place = Proximity { distance, point, normal, face_normal, part, probe_part };
        Hit { fraction, ..self.proximity(&place) }
    }

    #[inline(always)]
    pub fn proximity(&self, local: &Proximity) -> Hit {
        let point = self.position + self.world_vector(local.point);
        let turned = |direction: Vec3| self.world_vector(direction.as_dvec3()).as_vec3();
        Hit {
            owner: Owner::Body(self.handle),
            user_data: self.body.label().user_data,
            fraction: 0.0,
            separation: local.distance,
            point,
            normal: turned(local.normal),
            face_normal: turned(local.face_normal),
            velocity: self.body.velocity_at(point),
            angular_velocity: self.body.velocity().angular,
            part: local.part,
            probe_part: local.probe_part,
            material: self.body.shape().material(local.part),
        }
    }
}

/// The centre and half extents of a box that holds a subject all along a translation, whatever
/// rounding them to floats does.
#[inline]
fn float_box(subject: &Subject<'_>, translation: DVec3) -> (Vec3, Vec3) {
    let (centre, half_extents) = match subject {
        Subject::Point(point) => (*point, DVec3::ZERO),
        Subject::Shape(Probe { shape, pose, margin }) => {
            let bounds = shape.bounds_at(pose.rotation.normalize()).grown(*margin);
            (pose.position + bounds.centre().as_dvec3(), bounds.size().as_dvec3() * 0.5)
        }
    };
    let magnitude = centre.abs() + translation.abs() + half_extents.max_element();
    let rounding = magnitude * f64::from(4.0 * f32::EPSILON);
    (centre.as_vec3(), (half_extents + rounding + SLACK).as_vec3())
}

fn float_bounds(subject: &Subject<'_>) -> Bounds {
    let (centre, half_extents) = float_box(subject, DVec3::ZERO);
    Bounds { min: centre - half_extents, max: centre + half_extents }
}

#[inline]
fn grown(bounds: Bounds, reach: f64) -> Bounds {
    bounds.grown(reach as f32 * (1.0 + 4.0 * f32::EPSILON))
}
