//! Results go to standard output; warnings, errors and progress to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints a line. A reader that has left, as `head` does, is no failure.
pub fn say(text: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub fn warn(text: impl Display) {
    complain("warning", text);
}

pub fn complain(level: &str, text: impl Display) {
    // There is nowhere left to report a failure of this.
    let _ = writeln!(io::stderr(), "{level}: {text}");
}

/// A bar that shows only on a terminal, and clears itself when dropped.
pub fn progress(steps: u64, message: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg:10} {bar:30} {elapsed}");
    let bar = ProgressBar::new(steps)
        .with_style(style.expect("the template is valid"))
        .with_message(message)
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

/// Three significant digits, with no exponent.
pub fn brief(number: f32) -> String {
    format!("{number:.2e}").parse::<f32>().unwrap_or(number).to_string()
}
