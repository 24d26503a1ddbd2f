//! Settings in lanes.

use std::ops::Deref;

use glam::Vec3;

use super::Cloth;
use crate::simd::{Lanes, Vector};
use crate::xpbd::{Layout, TINY};

/// All in terms of one substep.
pub(super) struct Material<L> {
    /// α̃ of stretch, shear and bend.
    pub softness: [L; 3],
    /// γ, if constraints are solved as [`Relative`](crate::xpbd::Relative).
    pub gamma: Option<L>,
    /// The share of velocity that damping leaves, unless the air's own pass sees to that.
    pub decay: L,
    /// The velocity that gravity adds.
    pub fall: Vector<L>,
    pub friction: L,
    pub restitution: L,
    /// If the asset has maximum distances.
    pub max_distance_scale: Option<L>,
    /// If tethers are on.
    pub tether_scale: Option<L>,
    /// Whether stretch has a compliance, which must then be met exactly.
    pub elastic: bool,
}

impl<L: Lanes> Material<L> {
    #[inline(always)]
    pub fn new<Y: Layout<L = L>>(
        cloths: &[impl Deref<Target = Cloth>],
        h: f32,
        gravity: Vec3,
    ) -> Self {
        let (asset, first) = (&cloths[0].asset, &cloths[0].settings);
        let per_mass = Y::each(cloths, |c| c.settings.density / (h * h));
        let gamma = Y::each(cloths, |c| c.settings.internal_damping / h);
        // Never zero, so that an infinite distance stays infinite.
        let scale = Y::each(cloths, |c| c.settings.max_distance_scale.max(TINY.sqrt()));
        let tether_scale = Y::each(cloths, |c| 1.0 + c.settings.stretch_limit);
        let decay =
            |c: &Cloth| if c.feels_air() { 1.0 } else { libm::expf(-c.settings.damping * h) };
        Self {
            softness: [
                Y::each(cloths, |c| c.settings.stretch_compliance) * per_mass,
                Y::each(cloths, |c| c.settings.shear_compliance) * per_mass,
                Y::each(cloths, |c| c.settings.bend_compliance) * per_mass,
            ],
            gamma: cloths[0].solves_relative().then_some(gamma),
            decay: Y::each(cloths, |c| decay(c)),
            fall: Y::each_vector(cloths, |c| gravity * c.settings.gravity_scale * h),
            friction: Y::each(cloths, |c| c.settings.friction),
            restitution: Y::each(cloths, |c| c.settings.restitution),
            max_distance_scale: (!asset.data().max_distances.is_empty()).then_some(scale),
            tether_scale: (first.tethers && asset.has_tethers).then_some(tether_scale),
            elastic: first.stretch_compliance > 0.0,
        }
    }
}
