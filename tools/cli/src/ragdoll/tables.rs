//! A ragdoll as an artist edits it: bones by name, angles in degrees, and every key optional.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use crumple::collision::Material;
use crumple::ragdoll::{
    BodyData, JointData, JointKind, Muscle, RagdollAsset, RagdollData, ShapeData,
};
use crumple::skeleton::Skeleton;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// `[ragdoll]`.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct RagdollTable {
    /// Whether the bodies and the ignored pairs that the settings do not list are dropped.
    pub only_listed: bool,
    pub self_collision: Option<bool>,
    pub ignored_pairs: Vec<[String; 2]>,
}

/// One of the `[[bodies]]`.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct BodyTable {
    pub bone: String,
    pub mass: Option<f32>,
    pub shapes: Option<Vec<ShapeData>>,
    pub material: Option<Material>,
    pub followers: Option<Vec<String>>,
    pub joint: Option<JointTable>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct JointTable {
    pub parent: Option<String>,
    pub kind: Option<JointKind>,
    pub anchor: Option<Vec3>,
    pub axis: Option<Vec3>,
    pub bend_axis: Option<Vec3>,
    pub bend: Option<[f32; 2]>,
    pub spread: Option<[f32; 2]>,
    pub twist: Option<[f32; 2]>,
    pub slide: Option<f32>,
    pub friction: Option<f32>,
    pub damping: Option<f32>,
    pub muscle: Option<Muscle>,
}

/// A bone's name, or `#` and its index if that name would not find it.
pub fn bone_name(skeleton: &Skeleton, bone: u32) -> String {
    let name = &skeleton.bones()[bone as usize].name;
    let usable = !name.is_empty() && find_bone(skeleton, name).is_ok_and(|found| found == bone);
    if usable { name.clone() } else { format!("#{bone}") }
}

pub fn find_bone(skeleton: &Skeleton, name: &str) -> Result<u32> {
    let bones = skeleton.bones();
    let index = name.strip_prefix('#').and_then(|index| index.parse::<u32>().ok());
    if let Some(index) = index.filter(|&index| (index as usize) < bones.len()) {
        return Ok(index);
    }
    let named = (0..).zip(bones).filter(|(_, bone)| bone.name == name).map(|(index, _)| index);
    match Vec::from_iter(named)[..] {
        [bone] => Ok(bone),
        [] => {
            let wanted = name.trim().to_lowercase();
            let names = bones.iter().map(|bone| &bone.name);
            let like = Vec::from_iter(names.filter(|n| n.to_lowercase().contains(&wanted)).take(5));
            let hint = if like.is_empty() { String::new() } else { format!("; it has {like:?}") };
            bail!("the rig has no bone {name:?}{hint}")
        }
        [first, second, ..] => {
            bail!("several bones are called {name:?}; write \"#{first}\" or \"#{second}\"")
        }
    }
}

impl RagdollTable {
    pub fn of(data: &RagdollData) -> Self {
        let name = |body: u32| bone_name(&data.skeleton, data.bodies[body as usize].bone);
        Self {
            only_listed: true,
            self_collision: Some(data.self_collision),
            ignored_pairs: data.ignored_pairs.iter().map(|pair| pair.map(name)).collect(),
        }
    }
}

impl BodyTable {
    /// With all that the body has, apart from the ranges that its joint's kind does not use.
    pub fn of(data: &RagdollData, body: &BodyData) -> Self {
        let name = |bone: u32| bone_name(&data.skeleton, bone);
        let joint = |joint: JointData| {
            use JointKind::{BallAndSocket, Condyloid, Gliding, Hinge, Pivot, Saddle};
            let range = |range: [f32; 2], kinds: &[JointKind]| {
                kinds.contains(&joint.kind).then(|| range.map(f32::to_degrees))
            };
            JointTable {
                parent: Some(name(data.bodies[joint.parent as usize].bone)),
                kind: Some(joint.kind),
                anchor: joint.anchor,
                axis: Some(joint.axis),
                bend_axis: Some(joint.bend_axis),
                bend: range(joint.bend, &[BallAndSocket, Hinge, Condyloid, Saddle]),
                spread: range(joint.spread, &[BallAndSocket, Condyloid, Saddle]),
                twist: range(joint.twist, &[BallAndSocket, Pivot]),
                slide: (joint.kind == Gliding).then_some(joint.slide),
                friction: joint.friction,
                damping: joint.damping,
                muscle: joint.muscle,
            }
        };
        Self {
            bone: name(body.bone),
            mass: Some(body.mass),
            shapes: Some(body.shapes.clone()),
            material: Some(body.material),
            followers: Some(body.followers.iter().copied().map(name).collect()),
            joint: body.joint.map(joint),
        }
    }

    fn apply(&self, data: &mut RagdollData) -> Result<()> {
        let index = find_body(data, &self.bone)? as usize;
        if let Some(table) = &self.joint {
            let fitted = data.bodies[index].joint.context("it is the root, which has no joint")?;
            data.bodies[index].joint = Some(table.over(fitted, data)?);
        }
        if let Some(names) = &self.followers {
            let bones = names.iter().map(|name| find_bone(&data.skeleton, name));
            let bones = bones.collect::<Result<Vec<u32>>>()?;
            data.bodies.iter_mut().for_each(|body| body.followers.retain(|b| !bones.contains(b)));
            data.bodies[index].followers = bones;
        }
        let body = &mut data.bodies[index];
        body.mass = self.mass.unwrap_or(body.mass);
        body.material = self.material.unwrap_or(body.material);
        self.shapes.iter().for_each(|shapes| body.shapes.clone_from(shapes));
        Ok(())
    }
}

impl JointTable {
    fn over(&self, fitted: JointData, data: &RagdollData) -> Result<JointData> {
        let kind = self.kind.unwrap_or(fitted.kind);
        // Another kind starts from its own usual ranges.
        let usual =
            if kind == fitted.kind { fitted } else { JointData::new(0, kind, Vec3::X, Vec3::Y) };
        let range = |name: &str, given: Option<[f32; 2]>, usual: [f32; 2]| {
            let Some([least, most]) = given else { return Ok(usual) };
            ensure!(
                -180.0 <= least && least <= most && most <= 180.0,
                "joint.{name} must be a least and a greatest angle within ±180°, got [{least}, {most}]"
            );
            Ok([least, most].map(f32::to_radians))
        };
        let parent = self.parent.as_ref().map(|name| find_body(data, name));
        Ok(JointData {
            parent: parent.transpose().context("joint.parent")?.unwrap_or(fitted.parent),
            kind,
            anchor: self.anchor,
            axis: self.axis.unwrap_or(fitted.axis),
            bend_axis: self.bend_axis.unwrap_or(fitted.bend_axis),
            bend: range("bend", self.bend, usual.bend)?,
            spread: range("spread", self.spread, usual.spread)?,
            twist: range("twist", self.twist, usual.twist)?,
            slide: self.slide.unwrap_or(usual.slide),
            friction: self.friction,
            damping: self.damping,
            muscle: self.muscle,
        })
    }
}

fn find_body(data: &RagdollData, name: &str) -> Result<u32> {
    let bone = find_bone(&data.skeleton, name)?;
    let index = data.bodies.iter().position(|body| body.bone == bone);
    Ok(index.with_context(|| format!("the bone {name:?} has no body"))? as u32)
}

/// Overrides a fitted ragdoll.
pub fn apply(data: &mut RagdollData, ragdoll: &RagdollTable, bodies: &[BodyTable]) -> Result<()> {
    let mut listed = vec![false; data.bodies.len()];
    for table in bodies {
        let twice = std::mem::replace(&mut listed[find_body(data, &table.bone)? as usize], true);
        ensure!(!twice, "the body {:?} is listed twice", table.bone);
    }
    for index in (0..listed.len()).rev().filter(|&index| ragdoll.only_listed && !listed[index]) {
        let name = bone_name(&data.skeleton, data.bodies[index].bone);
        ensure!(index > 0, "ragdoll.only_listed is set, so the root {name:?} must be listed");
        data.remove_body(index as u32)?;
    }
    for table in bodies {
        table.apply(data).with_context(|| format!("the body {:?}", table.bone))?;
    }
    data.self_collision = ragdoll.self_collision.unwrap_or(data.self_collision);
    data.ignored_pairs.retain(|_| !ragdoll.only_listed);
    for [a, b] in &ragdoll.ignored_pairs {
        let pair = find_body(data, a).and_then(|a| Ok([a, find_body(data, b)?]));
        data.ignored_pairs.push(pair.context("ragdoll.ignored_pairs")?);
    }
    Ok(())
}

/// Builds the asset, with errors that name a body as the settings do.
pub fn build(data: &RagdollData) -> Result<Arc<RagdollAsset>> {
    RagdollAsset::new(data.clone()).map_err(|error| {
        let name = |(index, body): (usize, &BodyData)| {
            let rest =
                error.to_string().strip_prefix(&format!("ragdoll.bodies[{index}]"))?.to_owned();
            let name = bone_name(&data.skeleton, body.bone);
            Some(anyhow!("the body {name:?}: {}", rest.trim_start_matches(['.', ' '])))
        };
        data.bodies.iter().enumerate().find_map(name).unwrap_or_else(|| error.clone().into())
    })
}
