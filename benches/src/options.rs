//! The command line.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, ValueEnum, value_parser};

/// Times Crumple beside the peers that are installed.
#[derive(Debug, Parser)]
pub struct Options {
    /// The scenes to run [default: all]
    #[arg(value_name = "SCENE")]
    #[arg(value_parser = PossibleValuesParser::new(crate::scenes().map(|scene| scene.name)))]
    pub scenes: Vec<String>,

    /// Print one JSON object a line in place of the table
    #[arg(long)]
    pub json: bool,

    /// Write the results into docs/performance.md, and its chart
    #[arg(long)]
    pub publish: bool,

    /// The engines to run [default: all]
    #[arg(long, value_delimiter = ',')]
    engines: Vec<Engine>,

    /// Crumple's lane widths
    #[arg(long, value_delimiter = ',', default_value = "4,8")]
    #[arg(value_parser = PossibleValuesParser::new(["1", "4", "8"]).try_map(|n| n.parse::<u32>()))]
    pub lanes: Vec<u32>,

    /// Crumple's thread counts [default: 1, and also 2 where a scene has a target for it]
    #[arg(long, value_delimiter = ',', value_parser = value_parser!(u32).range(1..=64))]
    pub threads: Vec<u32>,

    /// The frames to run
    #[arg(long, default_value_t = crumple_scenes::FRAMES)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub frames: u32,

    /// The frames that an engine runs before the next takes its turn
    #[arg(long, default_value_t = crate::race::SAMPLE_PERIOD)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub block: u32,

    /// Count only time on the processor, on one thread; for a machine that is busy with other work
    #[arg(long, conflicts_with = "threads")]
    pub cpu_time: bool,
}

impl Options {
    pub fn wants(&self, engine: Engine) -> bool {
        self.engines.is_empty() || self.engines.contains(&engine)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Engine {
    Crumple,
    Nvcloth,
    Jolt,
    Bullet,
    Box3d,
    Rapier,
}

impl Engine {
    pub fn name(self) -> &'static str {
        match self {
            Self::Crumple => "crumple",
            Self::Nvcloth => "nvcloth",
            Self::Jolt => "jolt",
            Self::Bullet => "bullet",
            Self::Box3d => "box3d",
            Self::Rapier => "rapier",
        }
    }
}
