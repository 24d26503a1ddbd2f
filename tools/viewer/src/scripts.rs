//! Puts the page's JavaScript modules inside it, so that building needs no bundler.
//!
//! An import map gives each module as a data URL. Such a module cannot import by relative path, so
//! imports are rewritten to bare file names, which must therefore be unique.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, json};

macro_rules! modules {
    ($($path:literal,)*) => { [$(($path, include_str!(concat!("../web/", $path)))),*] };
}

const MODULES: &[(&str, &str)] = &modules![
    "render/camera.js",
    "render/capsules.js",
    "render/figure.js",
    "render/gl.js",
    "render/lighting.js",
    "render/math.js",
    "render/meshes.js",
    "render/orbit.js",
    "render/renderer.js",
    "render/shaders.js",
    "render/shadow.js",
    "replay/dom.js",
    "replay/framing.js",
    "replay/layers.js",
    "replay/link.js",
    "replay/main.js",
    "replay/palette.js",
    "replay/player.js",
    "replay/plot.js",
    "replay/recording.js",
    "replay/replay.js",
    "replay/telemetry.js",
    "replay/track.js",
];

/// The script elements that start the replay.
pub fn html() -> String {
    let entries = MODULES.iter().map(|(path, source)| {
        let name = path.rsplit('/').next().unwrap_or(path);
        let source = source.replace("from \"./", "from \"").replace("from \"../render/", "from \"");
        // The browser's debugger shows this name in place of the URL.
        let source = BASE64_STANDARD.encode(format!("{source}//# sourceURL={path}"));
        (name.into(), format!("data:text/javascript;base64,{source}").into())
    });
    let map = json!({ "imports": Map::from_iter(entries) });
    format!(
        "<script type=\"importmap\">{map}</script>\n\
         <script type=\"module\">import \"main.js\";</script>"
    )
}
