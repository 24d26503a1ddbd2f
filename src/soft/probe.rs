//! A rod that the host moves, which feels what it presses on and can puncture it.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::SoftBody;
use crate::collision::{Material, Shape};
use crate::deform::Anchor;
use crate::error::{Result, check_index, check_range, ensure};
use crate::math::Pose;

/// The most probes that one body meets.
pub const MAX_PROBES: usize = 4;

/// A rod with round ends. Its tip is at its origin, and its shaft lies along +y.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoftProbe {
    /// In world space, at the end of the next step.
    pub pose: Pose,
    /// In metres, from 0.0001 to 10.
    pub radius: f32,
    /// From tip to tail, in metres: from twice the radius to 100.
    pub length: f32,
    /// From 0 to 10.
    pub friction: f32,
    /// The force along its shaft at which it goes in, in N: above 0, or infinity for a blunt one.
    pub puncture_force: f32,
    /// The force that it then takes to slide in or out, in N from 0 to 1e9.
    pub drag: f32,
}

impl Default for SoftProbe {
    fn default() -> Self {
        Self {
            pose: Pose::IDENTITY,
            radius: 0.005,
            length: 0.2,
            friction: 0.6,
            puncture_force: f32::INFINITY,
            drag: 0.5,
        }
    }
}

/// What a probe felt in the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ProbeReading {
    /// On the probe, in N and in the world's axes.
    pub force: Vec3,
    /// Whether it has gone in, and not yet come out.
    pub is_inside: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Probing {
    pub probe: SoftProbe,
    /// Of the middle of the rod.
    pub path: Anchor,
    pub force: Vec3,
    /// Where it went in: the asset's nodes, and their weights.
    pub wound: Option<[(u32, f32); 3]>,
}

impl SoftProbe {
    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        self.pose.checked("probe.pose")?;
        check_range("probe.radius", self.radius, 1e-4..=10.0)?;
        check_range("probe.length", self.length, 2.0 * self.radius..=100.0)?;
        check_range("probe.friction", self.friction, 0.0..=10.0)?;
        let force = self.puncture_force;
        ensure!(force > 0.0, InvalidArgument, "probe.puncture_force must be above 0, got {force}");
        check_range("probe.drag", self.drag, 0.0..=1e9)
    }

    pub(super) fn shape(&self) -> Result<Arc<Shape>> {
        let material = Material { friction: self.friction, ..Material::default() };
        match 0.5 * self.length - self.radius {
            half @ 1e-4.. => Shape::capsule(self.radius, half, material),
            _ => Shape::sphere(self.radius, material),
        }
    }
}

impl SoftBody {
    /// Sets, moves or removes one of its probes. One that is new starts at its pose, and one that was
    /// there goes to it smoothly.
    pub fn set_probe(&mut self, index: u32, probe: Option<&SoftProbe>) -> Result<()> {
        check_index("index", index, MAX_PROBES)?;
        let (index, old) = (index as usize, self.state.probes[index as usize]);
        if old.map(|old| old.probe).as_ref() == probe {
            return Ok(());
        }
        if let Some(&probe) = probe {
            probe.validate()?;
            let form = |it: &SoftProbe| (it.radius, it.length, it.friction);
            if old.is_none_or(|old| form(&old.probe) != form(&probe)) {
                self.probe_shapes[index] = Some(probe.shape()?);
            }
            let to =
                probe.pose.checked("probe.pose")? * Pose::at((Vec3::Y * 0.5 * probe.length).into());
            let old = old.unwrap_or(Probing {
                probe,
                path: Anchor::still(to),
                force: Vec3::ZERO,
                wound: None,
            });
            self.state.probes[index] =
                Some(Probing { probe, path: Anchor { to, ..old.path }, ..old });
        } else {
            (self.state.probes[index], self.probe_shapes[index]) = (None, None);
        }
        self.wake();
        Ok(())
    }

    /// One of its probes, and what that felt.
    pub fn probe(&self, index: u32) -> Result<Option<(SoftProbe, ProbeReading)>> {
        check_index("index", index, MAX_PROBES)?;
        let reading = |it: Probing| {
            (it.probe, ProbeReading { force: it.force, is_inside: it.wound.is_some() })
        };
        Ok(self.state.probes[index as usize].map(reading))
    }
}
