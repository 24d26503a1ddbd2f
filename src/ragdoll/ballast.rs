//! Weighting a body that is too light for what it carries. Muscles are sized for their whole burden,
//! and would shake it apart.

use glam::Mat3;

use super::RagdollData;
use super::effort::Effort;
use super::limb::Limb;

/// Of the mass of a body to that of one that it hangs from, however far up.
const MAX_MASS_RATIO: f32 = 10.0;
/// Of the inertia that a joint moves to that of its own body. A human's hips have about 120.
const MAX_INERTIA_RATIO: f32 = 150.0;

/// `order` has each body after its parent.
pub(super) fn add_mass(data: &mut RagdollData, order: &[usize]) {
    let mut heaviest = vec![0.0_f32; order.len()];
    for &index in order.iter().rev() {
        let body = &mut data.bodies[index];
        body.mass = body.mass.max(heaviest[index] / MAX_MASS_RATIO);
        if let Some(parent) = body.joint.map(|joint| joint.parent as usize) {
            heaviest[parent] = heaviest[parent].max(heaviest[index]).max(body.mass);
        }
    }
}

pub(super) fn add_inertia(limbs: &mut [Limb], efforts: &[Effort]) {
    for (limb, effort) in limbs.iter_mut().zip(efforts) {
        let lack = effort.burden / MAX_INERTIA_RATIO - limb.mean_inertia();
        if lack > 0.0 {
            limb.mass.inertia += Mat3::IDENTITY * lack;
        }
    }
}
