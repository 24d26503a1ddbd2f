//! Turns a capture into one HTML page that replays it in 3D, offline.
//!
//! ```no_run
//! let capture = crumple::capture::Capture::from_bytes(&std::fs::read("game.capture")?)?;
//! std::fs::write("game.html", crumple_viewer::page(&capture))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod pack;
mod scripts;
mod telemetry;
mod track;

use base64::prelude::{BASE64_STANDARD, Engine};
use crumple::capture::Capture;

const TEMPLATE: &str = include_str!("../web/page.html");
const STYLE: &str = include_str!("../web/page.css");

/// The page for a capture. It loads nothing else, and needs WebGL 2.
///
/// Coordinates are rounded to keep it small, never by more than half a millimetre.
pub fn page(capture: &Capture) -> String {
    // Base64 has no `<`, so nothing in a capture can end its element.
    let packed = BASE64_STANDARD.encode(pack::pack(capture));
    let scripts = format!(
        "<script id=\"capture\" type=\"text/plain\">{packed}</script>\n{}",
        scripts::html()
    );
    let title = if capture.title.trim().is_empty() { "Crumple capture" } else { &capture.title };
    TEMPLATE
        .replace("{title}", &escape(title))
        .replace("{style}", &format!("<style>\n{STYLE}</style>"))
        .replace("{scripts}", &scripts)
}

/// Text for an element's content. Braces go too, since they mark the template's slots.
fn escape(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '<' | '>' | '{' => format!("&#{};", u32::from(c)),
        _ => c.into(),
    };
    text.chars().map(escape).collect()
}
