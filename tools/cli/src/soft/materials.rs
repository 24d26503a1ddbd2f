//! Materials as flags and settings give them, and the regions that they go to.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use crumple::soft::{MAX_REGIONS, SoftMaterial};
use serde::Deserialize;

use crate::read::Set;

#[derive(Clone, Copy, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    /// 5 kPa
    Jelly,
    /// 25 kPa
    Muscle,
    /// 1 MPa
    Rubber,
}

/// Changes to a material.
#[derive(Clone, Copy, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
pub struct MaterialTable {
    /// The material to start from; by default, one of 100 kPa
    #[arg(long = "material", ignore_case = true, value_name = "PRESET")]
    pub preset: Option<Preset>,
    /// In kg/m³
    #[arg(long, allow_negative_numbers = true)]
    pub density: Option<f32>,
    /// The stiffness, in Pa
    #[arg(long, allow_negative_numbers = true, value_name = "PA")]
    pub youngs_modulus: Option<f32>,
    /// From 0 to 0.49
    #[arg(long, allow_negative_numbers = true, value_name = "RATIO")]
    pub poisson_ratio: Option<f32>,
    /// Viscosity over stiffness: hundredths end a wobble, and more makes a dent fill slowly
    #[arg(long, allow_negative_numbers = true, value_name = "SECONDS")]
    pub damping: Option<f32>,
    /// The strain past which a change of shape is for good
    #[arg(long, allow_negative_numbers = true, value_name = "STRAIN")]
    pub yield_strain: Option<f32>,
}

impl MaterialTable {
    pub fn over(&self, base: SoftMaterial) -> Result<SoftMaterial> {
        let base = self.preset.map_or(base, |preset| match preset {
            Preset::Jelly => SoftMaterial::JELLY,
            Preset::Muscle => SoftMaterial::MUSCLE,
            Preset::Rubber => SoftMaterial::RUBBER,
        });
        let material = SoftMaterial {
            density: self.density.unwrap_or(base.density),
            youngs_modulus: self.youngs_modulus.unwrap_or(base.youngs_modulus),
            poisson_ratio: self.poisson_ratio.unwrap_or(base.poisson_ratio),
            damping: self.damping.unwrap_or(base.damping),
            yield_strain: self.yield_strain.unwrap_or(base.yield_strain),
        };
        Ok(material.validate().map(|()| material)?)
    }
}

/// Parses `NAME=PRESET`.
pub fn named_preset(text: &str) -> Result<(String, MaterialTable), String> {
    let (name, preset) = text.rsplit_once('=').ok_or("expected NAME=PRESET, as in Liver=muscle")?;
    let preset = Preset::from_str(preset, true).map_err(|_| "expected jelly, muscle or rubber")?;
    Ok((name.into(), MaterialTable { preset: Some(preset), ..MaterialTable::default() }))
}

/// The sets that go by a name. It is an error if there are none.
pub fn find<'a>(sets: &'a [Set], name: &str) -> Result<Vec<&'a Set>> {
    let found = Vec::from_iter(sets.iter().filter(|set| set.is_called(name)));
    let names = Vec::from_iter(sets.iter().take(40).map(|set| &set.name));
    match (&found[..], sets) {
        ([], []) => bail!("it has nothing called {name:?}, and no named sets at all"),
        ([], _) => bail!("it has nothing called {name:?}; it has {names:?}"),
        _ => Ok(found),
    }
}

/// The regions of some tets or triangles, in the order in which the first of each comes.
#[derive(Default)]
pub struct Regions {
    /// That of the rest, which are in no set, is empty.
    pub names: Vec<String>,
    pub materials: Vec<SoftMaterial>,
    /// For each tet or triangle.
    pub indices: Vec<u32>,
}

impl Regions {
    /// Each goes to the smallest set that holds it and has a table, or else that the file means as a
    /// region. A file with too many of those only gets the ones with tables.
    pub fn assign(
        count: usize,
        sets: &[Set],
        tables: &BTreeMap<String, MaterialTable>,
        base: SoftMaterial,
    ) -> Result<Self> {
        let own = Vec::from_iter(sets.iter().filter(|set| set.is_region && !set.tets.is_empty()));
        let own = own.iter().filter(|_| own.len() + tables.len() < MAX_REGIONS);
        let mut choices = Vec::from_iter(own.map(|&set| (false, set, base)));
        for (name, table) in tables {
            let material = table.over(base).with_context(|| format!("regions.{name:?}"))?;
            let sets = find(sets, name)?;
            ensure!(sets.iter().any(|set| !set.tets.is_empty()), "{name:?} has no solid elements");
            choices.extend(sets.into_iter().map(|set| (true, set, material)));
        }
        choices.sort_by_key(|&(named, set, _)| (named, std::cmp::Reverse(set.tets.len())));
        let mut chosen = vec![choices.len(); count];
        for (choice, (_, set, _)) in choices.iter().enumerate() {
            set.tets.iter().for_each(|&tet| chosen[tet as usize] = choice);
        }

        let (mut regions, mut numbers) = (Self::default(), vec![None; choices.len() + 1]);
        for choice in chosen {
            let number = *numbers[choice].get_or_insert_with(|| {
                let (name, material) =
                    choices.get(choice).map_or(("", base), |it| (&it.1.name, it.2));
                regions.names.push(name.into());
                regions.materials.push(material);
                regions.names.len() as u32 - 1
            });
            regions.indices.push(number);
        }
        Ok(regions)
    }
}
