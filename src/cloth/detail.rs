//! A cosmetic cloth's levels of detail: what each costs, and going from one to another.

use super::Cloth;
use super::playback::carry;
use crate::budget::{FRAME_RATE, Fade, Level, Standing};
use crate::simd::Point;

// What a particle costs, against a plain substep.
/// Once a frame: when simulated, baked, skinned and frozen.
const FRAME_WORK: [f32; 4] = [2.0, 3.0, 1.0, 0.7];
/// In a substep, for each collider.
const COLLIDER_WORK: f32 = 0.03;
/// In a substep that is solved alone, with scalar passes.
const INTRICATE_WORK: f32 = 5.0;

#[derive(Debug)]
pub(super) struct Detail {
    pub standing: Standing,
    /// Of the bake that it plays.
    pub bake: Fade,
    /// The shape that it was frozen in, in its anchor's frame, and how much of that shows.
    frozen: Vec<Point>,
    frost: Fade,
}

impl Default for Detail {
    fn default() -> Self {
        Self { standing: Standing::default(), bake: Fade::ON, frozen: Vec::new(), frost: Fade::OFF }
    }
}

impl Detail {
    pub fn is_changing(&self) -> bool {
        [self.standing.presence, self.bake, self.frost].into_iter().any(Fade::is_under_way)
    }

    pub fn is_frozen(&self) -> bool {
        self.standing.level == Level::Frozen
    }

    /// Moves its fades on. The simulation waits for a thaw, so that it starts with its pins in place.
    pub fn advance(&mut self, dt: f32) {
        let level = self.standing.level;
        self.standing.presence.advance(level.is_simulated() && self.frost == Fade::OFF, dt);
        self.bake.advance(level <= Level::Baked, dt);
        self.frost.advance(level == Level::Frozen, dt);
    }
}

impl Cloth {
    pub(super) fn work_at(&self, level: Level) -> Option<f32> {
        let data = self.asset.data();
        // One that is loose, tied or torn is nowhere near its animation.
        let can_be_posed = data.pin_count() > 0 && self.knots.is_empty() && self.torn.is_none();
        let [simulated, baked, skinned, frozen] = FRAME_WORK.map(|work| work * FRAME_RATE);
        let is_resting = self.is_asleep() && level == self.detail.standing.level;
        let each = match level {
            Level::Frozen => frozen,
            Level::Skinned => can_be_posed.then_some(skinned)?,
            Level::Baked => (can_be_posed && self.playback.is_some()).then_some(baked)?,
            _ if self.settings.blend == 0.0 => {
                [skinned, baked][usize::from(self.playback.is_some())]
            }
            _ if is_resting => 0.0,
            _ => {
                let is_alone = self.extras.as_ref().is_some_and(|it| !it.surroundings.is_empty());
                let substep = if is_alone || self.is_intricate() { INTRICATE_WORK } else { 1.0 };
                let colliders = COLLIDER_WORK * self.collider_count as f32;
                simulated + (substep + colliders) * self.substep_rate_at(level) as f32
            }
        };
        Some(each * self.asset.particle_count() as f32)
    }

    pub(super) fn begin_level(&mut self) {
        if self.detail.is_frozen() {
            // What is shown is where the last step left the anchor.
            let back = self.frame_at(self.anchor.from).inverse();
            let Detail { standing, frozen, frost, .. } = &mut self.detail;
            frozen.clear();
            frozen.extend(self.shown.iter().map(|it| Point::from(back.transform_point3(it.xyz()))));
            (standing.presence, *frost) = (Fade::OFF, Fade::ON);
            self.velocities.fill(Point::default());
        } else if self.detail.frost == Fade::ON && self.work_at(Level::Skinned).is_none() {
            // With no pose to go back to, it thaws where it is.
            (self.detail.standing.presence, self.detail.frost) = (Fade::ON, Fade::OFF);
        }
        self.wake();
    }

    /// Mixes the frozen shape into what is shown.
    pub(super) fn show_frost(&mut self) {
        if self.detail.frost == Fade::OFF {
            return;
        }
        let (frame, share) = (self.frame(), self.detail.frost.share());
        let count = self.asset.particle_count();
        let (shown, frozen) =
            (&mut self.shown[..count], self.detail.frozen.iter().map(|it| it.xyz()));
        if share == 1.0 {
            return carry(shown, frozen, &frame);
        }
        for (shown, frozen) in shown.iter_mut().zip(frozen) {
            *shown = shown.xyz().lerp(frame.transform_point3(frozen), share).into();
        }
    }
}
