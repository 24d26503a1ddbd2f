//! Steps: up, across and down, and only where that is needed and leads somewhere.
//!
//! Whether a thing is a step is judged by looking a fixed way ahead, never by how far this move
//! goes. A slow character then climbs the edge a little in each move, perched on it in between.

use glam::{DVec3, Vec3};

use super::slide::{STILL, Slide};
use super::sweep::Touch;
use super::{Mover, WALL_SINE};

/// Heights within this many gaps are equal.
const SAME_HEIGHT: f64 = 0.25;
/// The top of a steep side is looked for at this many places, up to this many radii away.
const TOP_PROBES: u32 = 4;
const TOP_REACH: f64 = 4.0;
/// A stride that lands too high may have passed over a step, so it is tried at these shares too.
const SHARES: [f64; 3] = [1.0, 0.5, 0.125];

/// The top of a step whose edge or side a character touches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Top {
    pub normal: Vec3,
    /// A point at the height that the next step is measured from.
    pub base: DVec3,
    /// Whether it touches the top's own edge.
    pub is_edge: bool,
}

impl Mover<'_> {
    /// Takes a slide on over what blocked it, if that is a step.
    pub(super) fn step_up(&mut self, slide: &mut Slide, riser: &Touch) -> bool {
        let inwards = -self.across(riser.normal).normalize_or_zero();
        let floor = slide.floor.unwrap_or(self.up);
        let uphill = (-floor.dot(inwards) / floor.dot(self.up)).max(0.0) * self.build.girth;
        let base = (slide.base - slide.at).dot(self.up).max(0.0);
        let most = base + self.build.step_height + uphill;
        // Only a low thing is touched from above, so that is where the point can be trusted.
        let is_too_high =
            riser.rise > WALL_SINE && (riser.hit.point - slide.at).dot(self.up) > most;
        if self.build.step_height == 0.0 || riser.rise < -WALL_SINE || is_too_high {
            return false;
        }

        let lift = self.sweep(slide.at, self.up, most).map_or(most, |ceiling| ceiling.distance);
        let has_room = |mover: &mut Self, lift: &f64| mover.has_room(slide, *lift, inwards);
        // A lintel may block the whole lift, and leave room for as much as is needed.
        let lift = Some(lift).filter(|lift| has_room(self, lift)).or_else(|| {
            self.height_of(riser, slide.at, lift, inwards).filter(|lift| has_room(self, lift))
        });
        let Some(lift) = lift else { return false };
        let lean = inwards * self.build.gap;
        SHARES.into_iter().any(|share| self.mount(slide, lift, share, lean))
    }

    /// Whether a surface that it touches is no more than a step above `base`, or above the ground
    /// at its foot.
    pub(super) fn is_in_reach(&self, touch: &Touch, base: DVec3) -> bool {
        let step = self.build.step_height + SAME_HEIGHT * self.build.gap;
        // If it is higher, it may be a ramp, or stand on one.
        (touch.hit.point - base).dot(self.up) <= step
            || self.has_foot(touch, self.build.step_height)
    }

    /// Whether there is walkable ground just in front of what it touches, and at most `depth` lower.
    pub(super) fn has_foot(&self, touch: &Touch, depth: f64) -> bool {
        let Some(outwards) = self.across(touch.normal).try_normalize() else { return false };
        let (gap, is_ramp) = (self.build.gap, self.is_walkable(touch.normal));
        let more = 1.0 + SAME_HEIGHT + if is_ramp { 2.0 * self.build.slope_tangent() } else { 0.0 };
        let foot = self.ray(
            touch.hit.point + (outwards * 2.0 + self.up) * gap,
            -self.up * (depth + more * gap),
        );
        foot.is_some_and(|foot| !foot.overlaps() && self.is_walkable(foot.normal.as_dvec3()))
    }

    /// The top of a steep thing that it touches from `at`, if that ends within a step of `base`.
    pub(super) fn top_beyond(&self, touch: &Touch, at: DVec3, base: DVec3) -> Option<Top> {
        let (build, point) = (self.build, touch.hit.point);
        let inwards = -self.across(touch.normal).try_normalize()?;
        if !self.is_in_reach(touch, base) {
            return None;
        }
        let height = (point - base).dot(self.up).max(0.0);
        let headroom = (build.step_height - height).max(0.0) + build.gap;
        let inside = at + self.up * ((point - at).dot(self.up) + headroom);
        let run = (build.step_height / build.slope_tangent()).min(TOP_REACH * build.radius);

        for probe in 0..TOP_PROBES {
            let ahead = 0.5 * build.step_depth + run * f64::from(probe) / f64::from(TOP_PROBES - 1);
            let above = point + self.up * headroom + inwards * ahead;
            if self.ray(inside, above - inside).is_some() {
                return None;
            }
            let found = self.ray(above, -self.up * (headroom + ahead * build.slope_tangent()));
            let normal = found.map_or(inwards, |top| top.normal.as_dvec3());
            let top = found.filter(|_| self.is_walkable(normal));
            // Past the crest of a rail or a log, there is no top to find.
            if top.is_some() || normal.dot(inwards) > 0.0 {
                let is_edge =
                    top.is_some_and(|top| normal.dot(point - top.point).abs() <= build.gap);
                let base = if is_edge || height == 0.0 { point } else { base };
                return Some(Top {
                    normal: top.map_or(self.up.as_vec3(), |top| top.normal),
                    base,
                    is_edge,
                });
            }
        }
        None
    }

    /// Whether it can get a step's depth further in once lifted, if only along a wall.
    fn has_room(&mut self, slide: &Slide, lift: f64, inwards: DVec3) -> bool {
        if lift <= STILL {
            return false;
        }
        let mut trial = slide.lifted_to(slide.at + self.up * lift, self.up);
        trial.wish = inwards * (2.0 * self.build.step_depth);
        (self.finish(trial) - slide.at).dot(inwards) >= self.build.step_depth
    }

    /// The lift that just clears the top of a riser, if that is less than `most`.
    fn height_of(&self, riser: &Touch, at: DVec3, most: f64, inwards: DVec3) -> Option<f64> {
        let inside = at + self.up * (most + self.build.gap);
        let ahead = self.across(riser.hit.point - at) + inwards * (0.5 * self.build.step_depth);
        if self.ray(inside, ahead).is_some() {
            return None;
        }
        let top = self.ray(inside + ahead, -self.up * (most + self.build.gap))?;
        Some((top.point - at).dot(self.up)).filter(|&height| height < most)
    }

    /// Makes a share of what is left of a slide at a lift, if it comes down on a step.
    fn mount(&mut self, slide: &mut Slide, lift: f64, share: f64, lean: DVec3) -> bool {
        let start = slide.at + self.up * lift;
        let mut lifted = slide.lifted_to(start, self.up);
        lifted.wish *= share;
        while let Some(wall) = self.advance(&mut lifted) {
            // It may be the next riser, which is for the next step to judge.
            if lifted.at.distance(start) > self.build.gap {
                break;
            }
            lifted.deflect(wall.normal);
        }
        let reach = (lifted.at - slide.at).dot(self.up) + self.build.snap_distance;
        let Some(landing) = self.feel_down(lifted.at, lean, reach) else { return false };
        // The plane through a sharp edge stops it too soon: feet are never above what they touch.
        let drop = landing.distance.max((lifted.at - landing.hit.point).dot(self.up));
        let at = lifted.at - self.up * drop.max(0.0);

        let top = if self.is_walkable(landing.normal) {
            let (normal, base) = (landing.hit.face_normal, landing.hit.point);
            self.is_in_reach(&landing, slide.base).then_some(Top { normal, base, is_edge: true })
        } else {
            self.top_beyond(&landing, at, slide.base)
        };
        let Some(top) = top.filter(|_| lifted.at != start) else { return false };

        self.state.stance.lean = lean.as_vec3();
        self.stand(&landing, at, top.base, top.normal);
        let floor = Some(if self.is_walkable(landing.normal) { landing.normal } else { self.up });
        let wish = lifted.wish + slide.wish * (1.0 - share);
        *slide = lifted;
        (slide.at, slide.wish, slide.floor, slide.base) = (at, wish, floor, top.base);
        true
    }
}
