//! `crumple cook level`.

mod summary;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use crumple::collision::{MAX_MATERIALS, Material};
use crumple::cook::{LevelCookSettings, LevelSource};
pub use summary::Summary;

use crate::files::Output;
use crate::read::{self, Mesh};
use crate::settings::Settings;
use crate::terminal::{progress, say, warn};

#[derive(clap::Args)]
pub struct Args {
    /// An OBJ, glTF or GLB file
    input: PathBuf,
    /// The asset to write
    #[arg(short, long, value_name = "ASSET")]
    output: PathBuf,
    /// A TOML file with [level] and [materials.NAME] tables; flags override it
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// Metres in one of the file's units: 0.01 for centimetres
    #[arg(long, allow_negative_numbers = true)]
    scale: Option<f32>,
    /// Take only this object, group, node, mesh or material; may repeat
    #[arg(long = "part", value_name = "NAME")]
    parts: Vec<String>,
    /// Give one of the file's materials a user id; may repeat
    #[arg(long = "material", value_name = "NAME=ID", value_parser = name_and_id)]
    materials: Vec<(String, u32)>,
    /// Vertices this close, after scaling, become one
    #[arg(long, allow_negative_numbers = true, value_name = "METRES")]
    weld_distance: Option<f32>,
}

fn name_and_id(text: &str) -> Result<(String, u32), String> {
    let parsed = text.rsplit_once('=').and_then(|(name, id)| Some((name.into(), id.parse().ok()?)));
    parsed.ok_or_else(|| format!("expected a name, =, and a number from 0 to {}", u32::MAX))
}

pub fn cook(args: Args) -> Result<()> {
    let file = Settings::load(args.settings.as_deref())?;
    ensure!(file.mesh.height.is_none(), "mesh.height is for cloth; give a level mesh.scale");
    let settings = LevelCookSettings {
        scale: args.scale.or(file.mesh.scale).unwrap_or(file.level.scale),
        weld_distance: args.weld_distance.unwrap_or(file.level.weld_distance),
    };
    settings.validate()?;
    let mut named = file.materials;
    for (name, user_id) in args.materials {
        named.entry(name).or_default().user_id = user_id;
    }

    let bar = progress(3, "reading");
    let parts = if args.parts.is_empty() { &file.mesh.parts } else { &args.parts };
    let mut mesh = read::mesh(&args.input, parts)?;
    let inputs = mesh.side_files.iter().chain(&args.settings).chain([&args.input]);
    let output = Output::new(&args.output, inputs)?;

    bar.inc(1);
    bar.set_message("cooking");
    let mut cook = || {
        let materials = materials(&mut mesh, &named)?;
        let source = LevelSource {
            positions: &mesh.positions,
            triangles: &mesh.triangles,
            materials: &materials,
            triangle_materials: &Vec::from_iter(mesh.triangle_materials.iter().map(|&i| i as u16)),
        };
        anyhow::Ok((crumple::cook::level(&source, &settings)?, materials))
    };
    let (shape, materials) =
        cook().with_context(|| format!("cannot cook {}", args.input.display()))?;

    bar.inc(1);
    bar.set_message("writing");
    output.write(&shape.to_bytes())?;
    drop(bar);

    let summary = Summary::of(&shape);
    mesh.warnings.iter().chain(&summary.warnings).for_each(warn);
    say(format_args!("wrote {}: {}", args.output.display(), summary.headline()))?;
    let mut listed = mesh.materials.iter().zip(materials).filter(|(name, _)| !name.is_empty());
    listed
        .try_for_each(|(name, m)| say(format_args!("material {name:?} has user id {}", m.user_id)))
}

/// One for each of the mesh's material names.
fn materials(mesh: &mut Mesh, named: &BTreeMap<String, Material>) -> Result<Vec<Material>> {
    let names = &mesh.materials;
    let count = names.len();
    ensure!(count <= MAX_MATERIALS, "it has {count} materials, and at most {MAX_MATERIALS} fit");
    let offered = Vec::from_iter(names.iter().filter(|name| !name.is_empty()));
    if named.is_empty() {
        let mut last = 0;
        let numbered = |name: &String| {
            last += u32::from(!name.is_empty());
            Material { user_id: if name.is_empty() { 0 } else { last }, ..Material::default() }
        };
        return Ok(names.iter().map(numbered).collect());
    }
    // One table may serve every level of a game, so only a table that fits nothing is a mistake.
    if !named.keys().any(|name| names.contains(name)) {
        bail!(
            "it has none of the materials {:?}; its own are {offered:?}",
            Vec::from_iter(named.keys())
        );
    }
    let unlisted = Vec::from_iter(offered.into_iter().filter(|&name| !named.contains_key(name)));
    if !unlisted.is_empty() {
        mesh.warnings
            .push(format!("these materials are not listed, and have user id 0: {unlisted:?}"));
    }
    Ok(names.iter().map(|name| named.get(name).copied().unwrap_or_default()).collect())
}
