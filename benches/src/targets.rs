//! Works out Crumple's speed-ups, and holds them to a scene's targets.

use std::fmt;

use crate::options::Engine;
use crate::race::Row;

/// What Crumple aims for in a scene.
pub struct Targets {
    /// The peer to beat is the fastest of these that ran.
    pub peers: &'static [Engine],
    /// The speed-up over that peer on one thread, for each lane width.
    pub by_lanes: &'static [(u32, f64)],
    /// The speed-up of two threads over one.
    pub two_threads: Option<f64>,
    /// The figures in which Crumple must not be higher, each with the gap that still counts as equal.
    pub quality: &'static [(&'static str, f32)],
    /// The figures that Crumple must not exceed, whatever the peers do.
    pub ceilings: &'static [(&'static str, f32)],
}

/// How much faster a row is than another, and how much faster it should be.
pub struct SpeedUp {
    pub over: &'static str,
    pub ratio: f64,
    pub target: Option<f64>,
    /// A figure that spoils the comparison.
    worse: Option<&'static str>,
}

impl Targets {
    /// Crumple on one thread is compared with each peer, and on more with itself on one.
    pub fn speed_ups(&self, row: &Row, rows: &[Row]) -> Vec<SpeedUp> {
        let Some(lanes) = row.entrant.lanes else { return Vec::new() };
        let rival = (rows.iter().filter(|other| self.peers.contains(&other.entrant.engine)))
            .min_by(|a, b| a.timing.median.total_cmp(&b.timing.median))
            .map(|fastest| fastest.entrant.engine);
        let over_rival =
            self.by_lanes.iter().find(|target| target.0 == lanes).map(|target| target.1);

        let compare = |other: &Row| {
            let engine = other.entrant.engine;
            let (over, target) = match (row.entrant.threads, other.entrant.lanes) {
                (1, None) => (engine.name(), over_rival.filter(|_| Some(engine) == rival)),
                (threads @ 2.., Some(width)) if width == lanes && other.entrant.threads == 1 => {
                    ("one_thread", self.two_threads.filter(|_| threads == 2))
                }
                _ => return None,
            };
            let ratio = other.timing.median / row.timing.median;
            Some(SpeedUp { over, ratio, target, worse: self.worse_figure(row, other) })
        };
        rows.iter().filter_map(compare).collect()
    }

    /// Says whether a row of Crumple's keeps under each ceiling.
    pub fn verdicts(&self, row: &Row) -> impl Iterator<Item = String> {
        self.ceilings.iter().filter(|_| row.entrant.engine == Engine::Crumple).map(
            |&(name, most)| {
                let met = row.figure(name).is_some_and(|figure| figure <= most);
                format!("{} {name} ≤ {most}", if met { "meets" } else { "MISSES" })
            },
        )
    }

    fn worse_figure(&self, row: &Row, other: &Row) -> Option<&'static str> {
        self.quality.iter().find_map(|&(name, slack)| {
            let (ours, theirs) = (row.figure(name)?, other.figure(name)?);
            (ours.is_nan() || ours > theirs + slack).then_some(name)
        })
    }
}

impl fmt::Display for SpeedUp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ×{:.2}", self.over, self.ratio)?;
        match (self.target, self.worse) {
            (None, None) => Ok(()),
            (None, Some(figure)) => write!(f, " (worse {figure})"),
            (Some(target), Some(figure)) => write!(f, " (MISSES {target}: worse {figure})"),
            (Some(target), None) if self.ratio >= target => write!(f, " (meets {target})"),
            (Some(target), None) => write!(f, " (MISSES {target})"),
        }
    }
}
