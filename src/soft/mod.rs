//! Soft bodies: finite elements on a mesh of tetrahedra.

mod asset;
mod data;
mod material;
mod quality;

pub use asset::SoftAsset;
pub use data::{MAX_REGIONS, MAX_TETS, RenderMesh, SoftData};
pub use material::SoftMaterial;
pub use quality::{SoftCookReport, SoftQuality};
