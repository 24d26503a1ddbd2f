//! Cloth that a character wears: a part of a rigged model.

mod bake;
mod preview;

use std::path::Path;

use anyhow::Result;
pub use bake::{Args as BakeArgs, HEADER as BAKE_HEADER, Summary as BakeSummary, cook as bake};
use crumple::Bounds;
use crumple::cloth::BoneCollider;
use crumple::cook::RagdollFitSettings;
use crumple::skeleton::{Bone, Skeleton, Space, Transform};
use glam::Vec3;
pub use preview::preview;

use crate::ragdoll::{alike, fitted_capsules};
use crate::read::{self, Character, Mesh, WantedClip};

/// A capsule that must lose more than this share of its radius to clear the garment is left out.
const MAX_SHRINKAGE: f32 = 0.6;

/// Vertices within this share of a garment's size of each other are at one place.
const SAME_PLACE: f32 = 1e-4;

/// A garment's skin and its wearer's body, in metres.
pub struct Worn {
    pub positions: Vec<Vec3>,
    pub skeleton: Skeleton,
    pub bones: Vec<u32>,
    pub weights: Vec<f32>,
    pub colliders: Vec<BoneCollider>,
}

impl Worn {
    /// None unless `mesh`, which is those `parts` of a model, is on the model's skeleton.
    pub fn read(
        (path, parts, mesh): (&Path, &[String], &Mesh),
        fit: &RagdollFitSettings,
        thickness: f32,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Self>> {
        let Some((wearer, garment)) = take_off(path, parts) else { return Ok(None) };
        let Mesh { positions, triangles, .. } = &garment.mesh;
        if *triangles != mesh.triangles || positions.len() != mesh.positions.len() {
            warnings.push(
                "it is not skinned, as its parts are not all on one skeleton in one way".into(),
            );
            return Ok(None);
        }
        let positions = Vec::from_iter(positions.iter().map(|&it| it * fit.unit));
        let fitted = wearer.map_or(Ok(Vec::new()), |it| fitted_capsules(&it, &it.roles, fit));
        let fitted = fitted.unwrap_or_else(|error| {
            warnings.push(format!("it has no colliders, as none could be fitted: {error:#}"));
            Vec::new()
        });
        let bone = |bone: &Bone, &bind: &Transform| Bone {
            bind: in_metres(bind, fit.unit),
            ..bone.clone()
        };
        let bones = garment.skeleton.bones().iter().zip(garment.skeleton.bind_pose(Space::Local));
        Ok(Some(Self {
            skeleton: Skeleton::new(
                bones.map(|(it, bind)| bone(it, bind)).collect(),
                Space::Local,
            )?,
            bones: garment.bones.into_flattened(),
            weights: garment.weights.into_flattened(),
            colliders: fitted
                .into_iter()
                .filter_map(|it| clear_of(it, &positions, thickness))
                .collect(),
            positions,
        }))
    }
}

fn in_metres(bone: Transform, unit: f32) -> Transform {
    Transform { translation: bone.translation * unit, ..bone }
}

/// A capsule, thinned until the garment does not start inside it.
fn clear_of(capsule: BoneCollider, points: &[Vec3], thickness: f32) -> Option<BoneCollider> {
    let ([a, b], radius) = (capsule.centres, capsule.radii[0]);
    let share =
        |point: &Vec3| ((point - a).dot(b - a) / a.distance_squared(b).max(1e-12)).clamp(0.0, 1.0);
    let room = points
        .iter()
        .map(|point| point.distance(a.lerp(b, share(point))) - thickness)
        .fold(radius, f32::min);
    (room > (1.0 - MAX_SHRINKAGE) * radius).then_some(BoneCollider { radii: [room; 2], ..capsule })
}

/// Some parts of a rigged model, and the rest of it if that is on their skeleton, in one bind pose.
fn take_off(path: &Path, parts: &[String]) -> Option<(Option<Character>, Character)> {
    let read = |parts| read::character(path, parts, WantedClip::None).ok();
    let mut garment = read(parts).filter(|it| it.is_rigged && !it.mesh.triangles.is_empty())?;
    let mut wearer = read(&[]).filter(|it| alike(&it.skeleton, &garment.skeleton));
    if let Some(wearer) = &mut wearer {
        // A part alone knows the bind pose of only the bones that it is skinned to.
        garment.mesh.positions = garment.skinned(wearer.skeleton.bind_pose(Space::Model)).collect();
        garment.skeleton = wearer.skeleton.clone();
        undress(wearer, &garment.mesh.positions);
    }
    Some((wearer, garment))
}

/// Takes off a character the triangles that lie on a garment's vertices, and what only they used.
fn undress(character: &mut Character, garment: &[Vec3]) {
    let slack = SAME_PLACE * Bounds::of(garment.iter().copied()).size().length();
    let mut garment = garment.to_vec();
    garment.sort_by(|a, b| a.x.total_cmp(&b.x));
    let is_worn = |point: Vec3| {
        let near = garment[garment.partition_point(|it| it.x < point.x - slack)..].iter();
        near.take_while(|it| it.x <= point.x + slack).any(|it| it.distance(point) <= slack)
    };
    let Character { mesh, bones, weights, body, .. } = character;
    let (mut numbers, mut kept, mut triangles) =
        (vec![None; mesh.positions.len()], Vec::new(), Vec::new());
    let body_triangles = std::mem::take(body).1;
    for (index, face) in mesh
        .triangles
        .iter()
        .enumerate()
        .filter(|(_, face)| !face.iter().all(|&it| is_worn(mesh.positions[it as usize])))
    {
        triangles.push(face.map(|vertex| {
            *numbers[vertex as usize].get_or_insert_with(|| {
                kept.push(vertex as usize);
                kept.len() as u32 - 1
            })
        }));
        if index < body_triangles {
            *body = (kept.len(), triangles.len());
        }
    }
    (mesh.positions, mesh.triangles) =
        (kept.iter().map(|&it| mesh.positions[it]).collect(), triangles);
    (*bones, *weights) =
        (kept.iter().map(|&it| bones[it]).collect(), kept.iter().map(|&it| weights[it]).collect());
}
