//! Settings as Unity's inspector shows them: with tooltips, in its axes, and in degrees.

use anyhow::{Context, Result, bail};

use super::model::{Api, Member};
use super::text::{block, fill};
use super::{docs, names};

/// Each class, its struct, and the fields that a component sets by itself.
const OPTIONS: &[(&str, &str, &[&str])] = &[
    ("WorldOptions", "CrumpleWorldSettings", &["gravity"]),
    ("BodyOptions", "CrumpleBodySettings", &["layers", "mask", "sensor"]),
    ("CharacterOptions", "CrumpleCharacterSettings", &["layers", "mask", "has_host_id", "host_id"]),
    ("ClothOptions", "CrumpleClothSettings", &["body_mask", "scale"]),
    ("ChainOptions", "CrumpleChainSettings", &["scale"]),
    ("ChainBoneOptions", "CrumpleChainBone", &["bone", "tail", "collides_with", "tail_point"]),
    ("SoftOptions", "CrumpleSoftSettings", &["layers", "mask"]),
    ("SoftMaterialOptions", "CrumpleSoftMaterial", &[]),
    ("DestructibleOptions", "CrumpleDestructibleSettings", &[]),
    ("DebrisOptions", "CrumpleDebrisSettings", &[]),
];

pub fn write(api: &Api) -> Result<String> {
    let class = |&(name, of, left_out): &(&str, &str, &[&str])| {
        class(api, name, of, left_out).with_context(|| format!("{name}, in {}", file!()))
    };
    OPTIONS.iter().map(class).collect()
}

fn class(api: &Api, name: &str, of: &str, left_out: &[&str]) -> Result<String> {
    let (found, settings) = (api.find(of).context("its struct is gone")?, names::safe(of));
    let (mut body, mut sets, mut gets) = (String::new(), String::new(), String::new());
    for field in found.fields.iter().filter(|f| !f.is_hidden() && !left_out.contains(&&*f.name)) {
        let (own, theirs) =
            (names::local(&field.name), format!("settings.{}", names::field(field)));
        let (ty, set, get) = match &*names::spell(api, field)? {
            _ if field.is_bool() => ("bool".into(), theirs.clone(), own.clone()),
            "Vector3" => {
                ("Vector3".into(), format!("{theirs}.ToUnity()"), format!("{own}.ToCrumple()"))
            }
            "float" if is_angle(field) => (
                "float".into(),
                format!("{theirs} * Mathf.Rad2Deg"),
                format!("Axes.Radians({own})"),
            ),
            "uint" if field.name.ends_with("layers") => {
                ("LayerMask".into(), format!("(int){theirs}"), format!("(uint){own}.value"))
            }
            ty if ty.contains("Array") => bail!("the inspector cannot show {}", field.name),
            ty => (ty.to_owned(), theirs.clone(), own.clone()),
        };
        let tip = tooltip(api, field);
        let range = if ty == "float" && is_share(&tip) { "[Range(0, 1)] " } else { "" };
        let lines = fill(tip.split_whitespace(), 76).join(" \" +\n    \"");
        body += &format!("[Tooltip(\"{lines}\")]\n{range}public {ty} {own};\n");
        sets += &format!("{own} = {set};\n");
        gets += &format!("{theirs} = {get};\n");
    }

    body += &format!(
        "\n/// <summary>Starts with the defaults.</summary>\n\
         public {name}() => Set({settings}.Default);\n"
    );
    let head = format!(
        "\n/// <summary>Takes Crumple's own form.</summary>\npublic void Set({settings} settings)"
    );
    body += &block(&head, &sets);
    let head =
        format!("\n/// <summary>Gives Crumple's own form.</summary>\npublic {settings} Get()");
    body += &block(
        &head,
        &format!("{settings} settings = {settings}.Default;\n{gets}return settings;"),
    );
    let summary = format!(
        "/// <summary><see cref=\"{settings}\"/>, in Unity's axes and in degrees.</summary>"
    );
    Ok(block(&format!("\n{summary}\n[Serializable]\npublic sealed class {name}"), &body))
}

fn is_angle(field: &Member) -> bool {
    field.doc.contains(", in radians")
}

fn is_share(tip: &str) -> bool {
    ["rom 0 to 1.", "rom 0 to 1,"].iter().any(|range| {
        tip.split_once(range).is_some_and(|(_, rest)| rest.is_empty() || rest.starts_with(' '))
    })
}

fn tooltip(api: &Api, field: &Member) -> String {
    let doc = match field.doc.split_once(", in radians") {
        // What follows are figures in radians.
        Some((meaning, _)) => format!("{meaning}, in degrees."),
        None if field.is_bool() => docs::truthful(&field.doc),
        None => field.doc.clone(),
    };
    docs::reword(api, &doc, |name| name.replace('_', " ")).replace('`', "").replace('"', "\\\"")
}
