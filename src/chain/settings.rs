//! How an instance starts, and what can change between its steps.

use std::f32::consts::PI;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Teleport;
use crate::deform::ColliderSet;
use crate::error::{Result, check_positive, check_range};
use crate::handle::Handle;
use crate::math::check_vector;
use crate::object::Label;
use crate::skeleton::Animation;

/// How a chain starts.
#[derive(Clone, Debug, Default)]
pub struct ChainDesc<'a> {
    /// Its name and user data, and whether it is cosmetic.
    pub label: Label,
    /// Where it is, and its pose. With no bones, that is the bind pose.
    pub animation: Animation<'a>,
    /// How it behaves.
    pub settings: ChainSettings,
    /// What it collides with, beside its asset's colliders.
    pub collider_sets: Vec<Handle<ColliderSet>>,
}

/// An instance's settings. All can change between steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ChainSettings {
    /// How much of the simulation is shown, from 0 to 1. At 0 it is not simulated.
    pub weight: f32,
    /// Multiplies each bone's stiffness.
    pub stiffness_scale: f32,
    /// Multiplies each bone's damping.
    pub damping_scale: f32,
    /// Multiplies each bone's gravity and pull.
    pub gravity_scale: f32,
    /// The air's velocity, in world axes and m/s. It acts through each bone's drag.
    pub wind: Vec3,
    /// Coulomb's coefficient against colliders.
    pub friction: f32,
    /// How much of the root's travel it feels, from 0 to 1. It is carried along by the rest.
    pub linear_inertia: f32,
    /// Likewise for the root's turning.
    pub angular_inertia: f32,
    /// How many times as large as its poses it is. They stay in the asset's size.
    pub scale: f32,
    /// Whether gravity and wind grow with it, so that it moves alike at every size. Otherwise a
    /// giant's hair swings slowly.
    pub keep_look: bool,
    /// A root that lands further than this from where its speed would take it has teleported. In
    /// metres at a scale of 1.
    pub teleport_distance: f32,
    /// Likewise for its rotation, in radians. π is never.
    pub teleport_angle: f32,
    /// What it does then.
    pub teleport: Teleport,
    /// It sleeps once nothing moves it and it stays slower than this, in m/s at a scale of 1. Zero
    /// is never.
    pub sleep_speed: f32,
    /// Substeps a second, whatever the frame rate. A multiple of the frame rate saves one a frame.
    pub substep_rate: u32,
}

impl Default for ChainSettings {
    fn default() -> Self {
        Self {
            weight: 1.0,
            stiffness_scale: 1.0,
            damping_scale: 1.0,
            gravity_scale: 1.0,
            wind: Vec3::ZERO,
            friction: 0.1,
            linear_inertia: 1.0,
            angular_inertia: 1.0,
            scale: 1.0,
            keep_look: true,
            teleport_distance: 2.0,
            teleport_angle: 2.0,
            teleport: Teleport::Keep,
            sleep_speed: 0.002,
            substep_rate: 240,
        }
    }
}

impl ChainSettings {
    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        check_range("chain.weight", self.weight, 0.0..=1.0)?;
        check_range("chain.stiffness_scale", self.stiffness_scale, 0.0..=1e3)?;
        check_range("chain.damping_scale", self.damping_scale, 0.0..=1e3)?;
        check_range("chain.gravity_scale", self.gravity_scale, -100.0..=100.0)?;
        check_vector("chain.wind", self.wind, 1e4)?;
        check_range("chain.friction", self.friction, 0.0..=100.0)?;
        check_range("chain.linear_inertia", self.linear_inertia, 0.0..=1.0)?;
        check_range("chain.angular_inertia", self.angular_inertia, 0.0..=1.0)?;
        check_range("chain.scale", self.scale, 1e-3..=1e3)?;
        check_positive("chain.teleport_distance", self.teleport_distance, 1e9)?;
        check_positive("chain.teleport_angle", self.teleport_angle, PI)?;
        check_range("chain.sleep_speed", self.sleep_speed, 0.0..=100.0)?;
        check_range("chain.substep_rate", self.substep_rate, 30..=100_000)
    }
}
