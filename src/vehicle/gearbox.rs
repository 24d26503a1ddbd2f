//! Gears, and when to change them.

use serde::{Deserialize, Serialize};

use super::engine::MAX_RPM;
use crate::error::{Result, check_limit, check_range, ensure};

/// The most forward gears.
pub const MAX_GEARS: usize = 24;
const RATIOS: std::ops::RangeInclusive<f32> = 1e-3..=1e3;
/// An automatic stays in a gear for at least this long, in seconds.
const DWELL: f32 = 0.5;
/// It changes up only to this many times the speed at which it would change down again.
const CLEARANCE: f32 = 1.1;
/// Nor before the ground itself would give this share of the speed, however the wheels spin.
const GROUND_SHARE: f32 = 0.85;
/// It kicks down to a gear that would turn below this share of the speed for changing up.
const KICKDOWN: f32 = 0.72;

/// A gearbox and final drive. The driven wheels share the engine's torque × ratio × final drive ×
/// efficiency.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gearbox {
    /// Turns in for a turn out, from first gear, each less than the last.
    pub ratios: Vec<f32>,
    /// Likewise, above 0.
    pub reverse_ratio: f32,
    /// Multiplies every ratio.
    pub final_drive: f32,
    /// The share of the torque that reaches the wheels.
    pub efficiency: f32,
    /// Whether it chooses its own gear.
    pub automatic: bool,
    /// For how long a change breaks the drive, in seconds.
    pub shift_time: f32,
    /// Where an automatic changes up at full throttle. With less, it does so sooner.
    pub upshift_rpm: f32,
    /// Where it changes down.
    pub downshift_rpm: f32,
}

impl Default for Gearbox {
    fn default() -> Self {
        Self {
            ratios: vec![3.6, 2.2, 1.5, 1.15, 0.92, 0.76],
            reverse_ratio: 3.4,
            final_drive: 3.7,
            efficiency: 0.9,
            automatic: true,
            shift_time: 0.25,
            upshift_rpm: 6000.0,
            downshift_rpm: 1600.0,
        }
    }
}

/// What a gearbox remembers.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Selector {
    /// −1 for reverse, 0 for neutral, and 1 for first.
    pub gear: i32,
    /// Seconds until the drive is back.
    pub shifting: f32,
    /// Seconds until an automatic may change again.
    pub dwelling: f32,
}

impl Gearbox {
    pub(super) fn validate(&self) -> Result<()> {
        check_limit("ratios", self.ratios.len(), MAX_GEARS)?;
        ensure!(!self.ratios.is_empty(), InvalidArgument, "ratios must number at least 1, got 0");
        for (index, &ratio) in self.ratios.iter().enumerate() {
            check_range(format_args!("ratios[{index}]"), ratio, RATIOS)?;
            let falls = index == 0 || ratio < self.ratios[index - 1];
            ensure!(falls, InvalidArgument, "ratios[{index}] must be below the last, got {ratio}");
        }
        check_fields!(self;
            reverse_ratio: RATIOS,
            final_drive: RATIOS,
            efficiency: 0.01..=1.0,
            shift_time: 0.0..=10.0,
            upshift_rpm: 0.0..=MAX_RPM,
            downshift_rpm: 0.0..=self.upshift_rpm,
        );
        Ok(())
    }

    pub(super) fn top_gear(&self) -> i32 {
        self.ratios.len() as i32
    }

    /// The engine's turns for one of the wheels'.
    #[inline]
    pub(super) fn ratio(&self, gear: i32) -> f32 {
        self.final_drive
            * match gear {
                ..0 => -self.reverse_ratio,
                0 => 0.0,
                _ => self.ratios[gear as usize - 1],
            }
    }

    /// The forward gear that an automatic wants next. The speeds are in rpm: the driven wheels', and
    /// what theirs would be with no slip. `climbs` says whether a ratio is low enough for the hill.
    pub(super) fn choose(
        &self,
        gear: i32,
        throttle: f32,
        [wheels, ground]: [f32; 2],
        climbs: impl Fn(f32) -> bool,
    ) -> i32 {
        let (down, full) = (self.downshift_rpm, self.upshift_rpm);
        let up = down + (full - down) * (0.3 + 0.7 * throttle);
        let turns = |gear: i32| ground * self.ratio(gear);
        let outrun = wheels.max(ground) * self.ratio(gear) > up && turns(gear) > GROUND_SHARE * up;
        let pulls = |gear: i32| turns(gear) > CLEARANCE * down && climbs(self.ratio(gear));
        if gear < self.top_gear() && outrun && pulls(gear + 1) {
            return gear + 1;
        }
        let wanted = |&lower: &i32| {
            turns(lower) < KICKDOWN * up || turns(lower + 1) < down && turns(lower) < full
        };
        (1..gear).rev().take_while(wanted).last().unwrap_or(gear)
    }
}

impl Selector {
    /// In a gear. Leaving neutral takes no time.
    pub fn shifted(self, gear: i32, gearbox: &Gearbox) -> Self {
        if gear == self.gear {
            return self;
        }
        let shifting = if self.gear == 0 { 0.0 } else { gearbox.shift_time };
        Self { gear, shifting, dwelling: shifting + DWELL }
    }

    #[inline]
    pub fn aged(self, h: f32) -> Self {
        let [shifting, dwelling] =
            [self.shifting, self.dwelling].map(|time| if time > 1.5 * h { time - h } else { 0.0 });
        Self { shifting, dwelling, ..self }
    }
}
