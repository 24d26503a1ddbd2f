//! Prints a scene's results as a table, or as lines of JSON.

use std::fmt::Write;

use serde_json::{Map, Value, json};

use crate::race::Row;
use crate::targets::Targets;

pub fn json_lines(scene: &str, rows: &[Row], targets: &Targets) -> String {
    let round = |value: f64| (value * 1e4).round() / 1e4;
    let line = |row: &Row| {
        let Row { entrant, timing, outcome } = row;
        let quality: Map<String, Value> = outcome
            .quality
            .iter()
            .map(|&(name, x)| (name.into(), round(x.into()).into()))
            .collect();
        let speed_up: Map<String, Value> = (targets.speed_ups(row, rows).iter())
            .map(|speed_up| (speed_up.over.into(), round(speed_up.ratio).into()))
            .collect();
        let mut object = json!({
            "scene": scene,
            "engine": entrant.engine.name(),
            "version": entrant.version,
            "lanes": entrant.lanes,
            "threads": entrant.threads,
            "ms": round(timing.median),
            "mean_ms": round(timing.mean),
            "p99_ms": round(timing.p99),
            "worst_ms": round(timing.worst),
            "bytes_per_particle": outcome.bytes_per_particle.map(|bytes| round(bytes.into())),
            "speed_up": (!speed_up.is_empty()).then_some(speed_up),
            "quality": quality,
        });
        if let Value::Object(fields) = &mut object {
            fields.retain(|_, value| !value.is_null());
        }
        format!("{object}\n")
    };
    rows.iter().map(line).collect()
}

pub fn table(rows: &[Row], targets: &Targets) -> String {
    let Some(first) = rows.first() else { return String::new() };
    let titles =
        ["engine", "lanes", "threads", "ms", "mean", "p99", "worst", "B/particle"].into_iter();
    let titles =
        titles.chain(first.outcome.quality.iter().map(|(name, _)| *name)).chain(["speed-up"]);
    let mut lines = vec![titles.map(String::from).collect::<Vec<_>>()];
    lines.extend(rows.iter().map(|row| cells(row, rows, targets)));

    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max();
    let mut text = String::new();
    for line in &lines {
        let mut padded = String::new();
        for (column, cell) in line.iter().enumerate() {
            let width = width(column).unwrap_or(0);
            let _infallible = if column == 0 || column == line.len() - 1 {
                write!(padded, "  {cell:<width$}")
            } else {
                write!(padded, "  {cell:>width$}")
            };
        }
        text += padded.trim_end();
        text += "\n";
    }
    text
}

fn cells(row: &Row, rows: &[Row], targets: &Targets) -> Vec<String> {
    let Row { entrant, timing, outcome } = row;
    let mut cells = vec![
        format!("{} {}", entrant.engine.name(), entrant.version),
        entrant.lanes.map_or_else(String::new, |lanes| lanes.to_string()),
        entrant.threads.to_string(),
    ];
    cells.extend(
        [timing.median, timing.mean, timing.p99, timing.worst].map(|ms| format!("{ms:.3}")),
    );
    cells.push(outcome.bytes_per_particle.map_or_else(String::new, |bytes| format!("{bytes:.0}")));
    let figure = |name| row.figure(name).map_or_else(String::new, |value| format!("{value:.2}"));
    cells.extend(rows[0].outcome.quality.iter().map(|(name, _)| figure(name)));
    let speed_ups = targets.speed_ups(row, rows).into_iter().map(|speed_up| speed_up.to_string());
    cells.push(speed_ups.chain(targets.verdicts(row)).collect::<Vec<_>>().join(", "));
    cells
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::Engine;
    use crate::race::{Entrant, Outcome, Timing};

    const TARGETS: Targets = Targets {
        peers: &[Engine::Jolt, Engine::Nvcloth],
        by_lanes: &[(4, 2.0), (8, 4.0)],
        two_threads: Some(1.7),
        quality: &[("strain", 0.1)],
        ceilings: &[],
    };

    fn rows() -> Vec<Row> {
        let row = |engine, lanes, threads, ms| Row {
            entrant: Entrant { engine, version: "1".into(), lanes, threads },
            timing: Timing { median: ms, mean: ms, p99: ms, worst: ms },
            outcome: Outcome { quality: vec![("strain", 0.5)], bytes_per_particle: None },
        };
        vec![
            row(Engine::Crumple, Some(4), 1, 4.0),
            row(Engine::Crumple, Some(8), 1, 3.0),
            row(Engine::Crumple, Some(8), 2, 2.0),
            row(Engine::Nvcloth, None, 1, 9.0),
            row(Engine::Jolt, None, 1, 12.0),
        ]
    }

    #[test]
    fn each_row_is_held_to_its_own_target() {
        let table = table(&rows(), &TARGETS);
        let lines: Vec<&str> = table.lines().collect();
        assert!(lines[1].ends_with("  nvcloth ×2.25 (meets 2), jolt ×3.00"), "{table}");
        assert!(lines[2].ends_with("  nvcloth ×3.00 (MISSES 4), jolt ×4.00"), "{table}");
        assert!(lines[3].ends_with("  one_thread ×1.50 (MISSES 1.7)"), "{table}");
    }

    #[test]
    fn a_speed_up_does_not_count_at_worse_quality() {
        for (strain, verdict) in [
            (0.55, "meets 2"),
            (0.7, "MISSES 2: worse strain"),
            (f32::NAN, "MISSES 2: worse strain"),
        ] {
            let mut rows = rows();
            rows[0].outcome.quality[0].1 = strain;
            let table = table(&rows, &TARGETS);
            assert!(table.contains(&format!("nvcloth ×2.25 ({verdict})")), "{table}");
        }
    }

    #[test]
    fn only_crumple_is_held_to_a_ceiling() {
        let mut rows = rows();
        rows[1].outcome.quality[0].1 = f32::NAN;
        let table = table(&rows, &Targets { ceilings: &[("strain", 0.5)], ..TARGETS });
        let lines: Vec<&str> = table.lines().collect();
        assert!(lines[1].ends_with(", meets strain ≤ 0.5"), "{table}");
        assert!(lines[2].ends_with(", MISSES strain ≤ 0.5"), "{table}");
        assert!(!lines[4].contains('≤'), "{table}");
    }

    #[test]
    fn only_crumple_reports_lanes() {
        let text = json_lines("crowd", &rows(), &TARGETS);
        let lines: Vec<Value> = text.lines().map(|l| serde_json::from_str(l).unwrap()).collect();
        assert_eq!(lines[0]["lanes"], 4);
        assert_eq!(lines[3].get("lanes"), None);
        assert_eq!(lines[3]["ms"], 9.0);
        assert_eq!(lines[3]["quality"], json!({ "strain": 0.5 }));
    }
}
