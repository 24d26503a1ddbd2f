//! What the cloth cooker is given.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::cloth::{BoneCollider, MAX_EXTENT, MAX_TRIANGLES, MAX_VERTICES};
use crate::error::{Result, check_index, check_limit, check_positive, check_range, ensure};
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
    /// In place of triangles, the segments of a rope or a net. It is taken for a ribbon a metre wide,
    /// so its density is in kg/m, and its compliances in 1/N and 1/(N·m²).
    pub lines: &'a [[u32; 2]],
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
    /// With a skeleton, the body that it stays out of.
    pub colliders: &'a [BoneCollider],
    /// What reads are to give in place of `positions`. Give the same mesh again to have its normals
    /// and tangents carried along.
    pub render: Option<RenderMesh<'a>>,
}

/// A mesh that rides on a cloth's particles, in the same frame and pose as its source.
#[derive(Clone, Copy, Debug, Default)]
pub struct RenderMesh<'a> {
    /// In metres. They may stand off the cloth, and reach past its edge.
    pub positions: &'a [Vec3],
    /// Anticlockwise from the front.
    pub triangles: &'a [[u32; 3]],
    /// For each vertex, of any length. Empty for smooth ones.
    pub normals: &'a [Vec3],
    /// For each vertex, of any length. May be empty.
    pub tangents: &'a [Vec3],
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
    /// The share of the source's vertices to simulate, above 0 and up to 1. The rest ride on those.
    pub physical_share: f32,
    /// With a lesser share, two sides of a garment up to this far apart, in metres, become one sheet.
    pub max_thickness: f32,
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
            physical_share: 1.0,
            max_thickness: 0.015,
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
        check_positive("cook.physical_share", self.physical_share, 1.0)?;
        check_range("cook.max_thickness", self.max_thickness, 0.0..=MAX_EXTENT)?;
        check_range("cook.rest_angle_scale", self.rest_angle_scale, 0.0..=1.0)
    }
}

impl ClothSource<'_> {
    pub(super) fn validate(&self) -> Result<()> {
        let count = self.positions.len();
        let (positions, triangles) = (self.positions, self.triangles);
        RenderMesh { positions, triangles, ..RenderMesh::default() }.validate("cook.")?;
        self.render.map_or(Ok(()), |render| render.validate("cook.render_"))?;
        check_limit("cook.lines", self.lines.len(), MAX_TRIANGLES)?;
        for (i, end) in self.lines.iter().flatten().enumerate() {
            check_index(format_args!("cook.lines[{}]", i / 2), *end, count)?;
        }
        let is_one_kind = self.lines.is_empty() || triangles.is_empty() && self.render.is_none();
        ensure!(
            is_one_kind,
            InvalidArgument,
            "cook.lines cannot go with triangles or a render mesh"
        );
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
            ensure!(self.colliders.is_empty(), InvalidArgument, "cook.colliders needs a skeleton");
            return Ok(());
        };
        crate::cook::weights::check("cook", skeleton, count, self.bones, self.weights)
    }
}

impl RenderMesh<'_> {
    fn validate(&self, prefix: &str) -> Result<()> {
        let count = self.positions.len();
        check_limit(format_args!("{prefix}positions"), count, MAX_VERTICES)?;
        check_limit(format_args!("{prefix}triangles"), self.triangles.len(), MAX_TRIANGLES)?;
        for (name, vectors) in
            [("positions", self.positions), ("normals", self.normals), ("tangents", self.tangents)]
        {
            let given = vectors.len();
            ensure!(
                given == 0 || given == count,
                InvalidArgument,
                "{prefix}{name} must hold one for each of {count} vertices, got {given}"
            );
            for (i, vector) in vectors.iter().enumerate() {
                check_vector(format_args!("{prefix}{name}[{i}]"), *vector, MAX_EXTENT.into())?;
            }
        }
        let mut indices = self.triangles.iter().flatten().enumerate();
        indices.try_for_each(|(i, index)| {
            check_index(format_args!("{prefix}indices[{i}]"), *index, count)
        })
    }
}
