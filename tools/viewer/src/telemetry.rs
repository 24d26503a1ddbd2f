//! Turns each frame's readings into lines for `web/replay/telemetry.js`.

use std::collections::HashMap;

use crumple::capture::{Frame, Telemetry};
use serde::Serialize;

/// One object's plots.
#[derive(Serialize)]
pub struct Gauges<'a> {
    object: usize,
    charts: Vec<Chart<'a>>,
}

#[derive(Serialize)]
struct Chart<'a> {
    name: &'a str,
    lines: Vec<Line>,
}

/// The frames that have a value, and those values.
#[derive(Default, Serialize)]
struct Line {
    /// Each as its distance from the one before, which deflates to nothing.
    steps: Vec<usize>,
    values: Vec<f32>,
    #[serde(skip)]
    last: usize,
}

/// `number` gives an object's place in the page's list.
pub fn gather<'a>(
    frames: &'a [Frame],
    mut number: impl FnMut(&'a Telemetry) -> usize,
) -> Vec<Gauges<'a>> {
    let (mut all, mut places, mut charts) = (Vec::new(), HashMap::new(), HashMap::new());
    for (index, frame) in frames.iter().enumerate() {
        for telemetry in &frame.telemetry {
            let object = number(telemetry);
            let place = *places.entry(object).or_insert(all.len());
            if place == all.len() {
                all.push(Gauges { object, charts: Vec::new() });
            }
            let (own, mut seen) = (&mut all[place].charts, HashMap::new());
            for (name, value) in &telemetry.readings {
                let chart = *charts.entry((object, name)).or_insert(own.len());
                if chart == own.len() {
                    own.push(Chart { name, lines: Vec::new() });
                }
                let (lines, line) = (&mut own[chart].lines, seen.entry(chart).or_insert(0));
                if *line == lines.len() {
                    lines.push(Line::default());
                }
                lines[*line].add(index, *value);
                *line += 1;
            }
        }
    }
    all
}

impl Line {
    fn add(&mut self, frame: usize, value: f32) {
        // Four figures are all that the page shows, and nothing below a thousandth.
        let value = (f64::from(value) * 1e3).round() / 1e3;
        if let Some(rounded) = format!("{value:.3e}").parse().ok().filter(|it: &f32| it.is_finite())
        {
            self.steps.push(frame - std::mem::replace(&mut self.last, frame));
            self.values.push(rounded);
        }
    }
}
