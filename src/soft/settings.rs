//! How a soft body is solved, and what it meets.

use serde::{Deserialize, Serialize};

use crate::error::{Result, check_range};
use crate::math::Pose;
use crate::object::Label;
use crate::rigid::Velocity;

/// The most substeps a second.
pub const MAX_SUBSTEP_RATE: u32 = 30_000;

/// What moves a soft body on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Solver {
    /// XPBD, in substeps that follow the speed of sound. It is always Neo-Hookean.
    #[default]
    Fast,
    /// Implicit Euler. A body that may touch one of these is solved with it, in the same way.
    Accurate,
}

/// How stress follows from strain. All agree with Hooke's law while strain is small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Model {
    /// Stable Neo-Hookean, which keeps its volume best under large strain.
    #[default]
    NeoHookean,
    /// Hooke's law in a frame that turns with each tet.
    Corotated,
    /// St. Venant–Kirchhoff, which stiffens as it stretches.
    StVenantKirchhoff,
}

/// What speeds up the accurate solver's iterations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Preconditioner {
    /// An incomplete Cholesky factor.
    #[default]
    IncompleteCholesky,
    /// The inverse of each node's block. It takes more iterations.
    BlockJacobi,
}

/// How a soft body behaves. All can change between steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SoftSettings {
    /// What moves it on.
    pub solver: Solver,
    /// The least steps a second. With none, the fast solver picks them from the size of the cells and
    /// the speed of sound, and the accurate one takes 60.
    pub substep_rate: Option<u32>,
    /// For the accurate solver.
    pub model: Model,
    /// For the accurate solver.
    pub preconditioner: Preconditioner,
    /// The most iterations in one of its solves, from 1 to 10,000. Past that, the step is split.
    pub max_iterations: u32,
    /// The share of a step's imbalance that a solve may leave, from 1e-6 to 0.5.
    pub tolerance: f32,
    /// Keeps the volume around each node in place of each tet's. Without it, a Poisson ratio near 0.5
    /// makes a body too stiff in bending.
    pub averages_volume: bool,
    /// Multiplies every material's Young's modulus, from 0.001 to 1000.
    pub stiffness_scale: f32,
    /// Multiplies every material's damping, from 0 to 1000.
    pub damping_scale: f32,
    /// Multiplies the world's gravity.
    pub gravity_scale: f32,
    /// From 0 to 10. A contact has the geometric mean of its two sides'.
    pub friction: f32,
    /// How far it keeps from other things, in metres from 0.00001 to 1.
    pub thickness: f32,
    /// The layers that it is on, as bits.
    pub layers: u32,
    /// The layers that it collides with. Two things collide if each is on a layer in the other's mask.
    pub mask: u32,
    /// Whether its surface stays out of itself.
    pub self_collision: bool,
    /// Whether it may fall asleep.
    pub can_sleep: bool,
}

impl Default for SoftSettings {
    fn default() -> Self {
        Self {
            solver: Solver::default(),
            substep_rate: None,
            model: Model::default(),
            preconditioner: Preconditioner::default(),
            max_iterations: 30,
            tolerance: 0.01,
            averages_volume: false,
            stiffness_scale: 1.0,
            damping_scale: 1.0,
            gravity_scale: 1.0,
            friction: 0.6,
            thickness: 0.001,
            layers: 1,
            mask: u32::MAX,
            self_collision: true,
            can_sleep: true,
        }
    }
}

impl SoftSettings {
    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        check_range("soft.substep_rate", self.substep_rate.unwrap_or(1), 1..=MAX_SUBSTEP_RATE)?;
        check_range("soft.max_iterations", self.max_iterations, 1..=10_000)?;
        check_range("soft.tolerance", self.tolerance, 1e-6..=0.5)?;
        check_range("soft.stiffness_scale", self.stiffness_scale, 1e-3..=1e3)?;
        check_range("soft.damping_scale", self.damping_scale, 0.0..=1e3)?;
        check_range("soft.gravity_scale", self.gravity_scale, -1e3..=1e3)?;
        check_range("soft.friction", self.friction, 0.0..=10.0)?;
        check_range("soft.thickness", self.thickness, 1e-5..=1.0)
    }

    pub(super) fn meets(&self, layers: u32, mask: u32) -> bool {
        self.mask & layers != 0 && self.layers & mask != 0
    }
}

/// How a soft body starts.
#[derive(Clone, Debug, Default)]
pub struct SoftDesc {
    /// Its name and user data. A cosmetic one pushes no rigid body, and meets only cosmetic soft ones.
    pub label: Label,
    /// Of its asset's frame. This is its first anchor too.
    pub pose: Pose,
    /// Of its centre of mass, and about that.
    pub velocity: Velocity,
    /// How it behaves.
    pub settings: SoftSettings,
}
