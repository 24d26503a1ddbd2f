//! `crumple view`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use crumple::capture::Capture;

use crate::files::{self, Output};
use crate::terminal::{progress, say, warn};

#[derive(clap::Args)]
pub struct Args {
    /// A capture that a world recorded
    capture: PathBuf,
    /// The HTML file to write
    #[arg(short, long, value_name = "PAGE")]
    output: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let output = Output::new(&args.output, [&args.capture])?;
    let name = args.capture.display();
    let bytes = files::read(&args.capture)?;
    let mut capture = Capture::from_bytes(&bytes).with_context(|| format!("cannot read {name}"))?;
    drop(bytes);
    let frames = capture.frames.len();
    ensure!(frames > 0, "{name} holds no whole frame");
    if capture.truncated {
        warn(format_args!(
            "{name} is cut short or damaged; the page has its first {frames} frames"
        ));
    }
    if capture.title.is_empty() {
        capture.title = files::title(&args.capture);
    }
    let bar = progress(1, "packing");
    output.write(crumple_viewer::page(&capture).as_bytes())?;
    drop(bar);
    say(format_args!("wrote {}: {frames} frames", args.output.display()))
}
