//! Coming down, and what the character then stands on.

use glam::{DVec3, Vec3};

use super::slide::Slide;
use super::sweep::Touch;
use super::{Mover, WALL_SINE};
use crate::character::instance::Stance;
use crate::character::{Footing, Ground};
use crate::scene::Hit;

/// Ground nearer than this, in metres, is where it should be. Standing still then changes nothing.
const AT_REST: f64 = 1e-6;
/// Ground within this many gaps of the skin is touched.
const TOUCHING: f64 = 0.025;
/// Support is felt for this many gaps down a steep side.
const FEEL: f64 = 4.0;
/// To keep its ground, it may be turned aside by this much for each metre that it is snapped down.
const SNAP_DRIFT: f64 = 0.25;

/// Where a slide down steep sides ends, and on what.
struct Slip {
    at: DVec3,
    touch: Touch,
    /// Whether that bears it.
    is_support: bool,
}

impl Mover<'_> {
    /// Falls by up to `fall` metres, and by `snap` more if that ends on ground to stand on.
    pub(super) fn settle(&mut self, fall: f64, snap: f64) {
        let (start, was) = (self.at(), self.state.footing);
        let touching = fall + TOUCHING * self.build.gap;
        let lean = self.state.stance.lean.as_dvec3();
        let Some(touch) = self.feel_down(start, lean, touching + snap) else {
            return self.fly(start - self.up * fall);
        };
        let base = start + self.up * f64::from(self.state.stance.base);
        if self.is_walkable(touch.normal)
            && (was != Footing::Ground || self.is_in_reach(&touch, base))
        {
            self.rest_on(&touch);
            return self.stand(&touch, self.at(), touch.hit.point, touch.hit.face_normal);
        }

        let at = start - self.up * if touch.distance > AT_REST { touch.distance } else { 0.0 };
        let base = if was == Footing::Ground { base } else { at };
        let top = self.top_beyond(&touch, at, base);
        // What it mounted has a floor behind it. What it comes down onto may be a cliff's edge.
        if let Some(top) = top
            && (was == Footing::Ground && at == start || self.has_floor(&touch, at))
        {
            return self.stand(&touch, at, top.base, top.normal);
        }

        // It does not drop off a perch only because the top has gone out of sight, or it would
        // mount and drop by turns.
        let was_perched =
            self.state.ground.is_some_and(|it| !self.is_walkable(it.normal.as_dvec3()));
        if was == Footing::Ground
            && was_perched
            && touch.distance < self.build.gap
            && touch.rise > WALL_SINE
            && self.is_in_reach(&touch, base)
            && self.has_floor(&touch, at)
        {
            return self.stand(&touch, at, base, self.up.as_vec3());
        }

        let feel = FEEL * self.build.gap;
        let below = self.slip(at, &touch, feel + (snap - touch.distance.max(0.0)).max(0.0));
        let drift = self.across(below.at - at).length();
        if below.is_support && drift <= feel + SNAP_DRIFT * (at - below.at).dot(self.up) {
            return self.land(&below);
        }
        let holds =
            !self.settings.slides && touch.rise > WALL_SINE && top.is_none_or(|top| !top.is_edge);
        if holds && (touch.distance <= touching || was == Footing::Held) {
            self.cling(&touch, at, Footing::Held);
        } else if touch.distance > touching {
            self.fly(start - self.up * fall);
        } else {
            let slip = self.slip(at, &touch, (fall - touch.distance.max(0.0)).max(0.0));
            self.land(&slip);
        }
    }

    /// What lies under the feet at `from`. An edge that the skin is only just over is outside a
    /// sweep, so this feels for it from `lean` further on.
    pub(super) fn feel_down(&mut self, from: DVec3, lean: DVec3, length: f64) -> Option<Touch> {
        let leaning = (lean != DVec3::ZERO).then(|| self.sweep(from + lean, -self.up, length));
        let touch = match leaning.flatten().filter(|touch| !touch.hit.overlaps()) {
            Some(touch) => {
                Touch { distance: touch.distance - touch.normal.dot(lean) / touch.rise, ..touch }
            }
            None => self.sweep(from, -self.up, length)?,
        };
        (touch.distance <= length).then_some(touch)
    }

    /// Takes its stand at `at`, with steps measured from the height of `base`.
    pub(super) fn stand(&mut self, touch: &Touch, at: DVec3, base: DVec3, face_normal: Vec3) {
        let is_face = self.is_walkable(face_normal.as_dvec3());
        let face_normal = if is_face { face_normal } else { touch.hit.normal };
        let lean = self.state.stance.lean;
        self.cling(&Touch { hit: Hit { face_normal, ..touch.hit }, ..*touch }, at, Footing::Ground);
        self.state.stance = Stance { base: (base - at).dot(self.up) as f32, lean };
    }

    /// Closes the gap to walkable ground, or opens it.
    fn rest_on(&mut self, ground: &Touch) {
        let mut drop = ground.distance;
        if drop < 0.0 && self.pinned {
            return;
        } else if ground.hit.overlaps() {
            let ceiling = self.sweep(self.at(), self.up, -drop);
            drop = ceiling.map_or(drop, |ceiling| -ceiling.distance.max(0.0));
        }
        if drop.abs() > AT_REST {
            self.state.pose.position -= self.up * drop;
        }
    }

    /// Whether there is walkable ground within a step below an edge, or below the feet at `at`.
    fn has_floor(&self, edge: &Touch, at: DVec3) -> bool {
        let inside = 0.5 * self.build.height;
        let depth = self.build.step_height.max(self.build.snap_distance);
        let floor = self.ray(at + self.up * inside, -self.up * (inside + depth));
        floor.is_some_and(|floor| self.is_walkable(floor.normal.as_dvec3()))
            || self.has_foot(edge, depth)
    }

    /// Slides down from a steep side, as a fall of `drop` metres would.
    fn slip(&mut self, from: DVec3, side: &Touch, drop: f64) -> Slip {
        let mut slide = Slide::free(from, -self.up * drop);
        let mut lowest = *side;
        slide.deflect(side.normal);
        while let Some(touch) = self.advance(&mut slide) {
            if self.is_walkable(touch.normal) {
                return Slip { at: slide.at, touch, is_support: true };
            }
            lowest = if touch.rise > lowest.rise { touch } else { lowest };
            slide.deflect(touch.normal);
            // Sides that meet in a crease gentle enough to walk along bear it together.
            let reaction = (slide.motion(self.up) - slide.wish).normalize_or_zero();
            if self.is_walkable(reaction) {
                let hit = Hit { normal: reaction.as_vec3(), ..lowest.hit };
                let touch = Touch { hit, normal: reaction, ..lowest };
                return Slip { at: slide.at, touch, is_support: true };
            }
        }
        Slip { at: slide.at, touch: lowest, is_support: false }
    }

    fn land(&mut self, Slip { at, touch, is_support }: &Slip) {
        if *is_support {
            // The sides of a crease touch it above its feet, but are no step up.
            let is_lower = (touch.hit.point - *at).dot(self.up) < 0.0;
            self.stand(
                touch,
                *at,
                if is_lower { touch.hit.point } else { *at },
                touch.hit.face_normal,
            );
        } else if touch.rise > WALL_SINE {
            self.cling(touch, *at, Footing::Sliding);
        } else {
            self.record(touch);
            self.fly(*at);
        }
    }

    fn cling(&mut self, touch: &Touch, at: DVec3, footing: Footing) {
        let state = &mut *self.state;
        state.stirred |= state.ground.is_none();
        (state.pose.position, state.footing, state.stance) = (at, footing, Stance::default());
        (state.ground, self.support) = (Some(Ground::from(&touch.hit)), Some(touch.hit));
    }

    fn fly(&mut self, to: DVec3) {
        (self.state.pose.position, self.support) = (to, None);
        self.state.leave_ground();
    }
}
