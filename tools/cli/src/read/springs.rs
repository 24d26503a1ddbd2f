//! The spring bones of VRM 0.x and 1.0, as chains.

use anyhow::{Context, Result, bail};
use crumple::Collider;
use crumple::chain::{BoneCollider, ChainBone, ChainData, Fibre, Tail};
use crumple::skeleton::Space;
use glam::{DVec3, Vec3};
use serde::Deserialize;
use serde_json::Value;

/// VRM states its figures for one frame, and authors tune them at this many a second.
const TUNED_RATE: f32 = 60.0;
const GRAVITY: f32 = 9.81;
/// How far VRM 0.x carries on a bone that has no child, in the file's metres.
const LEAF_LENGTH: f32 = 0.07;
/// A joint that is nearer to the next has no direction, in metres.
const MIN_LENGTH: f32 = 1e-4;

/// Not yet parsed, so that a fault in them stops no other use of the file.
#[derive(Debug, Default)]
pub struct Springs {
    pub extensions: Value,
    /// The bone of each node.
    pub bones: Vec<Option<u32>>,
}

/// Either version's. Version 0.x keeps its groups of bones and of colliders inline.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct File {
    #[serde(alias = "boneGroups")]
    springs: Vec<Value>,
    colliders: Vec<Value>,
    collider_groups: Vec<Group>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Group {
    node: Option<i64>,
    colliders: Vec<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spring {
    bones: Vec<i64>,
    joints: Vec<Joint>,
    collider_groups: Vec<i64>,
    center: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Joint {
    node: Option<i64>,
    #[serde(alias = "stiffiness")]
    stiffness: Option<f32>,
    drag_force: Option<f32>,
    gravity_power: f32,
    gravity_dir: Option<Point>,
    hit_radius: f32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Shape {
    offset: Option<Point>,
    tail: Option<Point>,
    normal: Option<Point>,
    radius: f32,
    inside: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "a vector must be three numbers")]
enum Point {
    New([f32; 3]),
    /// In Unity's axes, whose z is opposite to that of the file's nodes.
    Old {
        #[serde(default)]
        x: f32,
        #[serde(default)]
        y: f32,
        #[serde(default)]
        z: f32,
    },
}

impl From<Point> for Vec3 {
    fn from(point: Point) -> Self {
        match point {
            Point::New(array) => array.into(),
            Point::Old { x, y, z } => Self::new(x, y, -z),
        }
    }
}

impl Joint {
    /// VRM adds `stiffness · dt` and `gravityPower · dt` to a Verlet step, which keeps
    /// `1 - dragForce` of the last. These are the terms of the equation that this differences.
    fn fibre(&self, centred: bool, collides_with: u64, unit: f32) -> Fibre {
        let loss = self.drag_force.unwrap_or(0.5).clamp(0.0, 1.0);
        let rate = TUNED_RATE / (1.0 - 0.5 * loss);
        let down = self.gravity_dir.map_or(Vec3::NEG_Y, Vec3::from).normalize_or_zero();
        let pull = down * self.gravity_power * rate * unit;
        let decay = loss * rate;
        Fibre {
            stiffness: self.stiffness.unwrap_or(1.0).max(0.0) * rate * unit,
            damping: if centred { decay } else { 0.0 },
            drag: if centred { 0.0 } else { decay },
            // As gravity, it stays down in a world whose up is not y.
            gravity_scale: (-pull.y / GRAVITY).clamp(-100.0, 100.0),
            pull: pull.with_y(0.0),
            radius: self.hit_radius.max(0.0) * unit,
            collides_with,
            ..Fibre::default()
        }
    }
}

struct Reader<'a> {
    bones: &'a [Option<u32>],
    data: &'a mut ChainData,
    warnings: &'a mut Vec<String>,
}

impl Springs {
    /// Adds them, but for bones that already swing.
    pub fn add_to(&self, data: &mut ChainData, warnings: &mut Vec<String>) -> Result<()> {
        let (new, old) =
            (&self.extensions["VRMC_springBone"], &self.extensions["VRM"]["secondaryAnimation"]);
        let Some(json) = [new, old].into_iter().find(|json| !json.is_null()) else { return Ok(()) };
        let file = File::deserialize(json).context("in its spring bones")?;
        let mut reader = Reader { bones: &self.bones, data, warnings };

        // A file may have any number of groups, so a bit stands for each choice among them.
        let mut choices: Vec<Vec<i64>> = Vec::new();
        for (index, json) in file.springs.iter().enumerate() {
            let mut read = || {
                let mut spring = Spring::deserialize(json)?;
                spring.collider_groups.sort_unstable();
                let known = choices.iter().position(|choice| *choice == spring.collider_groups);
                let choice = known.unwrap_or(choices.len());
                choices.extend(known.is_none().then(|| spring.collider_groups.clone()));
                let bits = if spring.collider_groups.is_empty() { 0 } else { bit(choice) };
                reader.spring(&spring, &Joint::deserialize(json)?, bits)
            };
            read().with_context(|| format!("in spring {index}"))?;
        }
        if choices.len() > 64 {
            let warning = "its springs choose colliders in over 64 ways, so some meet more of them";
            reader.warnings.push(warning.into());
        }
        for (index, group) in (0..).zip(&file.collider_groups) {
            let users = choices.iter().enumerate().filter(|(_, choice)| choice.contains(&index));
            let groups = users.fold(0, |bits, (choice, _)| bits | bit(choice));
            (group.colliders.iter().filter(|_| groups != 0))
                .try_for_each(|json| reader.collider(&file, group, json, groups))
                .with_context(|| format!("in collider group {index}"))?;
        }
        Ok(())
    }
}

fn bit(choice: usize) -> u64 {
    1 << choice.min(63)
}

impl Reader<'_> {
    fn bone(&mut self, node: Option<i64>) -> Option<u32> {
        let node = node.unwrap_or(-1);
        let bone = usize::try_from(node).ok().and_then(|node| *self.bones.get(node)?);
        let warning =
            format!("its spring bones name node {node}, which is no bone and is left out");
        if bone.is_none() && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
        bone
    }

    /// `shared` holds the figures that version 0.x gives to a whole group.
    fn spring(&mut self, spring: &Spring, shared: &Joint, groups: u64) -> Result<()> {
        let (centred, unit) = (spring.center.is_some_and(|node| node >= 0), self.data.unit);
        let known = self.data.bones.len();
        for &node in &spring.bones {
            let (Some(root), fibre) = (self.bone(Some(node)), shared.fibre(centred, groups, unit))
            else {
                continue;
            };
            self.data.grow(root, [fibre; 2], LEAF_LENGTH * unit)?;
        }
        let joints = spring.joints.iter().filter_map(|joint| Some((self.bone(joint.node)?, joint)));
        for pair in Vec::from_iter(joints).windows(2) {
            let ((bone, joint), (tail, _)) = (pair[0], pair[1]);
            let skeleton = &self.data.skeleton;
            if !skeleton.ancestors(tail).any(|up| up == bone) {
                let [bone, tail] = [bone, tail].map(|bone| &skeleton.bones()[bone as usize].name);
                bail!("the joint {tail:?} follows {bone:?}, and must be below it");
            }
            let place = |bone: u32| skeleton.bind_pose(Space::Model)[bone as usize].translation;
            if place(bone).distance(place(tail)) * unit > MIN_LENGTH {
                let fibre = joint.fibre(centred, groups, unit);
                self.data.bones.push(ChainBone { bone, tail: Tail::Bone(tail), fibre });
            }
        }
        for added in self.data.bones.split_off(known) {
            if self.data.bones.iter().all(|other| other.bone != added.bone) {
                self.data.bones.push(added);
            }
        }
        Ok(())
    }

    fn collider(&mut self, file: &File, group: &Group, json: &Value, groups: u64) -> Result<()> {
        let (node, shape) = match json.as_u64() {
            None => (group.node, json),
            Some(index) => {
                let json = (file.colliders.get(index as usize))
                    .with_context(|| format!("there is no collider {index}"))?;
                let extended = &json["extensions"]["VRMC_springBone_extended_collider"]["shape"];
                let shapes = [extended, &json["shape"]].into_iter();
                let mut kinds =
                    shapes.flat_map(|it| ["sphere", "capsule", "plane"].map(|k| &it[k]));
                let shape = kinds.find(|shape| !shape.is_null());
                let shape = shape.with_context(|| format!("collider {index} has no shape"))?;
                if std::ptr::eq(shape, &extended["plane"]) {
                    let Shape { offset, normal, .. } = Shape::deserialize(shape)?;
                    let (point, normal) = (place(offset), normal.map_or(Vec3::Z, Vec3::from));
                    self.add(json["node"].as_i64(), Collider::Plane { point, normal }, groups);
                    return Ok(());
                }
                (json["node"].as_i64(), shape)
            }
        };
        let Shape { offset, tail, radius, inside, .. } = Shape::deserialize(shape)?;
        let (a, b, radius) = (place(offset), place(tail.or(offset)), radius.max(0.0));
        match inside {
            true => self.warnings.push("a collider that keeps bones inside it is left out".into()),
            false => self.add(
                node,
                Collider::Capsule { a, b, radius_a: radius, radius_b: radius },
                groups,
            ),
        }
        Ok(())
    }

    fn add(&mut self, node: Option<i64>, shape: Collider, groups: u64) {
        let Some(bone) = self.bone(node) else { return };
        let colliders = &mut self.data.colliders;
        match colliders.iter_mut().find(|other| (other.bone, other.shape) == (bone, shape)) {
            Some(same) => same.groups |= groups,
            None => colliders.push(BoneCollider { bone, shape, groups }),
        }
    }
}

fn place(point: Option<Point>) -> DVec3 {
    point.map_or(Vec3::ZERO, Vec3::from).into()
}
