//! The measures that follow from a character's shape and settings.

use super::CharacterSettings;
use crate::collision::Shape;
use crate::error::{Result, ensure};

/// The share of the skin that sweeps leave out. What a character rests or slides against is then
/// never touched by a sweep along it, and so no seam can catch it, in any engine.
const GAP: f64 = 0.2;
/// Ground this much steeper than the limit, as a cosine, is still walkable: a ramp built at exactly
/// the limit has rounded normals.
const SLOPE_TOLERANCE: f64 = 1e-4;
/// The cosine of 89°. No limit makes a wall walkable.
const STEEPEST: f64 = 0.0175;

/// All in metres, but for the cosine.
#[derive(Clone, Copy, Debug)]
pub(super) struct Build {
    pub skin: f64,
    /// What sweeps leave out of the skin.
    pub gap: f64,
    /// From its feet to its shape's frame.
    pub shape_height: f64,
    /// With the skin.
    pub height: f64,
    /// Half its least width, with the skin.
    pub radius: f64,
    /// Half its greatest width, with the skin.
    pub girth: f64,
    pub step_height: f64,
    pub step_depth: f64,
    pub snap_distance: f64,
    /// Of the steepest walkable ground.
    pub slope_cosine: f64,
}

impl Build {
    pub fn new(shape: &Shape, settings: &CharacterSettings) -> Result<Self> {
        settings.validate()?;
        ensure!(
            shape.is_convex(),
            InvalidArgument,
            "character.shape must be a capsule, box, sphere, cylinder or hull"
        );
        let (bounds, skin) = (shape.bounds(), f64::from(settings.skin));
        let size = bounds.size().as_dvec3() + 2.0 * skin;
        let radius = 0.5 * size.x.min(size.z);
        let cosine = libm::cos(settings.slope_limit.into());
        Ok(Self {
            skin,
            gap: GAP * skin,
            shape_height: skin - f64::from(bounds.min.y),
            height: size.y,
            radius,
            girth: 0.5 * size.x.max(size.z),
            step_height: settings.step_height.into(),
            step_depth: f64::from(settings.step_depth).min(radius).max(skin),
            snap_distance: settings.snap_distance.into(),
            slope_cosine: (cosine - SLOPE_TOLERANCE).max(STEEPEST),
        })
    }

    /// The rise of the steepest walkable ground in each metre.
    pub fn slope_tangent(&self) -> f64 {
        (1.0 - self.slope_cosine * self.slope_cosine).sqrt() / self.slope_cosine
    }
}
