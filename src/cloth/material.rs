//! Settings in lanes.

use std::ops::Deref;

use glam::Vec3;

use super::Cloth;
use crate::simd::{Lanes, Vector};
use crate::xpbd::{Layout, Stuff, TINY};

/// All in terms of one substep.
pub(super) struct Material<L> {
    /// Of stretch, shear and bend.
    pub links: [Stuff<L>; 3],
    /// α̃ of hinges.
    pub hinge_softness: L,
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
        let scale = Y::each(cloths, |c| {
            (c.settings.max_distance_scale * c.settings.scale).max(TINY.sqrt())
        });
        let tether_scale = Y::each(cloths, |c| c.settings.tether_scale());
        let (length, size) =
            (Y::each(cloths, |c| c.settings.length_scale()), Y::each(cloths, |c| c.settings.scale));
        let mut links = [Stuff { softness: per_mass, length, slack: None }; 3];
        for (kind, stuff) in links.iter_mut().enumerate() {
            stuff.softness = Y::each(cloths, |c| c.settings.compliances()[kind]) * per_mass;
        }
        if cloths.iter().any(|c| c.settings.has_slack()) {
            links[0].slack = Some([
                Y::each(cloths, |c| -c.settings.fibre_compression),
                Y::each(cloths, |c| c.settings.fibre_expansion),
                Y::each(cloths, |c| c.settings.fibre_compliance) * per_mass,
            ]);
        }
        let decay =
            |c: &Cloth| if c.feels_air() { 1.0 } else { libm::expf(-c.settings.damping * h) };
        Self {
            links,
            hinge_softness: links[2].softness / (size * size),
            gamma: cloths[0].solves_relative().then_some(gamma),
            decay: Y::each(cloths, |c| decay(c)),
            fall: Y::each_vector(cloths, |c| gravity * c.settings.gravity_scale * h),
            friction: Y::each(cloths, |c| c.settings.friction),
            restitution: Y::each(cloths, |c| c.settings.restitution),
            max_distance_scale: (!asset.data().max_distances.is_empty()).then_some(scale),
            tether_scale: (first.is_tethered() && asset.has_tethers).then_some(tether_scale),
            elastic: first.is_elastic(),
        }
    }
}
