//! Soft bodies: finite elements on a mesh of tetrahedra, in real units.
//!
//! ```
//! use crumple::collision::{Material, Shape};
//! use crumple::glam::{DVec3, Vec3};
//! use crumple::rigid::{BodyDesc, BodyKind};
//! use crumple::soft::{SoftAsset, SoftDesc, SoftMaterial};
//! use crumple::{Pose, Stages, World, cook};
//!
//! let mut world = World::default();
//! let floor = Shape::plane(Vec3::Y, 0.0, Material::default())?;
//! world.create_body(&floor, &BodyDesc { kind: BodyKind::Static, ..Default::default() })?;
//! let cube = SoftAsset::new(cook::soft_box(Vec3::splat(0.1), [4; 3], SoftMaterial::JELLY)?)?;
//! let jelly = world.create_soft(&cube, &SoftDesc { pose: Pose::at(DVec3::Y * 0.2), ..Default::default() })?;
//!
//! (0..180).try_for_each(|_| world.step(1.0 / 60.0, Stages::ALL))?;
//! let [low, high] = world.soft(jelly)?.bounds();
//! assert!(high.y - low.y < 0.095, "it sags under its own weight");
//! # Ok::<(), crumple::Error>(())
//! ```

mod accurate;
mod asset;
mod contact;
mod cut;
mod data;
mod detail;
mod elasticity;
mod elements;
mod fast;
mod holds;
mod instance;
mod island;
mod material;
mod matter;
mod needle;
mod object;
mod pieces;
mod plastic;
mod probe;
mod prop;
mod quality;
mod report;
mod settings;
mod skin;
mod surface;
mod svd;
mod system;
mod tie;

pub use asset::SoftAsset;
pub use cut::{CutOutcome, VertexSource};
pub use data::{MAX_REGIONS, MAX_TETS, RenderMesh, SoftData};
pub use holds::MAX_BONES;
pub use instance::SoftBody;
pub use material::SoftMaterial;
pub use probe::{MAX_PROBES, ProbeReading, SoftProbe};
pub use quality::{SoftCookReport, SoftQuality};
pub use report::{Effort, SoftHit, Totals};
pub use settings::{MAX_SUBSTEP_RATE, Model, Preconditioner, SoftDesc, SoftSettings, Solver};
pub use system::{SoftEvent, SoftEventKind};
pub(crate) use system::{SoftSystem, StepContext};
