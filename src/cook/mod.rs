//! Cooking: meshes and rigs in, assets out. The calls are pure, run on any thread, and give the same bytes
//! on every platform.

mod cloth;
mod field;
mod fracture;
mod level;
mod ragdoll;
mod rigid_chain;
mod soft;
mod weights;

pub use cloth::{Bending, ClothCookSettings, ClothSource, PinRule, RenderMesh, cloth};
pub use field::distance_field;
pub use fracture::{
    Anchor, FractureLevel, FractureSettings, FractureSource, MAX_FRACTURE_ELEMENTS, MAX_PLANES,
    Pattern, Region, fracture,
};
pub use level::{LevelCookSettings, LevelSource, level};
pub use ragdoll::{
    BodyPlan, BoneRole, MAX_SKIN_ELEMENTS, RagdollCookSettings, RagdollFit, RagdollSource,
    fit_ragdoll,
};
pub use rigid_chain::{RigidChainCookSettings, rigid_chain};
pub use soft::{
    MAX_FILL_TETS, Slivers, SoftCookSettings, SoftSource, soft, soft_box, soft_with_progress,
};
pub use weights::MAX_INFLUENCES;
