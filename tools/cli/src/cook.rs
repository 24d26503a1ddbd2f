//! `crumple cook`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use crumple::Bounds;
use crumple::cook::{Bending, ClothCookSettings, ClothSource, PinRule, RagdollCookSettings};
use glam::Vec3;

use crate::files::Output;
use crate::garment::Worn;
use crate::inspect::Summary;
use crate::ragdoll::Origin;
use crate::read::{self, Mesh};
use crate::settings::{MeshSettings, Settings};
use crate::terminal::{progress, say, warn};

/// A mesh whose height is under this share of its size lies level.
const LEVEL: f32 = 1e-4;

const PIN_RULES: &[(&str, PinRule)] = &[
    ("auto", PinRule::Auto),
    ("top-rim", PinRule::TopRim),
    ("top-band", PinRule::TopBand),
    ("none", PinRule::None),
];
const BENDINGS: &[(&str, Bending)] =
    &[("edge", Bending::Edge), ("dihedral", Bending::Dihedral), ("none", Bending::None)];
pub const AXES: &[(&str, Vec3)] = &[
    ("x", Vec3::X),
    ("y", Vec3::Y),
    ("z", Vec3::Z),
    ("-x", Vec3::NEG_X),
    ("-y", Vec3::NEG_Y),
    ("-z", Vec3::NEG_Z),
];

#[derive(clap::Args)]
pub struct ClothArgs {
    /// An OBJ, glTF, GLB or VRM file
    input: PathBuf,
    /// The asset to write
    #[arg(short, long, value_name = "ASSET")]
    output: PathBuf,
    /// A TOML file whose [mesh] and [cook] tables hold any setting; flags override it
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    #[command(flatten)]
    mesh: MeshSettings,
    /// What else to pin; auto, the default, is each part's top rim unless a vertex is pinned
    #[arg(long, visible_alias = "pin", value_name = "RULE", value_parser = one_of(PIN_RULES))]
    pin_rule: Option<PinRule>,
    /// The depth of top-band, as a share of each part's height
    #[arg(long, allow_negative_numbers = true, value_name = "SHARE")]
    pin_band: Option<f32>,
    /// The file's up axis; y by default
    #[arg(long, allow_hyphen_values = true, value_name = "AXIS", value_parser = one_of(AXES))]
    up: Option<Vec3>,
    /// Edge, the default, is cheap; dihedral keeps pleats
    #[arg(long, value_name = "MODEL", value_parser = one_of(BENDINGS))]
    bending: Option<Bending>,
    /// Vertices this close, after scaling, become one particle
    #[arg(long, allow_negative_numbers = true, value_name = "METRES")]
    weld_distance: Option<f32>,
    /// The share of the vertices to simulate, such as 0.2; the rest ride on those
    #[arg(long, allow_negative_numbers = true, value_name = "SHARE")]
    physical_share: Option<f32>,
    /// Do not skin a part of a character to its skeleton
    #[arg(long)]
    unskinned: bool,
}

pub fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).try_map(|given| {
        choices.iter().find(|(name, _)| *name == given).map(|(_, value)| *value).ok_or("unknown")
    })
}

pub fn cloth(args: ClothArgs) -> Result<()> {
    let file = Settings::load(args.settings.as_deref())?;
    let options = args.mesh.over(file.mesh);
    let settings = ClothCookSettings {
        pin_rule: args.pin_rule.unwrap_or(file.cook.pin_rule),
        pin_band: args.pin_band.unwrap_or(file.cook.pin_band),
        up: args.up.unwrap_or(file.cook.up),
        bending: args.bending.unwrap_or(file.cook.bending),
        weld_distance: args.weld_distance.unwrap_or(file.cook.weld_distance),
        physical_share: args.physical_share.unwrap_or(file.cook.physical_share),
        ..file.cook
    };
    settings.validate()?;

    let bar = progress(3, "reading");
    let mut mesh = read::mesh(&args.input, &options.parts)?;
    let inputs = Vec::from_iter(mesh.side_files.iter().chain(&args.settings).chain([&args.input]));
    let origin_path = Origin::path(&args.output);
    let (output, origin) =
        (Output::new(&args.output, &inputs)?, Output::new(&origin_path, &inputs)?);
    let mut warnings = std::mem::take(&mut mesh.warnings);

    bar.inc(1);
    bar.set_message("cooking");
    let mut cook = || {
        let scale = scale(&mesh, &options, settings.up)?;
        let mut source = ClothSource {
            positions: &Vec::from_iter(mesh.positions.iter().map(|&position| position * scale)),
            triangles: &mesh.triangles,
            pins: &pins(&mesh, &options)?,
            max_distances: &max_distances(&mesh, &options)?,
            ..Default::default()
        };
        // A whole model is no garment.
        let (part, fit) = (
            (&*args.input, &*options.parts, &mesh),
            RagdollCookSettings { unit: scale, ..file.fit },
        );
        let worn = match args.unskinned || options.parts.is_empty() {
            true => None,
            false => Worn::read(part, &fit, file.cloth.thickness, &mut warnings)?,
        };
        if let Some(Worn { positions, skeleton, bones, weights, colliders }) = &worn {
            source = ClothSource {
                positions,
                skeleton: Some(skeleton),
                bones,
                weights,
                colliders,
                ..source
            };
        }
        anyhow::Ok(crumple::cook::cloth(&source, &settings)?)
    };
    let asset = cook().with_context(|| format!("cannot cook {}", args.input.display()))?;

    bar.inc(1);
    bar.set_message("writing");
    output.write(&asset.to_bytes())?;
    if asset.data().skin.is_some() {
        origin.write(Origin::text(&args.output, &args.input, [&[], &options.parts])?.as_bytes())?;
    }
    drop(bar);

    let summary = Summary::of(&asset, &file.cloth);
    warnings.iter().chain(&summary.warnings).for_each(warn);
    say(format_args!("wrote {}: {}", args.output.display(), summary.headline()))
}

/// Metres in one of the file's units.
fn scale(mesh: &Mesh, options: &MeshSettings, up: Vec3) -> Result<f32> {
    let positive = |name: &str, value: f32| {
        ensure!(value > 0.0 && value.is_finite(), "mesh.{name} must be above 0, got {value}");
        Ok(value)
    };
    match (options.scale, options.height) {
        (Some(_), Some(_)) => bail!("mesh.scale and mesh.height cannot both be set"),
        (scale, None) => positive("scale", scale.unwrap_or(1.0)),
        (None, Some(height)) => {
            let corners = mesh.triangles.iter().flatten().map(|&i| mesh.positions[i as usize]);
            let size = Bounds::of(corners.clone()).size().length();
            let up = up.normalize();
            let tall = Bounds::of(corners.map(|corner| Vec3::splat(corner.dot(up)))).size().x;
            ensure!(tall > LEVEL * size, "it lies level, and has no height; use --scale or --up");
            Ok(positive("height", height)? / tall)
        }
    }
}

fn pins(mesh: &Mesh, options: &MeshSettings) -> Result<Vec<u32>> {
    let mut pins = options.pin_vertices.clone();
    let count = mesh.positions.len();
    if let Some(pin) = pins.iter().find(|&&pin| pin as usize >= count) {
        bail!("mesh.pin_vertices holds {pin}, but its {count} vertices are counted from 0");
    }
    if let Some(colour) = options.pin_colour {
        let painted = (0..).zip(colours(mesh)?);
        pins.extend(
            painted.filter(|(_, rgba)| rgba.is_some_and(|c| colour.matches(c))).map(|(i, _)| i),
        );
        let name = format!("{colour:?}").to_lowercase();
        ensure!(pins.len() > options.pin_vertices.len(), "none of its vertices is painted {name}");
    }
    Ok(pins)
}

fn max_distances(mesh: &Mesh, options: &MeshSettings) -> Result<Vec<f32>> {
    let Some(most) = options.max_distance else {
        let unused = options.max_distance_channel.is_some();
        ensure!(!unused, "mesh.max_distance_channel needs mesh.max_distance (--max-distance)");
        return Ok(Vec::new());
    };
    ensure!(most > 0.0 && most.is_finite(), "mesh.max_distance must be above 0, got {most}");
    let Some(channel) = options.max_distance_channel else {
        return Ok(vec![most; mesh.positions.len()]);
    };
    let share = |rgba: &Option<[f32; 4]>| rgba.map_or(1.0, |c| c[channel as usize].clamp(0.0, 1.0));
    Ok(colours(mesh)?.iter().map(|rgba| most * share(rgba)).collect())
}

fn colours(mesh: &Mesh) -> Result<&[Option<[f32; 4]>]> {
    let any = mesh.colours.iter().any(Option::is_some);
    ensure!(any, "it has no vertex colours; turn them on in the exporter");
    Ok(&mesh.colours)
}
