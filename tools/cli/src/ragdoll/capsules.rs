//! A ragdoll's shapes, as what cloth and chains collide with.

use anyhow::Result;
use crumple::Bounds;
use crumple::cloth::BoneCollider;
use crumple::cook::{BoneRole, RagdollCookSettings, fit_ragdoll};
use crumple::ragdoll::ShapeData;
use glam::Vec3;

use crate::read::Character;

/// A capsule inside each shape of a ragdoll that is fitted to the character.
pub fn fitted_capsules(
    character: &Character,
    roles: &[(u32, BoneRole)],
    settings: &RagdollCookSettings,
) -> Result<Vec<BoneCollider>> {
    let capsule = |bone: u32, shape: ShapeData| {
        let (centres, radius) = match shape {
            ShapeData::Sphere { centre, radius } => ([centre; 2], radius),
            ShapeData::Capsule { from, to, radius } => ([from, to], radius),
            ShapeData::Box { centre, rotation, half_extents } => {
                let (radius, longest) = (half_extents.min_element(), half_extents.max_position());
                let half = rotation * Vec3::AXES[longest] * (half_extents[longest] - radius);
                ([centre - half, centre + half], radius)
            }
            ShapeData::Hull { points } => {
                let bounds = Bounds::of(points);
                ([bounds.centre(); 2], 0.5 * bounds.size().min_element())
            }
        };
        BoneCollider { bone, centres, radii: [radius; 2] }
    };
    let bodies = fit_ragdoll(&character.source(roles), settings)?.data.bodies.into_iter();
    Ok(bodies
        .flat_map(|body| body.shapes.into_iter().map(move |it| capsule(body.bone, it)))
        .collect())
}
