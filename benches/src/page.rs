//! Writes a run into the manual, as a table and a chart.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use crate::race::Row;
use crate::{Result, Scene};

/// What the table stands between.
const MARKS: [&str; 2] = ["<!-- cargo xtask bench --publish -->\n", "<!-- end -->\n"];

/// These have no peer, and take minutes.
pub const LEFT_OUT: &[&str] = &["roam", "jelly-large", "jelly-large-implicit"];

/// A scene, and its rows.
pub type Results = (&'static Scene, Vec<Row>);

pub fn publish(results: &[Results]) -> Result<()> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    let path = docs.join("performance.md");
    let page =
        replace(&fs::read_to_string(&path)?, &format!("{}\n\n{}", machine(), table(results)));
    fs::write(docs.join("images/performance.svg"), chart(results)?)?;
    Ok(fs::write(path, page.ok_or("docs/performance.md has lost the marks around its table")?)?)
}

fn replace(page: &str, middle: &str) -> Option<String> {
    let (before, rest) = page.split_once(MARKS[0])?;
    Some([before, MARKS[0], middle, MARKS[1], rest.split_once(MARKS[1])?.1].concat())
}

fn machine() -> String {
    let facts = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = facts.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let model = model.map_or(env::consts::ARCH, |model| model.1);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("Measured on {cores} cores of an {model}, under {}.", env::consts::OS)
}

fn table(results: &[Results]) -> String {
    let mut text = String::from(
        "| Scene | Engine | Median | 99th | Worst | Quality | Speed-up |\n|---|---|--:|--:|--:|---|---|\n",
    );
    for (Scene { name, targets, .. }, rows) in results {
        for (index, row) in rows.iter().enumerate() {
            let judged = targets.quality.iter().chain(targets.ceilings);
            let figure = |(name, _): &(&str, f32)| Some(format!("{name} {:.2}", row.figure(name)?));
            let memory =
                row.outcome.bytes_per_particle.map(|bytes| format!("{bytes:.0} B/particle"));
            let quality = Vec::from_iter(judged.filter_map(figure).chain(memory));
            let speed_ups = targets.speed_ups(row, rows).into_iter().map(|it| it.to_string());
            let misses = targets.verdicts(row).filter(|it| it.starts_with("MISSES"));
            let cells = [
                if index == 0 { format!("**{name}**") } else { String::new() },
                engine(row),
                format!("{:.3}", row.timing.median),
                format!("{:.2}", row.timing.p99),
                format!("{:.2}", row.timing.worst),
                // Threads change no result.
                if row.entrant.threads == 1 { quality.join(", ") } else { String::new() },
                Vec::from_iter(speed_ups.chain(misses)).join(", "),
            ];
            text += &format!("| {} |\n", cells.join(" | "));
        }
    }
    text
}

fn engine(row: &Row) -> String {
    match (row.entrant.lanes, row.entrant.threads) {
        (None, _) => format!("{} {}", row.entrant.engine.name(), row.entrant.version),
        (Some(lanes), 1) => format!("{lanes} lanes"),
        (Some(lanes), threads) => format!("{lanes} lanes, {threads} threads"),
    }
}

/// A bar for each lane width in each scene that has a target, on a scale of powers of two.
fn chart(results: &[Results]) -> Result<String> {
    const BAR: f64 = 13.0;
    let x = |ratio: f64| 250.0 + 105.0 * ratio.clamp(0.55, 20.0).log2();
    let colour = |lanes: u32| if lanes < 8 { "#e69f00" } else { "#0072b2" };
    let (mut bars, mut y) = (String::new(), 52.0);
    for (scene, rows) in results {
        let (top, mut rival) = (y, "");
        for row in rows.iter().filter(|row| row.entrant.threads == 1) {
            for speed_up in scene.targets.speed_ups(row, rows) {
                let (Some(target), Some(lanes)) = (speed_up.target, row.entrant.lanes) else {
                    continue;
                };
                let (ratio, fill) = (speed_up.ratio, colour(lanes));
                let (left, width) = (x(ratio.min(1.0)), (x(ratio) - x(1.0)).abs());
                let (tick, label) = (x(target), x(ratio.max(target)) + 6.0);
                writeln!(
                    bars,
                    r#"<rect x="{left:.1}" y="{y}" width="{width:.1}" height="{BAR}" fill="{fill}"/>"#
                )?;
                writeln!(
                    bars,
                    r#"<path d="M{tick:.1} {y}v{BAR}" stroke="black" stroke-width="2"/>"#
                )?;
                writeln!(bars, r#"<text x="{label:.1}" y="{}">×{ratio:.2}</text>"#, y + 11.0)?;
                (y, rival) = (y + BAR + 1.0, speed_up.over);
            }
        }
        if y > top {
            let (name, middle) = (scene.name, (top + y) / 2.0 + 4.0);
            writeln!(
                bars,
                r#"<text x="12" y="{middle}"><tspan font-weight="bold">{name}</tspan> over {rival}</text>"#
            )?;
            y += 8.0;
        }
    }
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 {}" font-family="sans-serif" font-size="12">"#,
        y + 24.0
    );
    writeln!(svg, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    writeln!(
        svg,
        r#"<text x="12" y="22" font-size="15">Speed over the fastest peer, on one thread</text>"#
    )?;
    let [four, eight] =
        [4, 8].map(|lanes| format!(r#"<tspan fill="{}">■</tspan> {lanes} lanes"#, colour(lanes)));
    writeln!(svg, r#"<text x="12" y="40">{four}, {eight}; a black mark is the target</text>"#)?;
    for ratio in [1.0, 2.0, 4.0, 8.0, 16.0] {
        writeln!(svg, r#"<path d="M{} 48V{y}" stroke="silver"/>"#, x(ratio))?;
        writeln!(
            svg,
            r#"<text x="{}" y="{}" text-anchor="middle">×{ratio}</text>"#,
            x(ratio),
            y + 14.0
        )?;
    }
    Ok(svg + &bars + "</svg>\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_between_the_marks_is_replaced() {
        let page = |middle: &str| ["before\n", MARKS[0], middle, MARKS[1], "after\n"].concat();
        assert_eq!(replace(&page("old\n"), "new\n"), Some(page("new\n")));
        assert_eq!(replace("no marks", "new\n"), None);
    }
}
