//! Times Crumple beside its peers. `README.md` describes the method.

mod character;
mod cloth;
mod destruction;
mod host;
mod memory;
mod native;
mod options;
mod page;
mod race;
mod ragdoll;
mod report;
mod rigid;
mod scale;
mod soft;
mod targets;
mod vehicle;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use crumple_scenes::assets::AssetError;

use crate::options::Options;
use crate::race::{Field, Row};
use crate::targets::Targets;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A row of a family's table of scenes.
struct Scene {
    name: &'static str,
    /// Sets the scene up in each engine that was asked for, with Crumple on these thread counts.
    enter: fn(&Options, &[u32]) -> Result<Field>,
    targets: Targets,
}

/// A family is a module that holds one system's scenes and adapters.
const FAMILIES: &[&[Scene]] = &[
    cloth::SCENES,
    rigid::SCENES,
    character::SCENES,
    ragdoll::SCENES,
    vehicle::SCENES,
    destruction::SCENES,
    soft::SCENES,
    scale::SCENES,
];

fn scenes() -> impl Iterator<Item = &'static Scene> {
    FAMILIES.iter().copied().flatten()
}

fn main() -> ExitCode {
    let options = Options::parse();
    let wanted = |scene: &&Scene| match options.scenes.is_empty() {
        true => !(options.publish && page::LEFT_OUT.contains(&scene.name)),
        false => options.scenes.iter().any(|name| name == scene.name),
    };
    let results: Result<Vec<_>> =
        scenes().filter(wanted).map(|scene| Ok((scene, run(scene, &options)?))).collect();
    match results.and_then(|all| if options.publish { page::publish(&all) } else { Ok(()) }) {
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(ErrorKind::BrokenPipe) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(scene: &Scene, options: &Options) -> Result<Vec<Row>> {
    let threads = match (options.threads.as_slice(), scene.targets.two_threads) {
        ([], None) => &[1][..],
        ([], _) if options.cpu_time => &[1],
        ([], Some(_)) => &[1, 2],
        (chosen, _) => chosen,
    };
    let Field { trials, absences, summary } = match (scene.enter)(options, threads) {
        Err(error) if matches!(error.downcast_ref(), Some(AssetError::Absent(_))) => Field {
            trials: Vec::new(),
            absences: vec![format!("skipped: {error}")],
            summary: String::new(),
        },
        field => field?,
    };
    let rows = race::run(trials, options)?;

    let mut out = io::stdout();
    if options.json {
        write!(out, "{}", report::json_lines(scene.name, &rows, &scene.targets))?;
        absences.iter().for_each(|absence| eprintln!("{}: {absence}", scene.name));
    } else {
        writeln!(out, "{}", format!("{}  {summary}", scene.name).trim_end())?;
        write!(out, "{}", report::table(&rows, &scene.targets))?;
        absences.iter().try_for_each(|absence| writeln!(out, "  {absence}"))?;
        writeln!(out)?;
    }
    Ok(rows)
}
