//! Levels of detail for cosmetic objects, and choosing them to fit a budget.
//!
//! Work is counted and never timed, so the same calls choose the same levels everywhere. Its unit is
//! what one particle of plain cloth costs in one substep.

use crate::error::{Result, check_range, ensure};

/// How long the simulation takes to fade in or out, in seconds.
const FADE_TIME: f32 = 0.5;
/// The frames a second at which work that is done once a frame is counted.
pub(crate) const FRAME_RATE: f32 = 60.0;
/// An object that has given up a level counts as this much less important, so that two of about the
/// same importance do not trade places.
const LOYALTY: f32 = 0.8;
/// A level is won back only if this share of the budget then suffices.
const HEADROOM: f32 = 0.97;

/// How much of an object is simulated, from the finest. An object offers only some.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// As its settings say.
    #[default]
    Full,
    /// Half the substeps.
    Half,
    /// A quarter of the rate, down to 30 a second. Frames between substeps are extrapolated.
    Quarter,
    /// Not simulated: its animation, and the bake that it plays.
    Baked,
    /// Its animation alone.
    Skinned,
    /// It keeps its shape and goes along with its anchor, whatever its bones do.
    Frozen,
}

impl Level {
    /// All of them, from the finest.
    pub const ALL: &[Self] =
        &[Self::Full, Self::Half, Self::Quarter, Self::Baked, Self::Skinned, Self::Frozen];

    /// Whether it takes substeps.
    pub fn is_simulated(self) -> bool {
        self <= Self::Quarter
    }

    /// Its substeps a second. One that is not simulated takes those of a quarter as it fades.
    pub(crate) fn rate(self, full: u32) -> u32 {
        (full >> (self as u32).min(2)).max(full.min(30))
    }

    /// How much worse it looks. An object takes this level when one that is so many times as
    /// important takes [`Level::Half`].
    fn loss(self) -> f32 {
        [0.0, 1.0, 2.0, 3.0, 4.0, 16.0][self as usize]
    }
}

/// What a cosmetic object asks of the budget.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lod {
    /// From 0 to 1e9, such as its height on the screen. Only its ratio to the others' matters.
    pub importance: f32,
    /// The finest level that it may have. If it lacks that one, it has the next finer.
    pub finest: Level,
    /// The coarsest that it may be given.
    pub coarsest: Level,
}

impl Default for Lod {
    fn default() -> Self {
        Self { importance: 1.0, finest: Level::Full, coarsest: Level::Skinned }
    }
}

impl Lod {
    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        let ordered = self.finest <= self.coarsest;
        ensure!(ordered, InvalidArgument, "finest must not be coarser than coarsest");
        check_range("importance", self.importance, 0.0..=1e9)
    }
}

/// The work a second of a world's cosmetic objects, in its last step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Work {
    /// At the levels that were chosen.
    pub chosen: f32,
    /// Had each been at the finest that it may have.
    pub finest: f32,
}

/// An object's place in the budget. It is never saved, as only a cosmetic object's changes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    pub lod: Lod,
    pub level: Level,
    /// Of its simulation.
    pub presence: Fade,
}

impl Default for Standing {
    fn default() -> Self {
        Self { lod: Lod::default(), level: Level::Full, presence: Fade::ON }
    }
}

/// A share that comes and goes smoothly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fade(f32);

impl Fade {
    pub const OFF: Self = Self(0.0);
    pub const ON: Self = Self(1.0);

    pub fn advance(&mut self, on: bool, dt: f32) {
        self.0 = (self.0 + if on { dt } else { -dt } / FADE_TIME).clamp(0.0, 1.0);
    }

    /// It starts and ends at rest.
    pub fn share(self) -> f32 {
        self.0 * self.0 * (3.0 - 2.0 * self.0)
    }

    pub fn is_under_way(self) -> bool {
        self != Self::OFF && self != Self::ON
    }
}

/// One object's going down to a level.
#[derive(Clone, Copy, Debug)]
struct Concession {
    object: u32,
    level: Level,
    saving: f32,
    /// Whether the object is that coarse already.
    is_made: bool,
}

/// Chooses levels: the concessions that matter least are made until the work fits.
#[derive(Debug, Default)]
pub(crate) struct Auction {
    levels: Vec<Level>,
    concessions: Vec<Concession>,
    /// Each concession's price and then its index, as bits that sort in that order.
    order: Vec<u64>,
    finest: f64,
}

impl Auction {
    pub fn open(&mut self) {
        self.levels.clear();
        self.concessions.clear();
        self.order.clear();
        self.finest = 0.0;
    }

    /// Enters an object. `work` gives what each level that it offers would cost.
    pub fn enter(&mut self, standing: &Standing, work: &dyn Fn(Level) -> Option<f32>) {
        let Lod { importance, finest, coarsest } = standing.lod;
        let offer = |&level: &Level| Some((level, work(level)?));
        let (finer, coarser) = Level::ALL.split_at(finest as usize + 1);
        let (first, mut cost) = finer.iter().rev().find_map(offer).unwrap_or_default();
        let object = self.levels.len() as u32;
        self.levels.push(first);
        self.finest += f64::from(cost);

        for (level, less) in coarser.iter().filter(|&&level| level <= coarsest).filter_map(offer) {
            if less < cost {
                let is_made = level <= standing.level;
                let price = importance.abs() * level.loss() * if is_made { LOYALTY } else { 1.0 };
                self.order.push(u64::from(price.to_bits()) << 32 | self.concessions.len() as u64);
                self.concessions.push(Concession { object, level, saving: cost - less, is_made });
                cost = less;
            }
        }
    }

    /// Gives the work, and each object's level in the order that they were entered.
    pub fn close(&mut self, budget: f32) -> (Work, &[Level]) {
        let mut total = self.finest;
        if total > f64::from(budget * HEADROOM) {
            self.order.sort_unstable();
            for &key in &self.order {
                let Concession { object, level, saving, is_made } =
                    self.concessions[key as u32 as usize];
                if total > f64::from(if is_made { budget * HEADROOM } else { budget }) {
                    self.levels[object as usize] = level;
                    total -= f64::from(saving);
                }
            }
        }
        (Work { chosen: total as f32, finest: self.finest as f32 }, &self.levels)
    }
}
