//! Going on along what is in the way: walls, creases and the ground.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::Mover;
use super::sweep::Touch;
use crate::character::Footing;
use crate::character::planes::{Plane, nearest_allowed};

/// The most sweeps in one slide.
const MAX_SWEEPS: usize = 10;
/// A shorter motion, in metres, is none.
pub(super) const STILL: f64 = 1e-8;

/// A motion under way.
#[derive(Clone, Debug)]
pub(super) struct Slide {
    /// Where the feet are.
    pub at: DVec3,
    /// What is left of the motion, as it was asked for.
    pub wish: DVec3,
    /// Whether it is square to up, follows walkable ground, and takes steep ground for a wall.
    upright: bool,
    /// The normal of the ground that it follows.
    pub floor: Option<DVec3>,
    /// A point at the height that a step is measured from.
    pub base: DVec3,
    /// The normals of what it has run into.
    walls: ArrayVec<DVec3, MAX_SWEEPS>,
    sweeps_left: usize,
}

impl Slide {
    /// A motion that any surface deflects as it lies.
    pub fn free(at: DVec3, wish: DVec3) -> Self {
        let (walls, sweeps_left) = (ArrayVec::new(), MAX_SWEEPS);
        Self { at, wish, upright: false, floor: None, base: at, walls, sweeps_left }
    }

    /// The same upright motion from another place, on the level.
    pub fn lifted_to(&self, at: DVec3, up: DVec3) -> Self {
        Self { at, base: at, floor: Some(up), ..self.clone() }
    }

    pub fn deflect(&mut self, normal: DVec3) {
        _ = self.walls.try_push(normal);
    }

    /// What the walls leave of the wish. It never turns back on it, so a corner cannot shake.
    pub fn motion(&self, up: DVec3) -> DVec3 {
        // Along a floor, a wall allows the motions across that do not enter it once they are lifted.
        let as_met = |wall: DVec3| match self.floor {
            Some(floor) => wall - floor * (wall.dot(up) / floor.dot(up)),
            None if self.upright => wall - up * wall.dot(up).max(0.0),
            None => wall,
        };
        let plane = |&wall: &DVec3| {
            let normal = as_met(wall).normalize_or(-self.wish.normalize_or_zero());
            Plane { normal, offset: 0.0 }
        };
        let planes: ArrayVec<Plane, MAX_SWEEPS> = self.walls.iter().map(plane).collect();
        let motion = nearest_allowed(self.wish, &planes).unwrap_or_default();
        self.floor.map_or(motion, |floor| motion - up * (floor.dot(motion) / floor.dot(up)))
    }
}

impl Mover<'_> {
    /// A motion across from where it stands.
    pub(super) fn upright_slide(&self, across: DVec3) -> Slide {
        let stance = self.state.stance;
        let ground = self.state.ground.filter(|_| self.state.footing == Footing::Ground);
        let floor = ground.map(|ground| match ground.normal.as_dvec3() {
            normal if self.is_walkable(normal) => normal,
            _ => self.up,
        });
        let base = self.at() + self.up * f64::from(stance.base);
        Slide { upright: true, floor, base, ..Slide::free(self.at(), across) }
    }

    /// Goes on to the slide's end, or to the next thing that its caller must step onto or deflect
    /// it by.
    pub(super) fn advance(&mut self, slide: &mut Slide) -> Option<Touch> {
        while slide.sweeps_left > 0 && slide.wish != DVec3::ZERO {
            slide.sweeps_left -= 1;
            let motion = slide.motion(self.up);
            let (direction, length) = motion.normalize_and_length();
            if length < STILL {
                break;
            }
            let Some(touch) = self.sweep(slide.at, direction, length) else {
                (slide.at, slide.wish) = (slide.at + motion, DVec3::ZERO);
                break;
            };
            let share = if touch.distance > STILL { touch.distance / length } else { 0.0 };
            slide.at += motion * share;
            slide.wish *= 1.0 - share;
            if !(slide.upright
                && self.is_walkable(touch.normal)
                && self.is_in_reach(&touch, slide.base))
            {
                return Some(touch);
            }
            (slide.floor, slide.base) = (Some(touch.normal), touch.hit.point);
        }
        None
    }

    /// Goes to the slide's end, deflected by all that it meets.
    pub(super) fn finish(&mut self, mut slide: Slide) -> DVec3 {
        while let Some(touch) = self.advance(&mut slide) {
            slide.deflect(touch.normal);
        }
        slide.at
    }

    /// Puts the character where an upright slide has got to.
    pub(super) fn arrive(&mut self, slide: &Slide) {
        let stance = &mut self.state.stance;
        stance.base = (slide.base - slide.at).dot(self.up) as f32;
        // It feels for an edge at one place until it has caught up with that, or turned back.
        let (towards, lean) = stance.lean.normalize_and_length();
        let progress = (slide.at - self.state.pose.position).as_vec3().dot(towards);
        stance.lean = if lean > 0.0 && (0.0..lean).contains(&progress) {
            towards * (lean - progress)
        } else {
            glam::Vec3::ZERO
        };
        self.state.pose.position = slide.at;
    }
}
