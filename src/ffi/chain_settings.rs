//! What can change about a chain between its steps.

use super::CrumpleResult;
use super::call::call;
use super::deform::{read_teleport, write_teleport};
use super::memory::{growable, read_switch, write_sized};
use crate::chain::ChainSettings;
use crate::error::{Error, Result};

/// A chain's settings.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleChainSettings {
    /// Set by `crumple_chain_settings_init`.
    pub struct_size: u32,
    /// How much of the simulation is shown, from 0 to 1. At 0 it is not simulated. Default 1.
    pub weight: f32,
    /// Multiplies each bone's stiffness, from 0 to 1000. Default 1.
    pub stiffness_scale: f32,
    /// Multiplies each bone's damping, from 0 to 1000. Default 1.
    pub damping_scale: f32,
    /// Multiplies each bone's gravity and pull, within ±100. Default 1.
    pub gravity_scale: f32,
    /// The air's velocity, in world axes and m/s within ±1e4. It acts through each bone's drag.
    /// Default zero.
    pub wind: [f32; 3],
    /// Coulomb's coefficient against colliders, from 0 to 100. Default 0.1.
    pub friction: f32,
    /// How much of the root's travel it feels, from 0 to 1. The rest carries it along. Default 1.
    pub linear_inertia: f32,
    /// Likewise for the root's turning. Default 1.
    pub angular_inertia: f32,
    /// How many times as large as its poses it is, from 0.001 to 1000. Default 1.
    pub scale: f32,
    /// 1 makes gravity and wind grow with it and its bones, so that it moves alike at every size.
    /// With 0 a giant's hair swings slowly. Default 1.
    pub keep_look: u32,
    /// A root that lands further than this from where its speed would take it has teleported. In
    /// metres at a scale of 1: above 0, up to 1e9. Default 2.
    pub teleport_distance: f32,
    /// Likewise for its rotation, in radians: above 0, up to pi, which is never. Default 2.
    pub teleport_angle: f32,
    /// What it does then. Default `CRUMPLE_TELEPORT_KEEP`.
    pub teleport: u32,
    /// It sleeps once nothing moves it and it stays slower than this, in m/s at a scale of 1, up to
    /// 100. Zero is never. Default 0.002.
    pub sleep_speed: f32,
    /// Substeps a second, whatever the frame rate, from 30 to 100000. A multiple of the frame rate
    /// saves one a frame. Default 240.
    pub substep_rate: u32,
}

growable!(CrumpleChainSettings);

impl Default for CrumpleChainSettings {
    fn default() -> Self {
        ChainSettings::default().into()
    }
}

impl From<ChainSettings> for CrumpleChainSettings {
    fn from(settings: ChainSettings) -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            weight: settings.weight,
            stiffness_scale: settings.stiffness_scale,
            damping_scale: settings.damping_scale,
            gravity_scale: settings.gravity_scale,
            wind: settings.wind.into(),
            friction: settings.friction,
            linear_inertia: settings.linear_inertia,
            angular_inertia: settings.angular_inertia,
            scale: settings.scale,
            keep_look: settings.keep_look.into(),
            teleport_distance: settings.teleport_distance,
            teleport_angle: settings.teleport_angle,
            teleport: write_teleport(settings.teleport),
            sleep_speed: settings.sleep_speed,
            substep_rate: settings.substep_rate,
        }
    }
}

impl TryFrom<CrumpleChainSettings> for ChainSettings {
    type Error = Error;

    fn try_from(settings: CrumpleChainSettings) -> Result<Self> {
        Ok(Self {
            weight: settings.weight,
            stiffness_scale: settings.stiffness_scale,
            damping_scale: settings.damping_scale,
            gravity_scale: settings.gravity_scale,
            wind: settings.wind.into(),
            friction: settings.friction,
            linear_inertia: settings.linear_inertia,
            angular_inertia: settings.angular_inertia,
            scale: settings.scale,
            keep_look: read_switch("chain.keep_look", settings.keep_look)?,
            teleport_distance: settings.teleport_distance,
            teleport_angle: settings.teleport_angle,
            teleport: read_teleport("chain.teleport", settings.teleport)?,
            sleep_speed: settings.sleep_speed,
            substep_rate: settings.substep_rate,
        })
    }
}

/// Fills in the defaults. `size` is `sizeof(*settings)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_chain_settings_init(
    settings: *mut CrumpleChainSettings,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("settings", settings, size, Default::default()) })
}
