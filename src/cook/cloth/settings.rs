//! What the cloth cooker is given.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::cloth::{MAX_EXTENT, MAX_TRIANGLES, MAX_VERTICES};
use crate::error::{Result, check_index, check_limit, check_range, ensure};
use crate::math::{check_vector, checked_direction};
use crate::skeleton::Skeleton;

/// A mesh to cook, in metres. Split seams, degenerate triangles, double sides and separate parts
/// are all welcome.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClothSource<'a> {
    /// The vertices at rest, in the frame of the cloth's anchor.
    pub positions: &'a [Vec3],
    /// Anticlockwise from the front.
    pub triangles: &'a [[u32; 3]],
    /// Vertices to fix to the anchor.
    pub pins: &'a [u32],
    /// For each vertex, how far it may stray from its animated place. Zero pins it, and
    /// infinity frees it. Empty for no limits.
    pub max_distances: &'a [f32],
    /// For each vertex, how far it may go behind its animated place, in metres. Below zero holds it
    /// out in front, and infinity frees it. Empty for no backstops.
    pub backstops: &'a [f32],
    /// For each vertex, its share of the pull to its animated place, from 0 to 1. Empty for 1.
    pub pulls: &'a [f32],
    /// For each vertex, how much of the simulation shows, from 0 to 1. Empty for 1.
    pub blends: &'a [f32],
    /// What it is skinned to, in the pose, frame and unit of `positions`.
    pub skeleton: Option<&'a Skeleton>,
    /// With a skeleton, the same number of bone indices for each vertex in turn.
    pub bones: &'a [u32],
    /// One for each of `bones`. Only their proportions within a vertex matter.
    pub weights: &'a [f32],
}

/// Which particles the cooker pins, beside those that the source does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PinRule {
    /// [`PinRule::TopRim`], unless the source pins any vertex.
    #[default]
    Auto,
    /// None.
    None,
    /// Each part's top rim: a skirt's waist, a shirt's collar, a sheet's upper edge.
    TopRim,
    /// Whatever lies within `pin_band` of each part's highest point.
    TopBand,
}

/// How cloth resists bending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Bending {
    /// By distances across edges. It is cheap, resists sharp folds more than gentle curves, and
    /// cannot tell a crease from its mirror image.
    #[default]
    Edge,
    /// By the angle between triangles. It is linear in curvature and keeps pleats, at several times
    /// the cost.
    Dihedral,
    /// Not at all.
    None,
}

/// How to cook a cloth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClothCookSettings {
    /// Vertices this close, in metres, become one particle.
    pub weld_distance: f32,
    /// Which particles to pin.
    pub pin_rule: PinRule,
    /// The depth of [`PinRule::TopBand`], as a share of the part's height. It also serves a part
    /// that has no rim near its top.
    pub pin_band: f32,
    /// Where the top is, for the pin rules.
    pub up: Vec3,
    /// How to resist bending.
    pub bending: Bending,
    /// The share of the mesh's own angles that [`Bending::Dihedral`] rests at: 1 keeps its folds,
    /// and 0 irons them flat.
    pub rest_angle_scale: f32,
    /// A skinned source with no maximum distances gets this share of each particle's way to its
    /// nearest pin. Infinity gives it none.
    pub max_distance_gradient: f32,
}

impl Default for ClothCookSettings {
    fn default() -> Self {
        Self {
            weld_distance: 1e-5,
            pin_rule: PinRule::Auto,
            pin_band: 0.02,
            up: Vec3::Y,
            bending: Bending::Edge,
            rest_angle_scale: 1.0,
            max_distance_gradient: 0.75,
        }
    }
}

impl ClothCookSettings {
    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        check_range("cook.weld_distance", self.weld_distance, 0.0..=MAX_EXTENT)?;
        check_range("cook.pin_band", self.pin_band, 0.0..=1.0)?;
        checked_direction("cook.up", self.up)?;
        check_range(
            "cook.max_distance_gradient",
            self.max_distance_gradient,
            1e-3..=f32::INFINITY,
        )?;
        check_range("cook.rest_angle_scale", self.rest_angle_scale, 0.0..=1.0)
    }
}

impl ClothSource<'_> {
    pub(super) fn validate(&self) -> Result<()> {
        let count = self.positions.len();
        check_limit("cook.positions", count, MAX_VERTICES)?;
        check_limit("cook.triangles", self.triangles.len(), MAX_TRIANGLES)?;
        for (i, position) in self.positions.iter().enumerate() {
            check_vector(format_args!("cook.positions[{i}]"), *position, MAX_EXTENT.into())?;
        }
        for (i, index) in self.triangles.iter().flatten().enumerate() {
            check_index(format_args!("cook.indices[{i}]"), *index, count)?;
        }
        for (i, pin) in self.pins.iter().enumerate() {
            check_index(format_args!("cook.pins[{i}]"), *pin, count)?;
        }
        for (name, values, range) in [
            ("max_distances", self.max_distances, 0.0..=f32::INFINITY),
            ("backstops", self.backstops, -MAX_EXTENT..=f32::INFINITY),
            ("pulls", self.pulls, 0.0..=1.0),
            ("blends", self.blends, 0.0..=1.0),
        ] {
            let given = values.len();
            ensure!(
                given == 0 || given == count,
                InvalidArgument,
                "cook.{name} must hold one value for each of {count} vertices, got {given}"
            );
            for (i, value) in values.iter().enumerate() {
                check_range(format_args!("cook.{name}[{i}]"), *value, range.clone())?;
            }
        }
        let Some(skeleton) = self.skeleton else {
            ensure!(self.bones.is_empty(), InvalidArgument, "cook.bones needs a skeleton");
            return Ok(());
        };
        crate::cook::weights::check("cook", skeleton, count, self.bones, self.weights)
    }
}
