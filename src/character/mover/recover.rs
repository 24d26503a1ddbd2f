//! Getting out of what has come into the skin, or being crushed by it.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::Mover;
use super::slide::{STILL, Slide};
use crate::character::instance::Crusher;
use crate::character::planes::{Plane, nearest_allowed};
use crate::collision::StartOverlap;
use crate::scene::{Among, Hit, Owner};

/// Things may stay this many gaps inside the skin. The rest of the gap keeps sweeps clear of them.
const GIVE: f64 = 0.6;
/// It goes this much further out, in metres, so that rounding does not push it again.
const CLEAR: f64 = 1e-6;
/// A host names one way out of each thing, so the next may show only once that is taken.
const ROUNDS: usize = 4;
const MAX_PLANES: usize = 16;
/// It is squeezed out by at most this many times the depth: from between sides that open by 15°.
const MAX_SQUEEZE: f64 = 4.0;
/// A crusher's way out that has turned further than this cosine would put it through or aside.
const SAME_WAY: f32 = 0.7;
/// Planes whose normals have a greater cosine are one.
const SAME_PLANE: f64 = 0.99999;

/// What it overlaps at one place. Those past the limit wait for the next round.
type Overlaps = ArrayVec<Hit, MAX_PLANES>;

/// The places that are known to be out, measured from where it began.
struct WayOut {
    start: DVec3,
    planes: ArrayVec<Plane, MAX_PLANES>,
    /// The furthest that it may go, in metres.
    limit: f64,
}

impl Mover<'_> {
    /// Moves out of all but loose bodies, which its stand-in holds off instead.
    pub(super) fn recover(&mut self) {
        let mut overlaps = self.overlaps();
        if overlaps.iter().any(|hit| self.is_character(hit.owner)) {
            self.make_way(&overlaps);
            overlaps = self.fixed_overlaps();
        }
        if overlaps.is_empty() {
            self.state.crusher = None;
            return;
        }
        let mut way = WayOut { start: self.at(), planes: ArrayVec::new(), limit: 0.0 };
        self.state.stance.lean = glam::Vec3::ZERO;
        let solid = self.solid;
        for _ in 0..ROUNDS {
            let before = self.at();
            overlaps.iter().for_each(|hit| self.learn(hit, &mut way));
            (self.solid.loose, self.solid.characters) = (false, false);
            self.leave(&mut way);
            self.solid = solid;
            if self.at() == before {
                break;
            }
            overlaps = self.fixed_overlaps();
            if overlaps.is_empty() {
                break;
            }
        }
        self.pinned = !overlaps.is_empty();
        self.state.crusher = self.crusher_among(&overlaps);
        let mut crushing = overlaps
            .iter()
            .filter(|hit| self.state.crusher.is_some_and(|it| it.owner == hit.owner));
        if crushing.all(|hit| self.has_passed(hit)) {
            // Or it would be taken for a floor.
            self.solid.except = self.state.crusher.map(|crusher| crusher.owner);
        }
    }

    /// Steps out of other characters. They do the same, so in a crush each takes half of the way.
    fn make_way(&mut self, overlaps: &[Hit]) {
        let others = overlaps.iter().filter(|hit| self.is_character(hit.owner));
        let share = if others.clone().count() == 1 { 1.0 } else { 0.5 };
        let push: DVec3 = others.map(|hit| hit.normal.as_dvec3() * (CLEAR - hit.separation)).sum();
        let solid = self.solid;
        self.solid.characters = false;
        self.state.pose.position = self.finish(Slide::free(self.at(), push * share));
        self.solid = solid;
    }

    fn is_character(&self, owner: Owner) -> bool {
        self.vicinity.body(owner).is_some_and(|body| body.stands_in())
    }

    /// Whether an overlap is with its crusher, which has since come past its middle.
    fn has_passed(&self, hit: &Hit) -> bool {
        let way = self.state.crusher.filter(|it| it.owner == hit.owner).and_then(|it| it.way);
        way.is_some_and(|way| way.dot(hit.normal) < SAME_WAY)
    }

    fn fixed_overlaps(&mut self) -> Overlaps {
        let mut overlaps = self.overlaps();
        overlaps.retain(|hit| !self.is_character(hit.owner));
        overlaps
    }

    /// Makes room for a new shape within `nudge` metres of where it is, and says whether it could.
    pub fn fit(mut self, nudge: f64) -> bool {
        let start = self.at();
        self.recover();
        let (frame, mut is_blocked) = (self.frame_at(self.at()), false);
        // Loose bodies come through the skin, and rest against the shape.
        for (margin, loose) in [(self.sweep_margin(), false), (0.0, true)] {
            let tolerance = if loose { self.build.gap } else { CLEAR };
            self.vicinity.overlap(
                frame,
                margin,
                Among { loose, except: None, ..self.solid },
                &mut |hit| {
                    is_blocked |= hit.separation < -tolerance;
                },
            );
        }
        !is_blocked && self.at().distance(start) <= nudge
    }

    fn overlap_margin(&self) -> f64 {
        self.build.skin - GIVE * self.build.gap
    }

    fn overlaps(&mut self) -> Overlaps {
        let (frame, margin) = (self.frame_at(self.at()), self.overlap_margin() as f32);
        let mut found = Overlaps::new();
        self.vicinity.overlap(frame, margin, Among { loose: false, ..self.solid }, &mut |hit| {
            if hit.overlaps() {
                _ = found.try_push(*hit);
            }
        });
        found
    }

    fn learn(&mut self, hit: &Hit, way: &mut WayOut) {
        if self.has_passed(hit) {
            return;
        }
        let (normal, depth) =
            self.way_of_fast(hit).unwrap_or((hit.normal.as_dvec3(), -hit.separation));
        way.add(normal, normal.dot(self.at() - way.start) + depth + CLEAR);
        // One that was put deep into something at rest takes any way out that there is.
        let is_stuck =
            depth > self.build.skin && self.state.crusher.is_none() && !is_advancing(hit);
        way.limit =
            way.limit.max(MAX_SQUEEZE * depth).max(if is_stuck { self.build.height } else { 0.0 });
    }

    /// The way and depth by which a fast thing came in. It may be past the character's middle, from
    /// where the shortest way out is behind it.
    fn way_of_fast(&mut self, hit: &Hit) -> Option<(DVec3, f64)> {
        let travel = (hit.velocity * self.dt).as_dvec3();
        if travel.length() < 0.5 * self.build.radius {
            return None;
        }
        let (from, margin) = (self.frame_at(self.at()) + travel, self.overlap_margin() as f32);
        let start = StartOverlap::Ignore;
        // From a skin further back, since it may have been touching.
        let more = travel.normalize() * self.build.skin;
        let met = self.vicinity.cast(from + more, -(travel + more), margin, start, self.solid)?;
        let normal = (met.owner == hit.owner).then_some(met.normal.as_dvec3())?;
        self.solid.except = Some(hit.owner);
        Some((normal, normal.dot(travel + more) * (1.0 - met.fraction)))
    }

    /// Sweeps to the nearest place that is out, and learns of what is in the way.
    fn leave(&mut self, way: &mut WayOut) {
        for _ in 0..ROUNDS {
            let goal = nearest_allowed(DVec3::ZERO, &way.planes);
            let Some(goal) = goal.filter(|goal| goal.length() <= way.limit + CLEAR) else { return };
            let (direction, length) = (way.start + goal - self.at()).normalize_and_length();
            if length < STILL {
                return;
            }
            let Some(touch) = self.sweep(self.at(), direction, length) else {
                self.state.pose.position = way.start + goal;
                return;
            };
            if touch.distance > STILL {
                self.state.pose.position += direction * touch.distance;
            }
            way.add(touch.normal, touch.normal.dot(self.at() - way.start));
        }
    }

    fn crusher_among(&self, overlaps: &[Hit]) -> Option<Crusher> {
        let is_through = |hit: &&Hit| -hit.separation > self.overlap_margin();
        let is_still =
            |it: &Crusher| overlaps.iter().filter(is_through).any(|hit| hit.owner == it.owner);
        self.state.crusher.filter(is_still).or_else(|| {
            let blame = |hit: &Hit| (is_advancing(hit), -hit.separation);
            let hit = overlaps
                .iter()
                .filter(is_through)
                .reduce(|a, b| if blame(b) > blame(a) { b } else { a })?;
            Some(Crusher {
                owner: hit.owner,
                user_data: hit.user_data,
                way: is_advancing(hit).then_some(hit.normal),
            })
        })
    }
}

impl WayOut {
    fn add(&mut self, normal: DVec3, offset: f64) {
        let (normal, length) = normal.normalize_and_length();
        let plane = Plane { normal, offset: offset / length };
        match self.planes.iter_mut().find(|known| known.normal.dot(normal) > SAME_PLANE) {
            Some(known) if known.offset < plane.offset => *known = plane,
            Some(_) => {}
            None => _ = self.planes.try_push(plane),
        }
    }
}

fn is_advancing(hit: &Hit) -> bool {
    hit.velocity.dot(hit.normal) > 0.0
}
