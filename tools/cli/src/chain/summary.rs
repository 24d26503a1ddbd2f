//! What `crumple inspect` says of chains.

use std::fmt;

use crumple::chain::{ChainAsset, ChainBone, ChainData};
use crumple::skeleton::Space;
use crumple::{Asset, Collider};
use serde::Serialize;

use crate::ragdoll::bone_name;
use crate::terminal::brief;

#[derive(Serialize)]
pub struct Summary {
    kind: &'static str,
    content_hash: String,
    /// In the order of its poses.
    bones: Vec<String>,
    unit: f32,
    chains: usize,
    swinging: Vec<Row>,
    links: Vec<[String; 2]>,
    /// The bone of each.
    colliders: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
struct Row {
    bone: String,
    length: f32,
    stiffness: f32,
    damping: f32,
    drag: f32,
    gravity_scale: f32,
    max_angle: f32,
    radius: f32,
}

impl Summary {
    pub fn of(asset: &ChainAsset) -> Self {
        let data = asset.data();
        let (skeleton, name) = (&data.skeleton, |bone: u32| bone_name(&data.skeleton, bone));
        let mut swings = vec![false; skeleton.bones().len()];
        data.bones.iter().for_each(|own| swings[own.bone as usize] = true);
        let carried = |bone: u32| skeleton.ancestors(bone).any(|up| swings[up as usize]);
        let row = |&ChainBone { bone, tail, fibre }: &ChainBone| {
            let bind = skeleton.bind_pose(Space::Model);
            let length = tail.place(bone as usize, bind).distance(bind[bone as usize].translation);
            Row {
                bone: name(bone),
                length: length * data.unit,
                stiffness: fibre.stiffness,
                damping: fibre.damping,
                drag: fibre.drag,
                gravity_scale: fibre.gravity_scale,
                max_angle: fibre.max_angle.to_degrees(),
                radius: fibre.radius,
            }
        };

        let mut warnings = Vec::new();
        let sunk = data.bones.iter().filter(|own| starts_inside(data, own));
        let sunk = Vec::from_iter(sunk.map(|own| name(own.bone)));
        if !sunk.is_empty() {
            warnings.push(format!("these end inside a collider, and will be pushed out: {sunk:?}"));
        }
        let bones = data.colliders.iter().map(|collider| collider.bone);
        let riding =
            Vec::from_iter(bones.filter(|&bone| swings[bone as usize] || carried(bone)).map(name));
        if !riding.is_empty() {
            warnings.push(format!(
                "colliders follow only the animation of these, not their swing: {riding:?}"
            ));
        }
        Self {
            kind: "chain",
            content_hash: format!("{:016x}", asset.content_hash()),
            bones: skeleton.bones().iter().map(|bone| bone.name.clone()).collect(),
            unit: data.unit,
            chains: data.bones.iter().filter(|own| !carried(own.bone)).count(),
            swinging: data.bones.iter().map(row).collect(),
            links: asset.linked_bones().map(|bones| bones.map(name)).collect(),
            colliders: data.colliders.iter().map(|collider| name(collider.bone)).collect(),
            warnings,
        }
    }

    pub fn headline(&self) -> String {
        let (chains, bones) = (self.chains, self.swinging.len());
        let (links, colliders) = (self.links.len(), self.colliders.len());
        format!("chains {chains}, swinging bones {bones}, links {links}, colliders {colliders}")
    }
}

/// Whether a bone's tail is in a sphere or a capsule that it collides with, in the bind pose.
fn starts_inside(data: &ChainData, own: &ChainBone) -> bool {
    let bind = data.skeleton.bind_pose(Space::Model);
    let tail = own.tail.place(own.bone as usize, bind);
    data.colliders.iter().filter(|it| it.groups & own.fibre.collides_with != 0).any(|collider| {
        let Collider::Capsule { a, b, radius_a, radius_b } = collider.shape else { return false };
        let bone = bind[collider.bone as usize];
        let [a, b] = [a, b].map(|end| bone.transform(end.as_vec3()));
        let share = ((tail - a).dot(b - a) / a.distance_squared(b).max(1e-12)).clamp(0.0, 1.0);
        tail.distance(a.lerp(b, share)) < radius_a.min(radius_b) * bone.scale.abs().max_element()
    })
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "chain asset {}: {}", self.content_hash, self.headline())?;
        let titles = ["length", "stiffness", "damping", "drag", "gravity", "limit", "radius"];
        titles.iter().try_for_each(|title| write!(f, "{title:>10}"))?;
        write!(f, "  bone")?;
        for row in &self.swinging {
            let Row { length, stiffness, damping, drag, gravity_scale, max_angle, radius, .. } =
                *row;
            writeln!(f)?;
            [length, stiffness, damping, drag, gravity_scale, max_angle, radius]
                .into_iter()
                .try_for_each(|value| write!(f, "{:>10}", brief(value)))?;
            write!(f, "  {:?}", row.bone)?;
        }
        self.warnings.iter().try_for_each(|warning| write!(f, "\nwarning: {warning}"))
    }
}
