//! The settings file, which serves every command, and the flags that override it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use clap::ValueEnum;
use crumple::chain::ChainSettings;
use crumple::cloth::ClothSettings;
use crumple::collision::Material;
use crumple::cook::{
    BoneRole, ClothCookSettings, FractureSettings, LevelCookSettings, RagdollCookSettings,
    SoftCookSettings,
};
use crumple::destruction::DestructibleSettings;
use crumple::soft::SoftSettings;
use serde::Deserialize;

use crate::chain::{ChainTable, ColliderTable};
use crate::ragdoll::{BodyTable, RagdollTable};
use crate::soft::MaterialTable;
use crate::{files, read};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub mesh: MeshSettings,
    pub cook: ClothCookSettings,
    pub cloth: ClothSettings,
    pub level: LevelCookSettings,
    pub materials: BTreeMap<String, Material>,
    pub fit: RagdollCookSettings,
    pub roles: BTreeMap<String, BoneRole>,
    pub ragdoll: RagdollTable,
    pub bodies: Vec<BodyTable>,
    pub chain: ChainSettings,
    pub chains: Vec<ChainTable>,
    pub colliders: Vec<ColliderTable>,
    pub fracture: FractureSettings,
    pub destructible: Option<DestructibleSettings>,
    pub soft: Option<SoftSettings>,
    pub soft_cook: SoftCookSettings,
    pub soft_material: MaterialTable,
    pub regions: BTreeMap<String, MaterialTable>,
}

impl Settings {
    /// The defaults, if there is no file.
    pub fn load(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::default()) };
        let bytes = files::read(path)?;
        let parse = || {
            let settings: Self = toml::from_str(&read::decode_text(&bytes))?;
            settings.cook.validate()?;
            settings.cloth.validate()?;
            settings.chain.validate()?;
            settings.level.validate()?;
            settings.fit.validate()?;
            settings.fracture.validate()?;
            settings.destructible.unwrap_or_default().validate()?;
            settings.soft.unwrap_or_default().validate()?;
            settings.soft_cook.validate()?;
            settings.soft_material.over(Default::default()).context("soft_material")?;
            for (name, material) in &settings.materials {
                material.validate().with_context(|| format!("materials.{name:?}"))?;
            }
            anyhow::Ok(settings)
        };
        parse().with_context(|| format!("cannot use the settings in {}", path.display()))
    }
}

/// How a mesh file becomes the cooker's source.
#[derive(Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
pub struct MeshSettings {
    /// Metres in one of the file's units: 0.01 for centimetres
    #[arg(long, allow_negative_numbers = true, conflicts_with = "height")]
    pub scale: Option<f32>,
    /// Scale the mesh to this height
    #[arg(long, allow_negative_numbers = true, value_name = "METRES")]
    pub height: Option<f32>,
    /// Take only this object, group, node, mesh or material; may repeat
    #[arg(long = "part", value_name = "NAME")]
    pub parts: Vec<String>,
    /// Pin the vertices that are painted this colour
    #[arg(long, alias = "pin-color", value_name = "COLOUR")]
    #[serde(alias = "pin_color")]
    pub pin_colour: Option<Colour>,
    /// Pin these vertices, counted from 0: 0,1,2
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    pub pin_vertices: Vec<u32>,
    /// The sets whose nodes a soft body pins.
    #[arg(skip)]
    pub pin_sets: Vec<String>,
    /// How far a vertex may stray from where the anchor would carry it
    #[arg(long, allow_negative_numbers = true, value_name = "METRES")]
    pub max_distance: Option<f32>,
    /// Multiply the maximum distance by this channel of the vertex colours; 0 pins
    #[arg(long, value_name = "CHANNEL")]
    pub max_distance_channel: Option<Channel>,
}

impl MeshSettings {
    /// These, with `file` filling the gaps.
    pub fn over(self, file: Self) -> Self {
        let sized = self.scale.is_some() || self.height.is_some();
        Self {
            scale: if sized { self.scale } else { file.scale },
            height: if sized { self.height } else { file.height },
            parts: if self.parts.is_empty() { file.parts } else { self.parts },
            pin_colour: self.pin_colour.or(file.pin_colour),
            pin_vertices: if self.pin_vertices.is_empty() {
                file.pin_vertices
            } else {
                self.pin_vertices
            },
            pin_sets: if self.pin_sets.is_empty() { file.pin_sets } else { self.pin_sets },
            max_distance: self.max_distance.or(file.max_distance),
            max_distance_channel: self.max_distance_channel.or(file.max_distance_channel),
        }
    }
}

/// The corners of the colour cube, which no exporter's gamma moves. Bits 0 to 2 are red, green
/// and blue.
#[derive(Clone, Copy, Debug, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    Black,
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
    White,
}

impl Colour {
    /// Whether this is the corner nearest to `rgba`.
    pub fn matches(self, rgba: [f32; 4]) -> bool {
        (0..3).all(|channel| (rgba[channel] >= 0.5) == (self as u8 >> channel & 1 == 1))
    }
}

#[derive(Clone, Copy, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Channel {
    Red,
    Green,
    Blue,
    Alpha,
}
