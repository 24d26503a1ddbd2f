//! Writes a ragdoll as a settings file.

use std::fmt::Write;

use crumple::cook::RagdollCookSettings;
use crumple::ragdoll::{RagdollAsset, RagdollData};
use serde::Serialize;
use toml::{Table, Value};

use super::{BodyTable, RagdollTable};
use crate::settings::Settings;

const PREAMBLE: &str = "\
# A ragdoll. Edit it, and pass it to `crumple cook ragdoll` with --settings.
# Places are in the model space of the bind pose, in metres, and angles are in degrees from that pose.
# A key that is left out is fitted again. Those that are commented out follow from the masses.
";
/// The order of the keys of a table. Any other comes first.
const ORDER: &str = "bone mass shapes material followers parent kind anchor axis bend_axis bend \
    spread twist slide friction damping muscle";
/// A number keeps this many digits, and is zero below this.
const PRECISION: (usize, f64) = (5, 1e-6);

/// `given` is what the asset was built from, and `file` what that was fitted with.
pub fn toml(asset: &RagdollAsset, given: &RagdollData, file: &Settings) -> String {
    let data = asset.data();
    let mut text = PREAMBLE.to_owned();
    let parts = Value::from(file.mesh.parts.clone());
    let _ = write!(text, "\n[mesh]\nscale = {:?}\nparts = {parts}\n", data.unit);
    let (up, forward) = (Some(data.up), Some(data.forward));
    section(
        &mut text,
        "[fit]",
        table(RagdollCookSettings { up, forward, mass: None, ..file.fit }),
        &[],
    );
    section(&mut text, "[roles]", table(&file.roles), &[]);
    section(&mut text, "[ragdoll]", table(RagdollTable::of(data)), &[]);
    for (body, given) in data.bodies.iter().zip(&given.bodies) {
        let mut keys = table(BodyTable::of(data, body));
        let joint = keys.remove("joint");
        section(&mut text, "[[bodies]]", keys, &[]);
        if let (Some(Value::Table(keys)), Some(given)) = (joint, given.joint) {
            let derived = [
                given.friction.is_none().then_some("friction"),
                given.damping.is_none().then_some("damping"),
                given.muscle.is_none().then_some("muscle"),
            ];
            section(&mut text, "[bodies.joint]", keys, &derived);
        }
    }
    text
}

fn table(value: impl Serialize) -> Table {
    Table::try_from(value).expect("settings are plain data")
}

fn section(text: &mut String, header: &str, keys: Table, commented: &[Option<&str>]) {
    let mut keys = Vec::from_iter(keys);
    keys.sort_by_key(|(key, _)| ORDER.split(' ').position(|listed| listed == key));
    let _ = writeln!(text, "\n{header}");
    for (key, mut value) in keys {
        round(&mut value);
        let mark = if commented.contains(&Some(key.as_str())) { "# " } else { "" };
        let bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        // A key cannot span lines as a value can, and JSON's escapes are TOML's.
        let quoted =
            || serde_json::Value::from(key.as_str()).to_string().replace('\x7f', "\\u007f");
        let _ = writeln!(text, "{mark}{} = {value}", if bare { key.clone() } else { quoted() });
    }
}

fn round(value: &mut Value) {
    let (digits, least) = PRECISION;
    match value {
        Value::Float(number) if number.abs() < least => *number = 0.0,
        Value::Float(number) => {
            *number = format!("{number:.*e}", digits - 1).parse().unwrap_or(*number)
        }
        Value::Array(items) => items.iter_mut().for_each(round),
        Value::Table(keys) => keys.iter_mut().for_each(|(_, value)| round(value)),
        _ => {}
    }
}
