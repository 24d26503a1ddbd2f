//! Rigid chains: each swinging bone becomes a body of a ragdoll, on a compliant joint.

use super::call::call;
use super::memory::{Out, check_flags, growable, read_sized_or_default, write_sized};
use super::registry::{CHAIN_ASSETS, RAGDOLL_ASSETS};
use super::{CrumpleChainAsset, CrumpleRagdollAsset, CrumpleResult};
use crate::chain::ChainAsset;
use crate::error::Result;
use crate::ragdoll::{RagdollAsset, RagdollData};

/// What a rigid chain needs beyond its chain asset.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleRigidChainCookDesc {
    /// Set by `crumple_rigid_chain_cook_desc_init`.
    pub struct_size: u32,
    /// Of all its bones together, in kg: above 0, up to 1e6. Default 1.
    pub mass: f32,
    /// How far each bone may twist each way, in radians, from 0 to pi. Default 0.5.
    pub max_twist: f32,
    /// Must be 0.
    pub reserved: u32,
}

growable!(CrumpleRigidChainCookDesc);

impl Default for CrumpleRigidChainCookDesc {
    fn default() -> Self {
        Self { struct_size: size_of::<Self>() as u32, mass: 1.0, max_twist: 0.5, reserved: 0 }
    }
}

impl CrumpleRigidChainCookDesc {
    #[cfg(feature = "cook")]
    fn cook(&self, asset: &ChainAsset) -> Result<RagdollData> {
        let Self { mass, max_twist, .. } = *self;
        crate::cook::rigid_chain(asset, &crate::cook::RigidChainCookSettings { mass, max_twist })
    }

    #[cfg(not(feature = "cook"))]
    fn cook(&self, _: &ChainAsset) -> Result<RagdollData> {
        use crate::error::error;
        Err(error!(Unsupported, "this build lacks the cook feature: load a cooked asset instead"))
    }
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_rigid_chain_cook_desc_init(
    desc: *mut CrumpleRigidChainCookDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Makes a ragdoll asset whose first bodies are a chain asset's swinging bones, in their order. The
/// rest are specks on the bones that those hang from. Create it `CRUMPLE_RAGDOLL_KINEMATIC`, and set
/// all that is below each chain's root to `CRUMPLE_RAGDOLL_POWERED`. `desc` may be null.
///
/// It keeps each bone's stiffness, damping, limit, radius and share of the mass. It collides with
/// the world's bodies and not with the asset's colliders. An asset with links is refused.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_rigid_chain_cook(
    chain: CrumpleChainAsset,
    desc: *const CrumpleRigidChainCookDesc,
    ragdoll: *mut CrumpleRagdollAsset,
) -> CrumpleResult {
    call(|| {
        let (desc, out) =
            unsafe { (read_sized_or_default("desc", desc)?, Out::new("ragdoll", ragdoll)?) };
        check_flags("desc.reserved", desc.reserved, 0)?;
        let asset = RagdollAsset::new(desc.cook(&*CHAIN_ASSETS.get(chain.id)?)?)?;
        out.set(CrumpleRagdollAsset { id: RAGDOLL_ASSETS.insert(asset)? });
        Ok(())
    })
}
