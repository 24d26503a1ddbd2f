//! Runs several engines through one scene in turns, and times every frame.

use std::time::Instant;

use cpu_time::ThreadTime;

use crate::Result;
use crate::options::{Engine, Options};

/// The frames between two looks at quality. A look cools the caches, so by default it ends a turn.
pub const SAMPLE_PERIOD: u32 = 10;

/// A peer that has taken this long in a scene, in milliseconds, runs no more of it.
const PEER_ALLOWANCE: f64 = 90e3;

/// Named figures, such as a strain.
pub type Figures = Vec<(&'static str, f32)>;

/// One engine, set up with one scene. Only [`Trial::frame`] is timed.
pub trait Trial {
    /// Does what a game would have done by now, such as animating. The first frame is 1.
    fn prepare(&mut self, frame: u32);
    /// Writes the inputs, steps, and reads the results back.
    fn frame(&mut self) -> Result<()>;
    /// Looks at the last frame's results. Called every [`SAMPLE_PERIOD`] frames, and at the end.
    fn sample(&mut self);
    /// Ends the run.
    fn finish(self: Box<Self>) -> Result<Outcome>;
}

/// What a run showed, beside its times.
pub struct Outcome {
    /// How well the scene was simulated. Every engine gives the same names, in the same order.
    pub quality: Figures,
    /// What the world held beside its assets; only for Crumple's particle systems.
    pub bytes_per_particle: Option<f32>,
}

/// What tells one row of results from another.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub engine: Engine,
    pub version: String,
    /// Only for Crumple.
    pub lanes: Option<u32>,
    pub threads: u32,
}

/// The engines that will run a scene.
#[derive(Default)]
pub struct Field {
    pub trials: Vec<(Entrant, Box<dyn Trial>)>,
    /// Who was left out, and why.
    pub absences: Vec<String>,
    /// The size of the scene, in a few words.
    pub summary: String,
}

/// A peer's version and its trial, or why it is left out.
pub type Entry<T> = std::result::Result<(String, T), &'static str>;

impl Field {
    /// Enters each of `peers` that was asked for, on one thread. `build` sets the scene up in one.
    pub fn enter_peers<T>(
        &mut self,
        options: &Options,
        peers: &[Engine],
        build: impl Fn(Engine) -> Entry<T>,
        trial: impl Fn(Engine, T) -> Result<Box<dyn Trial>>,
    ) -> Result<()> {
        for &engine in peers.iter().filter(|&&peer| options.wants(peer)) {
            match build(engine) {
                Ok((version, peer)) => {
                    let entrant = Entrant { engine, version, lanes: None, threads: 1 };
                    self.trials.push((entrant, trial(engine, peer)?));
                }
                Err(reason) => self.absences.push(format!("{} left out: {reason}", engine.name())),
            }
        }
        Ok(())
    }
}

/// Frame times in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub median: f64,
    pub mean: f64,
    pub p99: f64,
    pub worst: f64,
}

impl Timing {
    fn new(mut times: Vec<f64>) -> Self {
        times.sort_by(f64::total_cmp);
        let percentile = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1];
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        Self { median: percentile(50), mean, p99: percentile(99), worst: percentile(100) }
    }
}

pub struct Row {
    pub entrant: Entrant,
    pub timing: Timing,
    pub outcome: Outcome,
}

impl Row {
    pub fn figure(&self, name: &str) -> Option<f32> {
        self.outcome.quality.iter().find(|figure| figure.0 == name).map(|figure| figure.1)
    }
}

/// A machine's speed drifts over seconds, so the engines take turns of `block` frames: short enough
/// that all meet the same drift, and long enough that most frames find their data in the cache.
pub fn run(
    mut trials: Vec<(Entrant, Box<dyn Trial>)>,
    &Options { frames, block, cpu_time, .. }: &Options,
) -> Result<Vec<Row>> {
    let mut times = vec![Vec::new(); trials.len()];
    for first in (1..=frames).step_by(block as usize) {
        for ((entrant, trial), times) in trials.iter_mut().zip(&mut times) {
            for frame in (first..=frames).take(block as usize) {
                if entrant.lanes.is_none() && times.iter().sum::<f64>() > PEER_ALLOWANCE {
                    break;
                }
                trial.prepare(frame);
                let (on_processor, on_wall) = (cpu_time.then(ThreadTime::now), Instant::now());
                trial.frame()?;
                let time = on_processor.map_or_else(|| on_wall.elapsed(), |start| start.elapsed());
                times.push(time.as_secs_f64() * 1e3);
                if frame % SAMPLE_PERIOD == 0 || frame == frames {
                    trial.sample();
                }
            }
        }
    }
    let row = |((mut entrant, trial), times): ((Entrant, Box<dyn Trial>), Vec<f64>)| {
        if times.len() < frames as usize {
            // It has not reached what quality is judged by.
            entrant.version += &format!(" (first {} frames)", times.len());
            let outcome = Outcome { quality: Vec::new(), bytes_per_particle: None };
            return Ok(Row { entrant, timing: Timing::new(times), outcome });
        }
        Ok(Row { entrant, timing: Timing::new(times), outcome: trial.finish()? })
    };
    trials.into_iter().zip(times).map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn timing_takes_percentiles_by_rank() {
        let timing = Timing::new((1..=200).rev().map(f64::from).collect());
        assert_eq!(timing, Timing { median: 100.0, mean: 100.5, p99: 198.0, worst: 200.0 });
    }
}
