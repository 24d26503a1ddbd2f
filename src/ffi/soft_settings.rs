//! What can change about a soft body between its steps.

use super::CrumpleResult;
use super::call::call;
use super::memory::{growable, read_switch, write_sized};
use crate::error::{Error, Result, error};
use crate::soft::{Model, Preconditioner, SoftSettings, Solver};

/// A solver: XPBD, in substeps that follow the speed of sound. It is always Neo-Hookean.
pub const CRUMPLE_SOFT_SOLVER_FAST: u32 = 1;
/// Implicit Euler. A body that may touch one of these is solved with it, in the same way.
pub const CRUMPLE_SOFT_SOLVER_ACCURATE: u32 = 2;

/// How stress follows from strain: stable Neo-Hookean, which keeps its volume best.
pub const CRUMPLE_SOFT_MODEL_NEO_HOOKEAN: u32 = 1;
/// Hooke's law in a frame that turns with each tet.
pub const CRUMPLE_SOFT_MODEL_COROTATED: u32 = 2;
/// St. Venant-Kirchhoff, which stiffens as it stretches.
pub const CRUMPLE_SOFT_MODEL_ST_VENANT_KIRCHHOFF: u32 = 3;

/// What speeds up the accurate solver's iterations: an incomplete Cholesky factor.
pub const CRUMPLE_SOFT_PRECONDITIONER_CHOLESKY: u32 = 1;
/// The inverse of each node's block. It takes more iterations.
pub const CRUMPLE_SOFT_PRECONDITIONER_JACOBI: u32 = 2;

/// A substep rate that the solver picks: the fast one from the size of the cells and the speed of
/// sound, and the accurate one 60.
pub const CRUMPLE_SOFT_RATE_AUTOMATIC: u32 = 0xFFFF_FFFF;

const SOLVERS: &[Solver] = &[Solver::Fast, Solver::Accurate];
const MODELS: &[Model] = &[Model::NeoHookean, Model::Corotated, Model::StVenantKirchhoff];
const PRECONDITIONERS: &[Preconditioner] =
    &[Preconditioner::IncompleteCholesky, Preconditioner::BlockJacobi];

/// A soft body's settings.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleSoftSettings {
    /// Set by `crumple_soft_settings_init`.
    pub struct_size: u32,
    /// What moves it on. Default `CRUMPLE_SOFT_SOLVER_FAST`.
    pub solver: u32,
    /// The least steps a second, from 1 to 30000. With fewer than it would pick, the fast solver is
    /// cheaper and softer than its material. Default `CRUMPLE_SOFT_RATE_AUTOMATIC`.
    pub substep_rate: u32,
    /// For the accurate solver. Default `CRUMPLE_SOFT_MODEL_NEO_HOOKEAN`.
    pub model: u32,
    /// For the accurate solver. Default `CRUMPLE_SOFT_PRECONDITIONER_CHOLESKY`.
    pub preconditioner: u32,
    /// The most in one of its solves, from 1 to 10000. Past that, the step is split. Default 30.
    pub max_iterations: u32,
    /// The share of a step's imbalance that a solve may leave, from 1e-6 to 0.5. Default 0.01.
    pub tolerance: f32,
    /// 1 keeps the volume around each node in place of each tet's, at a higher cost. Without
    /// it, a Poisson ratio near 0.5 makes a body too stiff in bending. Default 0.
    pub averages_volume: u32,
    /// Multiplies every material's Young's modulus, from 0.001 to 1000. Default 1.
    pub stiffness_scale: f32,
    /// Multiplies every material's damping, from 0 to 1000. Default 1.
    pub damping_scale: f32,
    /// Multiplies the world's gravity, within ±1000. Default 1.
    pub gravity_scale: f32,
    /// From 0 to 10. A contact has the geometric mean of its two sides'. Default 0.6.
    pub friction: f32,
    /// How far it keeps from other things, in metres from 0.00001 to 1. Default 0.001.
    pub thickness: f32,
    /// The layers that it is on, as bits. Default 1.
    pub layers: u32,
    /// Two things collide if each is on a layer in the other's mask. Default all.
    pub mask: u32,
    /// 1 keeps its surface out of itself. Default 1.
    pub self_collision: u32,
    /// 1 lets it fall asleep. Default 1.
    pub can_sleep: u32,
}

growable!(CrumpleSoftSettings);

impl Default for CrumpleSoftSettings {
    fn default() -> Self {
        SoftSettings::default().into()
    }
}

impl From<SoftSettings> for CrumpleSoftSettings {
    fn from(it: SoftSettings) -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            solver: it.solver as u32 + 1,
            substep_rate: it.substep_rate.unwrap_or(CRUMPLE_SOFT_RATE_AUTOMATIC),
            model: it.model as u32 + 1,
            preconditioner: it.preconditioner as u32 + 1,
            max_iterations: it.max_iterations,
            tolerance: it.tolerance,
            stiffness_scale: it.stiffness_scale,
            damping_scale: it.damping_scale,
            gravity_scale: it.gravity_scale,
            friction: it.friction,
            thickness: it.thickness,
            layers: it.layers,
            mask: it.mask,
            averages_volume: it.averages_volume.into(),
            self_collision: it.self_collision.into(),
            can_sleep: it.can_sleep.into(),
        }
    }
}

/// The constants count the choices from 1.
fn choose<T: Copy>(name: &str, value: u32, choices: &[T]) -> Result<T> {
    choices.get(value.wrapping_sub(1) as usize).copied().ok_or_else(|| {
        let family = name.to_ascii_uppercase();
        error!(InvalidArgument, "soft.{name} must be a CRUMPLE_SOFT_{family}_*, got {value}")
    })
}

impl TryFrom<CrumpleSoftSettings> for SoftSettings {
    type Error = Error;

    fn try_from(it: CrumpleSoftSettings) -> Result<Self> {
        Ok(Self {
            solver: choose("solver", it.solver, SOLVERS)?,
            substep_rate: Some(it.substep_rate).filter(|&rate| rate != CRUMPLE_SOFT_RATE_AUTOMATIC),
            model: choose("model", it.model, MODELS)?,
            preconditioner: choose("preconditioner", it.preconditioner, PRECONDITIONERS)?,
            max_iterations: it.max_iterations,
            tolerance: it.tolerance,
            stiffness_scale: it.stiffness_scale,
            damping_scale: it.damping_scale,
            gravity_scale: it.gravity_scale,
            friction: it.friction,
            thickness: it.thickness,
            layers: it.layers,
            mask: it.mask,
            averages_volume: read_switch("soft.averages_volume", it.averages_volume)?,
            self_collision: read_switch("soft.self_collision", it.self_collision)?,
            can_sleep: read_switch("soft.can_sleep", it.can_sleep)?,
        })
    }
}

/// Fills in the defaults. `size` is `sizeof(*settings)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_settings_init(
    settings: *mut CrumpleSoftSettings,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("settings", settings, size, Default::default()) })
}
