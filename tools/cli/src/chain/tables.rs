//! The `[[chains]]` and `[[colliders]]` of a settings file.

use anyhow::{Context, Result, ensure};
use crumple::Collider;
use crumple::chain::{BoneCollider, ChainData, ChainLink, Fibre};
use crumple::skeleton::Space;
use glam::Vec3;
use serde::Deserialize;

use crate::ragdoll::find_bone;

/// Chains that share their figures.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ChainTable {
    pub roots: Vec<String>,
    pub link: Option<Linking>,
    pub shortest: Option<f32>,
    pub longest: Option<f32>,
    pub extension: Option<f32>,
    /// Fields of a fibre, with `max_angle` in degrees.
    pub root: toml::Table,
    /// Those that differ at the tip.
    pub tip: toml::Table,
}

#[derive(Clone, Copy, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Linking {
    /// Each to the next: a cape
    Row,
    /// And the last to the first: a skirt
    Ring,
}

/// A sphere or a capsule, in the bind pose's model space and in metres.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ColliderTable {
    bone: String,
    radius: f32,
    /// By default the bone's origin.
    from: Option<Vec3>,
    to: Option<Vec3>,
}

impl ChainTable {
    pub fn add_to(&self, data: &mut ChainData) -> Result<()> {
        ensure!(!self.roots.is_empty(), "roots must name a bone");
        let mut tip = self.root.clone();
        tip.extend(self.tip.clone());
        let fibres = [fibre(&self.root).context("root")?, fibre(&tip).context("tip")?];
        let mut roots = Vec::new();
        for name in &self.roots {
            let root = find_bone(&data.skeleton, name)?;
            let (known, extension) =
                (data.bones.len(), self.extension.unwrap_or(last_length(data, root)));
            data.grow(root, fibres, extension).with_context(|| format!("{name:?}"))?;
            let (old, new) = data.bones.split_at(known);
            let fresh = new.iter().all(|new| old.iter().all(|old| old.bone != new.bone));
            ensure!(fresh, "{name:?} has bones of another chain");
            roots.push(new[0].bone);
        }
        let count = match self.link {
            None => 0,
            Some(Linking::Ring) if roots.len() > 2 => roots.len(),
            Some(_) => roots.len() - 1,
        };
        data.links.extend((0..count).map(|index| {
            let link = ChainLink::between(roots[index], roots[(index + 1) % roots.len()]);
            let shortest = self.shortest.unwrap_or(link.shortest);
            ChainLink { shortest, longest: self.longest.unwrap_or(link.longest), ..link }
        }));
        Ok(())
    }
}

/// glTF gives a last bone no length, so it takes its parent's, unless its name marks it as an end.
fn last_length(data: &ChainData, root: u32) -> f32 {
    let (bones, bind) = (data.skeleton.bones(), data.skeleton.bind_pose(Space::Model));
    let child = |&bone: &usize| bones.iter().position(|other| other.parent == Some(bone as u32));
    let last = std::iter::successors(Some(root as usize), child).last().unwrap_or(root as usize);
    let name = bones[last].name.to_lowercase();
    let marker = last != root as usize && ["end", "tip", "nub"].iter().any(|it| name.ends_with(it));
    let parent = bones[last].parent.filter(|_| !marker);
    parent.map_or(0.0, |up| {
        bind[last].translation.distance(bind[up as usize].translation) * data.unit
    })
}

fn fibre(table: &toml::Table) -> Result<Fibre> {
    let mut fibre: Fibre = table.clone().try_into()?;
    if table.contains_key("max_angle") {
        let degrees = fibre.max_angle;
        ensure!((0.0..=180.0).contains(&degrees), "max_angle must be from 0 to 180, got {degrees}");
        fibre.max_angle = degrees / 180.0 * std::f32::consts::PI;
    }
    fibre.validate()?;
    Ok(fibre)
}

impl ColliderTable {
    pub fn add_to(&self, data: &mut ChainData) -> Result<()> {
        let bone = find_bone(&data.skeleton, &self.bone)?;
        let origin = data.skeleton.bind_pose(Space::Model)[bone as usize].translation * data.unit;
        let from = self.from.unwrap_or(origin);
        add_capsule(data, bone, [from, self.to.unwrap_or(from)], self.radius);
        Ok(())
    }
}

/// Takes one that is in the bind pose's model space, in metres.
pub fn add_capsule(data: &mut ChainData, bone: u32, ends: [Vec3; 2], radius: f32) {
    let bind = data.skeleton.bind_pose(Space::Model)[bone as usize];
    let [a, b] =
        ends.map(|end| bind.to_matrix().inverse().transform_point3(end / data.unit).into());
    let radius = radius / (data.unit * bind.scale.abs().max_element());
    let shape = Collider::Capsule { a, b, radius_a: radius, radius_b: radius };
    data.colliders.push(BoneCollider { bone, shape, groups: u64::MAX });
}
